"""Staging, and the way from a staged folder to a user's run."""

import contextlib
import importlib.util
import json
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import hatchling.build
import pytest
import tomllib
import verifiers.v1 as vf
from support.model_server import model_server, read_traces, reward
from support.rollouts import roll_out_apart

import arraygym
from arraygym.core.verdict import STATUSES
from arraygym.integrations.verifiers.hub import stage

ROOT = Path(__file__).resolve().parents[2]
NAMES = sorted(path.parent.name for path in ROOT.glob("environments/*/pyproject.toml"))


def project(folder):
    return tomllib.loads((folder / "pyproject.toml").read_text())["project"]


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def hub_archive(folder):
    """The files that `prime env push` puts into its source archive."""

    def kept(path):
        *folders, name = path.relative_to(folder).parts
        if path.is_symlink() or any(part.startswith(".") for part in (*folders, name)):
            return False
        if not folders:
            return name in ("README.md", "pyproject.toml") or name.endswith(".py")
        dropped = ("dist", "build", "outputs", "__pycache__")
        return not any(part in dropped or part.endswith(".egg-info") for part in folders)

    return {name: data for name, data in contents(folder).items() if kept(folder / name)}


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def venv_without_arraygym(folder):
    """A new environment that borrows this one's other packages, which take minutes to install."""
    venv.create(folder, symlinks=True, with_pip=not importlib.util.find_spec("pip"))
    borrowed = folder / "borrowed"
    borrowed.mkdir()
    ours = ("arraygym", "__editable__", "pip-", *NAMES)
    for site in (Path(entry) for entry in sys.path if entry.endswith("-packages")):
        for entry in site.glob("*"):
            if not entry.name.startswith(ours) and not (borrowed / entry.name).exists():
                (borrowed / entry.name).symlink_to(entry)
    (site,) = folder.glob("lib/*/site-packages")
    (site / "borrowed.pth").write_text(str(borrowed))
    return folder / "bin" / "python", site


@pytest.fixture(scope="module")
def staged(tmp_path_factory):
    destination = tmp_path_factory.mktemp("hub")
    assert stage(ROOT, destination) == [destination / name for name in NAMES]
    return destination


@pytest.mark.parametrize("name", NAMES)
def test_the_source_archive_holds_the_whole_environment(staged, name):
    archive = hub_archive(staged / name)
    assert set(contents(staged / name)) - set(archive) == {".staged.json"}
    assert {path.partition("/")[0] for path in archive} == {"README.md", "pyproject.toml", name}
    assert archive[f"{name}/LICENSE"] == (ROOT / "LICENSE").read_bytes()
    for path in ROOT.glob("tasks/*/*.py"):
        assert archive[f"{name}/_arraygym/{path.relative_to(ROOT)}"] == path.read_bytes()


@pytest.mark.parametrize("name", NAMES)
def test_the_metadata_follows_the_projects(name):
    ours, root = project(ROOT / "environments" / name), project(ROOT)
    assert ours["name"] == name.replace("_", "-")
    assert ours["description"] and ours["tags"] and "dynamic" not in ours
    for field in ("license", "requires-python"):
        assert ours[field] == root[field]
    extras = root["optional-dependencies"]
    unused = () if "ds1000" in name else ("datasets", "huggingface_hub")
    unused += () if name == "custom_tasks" else ("pyarrow",)
    unused += ("backports.zstd",)  # Only Inspect's logs need it.
    needed = [
        requirement for requirement in root["dependencies"] if not requirement.startswith(unused)
    ]
    assert sorted(ours["dependencies"]) == sorted(needed)
    assert ours.get("optional-dependencies", {}).items() <= extras.items()


@pytest.mark.parametrize("name", NAMES)
def test_the_readme_loads_the_environment_from_python(name, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "examples" / "own_tasks.jsonl", "mine.jsonl")
    readme = (ROOT / "environments" / name / "README.md").read_text()
    exec(readme.partition("```python\n")[2].partition("```")[0], names := {})
    assert type(names["env"]).__name__ == "CodeEnv"
    assert type(names["env"].taskset).__module__ == f"{name}.taskset"


@pytest.mark.parametrize("name", NAMES)
def test_the_readme_names_every_option_and_metric(name):
    readme = (ROOT / "environments" / name / "README.md").read_text()
    options = set(vf.taskset_config_type(name).model_fields) - set(vf.TasksetConfig.model_fields)
    words = [*(f"taskset.{option}" for option in options), *STATUSES, "attempts", "correct"]
    words += ["max_tool_calls", "tool_calls", "taskset.task.server"]
    assert [word for word in words if f"`{word}`" not in readme] == []


@pytest.mark.slow
@pytest.mark.parametrize("kept", ["numpy_tasks", "pandas_tasks"])
def test_rebuilt_wheels_run_without_arraygym_and_outlive_each_other(
    staged, tmp_path, monkeypatch, kept
):
    suite = kept.replace("_", "-")
    monkeypatch.delenv("PYTHONPATH", raising=False)
    for name in (kept, "sklearn_tasks"):
        with contextlib.chdir(write(tmp_path / "sources" / name, hub_archive(staged / name))):
            hatchling.build.build_wheel(str(tmp_path / "wheels"))
    shutil.rmtree(tmp_path / "sources")
    python, site = venv_without_arraygym(tmp_path / "venv")
    install = ["-m", "pip", "install", "--no-index", "--no-compile"]
    run(python, *install, *tmp_path.glob("wheels/*"), cwd=tmp_path)
    installed = contents(site / kept)
    assert (site / "sklearn_tasks" / "_arraygym").is_dir()
    run(python, "-m", "pip", "uninstall", "--yes", "sklearn-tasks", cwd=tmp_path)
    assert contents(site / kept) == installed and "LICENSE" in installed
    script = "from importlib.util import find_spec as f; print(f('arraygym'), f('sklearn_tasks'))"
    assert run(python, "-c", script, cwd=tmp_path) == "None None\n"

    task = arraygym.load(suite)[-1]
    answers = next(site.glob(f"{kept}/_arraygym/tasks/{kept}/*.py"))
    replies = [task.reference, "result = 0", f"result = open({str(answers)!r}).read()"]
    with model_server(lambda messages: replies.pop()) as url:
        config = {"taskset": {"id": suite, "ids": [task.id]}}
        done = roll_out_apart(config, url, cwd=tmp_path, python=python, limit=1, rollouts=3)
    assert done.returncode == 0, done.stderr
    traces, file = read_traces(tmp_path / "outputs")
    assert sorted(map(reward, traces)) == [0, 0, 1]

    run(python, "-m", f"{kept}._arraygym", "grade", file, "--out", "verdicts", cwd=tmp_path)
    rows = [json.loads(line) for line in (tmp_path / "verdicts").read_text().splitlines()]
    assert [row["reward"] for row in rows] == [reward(trace) for trace in traces]
    assert sum("PermissionError" in row["detail"] for row in rows) == 1


@pytest.fixture
def checkout(tmp_path):
    files = {
        "LICENSE": b"MIT",
        "arraygym/__init__.py": b"",
        "arraygym/old/deep/module.py": b"old",
        "arraygym/__pycache__/module.pyc": b"compiled",
        "arraygym/.secret": b"hidden",
        "tasks/task.py": b"from arraygym.suites import task\n",
    }
    for name in ("one", "two"):
        files |= {
            f"environments/{name}/README.md": b"About",
            f"environments/{name}/pyproject.toml": b"[project]",
            f"environments/{name}/{name}/__init__.py": b"from arraygym.a import b\n",
            f"environments/{name}/{name}/inner/c.py": b"from arraygym import d\n",
        }
    return write(tmp_path / "checkout", files)


def test_only_the_environments_own_imports_are_rewritten(checkout, tmp_path):
    one, _ = stage(checkout, tmp_path / "new" / "hub")
    assert contents(one / "one") == {
        "LICENSE": b"MIT",
        "__init__.py": b"from ._arraygym.a import b\n",
        "inner/c.py": b"from .._arraygym import d\n",
        "_arraygym/__init__.py": b"",
        "_arraygym/old/deep/module.py": b"old",
        "_arraygym/tasks/task.py": b"from arraygym.suites import task\n",
    }


def test_staging_again_updates_its_own_files_and_keeps_the_rest(checkout, tmp_path):
    hub = tmp_path / "hub"
    stage(checkout, hub)
    theirs = {
        "notes.txt": b"mine",
        "one/.prime/.env-metadata.json": b"{}",
        "one/dist/one.whl": b"wheel",
        "two/two/_arraygym/old/notes.txt": b"mine",
    }
    write(hub, theirs)
    shutil.rmtree(checkout / "arraygym" / "old")
    write(checkout, {"arraygym/new.py": b"new", "tasks/task.py": b"changed"})
    stage(checkout, hub)
    stage(checkout, tmp_path / "fresh")
    assert contents(hub) == contents(tmp_path / "fresh") | theirs
    assert not (hub / "one/one/_arraygym/old").exists()


@pytest.mark.parametrize(
    "name, message",
    [
        ("two/pyproject.toml", "pyproject.toml has been changed since it was staged"),
        ("two/two/_arraygym/old/deep/module.py", "module.py has been changed since it was staged"),
        ("two/two/_arraygym/new.py", "new.py was not staged"),
        ("two/.staged.json", "two is not empty, and was not made by staging"),
    ],
)
def test_someone_elses_work_stops_staging_before_any_change(checkout, tmp_path, name, message):
    hub = tmp_path / "hub"
    stage(checkout, hub)
    before = contents(write(hub, {name: b"mine"}))
    shutil.rmtree(checkout / "arraygym" / "old")
    write(checkout, {"arraygym/new.py": b"new"})
    with pytest.raises(arraygym.InputError, match=message):
        stage(checkout, hub)
    assert contents(hub) == before


def test_a_folder_that_was_not_staged_is_left_alone(checkout, tmp_path):
    hub = write(tmp_path / "hub", {"two/notes.txt": b"mine"})
    with pytest.raises(arraygym.InputError, match="was not made by staging"):
        stage(checkout, hub)
    assert contents(hub) == {"two/notes.txt": b"mine"}


def test_staging_does_not_follow_a_link_out_of_its_folder(checkout, tmp_path):
    one, _ = stage(checkout, tmp_path / "hub")
    moved = (one / "one/_arraygym/old").rename(tmp_path / "moved")
    (one / "one/_arraygym/old").symlink_to(moved)
    shutil.rmtree(checkout / "arraygym" / "old")
    with pytest.raises(arraygym.InputError, match="leads to"):
        stage(checkout, tmp_path / "hub")
    assert contents(moved) == {"deep/module.py": b"old"}


@pytest.mark.parametrize(
    "source, destination, message",
    [
        (".", "environments", "environments is among what is copied"),
        (".", "tasks/hub", "tasks is among what is copied"),
        (".", "environments/../../file", "Not a directory"),
        ("tasks", "hub", "is not a checkout of arraygym"),
    ],
)
def test_a_wrong_folder_is_named(checkout, tmp_path, source, destination, message):
    before = contents(write(tmp_path, {"file": b"mine"}))
    with pytest.raises(arraygym.InputError, match=message):
        stage(checkout / source, checkout / destination)
    assert contents(tmp_path) == before
