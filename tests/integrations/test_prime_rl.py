import itertools
from pathlib import Path

import pytest
import tomllib

vf = pytest.importorskip("verifiers.v1")

EXAMPLE = Path(__file__).parents[2] / "examples" / "prime_rl.toml"


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """The example names its files of rewards without a folder."""
    monkeypatch.chdir(tmp_path)


def environments(text, use):
    """Resolved with the function that prime-rl's config calls."""
    sources = tomllib.loads(text)["orchestrator"][use]["source"]
    return {source["name"]: vf.resolve_env_field(source)["env"] for source in sources}


def load(config, most=50):
    """As `Env.start` in prime-rl 0.8.0's `orchestrator/envs.py`, but it cannot list for ever."""
    taskset = vf.load_taskset(config.taskset)
    if type(taskset).INFINITE:
        return iter(taskset), None
    tasks = list(itertools.islice(taskset, most))
    assert len(tasks) < most
    return iter(tasks), len(tasks)


def test_it_trains_on_both_endless_splits_without_tools_or_a_remote_runtime():
    configs = environments(EXAMPLE.read_text(), "train")
    assert set(configs) == {"numpy-tasks", "sklearn-tasks"}
    for name, config in configs.items():
        tasks, count = load(config)
        assert count is None and vf.load_taskset(config.taskset).INFINITE
        for task in (next(tasks), next(tasks)):
            assert task.key.startswith(name.removesuffix("-tasks")) and "@" in task.key
        assert isinstance(config.agent.runtime, vf.SubprocessConfig)
        assert not vf.load_harness(config.agent_harnesses()["agent"]).EXECUTES_CODE


def test_it_evaluates_on_ds1000_numpy_from_the_file_that_it_offers_to_name(small_ds1000):
    text = EXAMPLE.read_text().replace("# env.", "env.")
    (config,) = environments(
        text.replace("/data/ds1000.jsonl.gz", str(small_ds1000)), "eval"
    ).values()
    assert config.taskset.id == "ds1000-numpy"
    tasks, count = load(config)
    assert ([task.key for task in tasks], count) == (["ds1000/300"], 1)


def test_a_test_split_stays_finite_beside_an_endless_one():
    config = environments(EXAMPLE.read_text(), "train")["sklearn-tasks"]
    assert load(config)[1] is None
    config.taskset.split = "test"
    assert load(config)[1] == 25
