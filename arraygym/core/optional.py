"""Packages that the slim install lacks."""

from __future__ import annotations

import importlib
from typing import Any

from .errors import InputError


class MissingPackage(InputError, ImportError):
    pass


def require(module: str, feature: str, package: str = "") -> Any:
    """Import `module`, or say which package `feature` needs."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        package = package or (error.name or module).partition(".")[0]
        raise MissingPackage(
            f"{feature} needs {package}, which is not installed. Run: pip install {package}"
        ) from None
