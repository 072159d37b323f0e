"""Suites are loaders of tasks. This module finds a task by its id, and a suite by its name."""

from __future__ import annotations

import difflib
import functools
import importlib
import itertools
import os
import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any, Literal, cast, overload

from ..errors import InputError
from ..task import Task

DS1000_PREFIX = "ds1000/"
SUITES = ("ds1000-numpy", "sklearn-tasks", "numpy-tasks", "ds1000")
_OWN = {"sklearn": "sklearn-tasks", "numpy": "numpy-tasks"}
_OWN_ID = re.compile(r"(sklearn|numpy)/([a-z0-9-]+)(?:@(0|[1-9][0-9]{0,19}))?")

Path = str | os.PathLike[str]


@overload
def load(suite: str, *, split: Literal["test"] = "test", **options: Any) -> list[Task]: ...
@overload
def load(suite: str, *, split: Literal["train"], **options: Any) -> Iterator[Task]: ...
def load(suite: str, *, split: str = "test", **options: Any) -> list[Task] | Iterator[Task]:
    """The tasks of a suite: a list for `split="test"`, an endless iterator for `"train"`.

    Nothing is run, so the list includes tasks that cannot be graded on the installed libraries.

    Keyword Args:
        seed: Which stream of variants the train split is.
        categories: Keep these categories. For DS-1000 they are its libraries.
        difficulties: Keep these difficulties, of 1 to 3.
        perturbations: Keep these forms, such as `"Origin"` and `"Semantic"`.
        ids: Keep these tasks, in any split. A variant's id keeps its family in the train split.
        hold_out: Leave out these families, such as `"sklearn/roc-auc"`, with all their forms.
        ds1000: A local DS-1000 file.
    """
    tasks = select(suite, split=split, **options)
    return tasks if split == "train" else list(tasks)


def select(
    suite: str,
    *,
    split: str = "test",
    seed: int = 0,
    categories: Collection[str] = (),
    difficulties: Collection[int] = (),
    perturbations: Collection[str] = (),
    ids: Collection[str] | None = None,
    hold_out: Collection[str] = (),
    ds1000: Path | None = None,
) -> Iterator[Task]:
    """`load`, lazily. The options are checked at once."""
    check_suite(suite)
    if split not in ("test", "train"):
        raise InputError(f'split must be "test" or "train", not {split!r}')
    if split == "train" and suite not in _OWN.values():
        raise InputError(f"{suite} has no train split. Use sklearn-tasks or numpy-tasks.")
    entries = everything = _catalogue(suite, split, ds1000)
    if not entries:
        raise InputError(f"the DS-1000 file has no problem of {suite}")
    for name, wanted in [
        ("category", categories),
        ("difficulty", difficulties),
        ("perturbation", perturbations),
    ]:
        if kept := _known(name, wanted, {entry[name] for entry in everything}):
            entries = [entry for entry in entries if entry[name] in kept]
    held = {_family(_qualified(suite, name), ds1000) for name in _listed(hold_out)}
    entries = [entry for entry in entries if entry["family"] not in held]
    chosen = [entry["id"] for entry in entries]
    if ids is not None:
        # One list may serve several suites.
        others = {*_OWN, "ds1000"} - {everything[0]["id"].partition("/")[0]}
        ours = [task_id for task_id in _listed(ids) if task_id.partition("/")[0] not in others]
        families = {task_id: _family(task_id, ds1000) for task_id in ours}
        if split == "train":
            chosen = [task_id for task_id in chosen if task_id in families.values()]
        else:
            left = {entry["family"] for entry in entries}
            drawn = [i for i, family in families.items() if "@" in i and family in left]
            chosen = [task_id for task_id in chosen if task_id in families] + drawn
    if not chosen:
        raise InputError(f"no task of {suite} is left by these filters")
    return (find(i, ds1000=ds1000) for i in (_stream(chosen, seed) if split == "train" else chosen))


def find(task_id: str, *, ds1000: Path | None = None) -> Task:
    check_id(task_id, ds1000=ds1000)
    if task_id.startswith(DS1000_PREFIX):
        task: Task = _loader("ds1000").task(int(task_id.removeprefix(DS1000_PREFIX)), ds1000)
        return task
    return _own_task(task_id)


def check_id(task_id: str, *, ds1000: Path | None = None) -> None:
    """Raise `InputError` for an unknown id, without building its task."""
    _family(task_id, ds1000)


def check_suite(suite: str) -> None:
    if suite not in SUITES:
        raise InputError(f'unknown suite "{suite}".{_hint(suite, SUITES)} {_choices(SUITES)}')


def contains(suite: str, task_id: str, *, ds1000: Path | None = None) -> bool:
    if suite in _OWN.values() or not task_id.startswith(DS1000_PREFIX):
        return _OWN.get(task_id.partition("/")[0]) == suite
    check_id(task_id, ds1000=ds1000)
    return suite == "ds1000" or _loader("ds1000").entries(ds1000)[task_id]["category"] == "Numpy"


def _loader(suite: str) -> Any:
    """Loaders are imported late, so that `import arraygym` stays light."""
    return importlib.import_module(f"{__name__}.{suite.replace('-', '_')}")


def _catalogue(suite: str, split: str, ds1000: Path | None) -> list[dict[str, Any]]:
    """What the filters need to know of each task, or in the train split of each family."""
    if suite not in _OWN.values():
        entries = _loader("ds1000").entries(ds1000).values()
        return [entry for entry in entries if suite == "ds1000" or entry["category"] == "Numpy"]
    loader = _loader(suite)
    slugs = loader.all_families() if split == "train" else loader.test_slugs()
    return [
        {
            "id": f"{loader.PREFIX}/{slug}",
            "family": f"{loader.PREFIX}/{family.slug}",
            "category": family.options.category,
            "difficulty": family.options.difficulty,
            "perturbation": None if split == "train" else loader.form_of(family, slug),
        }
        for slug, family in slugs.items()
    ]


def _family(task_id: str, ds1000: Path | None) -> str:
    known: Iterable[str] = ()
    if not isinstance(task_id, str):
        raise InputError(f'a task id is a string such as "ds1000/300", not {task_id!r}')
    prefix = task_id.partition("/")[0]
    if task_id.startswith(DS1000_PREFIX):
        entries = _loader("ds1000").entries(ds1000)
        if task_id in entries:
            return str(entries[task_id]["family"])
        ends = " to ".join(list(entries)[:: max(len(entries) - 1, 1)])
        raise InputError(f'unknown task "{task_id}". The DS-1000 file has {ends}.')
    if prefix in _OWN:
        loader = _loader(_OWN[prefix])
        parts = _OWN_ID.fullmatch(task_id)
        slugs = loader.all_families() if "@" in task_id else loader.test_slugs()
        if parts and parts[2] in slugs:
            return f"{prefix}/{slugs[parts[2]].slug}"
        known = [f"{prefix}/{slug}" + "@0" * ("@" in task_id) for slug in slugs]
    hint = _hint(task_id, known) or " Ids look like ds1000/300, sklearn/roc-auc or numpy/<name>."
    raise InputError(f'unknown task "{task_id}".{hint}')


def _qualified(suite: str, family: str) -> str:
    """The id of a family's member, from the family's name with or without its prefix."""
    prefix = next((p for p, name in _OWN.items() if name == suite), "ds1000")
    name = family if "/" in family else f"{prefix}/{family}"
    own = name.partition("/")[0] in _OWN
    known = _loader(suite).all_families() if suite in _OWN.values() else ()
    return f"{name}@0" if own and name.partition("/")[2] in known else name


@functools.lru_cache(maxsize=1024)
def _own_task(task_id: str) -> Task:
    prefix, _, name = task_id.partition("/")
    slug, _, number = name.partition("@")
    loader = _loader(_OWN[prefix])
    if number:
        return cast(Task, loader.variant(loader.all_families()[slug], int(number)))
    return cast(Task, loader.fixed(loader.test_slugs()[slug], slug))


def _stream(families: list[str], seed: int) -> Iterator[str]:
    """Every family once a round, in a new order each round. Seeds share no stretch of draws."""
    from .authoring.family import number

    for turn in itertools.count():
        for family in sorted(families, key=lambda name: number("order", seed, turn, name)):
            yield f"{family}@{number('draw', seed, family) * 1000 + turn}"


def _listed(values: Any) -> list[Any]:
    return [values] if isinstance(values, str | int) else list(values)


def _known(name: str, wanted: Collection[Any], present: set[Any]) -> set[Any]:
    """The values of `present` that `wanted` names, in whatever case."""
    by_text = {_plain(value): value for value in present if value is not None}
    for value in _listed(wanted):
        if _plain(value) not in by_text:
            choices = _choices(sorted(map(str, by_text.values()))) if by_text else "It has none."
            raise InputError(f'unknown {name} "{value}" for this suite and split. {choices}')
    return {by_text[_plain(value)] for value in _listed(wanted)}


def _plain(value: object) -> str:
    text = str(value).lower().replace("_", "-")
    return {"scikit-learn": "sklearn", "torch": "pytorch"}.get(text, text)


def _hint(name: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(name, list(known), 1)
    return f' Did you mean "{close[0]}"?' if close else ""


def _choices(values: Iterable[str]) -> str:
    return f"Choose from: {', '.join(values)}."
