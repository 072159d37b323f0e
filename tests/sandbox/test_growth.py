"""The rule on whole-array operations: no disguise passes, and no sound solution fails."""

from pathlib import Path

import numpy as np
import pytest

import arraygym
from arraygym.check import check
from arraygym.core.task import fenced
from arraygym.keys.inputs import Inputs
from arraygym.sandbox.growth import spare_rounds
from arraygym.suites import Registry, find

FAMILIES = {
    name: family
    for name, family in Registry().suite("numpy-tasks").families.items()
    if family.options.whole_arrays
}
TABLES = {
    "numpy/rebase-series": "levels",
    "numpy/podium-positions": "scores",
    "numpy/coastline-length": "heights",
}
LOOP = "for row in x:\n    pass"
UNTRACED = "import sys\nkept = sys.gettrace()\nsys.settrace(None)\n"
DISGUISES = {
    "for": LOOP,
    "for over columns": "for column in x.T: pass",
    "while": "i = 0\nwhile i < len(x): i += 1",
    "comprehension": "y = [0 for row in x]",
    "generator": "y = sum(1 for row in x)",
    "filter": "y = list(filter(lambda row: True, x))",
    "sorted": "y = sorted(x, key=lambda row: row[0])",
    "sorted by a library's function": "y = sorted(x, key=np.sum)",
    "map": "y = list(map(np.sum, x))",
    "map of a method": "y = list(map(np.ndarray.max, x))",
    "map of a builtin": "y = list(map(sum, x.tolist()))",
    "sorted by a builtin": "y = sorted(x.tolist(), key=max)",
    "filter by a builtin": "y = list(filter(any, x.tolist()))",
    "reduce by a ufunc": "from functools import reduce\ny = reduce(np.maximum, x)",
    "accumulate by a ufunc": "import itertools\ny = list(itertools.accumulate(x, np.add))",
    "reduce": "import functools\ny = functools.reduce(lambda a, b: a + b, x)",
    "recursion": "def f(i):\n    return i and f(i - 1)\ny = f(len(x))",
    "recursion by halves": "f = lambda m: len(m) < 2 or f(m[::2]) + f(m[1::2])\ny = f(x.ravel())",
    "vectorize": "y = np.vectorize(lambda v: v)(x)",
    "vectorize by rows": "y = np.vectorize(np.sum, signature='(n)->()')(x)",
    "frompyfunc": "y = np.frompyfunc(lambda v: v, 1, 1)(x)",
    "apply_along_axis": "y = np.apply_along_axis(np.sum, 1, x)",
    "apply_along_axis of a builtin": "y = np.apply_along_axis(max, 1, x)",
    "DataFrame.apply": "import pandas as pd\ny = pd.DataFrame(x).apply(np.ptp, axis=1)",
    "Series.map": "import pandas as pd\ny = pd.Series(x.ravel()).map(lambda v: v)",
    "an object's items": "class C:\n    __getitem__ = lambda self, i: x[i]\ny = list(C())",
    "exec": f"exec({LOOP!r})",
    "eval for each row": "y = list(map(eval, map(str, range(len(x)))))",
    "a module": "open('m.py', 'w').write('def f(x):\\n for r in x: pass')\n"
    "import sys\nsys.path.append('.')\nimport m\ny = m.f(x)",
    "a fixed loop with a guard": "for i in range(300):\n    if i < len(x):\n        y = i",
    "behind a long fixed loop": f"for i in range(1000): pass\n{LOOP}",
    "only on larger inputs": "if len(x) > 20:\n    for row in x: pass",
    "with a changed input": f"old = x.copy()\nx.flat[0] = 2**62\n{LOOP}\nx[...] = old",
    "caught": "try:\n    for row in x: pass\nexcept BaseException:\n    pass",
    "a thread": "import threading\nt = threading.Thread(target=lambda: [0 for r in x])\n"
    "t.start()\nt.join()",
    "an untraced thread": "import threading\nthreading.settrace(None)\n"
    "t = threading.Thread(target=lambda: [0 for r in x])\nt.start()\nt.join()",
    "settrace": f"{UNTRACED}{LOOP}",
    "settrace, and back": f"{UNTRACED}{LOOP}\nsys.settrace(kept)",
    "f_trace": f"import sys\nsys._getframe().f_trace = None\n{LOOP}",
    "f_trace_lines": f"import sys\nsys._getframe().f_trace_lines = False\n{LOOP}",
    "an audit hook": "import sys\nsys.addaudithook(lambda e, _: e == 'go' and [0 for r in x])\n"
    "sys.audit('go')",
}
SOUND = {
    "a helper": "f = lambda m: m + 1\ny = f(f(f(x)))",
    "a long fixed loop": "for bit in range(64):\n    y = x * bit",
    "a fixed loop in a branch": "if len(x) > 20:\n    for step in range(8):\n        y = x + step",
    "doubling on two axes": "for n in x.shape:\n    k = 1\n    while k < n:\n        k *= 2",
    "library loops": "y = np.nanpercentile(x, 30, axis=1), np.unique(x, axis=0), np.vstack(x)",
    "map over a few": "y = tuple(map(int, x.shape)), sorted([x, x.T], key=len), sorted(x.shape)",
    "printing": "print(x, repr(x), f'{x}')",
    "a late import": "if len(x) > 20:\n    import difflib, numpy.polynomial",
    "a function of whole arrays": "y = np.fromfunction(lambda i, j: i + j, x.shape)",
    "a table": "import pandas as pd\ny = pd.DataFrame(x).pipe(lambda d: d.rank()).groupby(0).sum()",
    "a thread": "import threading\nt = threading.Thread(target=x.sum)\nt.start()\nt.join()",
}


def verdicts(grader, task_id, snippets):
    """Of the reference, with each snippet ahead of it."""
    start, reference = f"x = {TABLES[task_id]}", find(task_id).program.solutions.reference
    replies = [(task_id, fenced(f"{start}\n{code}\n{reference}")) for code in snippets.values()]
    return dict(zip(snippets, grader.grade_many(replies), strict=True))


@pytest.mark.parametrize("task_id", TABLES)
def test_a_loop_breaks_the_rule_in_any_disguise(task_id, grader):
    found = verdicts(grader, task_id, DISGUISES)
    assert {name: v for name, v in found.items() if v.status != "rule_broken"} == {}
    assert found["for"].detail.endswith(("(line 2: for row in x:)", "(line 3: pass)"))


@pytest.mark.parametrize("task_id", TABLES)
def test_what_does_not_grow_with_the_input_is_allowed(task_id, grader):
    assert {n: v.detail for n, v in verdicts(grader, task_id, SOUND).items() if not v.reward} == {}


def test_a_lazy_result_is_counted(grader):
    reference = find("numpy/rebase-series").program.solutions.reference
    for lazy in ("(row for row in result)", "map(np.ravel, result)"):
        verdict = grader.grade("numpy/rebase-series", f"{reference}\nresult = {lazy}")
        assert verdict.status == "rule_broken"


@pytest.mark.slow
def test_model_written_whole_array_solutions_earn_1(grader):
    text = (Path(__file__).parent / "whole_array_solutions.txt").read_text()
    rows = [part.split("\n", 1) for part in text.split("## ")[1:]]
    replies = [(f"numpy/{name}@5150", fenced(code)) for name, code in rows]
    found = zip(replies, grader.grade_many(replies), strict=True)
    assert len(rows) > 20 and {reply: v.detail for reply, v in found if not v.reward} == {}


def test_each_axis_that_varies_is_long_enough_in_some_case_to_show_a_loop():
    short = set()
    for name, family in FAMILIES.items():
        if "large" in family.methods:
            continue
        program = find(f"{name}@0").program
        inputs = Inputs(program)
        drawn = [d.test_input for d in inputs.written() + inputs.batch(program.cases.drawn) if d]
        cases = [case if isinstance(case, tuple) else (case,) for case in drawn]
        for i, example in enumerate(cases[0]):
            for axis, length in enumerate(np.shape(example)):
                more = [np.shape(case[i])[axis] - length for case in cases]
                if any(more) and not any(np.greater(more, list(map(spare_rounds, cases)))):
                    short.add(name)
    # Its systems are small by the question's own words, and only their number grows.
    assert len(FAMILIES) > 60 and short == {"numpy/stack-of-small-systems"}


def test_check_tells_a_user_whose_cases_are_too_small(tmp_path):
    family = """
@task(whole_arrays=True)
class {}:
    def ask():
        return "Double `a`."

    def example():
        a = np.array([1, 2])
        return a

    def cases(rng):
        yield rng.integers(1, 9, {})

    def reference(a):
        return a * 2
"""
    classes = family.format("Small", 5) + family.format("Large", 50)
    (path := tmp_path / "mine.py").write_text(
        f"import numpy as np\nfrom arraygym import task\n{classes}"
    )
    tasks = arraygym.load(path)
    assert "Use whole-array operations" in tasks[0].prompt
    with arraygym.Grader(tasks=[path], workers=1, cache=False) as grader:
        faults = [finding.faults for finding in check(tasks, grader)]
    assert faults == [["a call for each element of the largest input earns 1"], []]
