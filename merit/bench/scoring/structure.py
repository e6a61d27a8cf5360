"""Measures of structure: TEDS for tables, and COCO's mean average precision for regions."""

import html
import io
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Any

import lxml.html
from lxml import etree
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval
from table_recognition_metric import TEDS

from merit.bench.measures import Tally, plain
from merit.errors import MeritError

Found = tuple[str, tuple[float, ...], float, bool]  # a region's type, box and score, and if it is a crowd
_MOST_CELLS = 5_000  # of a predicted table: the time for its distance grows with the product of the two


def html_of(tokens: dict[str, Any]) -> str:
    """A table that PubTabNet's `html` spells in tokens."""
    cells = iter(tokens["cells"])
    parts = (
        html.escape("".join(next(cells)["tokens"])) + token if token == "</td>" else token
        for token in tokens["structure"]["tokens"]
    )
    return f"<table>{''.join(parts)}</table>"


def teds(true: str, predicted: str) -> dict[str, Tally]:
    """Tree edit distance similarity, with the cells' text and without."""
    wanted, given = _plain_table(true), _plain_table(predicted)
    return {
        name: Tally(max(0, TEDS(structure_only=bare)(given, wanted)), 1)
        for name, bare in (("teds", False), ("teds_structure", True))
    }


def _plain_table(text: str) -> str:
    """Its first table, as in PubTabNet: `td` for `th`, and every row in a section. Nothing if broken."""
    try:
        table = next(lxml.html.document_fromstring(text).iter("table"))
        cells = list(table.iter("td", "th"))
        for cell in cells:
            spans = {name: str(int(cell.get(name, 1))) for name in ("rowspan", "colspan")}
            for line_break in cell.iter("br"):
                line_break.text = " "
            words = plain(cell.text_content())
            cell.clear()
            cell.tag, cell.text = "td", words
            cell.attrib.update(spans)
    except (etree.LxmlError, StopIteration, ValueError):
        return ""
    if len(cells) > _MOST_CELLS:
        raise MeritError(f"its table has more than the limit of {_MOST_CELLS:,} cells")
    if loose := table.findall("tr"):
        etree.SubElement(table, "tbody").extend(loose)
    return f"<html><body>{lxml.html.tostring(table, encoding='unicode', with_tail=False)}</body></html>"


@dataclass(frozen=True)
class Detections:
    """The true and the predicted regions of some images. Precision does not add up, so they are kept."""

    images: tuple[tuple[list[Found], list[Found]], ...] = ()

    @property
    def value(self) -> float | None:
        """mAP over the overlaps 0.5 to 0.95, and over the types that the images have."""
        types = sorted({kind for true, _ in self.images for kind, _, _, crowd in true if not crowd})
        if not types:
            return None
        with redirect_stdout(io.StringIO()):
            scoring = COCOeval(self._coco(0, types), self._coco(1, types), "bbox")
            scoring.params.areaRng, scoring.params.maxDets = scoring.params.areaRng[:1], [1000]
            scoring.evaluate()
            scoring.accumulate()
        return round(float(scoring.eval["precision"].mean()), 6)

    def _coco(self, side: int, types: list[str]) -> COCO:
        objects = [
            {
                "image_id": image,
                "category_id": types.index(kind),
                "bbox": [left, top, right - left, bottom - top],
                "area": max(0, right - left) * max(0, bottom - top),
                "iscrowd": int(crowd),
                "score": score,
            }
            for image, sides in enumerate(self.images)
            for kind, (left, top, right, bottom), score, crowd in sides[side]
            if kind in types
        ]
        coco = COCO()
        coco.dataset = {
            "images": [{"id": image} for image in range(len(self.images))],
            "categories": [{"id": number} for number in range(len(types))],
            "annotations": [one | {"id": number} for number, one in enumerate(objects, 1)],
        }
        coco.createIndex()
        return coco
