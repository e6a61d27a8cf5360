"""Annotations with regions, written by hand: each line is 30 px below the last, each letter 10 px wide."""

import json
from pathlib import Path

import cv2
import numpy as np

from merit.dataset.examples import Example
from merit.dataset.options import DatasetOptions
from merit.geometry import around, corners_of
from merit.images import encode_png
from merit.model import Document
from merit.run.folder import Sample

SIZE_PX = [1700, 2200]


def placed(box):
    return {"box": box, "quad": corners_of(box)}


class Draft:
    def __init__(self):
        self.form, self.regions, self.marks, self.top = [], [], [], 40

    def entity(self, text, left=100, **more):
        words = []
        for word in text.split():
            words.append({"text": word, **placed([left, self.top, left + 10 * len(word), self.top + 20])})
            left += 10 * len(word) + 10
        box = around(word["box"] for word in words)
        entity = {
            "id": len(self.form),
            "text": text,
            "box": box,
            "label": "other",
            "linking": [],
            "words": words,
        }
        self.form.append(entity | more)
        return entity["id"]

    def region(self, type, *lines, **more):
        """A line is a text, or a list of the arguments of its entities."""
        first, entities = self.top, []
        for line in lines:
            entities += [self.entity(**one) for one in ([{"text": line}] if isinstance(line, str) else line)]
            self.top += 30
        self.top += 30
        box = placed([100, first, 900, self.top - 10])
        self.regions.append({"id": len(self.regions), "type": type, **box, "entities": entities, **more})
        return self

    def table(self, *cells, heading=1):
        """Each cell is its text, row, column, rows and columns."""
        first, made = self.top, []
        for text, row, column, rows, columns in cells:
            left, self.top = 100 + 200 * column, first + 40 * row + 10
            box = placed([left, self.top - 10, left + 200 * columns, self.top - 10 + 40 * rows])
            about = {"row": row, "column": column, "rows": rows, "columns": columns, "header": row < heading}
            made.append(about | box | {"entities": [self.entity(text, left + 40)] if text else []})
        box = around(cell["box"] for cell in made)
        entities, self.top = [number for cell in made for number in cell["entities"]], box[3] + 30
        self.regions.append(
            {"id": len(self.regions), "type": "table", **placed(box), "entities": entities, "cells": made}
        )
        return self

    def checkbox(self, field, checked, left, top):
        self.marks.append(
            {
                "kind": "checkbox",
                "field": field,
                "checked": checked,
                **placed([left, top, left + 20, top + 20]),
            }
        )
        return self

    def annotation(self, **page):
        page = {"size_px": SIZE_PX} | page
        return {"form": self.form, "hidden": [], "marks": self.marks, "regions": self.regions, "page": page}

    def example(self, values=None, **options):
        sample = Sample(Document("a_000000", "a", 0, values or {}), "digital", 1, Path())
        return Example(None, sample, "train", self.annotation(), DatasetOptions(**options))

    def replace(self, sample):
        """Put it in a run, with an image that has its cells' rules and its words as grey bars."""
        image = np.full((*SIZE_PX[::-1], 3), 255, np.uint8)
        for cell in (cell for region in self.regions for cell in region.get("cells", ())):
            cv2.rectangle(image, cell["box"][:2], cell["box"][2:], (0, 0, 0))
        for left, top, right, bottom in (word["box"] for entity in self.form for word in entity["words"]):
            image[top:bottom, left:right] = 100
        sample.annotation_path.write_text(json.dumps(self.annotation(**sample.annotation()["page"])))
        sample.image_path.write_bytes(encode_png(image))


def price_list():
    return (
        Draft()
        .region("title", "Prices")
        .region("list_item", "• Net")
        .table(
            *[("Item", 0, 0, 2, 1), ("Price", 0, 1, 1, 2), ("Net", 1, 1, 1, 1), ("Gross", 1, 2, 1, 1)],
            *[("<Tea>", 2, 0, 1, 1), ("", 2, 1, 1, 1), ("3 & 4", 2, 2, 1, 1), ("9", 3, 2, 1, 1)],
            heading=2,
        )
    )
