"""A table from the values and counts that np.unique returns."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit


@audit(
    165,
    before="import pandas as pd\nimport numpy as np\nsomeTuple = test_input\n"
    "birds = np.repeat(*someTuple)",
    reason="the reference turns the counts into text, and the program leaves the set-up's "
    "`birds` undefined",
)
class NamesAndCounts:
    """One or more distinct names in order, and how often each occurs."""

    def cases(rng):
        for count in [1, 2, 2, 3, 3, 4, 5, 6]:
            names = rng.permutation(["Barn Owl", "Crow", "Dodo", "Grey Heron", "Kiwi", "Wren"])
            yield np.sort(names[:count]), rng.integers(1, 200, count)

    def reference(someTuple):
        return pd.DataFrame({"birdType": someTuple[0], "birdCount": someTuple[1]})

    def also_row_by_row(someTuple):
        return pd.DataFrame(zip(*someTuple, strict=True), columns=["birdType", "birdCount"])

    def mistake_counts_as_text(someTuple):
        return pd.DataFrame(np.transpose(someTuple), columns=["birdType", "birdCount"])
