"""Servers that are killed, or asked to stop, while they work."""

import pytest
from server import by_clients, saved_answers
from servers import serving
from support.problems import RIGHT
from support.processes import until

import arraygym

TASK = "ds1000/2000"


def slow(code, seconds):
    return f"import time\ntime.sleep({seconds})\n{code}"


def test_a_killed_server_loses_nothing_and_a_stopped_one_finishes(options, client):
    with serving(*options) as killed, serving(*options) as stopped:
        first, second = client(killed.url), client(stopped.url)
        with arraygym.RemoteGrader([killed.url, stopped.url]) as remote:
            assert remote.workers == 2
            replies = [slow(f"result = a * k + {n % 2}  # {n}", 0.05) for n in range(16)]
            futures = [remote.submit(TASK, reply) for reply in replies]
            until(lambda: first.metric("arraygym_row_seconds_count"))
            killed.process.kill()
            verdicts = [future.result(60) for future in futures]
            assert [v.reward for v in verdicts] == [1, 0] * 8
            assert [v.code for v in verdicts] == replies
        rows = [{"task_id": TASK, "completion": slow(RIGHT, 0.5)}] * 3
        accepted = second.send("/grade", {"answers": rows})
        until(lambda: second.metric("arraygym_queued"))
        stopped.process.terminate()
        assert [row["reward"] for row in second.finish(accepted).json()["verdicts"]] == [1, 1, 1]
        assert stopped.process.wait(60) == 0


@pytest.mark.usefixtures("shared")
@pytest.mark.slow
def test_saved_answers_get_the_same_verdicts(ds1000_file):
    pairs = saved_answers(ds1000_file.parent, "ds1000-numpy", sample=16)
    with arraygym.Grader(workers=1, ds1000=ds1000_file) as local:
        expected = by_clients([local], pairs)
    assert {"passed", "wrong_result"} <= {getattr(v, "status", None) for v in expected}
    with serving("--workers", 1, "--ds1000", ds1000_file) as running:
        clients = [arraygym.RemoteGrader(running.url) for _ in range(8)]
        assert by_clients(clients, pairs) == expected
