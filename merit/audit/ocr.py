"""Read labelled lines back with the tesseract program, which knows nothing of PDFs or quads."""

import io
import os
import shutil
import subprocess
from difflib import SequenceMatcher

import cv2
import numpy as np
from PIL import Image

from merit.audit.text import caseless
from merit.errors import MeritError, ToolError
from merit.model import Annotation, Entity, Pixels
from merit.processes import timeout_s

_LINES = 40  # of an image
_LINE_PX = 28
_MARGIN = 0.2  # of a line's height


def check_tesseract() -> None:
    if not shutil.which("tesseract"):
        raise MeritError("this needs the tesseract program: sudo apt-get install tesseract-ocr")


def _plain(text: str) -> str:
    """Only the English model is sure to be installed, so accents and punctuation are not compared."""
    return "".join(c for c in caseless(text) if c.isascii() and c.isalnum())


def read_back(annotation: Annotation, image: Pixels) -> tuple[int, int]:
    """How many characters are read as labelled, and of how many. Lines in other scripts are left out."""
    lines = [
        entity
        for entity in annotation["form"]
        if len(_plain(entity["text"])) >= max(3, 0.7 * sum(map(str.isalnum, entity["text"])))
        and _is_one_line(entity)
    ]
    lines = lines[:: len(lines) // _LINES + 1]
    if not lines:
        return 0, 0
    grey = np.asarray(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), np.uint8)
    first, *rest = (Image.fromarray(_straightened(entity, grey)) for entity in lines)
    tiff = io.BytesIO()
    first.save(tiff, "TIFF", save_all=True, append_images=rest)
    texts = tesseract(tiff.getvalue(), "--psm", "7").split("\f")
    same = total = 0
    for entity, read in zip(lines, texts + [""] * len(lines), strict=False):
        labelled = _plain(entity["text"])
        matcher = SequenceMatcher(None, labelled, _plain(read), autojunk=False)
        same += sum(block.size for block in matcher.get_matching_blocks())
        total += len(labelled)
    return same, total


def _is_one_line(entity: Entity) -> bool:
    """FUNSD from elsewhere has whole paragraphs as entities."""
    quads = np.array([word["quad"] for word in entity["words"]])
    return bool((np.diff(quads[:, 0], axis=0) @ (quads[0, 1] - quads[0, 0]) > 0).all())


def _straightened(entity: Entity, grey: Pixels) -> Pixels:
    quads = np.array([word["quad"] for word in entity["words"]], float)
    along = (quads[:, 1] - quads[:, 0]).sum(0)
    along /= max(np.hypot(*along), 1e-6)
    axes = np.array([along, (-along[1], along[0])])
    local = quads.reshape(-1, 2) @ axes.T
    low, size = local.min(0), np.maximum(np.ptp(local, axis=0), 4)
    zoom, margin = _LINE_PX / size[1], _MARGIN * size[1]
    width, height = np.minimum((size + 2 * margin) * zoom, 8000).astype(int).tolist()
    matrix = np.column_stack([axes, margin - low]) * zoom
    line = cv2.warpAffine(
        grey, matrix, (width, height), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )
    return np.pad(np.asarray(line, np.uint8), 8, constant_values=int(np.median(np.asarray(line))))


def tesseract(image: bytes, *options: str) -> str:
    command = ["tesseract", "stdin", "stdout", "-l", "eng", *options]
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    try:
        done = subprocess.run(command, input=image, capture_output=True, env=environment, timeout=timeout_s())
    except subprocess.TimeoutExpired:
        raise ToolError(f"tesseract gave no answer in {timeout_s():g} s") from None
    if done.returncode:
        raise ToolError(f"tesseract failed: {done.stderr.decode(errors='replace').strip()[-300:]}")
    return done.stdout.decode(errors="replace")
