"""The task that all environments share, with its reward and its metrics.

Server workers rebuild a task from its data and its config alone, so all that grading needs is in
`GradingConfig`. Task data goes whole into traces, so it holds no answer.
"""

from __future__ import annotations

import asyncio
import contextlib
from typing import Any, Literal

import verifiers.v1 as vf
from pydantic import Field, field_validator

from ...core.errors import GraderError, InputError
from ...core.limits import Limits
from ...core.verdict import STATUSES, Verdict
from ...files.answer import calls_tool, is_cut_off, reply_text
from ...files.verdicts import found_no_code
from ...grading.grader import Grader
from ...grading.reasoning import Reply
from ...grading.remote.setup import checked_url
from ...replies.turn import OPENED
from .. import graders
from . import tool
from .run_record import CODE_MISSED


class GradingConfig(vf.TaskConfig):
    server: str | None = None
    """Grade on `arraygym serve` at this URL, or at several. Its token is `ARRAYGYM_TOKEN`."""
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
    reasoning_open: bool | None = None
    """The chat template opens the reasoning, so a reply that never closes it holds no answer.
    By default it is worked out from the run's replies."""
    cpu_seconds: float | None = Limits.cpu_seconds
    sleep_seconds: float = Limits.sleep_seconds
    memory_bytes: int = Limits.memory_bytes
    output_bytes: int = Limits.output_bytes
    scratch_bytes: int = Limits.scratch_bytes
    result_bytes: int = Limits.result_bytes
    result_depth: int = Limits.result_depth
    reply_chars: int = Limits.reply_chars

    @field_validator("server", mode="before")
    @classmethod
    def _check_urls(cls, value: Any) -> Any:
        """A URL that holds a password is refused here, before the config is saved."""
        urls = value.split(",") if isinstance(value, str) else value
        if not isinstance(urls, list | tuple):
            return value
        return ",".join(checked_url(str(url).strip()) for url in urls)

    def grader(self) -> Grader:
        """One for each process and set of options."""
        return graders.shared(self._options())

    async def agrader(self) -> Grader:
        """Making it may read a task file or wait for a server, so that is kept off the loop."""
        return await graders.ashared(self._options())

    def _options(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in graders.OPTIONS}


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
        refuse_exposure(trace.agent.config)
        graders.prepare_soon(await self.config.agrader(), self.key)

    async def reply(self, trace: Any) -> str:
        """The last reply, to be graded. The trace records if it is taken to start in reasoning."""
        await self.config.agrader()
        call = trace.calls[-1] if trace.calls else None
        cut_off = is_cut_off(call.finish_reason) if call and call.finish_reason else None
        batch = [Reply(final_reply(trace), cut_off=cut_off)]
        (text,) = graders.marked(self.config._options(), batch, call.model if call else None)
        if text.startswith(OPENED):
            trace.info["reasoning_open"] = True
        return text

    async def verdict(self, reply: str | None) -> Verdict:
        """A fault of the grader raises, so that verifiers fails the trace and trainers drop it."""
        return await (await self.config.agrader()).agrade(self.key, reply)

    async def feedback(self, reply: str | None) -> str:
        return await graders.in_thread((await self.config.agrader()).feedback, self.key, reply)

    @vf.reward(weight=1.0)
    async def correct(self, trace: Any) -> float:
        reply = await self.reply(trace)
        verdict = await self.verdict(reply)
        metrics: dict[str, float] = {status: float(status == verdict.status) for status in STATUSES}
        if any(offered.name == tool.NAME for offered in trace.tools):
            metrics["tool_calls"] = sum(len(m.tool_calls or ()) for m in trace.assistant_messages)
        # A server grades under one protocol only.
        if self.config.protocol == "official" and not self.config.server:
            metrics[CODE_MISSED] = float(await self._code_missed(reply, verdict))
        trace.record_metrics({**metrics, "attempts": float(_attempts(trace))})
        return verdict.reward

    async def _code_missed(self, reply: str | None, verdict: Verdict) -> bool:
        if reply and found_no_code(verdict):
            strict = self.config.model_copy(update={"protocol": "strict"})
            # A metric is not worth the reward.
            with contextlib.suppress(GraderError):
                return not found_no_code(await (await strict.agrader()).agrade(self.key, reply))
        return False

    async def validate(self, runtime: Any) -> bool:
        registry = (await self.config.agrader()).settings.registry
        task = await asyncio.to_thread(registry.task, self.key)
        benchmark = task.program.benchmark if self.config.protocol == "official" else None
        right, empty = await asyncio.gather(
            self.verdict(benchmark.reference if benchmark else task.reference), self.verdict("")
        )
        return right.reward > empty.reward


def final_reply(trace: Any) -> str | None:
    """Not `trace.last_reply`, which strips the indent of a function body's first line."""
    return reply_text([dict(message) for message in trace.assistant_messages[-1:]])


def is_calling(trace: Any) -> bool:
    """Whether the model's last message calls a tool. Such a message is not yet its answer."""
    return any(calls_tool(dict(message)) for message in trace.assistant_messages[-1:])


def _attempts(trace: Any) -> int:
    """Replies to the user. Under a harness with tools, one attempt takes several messages."""
    parents = [node.parent for node in trace.nodes if node.sampled and node.parent is not None]
    return sum(trace.nodes[parent].message.role == "user" for parent in parents)


def refuse_exposure(agent: vf.AgentConfig) -> None:
    local = isinstance(agent.runtime, vf.SubprocessConfig)
    if local and agent.harness and vf.load_harness(agent.harness).EXECUTES_CODE:
        raise InputError(
            f"the harness {agent.harness.id!r} runs commands on this machine, where it could "
            "read the answers. Use the default harness, or a container runtime."
        )
