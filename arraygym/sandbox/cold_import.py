"""Find out at start-up whether confinement hides a library from the solutions.

A solution that imports what no template has loaded reads the library's files itself. If it cannot,
right answers earn 0, so a fork server tries that before it takes any job.
"""

from __future__ import annotations

import importlib
import os
import sys
import warnings
from importlib.machinery import PathFinder

from ..core.libraries import LIBRARIES

_STANDARD = ("colorsys", "_lsprof")
"""A module and an extension module that no library imports."""


def installed_files() -> list[str]:
    """One file of each library. To be called before the process is confined."""
    specs = (PathFinder.find_spec(library.name) for library in LIBRARIES)
    return [spec.origin for spec in specs if spec and spec.origin]


def problem(files: list[str]) -> str | None:
    """Try it in a fork, so that this process stays as it is."""
    reader, writer = os.pipe()
    if not (pid := os.fork()):
        try:
            _try(files)
        except BaseException as error:
            os.write(writer, f"{type(error).__name__}: {error}"[:500].encode(errors="replace"))
        finally:
            os._exit(0)
    os.close(writer)
    with open(reader, encoding="utf-8") as pipe:
        cause = pipe.read()
    os.waitpid(pid, 0)
    return f"a library cannot be imported inside the sandbox ({cause})" if cause else None


def _try(files: list[str]) -> None:
    warnings.simplefilter("ignore")
    loaded = [library.cold for library in LIBRARIES if library.cold and library.name in sys.modules]
    for name in [*_STANDARD, *loaded]:
        importlib.import_module(name)
    for path in files:
        os.close(os.open(path, os.O_RDONLY))
