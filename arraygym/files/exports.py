"""A task as a row of a table. No row holds an answer."""

from __future__ import annotations

from typing import Any

from ..core.task import Task


def plain(task: Task) -> dict[str, Any]:
    return {
        "task_id": task.id,
        "prompt": task.prompt,
        "category": task.category,
        "difficulty": task.difficulty,
        "perturbation": task.perturbation,
    }


def chat(task: Task) -> list[dict[str, str]]:
    return [{"role": "user", "content": task.prompt}]


def for_verl(task: Task, suite: str, split: str, index: int) -> dict[str, Any]:
    about = {name: value for name, value in plain(task).items() if name != "prompt"}
    return {
        "data_source": f"arraygym/{suite}",
        "prompt": chat(task),
        "ability": "code",
        # verl writes the ground truth into its logs, and the id is all that grading needs.
        "reward_model": {"style": "rule", "ground_truth": task.id},
        "extra_info": {"index": index, "split": split, **about},
    }
