"""The types that flow between stages."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NotRequired

import numpy as np
from annotated_types import Gt, Interval, Len, MinLen
from numpy.typing import NDArray
from typing_extensions import TypedDict  # pydantic refuses typing's before Python 3.12

Stage = Literal["digital", "photo"]
# The bounds are checked by `merit verify`.
Text = Annotated[str, MinLen(1)]
Count = Annotated[int, Interval(ge=0, lt=2**31)]
Positive = Annotated[int, Interval(ge=1, lt=2**31)]
Box = Annotated[
    list[Annotated[int, Interval(gt=-1e6, lt=1e6)]], Len(4, 4)
]  # left, top, right, bottom, in pixels
Point = Annotated[list[Annotated[float, Interval(gt=-1e6, lt=1e6)]], Len(2, 2)]
Outline = Annotated[list[Point], MinLen(4)]  # clockwise from the thing's own top left
Quad = Annotated[list[Point], Len(4, 4)]
RegionType = Literal[
    "title",
    "section_header",
    "text",
    "list_item",
    "caption",
    "footnote",
    "page_header",
    "page_footer",
    "table",
    "picture",
    "formula",
]
Stock = Literal["paper", "thermal", "card"]  # what a document is printed on
Addition = Literal["stamp", "note", "fax"]  # what a photo has, and its flat page has not
Pixels = NDArray[np.uint8]  # height x width x 3, RGB

OTHER = "other"


class CameraSettings(TypedDict, total=False):
    """One draw of each of the camera's options: see docs/photos.md. A scan has fewer."""

    focal_mm: float
    f_number: float
    fill: float
    height_m: float
    shift: float
    pitch_deg: float
    yaw_deg: float
    roll_deg: float
    distortion: float
    blur_px: float
    motion_px: float
    exposure_ev: float
    white_balance: float
    noise: float
    denoising: float
    sharpening: float
    jpeg_quality: float
    dpi: float  # of a scan that has fewer pixels than its picture, or only black and white ones


class Scene(TypedDict, total=False):
    """The named choices for one photo. All else about it derives from `seed`."""

    seed: int
    style: str
    shape: str
    surface: str
    printer: str
    light: str
    desk: str
    shadow: str
    props: list[str]
    stock: Stock  # release 0.1 has neither this nor `print`, and means laser print on paper
    print: str
    underneath: bool  # other papers lie under the sheet
    added: list[str]  # a stamp or a note is to be added to the page
    language: str  # of those
    # The rest is only in a photo's annotation.
    camera: CameraSettings
    paper: str
    room: str
    watermark: str
    waviness: float
    min_text_height_px: float | None


class Character(TypedDict):
    text: str
    quad: Quad


class Word(TypedDict):
    text: Text
    box: Box
    quad: Quad
    characters: NotRequired[list[Character]]
    hand: NotRequired[bool]  # handwritten
    read: NotRequired[bool]  # its text comes from OCR, and so is not known to be right
    outlined: NotRequired[bool]  # a watermark or WordArt, which the PDF holds as shapes


class Entity(TypedDict):
    """A FUNSD entity: at most one line, one table cell and one field."""

    id: int
    text: Text
    box: Box
    label: Text
    field: NotRequired[Text]
    linking: list[Annotated[list[int], Len(2, 2)]]
    words: Annotated[list[Word], MinLen(1)]
    derived: NotRequired[bool]  # a filter or a computation printed it, so the text may differ from the value
    wrap: NotRequired[Annotated[list[Count], Len(3, 3)]]  # of a wrapped value: serial, this line, lines
    unwrapped: NotRequired[str]  # on the first line of a derived value that wraps: all of its text
    cell: NotRequired[Annotated[list[Count], Len(3, 3)]]  # table, row, column
    attached: NotRequired[bool]  # no space parts it from the entity before it, as with a comma after a value
    latex: NotRequired[str]  # it is a whole equation, which may have several lines
    polygon: NotRequired[Outline]  # a long line that a photo bends
    added: NotRequired[Addition]


class Hidden(TypedDict):
    """A word that is on the page and cannot be read in the image."""

    text: Text
    label: Text
    field: NotRequired[Text]
    reason: Text
    entity: NotRequired[Count]  # in a photo, the entity that keeps the rest of its line
    added: NotRequired[Addition]


class Mark(TypedDict):
    """A stamp, a signature, a code, a record's picture or a checkbox."""

    kind: Text
    box: Box
    quad: Quad
    field: NotRequired[Text]
    checked: NotRequired[bool]  # of a checkbox
    added: NotRequired[Addition]


class Area(TypedDict):
    """A part of the image that may hold lettering without labels. A detector should not be scored there."""

    reason: Text
    box: Box
    quad: Quad


class Cell(TypedDict):
    row: Count  # counted on this page
    column: Count
    rows: Positive  # that it spans
    columns: Positive
    header: bool
    box: Box
    quad: Quad
    entities: list[Count]


class Region(TypedDict):
    """A paragraph, a table or the like, as far as it is on this page and in one column."""

    id: Count
    type: RegionType
    box: Box
    quad: Quad
    entities: list[Count]  # in reading order
    type_known: NotRequired[bool]  # false where the source does not tell; `type` is then `text`
    level: NotRequired[Positive]  # of a heading, or of a list item
    cells: NotRequired[list[Cell]]  # of a table, row by row
    latex: NotRequired[str]  # of a formula
    continued: NotRequired[bool]  # it began in an earlier column or on an earlier page
    added: NotRequired[Addition]


class PageInfo(TypedDict):
    document: str
    template: str
    number: Positive  # from 1
    count: Annotated[int, Interval(ge=1, le=10_000)]  # pages in the document
    size_px: Annotated[list[Positive], Len(2, 2)]  # width, height of this image
    size_mm: Annotated[list[Annotated[float, Gt(0)]], Len(2, 2)]  # width, height of the sheet
    fonts: NotRequired[list[str]]  # those really drawn with
    font_substitutes: NotRequired[dict[str, str]]  # the template's font -> the one that stood for it
    undrawn: NotRequired[list[str]]  # fields with a tag that the template never draws


class Annotation(TypedDict):
    form: list[Entity]
    hidden: list[Hidden]
    marks: list[Mark]
    ignore: NotRequired[list[Area]]
    regions: NotRequired[list[Region]]  # in reading order; every entity is in one. Release 0.1 made none
    page: PageInfo
    scene: NotRequired[Scene]  # photos only: the choices, and what was measured


@dataclass(frozen=True)
class Page:
    """A flat page, as the digital stage leaves it and the photo stage takes it."""

    pixels: Pixels | Callable[[], Pixels]  # a long document's pages are drawn when they are needed
    annotation: Annotation

    @property
    def image(self) -> Pixels:
        return self.pixels() if callable(self.pixels) else self.pixels

    def drawn(self) -> "Page":
        """The page with its pixels at hand, to be used several times or drawn on."""
        return Page(self.image, self.annotation)


@dataclass(frozen=True)
class Document:
    """One line of a blueprint."""

    id: str
    template: str
    index: int
    values: dict[str, Any]  # what the template prints from; a field is a dotted path into it
    facts: dict[str, Any] = field(default_factory=dict)  # true of the document, printed or not
    group: str | None = None  # twins, such as one record under several names
    scene_group: str | None = None  # documents whose photos share a scene; it holds whole groups
    scenes: list[Scene | None] = field(default_factory=list)  # per page; None: no photo
    source: dict[str, str] | None = (
        None  # a page that exists: its `pdf`, or `image` and `annotation`; `sha256`
    )
    copy: int = 0  # of that source, from 0; each copy has scenes of its own
    repeat: bool = False  # an earlier record is equal, so this one's marks are not its group's

    @property
    def family(self) -> str:
        """Documents of one family must stay in one split."""
        return self.scene_group or self.group or self.id
