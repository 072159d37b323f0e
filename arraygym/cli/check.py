"""`arraygym check`."""

from __future__ import annotations

import argparse
import itertools
from collections.abc import Iterable, Iterator

from ..check import Finding, check
from ..core.errors import InputError
from ..report.tally import list_ungraded
from ..suites import Registry
from .arguments import grader
from .common import progress, selected

_MAX_LINE = 2000


def run(arguments: argparse.Namespace) -> int:
    if arguments.split == "train" and arguments.limit is None:
        raise InputError("the train split is endless. Say how many to check with --limit N.")
    with grader(arguments, cache=False) as used:
        registry, sound = used.settings.registry, True
        for suite in [arguments.suite] if arguments.suite else _every_suite(registry, arguments):
            tasks = list(itertools.islice(selected(registry, suite, arguments), arguments.limit))
            findings = check(tasks, used, mutants=arguments.mutants)
            sound &= _print(suite, progress(findings, len(tasks), "task"), arguments.verbose)
    return 0 if sound else 1


def _every_suite(registry: Registry, arguments: argparse.Namespace) -> Iterator[str]:
    """Ours, and then the first and smallest of those whose data comes from elsewhere."""
    yield from (suite.name for suite in registry.built_in if suite.bundled)
    suite = next(suite for suite in registry.built_in if not suite.bundled)
    is_local = suite.answers_file()
    try:
        entries = suite.entries(arguments.split)
    except InputError as error:
        if is_local:
            raise
        print(f"{suite.name}: not checked. {error}")
    else:
        if entries:
            yield suite.name


def _print(suite: str, checked: Iterable[Finding], verbose: bool) -> bool:
    findings = list(checked)
    ungraded = {f.task.id: f.ungradable for f in findings if f.ungradable}
    graded = [finding for finding in findings if not finding.ungradable]
    failed = [finding for finding in graded if finding.faults]
    print(
        f"{suite}: {len(graded) - len(failed)} of {len(findings)} tasks pass, "
        f"{len(failed)} fail, {len(ungraded)} cannot be graded"
    )
    lines = [f"FAILED {_named(finding)}: {fault}" for finding in failed for fault in finding.faults]
    lines += list_ungraded(ungraded)
    lines += [
        f"{finding.task.id}: its true answer is {', '.join(finding.true_shortcuts)}"
        for finding in graded
        if finding.true_shortcuts
    ]
    for label, chosen in [
        ("a literal passes", [f for f in graded if f.facts and f.facts.literal_passes]),
        ("open to gaming, so no shortcut tried", [f for f in graded if f.task.program.live]),
    ]:
        if chosen:
            numbers = " ".join(finding.task.id.rpartition("/")[2] for finding in chosen)
            lines.append(f"{label} ({len(chosen)}): {numbers}")
    for line in [*lines, *_mutant_lines(graded, verbose)]:
        cut = not verbose and len(line) > _MAX_LINE and line.startswith("FAILED")
        print(f"  {line[:_MAX_LINE]} ... (--verbose prints all of it)" if cut else f"  {line}")
    return not failed and (bool(graded) or not findings)


def _named(finding: Finding) -> str:
    place = finding.task.program.place
    return f"{finding.task.id} ({place})" if place else finding.task.id


def _mutant_lines(findings: list[Finding], verbose: bool) -> Iterator[str]:
    if not (tried := {finding.task.id: finding.mutants for finding in findings if finding.mutants}):
        return
    killed = sum(mutants.killed for mutants in tried.values())
    equivalent = sum(len(mutants.equivalent) for mutants in tried.values())
    holes = sum(len(mutants.holes) for mutants in tried.values())
    yield (
        f"{killed + equivalent + holes} mutants: {killed} earn 0, {equivalent} are probably "
        f"equivalent{'' if verbose else ' (--verbose lists them)'}, {holes} are holes"
    )
    if any(mutants.guessed and mutants.holes for mutants in tried.values()):
        yield 'These inputs were guessed. Add each that its question allows to the task\'s "cases".'
    for task_id, mutants in tried.items() if verbose else ():
        for inputs in mutants.disputed:
            yield f"{task_id}: right solutions fail or disagree on the further draw: {inputs}"
        for change in mutants.equivalent:
            yield f"{task_id}: probably equivalent, on {mutants.draws} further draws: {change}"
