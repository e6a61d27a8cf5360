"""What a flat page was made from: the run's own PDF, or a user's PDF or FUNSD files."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from merit import resources
from merit.audit.faults import Problem, quoted
from merit.audit.typed import Typed, typed_text
from merit.images import read_image
from merit.model import Annotation, Document, Pixels
from merit.run.folder import Run
from merit.template import Template


def unchanged_source(document: Document) -> dict[str, Path]:
    """A user's files by their role, or nothing if they have moved or changed since the run."""
    source = document.source or {}
    paths: dict[str, Path] = {
        role: Path(source[role]) for role in ("pdf", "image", "annotation") if role in source
    }
    digest = hashlib.sha256()
    for path in paths.values():
        try:
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        except OSError:
            return {}
    return paths if digest.hexdigest() == source.get("sha256") else {}


def template_text(run: Run, template: Template) -> Typed | None:
    built = sorted((run.templates_path / template.name).glob("*.docx")) if template.layout else []
    docx = built[0] if built else resources.locate(template.docx or "")
    return typed_text(docx, docx.stat().st_mtime_ns) if docx.is_file() else None


def funsd_problems(annotation: Annotation, image: Pixels, source: dict[str, Path]) -> Iterator[Problem]:
    """The run holds the user's page as it was, less its words without text."""
    if not np.array_equal(image, read_image(source["image"])):
        yield "ink", f"the image is not {source['image']}"
    given = json.loads(source["annotation"].read_text(encoding="utf-8-sig"))["form"]
    worded = [(entity, [w for w in entity["words"] if str(w["text"]).strip()]) for entity in given]
    kept = [(entity, words) for entity, words in worded if words]
    if len(kept) != len(annotation["form"]):
        yield "values", f"it has {len(annotation['form'])} entities, and {source['annotation']} {len(kept)}"
        return
    limits = annotation["page"]["size_px"] * 2
    for (original, words), entity in zip(kept, annotation["form"], strict=True):
        name = quoted(entity["text"])
        if entity["label"] != str(original.get("label") or "other"):
            yield "labels", f"{name} has another label in {source['annotation']}"
        if [word["text"] for word in entity["words"]] != [str(word["text"]) for word in words]:
            yield "values", f"{name} has other words in {source['annotation']}"
            continue
        boxes = np.sort(np.array([word["box"] for word in words], float).reshape(-1, 2, 2), axis=1)
        if np.abs(boxes.reshape(-1, 4).clip(0, limits) - [w["box"] for w in entity["words"]]).max() > 1.5:
            yield "ink", f"{name} has other boxes in {source['annotation']}"
    ids = {original["id"]: number for number, (original, _) in enumerate(kept)}
    pairs = (link for original in given for link in original.get("linking") or ())
    links = {(ids[a], ids[b]) for a, b in pairs if a in ids and b in ids and a != b}
    if links != {(a, b) for entity in annotation["form"] for a, b in entity["linking"]}:
        yield "links", f"its links are not those of {source['annotation']}"
