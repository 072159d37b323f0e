"""Choose tasks from a suite: its splits, and the filters."""

from __future__ import annotations

import inspect
import itertools
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from numbers import Integral, Real
from typing import Any, Literal, cast, get_args, overload

from ..core.errors import InputError
from ..core.task import Task
from .prompts import as_insertion
from .protocol import Entry, FilePath, Split, Suite, did_you_mean
from .registry import Registry
from .seeds import number


@overload
def load(
    suite: FilePath, *, split: Literal["test", "validation"] = "test", **options: Any
) -> list[Task]: ...
@overload
def load(suite: FilePath, *, split: Literal["train"], **options: Any) -> Iterator[Task]: ...
def load(suite: FilePath, *, split: str = "test", **options: Any) -> list[Task] | Iterator[Task]:
    """The tasks of a suite: a list for the test and validation splits, endless for `"train"`.

    `suite` is a name, or the path of a task file. Nothing is graded, so the list includes tasks
    that cannot be graded on the installed libraries. A prompt that shows the example's result gets
    it by running the task's reference here, in the caller's process.

    Keyword Args:
        seed: Which variants are drawn, in the train split and with `variants`.
        variants: Give so many variants of each family of a fixed split, in place of its tasks.
        categories: Keep these categories. For DS-1000 they are its libraries.
        difficulties: Keep these difficulties.
        perturbations: Keep these forms, such as `"Origin"` and `"Semantic"`.
        ids: Keep these of the split's tasks, and these variants. In the train split, an id keeps
            its family.
        hold_out: Leave out these families, such as `"sklearn/roc-auc"`, with all their forms.
        note: Add each task's `note` to its prompt, as the environments do under `strict`.
        insertion: Pose tasks in DS-1000's insertion form: all of them if True, or a share from 0
            to 1 that their ids decide. Grading is the same, and published prompts do not change.
        ds1000: A local DS-1000 file.
    """
    known = [*list(inspect.signature(select).parameters)[2:], "ds1000"]
    if unknown := sorted(options.keys() - known):
        hint = did_you_mean(unknown[0], known)
        raise InputError(f'load has no option "{unknown[0]}".{hint} It has: {", ".join(known)}.')
    registry = Registry(ds1000=options.pop("ds1000", None))
    tasks = select(registry, suite, split=split, **options)
    return tasks if split == "train" else list(tasks)


def select(
    registry: Registry,
    name: FilePath,
    *,
    split: str = "test",
    seed: int = 0,
    variants: int | None = None,
    categories: Collection[str] = (),
    difficulties: Collection[int] = (),
    perturbations: Collection[str] = (),
    ids: Collection[str] | None = None,
    hold_out: Collection[str] = (),
    note: bool = False,
    insertion: bool | float = False,
) -> Iterator[Task]:
    """`load`, lazily. The options are checked at once."""
    suite = registry.suite(name)
    if split not in get_args(Split):
        raise InputError(f'split must be "test", "validation" or "train", not {split!r}')
    train, share = split == "train", share_of(insertion)
    everything = suite.entries(cast(Split, split))
    if split != "test" and not everything:
        raise InputError(f"{suite.name} has no {split} split. Use a suite such as numpy-tasks.")
    if variants is not None:
        _check_variants(variants, suite, split)
    held = {_family(registry, suite, name) for name in listed(hold_out)}
    filters = {
        "category": _known("category", categories, suite, split),
        "difficulty": _known("difficulty", difficulties, suite, split),
        "perturbation": _known("perturbation", perturbations, suite, split),
    }

    def wanted(entries: Sequence[Entry], *labels: str) -> list[Entry]:
        return [
            entry
            for entry in entries
            if entry.family not in held
            and all(not filters[name] or getattr(entry, name) in filters[name] for name in labels)
        ]

    chosen = [entry.id for entry in wanted(everything, *filters)]
    families = None
    if ids is not None:
        # One list may serve several suites.
        ours = [i for i in listed(ids) if _is_for(registry, suite, i)]
        families = set(map(suite.family, ours))
        if train:
            chosen = [family for family in chosen if family in families]
        else:
            named = {entry.id: entry for entry in map(suite.entry, ours)}
            drawn = [entry for entry in named.values() if "@" in entry.id]
            chosen = [task_id for task_id in chosen if task_id in named]
            chosen += [entry.id for entry in wanted(drawn, "category", "difficulty")]
    if not chosen:
        hint = _elsewhere(
            suite,
            split,
            lambda entries: any(
                families is None or entry.family in families for entry in wanted(entries, *filters)
            ),
            "some",
        )
        raise InputError(f"no task of {suite.name} is left by these filters{hint and '.'}{hint}")
    if variants is not None:
        chosen = _variants(list(dict.fromkeys(map(suite.family, chosen))), variants, seed)
    tasks = map(suite.task, _stream(chosen, seed) if train else chosen)
    tasks = map(with_note, tasks) if note else tasks
    return map(in_form, tasks, itertools.repeat(share)) if share else tasks


def share_of(insertion: object) -> float:
    """The option `insertion` as a number. Raises `InputError` unless it is from 0 to 1."""
    if not isinstance(insertion, Real) or not 0 <= float(insertion) <= 1:
        raise InputError(f"insertion must be true, false or a share from 0 to 1, not {insertion!r}")
    return float(insertion)


def in_form(task: Task, share: float) -> Task:
    """The task in the insertion form if its id falls within the share, and else as it is.

    The id alone decides, and a larger share takes all the tasks that a smaller one does.
    """
    steps = 1_000_000
    return as_insertion(task) if number(task.id, "insertion") % steps < share * steps else task


def with_note(task: Task) -> Task:
    if not task.note:
        return task
    return replace(task, prompt=f"{task.prompt.rstrip(chr(10))}\n\n{task.note}", note="")


def _is_for(registry: Registry, suite: Suite, task_id: str) -> bool:
    """False for another suite's id. One that no suite claims raises, with this suite's hint."""
    if isinstance(task_id, str) and suite.claims(task_id):
        return True
    if registry.claimant(task_id) is None:
        suite.entry(task_id)
    return False


def _family(registry: Registry, suite: Suite, name: str) -> str:
    name = str(name)
    return ((not suite.claims(name) and registry.claimant(name)) or suite).family(name)


def _stream(families: list[str], seed: int) -> Iterator[str]:
    """Every family once a round, in a new order each round. Seeds share no stretch of draws."""
    for turn in itertools.count():
        for family in sorted(families, key=lambda name: number("order", seed, turn, name)):
            yield f"{family}@{number('draw', seed, family) * 1000 + turn}"


def _check_variants(variants: object, suite: Suite, split: str) -> None:
    if isinstance(variants, bool) or not isinstance(variants, Integral) or int(variants) < 1:
        raise InputError(f"variants must be a whole number of 1 or more, not {variants!r}")
    if split == "train":
        raise InputError("variants is for the test and validation splits. Train is endless.")
    for entry in suite.entries(cast(Split, split)):
        try:
            suite.entry(f"{entry.family}@0")
        except InputError:
            raise InputError(f"{suite.name} has no variants: its tasks are fixed.") from None


def _variants(families: list[str], count: int, seed: int) -> list[str]:
    """A larger count starts with the same ids, and they are drawn apart from the train stream's."""
    return [
        f"{family}@{number('held out', seed, family) * 1000 + turn}"
        for turn in range(count)
        for family in families
    ]


def listed(values: Any) -> list[Any]:
    if values is None:
        return []
    return [values] if isinstance(values, str | int) else list(values)


def _known(label: str, wanted: Collection[Any], suite: Suite, split: str) -> set[Any]:
    """The values of a label that `wanted` names, in whatever case."""

    def values(entries: Sequence[Entry]) -> dict[str, Any]:
        return {plain(v): v for v in {getattr(entry, label) for entry in entries} - {None}}

    present = values(suite.entries(cast(Split, split)))
    if unknown := [value for value in listed(wanted) if plain(value) not in present]:
        known = ", ".join(sorted(map(str, present.values())))
        choices = f"Choose from: {known}." if present else "It has none."
        choices += _elsewhere(suite, split, lambda other: plain(unknown[0]) in values(other), "it")
        raise InputError(f'unknown {label} "{unknown[0]}" for this suite and split. {choices}')
    return {present[plain(value)] for value in listed(wanted)}


def _elsewhere(suite: Suite, split: str, has: Callable[[Sequence[Entry]], bool], what: str) -> str:
    """A sentence that names the other splits that have what this one lacks, or nothing."""
    others = sorted(name for name in get_args(Split) if name != split and has(suite.entries(name)))
    verb = "splits have" if len(others) > 1 else "split has"
    return f" The {' and '.join(others)} {verb} {what}." if others else ""


def plain(value: object) -> str:
    text = str(value).lower().replace("_", "-")
    return {"scikit-learn": "sklearn", "torch": "pytorch"}.get(text, text)
