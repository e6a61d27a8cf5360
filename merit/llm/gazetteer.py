"""Ask a language model for keys, then for values that match them, and save what passes the checks."""

import csv
import io
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from babel import Locale, UnknownLocaleError

from merit import seeds
from merit.errors import MeritError
from merit.files import require_local, write_bytes
from merit.llm.endpoint import Endpoint, EndpointError, Reply
from merit.schema import asset

MAX_KEYS = 200
MAX_VALUES = 1000  # for each key
MAX_KEY_CHARACTERS = 40
MAX_VALUE_CHARACTERS = 80
_BATCH = 20  # models repeat themselves in longer lists
_SPARE_REQUESTS = 2  # for each list, to make up for what is rejected
_TOKENS_AN_ENTRY = 40
_MOST_ROOM = 16
_CUT_OFF = "cut off by the token limit"
_SHOWN_KNOWN = 40

_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
_BULLET = re.compile(r"^\s*(?:[-*•]|\d{1,3}[.)])\s+")
_MARKUP = re.compile(r'[{}<>\[\]`|\\]|\*\*\w+\*\*|\w_\w*_|":|^["\']|\ufffd')
_FORMULA = re.compile(r"[=@]|[+-](?![$€£]?[\d\s().,/%-]+\W{0,2}$)")  # a spreadsheet would run it


@dataclass
class Gazetteer:
    path: Path
    model: str
    values: dict[str, int] = field(default_factory=dict)  # how many each saved key has
    dropped_keys: list[str] = field(default_factory=list)  # no value of theirs passed
    rejected: dict[str, int] = field(default_factory=dict)  # entries, by cause
    requests: int = 0


def entries_in(reply: str) -> list[str]:
    """The list in a reply: JSON, be it fenced or cut off, or else lines with bullets."""
    start = reply.find("[")
    if start >= 0:
        try:
            items = json.JSONDecoder(parse_int=str, parse_float=str).raw_decode(reply, start)[0]
            return [item if isinstance(item, str) else json.dumps(item) for item in items]
        except (ValueError, RecursionError):
            if strings := _STRING.findall(reply, start):
                return [_unquoted(string) for string in strings]
    return [_BULLET.sub("", line) for line in reply.splitlines() if _BULLET.match(line)]


def _unquoted(string: str) -> str:
    try:
        return str(json.loads(string))
    except ValueError:
        return string  # its quotes will reject it


def _fold(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).casefold()


def tidied(entry: str, key: str | None) -> str:
    text = " ".join(unicodedata.normalize("NFC", entry).split())
    if key is None:
        text = (
            _BULLET.sub("", text).rstrip(": ").replace("_", " ")
        )  # models often answer as programs name things
        text = re.sub(r"(?<=[a-z]{2})[A-Z](?=[a-z])", lambda capital: " " + capital[0].lower(), text)
        return text[:1].upper() + text[1:]
    label, colon, rest = text.partition(":")
    return rest.strip() if colon and _fold(label) == _fold(key) else text


def fault(text: str, key: str | None, topic: str) -> str | None:
    """Why `text` is no key or, if `key` is given, no value for it."""
    if not _fold(text):
        return "empty"
    if key is None and len(text) > MAX_KEY_CHARACTERS:
        return "too long"
    if _MARKUP.search(text) or _FORMULA.match(text) or not text.isprintable():
        return "markup"
    if any(re.fullmatch(pattern, text.lower()) for pattern in asset("gazetteer")["placeholders"]):
        return "placeholder"
    if _fold(text) == _fold(topic):
        return "repeats the topic"
    if key is None:
        return "not a label" if ":" in text or sum(map(str.isalpha, text)) < len(text) / 2 else None
    if _fold(text).strip("0123456789") == _fold(key):
        return "repeats the key"
    return "has a label" if re.match(r"[^\d:]+: ", text) else None


def _odd_ones(values: list[str]) -> list[str]:
    """Where nearly all values have a digit or an @, those without are of another kind."""
    for sign in (r"\d", "@"):
        lacking = [value for value in values if not re.search(sign, value)]
        if 0 < len(lacking) <= len(values) / 4:
            return lacking
    return []


@dataclass
class _Interview:
    endpoint: Endpoint
    topic: str
    language: str
    seed: int
    max_tokens: int | None  # of a reply; by default it grows for a model that needs more
    room: int = 1  # times the tokens that a list alone takes
    rejected: Counter[str] = field(default_factory=Counter)
    requests: int = 0

    def collect(self, wanted: int, key: str | None = None) -> list[str]:
        """Keys or, if `key` is given, its values."""
        kept: dict[str, str] = {}
        for turn in range(-(-wanted // _BATCH) + _SPARE_REQUESTS):
            if len(kept) >= wanted:
                break
            reply = self._ask(min(wanted - len(kept), _BATCH), key, list(kept.values()), turn)
            # Cut off, reasoning that has no opening tag can hold lists too. An answer begins with its own.
            listed = reply.complete or "</think>" in reply.text or reply.answer.startswith(("{", "[", "```"))
            entries = entries_in(reply.answer) if listed else []
            self.rejected["no list in the reply" if reply.complete else _CUT_OFF] += not entries
            if not (reply.complete or entries):
                self.room = min(self.room * 4, _MOST_ROOM)
            for entry in entries:
                text = tidied(entry, key)
                cause = "too long" if len(entry) > MAX_VALUE_CHARACTERS else fault(text, key, self.topic)
                if cause := cause or ("duplicate" if _fold(text) in kept else None):
                    self.rejected[cause] += 1
                else:
                    kept[_fold(text)] = text
        odd = _odd_ones(list(kept.values())) if key else []
        self.rejected["unlike the others"] += len(odd)
        return [text for text in kept.values() if text not in odd][:wanted]

    def _ask(self, count: int, key: str | None, known: list[str], turn: int) -> Reply:
        wording, name = asset("gazetteer"), "examples" if key else "fields"
        have = wording["known"].format(entries="; ".join(known[-_SHOWN_KNOWN:])) if known else ""
        prompt = wording["values" if key else "keys"].format(
            count=count, topic=self.topic, language=self.language, key=key, known=have
        )
        # One more than passes, so that an entry that the server cuts short is rejected.
        entry = {"type": "string", "maxLength": MAX_VALUE_CHARACTERS + 1}
        listed = {"type": "array", "items": entry, "minItems": count, "maxItems": count}
        self.requests += 1
        return self.endpoint.ask(
            prompt,
            schema={
                "type": "object",
                "properties": {name: listed},
                "required": [name],
                "additionalProperties": False,
            },
            temperature=0.8,
            seed=seeds.derive(self.seed, key, turn) % 2**31,
            max_tokens=self.max_tokens or _TOKENS_AN_ENTRY * (count + 5) * self.room,
        )


def _language_name(code: str) -> str:
    try:
        return Locale.parse(code.replace("-", "_")).english_name or code
    except (ValueError, UnknownLocaleError):
        raise MeritError(f"unknown language '{code}'; write it as en or de_DE") from None


def gazetteer(
    topic: str,
    output: str | Path,
    *,
    endpoint: str,
    model: str | None = None,
    keys: int | Sequence[str] = 10,
    values: int = 20,
    language: str = "en",
    seed: int = 0,
    key_variable: str | None = None,
    timeout_s: float = 120,
    max_tokens: int | None = None,
    progress: Callable[[str, int], None] | None = None,
) -> Gazetteer:
    """Save a CSV file with the columns `key` and `value`, for documents of the kind `topic`.

    `keys` is how many to ask for, or the keys themselves. `progress` gets each key and its count of values.
    """
    path = Path(output)
    if path.suffix.lower() != ".csv":
        raise MeritError(f"{path}: a gazetteer's name ends in .csv")
    require_local(path)
    _refuse_existing(path)
    own = [] if isinstance(keys, int) else list(dict.fromkeys([keys] if isinstance(keys, str) else keys))
    count = keys if isinstance(keys, int) else len(own)
    if not (1 <= count <= MAX_KEYS and 1 <= values <= MAX_VALUES):
        raise MeritError(f"ask for 1 to {MAX_KEYS} keys, and 1 to {MAX_VALUES:,} values for each")
    if not all(map(_fold, [topic, *own])):
        raise MeritError("the topic and each key must have a word in them")
    language = _language_name(language)
    path.parent.mkdir(parents=True, exist_ok=True)  # fails before anything is paid for
    found: dict[str, list[str]] = {}
    with Endpoint(endpoint, model, key_variable=key_variable, timeout_s=timeout_s) as client:
        interview = _Interview(client, topic, language, seed, max_tokens)
        try:
            for key in own or interview.collect(count):
                found[key] = interview.collect(values, key)
                if progress:
                    progress(key, len(found[key]))
        except EndpointError as error:
            if not any(found.values()):
                raise
            _save(path, found)
            raise EndpointError(f"{error}\n{path} holds the keys that were finished") from None
        rejected = dict((+interview.rejected).most_common())
        if not any(found.values()):
            causes = ", ".join(f"{cause}: {number}" for cause, number in rejected.items())
            advice = "give a higher --max-tokens" if _CUT_OFF in rejected else "try a larger model"
            raise MeritError(f"{client.name}: no answer passed the checks ({causes}); {advice}")
        _save(path, found)
        counts = {key: len(texts) for key, texts in found.items() if texts}
        dropped = [key for key in found if key not in counts]
        return Gazetteer(path, client.model, counts, dropped, rejected, interview.requests)


def _refuse_existing(path: Path) -> None:
    if path.exists():
        raise MeritError(f"{path}: exists; choose another name, or remove it")


def _save(path: Path, found: dict[str, list[str]]) -> None:
    text = io.StringIO()
    csv.writer(text).writerows([("key", "value"), *((key, value) for key in found for value in found[key])])
    _refuse_existing(path)
    write_bytes(path, text.getvalue().encode("utf-8-sig"))  # by the mark, spreadsheets know it for UTF-8
