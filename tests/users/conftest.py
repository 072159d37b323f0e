import json
from pathlib import Path

import pytest

import arraygym

EXAMPLE = Path(__file__).parents[2] / "examples" / "own_tasks.jsonl"


@pytest.fixture
def rows():
    return [json.loads(line) for line in EXAMPLE.read_text().splitlines()]


@pytest.fixture
def write(tmp_path):
    def write(content, name="mine.jsonl"):
        text = content if isinstance(content, str) else "\n".join(map(json.dumps, content))
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


@pytest.fixture(scope="session")
def example():
    return EXAMPLE


@pytest.fixture(scope="module")
def own():
    with arraygym.Grader(tasks=EXAMPLE, workers=1) as grader:
        yield grader
