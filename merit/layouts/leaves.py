"""Leaves of text and pictures."""

import re
from itertools import groupby
from operator import itemgetter

from merit.layouts.grammar import Node
from merit.layouts.offer import FIELD, PAGE_FIELDS, Block
from merit.layouts.setter import Box, Laid, Setter, inset
from merit.layouts.styles import BULLETS, LIST_INDENT_MM
from merit.patterns import expand
from merit.schema import asset

_STATIC = re.compile(r"\{[^{}]*\}|([^{}]+)")
_SMALLEST_DISPLAY_PT = 12
_SHAPES = {
    "portrait": 4 / 3,
    "chip": 3 / 4,
    "code128": 0.2,
    "ean13": 0.35,
    "pdf417": 0.3,
}  # height over width
_STRIPE_MM = 11
_SIGNING_MM = 48  # the length of the line that is signed on


def text_box(node: Node, setter: Setter) -> Box | None:
    role = setter.rng.choice(node.role)
    lines = [line for line in (worded(text, role, setter) for text in node.text or ()) if line]
    if not lines:
        return None
    type_, texts = setter.look.types[role], [setter.use(line) for line in lines]
    needs = [needed_field(line, setter) for line in lines]
    # Large type shrinks to stay on one line before it wraps.
    smallest = type_._replace(size_pt=min(type_.size_pt, _SMALLEST_DISPLAY_PT))
    whole = max(setter.width_mm(line, type_) for line in lines)

    def lay(width_mm: float, side: str) -> Laid:
        size = (
            type_.size_pt
            if whole <= width_mm
            else max(smallest.size_pt, int(type_.size_pt * width_mm / whole))
        )
        fitted = type_._replace(size_pt=size)
        common: Block = {"role": role, "align": side} | ({} if size == type_.size_pt else {"size": size})
        common |= {} if node.level is None else {"level": node.level}
        blocks = [
            {"text": [text for text, _ in alike]} | common | ({"if": needed} if needed else {})
            for needed, alike in groupby(zip(texts, needs, strict=True), itemgetter(1))
        ]
        count = sum(setter.lines(line, fitted, width_mm) for line in lines)
        return Laid(blocks, count * setter.look.line_mm(fitted))

    return Box(max(setter.need_mm(line, smallest) for line in lines), lay, whole + 0.5)


def needed_field(line: str, setter: Setter) -> str | None:
    """A line whose fields are all optional is printed only where a document has the first."""
    names = [name for name in FIELD.findall(line) if name in setter.offer.samples]
    return setter.reference(names[0]) if names and set(names) <= set(setter.offer.optional) else None


def worded(text: str, role: str, setter: Setter) -> str | None:
    """A line with its phrases and keys filled in, or None if the issuer lacks something in it."""
    offer, capitals = setter.offer, role in setter.look.capitals
    text = expand(text, setter.rng)
    text = FIELD.sub(lambda m: offer.phrases.get(m[1][4:], m[0]) if m[1].startswith("say.") else m[0], text)
    text = FIELD.sub(lambda match: offer.constants.get(match[1], match[0]), text)
    for name in FIELD.findall(text):
        known = offer.keys if name.startswith("key.") else offer.samples
        if name.removeprefix("key.") not in known and name not in PAGE_FIELDS:
            return None
    if capitals:
        text = _STATIC.sub(lambda match: match[0].upper() if match[1] else match[0], text)
    colon = setter.look.colon and not capitals and role != "title"
    return FIELD.sub(
        lambda m: setter.key(m[1][4:], colon=colon, capitals=capitals) if m[1].startswith("key.") else m[0],
        text,
    )


def bullets_box(node: Node, setter: Setter) -> Box | None:
    listed, role = node.bullets or "", setter.rng.choice(node.role)
    entry, type_ = f"{{{listed}.*}}", setter.look.types[role]
    if f"{listed}.*" not in setter.offer.samples:
        return None
    text, bullet = setter.within(listed, "row").use(entry), setter.rng.choice(BULLETS)

    def lay(width_mm: float, side: str) -> Laid:
        count = setter.offer.lists[listed] * setter.lines(entry, type_, width_mm - LIST_INDENT_MM)
        block = {"text": [text], "role": role, "bullet": bullet, "each": setter.reference(listed)}
        return Laid([block], count * setter.look.line_mm(type_))

    return Box(setter.need_mm(entry, type_) + LIST_INDENT_MM, lay, ranges_right=False)


def picture_box(node: Node, setter: Setter) -> Box | None:
    if node.field and node.field not in setter.offer.samples:
        return None
    if node.picture == "signature":
        return _signature(node, setter)
    if node.picture == "blank":
        return Box(0, lambda width_mm, side: Laid([], 0), 0, blank=True)
    if node.picture == "rule":
        weight_pt = setter.rng.choice([0.5, 0.75, 1, 1.5, 2.25]) if setter.look.stroke == "solid" else 0.75
        return Box(0, lambda width_mm, side: Laid([{"rule": weight_pt}], 1), blank=True)
    if node.picture == "stripe":
        return Box(0, lambda width_mm, side: Laid([{"stripe": _STRIPE_MM}], _STRIPE_MM))
    side_mm = round(setter.rng.uniform(*node.width_mm), 1)
    name = f"{node.picture}:" + setter.use(f"{{{node.field}}}")[1:-1] if node.field else node.picture or ""

    def lay(width_mm: float, side: str) -> Laid:
        height_mm = round(side_mm * _SHAPES.get(node.picture or "", 1), 1)
        return Laid([{"picture": name, "width": side_mm, "height": height_mm, "align": side}], height_mm + 1)

    return Box(side_mm + 0.5, lay, side_mm + 0.5)


def _signature(node: Node, setter: Setter) -> Box:
    """Room to sign in, over the signer's name. The marks are pressed on each document anew."""
    assert node.field
    rng, look, name = setter.rng, setter.look, f"{{{node.field}}}"
    key, text = setter.key(node.field), setter.use(name)
    line_mm = max(_SIGNING_MM, *(setter.width_mm(one, look.types["key"]) for one in (name, key)))
    room_mm, ruled, key_above = rng.uniform(14, 17), rng.random() < 0.6, rng.random() < 0.5
    stamp_mm = rng.randint(27, 35) if rng.random() < node.stamp else 0
    beside_mm = 1.1 * stamp_mm
    signer = setter.offer.samples[node.field]
    near = text[1:-1].replace("?", "")
    signature = {"kind": "signature", "near": near, "writes": signer, "width_mm": rng.randint(28, 38)}
    signature |= {
        "ink": rng.choice(asset("layouts/looks")["pen_inks"]),
        "region_mm": [-4, -10.5, 4, -9],
        "turn_degrees": 3,
    }
    stamp_ink = rng.choice(asset("layouts/looks")["stamp_inks"])

    def lay(width_mm: float, side: str) -> Laid:
        caption: list[Block] = [{"lines": [[key, ""]], "role": "body", "align": "centre"}] if key else []
        signed: list[Block] = [
            {"space": round(room_mm + (4 if stamp_mm else 0), 1), "rigid": True},
            {"lines": [["", text]], "role": "body", "align": "centre"}
            | ({"look": "signed"} if ruled else {}),
        ]
        blocks = caption + signed if key_above else signed + caption
        setter.marks.append(signature)
        if stamp_mm:
            across = round((line_mm / 2 + 0.4 * stamp_mm) * (-1 if side == "right" else 1))
            region = [across - 3, -7, across + 3, -4]
            stamp = {"kind": "stamp", "near": near, "width_mm": stamp_mm, "region_mm": region}
            setter.marks.append(stamp | {"ink": stamp_ink, "turn_degrees": 9, "scale": 0.01})
            blocks.append({"space": 9, "rigid": True})
        spare = width_mm - line_mm
        left = {"left": 0, "centre": min(spare / 2, spare - beside_mm), "right": spare}[side]
        height = room_mm + 2 * look.line_mm(look.types["body"]) + (13 if stamp_mm else 0)
        return inset(Laid(blocks, height), left, spare - left)

    return Box(line_mm + beside_mm, lay, line_mm + beside_mm)
