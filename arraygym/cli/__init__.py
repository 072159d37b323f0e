"""The `arraygym` command. Each subcommand is a module with a `run`, imported only when named."""

from __future__ import annotations

import importlib
import os
import signal
import sys
import threading
from collections.abc import Sequence

from ..core.errors import ArraygymError, InputError
from .arguments import parser


def main(argv: Sequence[str] | None = None) -> int:
    """Exits with 1 for a fault or a failed check, 2 for bad input and 130 when interrupted."""
    arguments = parser().parse_args(argv)
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="backslashreplace")
    try:
        status: int = importlib.import_module(f"{__name__}.{arguments.command}").run(arguments)
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # As in `arraygym export ... | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (ArraygymError, OSError) as error:
        print(f"arraygym: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        print("arraygym: interrupted", file=sys.stderr)
        return 130
