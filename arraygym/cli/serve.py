"""`arraygym serve`."""

from __future__ import annotations

import argparse
import importlib.util
import logging

from ..core.limits import MIB
from ..core.optional import MissingPackage
from ..grading.remote.setup import Setup
from .arguments import grader_options
from .common import warn

_PACKAGES = ("fastapi", "uvicorn", "prometheus_client")


def run(arguments: argparse.Namespace) -> int:
    if missing := [name for name in _PACKAGES if not importlib.util.find_spec(name)]:
        raise MissingPackage(
            'serve needs the "server" extra, which is not installed. '
            f"Run: pip install {' '.join(missing).replace('_', '-')}"
        )
    from ..server.listen import serve
    from ..server.queue import Workers

    logging.basicConfig(format="%(asctime)s %(name)s: %(message)s")
    with Workers(**grader_options(arguments), cache=not arguments.no_cache) as workers:
        assert isinstance(workers, Workers)
        # A long reply is to get a verdict too, and JSON takes up to 12 bytes a character.
        roomy = 16 * max(MIB, workers.settings.limits.reply_chars)
        serve(
            workers,
            host=arguments.host,
            port=arguments.port,
            allowed_hosts=arguments.allow_host,
            max_queue=arguments.max_queue,
            max_body_bytes=arguments.max_body_bytes or roomy,
            on_ready=_announce,
        )
    return 0


def _announce(url: str, setup: Setup) -> None:
    if reason := setup.machine.unconfinable:
        warn(f"solutions are not fully confined ({reason})")
    workers = "1 worker" if setup.workers == 1 else f"{setup.workers} workers"
    print(f"Serving on {url} with {workers}, under the {setup.protocol} protocol.", flush=True)
