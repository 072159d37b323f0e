"""What a server says about itself, and the names that it shares with its clients."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
from dataclasses import asdict, dataclass, replace
from typing import Any

from ...core.errors import InputError
from ...core.limits import Limits
from ...core.messages import Machine, Protocol
from ...core.verdict import REWARD_VERSION
from ..settings import Settings

TOKEN_VARIABLE = "ARRAYGYM_TOKEN"
LINES = "application/x-ndjson"
"""A client that accepts this gets each row as soon as it is ready."""
FINGERPRINT_HEADER = "Arraygym-Fingerprint"
"""A server refuses a request that names another fingerprint than its own."""
REASONING_HEADER = "Arraygym-Reasoning-Open"
"""On a response, if the batch showed that its prompts opened the reasoning."""
HEARTBEAT_SECONDS = 2.0
"""A stream of rows is never silent for longer, so that a slow server is told from a dead one."""

_DECIDE_VERDICTS = (
    "arraygym",
    "reward_version",
    "protocol",
    "reasoning_open",
    "limits",
    "task_files",
    "ds1000",
)


@dataclass(frozen=True)
class Setup:
    """A server's release, settings, libraries and capacity."""

    arraygym: str
    reward_version: int
    protocol: Protocol
    reasoning_open: bool | None
    limits: Limits
    task_files: dict[str, str]
    """The name of each task file, by the digest of its content and that of its helpers."""
    suites: dict[str, str]
    """The version and a digest of each suite that an installed package offers."""
    ds1000: str
    """The digest of the DS-1000 problems."""
    machine: Machine
    cache: bool
    workers: int
    max_queue: int
    max_body_bytes: int
    fingerprint: str
    """A digest of all that can change a verdict."""

    @classmethod
    def of(cls, settings: Settings, machine: Machine, **capacity: Any) -> Setup:
        from ... import __version__  # The root imports this module before it sets that.
        from ...suites.ds1000 import source
        from ...suites.users import sources

        setup = cls(
            arraygym=__version__,
            reward_version=REWARD_VERSION,
            protocol=settings.protocol,
            reasoning_open=settings.reasoning_open,
            limits=settings.for_judge().limits,
            task_files={sources.digest(path): os.path.basename(path) for path in settings.tasks},
            suites=sources.installed_digests(),
            ds1000=source.content(source.locate(settings.ds1000)),
            machine=machine,
            cache=settings.cache,
            fingerprint="",
            **capacity,
        )
        facts = json.dumps(setup.facts(), sort_keys=True)
        return replace(setup, fingerprint=hashlib.sha256(facts.encode()).hexdigest()[:16])

    def facts(self) -> dict[str, Any]:
        """All that can change a verdict. Replicas must agree on it."""
        found = {name: getattr(self, name) for name in _DECIDE_VERDICTS}
        found["task_files"] = sorted(self.task_files)
        found |= {f"suite {name}": digest for name, digest in self.suites.items()}
        limits = {name: float(value) for name, value in asdict(found.pop("limits")).items()}
        return found | limits | self.machine.versions | {"confined": not self.machine.unconfinable}


def read_token(given: str | None = None) -> str | None:
    """`given`, or else the environment's. An empty token is none."""
    token = os.environ.get(TOKEN_VARIABLE, "") if given is None else given
    if not (isinstance(token, str) and all("!" <= letter <= "~" for letter in token.strip())):
        name = TOKEN_VARIABLE if given is None else "token"
        raise InputError(f"{name} must be printable ASCII text without spaces")
    return token.strip() or None


def checked_url(url: object) -> str:
    """With a scheme, and without a closing slash."""
    import httpx

    if isinstance(url, str) and "@" in url:
        raise InputError(f"a server's URL must hold no password. Put it in {TOKEN_VARIABLE}.")
    with contextlib.suppress(httpx.InvalidURL, ValueError):
        if isinstance(url, str) and not {" ", "?", "#"} & set(url):
            parts = httpx.URL(whole := url if "://" in url else f"http://{url}")
            parts.host.encode("idna")
            if parts.host and parts.scheme in ("http", "https") and 0 <= (parts.port or 0) < 65536:
                return whole.rstrip("/")
    raise InputError(f"{url!r:.80} is not a server's URL, such as http://127.0.0.1:8750")
