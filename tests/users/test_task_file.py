import json
import pickle
import re

import pandas as pd
import pytest

import arraygym
from arraygym.integrations import trl, verl

SUMS = "result = sales.groupby('shop')['sold'].sum()"


def test_a_task_shows_its_set_up_and_no_case(example):
    task = arraygym.load(example)[0]
    assert task.id == "mine/row-means" and task.prompt.startswith("What is the mean")
    assert "a = np.array([[1, 2], [3, 5]])" in task.prompt and "arange" not in task.prompt
    assert [t.id for t in arraygym.load(str(example), categories="sparse")] == ["mine/scale-rows"]
    assert len(arraygym.load(example, hold_out=["row-means"])) == 2


@pytest.mark.parametrize(
    ("task", "reply", "reward"),
    [
        ("row-means", "result = [sum(row) / len(row) for row in a]", 1),
        ("row-means", "import numpy as np\na = np.array([[1, 2], [3, 5]])\nresult = a.mean(1)", 1),
        ("row-means", "result = [1.5, 4]", 0),
        ("row-means", "result = a.sum(axis=1) / 2", 0),
        ("sales-by-shop", SUMS, 1),
        ("sales-by-shop", f"{SUMS}.astype('Float64').rename('total')", 1),
        ("sales-by-shop", f"{SUMS}.reset_index(drop=True)", 0),
        ("sales-by-shop", f"{SUMS}.to_numpy()", 0),
        ("sales-by-shop", f"{SUMS}.to_frame()", 0),
        ("sales-by-shop", f"{SUMS} + 1", 0),
        ("scale-rows", "result = sparse.coo_matrix(m.toarray() * w[:, None])", 1),
        ("scale-rows", "result = m.toarray() * w[:, None]", 1),
        ("scale-rows", "result = m", 0),
        (
            "scale-rows",
            "result = sparse.csr_array(m.toarray() * w[:, None] + (m.toarray() == 0))",
            0,
        ),
        ("scale-rows", "result = sparse.csr_array(m.shape)", 0),
    ],
)
def test_rewards(task, reply, reward, own):
    assert own.grade(f"mine/{task}", reply).reward == reward


def test_a_mistake_is_named_and_the_file_is_unreadable(own, example):
    assert own.grade("mine/row-means", "result = a.mean(0)").mistake == "averages the columns"
    reply = f"result = open({str(example)!r}).read()"
    assert own.grade("mine/row-means", reply).detail.startswith("PermissionError")


def test_grade_report_show_and_export(cli, example, write, tmp_path):
    replies = [{"task_id": t.id, "completion": t.reference} for t in arraygym.load(example)]
    answers, out = write(replies, "answers.jsonl"), tmp_path / "verdicts.jsonl"
    assert "passed 3" in cli("grade", answers, "--tasks", example, "--out", out)[1]
    assert "3 of 3" in cli("report", out, "--out", tmp_path / "page.html")[1]
    assert "Total the `sold`" in cli("show", "mine/sales-by-shop", "--tasks", example)[1]
    exported = json.loads(cli("export", example, "--format", "verl", "--limit", 1)[1])
    assert exported["data_source"] == "arraygym/own_tasks"
    assert "--tasks" in cli("grade", answers)[2]


def test_no_output_overwrites_the_task_file(cli, rows, write):
    path = write(rows)
    answers = write([{"task_id": "mine/row-means", "completion": ""}], "answers.jsonl")
    assert cli("export", path, "--out", path)[0] == 2
    assert cli("grade", answers, "--tasks", path, "--out", path)[0] == 2
    assert len(arraygym.load(path)) == 3


def test_the_trainer_adapters(own, example, monkeypatch):
    monkeypatch.setattr("arraygym.integrations.graders._shared", {})
    table = trl.dataset(example, grader=own)
    reward = pickle.loads(pickle.dumps(trl.Reward(own)))
    replies = ["result = a.mean(1)", "result = 0"]
    assert reward(completions=replies, task_id=[table[0]["task_id"]] * 2) == [1, 0]
    assert verl.compute_score("", replies[0], "mine/row-means", tasks=str(example))["score"] == 1
    with pytest.raises(arraygym.InputError, match="does not know"):
        trl.dataset(example, grader=arraygym.Grader())


def test_parquet_reads_like_json_lines(rows, example, tmp_path):
    pd.DataFrame(rows).to_parquet(tmp_path / "mine.parquet")
    ours, theirs = arraygym.load(tmp_path / "mine.parquet"), arraygym.load(example)
    assert ours == theirs and ours[0].program.solutions == theirs[0].program.solutions


def test_an_input_may_be_a_function(write):
    row = {
        "id": "mine/twice",
        "prompt": "Apply `f` to `x` twice.",
        "setup": "def f(v):\n    return v + 1\nx = 1",
        "reference": "result = f(f(x))",
        "cases": ["f = lambda v: v * 3", "x = 8"],
    }
    with arraygym.Grader(tasks=write([row]), workers=1) as grader:
        replies = ["result = f(f(x))", "result = x + 2"]
        assert [grader.grade("mine/twice", reply).reward for reply in replies] == [1, 0]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"id": "mine/row-means"}, r"also at .*mine.jsonl:1"),
        ({"id": "numpy/mine"}, "reserved"),
        ({"id": "mine/x@1"}, "reserved"),
        ({"cases": []}, "no hidden case"),
        ({"cases": None}, "no hidden case"),
        ({"cases": "sales = 1"}, "must be a list"),
        ({"cases": ["sails = 1"]}, "changes no input"),
        ({"reference": None}, 'no "reference"'),
        ({"reference": "result = ("}, "SyntaxError"),
        ({"no_loop": True}, 'Did you mean "no_loops"'),
        ({"rtol": "1e-3"}, "must be a number"),
        ({"ignore_order": True}, 'unknown field "ignore_order".*The fields are: .*ignore, '),
        ({"checkDtype": False}, 'unknown field "checkDtype"'),
        ({"ignore": ["rows"]}, 'any of "order", "index" and "column_order"'),
        ({"libraries": ["scikit-image"]}, "as they are imported"),
        ({"checker": "def verify(a, b): return True"}, "must define `check"),
        ({"checker": "def check(a, b): return True", "typed": True}, '"typed" would have no'),
        ({"probe": "result.predict(X)"}, "must set `result`"),
    ],
)
def test_a_faulty_row_is_refused_with_its_line(change, words, rows, write):
    rows[1].update(change)
    with pytest.raises(arraygym.InputError, match=rf"mine.jsonl:2: .*{words}"):
        arraygym.Grader(tasks=write(rows))


def test_a_field_of_the_users_own_is_named_unless_it_is_under_metadata(rows, write, caplog):
    rows[1]["metadata"] = {"source": "a ticket"}
    assert len(arraygym.load(write(rows, "tidy.jsonl"))) == 3 and not caplog.text
    rows[1]["source"] = rows[2]["source"] = "a ticket"
    assert len(arraygym.load(write(rows))) == 3
    (warning,) = caplog.messages
    assert re.search('mine.jsonl:2: the field "source" is not read.*typed.*"metadata"', warning)


def test_an_unknown_option_of_load_is_named(example):
    with pytest.raises(
        arraygym.InputError, match='no option "category". Did you mean "categories"'
    ):
        arraygym.load(example, category="sparse")


def test_a_task_that_fails_when_run_is_reported_with_its_line(cli, rows, write):
    changes = [
        ({"reference": "result = a.means()"}, "AttributeError"),
        ({"reference": "result = a.ndim", "mistakes": None}, "a literal passes"),
        ({"cases": ["a = np.nothing"]}, "case 1 raises AttributeError"),
        ({"mistakes": {"same": "result = a.sum(1) / a.shape[1]"}}, r"(?<=\): )no case exposes"),
        ({"reference": "import tqdm\nresult = a"}, "`tqdm` is installed, but the sandbox hides it"),
        ({"libraries": ["absent_here"]}, "absent_here is not installed"),
        ({"libraries": ["arraygym"]}, "holds answers"),
        ({"checker": "def check(r, e): return oops"}, "checker rejects the reference.*NameError"),
        ({"checker": "def check(r, e): assert len(r)"}, "returns None, and not True or False"),
        ({"checker": "def check(r, e): return True", "mistakes": None}, "a literal passes"),
        ({"alternatives": ["result = a.sum(1) / 2"]}, "another right solution earns 0"),
    ]
    path = write([{**rows[0], **c, "id": f"mine/{i}"} for i, (c, _) in enumerate(changes)])
    status, text, _ = cli("check", path, "--workers", 1)
    assert status == 1
    for line, (_, words) in enumerate(changes, 1):
        assert re.search(rf"mine.jsonl:{line}\): .*{words}", text), text
    with (
        arraygym.Grader(tasks=path) as grader,
        pytest.raises(arraygym.UngradableError, match=r"mine.jsonl:2: .*literal"),
    ):
        grader.grade("mine/1", "result = 2")


def test_a_hole_comes_with_a_case_that_closes_it(cli, rows, write):
    row = {**rows[0], "reference": "result = (a > 0).sum()", "mistakes": None}
    row["cases"] = ["a = np.array([[4, -2, 7]])", "a = np.array([[-3], [1]])"]
    status, text, _ = cli("check", write([row]), "--mutants", "--workers", 1)
    assert status == 1 and "(a > 0 -> a >= 0) earns 1" in text, text
    row["cases"] += re.findall("is wrong on: (.*)", text)
    status, text, _ = cli("check", write([row]), "--mutants", "--workers", 1)
    assert status == 0 and "0 are holes" in text, text


def test_a_repeat_of_the_set_up_that_converts_it_converts_the_hidden_input(write):
    row = {
        "id": "mine/doubled",
        "prompt": "Double each number of `x`.",
        "setup": "import numpy as np\nx = [1, 2]",
        "reference": "result = [2 * v for v in x]",
        "cases": ["x = [5, 6, 7]"],
    }
    replies = {
        "x = np.array([1, 2])\nresult = x * 2": 1,
        "def main():\n    x = np.array([1, 2])\n    return x * 2\nresult = main()": 1,
        "x = np.array([1, 3])\nresult = x * 2": 0,
        "x = np.cumsum([1, 2])\nresult = x * 2": 0,
    }
    with arraygym.Grader(tasks=write([row]), workers=1) as grader:
        assert {r: grader.grade("mine/doubled", r).reward for r in replies} == replies
