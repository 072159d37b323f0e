"""What a curriculum draws from: its suites, their weights, and the families that filters keep."""

from __future__ import annotations

import logging
import math
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

from ...core.errors import InputError
from ...suites.protocol import Entry, FilePath, Suite
from ...suites.registry import Registry
from ...suites.selection import listed, plain

Suites = FilePath | Iterable[FilePath] | Mapping[Any, float]

logger = logging.getLogger("arraygym")


@dataclass(frozen=True)
class Part:
    suite: Suite
    weight: float
    families: Sequence[Entry]
    endless: bool
    """Otherwise the suite has only fixed tasks, and each of them stands for a family."""


def weighted(suites: Suites) -> list[tuple[FilePath, float]]:
    if isinstance(suites, str | os.PathLike) or not isinstance(suites, Iterable):
        suites = [suites]
    pairs = list(suites.items()) if isinstance(suites, Mapping) else [(s, 1) for s in suites]
    for name, weight in pairs:
        if not isinstance(name, str | os.PathLike):
            raise InputError(f"a suite is a name or the path of a task file, not {name!r:.60}")
        is_number = isinstance(weight, Real) and not isinstance(weight, bool)
        if not is_number or not 0 <= weight < math.inf:
            raise InputError(f"the weight of {name} must be a number of 0 or more, not {weight!r}")
    if not any(weight for _, weight in pairs):
        raise InputError("a curriculum needs a suite with a weight above 0")
    return [(name, float(weight)) for name, weight in pairs if weight]


def filtered(
    registry: Registry,
    weights: list[tuple[FilePath, float]],
    labels: Mapping[str, Any],
    ids: Any,
    hold_out: Any,
) -> list[Part]:
    """In the order of their names. `labels` has the wanted values of some fields of `Entry`."""
    whole: dict[str, Part] = {}
    for name, weight in weights:
        suite = registry.suite(name)
        if suite.name in whole:
            raise InputError(f'two of the suites are called "{suite.name}". Drop or rename one.')
        if suite.has_test_programs:
            raise InputError(f"{name} is a benchmark, and has no train split. Keep it for scores.")
        train = suite.entries("train")
        families = sorted(train or suite.entries("test"), key=lambda entry: entry.id)
        whole[suite.name] = Part(suite, weight, families, endless=bool(train))

    every = [entry for part in whole.values() for entry in part.families]
    wanted = {label: _known(label, values, every) for label, values in labels.items()}
    suites = [part.suite for part in whole.values()]
    named = {_family(registry, suites, name) for name in listed(ids)}
    held = {_family(registry, suites, name) for name in listed(hold_out)}

    def keeps(entry: Entry) -> bool:
        return (
            (ids is None or entry.family in named)
            and entry.family not in held
            and all(not kept or plain(getattr(entry, key)) in kept for key, kept in wanted.items())
        )

    found = [replace(p, families=list(filter(keeps, p.families))) for _, p in sorted(whole.items())]
    if empty := [part.suite.name for part in found if not part.families]:
        message = f"no task of {' or '.join(empty)} to train on is left by these filters"
        if len(empty) == len(found):
            raise InputError(message)
        logger.warning("The curriculum draws from its other suites only: %s.", message)
    return [part for part in found if part.families]


def _known(label: str, values: Any, entries: Sequence[Entry]) -> set[str]:
    present = {getattr(entry, label) for entry in entries} - {None}
    for value in listed(values):
        if plain(value) not in map(plain, present):
            known = ", ".join(map(str, sorted(present)))
            choices = f"Choose from: {known}." if present else "They have none."
            raise InputError(f'unknown {label} "{value}" for these suites\' training. {choices}')
    return set(map(plain, listed(values)))


def _family(registry: Registry, suites: list[Suite], name: str) -> str | None:
    """None for an id of some other suite, so that one list may serve several runs."""
    if owner := next((suite for suite in suites if suite.claims(str(name))), None):
        return owner.family(name)
    if registry.claimant(name):
        return None
    errors = []
    for suite in suites:  # The name may lack its suite's prefix.
        try:
            return suite.family(name)
        except InputError as error:
            errors.append(error)
    raise errors[0]
