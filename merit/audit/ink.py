"""A flat page's labels against its pixels."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from merit.audit import legibility
from merit.audit.faults import Problem, quoted
from merit.audit.layer import UNSAID, Layer
from merit.audit.structure import quads_of, words_of
from merit.audit.text import inked
from merit.images import difference
from merit.model import Annotation, Mark, Pixels, Word

_SLACK_PX = 1  # ink may reach this far past its box
_WIDEST_GAP_PX = 2  # the tip of a thin stroke leaves no ink
_LOOSE = re.compile("[_\U0001f000-\U0001faff]")  # an underline swallows an underscore; an emoji has margins
_SHADOW_EM = 0.05  # shadows and emboldening draw past the glyphs' outlines
_SECOND_STRIKE_EM = 0.13
_PLAIN_INK = 24  # levels; fainter text outside all boxes may be rightly left out as invisible
_REDRAWN = 64  # levels by which another release of MuPDF may shade the edge of a glyph differently
_LEAST_PIXELS = 3
_FAIR_PART = 0.35  # of a character's box; a full stop fills little of it
_NO_TEXT = ("picture", "lettering", "stamp")  # text of the PDF in such an area must still be labelled
_ACCENTS = re.compile("[`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛]")
_LEAST_CONTRAST = 2  # standard deviation, in levels
# Loose accents, and scripts from Hebrew on: a PDF may hold their characters out of place or order.
_SHAPED = re.compile("[\u0300-\u036f\u0590-\u1cff\u2e80-\ufaff\ufb1d-\U0010ffff]")


def blank_problems(words: list[Word], image: Pixels) -> Iterator[Problem]:
    """All that can be said without a text layer: something is in each box."""
    for word in words:
        left, top, right, bottom = word["box"]
        crop = image[max(0, top - 1) : bottom + 1, max(0, left - 1) : right + 1]
        if cv2.meanStdDev(crop)[1].max() < _LEAST_CONTRAST:
            yield "ink", f"the box {word['box']} of {quoted(word['text'])} holds no ink"


def ink_problems(annotation: Annotation, image: Pixels, layer: Layer, *, own_pdf: bool) -> Iterator[Problem]:
    if layer.image.shape != image.shape:
        yield "ink", "the image and its PDF differ in size"
        return
    yield from _image_problems(annotation["marks"], image, layer)
    every = words_of(annotation)
    words, unpainted = [word for word in every if "outlined" not in word], []
    for word in words:
        gap_px = _gap_px(word, layer.ink)
        if "read" in word or (gap_px is None and not own_pdf and not _is_painted(word, layer)):
            unpainted.append(word)
        elif gap_px is None:
            yield "ink", f"the box {word['box']} of {quoted(word['text'])} holds no text ink"
        elif gap_px > _widest_gap_px(word):
            yield "ink", f"the box {word['box']} of {quoted(word['text'])} is {gap_px:.0f} px off its ink"
    yield from blank_problems(unpainted + [word for word in every if "outlined" in word], image)
    yield from legibility.cut_problems(unpainted, every, image)
    yield from legibility.character_problems(every)
    yield from legibility.unlabelled_problems(annotation, layer)
    owned = _characters_in(words, layer)
    owners = np.bincount(np.concatenate([np.empty(0, int), *owned]), minlength=len(layer.characters))
    for word, own in zip(words, owned, strict=True):
        if not (_nearby if "read" in word else _spelt)(word["text"], own.tolist(), owners, layer):
            drawn = "".join(layer.characters[index] for index in own)
            yield "ink", f"the box {word['box']} of {quoted(word['text'])} holds {quoted(drawn)}"
    unread = {id(word) for word in unpainted}
    painted = [(word, own) for word, own in zip(words, owned, strict=True) if id(word) not in unread]
    yield from legibility.unreadable_problems(
        [word for word, _ in painted], [own for _, own in painted], layer
    )
    yield from _stray_problems(
        annotation, layer, list(zip(words, owned, strict=True)), np.flatnonzero(owners == 0)
    )


def _image_problems(marks: list[Mark], image: Pixels, layer: Layer) -> Iterator[Problem]:
    """The image is the PDF's page, and darker only under its stamps and signatures."""
    changed = difference(image, layer.image)
    areas = [np.s_[mark["box"][1] : mark["box"][3], mark["box"][0] : mark["box"][2]] for mark in marks]
    for mark, area in zip(marks, areas, strict=True):
        # A QR code is in the PDF. Other marks are pressed on later, and show unless their ground is dark.
        if mark["kind"] == "qr":
            shows = cv2.meanStdDev(image[area])[1].max() > _REDRAWN / 2
        else:
            shows = changed[area].any() or layer.image[area].max() <= _REDRAWN
        if not shows:
            yield "ink", f"the box {mark['box']} of a {mark['kind']} holds none of its ink"
    for area in areas:
        changed[area] = cv2.cvtColor(cv2.subtract(image[area], layer.image[area]), cv2.COLOR_RGB2GRAY)
    wrong = cv2.threshold(changed, _REDRAWN, 255, cv2.THRESH_BINARY)[1]
    if cv2.countNonZero(wrong) >= _LEAST_PIXELS:
        yield "ink", f"the image differs from its PDF in {_bounds(wrong)}, which no mark explains"


def _bounds(mask: NDArray[np.generic]) -> list[int]:
    left, top, width, height = cv2.boundingRect(mask)  # type: ignore[arg-type]
    return [left, top, left + width, top + height]


def _widest_gap_px(word: Word) -> float:
    return _WIDEST_GAP_PX + (0.25 * (word["box"][3] - word["box"][1]) if _LOOSE.search(word["text"]) else 0)


def _is_painted(word: Word, layer: Layer) -> bool:
    """Whether the PDF paints the text there, so that it has to show. A scan's text layer is invisible."""
    middles = (layer.boxes_px[:, :2] + layer.boxes_px[:, 2:]) / 2
    inside = ((middles >= word["box"][:2]) & (middles <= word["box"][2:])).all(1)
    return bool(inside.any() and np.array(layer.painted)[inside].all() and layer.ink.any())


def _is_upright(word: Word) -> bool:
    """Along either side of the page."""
    (ax, ay), (bx, by), _, _ = word["quad"]
    return ax == bx or ay == by


def _gap_px(word: Word, ink: NDArray[np.uint8]) -> float | None:
    """The widest gap between a side of the word and the text ink inside it. None if there is no ink."""
    left, top, right, bottom = word["box"]
    crop = ink[top:bottom, left:right]
    x, y, width, height = cv2.boundingRect(crop)
    if not width:
        return None
    if _is_upright(word):
        return max(x, y, right - left - x - width, bottom - top - y - height)
    depths = _depths(np.array(word["quad"]), np.argwhere(crop)[:, ::-1] + (left + 0.5, top + 0.5))
    inside = depths[depths.min(1) > -1]
    return float(inside.min(0).max()) - 1 if len(inside) else None


def _depths(quad: NDArray[np.float64], points: NDArray[np.float64]) -> NDArray[np.float64]:
    """How far each point lies inside each side of a clockwise quad."""
    sides = np.roll(quad, -1, 0) - quad
    inward = sides[:, ::-1] * (-1, 1) / np.maximum(np.hypot(*sides.T), 1e-6)[:, None]
    return points @ inward.T - (quad * inward).sum(1)


def _characters_in(words: list[Word], layer: Layer) -> list[NDArray[np.intp]]:
    """For each word, the characters of which a fair part lies in it, in drawing order."""
    middles = (layer.boxes_px[:, :2] + layer.boxes_px[:, 2:]) / 2
    by_height = np.argsort(middles[:, 1])
    heights, boxes = middles[by_height, 1], layer.boxes_px[by_height]
    found, usual_px = [], np.median(layer.sizes_px or [0])
    for word, quad in zip(words, quads_of(words), strict=True):
        box = np.array(word["box"])
        size = box[2:] - box[:2]
        reach = max(size[1], usual_px)  # some fonts give a full stop the height of its line
        row = slice(*heights.searchsorted((box[1] - reach, box[3] + reach)))
        lows, highs = boxes[row, :2], boxes[row, 2:]
        overlap = np.minimum(highs, box[2:]) - np.maximum(lows, box[:2])
        own = np.sort(by_height[row][(overlap >= _FAIR_PART * np.minimum(highs - lows, size)).all(1)])
        found.append(own if _is_upright(word) else own[_depths(quad, middles[own]).min(1) > -3])
    return found


def _nearby(text: str, own: list[int], _: NDArray[np.intp], layer: Layer) -> bool:
    """An OCR layer's characters lie only roughly on their ink."""
    around = inked("".join(layer.characters[max(0, own[0] - len(text)) : own[-1] + len(text)])) if own else ""
    return Counter(inked(text)) <= Counter(around) or (not own and len(text) < 4)


def _unaccented(text: str) -> str:
    plain = unicodedata.normalize("NFKD", _ACCENTS.sub("", text)).replace("ı", "i").replace("ȷ", "j")
    return inked("".join(c for c in plain if not unicodedata.combining(c)))


def _struck_once(own: list[int], layer: Layer) -> list[int]:
    """Without the characters that lie on an equal one, for bold or a shadow."""
    kept: list[int] = []
    for index in own:
        twins = (other for other in kept if layer.characters[other] == layer.characters[index])
        reach = _SECOND_STRIKE_EM * layer.sizes_px[index]
        if not any(np.abs(layer.boxes_px[other] - layer.boxes_px[index]).max() < reach for other in twins):
            kept.append(index)
    return kept


def _spelt(text: str, own: list[int], owners: NDArray[np.intp], layer: Layer) -> bool:
    wanted = inked(text)
    drawn = inked("".join([layer.characters[index] for index in own]))
    if wanted == drawn:
        return True
    if (once := _struck_once(own, layer)) != own:
        return _spelt(text, once, owners, layer)
    raw = "".join(layer.characters[index] for index in own)
    if _ACCENTS.search(raw) and _unaccented(text) == _unaccented(raw) and wanted != _unaccented(text):
        return True
    if UNSAID in raw and re.fullmatch(re.escape(drawn).replace(UNSAID, ".{1,3}"), wanted):
        return True
    around = "".join(layer.characters[max(0, own[0] - 4) : own[-1] + 5]) if own else ""
    raised = all(unicodedata.category(c) in ("Lm", "Pi", "Pf") for c in Counter(wanted) - Counter(drawn))
    if raised and drawn and drawn in wanted and wanted in inked(around):
        return True  # a slanted apostrophe's ink lies beside its advance
    if _SHAPED.search(around):
        return set(wanted) <= set(inked(around)) and len(own) * 3 >= len(wanted)
    # Other text may cross the box: a watermark, a shadow, text under a cover, a neighbour's tail.
    runs = defaultdict(list)
    for index in own:
        runs[layer.runs[index]].append(index)
    for group in (own, *runs.values()):
        spelt = inked("".join(layer.characters[index] for index in group))
        alone = inked("".join(layer.characters[index] for index in group if owners[index] == 1))
        if (wanted in spelt or (not wanted.isascii() and Counter(wanted) <= Counter(spelt))) and (
            Counter(alone) <= Counter(wanted)
        ):
            return True
    return False


def _stray_problems(
    annotation: Annotation,
    layer: Layer,
    owned: list[tuple[Word, NDArray[np.intp]]],
    unowned: NDArray[np.intp],
) -> Iterator[Problem]:
    """Text ink that is neither in a word's box nor part of a hidden word."""
    stray = cv2.threshold(layer.ink, _PLAIN_INK, 255, cv2.THRESH_BINARY)[1]
    for area in annotation.get("ignore", []):
        if area["reason"] not in _NO_TEXT:
            _erase(stray, area["box"], _SLACK_PX + 1)
    for word, own in owned:
        slack = _SLACK_PX + (int(_SHADOW_EM * layer.sizes_px[own[0]]) if len(own) else 0)
        if _is_upright(word):
            _erase(stray, word["box"], slack)
        else:
            outline = np.round(np.array(word["quad"]) - 0.5).astype(np.int32)
            cv2.fillConvexPoly(stray, outline, (0,))
            cv2.polylines(stray, [outline], True, (0,), 2 * slack + 2)
    hidden = [word["text"] for word in annotation["hidden"]]
    for index in _hidden_characters(hidden, layer) if hidden else ():
        _erase(stray, layer.boxes_px[index].astype(int).tolist(), _SLACK_PX + 2)
    if cv2.countNonZero(stray) < _LEAST_PIXELS:
        return
    reach = max(3, stray.shape[1] // 200)  # joins the letters of a word
    _, _, patches, _ = cv2.connectedComponentsWithStats(cv2.dilate(stray, np.ones((3, reach), np.uint8)))
    middles = (layer.boxes_px[unowned, :2] + layer.boxes_px[unowned, 2:]) / 2
    for left, top, width, height, _ in patches[1:].tolist():
        if cv2.countNonZero(stray[top : top + height, left : left + width]) >= _LEAST_PIXELS:
            box = [left, top, left + width, top + height]
            inside = ((middles >= box[:2]) & (middles <= box[2:])).all(1)
            text = "".join(layer.characters[index] for index in unowned[inside])
            yield "ink", f"text ink at {box} is in no box" + (f": {quoted(text)}" if text else "")


def _erase(mask: NDArray[np.generic], box: list[int], slack: int) -> None:
    left, top, right, bottom = box
    mask[max(0, top - slack) : max(0, bottom + slack), max(0, left - slack) : max(0, right + slack)] = 0


def _hidden_characters(texts: list[str], layer: Layer) -> list[int]:
    """Where the hidden words stand in the text layer, in any order of their letters."""
    pieces = [(index, c) for index, character in enumerate(layer.characters) for c in inked(character)]
    letters, found = "".join(c for _, c in pieces), []
    for wanted in {"".join(sorted(inked(text))) for text in texts}:
        for start in range(len(letters) - len(wanted) + 1 if wanted else 0):
            if letters[start] in wanted and "".join(sorted(letters[start : start + len(wanted)])) == wanted:
                found += [index for index, _ in pieces[start : start + len(wanted)]]
    return found
