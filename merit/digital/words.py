"""From glyphs to words and lines, by geometry."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median

from merit.digital.glyphs import Glyph, Rect
from merit.model import Outline

# All in ems.
_TOUCHING = 0.1  # a narrower gap is never a space
_KERNING = 0.35  # the furthest that a glyph steps back within a word
_SAME_LINE = 0.45  # superscripts stay on their line
_GUESSED_SPACE = 0.15
_WIDEST_TRACKING = 1.2


@dataclass(eq=False)
class InkWord:
    """A word's inked glyphs, from left to right along its line."""

    glyphs: list[Glyph]
    start: float
    end: float
    baseline: float
    size_px: float
    text: str = ""
    quad: Outline = ()  # type: ignore[assignment]
    bounds: Rect = (0, 0, 0, 0)


def lines_of(glyphs: Iterable[Glyph], *, spaces_drawn: bool) -> list[list[InkWord]]:
    """Lines from top to bottom, each with its words from left to right. All glyphs share a direction.

    LibreOffice draws every space, so letter-spacing is never taken for one. Other writers only leave a gap.
    """
    pieces, spaces = _pieces(glyphs)
    pieces.sort(key=lambda piece: piece.baseline)
    lines: list[list[InkWord]] = []
    for piece in pieces:
        last = lines[-1][0] if lines else None
        if last and piece.baseline - last.baseline < _SAME_LINE * max(piece.size_px, last.size_px):
            lines[-1].append(piece)
        else:
            lines.append([piece])
    return [_joined(line, spaces, spaces_drawn) for line in lines]


def _pieces(glyphs: Iterable[Glyph]) -> tuple[list[InkWord], list[Glyph]]:
    """Runs of touching glyphs, in drawing order. Fallback fonts and bidi draw a word in several."""
    pieces: list[InkWord] = []
    spaces: list[Glyph] = []
    piece = None
    for glyph in glyphs:
        if glyph.left >= glyph.right:
            if glyph.text.isspace():
                spaces.append(glyph)
                piece = None
            continue
        size = glyph.span.size_px
        if piece is not None:
            gap, drop = glyph.start - piece.end, abs(glyph.baseline - piece.baseline)
            if -_KERNING * size < gap < _TOUCHING * size and drop < _SAME_LINE * size:
                piece.glyphs.append(glyph)
                piece.end = max(piece.end, glyph.end)
                continue
            if abs(gap) < size and drop < size and (glyph.start == glyph.end or piece.start == piece.end):
                piece.glyphs.append(glyph)  # a combining mark, drawn after or before its letter
                if glyph.start != glyph.end:
                    piece.start, piece.end, piece.baseline = glyph.start, glyph.end, glyph.baseline
                continue
        piece = InkWord([glyph], glyph.start, glyph.end, glyph.baseline, size)
        pieces.append(piece)
    return pieces, spaces


def _joined(line: list[InkWord], spaces: list[Glyph], spaces_drawn: bool) -> list[InkWord]:
    line.sort(key=lambda piece: piece.start)
    first = line[0]
    breaks = [(s.start + s.end) / 2 for s in spaces if abs(s.baseline - first.baseline) < 0.6 * first.size_px]
    widest = _WIDEST_TRACKING if spaces_drawn else _GUESSED_SPACE + _tracking(line)
    words = [first]
    for piece in line[1:]:
        word = words[-1]
        gap = (piece.start - word.end) / min(piece.size_px, word.size_px)
        if gap > widest or (gap > 0.04 and any(word.end - 1 < at < piece.start + 1 for at in breaks)):
            words.append(piece)
        elif spaces_drawn or not _overprints(piece, word):
            word.glyphs += piece.glyphs
            word.end = max(word.end, piece.end)
    for word in words:
        measure(word)
    return words


def _overprints(piece: InkWord, word: InkWord) -> bool:
    """Some writers embolden or shadow text by drawing it twice."""
    count = len(piece.glyphs)
    same = [g.text for g in piece.glyphs] == [g.text for g in word.glyphs[-count:]]
    return same and abs(piece.start - word.glyphs[-count].start) < _TOUCHING * piece.size_px


def _tracking(line: list[InkWord]) -> float:
    """The letter-spacing of a line that is set letter by letter."""
    letters = [
        a for a in range(len(line) - 1) if len(line[a].glyphs) == 1 and line[a].glyphs[0].text.isalpha()
    ]
    if len(letters) < max(4, 0.7 * len(line)):
        return 0
    return min(0.4, median((line[a + 1].start - line[a].end) / line[a].size_px for a in letters))


def outline(glyphs: list[Glyph]) -> Outline:
    """The rectangle that hugs the glyphs' ink, on the page."""
    _, _, _, _, lefts, tops, rights, bottoms, spans = zip(*glyphs, strict=True)
    left, top, right, bottom = min(lefts), min(tops), max(rights), max(bottoms)
    x, y = spans[0].direction
    corners = (left, top), (right, top), (right, bottom), (left, bottom)
    return [[u * x - v * y, u * y + v * x] for u, v in corners]


def measure(word: InkWord) -> None:
    word.quad = outline(word.glyphs)
    xs, ys = zip(*word.quad, strict=True)
    word.bounds = min(xs), min(ys), max(xs), max(ys)
