"""The pages of the files and folders that are to be read."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
from PIL import ImageSequence

from merit.blanks.widgets import PDF_ERRORS, open_pdf
from merit.digital.pdf.raster import rasterise
from merit.errors import MeritError
from merit.files import MAX_PAGES
from merit.images import MAX_MEGAPIXELS, open_image, read_image
from merit.model import Pixels

LONGEST_PX = 30_000
PDF_DPI = 200
_MOST_PDF_PX = 5000  # a side; a poster is drawn more coarsely
_SUFFIXES = {".pdf", ".jpg", ".jpeg", ".png", ".tif", ".tiff", ".webp", ".bmp"}


def files_in(inputs: Sequence[Path]) -> list[Path]:
    """The files that are given, and the images and PDFs at any depth in the folders."""
    found = []
    for given in inputs:
        if not given.is_dir():
            found.append(given)
            continue
        inside = [
            path
            for path in sorted(given.rglob("*"))
            if path.suffix.lower() in _SUFFIXES and path.is_file()
            if not any(part.startswith(".") for part in path.relative_to(given).parts)
        ]
        if not inside:
            raise MeritError(f"{given}: holds no images or PDFs")
        found += inside
    return found


def pages_of(path: Path) -> Iterator[Pixels]:
    return _pdf_pages(path) if path.suffix.lower() == ".pdf" else _frames(path)


def _pdf_pages(path: Path) -> Iterator[Pixels]:
    """They are read from their pixels, whatever text they hold."""
    try:
        with open_pdf(path) as pdf:
            pdf.bake()  # so that what was filled in shows
            for page in pdf.pages():
                yield rasterise(page, min(PDF_DPI / 72, _MOST_PDF_PX / max(page.rect[2:])))
    except PDF_ERRORS as error:
        raise MeritError(f"{path}: {error}") from None


def _frames(path: Path) -> Iterator[Pixels]:
    """Only a TIFF file's are pages."""
    with open_image(path) as image:
        frames = ImageSequence.Iterator(image) if image.format == "TIFF" else [image]
        for number, frame in enumerate(islice(frames, MAX_PAGES + 1)):
            if number == MAX_PAGES:
                raise MeritError(f"{path}: it has more than the limit of {MAX_PAGES} pages")
            if max(frame.size) > LONGEST_PX or frame.width * frame.height > MAX_MEGAPIXELS * 1e6:
                limit = f"{LONGEST_PX:,} pixels a side, or {MAX_MEGAPIXELS} megapixels"
                raise MeritError(f"{path}: is larger than the limit of {limit}")
            if not number:
                yield read_image(path)
            else:
                deep = frame.mode.startswith("I")  # of 16 bits
                yield np.array((frame.point(lambda level: level / 257) if deep else frame).convert("RGB"))
