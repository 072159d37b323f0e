"""Measure how far our tasks overlap with DS-1000, and our validation split with train.

Each pair of problems gets four similarities from 0 to 1:

  phrases  the share of the shorter question's runs of four words that the other has too
  words    the cosine of the questions' TF-IDF vectors, without stop words
  code     the Jaccard index of the references' runs of three tokens, with all variables alike
  calls    the Jaccard index of the functions and arithmetic operators that the references use

Questions lose their code blocks, numbers, and the sentences that many families share. A family is
as near as its nearest variant. The exit status is 1 if a family that is not released is a near
copy by `RULE`, or if the rule misses too many of the rewrites that it is tried on.

The rule misses some one-line questions that are worded differently, so read the nearest pairs too.
"""

from __future__ import annotations

import argparse
import ast
import gzip
import itertools
import json
import re
import sys
import textwrap
import warnings
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

from arraygym.cli.common import progress
from arraygym.core.errors import InputError
from arraygym.core.task import Task
from arraygym.suites import Registry, select

PHRASES, WORDS, CODE, WORDS_WITH_CODE = 0.4, 0.5, 0.7, 0.2
RULE = (
    f"phrases >= {PHRASES}; or words >= {WORDS} between two questions that are not short; "
    f"or code or calls >= {CODE} together with words >= {WORDS_WITH_CODE}"
)
MEASURES = ("phrases", "words", "code", "calls")
_SHARED_STEPS = "it shares steps by design, and has one that train never uses"
_OTHER_SETTING = "requests share their steps by design, and its tables are never in train"
_OTHER_ESTIMATOR = "both fit and predict, with an estimator that the other does not use"
DIFFERENT = {
    ("numpy/mean-of-values", "ds1000/334"): "it reduces one array, and does not combine several",
    ("numpy/largest-value", "ds1000/334"): "it reduces one array, and does not combine several",
    ("numpy/add-value-at-one-end", "ds1000/340"): "`np.append` against a list's `append` in a loop",
    ("numpy/composed-theatre-5", "numpy/composed-shop-5"): _SHARED_STEPS,
    ("numpy/composed-theatre-5", "numpy/composed-warehouse-5"): _SHARED_STEPS,
    ("numpy/scale-and-shift", "ds1000/16"): "arithmetic on an array, against a table's chosen rows",
    ("pandas/every-pair-of-rows", "pandas/merge-*"): "it joins on no key",
    ("pandas/requests-insurance-4", "pandas/requests-*"): _OTHER_SETTING,
    ("pandas/requests-orchard-4", "pandas/requests-*"): _OTHER_SETTING,
    ("numpy/composed-apiary-5", "numpy/composed-football-5"): _SHARED_STEPS,
    ("numpy/sorted-evens-or-odds", "numpy/chain-from-remainders"): "`%` only selects its values",
    ("sklearn/class-of-nearest-centroid", "sklearn/predict-with-a-tree"): _OTHER_ESTIMATOR,
    ("sklearn/class-of-nearest-centroid", "sklearn/predict-with-naive-bayes"): _OTHER_ESTIMATOR,
    ("sklearn/class-of-nearest-centroid", "sklearn/predict-with-logistic-regression"): (
        _OTHER_ESTIMATOR
    ),
}
"""Pairs of families that the rule flags and that ask different things. They are model-labelled."""
CONTROL_RATE = 0.8
"""The share of DS-1000's own Surface rewrites that the rule must flag."""
FEWEST_RUNS = 20
"""A question with fewer runs of four words is short. One stock phrase or one rare word can be most
of it, so `phrases` counts it as this long, and `words` alone does not make it a copy."""
BOILERPLATE_FAMILIES = 10
SUITES = ("numpy-tasks", "pandas-tasks", "sklearn-tasks")
RELEASED = Path(__file__).resolve().parents[1] / "tests" / "interface" / "tasks.jsonl.gz"


@dataclass(frozen=True)
class Problem:
    id: str
    family: str
    form: str | None
    sentences: tuple[str, ...]
    code: str


def sentences(prompt: str) -> tuple[str, ...]:
    """The question's sentences, in lower case and with their words alone."""
    text = re.sub(r"(?s)```.*?```", "\n", re.split(r"\n+A:\s*<code>", prompt)[0]).lower()
    parts = (re.findall(r"[a-z][a-z_']*", part) for part in re.split(r"(?<=[.?!])\s|\n", text))
    return tuple(" ".join(words) for words in parts if words)


class _Normaliser(ast.NodeTransformer):
    """Drops what a copy could change freely: imports, `np.`, and the names of variables."""

    def __init__(self) -> None:
        self.called: set[int] = set()

    def visit_Import(self, node: ast.AST) -> None:
        return None

    visit_ImportFrom = visit_Import

    def visit_Return(self, node: ast.Return) -> ast.AST:
        return ast.Expr(self.visit(node.value or ast.Constant(None)))

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        plain = isinstance(node.targets[0], ast.Name)
        return ast.Expr(self.visit(node.value)) if plain else self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.called.add(id(node.func))
        return self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if getattr(node.value, "id", "") in ("np", "numpy"):
            return ast.Name(node.attr)
        return self.generic_visit(node)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return node if id(node) in self.called else ast.Name("v")

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        return ast.Constant(0) if type(node.value) in (int, float) else node


def normalised(reference: str) -> str:
    """The reference's tokens, set apart by spaces. It may be the body of a function."""
    code = textwrap.dedent(re.sub(r"(?m)^\s*#.*$", "", reference))
    with warnings.catch_warnings(action="ignore"):
        try:
            code = ast.unparse(_Normaliser().visit(ast.parse(code)))
        except SyntaxError:  # Such as a body followed by code at the top level.
            code = re.sub(r"\b(?:np|numpy)\.", "", code)
    return " ".join(["^", *re.findall(r"\w+|[^\w\s]", code), "$"])


def calls(code: str) -> list[str]:
    """The functions and arithmetic operators in normalised code."""
    return re.findall(r"\w+(?= \()|\* \*|[+*/%@]|(?<=[\w)\]] )-", code)


def read(task: Task) -> Problem:
    family = task.origin or task.id.partition("@")[0]
    code = normalised(task.program.solutions.reference)
    # What a prompt says of its printed tables is no part of the question.
    text = task.program.question.words if task.id.startswith("pandas/") else task.prompt
    return Problem(task.id, family, task.perturbation, sentences(text), code)


class Similarity:
    """The vocabulary, the weights and the boilerplate come from all the problems together."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        every = list(dict.fromkeys(problems))
        self.rows = {problem: row for row, problem in enumerate(every)}
        uses = Counter(s for _, s in {(p.family, s) for p in every for s in p.sentences})
        texts = [" ".join(s for s in p.sentences if uses[s] < BOILERPLATE_FAMILIES) for p in every]

        def runs(length: int, documents: list[str]) -> Any:
            options = {"binary": True, "token_pattern": r"\S+", "ngram_range": (length, length)}
            return CountVectorizer(**options).fit_transform(documents)

        self.phrases, self.code = runs(4, texts), runs(3, [p.code for p in every])
        self.calls = CountVectorizer(binary=True, analyzer=calls).fit_transform(
            [p.code for p in every]
        )
        self.words = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform(texts)

    def between(self, first: list[Problem], second: list[Problem]) -> np.ndarray:
        """For each pair the `MEASURES`, and then its nearness, which is 1 or more for a copy."""
        a, b = ([self.rows[problem] for problem in side] for side in (first, second))

        def shared(matrix: Any) -> tuple[Any, Any, Any]:
            sizes = np.asarray(matrix.sum(axis=1)).ravel()
            return (matrix[a] @ matrix[b].T).toarray(), sizes[a][:, None], sizes[b]

        def jaccard(matrix: Any) -> Any:
            common, left, right = shared(matrix)
            return common / np.maximum(left + right - common, 1)

        common, left, right = shared(self.phrases)
        shorter = np.minimum(left, right)
        phrases, words = common / np.maximum(shorter, FEWEST_RUNS), shared(self.words)[0]
        code, called = jaccard(self.code), jaccard(self.calls)
        ways = [
            phrases / PHRASES,
            words / WORDS * (shorter >= FEWEST_RUNS),
            np.minimum(np.maximum(code, called) / CODE, words / WORDS_WITH_CODE),
        ]
        return np.stack([phrases, words, code, called, np.max(ways, axis=0)], axis=-1)


def control(name: str, problems: list[Problem], similarity: Similarity) -> float:
    """Try the rule on Surface rewrites against their origins, and on unrelated origins."""
    origins = [p for p in problems if p.form == "Origin"]
    place = {p.family: number for number, p in enumerate(origins)}
    rewrites = [p for p in problems if p.form == "Surface" and p.family in place]
    if not rewrites:
        raise InputError(f"{name} has no Surface rewrite to try the rule on")
    flagged = similarity.between(rewrites, origins)[..., -1] >= 1
    found = sum(flagged[row, place[p.family]] for row, p in enumerate(rewrites))
    others = similarity.between(origins, origins)[..., -1][np.triu_indices(len(origins), 1)] >= 1
    print(
        f"Control, {name}: {found} of {len(rewrites)} Surface rewrites are flagged against their "
        f"origin ({found / len(rewrites):.0%}), and {others.sum()} of {len(others):,} pairs of "
        "different origins."
    )
    return found / len(rewrites)


def compare(
    name: str, ours: list[Problem], others: list[Problem], similarity: Similarity, shown: int
) -> list[str]:
    """Print the distribution and the nearest pairs, and return the families that are copies."""
    found = similarity.between(ours, others)
    scores, near, families = found[..., :-1], found[..., -1], np.array([p.family for p in ours])
    cleared = []
    for row, column in np.argwhere(near >= 1):
        for pair in DIFFERENT:
            if pair[0] == ours[row].family and fnmatch(others[column].family, pair[1]):
                near[row, column] = 0
                cleared.append(pair)
    pairs, highest = [], []
    for family in dict.fromkeys(families):
        rows = np.flatnonzero(families == family)
        row, column = np.unravel_index(near[rows].argmax(), (len(rows), len(others)))
        pairs.append((near[rows[row], column], rows[row], column))
        highest.append(scores[rows].max(axis=(0, 1)))
    pairs.sort(reverse=True)
    copies = [ours[row].family for value, row, _ in pairs if value >= 1]
    print(f"\n{name}: {len(copies)} near copies among {len(pairs)} families")
    print(f"  ({len(ours):,} tasks against {len(others):,})")
    print("  each family's highest  median    90%    max")
    for measure, values in zip(MEASURES, np.transpose(highest), strict=True):
        print(f"  {measure:22}", *(f"{q:6.2f}" for q in np.quantile(values, [0.5, 0.9, 1])))
    print("  phrases words  code calls  nearest pairs")
    for value, row, column in pairs[: max(shown, len(copies))]:
        figures = "".join(f"{score:6.2f}" for score in scores[row, column])
        print(f"   {figures}  {ours[row].id}  {others[column].id}{'  COPY' * bool(value >= 1)}")
    for pair in dict.fromkeys(cleared):
        print(f"  Flagged, but different: {' and '.join(pair)}: {DIFFERENT[pair]}.")
    return copies


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--variants", type=int, default=3, help="how many of each train family")
    parser.add_argument("--pairs", type=int, default=10, help="how many of the nearest to list")
    parser.add_argument("--ds1000", metavar="PATH", help="a local DS-1000 file")
    arguments = parser.parse_args()
    if arguments.variants < 1:
        parser.error("--variants must be 1 or more")
    registry = Registry(ds1000=arguments.ds1000)

    def problems(suite: str, limit: int | None = None, **options: Any) -> list[Problem]:
        tasks = itertools.islice(select(registry, suite, **options), limit)
        return list(map(read, progress(tasks, limit, "task")))

    published = problems("ds1000", categories=["Numpy", "Pandas", "Sklearn"])
    reworded = problems("numpy-tasks", perturbations=["Origin", "Surface"])
    train: list[Problem] = []
    validation: list[Problem] = []
    for name in SUITES:
        suite = registry.suite(name)
        train += problems(name, arguments.variants * len(suite.entries("train")), split="train")
        validation += problems(name, split="validation") if suite.entries("validation") else []
    similarity = Similarity([*published, *reworded, *train, *validation])

    print(f"A near copy has {RULE}.")
    rate = control("DS-1000", published, similarity)
    control("numpy-tasks", reworded, similarity)
    copies = compare("Train against DS-1000", train, published, similarity, arguments.pairs)
    for name, others in [("DS-1000", published), ("train", train)]:
        title = f"Validation against {name}"
        copies += compare(title, validation, others, similarity, arguments.pairs)
    with gzip.open(RELEASED, "rt") as lines:
        released = {json.loads(line)["id"].partition("@")[0] for line in lines}
    if kept := sorted(set(copies) & released):
        print(f"\nReleased, and so kept: {', '.join(kept)}")
    if rate < CONTROL_RATE:
        print(
            f"\nThe rule flags under {CONTROL_RATE:.0%} of DS-1000's rewrites, so it shows little."
        )
    return int(rate < CONTROL_RATE or bool(set(copies) - released))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except InputError as error:
        print(f"overlap.py: {error}", file=sys.stderr)
        sys.exit(2)
