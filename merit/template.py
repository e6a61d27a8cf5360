"""A template: a .docx, and the optional YAML file beside it that says how to label and mark it."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from merit import resources, schema
from merit.blanks.settings import MODE_ALONE, Blank, ReadWord, WritingSettings
from merit.errors import MeritError, nearest
from merit.model import Stock
from merit.schema import FileName, Section

Name = Annotated[str, Field(pattern=r"^\w[\w.-]{0,99}$")]
"""Safe as one folder or file name."""

FORMS = (".pdf", ".png", ".jpg", ".jpeg", ".tif", ".tiff")  # templates that are printed already

DecimalMark = Literal[".", ","]
Holding = Literal["truths", "text"]


class Spelling(Section):
    """What a column of records settles for its cells."""

    decimal_mark: DecimalMark | None = None  # of a cell such as 1.234
    holds: Holding | None = None  # and so whether a cell such as NO is false


class PageSettings(Section):
    """The `pages` block of a requirements file."""

    dpi: int = Field(200, ge=50, le=600)
    characters: bool = False  # a quad for each character too
    writing: Annotated[WritingSettings, MODE_ALONE] = WritingSettings()


class MarkSettings(Section):
    """A stamp or signature, and where its centre may fall."""

    kind: str = "stamp"
    image: FileName | None = None
    signer: str | None = None  # instead of an image: a name, whose signature is drawn
    ink: str = Field("1b2a8c", pattern="^[0-9A-Fa-f]{6}$")  # the signer's
    heatmap: FileName | None = None  # page-sized and grey: the lighter, the likelier
    region_mm: tuple[float, float, float, float] | None = None  # left, top, right, bottom
    near: str | None = None  # a field; region_mm is then measured from the centre of its text
    width_mm: float = Field(40, gt=0, le=500)
    pages: list[int] | None = None  # from 1, or from the end if negative; all by default
    chance: float = Field(1, ge=0, le=1)
    turn_degrees: float = Field(8, ge=0, le=180)  # standard deviation
    scale: float = Field(0.05, ge=0, le=0.3)  # standard deviation, as a share of the width

    @model_validator(mode="after")
    def _one_place(self) -> Self:
        if (self.image is None) == (self.signer is None):
            raise ValueError("give either image or signer")
        if (self.heatmap is None) == (self.region_mm is None):
            raise ValueError("give either heatmap or region_mm")
        if self.near and self.heatmap:
            raise ValueError("near needs region_mm, not a heatmap")
        if self.region_mm and (
            self.region_mm[0] > self.region_mm[2] or self.region_mm[1] > self.region_mm[3]
        ):
            raise ValueError("region_mm is left, top, right, bottom")
        return self


class TemplateSettings(Section):
    """The YAML file beside a template. In a field pattern, `*` stands for a list index."""

    language: str = "en"
    pages: int = Field(1, ge=1, le=200)  # the usual count, for which a blueprint lists scenes
    # Field pattern -> label. `{key}` takes that key from the nearest enclosing record.
    labels: dict[str, str] = {}
    default_label: str | None = None  # for other fields; by default the path without its indexes
    static: dict[str, str] = {}  # static text -> label
    whole_paragraphs: list[str] = []  # static texts that are labelled only where they stand alone
    # Each end is a field pattern or a static text. Ends link where their indexes agree.
    links: list[tuple[str, str]] = []
    keywords: dict[str, str] = {}  # plain keyword -> field, for templates without Jinja
    decimal_mark: DecimalMark | None = None  # of numbers in text whose column leaves it open
    marks: list[MarkSettings] = []
    writing: Annotated[WritingSettings, MODE_ALONE] = WritingSettings()
    pictures: FileName | None = None  # the folder of those that records name
    blanks: list[Blank] = []  # of a PDF or a scan; by default a PDF's widgets
    words: list[ReadWord] = []  # of a scan
    condense: bool = False  # set long values narrower where they would be cut off
    stock: Stock = "paper"  # decides which scenes suit it
    cut_mm: float | None = Field(None, ge=0, le=200)  # from a roll, which is cut this far below the print
    content: dict[str, Any] = {}  # read by the document kind alone


class Template(TemplateSettings):
    """A template as a blueprint records it."""

    name: Name
    docx: FileName | None = None
    form: FileName | None = None  # instead: a PDF or a scan
    layout: dict[str, Any] | None = None  # a merit.layouts Layout, or whatever its kind's `build` takes
    kind: str = "records"
    label_names: list[str] = []  # every label that its documents can carry, in a stable order
    # By field pattern. None where a kind words the values, so that all text but the empty one is true.
    spellings: dict[str, Spelling] | None = None
    facts: dict[str, Any] = {}  # free-form; the report groups pages by the plain ones
    asked: dict[str, Any] | None = None  # the biases that it was planned with, which the dataset card states
    blocks: list[str] | None = None  # the classes that `merit metrics` measures, if not all

    @property
    def path(self) -> Path:
        return resources.locate(self.docx or self.form or "")

    def with_pictures_beside(self, records: Path) -> Self:
        return self.model_copy(update={"pictures": self.pictures or resources.reference(records.parent)})

    @property
    def is_filled(self) -> bool:
        """False for pages that exist already, such as a PDF."""
        return self.needs_office or bool(self.form)

    @property
    def needs_office(self) -> bool:
        return bool(self.docx or self.layout)


def settings_path(docx: Path) -> Path:
    return docx.with_suffix(".yaml")


def template_file(path: Path) -> Path:
    """`path`, or for a folder its template.docx, .odt, .doc, .pdf or image."""
    if not path.is_dir():
        return path
    files = [path / f"template{suffix}" for suffix in (".docx", ".odt", ".doc", *FORMS)]
    return next(filter(Path.is_file, files), files[0])


def load_template(docx: Path, name: str | None = None) -> Template:
    """The template at `docx`. It is named after its file, or its folder if that is `template.docx`."""
    docx = template_file(docx)
    if not docx.is_file():
        raise MeritError(f"{docx}: no such template")
    sidecar = settings_path(docx)
    settings = schema.load(sidecar, TemplateSettings) if sidecar.exists() else TemplateSettings()
    name = name or (docx.resolve().parent.name if docx.stem == "template" else docx.stem)
    if docx.suffix.lower() in FORMS:
        stated = dict(settings) | _of_form(docx, settings)
        return Template(name=safe_name(name), form=resources.reference(docx), **stated)
    if settings.blanks or settings.words:
        raise MeritError(f"{sidecar}: `blanks` and `words` are for a PDF or a scan, not for {docx.name}")
    return Template(name=safe_name(name), docx=resources.reference(docx), **dict(settings))


def _of_form(path: Path, settings: TemplateSettings) -> dict[str, Any]:
    from merit.blanks.widgets import open_pdf, read_blanks

    is_pdf = path.suffix.lower() == ".pdf"
    blanks = settings.blanks or (read_blanks(path) if is_pdf else [])
    if not blanks:
        raise MeritError(
            f"{path}: has no fields to fill, and no {settings_path(path).name} places any; "
            f"`merit template new --from {path.name}` writes that file"
        )
    fields = {blank.field for blank in blanks}
    for field in sorted(fields):
        if group := next(
            (field[: dot.start()] for dot in re.finditer(r"\.", field) if field[: dot.start()] in fields),
            None,
        ):
            raise MeritError(f"{settings_path(path)}: '{group}' is both a field and the group of '{field}'")
    return {"blanks": blanks, "pages": open_pdf(path).page_count if is_pdf else max(b.page for b in blanks)}


def safe_name(text: str) -> str:
    """`text` as a `Name`."""
    return re.sub(r"[^\w.-]+", "_", text).strip("._-")[:60] or "template"


def shipped_templates(folder: str = "") -> dict[str, Path]:
    return {docx.parent.name: docx for docx in sorted((resources.TEMPLATES / folder).glob("*/template.docx"))}


def shipped_or_own(folder: str = "") -> AfterValidator:
    """For a .docx, a folder with a template.docx, or the name of a template that ships in `folder`."""

    def find(name: str, info: ValidationInfo) -> str:
        path, shipped = (
            (info.context or {}).get("folder", Path()) / resources.locate(name).expanduser(),
            shipped_templates(folder),
        )
        for docx in (template_file(path), shipped.get(name)):
            if docx and docx.is_file():
                return resources.reference(docx)
        raise ValueError(f"no template at {path}, and none is shipped as '{name}'; {nearest(name, shipped)}")

    return AfterValidator(find)


NAME_ALONE = BeforeValidator(lambda entry: {"template": entry} if isinstance(entry, str) else entry)
"""In a list of templates, a name stands for `{template: name}`."""
