"""The reward function for verl, whose config names it `pkg://arraygym.integrations.verl`."""

from __future__ import annotations

import logging
from dataclasses import fields
from typing import Any

from ..core.errors import GraderError, InputError
from ..core.limits import Limits
from ..files.verdicts import UNGRADED
from ..grading.grader import Grader
from ..grading.settings import Settings

__all__ = ["compute_score"]

logger = logging.getLogger("arraygym")

_LIMITS = [field.name for field in fields(Limits)]
_OPTIONS = [field.name for field in fields(Settings) if field.name != "limits"] + _LIMITS
_VERLS_OWN = ("reward_router_address", "reward_model_tokenizer")
"""verl adds these keywords when a reward model is running."""

_graders: dict[str, Grader] = {}


def compute_score(
    data_source: str,
    solution_str: str | None,
    ground_truth: str,
    extra_info: object = None,
    *,
    on_fault: str = "raise",
    **options: Any,
) -> dict[str, Any]:
    """The `score`, which is also `acc`, and the `status` of a reply to the task `ground_truth`.

    Args:
        on_fault: With `"raise"`, a fault of the grader raises `GraderError`, which makes verl's V1
            trainer leave the sample out. Its older trainer stops instead: there `"zero"` gives the
            sample a score of 0 and the status `ungraded`.
        options: The keywords of `Grader`, with those of `Limits` in place of `limits`.
    """
    if on_fault not in ("raise", "zero"):
        raise InputError(f'on_fault must be "raise" or "zero", not {on_fault!r}')
    grader = _grader({name: value for name, value in options.items() if name not in _VERLS_OWN})
    try:
        verdict = grader.grade(ground_truth, solution_str)
    except GraderError as error:
        if on_fault == "raise":
            raise
        logger.warning("Gave a sample 0: %s", error)
        return {"score": 0.0, "acc": 0.0, "status": UNGRADED}
    return {"score": verdict.reward, "acc": verdict.reward, "status": verdict.status}


def _grader(options: dict[str, Any]) -> Grader:
    """One for each process and set of options."""
    key = repr(sorted(options.items()))
    if key not in _graders:
        if unknown := sorted(options.keys() - _OPTIONS):
            raise InputError(
                f'unknown option "{unknown[0]}" in reward_kwargs. '
                f"Choose from: on_fault, {', '.join(_OPTIONS)}."
            )
        limits = Limits(**{name: options.pop(name) for name in _LIMITS if name in options})
        # Threads may race here. The loser's grader has started nothing, and is dropped.
        _graders.setdefault(key, Grader(limits=limits, **options))
    return _graders[key]
