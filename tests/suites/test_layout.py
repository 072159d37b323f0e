"""Prompts that are laid out in several ways, and a colleague's code to mend."""

import json

import numpy as np
import pandas as pd
import pytest

import arraygym
from arraygym.suites.authoring import layout
from arraygym.suites.prompts import as_insertion, posed
from arraygym.suites.protocol import Entry

FILE = """
import pandas as pd

from arraygym import task


@task
class Sold:
    knobs = {"fault": ["output", "error"]}

    def ask():
        return "Give the total `sold` in each `shop` of `df`."

    def example():
        df = pd.DataFrame({"shop": ["b", "a", "b"], "sold": [4, 1, 2]})
        return df

    def cases(rng):
        for rows in (2, 4, 6, 9, 12):
            shops = rng.choice(list("abc"), rows)
            yield pd.DataFrame({"shop": shops, "sold": rng.integers(1, 9, rows)})

    def reference(df):
        return df.groupby("shop")["sold"].sum()

    def draft(df, fault):
        if fault == "error":
            return df.groupby("store")["sold"].sum()
        return df.groupby("shop")["sold"].max()
"""


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "mine.py").write_text(FILE)
    return tmp_path / "mine.py"


def test_a_draft_is_shown_with_its_wrong_output_and_earns_nothing(mine):
    (task,) = arraygym.load(mine)
    assert "On this data it gives:\n\n```\nshop\na    1\nb    4\n" in task.prompt
    assert "['sold'].max()" in as_insertion(task).prompt
    with arraygym.Grader(tasks=mine, workers=1) as grader:
        verdict = grader.grade(task.id, "result = df.groupby('shop')['sold'].max()")
        assert (verdict.reward, verdict.mistake) == (0, "the draft, unchanged")
        assert grader.grade(task.id, task.reference).reward == 1


def test_a_draft_is_shown_with_its_error(mine):
    mine.write_text(FILE.replace('["output", "error"]', '["error"]'))
    assert "fails with:\n\n```\nKeyError: 'store'" in arraygym.load(mine)[0].prompt


def test_a_variant_shows_data_on_which_the_draft_is_wrong(mine):
    """In most draws of two rows, the largest sale of a shop is also its total."""
    wrong = 0
    for task in arraygym.load(mine, variants=20):
        example = {}
        exec(task.program.question.setup, example)
        wrong += not example["df"]["shop"].is_unique
    assert wrong >= 18


def test_the_layout_varies_and_the_grading_does_not(mine):
    program = arraygym.load(mine)[0].program
    programs = [layout.varied(program, f"mine/sold@{n}") for n in range(60)]
    prompts = [posed(Entry("a/b", "a/b", "", None), each).prompt for each in programs]
    for part in ("pd.DataFrame({", "0    b     4", "`result` should be"):
        assert 10 < sum(part in prompt for prompt in prompts) < 50
    assert len({prompt.rpartition(". ")[2] for prompt in prompts}) >= 5
    assert all("Series with the right index, order of rows" in prompt for prompt in prompts)
    assert {(p.cases, p.solutions, p.comparison) for p in programs} == {
        (program.cases, program.solutions, program.comparison)
    }


def test_a_printed_table_names_the_types_that_printing_hides():
    table = pd.DataFrame(
        {
            "zip": ["01234"],
            "size": pd.Categorical(["S"], ["S", "L"], ordered=True),
            "seen": pd.to_datetime(["2024-01-01"]).tz_localize("Europe/Oslo"),
            "count": pd.array([None], "Int64"),
        },
        index=pd.to_datetime(["2024-05-01"]),
    )
    assert layout.described("df", table).endswith(
        "Text: `zip`. Ordered categories (S < L): `size`. Times in the zone Europe/Oslo: `seen`. "
        "Integers (Int64): `count`. Index: dates (datetime64)."
    )


@pytest.mark.parametrize("cells", [[" a", "b"], ["", "b"], ["a", 1], [[1], [2]], ["NaN", np.nan]])
def test_a_table_that_printing_would_hide_something_of_is_given_as_code(cells):
    assert layout._printed({"df": pd.DataFrame({"x": ["a", "b"]})})
    assert not layout._printed({"df": pd.DataFrame({"x": cells})})


TYPED_IN = """
data = {{"day": ["2024-01-01", "2024-01-03"], "size": ["S", np.nan], "n": [{first}, None]}}
df = pd.DataFrame(data)
df["day"] = pd.to_datetime(df["day"])
result = df["day"].dt.day.sum() + df["n"].sum()
"""


def test_a_printed_table_may_be_typed_in_without_its_dtypes(tmp_path):
    setup = """import numpy as np\nimport pandas as pd\ndf = pd.DataFrame({
        "day": pd.to_datetime(["2024-01-01", "2024-01-03"]),
        "size": pd.Categorical(["S", None], categories=["S", "L"]),
        "n": pd.array([5, None], dtype="Int64"),
    })"""
    row = {"id": "a/b", "prompt": "Add.", "setup": setup, "cases": ["df = df.head(1)"]}
    row["reference"] = TYPED_IN.splitlines()[-1]
    (tmp_path / "t.jsonl").write_text(json.dumps(row))
    with arraygym.Grader(tasks=tmp_path / "t.jsonl", workers=1) as grader:
        assert grader.grade("a/b", TYPED_IN.format(first=5)).reward == 1
        assert "overwrites the input" in grader.grade("a/b", TYPED_IN.format(first=6)).detail
