"""What `grade` says that its score rests on."""

import contextlib
import json

import pytest
from support.problems import BROKEN, FRAME, LAX, RIGHT, SCRIPT, problem, write_problems

import arraygym
from arraygym.files.importers.traces import is_overflow
from arraygym.files.plans import Plan
from arraygym.files.verdicts import VerdictRow, read_verdicts
from arraygym.report.basis import Basis
from arraygym.suites.ds1000.published import OFFICIAL_SAMPLING, OFFICIAL_VERSIONS


@pytest.fixture
def grade(cli, grader, monkeypatch, tmp_path):
    """Grades rows, or a file, on the session's grader. The verdicts go to the file `out`."""
    monkeypatch.setattr(
        "arraygym.cli.grade.grader", lambda *_, **__: contextlib.nullcontext(grader)
    )

    def run(answers, *options, out="out"):
        if isinstance(answers, list):
            rows = ({"task_id": task_id, "completion": reply} for task_id, reply in answers)
            answers = tmp_path / "answers.jsonl"
            answers.write_text("".join(json.dumps(row) + "\n" for row in rows))
        status, summary, errors = cli("grade", answers, "--out", tmp_path / out, *options)
        return summary if status == 0 else errors

    return run


def sentences(rows):
    basis = Basis()
    for row in rows:
        basis.add(row)
    return " ".join(basis.sentences())


def test_the_summary_accounts_for_every_task_of_the_smallest_suite(grade):
    summary = grade([(SCRIPT, RIGHT), (BROKEN, RIGHT)])
    assert "The score rests on 1 of the 6 tasks of ds1000-numpy." in summary
    assert "missing: 4 (no answer in the file), 1 (its reference fails" in summary
    assert "1 of the 8 tasks of ds1000." in grade([(SCRIPT, RIGHT)], "--suite", "ds1000")
    assert "2 of the 8 tasks of ds1000." in grade([(SCRIPT, RIGHT), (LAX, "")])


def test_a_few_answers_are_listed_and_only_a_larger_part_is_told_what_it_lacks(grade, pytestconfig):
    summary = grade(pytestconfig.rootpath / "examples" / "answers.jsonl")
    assert " 4  sklearn/roc-auc         runtime_error  NameError" in summary
    assert "The score rests on 1 of the" in summary and "passed 4" in summary
    assert "missing" not in summary and "published" not in summary
    summary = grade([(task.id, "") for task in arraygym.load("numpy-tasks")[:4]] * 3)
    assert summary.startswith("Graded 12 of 12") and "(no answer in the file)" in summary


def test_variants_are_not_counted_towards_the_test_split(grade):
    summary = grade([("numpy/rebase-series@1", ""), ("numpy/rebase-series@2", "")])
    assert "rests on 2 variants from outside the test split of numpy-tasks." in summary
    assert "missing" not in summary and "no published figures for numpy-tasks" in summary


def test_json_holds_the_summary(grade):
    answers = [(SCRIPT, RIGHT), (SCRIPT, "result = 0"), (FRAME, ""), (FRAME, ""), (BROKEN, "")]
    found, summary = json.loads(grade(answers, "--json")), grade(answers)
    low, high = found["score"].pop("interval")
    assert found["score"] == {
        "tasks": 2,
        "families": 2,
        "answers": 4,
        "passed": 1,
        "pass_at": {"1": 0.25, "2": 0.5},
    }
    assert f"pass@1 is 0.250, with a 95% interval of {low:.3f} to {high:.3f}." in summary
    assert (found["planned"], found["graded"], list(found["ungraded"])) == (5, 4, [BROKEN])
    assert (found["suites"][0]["scored"], found["truncated"]) == (2, None)
    assert found["basis"] and all(sentence in summary for sentence in found["basis"])


def test_grade_interrupted_at_8_of_40(grade, cli, grader, monkeypatch, tmp_path):
    answers = [(SCRIPT, f"result = {number}") for number in range(40)]
    submit = grader.submit

    def interrupted(task_id, reply):
        if reply == "result = 8":
            raise KeyboardInterrupt
        (future := submit(task_id, reply)).result()
        return future

    with monkeypatch.context() as patch:
        patch.setattr(grader, "submit", interrupted)
        assert "stopped after 8 of 40 answers" in grade(answers)
    assert "Graded 8 of 40 answers" in grade(tmp_path / "out", out="again")
    _, text, errors = cli("report", tmp_path / "out", "--out", tmp_path / "page.html")
    assert "it has 8 of the 40 answers" in errors and "8 of 40 answers are graded" in text
    assert "it has 8 of the 40 answers" in (tmp_path / "page.html").read_text()
    summary = grade(answers, "--resume")
    assert "Graded 40 of 40" in summary and "incomplete" not in summary


def test_grading_verdicts_again_keeps_an_outage(grade, tmp_path):
    error = {"message": "upstream 429: slow down", "status_code": 429}
    trace = {"task": {"data": {"task_id": SCRIPT}}, "calls": [{"model": "m", "error": error}]}
    (tmp_path / "traces.jsonl").write_text(json.dumps({"traces": [trace]}))
    for source, out in [("traces.jsonl", "once"), ("once", "twice")]:
        assert "Graded 0 of 1 answers" in grade(tmp_path / source, out=out)
        (row,) = read_verdicts(tmp_path / out)
        assert (row.status, row.reward, row.model) == ("ungraded", None, "m")
        assert row.detail == "the rollout failed: upstream 429: slow down"


def published(**changes):
    plan = Plan("ds1000", 3, 1, True, 1, 1, 1, asked_under="official")
    fields = {
        "task_id": SCRIPT,
        "reward": 1.0,
        "status": "passed",
        "category": "Numpy",
        "protocol": "official",
        "versions": {**OFFICIAL_VERSIONS, "torch": "2.2.0+cpu"},
        "sampling": OFFICIAL_SAMPLING,
        "system_message": "Code only.",
        **changes,
        "plan": Plan(**vars(plan) | changes.get("plan", {})),
    }
    return VerdictRow(**fields)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({}, "It compares with the published figures for Numpy."),
        ({"sampling": None}, "for Numpy if the replies were sampled in the same way"),
        ({"protocol": "strict"}, "the run is graded under strict."),
        ({"plan": {"asked_under": "strict"}}, "the run had the prompts of strict."),
        ({"plan": {"category_tasks": 2}}, "published figures: the run lacks tasks of Numpy."),
        ({"status": "ungraded"}, "published figures: the run lacks tasks of Numpy."),
        ({"versions": {"numpy": "2.4.6"}}, "the run is graded on other library versions."),
        ({"sampling": {"temperature": 0}}, "the run has other sampling settings."),
        ({"system_message": ""}, "the run had no system message."),
        ({"attempts": 2}, "the run allowed several attempts."),
    ],
)
def test_what_keeps_a_score_from_comparing_with_published_ones(changes, words):
    assert words in sentences([published(**changes)])


@pytest.mark.parametrize("plan", [None, "x", {"suite": 3, "answers": "9", "left_out": {"a": []}}])
def test_rows_without_a_usable_plan_say_so(plan, pytestconfig, tmp_path):
    rows = read_verdicts(pytestconfig.rootpath / "tests/saved/verdicts-format-1.jsonl")
    (path := tmp_path / "v").write_text(json.dumps([row.saved | {"plan": plan} for row in rows]))
    found = sentences(read_verdicts(path))
    assert found == "The score rests on 2 tasks. The rows do not record how many were planned."


@pytest.mark.parametrize(
    ("status", "message", "overflow"),
    [
        (400, '{"code": "context_length_exceeded"}', True),
        (400, "prompt is too long: 9 tokens > 8 maximum", True),
        (400, "the request exceeds the available context size", True),
        (400, "The input token count (9) exceeds the maximum number of tokens allowed (8)", True),
        (422, "`inputs` tokens + `max_new_tokens` must be <= 4096", True),
        (413, "", True),
        (429, "Request too large for this model on tokens per minute", False),
        (400, "Your credit balance is too low", False),
        (504, "The request took too long", False),
    ],
)
def test_which_refusals_are_overflows(status, message, overflow):
    assert is_overflow(status, message) is overflow


def test_the_interval_counts_families(grade):
    origin = next(t for t in arraygym.load("numpy-tasks") if t.perturbation == "Surface").origin
    ids = [origin, f"{origin}-surface", f"{origin}@1", f"{origin}@2", "sklearn/roc-auc"]
    assert "The interval rests on 2 families of tasks." in grade([(i, "") for i in ids])


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        ("resultĠ=Ġa.sum()Ċ", "undecoded tokens"),
        ("▁result▁=▁a", "undecoded tokens"),
        ("```python\\nresult = 1\\n```", "escaped twice"),
        (None, "are empty"),
        (" ", "are empty"),
    ],
)
def test_a_run_that_looks_garbled_gets_a_warning(reply, words, grade):
    summary = grade([(SCRIPT, reply)] * 3 + [(SCRIPT, RIGHT)])
    assert "Warning: The run looks garbled: 3 of 4 replies" in summary and words in summary
    assert "garbled" not in grade([(SCRIPT, reply)] + [(SCRIPT, "result = 0")] * 3)


def test_a_strict_score_leaves_out_what_is_open_to_gaming_and_gives_it_apart(cli, tmp_path):
    rows = [problem(2000, "", RIGHT), problem(2001, "", RIGHT, library="Matplotlib")]
    file = write_problems(tmp_path / "problems.jsonl", rows)
    answers = [{"task_id": "ds1000/2000", "code": ""}, {"task_id": "ds1000/2001", "code": RIGHT}]
    (path := tmp_path / "answers.jsonl").write_text("\n".join(map(json.dumps, answers)))
    out = tmp_path / "verdicts.jsonl"

    def scored(*options):
        return json.loads(cli("grade", path, "--ds1000", file, "--json", *options)[1])

    strict, official = scored("--out", out), scored("--protocol", "official")
    assert (strict["score"]["tasks"], strict["score"]["passed"]) == (1, 0)
    assert strict["score_open_to_gaming"]["pass_at"] == {"1": 1}
    assert strict["suites"][0]["missing"] == {"it is open to gaming": 1}
    assert any("On those (1), pass@1 is 1.000" in text for text in strict["basis"])
    assert (official["score"]["tasks"], official["score"]["passed"]) == (2, 1)
    assert "2 of 2 answers" in cli("report", out, "--out", tmp_path / "page.html")[1]
