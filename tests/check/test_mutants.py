import json

import pytest

import arraygym
from arraygym.keys.mutation.changes import mutants

SOURCE = "b = np.sort(a, axis=1, kind='stable')[:n]\nb[0] = 9\nresult = (b.max() + c > 2.0).T"
FAMILY = """\
import numpy as np
from arraygym import task

@task()
class Thing:
    def ask():
        return "What?"

    def example():
        a = np.array([1, 2, 3])
        return a

    def cases(rng):
        for _ in range(5):
            yield np.append(rng.integers(1, 9, 3), rng.choice([0, 1], p=[0.02, 0.98]))
{stress}
    def reference(a):
        total = 0
        while len(a):
            total, a = total + (a[0] > 0) * (a[0] + 1), a[1:]
        return total * 1
"""
STRESS = "\n    def stress(rng):\n        yield np.array([0, 5])\n"


@pytest.mark.parametrize(
    "changed",
    [
        "axis=0",
        "[:n + 1]",
        "[:]",
        ">= 2.0",
        "> 4.0",
        "max() - c",
        "b.min()",
        "b = a[:n]",
        "(b.max() > 2.0)",
        "np.sort(a, axis=1)",
        "pass",
        "+ 7 > 2.0",
    ],
)
def test_each_kind_of_change_is_made(changed):
    assert changed not in SOURCE
    assert any(changed in mutant.source for mutant in mutants(SOURCE, {"c": "7"}))


@pytest.mark.parametrize("stress", ["", STRESS], ids=["thin", "with the boundary"])
def test_a_hole_is_told_from_an_equivalent_mutant_and_from_an_endless_one(stress, tmp_path):
    (tmp_path / "mine.py").write_text(FAMILY.format(stress=stress))
    with arraygym.Grader(tasks=tmp_path / "mine.py", workers=1) as grader:
        found = grader.inspect("mine/thing", mutants=True).result().mutants
    assert found.killed > 20 and "total * 1 -> total" in found.equivalent
    holes = {change: inputs for change, _, inputs in found.holes}
    assert not holes if stress else holes["a[0] > 0 -> a[0] >= 0"].endswith(", 0])")


@pytest.mark.parametrize(
    "changed",
    [
        "how='inner'",
        "idxmin",
        "dropna=False",
        "keep='last'",
        "['b', 'a']",
        "by=['a']",
        "{'y': 'str'}",
    ],
)
def test_pandas_has_changes_of_its_own(changed):
    source = (
        "t = df.merge(other, how='left').sort_values(by=['a', 'b']).drop_duplicates('a')\n"
        "result = t.astype({'x': 'int8', 'y': 'str'}).groupby('k').idxmax()"
    )
    assert any(changed in mutant.source for mutant in mutants(source, {}, pandas=True))
    assert not any(changed in mutant.source for mutant in mutants(source, {}))


@pytest.mark.parametrize(
    ("reference", "typed", "lost"),
    [
        ("df.assign(k=df.k.astype('category'), n=df.n + 1)", False, "column 'k' as"),
        ("(df[['n']] + 1).assign(k=df.k).astype({'n': 'int8', 'k': 'str'})", False, "has int8"),
        ("df.assign(k=df.k.astype('category'), n=df.n + 1)", True, None),
        ("df.assign(n=(df.n + 1).astype(float))", False, None),
    ],
)
def test_a_dropped_conversion_must_die(reference, typed, lost, tmp_path):
    row = {
        "id": "mine/convert",
        "prompt": "Convert it.",
        "setup": "import pandas as pd\ndf = pd.DataFrame({'n': [1, 2], 'k': ['a', 'b']})",
        "reference": f"result = {reference}",
        "cases": ["df = pd.DataFrame({'n': [7, 3, 3], 'k': ['u', 'u', 'v']})"],
        "typed": typed,
    }
    (path := tmp_path / "mine.jsonl").write_text(json.dumps(row))
    with arraygym.Grader(tasks=path, workers=1) as grader:
        holes = grader.inspect("mine/convert", mutants=True).result().mutants.holes
    told = [how for *_, how in holes if "Set `typed`" in how]
    assert any(lost in how for how in told) if lost else not told
