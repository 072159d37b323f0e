"""A request decides whether its reasoning was open, and never for another request."""

import json

from support.problems import RIGHT, SCRIPT

from arraygym.grading.remote.setup import LINES, REASONING_HEADER

CLOSED = f"Let me see.\n</think>\n\n```python\n{RIGHT}\n```"
CUT = f"A draft:\n```python\n{RIGHT}\n```\nThough perhaps it is"


def test_a_request_decides_for_itself(ask):
    def grade(*replies, **more):
        body = {"answers": [{"task_id": SCRIPT, "completion": r} for r in replies], **more}
        response = ask("/grade", body)
        header = response.headers[REASONING_HEADER]
        assert ask("/feedback", body, Accept=LINES).headers[REASONING_HEADER] == header
        return [verdict["reward"] for verdict in response.json()["verdicts"]], header

    assert grade(*[CLOSED] * 8, CUT) == ([*[1] * 8, 0], "true")
    assert grade(CUT) == ([1], None)
    assert grade(CLOSED, CUT, reasoning_open=False) == ([1, 1], None)
    assert grade(CUT, reasoning_open=True) == ([0], "true")
    assert ask("/grade", {"answers": [], "reasoning_open": "perhaps"}).status == 422


def test_single_calls_that_share_a_request_do_not_vote(remote):
    futures = [remote.submit(SCRIPT, reply) for reply in [CLOSED, CUT] * 4]
    assert all(future.result().reward for future in futures)
    assert [v.reward for v in remote.grade_many([(SCRIPT, CLOSED), (SCRIPT, CUT)])] == [1, 0]


def test_a_file_is_decided_by_the_client(ask, cli, problems, tmp_path, monkeypatch):
    monkeypatch.setenv("ARRAYGYM_TOKEN", ask.token)
    file = tmp_path / "answers.jsonl"
    file.write_text(json.dumps({"task_id": SCRIPT, "completion": [CLOSED, CUT]}))
    for flags, passed in (([], 1), (["--no-reasoning-open"], 2)):
        summary = cli("grade", file, "--server", ask.url, "--ds1000", problems, "--json", *flags)[1]
        assert json.loads(summary)["score"]["passed"] == passed


def test_the_prompt_decides_for_openrlhf(ask):
    prompts = ["Why?<think>\n", "Why?<think>\n", "Why?<think>\n\n</think>\n\n"]
    query = [prompt + reply for prompt, reply in zip(prompts, [CLOSED, CUT, CUT], strict=True)]
    body = {"query": query, "prompts": prompts, "labels": [SCRIPT] * 3}
    found = ask("/get_reward", body).json()
    assert found["rewards"] == [1, 0, 1]
