"""Reasoning that the prompt opened is worked out wherever there is evidence of it."""

import json

import pytest
from support.forms import REASONING
from support.problems import RIGHT, SCRIPT

import arraygym
from arraygym.grading import reasoning
from arraygym.grading.reasoning import Reply, Run
from arraygym.integrations import graders, trl, verl
from arraygym.replies.turn import OPENED, opens_reasoning

PLAIN = f"Here it is:\n```python\n{RIGHT}\n```"
CLOSED = f"Let me see.\n</think>\n\n{PLAIN}"
CUT = f"A draft:\n```python\n{RIGHT}\n```\nThough perhaps it is"


@pytest.mark.parametrize(("opening", "closing"), REASONING[:-1])
def test_a_prompt_opens_the_reasoning_only_at_its_end(opening, closing):
    assert opens_reasoning(f"Why?<|im_start|>assistant\n{opening}\n")
    assert not opens_reasoning(f"Why?<|im_start|>assistant\n{opening}\n\n{closing}\n\n")
    assert not opens_reasoning(f"Reason after {opening}, and then answer.")


@pytest.mark.parametrize(
    ("replies", "is_open"),
    [
        ([CLOSED, CUT], True),
        ([CLOSED, *[CUT] * 7], True),
        ([CLOSED, CLOSED, PLAIN, None], True),
        ([CLOSED, "Then:\n```python\nresult ="], True),
        ([*[CLOSED] * 8, *[CUT] * 200], True),
        ([CLOSED, PLAIN], False),
        ([CLOSED, "result = a if k else b", CUT], False),
        ([CLOSED, *[CUT] * 30], False),
        ([CLOSED, f"<think>{CUT}"], False),
        ([f"<think>{CLOSED}", CUT], False),
        ([f"{PLAIN}\n</think>", CUT], False),
        ([f"tag = '</think>'\n{RIGHT}", CUT], False),
        ([f"# </think>\n{RIGHT}", CUT], False),
        ([f"```python\n</think>\n{RIGHT}\n```", CUT], False),
        ([f"<tool_response></think></tool_response>{PLAIN}", CUT], False),
    ],
)
def test_the_replies_vote_in_any_order(replies, is_open):
    for ordered in (replies, replies[::-1]):
        assert set(Run().decide(list(map(Reply, ordered)), None)) == {is_open}


def test_a_finish_reason_outranks_the_look_of_a_reply():
    assert all(Run().decide([Reply(CLOSED), Reply(PLAIN, cut_off=True)], None))
    assert not any(Run().decide([Reply(CLOSED), Reply(CUT, cut_off=False)], None))


def test_stray_tags_do_not_add_up_in_a_run():
    run = Run()
    assert not any(run.decide([Reply(r)], None)[0] for r in [CLOSED, PLAIN, PLAIN] * 20)


def test_a_batch_decides_for_itself_alone_and_says_so_once(grader, caplog):
    reasoning._announce.cache_clear()
    for _ in range(2):
        assert [v.reward for v in grader.grade_many((SCRIPT, r) for r in [CLOSED, CUT])] == [1, 0]
        assert grader.grade(SCRIPT, CUT).reward == 1
    assert caplog.text.count("reasoning_open") == 1


def test_the_option_overrules_the_evidence_and_official_ignores_both(problems):
    with arraygym.Grader(workers=1, ds1000=problems, reasoning_open=False) as grader:
        assert [v.reward for v in grader.grade_many([(SCRIPT, CLOSED), (SCRIPT, CUT)])] == [1, 1]
        assert grader.grade(SCRIPT, OPENED + CUT).reward == 1
    options = {"protocol": "official", "reasoning_open": True}
    with arraygym.Grader(workers=1, ds1000=problems, **options) as grader:
        assert grader.grade(SCRIPT, RIGHT).reward == 1
    with pytest.raises(arraygym.InputError, match="True, False or None"):
        arraygym.Grader(reasoning_open="false")


def test_trl_reads_the_prompts_the_batch_and_the_run(grader):
    reward = trl.Reward(grader)

    def rewards(completions, **more):
        return reward(completions=completions, task_id=[SCRIPT] * len(completions), **more)

    started = [{"role": "user", "content": "Why?"}, {"role": "assistant", "content": "<think>"}]
    parsed = [{"role": "assistant", "content": PLAIN, "reasoning_content": "Let me see."}]
    prompts = ["Why?<think>\n", started, started, "Why?"]
    assert rewards([CUT, CUT, parsed, CUT], prompts=prompts) == [0, 0, 1, 1]
    assert rewards([CLOSED, CUT]) == [1, 0]
    assert rewards([CUT, CUT]) == [1, 1]
    assert rewards([CLOSED] * 8) == [1] * 8
    assert rewards([CUT, CUT]) == [0, 0]


def test_verl_learns_it_from_one_reply_at_a_time(grader, monkeypatch):
    monkeypatch.setattr(graders, "shared", lambda options: grader)
    monkeypatch.setattr(graders, "_runs", {})

    def score(reply, **options):
        return verl.compute_score(solution_str=reply, ground_truth=SCRIPT, **options)["score"]

    batch = verl.compute_score(solution_strs=[CLOSED, CUT], ground_truths=[SCRIPT] * 2)
    assert [one["score"] for one in batch] == [1, 0]
    assert [score(reply) for reply in [*[CLOSED] * 7, CUT]] == [*[1] * 7, 0]
    assert score(CUT, reasoning_open=False) == 1


def test_a_file_is_decided_once_and_its_rows_record_that(cli, problems, tmp_path):
    answers, out = tmp_path / "answers.jsonl", tmp_path / "out.jsonl"
    rows = [
        {"completion": PLAIN, "model": "thinks", "finish_reason": "length"},
        {"completion": CLOSED, "model": "thinks"},
        {"completion": CUT, "model": "other"},
        {"completion": CUT, "model": "other", "prompt": "Why?<think>\n"},
    ]
    answers.write_text("".join(json.dumps({"task_id": SCRIPT, **row}) + "\n" for row in rows))

    def grade(file, *flags):
        status, _, errors = cli("grade", file, "--ds1000", problems, "--out", out, *flags)
        saved = map(json.loads, out.read_text().splitlines())
        return status, errors, [(row["reward"], row["reasoning_open"]) for row in saved]

    wanted = [(0, True), (1, True), (1, False), (0, True)]
    status, errors, found = grade(answers)
    assert (status, errors.count("--no-reasoning-open"), found) == (0, 1, wanted)
    out.write_text(first := out.read_text().splitlines(keepends=True)[0])
    status, errors, _ = grade(answers, "--resume", "--no-reasoning-open")
    assert status and "reasoning_open" in errors
    assert grade(answers, "--resume")[2] == wanted
    (tmp_path / "first.jsonl").write_text(first)
    assert grade(tmp_path / "first.jsonl")[2] == wanted[:1]
    assert grade(answers, "--no-reasoning-open")[1:] == ("", [(1, False)] * 4)
