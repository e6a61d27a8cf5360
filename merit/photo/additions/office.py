"""Choosing what is added to a page, and a blank place for it. What finds none is left out."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta

import cv2
import numpy as np
from numpy.random import Generator

from merit.digital.ink.gestures import circle, tick
from merit.digital.ink.handwriting import write
from merit.digital.ink.pen import Patch
from merit.digital.ink.placing import Place
from merit.digital.ink.writers import draw_writer
from merit.errors import DocumentError
from merit.geometry import around, boxes_around, corners_of
from merit.model import OTHER, Addition, Annotation, Entity, Mark, Page, Region, Scene, Word
from merit.photo import noise
from merit.photo.additions.lettering import Lettering, typeset
from merit.photo.colours import pick, table
from merit.photo.mesh import Array

_CELL_MM = 1.5  # of the map of blank places
_YEAR = re.compile(r"\b(?:19[5-9]|20[0-3])\d\b")
_AMOUNT = re.compile(r"\D{0,3}(\d{1,4}[.,]\d\d)\D{0,3}")


def add_to(page: Page, scene: Scene, rng: Generator) -> tuple[Page, list[Patch]]:
    """The page with its additions and their labels, and their ink alone."""
    wanted = [*(["fax"] if scene["light"] == "fax" else []), *scene.get("added", ())]
    office, annotation, patches = _Office(page, scene.get("language", "en"), rng), page.annotation, []
    makers: dict[Addition, Callable[[], Iterator[Lettering]]] = {
        "fax": office.fax_header,
        "stamp": office.stamps,
        "note": office.notes,
    }
    for kind, make in makers.items():
        for lettering in make() if kind in wanted else ():
            annotation = _labelled(annotation, lettering, kind)
            patches += lettering.patches
    image = page.image.copy()
    for patch in patches:
        patch.lay(image)
    return Page(image, annotation), patches


def _labelled(annotation: Annotation, lettering: Lettering, kind: Addition) -> Annotation:
    first = max((entity["id"] for entity in annotation["form"]), default=-1) + 1
    entities = [
        Entity(
            id=number,
            text=" ".join(word["text"] for word in words),
            box=around(word["box"] for word in words),
            label=OTHER,
            linking=[],
            words=words,
            added=kind,
        )
        for number, words in enumerate(lettering.lines, first)
    ]
    annotation = annotation | {"form": [*annotation["form"], *entities]}
    if lettering.outline:
        (box,) = boxes_around(np.array([lettering.outline]), annotation["page"]["size_px"])
        annotation["marks"] = [
            *annotation["marks"],
            Mark(kind="stamp", box=box, quad=lettering.outline, added=kind),
        ]
    if entities and "regions" in annotation:
        box, ids = around(entity["box"] for entity in entities), [entity["id"] for entity in entities]
        region = Region(
            id=len(annotation["regions"]), type="text", box=box, quad=corners_of(box), entities=ids
        )
        region["added"] = kind
        annotation["regions"] = [
            *annotation["regions"],
            region | {"type": "page_header"} if kind == "fax" else region,
        ]
    return annotation


class _Office:
    """Keeps track of where the page is still blank."""

    def __init__(self, page: Page, language: str, rng: Generator) -> None:
        self._rng, self._size_px = rng, page.annotation["page"]["size_px"]
        self._mm = self._size_px[0] / page.annotation["page"]["size_mm"][0]
        self._language = language[:2] if language[:2] in table("additions") else "en"
        self._wording = table("additions")[self._language]
        self._words = [word for entity in page.annotation["form"] for word in entity["words"]]
        # Not before the latest year that the page names.
        years = [int(year) for word in self._words for year in _YEAR.findall(word["text"])]
        self._day = date(max(years, default=int(rng.integers(1995, 2025))), 12, 1) + timedelta(
            int(rng.integers(300))
        )
        self._cell = cell = max(2, round(_CELL_MM * self._mm))
        darkest = cv2.erode(cv2.cvtColor(page.image, cv2.COLOR_RGB2GRAY), np.ones((cell, cell), np.uint8))
        self._taken = (darkest[cell // 2 :: cell, cell // 2 :: cell] < 215).astype(np.uint8)
        self._taken[[0, -1]] = self._taken[:, [0, -1]] = 1
        for word in self._words:
            self._take(word["box"])

    def _cells(self, box: Sequence[float]) -> tuple[slice, slice]:
        left, top, right, bottom = (max(0, int(side) // self._cell) for side in box)
        return np.s_[top : bottom + 1, left : right + 1]

    def _take(self, box: Sequence[float]) -> None:
        self._taken[self._cells(box)] = 1

    def _placed(
        self, lettering: Lettering, degrees: float, liking: Callable[[Array, Array], Array]
    ) -> Iterator[Lettering]:
        """In a blank place, drawn by `liking` of its x and y as shares of the page."""
        box = around(patch.box for patch in lettering.moved(degrees, np.zeros(2, int), self._size_px).patches)
        columns, rows = (np.subtract(box[2:], box[:2]) // self._cell + 2).tolist()
        sums = cv2.integral(self._taken)
        blank = (
            sums[rows:, columns:] - sums[:-rows, columns:] - sums[rows:, :-columns] + sums[:-rows, :-columns]
            == 0
        )
        y, x = np.nonzero(blank)
        if not len(x):
            return
        weights = liking((x + columns / 2) / self._taken.shape[1], (y + rows / 2) / len(self._taken))
        if not weights.any():
            return
        chosen = self._rng.choice(len(x), p=weights / weights.sum())
        corner_px = (np.array([x[chosen], y[chosen]]) + 0.5) * self._cell
        placed = lettering.moved(degrees, corner_px.astype(int) - box[:2], self._size_px)
        self._take(around(patch.box for patch in placed.patches))
        yield placed

    def _digits(self, count: int) -> str:
        return "".join(map(str, self._rng.integers(10, size=count)))

    def fax_header(self) -> Iterator[Lettering]:
        rng = self._rng
        clock = f"{rng.integers(7, 19):02}:{rng.integers(60):02}"
        parts = [
            f"{self._day:%d/%m/%Y} {clock}",
            pick(rng, ["FAX ", ""]) + f"555 01{self._digits(2)}",
            f"P.{rng.integers(1, 5):02}",
        ]
        size_px = min(rng.uniform(2.8, 3.6) * self._mm, self._size_px[0] / 32)
        gap = " " * max(2, int((self._size_px[0] * 0.8 / (0.6 * size_px) - len("".join(parts))) / 2))
        cover, lines = typeset([(gap.join(parts), pick(rng, ["cobo", "cour"]), size_px)], 1)
        (words,), ends = lines, np.cumsum([len(part.split()) for part in parts]).tolist()
        header = Lettering(
            [Patch(0, 0, cover, (0, 0, 0))], [words[a:b] for a, b in zip([0, *ends], ends, strict=False)]
        )
        return self._placed(header, 0, lambda _, y: np.exp(-200 * y) * (y < 0.06))

    def stamps(self) -> Iterator[Lettering]:
        rng, wording, mm = (
            self._rng,
            self._wording,
            self._mm * min(1, self._size_px[0] / self._mm / 110) ** 0.5,
        )
        if rng.random() < 0.35:  # a numbering machine's, along an edge
            lines = [
                (
                    self._digits(rng.integers(6, 11)),
                    pick(rng, ["tibo", "hebo", "cobo"]),
                    rng.uniform(4.6, 6.4) * mm,
                )
            ]
            upright = rng.random() < 0.6
            yield from self._placed(
                self._stamped(lines, framed=False),
                rng.normal(0 if upright else 90, 1.5),
                lambda x, y: np.exp(30 * np.abs(y - 0.45) + 3 * x if upright else 40 * x + 5 * y),
            )
            if rng.random() < 0.7:
                return
        face = pick(rng, ["hebo", "hebo", "tibo"])
        if rng.random() < 0.3:
            lines = [(pick(rng, wording["alone"]), face, rng.uniform(6, 10) * mm)]
        else:
            lines = [
                (pick(rng, wording["dated"]), face, rng.uniform(5, 7) * mm),
                (self._date(), "helv", 4.6 * mm),
            ]
            lines += [(pick(rng, wording["offices"]), face, 3.4 * mm)] * int(rng.random() < 0.45)
        stamp = self._stamped(lines, framed=rng.random() < 0.6)
        yield from self._placed(stamp, rng.normal(0, 9), lambda x, y: np.exp(2 * x - 3 * y))

    def _date(self) -> str:
        from babel.dates import format_date  # slow to import

        order = pick(self._rng, ["MMM dd yyyy", "dd MMM yyyy"]) if self._language == "en" else "dd MMM yyyy"
        return format_date(
            self._day, "yyyy-MM-dd" if self._language == "lt" else order, self._language
        ).upper()

    def _stamped(self, lines: list[tuple[str, str, float]], framed: bool) -> Lettering:
        """Rubber lands unevenly, and lays its ink in specks."""
        rng, mm = self._rng, self._mm
        cover, words = typeset(lines, round((2.2 if framed else 0.4) * mm) + 1)
        if framed:
            cv2.rectangle(
                cover,
                (0, 0),
                np.subtract(cover.shape[::-1], 1).tolist(),
                (255,),
                max(2, round(rng.uniform(0.6, 1.3) * mm)),
            )
        left, top, width, height = cv2.boundingRect(cover)
        pressure = (
            noise.smooth(rng, cover.shape, 12 * mm) * 0.1
            + noise.white(rng, cover.shape) * 0.13
            + rng.uniform(0.72, 0.95)
        )
        cover = noise.dimmed(noise.blurred(cover, 0.06 * mm), noise.as_bytes(pressure, cover.shape))
        red, green, blue = bytes.fromhex(pick(rng, table("colours")["inks"]["stamp"])[1:])
        return Lettering(
            [Patch(0, 0, cover, (red, green, blue))],
            words,
            corners_of([left, top, left + width, top + height]),
        )

    def notes(self) -> Iterator[Lettering]:
        """A reference, a word or an amount, and a ring or a tick at one of the page's amounts."""
        rng, dpi = self._rng, 25.4 * self._mm
        writer = draw_writer(int(rng.integers(1 << 48)), language=self._language)
        amounts = [word for word in self._words if _AMOUNT.fullmatch(word["text"]) and not word.get("hand")]
        if amounts and rng.random() < 0.45:
            _, top, right, bottom = box = pick(rng, amounts[len(amounts) // 2 :])["box"]
            beside = [right + 3.5 * self._mm, top - self._mm, right + 8 * self._mm, bottom + self._mm]
            ticked = rng.random() < 0.5 and not self._taken[self._cells(beside)].any()
            patch = tick(beside, writer, dpi, rng) if ticked else circle(box, writer, dpi, rng)
            self._take(patch.box)
            yield Lettering([patch])
        remark = pick(rng, self._wording["notes"])
        texts = [self._digits(rng.integers(4, 9))] * 2 + [
            remark,
            f"{remark} {self._day.day}/{self._day.month}",
        ]
        texts += [_AMOUNT.sub(r"\1", word["text"]) for word in amounts[-1:]]
        room = Place([side * self._mm for side in (10, 10, 75, 21)])
        try:
            writing = write(
                pick(rng, texts), room, writer, dpi, rng, [round(100 * self._mm)] * 2, characters=True
            )
        except DocumentError:  # an amount in digits that no writer here knows
            return
        lines: list[list[Word]] = [[inked.word for inked in line] for line in writing.lines]
        yield from self._placed(
            Lettering(writing.patches, lines), rng.normal(-3, 6), lambda _, y: np.exp(9 * np.abs(y - 0.56))
        )
