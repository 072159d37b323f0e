"""Compare the settings of runs, servers or machines that should agree."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any


def differences(*sides: tuple[str, Mapping[str, Any]]) -> dict[str, str]:
    """Each setting on which the named sides differ, with text such as `2.4 in a, b; 2.3 in c`.

    A setting that is itself a mapping, such as the limits, is compared by its parts.
    """
    flat = [(side, _flat(settings)) for side, settings in sides]
    found = {}
    for name in dict.fromkeys(name for _, settings in flat for name in settings):
        having: dict[Any, list[str]] = {}
        for side, settings in flat:
            having.setdefault(settings.get(name, "missing"), []).append(side)
        if len(having) > 1:
            found[name] = "; ".join(f"{v} in {', '.join(names)}" for v, names in having.items())
    return found


def described(found: dict[str, str]) -> str:
    return ", and ".join(f"{name} is {values}" for name, values in found.items())


def _flat(settings: Mapping[str, Any]) -> dict[str, Any]:
    flat = {}
    for name, value in settings.items():
        if isinstance(value, Mapping):
            flat.update(_flat(value))
        else:
            flat[name] = str(value) if isinstance(value, list) else value
    return flat
