"""Numbers in a grammar: one value, or `[least, most]` for a uniform draw."""

from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field


def pair(value: Any) -> Any:
    return (value, value) if isinstance(value, int | float) else value


def ordered(ends: tuple[float, float]) -> tuple[float, float]:
    if ends[0] > ends[1]:
        raise ValueError("a range is [least, most]")
    return ends


Chance = Annotated[float, Field(ge=0, le=1)]
Range = Annotated[tuple[float, float], BeforeValidator(pair), AfterValidator(ordered)]
_Length = Annotated[float, Field(ge=0, le=200)]
Millimetres = Annotated[tuple[_Length, _Length], BeforeValidator(pair), AfterValidator(ordered)]
