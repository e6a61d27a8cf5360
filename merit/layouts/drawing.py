"""Draw a layout from a grammar: the first of the two stages, at plan time."""

from dataclasses import asdict
from math import ceil
from random import Random

from merit.errors import MeritError
from merit.layouts.arranging import stack
from merit.layouts.captions import captioned
from merit.layouts.grammar import Grammar, Node, Page
from merit.layouts.looks import draw_look
from merit.layouts.offer import Block, Drawn, Layout, Offer
from merit.layouts.paper import Paper, paper
from merit.layouts.setter import Box, Laid, Setter, TooTight
from merit.layouts.tree import Chooser
from merit.schema import asset

MAX_TRIES = 200
_TRIES_A_PAGE = 8  # before another page is chosen, so that tight ones keep their weight
_TRIES_AT_ANY_SIZE = 48  # then the smallest type, and another page each time
_SIDEBAR_PADDING_MM = 7
_GAP_MM = 5  # between the body and a header or footer
_GAP_SHARE = 0.025  # of the height of a small sheet
_MOST_PAGES = 200
_SIDEBAR_FULL = 0.92  # it cannot run onto another page, so it keeps a reserve
_SPREAD = (0.55, 2)  # how far spaces may shrink and grow


def draw_layout(grammar: Grammar, offer: Offer, rng: Random) -> Drawn:
    """Choices whose text would not fit are made again."""
    offer = captioned(offer, grammar.captions, rng)
    wording = " ".join([*offer.keys.values(), *offer.phrases.values()])
    pages = [page for page in grammar.pages if page.when is None or offer.has(page.when)]
    if not pages:
        raise MeritError("each of the grammar's pages has a `when` that an issuer lacks")
    for attempt in range(MAX_TRIES):
        if attempt % _TRIES_A_PAGE == 0 or attempt > _TRIES_AT_ANY_SIZE:
            page = rng.choices(pages, [page.weight for page in pages])[0]
            sheet = paper(rng.choice(page.paper or [offer.paper]))
        own = {key: getattr(page.looks, key) for key in page.looks.model_fields_set} if page.looks else {}
        looks = grammar.looks.model_copy(update=own)
        if attempt >= _TRIES_AT_ANY_SIZE:
            looks = looks.model_copy(update={"size_pt": (looks.size_pt[0],) * 2})
        try:
            return _draw(
                grammar, page, sheet, Setter(offer, draw_look(looks, wording, rng), rng, sheet.width_mm)
            )
        except TooTight as error:
            cause = error
    raise MeritError(f"no layout of the grammar fitted its page in {MAX_TRIES} tries; in the last, {cause}")


def _draw(grammar: Grammar, page: Page, sheet: Paper, setter: Setter) -> Drawn:
    offer, rng, chooser = setter.offer, setter.rng, Chooser(grammar, setter)
    width, height = sorted(sheet[:2], reverse=True) if page.landscape and not sheet.is_roll else sheet[:2]
    left = right = round(rng.uniform(*page.margin_mm), 1)
    top, bottom = round(rng.uniform(*page.top_mm), 1), round(rng.uniform(*page.bottom_mm), 1)
    if sheet.is_roll and (page.footer or page.sidebar or page.ground != ["white"]):
        raise MeritError("a page on a roll has no footer, sidebar or ground")

    def choose(node: Node | None) -> Box | None:
        box = chooser.box(node) if node else None
        return stack([box], 0, setter.look.flush_right) if box and not box.blank else None

    # In this order, because the first place to ask for a part gets it.
    aside, foot, head, band, main = map(
        choose, (page.sidebar, page.footer, page.header, page.band, page.body)
    )
    if main is None:
        raise TooTight("the body had nothing to print")
    layout: Layout = {}
    if aside:
        bar_mm = round(max(rng.uniform(*page.sidebar_mm), aside.need_mm + 2 * _SIDEBAR_PADDING_MM + 0.1), 1)
        blocks, bar_height = _lay(aside, bar_mm - 2 * _SIDEBAR_PADDING_MM, "the sidebar")
        bar_room = _SIDEBAR_FULL * (height - top - bottom)
        if _spread(blocks, bar_height, bar_room * rng.uniform(*page.fill), bar_room) > bar_room:
            raise TooTight("the sidebar was taller than the page")
        on_left, frame = rng.random() < 0.55, rng.choice(["tint", "tint", "solid", "edge"])
        if frame == "edge":
            frame = "right_edge" if on_left else "left_edge"
        padding = [0, _SIDEBAR_PADDING_MM, 0, _SIDEBAR_PADDING_MM]
        cell = {"width": bar_mm, "blocks": blocks, "frame": frame, "padding": padding}
        layout["sidebar"] = {"cell": cell, "x": 0 if on_left else round(width - bar_mm, 1)}
        inner, outer = bar_mm + rng.randint(6, 9), min(left, 15)
        left, right = (inner, outer) if on_left else (outer, inner)
    measure = width - left - right
    footer = _lay(foot, measure, "the footer") if foot else Laid([], 0)
    if head:
        header = _lay(head, measure, "the header")
        layout |= {"header": _tidy(header.blocks), "head": top}
        top = round(top + header.height_mm + _GAP_MM, 1)
    body, band_mm = _lay(main, measure, "the body"), 0.0
    if band:
        body, band_mm = _under_band(_lay(band, measure, "the band"), body, measure, top)
    if (tone := rng.choice(page.ground)) != "white" or band:
        layout["ground"] = {
            "size": [width, band_mm if tone == "white" else height],
            "band": band_mm,
            "tone": tone,
        }
    gap_mm = min(_GAP_MM, height * _GAP_SHARE)
    room = height - top - bottom - footer.height_mm - gap_mm
    if footer.height_mm > height / 4:
        raise TooTight("the footer took more than a quarter of the page")
    blocks, pages = _tidy(body.blocks), 1
    if page.runs_on and body.height_mm > room:
        pages = min(ceil(body.height_mm / room), _MOST_PAGES)
    elif not sheet.is_roll:
        height_mm = _spread(blocks, body.height_mm, room * rng.uniform(*page.fill), room)
        pages = _paginate(blocks, height_mm, room, offer.pages)
    layout |= {
        "locale": offer.locale,
        "size": [width, height],
        "margins": [top, right, round(height - top - room if foot else bottom, 1), left],
        "foot": bottom,
        "look": setter.look.stored(),
        "body": blocks,
        "footer": _tidy(footer.blocks),
        "issuer": asdict(offer.issuer)
        | {"seed": rng.getrandbits(32), "font": rng.choice(asset("layouts/looks")["lettering"])},
        "marks": setter.marks,
    }
    return Drawn(layout, list(setter.printed), setter.keys, pages, bottom if sheet.is_roll else None)


def _under_band(band: Laid, body: Laid, measure_mm: float, top_mm: float) -> tuple[Laid, float]:
    """The body with the band before it, and how far down the page its colour reaches."""
    cell = {"width": round(measure_mm, 1), "blocks": band.blocks, "frame": "band"}
    below_mm = round(min(top_mm, 8) * 1.6, 1)
    blocks: list[Block] = [
        {"row": [cell], "height": round(band.height_mm, 1), "valign": "centre"},
        {"space": below_mm, "rigid": True},
    ]
    whole = Laid(blocks + body.blocks, band.height_mm + below_mm + body.height_mm)
    return whole, round(top_mm + band.height_mm + below_mm * 0.55, 1)


def _lay(box: Box, width_mm: float, what: str) -> Laid:
    if box.need_mm > width_mm:
        raise TooTight(f"{what} needed a width of {box.need_mm:.0f} mm and had {width_mm:.0f} mm")
    return box.lay(width_mm, "left")


def _paginate(blocks: list[Block], height_mm: float, room_mm: float, most: int) -> int:
    """Break pages between the copies of a `repeat`, as late as they fit. Returns the number of pages."""
    places = [(block.pop("below"), block) for block in blocks if "below" in block]
    pages, left_mm = 1, height_mm
    while left_mm > room_mm:
        fitting = [place for place in places if 0 < left_mm - place[0] <= room_mm]
        if not fitting or pages == most:
            raise TooTight(f"the content was {height_mm:.0f} mm tall, with room for {room_mm:.0f} mm a page")
        left_mm, block = fitting[-1]
        block |= {"space": 0, "new_page": True}
        pages += 1
    return pages


def _spread(blocks: list[Block], height_mm: float, wanted_mm: float, room_mm: float) -> float:
    """Widen the larger spaces towards a wanted height, or narrow them to save a page. Returns the height."""
    spaces = [block for block in blocks if block.get("space", 0) >= 4 and "rigid" not in block]
    total_mm = sum(block["space"] for block in spaces)
    change_mm = min(max(wanted_mm, height_mm), room_mm - 1) - height_mm
    factor = min(1 + change_mm / total_mm, _SPREAD[1]) if spaces else 1
    if factor < _SPREAD[0]:
        return height_mm
    for block in spaces:
        block["space"] = round(block["space"] * factor, 1)
    return float(height_mm + total_mm * (factor - 1))


def _tidy(blocks: list[Block]) -> list[Block]:
    """Join spaces that meet, and drop one at the end: it could open an empty page."""
    tidy: list[Block] = []
    for block in blocks:
        if "space" in block and tidy and "space" in tidy[-1]:
            tidy[-1] |= block | {"space": round(tidy[-1]["space"] + block["space"], 1)}
        else:
            tidy.append(block)
    return tidy[:-1] if tidy and "space" in tidy[-1] else tidy
