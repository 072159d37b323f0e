"""Finding a row's task."""

import json

import pytest
from support.problems import FRAME, FUNCTION, PROBLEMS, SCRIPT, write_problems

from arraygym.core.errors import InputError
from arraygym.files.answers import read_answers
from arraygym.suites import Registry
from arraygym.suites.protocol import Suite
from arraygym.suites.selection import with_note
from arraygym.suites.users.rows import RowSuite

NUMPY = "ds1000-numpy"


def ids(answers):
    return [answer.task_id for answer in answers]


@pytest.mark.parametrize(
    "named",
    [
        *({"task_id": given} for given in (2001, 2001.0, " 2001", "DS-1000/2001", "ds1000_02001")),
        *({"task_id": given} for given in ("Numpy/1", "numpy/1", "Numpy_2001", "DS1000/Numpy/q1")),
        *({"task_id": given} for given in ("ds1000/2001#3", "ds1000-2001-sample-3")),
        {"task_id": "./data/ds1000_data/Numpy/Completion/q1"},
        {"problem_id": 2001},
        {"lib": "Numpy", "problem_id": 1},
        {"id": "ds1000/2001"},
        {"id": 0, "metadata": {"problem_id": 2001}},
    ],
    ids=str,
)
def test_spellings_of_an_id(named, read):
    assert ids(read([{**named, "completion": ""}])) == [FUNCTION]


@pytest.mark.parametrize(
    "given", ["HumanEval/2001", "Pandas/1", "Numpy/Insertion/q1", "2001.5", -2001, True, [2001]]
)
def test_what_spells_no_id_is_refused(given, read):
    with pytest.raises(InputError, match=r':1: (unknown task|"task_id" is a string)'):
        read([{"task_id": given, "completion": ""}])


def test_an_id_without_its_slash_is_noted_once(read, notes):
    rows = [{"task_id": given, "completion": ""} for given in ("sklearn-roc-auc", 2000)]
    assert ids(read(rows)) == ["sklearn/roc-auc", SCRIPT]
    assert len(notes) == 1 and "'sklearn-roc-auc' is read as sklearn/roc-auc" in notes[0]


def test_a_bare_number_in_id_needs_to_be_vouched_for(read):
    rows = [{"id": 2001, "completion": ""}]
    assert ids(read(rows, NUMPY)) == ids(read(rows, id_field="id")) == [FUNCTION]
    for suite in (None, "sklearn-tasks"):
        with pytest.raises(InputError, match="--id-field"):
            read(rows, suite)


def test_the_ids_of_ones_own_tasks_come_first(problems, tmp_path):
    task = {"id": "2001", "prompt": "Double", "setup": "a = 1", "reference": "result = 2 * a"}
    (tasks := tmp_path / "mine.jsonl").write_text(json.dumps({**task, "cases": ["a = 2"]}))
    (path := tmp_path / "a").write_text('{"task_id": 2001, "completion": ""}')
    assert ids(read_answers(path, Registry(ds1000=problems, tasks=tasks))) == ["2001"]
    assert isinstance(RowSuite("mine", "", [(1, {**task, "cases": ["a = 2"]})]), Suite)


def test_fields_named_by_the_user(read):
    row = {"task_id": SCRIPT, "completion": "a", "meta": {"n": 2001}, "out": [{"text": "b"}]}
    found = read([row], id_field="meta.n", completion_field="out.0.text")
    assert found[0][1:3] == (FUNCTION, "b")
    for option in ("id_field", "completion_field"):
        with pytest.raises(InputError, match='no "absent". It has'):
            read([row], **{option: "absent"})


def test_a_prompt_is_found_however_it_was_wrapped(read, registry):
    task, other = registry.task(FUNCTION), registry.task(SCRIPT).prompt

    def turns(*texts):
        return [{"role": ("user", "assistant")[n % 2], "content": t} for n, t in enumerate(texts)]

    prompts = [
        task.prompt,
        with_note(task).prompt,
        f"<|im_start|>user\n{task.prompt.strip()}<|im_end|>\n<|im_start|>assistant\n",
        task.prompt.replace("\n", "\r\n"),
        turns([{"type": "text", "text": task.prompt}]),
        json.dumps(turns(task.prompt)),
        turns(other, "An example.", task.prompt, "Wrong.", "Try again."),
    ]
    rows = [{"id": 2000, "prompt": prompt, "completion": ""} for prompt in prompts]
    rows += [{"messages": turns(task.prompt, "x")}, {**rows[0], "task_id": 2000}]
    assert ids(read(rows, NUMPY)) == [FUNCTION] * len(rows)


def test_prompts_of_other_suites_are_left_out(read, registry):
    wanted = [SCRIPT, FRAME, "sklearn/roc-auc"]
    rows = [{"prompt": registry.task(task_id).prompt, "completion": ""} for task_id in wanted]
    assert ids(read(rows)) == wanted
    assert ids(read(rows, NUMPY)) == [SCRIPT]


def test_an_unclear_prompt_is_never_guessed(read, registry):
    both = registry.task(SCRIPT).prompt + registry.task(FUNCTION).prompt
    with pytest.raises(InputError, match=f":1: .*ambiguous: it could be {SCRIPT} or {FUNCTION}"):
        read([{"prompt": both, "completion": ""}], NUMPY)
    with pytest.raises(InputError, match="not that of a test task"):
        read([{"prompt": registry.task("sklearn/roc-auc@1").prompt, "completion": ""}], NUMPY)


def test_a_stated_position_tells_equal_prompts_apart(tmp_path):
    twins = [PROBLEMS[0], {**PROBLEMS[2], "prompt": PROBLEMS[0]["prompt"]}]
    registry = Registry(ds1000=write_problems(tmp_path / "twins", twins))
    row = {"origin_prompt": PROBLEMS[0]["prompt"], "prediction": ""}
    (path := tmp_path / "a").write_text(json.dumps({"1": row}))
    assert ids(read_answers(path, registry, NUMPY)) == ["ds1000/2002"]
    path.write_text(json.dumps(row))
    with pytest.raises(InputError, match="ambiguous"):
        list(read_answers(path, registry, NUMPY))


def test_bare_rows_must_cover_the_suite_exactly(read, notes):
    bare = {"completion": ""}
    assert ids(read([bare] * 6, NUMPY)) == [f"ds1000/{n}" for n in range(2000, 2006)]
    assert not notes
    for rows in ([bare] * 5, [bare] * 12, [{"task_id": SCRIPT, **bare}, *[bare] * 5]):
        with pytest.raises(InputError, match="positions are ambiguous"):
            read(rows, NUMPY)
    with pytest.raises(InputError, match="--suite"):
        read([bare] * 6)


def test_lists_of_samples_may_stop_early(read, notes):
    found = read('[["a", "b"], [], ["c"]]', NUMPY)
    assert [answer[1:3] for answer in found] == [(SCRIPT, "a"), (SCRIPT, "b"), ("ds1000/2002", "c")]
    assert "has 6 tasks, and the file has 3" in notes[0]
