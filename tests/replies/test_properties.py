import ast
import contextlib
import os
import random
import textwrap
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arraygym.core.verdict import Failure
from arraygym.replies.blocks import Block, split

FUZZ_RUNS = int(os.environ.get("ARRAYGYM_FUZZ_RUNS", 5000))
CODE = st.sampled_from(
    ["result = a * k", "b = a\nif k:\n    b = b * k\nresult = b", "result = f('```', a < k)"]
)
PROSE = st.lists(st.sampled_from(["Use this.", "", "It is fast!", "1. First step", "é `x` <b>"]))
DRESS = st.sampled_from(
    [("```python", "```"), ("```", "```"), ("```py", "```"), ("<code>", "</code>"), ("~~~", "~~~")]
)
PIECES = [
    *"```python ``` ~~~ <code> </code> <think> </think> ''' \"\"\" ( ) [ ] : ,".split(),
    *"\\ # ` >>> ...".split(),
    *["\n"] * 12,
    *["    ", "\t", " ", "\r", "\0", "\x0c", "\ud800", "END SOLUTION", "### BEGIN SOLUTION", "é"],
    *["result = a * k\n", "return a\n", "def f(a=example_a, k=2):\n    ", "def _():\n", "a *= k\n"],
    *[
        "k = 2\n",
        "for x in a:",
        "lambda: ",
        "class f:",
        "global a\n",
        "from x import *\n",
        "yield\n",
    ],
    *["print(result)\n", "assert a\n", "def main():\n    ", "a = np.arange(1, 4)\n", "f(a)\n"],
    *["</s>", "<|channel|>final", "Problem:\n", "> ", "```\n```python\n", "result = f(a, 1)\n"],
    *["async def f(): pass\n", "if __name__ == '__main__':", "del a\n", "x = [y for y in a]\n"],
]


@given(CODE, DRESS, PROSE, PROSE, st.integers(0, 6), st.sampled_from(["\n", "\r\n"]), st.booleans())
def test_dress_never_changes_the_code(extractors, code, dress, before, after, indent, end, think):
    block = textwrap.indent("\n".join([dress[0], code, dress[1]]), " " * indent)
    draft = ["<think>", "```python", "result = 0", "```", "</think>"] * think
    reply = "\n".join([*draft, *before, block, *after]).replace("\n", end)
    found = [statement.node for statement in extractors[0].select(split(reply)).statements]
    assert list(map(ast.dump, found)) == list(map(ast.dump, ast.parse(code).body))


def test_end_markers_before_any_code_are_passed_over():
    reply = "Soon.\nEND SOLUTION\n" * 50_000 + "```python\nresult = 1\n```"
    assert split(reply) == (Block("result = 1", labelled=True),)


@pytest.mark.filterwarnings("ignore")
def test_fuzzed_replies_give_code_or_a_verdict(extractors):
    draw, compiled = random.Random(0), 0
    for _ in range(FUZZ_RUNS):
        blocks = split("".join(draw.choices(PIECES, k=draw.randrange(1, 25))))
        for extractor in extractors:
            with contextlib.suppress(Failure):
                solution = extractor.select(blocks)
                compiled += bool(extractor.compile(solution))
                extractor.remark(solution)
    assert compiled > FUZZ_RUNS / 20


@pytest.mark.parametrize(
    "piece",
    ["`", "```", "```\n", "<code>", "<think>", "a", "a = 1\n", " ", "#", "\n", "x ```a``` "],
)
def test_long_repetition_takes_bounded_memory(piece, extractors):
    """It also has to end: a quadratic step would take minutes here."""
    reply = "result = 1\n" + piece * (300_000 // len(piece))
    tracemalloc.start()
    with contextlib.suppress(Failure):
        extractors[0].select(split(reply))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100 * len(reply)


@pytest.mark.parametrize("count", [*range(1, 9), 1000])
def test_a_run_of_empty_lines_is_kept_whole_inside_code(count):
    gap = "\n" * count
    code = f'text = """a{gap}b"""{gap}result = len(text)'
    assert split(f"{gap}```python{gap}{code}{gap}```{gap}") == (Block(code, labelled=True),)
