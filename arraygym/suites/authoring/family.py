"""A family is one decorated class in a task file. A `Draw` sets its knobs, giving one task."""

from __future__ import annotations

import functools
import math
import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...core.task import SOLUTION_MARK, Program
from ..seeds import pick
from .declare import Options
from .files import Method, TaskFile
from .folding import RenderError
from .render import Renderer, returned_names
from .validate import SOLUTIONS, validate


@dataclass(frozen=True)
class Family:
    slug: str
    name: str
    file: TaskFile

    @property
    def declared(self) -> Any:
        return self.file.values[self.name]

    @property
    def options(self) -> Options:
        options: Options = self.declared.options
        return options

    @property
    def line(self) -> int:
        return self.file.classes[self.name][0]

    @property
    def place(self) -> str:
        return f"{self.file.path}:{self.line}"

    @property
    def methods(self) -> dict[str, Method]:
        return self.file.classes[self.name][1]

    @property
    def knobs(self) -> dict[str, Sequence[Any]]:
        return getattr(self.declared, "knobs", {})

    @property
    def original(self) -> dict[str, Any]:
        """The knobs of the fixed task: the first value of each."""
        return {name: values[0] for name, values in self.knobs.items()}

    @property
    def example(self) -> str:
        """The source of the function that returns the example's inputs."""
        if self.options.data:
            return self.file.definitions[self.options.data.__name__]
        return self.methods["example"].source

    @functools.cached_property
    def inputs(self) -> tuple[str, ...]:
        """The names that the example returns, or else those that the reference takes."""
        taken = tuple(p for p in self.methods["reference"].parameters if p not in self.knobs)
        names = returned_names(self.example)
        if all(names):
            return tuple(names)
        if len(names) != len(taken):
            line = self.line if self.options.data else self.methods["example"].line
            problem = f"the example returns {len(names)} values, and `reference` takes {len(taken)}"
            raise self.file.error(line, problem)
        return taken

    def call(self, method: str, knobs: Mapping[str, Any]) -> Any:
        return getattr(self.declared, method)(*map(knobs.get, self.methods[method].parameters))

    def allows(self, knobs: Mapping[str, Any]) -> bool:
        return "allow" not in self.methods or bool(self.call("allow", knobs))

    def draw_knobs(self, task_id: str, taken: Sequence[dict[str, Any]]) -> dict[str, Any]:
        """Draw allowed knobs whose reference is not that of any setting in `taken`.

        A family that has no such setting keeps its original, and its variants differ by data.
        """
        references = [Draw(self, knobs).solution("reference") for knobs in taken]
        for attempt in range(min(1000, 20 * math.prod(map(len, self.knobs.values())))):
            knobs = {
                name: pick(values, task_id, name, attempt) for name, values in self.knobs.items()
            }
            if self.allows(knobs) and Draw(self, knobs).solution("reference") not in references:
                return knobs
        return self.original


def families(files: Iterable[TaskFile]) -> dict[str, Family]:
    """The `@task` classes of these files, by slug."""
    found: dict[str, Family] = {}
    for file in files:
        for name in file.classes:
            if isinstance(getattr(file.values[name], "options", None), Options):
                words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "-", name)
                family = Family(words.lower(), name, file)
                if (first := found.setdefault(family.slug, family)) is not family:
                    raise file.error(family.line, f"{name} gives the same id as {first.place}")
                if not file.bundled:  # A test validates ours, so that loading them need not.
                    validate(family)
    return found


@dataclass(frozen=True)
class Draw:
    family: Family
    knobs: Mapping[str, Any]
    names: Mapping[str, str] = field(default_factory=dict)
    """New names for input variables."""

    @property
    def renderer(self) -> Renderer:
        return Renderer(self.family.file.definitions, self.knobs, self.names)

    def solution(self, method: str) -> str | None:
        source = self.family.methods[method]
        try:
            return self.renderer.script(
                source.source, keep_return=bool(self.family.options.function)
            )
        except RenderError as error:
            raise self.family.file.error(source.line, f"`{method}`: {error}") from None

    def function(self, method: str, name: str) -> str:
        return self.renderer.function(self.family.methods[method].source, name)

    def setup(self) -> tuple[str, tuple[str, ...]]:
        """The code that builds the example, and the names of its inputs."""
        inputs = tuple(self.names.get(name, name) for name in self.family.inputs)
        return self.renderer.setup(self.family.example, inputs), inputs

    def wordings(self) -> list[str]:
        asked = self.family.call("ask", self.knobs)
        texts = [" ".join(text.split()) for text in ([asked] if isinstance(asked, str) else asked)]
        return [re.sub(r"`[^`]*`", lambda code: self._rename(code[0]), text) for text in texts]

    def _rename(self, code: str) -> str:
        return re.sub(r"(?<![\w.'\"])\w+(?![\w=])", lambda w: self.names.get(w[0], w[0]), code)

    def program(
        self,
        *,
        question: str,
        setup: str,
        inputs: Sequence[str],
        hidden: str,
        min_cases: int,
        more_mistakes: Sequence[tuple[str, str]] = (),
    ) -> Program:
        """`hidden` defines `hidden(batch)`, which yields tuples of the inputs."""
        options, methods = self.family.options, self.family.methods
        arguments = ", ".join(inputs)
        solutions = {
            name: code
            for name in methods
            if name.startswith(SOLUTIONS) and (code := self.solution(name)) is not None
        }
        mistakes = [
            (name.removeprefix("mistake_").replace("_", " "), code)
            for name, code in solutions.items()
            if name.startswith("mistake_")
        ]
        named = getattr(self.family.declared, "names_type", {})
        call = f"result = {options.function}({arguments})" if options.function else ""
        imports = [line for line in setup.splitlines() if line.startswith(("import ", "from "))]
        return Program(
            setup=setup,
            before="\n".join([*imports, f"{arguments}, = test_input"]),
            function=call and f"def {options.function}({arguments}):\n    {SOLUTION_MARK}",
            after=call,
            example_after=call,
            cases=self._cases(setup, arguments, hidden),
            min_cases=min_cases,
            reference=solutions["reference"],
            alternatives=tuple(code for name, code in solutions.items() if name[:5] == "also_"),
            readings=tuple(code for name, code in solutions.items() if name[:6] == "sound_"),
            mistakes=(*mistakes, *more_mistakes),
            typed=options.typed,
            kinds=tuple(sorted({kind for words, kind in named.items() if words in question})),
            rtol=options.rtol,
            atol=options.atol + (0 if options.decimals is None else 0.5 * 10**-options.decimals),
            no_loops=options.no_loops,
        )

    def _cases(self, setup: str, arguments: str, hidden: str) -> str:
        clear = "def clear():\n    return True"
        if "clear" in self.family.methods:
            clear = self.function("clear", "clear")
        return _CASES.format(
            clear=clear,
            hidden=hidden,
            setup=textwrap.indent(setup, "    "),
            arguments=arguments,
            names=arguments.split(", "),
        )


_CASES = """\
{clear}

{hidden}

def example():
{setup}
    return {arguments},

def is_clear(inputs):
    named = dict(zip({names}, inputs, strict=True))
    return clear(*(named[name] for name in clear.__code__.co_varnames[:clear.__code__.co_argcount]))

def screened(drawn):
    return [(inputs, ...) if is_clear(inputs) else None for inputs in drawn]

def cases():
    for batch in range(24):
        yield screened(hidden(batch) if batch else [example(), *hidden(batch)])

def further(n):
    return screened(hidden(10_000 + n))
"""
