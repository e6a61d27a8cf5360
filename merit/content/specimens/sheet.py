"""The layout of a specimen sheet: rows of cells, each with its own type, ink, fill and rules."""

from collections.abc import Sequence
from colorsys import hls_to_rgb
from itertools import count
from random import Random
from typing import Any

from merit.layouts import markup
from merit.layouts.document import build_plain_docx
from merit.layouts.looks import MM_PER_PT
from merit.layouts.markup import twips
from merit.schema import asset

SIZE_MM, MARGIN_MM = (210, 297), 10
_WIDTH_MM = SIZE_MM[0] - 2 * MARGIN_MM
_EMS_PER_CHARACTER = 0.6


def font_groups() -> dict[str, list[str]]:
    return dict(asset("specimens")["fonts"] | asset("specimens")["web_fonts"])


def draw_sheet(style: dict[str, Any], fonts: Sequence[str], rng: Random) -> list[list[dict[str, Any]]]:
    """The rows of cells. `fonts` replace the style's."""
    rows, room_mm = [], style["filled"] * (SIZE_MM[1] - 2 * MARGIN_MM)
    while room_mm > 15:
        large = rng.random() < style["large"]
        most = 2 if large else 3 if style["size_pt"][1] > 12 else 5
        shares = [rng.uniform(1, 2.2) for _ in range(rng.randint(1 if large else 2, most))]
        height_mm = min(room_mm, rng.uniform(10, 24))
        row = [
            _cell(_WIDTH_MM * share / sum(shares), height_mm, large, style, fonts, rng) for share in shares
        ]
        room_mm -= max(cell["lines"] * cell["pitch_mm"] + 2 * cell["padding_mm"] for cell in row)
        rows.append(row)
    return rows


def room_in(cell: dict[str, Any]) -> int:
    """How many characters a line of it holds."""
    ems = (_EMS_PER_CHARACTER + 0.05 * cell["bold"]) * cell.get("scale", 100) / 100
    advance_pt = cell["size_pt"] * ems + cell["tracking_pt"]
    return max(1, int((cell["width_mm"] - 2 * cell["padding_mm"] - 1) / (advance_pt * MM_PER_PT)))


def _cell(
    width_mm: float, height_mm: float, large: bool, style: dict[str, Any], own: Sequence[str], rng: Random
) -> dict[str, Any]:
    size_pt = round(2 * (rng.uniform(16, 44) if large else _around(style["size_pt"], rng))) / 2
    pitch_mm = round(size_pt * MM_PER_PT * _around(style["leading"], rng), 1)
    ink, fill = _colours(style["inks"], rng)
    [fonts] = rng.choices(list(style["fonts"]), list(style["fonts"].values()))
    return {
        "width_mm": round(width_mm, 1),
        "font": rng.choice(own or font_groups()[fonts]),
        "size_pt": size_pt,
        "scale": rng.choice(style["scales"]),
        "bold": rng.random() < style["bold"],
        "italic": rng.random() < style["italic"],
        "underlined": rng.random() < style["underlined"],
        "tracking_pt": round(size_pt * rng.uniform(0.02, 0.16), 1) if rng.random() < 0.1 else 0,
        "ink": ink,
        "fill": fill,
        "align": rng.choices(["left", "right", "center", "both"], [5, 2, 1, 1])[0],
        "lines": max(1, int(height_mm / pitch_mm)),
        "pitch_mm": pitch_mm,
        "padding_mm": round(rng.uniform(0.6, 2), 1),
        "rules": [edge for edge in ("top", "left", "bottom", "right") if rng.random() < 0.25],
        "rule": [_colour(rng.uniform(0, 0.7), rng), rng.choice([0.25, 0.5, 1, 1.5])],
    }


def _around(ends: Sequence[float], rng: Random) -> float:
    least, likeliest, most = ends
    return rng.triangular(least, most, likeliest)


def _colour(lightness: float, rng: Random) -> str:
    channels = hls_to_rgb(rng.random(), lightness, rng.choice([0, rng.uniform(0.2, 0.9)]))
    return "".join(f"{round(255 * channel):02X}" for channel in channels)


def _luma(colour: str) -> float:
    red, green, blue = bytes.fromhex(colour)
    return (0.3 * red + 0.6 * green + 0.1 * blue) / 255


def _colours(weights: Sequence[float], rng: Random) -> tuple[str, str]:
    """Ink and fill, far enough apart to be read."""
    fill_range, ink_range = rng.choices(
        [
            ((1, 1), (0, 0.2)),
            ((1, 1), (0.25, 0.62)),
            ((0.7, 0.95), (0, 0.4)),
            ((0.1, 0.55), (0.92, 1)),
            ((0.3, 0.5), (0, 0.05)),
        ],
        weights,
    )[0]
    for _ in range(20):
        ink, fill = _colour(rng.uniform(*ink_range), rng), _colour(rng.uniform(*fill_range), rng)
        if abs(_luma(ink) - _luma(fill)) > 0.33:
            return ink, fill
    return "000000", markup.WHITE


def build(layout: dict[str, Any]) -> bytes:
    """Line n prints the field `lines.n`."""
    numbers, tables = count(), []
    for row in layout["specimen"]:
        cells = "".join(_markup(cell, [next(numbers) for _ in range(cell["lines"])]) for cell in row)
        whole = f"<w:tr><w:trPr><w:cantSplit/></w:trPr>{cells}</w:tr>"
        tables.append(markup.table([cell["width_mm"] for cell in row], 0, whole) + markup.spacer(0))
    return build_plain_docx("".join(tables), SIZE_MM, MARGIN_MM)


def _markup(cell: dict[str, Any], lines: list[int]) -> str:
    type_ = (
        markup.fonts(cell["font"])
        + "<w:b/>" * cell["bold"]
        + "<w:i/>" * cell["italic"]
        + f'<w:color w:val="{cell["ink"]}"/><w:spacing w:val="{round(20 * cell["tracking_pt"])}"/>'
        + (f'<w:w w:val="{cell["scale"]}"/>' if cell.get("scale", 100) != 100 else "")
        + f'<w:sz w:val="{round(2 * cell["size_pt"])}"/>'
        + '<w:u w:val="single"/>' * cell["underlined"]
    )
    fields = "<w:br/>".join(f"<w:t>{{{{ lines[{line}] }}}}</w:t>" for line in lines)
    setting = (
        f'<w:spacing w:line="{twips(cell["pitch_mm"])}" w:lineRule="exact"/><w:jc w:val="{cell["align"]}"/>'
    )
    rules = "".join(markup.border(edge, *cell["rule"]) for edge in cell["rules"])
    frame = f"<w:tcBorders>{rules}</w:tcBorders>{markup.fill(cell['fill'])}"
    frame += markup.margins("tcMar", [cell["padding_mm"]] * 4)
    return markup.cell(
        cell["width_mm"], frame, markup.paragraph(setting, f"<w:r><w:rPr>{type_}</w:rPr>{fields}</w:r>")
    )
