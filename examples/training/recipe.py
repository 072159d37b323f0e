"""Train a small model on numpy-tasks: an optional warm start, then GRPO on a curriculum.

    pip install ./slim trl datasets
    python examples/training/recipe.py outputs/run

It uses a GPU if there is one. The model is scored before and after each stage. Run the same
command again to go on after an interruption. docs/training.md explains the options.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import stages
from sample import sample

from arraygym import Curriculum

WARM_START_SEED, GRPO_SEED, UNSEEN_SEED = 1, 2, 3
"""Streams of variants with different seeds share no task."""


def arraygym(*arguments: object) -> str:
    command = [sys.executable, "-m", "arraygym", *map(str, arguments)]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(command[2:])} failed, with status {done.returncode}")
    return done.stdout


def exported(path: Path, *arguments: object) -> Path:
    if not path.exists():
        arraygym("export", *arguments, "--out", partial := path.with_suffix(".partial"))
        partial.replace(path)
    return path


def variants(path: Path, seed: int, count: int, levels: list[int], *more: object) -> Path:
    stream = ["--split", "train", "--seed", seed, "--limit", count]
    filters = [part for level in levels for part in ("--difficulty", level)]
    return exported(path, "numpy-tasks", *stream, *filters, *more)


def warm_start(model: str, folder: Path, options: argparse.Namespace) -> None:
    more = ["--insertion", options.insertion, "--with-reference"]
    count, levels = options.warm_start, options.difficulty
    table = variants(folder / "tasks.jsonl", WARM_START_SEED, count, levels, *more)
    stages.warm_start(model, table, folder, options)


def grpo(model: str, folder: Path, options: argparse.Namespace) -> None:
    curriculum = Curriculum("numpy-tasks", seed=GRPO_SEED, insertion=options.insertion)
    stages.grpo(model, curriculum, folder, options)


def evaluate(stage: str, model: str, options: argparse.Namespace) -> None:
    folder, most = options.folder, ["--limit", options.eval_tasks]
    tests: dict[str, Callable[[Path], Path]] = {
        "unseen": lambda path: variants(path, UNSEEN_SEED, options.eval_tasks, options.difficulty),
        "validation": lambda path: exported(path, "numpy-tasks", "--split", "validation", *most),
        "ds1000-numpy": lambda path: exported(path, "ds1000-numpy", "--gradable", "--note", *most),
    }
    for test, export in tests.items():
        (here := folder / test).mkdir(exist_ok=True)
        answers, score = here / f"{stage}.answers.jsonl", here / f"{stage}.score.json"
        if not answers.exists():
            settings = {"samples": options.samples, "max_tokens": 2 * options.max_tokens}
            sample(model, export(here / "tasks.jsonl"), answers, temperature=0.2, **settings)
        if not score.exists():
            score.write_text(arraygym("grade", answers, "--out", here / f"{stage}.jsonl", "--json"))
        made = json.loads(score.read_text())["score"]
        interval = "{:.1%} to {:.1%}".format(*made["interval"])
        print(f"{stage}, {test}: {made['pass_at']['1']:.1%} ({interval}), {made['tasks']} tasks")


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="Train a small model on numpy-tasks, and score it after each stage.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("folder", type=Path, help="where everything goes")
    add("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct", help="a name or a folder")
    add("--difficulty", type=int, nargs="+", default=[0, 1], help="of the warm start and unseen/")
    add("--insertion", type=float, default=0.25, help="the share of prompts in DS-1000's form")
    add("--warm-start", type=int, default=1600, help="references to train on first, or 0")
    add("--warm-start-rate", type=float, default=2e-4, help="its learning rate")
    add("--steps", type=int, default=100, help="GRPO steps")
    add("--minutes", type=float, default=120, help="end GRPO early after so long in one sitting")
    add("--prompts", type=int, default=2, help="variants a step")
    add("--group", type=int, default=8, help="replies a variant")
    add("--batch", type=int, default=2, help="replies in one backward pass")
    add("--rate", type=float, default=5e-6, help="GRPO's learning rate")
    add("--max-tokens", type=int, default=128, help="of a reply in GRPO; twice that for scores")
    add("--eval-tasks", type=int, default=300, help="the most tasks behind one score")
    add("--samples", type=int, default=1, help="replies a task, for scores")
    options = parser.parse_args()
    if options.batch < 1 or options.prompts * options.group % options.batch:
        parser.error("--batch must divide --prompts times --group")
    options.folder.mkdir(parents=True, exist_ok=True)
    record = options.folder / "options.json"
    given = {name: v for name, v in vars(options).items() if name not in ("folder", "minutes")}
    if record.exists() and json.loads(record.read_text()) != given:
        parser.error(f"{options.folder} holds a run with the other options in {record}")
    record.write_text(json.dumps(given))
    return options


def main() -> None:
    options = parse()
    model, scored = options.model, ["before"]
    evaluate("before", model, options)
    plan = [("warm-start", warm_start, options.warm_start), ("grpo", grpo, options.steps)]
    for stage, train, wanted in plan:
        if not wanted:
            continue
        (folder := options.folder / stage).mkdir(exist_ok=True)
        if not (folder / "log.json").exists():
            train(model, folder, options)
        model = str(folder / "model")
        evaluate(stage, model, options)
        scored.append(stage)
    for tasks in options.folder.glob("*/before.jsonl"):
        runs = [tasks.with_stem(stage) for stage in scored]
        print(arraygym("report", *runs, "--out", tasks.with_name("report.html")), end="")


if __name__ == "__main__":
    main()
