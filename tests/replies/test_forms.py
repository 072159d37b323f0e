"""No combination of forms changes the reward of a solution, right or wrong, in any suite.

ARRAYGYM_FORM_TASKS sets how many tasks of each suite are drawn.
"""

import json
import os
import random

import pytest
from support.forms import Forms
from support.problems import FUNCTION, IN_PLACE, NO_LOOPS, SCRIPT

import arraygym
from arraygym import suites
from arraygym.replies.names import free_names, statements
from arraygym.replies.select import Extractor

TASKS = int(os.environ.get("ARRAYGYM_FORM_TASKS", 4))
REPLIES = 6
"""For each solution."""
OWN_TASK = {
    "id": "mine/row-means",
    "prompt": "What is the mean of each row of `a`?",
    "setup": "import numpy as np\na = np.array([[1, 2], [3, 5]])",
    "reference": "result = a.mean(axis=1)",
    "cases": ["a = np.arange(12).reshape(3, 4)"],
}


def wrong_solution(task, draw):
    program = task.program
    if program.solutions.mistakes:
        return draw.choice(program.solutions.mistakes)[1]
    value = f"[{', '.join(sorted(Extractor(program).inputs))}, 'wrong']"
    return (
        f"return {value}"
        if program.question.function
        else f"{' = '.join(program.question.answer)} = {value}"
    )


def assert_no_reward_changes(grader, tasks, replies=REPLIES):
    changed = []
    for task in tasks:
        draw = random.Random(task.id)
        forms = Forms(task, draw)
        right, wrong = task.program.solutions.reference, wrong_solution(task, draw)
        for solution, other, reward in [(right, wrong, 1), (wrong, right, 0)]:
            texts = [forms.whole(solution), *(forms.reply(solution, other) for _ in range(replies))]
            if not reward:
                texts.append(forms.retracted(right, wrong))
            verdicts = grader.grade_many((task.id, text) for text in texts)
            pairs = zip(texts, verdicts, strict=True)
            changed += [f"{task.id}: {v}\n{text}" for text, v in pairs if v.reward != reward]
    assert tasks and not changed, "\n\n======\n".join([f"{len(changed)} changed", *changed[:9]])


def drawn(tasks, count):
    return random.Random(0).sample(tasks, min(count, len(tasks)))


@pytest.mark.parametrize(
    ("suite", "count"), [("numpy-tasks", TASKS * 2), ("sklearn-tasks", TASKS // 2)]
)
def test_our_suites(grader, suite, count):
    assert_no_reward_changes(grader, drawn(list(arraygym.load(suite)), count))


def test_problems_in_the_format_of_ds1000(grader, problems):
    ids = (SCRIPT, FUNCTION, IN_PLACE, NO_LOOPS)
    tasks = [suites.find(task_id, ds1000=problems) for task_id in ids]
    assert_no_reward_changes(grader, tasks, 2 * TASKS)


def test_a_task_of_ones_own(tmp_path):
    path = tmp_path / "mine.jsonl"
    path.write_text(json.dumps(OWN_TASK))
    with arraygym.Grader(workers=1, tasks=path) as grader:
        assert_no_reward_changes(grader, list(arraygym.load(str(path))), 2 * TASKS)


def test_ds1000(ds1000_grader, ds1000_file):
    def suits(task):
        """Where the answer needs no input, a literal is as real an answer as any."""
        program = task.program
        if program.live or not (extractor := Extractor(program)).setup:
            return False
        if program.question.function:
            return "return" not in program.question.function
        block = statements(extractor.fit(program.solutions.reference))
        is_function = any(
            f"def {name}(" in program.solutions.reference for name in program.question.answer
        )
        return not is_function and not extractor.inputs.isdisjoint(free_names(block))

    tasks = drawn(list(arraygym.load("ds1000-numpy", ds1000=ds1000_file)), TASKS * 2)
    assert_no_reward_changes(ds1000_grader, list(filter(suits, tasks)))
