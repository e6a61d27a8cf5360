"""The pictures of a page: images, and drawings made of shapes."""

from collections.abc import Sequence

from merit.digital.pdf.device import Paint
from merit.geometry import Rect, area_of, holds, joined, shared, touching

_SMALLEST_IMAGE_MM, _SMALLEST_DRAWING_MM = 4, 8
_NEAR_MM = 3  # shapes of one drawing
BACKGROUND = 0.7  # of the page
_TEXT_PANEL = 0.12  # a shape with more of its area under words only frames them


def find_figures(
    paints: list[Paint], page: Rect, px_per_mm: float, words: Sequence[Rect], prose: Sequence[Rect] = ()
) -> list[Rect]:
    """`words` may be the labels of a drawing. What lies under `prose` is a background."""

    def is_figure(rect: Rect) -> bool:
        lettered = sum(area_of(word) for word in words if holds(rect, word))
        backs = any(holds(rect, line) for line in prose) or lettered > _TEXT_PANEL * area_of(rect)
        return not backs and (area_of(rect) < BACKGROUND * area_of(page) or not words)

    def grouped(rects: list[Rect], reach: float, least_mm: float) -> list[Rect]:
        found = (joined(rects[index] for index in group) for group in touching(rects, reach))
        return [r for r in found if min(r[2] - r[0], r[3] - r[1]) > least_mm * px_per_mm and is_figure(r)]

    def of_kind(*kinds: str) -> list[Rect]:
        seen = (shared(paint.rect, page) for paint in paints if paint.kind in kinds)
        large = 0.02 * area_of(page)
        return [rect for rect in seen if rect and (area_of(rect) < large or is_figure(rect))]

    figures = grouped(of_kind("image"), 1, _SMALLEST_IMAGE_MM)
    if shapes := of_kind("shape"):
        pieces = shapes + of_kind("block", "frame")
        for group in touching(pieces, _NEAR_MM * px_per_mm):
            if group[0] < len(shapes):  # blocks alone are shading
                whole = grouped([joined(pieces[index] for index in group)], 0, _SMALLEST_DRAWING_MM)
                own = [pieces[index] for index in group if index < len(shapes)]
                figures += whole or grouped(own, _NEAR_MM * px_per_mm, _SMALLEST_DRAWING_MM)
    return [joined(figures[index] for index in group) for group in touching(figures, -2)]
