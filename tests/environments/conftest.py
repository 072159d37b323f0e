import asyncio
import itertools

import pytest
from support.model_server import OLD_VERIFIERS, model_server, read_traces
from verifiers.v1.cli.eval.runner import run_eval
from verifiers.v1.configs.cli.eval import EvalConfig


@pytest.fixture
def evaluate(tmp_path, monkeypatch):
    """What `vf-eval` runs, without its start-up. Returns the saved traces and their file."""
    monkeypatch.setenv("MOCK_KEY", "unused")
    monkeypatch.setenv("VF_RUN_ID", "test")
    runs = itertools.count()

    def run(taskset, reply, **env):
        folder = tmp_path / f"run-{next(runs)}"
        with model_server(reply) as url:
            config = {
                "env": {"taskset": taskset, **env},
                "model": "mock",
                "client": {"type": "eval", "base_url": url, "api_key_var": "MOCK_KEY"},
                "push": False,
                "rich": None,
                "output_dir": folder,
                **({"serve": None} if OLD_VERIFIERS else {}),
            }
            asyncio.run(run_eval(EvalConfig.model_validate(config)))
        return read_traces(folder)

    return run
