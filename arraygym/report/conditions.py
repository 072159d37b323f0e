"""What each run was graded under, and why its scores may mislead."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from .runs import Run

_FIRST = ("protocol", "reward version", "arraygym", "python")


def table(runs: Sequence[Run]) -> list[dict[str, Any]]:
    """One row for the protocol and for each version, with a value for each run."""
    recorded = {name for run in runs for name in run.conditions}
    rows = []
    for name in [*(n for n in _FIRST if n in recorded), *sorted(recorded.difference(_FIRST))]:
        found = [_values(run, name) for run in runs]
        rows.append(
            {
                "name": name,
                "values": [" and ".join(sorted(values)) or "not recorded" for values in found],
                "differs": len(set().union(*found)) > 1,
            }
        )
    return rows


def warnings(runs: Sequence[Run]) -> Iterator[str]:
    for row in table(runs):
        if row["differs"]:
            by_value: dict[str, list[str]] = {}
            for run, value in zip(runs, row["values"], strict=True):
                by_value.setdefault(value, []).append(run.name)
            what = row["name"] if row["name"] in _FIRST[:2] else f"{row['name']} version"
            where = "; ".join(f"{v} in {', '.join(names)}" for v, names in by_value.items())
            yield f"The {what} differs, so scores may not compare: {where}."
    if len({frozenset(run.rates()) for run in runs}) > 1:
        common = set.intersection(*(set(run.rates()) for run in runs))
        yield f"The runs were graded on different tasks. They have {len(common):,} in common."
    for run in runs:
        if len(runs) > 1 and not (_has_versions(run) and set(_FIRST[:2]) <= set(run.conditions)):
            yield f"{run.name} does not record its protocol or versions, so it may not compare."
        if not run.rates():
            yield f"No answer of {run.name} was graded."
        if run.unconfined:
            yield (
                f"{run.name} ran unconfined ({_answers(run.unconfined)}): "
                "its code could have read the expected values."
            )
        if run.open_to_gaming:
            yield (
                f"{run.name} is open to gaming ({_answers(run.open_to_gaming)}): "
                "its code ran beside the checker."
            )


def _values(run: Run, name: str) -> set[str]:
    absent = {"not installed"} if name not in _FIRST and _has_versions(run) else set()
    return run.conditions.get(name, absent)


def _has_versions(run: Run) -> bool:
    return any(name not in _FIRST for name in run.conditions)


def _answers(count: int) -> str:
    return f"{count:,} answer{'s' * (count != 1)}"
