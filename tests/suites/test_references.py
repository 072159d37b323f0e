"""References are exported for warm starts, so nothing of the knobs may show in them."""

import ast

import numpy as np
import pytest
from support.leftovers import leftovers

from arraygym.suites import numpy_tasks, sklearn_tasks
from arraygym.suites.authoring.family import Draw
from arraygym.suites.authoring.tidy import joined_imports, tidied


def tidy(code):
    return ast.unparse(ast.Module(tidied(ast.parse(code).body, "result"), []))


def outcome(code):
    scope = {"np": np, "a": np.array([3, 1, 2]), "b": np.array([5, 4, 9])}
    exec(code, scope)
    return np.asarray(scope["result"]).tolist()


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        ("x = a; result = x + 1", "result = a + 1"),
        ("x, y = a, b; x = x[::-1]; result = x - y", "x = a[::-1]; result = x - b"),
        ("x = a; x[0] = 7; result = a + x", "a[0] = 7; result = a + a"),
        ("x = a + 1; result = x", "result = a + 1"),
        ("x = a.copy(); x[0] = 7; result = x", "result = a.copy(); result[0] = 7"),
        ("n = len(a); m = n + 1; result = a * 2", "result = a * 2"),
        ("result = np.sum(a, axis=None)", "result = np.sum(a)"),
        ("result = np.sort(a, **{'axis': 0})", "result = np.sort(a, axis=0)"),
        ("def f():\n return a\n return b\nresult = f()", "def f():\n return a\nresult = f()"),
    ],
)
def test_leftovers_go(code, wanted):
    assert tidy(code) == ast.unparse(ast.parse(wanted))
    assert outcome(code) == outcome(wanted)
    assert leftovers(code)


@pytest.mark.parametrize(
    "code",
    [
        "x = a; a = a + 1; result = x - a",
        "x = a; x += 1; result = a * x",
        "a, b = b, a; result = a - b",
        "x = a\nfor _ in range(2):\n x = x * 2\nresult = x + a",
        "x = a\nif len(b) > 5:\n x = b\nresult = x + a",
        "x = a; result = [x[a] for a in range(2)]",
        "x = a; f = lambda a: a + x; result = f(b)",
        "f = lambda: x; x = a; result = f()",
        "a[0] = 9; a = a + 1; b[0] = 1; result = a",
        "x = a.sort(); result = a * 2",
        "result = a; result[0] = 7",
        "result = np.sort([a, b], axis=None)",
        "result = 1 * (a > 1) + 1 * (b > 4)",
    ],
)
def test_what_has_a_meaning_stays(code):
    assert tidy(code) == ast.unparse(ast.parse(code))


def test_imports_from_one_module_share_a_line():
    lines = ["import numpy as np", "from m import (c, d)", "from m import a", "from m import b"]
    assert joined_imports(lines) == [*lines[:2], "from m import a, b"]


@pytest.mark.parametrize(
    "code",
    ["1 * a", "a + 0", "a[::1]", "a.T.T", "--a", "a if True else b", "('a', 'b')[0]", "a + 3 - 1"],
)
def test_the_detector_finds_what_only_an_author_can_remove(code):
    assert leftovers(f"result = {code}")


@pytest.mark.parametrize("suite", [numpy_tasks.SUITE, sklearn_tasks.SUITE], ids=lambda s: s.name)
def test_our_references_hold_no_leftover(suite):
    found = {}
    for name, family in suite.families.items():
        # Each value of each knob comes up once.
        for turn in range(max(map(len, family.knobs.values()), default=1)):
            knobs = {knob: values[turn % len(values)] for knob, values in family.knobs.items()}
            if family.allows(knobs):
                reference = Draw(family, knobs).solution("reference")
                found |= dict.fromkeys((name, *leftover) for leftover in leftovers(reference))
    assert list(found) == []


def test_tidying_does_not_change_which_knobs_an_id_draws():
    """Summing a vector and summing a whole table are two questions with one tidy reference."""
    family = numpy_tasks.SUITE.families["numpy/total-of-values"]
    table = {"ndim": 2, "axis": None}
    drawn = [family.draw_knobs(f"id {n}", [family.original | table]) for n in range(30)]
    vector = next(knobs for knobs in drawn if knobs["ndim"] == 1)
    references = [Draw(family, k).solution("reference") for k in (vector, family.original | table)]
    assert references[0] == references[1]
