"""Run a tool call's code after the prompt's set-up, and say what a Python console would show."""

from __future__ import annotations

import os
import re
import sys
import warnings
from pathlib import Path
from typing import Any

from ..core import jobs
from ..core.text import clipped, printable
from . import runtime
from .solution import Raised

_PRINTED_CHARS = 2000
_VALUE_CHARS = 1000
# Not every long hexadecimal number, since code may print one on purpose.
_ADDRESS = re.compile(r"(?<= at )0x[0-9a-f]{6,}|\b0x[0-9a-f]{12}\b", re.I)


def run(job: jobs.RunCode) -> tuple[str, str, int]:
    """What there is to show, the error if there was one, and that error's line."""
    folders = _folders()
    runtime.seed(job.seed)
    warnings.formatwarning = lambda message, category, *_, **__: f"{category.__name__}: {message}\n"
    namespace: dict[str, Any] = {"__name__": "__main__"}
    notice = _set_up(job, namespace)
    printed = runtime.output.kept = bytearray()
    values: list[str] = []
    error, line = "", 0
    try:
        _execute(job, namespace, values)
    except BaseException as raised:
        failure = Raised(raised, tidy=lambda text: _anonymous(text, folders))
        error, line = failure.detail, failure.line
    parts = [(notice, _VALUE_CHARS), (printed.decode(errors="replace"), _PRINTED_CHARS)]
    parts += [(value, _VALUE_CHARS) for value in values]
    shown = [_tidy(text, most, folders) for text, most in parts]
    return "\n".join(filter(None, shown)), error, line


def _set_up(job: jobs.RunCode, namespace: dict[str, Any]) -> str:
    """Run as much of the set-up as works. Returns what the model has to know about the rest."""
    problem, wanted = "", set[str]()
    for statement, names in job.set_up:
        try:
            exec(statement, namespace)
        except Exception as error:
            problem = problem or Raised(error).detail.partition("\n")[0]
            wanted.update(names)
    if not problem:
        return ""
    missing = ", ".join(f"`{name}`" for name in sorted(wanted - namespace.keys()))
    advice = f" Not defined: {missing}. Make up values to try your code on." if missing else ""
    return f"[Part of the question's set-up does not run here ({problem}).{advice}]"


def _execute(job: jobs.RunCode, namespace: dict[str, Any], values: list[str]) -> None:
    """Appends to `values`, so that those before an error are kept."""
    given = set(namespace) - set(job.written)
    exec(job.code, namespace)
    last = eval(job.last, namespace) if job.last else None
    answers = {name: namespace[name] for name in job.answer if name in namespace.keys() - given}
    if last is not None and all(last is not value for value in answers.values()):
        values.append(repr(last))
    values.extend(f"{name} = {value!r}" for name, value in answers.items())
    if job.call and not answers and namespace.keys() >= set(job.call_reads):
        values.append(f"{job.call} = {eval(job.call, namespace)!r}")


def _folders() -> list[tuple[str, str]]:
    """This machine's folders, longest first, each with what is shown in its place."""
    places = [*sys.path, sys.prefix, sys.base_prefix, str(Path(__file__).parents[2])]
    found = {place: "..." for place in places if os.path.isabs(place) and place.count("/") > 1}
    return sorted({**found, os.getcwd(): "."}.items(), key=lambda pair: -len(pair[0]))


def _anonymous(text: str, folders: list[tuple[str, str]]) -> str:
    for folder, shown in folders:
        text = text.replace(folder, shown)
    return _ADDRESS.sub("0x...", text)


def _tidy(text: str, most: int, folders: list[tuple[str, str]]) -> str:
    """Paths go before the text is cut, or their length would decide where it is cut."""
    text = _anonymous(text, folders).replace("\r\n", "\n").rstrip()
    return printable(clipped(text, most).expandtabs(4))
