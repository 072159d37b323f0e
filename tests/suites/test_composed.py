import builtins
import itertools
import keyword
import re
import string
from collections import Counter
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest

import arraygym
from arraygym.check import check
from arraygym.core.limits import Limits
from arraygym.core.task import Cases, Program, Search, Solutions
from arraygym.judge.prepared import PreparedTask
from arraygym.keys import build
from arraygym.keys.inputs import unpickled
from arraygym.keys.mutation.paragraphs import Paragraphs
from arraygym.sandbox import runtime
from arraygym.suites import find
from arraygym.suites.numpy_tasks import families, settings, sources
from arraygym.suites.numpy_tasks.graph import Graph, Value
from arraygym.suites.numpy_tasks.probes import Probes
from arraygym.suites.numpy_tasks.steps import KINDS, LIKE_X, data_file, paragraph, steps
from arraygym.suites.questions import asking

FAMILIES = {f"numpy/{family.slug}": family for family in families.FAMILIES}
SETTINGS = [*settings.TRAIN, *settings.VALIDATION]


def argument(kind, random, n):
    draw = data_file().values["varied_input"]
    if kind == "scalar":
        return int(random() * 6)
    if kind == "indices":  # Each points to a lower value, or to itself, so there is no cycle.
        heights = [random() for _ in range(n)]
        return [min(j, int(random() * n), key=heights.__getitem__) for j in range(n)]
    return draw("labels" if kind == "groups" else kind, random, n)


def is_of_kind(value, kind, n):
    if kind in ("scalar", "report"):
        return value.dtype.kind == "i" and (value.ndim == 0) == (kind == "scalar")
    holds = {
        "count": value.min() >= 0,
        "labels": value.min() >= 0,
        "stretches": value.tolist() == sorted(value.tolist()),
        "indices": 0 <= value.min() <= value.max() < n,
    }
    dtype = "b" if kind == "mask" else "i"
    return value.shape == (n,) and value.dtype.kind == dtype and holds.get(kind, True)


def knob_settings(step):
    return [dict(zip(step.knobs, v, strict=True)) for v in itertools.product(*step.knobs.values())]


@pytest.mark.parametrize("name", steps())
def test_a_step_agrees_with_its_plain_solution_and_not_with_its_mistake(name):
    step, random = steps()[name], Random(0).random
    assert step.mistakes
    for knobs in knob_settings(step):
        unexposed = set(step.mistakes)
        for n in (1, 2, 3, 4, 6, 9, 14, 25) * 5:
            lists = {key: argument(kind, random, n) for key, kind in step.takes.items()}
            given = {key: np.array(v) for key, v in lists.items()} | knobs | {"i": np.arange(n)}
            made = step.call("reference", given)
            assert made.tolist() == step.call("plain", lists | knobs), (lists, knobs)
            if "after_a_fault" in step.methods:
                assert step.call("after_a_fault", given).tolist() == made.tolist()
            kind = step.gives
            if kind == LIKE_X:
                kind = "count" if min(lists["x"]) >= 0 else "series"
            assert is_of_kind(made, kind, n), (lists, knobs)
            unexposed = {m for m in unexposed if np.array_equal(step.call(m, given), made)}
        assert not unexposed, knobs


def test_every_wording_states_every_argument_and_knob():
    for step in steps().values():
        assert len(set(step.declared.says)) == 2, step.name
        assert set(step.takes.values()) <= KINDS.keys()
        words = [str(list(v.values())) for v in step.knobs.values() if isinstance(v, dict)]
        for text in step.declared.says:
            fields = {part[1] for part in string.Formatter().parse(text + "".join(words))}
            named = {re.match(r"\w+", field)[0] for field in fields if field}
            assert named >= {*step.takes, *step.knobs}, step.name
            assert ("it" in named) == (step.gives != "report"), step.name


def test_a_term_means_one_thing_in_any_prompt():
    terms = Counter(term for step in steps().values() for term in step.terms if term)
    prose = " ".join(text for step in steps().values() for text in step.declared.says)
    prose = re.sub(r"\{.*?\}", "", prose)
    for setting in SETTINGS:
        own = [setting.item, *(value.term for value in setting.inputs)]
        assert len(set(own)) == len(own) and terms.keys().isdisjoint(own), setting.name
    given = {value.term for setting in SETTINGS for value in setting.inputs}
    taken = {*keyword.kwlist, *vars(builtins), "result"}
    assert [term for term, count in terms.items() if count > 1] == []
    assert [t for t in {*terms, *given} if t in taken or re.search(rf"\b{t}s?\b", prose)] == []


def test_the_pools_hold_every_step_once():
    pools = [*families.SIMPLE, *families.INTRICATE, *families.HELD_OUT]
    assert sorted(pools) == sorted(steps())
    assert len(families.SIMPLE + families.INTRICATE) >= 64 and len(families.HELD_OUT) == 10


def test_a_reference_needs_no_new_names_and_takes_only_its_arguments():
    terms = [term for step in steps().values() for term in step.terms]
    taken = {Value(term, "").name for term in terms} | {v.name for s in SETTINGS for v in s.inputs}
    for step in steps().values():
        assert set(step.methods["reference"].parameters) == {*step.takes, *step.knobs}, step.name
        for knobs in knob_settings(step):
            code, own = paragraph(step, "reference", tuple(knobs.items()))
            assert not own & {*step.takes, *taken}, step.name
            assert not re.search(r"linalg|np\.tri|\n\n|^def ", code), step.name


def test_only_validation_has_the_held_out_steps():
    tasks = arraygym.load("numpy-tasks", split="validation", categories=["composed"])
    assert Counter(task.difficulty for task in tasks) == {4: 5, 5: 5}
    used = {step.name for task in tasks for _, step in FAMILIES[task.id].graph(task.id).made}
    assert used >= set(families.HELD_OUT)
    train = arraygym.load("numpy-tasks", split="train", categories=["composed"])
    drawn = {task.id.partition("@")[0]: task for task in itertools.islice(train, 40)}
    assert len(drawn) == 40
    for name, task in drawn.items():
        assert not {step.name for step in FAMILIES[name].pool} & set(families.HELD_OUT)
        size = sum("left out" in mistake for mistake, _ in task.program.solutions.mistakes)
        assert size in {4: (3, 4), 5: (5, 6)}[task.difficulty]


def test_problems_pass_the_check_with_mutants(grader):
    tasks = [find(f"numpy/composed-{name}") for name in ("shop-4@0", "post-5")]
    findings = list(check(tasks, grader, attack=False, mutants=True))
    assert [finding.faults for finding in findings] == [[], []]
    assert all(finding.mutants.killed > 40 for finding in findings)


def test_loops_are_allowed(grader):
    for task in (find(f"numpy/composed-ferry-5@{n}") for n in range(3)):
        graph = FAMILIES["numpy/composed-ferry-5"].graph(task.id)
        assert "loop" not in task.prompt
        assert grader.grade(task.id, sources.plain(graph)).status == "passed"


def test_a_draw_is_refused_if_a_step_does_not_matter():
    sales, rainy = Value("sales", "count"), Value("rainy", "mask")

    def accepted(*chain):
        made, x = [], sales
        for name, knobs in chain:
            step = steps()[name]
            arguments = {key: {"x": x, "m": rainy}[key] for key in step.takes}
            x = Value(name, "count", step, tuple(knobs.items()), arguments)
            made.append((x, step))
        return Probes("an id").accepts(Graph([sales, rainy], made, 1))

    rank, weigh = ("DenseRank", {"high": False}), ("Weighted", {"k": 2})
    assert accepted(rank, weigh)
    assert not accepted(rank, rank, weigh)  # Ranking the ranks changes nothing.
    assert not accepted(("Excess", {"k": 8}), weigh)  # Nearly all of it is 0.


def test_values_of_every_kind_can_be_accepted():
    sales, profit = Value("sales", "count"), Value("profit", "series")
    for maker, user in [("BestInWindow", "MinusPointed"), ("Mode", "DistanceFromLevel")]:
        first, second = steps()[maker], steps()[user]
        made = Value("a", first.gives, first, tuple(knob_settings(first)[0].items()), {"x": sales})
        result = Value(
            "b", second.gives, second, (), dict(zip(second.takes, [profit, made], strict=True))
        )
        graph = Graph([sales, profit], [(made, first), (result, second)], 1)
        assert any(Probes(str(seed)).accepts(graph) for seed in range(10)), maker


def test_the_spare_inputs_supply_a_case_that_the_others_lack(monkeypatch):
    monkeypatch.setattr(runtime, "seed", lambda value: None)  # It is for the sandbox's processes.
    program = Program(
        question=asking("", "import numpy as np\nx = np.array([1, 9])", ["x"]),
        cases=Cases(
            written=("", "x = np.array([8, 2])"),
            definitions="import numpy as np",
            spare="[np.array([v]) for v in (0, 20, 5, 5, 30) if n == 0]",
            search=Search(runs=1000, by_paragraph=True),
        ),
        solutions=Solutions(reference="high = x >= 5\n\nresult = x * high"),
    )
    options = SimpleNamespace(protocol="strict", limits=Limits(), name_mistakes=True)
    key = build.build(PreparedTask("spare", program, None, options)._key_job())
    inputs = [unpickled(data).test_input.tolist() for _, data in key["inputs"]]
    assert inputs == [[1, 9], [8, 2], [5]]


def test_a_mutant_that_never_ends_or_spoils_an_input_is_exposed():
    script = "y = x.copy()\nwhile y[0] > 0:\n    y[0] -= 1\n\nresult = x + y"
    paragraphs = Paragraphs(script, compile("x = test_input", "", "exec"), np.array([2, 5]))
    passing = list(paragraphs.mutants(["x"]))
    for x in ([2, 5], [3, 0], [-1, 4], [1, -2], [0, 0]):
        x, before = np.array(x), x
        passing = paragraphs.passing(passing, x)
        assert x.tolist() == before
    assert passing == []
