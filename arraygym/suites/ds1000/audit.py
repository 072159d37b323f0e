"""What `strict` adds to a NumPy problem: hidden inputs, a second solution, and any repair.

Each problem has one class under `tasks/ds1000_numpy/`, whose docstring states which inputs its
question allows. Its methods take the problem's inputs by name, and are shipped as source:

- `cases(rng)` yields eight or more values of `test_input`. A question without input has none.
- `also_*` solves the problem by another route. A drawn case counts only where all agree.
- `reference` takes the place of a published reference that is wrong, or no longer runs.
- `reading_*` solves it under another sound reading. An answer must keep to one on all cases.
- `mistake_*` is a wrong answer that some case has to expose.
- `checker(result, ans)` takes the place of the published checker. `ans` is the reference's
  result, or else what `expected(test_input)` returns.
- `published(test_input)` turns a published case into the form that `before` unpacks.
"""

from __future__ import annotations

import functools
import json
import logging
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace

from ...core.task import Program
from ..authoring.files import Method, TaskFile, bundled_files, tasks_folder
from ..authoring.render import Renderer, returned_names

FOLDER = "ds1000_numpy"
MIN_DRAWN = 8
_CHANGE_THE_VERDICT = ("reference", "reading_", "checker", "expected", "published")
_PUBLISHED_ANSWER = re.compile(r"(?<== )generate_ans\(copy\.deepcopy\(test_input\)\)")
_CASES = """\
{published}
published_cases = cases

import copy
import numpy as np

{methods}

def case(test_input):
    return test_input, expected(copy.deepcopy(test_input))

def cases():
    first = [{first} for test_input, answer in next(published_cases())]
    yield first + further(-1)
    yield from map(further, range(-2, -6, -1))

def further(n):
    return [case(test_input) for test_input in draw(np.random.default_rng([{number}, n + 10]))]
"""
_DEFAULTS = {
    "cases": ("draw", "def draw(rng):\n    return ()"),
    "expected": ("expected", "def expected(test_input):\n    return ..."),
    "published": ("published", "def published(test_input):\n    return test_input"),
}

logger = logging.getLogger("arraygym")


@dataclass(frozen=True, kw_only=True)
class Options:
    reason: str = ""
    """Why the published problem is changed, wherever more than cases are added."""
    note: str = ""
    """What the policy is told beyond the rules, such as a signature or a removed function."""
    more_setup: str = ""
    """What the question defines and its set-up leaves out, for a run on the example."""
    before: str | None = None
    """Takes the place of the published code ahead of the solution."""
    after: str | None = None
    """Takes the place of the published code behind it, and leaves `result`."""
    plain: bool = False
    """Compare as our own tasks do, within `rtol` and `atol`, and not with the published checker."""
    rtol: float = Program.rtol
    atol: float = Program.atol
    free_shape: bool = False
    """`checker` judges the result's size itself."""
    typed: bool | None = None
    """The result reaches the checker in its own container, for a question that asks for a type."""


def audit(*numbers: int, **options: object) -> Callable[[type], type]:
    """Mark a class as the audit of these problems. The keywords are the fields of `Options`."""
    declared = Options(**options)  # type: ignore[arg-type]

    def mark(cls: type) -> type:
        cls.audited = numbers, declared  # type: ignore[attr-defined]
        return cls

    return mark


@dataclass(frozen=True)
class Audit:
    number: int
    domain: str
    options: Options
    methods: dict[str, Method]
    file: TaskFile

    @property
    def is_repair(self) -> bool:
        changed = any(name.startswith(_CHANGE_THE_VERDICT) for name in self.methods)
        return changed or self.options != Options(
            reason=self.options.reason, note=self.options.note
        )

    def apply(self, program: Program, published_cases: int) -> Program:
        options, methods = self.options, self.methods
        solutions = functools.partial(self._solutions, program)
        checker = "" if options.plain else program.checker
        if "checker" in methods:
            checker = self._renderer.function(methods["checker"].source, "exec_test")
        own = options.plain or "checker" in methods
        return replace(
            program,
            setup=f"{program.setup}\n{options.more_setup}".rstrip(),
            before=program.before if options.before is None else options.before,
            after=program.after if options.after is None else options.after,
            cases=self._cases(program),
            given_cases=published_cases,
            min_cases=published_cases + MIN_DRAWN if "cases" in methods else 0,
            further_draws=program.further_draws if "cases" in methods else 0,
            reference=solutions("reference").get("", program.reference),
            alternatives=tuple(solutions("also_").values()),
            readings=tuple(solutions("reading_").values()),
            mistakes=tuple(solutions("mistake_").items()),
            checker=checker,
            explains="checker" in methods or program.explains,
            free_shape=options.free_shape or (program.free_shape and not own),
            typed=(program.typed and not own) if options.typed is None else options.typed,
            rtol=options.rtol,
            atol=options.atol,
        )

    @property
    def _renderer(self) -> Renderer:
        return Renderer(self.file.definitions, {}, {})

    def _solutions(self, program: Program, prefix: str) -> dict[str, str]:
        found = {}
        for name, method in self.methods.items():
            if name.startswith(prefix):
                # Where several variables are asked for, a method returns them by name.
                several = len(program.answer) > 1
                answer = ", ".join(returned_names(method.source) if several else program.answer)
                code = self._renderer.script(
                    method.source, keep_return=bool(program.function), answer=answer
                )
                found[name.removeprefix(prefix).replace("_", " ")] = code or ""
        return found

    def _cases(self, program: Program) -> str:
        functions = [
            self._renderer.function(self.methods[method].source, name)
            if method in self.methods
            else default
            for method, (name, default) in _DEFAULTS.items()
        ]
        # A repair takes only the published inputs, so the code for their answers need not work.
        published = _PUBLISHED_ANSWER.sub("...", program.cases) if self.is_repair else program.cases
        return _CASES.format(
            published=published,
            methods="\n\n".join(functions),
            first="case(published(test_input))" if self.is_repair else "(test_input, answer)",
            number=self.number,
        )


@functools.cache
def audits() -> dict[int, Audit]:
    found: dict[int, Audit] = {}
    for file in bundled_files(FOLDER):
        for name, (line, methods) in file.classes.items():
            declared = file.values[name]
            numbers, options = getattr(declared, "audited", ((), Options()))
            for number in numbers:
                if number in found:
                    raise file.error(line, f"problem {number} has another audit")
                domain = " ".join((declared.__doc__ or "").split())
                found[number] = Audit(number, domain, options, methods, file)
    return found


def fingerprint(prompt: str) -> str:
    return f"{zlib.crc32(re.sub('[^A-Za-z0-9]', '', prompt).encode()):08x}"


@functools.cache
def _fingerprints() -> dict[str, str]:
    found: dict[str, str] = json.loads((tasks_folder() / FOLDER / "questions.json").read_bytes())
    return found


def find(number: int, prompt: str) -> Audit | None:
    """None also where a file has another question under the number of an audited one."""
    if (recorded := _fingerprints().get(str(number))) is None:
        return None
    if recorded != fingerprint(prompt):
        logger.warning(
            "Problem %d is not the published question, so it has no added cases.", number
        )
        return None
    return audits().get(number)
