"""What each run was sampled and graded under, and why its scores may mislead."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from typing import Any

from ..core.differences import differences
from .basis import SETTINGS, counted
from .runs import Run

_FIRST = ("protocol", "reward version", "arraygym", "python")
# Runs are expected to differ in their model, and the backend changes no verdict.
_SETTINGS_DIFFER = {
    "sampling": "The sampling settings differ",
    "system_message": "The system message differs",
    "limits": "The limits differ",
}


def table(runs: Sequence[Run]) -> list[dict[str, Any]]:
    """One row for each setting, the protocol and each version, with a value for each run."""
    settings = [
        _row(name.replace("_", " "), _settings(runs, name), warns=name in _SETTINGS_DIFFER)
        for name in SETTINGS
        if name in SETTINGS[:2] or any(run.basis.settings[name] for run in runs)
    ]
    return settings + [_row(name, [_values(run, name) for run in runs]) for name in _recorded(runs)]


def warnings(runs: Sequence[Run]) -> Iterator[str]:
    """All of them. The page shows those of a run's basis beside its score instead."""
    yield from shared_warnings(runs)
    for run in runs:
        yield from (f"{run.name}: {warning}" for warning in run.basis.warnings())


def shared_warnings(runs: Sequence[Run]) -> Iterator[str]:
    for name, words in _SETTINGS_DIFFER.items():
        if len(set().union(*_settings(runs, name))) > 1:
            yield f"{words}, so scores may not compare. The page lists each under Conditions."
    for name in _recorded(runs):
        what = name if name in _FIRST[:2] else f"{name} version"
        sides = [(run.name, {name: value}) for run in runs for value in sorted(_values(run, name))]
        for where in differences(*sides).values():
            yield f"The {what} differs, so scores may not compare: {where}."
    if len({frozenset(run.rates()) for run in runs}) > 1:
        common = set.intersection(*(set(run.rates()) for run in runs))
        yield f"The runs were graded on different tasks. They have {len(common):,} in common."
    for run in runs:
        if len(runs) > 1 and not (_has_versions(run) and set(_FIRST[:2]) <= set(run.conditions)):
            yield f"{run.name} does not record its protocol or versions, so it may not compare."
        if not run.basis.graded:
            yield f"No answer of {run.name} was graded."
        if run.unconfined:
            yield (
                f"{run.name} ran unconfined ({counted(run.unconfined, 'answer')}): "
                "its code could have read the expected values."
            )
        if run.open_to_gaming:
            yield (
                f"{run.name} is open to gaming ({counted(run.open_to_gaming, 'answer')}): "
                "its code ran beside the checker."
            )


def _row(name: str, found: list[set[str]], *, warns: bool = True) -> dict[str, Any]:
    return {
        "name": name,
        "values": [" and ".join(sorted(values)) or "not recorded" for values in found],
        "differs": warns and len(set().union(*found)) > 1,
    }


def _recorded(runs: Sequence[Run]) -> list[str]:
    recorded = {name for run in runs for name in run.conditions}
    return [*(name for name in _FIRST if name in recorded), *sorted(recorded.difference(_FIRST))]


def _settings(runs: Sequence[Run], name: str) -> list[set[str]]:
    return [set(map(_shown, run.basis.settings[name])) for run in runs]


def _shown(setting: str | dict[str, Any]) -> str:
    if isinstance(setting, str):
        return setting or "none"
    # A temperature of 0 and one of 0.0 are the same setting.
    values = {k: json.dumps(v, ensure_ascii=False).removesuffix(".0") for k, v in setting.items()}
    return ", ".join(f"{name} {values[name]}" for name in sorted(values)) or "none set"


def _values(run: Run, name: str) -> set[str]:
    absent = {"not installed"} if name not in _FIRST and _has_versions(run) else set()
    return run.conditions.get(name, absent)


def _has_versions(run: Run) -> bool:
    return any(name not in _FIRST for name in run.conditions)
