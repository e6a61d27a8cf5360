"""Values that remember which field they are. Text among them computes and tests as what it spells."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from merit.content.spelling import CellError, number_in, readings, truth_in
from merit.errors import DocumentError
from merit.fields import pattern_of
from merit.template import Spelling

_UNKNOWN = Spelling()
_FIGURES = re.compile(r"\d[\d.,]*\d")
_NUMBER_FORMAT = re.compile(r"[bdeEfFgGnoxX%,_]$")


@dataclass(frozen=True)
class Columns:
    """How a template's text is read. See `Template.spellings`."""

    spellings: Mapping[str, Spelling] | None = None
    decimal_mark: str | None = None
    sources: list[Any] = field(default_factory=list)  # of derived text: the values that it was made from


class Traced:
    path: str
    derived: bool = False  # computed from the field, so it may print as another text


def _ordering(test: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    def compare(self: "Text", other: Any) -> bool:
        if isinstance(other, str) and not (readings(str(self)) and readings(str(other))):
            return test(str(self), str(other))
        return test(number(self), number(other))

    return compare


class Text(str, Traced):
    """Jinja's operators, filters and tests all come down to these methods."""

    _columns: Columns

    def __float__(self) -> float:
        return float(number(self))

    def __index__(self) -> int:
        return int(number(self))

    def __neg__(self) -> float:
        return -number(self)

    def __pos__(self) -> float:
        return number(self)

    def __radd__(self, other: Any) -> Any:
        return other + (str(self) if isinstance(other, str) else number(self))

    def __mod__(self, other: Any) -> Any:
        return str(self) % other if "%" in self[:-1] else number(self) % number(other)

    def __rmod__(self, other: Any) -> Any:
        return NotImplemented if isinstance(other, str) else other % number(self)

    def __format__(self, spec: str) -> str:
        return format(number(self) if _NUMBER_FORMAT.search(spec) else str(self), spec)

    def __bool__(self) -> bool:
        if self._columns.spellings is None:
            return len(self) > 0
        try:
            return truth_in(str(self), _spelling(self).holds)
        except CellError as error:
            raise DocumentError(f"'{self.path}': {error}; compare it with == or !=") from None

    def __eq__(self, other: object) -> bool:
        if isinstance(other, bool | Truth):
            return bool(self) == other
        if isinstance(other, int | float):
            return bool(readings(str(self))) and number(self) == other
        return str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__
    __lt__, __le__, __gt__, __ge__ = map(_ordering, (operator.lt, operator.le, operator.gt, operator.ge))

    def lower(self) -> str:
        """`sort`, `min` and `max` compare what this gives."""
        return derive(str.lower(self), [self])


class _Whole(int, Traced):
    pass


class _Decimal(float, Traced):
    pass


class Truth(int, Traced):
    """`bool` cannot be subclassed."""

    def __repr__(self) -> str:
        return repr(bool(self))


class _List(list[Any], Traced):
    pass


class _Record(dict[str, Any], Traced):
    pass


class Joined(str):
    """Text put together from pieces, each of which keeps its own field."""

    pieces: tuple[Any, ...]


_SCALARS = ((bool, Truth), (int, _Whole), (float, _Decimal))


def trace(value: Any, columns: Columns, path: str = "", derived: bool = False) -> Any:
    """`value`, with everything in it traced. What is computed from a field keeps that field's path."""
    if isinstance(value, Traced | Joined):
        return value
    prefix = path + "." if path else ""
    traced: Any
    if isinstance(value, str):
        traced = Text(value)
        traced._columns = columns
    elif isinstance(value, int | float):
        traced = next(kind for plain, kind in _SCALARS if isinstance(value, plain))(value)
    elif isinstance(value, Mapping):
        traced = _Record(
            {k: trace(v, columns, path if derived else f"{prefix}{k}", derived) for k, v in value.items()}
        )
    elif isinstance(value, list):
        traced = _List(
            trace(v, columns, path if derived else f"{prefix}{i}", derived) for i, v in enumerate(value)
        )
    else:
        return value
    traced.path, traced.derived = path, derived
    return traced


def traced_in(values: Iterable[Any]) -> list[Any]:
    pieces = (piece for value in values for piece in (value.pieces if isinstance(value, Joined) else [value]))
    return [piece for piece in pieces if isinstance(piece, Traced)]


def derive(result: Any, sources: list[Any]) -> Any:
    """`result`, as the value of the fields of `sources`."""
    paths = dict.fromkeys(part for source in sources for part in source.path.split("+"))
    first = next((source._columns for source in sources if isinstance(source, Text)), Columns({}))
    columns = Columns(None if first.spellings is None else {}, None, sources)
    result = list(result) if paths and type(result) is tuple else result  # such as `partition` gives
    return trace(result, columns, "+".join(paths), derived=True) if paths else result


def summed(value: Any) -> Any:
    """What builds up over a list belongs to no one item: `items.2.price` becomes `items[].price`."""
    if not isinstance(value, Traced) or not value.derived:
        return value
    parts = (re.sub(r"\.\d+(?=\.|$)", "[]", part) for part in value.path.split("+"))
    value.path = "+".join(dict.fromkeys(parts))
    return value


def join(*pieces: Any) -> Joined:
    given = (piece for piece in pieces if piece is not None)
    pieces = tuple(
        inner for piece in given for inner in (piece.pieces if isinstance(piece, Joined) else [piece])
    )
    joined = Joined("".join(map(str, pieces)))
    joined.pieces = pieces
    return joined


def _texts(values: Iterable[Any]) -> Iterator[Text]:
    for value in values:
        if isinstance(value, Text):
            yield value
        elif isinstance(value, list | dict):
            yield from _texts(value.values() if isinstance(value, dict) else value)


def _spelling(text: Text) -> Spelling:
    if text.derived:  # `paid|trim` is still of its column
        same = (
            one for one in _texts(text._columns.sources) if one.strip().casefold() == text.strip().casefold()
        )
        return next(map(_spelling, same), _UNKNOWN)
    return (text._columns.spellings or {}).get(pattern_of(text.path)[0], _UNKNOWN)


def _decimal_mark(text: str) -> str | None:
    """Figures that the template has made or respelt have a point."""
    if isinstance(text, Text) and not text.derived:
        return _spelling(text).decimal_mark or text._columns.decimal_mark
    figures = _FIGURES.search(text)
    sources = _texts(text._columns.sources if isinstance(text, Text) else getattr(text, "pieces", ()))
    return next((_decimal_mark(one) for one in sources if figures and figures[0] in one), ".")


def number(value: Any) -> Any:
    """The number that a text spells. Anything else stays as it is."""
    if not isinstance(value, str):
        return value
    cell = str(value)
    try:
        found = number_in(cell, _decimal_mark(value) if len(readings(cell)) > 1 else None)
    except CellError as error:
        name = f"'{value.path}': " if isinstance(value, Traced) else ""
        if readings(cell):
            remedy = "; give `decimal_mark` in the template's YAML file"
        else:
            remedy = "" if re.search(r"\d", cell) else "; write |float(0) if it counts as 0"
        raise DocumentError(f"{name}{error}{remedy}") from None
    return float(found) if found.as_tuple().exponent else int(found)
