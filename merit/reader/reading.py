"""Read documents from images and PDFs."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, TypedDict, cast

import numpy as np

from merit.errors import MeritError, check_name
from merit.files import write_bytes
from merit.images import encode_jpeg
from merit.model import Annotation, Pixels
from merit.reader import checks, invoices, parsing
from merit.reader.fields import Document, Entity
from merit.reader.files import files_in, pages_of
from merit.reader.pose import find_upright
from merit.reader.preprocessing import STEPS, prepared
from merit.reader.recognition import Recognition
from merit.reader.weights import Weights

PathLike = str | Path
Input = PathLike | Pixels


class PagePose(TypedDict):
    size_px: list[int]
    turn_degrees: int  # how far clockwise the text is turned


class Reading(TypedDict):
    """Of one document. `merit bench score` takes it as a prediction."""

    id: str
    fields: dict[str, parsing.FieldValue | None]
    gt_parse: dict[str, Any]
    checks: list[checks.Check]
    text: str
    form: list[Entity]  # as in a run, with a `confidence` and the number of its `page`
    marks: list[Entity]
    page: PagePose  # the first
    pages: list[PagePose]


class Reader:
    """Holds the networks, for reading many documents. `steps` are those of `preprocessing.STEPS` to take."""

    def __init__(
        self, folder: PathLike | None = None, steps: Collection[str] = (), threads: int | None = None
    ) -> None:
        self._steps = tuple(steps)
        for step in self._steps:
            check_name("step", step, STEPS)
        self._weights = Weights.load(Path(folder) if folder else None, threads)
        self._drawn: dict[str, dict[str, int]] = {}

    def read(self, image: Input | Sequence[Input], draw: PathLike | None = None) -> Reading:
        """One document: a file, RGB pixels, or a list of those as its pages.

        `draw` is a folder, which gets each page with what was read on it.
        """
        parts = [image] if isinstance(image, str | Path | np.ndarray) else list(image)
        if not parts:
            raise MeritError("a document needs at least one page")
        name = "pixels" if isinstance(parts[0], np.ndarray) else Path(parts[0]).as_posix()
        document, poses = Document(self._weights.fields), list[PagePose]()
        pages = chain.from_iterable(
            [one] if isinstance(one, np.ndarray) else pages_of(Path(one)) for one in parts
        )
        for number, pixels in enumerate(pages, 1):
            poses.append(self._add(pixels, number, document))
            if draw:
                _draw(pixels, document, number, self._picture_path(Path(draw), name, number))
        fields = parsing.singles(document) if self._weights.own_fields else {}
        is_invoice = invoices.reads_invoices(document)
        fields = (invoices.main_fields(document) if is_invoice else {}) | fields
        return {
            "id": name,
            "fields": {field: parsing.described(value) for field, value in fields.items()},
            "gt_parse": parsing.parse(document),
            "checks": checks.check(document.form),
            "text": text_of(document.form),
            "form": document.form,
            "marks": document.marks,
            "page": poses[0],
            "pages": poses,
        }

    def _picture_path(self, folder: Path, name: str, page: int) -> Path:
        """Files of one name, from several folders, are numbered."""
        stem = Path(name).stem
        namesakes = self._drawn.setdefault(stem, {})
        copy = namesakes.setdefault(name, len(namesakes) + 1)
        return folder / f"{stem}{f'-{copy}' * (copy > 1)}.page{page}.jpg"

    def _add(self, pixels: Pixels, number: int, document: Document) -> PagePose:
        if pixels.dtype != np.uint8 or pixels.shape[2:] != (3,) or not pixels.size:
            raise MeritError(
                f"pixels must be height x width x 3 of uint8 (got {pixels.shape} {pixels.dtype})"
            )
        weights, size = self._weights, list(pixels.shape[1::-1])
        grey, matrix = prepared(pixels, self._steps)
        found = find_upright(weights, grey)
        if not found:
            return {"size_px": size, "turn_degrees": 0}
        lines, back = (
            Recognition(weights.recogniser, weights.spelling, grey, found).lines(),
            np.linalg.inv(matrix),
        )
        for entity in document.add(
            lines + [[box] for box in found.checkboxes], size, back if self._steps else None
        ):
            entity["page"] = number
        x, y = back[:2, :2] @ sum((line[-1].ends_px[1] - line[0].ends_px[0] for line in lines), np.zeros(2))
        return {"size_px": size, "turn_degrees": round(float(np.degrees(np.arctan2(y, x))))}


def text_of(form: Iterable[Any]) -> str:
    return "".join(("" if entity.get("attached") else " ") + entity["text"] for entity in form).strip()


def _draw(pixels: Pixels, document: Document, number: int, path: Path) -> None:
    from merit.reader.drawing import drawn

    form, marks = ([one for one in own if one["page"] == number] for own in (document.form, document.marks))
    picture = drawn(pixels, cast(Annotation, {"form": form, "marks": marks}))
    write_bytes(path, encode_jpeg(picture, 90))


def documents(inputs: Sequence[PathLike], together: bool) -> list[list[Path]]:
    """The files of each."""
    files = files_in(list(map(Path, inputs)))
    return [files] if together else [[path] for path in files]


def read(
    image: Input | Sequence[PathLike],
    *,
    weights: PathLike | None = None,
    steps: Collection[str] = (),
    together: bool = False,
    draw: PathLike | None = None,
) -> Any:
    """The `Reading` of a file or of RGB pixels. A folder or a list gives a list, with one for each file.

    `together` takes all those files as the pages of one document.
    """
    reader = Reader(weights, steps)
    if isinstance(image, np.ndarray) or (isinstance(image, str | Path) and not Path(image).is_dir()):
        return reader.read(image, draw)
    inputs = [image] if isinstance(image, str | Path) else image
    readings = [reader.read(paths, draw) for paths in documents(inputs, together)]
    return readings[0] if together else readings
