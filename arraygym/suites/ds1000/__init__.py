"""DS-1000 (Lai et al., 2022; CC BY-SA 4.0), from the user's file or from Hugging Face."""

from __future__ import annotations

import functools
import os
from typing import Any

from ...errors import InputError
from ...task import Task
from . import source
from .problem import build

Path = str | os.PathLike[str] | None


def entries(path: Path) -> dict[str, dict[str, Any]]:
    return _entries(source.locate(path))


def task(number: int, path: Path) -> Task:
    return _task(number, source.locate(path))


@functools.lru_cache(maxsize=4)
def _entries(origin: source.Origin) -> dict[str, dict[str, Any]]:
    metadata = [row["metadata"] for row in source.problems(origin).values()]
    # Origins are numbered within each library.
    numbers = {(m["library"], m.get("library_problem_id")): m["problem_id"] for m in metadata}
    found = {}
    for m in metadata:
        first = numbers.get((m["library"], m.get("perturbation_origin_id", -1)), m["problem_id"])
        found[f"ds1000/{m['problem_id']}"] = {
            "id": f"ds1000/{m['problem_id']}",
            "family": f"ds1000/{first}",
            "category": m["library"],
            "difficulty": None,
            "perturbation": m.get("perturbation_type"),
        }
    return found


@functools.lru_cache(maxsize=2048)
def _task(number: int, origin: source.Origin) -> Task:
    try:
        return build(source.problems(origin)[number], _entries(origin)[f"ds1000/{number}"])
    except (SyntaxError, KeyError, ValueError) as error:
        place = origin[0] or source.DATASET
        raise InputError(f"{place}: problem {number} is not in DS-1000's form: {error}") from None
