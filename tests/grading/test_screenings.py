"""Which problems can be graded is found out once, and kept on disk."""

import os
from collections import Counter
from dataclasses import replace

import pytest
from support import problems as p

import arraygym
from arraygym.grading.gradable import gradable
from arraygym.grading.screenings import Screening, Screenings

EVERY = len(p.PROBLEMS)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ARRAYGYM_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def screen(cache, monkeypatch):
    """Gives the ids that are kept, why the others are not, and how many had to be run."""
    run, inspect = [], arraygym.Grader.inspect
    monkeypatch.setattr(arraygym.Grader, "inspect", lambda g, i: run.append(i) or inspect(g, i))

    def screen(grader, **options):
        run.clear()
        left_out, tasks = Counter(), arraygym.load("ds1000", ds1000=grader.settings.ds1000)
        kept = [task.id for task in gradable(tasks, grader, left_out=left_out, **options)]
        return kept, left_out, len(run)

    return screen


def test_a_second_run_screens_nothing_and_keeps_the_same(screen, grader, problems):
    kept, left_out, run = screen(grader)
    assert p.BROKEN not in kept and p.ONE_CASE in kept and run == EVERY
    with arraygym.Grader(ds1000=problems) as second:
        assert screen(second) == (kept, left_out, 0)
        kept, _, run = screen(second, literal=False)
    assert p.ONE_CASE not in kept and run == 0


def test_a_changed_problem_is_screened_again(screen, grader, tmp_path):
    screen(grader)
    rows = [
        {**row, "reference_code": p.RIGHT} if row is p.PROBLEMS[4] else row for row in p.PROBLEMS
    ]
    with arraygym.Grader(ds1000=p.write_problems(tmp_path / "mended.jsonl", rows)) as mended:
        kept, _, run = screen(mended)
    assert p.BROKEN in kept and run == 1


def test_another_protocol_or_package_screens_again(screen, grader, problems, tmp_path, monkeypatch):
    screen(grader)
    with arraygym.Grader(ds1000=problems, protocol="official") as official:
        assert screen(official)[2] == EVERY
    (tmp_path / "site" / "yaml").mkdir(parents=True)
    (tmp_path / "site" / "yaml" / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path / "site")
    for version, expected in [("1.0", EVERY), ("1.0", 0), ("2.0", EVERY)]:
        (tmp_path / "site" / f"pyyaml-{version}.dist-info").mkdir(exist_ok=True)
        with arraygym.Grader(ds1000=problems) as other:
            assert screen(other)[2] == expected


def test_a_damaged_or_unwritable_cache_costs_only_time(screen, grader, cache, monkeypatch):
    kept, left_out, _ = screen(grader)
    (file,) = cache.rglob("*.jsonl")
    file.write_bytes(b"\xff\x00\n[1, 2, 3]\n{}" + file.read_bytes()[:-9])
    assert screen(grader) == (kept, left_out, 1)
    assert screen(grader) == (kept, left_out, 0)
    monkeypatch.setenv("ARRAYGYM_CACHE", str(file))
    assert screen(grader) == screen(grader) == (kept, left_out, EVERY)


@pytest.mark.parametrize("action", ["open({!r}).read()", "open({!r}, 'a')", "os.remove({!r})"])
def test_a_solution_cannot_reach_the_file(screen, grader, cache, action):
    screen(grader)
    (file,) = cache.rglob("*.jsonl")
    verdict = grader.grade(p.SCRIPT, f"import os\n{action.format(os.fspath(file))}\n{p.RIGHT}")
    assert verdict.detail.startswith(("PermissionError", "FileNotFoundError"))
    assert screen(grader)[2] == 0


def test_nothing_is_kept_or_trusted_without_confinement(screen, grader, monkeypatch):
    screen(grader)
    machine = replace(grader.describe(), unconfinable="no Landlock")
    monkeypatch.setattr(arraygym.Grader, "describe", lambda _: machine)
    assert screen(grader)[2] == screen(grader)[2] == EVERY


@pytest.mark.parametrize(
    ("reason", "lasting"),
    [
        ("torch cannot be imported (No module named 'torch')", True),
        ("torch cannot be imported (libtorch.so: failed to map segment)", False),
        ("its reference fails on the installed libraries (MemoryError)", False),
        ("its reference fails (slept or waited for more than the limit of 5 s)", False),
    ],
)
def test_what_a_busy_machine_can_cause_is_not_kept(problems, tmp_path, reason, lasting):
    task = arraygym.load("ds1000", ds1000=problems)[0]
    Screenings(tmp_path / "file").put(task, Screening(reason))
    assert bool(Screenings(tmp_path / "file").get(task)) == lasting


def test_the_default_folder_is_the_users_own(grader, tmp_path, monkeypatch):
    monkeypatch.delenv("ARRAYGYM_CACHE")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "usual"))
    list(gradable(arraygym.load("ds1000-numpy", ds1000=grader.settings.ds1000)[:1], grader))
    assert list((tmp_path / "usual" / "arraygym" / "gradable").iterdir())
