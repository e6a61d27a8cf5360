"""A client for any OpenAI-compatible chat endpoint. There is no default one, and generation never uses it."""

import base64
import json
import os
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from typing import Any, Self

import httpx

from merit.errors import MeritError, nearest

# Not a vendor's own variable, whose key would then go to whichever endpoint is named.
KEY_VARIABLE = "MERIT_API_KEY"
MAX_REPLY_MB = 8
MAX_PAUSE_S = 60.0
_CONNECT_S = 10.0
_PASSING = (408, 409, 425, 429, 500, 502, 503, 504, 529)
# Settings that some servers refuse by name, and the words by which they name them.
_OPTIONAL = {
    "response_format": ("response_format", "json_schema"),
    "temperature": ("temperature",),
    "seed": ("seed",),
    "max_tokens": ("max_tokens",),
}


class EndpointError(MeritError):
    """The endpoint did not answer, or not with a chat completion."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Reply:
    text: str
    complete: bool  # False if the token limit cut it off

    @property
    def answer(self) -> str:
        """The text without the model's reasoning. Some chat templates open that in the prompt."""
        return self.text.rpartition("</think>")[2].partition("<think>")[0].strip()


class Endpoint:
    """`url` is the base that ends in /v1. Without `model`, the server must offer exactly one."""

    def __init__(
        self,
        url: str,
        model: str | None = None,
        *,
        key_variable: str | None = None,
        timeout_s: float = 120,
        retries: int = 3,
        pause_s: float = 1,
    ) -> None:
        self._base = _base_url(url)
        self.name = str(self._base.copy_with(query=None))  # a query may hold a secret
        self._key = _read_key(key_variable)
        self._model, self._timeout_s, self._retries, self._pause_s = model, timeout_s, retries, pause_s
        self.refused: set[str] = set()  # settings that the server does not take, and that are left out
        self._client = httpx.Client(
            headers={"Authorization": f"Bearer {self._key}"} if self._key else {},
            timeout=httpx.Timeout(timeout_s, connect=min(timeout_s, _CONNECT_S)),
            trust_env=self._base.host not in ("localhost", "127.0.0.1", "::1"),  # no proxy can reach these
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    @property
    def model(self) -> str:
        if self._model is None:
            listing = self._request("models")
            try:
                names = [str(entry["id"]) for entry in listing["data"]]
            except (KeyError, TypeError):
                names = []
            if len(names) != 1:
                raise EndpointError(
                    f"{self.name}: name a model; {nearest('', names) if names else 'it lists none'}"
                )
            self._model = names[0]
        return self._model

    def ask(
        self,
        prompt: str,
        *,
        images: Sequence[bytes] = (),
        schema: dict[str, Any] | None = None,
        temperature: float = 0,
        seed: int = 0,
        max_tokens: int = 512,
    ) -> Reply:
        """`images` are PNG or JPEG files' bytes. A JSON `schema` is a wish: check the reply all the same."""
        parts = [*map(_image_part, images), {"type": "text", "text": prompt}]
        body = {"model": self.model, "messages": [{"role": "user", "content": parts if images else prompt}]}
        settings: dict[str, Any] = {"temperature": temperature, "seed": seed, "max_tokens": max_tokens}
        if schema:
            settings["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": "reply", "schema": schema},
            }
        while True:  # each turn that goes on has one setting fewer
            sent = {name: value for name, value in settings.items() if name not in self.refused}
            limit = {"max_completion_tokens": max_tokens} if "max_tokens" in self.refused else {}
            try:
                return self._reply(self._request("chat/completions", body | sent | limit))
            except EndpointError as error:
                said = str(error).removeprefix(self.name)
                named = {name for name in sent if any(word in said for word in _OPTIONAL[name])}
                if error.status not in (400, 422) or not named:
                    raise
                self.refused |= named

    def _reply(self, answer: Any) -> Reply:
        match answer:
            case {"choices": [{"message": dict(message)} as choice, *_]}:
                text = message.get("content") or ""
                if isinstance(text, list):
                    text = "".join(str(part.get("text", "")) for part in text if isinstance(part, dict))
                return Reply(self._without_key(str(text)), choice.get("finish_reason") != "length")
        raise EndpointError(f"{self.name}: not a chat completion: {self._excerpt(json.dumps(answer))}")

    def _request(self, path: str, body: dict[str, Any] | None = None) -> Any:
        url = self._base.copy_with(path=f"{self._base.path.rstrip('/')}/{path}")
        for attempt in range(self._retries + 1):
            pause_s, status = self._pause_s * 2**attempt, None
            try:
                response, text = self._send(url, body)
            except httpx.TimeoutException:
                cause = f"no answer within {self._timeout_s:g} s"
            except httpx.RequestError as error:
                cause = f"cannot be reached: {self._excerpt(str(error))}"
            else:
                if response.is_success:
                    return self._parse(text)
                status, asked = response.status_code, response.headers.get("Retry-After", "")
                cause = f"HTTP {status}: {self._excerpt(text)}{_hint(status)}"
                if status not in _PASSING:
                    raise EndpointError(f"{self.name}: {cause}", status)
                pause_s = _asked_pause_s(asked, pause_s)
            if attempt < self._retries:
                time.sleep(min(pause_s, MAX_PAUSE_S))
        raise EndpointError(f"{self.name}: {cause} (attempts: {self._retries + 1})", status)

    def _send(self, url: httpx.URL, body: dict[str, Any] | None) -> tuple[httpx.Response, str]:
        deadline = time.monotonic() + self._timeout_s  # httpx's own limit starts again at each byte
        received = bytearray()
        with self._client.stream("POST" if body else "GET", url, json=body) as response:
            for chunk in response.iter_bytes():
                received += chunk
                if len(received) > MAX_REPLY_MB << 20:
                    raise EndpointError(
                        f"{self.name}: its reply is larger than the limit of {MAX_REPLY_MB} MB"
                    )
                if time.monotonic() > deadline:
                    raise httpx.ReadTimeout("")
        return response, received.decode(errors="replace")

    def _parse(self, text: str) -> Any:
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            raise EndpointError(f"{self.name}: its reply is not JSON: {self._excerpt(text)}") from None

    def _without_key(self, text: str) -> str:
        """Servers quote a key that they refuse. A short one, such as "none", is a stand-in and no secret."""
        return text.replace(self._key, "[key]") if len(self._key) >= 8 else text

    def _excerpt(self, text: str) -> str:
        return "".join(filter(str.isprintable, " ".join(self._without_key(text)[:300].split())))


def _base_url(url: str) -> httpx.URL:
    wanted = "the endpoint must be an http or https address, such as http://localhost:8080/v1"
    try:
        parsed = httpx.URL(url.strip())
    except httpx.InvalidURL:
        raise MeritError(wanted) from None
    if parsed.scheme not in ("http", "https") or not parsed.host:
        raise MeritError(wanted)
    if parsed.userinfo:
        raise MeritError(f"the endpoint's address holds a password; put the key in {KEY_VARIABLE} instead")
    return parsed.copy_with(path=parsed.path.rstrip("/").removesuffix("/chat/completions") or "/v1")


def _read_key(variable: str | None) -> str:
    key = os.environ.get(variable or KEY_VARIABLE, "").strip()
    if variable and not key:  # not named: it may be the key itself, given by mistake
        raise MeritError(
            "the key's variable is not set; give the name of an environment variable, not the key"
        )
    if not (key.isascii() and key.isprintable()):
        raise MeritError(f"{variable or KEY_VARIABLE} holds characters that no key has")
    return key


def _asked_pause_s(header: str, otherwise_s: float) -> float:
    """Retry-After holds seconds or a date."""
    if re.fullmatch(r"\d+(\.\d*)?", header):
        return float(header)
    date = parsedate_tz(header)
    return max(0.0, mktime_tz(date) - time.time()) if date else otherwise_s


def _hint(status: int) -> str:
    if status in (401, 403):
        return f"; the key is read from {KEY_VARIABLE}, or from the variable that you name"
    if 300 <= status < 400:
        return "; redirects are not followed, so give the final address"
    return "; check the model's name, and that the address ends in /v1" if status == 404 else ""


def _image_part(image: bytes) -> dict[str, Any]:
    kind = "png" if image.startswith(b"\x89PNG") else "jpeg" if image.startswith(b"\xff\xd8") else None
    if kind is None:
        raise MeritError("an image for an endpoint must be a PNG or a JPEG")
    return {
        "type": "image_url",
        "image_url": {"url": f"data:image/{kind};base64,{base64.b64encode(image).decode()}"},
    }
