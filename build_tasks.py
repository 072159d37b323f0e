"""Verify the project's own tasks, and write `tasks/*.jsonl` and `docs/gallery.md` from them."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from arraygym import ArraygymError, Grader, load
from arraygym.check import check
from arraygym.check.built import gallery, rows, serialise, stale
from arraygym.cli.common import progress
from arraygym.suites.ds1000 import audit
from arraygym.suites.ds1000.source import locate, problems

ROOT = Path(__file__).resolve().parent
WITH_A_FILE = ("sklearn-tasks", "numpy-tasks")
"""How a table is printed depends on the version of pandas, so that suite has no file."""
SUITES = (*WITH_A_FILE, "pandas-tasks")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="write nothing; fail if files are stale")
    mode.add_argument("--hub", type=Path, metavar="DIR", help="only stage the environments in DIR")
    mode.add_argument("--ds1000", metavar="FILE", help="only write the index of DS-1000's audits")
    arguments = parser.parse_args()
    try:
        if arguments.hub:
            from arraygym.integrations.verifiers.hub import stage

            print(*stage(ROOT, arguments.hub), sep="\n")
            return 0
        if arguments.ds1000:
            audit.INDEX.write_text(audit.index_of(problems(locate(arguments.ds1000)).values()))
            return 0
        faults = build(write=not arguments.check)
    except (ArraygymError, OSError) as error:
        faults = [str(error)]
    for fault in faults:
        print(f"build_tasks.py: {fault}", file=sys.stderr)
    return int(bool(faults))


def build(*, write: bool) -> list[str]:
    """The faults found. Nothing is written unless every task verifies."""
    suites = {suite: load(suite) for suite in SUITES}
    files = {ROOT / "docs" / "gallery.md": gallery(suites)}
    faults, outdated = [], []
    with Grader(cache=False) as grader, Grader(cache=False) as other:
        for suite, tasks in suites.items():
            fixed = [*tasks, *load(suite, split="validation")]
            findings = progress(check(fixed, grader, attack=False), len(fixed), "task")
            faults += [f"{found.task.id}: {fault}" for found in findings for fault in found.faults]
            if faults:
                return faults
            print(f"{suite}: {len(fixed)} fixed tasks verified")
            if suite not in WITH_A_FILE:
                continue
            fresh = rows(tasks, grader, other, faults)
            path = ROOT / "tasks" / f"{suite}.jsonl"
            # Within tolerance a file stays as it is, so that another BLAS makes no diff.
            if reason := stale(path, fresh, tasks):
                outdated.append(f"{path.name} is stale: {reason}")
                files[path] = serialise(fresh)
    page = ROOT / "docs" / "gallery.md"
    if not page.exists() or page.read_text(encoding="utf-8") != files[page]:
        outdated.append(f"{page.name} is stale")
    if write and not faults:
        for path, text in files.items():
            path.write_text(text, encoding="utf-8")
        return []
    return faults or [f"{reason}. Run: python build_tasks.py" for reason in outdated]


if __name__ == "__main__":
    sys.exit(main())
