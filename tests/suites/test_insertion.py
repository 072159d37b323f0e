"""Tasks posed in DS-1000's insertion form."""

import itertools
import json
import textwrap
from dataclasses import replace

import pytest

import arraygym
from arraygym.core.errors import InputError
from arraygym.core.task import fenced
from arraygym.files.answers import read_answers
from arraygym.suites import Registry, find
from arraygym.suites.prompts import as_insertion

SCRIPT, FUNCTION, SKLEARN = "numpy/podium-positions", "numpy/trim-blank-borders", "sklearn/roc-auc"
GAP = "</code>\nresult = ... # put solution in this variable\nBEGIN SOLUTION\n<code>\n"
ROW = {
    "id": "mine/means",
    "prompt": "What is the mean of each row of `a`?",
    "setup": "import numpy as np\na = np.array([[1, 2], [3, 5]])",
    "reference": "result = a.mean(axis=1)",
    "cases": ["a = np.arange(12).reshape(3, 4)"],
    "no_loops": True,
}


@pytest.fixture
def own(tmp_path):
    def load(*rows, **options):
        path = tmp_path / f"mine{len(list(tmp_path.iterdir()))}.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return arraygym.load(path, **options)

    return load


def test_the_whole_prompt_of_a_users_task(own):
    (task,) = own(ROW, insertion=True)
    assert task.prompt == (
        "Problem:\nWhat is the mean of each row of `a`?\n\n"
        "Write code that sets `result`. It will also run on other values of the inputs. "
        "Use no `for` or `while` loop and no comprehension.\n"
        f"A:\n<code>\n{ROW['setup']}\n{GAP}"
    )
    assert task.reference == "result = a.mean(axis=1)\n</code>"


def test_a_set_up_also_stays_where_the_users_words_point_at_it(own):
    (task,) = own({**ROW, "prompt": "Take the row means of this:"}, insertion=True)
    assert f"of this:\n\n{ROW['setup']}\n" in task.prompt
    assert task.prompt.endswith(f"<code>\n{ROW['setup']}\n{GAP}")


@pytest.mark.parametrize("task_id", [SCRIPT, FUNCTION, SKLEARN, f"{FUNCTION}@1", f"{SKLEARN}@1"])
def test_only_the_form_changes(task_id):
    plain = find(task_id)
    task = as_insertion(plain)
    assert replace(task, prompt=plain.prompt, reference=plain.reference) == plain
    assert task.program is plain.program and as_insertion(task) == task
    problem, code = task.prompt.split("\nA:\n<code>\n")
    assert (
        code.startswith(plain.program.question.setup)
        and plain.program.question.setup not in problem
    )
    assert "```" not in task.prompt and "code block" not in task.prompt
    # The question, the example's result and the rules are all still there.
    for paragraph in plain.prompt.split("```")[::2]:
        for line in filter(None, paragraph.splitlines()):
            kept = line.removesuffix(" Reply with one Python code block.").removeprefix("Here ")
            assert kept in problem or line in ("For example:", "This code has already run:")


def test_a_function_is_left_open():
    assert as_insertion(find(FUNCTION)).prompt.endswith(
        "\ndef trim(image):\n    # return the solution in this function\n"
        "    # result = trim(image)\n    ### BEGIN SOLUTION"
    )


def test_a_set_up_that_is_not_shown_stays_hidden_and_other_code_is_kept(grader):
    plain = find(SKLEARN)
    script = "model.fit(X_imb, y_imb)\nresult = model.score(X_imb, y_imb)"
    words = f"A colleague wrote:\n\n{fenced(script)}\n\nMend it."
    question = replace(plain.program.question, description="`X_imb` has 200 rows.", words=words)
    posed = as_insertion(replace(plain, program=replace(plain.program, question=question))).prompt
    assert f"wrote:\n\n{script}\n\nMend it.\n" in posed and "<code>\nimport numpy as np\n" in posed
    assert (
        "# already loaded: X_imb, y_imb\n" in posed
        and "n_samples" not in posed
        and posed.endswith(GAP)
    )
    repeated = posed.split("<code>\n")[1].partition("</code>")[0]
    assert grader.grade(SKLEARN, fenced(repeated + plain.program.solutions.reference)).reward == 1


@pytest.mark.parametrize("task_id", [SCRIPT, FUNCTION, SKLEARN])
def test_replies_in_that_manner_are_graded(grader, task_id):
    task = as_insertion(find(task_id))
    program = task.program
    assert grader.grade(task_id, task.reference).reward == 1
    for code, reward in [(program.solutions.reference, 1), (program.solutions.mistakes[0][1], 0)]:
        if program.question.function:
            code = textwrap.indent(code, "    ")
            replies = [f"\n{code}\n    ### END SOLUTION", f"{code}\n</code>".strip()]
        else:
            replies = [f"{code}\n</code>\nEND SOLUTION\n<code>\nprint(result)\n</code>"]
            replies += [f"{code}\nEND SOLUTION", f"<code>\n{code}\n</code>"]
        for reply in [code, fenced(code), *replies]:
            verdict = grader.grade(task_id, reply)
            assert (verdict.reward, verdict.status in ("passed", "wrong_result")) == (reward, True)


def test_a_share_is_chosen_by_the_id_alone(own):
    rows = [{**ROW, "id": f"mine/{number}"} for number in range(200)]

    def chosen(rows, share):
        return {task.id for task in own(*rows, insertion=share) if task.prompt.endswith(GAP)}

    quarter, half = chosen(rows, 0.25), chosen(rows, 0.5)
    assert 30 < len(quarter) < 70 and 75 < len(half) < 125 and quarter < half
    assert chosen(rows[::-1], 0.5) == half
    assert (len(chosen(rows, 1)), len(chosen(rows, False))) == (200, 0)


def test_a_stream_mixes_the_forms_and_keeps_its_ids():
    def drawn(**options):
        stream = arraygym.load("numpy-tasks", split="train", ids=[SCRIPT], **options)
        return list(itertools.islice(stream, 10))

    mixed = drawn(insertion=0.5)
    assert [task.id for task in mixed] == [task.id for task in drawn()]
    assert {task.prompt.endswith(GAP) for task in mixed} == {True, False}


@pytest.mark.parametrize("share", [-0.1, 50, float("nan"), "0.5", None])
def test_a_bad_share_is_refused_at_once(share):
    with pytest.raises(InputError, match="a share from 0 to 1"):
        arraygym.load("numpy-tasks", split="train", insertion=share)


def test_published_prompts_are_left_as_they_are(problems):
    options = {"ds1000": problems, "note": True}
    assert arraygym.load("ds1000", insertion=True, **options) == arraygym.load("ds1000", **options)


def test_the_commands(cli, tmp_path, capsys):
    task = as_insertion(find(SCRIPT))
    assert cli("show", SCRIPT, "--insertion")[1] == task.prompt
    assert cli("show", SCRIPT, "--insertion", 0)[1].strip() == find(SCRIPT).prompt
    (ids := tmp_path / "ids").write_text(SCRIPT)
    _, out, _ = cli("export", "numpy-tasks", "--ids-file", ids, "--with-reference", "--insertion")
    assert (json.loads(out)["prompt"], json.loads(out)["reference"]) == (
        task.prompt,
        task.reference,
    )
    with pytest.raises(SystemExit):
        cli("show", "--insertion", SCRIPT)
    assert "put the flag last" in capsys.readouterr().err


def test_a_saved_prompt_finds_its_task(tmp_path):
    prompt = as_insertion(find(SKLEARN)).prompt
    prompts = [prompt, f"<|user|>{prompt.strip()}<|assistant|>", prompt + find(SKLEARN).prompt]
    rows = (json.dumps({"prompt": text, "completion": ""}) + "\n" for text in prompts)
    (path := tmp_path / "answers.jsonl").write_text("".join(rows))
    found = read_answers(path, Registry(), "sklearn-tasks")
    assert [answer.task_id for answer in found] == [SKLEARN] * 3
