import itertools
import textwrap

import pytest

import arraygym
from arraygym.core.messages import Machine
from arraygym.files.verdicts import task_digest
from arraygym.grading.remote.setup import Setup
from arraygym.grading.settings import Settings
from arraygym.suites import Registry
from arraygym.suites.authoring.validate import validate

HEAD = "import functools\nimport numpy as np\nimport arraygym\n\n"
METHODS = {
    "ask": 'def ask():\n    return "Transform `a`."',
    "example": "def example():\n    a = np.array([1, 2, 3])\n    return a",
    "cases": "def cases(rng):\n    for n in (1, 4, 9):\n        yield rng.integers(-9, 9, n)",
    "reference": "def reference(a):\n    return a * 2",
}


def source(top="", **members):
    body = "\n\n".join(filter(None, {**METHODS, **members}.values()))
    return f"{HEAD}{top}\n@arraygym.task()\nclass Thing:\n{textwrap.indent(body, '    ')}\n"


@pytest.mark.parametrize(
    ("members", "right"),
    [
        (
            {
                "knobs": 'knobs = {"k": [3, 4]}',
                "reference": "def reference(a, k):\n"
                "    return [k * k for k in sorted(a, key=lambda k: -k)] + [k]",
            },
            "result = [*np.sort(a)[::-1] ** 2, 3]",
        ),
        (
            {
                "top": "@np.vectorize\ndef sign(x):\n    return 1 if x > 1 else sign(9) - 2",
                "reference": "def reference(a):\n    return sign(a)",
            },
            "result = np.where(a > 1, 1, -1)",
        ),
        (
            {"reference": "def reference(a):\n  if len(a) < 2:\n    return 0\n  return a[1]"},
            "result = a[1:2].sum()",
        ),
        ({"example": "def example():\n    return np.array([1, 2, 3])"}, "result = a + a"),
        (
            {
                "top": "import pandas as pd\nLO, HI = -9, 9",
                "example": "def example():\n    return pd.DataFrame({'v': [1, 2]})",
                "cases": "def cases(rng):\n    yield pd.DataFrame({'v': rng.integers(LO, HI, 5)})",
                "reference": "@staticmethod\ndef reference(a):\n    return a.cumsum()",
            },
            "result = pd.DataFrame({'v': np.cumsum(a.v)})",
        ),
    ],
    ids=["shadowed knob", "decorated helper", "early return", "unnamed example", "pandas"],
)
def test_a_class_means_what_it_says(members, right, write):
    path = write(source(**members), "mine.py")
    (task,) = arraygym.load(path)
    variant = next(arraygym.load(path, split="train"))
    with arraygym.Grader(tasks=path, workers=1) as grader:
        pairs = [(task.id, f"import numpy as np\n{right}"), (task.id, "result = a")]
        verdicts = grader.grade_many([*pairs, (variant.id, variant.reference)])
    assert task.id == "mine/thing" and [v.reward for v in verdicts] == [1, 0, 1], verdicts


@pytest.mark.parametrize(
    ("members", "marker", "words"),
    [
        ({"cases": ""}, "class Thing", "no hidden case"),
        ({"reference": "def reference(self, a):\n    return a"}, "def reference", "takes `self`"),
        ({"reference": "def reference(a):\n    a.sort()"}, "def reference", "must return"),
        ({"reference": "def reference(a):\n    return a.no"}, "class Thing", "AttributeError"),
        ({"more": "def helper(a):\n    return a"}, "def helper", "no method of a task"),
        ({"more": "@functools.cache\ndef also_x(a):\n    return a"}, "def also_x", "decorator"),
        ({"more": "knobs = {'k': 3}"}, "class Thing", "list of values"),
        ({"example": "def example():\n    return 1, 2"}, "def example", "returns 2 values"),
        ({"top": "T = {}\nT['x'] = 1"}, "T['x']", "would run without"),
        ({"top": "T = 1\nT = 2"}, "T = 2", "defined twice"),
        ({"top": "T = 1 / 0"}, "T = 1", "ZeroDivisionError"),
        ({"top": "T = ("}, "T = (", "SyntaxError"),
        ({"top": "class Thing:\n    pass"}, "class Thing:\n    def", "defined twice"),
        (
            {"more": "names = {'a': ['b']}\ndef also_x(a):\n    b = 2\n    return a * b"},
            "def also_x",
            "uses `b`",
        ),
    ],
)
def test_what_is_not_supported_is_refused_with_its_line(members, marker, words, write):
    text = source(**members)
    line = text[: text.index(marker)].count("\n") + 1
    with pytest.raises(arraygym.InputError, match=rf"mine.py:{line}: .*{words}"):
        arraygym.load(write(text, "mine.py"))


def test_a_helper_comes_from_a_sibling_file(write):
    write("FACTOR = 5\ndef scale(a):\n    return a * FACTOR\n", "common.py")
    members = {"reference": "def reference(a):\n    return times(a)"}
    path = write(source("from common import scale as times", **members), "mine.py")
    assert "np.array([5, 10, 15])" in arraygym.load(path)[0].prompt


def test_a_changed_helper_is_read_again_and_changes_every_digest(write):
    write("from deeper import FACTOR\ndef scale(a):\n    return a * FACTOR\n", "common.py")
    members = {"reference": "def reference(a):\n    return scale(a)"}
    path = write(source("from common import scale", **members), "mine.py")
    machine = Machine({}, None, "landlock", 1)

    def digests(factor):
        write(f"FACTOR = {factor}\n", "deeper.py")
        (task,) = arraygym.load(path)
        assert f"np.array([{factor}, " in task.prompt
        settings = Settings(tasks=(str(path),))
        setup = Setup.of(settings, machine, workers=1, max_queue=1, max_body_bytes=1)
        return setup.fingerprint, task_digest(task)

    first, second = digests(5), digests(11)
    assert first[0] != second[0] and first[1] != second[1]
    assert digests(5) == first


def test_our_own_classes_keep_the_same_rules():
    suites = [suite for suite in Registry().built_in if suite.bundled]
    families = list(itertools.chain.from_iterable(s.families.values() for s in suites))
    assert len(families) >= 137
    for family in families:
        validate(family)


def test_ids_find_a_family_that_is_for_training_only():
    family = "sklearn/threshold-from-validation-rows"
    assert [t.id for t in arraygym.load("sklearn-tasks", ids=[f"{family}@3"])] == [f"{family}@3"]
    for name in (family, f"{family}@3"):
        assert next(arraygym.load("sklearn-tasks", split="train", ids=[name])).id.startswith(family)
