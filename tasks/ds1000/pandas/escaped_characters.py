"""HTML entities that are to be replaced inside the text of every column."""

import re

import pandas as pd

from arraygym.suites.ds1000.audit import audit

PLAIN = ["tea", "CAMP; SALT; GT", "R & D", "1 < 2", "Rock", "salt;"]
SENTENCES = ["{a} {e} {b}", "{e}{a}", "{a} {e}", "{e}", "{a}{e}{b} {e} {a}", "{a}"]


def escaped_texts(rng, entities):
    for names in ["AC", "CA", ["Title"], ["Title", "A", "C"], "AD", "AC", "ACDE", ["C", "Note"]]:
        columns = {
            name: [
                sentence.format(a=rng.choice(PLAIN), b=rng.choice(PLAIN), e=rng.choice(entities))
                for sentence in rng.permutation(SENTENCES).tolist()
            ]
            for name in names
        }
        columns[names[-1]][rng.integers(6)] = " or ".join(entities * 2)
        df = pd.DataFrame(columns)
        df.insert(1, "B", rng.integers(0, 50, 6))
        yield df


def in_each_text(df, change):
    return df.apply(lambda cells: cells.map(lambda v: change(v) if isinstance(v, str) else v))


@audit(100, 102)
class Ampersands:
    """Columns of text and of numbers. The entity is whole, anywhere and any number of times."""

    def cases(rng):
        yield from escaped_texts(rng, ["&AMP;"])

    def also_cell_by_cell(df):
        return in_each_text(df, lambda text: text.replace("&AMP;", "&"))

    def mistake_only_the_first(df):
        return in_each_text(df, lambda text: text.replace("&AMP;", "&", 1))


@audit(101)
class LessThanSigns:
    """Columns of text and of numbers. The entity is whole, anywhere and any number of times."""

    def cases(rng):
        yield from escaped_texts(rng, ["&LT;"])

    def also_cell_by_cell(df):
        return in_each_text(df, lambda text: text.replace("&LT;", "<"))


@audit(103)
class ThreeEntities:
    """Columns of text and of numbers. The entities are whole, and none is escaped twice."""

    def cases(rng):
        yield from escaped_texts(rng, ["&AMP;", "&LT;", "&GT;"])

    def also_at_once(df):
        return df.replace({"&AMP;": "&", "&LT;": "<", "&GT;": ">"}, regex=True)


@audit(104)
class EvaluatedConjunctions:
    """Columns of text and of numbers. A text with the entity joins two whole numbers by it."""

    def cases(rng):
        for case, names in enumerate(["AC", "CA", ["Title"], "AD", "AC", "ACD", "AC", "CE"]):
            columns = {}
            for name in names:
                pairs = rng.integers(0, 16 if case % 2 else 2, (4, 2))
                texts = [f"{a} &AMP; {b}" for a, b in pairs]
                plain = rng.choice(["tea", "EE", "Rock", "17"], case % 3).tolist()
                columns[name] = rng.permutation(texts + plain).tolist()
            df = pd.DataFrame(columns)
            df.insert(1, "B", rng.integers(0, 50, len(df)))
            yield df

    def also_without_eval(df):
        def worked_out(match):
            return f"{match[1]} & {match[2]} = {int(match[1]) & int(match[2])}"

        return in_each_text(df, lambda text: re.sub(r"(\d+) &AMP; (\d+)", worked_out, text))
