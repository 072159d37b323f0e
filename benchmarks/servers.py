"""Start and stop `arraygym serve` on loopback. The tests use this too."""

from __future__ import annotations

import contextlib
import os
import re
import signal
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass


@dataclass
class Running:
    process: subprocess.Popen[str]
    url: str


@contextlib.contextmanager
def serving(*options: object, token: str = "") -> Iterator[Running]:
    """On a free port. It is killed at the end if SIGTERM does not end it."""
    command = [sys.executable, "-m", "arraygym", "serve", "--port", "0", *map(str, options)]
    environment = os.environ | {"ARRAYGYM_TOKEN": token}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            assert process.stdout
            if not (url := re.search(r"http://\S+", process.stdout.readline())):
                raise RuntimeError("arraygym serve did not start")
            yield Running(process, url[0])
        finally:
            process.terminate()
            process.send_signal(signal.SIGCONT)  # In case it was stopped.
            try:
                process.wait(30)
            except subprocess.TimeoutExpired:
                process.kill()
