"""An OpenAI-compatible chat endpoint on loopback, and the verifiers commands pointed at it."""

import contextlib
import json
import os
import subprocess
import sys
import sysconfig
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class Refusal(Exception):
    """Raised by a `reply`, it makes the server answer with an error."""

    def __init__(self, message, status=400, **headers):
        super().__init__(message)
        self.status = status
        self.headers = {name.replace("_", "-"): value for name, value in headers.items()}


class Raw(str):
    """The whole body of a response."""


class Truncated(str):
    """A reply that was cut off at the token limit."""


def calling(*arguments, name="run_python", content=None):
    """A message that calls a tool once with each of `arguments`. Text is sent as it is."""
    texts = [one if isinstance(one, str) else json.dumps(one) for one in arguments]
    calls = [
        {"id": f"call-{i}", "type": "function", "function": {"name": name, "arguments": text}}
        for i, text in enumerate(texts)
    ]
    return {"content": content, "tool_calls": calls}


class _Server(ThreadingHTTPServer):
    request_queue_size = 1024

    def handle_error(self, *arguments):
        if not isinstance(sys.exception(), ConnectionError):  # Tests kill their clients.
            super().handle_error(*arguments)


@contextlib.contextmanager
def model_server(reply, requests=None, headers=None):
    """Yields the base URL. `reply` takes a request's messages and returns the model's text,
    or what `calling` gives. If it raises `ConnectionError`, the server hangs up.

    The body of each request is added to the list `requests`, and its headers to `headers`.
    """

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        wbufsize = -1

        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if requests is not None:
                requests.append(request)
            if headers is not None:
                headers.append(self.headers)
            try:
                made = reply(request["messages"])
            except Refusal as refusal:
                error = json.dumps({"error": {"message": str(refusal)}})
                self.answer(refusal.status, "application/json", error, refusal.headers)
                return
            if isinstance(made, Raw):
                self.answer(200, "application/json", made)
                return
            fields = made if isinstance(made, dict) else {"content": made}
            message = {"role": "assistant", **fields}
            ended = "tool_calls" if "tool_calls" in message else "stop"
            stream = request.get("stream")
            choice = {
                "index": 0,
                "delta" if stream else "message": message,
                "finish_reason": "length" if isinstance(made, Truncated) else ended,
            }
            text = json.dumps(
                {
                    "id": "reply",
                    "object": "chat.completion.chunk" if stream else "chat.completion",
                    "created": 0,
                    "model": request["model"],
                    "choices": [choice],
                    "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
                }
            )
            if stream:
                self.answer(200, "text/event-stream", f"data: {text}\n\ndata: [DONE]\n\n")
            else:
                self.answer(200, "application/json", text)

        def answer(self, status, kind, text, headers=None):
            body = text.encode()
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(body)))
            for name, value in (headers or {}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    with _Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()


def vf_command(name, *arguments, cwd, python=sys.executable):
    """Runs this installation's script, under `python`."""
    script = Path(sysconfig.get_path("scripts"), name)
    return subprocess.run(
        [str(python), str(script), *map(str, arguments), "--no-rich"],
        cwd=cwd,
        env={**os.environ, "MOCK_KEY": "unused", "HF_HUB_DISABLE_TELEMETRY": "1"},
        capture_output=True,
        text=True,
        timeout=600,
    )


def local_flags(url):
    """Without these, `vf-eval` contacts outside services."""
    return ["-m", "mock", "--no-push", "--client.base-url", url, "--client.api-key-var", "MOCK_KEY"]


def vf_eval(environment, url, *arguments, cwd, python=sys.executable):
    return vf_command("vf-eval", environment, *arguments, *local_flags(url), cwd=cwd, python=python)


def read_traces(folder):
    """The traces of the one run under `folder`, and their file."""
    (path,) = Path(folder).rglob("traces.jsonl")
    episodes = [json.loads(line) for line in path.read_text().splitlines()]
    return [trace for episode in episodes for trace in episode["traces"]], path


def reward(trace):
    """None where the trace was not scored."""
    return (trace["rewards"].get("correct") or {}).get("score")


def said(trace, role):
    messages = [node["message"] for node in trace["nodes"]]
    return [message.get("content") for message in messages if message["role"] == role]


def in_turn(*replies):
    """A `reply` that gives these messages in order. An exception among them is raised."""

    def reply(messages):
        answer = replies[sum(message["role"] == "assistant" for message in messages)]
        if isinstance(answer, Exception):
            raise answer
        return answer

    return reply


def in_order(*replies):
    """A `reply` that gives the next of these to each request. An exception among them is raised."""
    left = list(replies)

    def reply(messages):
        if isinstance(answer := left.pop(0), Exception):
            raise answer
        return answer

    return reply


def choice(content, finish_reason="stop", **fields):
    """A response as a provider of any kind may send it."""
    message = {"role": "assistant", "content": content, **fields}
    one = {"index": 0, "message": message, "finish_reason": finish_reason}
    about = {"id": "reply", "object": "chat.completion", "created": 0, "model": "mock"}
    return Raw(json.dumps({**about, "choices": [one]}))


def references(tasks):
    """A `reply` that answers each of these tasks rightly."""
    by_prompt = {task.prompt: task.reference for task in tasks}
    return lambda messages: by_prompt[messages[0]["content"]]
