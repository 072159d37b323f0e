"""The reward function for verl, whose config names it `pkg://arraygym.integrations.verl`."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from concurrent.futures import Future
from typing import Any

from ..core.errors import GraderError, InputError
from ..core.verdict import Verdict
from ..files.verdicts import UNGRADED
from ..grading.engine import plain_reply
from ..grading.reasoning import Reply
from . import graders

__all__ = ["compute_score"]

logger = logging.getLogger("arraygym")

_VERLS_OWN = ("reward_router_address", "reward_model_tokenizer", "data_sources", "extra_infos")
"""verl adds the first two when a reward model is running, and the others for a batch."""


def compute_score(
    data_source: str | None = None,
    solution_str: str | None = None,
    ground_truth: str | None = None,
    extra_info: object = None,
    *,
    solution_strs: Sequence[str | None] | None = None,
    ground_truths: Sequence[str] | None = None,
    on_fault: str = "raise",
    **options: Any,
) -> Any:
    """The `score`, which is also `acc`, and the `status` of a reply to the task `ground_truth`.

    verl's `batch` reward manager passes `solution_strs` and `ground_truths` instead. Those are
    graded in parallel, and give a list with one such dict for each.

    Args:
        on_fault: With `"raise"`, a fault of the grader raises `GraderError`, which makes verl's V1
            trainer leave the sample out. Its older trainer stops instead: there `"zero"` gives the
            sample a score of 0 and the status `ungraded`.
        options: The keywords of `Grader`, with those of `Limits` in place of `limits`. With
            `server`, the URL of `arraygym serve` or a list of URLs, the grading is done there.
    """
    if on_fault not in ("raise", "zero"):
        raise InputError(f'on_fault must be "raise" or "zero", not {on_fault!r}')
    options = {name: value for name, value in options.items() if name not in _VERLS_OWN}
    if unknown := sorted(options.keys() - graders.OPTIONS):
        raise InputError(
            f'unknown option "{unknown[0]}" in reward_kwargs. '
            f"Choose from: on_fault, {', '.join(graders.OPTIONS)}."
        )
    if solution_strs is None and ground_truths is None:
        return _scores([(ground_truth, solution_str)], options, on_fault)[0]
    if solution_strs is None or ground_truths is None or len(solution_strs) != len(ground_truths):
        raise InputError("ground_truths must hold one task id for each of solution_strs")
    return _scores(list(zip(ground_truths, solution_strs, strict=True)), options, on_fault)


def _scores(
    pairs: list[tuple[Any, str | None]], options: dict[str, Any], on_fault: str
) -> list[dict[str, Any]]:
    try:
        grader = graders.shared(options)
    except GraderError as error:
        return [_ungraded(error, on_fault) for _ in pairs]
    texts = graders.marked(options, [Reply(plain_reply(reply)) for _, reply in pairs])
    futures: list[Future[Verdict]] = []
    try:
        futures.extend(map(grader.submit, (task_id for task_id, _ in pairs), texts))
        return [_score(future, on_fault) for future in futures]
    finally:
        for future in futures:
            future.cancel()


def _score(future: Future[Verdict], on_fault: str) -> dict[str, Any]:
    try:
        verdict = future.result()
    except GraderError as error:
        return _ungraded(error, on_fault)
    return {"score": verdict.reward, "acc": verdict.reward, "status": verdict.status}


def _ungraded(error: GraderError, on_fault: str) -> dict[str, Any]:
    if on_fault == "raise":
        raise error
    logger.warning("Gave a sample 0: %s", error)
    return {"score": 0.0, "acc": 0.0, "status": UNGRADED}
