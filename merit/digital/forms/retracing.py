"""Write a Word template's values by hand.

The document is laid out and labelled as if typed. Then the type of these values is taken out of the PDF, and
each of their lines is written where it stood, in the room that the page leaves around it.
"""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pymupdf
from isal import isal_zlib
from numpy.typing import NDArray

from merit.blanks.settings import Blank
from merit.digital.docx.marked import Ink
from merit.digital.forms.filler import Filler, naming
from merit.digital.forms.overlay import Overlay
from merit.digital.ink.placing import Place
from merit.digital.pdf.raster import rasterise, scale_for
from merit.errors import DocumentError
from merit.geometry import around
from merit.model import Entity, Pixels

_TEXT = re.compile(rb"(?<![\d.])([\d.]+) ([\d.]+) ([\d.]+) rg\b|\bBT\b.*?\bET\b", re.DOTALL)
_LIGHT = 150  # type this light stands on a dark ground, where a pen would not show
_EDGE = 25  # levels by which print differs from the ground
_MARGIN_MM, _TALLEST_MM, _GAP_MM = 10, 7.5, 1


@dataclass(frozen=True)
class Typesetting:
    """The field that each text object of each content stream prints."""

    fields: dict[int, list[str | None]]
    texts: dict[str, str]  # of the fields that a pen can show


def note_typesetting(
    pdf: pymupdf.Document, inks: Mapping[int, Ink], true_colours: Mapping[int, int]
) -> Typesetting:
    """Call while the PDF still has its marker colours."""
    streams = {
        xref for page in pdf.pages() for xref in (*page.get_contents(), *(x[0] for x in page.get_xobjects()))
    }
    fields: dict[int, list[str | None]] = {xref: [] for xref in streams}
    for xref, printed in fields.items():
        ink = None
        for match in _TEXT.finditer(pdf.xref_stream(xref)):
            if match[1]:
                ink = inks.get(int.from_bytes(round(float(level) * 255) for level in match.groups()))
            else:
                printed.append(ink.stretch.field if ink else None)
    texts: dict[str, str] = {}
    for ink in inks.values():
        if ink.stretch.field:
            texts[ink.stretch.field] = texts.get(ink.stretch.field, "") + " " + ink.stretch.text
    for marker, ink in inks.items():
        if sum(true_colours[marker].to_bytes(3)) > 3 * _LIGHT:
            texts.pop(ink.stretch.field or "", None)
    return Typesetting(fields, texts)


def retrace(
    pdf: pymupdf.Document,
    typesetting: Typesetting,
    overlays: list[Overlay],
    blanks: list[list[Blank]],
    filler: Filler,
    dpi: int,
) -> None:
    chosen = {field for field, text in typesetting.texts.items() if filler.by_hand(field, text)}
    for xref, fields in typesetting.fields.items():
        if chosen.intersection(fields):
            _lift(pdf, xref, [field in chosen for field in fields])
    for page, overlay, taken in zip(pdf.pages(), overlays, blanks, strict=True):
        entities = [entity for entity in overlay.page.annotation["form"] if entity.get("field") in chosen]
        if not entities:
            continue
        image, bare = overlay.page.image, rasterise(page, scale_for(page, dpi))
        for entity in entities:
            area = np.s_[entity["box"][1] : entity["box"][3], entity["box"][0] : entity["box"][2]]
            if np.array_equal(image[area], bare[area]):
                raise DocumentError(f"'{entity['field']}' is drawn as a shape, and cannot be written by hand")
        image[:] = bare
        others = np.array(
            [*(entity["box"] for entity in entities), *(np.multiply(b.box_mm, dpi / 25.4) for b in taken)],
            int,
        )
        places = [
            _place(entity, bare, np.delete(others, at, 0), dpi / 25.4) for at, entity in enumerate(entities)
        ]
        for entity, place in zip(entities, _evened(entities, places), strict=True):
            with naming(entity["field"], entity["text"]):
                lines = filler.write(entity["field"], entity["text"], place, overlay, hand=True)
            entity["words"] = words = [word for line in lines for word in line]
            entity["text"], entity["box"] = (
                " ".join(w["text"] for w in words),
                around(w["box"] for w in words),
            )


def _lift(pdf: pymupdf.Document, xref: int, goes: list[bool]) -> None:
    each = iter(goes)
    content = _TEXT.sub(lambda match: b"" if not match[1] and next(each) else match[0], pdf.xref_stream(xref))
    pdf.update_stream(xref, isal_zlib.compress(content, 0), compress=False)
    pdf.xref_set_key(xref, "Filter", "/FlateDecode")


def _place(entity: Entity, bare: Pixels, others: NDArray[np.int_], px_per_mm: float) -> Place:
    quads = np.array([word["quad"] for word in entity["words"]])
    x, y = quads[0, 1] - quads[0, 0]
    if y or x < 0:  # turned type leaves just its own room
        along = np.array([x, y]) / math.hypot(x, y)
        axes = np.array([along, (-along[1], along[0])])
        level = quads.reshape(-1, 2) @ axes.T
        low, size = level.min(0) - (0, px_per_mm), np.ptp(level, axis=0) + px_per_mm * np.array([1, 1.5])
        return Place(
            [*low @ axes, *low @ axes + size], turn_degrees=math.degrees(math.atan2(y, x)), one_line=True
        )

    left, top, right, bottom = entity["box"]
    descends = any(letter in "gjpqy,;()/@" for letter in entity["text"])
    baseline = bottom - round(0.22 * (bottom - top)) * descends
    ground = np.median(bare[top:bottom:2, left:right:4].reshape(-1, 3), axis=0).astype(np.int16)

    def printed(area: Pixels) -> NDArray[np.bool_]:
        return (
            np.asarray(np.abs(area - ground).max(2) > _EDGE) if area.size else np.zeros(area.shape[:2], bool)
        )

    # Sideways, up to the next print or value. Leader dots and underlines lie lower than this band.
    band = min(top, baseline - round(1.5 * px_per_mm)), baseline - round(0.6 * px_per_mm)
    walls = printed(bare[max(0, band[0]) : max(1, band[1])]).any(0)
    for other in others[(others[:, 1] < band[1]) & (others[:, 3] > band[0])]:
        # Two values share the gap between them.
        walls[
            (other[0] + right) // 2 if other[0] >= right else other[0] : (other[2] + left) // 2
            if other[2] <= left
            else other[2]
        ] = True
    margin = round(_MARGIN_MM * px_per_mm)
    walls[:margin] = walls[-margin:] = True
    before = max(0, _free(walls[:left][::-1]) - _GAP_MM * px_per_mm)
    after = max(0, _free(walls[right:]) - _GAP_MM * px_per_mm)
    slack = 2 * px_per_mm
    if abs(before - after) < slack < before:
        align, start, end = "centre", left - before, right + after
    elif after < 1.5 * slack < before - slack and "cell" in entity and "wrap" not in entity:
        align, start, end = "right", left - before, right + after
    else:
        align, start, end = "left", left - min(before, px_per_mm), right + after

    reach = round(_TALLEST_MM * px_per_mm)
    first = max(0, baseline - reach)
    rows = printed(bare[first : baseline + reach, left:right]).mean(1) > 0.03
    for other in others[
        (others[:, 0] < right + reach) & (others[:, 2] > left) & (others[:, 3] <= top + px_per_mm)
    ]:
        rows[: max(0, other[3] - first + round(0.9 * px_per_mm))] = True
    ceiling = min(top - 0.3 * px_per_mm, top - _free(rows[: top - first][::-1]))
    rule = _free(rows[baseline - first :])
    floor = baseline + (rule if rule < 1.8 * px_per_mm else 0.8 * px_per_mm)
    return Place([start, ceiling, end, floor], align=align, one_line=True)  # type: ignore[arg-type]


def _free(taken: NDArray[np.bool_]) -> int:
    return int(taken.argmax()) if taken.any() else len(taken)


def _evened(entities: list[Entity], places: list[Place]) -> list[Place]:
    """The lines of a wrapped value get the same room for each letter, so that they are written alike."""
    least: dict[int, tuple[float, float]] = {}
    for entity, place in zip(entities, places, strict=True):
        if "wrap" in entity:
            ratio, height = least.get(entity["wrap"][0], (math.inf, math.inf))
            room = (place.box[2] - place.box[0]) / (entity["box"][2] - entity["box"][0])
            least[entity["wrap"][0]] = min(ratio, room), min(height, place.box[3] - place.box[1])
    evened = []
    for entity, place in zip(entities, places, strict=True):
        if "wrap" in entity and place.align == "left" and not place.turn_degrees:
            (ratio, height), (left, _, right, bottom) = least[entity["wrap"][0]], place.box
            right = min(right, left + 1.1 * ratio * (entity["box"][2] - entity["box"][0]) + height)
            place = Place([left, bottom - height, right, bottom], one_line=True)
        evened.append(place)
    return evened
