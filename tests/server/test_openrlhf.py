import pytest

from arraygym.server.openrlhf import reply_of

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
