"""The root template's script. Its syntax is old enough for any Python 3 to report its version."""

import ctypes
import os
import sys
import types

_NO_ADDRESS_RANDOMISATION = 0x40000


def _start() -> None:
    if sys.version_info < (3, 10):  # noqa: UP036
        sys.exit("it is Python " + sys.version.split()[0] + ", and 3.10 or newer is needed")
    # Some hashes, such as that of None, are addresses, and so decide the order of a set.
    # Once only: where exec changes privileges, the kernel clears the setting again.
    if sys.platform == "linux" and not os.environ.pop("RESTARTED", None):
        personality = ctypes.CDLL(None).personality
        current = personality(0xFFFFFFFF)
        fixed = current | _NO_ADDRESS_RANDOMISATION
        if current != fixed and personality(fixed) >= 0:
            os.environ["RESTARTED"] = "1"
            os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])
    # A bare package, because the interpreter may lack what the real `__init__` imports.
    package = types.ModuleType("_grader")
    package.__path__ = [os.path.dirname(os.path.dirname(os.path.abspath(__file__)))]
    sys.modules["_grader"] = package
    del sys.path[0]
    sys.path[:0] = [folder for folder in sys.argv[2:] if folder not in sys.path]
    template = __import__("_grader.sandbox.template").sandbox.template
    template.main(int(sys.argv[1]), _become_judge, _load_jobs)


def _load_jobs() -> None:
    # A confined child cannot read this package, so its template must hold all that it runs.
    __import__("_grader.keys.jobs")
    __import__("_grader.keys.installation")


def _become_judge(*connections: object) -> None:
    # Imported after the fork, so that no template, and so no solution, holds the judge's code.
    __import__("_grader.judge.supervisor").judge.supervisor.serve(*connections)


if __name__ == "__main__":
    _start()
