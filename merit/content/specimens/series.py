"""The text of specimen sheets."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from itertools import accumulate
from random import Random
from string import ascii_lowercase, ascii_uppercase, capwords, digits
from typing import Annotated, Any
from unicodedata import normalize

from pydantic import AfterValidator, Field

from merit.blanks.settings import WritingSettings
from merit.content.kind import Layouts, Record
from merit.content.rules.fakers import faker_call, find_provider
from merit.content.specimens.sheet import draw_sheet, room_in
from merit.schema import Chance, Section, among, asset
from merit.seeds import stream
from merit.template import Template

LABEL = "text"
_AFTER_LATIN = "\u0180"
_SPLICE_SHARE, _FRAME_SHARE, _TITLE_SHARE = 0.15, 0.2, 0.27
_MOST_WORDS = 60_000  # of a language
_FLATTENING = 0.72  # frequencies are raised to this power, so that rare words come too


def _spoken(code: str) -> str:
    find_provider("word", code)
    return code


def _at_hand(share: float) -> float:
    if share and not find_spec("wordfreq"):
        raise ValueError("it needs wordfreq: run ./setup.sh bench")
    return share


class SpecimenOptions(Section):
    layouts: int = Field(10, ge=0, le=20_000)
    sheets: int = Field(2, ge=0, le=100_000_000)  # for each layout
    languages: list[Annotated[str, AfterValidator(_spoken)]] = Field(["en_US"], min_length=1)  # taken in turn
    fonts: list[Annotated[str, Field(pattern=r"^[\w .+-]{1,100}$")]] = []  # by default the style's
    styles: list[Annotated[str, among(lambda: asset("specimens")["styles"])]] = Field(
        ["office"], min_length=1
    )
    everyday_words: Annotated[Chance, AfterValidator(_at_hand)] = 0  # the share of phrases


def plan(options: SpecimenOptions, seed: int) -> list[Layouts]:
    def draw(name: str, number: int) -> Template:
        rng = stream(seed, name, "layout")
        style = asset("specimens")["styles"][chosen := rng.choice(options.styles)]
        return Template(
            name=name,
            kind="specimens",
            language=options.languages[number % len(options.languages)][:2],
            layout={"specimen": draw_sheet(style, options.fonts, rng), "style": chosen},
            default_label=LABEL,
            label_names=[LABEL],
            stock=style.get("stock", "paper"),
            writing=WritingSettings(mode=style.get("writing")),
        )

    def records(template: Template) -> Callable[[int], Record]:
        name, layout = template.name, template.layout or {}
        language = options.languages[int(name.rpartition("_")[2]) % len(options.languages)]
        style = asset("specimens")["styles"][layout.get("style", "office")]
        cells = [cell for row in layout["specimen"] for cell in row for _ in range(cell["lines"])]

        def record(index: int) -> Record:
            text = _Text(language, style, options.everyday_words, stream(seed, name, index, "text"))
            return Record({"lines": list(map(text.line, cells))})

        return record

    return [Layouts("specimen", options.layouts, lambda _: options.sheets, draw, records)]


@cache
def _providers(language: str) -> dict[Callable[[Random], Any], float]:
    found = {}
    for name, weight in asset("specimens")["providers"].items():
        with suppress(ValueError):
            found[faker_call(name, {}, language)] = weight
    return found


@cache
def _vocabulary(language: str) -> tuple[list[str], list[float]]:
    """Its commonest words, and their weights added up. A language that wordfreq lacks has none."""
    import wordfreq

    if language not in wordfreq.available_languages():
        return [], []
    frequencies = wordfreq.get_frequency_dict(language)
    is_latin = max(wordfreq.top_n_list(language, 1)[0]) < _AFTER_LATIN
    words = [word for word in wordfreq.top_n_list(language, _MOST_WORDS) if word.replace("'", "").isalpha()]
    words = [word for word in words if max(word) < _AFTER_LATIN or not is_latin]
    return words, list(accumulate(frequencies[word] ** _FLATTENING for word in words))


@dataclass(frozen=True)
class _Text:
    language: str
    style: dict[str, Any]
    everyday_words: float
    rng: Random

    def line(self, cell: dict[str, Any]) -> str:
        """Whole words, in as many characters as it has room for."""
        words, length = list[str](), room_in(cell)
        for _ in range(length):  # bounded, as a narrow line refuses most phrases
            for word in self._fitted(self._phrase(), cell["font"]).split():
                if len(" ".join([*words, word])) > length:
                    break
                words.append(word)
            if len(" ".join(words)) > 0.7 * length:
                break
        return " ".join(words) or self.rng.choice(digits)

    def _fitted(self, phrase: str, font: str) -> str:
        if self.style.get("plain"):
            phrase = normalize("NFKD", phrase).encode("ascii", "ignore").decode()
        if self.style.get("writing"):
            phrase = phrase.translate(dict.fromkeys(map(ord, "<>|[]_")))
        return phrase.upper() if font in asset("specimens")["capitals_only"] else phrase

    def _phrase(self) -> str:
        rng, table = self.rng, asset("specimens")
        if rng.random() < self.style["numbers"]:
            sets = {"9": digits, "1": digits[1:], "A": ascii_uppercase, "a": ascii_lowercase}
            sets["?"] = table["characters"]
            owner = self.style if "patterns" in self.style and rng.random() < 0.5 else table
            return "".join(rng.choice(sets.get(slot, slot)) for slot in rng.choice(owner["patterns"]))
        words = self._words()
        if rng.random() < _SPLICE_SHARE:  # words of no list, so that a model cannot learn the lists
            words = words[: rng.randint(2, 6)] + self._words()[-rng.randint(2, 6) :]
        if rng.random() < self.style["capitals"]:
            words = words.upper()
        elif rng.random() < _TITLE_SHARE:
            words = capwords(words)
        return (rng.choice(table["frames"]) if rng.random() < _FRAME_SHARE else "*").replace("*", words)

    def _words(self) -> str:
        rng, providers = self.rng, _providers(self.language)
        if rng.random() < self.everyday_words and (known := _vocabulary(self.language[:2]))[0]:
            return " ".join(rng.choices(known[0], cum_weights=known[1], k=rng.randint(1, 3)))
        return str(rng.choices(list(providers), list(providers.values()))[0](rng))
