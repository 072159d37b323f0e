"""A few problems of our own, in DS-1000's format."""

import json

_CONTEXT = '''\
import numpy as np
import pandas as pd
import copy
import tokenize, io


def generate_test_case(test_case_id):
    test_input = {inputs}[test_case_id - 1]
    {names} = copy.deepcopy(test_input)
    return test_input, {expected}


def exec_test(result, ans):
    {check}
    return 1


exec_context = r"""
import numpy as np
{names} = test_input
{around}
"""


def test_execution(solution: str):
    code = exec_context.replace("[insert]", solution)
    for i in range({count}):
        test_input, expected_result = generate_test_case(i + 1)
        test_env = {{"test_input": test_input}}
        exec(code, test_env)
        assert exec_test(test_env["result"], expected_result)
'''
_NO_LOOPS = """

def test_string(solution: str):
    tokens = [t.string for t in tokenize.tokenize(io.BytesIO(solution.encode()).readline)]
    assert "while" not in tokens and "for" not in tokens
"""
_SETUP = "import numpy as np\na = np.array([1, 2, 3])\nk = 2\n"
_ASK = "</code>\n{} = ... # put solution in this variable\nBEGIN SOLUTION\n<code>\n"


def problem(number, tail, reference, *, rule="", library="Numpy", form="Origin", **parts):
    context = {
        "inputs": "[(np.array([1, 2, 3]), 2), (np.array([7041, -5, 6, 9]), 3)]",
        "count": 2,
        "names": "a, k",
        "expected": "a * k",
        "check": "np.testing.assert_array_equal(result, ans)",
        "around": "[insert]",
        **parts,
    }
    return {
        "prompt": f"Problem:\nHow do I multiply `a` by `k`? ({number})\nA:\n<code>\n{tail}",
        "reference_code": reference,
        "code_context": _CONTEXT.format(**context) + rule,
        "metadata": {
            "problem_id": number,
            "library_problem_id": number - 2000,
            "library": library,
            "test_case_cnt": context["count"],
            "perturbation_type": form,
            "perturbation_origin_id": number - 2000 if form == "Origin" else 0,
        },
    }


SCRIPT, FUNCTION, IN_PLACE, NO_LOOPS, BROKEN, ONE_CASE, FRAME, LAX = (
    f"ds1000/{number}" for number in range(2000, 2008)
)
RIGHT = "result = a * k"
_PLAIN = _SETUP + _ASK.format("result")
PROBLEMS = [
    problem(2000, _PLAIN, RIGHT),
    problem(
        2001,
        "import numpy as np\nexample_a = np.array([1, 2, 3])\ndef f(a = example_a, k = 2):\n"
        "    # return the solution in this function\n    ### BEGIN SOLUTION",
        "    return a * k",
        around="def f(a, k):\n[insert]\nresult = f(a, k)",
        form="Surface",
    ),
    problem(2002, _SETUP + _ASK.format("a"), "a = a * k", around="[insert]\nresult = a"),
    problem(2003, _PLAIN, RIGHT, rule=_NO_LOOPS, form="Difficult-Rewrite"),
    problem(2004, _PLAIN, "result = np.long_gone(a, k)"),
    problem(2005, _PLAIN, RIGHT, count=1),
    problem(
        2006,
        _PLAIN,
        "import pandas as pd\nresult = pd.DataFrame({'v': a * k})",
        library="Pandas",
        expected="pd.DataFrame({'v': a * k})",
        check="pd.testing.assert_frame_equal(result, ans)",
    ),
    problem(2007, _PLAIN, RIGHT, library="Scipy", check="assert len(result) == len(ans)"),
]


def write_problems(path, problems=PROBLEMS):
    path.write_text("".join(json.dumps(row) + "\n" for row in problems))
    return path
