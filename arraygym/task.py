"""The task model that every suite loads into.

A `Task` is what a user sees. Its `Program` is what grading needs, and is source text throughout,
so that it can run under another interpreter and other library versions.
"""

from __future__ import annotations

from dataclasses import dataclass, field

SOLUTION_MARK = "__solution__"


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
    jitter: bool = False
    """Drop a case whose result moves when the last digits of its inputs do."""
    alternatives: tuple[str, ...] = ()
    """Other right solutions. A case on which one disagrees is a tie, and is dropped."""
    mistakes: tuple[tuple[str, str], ...] = ()
    """The name and the code of each typical mistake."""

    checker: str = ""
    """Defines `exec_test(result, ans)`. Without one, results are compared within tolerances."""
    free_shape: bool = False
    """The checker judges the result's size itself."""
    explains: bool = False
    """The checker's own messages say best what is wrong."""
    typed: bool = False
    """The task asks for a type, so a list does not pass for an array."""
    rtol: float = 1e-6
    atol: float = 1e-9

    cpu_factor: int = 1
    """Multiplies the CPU limit, for a task whose right answers are slow."""
    no_loops: bool = False
    required_names: tuple[str, ...] = ()
    forbidden_names: tuple[str, ...] = ()

    official: str = ""
    """DS-1000's own test program."""
    live: bool = False
    """The checker inspects a live object, so only `official` can run."""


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
    """1 to 3 for the project's own tasks."""
    perturbation: str | None = None
    """`Origin`, `Surface`, `Semantic` or `Difficult-Rewrite`, where a problem has forms."""
    origin: str | None = None
    """The id of the problem's `Origin` form."""
