"""Turn marker colours back into the template's own. A marker left on a page would be learnt by a model."""

import re
from collections.abc import Hashable, Iterator, Mapping

import numpy as np
import pymupdf
from isal import isal_zlib

from merit.digital.docx.markers import Ink
from merit.digital.pdf.glyphs import Cluster, Drawing

_SET_COLOUR = re.compile(rb"(?<![\d.])([\d.]+) ([\d.]+) ([\d.]+) (rg|RG)\b")
_REMEMBERED = 100_000


class Palette:
    """True colours that runs do not state (automatic, or from a style), learnt from unmarked renders."""

    def __init__(self) -> None:
        self._learnt: dict[Hashable, int] = {}

    def lacks(self, inks: Mapping[int, Ink], drawings: list[Drawing]) -> bool:
        return any(next(self._unknown(inks, drawing), None) for drawing in drawings)

    def _unknown(self, inks: Mapping[int, Ink], drawing: Drawing) -> Iterator[tuple[Cluster, Ink]]:
        for cluster in drawing.clusters:
            ink = inks.get(cluster.span.colour)
            if ink and ink.colour is None and ink.setting not in self._learnt:
                yield cluster, ink

    def learn(self, inks: Mapping[int, Ink], marked: list[Drawing], plain: list[Drawing]) -> None:
        if len(self._learnt) > _REMEMBERED:
            self._learnt.clear()
        for ours, theirs in zip(marked, plain, strict=False):
            glyphs = theirs.glyphs(theirs.clusters)
            places = np.array([(glyph.start, glyph.baseline) for glyph in glyphs])
            for cluster, ink in self._unknown(inks, ours) if glyphs else ():
                middle = ours.glyphs([cluster])[len(cluster.glyphs) // 2]
                twin = glyphs[np.abs(places - (middle.start, middle.baseline)).sum(axis=1).argmin()]
                self._learnt[ink.setting] = twin.span.colour

    def true_colours(self, inks: Mapping[int, Ink], drawings: list[Drawing]) -> dict[int, int]:
        """Marker -> colour. Text that reaches the PDF only as shapes (WordArt) and states none is black."""
        drawn = {span.colour for drawing in drawings for span in drawing.spans}
        return {
            marker: ink.colour
            if ink.colour is not None
            else self._learnt.get(ink.setting, 0)
            if marker in drawn
            else 0
            for marker, ink in inks.items()
        }


def restore(pdf: pymupdf.Document, true_colours: Mapping[int, int]) -> None:
    """Rewrite fill and stroke colours (underlines) in every page and form."""
    done: dict[bytes, bytes] = {}

    def replace(match: re.Match[bytes]) -> bytes:
        if match[0] not in done:
            red, green, blue = (round(float(number) * 255) for number in match.groups()[:3])
            colour = true_colours.get(red << 16 | green << 8 | blue)
            done[match[0]] = match[0] if colour is None else b"%s %s" % (_operands(colour), match[4])
        return done[match[0]]

    streams = {xref for page in pdf.pages() for xref in page.get_contents()}
    streams |= {form[0] for page in pdf.pages() for form in page.get_xobjects()}
    for xref in streams:
        content = _SET_COLOUR.sub(replace, pdf.xref_stream(xref))
        pdf.update_stream(xref, isal_zlib.compress(content, 0), compress=False)
        pdf.xref_set_key(xref, "Filter", "/FlateDecode")


def _operands(colour: int) -> bytes:
    # A hair over the level, because MuPDF rounds down.
    return b" ".join(b"%.5f" % min(1, (level + 0.01) / 255) for level in colour.to_bytes(3))
