import numpy as np
import pytest

import arraygym
from arraygym.check import check
from arraygym.check.large import passing_guess
from arraygym.keys.inputs import Drawn, Inputs, unpickled
from arraygym.suites import find, numpy_tasks

FAMILY = """
@task({options})
class {name}:
    def ask():
        return "How many values of `a` are smaller than each? It has up to 100,000."

    def example():
        a = np.array([3, 1, 2])
        return a

    def cases(rng):
        for size in range(2, 8):
            yield rng.integers(0, 9, size)

    def large(rng):
        yield rng.integers(0, 100, 100_000)

    def reference(a):
        return np.searchsorted(np.sort(a), a)

    def slow_all_pairs(a):
        return (a[:, None] > a).sum(axis=1)

    {more}
"""
HEAD = "import numpy as np\nfrom arraygym import task\n"
FAMILIES = {
    "Sound": "",
    "WrongSlow": "def slow_wrong(a):\n        return (a[:, None] >= a).sum(axis=1)",
    "Dropped": "def also_narrow(a):\n        return np.sort(a).searchsorted(a).astype('int16')",
    "Subtle": "def mistake_none(a):\n        return np.sort(a).searchsorted(a)",
}


def write(folder, text):
    (folder / "big.py").write_text(HEAD + text)
    return str(folder / "big.py")


@pytest.fixture(scope="module")
def big(tmp_path_factory):
    text = "".join(FAMILY.format(name=n, more=more, options="") for n, more in FAMILIES.items())
    text += FAMILY.format(name="Body", more="", options="function='smaller'")
    sound = FAMILY.format(name="Uniform", more="", options="")
    text += sound.replace("rng.integers(0, 100, 100_000)", "np.full(1000, rng.integers(99))")
    path = write(tmp_path_factory.mktemp("large"), text)
    with arraygym.Grader(tasks=path, workers=1, cache=False) as grader:
        yield {task.id.removeprefix("big/"): task for task in arraygym.load(path)}, grader


def test_the_large_case_fails_only_the_slow_way(big):
    tasks, grader = big
    task = tasks["sound"]
    assert "inputs of the full size" in task.prompt
    assert grader.grade(task.id, task.reference).reward == 1
    assert grader.grade(task.id, task.program.solutions.slow[0]).status == "out_of_memory"
    narrow = grader.grade(task.id, "result = np.sort(a).searchsorted(a).astype('int16')")
    assert narrow.detail.startswith("case 8 of 8")


def test_the_large_case_is_drawn_once(big):
    tasks, grader = big
    assert grader.inspect(tasks["sound"].id).result().cases == list(range(8))


@pytest.mark.parametrize(
    ("values", "width"),
    [
        (np.arange(5000) % 256 - 128, 1),
        (np.arange(5000) % 2 * 128, 2),
        (np.arange(5000) * 100, 1),
        (np.arange(5000).reshape(-1, 2) * 50, 1),
        (np.resize([-(2**63), 2**63 - 1, 0], 5000), 8),
    ],
)
def test_a_large_array_travels_narrow_and_arrives_as_it_was(values, width):
    data = Drawn(values, large=True).pickled()
    arrived = unpickled(data).test_input
    assert len(data) < 5000 * width + 400
    assert arrived.dtype == np.int64 and arrived.flags.writeable
    assert np.array_equal(arrived, values)


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("sound", None),
        ("body", None),
        ("wrong-slow", "its slow solution disagree (on the example"),
        ("dropped", "a large case is missing"),
        ("uniform", "a guess passes a large case"),
        ("subtle", "no case exposes the mistake"),
    ],
)
def test_check_tries_slow_solutions_and_misses_no_large_case(big, name, fault):
    tasks, grader = big
    (finding,) = check([tasks[name]], grader, attack=False)
    assert any(fault in found for found in finding.faults) if fault else not finding.faults


@pytest.mark.parametrize(
    ("answer", "guess"),
    [
        ("np.sort(a)", None),
        ("a.sum(), a.max()", None),
        ("a < 100 + a.min()", "the same as on another draw"),
        ("a * 0 + a.sum()", "one value throughout"),
        ("np.full(len(a), np.nan if len(a) > 9 else a.sum())", "the same as on another draw"),
        ("np.clip(a, 0, 99)", "an input"),
        ("a.max()", "the same as on another draw"),
        ("np.abs(a), a.min()", "an input and the same as on another draw"),
    ],
)
def test_a_guess_at_a_large_case_is_found(tmp_path, answer, guess):
    text = FAMILY.format(name="Guessed", more="", options="")
    (task,) = arraygym.load(write(tmp_path, text.replace("np.searchsorted(np.sort(a), a)", answer)))
    assert passing_guess(task.program) == guess


def test_no_guess_passes_a_large_case_of_ours():
    names = [name for name, f in numpy_tasks.SUITE.families.items() if "large" in f.methods]
    ids = [f"{name}@0" for name in names] + [f"numpy/plots-against-quota@{n}" for n in (1, 4, 6)]
    assert len(names) >= 22
    assert [i for i in ids if passing_guess(find(i).program)] == []


def test_a_slow_solution_needs_a_large_input(tmp_path):
    text = FAMILY.format(name="Small", more="", options="").replace("def large", "def stress")
    with pytest.raises(arraygym.InputError, match="`slow_all_pairs` needs a method `large`"):
        arraygym.load(write(tmp_path, text))


def test_our_families_state_their_sizes_and_keep_their_keys_small():
    tasks = arraygym.load("numpy-tasks", split="validation", categories=["efficiency"])
    assert len(tasks) >= 4
    for task in tasks:
        assert "far too slow" in task.prompt and task.program.solutions.slow
        assert len(Inputs(task.program).batch(task.program.cases.large)[-1].pickled()) < 4 << 20
