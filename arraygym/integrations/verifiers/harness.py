"""A chat harness for verifiers that starts no process. Its only tool is `run_python`, if any."""

from __future__ import annotations

import asyncio
import contextlib
import json
import random
import re
import weakref
from collections.abc import Iterator
from contextvars import ContextVar
from typing import Any

import openai
import tenacity
import verifiers.v1 as vf
from pydantic import Field
from verifiers.v1.runtimes import ProgramResult

from ...files.fields import first
from ...files.importers.traces import is_overflow
from ..endpoint import LONGEST_WAIT, may_pass
from .tool import Console, parsed

# Making a client costs more than grading an answer, so each event loop keeps one.
_clients: weakref.WeakKeyDictionary[Any, openai.AsyncOpenAI] = weakref.WeakKeyDictionary()
# One harness serves all rollouts, and verifiers hands it neither the task nor the environment.
_console: ContextVar[Console | None] = ContextVar("console", default=None)


@contextlib.contextmanager
def offering(console: Console | None) -> Iterator[None]:
    """Give this tool to the rollout that runs inside the block."""
    token = _console.set(console)
    try:
        yield
    finally:
        _console.reset(token)


class ChatHarnessConfig(vf.HarnessConfig):
    retries: int = Field(6, ge=0)
    """How often a request is sent again after a rate limit, a server error or a lost connection."""
    retry_seconds: float = Field(1.0, ge=0)
    """The first wait. Each further one is twice as long, up to a minute."""


class ChatHarness(vf.Harness[ChatHarnessConfig]):
    APPENDS_SYSTEM_PROMPT = True
    SUPPORTS_RESUME = True
    EXECUTES_CODE = False
    """Not in verifiers' runtime. `run_python` runs in the grader's sandbox."""
    NEEDS_CONTAINER = False

    async def launch(
        self,
        ctx: Any,
        trace: Any,
        runtime: Any,
        endpoint: str,
        secret: str,
        mcp_urls: dict[str, str],
        data: vf.TaskData,
    ) -> ProgramResult:
        system, prompt = self.resolve_prompt(data)
        messages = [{"role": "system", "content": system}] if system else []
        if isinstance(prompt, str):
            messages.append({"role": "user", "content": prompt})
        else:
            messages += [_to_wire(message) for message in prompt or []]
        try:
            body = {"model": ctx.model, "messages": messages}
            if console := _console.get():
                await self._ask_with_tool(endpoint, secret, body, trace, console)
            else:
                await self._ask(endpoint, secret, body)
        except openai.APIError as error:
            # A failed rollout is dropped, which would spare a long wrong answer its 0.
            replied = any(message["role"] == "assistant" for message in messages)
            if not (replied and is_overflow(getattr(error, "status_code", None), str(error))):
                return ProgramResult(exit_code=1, stdout="", stderr=str(error))
        return ProgramResult(exit_code=0, stdout="", stderr="")

    async def _ask_with_tool(
        self, endpoint: str, secret: str, body: dict[str, Any], trace: Any, console: Console
    ) -> None:
        """Until the model answers, or calls again after hearing that no calls are left."""
        body, messages = {**body, "tools": [console.declaration()]}, body["messages"]
        refused = False
        while True:
            try:
                await self._ask(endpoint, secret, body)
            except openai.APIStatusError:
                if not _quote_malformed(messages):
                    raise
                await self._ask(endpoint, secret, body)
            reply = trace.assistant_messages[-1]
            if refused or not (calls := reply.tool_calls):
                return
            texts = await asyncio.gather(
                *(console.answer(call.name, parsed(call.arguments)) for call in calls)
            )
            messages.append(_to_wire(reply))
            for call, text in zip(calls, texts, strict=True):
                messages.append({"role": "tool", "tool_call_id": call.id, "content": text})
            refused = console.calls > console.max_calls

    async def _ask(self, endpoint: str, secret: str, body: dict[str, Any]) -> None:
        """Not streamed, since some servers never end a stream. verifiers records the reply.

        Its relay drops `Retry-After`, and the SDK's own waits are too short for a rate limit.
        """
        wait, url = self.config.retry_seconds, f"{endpoint.rstrip('/')}/chat/completions"
        doubling = tenacity.wait_exponential(wait, max=max(LONGEST_WAIT, wait))
        async for attempt in tenacity.AsyncRetrying(
            retry=tenacity.retry_if_exception(_may_pass),
            stop=tenacity.stop_after_attempt(self.config.retries + 1),
            # Rollouts that were refused together should not all come back together.
            wait=lambda state: doubling(state) * random.uniform(1, 1.5),
            sleep=asyncio.sleep,
            reraise=True,
        ):
            # By this count the relay knows a repeated request, and records its reply only once.
            count = str(attempt.retry_state.attempt_number - 1)
            headers = {"Authorization": f"Bearer {secret}", "x-stainless-retry-count": count}
            with attempt:
                await _client().post(url, cast_to=object, body=body, options={"headers": headers})


def _may_pass(error: BaseException) -> bool:
    """The relay gives 502 also for a reply that it cannot read, which has been paid for.

    An endpoint's own 502 comes with its status at the start of the message.
    """
    if isinstance(error, openai.APIStatusError) and error.status_code == 502:
        return bool(re.search(r"\b502\b", str(first(error.body, "message"))[:40]))
    return may_pass(error)


def _to_wire(message: Any) -> dict[str, Any]:
    # Strict providers refuse a null content.
    wire = {"role": message.role, "content": message.model_dump()["content"] or ""}
    if state := getattr(message, "provider_state", None):
        wire["reasoning_details"] = state
    elif (reasoning := getattr(message, "reasoning_content", None)) is not None:
        wire["reasoning_content"] = reasoning
    if calls := getattr(message, "tool_calls", None):
        wire["tool_calls"] = [
            {"id": c.id, "type": "function", "function": {"name": c.name, "arguments": c.arguments}}
            for c in calls
        ]
    if message.role == "tool":
        wire["tool_call_id"] = message.tool_call_id
    return wire


def _quote_malformed(messages: list[dict[str, Any]]) -> bool:
    """Some servers refuse a conversation that holds arguments which are not a JSON object.

    A changed message starts a new branch of the trace, so this is done only after a refusal.
    """
    functions = [call["function"] for m in messages for call in m.get("tool_calls", ())]
    malformed = [f for f in functions if parsed(f["arguments"], strict=True) is None]
    for function in malformed:
        text = function["arguments"]
        function["arguments"] = json.dumps(parsed(text) or {"malformed": text})
    return bool(malformed)


def _client() -> openai.AsyncOpenAI:
    loop = asyncio.get_running_loop()
    if loop not in _clients:
        # The endpoint is verifiers' own local relay, which a proxy variable must not divert.
        http = openai.DefaultAsyncHttpxClient(trust_env=False)
        _clients[loop] = openai.AsyncOpenAI(
            api_key="unused",
            base_url="http://127.0.0.1",
            timeout=None,
            max_retries=0,
            http_client=http,
        )
    return _clients[loop]
