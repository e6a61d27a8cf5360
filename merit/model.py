"""The types that flow between stages."""

from dataclasses import dataclass, field
from typing import Any, Literal, NotRequired, TypedDict

import numpy as np
from numpy.typing import NDArray

Stage = Literal["digital", "photo"]
Box = list[int]  # left, top, right, bottom, in whole pixels inside the image
Outline = list[list[float]]  # [x, y] in pixels, clockwise from the thing's own top left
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
    sharpening: float
    jpeg_quality: float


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
    # The rest is only in a photo's annotation.
    camera: CameraSettings
    paper: str
    room: str
    watermark: str
    waviness: float
    min_text_height_px: float | None


class Character(TypedDict):
    text: str
    quad: Outline


class Word(TypedDict):
    text: str
    box: Box
    quad: Outline
    characters: NotRequired[list[Character]]


class Entity(TypedDict):
    """A FUNSD entity: at most one line, one table cell and one field."""

    id: int
    text: str
    box: Box
    label: str
    field: NotRequired[str]
    linking: list[list[int]]
    words: list[Word]
    derived: NotRequired[bool]  # a filter or a computation printed it, so the text may differ from the value
    wrap: NotRequired[list[int]]  # a value on several lines: its serial in the document, this line, the lines
    cell: NotRequired[list[int]]  # table, row, column
    polygon: NotRequired[Outline]  # a long line that a photo bends


class Hidden(TypedDict):
    """A word that is on the page and cannot be read in the image."""

    text: str
    label: str
    field: NotRequired[str]
    reason: str
    entity: NotRequired[int]  # in a photo, the entity that keeps the rest of its line


class Mark(TypedDict):
    """A stamp, a signature or a QR code."""

    kind: str
    box: Box
    quad: Outline


class PageInfo(TypedDict):
    document: str
    template: str
    number: int  # from 1
    count: int  # pages in the document
    size_px: list[int]  # width, height of this image
    size_mm: list[float]  # width, height of the sheet
    fonts: NotRequired[list[str]]  # those really drawn with
    font_substitutes: NotRequired[dict[str, str]]  # the template's font -> the one that stood for it
    undrawn: NotRequired[list[str]]  # fields with a tag that the template never draws


class Annotation(TypedDict):
    form: list[Entity]
    hidden: list[Hidden]
    marks: list[Mark]
    page: PageInfo
    scene: NotRequired[Scene]  # photos only: the choices, and what was measured


@dataclass(frozen=True)
class Page:
    """A flat page, as the digital stage leaves it and the photo stage takes it."""

    image: Pixels
    annotation: Annotation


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
