"""Asking a model: what is retried, what ends a run, and where requests and keys go."""

import email.utils
import threading
import time

import pytest
from support.model_server import Raw, Refusal, choice, in_order, model_server

from arraygym import ArraygymError, InputError
from arraygym.integrations import endpoint
from arraygym.integrations.endpoint import Endpoint, Stopped

KEY = "sk-canary-0123456789"
HELLO = [{"role": "user", "content": "hello"}]


def at(url, key_variable=None, retries=6, timeout=60):
    options = {"key_variable": key_variable, "retries": retries, "timeout": timeout}
    return Endpoint(url, "mock", {"temperature": 0}, **options)


@pytest.fixture
def waits(monkeypatch):
    """The waits, on a clock that only they move."""
    found = []

    class Clock:
        time = staticmethod(time.time)
        monotonic = staticmethod(lambda: sum(found))

    class Hurried(threading.Event):
        def wait(self, seconds):
            found.append(max(seconds, 1e-6))

    monkeypatch.setattr(endpoint, "time", Clock)
    monkeypatch.setattr(endpoint, "threading", type("Threading", (), {"Event": Hurried}))
    return found


@pytest.mark.parametrize(
    "header, low, high",
    [("40", 40, 40), (90, 80, 90), (-90, 1, 1.5), ("soon", 1, 1.5), ("nan", 1, 1.5)],
)
def test_retry_after_as_seconds_or_as_a_date(waits, header, low, high):
    if isinstance(header, int):
        header = email.utils.formatdate(time.time() + header, usegmt=True)
    with model_server(in_order(Refusal("slow down", 429, Retry_After=header), "hi")) as url:
        assert at(url).ask(HELLO).text == "hi"
    assert low <= round(sum(waits), 3) <= high


def test_a_wait_holds_back_other_requests_and_a_very_long_one_ends_the_run(waits):
    limits = [Refusal("slow down", 429, Retry_After=seconds) for seconds in ("30", "7200")]
    with model_server(in_order(*limits)) as url:
        model = at(url, retries=0)
        assert "slow down" in model.ask(HELLO).failed and not waits
        with pytest.raises(ArraygymError, match="a wait of 120 minutes"):
            model.ask(HELLO)
    assert waits == [30]


def test_the_retries_outlast_a_minute_of_outages(waits):
    outages = [Refusal("busy", 503), ConnectionError(), Refusal("slow", 408)] * 2
    with model_server(in_order(*outages, "hi", *outages, Refusal("still busy", 500))) as url:
        assert (model := at(url)).ask(HELLO).text == "hi" and sum(waits) >= 63
        assert model.ask(HELLO).failed == "the request failed: status 500: still busy"


def test_a_rate_limit_uses_up_no_retries_while_other_requests_get_through(waits):
    left = [Refusal("slow down", 429)] * 4

    def reply(messages):
        if messages == HELLO and left:
            model.ask([{"role": "user", "content": "another"}])
            raise left.pop()
        return "hi"

    with model_server(reply) as url:
        assert (model := at(url, retries=1)).ask(HELLO).text == "hi"


@pytest.mark.parametrize(
    "refusal, words",
    [
        (Refusal("wrong key", 401), "--api-key-var"),
        (Refusal("no such model", 404), "model's name"),
        (Refusal("insufficient_quota", 429), "credit"),
        (Refusal("'temperature' does not support 0", 400), "the setting temperature"),
    ],
)
def test_what_cannot_succeed_ends_the_run_at_once(refusal, words):
    with model_server(in_order(refusal)) as url, pytest.raises(InputError) as raised:
        at(url).ask(HELLO)
    assert str(refusal) in str(raised.value) and words in str(raised.value)


def test_refused_prompts_end_the_run_only_in_a_row_and_overflows_never():
    long, filtered = Refusal("the maximum context length is 8"), Refusal("flagged", 403)
    with model_server(in_order(*[long] * 6, *[filtered] * 4, "hi", *[filtered] * 5)) as url:
        model = at(url)
        texts = [model.ask([{"role": "user", "content": str(n)}]).text for n in range(16)]
        assert texts == [*[None] * 10, "hi", *[None] * 5]
        with pytest.raises(ArraygymError, match="5 tasks in a row got no reply.*flagged"):
            model.ask(HELLO)


def test_an_endpoint_that_never_answered_is_not_waited_for(waits):
    with model_server(in_order()) as url:
        pass
    with pytest.raises(ArraygymError, match=f"cannot reach {url}"):
        at(url).ask(HELLO)
    assert not waits


def test_a_reply_that_takes_too_long_is_not_asked_for_again():
    over, requests = threading.Event(), []
    with model_server(lambda _: over.wait(60) and "late", requests) as url:
        assert "timed out" in at(url, timeout=0.5).ask(HELLO).failed
        over.set()
    assert len(requests) == 1


def test_stopping_ends_a_wait():
    def reply(messages):
        model.stop()
        raise Refusal("slow down", 429, Retry_After="600")

    with model_server(reply) as url, pytest.raises(Stopped):
        (model := at(url)).ask(HELLO)


def test_replies_in_any_form_are_read_and_none_is_asked_for_again():
    parts = [{"type": "thinking", "thinking": "no"}, {"type": "text", "text": "a"}]
    texts = {
        choice([*parts, {"type": "text", "text": "b"}]): "ab",
        choice("    a", None, reasoning_content="no"): "    a",
        choice(None, "length", reasoning="no"): "",
        choice("a\ud83d"): "a\ud83d",
    }
    failures = {
        choice("half", "error"): "it ended with error",
        choice("half", "content_filter"): "it ended with content_filter",
        Raw('{"error": {"message": "overloaded"}}'): "overloaded",
        Raw('{"choices": [{}]}'): "it holds no reply",
        Raw("<html>\x1b[2J</html>"): "<html>[2J</html>",
    }
    with model_server(in_order(*texts, *failures)) as url:
        model = at(url)
        for text in texts.values():
            assert model.ask(HELLO)[::2] == (text, None)
        for words in failures.values():
            assert (sample := model.ask(HELLO)).text is None and words in sample.failed


def test_neither_a_redirect_nor_a_proxy_takes_a_request_elsewhere(monkeypatch):
    with model_server(lambda _: "other", strayed := []) as other:
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy", "OPENAI_BASE_URL"):
            monkeypatch.setenv(name, other.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        moved = Refusal("moved", 307, Location=f"{other}/chat/completions")
        with model_server(in_order("hi", "hi", moved)) as url:
            assert at(url).ask(HELLO).text == "hi"
            assert at(url.replace("127.0.0.1", "localhost")).ask(HELLO).text == "hi"
            with pytest.raises(InputError, match="no redirect is followed"):
                at(url).ask(HELLO)
    assert not strayed


def test_a_key_goes_only_where_it_is_meant_to_and_is_never_shown(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("OPENAI_ORG_ID", "canary")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Secret: canary")
    echoes = [Refusal(f"no {KEY}"), Raw(f"{'.' * 165} {KEY}"), Refusal(f"bad {KEY}", 401)]
    with model_server(in_order("hi", "hi", *echoes), headers=(sent := [])) as url:
        at(url).ask(HELLO)
        assert "authorization" not in sent[0] and "canary" not in str(sent[0])
        with monkeypatch.context() as patch:
            patch.setenv("OPENAI_BASE_URL", f"{url}/")
            at(url).ask(HELLO)
        model = at(url, "OPENAI_API_KEY")
        shown = [model.ask(HELLO).failed, model.ask(HELLO).failed]
        with pytest.raises(InputError) as raised:
            model.ask(HELLO)
        assert [headers["authorization"] for headers in sent[1:]] == [f"Bearer {KEY}"] * 4
        assert all("[key]" in text and "canary" not in text for text in [*shown, str(raised.value)])
        wrong = [(url, KEY), (f"{url}?key={KEY}",), (url.replace("//", f"//me:{KEY}@"),), ("",)]
        for arguments in wrong:
            with pytest.raises(InputError) as raised:
                at(*arguments)
            assert KEY not in str(raised.value)
