import json

import pytest

from arraygym.files.answers import read_answers
from arraygym.suites import Registry


@pytest.fixture
def registry(problems):
    return Registry(ds1000=problems)


@pytest.fixture
def notes():
    return []


@pytest.fixture
def read(registry, notes, tmp_path):
    """Reads rows as JSON Lines, or text or bytes as they are, or a path."""

    def run(content, suite=None, **options):
        path = tmp_path / "answers"
        if isinstance(content, list):
            content = "".join(json.dumps(row) + "\n" for row in content)
        if isinstance(content, str | bytes):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        else:
            path = content
        return list(read_answers(path, registry, suite, on_note=notes.append, **options))

    return run
