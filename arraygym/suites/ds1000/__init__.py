"""DS-1000 (Lai et al., 2022; CC BY-SA 4.0), from the user's file or from Hugging Face."""

from __future__ import annotations

import functools
import re
import warnings
from collections.abc import Sequence
from typing import Any

from ...core.errors import InputError
from ...core.task import Task
from ..protocol import Entry, FilePath, Split, Suite, built
from . import source

PREFIX = "ds1000"
TITLE = "DS-1000"

_NUMBER = r"(?:problem|q)?[\W_]?(?P<number>[0-9]{1,9})"
_BY_NUMBER = re.compile(rf"(?:ds[-_ ]?1000[\W_]+|(?=[0-9])){_NUMBER}", re.IGNORECASE)
# The first release had a folder for each problem, such as ds1000_data/Numpy/Completion/q0.
_BY_LIBRARY = re.compile(
    rf"(?:.*ds[-_ ]?1000.*?[\W_]|.*/(?=.*/q))?(?P<library>{'|'.join(source.LIBRARIES)})[\W_]+"
    rf"(?:completion[\W_])?{_NUMBER}",
    re.IGNORECASE,
)


def suites(file: FilePath | None) -> list[Suite]:
    return [Ds1000Suite("ds1000-numpy", file, "Numpy"), Ds1000Suite("ds1000", file, None)]


class Ds1000Suite:
    bundled = False
    has_test_programs = True

    def __init__(self, name: str, file: FilePath | None, library: str | None) -> None:
        self.name = name
        self.file = file
        self.library = library

    def claims(self, task_id: str) -> bool:
        return task_id.startswith(f"{PREFIX}/")

    def id_of_answer(self, row: dict[str, Any]) -> object:
        metadata = row.get("metadata")
        number = metadata.get("problem_id") if isinstance(metadata, dict) else None
        if number is None and "code" in row and str(row.get("id")).isdecimal():
            number = row["id"]
        if number is not None:
            return f"{PREFIX}/{number}"
        library = row.get("library") or row.get("lib")
        number = row.get("problem_id", row.get("library_problem_id") if library else None)
        return number if number is None or not library else f"{library}/{number}"

    def id_spelled(self, spelling: str) -> str | None:
        if parts := _BY_NUMBER.fullmatch(spelling):
            return f"{PREFIX}/{int(parts['number'])}"
        if not (parts := _BY_LIBRARY.fullmatch(spelling)):
            return None
        # The number counts within the library or within the benchmark. In the published file, no
        # number stands for two problems of one library.
        found = [
            f"{PREFIX}/{number}"
            for number, row in source.problems(source.locate(self.file)).items()
            if row["metadata"]["library"].lower() == parts["library"].lower()
            and int(parts["number"]) in (number, row["metadata"].get("library_problem_id"))
        ]
        if len(found) > 1:
            raise InputError(f'"{spelling}" is ambiguous: it could be {" or ".join(found)}')
        return found[0] if found else None

    def contains(self, task_id: str) -> bool:
        return self.claims(task_id) and self.library in (None, self.entry(task_id).category)

    def entry(self, task_id: str) -> Entry:
        entries = _entries(source.locate(self.file))
        if task_id not in entries:
            ends = " to ".join(list(entries)[:: max(len(entries) - 1, 1)])
            raise InputError(f'unknown task "{task_id}". The DS-1000 file has {ends}.')
        return entries[task_id]

    def entries(self, split: Split) -> Sequence[Entry]:
        if split != "test":
            return []
        every = _entries(source.locate(self.file)).values()
        if not (found := [entry for entry in every if self.library in (None, entry.category)]):
            raise InputError(f"the DS-1000 file has no problem of {self.name}")
        return found

    def family(self, name: str) -> str:
        return self.entry(name if "/" in name else f"{PREFIX}/{name}").family

    def task(self, task_id: str) -> Task:
        return built(_task, self.entry(task_id), source.locate(self.file))

    def answers_file(self) -> str | None:
        return source.locate(self.file)[0]


@functools.lru_cache(maxsize=4)
def _entries(origin: source.Origin) -> dict[str, Entry]:
    metadata = [row["metadata"] for row in source.problems(origin).values()]
    # Origins are numbered within each library.
    numbers = {(m["library"], m.get("library_problem_id")): m["problem_id"] for m in metadata}
    found = {}
    for m in metadata:
        first = numbers.get((m["library"], m.get("perturbation_origin_id", -1)), m["problem_id"])
        task_id, form = f"{PREFIX}/{m['problem_id']}", m.get("perturbation_type")
        found[task_id] = Entry(task_id, f"{PREFIX}/{first}", m["library"], perturbation=form)
    return found


@functools.lru_cache(maxsize=2048)
def _task(entry: Entry, origin: source.Origin) -> Task:
    from .problem import build

    number = int(entry.id.partition("/")[2])
    try:
        with warnings.catch_warnings():  # Of escape sequences in the published code.
            warnings.simplefilter("ignore")
            return build(source.problems(origin)[number], entry)
    except InputError:
        raise
    except (SyntaxError, KeyError, ValueError) as error:
        place = origin[0] or source.DATASET
        raise InputError(f"{place}: problem {number} is not in DS-1000's form: {error}") from None
