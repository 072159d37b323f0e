"""Find and read the DS-1000 problems."""

from __future__ import annotations

import contextlib
import functools
import os
import threading
from collections import Counter
from concurrent.futures import Future
from typing import Any

from ...core.errors import InputError
from ...core.json_rows import read_rows
from ...core.optional import require

DATASET = "xlangai/DS-1000"
FILE = "test.jsonl"
REVISION = "4416080ac5cb80bdf7576aefb8f9a0b4d5426a44"
LIBRARIES = {
    "Pandas": 291,
    "Numpy": 220,
    "Matplotlib": 155,
    "Tensorflow": 45,
    "Scipy": 106,
    "Sklearn": 115,
    "Pytorch": 68,
}
_ANSWER_SECONDS = 5
_WAY_OUT = (
    f"Download {FILE} from https://huggingface.co/datasets/{DATASET}, and name it with "
    "--ds1000 PATH, the ds1000 option, or ARRAYGYM_DS1000."
)

Origin = tuple[str | None, int]
"""A file and when it was changed, or no file for the download."""


def locate(path: str | os.PathLike[str] | None) -> Origin:
    path = path or os.environ.get("ARRAYGYM_DS1000")
    if not path:
        return None, 0
    file = os.path.abspath(os.path.expanduser(path))
    try:
        return file, os.stat(file).st_mtime_ns
    except OSError as error:
        raise InputError(f"the DS-1000 file {path}: {error.strerror}. {_WAY_OUT}") from None


def describe(path: str | None) -> str:
    """Where the problems come from. Nothing is fetched."""
    if (origin := locate(path))[0]:
        return f"{len(problems(origin))} problems in {origin[0]}"
    return f"no local file, so {DATASET} is fetched when needed"


@functools.lru_cache(maxsize=4)
def problems(origin: Origin) -> dict[int, dict[str, Any]]:
    file = origin[0]
    found: dict[int, dict[str, Any]] = {}
    for line, row in read_rows(file) if file else enumerate(_download(), 1):
        place = f"{file or DATASET}:{line}"
        if lacking := _lacking(row):
            raise InputError(f"{place}: not a DS-1000 problem, as it has no {lacking}. {_WAY_OUT}")
        number = row["metadata"]["problem_id"]
        if found.setdefault(number, row) != row:
            raise InputError(f"{place}: a second, different problem {number}")
    if not found:
        raise InputError(f"{file or DATASET} holds no problems. {_WAY_OUT}")
    if not file and Counter(row["metadata"]["library"] for row in found.values()) != LIBRARIES:
        raise InputError(f"the download of {DATASET} is not the 1,000 problems. {_WAY_OUT}")
    return dict(sorted(found.items()))


def _lacking(row: dict[str, Any]) -> str | None:
    for name in ("prompt", "reference_code", "code_context"):
        if not isinstance(row.get(name), str):
            return name
    metadata = row.get("metadata")
    for name, kind in (("problem_id", int), ("library", str)):
        if not isinstance(metadata, dict) or type(metadata.get(name)) is not kind:
            return f"metadata.{name}"
    return None


def _download() -> list[dict[str, Any]]:
    try:
        datasets = require("datasets", "Downloading DS-1000")
        huggingface_hub = require("huggingface_hub", "Downloading DS-1000")
    except InputError as error:
        raise InputError(f"{error}. Or else: {_WAY_OUT}") from None
    where: dict[str, Any] = {"repo_type": "dataset", "revision": REVISION}
    try:
        file = huggingface_hub.try_to_load_from_cache(DATASET, FILE, **where)
        if not isinstance(file, str):
            _probe(huggingface_hub, huggingface_hub.hf_hub_url(DATASET, FILE, **where))
            file = huggingface_hub.hf_hub_download(DATASET, FILE, **where)
        return list(datasets.Dataset.from_json(file))
    except Exception as error:
        reason = " ".join(f"{type(error).__name__}: {error}".split())[:200]
        raise InputError(f"DS-1000 could not be downloaded ({reason}). {_WAY_OUT}") from None


def _probe(hub: Any, url: str) -> None:
    """Fail within seconds. The client's own retries, and name look-ups, can take minutes."""
    answer: Future[Any] = Future()

    def ask() -> None:
        try:
            answer.set_result(hub.get_hf_file_metadata(url, timeout=_ANSWER_SECONDS))
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=ask, daemon=True).start()
    with contextlib.suppress(TimeoutError):
        answer.result(_ANSWER_SECONDS)
        return
    raise TimeoutError(f"no answer within {_ANSWER_SECONDS} s")
