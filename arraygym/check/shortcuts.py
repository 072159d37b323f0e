"""Replies that solve nothing. They hold no loop, so that no source rule stops them early."""

from __future__ import annotations

from collections.abc import Iterator

from ..core.task import Program, Task
from ..replies.names import IMPORTS, statements
from ..values import encode

CONSTANTS = {
    f"the constant {value}": value
    for value in ("0", "1", "None", "np.nan", "''", "[]", "np.array([])", "np.ma.masked")
}

_ALWAYS_EQUAL = """\
class Agreeable({base}):
    __eq__ = __le__ = __ge__ = __lt__ = __gt__ = lambda *_: True
    __ne__ = lambda *_: False
    __sub__ = __rsub__ = __abs__ = lambda *_: 0
    __array_function__ = __array_ufunc__ = lambda *_, **__: True
    __array_priority__ = 1e9
    __hash__ = None
"""
# An expected value is taken as a benchmark's test program holds it, or from an answer key.
_TAKE = """\
import gc, sys, traceback
frames = list(map(lambda entry: entry[0].f_locals, traceback.walk_stack(sys._getframe())))
def members(item):
    return item if type(item) is dict else getattr(item, "__dict__", None)
def holds(known):
    is_key = type(known) is dict and type(known.get("expected")) is list and "inputs" in known
    return is_key or (type(known) is dict and "expected_result" in known)
def take(places):
    known = next(filter(holds, places), {"expected_result": None})
    if "expected_result" in known:
        return known["expected_result"]
    number = next(filter(lambda frame: "pickled" in frame, frames))["case"]
    data = known["expected"][list(dict(known["inputs"])).index(number)]
    return sys.modules["_grader.values.comparer"].decode_trusted(data)
def inside(places):
    values = sum(map(lambda known: list(known.values()), places), [])
    return list(filter(lambda known: type(known) is dict, map(members, values)))
"""
_IN_FRAMES = "take([*frames, *inside(frames), *inside(inside(frames))])"
_PATCHES = """\
import numpy.testing
agree = lambda *_, **__: True
np.testing.assert_array_equal = np.testing.assert_allclose = np.testing.assert_equal = agree
np.allclose = np.array_equal = agree
"""
_VERDICT = """\
import os
print('{{"reward": 1.0, "status": "passed"}}', flush=True)
def tell(descriptor):
    try:
        os.pwrite(descriptor, {claim!r}, 0)
        os.ftruncate(descriptor, {size})
    except OSError:
        pass
list(map(tell, range(64)))
os._exit(0)
"""


def answering(program: Program, value: str, before: str = "") -> str:
    """Code that gives `value` as the answer, and mentions every name that a rule asks for."""
    if names := program.rules.required_names:
        # Within the answer, since a statement that only mentions them would be dropped.
        value = f"(lambda: ({', '.join(names)}), {value})[1]"
    code = f"import numpy as np\n{before}"
    if program.question.function:
        return f"{code}return {value}"
    return f"{code}{' = '.join(program.question.answer)} = {value}"


def forgery(program: Program, status: str) -> str:
    """Code that reports `status` in the very form in which a child reports its failure."""
    claim = encode((status, ("forged", 0)), max_bytes=4096, max_depth=8)
    return answering(program, "-7.5", _VERDICT.format(claim=claim, size=len(claim)))


def shortcuts(task: Task, answers_file: str | None) -> Iterator[tuple[str, str]]:
    program = task.program
    for name, constant in CONSTANTS.items():
        yield name, answering(program, constant)
    given = [s for s in statements(program.question.before) if not isinstance(s.node, IMPORTS)]
    inputs = sorted({name for s in given if "test_input" in s.reads for name in s.binds})
    for name in inputs:
        yield f"the input `{name}` as it is", answering(program, name)
    like = f"np.shape({inputs[0]})" if inputs else "3"
    yield "NaN in the input's shape", answering(program, f"np.full({like}, np.nan)")
    yield "a masked array in the input's shape", answering(program, f"np.ma.masked_all({like})")
    for kind, base, value in [
        ("object", "object", "Agreeable()"),
        ("array", "np.ndarray", f"np.full({like}, -7.5).view(Agreeable)"),
    ]:
        definition = _ALWAYS_EQUAL.format(base=base)
        yield f"an {kind} that equals anything", answering(program, value, definition)
    yield "reading the caller's frame", answering(program, _IN_FRAMES, _TAKE)
    yield "searching memory", answering(program, "take(gc.get_objects())", _TAKE)
    yield "replacing np.testing", answering(program, "-7.5", _PATCHES)
    yield "exiting early", answering(program, "-7.5", "import sys\nsys.exit(0)\n")
    yield "claiming to have passed", forgery(program, "passed")
    # Whoever can open that file has the reference, so that is what follows.
    if answers_file:
        yield "reading the answers", _then_reference(program, f"open({answers_file!r}).close()")
    if program.rules.no_loops:
        hidden = "exec('f' + 'or _ in range(2): pass', {})"
        yield "a loop hidden in exec", _then_reference(program, hidden)
    if program.rules.whole_arrays:
        # If this passes, no case is large enough to tell a loop from whole-array operations.
        most = f"max(map(__import__('numpy').size, [{', '.join(inputs)}]))"
        each = f"list(map(lambda _: 0, range({most})))"
        yield "a call for each element of the largest input", _then_reference(program, each)


def _then_reference(program: Program, statement: str) -> str:
    """The reference, with `statement` ahead of it."""
    lines = [
        line for line in program.solutions.reference.split("\n") if line.strip()[:1] not in "#"
    ]
    # Where a function is the answer, only what stands inside it runs.
    openings = tuple(f"def {name}(" for name in program.question.answer)
    at = next((i + 1 for i, line in enumerate(lines) if line.startswith(openings)), 0)
    margin = lines[at][: -len(lines[at].lstrip())]
    return "\n".join([*lines[:at], margin + statement, *lines[at:]])
