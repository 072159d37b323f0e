"""Columns of text that become numbers, so that an estimator can take them."""

import numpy as np
import pandas as pd
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.preprocessing import LabelEncoder, OrdinalEncoder

from arraygym.suites.ds1000.audit import audit

from .samples import WORDS, classified


@audit(
    866,
    867,
    reason="the checker ignores the encoded columns, and accepts any result of an unforeseen type",
    after="result = X_train",
    note="The classifier is then fitted on your `X_train`.",
)
class DummiesBesideFeatures:
    """80 rows of four numbered columns, of which the set-up makes the first a category."""

    def cases(rng):
        for _ in range(8):
            X, y = classified(rng, 80, 4)
            yield pd.DataFrame(X.round(1)), y

    def probe(result, y_train):
        GradientBoostingClassifier(n_estimators=1).fit(result, y_train)
        return np.array(sorted(np.asarray(result, dtype=float).T.tolist()))

    def also_in_one_call(X_train):
        return pd.get_dummies(X_train, columns=[0]).rename(columns=str)

    def sound_without_the_first_dummy(X_train):
        return pd.get_dummies(X_train, drop_first=True).to_numpy()

    def sound_without_the_last_dummy(X_train):
        return pd.get_dummies(X_train).to_numpy()[:, :-1]

    def mistake_drops_the_category(X_train):
        return pd.get_dummies(X_train.drop(columns=0))


@audit(908, 909, 910, reason="its table has a row without a sex, for which the checker demands a 2")
class SexAsANumber:
    """Any frame whose column `Sex` holds both `male` and `female`, and no gap."""

    def published(test_input):
        return test_input.dropna(subset="Sex").reset_index(drop=True)

    def cases(rng):
        for rows in range(3, 11):
            sexes = ["male", "female"] if rows % 2 else ["female", "male"]
            df = pd.DataFrame(
                {
                    "Name": rng.choice(WORDS, rows),
                    "Sex": [*sexes, *rng.choice(sexes, rows - 2)],
                    "Age": rng.choice([4, 22, 35.5, 61, np.nan], rows),
                }
            )
            yield df.set_axis(rng.permutation(40)[:rows]) if rows > 7 else df

    def also_with_known_classes(df):
        return df.assign(Sex=LabelEncoder().fit(["female", "male"]).transform(df["Sex"]))


@audit(
    916,
    917,
    918,
    reason="there are no test cases, and the checker accepts any numbers in two columns",
    before="import numpy as np\nimport pandas as pd\n"
    "from sklearn.tree import DecisionTreeClassifier\n"
    "X = test_input\nclf = DecisionTreeClassifier()",
    after="result = new_X",
    note="`new_X` must be numeric, and keep apart the rows that differ in either column.",
    free_shape=True,
)
class StringsForATree:
    """Two rows, each of a word and a digit as text. They may agree in either, or in both."""

    def published(test_input):
        return [["north", "1"], ["north", "0"]]

    def cases(rng):
        for word, digit in [(1, 0), (0, 1), (1, 1), (0, 0)] * 2:
            words, digits = rng.permutation(WORDS).tolist(), rng.permutation(10).tolist()
            yield [[words[0], str(digits[0])], [words[word], str(digits[digit])]]

    def checker(result, expected, X):
        assert isinstance(result, list | np.ndarray), "neither a list nor an array"
        codes = np.asarray(result, dtype=float)
        assert codes.ndim == 2 and len(codes) == 2, f"shape {codes.shape}, expected two rows"
        assert np.isfinite(codes).all(), "values that are not finite"
        if X[0] == X[1]:
            assert (codes[0] == codes[1]).all(), "equal rows get different codes"
        else:
            assert (codes[0] != codes[1]).any(), "different rows get the same codes"
        return True

    def also_by_ordinal_codes(X):
        return OrdinalEncoder().fit_transform(X)

    def mistake_keeps_only_the_words(X):
        return OrdinalEncoder().fit_transform(X)[:, :1]

    def mistake_keeps_only_the_digits(X):
        return [[0, int(digit)] for _, digit in X]
