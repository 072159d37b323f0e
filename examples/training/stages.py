"""The two ways in which the recipe trains. Each goes on from its last checkpoint."""

from __future__ import annotations

import argparse
import json
import time
from pathlib import Path
from typing import Any

import datasets
from sample import GPU
from transformers import TrainerCallback
from transformers.trainer_utils import get_last_checkpoint
from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer

from arraygym import Curriculum
from arraygym.integrations.trl import Feed


def warm_start(model: str, table: Path, folder: Path, options: argparse.Namespace) -> None:
    """One pass of supervised training over the references that `arraygym export` wrote."""
    pairs = [
        {
            "prompt": [{"role": "user", "content": row["prompt"]}],
            "completion": [{"role": "assistant", "content": row["reference"]}],
        }
        for row in map(json.loads, table.read_text(encoding="utf-8").splitlines())
    ]
    config = SFTConfig(
        **_common(folder),
        num_train_epochs=1,
        learning_rate=options.warm_start_rate,
        warmup_steps=10,
        per_device_train_batch_size=16 if GPU else 2,
        gradient_accumulation_steps=1 if GPU else 8,
        max_length=None,
    )
    _train(SFTTrainer(model, config, train_dataset=datasets.Dataset.from_list(pairs)), folder)


def grpo(model: str, curriculum: Curriculum, folder: Path, options: argparse.Namespace) -> None:
    """Every group is a variant that the model has not seen."""
    config = GRPOConfig(
        **_common(folder),
        max_steps=options.steps,
        learning_rate=options.rate,
        lr_scheduler_type="constant_with_warmup",
        warmup_steps=5,
        num_generations=options.group,
        per_device_train_batch_size=options.batch,
        gradient_accumulation_steps=options.prompts * options.group // options.batch,
        max_completion_length=options.max_tokens,
    )
    feed = Feed(curriculum)
    trainer = GRPOTrainer(
        model,
        reward_funcs=feed,
        args=config,
        train_dataset=feed.dataset(),
        callbacks=[feed, _Deadline(options.minutes)],
    )
    _train(trainer, folder)


def _common(folder: Path) -> dict[str, Any]:
    return {
        "output_dir": str(folder / "checkpoints"),
        "model_init_kwargs": {"dtype": "float32"},
        "bf16": GPU,
        "use_cpu": not GPU,
        "gradient_checkpointing": False,
        "logging_steps": 1,
        "save_steps": 20,
        "save_total_limit": 1,
        "report_to": "none",
    }


def _train(trainer: Any, folder: Path) -> None:
    trainer.train(resume_from_checkpoint=get_last_checkpoint(trainer.args.output_dir))
    trainer.save_model(str(folder / "model"))
    # Written last, so it also says that the stage is done.
    (folder / "log.json").write_text(json.dumps(trainer.state.log_history))


class _Deadline(TrainerCallback):  # type: ignore[misc]
    def __init__(self, minutes: float) -> None:
        self.end = time.monotonic() + 60 * minutes

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        if time.monotonic() > self.end:
            control.should_training_stop = control.should_save = True
