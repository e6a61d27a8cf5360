"""What a template's YAML file, or a requirements file, says of blanks and of writing."""

import re
import unicodedata
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from merit.schema import Chance, Section, Several, among, asset

Mode = Literal["typed", "hand", "mixed"]
Code = Literal["qr", "code128", "ean13", "pdf417", "datamatrix"]
BlankKind = Literal["text", "checkbox", "signature", "picture", Code]
CAPTION = "question"  # the label of a form's words that name a blank


class WritingSettings(Section):
    """What requirements state replaces what a template does."""

    mode: Mode | None = None  # typed by default
    hand: Several[str] | None = None  # field patterns that are handwritten whatever the mode
    typed: Several[str] | None = None  # and those that never are
    styles: Several[Annotated[str, among(lambda: asset("handwriting/writers")["styles"])]] | None = None
    pens: Several[Annotated[str, among(lambda: asset("handwriting/writers")["pens"])]] | None = None
    machines: Several[Annotated[str, among(lambda: asset("handwriting/machines"))]] | None = None
    corrections: Chance | None = None  # of a value, that a word is struck out and written again

    @property
    def has_hand(self) -> bool:
        return bool(self.hand) or self.mode in ("hand", "mixed")

    def over(self, other: "WritingSettings") -> "WritingSettings":
        return other.model_copy(update={key: value for key, value in self if value is not None})


MODE_ALONE = BeforeValidator(lambda value: {"mode": value} if isinstance(value, str) else value)


def _has_area(box: tuple[float, float, float, float]) -> tuple[float, float, float, float]:
    if box[0] >= box[2] or box[1] >= box[3]:
        raise ValueError("a box is left, top, right, bottom")
    return box


def _as_text(value: Any) -> Any:
    return str(value) if isinstance(value, int | float) and not isinstance(value, bool) else value


BoxMm = Annotated[tuple[float, float, float, float], AfterValidator(_has_area)]
Words = Annotated[str, BeforeValidator(_as_text), Field(pattern=r"\S")]


class Blank(Section):
    """A place on a page that a field fills."""

    field: Words
    kind: BlankKind = "text"
    page: int = Field(1, ge=1)
    box_mm: BoxMm  # from the page's top left, before any turn
    caption: Words | None = None  # the form's own words for it
    lines: int = Field(1, ge=0, le=200)  # ruled ones; 0 for as many as fit
    indent_mm: float = Field(0, ge=0)  # of the first line
    cells: int = Field(0, ge=0, le=200)  # of a comb
    align: Literal["left", "centre", "right"] = "left"
    turn_degrees: float = 0  # clockwise, about the box's top left
    option: Words | None = None  # of a checkbox: it is ticked where the field has this value
    circle: bool = False  # of a checkbox: it is a word to circle
    choices: list[Words] = []  # for invented values, as are `hint` and `length`
    hint: str | None = None
    length: int | None = Field(None, ge=1)
    widget: str | None = None  # its name in the PDF, by which records may also call it

    @model_validator(mode="after")
    def _keys_suit_the_kind(self) -> Self:
        if self.kind != "checkbox" and (self.option or self.circle):
            raise ValueError("option and circle are for kind: checkbox")
        if self.kind != "text" and self.cells:
            raise ValueError("cells is for kind: text")
        return self

    @property
    def name(self) -> str:
        """The `field` of its mark. Each option has its own, which is true or false."""
        return f"{self.field}.{option_key(self.option)}" if self.option else self.field


class ReadWord(Section):
    """A printed word of a scan."""

    text: Annotated[str, BeforeValidator(_as_text), Field(pattern=r"^\S+$")]
    page: int = Field(1, ge=1)
    box_mm: BoxMm


def plain(name: str) -> str:
    """A name without the differences that people do not mean: `Date of Birth:` is `date_of_birth`."""
    return "_".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold()))


def option_key(option: str) -> str:
    """An option as one step of a field's path. A number alone would read as a place in a list."""
    key = "_".join(option.replace(".", " ").split())
    return f"option_{key}" if key.isdecimal() or not key else key
