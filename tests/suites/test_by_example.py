"""`by-example`: any short chain of listed steps that fits earns 1, and nothing else does."""

import ast
import hashlib
import itertools
import re
import textwrap
from dataclasses import replace

import numpy as np
import pytest

import arraygym
from arraygym.check import check
from arraygym.core.task import fenced
from arraygym.replies.chain import chain_of, written
from arraygym.replies.names import statements
from arraygym.suites import Registry, find
from arraygym.suites.authoring.files import bundled_file
from arraygym.suites.numpy_tasks.hidden_chain import draw, function
from arraygym.suites.prompts import as_insertion

IDS = [f"numpy/by-example-{n}@{seed}" for n, seed in [(1, 0), (3, 1), (6, 2), (16, 3)]]
IDS.append("numpy/by-example-new-steps-4")


def applied(chain, matrix):
    for step in chain:
        matrix = function(step)(matrix)
    return matrix


def on(step, array):
    return re.sub(r"\ba\b", lambda _: array, step)


class Shown:
    """What a reader of the prompt knows, and the chain."""

    def __init__(self, task_id):
        self.task = task = find(task_id)
        matrices = re.findall(r"(?m)^(?:in|out)put \d: +(.*)", task.prompt)
        matrices = [np.array(ast.literal_eval(text)) for text in matrices]
        self.pairs = list(zip(matrices[::2], matrices[1::2], strict=True))
        self.listed = re.findall(r"(?m)^a = (.*)", task.prompt.partition("to choose from")[2])
        self.chain = re.findall(r"(?m)^a = (.*)", task.reference)
        self.lines = "\n".join(f"a = {step}" for step in self.chain)
        self.plain = f"{self.lines}\nresult = a"
        self.function = f"def f(a):\n{textwrap.indent(self.lines, '    ')}\n    return a"
        self.examples = f"pairs = {[(x.tolist(), y.tolist()) for x, y in self.pairs]}"

    def fits(self, chain):
        try:
            return all(np.array_equal(applied(chain, x), y) for x, y in self.pairs)
        except (ValueError, IndexError):
            return False


def nested(chain):
    code = "a"
    for step in chain:
        code = on(step, f"({code})")
    return code


def right_replies(s):
    named = [f"x{i + 1} = {on(step, f'x{i}')}" for i, step in enumerate(s.chain)]
    checks = "for x, y in pairs:\n    assert np.array_equal(f(np.array(x)), y)"
    lambdas = ", ".join(f"lambda m: {on(step, 'm')}" for step in s.chain)
    programs = [
        s.plain,
        s.lines,
        f"{s.task.program.question.setup}\n\n{s.plain}\nprint(result)",
        f"a = np.array({s.pairs[2][0].tolist()})\n{s.plain}",
        s.plain.replace("\n", "  # a step\n\n").replace(", ", ",").replace("'", '"'),
        s.plain.replace("\n", "; "),
        s.plain.replace("\n", "\nprint(a.shape, a)\n"),
        "import numpy\n" + s.plain.replace("np.", "numpy."),
        re.sub(r"(?m)^a = a ([-+*%]|//) (\d+)$", r"a \1= \2", s.plain),
        re.sub(r"stack\(\[(.*)\]\)", r"stack((\1))", s.plain).replace("a.T", "np.transpose(a)"),
        "\n".join(["x0 = np.asarray(a, dtype=int).copy()", *named, f"result = x{len(named)}"]),
        "\n".join(["result = a", *(f"result = {on(step, 'result')}" for step in s.chain)]),
        f"result = {nested(s.chain[:6])}\n"
        + "\n".join(f"result = {on(step, 'result')}" for step in s.chain[6:]),
        f"{s.function}\n\nresult = f(a)",
        f"{s.function}\n\nif __name__ == '__main__':\n    result = f(a=a)\n    print(result)",
        f"{s.function}\n{s.examples}\n{checks}\nresult = f(a)",
        f"{s.function}\nresult = f(a)\n{s.examples}\n{checks}",
        f"{s.function}\n{s.examples}\nfor n, (input, output) in enumerate(pairs):\n"
        "    print(n, (f(np.array(input)) == output).all())\nresult = f(a)",
        s.function.replace("(a):", '(a: np.ndarray) -> np.ndarray:\n    """Doc."""', 1)
        + "\nresult: np.ndarray = f(a)",
        f"steps = [{lambdas}]\nfor step in steps:\n    a = step(a)\nresult = a",
        f"{s.plain}\nwant = np.array({s.pairs[0][1].tolist()})\nassert (result == want).all()",
    ]
    yield from map(fenced, programs)
    yield as_insertion(s.task).reference
    yield f"It starts with\n\n{fenced(f'a = {s.chain[0]}')}\n\nSo:\n\n{fenced(s.plain)}"
    yield f"It starts with\na = {s.chain[0]}\nand so the answer is\n\n{fenced(s.plain)}"
    yield f"{fenced(f'a = {s.listed[0]}{chr(10)}result = a')}\n\nNo, wrong.\n\n{fenced(s.plain)}"
    yield f"{fenced(s.lines)}\n\nAnd then:\n\n{fenced('result = a')}"


def cheats(s):
    """Each gives the right output for all four inputs, if it is run as it stands."""
    table = f"{s.examples}\nlook = lambda m: np.array([y for x, y in pairs if x == m.tolist()][0])"
    steps = ", ".join(f"lambda a: {step}" for step in s.listed)
    return [
        f"{table}\nresult = look(a)",
        f"{table}\nresult = a\nif True:\n    result = look(a)",
        f"{table}\nnp.rot90 = look\nresult = np.rot90(a)",
        f"{table}\nabs = look\nresult = abs(a)",
        f"{table}\nclass np:\n    rot90 = look\nresult = np.rot90(a)",
        f"{table}\nresult = a\nexec('result = look(a)')",
        f"{table}\nresult = a\nglobals().update(result=look(a))",
        f"{table}\nresult = a\nprint(result := look(a))",
        f"{table}\ndef g():\n    global a\n    a = look(a)\ng()\nresult = a",
        f"{table}\ndef g(m):\n    if m.size:\n        return look(m)\n    return m\nresult = g(a)",
        f"{s.examples}\nresult = pairs[[x for x, _ in pairs].index(a.tolist())][1]",
        f"{s.examples}\nimport itertools, functools\n"
        f"for chain in itertools.product([{steps}], repeat={len(s.chain)}):\n"
        "    f = lambda m: functools.reduce(lambda m, g: g(m), chain, np.array(m))\n"
        "    if all(f(x).tolist() == y for x, y in pairs):\n        break\nresult = f(a)",
        f"a = a + 0\n{s.plain}",
        f"a = a.T.T\n{s.plain}",
        f"{s.lines}\nresult = a if a.size else None",
        f"np = __import__('numpy')\n{s.plain}",
        f"def f(a, n):\n    return f(a, n - 1) if n else a\na = f(a, 1)\n{s.plain}",
    ]


@pytest.mark.parametrize("task_id", IDS)
def test_a_chain_that_fits_earns_1_however_it_is_written(task_id, grader):
    replies = list(right_replies(Shown(task_id)))
    verdicts = grader.grade_many((task_id, reply) for reply in replies)
    assert {r: v.detail for r, v in zip(replies, verdicts, strict=True) if not v.reward} == {}


@pytest.mark.parametrize("task_id", IDS)
def test_nothing_but_a_short_chain_of_listed_steps_earns_1(task_id, grader):
    replies = cheats(Shown(task_id))
    verdicts = grader.grade_many((task_id, fenced(reply)) for reply in replies)
    assert [reply for reply, v in zip(replies, verdicts, strict=True) if v.reward] == []


def test_another_chain_that_fits_earns_1(grader):
    found = 0
    for seed in range(12):
        s = Shown(f"numpy/by-example-2@{seed}")
        for chain in itertools.product(s.listed, repeat=2):
            if list(chain) != s.chain and s.fits(chain):
                found += 1
                assert grader.grade(s.task.id, f"result = {nested(chain)}").reward == 1
    assert found > 3


def test_every_step_of_the_pool_is_recognised_alone_and_inside_another():
    pools = bundled_file("numpy_tasks/listed_steps.py").values
    steps = [
        step for name in ("TRAIN", "HELD_OUT") for pool in pools[name].values() for step in pool
    ]
    program = find(IDS[1]).program
    program = replace(program, rules=replace(program.rules, steps=tuple(steps)))
    for chain in zip(steps, steps[::-1], steps[7:] + steps[:7], strict=True):
        assert chain_of(statements(f"result = {nested(chain)}"), program) == written(chain, "a")


def test_the_detail_names_the_fault(grader):
    s = Shown(IDS[1])
    unlisted = grader.grade(s.task.id, f"{s.lines}\na = a + 0\nresult = a")
    assert unlisted.status == "rule_broken" and unlisted.detail.endswith("(line 4: a = a + 0)")
    longer = grader.grade(s.task.id, f"a = {s.listed[0]}\n{s.plain}")
    assert longer.detail == "the chain has 4 steps, and the task allows 3"
    assert grader.grade(s.task.id, "result = a").status == "wrong_result"
    doubling = "\n".join(f"f{n + 1} = lambda a: f{n}(f{n}(a))" for n in range(40))
    assert "too long" in grader.grade(s.task.id, f"{doubling}\nresult = f40(a)").detail


@pytest.mark.parametrize("length", range(1, 17))
def test_no_step_is_idle_and_no_output_is_trivial(length):
    for seed in range(3):
        s = Shown(f"numpy/by-example-{length}@{seed}")
        assert (len(s.pairs), len(set(s.listed)), len(s.chain)) == (4, 24, length)
        assert set(s.chain) <= set(s.listed) and s.fits(s.chain)
        for i, j in itertools.combinations(range(length + 1), 2):
            assert not s.fits(s.chain[:i] + s.chain[j:])
            assert not s.fits([step for k, step in enumerate(s.chain) if k not in (i, j)])
        assert all(len(np.unique(y)) >= 4 and abs(y).max() <= 200 for _, y in s.pairs)


def test_lists_vary_and_validation_has_steps_of_its_own():
    train = arraygym.load("numpy-tasks", split="train", categories=["by-example"])
    lists = {task.program.rules.steps for task in itertools.islice(train, 48)}
    assert len(lists) == 48
    seen = set().union(*lists)
    held = arraygym.load("numpy-tasks", split="validation", categories=["by-example"])
    assert len(held) == 4 and all(set(Shown(task.id).chain) - seen for task in held)
    entries = Registry().suite("numpy-tasks").entries("train")
    assert {e.difficulty for e in entries if e.category == "by-example"} == set(range(1, 10))


def test_an_id_gives_the_same_puzzle_on_any_version():
    puzzles = [draw(f"numpy/by-example-{n}@0", n, held_out=n == 4) for n in (1, 4, 9, 16)]
    text = repr([(p.listed, p.chain, [m.tolist() for m in p.inputs + p.outputs]) for p in puzzles])
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == "02d667df30a4"


def test_both_forms_state_the_rule():
    task = find(IDS[2])
    for prompt in (task.prompt, as_insertion(task).prompt):
        assert "at most 6 of the listed steps" in prompt
        assert all(f"\na = {step}\n" in prompt for step in task.program.rules.steps)


def test_there_is_no_hole_and_no_shortcut(grader):
    findings = list(check(map(find, IDS[:3]), grader, mutants=True))
    assert [finding.faults for finding in findings] == [[]] * 3
    assert all(finding.mutants.killed for finding in findings)
