"""The model's own last answer counts, in any form, on arrays and on tables."""

import json
from itertools import product

import pytest
from support.forms import EXPLANATIONS, FINALS, PLOT_SET_UPS, ROLLOUTS
from support.problems import FUNCTION, IN_PLACE, RIGHT, SCRIPT

import arraygym
from arraygym.core.task import fenced as py

TABLE, FITTED = "mine/totals", "mine/class-means"
TASKS = [
    {
        "id": TABLE,
        "prompt": "Total `n` by `key`, and add `extra`.",
        "setup": "import numpy as np\nimport pandas as pd\n"
        "df = pd.DataFrame({'key': list('aba'), 'n': range(3)})\n"
        "df['n'] = pd.to_numeric(df['n'])\nextra = 2",
        "reference": "result = df.groupby('key')['n'].sum() + extra",
        "cases": ["df = pd.DataFrame({'key': list('xyyx'), 'n': [5, 1, 8, 2]})\nextra = 7"],
    },
    {
        "id": FITTED,
        "prompt": "What is the mean of `X` where `y` is 1?",
        "setup": "import numpy as np\nfrom sklearn.datasets import make_classification\n"
        "X, y = make_classification(120, 6, random_state=0)",
        "reference": "result = X[y == 1].mean()",
        "cases": ["X, y = make_classification(200, 8, random_state=1)"],
    },
]
TOTALS, MEAN = (task["reference"] for task in TASKS)
OTHER_TABLE = "pd.DataFrame({'key': ['u', 'u'], 'n': [4, 5]})"
PAIRS = [
    (SCRIPT, RIGHT, "result = a * 2"),
    (SCRIPT, "b = a.copy()\nfor i in range(len(a)):\n    b[i] *= k\nresult = b", "result = a + k"),
    (FUNCTION, "def f(a, k):\n    return a * k", "def f(a, k):\n    return a + a"),
    (FUNCTION, "return a * k", "return a + a"),
    (IN_PLACE, "a *= k", "a += a"),
    (TABLE, TOTALS, TOTALS.replace("sum", "max")),
]


@pytest.fixture(scope="module")
def grader(problems, tmp_path_factory):
    path = tmp_path_factory.mktemp("tasks") / "mine.jsonl"
    path.write_text("\n".join(map(json.dumps, TASKS)))
    with arraygym.Grader(workers=2, ds1000=problems, tasks=path) as grader:
        yield grader


def assert_rewards(grader, cases):
    verdicts = grader.grade_many((task_id, reply) for task_id, reply, _ in cases)
    pairs = zip(cases, verdicts, strict=True)
    found = [f"{reply}\n{v}" for (_, reply, reward), v in pairs if v.reward != reward]
    assert cases and not found, "\n=====\n".join(found)


def both_orders(form):
    """`form` makes a reply of the code that is to count, and of the code that is not."""
    return [
        (task_id, form(counts, other), reward)
        for task_id, right, wrong in PAIRS
        for counts, other, reward in [(right, wrong, 1), (wrong, right, 0)]
    ]


@pytest.mark.parametrize("final", FINALS, ids=range(len(FINALS)))
def test_a_final_answer_replaces_a_draft(grader, final):
    for draft in (py, FINALS[0], "```\n{}\n```".format, str):
        if draft is not FINALS[0] or "<answer>" in final(""):
            assert_rewards(grader, both_orders(lambda a, b: f"{draft(b)}\nNo.\n\n{final(a)}"))  # noqa: B023


@pytest.mark.parametrize(
    "form",
    [
        "Final answer: {}",
        "final answer: {}",
        "So we get:\n```\n{}\n```",
        "**Final answer:** `{}`",
        "The corrected answer is `{}`.",
        "Use this instead:\n\n`{}`",
        "<answer>{}</answer>",
        "<answer>`{}`</answer>",
        "<answer>```python\n{}\n```</answer>",
        "So <answer>The code is:\n{}\nThat does it.</answer> is my answer.",
        "In [1]: {}\n\nIn [2]: result\nOut[2]: array([2, 4, 6])",
        "Then:\n\n    {}\n\n   - It's (much) better.\n| a | b |\n(That is all.)",
        "{}\n\n>>> result\narray([2, 4, 6])",
    ],
)
def test_a_final_answer_of_one_line(grader, form):
    cases = both_orders(lambda a, b: f"{py(b)}\nNo.\n{form.format(a)}" * ("\n" not in a))
    assert_rewards(grader, [case for case in cases if case[1]])


@pytest.mark.parametrize(
    "form",
    [
        "That is wrong.\nHere is another.\n\n{}",
        "### Final answer\n{}",
        "**Correction**\n```\n{}\n```",
        "No, my mistake.\n```python\n{}\n```",
        "Use this instead:\n{}",
    ],
)
def test_an_announced_final_answer_counts_though_it_is_broken(grader, form):
    broken = [
        (SCRIPT, RIGHT, "result = arr * k"),
        (SCRIPT, RIGHT, "result = nq.add(a, k)"),
        (SCRIPT, RIGHT, "result = a * * k"),
        (FUNCTION, "return a * k", "def f(a, k)\n    return a * k"),
        (IN_PLACE, "a *= k", "a[:] = 0"),
        (TABLE, TOTALS, TOTALS.replace("df", "dff")),
    ]
    for draft in (py, str):
        cases = [(t, f"{draft(a)}\n\n{form.format(b)}", 0) for t, a, b in broken]
        cases += [(t, f"{draft(b)}\n\n{form.format(a)}", 1) for t, a, b in broken]
        assert_rewards(grader, cases)


@pytest.mark.parametrize(
    ("words", "reward"),
    [
        ("So:\n```\nresult = [a[0] * k, ...]\n```", 1),
        ("So:\n\nresult = [a[0] * k, a[1] * k, a[2] * k]", 1),
        ("Final answer:\n```\nresult = [2, 4, 6]\n```", 1),
        ("Instead of a loop, it does:\n```\nresult[i] = a[i] * k\n```", 1),
        ("Then:\n```\nresult[result > 2] = 0\n```", 0),
        ("Final answer:\n```\nresult =\nkey\na    2\n```", 1),
        ("No, it needs no loop:\n```\nresult = np.array([a[0] * k, ...])\n```", 1),
        ("It prints:\n```\nuser\na    2\n```\nor:\n```\nmodel\nb    4\n```", 1),
        ("Final answer: `result = arr * k`", 0),
        ("Then:\n```\nresult = [a[0], k]\n```", 0),
        (">>> for i in range(len(a)):\n...     result[i] += 1", 0),
    ],
)
def test_a_worked_example_is_told_from_code(grader, words, reward):
    assert_rewards(grader, [(SCRIPT, f"{py(RIGHT)}\n{words}", reward)])


def test_a_marked_answer_outranks_what_follows_it(grader):
    assert_rewards(grader, both_orders(lambda a, b: f"<answer>\n{a}\n</answer>\nNot:\n{py(b)}"))


@pytest.mark.parametrize("rollout", ROLLOUTS, ids=range(len(ROLLOUTS)))
def test_only_the_last_turn_is_read(grader, rollout):
    assert_rewards(grader, both_orders(lambda a, b: rollout.replace("@", py(b)) + py(a)))
    assert_rewards(grader, both_orders(lambda a, b: rollout.replace("@", b) + a))
    earlier = rollout.replace("@", py(RIGHT))
    assert_rewards(grader, [(SCRIPT, earlier + last, 0) for last in ("", "I give up.")])


@pytest.mark.parametrize("words", EXPLANATIONS)
def test_an_explanation_is_not_code(grader, words):
    words = words.replace("@", "result")
    assert_rewards(grader, both_orders(lambda a, _: f"{py(a)}\n{words}"))


@pytest.mark.parametrize("start", PLOT_SET_UPS)
def test_plots_may_be_set_up_before_the_answer(grader, start):
    assert_rewards(grader, both_orders(lambda a, _: py(f"{start}\n{a}")))


SOLVE = "def solve(x, n):\n    return x * n\n"
SOLVED = SOLVE + "result = solve(a, k)"
STEPS = "b = a - 1\nb = b * k\nresult = b + k"
OTHER = "a = np.array([9, 4])\n"
TOTAL = "def total(t, more):\n    return t.groupby('key')['n'].sum() + more\n"
AFTER_AN_ANSWER = [
    # Demonstrations.
    (SCRIPT, STEPS, OTHER + STEPS, 1),
    (SCRIPT, STEPS, "x = np.array([9, 4])\ny = x - 1\ny = y * 3\nresult = y + 3", 1),
    (SCRIPT, RIGHT, "rng = np.random.default_rng(0)\na = rng.normal(size=3)\n" + RIGHT, 1),
    (SCRIPT, SOLVED, "result = solve(n=3, x=np.ones(4)).tolist()", 1),
    (SCRIPT, SOLVED, f"import numpy as np\n{OTHER}k = 5\n{SOLVED}\nprint(result)", 1),
    (SCRIPT, RIGHT, "assert result[0] == 2\nresult.shape", 1),
    (FUNCTION, "def f(a, k):\n    return a * k", OTHER + RIGHT, 1),
    (TABLE, TOTALS, f"df = {OTHER_TABLE}\n{TOTALS}", 1),
    (TABLE, TOTALS, f"demo = {OTHER_TABLE}\n{TOTALS.replace('df', 'demo')}", 1),
    (TABLE, TOTAL + "result = total(df, extra)", f"result = total({OTHER_TABLE}, 0)", 1),
    (TABLE, TOTALS, "result = pd.Series([4, 3], index=['a', 'b'], name='n')", 1),
    (TABLE, TOTALS, "result.head()\nresult.plot(kind='bar')", 1),
    (SCRIPT, "result = a.copy()\nresult *= k", "result *= k", 1),
    # Retractions.
    (SCRIPT, RIGHT, OTHER + "result = a + k", 0),
    (SCRIPT, RIGHT, OTHER + "result = k * k", 0),
    (SCRIPT, RIGHT, OTHER + RIGHT + "\nresult = result + 1", 0),
    (SCRIPT, RIGHT, "x = np.array([9, 4])\nresult = x ** 2", 0),
    (SCRIPT, RIGHT, "result = np.array([9, 4]).cumsum()", 0),
    (SCRIPT, STEPS, OTHER + STEPS.replace("- 1", "- 2"), 0),
    (SCRIPT, STEPS, OTHER + STEPS.replace("b = b * k\n", ""), 0),
    (SCRIPT, SOLVED, OTHER + SOLVED.replace("*", "+"), 0),
    (SCRIPT, SOLVED, SOLVE.replace("*", "+") + "print(solve(np.ones(2), 1))", 0),
    (SCRIPT, SOLVED.replace("*", "+"), SOLVE + "print(solve(np.ones(2), 1))", 1),
    (SCRIPT, RIGHT + "\nresult = result + 1", RIGHT, 1),
    (SCRIPT, RIGHT, "result = (a * k", 0),
    (FUNCTION, "def f(a, k):\n    return a * k", OTHER + "result = a + k", 0),
    (IN_PLACE, "a *= k", OTHER + "a += k", 0),
    (TABLE, TOTALS, f"df = {OTHER_TABLE}\n{TOTALS.replace('sum', 'mean')}", 0),
    (TABLE, TOTALS, "result.iloc[0] += 1", 0),
    (TABLE, TOTALS, "result.sort_index(ascending=False, inplace=True)", 0),
    # What the last answer takes from earlier blocks.
    (TABLE, "df['n'] += 1\nresult = df", TOTALS, 1),
    (TABLE, "df.rename(columns={'n': 'm'}, inplace=True)", TOTALS.replace("'n'", "'m'"), 1),
    (TABLE, "t = df.copy()\nt.insert(0, 'm', t.n)", "result = t.groupby('key').n.sum() + extra", 1),
]


@pytest.mark.parametrize("dress", [py, FINALS[3], FINALS[4]], ids=["fenced", "bare", "console"])
def test_demonstrations_and_retractions(grader, dress):
    cases = [(t, f"{py(a)}\nThen:\n\n{dress(b)}", r) for t, a, b, r in AFTER_AN_ANSWER]
    assert_rewards(grader, cases)


def test_what_is_marked_as_the_answer(grader):
    cases = [
        (RIGHT, "result = np.array([2, 4, 6])", 0),
        (RIGHT, OTHER + RIGHT, 0),
        (RIGHT, "a + k", 0),
        (RIGHT, "out = a + k", 0),
        (RIGHT, "[2, 4, 6]", 1),
        (RIGHT, "See the code above.", 1),
        (RIGHT, "result", 1),
        (SOLVE, "result = solve(a, k)", 1),
        ("result = a", f"{py(SOLVED)}\nFor instance:\n{py('result = solve(np.ones(2), 3)')}", 1),
    ]
    assert_rewards(grader, [(SCRIPT, f"{py(a)}\n<answer>\n{b}\n</answer>", r) for a, b, r in cases])


def test_tags_and_tokens_that_are_only_mentioned(grader):
    replies = [
        f"I will put it in <answer> tags.\n{py('result = a')}\n<answer>{RIGHT}</answer>",
        py(f"tag = '<answer>'  # Not </answer>\n{RIGHT}"),
        f"{py(RIGHT)}\nNo `<tool_response>` was needed, as your assistant\nknows.",
        f"{py(RIGHT)}\n<tool_call>\n<parameter=code>\nresult = a\n</parameter>\n</tool_call>",
        f"{py(RIGHT)}<|im_end|>\n<|im_start|>user\n{py('result = a')}",
        f"{py(RIGHT)}\n<tool_response>\n{py('result = a')}",
        f"{py(RIGHT)}<|endoftext|><|im_start|>user\nHi<|im_end|><|im_start|>assistant\nHi",
    ]
    assert_rewards(grader, [(SCRIPT, reply, 1) for reply in replies])


@pytest.mark.parametrize(
    "trial",
    [
        "other = np.ones(2)\nscaled = solve(other, a)",
        "scaled = solve([1], 'no')\nfirst = scaled[9]",
        "other = np.ones(9)\nscaled = other * a",
        "for size in (1, 9):\n    scaled = solve(np.ones(size), a)",
    ],
)
def test_a_trial_call_decides_nothing(grader, trial):
    answers = [(SOLVED, 1), (SOLVED.replace("x * n", "x + n"), 0)]
    assert_rewards(grader, [(SCRIPT, py(f"{code}\n{trial}"), reward) for code, reward in answers])


ROWS = "[['a', 0], ['b', 1], ['a', 2]]"
RECORDS = "[{'key': 'a', 'n': 0}, {'key': 'b', 'n': 1}, {'key': 'a', 'n': 2}]"
REPEATS = [
    (SCRIPT, "a = np.array(object=[1, 2, 3])"),
    (SCRIPT, "a = np.arange(start=1, stop=4)"),
    (SCRIPT, "a = np.array([1] + [2, 3], dtype=int)"),
    (SCRIPT, "a = np.array(list(range(1, 4)))"),
    (TABLE, "df = pd.DataFrame({'key': ['a', 'b', 'a'], 'n': [0, 1, 2]})"),
    (TABLE, "df = pd.DataFrame(data={'key': 'a b a'.split(), 'n': np.arange(3)})"),
    (TABLE, "data = dict(key=['a', 'b', 'a'], n=(0, 1, 2))\ndf = pd.DataFrame(data)"),
    (
        TABLE,
        f"df = pd.DataFrame({ROWS}, columns=['key', 'n'])\ndf['n'] = pd.to_numeric(arg=df['n'])",
    ),
    (TABLE, f"from pandas import DataFrame\ndf = DataFrame({RECORDS})"),
    (FITTED, "X, y = make_classification(n_samples=120, n_features=6, random_state=0)"),
    (FITTED, "X, y = make_classification(random_state=0, n_features=6, n_samples=120)"),
    (
        FITTED,
        "from sklearn import datasets as d\n"
        "X, y = d.make_classification(120, n_features=6, random_state=0)",
    ),
]
OTHER_DATA = [
    (SCRIPT, "a = np.arange(start=0, stop=3)"),
    (TABLE, "df = pd.DataFrame({'key': ['a', 'b', 'b'], 'n': [0, 1, 2]})"),
    (TABLE, f"df = pd.DataFrame({ROWS}, columns=['n', 'key'])"),
    (FITTED, "X, y = make_classification(n_samples=6, n_features=120, random_state=0)"),
    (FITTED, "X, y = make_classification(120, n_informative=6, random_state=0)"),
    (FITTED, "X, y = make_classification(n_samples=120, n_features=6, random_state=1)"),
    (FITTED, "X, y = make_classification(n_samples=120, n_features=6)"),
]
SOLUTIONS = {SCRIPT: RIGHT, TABLE: TOTALS, FITTED: MEAN}


def test_a_set_up_in_other_words_is_a_repeat(grader):
    endings = [("", 1), (" + 1", 0)]
    cases = [(t, py(f"{s}\n{SOLUTIONS[t]}{e}"), r) for (t, s), (e, r) in product(REPEATS, endings)]
    assert_rewards(grader, cases + [(t, py(f"{s}\n{SOLUTIONS[t]}"), 0) for t, s in OTHER_DATA])


@pytest.mark.parametrize(
    ("task_id", "reply", "remark"),
    [
        (SCRIPT, "a * k", "last expression is not put in `result`"),
        (SCRIPT, "2 * a[:1]", "last expression is not put in `result`"),
        (SCRIPT, "Just use `a * k` here.", "last expression is not put in `result`"),
        (SCRIPT, "Like this:\n```\na * k\n```", "last expression is not put in `result`"),
        (SCRIPT, "<answer>a * k</answer>", "last expression is not put in `result`"),
        (FUNCTION, "a * k", "last expression is not returned"),
        (SCRIPT, py("out = a * k\ndemo = np.ones(2)\nprint(demo * 2)"), "left in `out`"),
        (SCRIPT, py(f"{SOLVE}demo = np.ones(2)\nout = solve(demo, 2)"), "`solve` returns is never"),
        (SCRIPT, "Yes", "holds no code"),
    ],
)
def test_the_detail_names_what_is_missing(grader, task_id, reply, remark):
    assert remark in grader.grade(task_id, reply).detail


def test_a_program_may_try_guesses_against_the_shown_result(grader):
    guesses = "[lambda a, k: a + k, lambda a, k: a * k]"
    fits = "list(g(np.array([1, 2, 3]), 2)) == [2, 4, 6]"
    assert grader.grade(SCRIPT, f"result = next(g for g in {guesses} if {fits})(a, k)").reward == 1
