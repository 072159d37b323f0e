"""Every figure on the page. An ungraded answer is in no score, and is counted beside each."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any

from . import conditions, names
from .intervals import mean_difference
from .runs import ALL_STATUSES, Results, Run
from .scores import Counts, score_at, shown_ks

_FORMS = ("Origin", "Surface", "Semantic", "Difficult-Rewrite")
_NOT_GIVEN = "not given"
_NEARLY_WHOLE = 0.9
# What a fall beyond noise can mean. The first form that has one speaks for the run.
_MEANINGS = {
    "Surface": "Other words for the same problem lower the score, as memorisation would.",
    "Semantic": "The cause may be the origin's answer recited, or a harder problem.",
    "Difficult-Rewrite": "Those problems are harder by design, so this is no sign of memorisation.",
}

Rates = dict[str, float]
"""A run's pass@1 on each task that it has graded."""


def summarise(results: Results) -> dict[str, Any]:
    runs = results.runs
    ks = sorted({k for run in runs for k in shown_ks(run.tasks.values())})
    mistakes = sum((run.mistakes for run in runs), Counter[str]())
    rates = [run.rates() for run in runs]
    gaps = list(_gaps(results, rates))
    return {
        "ks": ks,
        "many": len(runs) >= names.MANY_RUNS,
        "steps": names.steps([run.name for run in runs]),
        "suites": sorted({labels["suite"] for labels in results.labels.values()}),
        "warnings": list(conditions.shared_warnings(runs)),
        "runs": [
            {
                "name": run.name,
                "scores": _scores(run.tasks.values(), ks),
                "leads": _leads(run, own, rates),
                "statuses": {status: run.statuses[status] for status in ALL_STATUSES},
                "planned": run.basis.planned,
                "basis": run.basis.sentences(),
                "cautions": run.basis.warnings(),
                "absent": sorted(run.absent),
            }
            for run, own in zip(runs, rates, strict=True)
        ],
        "best": _best(rates),
        "breakdowns": {
            label: [
                {
                    "name": f"{suite}: {value}" if suite else value,
                    "suite": suite,
                    "value": value,
                    "scores": [
                        _scores([run.tasks[i] for i in ids if i in run.tasks], ks) for run in runs
                    ],
                }
                for (suite, value), ids in _groups(results, label).items()
            ]
            for label in ("suite", "category", "difficulty", "perturbation")
        },
        "mistakes": [
            {"name": name, "counts": [run.mistakes[name] for run in runs]}
            for name in sorted(mistakes, key=lambda name: (-mistakes[name], name))
        ],
        "gaps": gaps,
        "readings": {suite: _readings(gaps, suite) for suite in sorted({g["suite"] for g in gaps})},
        "in_between": results.in_between(),
        "conditions": conditions.table(runs),
    }


def _scores(tasks: Collection[Counts], ks: list[int]) -> dict[str, Any]:
    """pass@k leaves out the tasks with fewer than k graded answers."""
    at = {}
    for k in ks:
        score = score_at(tasks, k)
        counts = {
            "graded": sum(c.graded for c in tasks if c.graded >= k),
            "answers": sum(c.answers for c in tasks if c.answers >= k),
        }
        at[k] = score and {**score._asdict(), **counts}
    return {
        "answers": sum(c.answers for c in tasks),
        "graded": sum(c.graded for c in tasks),
        "at": at,
    }


def _leads(run: Run, rates: Rates, others: list[Rates]) -> list[dict[str, Any] | None]:
    """How far pass@1 is ahead of each run's, on the tasks that both have graded."""
    leads = []
    for base in others:
        pairs = [(run.tasks[i].family, rate - base[i]) for i, rate in rates.items() if i in base]
        leads.append(mean_difference(pairs)._asdict() if pairs and base is not rates else None)
    return leads


def _best(rates: list[Rates]) -> int | None:
    """Of the runs that are nearly whole, the first with the best pass@1 on their shared tasks."""
    most = max(map(len, rates))
    whole = [run for run, own in enumerate(rates) if len(own) >= _NEARLY_WHOLE * most]
    shared = set(rates[whole[0]]).intersection(*(rates[run] for run in whole))
    totals = {run: math.fsum(rates[run][i] for i in shared) for run in whole}
    return max(totals, key=totals.__getitem__) if len(set(totals.values())) > 1 else None


def _groups(results: Results, label: str) -> dict[tuple[str, str], list[str]]:
    """Task ids by the value of a label. Suites share names, so their values are kept apart."""
    groups: dict[tuple[str, str], list[str]] = {}
    suites = {labels["suite"] for labels in results.labels.values()}
    labelled = {labels["suite"] for labels in results.labels.values() if label in labels}
    for task_id, labels in results.labels.items():
        if labels["suite"] in labelled:
            suite = labels["suite"] if len(suites) > 1 and label != "suite" else ""
            groups.setdefault((suite, labels.get(label, _NOT_GIVEN)), []).append(task_id)
    return {key: groups[key] for key in sorted(groups, key=_order)}


def _order(key: tuple[str, str]) -> tuple[str, int, bool, str]:
    suite, name = key
    return suite, _FORMS.index(name) if name in _FORMS else len(_FORMS), name == _NOT_GIVEN, name


def _gaps(results: Results, rates: list[Rates]) -> Iterator[dict[str, Any]]:
    perturbed: dict[tuple[str, str], dict[str, str | None]] = {}
    for task_id, labels in results.labels.items():
        form, origin = labels.get("perturbation", "Origin"), labels.get("origin")
        if form != "Origin" and origin != task_id:
            perturbed.setdefault((labels["suite"], form), {})[task_id] = origin
    for suite, form in sorted(perturbed, key=_order):
        origins = perturbed[suite, form]
        gaps = [_gap(run, rate, origins) for run, rate in zip(results.runs, rates, strict=True)]
        yield {"suite": suite, "form": form, "runs": gaps}


def _gap(run: Run, rates: Rates, origins: dict[str, str | None]) -> dict[str, Any]:
    """pass@1 of the origins less that of their perturbed forms, where both were graded."""
    pairs = [(o, i) for i, o in origins.items() if o is not None and o in rates and i in rates]
    counts = {"pairs": len(pairs), "problems": sum(task_id in run.tasks for task_id in origins)}
    if not pairs:
        return {**counts, "gap": None}
    return {
        **counts,
        "origin": math.fsum(rates[origin] for origin, _ in pairs) / len(pairs),
        "perturbed": math.fsum(rates[task_id] for _, task_id in pairs) / len(pairs),
        "gap": mean_difference((o, rates[o] - rates[i]) for o, i in pairs)._asdict(),
    }


def _readings(gaps: list[dict[str, Any]], suite: str) -> list[str]:
    """For each run, what its gaps on one suite do and do not show."""
    forms = [form for form in gaps if form["suite"] == suite]
    return [
        _reading({form["form"]: run["gap"] for form, run in zip(forms, each, strict=True)})
        for each in zip(*(form["runs"] for form in forms), strict=True)
    ]


def _reading(gaps: dict[str, dict[str, float] | None]) -> str:
    if not any(gaps.values()):
        return "No problem was graded together with its origin."
    if not (falls := [form for form, gap in gaps.items() if gap and gap["low"] > 0]):
        return "No fall is beyond noise. A small one could hide within the intervals."
    meaning = next((words for form, words in _MEANINGS.items() if form in falls), "")
    return f"The fall is beyond noise on {' and '.join(falls)}. {meaning}".strip()
