"""Draw a layout from a grammar: the first of the two stages, at plan time."""

from dataclasses import asdict
from math import ceil
from random import Random
from typing import Any

from merit.errors import MeritError
from merit.layouts.arranging import stack
from merit.layouts.grammar import Grammar, Node, Page
from merit.layouts.looks import draw_look, stock
from merit.layouts.offer import Block, Drawn, Offer
from merit.layouts.setter import Box, Laid, Setter, TooTight
from merit.layouts.tree import Chooser

PAPERS_MM = {"a4": (210, 297), "letter": (215.9, 279.4)}
MAX_TRIES = 200
_TRIES_A_PAGE = 8  # before another page is chosen, so that tight ones keep their weight
_SIDEBAR_PADDING_MM = 7
_FOOTER_GAP_MM = 5
_MOST_SPREAD = 2


def draw_layout(grammar: Grammar, offer: Offer, rng: Random) -> Drawn:
    """Choices whose text would not fit are made again."""
    for attempt in range(MAX_TRIES):
        if attempt % _TRIES_A_PAGE == 0:
            page = rng.choices(grammar.pages, [page.weight for page in grammar.pages])[0]
        try:
            return _draw(grammar, page, Setter(offer, draw_look(grammar.looks, rng), rng))
        except TooTight as error:
            cause = error
    raise MeritError(f"no layout of the grammar fitted its page in {MAX_TRIES} tries; in the last, {cause}")


def _draw(grammar: Grammar, page: Page, setter: Setter) -> Drawn:
    offer, rng, chooser = setter.offer, setter.rng, Chooser(grammar, setter)
    width, height = PAPERS_MM[offer.paper][:: -1 if page.landscape else 1]
    left = right = round(rng.uniform(*page.margin_mm), 1)
    top, bottom = round(rng.uniform(*page.top_mm), 1), round(rng.uniform(*page.bottom_mm), 1)

    def choose(node: Node | None) -> Box | None:
        box = chooser.box(node) if node else None
        return stack([box], 0, setter.look.flush_right) if box else None

    # In this order, because the first place to ask for a part gets it.
    aside, foot, main = choose(page.sidebar), choose(page.footer), choose(page.body)
    if main is None:
        raise TooTight("the body had nothing to print")
    layout: dict[str, Any] = {}
    if aside:
        bar_mm = round(max(rng.uniform(*page.sidebar_mm), aside.need_mm + 2 * _SIDEBAR_PADDING_MM + 0.1), 1)
        blocks, bar_height = _lay(aside, bar_mm - 2 * _SIDEBAR_PADDING_MM, "the sidebar")
        if bar_height > 0.92 * (height - top - bottom):
            raise TooTight("the sidebar was taller than the page")
        on_left, frame = rng.random() < 0.55, rng.choice(["tint", "tint", "solid", "none"])
        padding = [0, _SIDEBAR_PADDING_MM, 0, _SIDEBAR_PADDING_MM]
        cell = {"width": bar_mm, "blocks": blocks, "frame": frame, "padding": padding}
        layout["sidebar"] = {"cell": cell, "x": 0 if on_left else round(width - bar_mm, 1)}
        inner, outer = bar_mm + rng.randint(6, 9), min(left, 15)
        left, right = (inner, outer) if on_left else (outer, inner)
    footer = _lay(foot, width - left - right, "the footer") if foot else Laid([], 0)
    body = _lay(main, width - left - right, "the body")
    room = height - top - bottom - footer.height_mm - _FOOTER_GAP_MM
    if body.height_mm > room * (1 + 0.8 * (offer.pages - 1)) or footer.height_mm > height / 4:
        raise TooTight(f"the content was {body.height_mm:.0f} mm tall, with room for {room:.0f} mm a page")
    look = setter.look
    layout |= {
        "locale": offer.locale,
        "size": [width, height],
        "margins": [top, right, round(height - top - room, 1), left],
        "foot": bottom,
        "look": {key: getattr(look, key) for key in ("leading", "accent", "tint", "rule", "table")}
        | {"types": {role: list(type_) for role, type_ in look.types.items()}},
        "body": _spread(_tidy(body.blocks), room * rng.uniform(*page.fill) - body.height_mm),
        "footer": _tidy(footer.blocks),
        "issuer": asdict(offer.issuer) | {"seed": rng.getrandbits(32), "font": rng.choice(stock()["lettering"])},
        "marks": setter.marks,
    }
    return Drawn(layout, list(setter.printed), setter.keys, ceil(body.height_mm / room) or 1)


def _lay(box: Box, width_mm: float, what: str) -> Laid:
    if box.need_mm > width_mm:
        raise TooTight(f"{what} needed a width of {box.need_mm:.0f} mm and had {width_mm:.0f} mm")
    return box.lay(width_mm, "left")


def _spread(blocks: list[Block], spare_mm: float) -> list[Block]:
    """Widen the larger spaces, so that a short layout does not huddle at the top of its page."""
    spaces = [block for block in blocks if block.get("space", 0) >= 4]
    if spaces and spare_mm > 0:
        factor = min(_MOST_SPREAD, 1 + spare_mm / sum(block["space"] for block in spaces))
        for block in spaces:
            block["space"] = round(block["space"] * factor, 1)
    return blocks


def _tidy(blocks: list[Block]) -> list[Block]:
    """Join spaces that meet, and drop one at the end: it could open an empty page."""
    tidy: list[Block] = []
    for block in blocks:
        if "space" in block and tidy and "space" in tidy[-1]:
            tidy[-1] = {"space": round(tidy[-1]["space"] + block["space"], 1)}
        else:
            tidy.append(block)
    return tidy[:-1] if tidy and "space" in tidy[-1] else tidy
