"""Write a drawn layout as an ordinary template: the second of the two stages."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, cast

import numpy as np
import yaml

from merit.files import write_bytes
from merit.layouts import artwork
from merit.layouts.document import build_docx
from merit.layouts.figures import draw_figure
from merit.layouts.ink import Coverage, png
from merit.layouts.logos import draw_logo
from merit.layouts.markup import WHITE
from merit.layouts.offer import Block, Issuer, Layout
from merit.layouts.stamps import draw_stamp
from merit.seeds import stream
from merit.template import MarkSettings, Template, TemplateSettings

_OBLONG_WIDTH = 1.3  # of a round stamp's
_ARTWORK = {"portrait": artwork.draw_portrait, "chip": artwork.draw_chip}
_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


def write_template(
    template: Template, folder: Path, build: Callable[[dict[str, Any]], bytes] | None = None
) -> Template:
    """Write template.docx, template.yaml and the marks' pictures into `folder`: the same bytes every time.

    `build` is that of the template's kind. The template is returned with `docx` and `marks` set.
    """
    assert template.layout
    docx, marks = (build(template.layout), []) if build else _drawn(cast(Layout, template.layout), folder)
    write_bytes(folder / "template.docx", docx)
    settings = template.model_dump(
        mode="json", include=set(TemplateSettings.model_fields), exclude_defaults=True
    )
    text = yaml.dump(
        settings | {"marks": marks},
        Dumper=_DUMPER,
        allow_unicode=True,
        sort_keys=False,
        default_flow_style=None,
    )
    write_bytes(folder / "template.yaml", text.encode())
    located = [
        MarkSettings(**m | ({"image": str(folder / m["image"])} if "image" in m else {})) for m in marks
    ]
    return template.model_copy(update={"docx": str(folder / "template.docx"), "marks": located})


def _drawn(layout: Layout, folder: Path) -> tuple[bytes, list[dict[str, Any]]]:
    """The .docx of a grammar's layout, and its marks, whose pictures are written into `folder`."""
    identity = dict(layout["issuer"])
    seed, font = identity.pop("seed"), identity.pop("font")
    issuer = Issuer(**identity)

    @cache
    def logo() -> Coverage:
        return draw_logo(issuer, font, Random(seed))

    def picture(name: str, block: Block) -> bytes:
        accent, rng = layout["look"]["accent"], stream(seed, name)
        if name.startswith("logo"):
            return png(logo(), WHITE if name == "logo_light" else accent)
        if name.startswith("figure"):
            return artwork.to_png(draw_figure(block, accent, rng))
        if name == "ground":
            return artwork.to_png(artwork.draw_ground(block, accent, rng))
        if name in _ARTWORK:
            return artwork.to_png(_ARTWORK[name](rng))
        return png(
            np.full((8, 8), 64, np.uint8), "000000"
        )  # each document gets its own code in this one's place

    marks: list[dict[str, Any]] = []
    counts: Counter[str] = Counter()
    for number, drawn in enumerate(layout["marks"], 1):
        mark, rng = dict(drawn), Random(seed + number)
        if mark["kind"] == "signature":
            marks.append({"signer": mark.pop("writes")} | mark)
            continue
        coverage = draw_stamp(issuer, font, logo(), rng)
        if coverage.shape[1] > coverage.shape[0]:
            mark["width_mm"] = round(mark["width_mm"] * _OBLONG_WIDTH)
        counts[mark["kind"]] += 1
        mark["image"] = f"{mark['kind']}_{counts[mark['kind']]}.png"
        write_bytes(folder / mark["image"], png(coverage, mark.pop("ink")))
        marks.append(mark)
    return build_docx(layout, picture), marks
