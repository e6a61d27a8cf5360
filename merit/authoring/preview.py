"""A filled page with its labels drawn on."""

from dataclasses import dataclass
from pathlib import Path

from merit.authoring.samples import find_samples
from merit.blueprint.requirements import Settings, writing_in
from merit.digital.docx.fill import Form
from merit.digital.docx.office import Office
from merit.digital.forms.press import FormPress
from merit.digital.press import Press
from merit.errors import MeritError
from merit.files import write_bytes
from merit.images import NOTICE, encode_png
from merit.model import Document
from merit.run.evidence import draw_labels
from merit.template import load_template


@dataclass(frozen=True)
class Preview:
    images: list[Path]  # one for each page
    problems: list[str]  # with any of these, a run would refuse the document
    warnings: list[str]


def preview_template(
    template: str | Path,
    records: str | Path | None = None,
    output: str | Path | None = None,
    *,
    record: int = 1,
    writing: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Preview:
    """Draw record number `record`, from 1. `output` is a .png file, or a folder for one."""
    loaded, settings = load_template(Path(template)), writing_in(Settings(), writing).pages
    samples = find_samples(
        loaded, None if loaded.form else Form(loaded, settings.dpi), records, encoding, sheet
    )
    if not 1 <= record <= len(samples.records):
        raise MeritError(f"{samples.source or template}: has no record {record}, only {len(samples.records)}")
    document = Document("preview", loaded.name, 0, samples.records[record - 1])
    if loaded.form:
        printed, problems = FormPress(samples.template, settings).print(document, record), list[str]()
    else:
        with Office() as office:
            press = Press(samples.template, settings, office)
            proof = press.fitted(document.values)
            faults = press.faults(proof, document.values)
            undrawn = [stretch for stretch in proof.spoilt if stretch not in faults]
            printed, problems = press.finish(proof, document, record, undrawn), list(faults.values())

    first = Path(output or ".")
    first = first if first.suffix.lower() == ".png" else first / f"{loaded.name}-preview.png"
    paths = [first, *(first.with_stem(f"{first.stem}-{n}") for n in range(2, len(printed.pages) + 1))]
    for path in paths:
        if path.exists() and NOTICE.encode() not in path.read_bytes()[:1024]:
            raise MeritError(f"{path}: exists and is not a preview; choose another name")
    for path, page in zip(paths, printed.pages, strict=True):
        write_bytes(path, encode_png(draw_labels(page.image, page.annotation), settings.dpi))
    return Preview(paths, problems, printed.warnings)
