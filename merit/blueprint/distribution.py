"""How a continuous setting varies from photo to photo."""

import random
from typing import Any

from pydantic import Field, model_validator

from merit.schema import Section

_DEVIATIONS = 3  # a normal draw is cut here, so that one photo in a million is no freak


class Distribution(Section):
    """Written as a number, as `[low, high]` (uniform), or as `{mean, deviation}` (normal)."""

    low: float | None = None
    high: float | None = None
    mean: float | None = None
    deviation: float | None = Field(None, ge=0)

    @model_validator(mode="before")
    @classmethod
    def _short_forms(cls, data: Any) -> Any:
        if isinstance(data, int | float):
            return {"low": data, "high": data}
        if isinstance(data, list | tuple) and len(data) == 2:
            return {"low": data[0], "high": data[1]}
        if isinstance(data, list | tuple | str):
            raise ValueError("give a number, [low, high] or {mean, deviation}")
        return data

    @model_validator(mode="after")
    def _one_form(self) -> "Distribution":
        if {name for name, value in self if value is not None} not in (
            {"low", "high"},
            {"mean", "deviation"},
        ):
            raise ValueError("give a number, [low, high] or {mean, deviation}")
        if self.ends[0] > self.ends[1]:
            raise ValueError(f"the low end {self.low:g} is above the high end {self.high:g}")
        return self

    @property
    def ends(self) -> tuple[float, float]:
        if self.mean is not None and self.deviation is not None:
            return self.mean - _DEVIATIONS * self.deviation, self.mean + _DEVIATIONS * self.deviation
        return self.low or 0.0, self.high or 0.0

    def draw(self, rng: random.Random) -> float:
        low, high = self.ends
        if self.mean is not None and self.deviation is not None:
            return min(high, max(low, rng.normalvariate(self.mean, self.deviation)))
        return rng.uniform(low, high)
