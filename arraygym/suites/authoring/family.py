"""A family is one decorated class in a task file. A `Draw` sets its knobs, giving one task."""

from __future__ import annotations

import functools
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ...core.task import Cases, Comparison, Program, Question, Rules, Search
from ..seeds import pick
from .declare import Options
from .files import Method, TaskFile
from .folding import RenderError
from .render import Renderer, returned_names
from .solutions import labelled

_LEAST_SEARCH_RUNS = 40
"""For a family that has lazy solutions, in a style that has no search otherwise."""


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

        def reference(knobs: dict[str, Any]) -> str | None:
            # Tidying makes more references equal, which would change what released ids draw.
            return Draw(self, knobs).solution("reference", tidy=False)

        references = list(map(reference, taken))
        for attempt in range(min(1000, 20 * math.prod(map(len, self.knobs.values())))):
            knobs = {
                name: pick(values, task_id, name, attempt) for name, values in self.knobs.items()
            }
            if self.allows(knobs) and reference(knobs) not in references:
                return knobs
        return self.original


@dataclass(frozen=True)
class Draw:
    family: Family
    knobs: Mapping[str, Any]
    names: Mapping[str, str] = field(default_factory=dict)
    """New names for input variables."""

    @property
    def renderer(self) -> Renderer:
        return Renderer(self.family.file.definitions, self.knobs, self.names)

    def solution(self, method: str, *, tidy: bool = True) -> str | None:
        source = self.family.methods[method]
        try:
            return self.renderer.script(
                source.source,
                keep_return=bool(self.family.options.function),
                tidy=tidy and method == "reference",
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

    def program(self, question: Question, cases: Cases) -> Program:
        """A style gives these two parts. The others are the same in every style."""
        family, options = self.family, self.family.options
        if "clear" in family.methods:
            taken = (p for p in family.methods["clear"].parameters if p not in self.knobs)
            cases = replace(
                cases,
                definitions=f"{cases.definitions}\n\n{self.function('clear', 'clear')}",
                clear=f"clear({', '.join(self.names.get(name, name) for name in taken)})",
            )
        return Program(
            question=question,
            cases=replace(cases, written=("",), search=self._search(cases.search)),
            solutions=labelled(family.methods, self.solution),
            comparison=self.comparison(question.words),
            rules=Rules(
                no_loops=options.no_loops,
                whole_arrays=options.whole_arrays,
                libraries=tuple(options.libraries),
            ),
            place="" if family.file.bundled else family.place,
        )

    def comparison(self, words: str) -> Comparison:
        options, methods, renderer = self.family.options, self.family.methods, self.renderer
        checker, probe = renderer.renamed(options.checker), renderer.renamed(options.probe)
        if "checker" in methods:
            checker = renderer.checker(methods["checker"].source)
        if "probe" in methods:
            probe = renderer.script(methods["probe"].source) or ""
        named = getattr(self.family.declared, "names_type", {})
        return Comparison(
            rtol=options.rtol,
            atol=options.atol,
            decimals=options.decimals,
            ignore=tuple(options.ignore),
            typed=options.typed,
            kinds=tuple(sorted({kind for phrase, kind in named.items() if phrase in words})),
            checker=checker,
            probe=probe,
        )

    def _search(self, search: Search) -> Search:
        """`search` is the style's own."""
        watched, idle = (
            tuple(self.family.call(name, self.knobs)) if name in self.family.methods else ()
            for name in ("watch", "idle")
        )
        runs = self.family.options.search_runs
        if runs is None:
            needed = watched or any(name.startswith("lazy_") for name in self.family.methods)
            runs = search.runs or (_LEAST_SEARCH_RUNS if needed else 0)
        return Search(runs=runs, watched=watched, idle=idle)
