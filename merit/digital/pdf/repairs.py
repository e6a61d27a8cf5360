"""Undo what PDF writers do to text, so that the glyphs spell what a person reads.

Each function works in place on a page's glyphs. `table` has the numbers of a `Cluster` for each.
"""

import unicodedata
from typing import Any

import numpy as np
from numpy.typing import NDArray

from merit.digital import symbols
from merit.digital.pdf.device import Span
from merit.geometry import overlapping

_STRIKE_EM = 0.12  # the furthest that a second strike or a shadow lies from its glyph
_USUAL_ADVANCE_EM = 0.5
# Accents that stand alone, and the combining marks that they mean.
_ACCENTS = dict(
    zip(
        "`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENTS |= {chr(code): chr(code) for code in (*range(0x0300, 0x0339), 0x20D7)}
_START, _END, _BASELINE, _LEFT, _TOP, _RIGHT, _BOTTOM = range(7)


def judge_drawn_fonts(
    spans: list[Span], owners: NDArray[np.intp], texts: list[str], table: NDArray[np.float64]
) -> None:
    """A Type 3 font may draw in any unit, so that its stated size says nothing. Its advances do.

    One that sets the same few letters again and again draws a pattern.
    """
    for face in {span.face for span in spans if span.face.font.t3procs}:
        indexes = np.flatnonzero(np.array([span.face is face for span in spans])[owners])
        own, spelt = table[indexes], [texts[index] for index in indexes]
        if len(set(spelt)) < 4 and len(spelt) > 40 * len(set(spelt)) and any(map(str.isalpha, spelt)):
            for index in indexes:
                texts[index] = "\ufffd"
        size_px = float(np.median(own[:, _END] - own[:, _START])) / _USUAL_ADVANCE_EM if len(own) else 0
        if size_px > 0 and not 0.35 < size_px / face.size_px < 2.5:
            face.size_px = size_px


def spell_symbols(spans: list[Span], items: NDArray[Any], owners: NDArray[np.intp], texts: list[str]) -> None:
    fonts = [symbols.font_named(span.face.name) for span in spans]
    for index in np.flatnonzero(np.array(list(map(bool, fonts)))[owners]).tolist():
        font, text = fonts[owners[index]], texts[index]
        if font and len(text) == 1:
            texts[index] = symbols.as_drawn(font, text, int(items["cid"][index]))


def single_strikes(
    spans: list[Span],
    items: NDArray[Any],
    owners: NDArray[np.intp],
    texts: list[str],
    table: NDArray[np.float64],
) -> NDArray[np.bool_]:
    """The glyphs to keep. Of those struck several times, for bold or a shadow, the last takes all the ink."""
    kept = np.ones(len(texts), bool)
    sizes, painted, along = np.array(
        [(s.face.size_px, s.paint != "none", s.face.direction[0]) for s in spans]
    )[owners].T
    reach = np.minimum(_STRIKE_EM * sizes, 0.45 * (table[:, _END] - table[:, _START])) / 2
    # Moving each glyph to a level of its own leaves only equal ones to meet.
    kinds = np.where(painted, items["gid"], -1 - items["ucs"].clip(0))
    levels = kinds + along / 4
    x, y = table[:, _START], table[:, _BASELINE] + 1e6 * levels
    for first, last in sorted(
        np.sort(overlapping(np.c_[x - reach, y - reach, x + reach, y + reach])).tolist()
    ):
        alike = texts[first] == texts[last] or not (texts[first] and texts[last])
        if alike and 0.8 < sizes[first] / sizes[last] < 1.25:
            kept[first], texts[last] = False, texts[last] or texts[first]
            _add_ink(table, last, first)
    return kept


def join_accents(texts: list[str], table: NDArray[np.float64]) -> NDArray[np.bool_]:
    """The glyphs to keep. An accent that is drawn over the letter before or after it becomes part of it."""
    kept = np.ones(len(texts), bool)
    for index in [index for index, text in enumerate(texts) if text in _ACCENTS]:
        accent = table[index]
        middle = (accent[_LEFT] + accent[_RIGHT]) / 2
        for other in (index + 1, index - 1, index + 2, index - 2):
            if not 0 <= other < len(texts) or not texts[other][:1].isalpha() or texts[other] in _ACCENTS:
                continue
            letter = table[other]
            near = abs(accent[_BASELINE] - letter[_BASELINE]) < letter[_BOTTOM] - letter[_TOP]
            if near and min(letter[_START], letter[_LEFT]) < middle < max(letter[_END], letter[_RIGHT]):
                spelt = texts[other].replace("ı", "i").replace("ȷ", "j") + _ACCENTS[texts[index]]
                texts[other], kept[index] = unicodedata.normalize("NFC", spelt), False
                _add_ink(table, other, index)
                break
    return kept


def _add_ink(table: NDArray[np.float64], to: int, of: int) -> None:
    if table[of, _LEFT] < table[of, _RIGHT]:
        table[to, _LEFT:_RIGHT] = table[[to, of], _LEFT:_RIGHT].min(0)
        table[to, _RIGHT:] = table[[to, of], _RIGHT:].max(0)
