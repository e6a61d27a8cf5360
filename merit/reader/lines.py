"""A line of text as a curve through the middle of its capitals, and the straight strip cut along it."""

from dataclasses import dataclass

import cv2
import numpy as np

from merit.reader.views import Floats, Grey, evened, moved, region

STRIP_PX = 32
COLUMNS_PER_HEIGHT = 17
MARGIN = 0.6  # capital heights, before and after the line
_ROWS = ((np.arange(STRIP_PX, dtype=np.float32) + 0.5 - 15) / 16)[:, None, None]  # descenders need more room
EVEN_PX = 41
_MOST_COLUMNS = 16_000


@dataclass(frozen=True, slots=True)
class Line:
    points_px: Floats  # two or more, in reading direction
    heights_px: Floats  # of a capital, at each point

    @classmethod
    def through(cls, points_px: Floats, heights_px: Floats) -> "Line":
        """Evenly spaced and smoothed, since steps between words would tear the strip."""
        along = _distances(points_px)
        at = np.linspace(0, along[-1], 2 + int(along[-1] / heights_px.mean()))
        even = np.column_stack([np.interp(at, along, values) for values in (*points_px.T, heights_px)])
        for _ in range(2):
            even[1:-1] = (even[:-2] + 2 * even[1:-1] + even[2:]) / 4
        return cls(even[:, :2].astype(np.float32), even[:, 2].astype(np.float32))

    @property
    def chord_px(self) -> Floats:
        return self.points_px[-1] - self.points_px[0]

    @property
    def height_px(self) -> float:
        return float(self.heights_px.mean())

    @property
    def length(self) -> float:
        """In capital heights."""
        return float(np.hypot(*self.chord_px)) / self.height_px

    def reversed(self) -> "Line":
        return Line(self.points_px[::-1], self.heights_px[::-1])

    def moved(self, matrix: Floats) -> "Line":
        """By a matrix that only turns, zooms and shifts."""
        return Line(moved(self.points_px, matrix), self.heights_px * np.hypot(*matrix[0, :2]))

    def ups_px(self) -> Floats:
        """At each point, the vector across the line, as long as a capital is high."""
        steps = np.diff(self.points_px, axis=0)
        along = np.concatenate([steps[:1], steps[:-1] + steps[1:], steps[-1:]])
        scale = self.heights_px / np.maximum(np.hypot(*along.T), 1e-6)
        return along[:, ::-1] * (1, -1) * scale[:, None]


@dataclass(frozen=True)
class Track:
    """For each column of a strip, its point on the line and the upward vector there."""

    points_px: Floats
    ups_px: Floats

    @classmethod
    def along(
        cls, line: Line, margins: tuple[float, float] = (MARGIN, MARGIN), stretch: float = 1
    ) -> "Track":
        points, ups = line.points_px, line.ups_px()
        onward = ups[[0, -1], ::-1] * (-1, 1)
        points = np.vstack([points[0] - margins[0] * onward[0], points, points[-1] + margins[1] * onward[1]])
        ups = np.vstack([ups[0], ups, ups[-1]])
        heights = np.r_[
            line.heights_px[0], (line.heights_px[1:] + line.heights_px[:-1]) / 2, line.heights_px[-1]
        ]
        along = np.r_[0, (np.diff(_distances(points)) / heights).cumsum()]
        columns = min(_MOST_COLUMNS, max(8, round(along[-1] * COLUMNS_PER_HEIGHT * stretch)))
        at = (np.arange(columns) + 0.5) * along[-1] / columns
        both = np.column_stack([np.interp(at, along, values) for values in (*points.T, *ups.T)])
        return cls(both[:, :2].astype(np.float32), both[:, 2:].astype(np.float32))

    def part(self, start: int, end: int, stretch: float) -> "Track":
        """From one column to another."""
        both = np.hstack([self.points_px[start:end], self.ups_px[start:end]])
        both = np.asarray(cv2.resize(both, (4, round(len(both) * stretch))), np.float32)
        return Track(both[:, :2], both[:, 2:])

    def varied(self, zoom: float, rise: Floats | float, slant: float) -> "Track":
        """Higher by `zoom`, and moved up and leaning by so many capital heights."""
        onward = self.ups_px[:, ::-1] * np.array([-1, 1], np.float32)
        return Track(self.points_px + rise * self.ups_px, zoom * self.ups_px + slant * onward)

    def cut(self, grey: Grey, offsets_px: Floats | float = 0) -> Grey:
        """`offsets_px` move the place that each pixel of the strip is taken from."""
        places = self.points_px - _ROWS * self.ups_px + offsets_px
        shrink = float(np.hypot(*self.ups_px[len(self.ups_px) // 2])) * 2 / STRIP_PX
        part, origin = region(grey, places[[0, -1]], shrink)
        places -= origin + 0.5
        return cv2.remap(part, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)  # type: ignore[call-overload]

    def strip(self, grey: Grey) -> Floats:
        return evened(self.cut(grey), EVEN_PX)


def _distances(points_px: Floats) -> Floats:
    return np.r_[0, np.hypot(*np.diff(points_px, axis=0).T).cumsum()]
