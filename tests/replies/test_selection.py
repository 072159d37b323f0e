"""The answer is what a person would take for it, and nothing that it depends on is lost."""

import pytest
from support.problems import FUNCTION, IN_PLACE, NO_LOOPS, RIGHT, SCRIPT

from arraygym.core.task import Program, Question
from arraygym.replies.blocks import Block
from arraygym.replies.select import Extractor


def py(*blocks):
    return "\nThen:\n".join(f"```python\n{block}\n```" for block in blocks)


SOLVE = "def solve(x, n):\n    return x * n\n"
CALL = "result = solve(a, k)"
WHOLE = "def f(a, k):\n    return a * k\n"
CHECK = "assert list(result) == [2, 4, 6]"
PLOT = "import seaborn.missing as draw\n"
FILL = "def fill(out):\n    view = out[:]\n    view += a * k\n"
ZEROS = "result = np.zeros(len(a))\n"

LATER_BLOCKS = [
    (SCRIPT, py(RIGHT, "result = np.array([1, 5]) * k")),
    (FUNCTION, py(SOLVE + "f = solve", "result = f(a, k)")),
    (SCRIPT, py(RIGHT, "result = np.array([2, 4, 6])")),
    (SCRIPT, py(RIGHT, "result = [2 4 6]")),
    (SCRIPT, py(RIGHT, "a = np.array([5, 5])\n" + RIGHT)),
    (SCRIPT, py(RIGHT, "mine = np.array([5, 5])\nresult = mine * k")),
    (SCRIPT, py(RIGHT, "result = your_array * 3")),
    (SCRIPT, py(SOLVE + CALL, "result = solve(a, 7)")),
    (SCRIPT, py(SOLVE + CALL, "result = solve(np.ones(2), 3)", "result = result.tolist()")),
    (SCRIPT, py(SOLVE + "result = solve(k, k)", CALL)),
    (SCRIPT, py("result = [2, 4, 6]", RIGHT)),
    (SCRIPT, py("def solve(x, n):\n    return x\n" + CALL, SOLVE)),
    (SCRIPT, py(CALL, SOLVE)),
    (SCRIPT, py("result = a * 7", "a = np.asarray([1., 2, 3])\nk = 2\n" + RIGHT)),
    (SCRIPT, py(f"{SOLVE}{CALL}\nif __name__ == '__main__':\n    a = np.ones(2)\n    {CALL}")),
    (IN_PLACE, py("a *= k", "a = np.array([2, 4, 6])")),
    (IN_PLACE, py("a *= k", "a = np.array([5, 5])\na *= k\nprint(a)")),
    (FUNCTION, py(WHOLE, "result = f(a, k)\nprint(result)")),
    (FUNCTION, py(WHOLE, "result = [2, 4, 6]", "f(<your array>, 2)")),
    (FUNCTION, py(WHOLE, "def f(a, k):\n    ...")),
    (FUNCTION, py("def f(a, k):\n    return a", RIGHT)),
    (FUNCTION, py("def f(a, k):\n    return solve(a, k)", SOLVE)),
    (FUNCTION, py("f = lambda a, k: a * k")),
    (NO_LOOPS, py("out = a * k\nresult = out", "out = []\nfor x in a:\n    out.append(x * k)")),
]
EFFECTS = [
    (SCRIPT, py("b = np.zeros(len(a))\nnp.add.at(b, range(len(a)), a * k)", "result = b")),
    (SCRIPT, py("b = np.zeros(len(a))\nnp.multiply(a, k, b)", "result = b")),
    (SCRIPT, py("b = np.zeros(len(a))\nv = b.reshape(-1, 1)\nv[:, 0] = a * k", "result = b")),
    (SCRIPT, py(f"{FILL}{ZEROS}fill(result)", "result = result.astype(int)")),
    (SCRIPT, py(FILL + ZEROS, "fill(result)")),
    (SCRIPT, py(ZEROS, "view = result[:]\nview += a * k")),
    (SCRIPT, py("a = a * k\nresult = a + 1", "result = result - 1")),
    (SCRIPT, py("a *= k", "result = a")),
    (SCRIPT, py("np.random.seed(0)", "result = a * k * (np.random.randint(99) == 44)")),
    (SCRIPT, py("np.multiply(x1, x2)", "b = a * k", "result = eval('b')")),
    (SCRIPT, py(f"{FILL}{ZEROS}print(fill(result))")),
    (
        SCRIPT,
        py(f"{ZEROS}v = result.ravel()\nfor i in range(len(a)):\n v[i] = a[i] * k\n print(i)"),
    ),
    (SCRIPT, py(f"{ZEROS}done = np.add(result, a * k, result)\nprint(done)")),
    (SCRIPT, py("result = []\nprint([result.append(x * k) for x in a])")),
    (
        SCRIPT,
        py(f"def main():\n    global result\n    {RIGHT}\n    print(result)\nresult = 0\nmain()"),
    ),
    (SCRIPT, py("row = [0]\nresult = []\nresult.append(row)\nrow[0] = 1\nresult = a * k * row[0]")),
]
INSIDE = "def main():\n out = np.zeros(len(a))\n {}\n return out\nresult = main()"
EFFECTS += [
    (SCRIPT, py(f"{ZEROS}one = 1\nresult.ravel()[:] = a * k * one\nprint(result)")),
    (SCRIPT, py("result = []\nlist(map(lambda x: result.append(x * k), a))\nprint(result)")),
    (SCRIPT, py("result = []\nadd = lambda: result.extend(a * k)\nadd()\nprint(result)")),
    (SCRIPT, py(f"{FILL}{ZEROS}np.apply_along_axis(fill, 0, result)\nprint(result)")),
    (SCRIPT, py(f"class C:\n def go(self, x):\n  x += a * k\n{ZEROS}C().go(result)")),
    (SCRIPT, py("b = a * k\n_, axes = plt.subplots()\naxes.scatter(a, b)", "result = b")),
    (SCRIPT, py(INSIDE.format("v = out[:]\n for i in range(len(a)): v[i] = a[i] * k; print(i)"))),
    (
        FUNCTION,
        py("g = lambda a, k: f(a, k - 1) + a\ndef f(a, k):\n return g(a, k) if k else 0\nf(a, 1)"),
    ),
]
SHOWS = [
    (NO_LOOPS, py(f"{RIGHT}\n_, axes = plt.subplots(2)\nfor ax in axes.flat: ax.bar(a, result)")),
    (SCRIPT, py(f"{RIGHT}\nplt.scatter(a, result)\nplt.title('No import')")),
    (
        SCRIPT,
        py(f"{SOLVE}{CALL}\nfor x in [[1], [2]]:\n    result = solve(x, 2)\n    print(result)"),
    ),
    (SCRIPT, py(f"{RIGHT}\nwant = [2, 4, 6]\nnp.testing.assert_array_equal(result, want)")),
    (SCRIPT, py(f"{RIGHT}\nif result[0] != 2:\n    raise AssertionError('no')")),
    (SCRIPT, py(f"{RIGHT}\nsecond = result.reshape(3)[1]\nprint(second)\nresult.reshape(3).T")),
    (SCRIPT, py(f"{PLOT}{RIGHT}\nfigure, axes = draw.subplots()\naxes.bar(a, result)")),
    (SCRIPT, py(f"def test_it():\n    {CHECK}\n{RIGHT}\ntest_it()")),
    (SCRIPT, py("out = a * k\nassert list(out) == [2, 4, 6]\nresult = out")),
    (SCRIPT, py(f"def main():\n    {RIGHT}\n    {CHECK}\n    return result\nresult = main()")),
    (IN_PLACE, py("a *= k\nassert list(a) == [2, 4, 6]")),
    (FUNCTION, py(f"{PLOT}{WHOLE}np.testing.assert_equal(f(a, k), [2, 4, 6])\ndraw.show()")),
    (FUNCTION, py(f"{RIGHT}\n{CHECK}\nreturn result")),
    (NO_LOOPS, py(f"def show(x):\n    for row in x:\n        print(row)\n{RIGHT}\nshow(result)")),
    (NO_LOOPS, py(f"{SOLVE}{CALL}\nslow = [x * k for x in a]\nassert slow == list(solve(a, k))")),
]
REPEATS = [
    (SCRIPT, py(f"{setup}\n{RIGHT}"))
    for setup in [
        "a: np.ndarray = np.asarray((1, 2, 3), dtype='int64')\nk: int = 2",
        "import numpy\na, k = numpy.array([1., 2., 3.], float), 2.",
        "from numpy import arange\na = arange(3).reshape(-1) + 1",
        "values = [1, 2, 3]\na = np.array(values).astype(np.int32)",
        "a = np.arange(1, 4).reshape(3, 1)\na = a.reshape(3)",
        "a, other = np.array([1, 2, 3]), 5",
        "a = np.ones(9)\na = np.array([1, 2, 3])",
        "try:\n    a = np.array([1, 2, 3])\nfinally:\n    pass",
    ]
] + [
    (SCRIPT, py("def main():\n    a = [1, 2, 3]\n    a = a * k\n    return a\nresult = main()")),
    (SCRIPT, py("def n():\n k = 2\n k += 1\n return k\nresult = a * k * (n() == 3)")),
    (SCRIPT, py("b = a * k\nk = 0\nif len(a):\n    k = 2\nresult = b * k / 2")),
    (IN_PLACE, py("a *= k\nprint(a)\na = np.array([1, 2, 3])\na = a * k")),
]
REPEATS += [
    (SCRIPT, py("from __future__ import annotations\n" + INSIDE.format("k = 2\n out += a * k"))),
]
LAYOUTS = [
    (SCRIPT, "Use this:\nb, c = a, k\nresult = (b * c + b\n- b)\nas you wanted."),
    (SCRIPT, "Like so:\nb, c = divmod(\na, 1)\nresult = b * k\nif you want more, ask."),
    (FUNCTION, "\xa0\xa0\xa0\xa0b\xa0= a\n\xa0\xa0\xa0\xa0return b * k"),
]
RIGHT_REPLIES = [*LATER_BLOCKS, *EFFECTS, *SHOWS, *REPEATS, *LAYOUTS]

WRONG_REPLIES = [
    (SCRIPT, py(RIGHT, "weights = [1]\nresult = a * weights"), "wrong_result", "case 1"),
    (SCRIPT, py(SOLVE + "print(solve(a, k))"), "no_result", "is never put in `result`"),
    (SCRIPT, py(f"k = np.ones(7)\n{RIGHT}"), "runtime_error", "overwrites the input `k`"),
    (SCRIPT, py(f"k = 3\n{RIGHT}", "result = list(result)"), "wrong_result", "overwrites"),
    (SCRIPT, py(SOLVE), "no_result", "`solve` is never called"),
    (SCRIPT, py("out = a * k\nprint(out)"), "no_result", "left in `out`, not in `result`"),
    (SCRIPT, py(f"def main():\n    {RIGHT}\nmain()"), "no_result", "local variable of `main`"),
    (IN_PLACE, py(RIGHT), "wrong_result", "left in `result`, not in `a`"),
    (FUNCTION, py(SOLVE), "wrong_result", "`solve` is never called"),
    (FUNCTION, py(RIGHT), "wrong_result", "is not returned"),
    (SCRIPT, py(f"a = np.array([1, 2, 4])\n{RIGHT}"), "wrong_result", "overwrites the input `a`"),
    (SCRIPT, py(SOLVE, f"k = 3\n{CALL}"), "wrong_result", "overwrites the input `k`"),
    (
        SCRIPT,
        py("def main():\n    a = np.ones(3)\n    return a * k\nresult = main()"),
        "wrong_result",
        "overwrites the input `a`",
    ),
    (SCRIPT, py(f"b = np.array([1, 2, 3])\n{RIGHT.replace('a', 'b')}"), "wrong_result", "case 2"),
    (SCRIPT, py(RIGHT, "result = a * 2"), "wrong_result", "case 2"),
    (SCRIPT, py(RIGHT, "result = a * 2", "result = [2, 4, 6]"), "wrong_result", "case 2"),
    (SCRIPT, py(RIGHT, "a = np.asarray([1, 2, 3])\nresult = a + a"), "wrong_result", "case 2"),
    (SCRIPT, py(RIGHT, "def g(x):\n    return x + x\nresult = g(a)"), "wrong_result", "case 2"),
    (SCRIPT, py(SOLVE + CALL, "def solve(x, n):\n    return x"), "wrong_result", "case 1"),
    (SCRIPT, py(RIGHT, "result[0] = 0"), "wrong_result", "case 1"),
    (SCRIPT, py(f"{RIGHT}\nresult = [2, 4, 6]"), "wrong_result", "case 2"),
    (SCRIPT, py(f"{RIGHT}\nview = result[:1]\nprint(view.fill(0))"), "wrong_result", "case 1"),
    (FUNCTION, py(WHOLE, "result = a + a"), "wrong_result", "case 2"),
    (FUNCTION, py(WHOLE, "def f(a, k):\n    return a + a"), "wrong_result", "case 2"),
    (SCRIPT, py(f"assert len(a) == 3\n{RIGHT}"), "runtime_error", "AssertionError"),
    (SCRIPT, py(f"{RIGHT}\nb = a[99]"), "runtime_error", "IndexError"),
    (SCRIPT, py(f"{RIGHT}\nprint(open('missing'))"), "runtime_error", "FileNotFoundError"),
    (
        NO_LOOPS,
        py(f"{ZEROS}for i, x in enumerate(a):\n result[i] = x * k\n print(x)"),
        "rule_broken",
        "",
    ),
    (
        NO_LOOPS,
        py("b = []\ndef g(x: [b.append(y * k) for y in a]): 0\nresult = b"),
        "rule_broken",
        "",
    ),
    (NO_LOOPS, py("def g(*x: [y for y in a]): 0\n" + RIGHT), "rule_broken", ""),
    (NO_LOOPS, py("def g(*, x=[y * k for y in a]): return x\nresult = g()"), "rule_broken", ""),
    (NO_LOOPS, py("result = []\nx: [result.append(y * k) for y in a]"), "rule_broken", ""),
    (
        FUNCTION,
        py("def f(a, k):\n    a = np.ones(3)\n    return a * k"),
        "wrong_result",
        "overwrites",
    ),
]


@pytest.mark.parametrize(("task_id", "reply"), RIGHT_REPLIES, ids=range(len(RIGHT_REPLIES)))
def test_right_replies(grader, task_id, reply):
    verdict = grader.grade(task_id, reply)
    assert verdict.status == "passed", (verdict, reply)


@pytest.mark.parametrize(
    ("task_id", "reply", "status", "reason"), WRONG_REPLIES, ids=range(len(WRONG_REPLIES))
)
def test_wrong_replies_are_told_why(grader, task_id, reply, status, reason):
    verdict = grader.grade(task_id, reply)
    assert (verdict.status, reason in verdict.detail) == (status, True), (verdict, reply)


@pytest.mark.parametrize(
    "value",
    [
        "np.zeros((10 ** 6, 1000000))",
        "np.arange(1e12)",
        "np.arange(0, 1, 1e-12)",
        "np.array([1], dtype='U999999999')",
        "np.zeros(0).reshape(999999999, 0)",
        "np.ones((9999, 1)) * np.ones(9999)",
        "[0] * 9999999999",
        "np.array(x30)",
        "n30",
    ],
)
def test_a_huge_constant_is_left_to_the_sandbox(extractors, value):
    doubling = [f"x{i + 1} = [x{i}, x{i}]\nn{i + 1} = n{i} * n{i}" for i in range(30)]
    lines = ["x0, n0 = 0, 3", *doubling * ("30" in value), f"a = {value}", RIGHT]
    *_, overwrite, _ = extractors[0].select([Block("\n".join(lines), True)]).statements
    assert overwrite.binds == {"a"} and not overwrite.reads - {"np", "x30", "n30"}


def test_a_parameter_is_not_taken_for_the_set_ups_variable_of_that_name():
    question = Question(setup="img = slow()\nk = 2", function="def f(img):\n    __solution__")
    fitted = Extractor(Program(question=question)).fit("return img * k")
    assert "k = 2" in fitted and "slow" not in fitted
