"""The task model that every suite loads into.

A `Task` is what a user sees. Its `Program` is what grading needs, and is source text throughout,
so that it can run under another interpreter and other library versions.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

SOLUTION_MARK = "__solution__"
SOLUTION_FILE = "<solution>"
"""The file name that a solution is compiled with."""
NO_LOOPS = "Use no `for` or `while` loop and no comprehension."
FULL_SIZE = "It must handle inputs of the full size within a few seconds and 2 GiB of memory."

Kind = Literal["boolean", "integer", "date"]


@dataclass(frozen=True)
class Program:
    """The code around a solution, and how its result is judged."""

    setup: str
    """The set-up that the prompt shows. It builds the visible example."""
    before: str
    """Runs ahead of the solution, and unpacks `test_input` into the prompt's names."""
    cases: str
    """Defines `cases()`, which yields batches of `(test_input, expected)`, or None for a tie.

    An `expected` of `...` stands for the reference's result. A further batch is drawn only
    while there are under `min_cases`, or a mistake or a literal would still pass.

    It may also define `further(n)`, which gives the n-th of endless batches that are not graded.
    Mutants are tried on those. With `lazy_runs` it defines `spare(n)` too, whose batches are
    graded only where they expose a lazy answer. Or it defines `pool()`, which yields inputs that
    are graded only where they expose a mutant; the reference must then assign each name once.
    """
    reference: str
    after: str = ""
    """Runs behind the solution, and leaves `result`."""
    example_after: str = ""
    """Takes the place of `after` on the visible example."""
    answer: tuple[str, ...] = ("result",)
    """The variables that the prompt asks for."""
    function: str = ""
    """Where a function body is asked for: the `def`, with `SOLUTION_MARK` as a statement."""
    min_cases: int = 0
    given_cases: int = 0
    """The first so many cases are graded as they are. Only the later ones can be dropped."""
    jitter: bool = False
    """Drop a case whose result moves when the last digits of its inputs do."""
    further_draws: int = 200
    """On how many further inputs a surviving mutant is tried."""
    alternatives: tuple[str, ...] = ()
    """Other right solutions. A case on which one disagrees is a tie, and is dropped."""
    readings: tuple[str, ...] = ()
    """A solution for each other sound reading. An answer must keep to one on all cases."""
    mistakes: tuple[tuple[str, str], ...] = ()
    """The name and the code of each typical mistake."""
    large: bool = False
    """The first batch ends in inputs of the full size, and `small_cases()` is without them."""
    slow: tuple[str, ...] = ()
    """Solutions that are right, but exceed the limits on the large inputs. Only `check` runs them.

    Where a function is asked for, each holds its `def` too.
    """
    lazy_runs: int = 0
    """How many runs may go into finding cases on which lazy versions of the reference fail."""
    watched: tuple[str, ...] = ()
    """A mutant whose description holds one of these texts counts among the lazy versions."""
    idle: tuple[str, ...] = ()
    """No case is sought for a lazy version whose description holds one of these texts."""

    checker: str = ""
    """Defines `exec_test(result, ans)`. Without one, results are compared within tolerances."""
    free_shape: bool = False
    """The checker judges the result's size itself."""
    explains: bool = False
    """The checker's own messages say best what is wrong."""
    typed: bool = False
    """The task asks for a type, so a list does not pass for an array."""
    kinds: tuple[Kind, ...] = ()
    """The prompt names these, so where the expected value is of one, the result must be too."""
    rtol: float = 1e-6
    atol: float = 1e-9

    cpu_factor: int = 1
    """Multiplies the CPU limit, for a task whose right answers are slow."""
    no_loops: bool = False
    required_names: tuple[str, ...] = ()
    forbidden_names: tuple[str, ...] = ()

    test_program: str = ""
    """A benchmark's own test program, which the `official` protocol runs."""
    published_reference: str = ""
    """The solution that goes with `test_program`."""
    live: bool = False
    """The checker inspects a live object, so only `test_program` can run."""

    place: str = ""
    """The file and line at which a user's task is written, for errors."""


@dataclass(frozen=True)
class Task:
    """One problem. `id` alone rebuilds it in any process."""

    id: str
    prompt: str
    category: str
    reference: str = field(repr=False)
    """A reply that earns 1."""
    program: Program = field(repr=False, compare=False)
    """Internal: its fields may change in any release."""
    difficulty: int | None = None
    """0 to 5 for the project's own tasks."""
    perturbation: str | None = None
    """`Origin`, `Surface`, `Semantic` or `Difficult-Rewrite`, where a problem has forms."""
    origin: str | None = None
    """The id of the problem's `Origin` form."""
    note: str = field(default="", repr=False)
    """What `strict` demands and a published prompt does not say. It follows the prompt."""


def how_to_reply(program: Program) -> str:
    """The last paragraph of a prompt that shows an example."""
    if program.function:
        request = "Complete the function. It will also be called with other inputs."
    else:
        request = "Write code that sets `result`. It will also run on other values of the inputs."
    rules = [FULL_SIZE] * program.large + [NO_LOOPS] * program.no_loops
    return " ".join([request, *rules, "Reply with one Python code block."])


def fenced(code: str) -> str:
    """`code` as a Markdown block, the form in which prompts show it and replies give it."""
    return f"```python\n{code}\n```"
