"""A grader's settings, checked once and fit to be pickled."""

from __future__ import annotations

import functools
import os
import shutil
import sys
from dataclasses import dataclass, field, replace
from typing import get_args

from ..core import disk
from ..core.errors import InputError
from ..core.limits import OFFICIAL_CPU_SECONDS, STRICT_CPU_SECONDS, Limits
from ..core.messages import JudgeSettings, Protocol
from ..suites.registry import Registry

PROTOCOLS = get_args(Protocol)


@dataclass(frozen=True, kw_only=True)
class Settings:
    workers: int | None = None
    protocol: Protocol = "strict"
    limits: Limits = field(default_factory=Limits)
    cache: bool = True
    ds1000: str | None = None
    tasks: tuple[str, ...] = ()
    python: str | None = None
    allow_unconfined: bool = False
    reasoning_open: bool | None = None
    name_mistakes: bool = True

    def __post_init__(self) -> None:
        if self.protocol not in PROTOCOLS:
            raise InputError(f'protocol must be "strict" or "official", not {self.protocol!r}')
        if self.workers is not None and not (isinstance(self.workers, int) and self.workers > 0):
            raise InputError(f"workers must be a positive whole number, not {self.workers!r}")
        if not isinstance(self.limits, Limits):
            raise InputError(f"limits must be an arraygym.Limits, not {self.limits!r}")
        if self.reasoning_open not in (True, False, None):
            raise InputError(
                f"reasoning_open must be True, False or None, not {self.reasoning_open!r}"
            )
        if self.python is not None:
            object.__setattr__(self, "python", _interpreter(os.fspath(self.python)))
        if self.ds1000 is not None:
            object.__setattr__(self, "ds1000", os.path.abspath(os.path.expanduser(self.ds1000)))

    @functools.cached_property
    def registry(self) -> Registry:
        return Registry(ds1000=self.ds1000, tasks=self.tasks)

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "registry"}

    def for_judge(self) -> JudgeSettings:
        default = OFFICIAL_CPU_SECONDS if self.protocol == "official" else STRICT_CPU_SECONDS
        return JudgeSettings(
            self.protocol,
            replace(self.limits, cpu_seconds=self.limits.cpu_seconds or default),
            self.allow_unconfined or os.environ.get("ARRAYGYM_ALLOW_UNCONFINED") == "1",
            () if self.python else tuple(filter(os.path.isabs, sys.path)),
            disk.usual_folder() if self.cache else "",
            self.name_mistakes,
        )


def _interpreter(name: str) -> str:
    path = os.path.expanduser(name)
    if os.path.isdir(path):
        path = os.path.join(path, "bin", "python")
    if not (found := shutil.which(path)):
        raise InputError(
            f"python: {name} is not an executable. Name an interpreter, such as venv/bin/python."
        )
    # Not resolved: a virtual environment is known by the link through which it is started.
    return os.path.abspath(found)


def usable_cores() -> int:
    """The cores that this process's affinity and its container's quota allow."""
    import joblib  # It loads NumPy, which `import arraygym` does not.

    return int(joblib.cpu_count())
