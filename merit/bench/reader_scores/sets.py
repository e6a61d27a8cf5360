"""Images with their true words and fields: a run's photos, or a folder of a public set of real ones."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from merit.errors import MeritError
from merit.files import reading
from merit.model import Annotation
from merit.reader.invoices import FIELDS
from merit.reader.reading import text_of
from merit.run.folder import Run, read_json

_INV3D_TAGS = {
    "buyer": ("buyer.company.name", "buyer.bill.contact"),
    "seller": ("seller.company.name",),
    "number": ("invoice_number",),
    "date": ("invoice_date",),
    "amount": ("summary.balance",),
    "tax": ("summary.tax_total",),
}
_SROIE_KEYS = ("company", "date", "total")


@dataclass(frozen=True)
class Case:
    image: Path
    words: list[str]
    by_hand: list[str] = field(default_factory=list)  # those of the words that are known to be handwritten
    fields: dict[str, list[str]] = field(default_factory=dict)  # each with the texts that are right for it
    groups: dict[str, str] = field(default_factory=dict)  # such as its shape and its light
    annotation: Annotation | None = None  # where the words' places are known


def generated(run: Run) -> list[Case]:
    cases = []
    for sample in run.samples("photo"):
        annotation = sample.annotation()
        by_hand = [word["text"] for one in annotation["form"] for word in one["words"] if word.get("hand")]
        groups = {kind: annotation["scene"][kind] for kind in ("shape", "light")}
        words = text_of(annotation["form"]).split()
        cases.append(Case(sample.image_path, words, by_hand, _true_fields(annotation), groups, annotation))
    if not cases:
        raise MeritError(f"{run.root}: has no photos; `merit render` adds them")
    return cases


def _true_fields(annotation: Annotation) -> dict[str, list[str]]:
    """Those of an invoice that the page shows whole."""
    hidden, found = {word["label"] for word in annotation["hidden"]}, {}
    for name, labels in FIELDS.items():
        own = [entity for entity in annotation["form"] if entity["label"] == labels[0]]
        if own and labels[0] not in hidden:
            texts = [entity["text"] for entity in own]
            found[name] = [" ".join(texts)] if "wrap" in own[0] else texts
    return found


def real(folder: Path) -> tuple[str, list[Case]]:
    """Which set the folder holds, and its images."""
    for name, cases_in in {"Inv3DReal": _inv3d, "SROIE": _sroie, "FUNSD": _funsd}.items():
        if cases := list(cases_in(folder)):
            return name, cases
    raise MeritError(f"{folder}: is neither a run nor a folder of Inv3DReal, SROIE or FUNSD")


@contextmanager
def _truth_of(image: Path, name: str) -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, IndexError, AttributeError, UnicodeDecodeError):
        raise MeritError(f"{image}: its ground truth is not as {name}'s") from None


def _inv3d(folder: Path) -> Iterator[Case]:
    for photo in sorted(folder.glob("*/warped_document_*_*.jpg")):
        words, tags = (photo.with_name(f"ground_truth_{name}.json") for name in ("words", "tags"))
        with _truth_of(photo, "Inv3DReal"):
            printed = " ".join(word["text"] for word in read_json(words)).split()
            values = {tag["tag"]: str(tag["value"]) for tag in read_json(tags)}
        fields = {name: [values[tag] for tag in own if tag in values] for name, own in _INV3D_TAGS.items()}
        shape, light = photo.stem.split("_")[-2:]
        groups = {"shape": shape, "light": light, "invoice": photo.parent.name}
        yield Case(photo, printed, fields={name: own for name, own in fields.items() if own}, groups=groups)


def _sroie(folder: Path) -> Iterator[Case]:
    for scan in sorted(folder.glob("img/*.jpg")):
        boxes, key = folder / "box" / f"{scan.stem}.csv", folder / "key" / f"{scan.stem}.json"
        with _truth_of(scan, "SROIE"), reading(boxes):
            rows = filter(str.strip, boxes.read_text("utf-8-sig").splitlines())
            words = " ".join(row.split(",", 8)[8] for row in rows).split()
            values = read_json(key) if key.exists() else {}
            fields = {name: [values[name]] for name in _SROIE_KEYS if values.get(name)}
        yield Case(scan, words, fields=fields)


def _funsd(folder: Path) -> Iterator[Case]:
    """FUNSD does not say what is handwritten: a word counts so if it has been given `"hand": true`."""
    for scan in sorted(folder.glob("images/*.png")):
        with _truth_of(scan, "FUNSD"):
            form = read_json(folder / "annotations" / f"{scan.stem}.json")["form"]
            words = [word for entity in form for word in entity["words"]]
            printed = " ".join(word["text"] for word in words).split()
            by_hand = " ".join(word["text"] for word in words if word.get("hand")).split()
        yield Case(scan, printed, by_hand)
