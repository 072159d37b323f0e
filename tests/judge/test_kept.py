"""Answer keys, and which problems can be graded, are found out once and kept on disk."""

import json
import os
import random
from collections import Counter
from types import SimpleNamespace

import pytest
from support import problems as p

import arraygym
from arraygym.core import disk
from arraygym.core.limits import Limits
from arraygym.core.messages import JudgeSettings
from arraygym.core.task import Program, Rules
from arraygym.grading.gradable import gradable
from arraygym.judge.kept import Kept
from arraygym.judge.prepared import Ungradable
from arraygym.sandbox.confine import readable
from arraygym.suites import ds1000


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ARRAYGYM_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def entries(cache):
    """An entry that is written again is another file."""
    return {path: path.stat().st_ino for path in cache.glob("*/*/*")}


def screened(problems, **options):
    left_out = Counter()
    ds1000._task.cache_clear()  # As in a new process.
    with arraygym.Grader(ds1000=problems, workers=1, **options) as grader:
        tasks = arraygym.load("ds1000", ds1000=problems)
        kept = [t.id for t in gradable(tasks, grader, left_out=left_out, literal=False)]
        return kept, left_out, grader.grade(p.SCRIPT, p.RIGHT), grader.grade(p.SCRIPT, "result = a")


def test_a_second_run_builds_nothing_and_a_damaged_entry_is_built_again(problems, cache):
    first, written = screened(problems), entries(cache)
    assert p.SCRIPT in first[0] and not {p.BROKEN, p.ONE_CASE} & set(first[0])
    assert (first[2].reward, first[3].reward) == (1, 0) and len(written) > len(p.PROBLEMS)
    assert screened(problems) == first and entries(cache) == written
    contents = [path.read_bytes() for path in written]
    for number, (path, data) in enumerate(zip(written, contents, strict=True)):
        flipped = data[:-1] + bytes([data[-1] ^ 1])
        path.write_bytes([b"", data[:-1], flipped, contents[number - 1]][number % 4])
    assert screened(problems) == first
    assert all(inode != written[path] for path, inode in entries(cache).items())


def test_a_changed_task_or_package_gets_a_new_key(cache, tmp_path, monkeypatch):
    def reward(factor, reply, **options):
        row = {"id": "a/b", "prompt": "?", "setup": "a = 1", "cases": ["a = 2"]}
        (tmp_path / "t.jsonl").write_text(json.dumps(row | {"reference": f"result = a * {factor}"}))
        with arraygym.Grader(tasks=tmp_path / "t.jsonl", workers=1, **options) as grader:
            return grader.grade("a/b", reply).reward, len(entries(cache))

    assert reward(2, "result = a * 2", cache=False) == (1, 0)
    assert reward(2, "result = a * 2") == (1, 1)
    assert reward(3, "result = a * 2") == (0, 2)
    (tmp_path / "site" / "yaml").mkdir(parents=True)
    (tmp_path / "site" / "yaml" / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path / "site")
    for version, count in [("1.0", 3), ("1.0", 3), ("2.0", 4)]:
        (tmp_path / "site" / f"pyyaml-{version}.dist-info").mkdir(exist_ok=True)
        assert reward(3, "result = a * 3") == (1, count)


def test_a_solution_cannot_reach_the_cache(problems, cache):
    with arraygym.Grader(ds1000=problems, workers=1) as grader:
        assert grader.grade(p.SCRIPT, f"import os\nopen(os.__file__).read()\n{p.RIGHT}").reward == 1
        *_, file = written = entries(cache)
        for action, path in [
            ("open({!r}, 'rb').read()", file),
            ("open({!r}, 'a')", file),
            ("os.remove({!r})", file),
            ("os.truncate({!r}, 0)", file),
            ("os.link({!r}, 'copy')", file),
            ("os.listdir({!r})", file.parent),
            ("open({!r}, 'w')", file.with_name("new")),
        ]:
            verdict = grader.grade(p.SCRIPT, f"import os\n{action.format(str(path))}\n{p.RIGHT}")
            assert verdict.detail.startswith(("PermissionError", "FileNotFoundError", "OSError"))
    assert entries(cache) == written


def builds(folder, *, unconfinable=None, reason=None, **parts):
    """How often a key is built, of two times that it is asked for."""
    task, built = (
        SimpleNamespace(program=Program(**parts), official=False, name_mistakes=True, seed=0),
        [],
    )
    settings = JudgeSettings("strict", Limits(), False, cache_folder=str(folder))

    def build():
        built.append(1)
        if reason:
            raise Ungradable(reason)
        return b"key"

    for _ in range(2):
        kept = Kept(settings, SimpleNamespace(unconfinable=unconfinable, backend="landlock"))
        try:
            assert kept.get(task, "key", build) == b"key"
        except Ungradable as error:
            assert str(error) == reason
    return len(built)


def test_nothing_is_kept_or_trusted_where_a_solution_or_another_user_could_reach_it(
    cache, monkeypatch
):
    assert builds(cache) == 1
    assert builds(cache, unconfinable="no Landlock") == 2
    assert builds(cache, rules=Rules(libraries=("mine",))) == 2
    with monkeypatch.context() as patch:
        patch.setattr(readable, "files", lambda: [str(cache.parent)])
        assert builds(cache) == 2
    assert builds(cache) == 0
    next(cache.iterdir()).chmod(0o777)
    assert builds(cache) == 2


def test_a_folder_that_cannot_be_made_costs_only_time(tmp_path):
    (tmp_path / "file").touch()
    assert builds(tmp_path / "file") == 2


@pytest.mark.parametrize(
    ("reason", "count"),
    [
        ("torch cannot be imported (No module named 'torch')", 1),
        ("torch cannot be imported (libtorch.so: failed to map segment)", 2),
        ("its reference fails on the installed libraries (MemoryError)", 2),
        ("its reference fails (slept or waited for more than the limit of 5 s)", 2),
    ],
)
def test_what_a_busy_machine_can_cause_is_not_kept(cache, reason, count):
    assert builds(cache, reason=reason) == count


def test_the_store_keeps_within_its_bound_and_keeps_what_is_in_use(cache, monkeypatch):
    monkeypatch.setattr(disk, "_SHELVES", 4)
    monkeypatch.setattr(disk, "MOST_BYTES", 400_000)
    store, rng = disk.Store(cache), random.Random(0)
    store.put("in use", b"kept")
    for number in range(300):
        for path in entries(cache):  # The file system's clock may be coarse.
            os.utime(path, ns=(0, path.stat().st_mtime_ns - 10**9))
        assert store.get("in use") == b"kept"
        store.put(number, value := bytes(rng.randrange(30_000)))
        assert store.get(number) == value
        assert sum(path.stat().st_size for path in entries(cache)) <= 400_000
    assert store.get(0) is None and len(entries(cache)) > 12
    store.put("huge", bytes(100_000))
    assert store.get("huge") is None
