"""Fonts are not left to chance: stated substitutes, and no character without a glyph."""

import subprocess
import unicodedata
from bisect import bisect_right
from functools import cache

from merit import resources, schema
from merit.digital.docx import wordml
from merit.digital.docx.package import Package
from merit.digital.docx.styles import Styles
from merit.digital.docx.wordml import Element, W
from merit.errors import MeritError

_THEME_FONT = "{http://schemas.openxmlformats.org/drawingml/2006/main}latin"
SLOTS = [W + slot for slot in ("ascii", "hAnsi", "cs", "eastAsia")]
# URW's fonts draw "Nr." as the sign "№" unless ligatures are off, and the label would not match the page.
_REWRITING = {"p052", "c059", "z003", "urw bookman", "urw gothic"}
_REWRITING |= {f"nimbus {cut}" for cut in ("sans", "sans narrow", "roman", "mono ps")}
_NO_LIGATURES = ":-liga"


@cache
def substitutes() -> dict[str, str]:
    """Lower-case font name -> the free font that stands for it."""
    table = schema.read_yaml(resources.ASSETS / "fonts.yaml")
    return {name.lower(): free for free, names in table.items() for name in names}


def substitute_fonts(package: Package) -> dict[str, str]:
    """Replace Office's fonts, even where they are installed, so that every machine prints alike.

    Returns the replacements made.
    """
    made = {}

    def replace(element: Element, attribute: str) -> None:
        name = element.get(attribute, "")
        if free := substitutes().get(name.lower()):
            made[name] = free
            element.set(attribute, free)
        if (free or name).lower() in _REWRITING:
            element.set(attribute, (free or name) + _NO_LIGATURES)

    for root in package.trees.values():
        for fonts in root.iter(W + "rFonts"):
            for slot in SLOTS:
                replace(fonts, slot)
        for font in root.iter(_THEME_FONT):
            replace(font, "typeface")
    return dict(sorted(made.items()))


def in_use(substituted: dict[str, str], drawn: list[str]) -> dict[str, str]:
    """The replacements whose font is among those drawn, which a PDF names without spaces."""
    names = " ".join(drawn).lower()
    return {name: free for name, free in substituted.items() if free.replace(" ", "").lower() in names}


def missing_fonts(package: Package) -> list[str]:
    """A message for each font that some text is set in and that is not installed."""
    font_of, known, messages = Styles(package).font_of, set(substitutes().values()), {}
    for root in map(package.trees.__getitem__, package.stories):
        for paragraph in root.iter(W + "p"):
            for run in wordml.own_runs(paragraph):
                name = font_of(run, paragraph) if run.findtext(wordml.T, "").strip() else None
                name = name and name.removesuffix(_NO_LIGATURES)
                if name and name not in known:  # `merit doctor` vouches for those
                    known.add(name)
                    if name.lower() not in installed_families():
                        messages[name] = f'{wordml.story_name(root)}, at "{wordml.excerpt(paragraph)}"'
    return [
        f"the font '{name}' is not installed, so LibreOffice picks another: in {place}"
        for name, place in messages.items()
    ]


def _list_fonts(pattern: str, element: str) -> list[str]:
    try:
        command = ["fc-list", "--format", f"%{{{element}}}\n", pattern]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    except (OSError, subprocess.CalledProcessError):
        raise MeritError("fontconfig's fc-list does not run; `merit doctor` says how to install it") from None


@cache
def installed_families() -> frozenset[str]:
    """Lower-case names."""
    return frozenset(name.lower() for line in _list_fonts(":", "family") for name in line.split(","))


@cache
def _covered() -> list[int]:
    """Code points with a glyph, as sorted bounds: start, end, start, end..."""
    # Colour fonts are bitmaps or layers, which reach a PDF without outlines to measure.
    texts = {
        span for line in set(_list_fonts(":color=false:outline=true", "charset")) for span in line.split()
    }
    spans = sorted((int(text.partition("-")[0], 16), int(text.rpartition("-")[2], 16) + 1) for text in texts)
    bounds: list[int] = []
    for start, end in spans:
        if bounds and start <= bounds[-1]:
            bounds[-1] = max(bounds[-1], end)
        else:
            bounds += [start, end]
    return bounds


def undrawable(text: str, *, symbols: bool = False) -> str | None:
    """A description of the first character that no installed font has.

    `symbols` allows private-use characters, which mean something only in a template's own font.
    """
    for character in "" if text.isascii() else text:
        if character < "\u0180" or "\u2010" <= character <= "\u2026" or character == "€":
            continue  # in every text font: spare most runs the font listing
        category = unicodedata.category(character)
        if category in ("Cf", "Zs") or "\ufe00" <= character <= "\ufe0f" or (symbols and category == "Co"):
            continue
        if category in ("Co", "Cn") or bisect_right(_covered(), ord(character)) % 2 == 0:
            return f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
    return None
