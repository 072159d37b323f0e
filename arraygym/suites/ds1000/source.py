"""Find and read the DS-1000 problems."""

from __future__ import annotations

import functools
import hashlib
import json
import os
from typing import Any

from ...core.errors import InputError
from ...core.json_rows import Row, read_rows
from ...core.optional import require

DATASET = "xlangai/DS-1000"
FILE = "test.jsonl"
REVISION = "4416080ac5cb80bdf7576aefb8f9a0b4d5426a44"
CONTENT = "cc13a9cd00da73b78150928489437ec9a2e39d0e33d3299017b432f9f7cce905"
"""The `digest` of the 1,000 problems in the authors' repository, at commit b39aab7."""
LIBRARIES = ("Pandas", "Numpy", "Matplotlib", "Tensorflow", "Scipy", "Sklearn", "Pytorch")
_TEXTS = ("prompt", "reference_code", "code_context")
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
def content(origin: Origin) -> str:
    """The `digest` of its problems, however the file is stored. Nothing is fetched."""
    return digest(problems(origin)) if origin[0] else CONTENT


@functools.lru_cache(maxsize=4)
def problems(origin: Origin) -> dict[int, Row]:
    file = origin[0] or _download()
    found: dict[int, Row] = {}
    for line, row in read_rows(file):
        if lacking := _lacking(row):
            raise InputError(
                f"{file}:{line}: not a DS-1000 problem, as it has no {lacking}. {_WAY_OUT}"
            )
        number = row["metadata"]["problem_id"]
        if found.setdefault(number, row) != row:
            raise InputError(f"{file}:{line}: a second, different problem {number}")
    if not found:
        raise InputError(f"{file} holds no problems. {_WAY_OUT}")
    if not origin[0] and digest(found) != CONTENT:
        raise InputError(
            f"the download of {DATASET} is not the 1,000 problems as published. Delete "
            f"{os.path.realpath(file)} to fetch it again. Or else: {_WAY_OUT}"
        )
    return dict(sorted(found.items()))


def digest(rows: dict[int, Row]) -> str:
    """Of all that grading depends on, however the file spells and orders it."""
    content = [
        [number, row["metadata"]["library"], *(row[name] for name in _TEXTS)]
        for number, row in sorted(rows.items())
    ]
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()


def _lacking(row: Row) -> str | None:
    from pydantic import ValidationError

    try:
        _schema().model_validate(row, strict=True)
    except ValidationError as error:
        return ".".join(map(str, error.errors()[0]["loc"]))
    return None


@functools.cache
def _schema() -> Any:
    from pydantic import create_model  # It is slow to import, and every command imports this file.

    texts: dict[str, Any] = dict.fromkeys(_TEXTS, (str, ...))
    metadata = create_model("Metadata", problem_id=(int, ...), library=(str, ...))
    return create_model("Problem", **texts, metadata=(metadata, ...))


def _download() -> str:
    try:
        hub = require("huggingface_hub", "Downloading DS-1000")
    except InputError as error:
        raise InputError(f"{error}. Or else: {_WAY_OUT}") from None
    try:
        return str(hub.hf_hub_download(DATASET, FILE, repo_type="dataset", revision=REVISION))
    except Exception as error:
        reason = " ".join(f"{type(error).__name__}: {error}".split())[:200]
        raise InputError(f"DS-1000 could not be downloaded ({reason}). {_WAY_OUT}") from None
