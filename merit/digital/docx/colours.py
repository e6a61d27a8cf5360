"""Turn marker colours back into the template's own. A marker left on a page would be learnt by a model."""

import re
from collections.abc import Hashable, Iterator, Mapping

import numpy as np
import pymupdf
from isal import isal_zlib

from merit.digital.docx.marked import CLEAR, Ink, Marked, Shade
from merit.digital.pdf.device import Paint
from merit.digital.pdf.glyphs import Cluster, Drawing

_SET_COLOUR = re.compile(rb"(?<![\d.])([\d.]+) ([\d.]+) ([\d.]+) (rg|RG)\b")
_STATE = re.compile(_SET_COLOUR.pattern + rb"|(?<!\S)(?:q|Q|f\*?)(?!\S)")
_REMEMBERED = 100_000


class Palette:
    """True colours that runs do not state (automatic, or from a style), learnt from unmarked renders."""

    def __init__(self) -> None:
        self._learnt: dict[Hashable, int] = {}

    def lacks(self, marked: Marked, drawings: list[Drawing]) -> bool:
        return any(
            next(self._unknown(marked.inks, drawing), None)
            or next(self._unshaded(marked.shades, drawing), None)
            for drawing in drawings
        )

    def _unshaded(self, shades: Mapping[int, Shade], drawing: Drawing) -> Iterator[tuple[Paint, Shade]]:
        for paint in drawing.paints if shades else ():
            shade = shades.get(paint.colour or 0)
            if shade and shade.colour is None and shade.setting not in self._learnt:
                yield paint, shade

    def _unknown(self, inks: Mapping[int, Ink], drawing: Drawing) -> Iterator[tuple[Cluster, Ink]]:
        for cluster in drawing.clusters:
            ink = inks.get(cluster.span.colour)
            if ink and ink.colour is None and ink.setting not in self._learnt:
                yield cluster, ink

    def learn(self, marked: Marked, drawings: list[Drawing], plain: list[Drawing]) -> None:
        if len(self._learnt) > _REMEMBERED:
            self._learnt.clear()
        for ours, theirs in zip(drawings, plain, strict=False):
            fills = {_place(paint): paint.colour for paint in theirs.paints if paint.colour is not None}
            for paint, shade in self._unshaded(marked.shades, ours):
                self._learnt[shade.setting] = fills.get(_place(paint), CLEAR)
            glyphs = theirs.glyphs(theirs.clusters)
            places = np.array([(glyph.start, glyph.baseline) for glyph in glyphs])
            for cluster, ink in self._unknown(marked.inks, ours) if glyphs else ():
                middle = ours.glyphs([cluster])[len(cluster.glyphs) // 2]
                twin = glyphs[np.abs(places - (middle.start, middle.baseline)).sum(axis=1).argmin()]
                self._learnt[ink.setting] = twin.span.colour

    def true_colours(self, marked: Marked, drawings: list[Drawing]) -> dict[int, int]:
        """Marker -> colour. Text that reaches the PDF only as shapes (WordArt) and states none is black."""
        drawn = {span.colour for drawing in drawings for span in drawing.spans}
        shades = {
            marker: self._learnt.get(shade.setting, CLEAR) if shade.colour is None else shade.colour
            for marker, shade in marked.shades.items()
        }
        return shades | {
            marker: ink.colour
            if ink.colour is not None
            else self._learnt.get(ink.setting, 0)
            if marker in drawn
            else 0
            for marker, ink in marked.inks.items()
        }


def _place(paint: Paint) -> tuple[int, ...]:
    return tuple(map(round, paint.rect))


def restore(pdf: pymupdf.Document, true_colours: Mapping[int, int]) -> None:
    """Rewrite fill and stroke colours (underlines) in every page and form. What is CLEAR is not painted."""
    done: dict[bytes, tuple[bytes, bool]] = {}
    clear = [False]  # for each saved graphics state, whether its fill colour is

    def replace(match: re.Match[bytes]) -> bytes:
        token = match[0]
        if token == b"q":
            clear.append(clear[-1])
        elif token == b"Q":
            del clear[max(1, len(clear) - 1) :]
        elif token in (b"f", b"f*"):
            return b"n" if clear[-1] else token
        else:
            if token not in done:
                red, green, blue = (round(float(number) * 255) for number in match.groups()[:3])
                colour = true_colours.get(red << 16 | green << 8 | blue)
                new = token if colour is None else b"%s %s" % (_operands(colour & 0xFFFFFF), match[4])
                done[token] = new, colour == CLEAR
            if match[4] == b"rg":
                clear[-1] = done[token][1]
            return done[token][0]
        return token

    tokens = _STATE if CLEAR in true_colours.values() else _SET_COLOUR
    streams = {xref for page in pdf.pages() for xref in page.get_contents()}
    streams |= {form[0] for page in pdf.pages() for form in page.get_xobjects()}
    for xref in streams:
        clear[:] = [False]
        content = tokens.sub(replace, pdf.xref_stream(xref))
        pdf.update_stream(xref, isal_zlib.compress(content, 0), compress=False)
        pdf.xref_set_key(xref, "Filter", "/FlateDecode")


def _operands(colour: int) -> bytes:
    # A hair over the level, because MuPDF rounds down.
    return b" ".join(b"%.5f" % min(1, (level + 0.01) / 255) for level in colour.to_bytes(3))


def let_glyphs_take_colour(pdf: pymupdf.Document) -> None:
    """Newer LibreOffice writes a variable font's glyphs as if each had colours of its own (`d0`).

    MuPDF would draw those as shapes, and the marker would be lost.
    """
    for font in {font[0] for page in pdf.pages() for font in page.get_fonts() if font[2] == "Type3"}:
        kind, glyphs = pdf.xref_get_key(font, "CharProcs")
        glyphs = pdf.xref_object(int(glyphs.split()[0])) if kind == "xref" else glyphs
        for xref in map(int, re.findall(r"(\d+) 0 R", glyphs)):
            program = pdf.xref_stream(xref)
            if not re.search(rb"\s(rg|g|k|scn?|Do)\s", program):
                pdf.update_stream(xref, program.replace(b" d0", b" 0 0 0 0 d1", 1))
