import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from support.problems import write_problems

import arraygym
from arraygym.cli import main

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# No test may reach a hub by accident, or depend on the developer's own settings.
os.environ.update(HF_HUB_OFFLINE="1", HF_HUB_DISABLE_TELEMETRY="1", RAY_USAGE_STATS_ENABLED="0")
os.environ.pop("ARRAYGYM_DS1000", None)
os.environ.pop("ARRAYGYM_ALLOW_UNCONFINED", None)


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    os.environ["ARRAYGYM_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "ds1000").is_dir():
        reason = "needs the DS-1000 data in ../shared/ds1000"
        pytest.fail(reason) if os.environ.get("ARRAYGYM_REQUIRE_ALL") else pytest.skip(reason)
    return SHARED


@pytest.fixture(scope="session")
def ds1000_file(shared):
    return shared / "ds1000" / "ds1000.jsonl.gz"


@pytest.fixture(scope="session")
def problems(tmp_path_factory):
    """A small file in DS-1000's format."""
    return write_problems(tmp_path_factory.mktemp("problems") / "problems.jsonl")


@pytest.fixture(scope="session")
def grader(problems):
    with arraygym.Grader(workers=2, cache=False, ds1000=problems) as grader:
        yield grader


@pytest.fixture
def cli(capsys):
    """Runs the command in this process, and returns its status, output and errors."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def ds1000_grader(ds1000_file):
    with arraygym.Grader(workers=2, cache=False, ds1000=ds1000_file) as grader:
        yield grader


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and so would every command that a test interrupts.
    signal.signal(signal.SIGINT, signal.default_int_handler)
