"""From a page's tokens to labelled, linked entities, and to the values that those spell."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from heapq import nlargest
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from scipy.special import expit, softmax

from merit.geometry import boxes_around, rounded
from merit.model import OTHER
from merit.reader import checks, page_words
from merit.reader.tokens import Token, joined
from merit.reader.views import Floats
from merit.reader.weights import Network

Entity = dict[str, Any]  # a `merit.model.Entity` or `Mark`, with a `confidence`
Numbers = NDArray[np.intp]

DEPTHS = 3  # of lists in lists; deeper ones share the last
# What the network says of two tokens: they are of one value; the first is the second's key; they are in one
# row of a list, of a list in that, and so on.
SAME_VALUE, LINK, SAME_ROW = range(3)
RELATIONS = SAME_ROW + DEPTHS
_WORTH_A_GUESS = 0.15  # the least chance at which a field that nothing else claims is given a value
_MOST_RIVALS = 60  # of a page; among more, one might add up by chance


@dataclass(frozen=True, order=True)
class Role:
    """A class of the field network."""

    label: str = OTHER
    path: str = ""  # in a parse, with `*` for each index. Captions and static text have none
    checkbox: bool = False
    several: bool = False  # one page often has different values under this path

    @property
    def is_single(self) -> bool:
        return bool(self.path) and "*" not in self.path and not self.several

    def list_at(self, depth: int) -> str | None:
        """The list that holds it, from the outermost at depth 0."""
        parts = self.path.partition("+")[0].split("*")
        return "*".join(parts[: depth + 1]) if depth + 1 < len(parts) else None


@dataclass(eq=False)
class Value:
    """One printing of a field, a checkbox, or a piece of other text."""

    role: Role
    chances: Floats  # of each role
    lines: list[list[Token]]
    starts: list[int]  # where each line stands among the page's tokens
    rows: list[int] = field(default_factory=list)  # its index in each list
    keys: list["Value"] = field(default_factory=list)
    entities: list[Entity] = field(default_factory=list)
    confidence: float = 0

    @property
    def text(self) -> str:
        text = ""
        for line in self.lines:
            runs_on = not text or line[0].attached or (text[-1] == "-" and text[-2:-1].isalnum())
            text += " " * (not runs_on) + " ".join(word.text for word in joined(line))
        return text

    @property
    def checked(self) -> bool | None:
        return self.lines[0][0].checked

    @property
    def name(self) -> str:
        """Its path, with its indexes."""
        parts = (part.replace("{", "{{").replace("}", "}}") for part in self.role.path.split("+"))
        return "+".join(part.replace("*", "{}").format(*self.rows, *[0] * part.count("*")) for part in parts)


class Document:
    """The values of one page after another. The rows of a list are counted on from page to page."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self.roles = [Role(*role) for role in network.classes]
        self.values: list[Value] = []
        self.form: list[Entity] = []
        self.marks: list[Entity] = []
        self._rows: Counter[tuple[Any, ...]] = Counter()

    def add(
        self, lines: list[list[Token]], size_px: Sequence[int], back: Floats | None = None
    ) -> list[Entity]:
        """A page's lines of words. `back` takes their places to the image's. Returns what it adds."""
        if not lines:
            return []
        tokens, rows = _in_reading_order([[part for word in line for part in word.parts()] for line in lines])
        inputs = page_words.inputs([token.text for token in tokens], *_places(tokens))
        tokens, values = tokens if back is None else [token.moved(back) for token in tokens], []
        for part in np.array_split(range(len(tokens)), -(-len(tokens) // page_words.MOST_TOKENS)):
            own = {name: array[part] for name, array in inputs.items()}
            values += self._values([tokens[number] for number in part], rows[part], own, part[0])
        settle_sums(values)
        self.values += values
        return self._entities(values, size_px)

    def _values(self, tokens: list[Token], rows: Numbers, inputs: dict[str, Any], first: int) -> list[Value]:
        scores, pairs = self._network.run(**inputs)
        is_box = np.array([token.checked is not None for token in tokens])
        fitting = is_box[:, None] == [role.checkbox for role in self.roles]
        fitting[:, self.roles.index(Role())] = True
        chances, pairs = softmax(np.where(fitting, scores, -np.inf), axis=1), expit(pairs)
        clusters, values = _clusters(_together(pairs[SAME_VALUE], chances, is_box)), []
        for own in clusters:
            runs = np.split(own, 1 + np.flatnonzero((np.diff(own) > 1) | (np.diff(rows[own]) > 0)))
            lines = [[tokens[number] for number in run] for run in runs]
            values.append(Value(Role(), chances[own].mean(0), lines, [first + run[0] for run in runs]))
        self._cast(values)
        pairs = _means(_means(pairs, clusters, 1), clusters, 2)
        for key, value in np.argwhere(pairs[LINK] > 0.5).tolist():
            if key != value and values[key].checked is None:
                values[value].keys.append(values[key])
        self._number_rows(values, np.arange(len(values)), pairs[SAME_ROW:], ())
        return values

    def _cast(self, values: list[Value]) -> None:
        """Each takes its likeliest role. A field left without a value takes one that can be spared."""
        chances = np.array([value.chances for value in values])
        # Many labels may share a path, as the subjects of a transcript do.
        paths = np.unique([role.path or f" {role.label}" for role in self.roles], return_inverse=True)[1]
        of_path = (chances @ np.eye(paths.max() + 1, dtype=np.float32)[paths])[:, paths]
        chosen = (of_path + 1e-3 * chances).argmax(1)
        taken: dict[int, int] = {}
        offers = np.argwhere((of_path > _WORTH_A_GUESS) & [role.is_single for role in self.roles]).tolist()
        for value, role in sorted(offers, key=lambda offer: -chances[offer[0], offer[1]]):
            own = self.roles[chosen[value]]
            is_free = own.is_single or own == Role()
            if is_free and paths[role] not in taken and value not in taken.values():
                taken[paths[role]], chosen[value] = value, role
        for one, role, row in zip(values, chosen, of_path, strict=True):
            read = np.mean([token.confidence for line in one.lines for token in line])
            one.role, one.confidence = self.roles[role], round(float(row[role] * read), 3)

    def _number_rows(
        self, values: list[Value], among: Numbers, same_row: Floats, place: tuple[Any, ...]
    ) -> None:
        """`place` is the lists and rows that hold all of these."""
        depth, lists = len(place) // 2, defaultdict(list)
        for number in among:
            if (name := values[number].role.list_at(depth)) is not None:
                lists[name].append(number)
        for name, own in lists.items():
            for row in _clusters(same_row[min(depth, DEPTHS - 1)][np.ix_(own, own)]):
                members, index = np.array(own)[row], self._rows[*place, name]
                self._rows[*place, name] += 1
                for number in members:
                    values[number].rows.append(index)
                self._number_rows(values, members, same_row, (*place, name, index))

    def _entities(self, values: list[Value], size_px: Sequence[int]) -> list[Entity]:
        lines = {
            start: (one, line) for one in values for start, line in zip(one.starts, one.lines, strict=True)
        }
        for _, (value, line) in sorted(lines.items()):
            named = {"field": value.name} if value.role.path else {}
            if value.checked is None:
                entity = {"id": len(self.form), **_entity(line, size_px), "label": value.role.label, **named}
                self.form.append(entity | {"confidence": value.confidence, "linking": []})
                value.entities.append(self.form[-1])
            else:
                place = _placed(line[0], size_px) | {"confidence": value.confidence}
                self.marks.append({"kind": "checkbox", **named, "checked": value.checked, **place})
                value.entities.append(self.marks[-1])
        for key, entity in (
            (key, entity)
            for value in values
            for key in (line for one in value.keys for line in one.entities)
            for entity in value.entities * (value.checked is None)
        ):
            for end in (key, entity):
                end["linking"].append([key["id"], entity["id"]])
        return [entity for value in values for entity in value.entities]


def settle_sums(values: list[Value]) -> None:
    """A doubtful figure takes the likeliest of its other readings with which more of an invoice adds up."""
    figures = [value for value in values if value.role.label in checks.SUMMED]

    def failures() -> int:
        form = [{"label": one.role.label, "text": one.text, "confidence": one.confidence} for one in figures]
        return sum(not ok for _, ok, _ in checks.sums(form))

    rivals = [
        (odds, text, line, at)
        for value in figures
        for line in value.lines
        for at, token in enumerate(line)
        for odds, text in token.rivals
        if checks.amount(text) is not None
    ]
    failed = failures()
    for _, text, line, at in nlargest(_MOST_RIVALS, rivals, key=lambda rival: rival[0]):
        if not failed:
            return
        token, line[at] = line[at], replace(line[at], text=text)
        if (now := failures()) < failed:
            failed = now
        else:
            line[at] = token


def _together(same_value: Floats, chances: Floats, is_box: NDArray[np.bool_]) -> Floats:
    """How likely two tokens are of one value, by what the network says of the pair and of each."""
    roots = np.sqrt(chances)
    return (same_value + same_value.T) / 2 * (roots @ roots.T) * np.outer(~is_box, ~is_box)


def _clusters(together: Floats) -> list[Numbers]:
    """Groups whose members are together more likely than not, in the order of their first members."""
    if len(together) == 1:
        return [np.zeros(1, np.intp)]
    apart = squareform(1 - (together + together.T) / 2, checks=False).clip(0, 1)
    groups = fcluster(linkage(apart, "average"), 0.6, "distance")
    return [np.flatnonzero(groups == group) for group in dict.fromkeys(groups.tolist())]


def _means(pairs: Floats, clusters: list[Numbers], axis: int) -> Floats:
    return np.stack([pairs.take(own, axis).mean(axis) for own in clusters], axis)


def _places(tokens: list[Token]) -> tuple[Floats, Floats]:
    return np.array([token.ends_px for token in tokens]), np.array([token.height_px for token in tokens])


def _in_reading_order(lines: list[list[Token]]) -> tuple[list[Token], Numbers]:
    """The tokens row by row, and the row of each. A wide gap parts the detector's lines, but not a row."""
    boxes = page_words.levelled(*_places([token for line in lines for token in line]))
    boxes = np.array([own.mean(0) for own in np.split(boxes, np.cumsum(list(map(len, lines)))[:-1])])
    middles, rows = boxes[:, 1::2].mean(1), list[list[int]]()
    for number in middles.argsort().tolist():
        if not rows or middles[number] - middles[rows[-1]].mean() > 0.7:
            rows.append([])
        rows[-1].append(number)
    ordered = [
        [one for line in sorted(row, key=lambda line: boxes[line, 0]) for one in lines[line]] for row in rows
    ]
    return [token for row in ordered for token in row], np.repeat(range(len(rows)), list(map(len, ordered)))


def _placed(token: Token, size_px: Sequence[int]) -> Entity:
    quad = token.quad_px
    return {"box": boxes_around(quad[None], size_px)[0], "quad": rounded(quad.tolist())}


def _entity(line: list[Token], size_px: Sequence[int]) -> Entity:
    words = [
        {"text": word.text, **_placed(word, size_px), "confidence": round(word.confidence, 3)}
        for word in joined(line)
    ]
    box = boxes_around(np.array([word["quad"] for word in words]).reshape(1, -1, 2), size_px)[0]
    entity = {"text": " ".join(word["text"] for word in words), "box": box, "words": words}
    return entity | ({"attached": True} if line[0].attached else {})
