from pathlib import Path

import pytest


def test_ungraded_answers_count_neither_way(report, rows):
    summary = report(rows("numpy/a", "1-") + rows("numpy/b", "--") + rows("numpy/c", "0"))
    scores = summary["runs"][0]["scores"]
    assert (scores["graded"], scores["answers"]) == (2, 5)
    assert (scores["at"]["1"]["value"], scores["at"]["1"]["tasks"]) == (0.5, 2)
    assert summary["in_between"] == []


def test_pass_at_k_weighs_tasks_alike_and_leaves_out_short_ones(report, rows):
    summary = report(rows("numpy/a", "1000") + rows("numpy/b", "0000") + rows("numpy/c", "1"))
    found = {k: (s["value"], s["tasks"]) for k, s in summary["runs"][0]["scores"]["at"].items()}
    assert found == {"1": (pytest.approx(1.25 / 3, abs=1e-6), 3), "2": (0.25, 2), "4": (0.5, 2)}
    assert [s["graded"] for s in summary["runs"][0]["scores"]["at"].values()] == [9, 8, 8]


def test_repeated_samples_do_not_narrow_an_interval(report, rows):
    once = rows("numpy/a", "1") + rows("numpy/b", "0") + rows("numpy/c", "1")
    few, many = (run["scores"]["at"] for run in report(once, once * 50)["runs"])
    assert many["1"] == {**few["1"], "graded": 150, "answers": 150}
    assert few["50"] is None


def test_breakdowns_keep_suites_apart(report, rows):
    breakdowns = report(
        rows("numpy/a", "1", category="metrics", difficulty=1)
        + rows("numpy/b", "0", difficulty=1.0)
        + rows("sklearn/a", "0", category="metrics", difficulty=3)
        + rows("ds1000/1", "1", difficulty=float("nan"))
    )["breakdowns"]

    def values(label):
        return {g["name"]: g["scores"][0]["at"]["1"]["value"] for g in breakdowns[label]}

    assert values("category") == {
        "numpy-tasks: metrics": 1,
        "numpy-tasks: not given": 0,
        "sklearn-tasks: metrics": 0,
    }
    assert values("difficulty") == {"numpy-tasks: 1": 0.5, "sklearn-tasks: 3": 0}


def test_the_gap_pairs_each_problem_with_its_own_origin(report, rows):
    def form(task_id, outcomes, perturbation, origin):
        return rows(task_id, outcomes, perturbation=perturbation, origin=origin)

    gaps = report(
        form("ds1000/1", "1", "Origin", "ds1000/1")
        + form("ds1000/2", "0", "Semantic", "ds1000/1")
        + form("ds1000/3", "10", "Semantic", "ds1000/1")
        + form("ds1000/4", "0", "Origin", "ds1000/4")  # It has no other form.
        + form("ds1000/5", "-", "Origin", "ds1000/5")
        + form("ds1000/6", "1", "Semantic", "ds1000/5")
        + form("ds1000/7", "1", "Surface", "ds1000/99")
        + form("numpy/a-semantic", "1", "Semantic", "numpy/a")
        + form("numpy/a", "1000", "Origin", "numpy/a")
    )["gaps"]
    found = {(gap["suite"], gap["form"]): gap["runs"][0] for gap in gaps}
    assert len(found) == 3
    semantic = found["DS-1000", "Semantic"]
    assert (semantic["pairs"], semantic["problems"]) == (2, 3)
    assert (semantic["origin"], semantic["perturbed"], semantic["gap"]["value"]) == (1, 0.25, 0.75)
    assert found["DS-1000", "Surface"]["gap"] is None
    assert found["numpy-tasks", "Semantic"]["gap"]["value"] == -0.75


def test_runs_are_compared_on_the_tasks_that_they_share(report, rows):
    summary = report(
        rows("numpy/a", "10") + rows("numpy/b", "1"), rows("numpy/a", "1") + rows("numpy/c", "0")
    )
    lead = summary["runs"][1]["leads"][0]
    assert (lead["value"], lead["tasks"]) == (0.5, 1)
    assert summary["warnings"] == [
        "The runs were graded on different tasks. They have 1 in common."
    ]


def test_runs_are_not_pooled_to_find_tasks_in_between(report, rows):
    first = rows("numpy/a", "11") + rows("numpy/b", "10") + rows("numpy/c", "00")
    second = rows("numpy/a", "00") + rows("numpy/b", "11") + rows("numpy/c", "01")
    assert report(first, second)["in_between"] == ["numpy/b", "numpy/c"]


@pytest.mark.parametrize(
    "fields, warning",
    [
        (
            {"reward_version": 2},
            "reward version differs, so scores may not compare: 1 in a; 2 in b",
        ),
        ({"protocol": "official"}, "strict in a; official in b"),
        ({"versions": {"arraygym": "0.1.0", "numpy": "2.1.0"}}, "2.4.0 in a; 2.1.0 in b"),
        ({"versions": {"numpy": "2.4.0", "torch": "2.2"}}, "not installed in a; 2.2 in b"),
        ({"versions": None}, "b does not record its protocol or versions"),
        ({"confined": False}, "b ran unconfined (1 answer)"),
        ({"confined": "FALSE"}, "b ran unconfined (1 answer)"),
    ],
)
def test_warnings(report, rows, capsys, fields, warning):
    (found,) = report(rows("numpy/a", "1"), rows("numpy/a", "1", **fields))["warnings"]
    assert warning in found
    assert found in capsys.readouterr().err


def test_a_run_that_is_open_to_gaming_gets_a_warning(report, rows):
    gamed = rows("numpy/a", "1", open_to_gaming=True, protocol="official")
    assert "b is open to gaming" in report(rows("numpy/a", "1"), gamed)["warnings"][-1]


def test_like_runs_get_no_warning(report, rows):
    assert report(rows("numpy/a", "1"), rows("numpy/a", "0", reward_version=1.0))["warnings"] == []


def test_one_file_of_joined_runs_gets_a_warning(report, rows):
    (found,) = report(rows("numpy/a", "1") + rows("numpy/b", "1", protocol="official"))["warnings"]
    assert "official in a; strict in a" in found


@pytest.mark.parametrize(
    "first, second, warning",
    [
        ({"model": "base", "backend": "x"}, {"model": "tuned", "backend": "y"}, None),
        ({"sampling": {"n": 1, "top_p": 1}}, {"sampling": {"top_p": 1.0, "n": 1}}, None),
        ({"sampling": {"n": 1}}, {"sampling": float("nan")}, None),
        ({"sampling": {"top_p": 1}}, {"sampling": {"top_p": 0.9}}, "sampling settings differ"),
        ({"system_message": ""}, {"system_message": "Be brief."}, "system message differs"),
        ({"limits": {"timeout": 10}}, {"limits": {"timeout": 1}}, "limits differ"),
    ],
)
def test_settings_that_change_a_score_get_a_warning(report, rows, first, second, warning):
    found = report(rows("numpy/a", "1", **first), rows("numpy/a", "1", **second))["warnings"]
    assert [warning in each for each in found] == [True] * bool(warning)


@pytest.mark.parametrize(
    "failed, words",
    [
        ([], "No fall is beyond noise"),
        (["Origin"], "No fall is beyond noise"),
        (["Difficult-Rewrite"], "no sign of memorisation"),
        (["Semantic", "Difficult-Rewrite"], "recited, or a harder problem"),
        (["Surface", "Difficult-Rewrite"], "as memorisation would"),
    ],
)
def test_a_gap_is_read_by_the_form_that_it_is_on(report, rows, failed, words):
    run = [
        row
        for n in range(12)
        for form in ("Origin", "Surface", "Semantic", "Difficult-Rewrite")
        for row in rows(
            f"t/{n}-{form}", "10"[form in failed], perturbation=form, origin=f"t/{n}-Origin"
        )
    ]
    (reading,) = report(run)["readings"]["t"]
    assert words in reading


def test_forms_and_variants_count_as_their_family(report, rows):
    def run(first, second):
        variants = [row for n in range(30) for row in rows(f"numpy/a@{n}", first)]
        forms = [row for n in range(30) for row in rows(f"t/{n}", second, origin="t/0")]
        return variants + forms

    base, tuned = report(run("1", "0"), run("1", "1"))["runs"]
    score, lead = base["scores"]["at"]["1"], tuned["leads"][0]
    assert (score["tasks"], score["families"], lead["families"]) == (60, 2, 2)
    assert score["low"] < 0.1 and score["high"] > 0.9 and lead["low"] < 0


def test_fields_of_other_types_and_lone_surrogates_are_shown(report, rows):
    reply = [{"role": "assistant", "content": "as messages"}]
    run = rows("t/a", "1", completion=reply, category=7, detail="\ud800!", attempts="many")
    assert report(run)["breakdowns"]["category"][0]["name"] == "7"
    page = Path("report.html").read_text()
    assert "as messages" in page and r"\ud800!" in page
