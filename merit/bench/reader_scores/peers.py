"""Other readers, giving annotations like ours without labels."""

from collections.abc import Callable, Mapping
from importlib.util import find_spec
from typing import Any

import cv2
import numpy as np

from merit.audit.ocr import check_tesseract, tesseract
from merit.errors import MeritError, check_name
from merit.geometry import corners_of
from merit.model import Pixels
from merit.reader.preprocessing import prepared
from merit.reader.views import moved

Read = Callable[[Pixels], Mapping[str, Any]]
NAMES = ("tesseract", "tesseract-straightened", "rapidocr")
# Sparse text and Sauvola's local threshold: its defaults are for evenly lit scans.
_TESSERACT = ("--psm", "11", "-c", "thresholding_method=2", "tsv")


def rival(name: str, threads: int) -> Read:
    check_name("reader", name, NAMES)
    if name == "rapidocr":
        return _rapidocr(threads)
    check_tesseract()
    return lambda image: by_tesseract(image, ("page", "deskew") if name.endswith("straightened") else ())


def by_tesseract(image: Pixels, steps: tuple[str, ...] = ()) -> dict[str, Any]:
    grey, matrix = prepared(image, steps)
    table = tesseract(cv2.imencode(".pgm", grey)[1].tobytes(), *_TESSERACT)
    words = []
    for row in (line.split("\t") for line in table.split("\n")[1:]):
        if len(row) == 12 and row[11].strip():
            left, top, width, height = map(int, row[6:10])
            quad = np.array(corners_of([left, top, left + width, top + height]))
            words.append({"text": row[11].strip(), "quad": moved(quad, np.linalg.inv(matrix)).tolist()})
    return {"form": [{"text": word["text"], "words": [word]} for word in words]}


def _rapidocr(threads: int) -> Read:
    if not find_spec("rapidocr"):
        raise MeritError("RapidOCR is not installed: docs/reader.md says how to install it")
    from rapidocr import RapidOCR

    runtime = "EngineConfig.onnxruntime"
    threading = {f"{runtime}.intra_op_num_threads": threads, f"{runtime}.inter_op_num_threads": 1}
    engine = RapidOCR(params={"Global.log_level": "error", **threading})

    def read(image: Pixels) -> dict[str, Any]:
        found: Any = engine(np.ascontiguousarray(image[..., ::-1]), return_word_box=True)
        return {
            "form": [
                {"text": text, "words": [{"text": word, "quad": quad} for word, _, quad in words if quad]}
                for text, words in zip(found.txts or (), found.word_results, strict=False)
            ]
        }

    return read
