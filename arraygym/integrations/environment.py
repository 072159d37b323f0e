"""What the packages under `environments/` share: the task, its reward, and the repair turn.

Server workers rebuild a task from its data and its config alone, so all that grading needs is in
`GradingConfig`. Task data goes whole into traces, so it holds no answer.
"""

from __future__ import annotations

import asyncio
import contextlib
import functools
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar, Literal

import verifiers.v1 as vf
from pydantic import Field, field_validator, model_validator
from verifiers.v1.envs.single_agent import SingleAgentEnv, SingleAgentEnvConfig

from .. import suites
from ..core.errors import GraderError, InputError
from ..core.json_rows import read_ids
from ..core.limits import Limits
from ..core.verdict import STATUSES, Verdict
from ..files.plans import Plan
from ..files.verdicts import found_no_code
from ..grading.gradable import gradable, logger
from ..grading.grader import Grader
from ..grading.settings import Settings
from .run_record import CODE_MISSED, RunRecord

_TRY_AGAIN = "That answer was not accepted. {feedback}\n\nReply with the whole corrected solution."


class GradingConfig(vf.TaskConfig):
    protocol: Literal["strict", "official"] = "strict"
    """`official` reproduces DS-1000, faults included. Never train on it."""
    ds1000: str | None = None
    """A local DS-1000 file. By default `ARRAYGYM_DS1000`, or else a download."""
    tasks: str | None = None
    """A file of your own tasks."""
    python: str | None = None
    """Another interpreter, with the graded libraries, to run all task code under."""
    workers: int | None = Field(None, ge=1)
    """The most answers that one process runs at once. By default, the usable cores."""
    cache: bool = True
    """Grade equal code for one task only once."""
    allow_unconfined: bool = False
    """Where the kernel cannot fully confine, run with as much as it allows."""
    reasoning_open: bool = False
    """The chat template opens the reasoning, so a reply that never closes it holds no answer."""
    cpu_seconds: float | None = Limits.cpu_seconds
    sleep_seconds: float = Limits.sleep_seconds
    memory_bytes: int = Limits.memory_bytes
    output_bytes: int = Limits.output_bytes
    scratch_bytes: int = Limits.scratch_bytes
    result_bytes: int = Limits.result_bytes
    result_depth: int = Limits.result_depth
    reply_chars: int = Limits.reply_chars

    def grader(self) -> Grader:
        """One for each process and set of options."""
        names = [*Settings.__dataclass_fields__, *Limits.__dataclass_fields__]
        return _grader(**{name: getattr(self, name) for name in names if name != "limits"})


@functools.cache
def _grader(**options: Any) -> Grader:
    limits = Limits(**{name: options.pop(name) for name in Limits.__dataclass_fields__})
    return Grader(limits=limits, **options)


class CodeData(vf.TaskData):
    task_id: str
    category: str
    difficulty: int | None = None
    perturbation: str | None = None


class CodeTask(vf.Task[CodeData, vf.State, GradingConfig]):
    config: GradingConfig

    @property
    def key(self) -> str:
        return self.data.task_id

    async def setup(self, trace: Any, runtime: Any) -> None:
        # `--env.id` can pair these tasks with an environment that is not ours.
        _refuse_exposure(trace.agent.config)

    async def verdict(self, reply: str | None) -> Verdict:
        """A fault of the grader raises, so that verifiers fails the trace and trainers drop it."""
        return await self.config.grader().agrade(self.key, reply)

    async def feedback(self, reply: str | None) -> str:
        return await asyncio.to_thread(self.config.grader().feedback, self.key, reply)

    @vf.reward(weight=1.0)
    async def correct(self, trace: Any) -> float:
        verdict = await self.verdict(_last_reply(trace))
        metrics: dict[str, float] = {status: float(status == verdict.status) for status in STATUSES}
        if self.config.protocol == "official":
            metrics[CODE_MISSED] = float(await self._code_missed(_last_reply(trace), verdict))
        trace.record_metrics({**metrics, "attempts": float(_attempts(trace))})
        return verdict.reward

    async def _code_missed(self, reply: str | None, verdict: Verdict) -> bool:
        if reply and found_no_code(verdict):
            strict = self.config.model_copy(update={"protocol": "strict"})
            # A metric is not worth the reward.
            with contextlib.suppress(GraderError):
                return not found_no_code(await strict.grader().agrade(self.key, reply))
        return False

    async def validate(self, runtime: Any) -> bool:
        task = await asyncio.to_thread(self.config.grader().settings.registry.task, self.key)
        published = self.config.protocol == "official" and task.program.published_reference
        right, empty = await asyncio.gather(
            self.verdict(published or task.reference), self.verdict("")
        )
        return right.reward > empty.reward


def _last_reply(trace: Any) -> str | None:
    """Not `trace.last_reply`, which strips the indent of a function body's first line."""
    messages = trace.assistant_messages
    return messages[-1].content if messages else None


def _attempts(trace: Any) -> int:
    """Replies to the user. Under a harness with tools, one attempt takes several messages."""
    parents = [node.parent for node in trace.nodes if node.sampled and node.parent is not None]
    return sum(trace.nodes[parent].message.role == "user" for parent in parents)


def _refuse_exposure(agent: vf.AgentConfig) -> None:
    local = isinstance(agent.runtime, vf.SubprocessConfig)
    if local and agent.harness and vf.load_harness(agent.harness).EXECUTES_CODE:
        raise InputError(
            f"the harness {agent.harness.id!r} runs commands on this machine, where it could "
            "read the answers. Use the default harness, or a container runtime."
        )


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
    """Which stream the train split is."""
    categories: list[str] = []
    difficulties: list[int] = []
    """Of 1 to 3."""

    def filters(self) -> dict[str, Any]:
        names = ("split", "seed", "categories", "difficulties")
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
        if getattr(config, "split", None) == "train":
            self.__class__ = _endless(type(self))  # type: ignore[arg-type]

    def suite(self) -> str:
        return self.SUITE

    def load(self) -> Iterator[CodeTask]:
        config: SelectionConfig = self.config
        ids = config.ids
        if config.ids_file:
            ids = [*(ids or ()), *read_ids(config.ids_file)]
        grader = config.task.grader()
        tasks = suites.select(
            grader.settings.registry,
            self.suite(),
            ids=ids,
            hold_out=config.hold_out,
            note=config.task.protocol == "strict",
            **config.filters(),
        )
        # Fail here, and not in every rollout once its reply has been paid for.
        grader.describe(ready=True)
        if logging.lastResort is None and not logger.hasHandlers():
            # verifiers' dashboard silences other loggers, which would hide what is left out.
            logger.addHandler(logging.StreamHandler())
        suite = grader.settings.registry.suite(self.suite())
        plan = Plan(suite.name, len(suite.entries("test")), asked_under=config.task.protocol)
        self.record.load(plan)
        task = None
        for task in gradable(tasks, grader, left_out=self.record.left_out, **config.screening()):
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
        _refuse_exposure(self.agent)
        return self


class CodeEnv(SingleAgentEnv, vf.Env[CodeEnvConfig]):
    config: CodeEnvConfig

    @functools.cached_property
    def record(self) -> RunRecord:
        return getattr(self.taskset, "record", None) or RunRecord()

    def slots(self, task: Any, n: int = 1) -> Any:
        self.record.expect(task.key, n)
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
        *more: Any,
        **named: Any,
    ) -> Any:
        async def finish(episode: Any) -> None:
            self.record.finish(episode)
            if on_complete:
                await on_complete(episode)

        return await super().run_slot(slot, ctx, semaphore, finish, *more, **named)

    async def stop(self) -> None:
        if summary := self.record.summary():
            logger.warning("%s", summary)

    async def run(self, task: Any, agents: Any) -> None:
        if self.config.attempts == 1:
            await agents.agent.run(task)
            return
        async with agents.agent.interaction(task) as chat:
            segment = await chat.turn()
            for _ in range(self.config.attempts - 1):
                reply = _last_reply(chat.trace)
                if segment.terminated or (await task.verdict(reply)).reward:
                    break
                segment = await chat.turn(_TRY_AGAIN.format(feedback=await task.feedback(reply)))
