"""The shape of an annotation. Further keys are allowed, as FUNSD readers allow them."""

from typing import Annotated, Any, NotRequired

from pydantic import Field, TypeAdapter, ValidationError
from typing_extensions import TypedDict  # pydantic refuses typing's before Python 3.12

from merit.audit.faults import Problem

_Text = Annotated[str, Field(min_length=1)]
_Count = Annotated[int, Field(ge=0, lt=2**31)]
_Positive = Annotated[int, Field(ge=1, lt=2**31)]
_Number = Annotated[float, Field(gt=-1e6, lt=1e6)]
_TWO, _THREE, _FOUR = (Field(min_length=n, max_length=n) for n in (2, 3, 4))
_Point = Annotated[list[_Number], _TWO]
_Box = Annotated[list[Annotated[int, Field(gt=-(10**6), lt=10**6)]], _FOUR]
_Quad = Annotated[list[_Point], _FOUR]


class _Character(TypedDict):
    text: str
    quad: _Quad


class _Word(TypedDict):
    text: _Text
    box: _Box
    quad: _Quad
    characters: NotRequired[list[_Character]]


class _Entity(TypedDict):
    id: int
    text: _Text
    box: _Box
    label: _Text
    field: NotRequired[_Text]
    linking: list[Annotated[list[int], _TWO]]
    words: Annotated[list[_Word], Field(min_length=1)]
    derived: NotRequired[bool]
    wrap: NotRequired[Annotated[list[_Count], _THREE]]
    cell: NotRequired[Annotated[list[_Count], _THREE]]
    polygon: NotRequired[Annotated[list[_Point], Field(min_length=4)]]


class _Hidden(TypedDict):
    text: _Text
    label: _Text
    field: NotRequired[_Text]
    reason: _Text
    entity: NotRequired[_Count]


class _Mark(TypedDict):
    kind: _Text
    box: _Box
    quad: _Quad


class _Page(TypedDict):
    document: str
    template: str
    number: _Positive
    count: Annotated[int, Field(ge=1, le=10_000)]
    size_px: Annotated[list[_Positive], _TWO]
    size_mm: Annotated[list[Annotated[float, Field(gt=0)]], _TWO]
    undrawn: NotRequired[list[str]]


class _Annotation(TypedDict):
    form: list[_Entity]
    hidden: list[_Hidden]
    marks: list[_Mark]
    page: _Page
    scene: NotRequired[dict[str, Any]]


_ANNOTATION = TypeAdapter(_Annotation)


def schema_problems(data: Any) -> list[Problem]:
    try:
        _ANNOTATION.validate_python(data, strict=True)
    except ValidationError as error:
        details = error.errors(include_url=False, include_input=False)
        return [("schema", f"{'.'.join(map(str, d['loc'])) or 'the file'}: {d['msg']}") for d in details]
    return []
