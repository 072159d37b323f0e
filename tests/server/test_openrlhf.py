import re
from pathlib import Path

import pytest

from arraygym.server.openrlhf import reply_of, summary

QUESTION = (
    "What is the mean of each row of `a`, the cafe\u0301's takings?\n```python\nresult = 1\n```"
)
PROMPT = f"<s>[INST] {QUESTION}\nReply with one Python code block.[/INST]"
REPLY = "    return a.mean(axis=1)  # </s> ends a turn"


@pytest.mark.parametrize(
    "decoded",
    [
        PROMPT,
        "<pad><pad><s>" + PROMPT,
        PROMPT.replace("<s>", "<s> ").replace("[/INST]", " [/INST]"),
        PROMPT.replace("e\u0301", "é"),
        PROMPT[30:],
        PROMPT[-40:],
    ],
)
@pytest.mark.parametrize(
    "ending", ["", "</s>", "<|im_end|>\n" + "<|endoftext|>" * 500, "<eos><pad>"]
)
def test_the_reply_is_what_follows_the_prompt_however_that_is_decoded(decoded, ending):
    assert reply_of(decoded + REPLY + ending, PROMPT) == REPLY


def test_a_query_without_its_prompt_has_no_reply():
    assert reply_of(QUESTION + REPLY, PROMPT) is None
    assert reply_of(PROMPT + REPLY, "") is None


@pytest.mark.parametrize(
    ("error", "status"), [("fault", 503), ("confinement", 503), ("ungradable", 200)]
)
def test_a_fault_that_may_pass_is_refused_so_that_it_is_sent_again(error, status):
    asked = [{"task_id": "a/b", "completion": ""}] * 2
    verdicts = [{"reward": 1.0, "error": None}, {"reward": None, "error": error, "detail": "why"}]
    response = summary(asked, verdicts)
    assert response.status_code == status
    assert (b"rewards" in response.body) == (status == 200)


def test_the_documented_export_leaves_out_what_cannot_be_graded(cli, problems):
    page = (Path(__file__).parents[2] / "docs" / "server.md").read_text()
    assert "--gradable" in re.search("^arraygym export .*", page, re.M)[0]
    status, rows, _ = cli("export", "ds1000-numpy", "--ds1000", problems, "--gradable")
    assert status == 0 and "ds1000/2000" in rows and "ds1000/2004" not in rows
