"""A chat harness for verifiers that has no tools and starts no process."""

from __future__ import annotations

import asyncio
import itertools
import random
import weakref
from typing import Any

import openai
import verifiers.v1 as vf
from pydantic import Field
from verifiers.v1.runtimes import ProgramResult

from ..files.traces import is_overflow

_LONGEST_WAIT = 60.0

# Making a client costs more than grading an answer, so each event loop keeps one.
_clients: weakref.WeakKeyDictionary[Any, openai.AsyncOpenAI] = weakref.WeakKeyDictionary()


class ChatHarnessConfig(vf.HarnessConfig):
    retries: int = Field(6, ge=0)
    """How often a request is sent again after a rate limit, a server error or a lost connection."""
    retry_seconds: float = Field(1.0, ge=0)
    """The first wait. Each further one is twice as long, up to a minute."""


class ChatHarness(vf.Harness[ChatHarnessConfig]):
    APPENDS_SYSTEM_PROMPT = True
    SUPPORTS_RESUME = True
    EXECUTES_CODE = False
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
            await self._ask(endpoint, secret, {"model": ctx.model, "messages": messages})
        except openai.APIError as error:
            # A failed rollout is dropped, which would spare a long wrong answer its 0.
            replied = any(message["role"] == "assistant" for message in messages)
            if not (replied and is_overflow(getattr(error, "status_code", None), str(error))):
                return ProgramResult(exit_code=1, stdout="", stderr=str(error))
        return ProgramResult(exit_code=0, stdout="", stderr="")

    async def _ask(self, endpoint: str, secret: str, body: dict[str, Any]) -> None:
        """Not streamed, since some servers never end a stream. verifiers records the reply.

        Its relay drops `Retry-After`, and the SDK's own waits are too short for a rate limit.
        """
        wait = self.config.retry_seconds
        for retry in itertools.count():
            # By this count the relay knows a repeated request, and records its reply only once.
            headers = {"Authorization": f"Bearer {secret}", "x-stainless-retry-count": str(retry)}
            try:
                url = f"{endpoint.rstrip('/')}/chat/completions"
                await _client().post(url, cast_to=object, body=body, options={"headers": headers})
                return
            except openai.APIError as error:
                if retry == self.config.retries or not _may_pass(error):
                    raise
            # Rollouts that were refused together should not all come back together.
            await asyncio.sleep(wait * random.uniform(1, 1.5))
            wait = min(2 * wait, max(_LONGEST_WAIT, self.config.retry_seconds))


def _may_pass(error: openai.APIError) -> bool:
    if isinstance(error, openai.APIStatusError):
        return error.status_code in (408, 429) or error.status_code >= 500
    return isinstance(error, openai.APIConnectionError)


def _to_wire(message: Any) -> dict[str, Any]:
    # Strict providers refuse a null content.
    wire = {"role": message.role, "content": message.model_dump()["content"] or ""}
    if state := getattr(message, "provider_state", None):
        wire["reasoning_details"] = state
    elif (reasoning := getattr(message, "reasoning_content", None)) is not None:
        wire["reasoning_content"] = reasoning
    return wire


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
