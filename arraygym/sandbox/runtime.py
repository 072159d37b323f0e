"""Make ordinary code work in the sandbox, and give the same result every time."""

from __future__ import annotations

import io
import os
import random
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

import numpy as np

from . import case_files

_seed_python = random.Random.seed
_seed_numpy = np.random.seed
_system_entropy = os.urandom


class Output(io.RawIOBase):
    """Counts what a solution prints, and keeps it only for a tool call."""

    left = 0
    kept: bytearray | None = None
    on_flood: Callable[[], None]

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        self.left -= len(data)
        if self.left < 0:
            self.on_flood()
        if self.kept is not None:
            self.kept.extend(data)
        return len(data)


class _Entropy:
    """Stands in for the system's entropy, from which unseeded generators take their seeds."""

    seed: int | None = None
    stream: random.Random | None = None

    def urandom(self, size: int) -> bytes:
        if self.seed is None:
            return _system_entropy(size)
        if self.stream is None:
            self.stream = random.Random(~self.seed << 1)
        return self.stream.randbytes(size)


class _ReadableOnly(PathFinder):
    """A package that cannot be read looks absent, which is what optional imports expect."""

    @classmethod
    def find_spec(cls, fullname: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        spec = super().find_spec(fullname, path, target)
        if path is None and spec is not None and spec.origin:
            try:
                os.close(os.open(spec.origin, os.O_RDONLY))
            except PermissionError:
                return None
        return spec


output = Output()
last_words: Callable[[bytes], object]
"""Leaves a few bytes that the judge can read if this child goes down."""
_entropy = _Entropy()


def prepare(scratch: str) -> None:
    """Called once in a server."""
    case_files.folder = scratch
    os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = scratch
    os.environ.pop("LD_LIBRARY_PATH", None)
    sys.stdout = sys.stderr = io.TextIOWrapper(output, "utf-8", "replace", write_through=True)
    sys.meta_path[sys.meta_path.index(PathFinder)] = _ReadableOnly
    sys.argv = ["solution.py"]
    sys.dont_write_bytecode = True
    # The filter denies chmod and utime, which Landlock cannot hold to the scratch folder.
    shutil.copymode = shutil.copystat = lambda *args, **kwargs: None
    os.urandom = random._urandom = _entropy.urandom  # type: ignore[attr-defined]

    def seed_generator(self: random.Random, a: Any = None, version: int = 2) -> None:
        _seed_python(self, _entropy.urandom(16) if a is None else a, version)

    random.Random.seed = seed_generator  # type: ignore[method-assign]
    random.seed = random._inst.seed


def seed(value: int | None) -> None:
    """Seed every generator, or for None give each fresh entropy: forks share their state."""
    _entropy.seed, _entropy.stream = value, None
    if tensorflow := sys.modules.get("tensorflow"):
        tensorflow.random.set_seed(value)
    if value is None:
        value = int.from_bytes(_system_entropy(4), "little")
    _seed_python(random._inst, value)
    _seed_numpy(value)
    if torch := sys.modules.get("torch"):
        torch.default_generator.manual_seed(value)


def allow_thread_pools() -> None:
    """`multiprocessing.pool.ThreadPool` asks for process locks, which need /dev/shm."""
    from multiprocessing.context import BaseContext

    BaseContext.Lock = lambda self: threading.Lock()  # type: ignore[method-assign,assignment,return-value]
