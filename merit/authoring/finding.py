"""Find the blanks of a printed form in its pixels: squares, combs, boxes and rules to write on."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from merit.blanks.captions import Printed, with_captions
from merit.blanks.settings import Blank
from merit.model import Pixels

DPI = 254
_PX = 10  # in a millimetre
Mask = NDArray[np.uint8]
Box = tuple[int, int, int, int]

# All in pixels.
_SQUARE = 12, 75  # the inside of a checkbox
_CELL = 25, 95  # the width of a comb's cell
_LOWEST, _TALLEST = 30, 80  # a line of writing
_SHORTEST = 70  # a rule
_STROKE = 9  # the thickest line


@dataclass(frozen=True)
class _Sheet:
    ink: Mask
    level: Mask  # its horizontal lines
    upright: Mask
    other: Mask  # all else, without specks


def find_blanks(image: Pixels, words: list[Printed], page: int) -> tuple[list[Blank], list[Printed]]:
    """The blanks, with captions but no names, and those words that are no square or comb read as letters.

    `image` is at `DPI`. A crooked scan is straightened for the search, and its blanks get its turn.
    """
    sheet = _parted(image, words)
    slopes = [rule.slope for rule in _rules(sheet) for _ in range((rule.right - rule.left) // 100)]
    degrees = round(math.degrees(math.atan(np.median(slopes or [0]))), 2)
    level = words
    if degrees:
        matrix = cv2.getRotationMatrix2D((0, 0), degrees, 1)
        straight = cv2.warpAffine(image, matrix, image.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
        level = [word._replace(box_mm=_moved(word.box_mm, -degrees, 0.5)) for word in words]
        sheet = _parted(_mask(straight), level)
    blanks, ruled = _search(sheet, level, page)
    framed = [blank.box_mm for blank in blanks if blank.cells or blank.kind == "checkbox"]
    kept = [at for at, word in enumerate(level) if not any(_holds(box, word.box_mm) for box in framed)]
    level = [level[at] for at in kept]
    blanks = _joined(with_captions(blanks, level), ruled, level)
    turned = [
        {"box_mm": _moved(blank.box_mm, degrees, 0.5)}
        if blank.kind == "checkbox"
        else {
            "box_mm": _moved(blank.box_mm, degrees, 0),
            "turn_degrees": round(blank.turn_degrees + degrees, 1),
        }
        for blank in blanks
    ]
    return [b.model_copy(update=more) for b, more in zip(blanks, turned, strict=True)], [
        words[at] for at in kept
    ]


def _moved(box: Sequence[float], degrees: float, anchor: float) -> tuple[float, ...]:
    """Turn a box's top left (`anchor` 0) or its middle (0.5) clockwise about the page's corner."""
    point = complex(box[0] + anchor * (box[2] - box[0]), box[1] + anchor * (box[3] - box[1]))
    shift = point * cmath.rect(1, math.radians(degrees)) - point
    return tuple(round(side + by, 1) for side, by in zip(box, [shift.real, shift.imag] * 2, strict=True))


def _holds(box: Sequence[float], inner: Sequence[float]) -> bool:
    return box[0] < (inner[0] + inner[2]) / 2 < box[2] and box[1] < (inner[1] + inner[3]) / 2 < box[3]


def _joined(blanks: list[Blank], ruled: list[bool], words: list[Printed]) -> list[Blank]:
    """A rule goes on from the one above it, unless words stand between them."""
    joined: list[Blank] = []
    open_ended: list[int] = []
    for blank, is_rule in zip(blanks, ruled, strict=True):
        left, _, right, bottom = blank.box_mm
        for at in open_ended if is_rule and right - left > 45 else ():
            upper = joined[at]
            box = upper.box_mm
            step, pitch = bottom - box[3], (box[3] - box[1]) / upper.lines
            below = 3.5 < step < 12 and (upper.lines == 1 or abs(step - pitch) < 1.2)
            flush = abs(right - box[2]) < 5 and (
                abs(left - box[0]) < 3 or (upper.lines == 1 and left < box[0] < right - 25)
            )
            between = left - 70, box[3] + 0.5, right, bottom + 0.5
            if below and flush and not any(_holds(between, word.box_mm) for word in words):
                indent = round(box[0] - left, 1) if box[0] - left > 3 else upper.indent_mm
                area = (
                    min(left, box[0]),
                    max(0, bottom - 2 * step) if upper.lines == 1 else box[1],
                    right,
                    bottom,
                )
                more = {"box_mm": area, "lines": upper.lines + 1, "indent_mm": indent}
                joined[at] = upper.model_copy(update=more)
                break
        else:
            open_ended += [len(joined)] * is_rule
            joined.append(blank)
    return joined


def _search(sheet: _Sheet, words: list[Printed], page: int) -> tuple[list[Blank], list[bool]]:
    """In rows from the top, and whether each is a rule."""
    frames = _holes(_grown(sheet.level | sheet.upright, 3, 3), 0.8)
    taken = np.zeros_like(sheet.ink)
    found: list[tuple[Box, dict[str, Any]]] = []

    def take(box: Box, **about: Any) -> None:
        if taken[box[1] : box[3], box[0] : box[2]].mean() < 0.3:
            taken[max(0, box[1]) : box[3] + _STROKE, max(0, box[0] - 4) : box[2] + 4] = 1
            found.append((box, about))

    squares = list(_squares(sheet, words))
    small = [
        box for box in frames if _CELL[0] <= box[2] - box[0] <= _CELL[1] and _LOWEST <= box[3] - box[1] <= 130
    ]
    cells = [
        *squares,
        *(box for box in small if _is_clear(sheet, box) and not any(_meet(box, one) for one in squares)),
    ]
    for row in _rows_of(cells):
        if len(row) > 2 or (len(row) == 2 and row[0][3] - row[0][1] > 40):
            take((row[0][0], min(b[1] for b in row), row[-1][2], max(b[3] for b in row)), cells=len(row))
    for left, top, right, bottom in squares:
        take((left - 2, top - 2, right + 2, bottom + 2), kind="checkbox")
    rules = list(_rules(sheet))
    for rule in rules:
        for box, count in _open_combs(sheet, rule):
            take(box, cells=count)
    for frame in frames:
        if room := _room_in(sheet, frame, taken):
            take(room, lines=int(room[3] - room[1] < 2 * 60))
    for rule in rules:
        for box, degrees in _rooms_on(sheet, rule, frames):
            take(box, turn_degrees=degrees)
    found.sort(
        key=lambda pair: (pair[0][3] if "kind" in pair[1] else min(pair[0][3], pair[0][1] + 70), pair[0][0])
    )
    rows: list[list[Blank]] = []
    for box, about in found:
        blank = Blank(field="blank", page=page, box_mm=tuple(side / _PX for side in box), **about)
        if (
            rows
            and min(blank.box_mm[3], blank.box_mm[1] + 7)
            - min(rows[-1][0].box_mm[3], rows[-1][0].box_mm[1] + 7)
            < 2.5
        ):
            rows[-1].append(blank)
        else:
            rows.append([blank])
    blanks = [blank for row in rows for blank in sorted(row, key=lambda blank: blank.box_mm[0])]
    return blanks, ["turn_degrees" in blank.model_fields_set for blank in blanks]


def _block(width: int, height: int) -> Mask:
    return np.ones((height, width), np.uint8)


def _opened(mask: Mask, width: int, height: int) -> Mask:
    """What a block of this size fits into."""
    return _mask(cv2.morphologyEx(mask, cv2.MORPH_OPEN, _block(width, height)))


def _grown(mask: Mask, width: int, height: int) -> Mask:
    return _mask(cv2.dilate(mask, _block(width, height)))


def _mask(array: Any) -> Mask:
    return np.asarray(array, np.uint8)


def _parts(mask: Mask) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    _, numbers, stats, _ = cv2.connectedComponentsWithStats(mask)
    return np.asarray(numbers, np.int32), np.asarray(stats, np.int32)


def _parted(image: Pixels, words: list[Printed]) -> _Sheet:
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    # Against the ground nearby, so that pale rules and tinted or unevenly lit paper do alike.
    ground = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, _block(25, 25))
    ink = _mask((grey < 0.8 * ground) | (ground < 110))
    numbers, stats = _parts(ink)
    is_dot = stats[:, cv2.CC_STAT_HEIGHT] <= 7
    is_dot[0] = False
    leaders = cv2.morphologyEx(_grown(_mask(is_dot[numbers]), 1, 3), cv2.MORPH_CLOSE, _block(21, 1))
    leaders = _opened(_mask(leaders), _SHORTEST, 1)
    # Thickening a line first lets it be a little crooked, as in a scan.
    long = _opened(_grown(ink, 1, 3), 51, 1)
    thick = _grown(_opened(ink, 15, 15), 5, 5)
    level = (long | leaders) & ~thick
    upright = _opened(_grown(ink, 3, 1), 1, 29) & ~thick
    longer = _opened(upright, 1, 75)
    for word in words:  # a letter's stem is no line, and nor is the foot of a word in bold
        left, top, right, bottom = (max(0, round(side * _PX)) for side in word.box_mm)
        upright[top:bottom, left:right] = longer[top:bottom, left:right]
        level[top : top + (bottom - top) * 3 // 4, left:right] = 0
    numbers, stats = _parts(_mask(ink & ~_grown(level | upright, 5, 5)))
    is_print = (stats[:, cv2.CC_STAT_AREA] > 35) & (stats[:, cv2.CC_STAT_HEIGHT] > 7)
    is_print[0] = False
    other = _mask(is_print[numbers])
    for word in words:
        left, top, right, bottom = (max(0, round(side * _PX)) for side in word.box_mm)
        other[top + 2 : bottom - 2, left:right] = 1
    return _Sheet(ink, _mask(level), _mask(upright), other)


def _holes(lines: Any, least_fill: float) -> list[Box]:
    """The spaces that lines enclose, where they fill enough of their boxes."""
    contours, tree = cv2.findContours(lines, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    boxes = []
    for contour, (*_, parent) in zip(contours, tree[0] if contours else (), strict=True):
        left, top, width, height = cv2.boundingRect(contour)
        if (
            parent >= 0
            and min(width, height) >= _SQUARE[0]
            and cv2.contourArea(contour) > least_fill * (width - 1) * (height - 1)
        ):
            boxes.append((left, top, left + width, top + height))
    return boxes


def _meet(a: Box, b: Box) -> bool:
    return min(a[2], b[2]) > max(a[0], b[0]) and min(a[3], b[3]) > max(a[1], b[1])


def _is_clear(sheet: _Sheet, box: Box) -> bool:
    across, down = (box[2] - box[0]) // 5, (box[3] - box[1]) // 5
    return bool(sheet.ink[box[1] + down : box[3] - down, box[0] + across : box[2] - across].mean() < 0.04)


def _squares(sheet: _Sheet, words: list[Printed]) -> Iterator[Box]:
    """Empty squares, and the rings that are not a word's letter O."""
    worded = [word.box_mm for word in words if any(map(str.isalnum, word.text))]
    mended = cv2.morphologyEx(sheet.ink, cv2.MORPH_CLOSE, _block(3, 3))
    cornered = set(_holes(mended, 0.87))
    for box in _holes(mended, 0.72):
        left, top, right, bottom = box
        width, height = right - left, bottom - top
        if max(width, height) > _SQUARE[1] + 20 * (box in cornered) or not _is_clear(sheet, box):
            continue
        is_lettered = any(_holds(area, [side / _PX for side in box]) for area in worded)
        if box not in cornered:
            if 0.92 < width / height < 1.08 and width > 21 and not is_lettered:
                yield box
        elif 0.62 < width / height < 1.6 and (min(width, height) > 30 or _stands_alone(sheet, box)):
            yield box


def _stands_alone(sheet: _Sheet, box: Box) -> bool:
    """Whether there is a space on each side of its outline, as a letter D does not have."""
    rows = sheet.ink[box[1] : box[3]].any(0)
    sides = rows[max(0, box[0] - 18) : box[0]], rows[box[2] : box[2] + 18]
    return all(any(end - start >= 7 for start, end in _runs(~side)) for side in sides)


def _rows_of(cells: list[Box]) -> list[list[Box]]:
    """Cells of one size that stand side by side."""
    rows: list[list[Box]] = []
    for box in sorted(cells):
        for row in rows:
            last = row[-1]
            alike = (
                abs(box[1] - last[1]) + abs(box[3] - last[3]) < 12
                and abs(box[2] - box[0] - last[2] + last[0]) < 9
            )
            if alike and -5 < box[0] - last[2] < 20:
                row.append(box)
                break
        else:
            rows.append([box])
    return rows


@dataclass(frozen=True)
class _Rule:
    left: int
    right: int
    y: float  # at its left end
    slope: float

    def at(self, x: float) -> int:
        return round(self.y + self.slope * (x - self.left))

    def above(self, mask: Mask, height: int) -> Mask:
        """A strip along it, made level. Its last row lies just clear of the rule."""
        matrix = np.array([[1, 0, self.left], [self.slope, 1, self.y - height - 6]])
        size = self.right - self.left, height
        return _mask(
            cv2.warpAffine(
                mask, matrix, size, flags=cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP, borderValue=(1,)
            )
        )


def _rules(sheet: _Sheet) -> Iterator[_Rule]:
    numbers, stats = _parts(_mask(_grown(sheet.level, 25, 1)))
    for number, (left, top, width, height, area) in enumerate(stats.tolist()):
        if number and width >= _SHORTEST + 24 and area / width < _STROKE + 4:
            ys, xs = np.nonzero(numbers[top : top + height, left : left + width] == number)
            slope, y = np.polyfit(xs, ys, 1)
            yield _Rule(left + 12, left + width - 12, top + y, slope if abs(slope) * width > 4 else 0)


def _runs(flags: NDArray[np.bool_]) -> list[list[int]]:
    return list(np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2).tolist())


def _open_combs(sheet: _Sheet, rule: _Rule) -> Iterator[tuple[Box, int]]:
    """Evenly spaced teeth that stand on a rule."""
    teeth = [
        (start + end) // 2 for start, end in _runs(rule.above(sheet.ink, 7).all(0)) if end - start <= _STROKE
    ]
    steps = np.diff(teeth)
    for first, last in _runs(np.abs(np.diff(steps)) <= 3):
        step = steps[first]
        if last - first >= 2 and _CELL[0] <= step <= _CELL[1]:
            left, right = rule.left + teeth[first], rule.left + teeth[last + 1]
            # The outer cells may have no tooth on their far side.
            left -= step * (abs(left - step - rule.left) < 8)
            right += step * (abs(right + step - rule.right) < 8)
            box = left, rule.at(left) - min(70, round(1.25 * step)), right, rule.at(left)
            if not sheet.other[box[1] : box[3] - 18, left:right].any():
                yield box, round((right - left) / step)


def _room_in(sheet: _Sheet, frame: Box, taken: Mask) -> Box | None:
    """An empty box, or what a caption at its top or its left leaves of it."""
    left, top, right, bottom = frame
    inner = np.s_[top + 6 : bottom - 6, left + 6 : right - 6]
    if (
        right - left < 60
        or bottom - top < _LOWEST
        or taken[inner].mean() > 0.05
        or sheet.level[inner].sum() > 400
    ):
        return None
    used = sheet.other[inner]
    if not used.any():
        return frame
    x, y, width, height = cv2.boundingRect(used)
    if y < 25 and bottom - (top + y + height + 8) >= 36 and height < 90:
        return left, top + y + height + 8, right, bottom
    # Beside a caption, but not beside any short text, as in a table that is filled.
    if (
        x < 40
        and height < 60
        and right - (left + x + width) > 200
        and _ends_in_colon(sheet.ink[inner][y : y + height, : x + width + 12])
    ):
        return left + x + width + 20, top, right, bottom
    return None


def _ends_in_colon(line: Mask) -> bool:
    start, end = _runs(line.any(0))[-1] if line.any() else (0, 99)
    return end - start < 10 and len(_runs(line[:, start:end].any(1))) == 2


def _rooms_on(sheet: _Sheet, rule: _Rule, frames: list[Box]) -> Iterator[tuple[Box, float]]:
    """Each stretch of a rule with clear paper above it."""
    strip = rule.above(sheet.other | sheet.level | sheet.upright, _TALLEST)
    for start, end in _runs(~strip[-20:].any(0)):
        left, right, y = rule.left + start, rule.left + end, rule.at(rule.left + (start + end) / 2)
        sides = [box for box in frames if min(abs(y - box[1]), abs(y - box[3])) < 14]
        is_side = sum(max(0, min(right, box[2]) - max(left, box[0])) for box in sides) > 0.5 * (end - start)
        # A rule that mostly has words on it underlines them.
        if is_side or end - start < max(_SHORTEST, min(250, 0.4 * (rule.right - rule.left))):
            continue
        blocked = np.flatnonzero(strip[:, start:end].mean(1) > 0.04)
        height = _TALLEST - blocked[-1] + 3 if len(blocked) else _TALLEST
        if height < 45 and end - start > 1000:  # it parts two sections
            continue
        height = max(_LOWEST + 5, height)
        yield (
            (left, rule.at(left) - min(height, _TALLEST), right, rule.at(left)),
            round(math.degrees(math.atan(rule.slope)), 1),
        )
