"""The way of one answer through `eval`: check the task, ask, save the reply, and grade it."""

from __future__ import annotations

import contextlib
import functools
import queue
import threading
from collections import deque
from collections.abc import Generator, Iterable
from dataclasses import replace
from typing import Any

from ..core.differences import described, differences
from ..core.errors import InputError, UngradableError
from ..core.task import Task
from ..core.verdict import Verdict
from ..files import verdicts
from ..files.answer import Answer
from ..files.importers.responses import plain_about
from ..files.ledger import Ledger
from ..files.plans import Planner
from ..files.reasoning import FileReasoning
from ..files.verdicts import UNGRADED, VerdictRow
from ..grading.grader import Grader
from ..integrations.endpoint import Endpoint, Stopped
from .common import warn
from .grade import submit, wants_second_opinion

_WAITING = "the reply has not been graded yet"


class Evaluation:
    """`tasks` has an item for each answer, and an answer's `line` is its place there, from 1.

    Args:
        about: The `model`, `sampling` and `system_message` of every request.
        shared: What else all rows of the run have in common.
        strict: Gives a second opinion under `official`.
    """

    def __init__(
        self,
        suite: str,
        tasks: list[Task],
        *,
        about: dict[str, Any],
        shared: dict[str, Any],
        endpoint: Endpoint,
        grader: Grader,
        strict: Grader | None,
        reasoning: FileReasoning,
    ) -> None:
        self.tasks, self.about, self.shared = tasks, about, shared
        self.endpoint, self.grader, self.strict = endpoint, grader, strict
        self.reasoning = reasoning
        planner = Planner(grader.settings.registry, suite)
        plan = {"suite": suite, "asked_under": shared["protocol"]}
        for task in tasks:
            planner.add(Answer(0, task.id, None, about={"plan": plan}))
        self._plans = {task.id: planner.plan(task.id) for task in tasks}
        self._inspect = functools.cache(grader.inspect)
        self._lock = threading.Lock()

    def adopt(self, rows: list[VerdictRow], path: str) -> list[VerdictRow]:
        """An earlier run's replies, at their places in this one. Raises if they were asked
        otherwise. A verdict that was made with other settings is dropped, and the reply stays.
        """
        free: dict[str, list[int]] = {}
        for line, task in enumerate(self.tasks, 1):
            free.setdefault(task.id, []).append(line)
        kept, outdated = [], 0
        for row in rows:
            places = free.get(row.task_id)
            problem = self._mismatch(row, places[0]) if places else "is not one that this run asks"
            if problem or not places:
                raise InputError(
                    f"--resume: a reply to {row.task_id} in {path} {problem}. "
                    "Repeat the first run's options, or name another file."
                )
            row = replace(row, line=places.pop(0), plan=self._plans[row.task_id], saved=None)
            self.reasoning.add(answer := self._answer(row))
            waiting = self._row(answer, _WAITING)
            current = all(getattr(row, n) == getattr(waiting, n) for n in self.shared)
            if not current or row.task_digest != waiting.task_digest:
                outdated += row.status != UNGRADED
                row = waiting
            kept.append(replace(row, **self.shared))
        if outdated:
            warn(f"grading has changed, so {outdated:,} replies in {path} are graded again.")
        return kept

    def run(
        self, ledger: Ledger, lines: Iterable[int], threads: int
    ) -> Generator[None, None, None]:
        """Yields for each answer that is done. After a fault or an interruption it waits for the
        requests under way, which are paid for. A second interruption gives those up.
        """
        left, faults = deque(lines), list[BaseException]()
        done: queue.SimpleQueue[bool] = queue.SimpleQueue()
        running = 0

        def stop() -> None:
            left.clear()
            self.endpoint.stop()

        def work() -> None:
            try:
                while (line := _next(left)) is not None:
                    self._complete(ledger, line)
                    done.put(True)
            except Stopped:
                pass
            except BaseException as fault:
                faults.append(fault)
                stop()
            finally:
                done.put(False)

        # They are daemons, so that the process can end while a request hangs.
        pool = [threading.Thread(target=work, daemon=True) for _ in range(min(threads, len(left)))]
        try:
            for thread in pool:
                thread.start()
                running += 1
            while running:
                try:
                    if done.get(timeout=1):
                        yield
                    else:
                        running -= 1
                except queue.Empty:
                    pass
                ledger.save_if_due()
        except BaseException:
            stop()
            with contextlib.suppress(OSError):  # Ctrl-C also ends a `tee` that reads this.
                warn("waiting for the replies that are under way. Interrupt again to give them up.")
            for thread in filter(threading.Thread.is_alive, pool):
                thread.join()
            raise
        if faults:
            raise faults[0]

    def misjudged(self, rows: list[VerdictRow]) -> list[int]:
        """The answers that were graded before the replies showed whether reasoning is open."""
        graded = ((row, self._answer(row)) for row in rows if row.status != UNGRADED)
        return [
            answer.line
            for row, answer in graded
            if row.reasoning_open != self.reasoning.decided(answer).reasoning_open
        ]

    def _complete(self, ledger: Ledger, line: int) -> None:
        task, saved = self.tasks[line - 1], ledger.get(line)
        answer = self._answer(saved) if saved else Answer(line, task.id, None, about=self.about)
        try:
            if not saved:
                # This builds the answer key, so a task or a grader that is broken costs no reply.
                self._inspect(task.id).result()
                answer = self._ask(answer, task)
                ledger.put(self._row(answer, answer.failed or _WAITING))
                with self._lock:
                    self.reasoning.add(answer)
            if not answer.failed:
                ledger.put(self._graded(answer))
        except UngradableError as error:
            ledger.put(self._row(answer, error.reason))

    def _ask(self, answer: Answer, task: Task) -> Answer:
        messages = [{"role": "user", "content": task.prompt}]
        if system := self.about["system_message"]:
            messages.insert(0, {"role": "system", "content": system})
        text, about, failed = self.endpoint.ask(messages)
        ending = plain_about({"finish_reason": about.get("finish_reason")}) or {}
        return answer._replace(completion=text, failed=failed, about=self.about | ending)

    def _graded(self, answer: Answer) -> VerdictRow:
        with self._lock:
            answer = self.reasoning.decided(answer)
        verdict = submit(self.grader, answer).result()
        row = self._row(answer, verdict)
        if self.strict and wants_second_opinion(self.grader, answer, verdict):
            second = submit(self.strict, answer)
            if not second.exception():
                return replace(row, strict_status=second.result().status)
        return row

    def _answer(self, row: VerdictRow) -> Answer:
        about = self.about | {"finish_reason": row.finish_reason}
        return Answer(row.line or 0, row.task_id, row.completion, about=about)

    def _row(self, answer: Answer, outcome: Verdict | str) -> VerdictRow:
        task, plan = self.tasks[answer.line - 1], self._plans[answer.task_id]
        return verdicts.to_row(answer, task, outcome, plan=plan, **self.shared)

    def _mismatch(self, row: VerdictRow, line: int) -> str | None:
        ours = self.about | {"protocol": self.shared["protocol"]}
        theirs = {name: getattr(row, name) for name in ours}
        if theirs != ours:
            found = differences(("it", _flat(theirs)), ("this run", _flat(ours)))
            return f"was asked with other settings: {described(found)}"
        if row.prompt != self.tasks[line - 1].prompt:
            return "was asked with another prompt"
        return None


def _flat(settings: dict[str, Any]) -> dict[str, str]:
    sampling = settings["sampling"] or {}
    rest = {name: value for name, value in settings.items() if name != "sampling"}
    return {name: f"{value!r:.200}" for name, value in (sampling | rest).items()}


def _next(lines: deque[int]) -> int | None:
    try:
        return lines.popleft()
    except IndexError:
        return None
