"""What a judge can say of the interpreter and the kernel that it grades on."""

from __future__ import annotations

import platform
import re

from ..core import messages
from ..core.libraries import REPORTED
from ..keys.installation import records
from ..sandbox.confine import kernel
from .runner import Runner

_DISTRIBUTION = re.compile(r"(\w+?)(?:_cpu)?-(.+)\.dist-info")


def describe(runner: Runner) -> messages.Machine:
    versions = {"python": platform.python_version()}
    for found in filter(None, (_DISTRIBUTION.fullmatch(record.name) for record in records())):
        if (name := found[1].replace("_", "-")) in REPORTED:
            versions.setdefault(name, found[2])
    backend = runner.choose_backend()
    abi = kernel.landlock_abi() if backend.startswith("landlock") else None
    return messages.Machine(versions, runner.unconfinable, backend, abi)
