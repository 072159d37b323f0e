"""Each option of `@task` shows in the prompt and counts in the grading, in every style."""

import itertools

import pytest

import arraygym
from arraygym.check import check

FILE = """
import numpy as np
import pandas as pd

from arraygym import task


def numbers(rows=50, seed=0):
    a = np.random.default_rng(seed).normal(5, 9, rows)
    return a


def orders(rng, rows):
    start = pd.Timestamp("2024-03-01", tz="Europe/Berlin")
    days = start + pd.to_timedelta(rng.integers(0, 60, rows), "D")
    shops = rng.choice(list("abc"), rows)
    return pd.DataFrame({"shop": shops, "day": days, "n": rng.integers(1, 9, rows)})


@task(data=numbers, no_loops=True, function="total")
class Loaded:
    def ask():
        return "Add up `a`."

    def reference(a):
        return a.sum()


@task(decimals=0)
class Rounded:
    def ask():
        return "What is the mean of `a`?"

    def example():
        return np.array([1.0, 2, 4])

    def cases(rng):
        yield from rng.normal(0, 9, (5, 4))

    def reference(a):
        return a.mean()


@task(ignore=["order", "index"])
class Table:
    names = {"df": ["orders_of_march"]}

    def ask():
        return "Give the rows of `df` with an `n` of over 3."

    def example():
        df = orders(np.random.default_rng(0), 4)
        return df

    def cases(rng):
        for rows in range(5, 10):
            yield orders(rng, rows)

    def reference(df):
        return df[df.n > 3]


@task()
class Checked:
    knobs = {"least": [3, 4]}
    names = {"a": ["values"]}

    def ask(least):
        return f"Give any value of `a` that is at least {least}."

    def example():
        return np.array([1, 5, 7])

    def cases(rng):
        for _ in range(5):
            yield np.append(rng.integers(0, 90, 3), 9)

    def reference(a):
        return a.max()

    def checker(result, expected, a, least):
        a = list(a)
        return result in a and result >= least


@task(checker="def check(result, expected):\\n    return result == expected + a[0] - a[0]")
class Probed:
    names = {"a": ["values"]}

    def ask():
        return "Give a function that adds the total of `a` to its argument."

    def example():
        return np.array([1, 5, 7])

    def cases(rng):
        yield from rng.integers(0, 90, (5, 3))

    def reference(a):
        return lambda x: x + a.sum()

    def probe(result, a):
        return result(a[0])


@task()
class FromFile:
    def ask():
        return "Add up the numbers in the file at `path`."

    def example():
        path = "numbers.txt"
        np.savetxt(path, [1, 2])
        return path

    def cases(rng):
        for size in range(2, 7):
            np.savetxt("numbers.txt", rng.integers(0, 99, size))
            yield "numbers.txt"

    def reference(path):
        return np.loadtxt(path).sum()
"""


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    (path := tmp_path_factory.mktemp("classes") / "mine.py").write_text(FILE)
    return path


@pytest.fixture(scope="module")
def grader(path):
    with arraygym.Grader(tasks=path, workers=2, cache=False) as grader:
        yield grader


@pytest.mark.parametrize(
    ("name", "stated", "right", "wrong"),
    [
        ("loaded", "no `for`", "def total(a):\n    return sum(a)", "return sum(v for v in a)"),
        ("loaded", "def total(a):\n    ...", "    return a.sum()", "return a.mean()"),
        (
            "rounded",
            "Round it to 0 decimals",
            "result = round(a.mean())",
            "result = a.mean() + 0.4",
        ),
        ("table", "does not matter", "result = df.query('n > 3')[::-1]", "result = df"),
        (
            "table",
            "Europe/Berlin",
            "result = df[df.n > 3].reset_index(drop=True)",
            "result = df[df.n > 3].assign(day=lambda t: t.day.dt.tz_convert('UTC'))",
        ),
        ("checked", "could be", "result = a[a >= 3][0]", "result = a.max() + 1"),
        ("probed", "the object itself", "result = lambda v: sum(a) + v", "result = a.sum() + a[0]"),
        ("from-file", "savetxt", "result = sum(map(float, open(path)))", "result = 3"),
    ],
)
def test_what_is_stated_is_graded(name, stated, right, wrong, grader):
    assert stated in grader.settings.registry.task(f"mine/{name}").prompt
    verdicts = grader.grade_many((f"mine/{name}", reply) for reply in (right, wrong))
    assert [verdict.reward for verdict in verdicts] == [1, 0], verdicts


def test_variants_pass_the_check_and_leave_no_file_here(path, grader, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    variants = list(itertools.islice(arraygym.load(path, split="train"), 18))
    assert [found.faults for found in check(variants, grader, attack=False)] == [[]] * 18
    assert not list(tmp_path.iterdir())


def test_variants_show_tables_of_their_own(path):
    variants = itertools.islice(arraygym.load(path, split="train", ids=["mine/table"]), 5)
    prompts = {task.prompt for task in variants}
    assert len(prompts) == 5
    assert all("= pd.DataFrame({\n    'shop': ['" in text and "rng" not in text for text in prompts)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("decimals=0", "ignore_order=True", 'no option "ignore_order".* It has: .*ignore'),
        ("decimals=0", "ignore=['rows']", '"ignore" must be a list of any of'),
        ("decimals=0", "preview=True", "`preview` needs"),
        ("@task()\nclass Checked", "@task(typed=True)\nclass Checked", "would have no effect"),
        ('    knobs = {"least"', '    ignore = ["order"]\n    knobs = {"least"', "is an option"),
        ('    names = {"df"', '    name = {"df"', 'Did you mean "names"'),
        ("checker(result, expected, a", "checker(a, result, expected", "must take `result, exp"),
    ],
)
def test_what_would_be_ignored_is_refused(old, new, words, write):
    with pytest.raises(arraygym.InputError, match=rf"mine.py:\d+: .*{words}"):
        arraygym.load(write(FILE.replace(old, new), "mine.py"))
