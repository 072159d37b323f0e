import itertools
import re

import numpy as np
import pandas as pd
import pytest

import arraygym
from arraygym import suites
from arraygym.check import check
from arraygym.keys.screen import _moved

TASK = "sklearn/two-valuation-services"
OWN = """\
import numpy as np
import pandas as pd

from arraygym import task


def make(rows=50, seed=0):
    secret = np.random.default_rng(seed).random(rows)
    return pd.DataFrame({{
        "who": ["a, b", None] * (rows // 2) + ["c"] * (rows % 2),
        "when": pd.Timestamp("2024-01-31") + pd.to_timedelta(12 * np.arange(rows), unit="h"),
        "n": np.arange(rows),
        "x": np.where(np.arange(rows) < 6, [1.5, np.nan] * (rows // 2) + [0] * (rows % 2), secret),
    }}){convert}


@task(data=make, preview=True)
class Total:
    def ask():
        return "Add up `x` in `df`."

    def reference(df):
        return df["x"].sum()
{more}
"""


def variants(family, count):
    return [suites.find(f"sklearn/{family}@{n}") for n in range(count)]


def own_task(folder, convert="", more=""):
    (folder / "mine.py").write_text(OWN.format(convert=convert, more=more))
    return arraygym.load(folder / "mine.py")[0]


def test_the_splits_share_no_family():
    train = arraygym.load("sklearn-tasks", split="train", categories=["judgement"])
    drawn = list(itertools.islice(train, 22))
    held_out = arraygym.load("sklearn-tasks", split="validation", categories=["judgement"])
    families = {task.id.partition("@")[0] for task in drawn}
    assert (len(families), len(held_out)) == (21, 10)
    assert families.isdisjoint(task.id for task in held_out)
    assert sum("A colleague" in task.prompt for task in drawn) >= 8
    for task in [*drawn, *held_out]:
        assert "first 6 of its" in task.prompt and "With gaps" in task.prompt, task.id
        assert "rng" not in task.prompt and task.program.solutions.mistakes, task.id


def test_the_preview_is_a_table_as_pandas_prints_it(tmp_path):
    prompt = own_task(tmp_path).prompt
    assert re.search(r"```\n +who +when +n +x\n0 +a, b 2024-01-31 00:00:00 +0 +1.5\n", prompt)
    kinds = "Text: `who`. Dates (datetime64): `when`. Integers: `n`. Floats: `x`."
    assert f"{kinds} With gaps: `who`, `x`." in prompt
    assert "first 6 of its 50 rows" in prompt and "secret" not in prompt


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"convert": ".to_numpy()"}, "`preview` needs DataFrames, but `df` is a ndarray"),
        ({"more": "\n    def draft(df):\n        return 0"}, "`draft` needs a knob `flaw`"),
    ],
)
def test_a_misused_option_is_named(tmp_path, change, words):
    with pytest.raises(arraygym.InputError, match=rf"mine\.py:\d+: {words}"):
        own_task(tmp_path, **change)


def test_a_table_is_renamed_in_the_question_and_in_the_code():
    names = set()
    for task in variants("rows-for-several-people", 8):
        name = re.search(r"The DataFrame `(\w+)`", task.prompt)[1]
        names.add(name)
        assert f"{name}[" in task.reference and ("`df`" in task.prompt) == (name == "df")
    assert len(names) > 2


def test_a_draft_earns_1_only_where_it_is_right(grader):
    tasks = {}
    for task in variants("extreme-repair-bills", 8):
        tasks.setdefault(task.program.solutions.mistakes[0][0].startswith("the draft"), task)
    for flawed in (True, False):
        draft = re.search(r"```python\n.*?```", tasks[flawed].prompt, re.S)[0]
        verdict = grader.grade(tasks[flawed].id, draft)
        assert (verdict.reward, bool(verdict.mistake)) == (not flawed, flawed)
        corrected = f"The script was:\n{draft}\nIt should be:\n{tasks[flawed].reference}"
        assert grader.grade(tasks[flawed].id, corrected).reward == 1
    assert len({task.prompt.rpartition("```")[2] for task in tasks.values()}) == 1


def test_replies_that_load_or_rebuild_the_table(grader):
    task = suites.find(TASK)
    solution = task.program.solutions.reference
    shown = re.search(r"```\n(.*?)```", task.prompt, re.S)[1]
    typed_in = f"df = pd.read_fwf(io.StringIO({shown!r}))"
    fallback = f"try:\n    df\nexcept NameError:\n    {typed_in}"
    for start in ("df = df.copy()", fallback):
        assert grader.grade(TASK, f"import io\n{start}\n{solution}").reward == 1
    for start in (typed_in, "df = pd.read_csv('houses.csv')"):
        verdict = grader.grade(TASK, f"import io\n{start}\n{solution}")
        assert verdict.reward == 0 and "overwrites the input `df`" in verdict.detail


def test_feedback_runs_on_the_whole_table_and_hides_what_made_it(grader):
    assert "shape (100, 5)" in grader.feedback(TASK, "result = df.to_numpy()")
    assert "NameError" in grader.feedback(TASK, "result = spread")


def test_a_sample_has_no_hole(grader):
    (finding,) = check(
        [suites.find("sklearn/cut-off-for-the-audit@0")], grader, mutants=True, attack=False
    )
    assert finding.faults == [] and finding.mutants.killed > 20


def test_jitter_moves_the_measurements_of_a_table_and_keeps_its_codes_and_copies():
    table = pd.DataFrame({"x": [0.3, 0.7, 0.3, -999.0, np.nan], "n": range(5), "s": list("abcde")})
    original = table.copy()
    moved = _moved(table, np.random.default_rng(0))
    assert table.equals(original) and moved[["n", "s"]].equals(table[["n", "s"]])
    assert list(moved["x"] == table["x"]) == [False, False, False, True, False]
    assert moved["x"][0] == moved["x"][2]
    np.testing.assert_allclose(moved["x"], table["x"], rtol=1e-12)
