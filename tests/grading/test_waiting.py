"""The order in which a local pool's workers take their tickets."""

import time

import pytest
from support.problems import BROKEN, FRAME, RIGHT, SCRIPT
from support.processes import members, session_of, until

import arraygym
from arraygym.core import messages, wire
from arraygym.grading.local_pool import LocalPool
from arraygym.grading.pool import Ticket
from arraygym.grading.waiting import Waiting


def line(*requests, known=(), background=()):
    waiting = Waiting(lambda task_id: task_id in known)
    tickets = [Ticket(r, print, background=n in background) for n, r in enumerate(requests)]
    for ticket in tickets:
        waiting.add(ticket)
    return waiting, tickets


def answer(task_id):
    return messages.Grade(task_id, "")


def test_others_go_on_to_the_next_task_while_one_builds_a_key():
    waiting, tickets = line(*map(answer, "aaabcc"), known="c")
    taken = list(iter(waiting.take, None))
    assert taken == [(tickets[0], "a"), (tickets[3], "b"), (tickets[4], None), (tickets[5], None)]
    assert len(waiting) == waiting.release("a") == 2
    assert waiting.take() == (tickets[1], "a")  # The first worker has left no key.
    assert waiting.drain() == [tickets[2]] and not len(waiting)


def test_a_tool_call_waits_for_no_key():
    waiting, tickets = line(answer("a"), messages.Run("a", "1"))
    assert list(iter(waiting.take, None)) == [(tickets[0], "a"), (tickets[1], None)]


def test_grading_goes_ahead_of_preparing():
    waiting, tickets = line(messages.Prepare("a"), answer("b"), background=[0])
    assert [ticket for ticket, _ in iter(waiting.take, None)] == tickets[::-1]


def test_a_group_of_answers_builds_its_key_once(problems, monkeypatch):
    built, receive = [], wire.receive

    def noting(connection, kind):
        response = receive(connection, kind)
        built.extend(filter(None, [getattr(response, "answer_key", None)]))
        return response

    monkeypatch.setattr(wire, "receive", noting)
    with arraygym.Grader(workers=3, cache=False, ds1000=problems) as grader:
        assert all(verdict.reward for verdict in grader.grade_many([(SCRIPT, RIGHT)] * 8))
        assert len(built) == 1
        for future in [grader.submit(BROKEN, RIGHT) for _ in range(8)]:
            with pytest.raises(arraygym.UngradableError):
                future.result(60)


def test_cancelling_the_answer_that_builds_a_key_frees_the_others(problems):
    with arraygym.Grader(workers=2, cache=False, ds1000=problems) as grader:
        first, *others = [grader.submit(SCRIPT, RIGHT) for _ in range(4)]
        first.cancel()
        assert all(future.result(60).reward for future in others)


def test_workers_build_one_task_at_a_time(problems):
    building, most = [], []

    def pool(settings):
        def program(task_id):
            building.append(task_id)
            time.sleep(0.3)
            most.append(len(building))
            building.pop()
            return settings.registry.task(task_id).program

        return LocalPool(settings, program)

    with arraygym.Grader(workers=2, ds1000=problems, pool=pool) as grader:
        grader.grade_many([(SCRIPT, RIGHT), (FRAME, RIGHT)])
    assert len(most) >= 2 and max(most) == 1


def test_preparing_no_task_starts_a_worker():
    with arraygym.Grader(workers=1) as grader:
        grader.prepare([])
        until(lambda: grader._engine.pool._root)
        assert until(lambda: len(members(session_of(grader))) >= 3)
