"""What `GET /metrics` reports. No label holds text from a request."""

from __future__ import annotations

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from ..core.verdict import STATUSES
from ..files.verdicts import UNGRADED

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.requests = Counter(
            "arraygym_requests", "Responses begun.", ["route", "code"], registry=registry
        )
        verdicts = Counter("arraygym_verdicts", "Answers graded.", ["status"], registry=registry)
        self.verdicts = {status: verdicts.labels(status) for status in (*STATUSES, UNGRADED)}
        self.abandoned = Counter(
            "arraygym_abandoned", "Rows dropped because their client left.", registry=registry
        )
        self.seconds = Histogram(
            "arraygym_row_seconds",
            "From a row's arrival to its result, waiting included.",
            buckets=_SECONDS,
            registry=registry,
        )
        self.queued = Gauge("arraygym_queued", "Rows waiting or running.", registry=registry)
        self.preparing = Gauge(
            "arraygym_preparing", "Answer keys waiting to be built.", registry=registry
        )
        self.max_queue = Gauge("arraygym_max_queue", "The most rows held.", registry=registry)
        self.workers = Gauge("arraygym_workers", "The most rows run at once.", registry=registry)
