"""What `strict` adds to the published problems. `check ds1000 --mutants` is the full sweep."""

import gzip
import json

import pytest
from support.problems import problem, write_problems

import arraygym
from arraygym.check import check
from arraygym.suites.ds1000 import audit
from arraygym.suites.ds1000.audit import MIN_DRAWN, audits

WITHOUT_INPUT = {308, 400, 401, 451, 666, 667, 701, 706, 707, 709, 710}


@pytest.fixture(scope="module")
def tasks(ds1000_file):
    return {int(t.id[7:]): t for t in arraygym.load("ds1000-numpy", ds1000=ds1000_file)}


def test_every_problem_has_a_domain_a_second_solution_and_a_reason_for_any_repair():
    assert sorted(audits()) == [*range(511), *range(666, 1000)]
    for number, each in audits().items():
        assert each.domain and any(name.startswith("also_") for name in each.methods), number
        assert ("cases" in each.methods) == (number not in WITHOUT_INPUT), number
        assert each.options.reason or not each.is_repair, number


@pytest.mark.slow
def test_right_solutions_pass_and_mistakes_and_literals_do_not(ds1000_file, ds1000_grader):
    """On every third problem of the libraries that need no extra."""
    libraries = ["Numpy", "Pandas", "Scipy", "Sklearn"]
    sample = arraygym.load("ds1000", ds1000=ds1000_file, categories=libraries)[::3]
    for finding in check(sample, ds1000_grader, attack=False):
        number = int(finding.task.id[7:])
        assert not finding.faults and not finding.task.program.live, (number, finding.faults)
        if finding.ungradable:
            assert "No module named" in finding.ungradable, (number, finding.ungradable)
        elif number not in WITHOUT_INPUT:
            assert len(finding.facts.cases) > MIN_DRAWN and not finding.facts.literal_passes


@pytest.mark.slow
def test_a_sample_beyond_numpy_has_no_hole_and_no_shortcut(cli, ds1000_file, tmp_path):
    numbers = [*range(5, 290, 40), 720, 750, 780, 810, 822, 834, 870, 900]
    (ids := tmp_path / "ids").write_text(" ".join(f"ds1000/{n}" for n in numbers))
    status, text, _ = cli(
        "check", "ds1000", "--ds1000", ds1000_file, "--ids-file", ids, "--mutants"
    )
    assert status == 0 and "16 of 16 tasks pass" in text and " 0 are holes" in text, text


def test_the_answers_that_were_misjudged_get_their_rewards(shared, ds1000_grader):
    lines = (shared / "ds1000" / "misjudged.jsonl").read_text().splitlines()
    rows = [json.loads(line) for line in lines]
    verdicts = ds1000_grader.grade_many((row["task_id"], row["completion"]) for row in rows)
    pairs = zip(rows, verdicts, strict=True)
    assert [(row["task_id"], v) for row, v in pairs if v.reward != row["expected_reward"]] == []


def test_a_reference_that_has_drifted_makes_its_problem_ungradable(ds1000_file, tmp_path):
    """The published reference is changed here as a new library might change what it gives."""
    with gzip.open(ds1000_file) as file:
        row = next(row for row in map(json.loads, file) if row["metadata"]["problem_id"] == 7)
    row["reference_code"] += "\nresult = result.iloc[1:]"
    with (
        arraygym.Grader(ds1000=write_problems(tmp_path / "p", [row]), workers=1) as grader,
        pytest.raises(arraygym.UngradableError, match="reference and its second solution disagree"),
    ):
        grader.grade("ds1000/7", "result = df")


def test_an_audit_that_matches_no_problem_is_an_error(monkeypatch):
    monkeypatch.setattr(audit, "audits", lambda library: {5000: audits()[7]})
    with pytest.raises(arraygym.InputError, match=r"\.py:\d+: DS-1000 has no problem 5000"):
        audit._matched.__wrapped__("pandas")


def test_the_index_is_what_the_script_writes(ds1000_file):
    with gzip.open(ds1000_file) as file:
        assert audit.index_of(map(json.loads, file)) == audit.INDEX.read_text()


def test_a_sample_has_no_hole_and_no_shortcut(cli, ds1000_file, tmp_path):
    (ids := tmp_path / "ids").write_text(" ".join(f"ds1000/{n}" for n in range(295, 511, 35)))
    arguments = ["--ds1000", ds1000_file, "--ids-file", ids, "--mutants"]
    status, text, _ = cli("check", "ds1000-numpy", *arguments)
    assert status == 0 and "7 of 7 tasks pass" in text and " 0 are holes" in text, text
    assert "ds1000/400: its true answer" in text


def test_the_proven_wrong_answers_earn_0(shared, ds1000_grader):
    lines = (shared / "ds1000" / "wrong-answers.jsonl").read_text().splitlines()
    pairs = [(row["task_id"], row["completion"]) for row in map(json.loads, lines)]
    paid = [p for p, v in zip(pairs, ds1000_grader.grade_many(pairs), strict=True) if v.reward]
    assert len(pairs) >= 46 and paid == []


def test_an_answer_keeps_to_one_reading(ds1000_grader):
    reply = "result = (a[:, col - {}] * multiply_number).cumsum()"
    replies = [reply.format(shift) for shift in (0, 1, "len(a) % 2")]
    assert [ds1000_grader.grade("ds1000/345", r).reward for r in replies] == [1, 1, 0]


def test_official_keeps_the_published_reference(tasks, ds1000_file, ds1000_grader):
    pairs = [
        ("ds1000/311", tasks[311].program.benchmark.reference),
        ("ds1000/311", tasks[311].reference),
    ]
    with arraygym.Grader(protocol="official", ds1000=ds1000_file, workers=1) as official:
        assert [verdict.reward for verdict in official.grade_many(pairs)] == [1, 0]
    assert [verdict.reward for verdict in ds1000_grader.grade_many(pairs)] == [0, 1]


def test_the_note_states_the_rules_and_comes_only_on_request(tasks, cli, ds1000_file):
    with gzip.open(ds1000_file) as file:
        published = [json.loads(line)["prompt"] for line in file]
    for number, task in tasks.items():
        assert task.prompt == published[number]
        assert ("loop" in task.note) == task.program.rules.no_loops
        assert all(f"`{name}`" in task.note for name in task.program.rules.required_names)
    assert "`smoothclamp(" in tasks[420].note and "interp2d" in tasks[475].note

    def prompt(*options):
        text = cli("export", "ds1000-numpy", "--ds1000", ds1000_file, "--limit", 1, *options)[1]
        found = json.loads(text)["prompt"]
        return found if isinstance(found, str) else found[0]["content"]

    noted = f"{published[291].rstrip()}\n\n{tasks[291].note}"
    assert prompt() == prompt("--format", "verl", "--protocol", "official") == published[291]
    assert prompt("--note") == prompt("--format", "verl") == noted
    assert cli("show", "ds1000/291", "--ds1000", ds1000_file, "--note")[1] == noted + "\n"


def test_the_note_names_what_varies_where_the_set_up_has_other_variables(ds1000_file):
    ids = ["ds1000/13", "ds1000/268"]
    one, several = arraygym.load("ds1000", ds1000=ds1000_file, ids=ids)
    assert "other values of them." in one.note and "other values of `df`." in several.note


def test_another_question_under_an_audited_number_is_left_alone(tmp_path, caplog):
    file = write_problems(tmp_path / "p", [problem(311, "", "result = a * k")])
    (task,) = arraygym.load("ds1000-numpy", ds1000=file)
    assert task.reference == "result = a * k" and "not the published question" in caplog.text
