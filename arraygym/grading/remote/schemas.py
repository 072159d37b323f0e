"""The bodies of requests and responses, for the OpenAPI description and for the client.

The rows of a request are described here but checked one by one, so that a bad row fails alone.
"""

from typing import Any, Literal, Self

from pydantic import BaseModel, Field, SkipValidation, model_validator

from ...core import messages, verdict
from ...core.verdict import Status

ErrorKind = Literal["input", "ungradable", "confinement", "fault"]
_EXAMPLE_ID = "numpy/rebase-series"


class TaskRow(BaseModel):
    task_id: str = Field(examples=[_EXAMPLE_ID])


class Answer(TaskRow):
    completion: str | None = Field(description="The model's whole reply.", examples=["result = 0"])


class CodeRow(TaskRow):
    code: str | None = Field(description="Python code, without a fence.", examples=["print(1 + 1)"])


class Answers(BaseModel):
    answers: list[SkipValidation[Answer]]
    reasoning_open: bool | None = Field(
        None,
        description="Whether the prompts opened the reasoning. By default these answers decide. "
        "The server's own flag, if it has one, overrules this.",
    )


class Calls(BaseModel):
    calls: list[SkipValidation[CodeRow]]


class Tasks(BaseModel):
    tasks: list[SkipValidation[TaskRow]]


class TaskIds(BaseModel):
    task_ids: list[SkipValidation[str]] = Field(examples=[[_EXAMPLE_ID]])


class Queries(BaseModel):
    query: list[SkipValidation[str]] = Field(description="Each prompt followed by its reply.")
    prompts: list[SkipValidation[str]] = Field(description="Each prompt, in its chat template.")
    labels: list[SkipValidation[str]] = Field(description="Each task's id.")


class Outcome(BaseModel):
    task_id: str | None = Field(description="Null where the row had no usable id.")
    error: ErrorKind | None = Field(description="Null unless the row could not be worked on.")
    detail: str = Field(description="What went wrong, for people. Never show it to the policy.")

    def value(self) -> object:
        """What a `Grader` returns for it, or None where it has no result."""
        raise NotImplementedError

    @model_validator(mode="after")
    def _has_result_or_error(self) -> Self:
        if (self.value() is None) == (self.error is None):
            raise ValueError("a row has either a result or an error")
        return self


class Verdict(Outcome):
    reward: float | None = Field(description="0 or 1, or null where the status is `ungraded`.")
    status: Literal[Status, "ungraded"]
    mistake: str | None = Field(description="The task's typical mistake that the result matches.")
    code: str = Field(description="The code that was taken from the reply.")

    def value(self) -> verdict.Verdict | None:
        if self.status == "ungraded" or self.reward != (self.status == "passed"):
            return None
        return verdict.Verdict(self.status, self.detail, self.mistake, self.code)


class Text(Outcome):
    text: str | None = Field(description="What the policy may see. Null after an error.")

    def value(self) -> str | None:
        return self.text


class Facts(Outcome):
    cases: list[int] | None = Field(description="Which of the drawn cases are graded.")
    literal_passes: bool | None = Field(description="Whether a memorised value passes.")

    def value(self) -> messages.TaskFacts | None:
        if self.cases is None or self.literal_passes is None:
            return None
        return messages.TaskFacts(self.cases, self.literal_passes, [])


ROUTES: dict[str, tuple[str, type[Outcome]]] = {
    "/grade": ("answers", Verdict),
    "/feedback": ("answers", Text),
    "/run": ("calls", Text),
    "/inspect": ("tasks", Facts),
}
"""For each route that takes rows, the name of their list, and the schema of a result."""


class Verdicts(BaseModel):
    verdicts: list[Verdict]


class Texts(BaseModel):
    results: list[Text]


class Inspections(BaseModel):
    results: list[Facts]


class Prepared(BaseModel):
    queued: int


class Rewards(BaseModel):
    rewards: list[float]
    scores: list[float]
    extra_logs: dict[str, list[float]] = Field(description="`ungraded` is 1 without a verdict.")


class Health(BaseModel):
    status: Literal["ok"]
    ready: bool
    confined: bool
    reward_version: int
    versions: dict[str, str]


class Refusal(BaseModel):
    detail: str


def refusals(*statuses: int) -> dict[int | str, dict[str, Any]]:
    meanings = {
        400: "The body cannot be read, or the Host header is not one of this server's.",
        401: "The token is missing or wrong.",
        403: "The request comes from a web page, or from another user where there is no token.",
        408: "The body did not arrive in time.",
        409: "The Arraygym-Fingerprint header is not this server's.",
        413: "The body, or the number of rows, is more than this server ever takes.",
        415: "The content type is not application/json.",
        422: "The body is not of this form.",
        429: "The queue is full. Retry-After says when to try again.",
        503: "The workers hang, or have failed on a sample of OpenRLHF's. Try again.",
    }
    return {s: {"model": Refusal, "description": meanings[s]} for s in statuses or meanings}
