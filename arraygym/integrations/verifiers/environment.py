"""What the packages under `environments/` share: choosing the tasks, and running a rollout."""

from __future__ import annotations

import functools
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar, Literal

import verifiers.v1 as vf
from pydantic import Field, field_validator, model_validator
from verifiers.v1.envs.single_agent import SingleAgentEnv, SingleAgentEnvConfig

from ... import suites
from ...core.errors import InputError
from ...core.json_rows import read_ids
from ...files.plans import Plan
from ...grading.curriculum import Curriculum
from ...grading.gradable import gradable, logger
from ...suites.protocol import Split
from .code_task import CodeData, CodeTask, GradingConfig, is_calling, refuse_exposure
from .harness import ChatHarness, offering
from .reward_log import RewardLog
from .run_record import RunRecord
from .tool import Console

__all__ = [
    "CodeData",
    "CodeEnv",
    "CodeEnvConfig",
    "CodeTask",
    "Ds1000Config",
    "GradingConfig",
    "OwnSuiteConfig",
    "SelectionConfig",
    "SuiteLoader",
]

_TRY_AGAIN = "That answer was not accepted. {feedback}\n\nReply with the whole corrected solution."


class SelectionConfig(vf.TasksetConfig):
    task: GradingConfig = GradingConfig()
    ids: list[str] | None = None
    """Keep these tasks. In the train split, keep their families."""
    ids_file: Path | None = None
    """The same from a file, one id a line, such as the report exports."""
    hold_out: list[str] = []
    """Leave out these families, with all their forms and variants."""
    system_message: str | None = None
    """Sent before every prompt. The file `system_prompt` takes its place, if one is named."""

    @field_validator("*", mode="before")
    @classmethod
    def _split_at_commas(cls, value: Any, info: Any) -> Any:
        """Beside a config file, `vf-eval` gives each flag one word, also that of a list."""
        listed = "list[" in str(cls.model_fields[info.field_name].annotation)
        return value.split(",") if listed and isinstance(value, str) else value

    def filters(self) -> dict[str, Any]:
        """Further keywords of `arraygym.load`."""
        return {}

    def screening(self) -> dict[str, bool]:
        """The keywords of `gradable`."""
        return {}


class OwnSuiteConfig(SelectionConfig):
    split: Literal["test", "validation", "train"] = "test"
    """`train` is an endless stream of variants."""
    seed: int = 0
    """Which variants are drawn."""
    variants: int | None = Field(None, ge=1)
    """So many variants of each family of the test or validation split, in place of its tasks."""
    rewards_file: Path | None = None
    """Where a trainer's workers leave the train split's rewards, so that it follows the policy."""
    categories: list[str] = []
    difficulties: list[int] = []
    insertion: float = Field(0.0, ge=0, le=1)
    """The share of the tasks that are posed in DS-1000's insertion form."""

    def filters(self) -> dict[str, Any]:
        names = ("split", "seed", "variants", "categories", "difficulties", "insertion")
        return {name: getattr(self, name) for name in names}


class Ds1000Config(SelectionConfig):
    perturbations: list[str] = []
    """Of Origin, Surface, Semantic and Difficult-Rewrite."""
    exclude_literal: bool = False
    """Leave out the problems that a memorised value passes."""

    def filters(self) -> dict[str, Any]:
        return {"perturbations": self.perturbations}

    def screening(self) -> dict[str, bool]:
        return {"literal": not self.exclude_literal}


class SuiteLoader:
    """The body of every taskset. It comes before `vf.Taskset` among the bases."""

    SUITE: ClassVar[str]
    config: Any

    def __init__(self, config: Any) -> None:
        super().__init__(config)  # type: ignore[call-arg]
        self.record = RunRecord()
        self.rewards = RewardLog()
        if getattr(config, "split", None) == "train":
            self.rewards = RewardLog(config.rewards_file)
            self.__class__ = _endless(type(self))  # type: ignore[arg-type]

    def suite(self) -> str:
        return self.SUITE

    def load(self) -> Iterator[CodeTask]:
        config: SelectionConfig = self.config
        ids = config.ids
        if config.ids_file:
            ids = [*(ids or ()), *read_ids(config.ids_file)]
        grader = config.task.grader()
        registry = grader.settings.registry
        note = config.task.protocol == "strict"
        filters = {"ids": ids, "hold_out": config.hold_out, "note": note, **config.filters()}
        tasks = suites.select(registry, self.suite(), **filters)
        suite = registry.suite(self.suite())
        if filters.pop("split", None) == "train":
            filters.pop("variants", None)  # `select` has refused any.
            curriculum = Curriculum(registry.path(self.suite()), **filters)
            tasks = self.rewards.follow(curriculum, tasks)
        # Fail here, and not in every rollout once its reply has been paid for.
        grader.describe(ready=True)
        if logging.lastResort is None and not logger.hasHandlers():
            # verifiers' dashboard silences other loggers, which would hide what is left out.
            logger.addHandler(logging.StreamHandler())
        split: Split = "validation" if getattr(config, "split", "") == "validation" else "test"
        size = len(suite.entries(split))
        self.record.load(Plan(suite.name, size, asked_under=config.task.protocol, split=split))
        task = None
        for task in gradable(tasks, grader, left_out=self.record.left_out, **config.screening()):
            if task.origin:
                self.record.origins[task.id] = task.origin
            if task.program.live and config.task.protocol == "strict":
                self.record.apart.add(task.id)
            data = CodeData(  # type: ignore[call-arg]  # mypy misses a positional default
                task_id=task.id,
                id=task.id,
                name=task.id,
                prompt=task.prompt,
                system_prompt=config.system_message or None,
                category=task.category,
                difficulty=task.difficulty,
                perturbation=task.perturbation,
            )
            yield CodeTask(data, config.task)
        if task is None:
            raise InputError(f"every task of {self.suite()} that these filters keep was left out")


@functools.cache
def _endless(taskset: type) -> type:
    """prime-rl 0.8.0 reads `INFINITE` from the class, and lists a taskset whose class denies it."""
    return type(taskset.__name__, (taskset,), {"INFINITE": True, "__module__": taskset.__module__})


class CodeEnvConfig(SingleAgentEnvConfig):
    agent: vf.AgentConfig = vf.AgentConfig(runtime=vf.SubprocessConfig())
    attempts: int = Field(1, ge=1)
    """After a failed attempt the model hears what its code did on the visible example."""
    max_tool_calls: int = Field(0, ge=0)
    """How often a rollout may call `run_python` on the visible example. 0 offers no tool."""

    @model_validator(mode="before")
    @classmethod
    def _name_our_harness(cls, data: Any) -> Any:
        """verifiers takes options for a harness without an id as meant for `bash`."""
        match data:
            case {"agent": {"harness": dict(options)}, "taskset": {"id": str(name)}}:
                harness = {"id": name, **options}
                return {**data, "agent": {**data["agent"], "harness": harness}}
        return data

    @model_validator(mode="after")
    def _check_harness(self) -> CodeEnvConfig:
        # Not in `CodeEnv`, which a server builds in its workers: a client would wait for ever.
        refuse_exposure(self.agent)
        harness = self.agent.harness
        if (
            self.max_tool_calls
            and harness
            and not isinstance(vf.load_harness(harness), ChatHarness)
        ):
            raise InputError(f"max_tool_calls needs the default harness, and not {harness.id!r}")
        return self


class CodeEnv(SingleAgentEnv, vf.Env[CodeEnvConfig]):
    config: CodeEnvConfig

    @functools.cached_property
    def record(self) -> RunRecord:
        return getattr(self.taskset, "record", None) or RunRecord()

    @functools.cached_property
    def rewards(self) -> RewardLog:
        return getattr(self.taskset, "rewards", None) or RewardLog()

    def slots(self, task: Any, n: int = 1) -> Any:
        self.record.expect(task.key, n)
        self.rewards.expect(task.key, n)
        return super().slots(task, n)

    def complete(self, episode: Any) -> bool:
        """`--resume` asks this of each saved rollout."""
        if keep := super().complete(episode):
            self.record.expect(episode.task.key, 1)
            self.record.finish(episode)
        return keep

    async def run_slot(
        self,
        slot: Any,
        ctx: Any,
        semaphore: Any = None,
        on_complete: Any = None,
        on_trace: Any = None,
    ) -> Any:
        async def finish(episode: Any) -> None:
            self.record.finish(episode)
            if on_complete:
                await on_complete(episode)

        reward = None
        try:
            episode = await super().run_slot(slot, ctx, semaphore, finish, on_trace)
            if episode.ok:
                reward = float(any(trace.metrics.get("passed") for trace in episode.traces))
            return episode
        finally:  # Also if it is cancelled, or its group would never be whole.
            self.rewards.finish(slot.task.key, reward)

    async def stop(self) -> None:
        if summary := self.record.summary():
            logger.warning("%s", summary)

    async def run(self, task: Any, agents: Any) -> None:
        console = None
        if most := self.config.max_tool_calls:
            console = Console(await task.config.agrader(), task.key, most)
        with offering(console):
            await self._converse(task, agents)

    async def _converse(self, task: Any, agents: Any) -> None:
        if self.config.attempts == 1:
            await agents.agent.run(task)
            return
        async with agents.agent.interaction(task) as chat:
            segment = await chat.turn()
            for _ in range(self.config.attempts - 1):
                reply = await task.reply(chat.trace)
                if (
                    segment.terminated
                    or is_calling(chat.trace)
                    or (await task.verdict(reply)).reward
                ):
                    break
                segment = await chat.turn(_TRY_AGAIN.format(feedback=await task.feedback(reply)))
