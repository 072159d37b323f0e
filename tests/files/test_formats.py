"""The files of other tools.

`saved/` holds logs of Inspect 0.3.298 with its mock model, without their events and tracebacks.
"""

import json
import marshal
import zipfile
from pathlib import Path

import datasets
import pyarrow.parquet as pq
import pytest
from anthropic.types.messages import MessageBatchIndividualResponse
from openai.types import Completion
from openai.types.chat import ChatCompletion
from openai.types.responses import Response
from support.problems import FUNCTION, RIGHT, SCRIPT

from arraygym.cli.arguments import parser
from arraygym.core.errors import InputError
from arraygym.files.answer import reply_text
from arraygym.files.answers import read_answers
from arraygym.integrations.trl import Reward

SAVED = Path(__file__).parent / "saved"
SAID = {"role": "assistant", "content": "x"}
PARTS = [{"type": "thinking", "thinking": "y", "signature": ""}, {"type": "text", "text": "x"}]
ITEMS = [
    {
        "type": "reasoning",
        "id": "r",
        "summary": [],
        "content": [{"type": "reasoning_text", "text": "y"}],
    },
    {
        "type": "message",
        "id": "m",
        "role": "assistant",
        "status": "completed",
        "content": [{"type": "output_text", "text": "x", "annotations": []}],
    },
]
CALL = {"type": "function_call", "call_id": "c", "name": "f", "arguments": "{}"}
CALLING = {**SAID, "tool_calls": [{"function": {"name": "f"}}]}


def typed(kind, **fields):
    """The fields as the API's own client checks and saves them."""
    return kind.model_validate(fields).model_dump(mode="json")


def results(answers):
    assert marshal.loads(marshal.dumps([tuple(answer) for answer in answers])) == answers
    return [(a.failed or a.completion, (a.about or {}).get("finish_reason")) for a in answers]


def test_the_shared_files_get_their_rewards(shared, ds1000_grader):
    folder, grader = shared / "cases" / "files", ds1000_grader
    cases = list(map(json.loads, (folder / "expected.jsonl").read_text().splitlines()))
    found = {}
    for case in cases:
        suite = parser().parse_args(["grade", "-", *case["flags"]]).suite
        answers = list(read_answers(folder / case["file"], grader.settings.registry, suite))
        graded = zip(answers, grader.grade_many(a[1:3] for a in answers), strict=True)
        found[case["file"]] = [None if a.failed else verdict.reward for a, verdict in graded]
    assert found and found == {case["file"]: case["rewards"] for case in cases}


@pytest.mark.parametrize(
    ("completion", "replies"),
    [
        (["x", None], ["x", None]),
        ([[SAID], [SAID]], ["x", "x"]),
        (PARTS, ["x"]),
        ([{"type": "text", "text": "x", "role": None}, {"type": "text", "text": None}], ["x"]),
        (ITEMS, ["x"]),
        (ITEMS[:1], [""]),
        (json.dumps(ITEMS), ["x"]),
        (json.dumps([SAID]), ["x"]),
        ([json.dumps(SAID), repr([SAID])], ["x", "x"]),
        ([json.dumps({"role": "user", "content": "q"}), json.dumps(SAID)], ["x"]),
        *((text, [text]) for text in ('["a"]', "[]", '{"role": 1}', "[x for x in a]", "[" * 9999)),
    ],
    ids=lambda value: str(value)[:20],
)
def test_forms_of_a_completion(completion, replies, read):
    assert [a.completion for a in read([{"task_id": SCRIPT, "completion": completion}])] == replies


def test_what_a_model_wrote_is_never_taken_for_messages(read):
    text = json.dumps([SAID])
    verl = {"input": "", "output": text, "gts": SCRIPT, "score": 0, "step": 1}
    verdict = {"task_id": SCRIPT, "completion": text, "status": "no_code", "reward": 0.0}
    assert [a.completion for a in read([verl, verdict])] == [text, text] == [reply_text(text)] * 2


@pytest.mark.parametrize(
    ("completion", "reward"),
    [
        ([{**CALLING, "content": RIGHT}], 0),
        ([{**SAID, "content": RIGHT, "function_call": {"name": "f"}}], 0),
        ([{**SAID, "content": [{"type": "text", "text": RIGHT}, {"type": "tool_use"}]}], 0),
        ([{**SAID, "content": RIGHT}, CALL], 0),
        ([{**CALLING, "content": RIGHT}, {"role": "tool", "content": "1"}], 0),
        ([CALLING, {"role": "tool", "content": "1"}, {**SAID, "content": RIGHT}], 1),
        ([CALL, {"type": "function_call_output"}, {**SAID, "content": RIGHT}], 1),
        ([{**SAID, "content": RIGHT, "tool_calls": []}], 1),
    ],
)
def test_a_last_message_that_calls_a_tool_is_no_answer(completion, reward, read, grader):
    (answer,) = read([{"task_id": SCRIPT, "completion": completion}])
    assert not answer.failed and grader.grade(SCRIPT, answer.completion).reward == reward
    assert Reward(grader)(completions=[completion], task_id=[SCRIPT]) == [reward]


@pytest.mark.parametrize("other", ["response", "model_output", "Generated Text", "rawReply"])
@pytest.mark.parametrize("name", ["completion", "code", "solution", "messages"])
def test_of_two_fields_that_may_be_the_reply_neither_is_guessed(name, other, read):
    row = {"task_id": SCRIPT, name: [SAID], other: "y"}
    with pytest.raises(InputError, match=f':1: "{name}" or "{other}" .*--completion-field'):
        read([row])
    assert results(read([row], completion_field=other)) == [("y", None)]


@pytest.mark.parametrize(
    "beside",
    [
        {"output_tokens": "1", "completion_id": "c", "response_format": "text", "code": 200},
        {"reference_code": "y", "expected_output": "y", "answer": "y", "status_code": "ok"},
        {"response": "x", "code": None, "generation": {"temperature": 0}},
        {"messages": [{"role": "user", "content": "q"}, SAID]},
        {"messages": [{**SAID, "content": "y"}, {"role": "user", "content": "q"}]},
        {"error": "the scorer failed"},
    ],
)
def test_fields_that_cannot_be_another_reply_are_ignored(beside, read):
    assert results(read([{"task_id": SCRIPT, "completion": "x", **beside}])) == [("x", None)]


@pytest.mark.parametrize(
    "fields",
    [
        {"completion": "half", "finish_reason": "abort"},
        {"completion": "half", "finish_reason": {"type": "abort"}},
        {"completion": ["half"], "finish_reason": ["ERROR"]},
        {"completion": {"choices": [{"message": SAID, "finish_reason": "error"}]}},
        {"completion": {"choices": [{"message": SAID, "error": {"message": "dropped"}}]}},
        {"completion": {"choices": []}},
        {"completion": {"choices": None}},
        {"completion": {"error": {"message": "down"}}},
        {"completion": [{"type": "error", "error": {"message": "down"}}]},
        {"completion": {"object": "error", "message": "down"}},
        {"completion": json.dumps({"error": {"message": "down"}})},
        {"completion": None, "error": "timed out"},
        {"error": {"message": "timed out"}},
    ],
    ids=str,
)
def test_a_providers_failure_is_ungraded(fields, read):
    empty = {"task_id": SCRIPT, "completion": "", "error": "False"}
    failed, own = read([{"task_id": SCRIPT, **fields}, empty])
    assert failed.completion is None and " failed: " in failed.failed and not own.failed


def test_an_outage_in_a_verdict_file_stays_one(read):
    about = {"model": "m", "sampling": {"top_p": 1}, "system_message": "s", "finish_reason": "stop"}
    row = {"task_id": SCRIPT, "status": "ungraded", "reward": None, "detail": "down", **about}
    outage, ungradable = read([{**row, "completion": None}, {**row, "completion": "x"}])
    assert outage[2:] == (None, "down", about)
    # This reply lacked only a machine that could grade it.
    assert ungradable[2:] == ("x", None, about)


def test_openai_batch_results(read):
    common = {"id": "i", "created": 0, "model": "m"}
    choices = [
        {"index": index, "message": SAID, "text": "t", "finish_reason": reason}
        for index, reason in enumerate(("stop", "length"))
    ]
    response = {"id": "i", "created_at": 0, "model": "m", "object": "response", "tools": []}
    response |= {"tool_choice": "auto", "parallel_tool_calls": False, "output": ITEMS}
    cut = {"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}
    broken = {"status": "failed", "error": {"code": "server_error", "message": "down"}}
    text = {"index": 0, "text": "t", "finish_reason": "stop"}
    bodies = [
        (200, typed(ChatCompletion, **common, object="chat.completion", choices=choices)),
        (200, typed(Completion, **common, object="text_completion", choices=[text])),
        (200, typed(Response, **response, **cut, instructions="s", temperature=0)),
        (200, typed(Response, **response, **broken)),
        (429, {"error": {"message": "slow down"}}),
        (500, {}),
    ]
    responses = [{"status_code": status, "body": body} for status, body in bodies] + [None]
    found = read([{"custom_id": SCRIPT, "response": each, "error": None} for each in responses])
    causes = ("down", "slow down", "status 500", "it has no response")
    assert results(found) == [
        *[("x", "stop"), ("x", "length"), ("t", "stop"), ("x", "length")],
        *((f"the request failed: {cause}", None) for cause in causes),
    ]
    assert found[0].about["model"] == "m" and found[3].about["system_message"] == "s"
    assert found[3].about["sampling"] == {"temperature": 0}


def test_anthropic_batch_results(read):
    message = {"id": "i", "type": "message", "role": "assistant", "model": "m", "content": PARTS}
    message |= {"stop_reason": "max_tokens", "usage": {"input_tokens": 1, "output_tokens": 1}}
    error = {"type": "error", "error": {"type": "overloaded_error", "message": "busy"}}
    outcomes = [
        {"type": "succeeded", "message": message},
        {"type": "errored", "error": error},
        {"type": "expired"},
    ]
    found = read(
        [
            typed(MessageBatchIndividualResponse, custom_id=f"ds1000-2000--{n}", result=outcome)
            for n, outcome in enumerate(outcomes)
        ]
    )
    failures = [(f"the request failed: {cause}", None) for cause in ("busy", "expired")]
    assert results(found) == [("x", "length"), *failures]
    assert {answer.task_id for answer in found} == {SCRIPT} and found[0].about["model"] == "m"


@pytest.mark.parametrize("name", ["inspect.eval", "inspect.json.gz"])
def test_inspect_logs(name, read):
    found = {answer.task_id: answer for answer in read(SAVED / name)}
    whole, cut = found["numpy/podium-positions"], found["numpy/podium-positions-surface"]
    assert len(found) == 3 and whole.completion.startswith("```python\nresult = np.argsort(")
    assert whole.about == {
        "model": "mockllm/model",
        "sampling": {"max_tokens": 64, "temperature": 0.5},
        "system_message": "Be brief. " * 15,
        "finish_reason": "stop",
    }
    assert cut.about["finish_reason"] == "length" and not cut.failed
    assert "the provider is down" in found["sklearn/roc-auc"].failed


def test_other_zip_files(read, tmp_path):
    sample = {"id": SCRIPT, "epoch": 1, "input": "", "output": {"choices": [{"message": SAID}]}}
    with zipfile.ZipFile(path := tmp_path / "zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("samples/1_epoch_1.json", json.dumps(sample))
    with pytest.raises(InputError, match="zip or Excel"):
        read(path)
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("_journal/start.json", "{}")
    assert results(read(path)) == [("x", None)]
    with pytest.raises(InputError, match="damaged or cut short"):
        read((SAVED / "inspect.eval").read_bytes()[:-99])


def test_trl_logs_the_task_id_and_its_table_is_read(grader, read, notes, tmp_path):
    mixed = [{"role": "assistant", "content": [{"type": "text", "text": RIGHT}]}]
    completions, extra = [mixed, [SAID], [SAID]], {}
    rewards = Reward(grader)(
        completions=completions, task_id=[SCRIPT, FUNCTION, None], log_extra=extra.__setitem__
    )
    table = {"step": [1] * 3, "prompt": [[{"role": "user", "content": "q"}]] * 3}
    table |= {"completion": completions, "arraygym": rewards, **extra, "advantage": [0.0] * 3}
    # As TRL writes it. The mixed contents get Arrow's JSON type.
    saved = datasets.Dataset.from_dict(table, on_mixed_types="use_json")
    pq.write_table(saved.data.table, path := tmp_path / "completions_00001.parquet")
    assert [answer[1:3] for answer in read(path)] == [(SCRIPT, RIGHT), (FUNCTION, "x")]
    assert '"task_id" is null: 1' in notes[0]


def test_older_vf_eval_results(read, registry, tmp_path):
    prompt = [{"role": "system", "content": "s"}]
    prompt += [{"role": "user", "content": registry.task(FUNCTION).prompt}]
    row = {"id": 2000, "prompt": prompt, "completion": [SAID], "reward": 0.0, "task": "default"}
    rows = [
        {**row, "answer": "2000", "is_truncated": True},
        {**row, "answer": SCRIPT},
        {**row, "info": {"task_id": SCRIPT}, "completion": [], "error": {"error": "ModelError"}},
    ]
    (path := tmp_path / "results.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (tmp_path / "metadata.json").write_text('{"model": "m", "sampling_args": {"top_p": 1}}')
    found = read(path, "ds1000")
    assert [answer.task_id for answer in found] == [FUNCTION, SCRIPT, SCRIPT]
    assert results(found) == [
        ("x", "length"),
        ("x", None),
        ("the rollout failed: ModelError", None),
    ]
    assert found[1].about == {"model": "m", "sampling": {"top_p": 1}, "system_message": "s"}


def test_lm_eval_counts_each_reply_once_whatever_the_filters(read):
    row = {"doc_id": 0, "doc": {"metadata": {"problem_id": 2001}}, "resps": [["a", "b"]]}
    row["arguments"] = {"gen_args_0": {"arg_0": "q", "arg_1": {"until": ["</code>"]}}}
    found = read([{**row, "filter": name, "filtered_resps": [""]} for name in ("one", "two")])
    assert [answer[1:3] for answer in found] == [(FUNCTION, "a"), (FUNCTION, "b")]
    assert found[0].about == {"sampling": {"until": ["</code>"]}}


@pytest.mark.parametrize("indent", [None, 4])
def test_opencompass_predictions(indent, read, registry):
    prompt = [{"role": "HUMAN", "prompt": registry.task(FUNCTION).prompt}]
    gold = {"problem_path": "data/ds1000_data/Numpy/Completion/q0"}
    rows = {
        "0": {"origin_prompt": prompt, "prediction": ["a", "b"]},
        "1": {"origin_prompt": "reworded", "prediction": "c", "gold": gold},
    }
    found = read(json.dumps(rows, indent=indent), "ds1000")
    assert [answer[1:3] for answer in found] == [(FUNCTION, "a"), (FUNCTION, "b"), (SCRIPT, "c")]


def test_the_command_takes_the_names_of_fields(cli, problems, tmp_path):
    (path := tmp_path / "a.csv").write_text(f"n;reply\n2000;{RIGHT}\n")
    flags = ["--id-field", "n", "--completion-field", "reply", "--workers", 1]
    status, text, errors = cli("grade", path, "--ds1000", problems, *flags)
    assert status == 0 and "passed 1" in text and f"is read as {SCRIPT}" in errors
