"""A page as the field network is to understand it: its tokens, and what each has to do with the others."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from merit.dataset import parses
from merit.dataset.examples import Example
from merit.dataset.values import Value
from merit.fields import pattern_of
from merit.model import OTHER, Entity
from merit.reader.fields import DEPTHS, Numbers, Role
from merit.reader.page_words import MOST_TOKENS
from merit.reader.tokens import CHECKBOX, Token, joined
from merit.reader.train.targets import sides_of, truth_of
from merit.reader.views import Floats

_OFTEN = 0.2  # of the pages that have a field


@dataclass(frozen=True)
class Page:
    texts: list[str]
    ends_px: Floats
    heights_px: Floats
    owners: Numbers  # each token's value
    roles: list[Role]  # of each value
    rows: Numbers  # values x DEPTHS x 2: a number for the list and one for the row in it, or 0 and 0
    links: Numbers  # pairs of values: the key first
    is_flat: bool
    repeated: set[str]  # the paths under which it has different texts


def page_of(example: Example) -> Page | None:
    """None for a page without words."""
    lines = list(true_lines(example))
    if not lines:
        return None
    form, boxes = example.annotation["form"], parses.checkboxes(example)
    numbers: dict[Hashable, int] = {}  # the lines of a value that wraps are one value
    keys = [("wrap", one["wrap"][0]) if "wrap" in one else one["id"] for one in form]
    values = [
        numbers.setdefault(key, len(numbers)) for key in (*keys, *(("box", n) for n in range(len(boxes))))
    ]
    names = [_name(entity, example) for entity in form] + [
        parses.checkbox_name(one, example) for one in boxes
    ]
    labels = [entity["label"] for entity in example.form] + [OTHER] * len(boxes)
    named, roles = dict(zip(values, names, strict=True)), {}
    for number, (value, name, label) in enumerate(zip(values, names, labels, strict=True)):
        roles[value] = Role(label, pattern_of(name or "")[0], number >= len(form) and bool(name))
    tokens = [(token, values[owner]) for line in lines for token, owner in line][:MOST_TOKENS]
    links = {(values[key], values[value]) for entity in example.form for key, value in entity["linking"]}
    texts: dict[int, str] = defaultdict(str)
    for token, value in tokens:
        texts[value] += token.text
    printed = Counter(path for path, _ in {(roles[value].path, text) for value, text in texts.items()})
    return Page(
        [token.text for token, _ in tokens],
        np.array([token.ends_px for token, _ in tokens], np.float32),
        np.array([token.height_px for token, _ in tokens], np.float32),
        np.array([value for _, value in tokens]),
        list(roles.values()),
        _rows(list(named.values())),
        np.array(sorted(links), np.intp).reshape(-1, 2),
        example.sample.stage == "digital",
        {path for path, count in printed.items() if count > 1},
    )


def true_lines(example: Example) -> Iterator[list[tuple[Token, int]]]:
    """The tokens of a faultless reading, each with its entity. Checkboxes are counted on from those."""
    form, boxes = example.annotation["form"], parses.checkboxes(example)
    if not (truth := truth_of(example.annotation)):
        return
    words = zip(truth.texts, truth.ends_px, truth.heights_px.tolist(), strict=True)
    line: list[Token] = []
    owners: list[int] = []  # of each character
    for number, entity in enumerate(form):
        if line and not entity.get("attached"):
            yield _parted(line, owners)
            line, owners = [], []
        for place in range(len(entity["words"])):
            line.append(Token(*next(words), attached=bool(line) and not place))
            owners += [number] * len(line[-1].text)
    yield _parted(line, owners)
    ends, heights = sides_of(np.array([box["quad"] for box in boxes]).reshape(-1, 4, 2))
    for number, box in enumerate(boxes):
        yield [(Token(CHECKBOX, ends[number], heights[number], checked=box["checked"]), len(form) + number)]


def _parted(line: list[Token], owners: list[int]) -> list[tuple[Token, int]]:
    """Words are parted by their spelling, as when they are read. A part goes to the owner of its middle."""
    parts, start = [], 0
    for part in (part for word in joined(line) for part in word.parts()):
        parts.append((part, owners[start + len(part.text) // 2]))
        start += len(part.text)
    return parts


def _name(entity: Entity, example: Example) -> str | None:
    value = Value(entity["text"], entity["label"], entity.get("field"), [entity])
    return parses.name_of(value, example) if parses.is_target(value, example) else None


def _rows(names: list[str | None]) -> Numbers:
    rows, numbers = np.zeros((len(names), DEPTHS, 2), np.intp), dict[Hashable, int]()
    for own, name in zip(rows, names, strict=True):
        keys = (name or "").partition("+")[0].split(".")
        ends = [end for end, key in enumerate(keys) if key.isdecimal()]
        for pair, end in zip(own, ends, strict=False):
            pair[:] = [numbers.setdefault((more, *keys[: end + more]), len(numbers) + 1) for more in (0, 1)]
    return rows


def roles_of(pages: Sequence[Page]) -> dict[Role, Role]:
    """Each role of the pages, from the top down, and the same with what all pages together say of it."""
    present, repeated, places = Counter[str](), Counter[str](), defaultdict(list)
    for page in pages:
        downwards = page.ends_px[:, 0] @ (0.02, 1)
        for value, token in zip(*np.unique(page.owners, return_index=True), strict=True):
            places[page.roles[value]].append(downwards[token] / (downwards.max() + 1))
        present.update({role.path for role in page.roles})
        repeated.update(page.repeated)
    several = {
        path
        for path, count in repeated.items()
        if path and "*" not in path and count > _OFTEN * present[path]
    }
    roles = sorted({Role()}.union(*(page.roles for page in pages)))
    roles.sort(key=lambda role: np.mean(places[role] or 0))
    return {role: replace(role, several=role.path in several) for role in roles}
