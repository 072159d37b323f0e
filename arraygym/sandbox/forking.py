"""Start one of the grader's own processes."""

from __future__ import annotations

import os
import traceback
from collections.abc import Callable

from .confine import kernel


def fork(function: Callable[..., None], *arguments: object) -> int:
    """Run `function` in a fork that ends with it, or with this process. Returns the fork's id."""
    parent = os.getpid()
    if pid := os.fork():
        return pid
    try:
        kernel.die_with(parent)
        function(*arguments)
    except (EOFError, ConnectionError):  # The process that it serves has gone.
        pass
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(0)
