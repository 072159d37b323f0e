"""Reasoning, special tokens and echoes are no part of the answer."""

import pytest
from support.forms import ENDS, REASONING

from arraygym.replies.blocks import split
from arraygym.replies.turn import OPENED

CODE = "b = a\nresult = b * k"
DRAFT = "Let's see.\n```python\nresult = 0\n```\nThat's not it."
STARTS = [
    "<s>",
    "<bos>",
    "<|begin_of_text|>",
    "<｜begin▁of▁sentence｜>",
    "<|im_start|>assistant\n",
    "<|start_header_id|>assistant<|end_header_id|>\n\n",
    "<|channel|>final<|message|>",
    f"<s>[INST] {DRAFT} [/INST]",
    f"<|im_start|>user\n{DRAFT}<|im_end|>\n<|im_start|>assistant\n",
]


def code(reply):
    return [block.text for block in split(reply)]


@pytest.mark.parametrize(("opening", "closing"), REASONING)
def test_reasoning_is_dropped(opening, closing):
    assert code(f"{opening}{DRAFT}{closing}{CODE}") == [CODE]
    assert code(f"{opening}{DRAFT}{closing}Here's how:\n```python\n{CODE}\n```") == [CODE]
    assert code(f"{DRAFT}{closing}{CODE}") == [CODE]
    assert code(f"{OPENED}{DRAFT}{closing}{CODE}") == [CODE]
    assert code(f"{opening}{DRAFT}") == []
    assert code(f"{opening}{DRAFT}<|endoftext|>{closing}{CODE}") == []


def test_reasoning_that_the_prompt_opened_has_to_be_closed():
    assert code(DRAFT) == ["result = 0"]
    assert code(OPENED + DRAFT) == []


def test_only_its_own_tag_closes_reasoning():
    assert code(f"<think><reasoning>Hm.</reasoning>{DRAFT}") == []


def test_a_stray_closing_tag_after_the_answer_is_passed_over():
    assert code(f"<think>{DRAFT}</think>{CODE}\n</think>") == [CODE]


@pytest.mark.parametrize("token", ENDS)
def test_text_ends_at_an_end_token(token):
    assert code(f"{CODE}{token}{DRAFT}") == [CODE]
    assert code(f"```python\n{CODE}\n```{token}\n{DRAFT}") == [CODE]


@pytest.mark.parametrize("start", STARTS)
def test_start_tokens_and_earlier_turns_are_dropped(start):
    assert code(start + CODE) == [CODE]


@pytest.mark.parametrize(
    "line",
    [
        "end = '</s>'",
        'words = ["<s> it\'s </s>", "a <think> b"]',
        'doc = """\n<|endoftext|>\n"""',
        "# The <think> tag is left in.",
        "analysis = a[INST]",
    ],
)
def test_a_token_that_the_code_only_quotes_stays(line):
    assert code(f"{line}\n{CODE}") == [f"{line}\n{CODE}"]


def test_a_new_problem_ends_the_text_but_a_remark_does_not():
    assert code(f"{CODE}\n\nProblem:\nAnd this?\nresult = 0") == [CODE]
    assert code(f"{CODE}\n\nProblem: And this?\nresult = 0") == [CODE]
    assert code(f"{DRAFT}\nProblem: it ignores `k`.\n```python\n{CODE}\n```")[-1] == CODE
    assert code(f"Problem:\nMultiply.\n```python\n{CODE}\n```") == [CODE]


@pytest.mark.parametrize("margin", ["> ", ">", "> > ", "  > "])
def test_a_fence_inside_a_quotation(margin):
    lines = ["```python", "b = (a", "  > 0)", "", "result = b", "```"]
    assert code("\n".join((margin + line).rstrip() for line in lines))[0].split() == (
        "b = (a > 0) result = b".split()
    )


def test_quotes_in_long_reasoning_do_not_hide_its_end():
    for padding in range(40):
        thought = "Use `a.max()`, it's 'fine'. " * 20 + "." * padding
        assert code(f"<think>{thought}</think>Use `k`, it's 'fine':\n```python\n{CODE}\n```") == [
            CODE
        ]


def test_a_heading_over_a_drafts_fault_is_no_new_problem():
    assert code(f"{DRAFT}\nProblem:\nIt ignores `k`.\n```python\n{CODE}\n```")[-1] == CODE
    assert code(f"```python\n{CODE}\n```\nProblem:\nHow do I sum?\n{DRAFT}") == [CODE]
