import base64
import json
import threading
import time
from contextlib import contextmanager, suppress
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from merit import MeritError
from merit.llm import endpoint
from merit.llm.endpoint import Endpoint, EndpointError, Reply

SECRET = "secret-key-of-the-test"


def completion(text, reason="stop"):
    return 200, {"choices": [{"message": {"content": text}, "finish_reason": reason}]}


@contextmanager
def stand_in(answer):
    """A loopback server. `answer(body)` gives a status, JSON or chunks of bytes, and perhaps headers."""
    seen = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
            seen.append({"path": self.path, "key": self.headers["Authorization"], "body": body})
            status, data, *headers = answer(body)
            if status is None:  # hang up
                return
            with suppress(ConnectionError):
                self.send_response(status)
                for header in headers:
                    self.send_header(*header)
                self.end_headers()
                for chunk in [json.dumps(data).encode()] if isinstance(data, dict) else data:
                    self.wfile.write(chunk)

        do_GET = do_POST

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1", seen
        finally:
            server.shutdown()


def in_turn(*answers):
    turns = iter(answers)
    return lambda _: next(turns)


@pytest.fixture(autouse=True)
def no_key(monkeypatch):
    monkeypatch.delenv("MERIT_API_KEY", raising=False)


@pytest.fixture
def pauses(monkeypatch):
    slept = []
    monkeypatch.setattr(endpoint, "time", SimpleNamespace(**vars(time) | {"sleep": slept.append}))
    return slept


def test_text_and_images_are_sent_as_the_protocol_has_them():
    png = b"\x89PNG..."
    with (
        stand_in(in_turn(completion("one"), completion("tw", "length"))) as (url, seen),
        Endpoint(url, "m") as client,
    ):
        assert client.ask("Hi", seed=4) == Reply("one", True)
        assert client.ask("Read", images=[png]) == Reply("tw", False)
    assert seen[0]["path"] == "/v1/chat/completions"
    assert seen[0]["body"] == {
        "model": "m",
        "messages": [{"role": "user", "content": "Hi"}],
        "temperature": 0,
        "seed": 4,
        "max_tokens": 512,
    }
    image, text = seen[1]["body"]["messages"][0]["content"]
    assert image["image_url"]["url"] == "data:image/png;base64," + base64.b64encode(png).decode()
    assert text == {"type": "text", "text": "Read"}


@pytest.mark.parametrize("ending", ["", "/v1/", "/v1/chat/completions"])
def test_addresses_as_people_paste_them(ending):
    with stand_in(in_turn(completion("x"))) as (url, seen), Endpoint(url[:-3] + ending, "m") as client:
        client.ask("Hi")
    assert seen[0]["path"] == "/v1/chat/completions"


def test_the_model_is_found_only_where_there_is_one():
    listings = [(200, {"data": [{"id": name} for name in names]}) for names in ("a", "ab")]
    with stand_in(in_turn(*listings)) as (url, _), Endpoint(url) as one, Endpoint(url) as two:
        assert one.model == "a"
        with pytest.raises(EndpointError, match="name a model; valid names: a, b"):
            two.ask("Hi")


def test_only_the_chosen_key_is_sent_and_it_is_never_shown(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", SECRET)
    with stand_in(lambda _: (401, {"error": f"wrong key {SECRET}"})) as (url, seen):
        for variable in (None, "OPENAI_API_KEY"):
            with (
                Endpoint(url + "?token=hush", "m", key_variable=variable) as client,
                pytest.raises(EndpointError) as raised,
            ):
                client.ask("Hi")
        with pytest.raises(MeritError, match="not set") as mistaken:
            Endpoint(url, key_variable=SECRET)
        with pytest.raises(MeritError, match="holds a password"):
            Endpoint(url.replace("//", "//me:pass@"))
    assert [request["key"] for request in seen] == [None, f"Bearer {SECRET}"]  # and a 401 is not retried
    assert "wrong key [key]" in str(raised.value)
    assert "hush" not in str(raised.value)
    assert SECRET not in str(mistaken.value)


def test_passing_faults_are_retried_with_bounded_pauses(pauses):
    answers = in_turn(
        (503, {}), (None, {}), (429, {}, ("Retry-After", "9999")), completion("ok"), *[(500, {})] * 4
    )
    with stand_in(answers) as (url, seen), Endpoint(url, "m") as client:
        assert client.ask("Hi").text == "ok"
        with pytest.raises(EndpointError, match=r"HTTP 500.*attempts: 4"):
            client.ask("Hi")
    assert (len(seen), pauses) == (8, [1, 2, 60, 1, 2, 4])


def test_a_setting_that_is_refused_by_name_is_left_out():
    def answer(body):
        refused = [name for name in ("response_format", "max_tokens") if name in body]
        return (400, {"error": f"{refused[0]} is not supported"}) if refused else completion("ok")

    with stand_in(answer) as (url, seen), Endpoint(url, "m") as client:
        assert [client.ask("Hi", schema={"type": "object"}).text for _ in range(2)] == ["ok", "ok"]
    assert len(seen) == 4
    assert seen[-1]["body"]["max_completion_tokens"] == 512


def trickle():
    for _ in range(200):
        time.sleep(0.02)
        yield b" "


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((200, [b"<html>"]), "not JSON: <html>"),
        ((200, {"choices": []}), "not a chat completion"),
        ((200, [b" " * (9 << 20)]), "limit of 8 MB"),
        ((307, {}, ("Location", "/elsewhere")), "redirects are not followed"),
        ((400, {"error": "too long"}), "HTTP 400.*too long"),
    ],
)
def test_bad_answers_name_their_cause(answer, message):
    with (
        stand_in(lambda _: answer) as (url, seen),
        Endpoint(url, "m") as client,
        pytest.raises(EndpointError, match=message),
    ):
        client.ask("Hi")
    assert len(seen) == 1


def test_a_reply_that_trickles_is_given_up():
    with (
        stand_in(lambda _: (200, trickle())) as (url, _),
        Endpoint(url, "m", timeout_s=0.2, retries=0) as client,
        pytest.raises(EndpointError, match=r"no answer within 0\.2 s"),
    ):
        client.ask("Hi")


@pytest.mark.parametrize("url", ["", "v1/chat", "http://"])
def test_there_is_no_default_endpoint(url):
    with pytest.raises(MeritError, match="must be an http or https address"):
        Endpoint(url)


def test_retry_after_may_be_a_fraction_or_a_date(pauses):
    waits = "20.5", formatdate(time.time() + 7200, usegmt=True), "soon"
    answers = in_turn(*((429, {}, ("Retry-After", wait)) for wait in waits), completion("ok"))
    with stand_in(answers) as (url, _), Endpoint(url, "m") as client:
        client.ask("Hi")
    assert pauses == [20.5, 60, 4]
