"""Documents that users bring: records for a template, PDFs, and FUNSD folders."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Any, get_args

import orjson

from merit.blanks.settings import CAPTION
from merit.blueprint.plan import document_id
from merit.content.forms import FormFields
from merit.content.kind import Record, Series
from merit.content.spelling import spellings_of
from merit.content.tables import Saved, read_records
from merit.errors import DocumentError, MeritError, check_name
from merit.fields import label_for, leaves
from merit.files import reading
from merit.funsd import FunsdPage, find_pages, read_form
from merit.model import OTHER, Stock
from merit.template import PageSettings, Template, load_template, safe_name


def records_series(
    path: Path,
    records_path: Path,
    settings: PageSettings,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Series:
    template = load_template(path)
    saved = Saved(encoding, sheet, template.language)
    if template.form:
        fields = FormFields(template)
        records, labels = fields.read(records_path, saved), fields.label_names()
        kinds = [str(blank.kind) for blank in template.blanks]
    else:
        from merit.digital.docx.fill import Form

        form = Form(template, settings.dpi)
        records = read_records(records_path, form.names(), saved)
        labels, kinds = _labels(template, records), [order.kind for order in form.orders.values()]
    if not records:
        raise MeritError(f"{records_path}: holds no records")
    if "picture" in kinds:
        template = template.with_pictures_beside(records_path)
    named = template.model_copy(update={"label_names": labels, "spellings": spellings_of(records)})
    seen: dict[bytes, int] = {}
    keys = (hashlib.sha256(orjson.dumps(record, option=orjson.OPT_SORT_KEYS)).digest() for record in records)
    firsts = [seen.setdefault(key, index) for index, key in enumerate(keys)]

    def record_at(index: int) -> Record:
        """A repeated record joins the first one's group, so that no split sees another's document."""
        if firsts[index] == index:
            return Record(records[index])
        return Record(records[index], group=document_id(named.name, firsts[index]), repeat=True)

    return Series(named, len(records), record_at, twins_look_alike=False)


def _labels(template: Template, records: list[dict[str, Any]]) -> list[str]:
    labels = set(template.static.values())
    for record in records:
        for path, _ in leaves(record):
            try:
                labels.add(label_for(template, record, path))
            except DocumentError:  # that record fails by name if it prints the field
                continue
    return [OTHER, *sorted(labels - {OTHER})]


def _widget_labels(files: list[Path]) -> list[str]:
    from merit.blanks.widgets import PDF_ERRORS, open_pdf, read_widgets

    labels: set[str] = set()
    for file in files:
        with suppress(MeritError, *PDF_ERRORS):  # it fails by name when its turn comes
            blanks = [widget.blank for widget in read_widgets(open_pdf(file), read_only=True)]
            labels |= {
                blank.field if blank.kind == "text" else CAPTION
                for blank in blanks
                if blank.kind != "signature"
            }
    return [OTHER, *sorted({CAPTION, *labels} - {OTHER})] if labels else [OTHER]


def existing_series(inputs: list[Path], copies: int, stock: Stock) -> list[Series]:
    """A series for each input. Nothing is known of their layouts, so each counts as one template."""
    if copies < 1:
        raise MeritError("copies must be at least 1")
    check_name("stock", stock, get_args(Stock))
    series: dict[str, Series] = {}
    for path in inputs:
        if not path.exists():
            raise MeritError(f"{path}: no such file or folder")
        stem = name = safe_name(path.resolve().stem)
        number = 1
        while name.lower() in series:
            number += 1
            name = f"{stem}-{number}"
        series[name.lower()] = _series(name, path, copies, stock)
    return list(series.values())


def _series(name: str, path: Path, copies: int, stock: Stock) -> Series:
    pages = find_pages(path) if path.is_dir() else []
    if pages:
        labels = sorted(
            {entity["label"] for page in pages for entity in read_form(page.annotation)} - {OTHER}
        )
        template = Template(name=name, kind="funsd", stock=stock, label_names=[OTHER, *labels])
        sources = list(map(_funsd_source, pages))
    else:
        files = sorted(f for f in path.rglob("*") if f.suffix.lower() == ".pdf") if path.is_dir() else [path]
        if not files:
            raise MeritError(f"{path}: holds no PDF, and no FUNSD `images` and `annotations` folders")
        template = Template(name=name, kind="pdf", stock=stock, label_names=_widget_labels(files))
        sources = [{"pdf": str(file.resolve()), "sha256": _digest(file)} for file in files]

    def record(index: int) -> Record:
        source, copy = divmod(index, copies)
        return Record({}, {}, f"{name}_{sources[source]['sha256'][:16]}", sources[source], copy)

    return Series(template, len(sources) * copies, record, twins_look_alike=False)


def _funsd_source(page: FunsdPage) -> dict[str, str]:
    if page.image is None:
        raise MeritError(f"{page.annotation}: has no image of the same name")
    files = {"image": page.image, "annotation": page.annotation}
    return {key: str(file.resolve()) for key, file in files.items()} | {"sha256": _digest(*files.values())}


def _digest(*files: Path) -> str:
    digest = hashlib.sha256()
    for path in files:
        with reading(path), path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
