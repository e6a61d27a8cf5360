"""From clusters of glyphs to words and lines, by geometry."""

import re
import unicodedata
from bisect import bisect
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from operator import attrgetter
from statistics import median

from merit.digital.pdf.glyphs import KERNING, TOUCHING, Cluster
from merit.geometry import Rect
from merit.model import Outline

# All in ems.
_SAME_LINE = 0.45  # superscripts stay on their line
_SUPERSCRIPT = 1.8  # the most that text is larger than its superscripts
_HIGHEST_MARK = 0.7  # a note's mark that touches a word belongs to it up to this height
_GUESSED_SPACE = 0.15
_WIDEST_TRACKING = 1.2
_NARROWEST_SPACE = 0.04  # joiners are drawn as spaces of no width

_ARABIC = re.compile("[\u0600-\u06ff\ufb50-\ufefc]")
_BOLD = re.compile("bold|black|heavy|demi|-medi|^..bx", re.IGNORECASE)


@dataclass(eq=False, slots=True)
class InkWord:
    """A word's inked clusters, from left to right along its line."""

    clusters: list[Cluster]
    start: float
    end: float
    baseline: float
    size_px: float
    text: str = ""
    quad: Outline = field(default_factory=list)
    bounds: Rect = (0, 0, 0, 0)
    read: bool = False  # it is from an OCR layer
    outlined: bool = False  # it is drawn as shapes

    @property
    def is_bold(self) -> bool:
        return bool(_BOLD.search(self.clusters[0].span.face.name))

    @property
    def is_stacked(self) -> bool:
        """Whether letters or digits stand over each other, as in a fraction: no line of text says that."""
        if len(self.clusters) < 2:
            return False
        own = [cluster for cluster in self.clusters if cluster.text.isalnum() and cluster.start < cluster.end]
        return any(
            min(a.end, b.end) - max(a.start, b.start) > 0.7 * min(a.end - a.start, b.end - b.start)
            and abs(a.baseline - b.baseline) > 0.3 * self.size_px
            and max(a.span.face.size_px, b.span.face.size_px) < 0.9 * self.size_px
            for a, b in (combinations(own, 2) if len(own) < 30 else pairwise(own))
        )

    def set_quad(self, quad: Outline) -> None:
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = self.quad = quad
        if ay == by and ax < bx:
            self.bounds = ax, ay, cx, cy
        else:
            self.bounds = min(ax, bx, cx, dx), min(ay, by, cy, dy), max(ax, bx, cx, dx), max(ay, by, cy, dy)


def lines_of(clusters: list[Cluster], *, spaces_drawn: bool) -> list[list[InkWord]]:
    """Lines from top to bottom, each with its words from left to right. All clusters share a direction.

    LibreOffice draws every space, so letter-spacing is never taken for one. Other writers only leave a gap.
    """
    pieces, spaces = _pieces(clusters)
    pieces.sort(key=attrgetter("baseline"))
    lines: list[list[InkWord]] = []
    for piece in pieces:
        if lines and _level(lines[-1][0], piece):
            lines[-1].append(piece)
        else:
            lines.append([piece])
    for upper, lower in pairwise(lines):
        _lower_marks(upper, lower)
    lines = [_joined(line, spaces, spaces_drawn) if len(line) > 1 else line for line in lines if line]
    for line in lines:
        for word in line:
            word.set_quad(outline(word.clusters))
    return lines


def _level(upper: InkWord, lower: InkWord) -> bool:
    """Whether two pieces are on one line. A large title must not swallow the small print under it."""
    small, large = sorted((upper.size_px, lower.size_px))
    return lower.baseline - upper.baseline < _SAME_LINE * min(large, _SUPERSCRIPT * small)


def _lower_marks(upper: list[InkWord], lower: list[InkWord]) -> None:
    """Move small, high marks to the line of the words that they touch."""
    size = max(piece.size_px for piece in lower)
    if lower[0].baseline - upper[-1].baseline > _HIGHEST_MARK * size:
        return
    for mark in [mark for mark in upper if any(_is_mark_on(mark, piece) for piece in lower)]:
        upper.remove(mark)
        lower.append(mark)


def _is_mark_on(mark: InkWord, piece: InkWord) -> bool:
    size, gap = piece.size_px, max(mark.start - piece.end, piece.start - mark.end)
    smaller = 0.35 * size < mark.size_px < 0.85 * size
    return (
        smaller
        and -KERNING * size < gap < _GUESSED_SPACE * size
        and piece.baseline - mark.baseline < _HIGHEST_MARK * size
    )


def _pieces(clusters: list[Cluster]) -> tuple[list[InkWord], list[Cluster]]:
    """Runs of touching clusters, in drawing order. Fallback fonts and bidi draw a word in several."""
    pieces: list[InkWord] = []
    spaces: list[Cluster] = []
    piece = None
    for cluster in clusters:
        text, start, end, baseline, left, _, right, _, span, _ = cluster
        if left >= right:
            if text.isspace():
                spaces.append(cluster)
                piece = None
            elif piece and text and unicodedata.category(text[0]) in ("Mn", "Mc"):
                # A font may draw two marks as one glyph, and leave the second one's glyph empty.
                piece.clusters[-1] = piece.clusters[-1]._replace(text=piece.clusters[-1].text + text)
            continue
        size = span.face.size_px
        if start == end and len(pieces) > 1 and _holds(pieces[-2], (left + right) / 2, baseline):
            pieces[-2].clusters.append(
                cluster
            )  # in small capitals an accent can come after the next word's start
            continue
        if piece is not None:
            gap, drop = start - piece.end, abs(baseline - piece.baseline)
            onward = start >= piece.start or start == end  # Arabic may be drawn from right to left
            if -KERNING * size < gap < TOUCHING * size and drop < _SAME_LINE * size and onward:
                piece.clusters.append(cluster)
                piece.end = max(piece.end, end)
                if size > 1.15 * piece.size_px:  # it began with a note's mark
                    piece.size_px, piece.baseline = size, baseline
                continue
            marks = (start == end and left < piece.end + _GUESSED_SPACE * size) or piece.start == piece.end
            if abs(gap) < size and drop < size and marks:
                piece.clusters.append(cluster)  # a combining mark, drawn after or before its letter
                if start != end:
                    piece.start, piece.end, piece.baseline = start, end, baseline
                continue
        piece = InkWord([cluster], start, end, baseline, size)
        pieces.append(piece)
    return pieces, spaces


def _holds(piece: InkWord, x: float, baseline: float) -> bool:
    return piece.start < x < piece.end and abs(baseline - piece.baseline) < _SAME_LINE * piece.size_px


def _joined(line: list[InkWord], spaces: list[Cluster], spaces_drawn: bool) -> list[InkWord]:
    line.sort(key=attrgetter("start"))
    main = max(line, key=attrgetter("size_px"))
    breaks = sorted(
        (s.start + s.end) / 2 for s in spaces if abs(s.baseline - main.baseline) < 0.6 * main.size_px
    )
    # Arabic letters join, so that its spaces can be narrower than any other script's.
    guessed = TOUCHING if _ARABIC.match(main.clusters[0].text) else _GUESSED_SPACE + _tracking(line)
    widest = _WIDEST_TRACKING if spaces_drawn else guessed
    words = [line[0]]
    for piece in line[1:]:
        word = words[-1]
        gap = (piece.start - word.end) / min(piece.size_px, word.size_px)
        spaced = bisect(breaks, word.end - 1) < bisect(breaks, piece.start + 1)
        if (
            gap > widest
            or (spaced and gap > _NARROWEST_SPACE)
            or (not spaces_drawn and _lies_over(piece, word))
        ):
            words.append(piece)
        else:
            word.clusters += piece.clusters
            word.end = max(word.end, piece.end)
            if piece.size_px > 1.15 * word.size_px:
                word.size_px, word.baseline = piece.size_px, piece.baseline
    return words


def _lies_over(piece: InkWord, word: InkWord) -> bool:
    """Whether one text is printed over another. A subscript under a superscript is not."""
    depth = (min(word.end, piece.end) - piece.start) / min(piece.size_px, word.size_px)
    size, before = (cluster.span.face.size_px for cluster in (piece.clusters[0], word.clusters[-1]))
    script = size < 0.85 * word.size_px or before < 0.85 * word.size_px
    return depth > 1 or (depth > KERNING and not script)


def _tracking(line: list[InkWord]) -> float:
    """The letter-spacing of a line that is set letter by letter."""
    texts = ["".join(cluster.text for cluster in piece.clusters) for piece in line[:-1]]
    letters = [index for index, text in enumerate(texts) if len(text) == 1 and text.isalpha()]
    if len(letters) < max(4, 0.7 * len(line)):
        return 0
    return min(0.4, median((line[i + 1].start - line[i].end) / line[i].size_px for i in letters))


def outline(clusters: list[Cluster]) -> Outline:
    """The rectangle that hugs the clusters' ink, on the page."""
    left, top, right, bottom = clusters[0][4:8]
    for other in clusters[1:]:
        left, top = min(left, other.left), min(top, other.top)
        right, bottom = max(right, other.right), max(bottom, other.bottom)
    corners = [[left, top], [right, top], [right, bottom], [left, bottom]]
    x, y = clusters[0].span.face.direction
    return corners if x == 1 and y == 0 else [[u * x - v * y, u * y + v * x] for u, v in corners]
