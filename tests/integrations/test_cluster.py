import contextlib
import json
import os
import secrets
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from integrations import ray_cluster

import arraygym

pytest.importorskip("ray")
psutil = pytest.importorskip("psutil")  # Ray brings it.

ENVIRONMENT = {**os.environ, **ray_cluster.LOCAL_ONLY, "RAY_AUTH_TOKEN": secrets.token_hex(32)}
TASKS = arraygym.load("numpy-tasks")[:4]
ENDLESS = {"task_id": TASKS[0].id, "completion": "import time\ntime.sleep(9999)\nresult = 1"}
PATIENT = ("--sleep-seconds", 9999)


@contextlib.contextmanager
def running(*nodes):
    # Not `tmp_path`, which is too long for the names of Ray's sockets.
    with tempfile.TemporaryDirectory(dir="/tmp", ignore_cleanup_errors=True) as folder:
        command = [sys.executable, ray_cluster.__file__, folder, *map(json.dumps, nodes)]
        with subprocess.Popen(
            command, env=ENVIRONMENT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as process:
            address = process.stdout.readline().strip()
            assert address.startswith("127.0.0.1:")
            yield SimpleNamespace(address=address, process=psutil.Process(process.pid))


@pytest.fixture(scope="module")
def cluster():
    with running({"cpus": 1}, {"cpus": 1}) as cluster:
        yield cluster


@contextlib.contextmanager
def grading(folder, rows, *options):
    (folder / "answers.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    (folder / "out.jsonl").write_text("")
    command = ["-m", "arraygym", "grade", "answers.jsonl", "--out", "out.jsonl", *options]
    with subprocess.Popen(
        [sys.executable, *map(str, command)],
        cwd=folder,
        env=ENVIRONMENT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def finish(process, folder):
    summary, errors = process.communicate(timeout=300)
    rows = [json.loads(line) for line in (folder / "out.jsonl").read_text().splitlines()]
    return SimpleNamespace(status=process.returncode, summary=summary, errors=errors, rows=rows)


def grade(folder, rows, *options):
    with grading(folder, rows, *options) as process:
        return finish(process, folder)


def until(condition):
    deadline = time.monotonic() + 300
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


def written(folder):
    return (folder / "out.jsonl").read_text().count("\n")


def busy_actors(cluster):
    found = []
    for process in cluster.process.children(recursive=True):
        with contextlib.suppress(psutil.Error):
            if "".join(process.cmdline()).startswith("ray::_Actor.perform"):
                found.append(process)
    return found


def mixed_answers():
    replies = ["result = 0", "result = 1 / 0", "result = (", "", None, "result = int('\ud800 é')"]
    return [
        {"task_id": task.id, "completion": reply}
        for task in TASKS
        for reply in [task.reference, *replies, task.reference]
    ]


def script(cluster, code):
    done = subprocess.run(
        [sys.executable, "-c", code, cluster.address],
        env=ENVIRONMENT,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()[-1]


@pytest.mark.slow
def test_rows_equal_the_local_ones_although_an_actor_is_killed(cluster, tmp_path):
    rows = [*mixed_answers()[:8], ENDLESS, *mixed_answers()[8:]]
    with grading(tmp_path, rows, "--ray", cluster.address, "--sleep-seconds", 3) as process:
        until(lambda: written(tmp_path) >= 8)
        for actor in until(lambda: busy_actors(cluster)):
            actor.kill()
        remote = finish(process, tmp_path)
    local = grade(tmp_path, rows, "--sleep-seconds", 3)
    assert remote.status == 0, remote.errors
    assert "actor died" in remote.errors
    assert (remote.rows, remote.summary) == (local.rows, local.summary)
    assert len(remote.rows) == len(rows)
    assert {"passed", "wrong_result", "runtime_error", "no_code"} <= {
        row["status"] for row in remote.rows
    }


@pytest.mark.slow
def test_the_nodes_do_not_need_the_ds1000_file(cluster, tmp_path, ds1000_file):
    tasks = arraygym.load("ds1000-numpy", ds1000=ds1000_file)[:8]
    rows = [{"task_id": task.id, "completion": task.reference} for task in tasks]
    (tmp_path / "problems.gz").symlink_to(ds1000_file)
    # The driver's own folder, which names another one in every other process.
    remote = grade(
        tmp_path, rows, "--ds1000", "/proc/self/cwd/problems.gz", "--ray", cluster.address
    )
    assert (remote.status, remote.errors) == (0, "")
    assert remote.rows == grade(tmp_path, rows, "--ds1000", ds1000_file).rows
    assert sum(row["reward"] == 1 for row in remote.rows) > 5


@pytest.mark.slow
def test_the_nodes_do_not_need_a_task_file(cluster, tmp_path):
    (tmp_path / "mine.jsonl").symlink_to(Path(__file__).parents[2] / "examples" / "own_tasks.jsonl")
    rows = [{"task_id": "mine/row-means", "completion": f"result = a.mean({n})"} for n in (0, 1)]
    remote = grade(tmp_path, rows, "--tasks", "/proc/self/cwd/mine.jsonl", "--ray", cluster.address)
    assert [row["reward"] for row in remote.rows] == [0, 1], remote.errors


@pytest.mark.slow
def test_a_slow_answer_does_not_hold_up_its_batch(cluster):
    code = f"""
import functools, sys, arraygym
from arraygym.integrations.ray import RayPool

pool = functools.partial(RayPool, address=sys.argv[1])
with arraygym.Grader(limits=arraygym.Limits(sleep_seconds=9999), pool=pool) as grader:
    slow = grader.submit({ENDLESS["task_id"]!r}, {ENDLESS["completion"]!r})
    others = [grader.submit({TASKS[0].id!r}, f"result = {{n}}") for n in range(40)]
    print({{future.result().status for future in others}}, slow.done(), end=" ")
    print(grader.run({TASKS[0].id!r}, "6 * 7"))
"""
    assert script(cluster, code) == "{'wrong_result'} False 42"


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.slow
def test_an_interruption_keeps_finished_rows_and_ends_the_solution(cluster, tmp_path, number):
    rows = [*mixed_answers()[:4], ENDLESS]
    with grading(tmp_path, rows, "--ray", cluster.address, "--workers", 1, *PATIENT) as process:
        until(lambda: written(tmp_path) == 4)
        (actor,) = until(lambda: busy_actors(cluster))
        theirs = [actor, *actor.children(recursive=True)]
        process.send_signal(number)
        done = finish(process, tmp_path)
    assert done.status == 130 and done.errors.endswith("--resume goes on.\narraygym: interrupted\n")
    assert [row["line"] for row in done.rows] == [1, 2, 3, 4]
    until(lambda: not any(map(is_alive, theirs)))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.slow
def test_actors_that_keep_dying_are_a_fault(cluster, tmp_path):
    rows = [mixed_answers()[0], ENDLESS]
    with grading(tmp_path, rows, "--ray", cluster.address, "--workers", 1, *PATIENT) as process:

        def gave_up():
            for actor in busy_actors(cluster):
                with contextlib.suppress(psutil.NoSuchProcess):
                    actor.kill()
            return process.poll() is not None

        until(lambda: written(tmp_path))
        until(gave_up)
        done = finish(process, tmp_path)
    assert done.status == 1
    assert "3 Ray actors in a row died" in done.errors
    assert [row["status"] for row in done.rows] == ["passed"]


@pytest.mark.slow
def test_a_pickled_grader_works_in_a_ray_task(cluster):
    code = """
import sys, ray, arraygym

@ray.remote
def statuses(grader, task):
    with grader:
        return [grader.grade(task.id, reply).status for reply in (task.reference, "#" * 5001)]

task = arraygym.load("numpy-tasks")[0]
grader = arraygym.Grader(workers=1, limits=arraygym.Limits(reply_chars=5000))
grader.grade(task.id, task.reference)
ray.init(sys.argv[1], log_to_driver=False)
print(ray.get(statuses.remote(grader, task)))
"""
    assert script(cluster, code) == "['passed', 'no_code']"


@pytest.mark.slow
def test_the_cluster_listens_on_loopback_only(cluster):
    hosts = set()
    for process in cluster.process.children(recursive=True):
        with contextlib.suppress(psutil.Error):
            connections = getattr(process, "net_connections", None) or process.connections
            hosts |= {connection.laddr.ip for connection in connections("inet")}
    assert hosts
    assert hosts <= {"127.0.0.1", "::ffff:127.0.0.1", "::1"}


@pytest.mark.slow
def test_nodes_with_other_libraries_are_an_error(tmp_path):
    site = tmp_path / "site"
    (site / "tensorflow-0.0.7.dist-info").mkdir(parents=True)
    (site / "tensorflow").mkdir()
    (site / "tensorflow" / "__init__.py").touch()
    path = os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))
    with running({"cpus": 1}, {"cpus": 1, "env": {"PYTHONPATH": path}}) as cluster:
        done = grade(tmp_path, [ENDLESS], "--ray", cluster.address, *PATIENT)
    assert (done.status, done.rows) == (2, [])
    assert "differ: tensorflow is " in done.errors
    assert f"0.0.7 in {socket.gethostname()}" in done.errors


def test_an_unreachable_address_is_an_error(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        done = grade(tmp_path, [ENDLESS], "--ray", address)
    assert done.status == 2
    assert done.errors.startswith(f"arraygym: --ray {address}: cannot join a Ray cluster")


@pytest.mark.parametrize("address", ["", "127.0.0.1", "127.0.0.1:port", "local"])
def test_a_malformed_address_is_an_error(address, monkeypatch):
    from arraygym.integrations import ray as cluster

    # Given some of these, Ray would start a cluster of its own.
    monkeypatch.setattr(cluster.ray, "init", lambda *_, **__: pytest.fail("Ray was asked"))
    with pytest.raises(arraygym.InputError, match="name a running cluster as HOST:PORT"):
        arraygym.Grader(pool=lambda settings: cluster.RayPool(settings, address=address)).describe()


def test_without_ray_the_error_names_the_extra(tmp_path):
    # `python -m` looks in the current folder first.
    Path(tmp_path, "ray.py").write_text("raise ImportError")
    done = grade(tmp_path, [ENDLESS], "--ray", "nowhere")
    assert (done.status, done.errors) == (
        2,
        'arraygym: --ray needs Ray. Install the "ray" extra.\n',
    )
