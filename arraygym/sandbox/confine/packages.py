"""Let solutions read the further packages that a task names, and what those depend on.

Nothing of them is imported here, where the process is not yet confined.
"""

from __future__ import annotations

import importlib.util
import os
import re
import sys
from collections.abc import Iterator, Sequence

from .kernel import READ, READ_DIR
from .readable import link_targets

_OPTIONAL = re.compile(r";.*\bextra\b")
_OURS = os.path.dirname(os.path.dirname(os.path.dirname(os.path.realpath(__file__))))


def allow(packages: Sequence[str], folders: Sequence[str]) -> list[tuple[str, int]]:
    """The rules for files. `folders` are searched too, after the interpreter's own."""
    if not packages:
        return []
    sys.path += [folder for folder in folders if folder not in sys.path]
    # Our own package holds the answers to our tasks, and a user's package may depend on it.
    paths = {path for path in _paths(packages) if os.path.realpath(path) != _OURS}
    rules = [(real, READ) for path in sorted(paths) for real in (path, *link_targets(path))]
    return rules + [(folder, READ_DIR) for folder in sorted(set(map(os.path.dirname, paths)))]


def _paths(packages: Sequence[str]) -> Iterator[str]:
    from importlib import metadata  # It is slow to import, and few tasks need it.

    for name in packages:
        if spec := importlib.util.find_spec(name):
            yield from spec.submodule_search_locations or filter(None, [spec.origin])
    owners = metadata.packages_distributions()
    pending = [owner for name in packages for owner in owners.get(name, ())]
    for name in pending:  # It grows by what each distribution requires.
        if name.lower().startswith("arraygym"):
            continue
        for distribution in metadata.distributions(name=name):
            tops = {file.parts[0] for file in distribution.files or ()} - {"..", "__pycache__"}
            yield from (str(distribution.locate_file(top)) for top in tops)
            needed = (line for line in distribution.requires or () if not _OPTIONAL.search(line))
            pending += sorted({re.split(r"[^\w.-]", line)[0] for line in needed} - set(pending))
