"""Values that remember which field they are."""

from collections.abc import Mapping
from typing import Any


class Traced:
    path: str
    derived: bool = False  # computed from the field, so it may print as another text


class _Text(str, Traced):
    pass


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


_SCALARS = ((str, _Text), (bool, Truth), (int, _Whole), (float, _Decimal))


def trace(value: Any, path: str = "", derived: bool = False) -> Any:
    """`value`, with everything in it traced. What is computed from a field keeps that field's path."""
    if isinstance(value, Traced | Joined):
        return value
    prefix = path + "." if path else ""
    traced: Any
    for plain, kind in _SCALARS:
        if isinstance(value, plain):
            traced = kind(value)
            break
    else:
        if isinstance(value, Mapping):
            traced = _Record(
                {k: trace(v, path if derived else f"{prefix}{k}", derived) for k, v in value.items()}
            )
        elif isinstance(value, list):
            traced = _List(
                trace(v, path if derived else f"{prefix}{i}", derived) for i, v in enumerate(value)
            )
        else:
            return value
    traced.path, traced.derived = path, derived
    return traced


def join(*pieces: Any) -> Joined:
    pieces = tuple(piece for piece in pieces if piece is not None)
    joined = Joined("".join(map(str, pieces)))
    joined.pieces = pieces
    return joined
