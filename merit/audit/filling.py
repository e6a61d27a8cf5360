"""What was filled into a page after it was printed: handwriting, typed values, ticks, signatures and codes.

The PDF holds these in one annotation, each tagged with its text or its field. They are checked here, against
the PDF and the record, and then taken off, which leaves a printed page for the other checks.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import cv2
import numpy as np
import pymupdf
from numpy.typing import NDArray

from merit.audit.faults import Problem, quoted
from merit.audit.text import caseless
from merit.fields import along
from merit.geometry import corners_of
from merit.model import Annotation, Area, Mark, Pixels
from merit.schema import asset

_TAGGED = re.compile(rb"/(\w+)<</Alt<feff([0-9a-f]*)>>>BDC q ([-\d.]+) 0 0 ([-\d.]+) ([-\d.]+) ([-\d.]+) cm ")
_DECODED = {
    "qr": "QRCode",
    "code128": "Code128",
    "ean13": "EAN13",
    "pdf417": "PDF417",
    "datamatrix": "DataMatrix",
}
_TAGS = {"checkbox": "Checkbox", "signature": "Signature"}  # of any other mark, it is Picture
_GAP_PX = 2
_REDRAWN = 64  # levels by which a renderer may differ
Thing = tuple[str, str, tuple[int, ...]]  # a tag, a text or a field, and a box


def take_off(
    sheet: pymupdf.Page, page: Annotation, image: Pixels, dpi: int, record: dict[str, Any]
) -> tuple[Annotation, Pixels, list[Problem]]:
    """The annotation and the image as they are without it, and its faults. `sheet` loses it too."""
    stamp = next((one for one in sheet.annots() if one.info["id"] == "merit-filling"), None)
    marks = [mark for mark in page["marks"] if "field" in mark]
    words = [word for entity in page["form"] for word in entity["words"]]
    if stamp is None and not marks and not any(word.get("hand") for word in words):
        return page, image, []
    things: Counter[Thing] = Counter()
    full = bare = render(sheet, dpi)
    if stamp is not None:
        things.update(_things(sheet.parent, stamp.xref))
        sheet.delete_annot(stamp)
        bare = render(sheet, dpi)
    if full.shape != image.shape:
        return page, image, []  # the other checks say so
    problems = list(
        _pixel_problems(things, {tuple(word["box"]): word["quad"] for word in words}, image, full, bare)
    )
    ticks = {name: box for tag, name, box in things if tag == "Tick"}

    def claim(thing: Thing) -> bool:
        things[thing] -= (found := things[thing] > 0)
        return found

    form = []
    for entity in page["form"]:
        printed = []
        for word in entity["words"]:
            if claim(("Hand" if word.get("hand") else "Typed", word["text"], tuple(word["box"]))):
                continue
            if word.get("hand"):
                problems.append(("ink", f"no {quoted(word['text'])} is handwritten in the box {word['box']}"))
            else:
                printed.append(word)
        form.append(entity | {"words": printed})
    areas = [area for area in page.get("ignore", []) if area["reason"] != "struck out"]
    for mark in marks:
        if claim((_TAGS.get(mark["kind"], "Picture"), mark["field"], tuple(mark["box"]))):
            problems += _mark_problems(mark, record, full, mark["field"] in ticks)
        elif mark["kind"] not in _TAGS and _is_picture(sheet, mark, dpi):
            problems += _mark_problems(mark, record, bare, False)
            areas.append(Area(reason="picture", box=mark["box"], quad=mark["quad"]))
        else:
            problems.append(
                ("ink", f"the {mark['kind']} of '{mark['field']}' is not in the box {mark['box']}")
            )
    struck = {tuple(area["box"]) for area in page.get("ignore", [])}
    for tag, text, box in +things:
        if tag != "Tick" and not (tag == "Struck" and box in struck):
            problems.append(
                ("ink", f"{quoted(text)} ({tag.lower()}) is at {list(box)}, and has no box there")
            )
    rest = page | {
        "form": form,
        "marks": [mark for mark in page["marks"] if "field" not in mark],
        "ignore": areas,
    }
    return rest, without(image, full, bare), problems


def without(image: Pixels, full: Pixels, bare: Pixels) -> Pixels:
    """The image without the filling. Whatever else it differs by from the PDF stays, such as a stamp."""
    if full is bare:
        return image
    return np.asarray(
        cv2.add(cv2.subtract(bare, cv2.subtract(full, image)), cv2.subtract(image, full)), np.uint8
    )


def render(sheet: pymupdf.Page, dpi: int) -> Pixels:
    pixmap = sheet.get_pixmap(matrix=pymupdf.Matrix(dpi / 72, dpi / 72), alpha=False)
    return np.frombuffer(pixmap.samples, np.uint8).reshape(pixmap.height, pixmap.width, 3)


def _things(pdf: pymupdf.Document, xref: int) -> Iterator[Thing]:
    content = pdf.xref_stream(int(pdf.xref_get_key(xref, "AP/N")[1].split()[0]))
    for tag, text, *numbers in _TAGGED.findall(content):
        width, height, left, bottom = map(float, numbers)
        box = tuple(map(round, (left, bottom + height, left + width, bottom)))
        yield tag.decode(), bytes.fromhex(text.decode()).decode("utf-16-be"), box


def _pixel_problems(
    things: Counter[Thing], quads: dict[tuple[int, ...], Any], image: Pixels, full: Pixels, bare: Pixels
) -> Iterator[Problem]:
    for tag, text, (left, top, right, bottom) in things:
        area = np.s_[top:bottom, left:right]
        if cv2.subtract(image[area], full[area]).max(initial=0) > _REDRAWN:
            yield (
                "ink",
                f"the image lacks some of {quoted(text)} ({tag.lower()}) at {[left, top, right, bottom]}",
            )
        if tag not in ("Checkbox", "Picture"):
            # Ink on black print does not show.
            inked = (full[area] != bare[area]).any(2) | (bare[area].max(2) < 128)
            box = left, top, right, bottom
            if not _reaches(np.array(quads.get(box, corners_of(box))) - (left, top), inked):
                yield (
                    "ink",
                    f"the ink of {quoted(text)} does not reach the sides of {[left, top, right, bottom]}",
                )


def _reaches(quad: NDArray[np.float64], inked: NDArray[np.bool_]) -> bool:
    """Whether ink comes near each side of a quad."""
    points = np.argwhere(inked)[:, ::-1] + 0.5
    sides = np.roll(quad, -1, 0) - quad
    normals = sides[:, ::-1] * (-1, 1) / np.hypot(*sides.T)[:, None]
    return bool((np.abs(points @ normals.T - (quad * normals).sum(1)).min(0, initial=9) <= _GAP_PX).all())


def _is_picture(sheet: pymupdf.Page, mark: Mark, dpi: int) -> bool:
    zoom = sheet.rotation_matrix * pymupdf.Matrix(dpi / 72, dpi / 72)
    boxes = [(pymupdf.Rect(info["bbox"]) & sheet.rect) * zoom for info in sheet.get_image_info()]
    return any(np.abs(np.subtract(tuple(box), mark["box"])).max() <= 1.5 for box in boxes)


def _mark_problems(mark: Mark, record: dict[str, Any], drawn: Pixels, has_tick: bool) -> Iterator[Problem]:
    kind, field = mark["kind"], mark["field"]
    value = _last_two(record, field)[1]
    if kind == "checkbox":
        state = "ticked" if mark.get("checked") else "empty"
        if mark.get("checked") is not has_tick:
            yield "ink", f"the checkbox of '{field}' is labelled {state}, and is not"
        elif _is_true(record, field) != has_tick:
            yield "values", f"the checkbox of '{field}' is {state}, and the blueprint says otherwise"
    elif not isinstance(value, str | int | float) or value == "":
        yield "values", f"the blueprint has no value '{field}' for its {kind}"
    elif kind in _DECODED:
        texts = _decoded(drawn, mark)
        if texts != [str(value)] and (
            texts or kind != "qr"
        ):  # a QR code is printed however fine it comes out
            reads = quoted(texts[0]) if texts else "nothing"
            yield "values", f"the {kind} of '{field}' reads {reads}, and the blueprint says {quoted(value)}"


def _decoded(drawn: Pixels, mark: Mark) -> list[str]:
    import zxingcpp

    left, top, right, bottom = mark["box"]
    crop = np.pad(drawn[top:bottom, left:right, 1], 12, constant_values=255)
    wanted = getattr(zxingcpp.BarcodeFormat, _DECODED[mark["kind"]])
    found = zxingcpp.read_barcodes(crop, wanted, text_mode=zxingcpp.TextMode.Plain)
    return list({code.text.zfill(13 if mark["kind"] == "ean13" else 0) for code in found})


def _last_two(record: dict[str, Any], field: str) -> list[Any]:
    """What holds the field, and its value. None stands for what the record lacks."""
    return [*along(record, field), *[None] * (field.count(".") + 1)][field.count(".") :][:2]


def _is_true(record: dict[str, Any], field: str) -> bool:
    """The last step of a checkbox's field may be one of the options that the step before it can hold."""
    holder, value = _last_two(record, field)
    option = field.rpartition(".")[2]
    if isinstance(holder, dict) or (isinstance(holder, list) and option.isdecimal()):
        return _says(value, "yes")
    return any(
        _says(option, "yes" if one else "no")
        if isinstance(one, bool)
        else letters(one) in (letters(option), letters(option.removeprefix("option_")))
        for one in (holder if isinstance(holder, list) else [holder])
        if one is not None
    )


def _says(value: Any, answer: str) -> bool:
    text, truths = str(value).strip().casefold(), asset("truths")
    if re.fullmatch(r"\d+([.,]\d+)?", text):
        return bool(text.strip("0.,")) == (answer == "yes")
    return text in truths["words"][answer] or text in truths["signs"][answer]


def letters(text: Any) -> str:
    return "".join(filter(str.isalnum, caseless(str(text)))) or str(text)
