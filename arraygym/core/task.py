"""The task model. However a task is written, it becomes these few parts.

A `Task` is what a user sees. Its `Program` is what the prompt and the grading are both made from.
Code is held as source text, so that it can run under another interpreter and other libraries.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

SOLUTION_MARK = "__solution__"
SOLUTION_FILE = "<solution>"
"""The file name that a solution is compiled with."""

Kind = Literal["boolean", "integer", "date"]
Ignored = Literal["order", "index", "column_order"]


@dataclass(frozen=True, kw_only=True)
class Question:
    """The words, the visible set-up, and what is asked for: variables, or a function."""

    words: str = ""
    setup: str = ""
    """Builds the example."""
    inputs: tuple[str, ...] = ()
    """The variables of `setup` that make up a case's `test_input`: one value, or a tuple."""
    before: str = ""
    """Runs ahead of the solution, and unpacks `test_input` into the prompt's names."""
    after: str = ""
    """Runs behind the solution, and leaves `result`."""
    example_after: str = ""
    """Takes the place of `after` on the visible example."""
    answer: tuple[str, ...] = ("result",)
    """The variables that are asked for."""
    function: str = ""
    """Where a function body is asked for: the `def`, with `SOLUTION_MARK` as a statement."""

    loaded: bool = False
    """The inputs come first in the prompt, as data that is there already and not as an example."""
    description: str = ""
    """Describes the inputs in place of the code of `setup`, as by printed tables."""
    draft: str = ""
    """Paragraphs that show a colleague's code, which is to be checked or mended."""
    voice: int = 0
    """Which wording of the request the prompt has. 0 is the plainest."""
    result: str = ""
    """The example's result, where the prompt shows it."""
    result_decimals: int | None = None
    """To how many decimals `result` was shortened for the prompt."""
    gives_table: bool = False
    """The result may be a table, so the prompt says what counts in one."""
    table_type: str = ""
    """`Series` or `DataFrame`, where the example's result is known to be one."""
    varies: bool = False
    """A published problem has several inputs of its own."""
    varied: tuple[str, ...] = ()
    """The variables that the cases change, where a published set-up has others beside them."""
    quoted: str = ""
    """The words' own assignments to inputs that the set-up only loads. A reply may repeat them."""
    terms: str = ""
    """Sentences for the prompt's last paragraph, such as which parameters to leave alone."""


@dataclass(frozen=True, kw_only=True)
class Search:
    """The search among spare inputs for those that expose a lazy solution, or a mutant."""

    runs: int = 0
    """How many runs may go into it. It is a count, so every machine finds the same cases."""
    most: int = 8
    """How many cases it may add."""
    watched: tuple[str, ...] = ()
    """Beside the reference's lazy versions, it tries each mutant whose description holds one."""
    idle: tuple[str, ...] = ()
    """It leaves out each lazy version whose description holds one of these texts."""
    by_paragraph: bool = False
    """The reference has a paragraph a step, so all its mutants can be tried, a step at a time."""


@dataclass(frozen=True, kw_only=True)
class Cases:
    """Given inputs, and seeded sources of further ones.

    A source is an expression that yields values of `test_input`. It sees `definitions`, the number
    `n` of the batch, `rng(*seeds)` for a NumPy generator, and `chain`.
    """

    written: tuple[str, ...] = ()
    """Code that runs after the set-up, and changes its inputs. The empty one is the example."""
    definitions: str = ""
    published: str = ""
    """Yields a benchmark's pairs of an input and what its checker expects, or `...` for that."""
    drawn: str = ""
    """Batches are drawn while there are under `least` cases, or a mistake or a literal passes."""
    large: str = ""
    """Inputs of the full size, which follow the first batch."""
    spare: str = ""
    """Graded only where `search` finds that they expose a mutant."""
    further: str = ""
    """Never graded. `check --mutants` tries on these the mutants that pass."""
    clear: str = ""
    """An expression of the inputs' names, which is false for a tie. Such a case is dropped."""
    least: int = 0
    further_count: int = 200
    jitter: bool = False
    """Drop a case whose result moves when the last digits of its inputs do."""
    search: Search = Search()


@dataclass(frozen=True, kw_only=True)
class Solutions:
    reference: str = ""
    alternatives: tuple[str, ...] = ()
    """Other right solutions. A drawn case on which one disagrees is a tie, and is dropped."""
    slow: tuple[str, ...] = ()
    """Right solutions that are too slow to be an answer. They must agree on every small case."""
    readings: tuple[str, ...] = ()
    """A solution for each other sound reading. An answer must keep to one on all cases."""
    mistakes: tuple[tuple[str, str], ...] = ()
    """The name and the code of each typical mistake."""
    lazy: tuple[str, ...] = ()
    """Mistakes that only rare inputs expose, and against which the `Search` therefore looks."""


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """How a result is held against the reference's."""

    rtol: float = 1e-6
    atol: float = 1e-9
    decimals: int | None = None
    """A float may also be rounded to so many decimals, which the prompt asks for."""
    ignore: tuple[Ignored, ...] = ()
    typed: bool = False
    """Exact dtypes count, and a list does not pass for an array."""
    kinds: tuple[Kind, ...] = ()
    """The words name these, so where the expected value is of one, the result must be too."""
    container: str = ""
    """The name of the type that the result must have, such as `list` or `DatetimeIndex`."""
    checker: str = ""
    """Defines `check(result, expected)`, which takes the place of the above. It runs confined."""
    published_checker: str = ""
    """The same from a benchmark. It sees no inputs, and so is trusted to run in the judge."""
    guarded: bool = False
    """Only a result of the size of the reference's reaches the checker."""
    probe: str = ""
    """Runs after any solution, and turns a live `result` into data."""


@dataclass(frozen=True, kw_only=True)
class Rules:
    """What the code may and may not do."""

    no_loops: bool = False
    """Bans the syntax of loops, as DS-1000 does."""
    whole_arrays: bool = False
    """No step of Python may run much more often on a hidden case than on the example."""
    steps: tuple[str, ...] = ()
    """Expressions of the one input. The answer must be a chain of them, and only that runs."""
    most_steps: int = 0
    required_names: tuple[str, ...] = ()
    forbidden_names: tuple[str, ...] = ()
    """Each is known by its last part, so `np.vectorize` also forbids a bare `vectorize`."""
    libraries: tuple[str, ...] = ()
    """Further installed packages that it may import."""
    cpu_factor: int = 1
    """Multiplies the CPU limit, for a task whose right answers are slow."""


@dataclass(frozen=True, kw_only=True)
class Benchmark:
    """A problem as it was published, which is what the `official` protocol runs."""

    test_program: str
    reference: str
    live: bool = False
    """Its checker inspects a live object, so `strict` too can only run `test_program`."""


@dataclass(frozen=True, kw_only=True)
class Program:
    question: Question = Question()
    cases: Cases = Cases()
    solutions: Solutions = Solutions()
    comparison: Comparison = Comparison()
    rules: Rules = Rules()
    benchmark: Benchmark | None = None
    place: str = ""
    """The file and line at which a user's task is written, for errors."""

    @property
    def live(self) -> bool:
        """Its checker runs beside the solution, which can therefore game it."""
        return self.benchmark is not None and self.benchmark.live


PARTS = (Program, Question, Cases, Search, Solutions, Comparison, Rules, Benchmark)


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
    """0 to 9 for the project's own tasks."""
    perturbation: str | None = None
    """`Origin`, `Surface`, `Semantic` or `Difficult-Rewrite`, where a problem has forms."""
    origin: str | None = None
    """The id of the problem's `Origin` form."""
    note: str = field(default="", repr=False)
    """What `strict` demands and a published prompt does not say. It follows the prompt."""


def fenced(code: str) -> str:
    """`code` as a Markdown block, the form in which prompts show it and replies give it."""
    return f"```python\n{code}\n```"
