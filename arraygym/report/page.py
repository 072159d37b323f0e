"""Write the page: its style and scripts, and the results as JSON that they draw."""

from __future__ import annotations

import base64
import hashlib
import json
from importlib import resources
from string import Template
from typing import IO, Any

from .. import __version__
from .runs import ALL_STATUSES, Results
from .summary import summarise

_SCRIPTS = "data address charts curves changes filters answers overview sections start".split()
# The page parses a block when it first needs one, and no block nears a browser's longest string.
_TEXTS_A_BLOCK = 1000


def write_page(results: Results, file: IO[str]) -> None:
    style = _asset("page.css")
    script = '"use strict";\n' + "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    policy = (
        f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; "
        "img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
    values = {"policy": policy, "style": style, "script": script, "version": __version__}
    head, tail = (Template(part).substitute(values) for part in _asset("page.html").split("$data"))
    file.write(head)
    file.write(_block("summary", summarise(results)))
    file.write(_block("table", _table(results)))
    texts = list(results.texts)
    for number, start in enumerate(range(0, len(texts), _TEXTS_A_BLOCK)):
        file.write(_block(f"texts-{number}", texts[start : start + _TEXTS_A_BLOCK]))
    file.write(tail)


def _table(results: Results) -> dict[str, Any]:
    positions = {task_id: number for number, task_id in enumerate(results.labels)}
    return {
        "statuses": ALL_STATUSES,
        "ids": list(results.labels),
        "labels": {
            name: [labels.get(name, "") for labels in results.labels.values()]
            for name in ("suite", "category", "perturbation", "difficulty", "origin")
        },
        "counts": [
            [[positions[i], c.passed, c.graded, c.signal] for i, c in run.tasks.items()]
            for run in results.runs
        ],
        "answers": results.answers,
        "texts": len(results.texts),
        "texts_a_block": _TEXTS_A_BLOCK,
    }


def _block(name: str, value: Any) -> str:
    # Without a "<", no text can end the element or open a comment in it.
    data = json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" id="data-{name}">{data}</script>\n'


def _asset(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
