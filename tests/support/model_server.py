"""An OpenAI-compatible chat endpoint on loopback, and the verifiers commands pointed at it."""

import contextlib
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class _Server(ThreadingHTTPServer):
    request_queue_size = 1024


@contextlib.contextmanager
def model_server(reply):
    """Yields the base URL. `reply` takes a request's messages and returns the model's text."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        wbufsize = -1

        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            message = {"role": "assistant", "content": reply(request["messages"])}
            stream = request.get("stream")
            choice = {
                "index": 0,
                "delta" if stream else "message": message,
                "finish_reason": "stop",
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
            body = (f"data: {text}\n\ndata: [DONE]\n\n" if stream else text).encode()
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream" if stream else "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    with _Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()


def vf_command(name, *arguments, cwd, python=sys.executable):
    return subprocess.run(
        [str(Path(python).with_name(name)), *map(str, arguments), "--no-rich"],
        cwd=cwd,
        env={**os.environ, "MOCK_KEY": "unused", "HF_HUB_DISABLE_TELEMETRY": "1"},
        capture_output=True,
        text=True,
        timeout=600,
    )


def vf_eval(environment, url, *arguments, cwd, python=sys.executable, command="vf-eval"):
    local = ["--no-push", "--client.base-url", url, "--client.api-key-var", "MOCK_KEY"]
    return vf_command(
        command, environment, "-m", "mock", *local, *arguments, cwd=cwd, python=python
    )


def read_traces(folder):
    """The traces of the one run under `folder`, and their file."""
    (path,) = Path(folder).rglob("traces.jsonl")
    episodes = [json.loads(line) for line in path.read_text().splitlines()]
    return [trace for episode in episodes for trace in episode["traces"]], path
