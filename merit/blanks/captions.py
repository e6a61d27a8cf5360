"""Which of a form's printed words name each blank."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from merit.blanks.settings import Blank

Area = Sequence[float]  # left, top, right, bottom, in mm
_PHRASE_GAP = 1.6  # in heights of a word
_FURTHEST_MM = 70


class Printed(NamedTuple):
    text: str
    page: int
    box_mm: Area


def phrases(words: Iterable[Printed], blanks: Sequence[Area] = ()) -> list[list[Printed]]:
    """The words of one page in rows, cut at wide gaps and at blanks, line by line from the top."""
    rows: list[list[Printed]] = []
    for word in sorted(words, key=lambda word: word.box_mm[0]):
        row = next((row for row in reversed(rows) if _follows(row[-1], word, blanks)), None)
        if row is None:
            rows.append(row := [])
        row.append(word)
    lines: list[list[list[Printed]]] = []
    for row in sorted(rows, key=lambda row: row[0].box_mm[3]):
        if not lines or _shared(lines[-1][0][0].box_mm, row[0].box_mm, 1) <= 0:
            lines.append([])
        lines[-1].append(row)
    return [row for line in lines for row in sorted(line, key=lambda row: row[0].box_mm[0])]


def _follows(last: Printed, word: Printed, blanks: Sequence[Area]) -> bool:
    a, b = last.box_mm, word.box_mm
    low, high = sorted((a[3] - a[1], b[3] - b[1]))
    if _shared(a, b, 1) < 0.4 * low or not -low < b[0] - a[2] < _PHRASE_GAP * high:
        return False
    if last.text.endswith(":") and b[0] - a[2] > 0.8 * high:
        return False
    return not any(a[2] < (one[0] + one[2]) / 2 < b[0] and _shared(one, a, 1) > 0 for one in blanks)


def _shared(a: Area, b: Area, axis: int) -> float:
    return min(a[axis + 2], b[axis + 2]) - max(a[axis], b[axis])


def bounds(words: Sequence[Printed]) -> Area:
    lefts, tops, rights, bottoms = zip(*(word.box_mm for word in words), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def with_captions(blanks: list[Blank], words: Iterable[Printed]) -> list[Blank]:
    """The surest pairs are settled first. Blanks under one another share the head of their column."""
    pages: dict[int, list[Printed]] = defaultdict(list)
    for word in words:
        pages[word.page].append(word)
    captions: dict[int, str] = {}
    for page, printed in pages.items():
        own = {
            at: blank
            for at, blank in enumerate(blanks)
            if blank.page == page and abs(blank.turn_degrees) < 10
        }
        areas = [blank.box_mm for blank in own.values()]
        found = [(" ".join(word.text for word in row), bounds(row)) for row in phrases(printed, areas)]
        found = [(text, box) for text, box in found if any(map(str.isalnum, text))]
        pairs = [
            (cost + 25 * (not any(map(str.isalpha, text))), side, at, number)
            for at, blank in own.items()
            for number, (text, box) in enumerate(found)
            for cost, side in _costs(blank, text, box, areas)
        ]
        taken: set[int] = set()
        heads: dict[int, str] = {}
        for _, side, at, number in sorted(pairs):
            if at not in captions and number not in taken:
                captions[at] = found[number][0]
                taken.add(number)
                heads |= {at: captions[at]} if side == "above" else {}
        for at, blank in sorted(own.items(), key=lambda pair: pair[1].box_mm[1]):
            for other in () if at in captions else list(heads):
                upper, box = own[other].box_mm, blank.box_mm
                if abs(upper[0] - box[0]) + abs(upper[2] - box[2]) < 3 and -1 < box[1] - upper[3] < 4:
                    captions[at] = heads[at] = heads[other]
    return [
        blank.model_copy(update={"caption": captions[at]}) if at in captions and not blank.caption else blank
        for at, blank in enumerate(blanks)
    ]


def _costs(blank: Blank, text: str, box: Area, areas: Sequence[Area]) -> Iterator[tuple[float, str]]:
    """How unlikely it is that a phrase is the blank's caption, for each side that it could be on."""
    left, top, right, bottom = blank.box_mm
    is_square, leads = blank.kind == "checkbox", text.endswith((":", "?"))
    first = left + blank.indent_mm, top, right, top + min((bottom - top) / max(1, blank.lines), 12)
    if _shared(box, first, 1) > 0.4 * min(box[3] - box[1], bottom - top):
        before, after = first[0] - box[2], box[0] - right
        start, end = (box[2], first[0]) if before > after else (right, box[0])
        if max(before, after) < _FURTHEST_MM and not any(
            start < (one[0] + one[2]) / 2 < end and _shared(one, box, 1) > 0
            for one in areas
            if one != blank.box_mm
        ):
            if before > -1.5:
                yield (1 + before + 6 * leads if is_square else before * (0.04 if leads else 0.15)), "before"
            elif after > -1.5 and after < 15:
                yield (after if is_square else 12 + after + 20 * leads), "after"
            elif not is_square:
                yield 3 + abs(box[0] - left) / 5, "inside"
    elif _shared(box, blank.box_mm, 0) > 0 and box[0] > left - 25:
        aside = min(abs(box[0] - left), abs(box[0] + box[2] - left - right) / 2) / 5 + 8 * is_square
        if -3 < top - box[3] < 8:
            yield 3 + max(0, top - box[3]) + aside - 2 * leads, "above"
        elif -1 < box[1] - bottom < 4 and not leads:
            yield 3.5 + max(0, box[1] - bottom) + aside, "below"
