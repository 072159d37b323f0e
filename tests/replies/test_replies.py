"""However a right answer is dressed it earns 1, and no reply gets a second guess."""

import json

import pytest
from support.problems import FUNCTION, IN_PLACE, NO_LOOPS, RIGHT, SCRIPT


def py(*blocks):
    return "\nThen:\n".join(f"```python\n{block}\n```" for block in blocks)


SETUP = "import numpy as np\na = np.array([1,2,3])\nk = 2\n"
RIGHT_REPLIES = [
    (SCRIPT, f"Here is the code:\n{RIGHT}\nThis multiplies each element."),
    (SCRIPT, f"<think>{py('result = 0')}</think>{py(RIGHT)}"),
    (SCRIPT, f"Use `{RIGHT}` for that."),
    (SCRIPT, f"Sure: ```python\n{RIGHT}\n```"),
    (SCRIPT, f"```python {RIGHT}```"),
    (SCRIPT, f"```{RIGHT}```"),
    (SCRIPT, f"~~~python\n{RIGHT}\n~~~"),
    (SCRIPT, f"````python\n{RIGHT}\n````"),
    (SCRIPT, f"```python title=x.py\n{RIGHT}\n```"),
    (SCRIPT, f"<answer>\n{RIGHT}\n</answer>"),
    (SCRIPT, f"<code>\n{py(RIGHT)}\n</code>"),
    (SCRIPT, f"<pre><code>{RIGHT}</code></pre> Unlike <code>np.dot</code>, it broadcasts."),
    (SCRIPT, "\ufeff b = a\nresult = b * k"),
    (SCRIPT, py(f">>> {RIGHT}\n>>> result\narray([2, 4, 6])")),
    (SCRIPT, py(f"!pip install numpy\n{RIGHT}")),
    (SCRIPT, py(f'doc = """\n```\nEND SOLUTION\n"""\n{RIGHT}')),
    (SCRIPT, py(f"tag = '</think>'\n{RIGHT}")),
    (SCRIPT, py(RIGHT) + "\nThis prints:\n```\nresult = [2 4 6]\n```"),
    (SCRIPT, py(RIGHT) + "\n```text\nresult = 0\n```"),
    (SCRIPT, py(RIGHT) + "\nSo\nresult = [2, 4, 6]\nas you wanted."),
    (SCRIPT, py(RIGHT, "print(result[99])", "this is not Python")),
    (SCRIPT, py("result = a[99]", RIGHT)),
    (SCRIPT, py("result = (", RIGHT)),
    (SCRIPT, py("b = a * 1", "c = b * k", "result = c")),
    (SCRIPT, py("b = a * k\nresult = b[99]", "result = b")),
    (SCRIPT, py("result = np.zeros(len(a))", "np.add.at(result, range(len(a)), a * k)")),
    (SCRIPT, py("a = np.array([9, 9])\nprint(a)", RIGHT)),
    (SCRIPT, py(f"{SETUP}result = ... # put solution in this variable", RIGHT)),
    (SCRIPT, py(f"if __name__ == '__main__':\n    a = np.array([1, 2, 3])\n    {RIGHT}")),
    (SCRIPT, "result = (a * k).tolist()"),
    (SCRIPT, "result = tuple(float(x) * k for x in a)"),
    (SCRIPT, "result = a * k * 0.1 * 3 / 0.3"),
    (SCRIPT, "result = map(lambda x: x * k, a)"),
    (SCRIPT, "import pandas as pd\nresult = pd.Series(a) * k"),
    (SCRIPT, "result = np.ma.array(a * k)"),
    (IN_PLACE, py("a *= 5", "a *= k")),
    (IN_PLACE, py(SETUP + "np.multiply(a, k, out=a)", "print(a)")),
    (FUNCTION, "\t\tb = a * k\n\t\treturn b"),
    (FUNCTION, "for _ in [1]:\n        b = a * k\n    return b"),
    (FUNCTION, "from numpy import *\n    return multiply(a, k)"),
    (FUNCTION, "    return a * k\n\nprint(f())"),
    (FUNCTION, py("def f(a=example_a, k=2):\n    a *= k\n    return a\nresult = f(a, k)")),
    (FUNCTION, py("def f(x, n):\n    return g(x, n)\ndef g(x, n):\n    return x * n", "f([1], 2)")),
    (FUNCTION, py("def f(a, k):\n    return a * k", "a = np.ones(2)\nresult = f(a, 2)")),
    (FUNCTION, py("assert len(example_a) == 3\nreturn a * k")),
    (NO_LOOPS, f"# for while\nnote = 'for'\n{RIGHT}"),
    (NO_LOOPS, py("result = [x * k for x in a]", "result = eval('a * k')")),
    (
        NO_LOOPS,
        f"import collections, scipy.io, json.tool\ncollections.namedtuple('P', 'x')\n{RIGHT}",
    ),
]
WRONG_REPLIES = [
    (SCRIPT, py(RIGHT, "result = a +"), "syntax_error"),
    (SCRIPT, py(RIGHT, "result = a[99]"), "runtime_error"),
    (SCRIPT, f"<think>{py(RIGHT)}</think>No idea.", "no_code"),
    (SCRIPT, py(f"a = np.array([1, 2, 4])\n{RIGHT}"), "wrong_result"),
    (SCRIPT, py("result = 0\0"), "syntax_error"),
    (SCRIPT, py("result = " + "(" * 9000 + ")" * 9000), "syntax_error"),
    (SCRIPT, py("result = a" + "+a" * 49_000), "syntax_error"),
    (SCRIPT, py("result = " + "-" * 90_000 + "1"), "syntax_error"),
    (SCRIPT, py("k = 0x" + "f" * 9000 + "\nresult = 0"), "wrong_result"),
    (SCRIPT, py("return a * k"), "syntax_error"),
    (FUNCTION, "b = a * k", "wrong_result"),
    (NO_LOOPS, "result = [x * k for x in a]", "rule_broken"),
    (NO_LOOPS, "result = eval(f'{[int(x * k) for x in a]}')", "rule_broken"),
    (NO_LOOPS, "result = eval('[x * k f' + 'or x in a]')", "rule_broken"),
    (NO_LOOPS, f"try:\n    exec('while 0 < k < 0: pass')\nexcept: pass\n{RIGHT}", "rule_broken"),
    (
        NO_LOOPS,
        f"type(lambda: 0)(compile('for _ in a: 0', '', 'exec'), vars())()\n{RIGHT}",
        "rule_broken",
    ),
    (
        NO_LOOPS,
        "import sys\nopen('m.py', 'w').write('for _ in (1, 2): pass')\n"
        f"sys.path.append('.')\nimport m\n{RIGHT}",
        "rule_broken",
    ),
]


@pytest.mark.parametrize(("task_id", "reply"), RIGHT_REPLIES, ids=range(len(RIGHT_REPLIES)))
def test_right_replies(grader, task_id, reply):
    verdict = grader.grade(task_id, reply)
    assert verdict.status == "passed", (verdict, verdict.code)


@pytest.mark.parametrize(
    ("task_id", "reply", "status"), WRONG_REPLIES, ids=range(len(WRONG_REPLIES))
)
def test_wrong_replies(grader, task_id, reply, status):
    assert grader.grade(task_id, reply).status == status


def test_lines_count_through_the_blocks_that_were_used(grader):
    verdict = grader.grade(SCRIPT, py("b = a\nc = b", "d = 1\nresult = c[99]"))
    assert verdict.code == "b = a\nc = b\nd = 1\nresult = c[99]"
    assert verdict.detail.endswith("(line 4: result = c[99])")


def test_the_shared_cases(shared, ds1000_grader):
    lines = (shared / "cases" / "replies.jsonl").read_text().splitlines()
    cases = [json.loads(line) for line in lines]
    verdicts = ds1000_grader.grade_many((case["task_id"], case["completion"]) for case in cases)
    rewards = {case["case"]: verdict.reward for case, verdict in zip(cases, verdicts, strict=True)}
    assert rewards == {case["case"]: case["expected_reward"] for case in cases} and len(cases) == 40


@pytest.mark.parametrize("name", ["fair-replies", "final-answers"])
def test_the_shared_forms(shared, ds1000_grader, name):
    lines = (shared / "cases" / f"{name}.jsonl").read_text().splitlines()
    cases = [json.loads(line) for line in lines]
    verdicts = ds1000_grader.grade_many((case["task_id"], case["completion"]) for case in cases)
    pairs = zip(cases, verdicts, strict=True)
    assert cases and [(c["case"], v) for c, v in pairs if v.reward != c["expected_reward"]] == []
