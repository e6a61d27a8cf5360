"""A page as it might be read from a photo of another maker's document."""

from dataclasses import dataclass
from itertools import pairwise
from string import ascii_letters, ascii_lowercase, digits

import numpy as np

from merit.reader.fields import Numbers, Role
from merit.reader.tokens import CHECKBOX
from merit.reader.train.field_pages import Page
from merit.reader.train.task import Rng
from merit.reader.views import Floats

STRAY = -1  # the owner of a token that is no part of the page
_ROLE_LOST, _TOKEN_LOST, _REORDERED, _KEYS_APART = 0.1, 0.02, 0.35, 0.15  # chances
_SHIFTS = [
    str.maketrans(ascii_letters, (shifted := ascii_lowercase[by:] + ascii_lowercase[:by]) + shifted.upper())
    for by in range(1, 26)
]


@dataclass(frozen=True)
class Misread:
    texts: list[str]
    ends_px: Floats
    heights_px: Floats
    owners: Numbers


def misread(page: Page, other: Page, rng: Rng) -> Misread:
    """`other` lends it stray words, such as a logo or a note would give."""
    harm = rng.uniform(0, 1.6)
    roles = sorted(set(page.roles))
    fates = dict(zip(roles, rng.random((len(roles), 3)).tolist(), strict=True))
    # Static text has one role, so each piece of it has a fate of its own.
    own = [rng.random(3).tolist() if role == Role() else fates[role] for role in page.roles]
    lost = np.array([fate[0] < harm * _ROLE_LOST for fate in own])[page.owners]
    kept = (
        np.flatnonzero(~lost & (rng.random(len(lost)) > harm * _TOKEN_LOST))
        if not lost.all()
        else np.arange(1)
    )
    kept = kept if len(kept) else np.arange(1)
    owners, draws = page.owners[kept], rng.random((len(kept), 3)).tolist()
    texts = [
        _respelt(page.texts[token], page.roles[owner], own[owner], draw, harm)
        for token, owner, draw in zip(kept.tolist(), owners.tolist(), draws, strict=True)
    ]
    ends = _reordered(page, rng) if page.is_flat and rng.random() < _REORDERED else page.ends_px
    if page.is_flat and rng.random() < _KEYS_APART:
        ends = _keys_apart(page, ends, rng)
    ends, heights = ends[kept].astype(float), page.heights_px[kept]
    sizes = np.exp(
        rng.normal(0, 0.12) + rng.normal(0, 0.06, len(page.roles))[owners] + rng.normal(0, 0.04, len(kept))
    )
    if page.is_flat:
        ends = _spaced(ends, heights, rng)
    strays = rng.integers(len(other.texts), size=rng.poisson(1.5 * harm))
    places = ends.min((0, 1)) + np.ptp(ends, axis=(0, 1)) * rng.uniform(-0.08, 1.08, (len(strays), 1, 2))
    scales = np.exp(rng.normal(0.2, 0.4, len(strays))) * np.median(heights) / other.heights_px[strays]
    ends = np.vstack(
        [ends, places + (other.ends_px[strays] - other.ends_px[strays, :1]) * scales[:, None, None]]
    )
    heights = np.r_[heights * sizes, other.heights_px[strays] * scales]
    texts += [other.texts[token].translate(_SHIFTS[token % 25]) for token in strays]
    if page.is_flat and rng.random() < 0.75:
        ends, heights = _photographed(ends, heights, rng)
    ends += rng.normal(0, 0.05, ends.shape) * heights[:, None, None]
    return Misread(texts, ends, heights, np.r_[owners, [STRAY] * len(strays)].astype(np.intp))


def _respelt(text: str, role: Role, fate: list[float], draws: list[float], harm: float) -> str:
    """Keys are much the same on all documents, while names and goods are new, so their place must tell."""
    (_, unknown, capitals), (chance, at, character) = fate, draws
    is_key = not role.path and role != Role()
    if text == CHECKBOX:
        return text
    if chance < harm * (0.05 if is_key else 0.6 if unknown < 0.35 else 0.08):
        text = text.translate(_SHIFTS[int(25 * character)])
    elif chance > 1 - 0.06 * harm:
        place, characters = int(at * len(text)), digits * 3 + ascii_letters + ".,-:"
        wrong = characters[int(character * len(characters))] if character > 0.25 or len(text) < 2 else ""
        text = text[:place] + wrong + text[place + 1 :]
    return text.upper() if capitals < 0.08 else text.title() if capitals > 0.95 else text


def _reordered(page: Page, rng: Rng) -> Floats:
    """Some rows of a key and its value change places with the next, so that order does not tell."""
    ends, unit = page.ends_px.copy(), np.median(page.heights_px)
    rows = [np.flatnonzero((page.owners == key) | (page.owners == value)) for key, value in page.links]
    rows = [row for row in rows if len(row) and np.ptp(ends[row, :, 1]) < unit]
    rows.sort(key=lambda row: ends[row[0], 0, 1])
    for upper, lower in pairwise(rows):
        step = ends[lower[0], 0, 1] - ends[upper[0], 0, 1]
        aligned = (
            abs(ends[lower[0], 0, 0] - ends[upper[0], 0, 0]),
            abs(ends[lower[-1], 1, 0] - ends[upper[-1], 1, 0]),
        )
        if unit < abs(step) < 4 * unit and min(aligned) < unit and rng.random() < 0.4:
            ends[upper, :, 1] += step
            ends[lower, :, 1] -= step
    return ends


def _keys_apart(page: Page, ends_px: Floats, rng: Rng) -> Floats:
    """Keys that begin their rows move to the margin, where a bend can take them off their values' level."""
    ends, unit = ends_px.copy(), np.median(page.heights_px)
    share, drop = rng.uniform(0.5, 1), rng.normal(0, 0.6) * unit
    for key, value in page.links:
        own, row = page.owners == key, np.isin(page.owners, (key, value))
        if own.any() and row.sum() > own.sum() and np.ptp(ends_px[row, :, 1]) < unit:
            x, y = ends_px[own][0, 0]
            before = (np.abs(ends_px[:, 0, 1] - y) < 2 * unit) & (ends_px[:, 1, 0] < x - 8 * unit)
            if not before.any() and (room := x - ends_px[:, 0, 0].min()) > 20 * unit:
                ends[own] = ends_px[own] + (-share * room, drop)
    return ends


def _spaced(ends_px: Floats, heights_px: Floats, rng: Rng) -> Floats:
    """With other gaps between its blocks, where no line is cut."""
    levels = ends_px[:, :, 1].mean(1)
    order = levels.argsort()
    steps, usual = np.diff(levels[order], prepend=levels.min()), np.median(heights_px)
    spare = np.maximum(steps - 2.2 * usual, 0)
    more = spare * (np.exp(rng.normal(0, 0.5, len(steps))) - 1)
    more += (spare > 0) * (rng.random(len(steps)) < 0.06) * rng.exponential(12 * usual, len(steps))
    ends_px[order, :, 1] += more.cumsum()[:, None]
    return ends_px * (np.exp(rng.normal(0, 0.12)), np.exp(rng.normal(0, 0.08)))


def _photographed(ends_px: Floats, heights_px: Floats, rng: Rng) -> tuple[Floats, Floats]:
    """On a sheet with folds and waves, seen aslant. Lengths are in the sheet's long sides."""
    span = max(float(np.ptp(ends_px, axis=(0, 1)).max()), float(heights_px.max()))
    above = ends_px.mean(1, keepdims=True) - heights_px[:, None, None] * (0, 1)
    flat = (np.hstack([ends_px, above]) - ends_px.mean((0, 1))) / span
    turns = rng.integers(2, size=4) * np.pi / 2 + rng.normal(0, 1, 4) * (rng.random(4) < 0.4)
    across = flat @ np.array([np.cos(turns), np.sin(turns)]) + rng.uniform(-0.3, 0.3, 4)
    lift = np.abs(across) @ (rng.normal(0, 0.2, 4) * (rng.random(4) < 0.5))
    lift += np.sin(flat @ rng.normal(0, 10, (2, 5)) + rng.uniform(0, 7, 5)) @ rng.normal(
        0, rng.uniform(0, 0.012), 5
    )
    lift, lean = (lift - lift.mean()).clip(-0.3, 0.3), rng.normal(0, 0.22, 2)
    seen = span * (flat + lift[..., None] * lean) / (1 - lift + flat @ lean).clip(0.4)[..., None]
    return seen[:, :2], np.hypot(*(seen[:, 2] - seen[:, :2].mean(1)).T)
