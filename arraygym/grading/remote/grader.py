"""A grader whose workers are those of `arraygym serve`."""

from __future__ import annotations

import contextlib
import functools
import os
import threading
import weakref
from collections.abc import Iterable
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from ...core import messages
from ...core.errors import InputError
from ...core.verdict import Verdict
from ...suites.registry import FilePaths, absolute
from ..engine import plain_id, plain_reply
from ..grader import Grader, awaited
from ..settings import Settings
from .setup import Setup, checked_url, read_token

if TYPE_CHECKING:
    from .dispatch import Dispatcher

_IDS_AT_ONCE = 1000


@dataclass(frozen=True)
class _Options:
    urls: tuple[str, ...]
    token: str | None = field(repr=False)
    retry_seconds: float
    local: Settings
    """The options that belong to this machine."""


class RemoteGrader(Grader):
    """A `Grader` that has its work done by one or more servers. It runs no code, on any system.

    The protocol and the limits are the server's. Nothing is sent until it is needed, and calls that
    wait at the same moment share a request. When a server fails, the others get its calls.

    A wrong token, or servers that would not give the same verdicts, raise `InputError`. When none
    has answered for `retry_seconds`, the calls that are waiting raise `GraderError`.

    Args:
        url: Such as `"http://127.0.0.1:8750"`. Several are a list, or are joined by commas.
        token: By default `ARRAYGYM_TOKEN`. Only a token that is given here is pickled.
        retry_seconds: How long to keep trying while no server answers.
        workers: How many answers the servers work on at once. By default each is asked, which
            gives too few where a URL is a load balancer's.
        ds1000: A local DS-1000 file. Grading needs none, but listing tasks and prompts does. The
            server must have the same problems.
        tasks: Local task files, for the same purpose. The server must have equal ones.
    """

    _reads_prompts = False
    """Whether its user takes DS-1000's prompts from the download, where there is no local file."""

    def __init__(
        self,
        url: str | Iterable[str],
        *,
        token: str | None = None,
        retry_seconds: float = 30.0,
        workers: int | None = None,
        ds1000: str | os.PathLike[str] | None = None,
        tasks: FilePaths = None,
    ) -> None:
        given = url.split(",") if isinstance(url, str) else url
        listed = [*given] if isinstance(given, Iterable) else [given]
        urls = [checked_url(one.strip() if isinstance(one, str) else one) for one in listed]
        if not urls:
            raise InputError("name at least one server, such as http://127.0.0.1:8750")
        if not (isinstance(retry_seconds, int | float) and retry_seconds >= 0):
            raise InputError(f"retry_seconds must be 0 or more, not {retry_seconds!r}")
        read_token(token)
        file = None if ds1000 is None else os.fspath(ds1000)
        local = Settings(workers=workers, ds1000=file, tasks=absolute(tasks))
        local.registry.from_files  # noqa: B018  # A faulty task file is reported at once.
        self.__setstate__((_Options(tuple(dict.fromkeys(urls)), token, retry_seconds, local), None))

    def __getstate__(self) -> Any:
        return self._options, self._known_setup()

    def __setstate__(self, state: Any) -> None:
        self._options: _Options = state[0]
        self._inherited: Setup | None = state[1]
        self._token = read_token(self._options.token)
        self._settings: Settings | None = None
        self._closed = False
        self._dispatchers: dict[int, Dispatcher] = {}
        """By process id. A fork makes connections of its own, and leaves its parent's alone."""
        weakref.finalize(self, _close_soon, self._dispatchers).atexit = False

    def __repr__(self) -> str:
        return f"RemoteGrader({','.join(self.urls)!r})"

    @property
    def urls(self) -> tuple[str, ...]:
        return self._options.urls

    @property
    def setup(self) -> Setup:
        """The servers' release, settings and libraries. They are asked once."""
        if self._known_setup() is None:
            self._dispatcher().meet().result()
        setup = self._known_setup()
        assert setup
        return setup

    @property
    def settings(self) -> Settings:
        """The servers' settings, with this machine's `ds1000` and `tasks`."""
        setup = self.setup
        self._settings = self._settings or replace(
            self._options.local,
            protocol=setup.protocol,
            limits=setup.limits,
            cache=setup.cache,
            allow_unconfined=setup.machine.unconfinable is not None,
            reasoning_open=setup.reasoning_open,
        )
        return self._settings

    @property
    def workers(self) -> int:
        self._dispatcher().meet().result()
        return self._dispatcher().workers

    def submit(self, task_id: str, reply: str | None) -> Future[Verdict]:
        """Start grading, and return at once.

        Cancelling the future ends the solution, once the answers that were sent with it are done.
        """
        return self._call("/grade", task_id, completion=plain_reply(reply))

    def grade(self, task_id: str, reply: str | None) -> Verdict:
        row = {"task_id": plain_id(task_id), "completion": plain_reply(reply)}
        verdict: Verdict = awaited(self._dispatcher().perform("/grade", row))
        return verdict

    def feedback(self, task_id: str, reply: str | None) -> str:
        return str(awaited(self._call("/feedback", task_id, completion=plain_reply(reply))))

    def run(self, task_id: str, code: str | None) -> str:
        return str(awaited(self._call("/run", task_id, code=plain_reply(code))))

    def prepare(self, task_ids: Iterable[str]) -> None:
        """Have every server build these tasks' answer keys, as far as its queue has room."""
        given = [task_ids] if isinstance(task_ids, str) else task_ids
        ids = list(dict.fromkeys(map(plain_id, given)))
        self._dispatcher().meet().result()
        step = min(_IDS_AT_ONCE, self.setup.max_queue)
        for start in range(0, len(ids), step):
            self._dispatcher().prepare(ids[start : start + step])

    def inspect(
        self, task_id: str, *, results: bool = False, mutants: bool = False
    ) -> Future[messages.TaskFacts]:
        """Whether a task can be graded. A server gives out neither `results` nor `mutants`."""
        if results or mutants:
            raise InputError("a server gives out no expected values. Check tasks with a Grader.")
        return self._call("/inspect", task_id)

    def describe(self, *, ready: bool = False) -> messages.Machine:
        """The servers' libraries and confinement. A server that cannot grade does not start."""
        return self.setup.machine

    def close(self) -> None:
        """Hang up. Answers still under way raise `GraderError`, and the servers keep running."""
        self._closed = True
        if dispatcher := self._dispatchers.get(os.getpid()):
            dispatcher.close()

    def __enter__(self) -> RemoteGrader:
        return self

    def _known_setup(self) -> Setup | None:
        return next((d.setup for d in list(self._dispatchers.values()) if d.setup), self._inherited)

    def _call(self, route: str, task_id: str, **texts: str) -> Future[Any]:
        return self._dispatcher().submit(route, {"task_id": plain_id(task_id), **texts})

    def _dispatcher(self) -> Dispatcher:
        if (pid := os.getpid()) not in self._dispatchers:
            from .dispatch import Dispatcher
            from .replica import Replica

            options = self._options
            made = Dispatcher(
                (Replica(url, self._token) for url in options.urls),
                self._known_setup(),
                functools.partial(_require_own_tasks, options),
                functools.partial(_require_problems, options, self._reads_prompts),
                options.local.workers,
                options.retry_seconds,
            )
            self._dispatchers.setdefault(pid, made)
            if self._closed:
                self.close()
        return self._dispatchers[pid]


def _require_own_tasks(options: _Options, setup: Setup) -> None:
    """Otherwise a prompt from here would be graded against another question."""
    from ...suites.users import sources

    for path in options.local.tasks:
        if sources.digest(path) not in setup.task_files:
            name = os.path.basename(path)
            has = "another version of" if name in setup.task_files.values() else "not loaded"
            raise InputError(
                f"{options.urls[0]} has {has} {path}. Start the server with --tasks {name}, "
                "and again whenever that file changes."
            )
    for name, digest in sources.installed_digests().items():
        if setup.suites.get(name, digest) != digest:
            raise InputError(
                f"{options.urls[0]} has another version of the installed suite {name}. "
                "Install the same one on both sides."
            )


def _require_problems(options: _Options, reads_prompts: bool, setup: Setup, task_id: str) -> None:
    """A grader that is asked about other tasks alone may have any DS-1000 file."""
    from ...suites.ds1000 import source

    if task_id.startswith("ds1000/"):
        origin = source.locate(options.local.ds1000)
        if (origin[0] or reads_prompts) and source.content(origin) != setup.ds1000:
            raise InputError(
                f"{options.urls[0]} has other DS-1000 problems than {origin[0] or source.DATASET}. "
                "Give both sides the same file, with --ds1000."
            )


def _close_soon(dispatchers: dict[int, Dispatcher]) -> None:
    """For the garbage collector, which may strike while this thread holds a lock."""
    if dispatcher := dispatchers.get(os.getpid()):
        with contextlib.suppress(RuntimeError):  # The interpreter is shutting down.
            threading.Thread(target=dispatcher.close, daemon=True).start()
