"""What runs are called, and in which order checkpoints stand."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

MANY_RUNS = 5
"""From so many on, the page treats the runs as a series."""

_NUMBER = re.compile(r"\d+(?:\.\d+)?")


def run_names(paths: Sequence[str]) -> list[str]:
    """Each file's bare name, with as much more of its path as tells it from the others."""
    files = [path if path == "-" else os.path.abspath(path) for path in paths]
    choices = {file: _names_for(file) for file in files}
    seen: Counter[str] = Counter()
    names = []
    for file in files:
        taken = {name for other in choices if other != file for name in choices[other]}
        name = next((name for name in choices[file] if name not in taken), file)
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def _names_for(file: str) -> list[str]:
    if file == "-":
        return ["standard input"]
    *folders, name = Path(file).parts[1:] or [file]
    bare = name.removesuffix(".gz").removesuffix(".jsonl").removesuffix(".json") or name
    depths = range(len(folders), -1, -1)
    return ["/".join([*folders[depth:], last]) for last in (bare, name) for depth in depths]


def run_order(names: Sequence[str]) -> list[int]:
    """Positions in `names`. A shell lists step-1000 before step-200, which this puts right.

    Names that differ only in their numbers are sorted among themselves. Others keep their places.
    """
    order = list(range(len(names)))
    alike: dict[tuple[str, ...], list[int]] = {}
    for position, name in enumerate(names):
        alike.setdefault(_words(name), []).append(position)
    for places in alike.values():
        ranked = sorted(places, key=lambda position: _numbers(names[position]))
        for place, position in zip(places, ranked, strict=True):
            order[place] = position
    return order


def steps(names: Sequence[str]) -> list[float | None] | None:
    """Each run's step, where most names differ in one number alone. A `base` has none."""
    usual, count = Counter(map(_words, names)).most_common(1)[0]
    series = [name for name in names if _words(name) == usual]
    varying = [c for c in zip(*map(_numbers, series), strict=True) if len(set(c)) > 1]
    if count <= len(names) / 2 or len(varying) != 1 or len(set(varying[0])) < count:
        return None
    return list(map(dict(zip(series, varying[0], strict=True)).get, names))


def _words(name: str) -> tuple[str, ...]:
    return tuple(_NUMBER.split(name))


def _numbers(name: str) -> list[float]:
    return [float(number) for number in _NUMBER.findall(name)]
