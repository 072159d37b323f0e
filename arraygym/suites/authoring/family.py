"""A family is one decorated class under `tasks/`. A `Draw` sets its knobs, giving one task."""

from __future__ import annotations

import functools
import hashlib
import re
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ...task import SOLUTION_MARK, Program
from .declare import Options
from .files import TaskFile, load_file, tasks_folder
from .render import Renderer

T = TypeVar("T")


def number(*key: object) -> int:
    """A random 32-bit number that depends on `key` alone, on any version of any library."""
    return int.from_bytes(hashlib.sha256("\0".join(map(str, key)).encode()).digest()[:4], "big")


def pick(values: Sequence[T], *key: object) -> T:
    return values[number(*key) % len(values)]


@dataclass(frozen=True)
class Family:
    slug: str
    declared: Any
    file: TaskFile

    @property
    def options(self) -> Options:
        options: Options = self.declared.options
        return options

    @property
    def methods(self) -> dict[str, str]:
        return self.file.methods[self.declared.__name__]

    @property
    def original(self) -> dict[str, Any]:
        """The knobs of the task in the test split: the first value of each."""
        return {name: values[0] for name, values in self.declared.knobs.items()}

    def call(self, method: str, knobs: Mapping[str, Any]) -> Any:
        function = getattr(self.declared, method)
        parameters = function.__code__.co_varnames[: function.__code__.co_argcount]
        return function(*(knobs[name] for name in parameters))

    def allows(self, knobs: Mapping[str, Any]) -> bool:
        return "allow" not in self.methods or bool(self.call("allow", knobs))

    def draw_knobs(self, task_id: str, taken: Sequence[dict[str, Any]]) -> dict[str, Any]:
        """Draw allowed knobs whose reference is not that of any setting in `taken`."""
        references = [Draw(self, knobs).solution("reference") for knobs in taken]
        for attempt in range(1000):
            knobs = {
                name: pick(values, task_id, name, attempt)
                for name, values in self.declared.knobs.items()
            }
            if self.allows(knobs) and Draw(self, knobs).solution("reference") not in references:
                return knobs
        raise ValueError(f"{self.slug}: the knobs allow no variant")


@functools.cache
def families(folder: str) -> dict[str, Family]:
    found: dict[str, Family] = {}
    for path in sorted((tasks_folder() / folder).glob("*.py")):
        file = load_file(path)
        for name in file.methods:
            if hasattr(file.values[name], "options"):
                slug = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "-", name).lower()
                if slug in found:
                    raise ValueError(f"{path.name}: {name} is also in {found[slug].file.path.name}")
                found[slug] = Family(slug, file.values[name], file)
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
        keep_return = bool(self.family.options.function)
        return self.renderer.script(self.family.methods[method], keep_return=keep_return)

    def wordings(self) -> list[str]:
        texts = [" ".join(text.split()) for text in self.family.call("ask", self.knobs)]
        return [re.sub(r"`[^`]*`", lambda code: self._rename(code[0]), text) for text in texts]

    def _rename(self, code: str) -> str:
        return re.sub(r"(?<![\w.'\"])\w+(?![\w=])", lambda w: self.names.get(w[0], w[0]), code)

    def program(
        self,
        *,
        setup: str,
        inputs: Sequence[str],
        hidden: str,
        min_cases: int,
        jitter: bool = False,
        more_mistakes: Sequence[tuple[str, str]] = (),
    ) -> Program:
        """`hidden` defines `hidden(batch)`, which gives a list of tuples of the inputs."""
        options, methods = self.family.options, self.family.methods
        arguments = ", ".join(inputs)
        solutions = {
            name: code
            for name in methods
            if name.startswith(("reference", "also_", "mistake_"))
            and (code := self.solution(name)) is not None
        }
        mistakes = [
            (name.removeprefix("mistake_").replace("_", " "), code)
            for name, code in solutions.items()
            if name.startswith("mistake_")
        ]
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
            jitter=jitter,
            reference=solutions["reference"],
            alternatives=tuple(code for name, code in solutions.items() if name[:5] == "also_"),
            mistakes=(*mistakes, *more_mistakes),
            typed=options.typed,
            rtol=options.rtol,
            atol=options.atol + (0 if options.decimals is None else 0.5 * 10**-options.decimals),
            no_loops=options.no_loops,
        )

    def _cases(self, setup: str, arguments: str, hidden: str) -> str:
        clear = "def clear():\n    return True"
        if "clear" in self.family.methods:
            clear = self.renderer.function(self.family.methods["clear"], "clear")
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

def cases():
    for batch in range(24):
        drawn = hidden(batch) if batch else [example(), *hidden(batch)]
        yield [(inputs, ...) if is_clear(inputs) else None for inputs in drawn]
"""
