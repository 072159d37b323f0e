"""The command line's grammar."""

from __future__ import annotations

import argparse
import contextlib
import json
import math
from dataclasses import fields
from typing import Any

from .. import __version__
from ..core.errors import InputError
from ..core.limits import Limits
from ..grading.grader import Grader
from ..grading.settings import PROTOCOLS
from ..suites.registry import task_file
from ..suites.selection import share_of

_SUITE = "numpy-tasks, pandas-tasks, sklearn-tasks, ds1000, another suite's name, or a task file"


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(
        prog="arraygym", description="Rewards for NumPy, pandas and scikit-learn code."
    )
    root.add_argument("--version", action="version", version=f"arraygym {__version__}")
    commands = root.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, text: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=text, description=text, allow_abbrev=False)

    _eval_options(command("eval", "Ask a model, grade its replies and print its score."))

    grade = command("grade", "Grade a file of answers and print a summary.")
    grade.add_argument(
        "answers",
        metavar="ANSWERS",
        help="JSON Lines, JSON, CSV, Parquet or an Inspect log, or - for standard input",
    )
    grade.add_argument(
        "--id-field", metavar="NAME", help="the field that names the task, such as meta.id"
    )
    grade.add_argument(
        "--completion-field", metavar="NAME", help="the field that holds the reply or replies"
    )
    grade.add_argument(
        "--suite",
        help="keep this suite's rows only. Rows without an id or a prompt follow its order",
    )
    grade.add_argument("--out", metavar="FILE", help="write one verdict an answer")
    grade.add_argument(
        "--resume", action="store_true", help="keep the rows that --out has, and grade the rest"
    )
    grade.add_argument(
        "--ray",
        metavar="ADDRESS",
        help="grade on a running Ray cluster, with --workers actors or else one for each CPU",
    )
    _scoring_options(grade)

    serve = command("serve", "Grade over HTTP. With ARRAYGYM_TOKEN set, requests need that token.")
    add = serve.add_argument
    add("--host", default="127.0.0.1", help="any address but loopback needs the token")
    add("--port", type=_count, default=8750, metavar="N", help="default: 8750; 0 takes a free one")
    add(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="accept this name in the Host header, as from a proxy; may be repeated",
    )
    add(
        "--max-queue",
        type=_positive,
        default=16384,
        metavar="N",
        help="the most answers that wait or run; default: %(default)s",
    )
    add(
        "--max-body-bytes",
        type=_positive,
        metavar="N",
        help="the largest request; default: 16 MiB, or 16 times --reply-chars if that is more",
    )
    _reward_options(serve)

    check = command("check", "Verify that right answers earn 1, and mistakes and shortcuts 0.")
    check.add_argument("suite", nargs="?", metavar="SUITE", help=_SUITE)
    check.add_argument(
        "--mutants",
        action="store_true",
        help="also try right solutions with one change, and report those that pass but are wrong",
    )
    check.add_argument("--verbose", action="store_true", help="list the mutants that pass, too")
    _selection(check)
    _grader_options(check)

    export = command("export", "Write one row a task, as JSON Lines or Parquet.")
    export.add_argument("suite", metavar="SUITE", help=_SUITE)
    _selection(export)
    export.add_argument("--with-reference", action="store_true", help="add a reply that earns 1")
    export.add_argument(
        "--gradable",
        action="store_true",
        help="leave out the tasks that cannot be graded here, or are open to gaming",
    )
    export.add_argument(
        "--format",
        choices=("plain", "verl"),
        default="plain",
        help="verl writes the columns that verl reads, and implies --gradable",
    )
    export.add_argument("--out", metavar="FILE", help="Parquet if it ends in .parquet")
    _note(export)
    _insertion(export)
    export.add_argument(
        "--protocol",
        choices=PROTOCOLS,
        default="strict",
        help="how the tasks will be graded. Under strict, --format verl implies --note",
    )
    _grader_options(export)

    show = command("show", "Print a task's prompt as the model sees it.")
    show.add_argument("task_id", metavar="TASK_ID")
    _note(show)
    _insertion(show)
    _tasks(show)
    _ds1000(show)

    report = command("report", "Write one self-contained page about one or more runs.")
    report.add_argument(
        "verdicts", nargs="+", metavar="VERDICTS", help="files of `eval` or `grade`"
    )
    report.add_argument("--out", metavar="FILE.html", required=True)
    report.add_argument(
        "--ids-out",
        metavar="FILE",
        help="write the ids of the tasks that some samples pass and some fail, one a line",
    )

    command("repairs", "List each repair to a DS-1000 problem, with its protocols and its reason.")
    _grader_options(command("doctor", "Show library versions and this machine's confinement."))
    return root


def grader(arguments: argparse.Namespace, **more: Any) -> Grader:
    return Grader(**grader_options(arguments), **more)


def grader_options(arguments: argparse.Namespace) -> dict[str, Any]:
    """For a grader that also knows the command's suite, where that is a task file."""
    given = {field.name: getattr(arguments, field.name) for field in fields(Limits)}
    return {
        "workers": arguments.workers,
        "protocol": getattr(arguments, "protocol", None) or "strict",
        "limits": Limits(**{name: value for name, value in given.items() if value is not None}),
        "ds1000": arguments.ds1000,
        "tasks": [*getattr(arguments, "tasks", ()), *task_file(getattr(arguments, "suite", None))],
        "python": arguments.python,
        "allow_unconfined": arguments.allow_unconfined,
        "reasoning_open": getattr(arguments, "reasoning_open", None),
    }


def _eval_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("suite", metavar="SUITE", help=_SUITE)
    add("-m", "--model", required=True, help="its name at the endpoint")
    add("--base-url", required=True, metavar="URL", help="such as http://127.0.0.1:8000/v1")
    add("--out", metavar="FILE", help="for the replies and verdicts; default: SUITE-MODEL.jsonl")
    add("--resume", action="store_true", help="keep that file's replies, and ask for the rest")
    add("--samples", type=_positive, default=1, metavar="N", help="replies a task; default: 1")
    _selection(command)
    _insertion(command)
    _scoring_options(command)

    group = command.add_argument_group("the requests", "--protocol official has its own defaults.")
    add = group.add_argument
    add("--temperature", type=_number, metavar="X", help="default: 0, or 1 for several samples")
    add("--top-p", type=_number, metavar="X")
    add("--max-tokens", type=_positive, metavar="N", help="default: 4096")
    add("--stop", action="append", metavar="TEXT", help="may be repeated")
    text = "further fields of each request, as a JSON object; null removes one"
    add("--extra-body", type=_object, default={}, metavar="JSON", help=text)
    system = group.add_mutually_exclusive_group()
    system.add_argument("--system-message", metavar="TEXT", help="sent before every prompt")
    system.add_argument("--system-file", metavar="FILE", help="the same, from a file")
    text = "the variable that holds the key. By default only OpenAI gets one, from OPENAI_API_KEY"
    add("--api-key-var", metavar="NAME", help=text)
    add("--concurrency", type=_positive, default=8, metavar="N", help="at once; default: 8")
    add("--retries", type=_count, default=6, metavar="N", help="after an outage; default: 6")
    text = "the longest wait for a reply; default: 3600"
    add("--timeout", type=_positive, default=3600, metavar="SECONDS", help=text)


def _scoring_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print the summary as one JSON object")
    command.add_argument(
        "--server",
        action="append",
        metavar="URL",
        help="grade on a running `arraygym serve`, with its settings; may be repeated",
    )
    _reward_options(command)


def _reward_options(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--reasoning-open",
        action=argparse.BooleanOptionalAction,
        help="the prompt opened the reasoning, so a reply that never closes it has no answer; "
        "default: worked out from the prompts and replies",
    )
    command.add_argument("--protocol", choices=PROTOCOLS, help="for DS-1000; default: strict")
    command.add_argument("--no-cache", action="store_true", help="grade repeated code again")
    _tasks(command)
    _grader_options(command)


def _tasks(command: argparse.ArgumentParser) -> None:
    text = "a file of your own tasks; may be repeated"
    command.add_argument("--tasks", action="append", default=[], metavar="FILE", help=text)


def _note(command: argparse.ArgumentParser) -> None:
    text = "follow a published prompt with the rules of the strict protocol"
    command.add_argument("--note", action="store_true", help=text)


def _insertion(command: argparse.ArgumentParser) -> None:
    text = "pose tasks in DS-1000's insertion form: all, or a share from 0 to 1, chosen by id"
    command.add_argument(
        "--insertion", nargs="?", type=_share, const=1.0, default=0.0, metavar="SHARE", help=text
    )


def _ds1000(command: argparse.ArgumentParser) -> None:
    command.add_argument("--ds1000", metavar="PATH", help="a local DS-1000 file")


def _selection(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--split", choices=("test", "validation", "train"), default="test", help="train is endless")
    add("--limit", type=_count, metavar="N", help="the first N tasks")
    add("--seed", type=int, default=0, metavar="N", help="which variants are drawn")
    add(
        "--variants",
        type=_positive,
        metavar="N",
        help="N variants of each family of the test or validation split, in place of its tasks",
    )
    add("--category", action="append", default=[], help="keep this one; may be repeated")
    add("--difficulty", action="append", default=[], type=int, help="keep this one; 0 is easiest")
    add("--perturbation", action="append", default=[], help="keep this form, such as Origin")
    add("--hold-out", action="append", default=[], metavar="FAMILY", help="leave this one out")
    add("--ids-file", metavar="FILE", help="keep the tasks that it names, one a line")


def _grader_options(command: argparse.ArgumentParser) -> None:
    _ds1000(command)
    add = command.add_argument
    add("--workers", type=int, metavar="N", help="by default, the usable cores")
    add("--python", metavar="PATH", help="run all task code under this interpreter")
    add(
        "--allow-unconfined",
        action="store_true",
        help="where the kernel cannot fully confine, run with as much as it allows",
    )
    limits = command.add_argument_group("limits on one answer")
    for field in fields(Limits):
        default = field.default or "10, or 120 under --protocol official"
        kind = float if field.name.endswith("seconds") else int
        flag = "--" + field.name.replace("_", "-")
        limits.add_argument(flag, type=kind, metavar="N", help=f"default: {default}")


def _positive(text: str) -> int:
    if not (text.isdecimal() and int(text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def _number(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 <= float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of 0 or more")


def _object(text: str) -> dict[str, Any]:
    with contextlib.suppress(ValueError):
        if isinstance(found := json.loads(text), dict):
            json.dumps(found, allow_nan=False)
            return found
    raise argparse.ArgumentTypeError('it must be a JSON object, such as {"top_k": 20}')


def _share(text: str) -> float:
    try:
        return share_of(float(text))
    except (ValueError, InputError):
        problem = f"{text!r} is not a share from 0 to 1. To leave the share out, put the flag last"
        raise argparse.ArgumentTypeError(problem) from None


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 0 or more")
    return int(text)
