"""What `strict` adds to a published problem: hidden inputs, a second solution, and any repair.

Each problem has one class under `tasks/ds1000/`, whose docstring states which inputs its question
allows. Its methods mean what those of a `@task` class mean, and take the problem's inputs by name:

- `cases(rng)` yields eight or more values of `test_input`. A question without input has none.
- `also_*` solves the problem by another route. It must agree on the published inputs, or else the
  problem cannot be graded, and a drawn case counts only where it agrees.
- `reference` takes the place of a published reference that is wrong, or no longer runs.
- `sound_*` solves it under another sound reading. An answer must keep to one on all cases.
- `mistake_*` is a wrong answer that some case has to expose.
- `checker(result, expected)` decides in place of the declared comparison.
- `probe(result)` turns a live result into data.
- `published(test_input)` turns a published case into the form that `before` unpacks.
"""

from __future__ import annotations

import functools
import json
import logging
import re
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...core.libraries import imported_by
from ...core.task import Cases, Comparison, Ignored, Kind, Program, Question
from ..authoring.compiled import tasks_folder
from ..authoring.files import Method, TaskFile, bundled_files
from ..authoring.render import Renderer, returned_names
from ..authoring.solutions import PREFIXES, labelled

MIN_DRAWN = 8
INDEX = tasks_folder() / "ds1000" / "questions.json"
"""Each published question's fingerprint, as `build_tasks.py --ds1000 FILE` writes it."""
_FURTHER = 64
"""On how many further inputs a mutant is tried. NumPy's are cheaper, and get more."""
_OTHER_METHODS = ("cases", "checker", "probe", "published")
_REPAIRS = ("reference", "sound_", "checker", "probe", "published")
_PUBLISHED_ANSWER = re.compile(r"(?<== )generate_ans\(copy\.deepcopy\(test_input\)\)")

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
    answer: Sequence[str] | None = None
    """The variables that the question asks for, where the published program reads others."""
    patch: Sequence[tuple[str, str]] = ()
    """Old and new text in the published set-up and in the code that makes the published inputs."""
    required_names: Sequence[str] | None = None
    """Takes the place of the names that the published rule on the source demands."""
    cpu_factor: int = 1

    as_published: bool = False
    """The published checker decides, and not the comparison that the fields below declare."""
    free_shape: bool = False
    """The checker judges the result's size and container itself."""
    rtol: float = Comparison.rtol
    atol: float = Comparison.atol
    ignore: Sequence[Ignored] = ()
    typed: bool | None = None
    """With a checker, the result reaches it in its own container. Otherwise dtypes count."""
    container: str = ""
    """The name of the result's type, where the question names it. Another one then fails."""
    kinds: Sequence[Kind] = ()
    """Where the expected values are of one of these kinds, the result's must be too."""


def audit(*numbers: int, **options: Any) -> Callable[[type], type]:
    """Mark a class as the audit of these problems. The keywords are the fields of `Options`."""
    declared = Options(**options)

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
        """Whether it changes what is right, or the code around the solution."""
        options = self.options
        replaced = options.before, options.after, options.answer, options.required_names
        return (
            any(name.startswith(_REPAIRS) for name in self.methods)
            or any(part is not None for part in replaced)
            or bool(options.patch or options.ignore or options.container)
        )

    def apply(self, program: Program, published_cases: int) -> Program:
        assert program.benchmark is not None
        options = self.options
        question = self._question(program.question)
        own = labelled(self.methods, functools.partial(self._solution, question))
        own = replace(own, reference=own.reference or program.solutions.reference)
        tables = "pandas" in imported_by(f"{question.before}\n{own.reference}")
        rules = replace(program.rules, cpu_factor=options.cpu_factor)
        if options.required_names is not None:
            rules = replace(rules, required_names=tuple(options.required_names))
        return Program(
            question=replace(question, gives_table=tables),
            cases=self._cases(program.cases, published_cases),
            solutions=own,
            comparison=self._comparison(program.comparison),
            rules=rules,
            benchmark=replace(program.benchmark, live=False),
        )

    @property
    def _renderer(self) -> Renderer:
        return Renderer(self.file.definitions, {}, {})

    def _patched(self, code: str) -> str:
        for old, new in self.options.patch:
            code = code.replace(old, new)
        return code

    def _question(self, question: Question) -> Question:
        options = self.options
        question = replace(
            question,
            setup=f"{self._patched(question.setup)}\n{options.more_setup}".rstrip(),
            before=self._patched(question.before) if options.before is None else options.before,
            after=question.after if options.after is None else options.after,
            varies=False,
            terms=options.note,
        )
        if options.answer is None:
            return question
        answer = tuple(options.answer)
        shown = question.example_after if question.function else f"result = {', '.join(answer)}"
        return replace(question, answer=answer, example_after=shown)

    def _solution(self, question: Question, name: str) -> str | None:
        source = self.methods[name].source
        # Where several variables are asked for, a method returns them by name.
        answer = ", ".join(returned_names(source) if question.answer[1:] else question.answer)
        return self._renderer.script(source, keep_return=bool(question.function), answer=answer)

    def _comparison(self, published: Comparison) -> Comparison:
        options, methods = self.options, self.methods
        checker = self._renderer.checker(methods["checker"].source) if "checker" in methods else ""
        probe = self._renderer.script(methods["probe"].source) if "probe" in methods else ""
        kept = published if options.as_published else Comparison()
        return Comparison(
            rtol=options.rtol,
            atol=options.atol,
            ignore=tuple(options.ignore),
            typed=kept.typed if options.typed is None else options.typed,
            container=options.container,
            kinds=tuple(options.kinds),
            checker=checker,
            published_checker=kept.published_checker,
            guarded=not options.free_shape,
            probe=probe or "",
        )

    def _cases(self, published: Cases, count: int) -> Cases:
        methods, definitions = self.methods, [self._patched(published.definitions)]
        # Only the published checker needs the published answers, whose code may no longer work.
        options = self.options
        changed = options.before or options.after or any(m.startswith(_REPAIRS) for m in methods)
        if changed or not options.as_published:
            definitions = [_PUBLISHED_ANSWER.sub("...", definitions[0])]
        source = published.published
        if "published" in methods:
            definitions.append(self._renderer.function(methods["published"].source, "reshaped"))
            source = f"((reshaped(test_input), ...) for test_input, _ in {source})"
        if "cases" not in methods:
            return Cases(definitions="\n\n".join(definitions), published=source, further_count=0)
        definitions.append(self._renderer.function(methods["cases"].source, "draw"))
        return Cases(
            definitions="\n\n".join(definitions),
            published=source,
            drawn=f"draw(rng({self.number}, 9 - n)) if n < 5 else ()",
            further=f"draw(rng({self.number}, 10 + n))",
            least=count + MIN_DRAWN,
            further_count=200 if self.file.path.parent.name == "numpy" else _FURTHER,
        )


@functools.cache
def audits(library: str = "") -> dict[int, Audit]:
    """Those of one folder under `tasks/ds1000/`, or of all."""
    found: dict[int, Audit] = {}
    for file in bundled_files(f"ds1000/{library}"):
        for name, (line, methods) in file.classes.items():
            declared = file.values[name]
            numbers, options = getattr(declared, "audited", ((), Options()))
            for method in methods if numbers else ():
                if method not in _OTHER_METHODS and not method.startswith(PREFIXES):
                    raise file.error(methods[method].line, f"an audit has no method `{method}`")
            for number in numbers:
                if number in found:
                    raise file.error(line, f"problem {number} has another audit")
                domain = " ".join((declared.__doc__ or "").split())
                found[number] = Audit(number, domain, options, methods, file)
    return found


def fingerprint(prompt: str) -> str:
    return f"{zlib.crc32(re.sub('[^A-Za-z0-9]', '', prompt).encode()):08x}"


def index_of(rows: Iterable[dict[str, Any]]) -> str:
    """The content of `INDEX`, from the published problems."""
    index: dict[str, dict[str, str]] = {}
    for row in rows:
        library, number = row["metadata"]["library"].lower(), row["metadata"]["problem_id"]
        if library != "matplotlib":
            index.setdefault(library, {})[str(number)] = fingerprint(row["prompt"])
    return json.dumps(index, indent=1) + "\n"


@functools.cache
def _index() -> dict[str, dict[str, str]]:
    found: dict[str, dict[str, str]] = json.loads(INDEX.read_bytes())
    return found


@functools.cache
def _matched(library: str) -> dict[int, Audit]:
    """Raises `InputError` for an audit that is of no problem of its folder's library."""
    found = audits(library)
    for number, each in found.items():
        if str(number) not in _index()[library]:
            line = min(method.line for method in each.methods.values())
            raise each.file.error(line, f"DS-1000 has no problem {number} on {library}")
    return found


def is_published(number: int, library: str, prompt: str) -> bool:
    """Whether it is in the index. A file may have another question under an audited number."""
    if (recorded := _index().get(library.lower(), {}).get(str(number))) is None:
        return False
    if not (same := recorded == fingerprint(prompt)):
        logger.warning(
            "Problem %d is not the published question, so it has no added cases.", number
        )
    return same


def find(number: int, library: str) -> Audit | None:
    return _matched(library.lower()).get(number)
