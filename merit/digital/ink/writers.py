"""A writer: one person's letter shapes, habits and pen, all drawn from a seed."""

from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from merit import schema, seeds
from merit.digital.ink.alphabet import CAPITAL, SMALL, Points, Shape, alphabet
from merit.errors import check_name


@dataclass(frozen=True)
class Pen:
    colour: tuple[int, int, int]
    width_mm: float
    strength: float  # the share of the paper that its line hides
    grain: float
    give: float
    flat: float


@dataclass(frozen=True)
class Writer:
    """Lengths are in tenths of a capital's height."""

    seed: int
    style: str
    school: str
    pen: Pen
    size_mm: float  # the height of a capital, given room
    slant: float  # to the right, for each unit of height
    width: float
    small: float  # the height of small letters
    tails: float  # the length of those below the baseline
    rise: float  # of level strokes, for each unit of width
    bow: float  # of upright strokes
    gap: float
    space: float
    initials: float  # how much larger the first letter of a word is
    script: float
    joining: float
    haste: float  # from 0; 1 is hurried. It rounds corners, and leaves hooks where the pen lifts
    unevenness: float  # how much two printings of a letter differ
    loops: float  # how far the wrist runs ahead of the fingers, which opens sharp turns into loops
    dragging: float  # the share of short lifts on which the pen stays down
    drift: float  # of the baseline
    leads_in: bool  # starts a word with a stroke up from the baseline

    def spelling(self, text: str) -> str:
        """What they write for a text. Even those who write capitals keep an e-mail address as it is."""
        if self.style != "capitals" or "@" in text:
            return text
        return "".join(letter.upper() if len(letter.upper()) == 1 else letter for letter in text)

    def shapes(self, name: str, *, block: bool = False) -> tuple[Shape, Shape]:
        """Their usual shape of a character, and the one that they use now and then.

        Nobody writes `block` capitals in their joined-hand shapes.
        """
        if (name, block) not in self._chosen:
            rng, every = seeds.stream(self.seed, name), alphabet().shapes[name]
            in_script = not block and rng.random() < self.script * (0.5 if name.isupper() else 1)
            fitting = [shape for shape in every if ("script" in shape.tags) == in_script] or every
            usual, other = rng.choices(fitting, [self._liking(shape) for shape in fitting], k=2)
            self._chosen[name, block] = usual, other
        return self._chosen[name, block]

    def _liking(self, shape: Shape) -> float:
        schools = shape.tags - {"rare", "script"}
        return (0.3 if "rare" in shape.tags else 1) * (3 if self.school in schools else 0.2 if schools else 1)

    @cached_property
    def _chosen(self) -> dict[tuple[str, bool], tuple[Shape, Shape]]:
        return {}

    @cached_property
    def points(self) -> Points:
        """The alphabet's points in this hand, upright. Each shape starts at x 0."""
        letters = alphabet()
        x, y = letters.points.T
        heights = np.interp(y, (-SMALL, 0, SMALL, CAPITAL, 15), (-self.tails, 0, self.small, CAPITAL, 15))
        widths = x * self.width * np.where(letters.is_small, (self.small / SMALL) ** 0.7, 1)
        points = np.column_stack([widths, np.where(letters.is_small, heights, y)])
        rng = np.random.default_rng(self.seed)
        points = varied(
            points, letters.shape, letters.starts_stroke, 0.9 + 0.5 * self.haste, rng, self.rise, self.bow
        )
        points[:, 0] -= self._extent(points, np.minimum)[letters.shape]
        return points

    @cached_property
    def widths(self) -> list[float]:
        return list(self._extent(self.points, np.maximum).tolist())

    @staticmethod
    def _extent(points: Points, side: np.ufunc) -> NDArray[np.float64]:
        """One side of each shape. The tails and bars of small letters may pass under and over others."""
        letters = alphabet()
        firsts = np.flatnonzero(np.diff(letters.shape, prepend=-1))
        overhangs = letters.is_small & (letters.is_late | (letters.points[:, 1] < -1))
        middles = (np.add.reduceat(points[:, 0], firsts) / np.bincount(letters.shape))[letters.shape]
        x = np.where(overhangs, middles + 0.4 * (points[:, 0] - middles), points[:, 0])
        return np.asarray(side.reduceat(x, firsts))


def varied(
    points: Points,
    letter: NDArray[np.intp],
    starts_stroke: NDArray[np.bool_],
    amount: float,
    rng: np.random.Generator,
    rise: float = 0,
    bow: float = 0,
) -> Points:
    """Bend each letter as a whole, then move each of its strokes, and then each point."""
    counts = np.maximum(np.bincount(letter), 1)
    centres = np.column_stack([np.bincount(letter, axis) / counts for axis in points.T])
    x, y = (points - centres[letter]).T
    k = (amount * rng.standard_normal((10, len(counts))).clip(-2, 2))[:, letter]
    across = x * (0.09 * k[0] + 0.016 * k[1] * y) + y * (0.05 * k[2] + (0.008 * k[3] + bow) * y)
    up = y * (0.055 * k[4] + 0.012 * k[5] * x) + x * (rise + 0.055 * k[6] + 0.012 * k[7] * x)
    up += 0.25 * k[8] + 0.009 * k[9] * (y * y - 10)
    stroke = np.cumsum(starts_stroke)
    moves = 0.2 * rng.standard_normal((stroke[-1] + 1, 2)).clip(-2, 2)[stroke]
    moves += 0.14 * rng.standard_normal(points.shape).clip(-2, 2)
    return np.asarray(points + np.column_stack([across, up]) + amount * moves)


def styles() -> dict[str, Any]:
    return dict(schema.asset("handwriting/writers")["styles"])


def pens() -> dict[str, Any]:
    return dict(schema.asset("handwriting/writers")["pens"])


def draw_writer(
    seed: int, *, style: str | None = None, pen: str | None = None, language: str = "en"
) -> Writer:
    """`language`, such as `de` or `en_GB`, makes that country's digits the likeliest."""
    rng = Random(seed)
    style, habits = _pick("style", style, styles(), rng)
    haste, gap = rng.uniform(*habits["haste"]), rng.uniform(*habits["gap"])
    schools = schema.asset("handwriting/writers")["schools"]
    where = language.replace("-", "_").split("_")[-1]
    home = next((name for name, places in schools.items() if where in places), "continental")
    return Writer(
        seed=seed,
        style=style,
        school=home if rng.random() < 0.8 else rng.choice(list(schools)),
        pen=draw_pen(rng, pen),
        size_mm=rng.triangular(2.7, 4.9, 3.4) * (0.9 if style == "capitals" else 1.1),
        slant=rng.triangular(-0.25, 0.55, 0.1) + 0.15 * habits["script"][0],
        width=rng.triangular(0.8, 1.45, 1.05) + 0.35 * haste * rng.random(),
        small=rng.uniform(4.4, 6.6) - habits["script"][0] * rng.uniform(0, 1.3),
        tails=rng.uniform(3.6, 6 + 1.5 * habits["script"][0]),
        rise=rng.triangular(-0.05, 0.24, 0.06),
        bow=rng.gauss(0.002, 0.007),
        gap=gap,
        space=rng.uniform(4.2, 8) + 1.5 * gap,
        initials=rng.uniform(1, 1.35) if style == "capitals" and rng.random() < 0.35 else 1,
        script=rng.uniform(*habits["script"]),
        joining=rng.uniform(*habits["joining"]),
        haste=haste,
        unevenness=rng.uniform(0.6, 1.1) + 0.45 * haste,
        loops=rng.gauss(0, 0.35) * haste,
        dragging=max(0, rng.uniform(-0.3, 0.7)) * haste,
        drift=rng.uniform(0.4, 1) + 0.4 * haste,
        leads_in=rng.random() < 0.45 * habits["script"][0],
    )


def draw_pen(rng: Random, name: str | None = None) -> Pen:
    _, kind = _pick("pen", name, pens(), rng)
    red, green, blue = bytes.fromhex(rng.choice(kind["colours"]))
    width_mm, strength = rng.uniform(*kind["width_mm"]), rng.uniform(*kind["strength"])
    return Pen((red, green, blue), width_mm, strength, kind["grain"], kind["give"], kind["flat"])


def _pick(what: str, name: str | None, table: dict[str, Any], rng: Random) -> tuple[str, Any]:
    drawn = rng.choices(list(table), [entry["share"] for entry in table.values()])[0]
    check_name(what, name or drawn, table)
    return name or drawn, table[name or drawn]
