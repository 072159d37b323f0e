"""The routes. The docstring of each is its text in the OpenAPI description."""

from __future__ import annotations

import asyncio
import contextlib
import functools
import json
from dataclasses import asdict
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from ..grading.reasoning import Reply, Run, marked
from ..grading.remote import schemas
from ..grading.remote.setup import LINES, REASONING_HEADER, TOKEN_VARIABLE, Setup
from . import openrlhf
from .batches import Batch, as_json
from .guards import BODY, OPENRLHF_ROUTE, Access, Guards, refusal
from .metrics import Metrics
from .page import page
from .queue import FEEDBACK, GRADE, INSPECT, RUN, Queue, Work, Workers

_ABOUT = (
    "Rewards for NumPy and scikit-learn code. Results are in the order of their rows, and a bad "
    f"row fails alone. With `Accept: {LINES}`, each result is instead sent as soon as it is "
    "ready, as one line with its row's `index`. Empty lines keep that connection alive."
)


def application(workers: Workers, setup: Setup, access: Access) -> ASGIApp:
    metrics = Metrics()
    queue = Queue(workers, setup.max_queue, metrics)
    api = FastAPI(
        title="arraygym",
        version=setup.arraygym,
        description=_ABOUT,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        exception_handlers={HTTPException: _refused, RequestValidationError: _malformed},
    )
    _add_work(api, queue)
    _add_status(api, workers, setup, metrics)
    if access.token:
        _describe_token(api.openapi())
    paths = {getattr(route, "path", "") for route in api.routes}
    return Guards(functools.partial(_shortcut, api, queue), access, setup, metrics, paths)


async def _shortcut(api: FastAPI, queue: Queue, scope: Scope, receive: Receive, send: Send) -> None:
    """Sound requests to /grade go round FastAPI, whose layers cost a tenth of an answer's CPU."""
    if scope["path"] == "/grade" and scope["method"] == "POST":
        rows = given = None
        with contextlib.suppress(ValueError, RecursionError, LookupError, TypeError):
            body = json.loads(scope[BODY])
            rows, given = body["answers"], body.get("reasoning_open")
        if isinstance(rows, list) and isinstance(given, bool | None):
            await receive()  # The same body, which has been read.
            return await (await _replies(queue, GRADE, rows, given))(scope, receive, send)
    await api(scope, receive, send)


async def _replies(queue: Queue, work: Work, rows: list[Any], given: bool | None) -> Batch:
    """A request is decided by its own rows alone, so that no client changes another's verdicts."""
    if given is False or queue.workers.settings.reasoning_open is not None:
        return Batch(queue, work, rows)
    queue.require_room(len(rows), queue.rows)
    replies = [r for r in rows if isinstance(r, dict) and isinstance(r.get("completion"), str)]
    batch = [Reply(row["completion"]) for row in replies]
    if given or (len(batch) > 1 and any(await asyncio.to_thread(Run().decide, batch, None))):
        for row in replies:
            row["completion"] = marked(row["completion"], True)
        return Batch(queue, work, rows, headers={REASONING_HEADER: "true"})
    return Batch(queue, work, rows)


def _add_work(api: FastAPI, queue: Queue) -> None:
    post = functools.partial(api.post, responses=schemas.refusals())

    @post("/grade", response_model=schemas.Verdicts)
    async def grade(body: schemas.Answers) -> Response:
        """One verdict for each answer. A fault is `ungraded`, with a null reward."""
        return await _replies(queue, GRADE, body.answers, body.reasoning_open)

    @post("/feedback", response_model=schemas.Texts)
    async def feedback(body: schemas.Answers) -> Response:
        """What each reply does on its prompt's example. A policy may see the `text`."""
        return await _replies(queue, FEEDBACK, body.answers, body.reasoning_open)

    @post("/run", response_model=schemas.Texts)
    async def run(body: schemas.Calls) -> Response:
        """Run code on a task's visible example. A policy may see the `text`."""
        return Batch(queue, RUN, body.calls)

    @post("/inspect", response_model=schemas.Inspections)
    async def inspect(body: schemas.Tasks) -> Response:
        """Whether each task can be graded on this server's libraries."""
        return Batch(queue, INSPECT, body.tasks)

    @post("/prepare", response_model=schemas.Prepared)
    async def prepare(body: schemas.TaskIds) -> Response:
        """Build these tasks' answer keys whenever no answer is waiting. An unknown id is a 422."""
        return as_json({"queued": await queue.prepare(body.task_ids)})

    @post(OPENRLHF_ROUTE, response_model=schemas.Rewards)
    async def get_reward(body: schemas.Queries) -> Response:
        """OpenRLHF's remote reward. A fault is a 503, and a request with no known label a 422."""
        queue.require_room(len(body.query), queue.rows)
        rows = await asyncio.to_thread(openrlhf.rows, body, queue.workers.settings.reasoning_open)
        return Batch(queue, GRADE, rows, functools.partial(openrlhf.summary, rows))


def _add_status(api: FastAPI, workers: Workers, setup: Setup, metrics: Metrics) -> None:
    get = functools.partial(api.get, responses=schemas.refusals(400, 401, 403, 409, 503))

    def require_progress() -> None:
        if workers.pool.watchdog.stalled:
            raise HTTPException(503, "the workers hang, and will be replaced")

    @api.get("/health", responses=schemas.refusals(400, 403, 409, 503))
    async def health() -> schemas.Health:
        """Readiness and versions. It is a 503 while the workers hang. Needs no token."""
        require_progress()
        return schemas.Health(
            status="ok",
            ready=True,
            confined=setup.machine.unconfinable is None,
            reward_version=setup.reward_version,
            versions={"arraygym": setup.arraygym, **setup.machine.versions},
        )

    @get("/setup", response_model=Setup)
    async def get_setup() -> Response:
        """The settings, libraries and capacity. Equal fingerprints mean equal verdicts."""
        require_progress()
        return as_json(asdict(setup))

    @get("/metrics", response_class=PlainTextResponse)
    async def get_metrics() -> Response:
        """Counts and timings, as Prometheus text."""
        return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_LATEST)

    @api.get("/", include_in_schema=False)
    @api.get("/docs", include_in_schema=False)
    async def docs() -> Response:
        return HTMLResponse(page(api.openapi()))


def _describe_token(description: dict[str, Any]) -> None:
    scheme = {"type": "http", "scheme": "bearer", "description": f"The server's {TOKEN_VARIABLE}."}
    description["components"]["securitySchemes"] = {"token": scheme}
    description["security"] = [{"token": []}]
    description["paths"]["/health"]["get"]["security"] = []


async def _refused(request: Request, error: HTTPException) -> Response:
    return refusal(error)


async def _malformed(request: Request, error: RequestValidationError) -> Response:
    """FastAPI's own response repeats the input, which may be huge, or not fit for JSON."""
    first = error.errors()[0]
    return as_json({"detail": f"{'.'.join(map(str, first['loc']))}: {first['msg']}"}, 422)
