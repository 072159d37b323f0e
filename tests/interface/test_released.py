"""What commit 51e3945 offered is still offered. Additions pass; changes and removals fail."""

import json
from pathlib import Path

import pytest
from interface import surface

import arraygym
from arraygym.suites.authoring import task

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text())


def test_functions_take_the_released_arguments():
    now = surface.callables()
    for path, released in RELEASED["callables"].items():
        for name, (kind, default) in released.items():
            assert now[path][name][0] == kind, (path, name)
            assert default in ("required", now[path][name][1]), (path, name)
        positional = [name for name, (kind, _) in released.items() if "POSITIONAL" in kind]
        assert list(now[path])[: len(positional)] == positional, path
        added = [now[path][name] for name in now[path].keys() - released.keys()]
        assert all(default != "required" or kind.startswith("VAR") for kind, default in added), path


@pytest.mark.parametrize("part", ["classes", "flags"])
def test_nothing_is_removed(part):
    now = getattr(surface, part)()
    for name, members in RELEASED[part].items():
        assert set(members) <= set(now[name]), name


def test_environments_keep_their_exports_and_options():
    now = surface.environments()
    for name, released in RELEASED["environments"].items():
        assert set(released["exports"]) <= set(now[name]["exports"])
        assert released["options"].items() <= now[name]["options"].items()


@pytest.mark.parametrize("suite", surface.OWN_SUITES)
def test_task_ids_keep_their_example_and_their_answer(suite):
    """Adding a value to a knob redraws that family's variants. Add a family instead."""
    changed = []
    for family, recorded in RELEASED["families"][suite].items():
        *fixed, fingerprint = recorded.split()
        ids = [*fixed, *(f"{family}@{n}" for n in surface.VARIANTS)]
        if surface.fingerprint(ids) != fingerprint:
            changed.append(family)
    assert changed == []


def test_ds1000_ids(ds1000_file):
    for suite, numbers in [("ds1000", range(1000)), ("ds1000-numpy", range(291, 511))]:
        tasks = arraygym.load(suite, ds1000=ds1000_file)
        assert [task.id for task in tasks] == [f"ds1000/{number}" for number in numbers]


def test_keywords_that_no_signature_shows(problems):
    filters = {"categories": ["sets"], "difficulties": [2], "hold_out": [], "ids": None}
    assert next(arraygym.load("numpy-tasks", split="train", seed=1, **filters)).category == "sets"
    assert arraygym.load("ds1000-numpy", perturbations=["Surface"], ds1000=problems)
    options = {"data": None, "train_only": True, "decimals": 2, "no_loops": True, "function": "f"}
    marked = task(category="c", difficulty=1, typed=True, rtol=0.1, atol=0.1, **options)
    assert marked(type("Family", (), {})).options.decimals == 2
