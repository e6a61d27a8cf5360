"""Numbers, dates and times between two ends."""

import datetime
import math
import re
from collections.abc import Callable
from decimal import Decimal
from statistics import NormalDist
from typing import Any

from merit.content.rules.options import Rule
from merit.content.rules.values import MAX_ITEMS, Draw, Place, exact, expect, whole

Term = Callable[[Any], Draw]  # compiles a constant or an expression
_PARAMETERS = {
    "uniform": (),
    "loguniform": (),
    "normal": ("mean", "deviation"),
    "lognormal": ("mean", "deviation"),
    "exponential": ("mean",),
    "triangular": ("mode",),
}


def _ordered(low: Any, high: Any, kind: type) -> tuple[Any, Any]:
    if expect(low, kind) > expect(high, kind):
        raise ValueError(f"the range from {low} to {high} is empty")
    return low, high


def _normal(share: float, low: float, high: float, mean: float, deviation: float) -> float:
    """By the inverse of the distribution, so that no draws pile up on the ends."""
    if deviation <= 0:
        raise ValueError("deviation must be above 0")
    normal = NormalDist(mean, deviation)
    below, above = normal.cdf(low), normal.cdf(high)
    if above - below < 1e-12:
        raise ValueError("the range lies too far from the mean")
    return normal.inv_cdf(min(max(below + share * (above - below), 1e-16), 1 - 1e-16))


def _quantile(name: str, share: float, low: float, high: float, given: dict[str, float]) -> float:
    span = high - low
    mean = given.get("mean", low + span / (4 if name == "exponential" else 2))
    deviation = given.get("deviation", span / 6)
    if name == "normal":
        return _normal(share, low, high, mean, deviation)
    if name == "triangular":
        peak = (given.get("mode", low + span / 2) - low) / span
        if not 0 <= peak <= 1:
            raise ValueError("mode must lie in the range")
        rising = share < peak
        return low + span * (math.sqrt(share * peak) if rising else 1 - math.sqrt((1 - share) * (1 - peak)))
    if name == "exponential":
        if mean <= low:
            raise ValueError("mean must be above the lowest value")
        return low - (mean - low) * math.log1p(share * math.expm1(-span / (mean - low)))
    if low <= 0 or mean <= 0:
        raise ValueError(f"a {name} range must start above 0")
    if name == "loguniform":
        return float(low * (high / low) ** share)
    variance = math.log1p((deviation / mean) ** 2)
    centre = math.log(mean) - variance / 2
    return math.exp(_normal(share, math.log(low), math.log(high), centre, math.sqrt(variance)))


def number_draw(rule: Rule, places: int | None, term: Term) -> Draw:
    """A multiple of the step. Each multiple stands for the stretch of the range that rounds to it."""
    ends = [term(end) for end in rule.integer or rule.number or ()]
    default = Decimal(1).scaleb(0 if rule.integer else -2 if places is None else -places)
    step = exact(rule.step).normalize() if rule.step else default
    if rule.integer and step != int(step):
        raise ValueError("step must be whole; use `number` for fractions")
    given = {key: term(v) for key in ("mean", "deviation", "mode") if (v := getattr(rule, key)) is not None}
    for key in sorted(given.keys() - _PARAMETERS[rule.distribution]):
        fitting = " or ".join(name for name, keys in _PARAMETERS.items() if key in keys)
        raise ValueError(f"{key} needs the distribution {fitting}")

    def draw(place: Place) -> Decimal:
        low, high = _ordered(ends[0](place), ends[1](place), Decimal)
        first, last = math.ceil(low / step), math.floor(high / step)
        if first > last:
            raise ValueError(f"no multiple of {step:f} lies between {low} and {high}")
        if rule.distribution == "uniform":
            return Decimal(place.work.rng.randint(first, last) * step)
        known = {key: float(expect(value(place), Decimal) / step) for key, value in given.items()}
        steps = _quantile(rule.distribution, place.work.rng.random(), first - 0.5, last + 0.5, known)
        return Decimal(min(max(round(steps), first), last) * step)

    return draw


def count_draw(count: Any, term: Term) -> Draw:
    if isinstance(count, list) and len(count) != 2:
        raise ValueError("count: give a number, an expression, or the fewest and the most, as in [1, 5]")
    ends = [term(end) for end in (count if isinstance(count, list) else [count])]

    def draw(place: Place) -> int:
        low, high = map(whole, _ordered(ends[0](place), ends[-1](place), Decimal))
        if low < 0 or high > MAX_ITEMS:
            raise ValueError(f"count must be between 0 and the limit of {MAX_ITEMS:,}")
        return place.work.rng.randint(low, high)

    return draw


def date_draw(ends: list[Any], term: Term) -> Draw:
    def written(end: Any) -> Any:
        if isinstance(end, int) or (isinstance(end, str) and re.fullmatch(r"[\d\s./-]+", end)):
            if not re.fullmatch(r"\d{4}-\d\d-\d\d", str(end)):
                raise ValueError(f"write the date {end} as 2024-12-31")
            return datetime.date.fromisoformat(str(end))
        return end

    first, last = (term(written(end)) for end in ends)

    def draw(place: Place) -> datetime.date:
        low, high = _ordered(first(place), last(place), datetime.date)
        return datetime.date.fromordinal(place.work.rng.randint(low.toordinal(), high.toordinal()))

    return draw


def time_draw(ends: list[Any]) -> Draw:
    """A range that ends before it starts runs through midnight."""
    seconds = []
    for end in ends:
        parts = re.fullmatch(r"([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?", str(end))
        if not parts:
            raise ValueError('write times in quotes, as ["08:00", "17:30"]')
        seconds.append(3600 * int(parts[1]) + 60 * int(parts[2]) + int(parts[3] or 0))
    day = 24 * 3600

    def draw(place: Place) -> datetime.time:
        second = (seconds[0] + place.work.rng.randint(0, (seconds[1] - seconds[0]) % day)) % day
        return datetime.time(second // 3600, second // 60 % 60, second % 60)

    return draw
