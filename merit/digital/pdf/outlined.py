"""The words of a template's watermarks and WordArt, found from the shapes in their marker colours."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import cv2
import numpy as np

from merit.digital.docx.marked import Marked, Stretch
from merit.digital.pdf.bidi import right_to_left
from merit.digital.pdf.device import Face, Span
from merit.digital.pdf.glyphs import Cluster, Drawing
from merit.digital.pdf.raster import draw_shapes
from merit.digital.pdf.words import InkWord, outline
from merit.geometry import joined, padded


def words_of(drawing: Drawing, marked: Marked) -> Iterator[tuple[Stretch, list[InkWord]]]:
    shapes = defaultdict(list)
    for paint in drawing.paints:
        ink = marked.inks.get(paint.colour or 0) if paint.path else None
        if ink and ink.stretch.turn_degrees is not None:
            shapes[ink.stretch].append(paint)
    for stretch, paints in shapes.items():
        box = list(map(round, padded(joined(paint.rect for paint in paints), 2)))
        edges, _ = cv2.findContours(draw_shapes(paints, box) >> 7, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        turn = math.radians(stretch.turn_degrees or 0)
        x, y = round(math.cos(turn), 5) + 0.0, round(math.sin(turn), 5) + 0.0
        letters = [(edge[:, 0] + np.add(box[:2], 0.5)) @ np.array([[x, -y], [y, x]]) for edge in edges]
        rects = sorted(padded((*points.min(0).tolist(), *points.max(0).tolist()), 0.5) for points in letters)
        texts = stretch.text.split()
        if len(rects) < len(texts):
            continue
        # The widest gaps between letters are the spaces.
        gaps = np.array([r[0] for r in rects[1:]]) - np.maximum.accumulate([r[2] for r in rects])[:-1]
        cuts = [0, *sorted(np.argsort(-gaps)[: len(texts) - 1] + 1), len(rects)]
        _, top, _, bottom = joined(rects)
        span = Span(
            Face("", None, None, None, (x, y), bottom - top, bottom - top), 0, paints[0].order, paints[0].rect
        )
        places = [joined(rects[first:last]) for first, last in pairwise(cuts)]
        words = []
        for text, ink_rect in zip(
            texts, places[::-1] if right_to_left(stretch.text) else places, strict=True
        ):
            start, _, end, _ = ink_rect
            cluster = Cluster(text, start, end, bottom, *ink_rect, span, range(0))
            words.append(InkWord([cluster], start, end, bottom, bottom - top, text, outlined=True))
            words[-1].set_quad(outline([cluster]))
        yield stretch, words
