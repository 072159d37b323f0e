"""The cache that spares each process the parsing of our task files."""

import pytest
from support import problems as p

import arraygym
from arraygym.sandbox.confine import readable
from arraygym.suites import ds1000
from arraygym.suites.authoring import compiled, files
from arraygym.suites.ds1000 import problem

HELPER = "def twice(x):\n    return {} * x\n"
FAMILY = """\
from arraygym import task

from .helper import twice as double

@task(difficulty=2)
class Doubled:
    def reference(a):
        return double(a)
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Loads the family's file as a new process would."""
    monkeypatch.setenv("ARRAYGYM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(compiled, "tasks_folder", lambda: tmp_path)
    (tmp_path / "helper.py").write_text(HELPER.format(2))
    (tmp_path / "family.py").write_text(FAMILY)

    def load():
        files._bundled.cache_clear()
        compiled._stamp.cache_clear()
        return files._bundled(tmp_path / "family.py")

    yield load
    compiled._stamp.cache_clear()


def test_a_second_load_gives_the_same_without_parsing(load, monkeypatch):
    first = load()
    monkeypatch.delattr(files._Loader, "load")
    second = load()
    assert (second.definitions, second.classes) == (first.definitions, first.classes)
    family = second.values["Doubled"]
    assert (family.reference(4), family.options.difficulty) == (8, 2)


def test_a_change_to_another_file_of_the_folder_shows(load, tmp_path):
    load()
    (tmp_path / "helper.py").write_text(HELPER.format(3))
    assert "3 * x" in load().definitions["twice"]


@pytest.mark.parametrize("content", [b"", b"\xe9\x02", b"N"])
def test_a_damaged_cache_is_made_anew(load, tmp_path, content):
    load()
    entries = list(tmp_path.glob("cache/*/*/*"))
    for entry in entries:
        entry.write_bytes(content)
    assert load().values["Doubled"].reference(4) == 8
    assert entries and all(entry.read_bytes() != content for entry in entries)


def test_no_solution_is_kept_where_a_solution_could_read_it(load, tmp_path, monkeypatch):
    monkeypatch.setattr(readable, "files", lambda: [str(tmp_path)])
    assert load().values["Doubled"].reference(4) == 8
    assert not list(tmp_path.glob("cache/*/*/*"))


def test_a_problem_is_taken_apart_once_and_again_when_it_changes(tmp_path, monkeypatch):
    def task(reference):
        ds1000._task.cache_clear()
        file = p.write_problems(tmp_path / f"{len(loaded)}.jsonl", [p.problem(9000, "", reference)])
        loaded.extend(arraygym.load("ds1000", ds1000=file))
        return loaded[-1]

    loaded = []
    first = task("result = a * k")
    assert task("result = k * a").reference == "result = k * a"
    monkeypatch.delattr(problem, "_task")
    assert (again := task("result = a * k")) == first and again.program == first.program
