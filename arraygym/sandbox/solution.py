"""Run a solution, inside a child."""

from __future__ import annotations

import contextlib
import io
import pickle
from collections.abc import Callable
from types import CodeType
from typing import Any

from ..core import jobs
from ..core.limits import Limits
from ..core.task import SOLUTION_FILE
from ..core.verdict import FailingStatus, Failure
from ..values import NotPlainData, encode
from ..values.arrays import describe
from . import case_files, growth, runtime

MAX_MESSAGE = 400


class Raised(Failure):
    """An exception, with the solution's own line on which it arose (0 for none)."""

    def __init__(
        self, error: BaseException, filename: str = SOLUTION_FILE, tidy: Callable[[str], str] = str
    ) -> None:
        status: FailingStatus = (
            "out_of_memory" if isinstance(error, MemoryError) else "runtime_error"
        )
        if isinstance(error, SystemExit):
            status = "no_result"
        name = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
        try:
            message = tidy(str(error)).strip()[:MAX_MESSAGE]
        except Exception:
            message = ""
        super().__init__(status, f"{name}: {message}" if message else name)
        trace = error.__traceback__
        while trace is not None:
            if trace.tb_frame.f_code.co_filename == filename:
                self.line = trace.tb_lineno
            trace = trace.tb_next


def compiled(source: str) -> CodeType:
    return compile(source, SOLUTION_FILE, "exec", dont_inherit=True)


def set_up(
    frame: jobs.Frame, pickled: bytes | None, case: int, *, with_files: bool = True
) -> dict[str, Any]:
    """A new namespace with the set-up's imports and one case's inputs."""
    runtime.seed(frame.seed + case)
    namespace: dict[str, Any] = {"__name__": "__main__"}
    if pickled is not None:
        # The files come first, since an input may be rebuilt by code that opens them.
        stream = io.BytesIO(pickled)
        files = pickle.load(stream)
        if with_files:
            # A probe may read what a solution wrote, which must not be left from another run.
            case_files.place({} if frame.probe and not files else files)
        namespace["test_input"] = pickle.load(stream)
    exec(frame.before, namespace)
    return namespace


def run(frame: jobs.Frame, code: CodeType, pickled: bytes | None, case: int) -> Any:
    """The `result` that `code` leaves on one case."""
    try:
        namespace = set_up(frame, pickled, case)
        exec(code, namespace)
        missing = [name for name in frame.answer if name not in namespace]
        if not missing:
            exec(frame.after, namespace)
    except BaseException as error:
        raise Raised(error) from None
    if missing or "result" not in namespace:
        raise Failure("no_result", f"the code does not set `{(missing or ['result'])[0]}`")
    if frame.probe is None:
        return namespace["result"]
    try:
        # The solution may have changed its inputs, so the probe gets new ones.
        untouched = set_up(frame, pickled, case, with_files=False)
        untouched["result"] = namespace["result"]
        exec(frame.probe, untouched)
        return untouched["result"]
    except BaseException as error:
        raised = Raised(error)
        raise Failure("wrong_result", f"using the result fails with {raised.detail}") from None


def encoded(value: Any, limits: Limits, used: int = 0) -> bytes:
    try:
        data = encode(value, max_bytes=limits.result_bytes, max_depth=limits.result_depth)
    except NotPlainData as error:
        raise Failure("wrong_result", str(error)) from None
    except BaseException as error:
        raise Raised(error) from None
    if used + len(data) > limits.result_bytes:
        limit = limits.result_bytes
        raise Failure("wrong_result", f"the results are larger than the limit of {limit} bytes")
    return data


def solve(
    job: jobs.Solve, hand_in: Callable[[list[bytes]], None], meter: growth.Meter | None = None
) -> list[bytes]:
    """Returns the results of the last round. Those of each earlier one go to `hand_in`."""
    results: list[bytes] = []
    used = 0
    for cases in job.rounds:
        if results:
            hand_in(results)
            results = []
        for case, test_input in cases:
            with meter.case(test_input) if meter else contextlib.nullcontext():
                result = run(job.frame, job.code, test_input, case)
                results.append(encoded(_finished(result) if meter else result, job.limits, used))
            used += len(results[-1])
    return results


def _finished(result: Any) -> Any:
    try:
        return growth.finished(result)
    except BaseException as error:
        raise Raised(error) from None


def example(job: jobs.TryExample) -> str | None:
    """What the code makes of the prompt's example, or None where that example does not run."""
    try:
        set_up(job.frame, None, 0)
    except Exception:
        return None
    case_files.place({})  # The set-up runs again, and may make a folder.
    return describe(run(job.frame, job.code, None, 0))[:MAX_MESSAGE]


def test_program(job: jobs.RunTestProgram) -> None:
    """A benchmark's own test program, with its checker in this process. No exception is a pass."""
    runtime.seed(job.seed)
    namespace: dict[str, Any] = {}
    step = "test_execution"
    try:
        exec(compile(job.test_program, "<checker>", "exec"), namespace)
        namespace[step](job.source)
        step = "test_string"
        if step in namespace:
            namespace[step](job.source)
    except BaseException as error:
        raise _test_program_failure(error, step, namespace.get("exec_context", "")) from None


def _test_program_failure(error: BaseException, step: str, context: str) -> Failure:
    failure = Raised(error, "<string>")
    in_solution = failure.line > 0
    failure.line = max(0, failure.line - context.partition("[insert]")[0].count("\n"))
    if step == "test_string":
        return Failure("rule_broken", "the code breaks the problem's rule on its source")
    if isinstance(error, SyntaxError) and not in_solution:
        return Failure("syntax_error", f"{type(error).__name__}: {error.msg}")
    if in_solution or isinstance(error, MemoryError):
        return failure
    if isinstance(error, KeyError) and error.args == ("result",):
        return Failure("no_result", "the code does not set `result`")
    return Failure("wrong_result", f"the checker raised {' '.join(failure.detail.split())}")
