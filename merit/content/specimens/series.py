"""The text of specimen sheets."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from random import Random
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from merit.content.kind import Layouts, Record
from merit.content.rules.fakers import faker_call, find_provider
from merit.content.specimens.sheet import draw_sheet
from merit.schema import Section, asset
from merit.seeds import stream
from merit.template import Template

LABEL = "text"
_PATTERN_SHARE, _SPLICE_SHARE, _FRAME_SHARE = 0.27, 0.15, 0.2
_CASES: dict[Callable[[str], str], int] = {str: 62, str.title: 20, str.upper: 18}


def _spoken(code: str) -> str:
    find_provider("word", code)
    return code


class SpecimenOptions(Section):
    layouts: int = Field(10, ge=0, le=20_000)
    sheets: int = Field(2, ge=0, le=100_000_000)  # for each layout
    languages: list[Annotated[str, AfterValidator(_spoken)]] = Field(["en_US"], min_length=1)  # taken in turn
    fonts: list[Annotated[str, Field(pattern=r"^[\w .+-]{1,100}$")]] = []  # by default those that ship


def plan(options: SpecimenOptions, seed: int) -> list[Layouts]:
    def draw(name: str, number: int) -> Template:
        return Template(
            name=name,
            kind="specimens",
            language=options.languages[number % len(options.languages)][:2],
            layout={"specimen": draw_sheet(options.fonts, stream(seed, name, "layout"))[0]},
            default_label=LABEL,
            label_names=[LABEL],
        )

    def records(template: Template) -> Callable[[int], Record]:
        name = template.name
        language = options.languages[int(name.rpartition("_")[2]) % len(options.languages)]
        _, lengths = draw_sheet(options.fonts, stream(seed, name, "layout"))

        def record(index: int) -> Record:
            rng = stream(seed, name, index, "text")
            return Record({"lines": [_line(length, language, rng) for length in lengths]})

        return record

    return [Layouts("specimen", options.layouts, lambda _: options.sheets, draw, records)]


@cache
def _providers(language: str) -> dict[Callable[[Random], Any], float]:
    found = {}
    for name, weight in asset("specimens")["providers"].items():
        with suppress(ValueError):
            found[faker_call(name, {}, language)] = weight
    return found


def _line(length: int, language: str, rng: Random) -> str:
    """Whole words, in at most `length` characters."""
    words: list[str] = []
    for _ in range(length):  # bounded, as a narrow line refuses most phrases
        for word in _phrase(language, rng).split():
            if len(" ".join([*words, word])) > length:
                break
            words.append(word)
        if len(" ".join(words)) > 0.7 * length:
            break
    return " ".join(words) or rng.choice(digits)


def _phrase(language: str, rng: Random) -> str:
    draw = rng.random()
    if draw < _PATTERN_SHARE:
        sets = {"9": digits, "1": digits[1:], "A": ascii_uppercase, "a": ascii_lowercase}
        sets["?"] = asset("specimens")["characters"]
        return "".join(
            rng.choice(sets.get(slot, slot)) for slot in rng.choice(asset("specimens")["patterns"])
        )
    providers = _providers(language)
    first, second = (str(call(rng)) for call in rng.choices(list(providers), list(providers.values()), k=2))
    if draw < _PATTERN_SHARE + _SPLICE_SHARE:  # words of no list, so that a model cannot learn the lists
        first = first[: rng.randint(2, 6)] + second[-rng.randint(2, 6) :]
    case = rng.choices(list(_CASES), list(_CASES.values()))[0]
    return (rng.choice(asset("specimens")["frames"]) if rng.random() < _FRAME_SHARE else "*").replace(
        "*", case(first)
    )
