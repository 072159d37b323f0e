"""A chat harness for verifiers that has no tools and starts no process."""

from __future__ import annotations

import asyncio
import weakref
from typing import Any

import openai
import verifiers.v1 as vf
from verifiers.v1.dialects.chat import message_to_wire
from verifiers.v1.runtimes import ProgramResult

# Making a client costs more than grading an answer, so each event loop keeps one.
_clients: weakref.WeakKeyDictionary[Any, openai.AsyncOpenAI] = weakref.WeakKeyDictionary()


class ChatHarnessConfig(vf.HarnessConfig):
    pass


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
            messages += [message_to_wire(message) for message in prompt or []]
        try:
            # Not streamed: some servers never end a stream. verifiers records the reply.
            await _client().post(
                f"{endpoint.rstrip('/')}/chat/completions",
                cast_to=object,
                body={"model": ctx.model, "messages": messages},
                options={"headers": {"Authorization": f"Bearer {secret}"}},
            )
        except openai.APIError as error:
            return ProgramResult(exit_code=1, stdout="", stderr=str(error))
        return ProgramResult(exit_code=0, stdout="", stderr="")


def _client() -> openai.AsyncOpenAI:
    loop = asyncio.get_running_loop()
    if loop not in _clients:
        # The endpoint is verifiers' own local relay, which a proxy variable must not divert.
        http = openai.DefaultAsyncHttpxClient(trust_env=False)
        _clients[loop] = openai.AsyncOpenAI(
            api_key="unused", base_url="http://127.0.0.1", timeout=None, http_client=http
        )
    return _clients[loop]
