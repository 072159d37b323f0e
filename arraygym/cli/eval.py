"""`arraygym eval`: what to ask, with which settings, and where the verdicts go."""

from __future__ import annotations

import argparse
import contextlib
import itertools
import json
import os
import re
import shlex
import sys
from pathlib import Path
from typing import Any

from ..core.errors import ArraygymError, InputError
from ..core.optional import require
from ..core.task import Task
from ..files import verdicts
from ..files.ledger import Ledger, has_reply
from ..files.output import sole_writer
from ..files.reasoning import FileReasoning
from ..files.verdicts import VerdictRow
from ..grading.grader import Grader
from ..grading.reasoning import NOTICE
from ..report import levels
from ..report.tally import Tally
from ..suites.ds1000.published import OFFICIAL_SAMPLING, OFFICIAL_SYSTEM_MESSAGE
from ..suites.registry import task_file
from ..suites.selection import in_form, with_note
from .arguments import grader
from .common import data_files, progress, refuse_overwriting, selected, warn
from .servers import release_fields, remote_grader

require("openai", "`arraygym eval`")

from ..integrations.endpoint import Endpoint  # noqa: E402
from .evaluation import Evaluation  # noqa: E402


def run(arguments: argparse.Namespace) -> int:
    if arguments.split == "train" and arguments.limit is None:
        raise InputError("the train split is endless. Say how many tasks to ask with --limit N.")
    arguments.tasks += task_file(arguments.suite) if arguments.server else ()
    with contextlib.ExitStack() as stack:
        evaluation = _evaluation(arguments, stack)
        registry = evaluation.grader.settings.registry
        out = arguments.out or _default_file(arguments, registry.suite(arguments.suite).name)
        refuse_overwriting(out, arguments.ids_file, arguments.system_file, *data_files(registry))
        stack.enter_context(sole_writer(out))
        earlier = _earlier_rows(out, arguments.resume)
        ledger = Ledger(out, evaluation.adopt(list(filter(has_reply, earlier)), out))
        stack.callback(ledger.close)
        failed = {row.task_id for row in earlier if not has_reply(row)}
        try:
            _work(evaluation, ledger, failed, arguments.concurrency)
        except BaseException:
            if saved := sum(map(has_reply, ledger.rows())):
                warn(
                    f"stopped after {saved:,} of {len(evaluation.tasks):,} replies. {out} has "
                    f"them. To go on, add: --out {shlex.quote(out)} --resume"
                )
            raise
    return _summarise(ledger, arguments, evaluation.shared["protocol"])


def _evaluation(arguments: argparse.Namespace, stack: contextlib.ExitStack) -> Evaluation:
    remote = remote_grader(arguments) if arguments.server else None
    used = stack.enter_context(remote or grader(arguments, cache=not arguments.no_cache))
    settings, strict = used.settings, None
    suite = settings.registry.suite(arguments.suite)
    published = settings.protocol == "official" and suite.has_test_programs
    if published and not remote:
        options = argparse.Namespace(**vars(arguments) | {"protocol": "strict"})
        strict = stack.enter_context(grader(options))
    sampling, system = _sampling(arguments, published), _system_message(arguments, published)
    endpoint = Endpoint(
        arguments.base_url,
        arguments.model,
        sampling,
        key_variable=arguments.api_key_var,
        retries=arguments.retries,
        timeout=arguments.timeout,
    )
    stack.callback(endpoint.close)
    tasks = _tasks(used, arguments)
    shared = verdicts.run_fields(settings, used.describe(ready=True))
    given = settings.reasoning_open
    return Evaluation(
        suite.name,
        tasks,
        about={"model": arguments.model, "sampling": sampling, "system_message": system},
        shared=shared | (release_fields(remote) if remote else {}),
        endpoint=endpoint,
        grader=used,
        strict=strict,
        reasoning=FileReasoning(arguments.reasoning_open if given is None else given),
    )


def _tasks(used: Grader, arguments: argparse.Namespace) -> list[Task]:
    """Each task as it is asked, once for each sample."""
    tasks = selected(used.settings.registry, arguments.suite, arguments)
    if used.settings.protocol == "strict":
        tasks = map(with_note, tasks)
    asked = [in_form(t, arguments.insertion) for t in itertools.islice(tasks, arguments.limit)]
    if not asked:
        raise InputError("--limit 0 leaves no task to ask")
    return [task for task in asked for _ in range(arguments.samples)]


def _sampling(arguments: argparse.Namespace, published: bool) -> dict[str, Any]:
    # At temperature 0, a task's samples would all be the same.
    usual = {"temperature": 0 if arguments.samples == 1 else 1, "max_tokens": 4096}
    flags = {n: getattr(arguments, n) for n in ("temperature", "top_p", "max_tokens", "stop")}
    given = {name: value for name, value in flags.items() if value is not None}
    chosen = {**(OFFICIAL_SAMPLING if published else usual), **given, **arguments.extra_body}
    if taken := sorted(chosen.keys() & {"model", "messages", "n", "stream"}):
        raise InputError(f'--extra-body cannot set "{taken[0]}", which this command decides')
    return {name: value for name, value in chosen.items() if value is not None}


def _system_message(arguments: argparse.Namespace, published: bool) -> str:
    if path := arguments.system_file:
        try:
            return Path(path).read_text(encoding="utf-8-sig")
        except (OSError, UnicodeDecodeError) as error:
            raise InputError(f"--system-file {path}: {error}") from None
    if arguments.system_message is not None:
        return str(arguments.system_message)
    return OFFICIAL_SYSTEM_MESSAGE if published else ""


def _default_file(arguments: argparse.Namespace, suite: str) -> str:
    """A new name in this folder, or with `--resume` the last one that was taken."""
    parts = (suite, arguments.model)
    stem = "-".join(re.sub(r"[^\w.]+", "-", Path(part).name, flags=re.A)[:80] for part in parts)
    last, name = None, f"{stem}.jsonl"
    for number in itertools.count(2):
        if not os.path.lexists(name):
            break
        last, name = name, f"{stem}-{number}.jsonl"
    return last if arguments.resume and last else name


def _earlier_rows(out: str, resume: bool) -> list[VerdictRow]:
    if not os.path.exists(out):
        return []
    if not os.path.isfile(out):
        raise InputError(f"--out {out} is not a file, so it could not keep the replies")
    try:
        rows = list(verdicts.read_verdicts(out, on_cut=warn))
    except InputError as error:
        raise InputError(f"--out would overwrite another file. {error}") from None
    if not resume and any(map(has_reply, rows)):
        raise InputError(f"{out} already holds replies. Add --resume, or name another file.")
    return rows


def _work(evaluation: Evaluation, ledger: Ledger, failed: set[str], threads: int) -> None:
    tasks = dict(enumerate(evaluation.tasks, 1))
    saved = {row.line: row for row in ledger.rows()}
    waiting = [line for line in tasks if line in saved and saved[line].reward is None]
    # What failed before comes last, so that it cannot hold up the rest each time.
    new = sorted(tasks.keys() - saved.keys(), key=lambda line: (tasks[line].id in failed, line))
    model, total = evaluation.about["model"], len(waiting) + len(new)
    _say(f"Asking {model} for {len(new):,} of {len(tasks):,} replies. They go to {ledger.path}.")
    with contextlib.closing(evaluation.run(ledger, waiting + new, threads)) as steps:
        for count, _ in enumerate(progress(steps, total, "answer"), 1):
            if not sys.stderr.isatty() and count % max(total // 10, 10) == 0:
                _say(f"{count:,} of {total:,} are done.")
    for _ in evaluation.run(ledger, evaluation.misjudged(ledger.rows()), threads):
        pass
    if evaluation.reasoning.found_open:
        warn(f"{NOTICE} --no-reasoning-open overrules this.")


def _summarise(ledger: Ledger, arguments: argparse.Namespace, protocol: str) -> int:
    tally, rows = Tally(), ledger.rows()
    for row in rows:
        tally.add(row)
    by_level = levels.by_level(rows) if arguments.split == "train" else {}
    if arguments.json:
        print(json.dumps(tally.as_json(protocol) | {"levels": by_level, "out": ledger.path}))
    else:
        print(tally.summary(protocol))
        if by_level:
            print(f"\n{levels.summary(by_level)}")
    if not tally.basis.graded:
        raise ArraygymError(f"nothing could be graded: {rows[0].detail}")
    if missing := len(rows) - tally.basis.graded:
        _say(f"To try the {missing:,} ungraded again: --out {shlex.quote(ledger.path)} --resume")
    return 0


def _say(text: str) -> None:
    print(text, file=sys.stderr)
