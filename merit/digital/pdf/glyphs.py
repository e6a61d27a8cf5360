"""The glyphs of a PDF page, with the bounds of their ink, in pixels."""

from dataclasses import dataclass
from itertools import compress, groupby, pairwise
from typing import Any, NamedTuple

import numpy as np
import pymupdf
from numpy.typing import NDArray
from pymupdf import mupdf

from merit.digital.pdf import repairs
from merit.digital.pdf.device import ITEM, Face, Paint, Recorder, Span
from merit.errors import DocumentError

# In ems.
TOUCHING = 0.1  # a narrower gap is never a space
KERNING = 0.35  # the furthest that a glyph steps back within a word
_UNPAINTED_ASCENT, _UNPAINTED_DESCENT = 0.8, 0.2  # an OCR layer has no outlines

_FIRST_COMPLEX = 0x0590  # from Hebrew on, glyphs may be reordered and so are kept apart


class Cluster(NamedTuple):
    """One glyph, or several that touch, measured along their line (x) and down across it (y).

    Without ink, `left` is not below `right`.
    """

    text: str
    start: float
    end: float
    baseline: float
    left: float
    top: float
    right: float
    bottom: float
    span: Span
    glyphs: range


@dataclass
class Drawing:
    spans: list[Span]
    paints: list[Paint]
    clusters: list[Cluster]
    texts: list[str]  # for each glyph
    table: NDArray[np.float64]  # for each glyph, the numbers of a Cluster
    ids: NDArray[np.int32]  # for each glyph, its number in its font
    effects: bool  # gradients, masks, blending or the like

    def glyphs(self, clusters: list[Cluster]) -> list[Cluster]:
        """The same ink, with one glyph a cluster."""
        return [
            Cluster._make((self.texts[i], *self.table[i].tolist(), cluster.span, range(i, i + 1)))
            for cluster in clusters
            for i in cluster.glyphs
        ]


def read_drawing(page: pymupdf.Page, scale: float, *, ours: bool = False) -> Drawing:
    """In a PDF that is not `ours`, the tricks of other writers are undone."""
    device = Recorder()
    mupdf.fz_run_page(page.this, device, mupdf.FzMatrix(scale, 0, 0, scale, 0, 0), mupdf.FzCookie())
    mupdf.fz_close_device(device)
    spans = device.spans
    items: NDArray[Any] = np.frombuffer(b"".join(span.items for span in spans), ITEM)
    drawn = items["gid"] >= 0  # the others are the further characters of ligatures
    if not drawn.any():
        return Drawing([], device.paints, [], [], np.empty((0, 7)), items["gid"], device.effects)
    owners = np.repeat(np.arange(len(spans)), [len(span.items) // ITEM.itemsize for span in spans])
    texts = _texts(spans, items, owners, drawn)
    items, owners = items[drawn], owners[drawn]
    _check_letters_differ(spans, items, owners)
    table = _measure(spans, items, owners)
    if not ours:
        repairs.judge_drawn_fonts(spans, owners, texts, table)
        repairs.spell_symbols(spans, items, owners, texts)
        kept = repairs.single_strikes(spans, items, owners, texts, table) & repairs.join_accents(texts, table)
        items, owners, table, texts = items[kept], owners[kept], table[kept], list(compress(texts, kept))
    clusters = _clusters(spans, items, owners, texts, table)
    return Drawing(spans, device.paints, clusters, texts, table, items["gid"], device.effects)


def _check_letters_differ(spans: list[Span], items: NDArray[Any], owners: NDArray[np.intp]) -> None:
    """LibreOffice embeds some fonts so that every letter is drawn as the same one."""
    faces: dict[Face, int] = {}
    numbers = [faces.setdefault(span.face, len(faces)) if span.paint != "none" else -1 for span in spans]
    face_of, letters = np.array(numbers)[owners], items["ucs"] | 0x20
    own = (face_of >= 0) & (items["gid"] > 0) & (letters >= ord("a")) & (letters <= ord("z"))
    own &= letters != ord("l")  # it may be the glyph of a capital I
    glyphs = np.unique(face_of[own] << 40 | items["gid"][own].astype(np.int64) << 8 | letters[own]) >> 8
    for shared in glyphs[1:][glyphs[1:] == glyphs[:-1]].tolist():
        name = list(faces)[shared >> 32].name
        raise DocumentError(f"the font {name} draws different letters alike in a PDF; use another font")


def _texts(
    spans: list[Span], items: NDArray[Any], owners: NDArray[np.intp], drawn: NDArray[np.bool_]
) -> list[str]:
    codes = items["ucs"][drawn].tolist()
    texts = list(map(_character, codes))
    glyph_of = np.maximum(np.cumsum(drawn) - 1, 0)
    for index in np.flatnonzero(~drawn):
        texts[glyph_of[index]] += _character(items["ucs"][index])
    firsts = np.searchsorted(owners[drawn], np.arange(len(spans) + 1)).tolist()
    for actual, group in groupby(range(len(spans)), lambda number: spans[number].actual):
        numbers = list(group)
        first, last = firsts[numbers[0]], firsts[numbers[-1] + 1]
        if actual and first < last and not _says_enough(texts[first:last], actual[1]):
            texts[first:last] = [actual[1], *[""] * (last - first - 1)]
    return texts


def _says_enough(own: list[str], actual: str) -> bool:
    """The text that stands for a group of glyphs has no places, so theirs is better where it will do."""
    known = all(text and text < chr(_FIRST_COMPLEX) and text.isprintable() for text in own)
    return "".join(own) == actual or (known and (len(actual.split()) > 1 or not actual.strip("\xad")))


def _character(code: int) -> str:
    return chr(code) if 0 < code < 0xD800 or 0xE000 <= code < 0x110000 else ""


def _measure(spans: list[Span], items: NDArray[Any], owners: NDArray[np.intp]) -> NDArray[np.float64]:
    faces = list(dict.fromkeys(span.face for span in spans))
    numbers = {face: number for number, face in enumerate(faces)}
    rows = [
        (*s.matrix, *s.face.direction, s.face.em_px, s.face.size_px, numbers[s.face], s.paint != "none")
        for s in spans
    ]
    a, b, c, d, e, f, along_x, along_y, em, size, face_numbers, painted = np.array(rows)[owners].T
    x, y = a * items["x"] + c * items["y"] + e, b * items["x"] + d * items["y"] + f
    start, baseline = x * along_x + y * along_y, y * along_x - x * along_y
    advance = items["adv"] * em

    kinds, kind_of = np.unique(face_numbers.astype(np.int64) << 32 | items["gid"], return_inverse=True)
    ink = np.array([faces[kind >> 32].outline(kind & 0xFFFFFFFF) for kind in kinds.tolist()], float)[kind_of]
    if not painted.all():
        cells = np.stack(
            [0 * em, -_UNPAINTED_ASCENT * size, advance * (items["ucs"] > 32), _UNPAINTED_DESCENT * size]
        )
        ink = np.where(painted, ink.T, cells).T
    return np.column_stack([start, start + advance, baseline, ink + np.column_stack([start, baseline] * 2)])


def _clusters(
    spans: list[Span],
    items: NDArray[Any],
    owners: NDArray[np.intp],
    texts: list[str],
    table: NDArray[np.float64],
) -> list[Cluster]:
    """Join what is plainly one word at once, so that Python has a few hundred things to look at."""
    start, end, baseline, left, _, right, _ = table.T
    size = np.array([span.face.size_px for span in spans])[owners]
    plain = (left < right) & (start < end) & (items["ucs"] < _FIRST_COMPLEX)
    gap = (start[1:] - end[:-1]) / size[1:]
    joined = plain[1:] & plain[:-1] & (owners[1:] == owners[:-1]) & (np.abs(np.diff(baseline)) < 0.05)
    firsts = np.flatnonzero(np.r_[True, ~(joined & (gap < TOUCHING) & (gap > -KERNING))])
    lows, highs = np.minimum.reduceat(table, firsts).T.tolist(), np.maximum.reduceat(table, firsts).T.tolist()
    bounds = [*firsts.tolist(), len(texts)]
    words = ["".join(texts[first:last]) for first, last in pairwise(bounds)]
    numbers = lows[0], highs[1], lows[2], lows[3], lows[4], highs[5], highs[6]
    owning = map(spans.__getitem__, owners[firsts].tolist())
    return list(map(Cluster._make, zip(words, *numbers, owning, map(range, bounds, bounds[1:]), strict=True)))
