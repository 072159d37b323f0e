"""The record of the released tasks. Run this file to add those that it lacks."""

import gzip
import itertools
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import arraygym

FILE = Path(__file__).with_name("tasks.jsonl.gz")
SUITES = ("numpy-tasks", "pandas-tasks", "sklearn-tasks")
VARIANTS = (0, 1, 2, 7, 4235519300017)
LABELS = ("category", "difficulty", "perturbation", "origin")

# It describes values and not their source, which may be laid out anew. Floats are rounded, since
# their last digits differ between machines.
_DIGEST = """
def _digest(variables):
    import hashlib, types
    import numpy as np

    def plain(value):
        if hasattr(value, "to_csv"):
            return value.to_csv(float_format="%.6f")
        if isinstance(value, np.ndarray | np.generic):
            dtype = str(value.dtype)
            return dtype, value.shape, plain(value.tolist())
        if isinstance(value, list | tuple):
            return type(value).__name__, [plain(item) for item in value]
        if isinstance(value, float):
            return f"{value:.6g}"
        return repr(value)

    inputs = {
        name: plain(value)
        for name, value in sorted(variables.items())
        if not name.startswith("_")
        and not callable(value)
        and not isinstance(value, types.ModuleType | np.random.Generator | np.random.RandomState)
    }
    print("example:", *inputs, hashlib.sha256(repr(inputs).encode()).hexdigest()[:12])

_digest(globals())
"""


def read():
    with gzip.open(FILE, "rt") as lines:
        return [json.loads(line) for line in lines]


def examples(ids, grader):
    """For each task, the names of its example's variables and a digest of their values."""

    def example(task_id):
        shown = grader.run(task_id, _DIGEST)
        assert shown.startswith("example:") and "Error:" not in shown, (task_id, shown)
        return shown.splitlines()[0].removeprefix("example: ")

    with ThreadPoolExecutor(4) as threads:
        return list(threads.map(example, ids))


def train_families(suite):
    """The stream goes through every family once a round."""
    seen = set()
    for task in arraygym.load(suite, split="train"):
        family = task.id.partition("@")[0]
        if family in seen:
            return seen
        seen.add(family)


def _rows(suite, grader):
    variants = [f"{name}@{n}" for name in sorted(train_families(suite)) for n in VARIANTS]
    splits = {
        "test": arraygym.load(suite),
        "validation": arraygym.load(suite, split="validation"),
        "train": arraygym.load(suite, ids=variants),
    }
    for split, tasks in splits.items():
        for task, example in zip(tasks, examples([t.id for t in tasks], grader), strict=True):
            labels = {name: getattr(task, name) for name in LABELS}
            place = {"id": task.id, "suite": suite, "split": split}
            yield place | labels | {"example": example, "reference": task.reference}


if __name__ == "__main__":
    rows = {row["id"]: row for row in read()} if FILE.exists() else {}
    with arraygym.Grader() as grader:
        for row in itertools.chain.from_iterable(_rows(suite, grader) for suite in SUITES):
            rows.setdefault(row["id"], row)
    text = "".join(json.dumps(row) + "\n" for row in rows.values())
    FILE.write_bytes(gzip.compress(text.encode(), mtime=0))
