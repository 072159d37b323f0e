"""Label the solutions of a class by the names of its methods, for `@task` and for audits alike."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ...core.task import Solutions

PREFIXES = ("reference", "also_", "slow_", "sound_", "mistake_", "lazy_")


def labelled(methods: Iterable[str], code_of: Callable[[str], str | None]) -> Solutions:
    """`code_of` gives None for a method that does not apply."""
    codes = {name: code_of(name) for name in methods if name.startswith(PREFIXES)}

    def named(prefix: str) -> dict[str, str]:
        return {
            name.removeprefix(prefix).replace("_", " "): code
            for name, code in codes.items()
            if name.startswith(prefix) and code is not None
        }

    return Solutions(
        reference=codes.get("reference") or "",
        alternatives=tuple(named("also_").values()),
        slow=tuple(named("slow_").values()),
        readings=tuple(named("sound_").values()),
        mistakes=tuple(named("mistake_").items()),
        lazy=tuple(named("lazy_").values()),
    )
