"""Print the documents of a PDF or scanned form. Its own words are read once, and no LibreOffice is needed."""

from collections import defaultdict

import cv2
import numpy as np
import orjson
import pymupdf

from merit.blanks.captions import Printed as PrintedWord
from merit.blanks.captions import phrases
from merit.blanks.settings import Blank, ReadWord
from merit.blanks.widgets import MM_PER_PT, PDF_ERRORS
from merit.digital.forms.entities import captions_of, connect, link_by_rules, single_out
from merit.digital.forms.filler import Filler, box_around
from merit.digital.forms.overlay import Overlay
from merit.digital.forms.regions import follow_captions, part_at_captions
from merit.digital.forms.sheets import empty_form, read_pages
from merit.digital.ink.stamps import load_stamp, press_stamps
from merit.digital.pdf.raster import rasterise, scale_for
from merit.digital.press import Printed
from merit.digital.structure import add_entities
from merit.digital.unlabelled import running_text
from merit.errors import DocumentError, MeritError
from merit.geometry import area_at, around, box_of, corners_of
from merit.model import OTHER, Annotation, Document, Entity, Page, PageInfo, Word
from merit.template import PageSettings, Template, settings_path

_EDGE_MM = 1  # a blank may reach this far past its page


class FormPress:
    def __init__(self, template: Template, settings: PageSettings) -> None:
        self.template, self._settings = template, settings
        self._stamps = [load_stamp(mark, settings.dpi) for mark in template.marks]
        self._blanks: dict[int, list[Blank]] = defaultdict(list)
        for blank in template.blanks:
            self._blanks[blank.page].append(blank)
        pdf = pymupdf.open(stream=empty_form(template.path), filetype="pdf")
        try:
            self._check_places(pdf)
            self._draw_missing_squares(pdf)
            self._pdf = pdf.tobytes(no_new_id=True)
            self.empty = self._read(pdf)
        except (DocumentError, *PDF_ERRORS) as error:
            raise MeritError(f"{template.path}: {error}") from None
        # For each page and blank, the id of the entity that names it.
        self.captions: list[list[int | None]] = []
        for number, page in enumerate(self.empty, 1):
            for text, label in template.static.items():
                single_out(page.annotation, text, None, label)
            found = captions_of(page.annotation, self._blanks[number], settings.dpi / 25.4)
            part_at_captions(page.annotation)
            self.captions.append([entity["id"] if entity else None for entity in found])
        self._annotations = [orjson.dumps(page.annotation) for page in self.empty]

    def _check_places(self, pdf: pymupdf.Document) -> None:
        things: list[Blank | ReadWord] = [*self.template.blanks, *self.template.words]
        for thing in things:
            what = thing.field if isinstance(thing, Blank) else thing.text
            name = f"{settings_path(self.template.path)}: '{what}'"
            if thing.page > pdf.page_count:
                raise MeritError(f"{name} is on page {thing.page}, and the form has {pdf.page_count}")
            size_mm = np.multiply(tuple(pdf[thing.page - 1].rect)[2:], MM_PER_PT)
            box = box_around(thing, 1) if isinstance(thing, Blank) else thing.box_mm
            if min(box) < -_EDGE_MM or (box[2:] > size_mm + _EDGE_MM).any():
                raise MeritError(f"{name} lies outside its page of {size_mm[0]:.0f} x {size_mm[1]:.0f} mm")

    def _draw_missing_squares(self, pdf: pymupdf.Document) -> None:
        """Some checkboxes show only in a viewer, which tints them."""
        for number, blanks in self._blanks.items():
            page, squares = pdf[number - 1], [b for b in blanks if b.kind == "checkbox" and not b.circle]
            image = rasterise(page, scale_for(page, 127)) if squares else np.empty(0)  # 5 pixels a millimetre
            for blank in squares:
                left, top, right, bottom = (max(0, round(5 * side)) for side in box_around(blank, 1))
                if (
                    cv2.meanStdDev(image[max(0, top - 4) : bottom + 4, max(0, left - 4) : right + 4])[1].max()
                    < 1
                ):
                    area = pymupdf.Rect(box_around(blank, 1 / MM_PER_PT)) * page.derotation_matrix
                    page.draw_rect(area, width=0.6)

    def _read(self, pdf: pymupdf.Document) -> list[Page]:
        listed: dict[int, list[PrintedWord]] = defaultdict(list)
        for word in self.template.words:
            listed[word.page].append(PrintedWord(word.text, word.page, word.box_mm))
        with_text = [number for number in range(1, pdf.page_count + 1) if number not in listed]
        hint = f"`merit template new --from` reads them into {settings_path(self.template.path).name}"
        sheets, empty = [pdf[number - 1] for number in with_text], Document("", self.template.name, 0, {})
        pages = dict(
            zip(with_text, read_pages(sheets, self.template, empty, self._settings, hint), strict=True)
        )
        pages |= {number: self._of_words(pdf[number - 1], words) for number, words in listed.items()}
        for number, page in pages.items():
            page.annotation["page"].update({"number": number, "count": len(pages)})
        return [pages[number] for number in sorted(pages)]

    def _of_words(self, sheet: pymupdf.Page, listed: list[PrintedWord]) -> Page:
        image, px_per_mm = rasterise(sheet, scale_for(sheet, self._settings.dpi)), self._settings.dpi / 25.4
        size_px = [image.shape[1], image.shape[0]]
        size_mm = [round(side * MM_PER_PT, 1) for side in (sheet.rect.width, sheet.rect.height)]
        info = PageInfo(
            document="", template=self.template.name, number=1, count=1, size_px=size_px, size_mm=size_mm
        )
        annotation, entities = Annotation(form=[], hidden=[], marks=[], page=info), []
        for row in phrases(listed, [blank.box_mm for blank in self._blanks[sheet.number + 1]]):
            boxes = [box_of([side * px_per_mm for side in word.box_mm], *size_px) for word in row]
            words = [
                Word(text=word.text, box=box, quad=corners_of(box), read=True)
                for word, box in zip(row, boxes, strict=True)
            ]
            text = " ".join(word.text for word in row)
            entities.append(Entity(id=0, text=text, box=around(boxes), label=OTHER, linking=[], words=words))
        add_entities(annotation, entities)
        annotation["regions"].sort(key=lambda region: region["entities"][0])  # a form is read line by line
        quads = [word["quad"] for entity in entities for word in entity["words"]]
        annotation["ignore"] = [
            area_at("lettering", corners_of(rect), size_px) for rect, _ in running_text(image, quads)
        ]
        return Page(image, annotation)

    def print(self, document: Document, seed: int) -> Printed:
        filler, pages = Filler(self.template, self._settings, document, seed), []
        filler.check_options(self.template.blanks)
        pdf = pymupdf.open(stream=self._pdf, filetype="pdf")
        for at, (empty, stored) in enumerate(zip(self.empty, self._annotations, strict=True)):
            pages.append(page := Page(empty.image.copy(), orjson.loads(stored)))
            annotation, overlay = page.annotation, Overlay(page)
            annotation["page"]["document"] = document.id
            captions = [
                None if number is None else annotation["form"][number] for number in self.captions[at]
            ]
            written = filler.fill(self._blanks[at + 1], overlay)
            add_entities(annotation, [entity for lines in written for entity in lines])
            for caption, lines in zip(captions, written, strict=True):
                if caption:
                    connect(caption, lines)
            link_by_rules(self.template, annotation["form"], written)
            follow_captions(annotation, written)
            overlay.add_to(pdf, at, self._settings.dpi)
            pages[at] = press_stamps(self._stamps, page, (*filler.key, "mark", at + 1))
        return Printed(bytes(pdf.tobytes(no_new_id=True)), pages)
