"""Where a word's ink stands in its line. Labels hug the ink, while the networks work on the line."""

from functools import cache, lru_cache
from unicodedata import combining, normalize

from merit import resources, schema

_ABOVE = 230  # Unicode's combining class


@cache
def _table() -> tuple[dict[str, tuple[float, float]], float]:
    data = schema.read_yaml(resources.ASSETS / "reader" / "glyphs.yaml")
    return {c: tuple(one["reach"]) for one in data["reaches"] for c in one["characters"]}, data["accent"]


@cache
def _character_reach(character: str) -> tuple[float, float]:
    reaches, accent = _table()
    base, *marks = list(normalize("NFD", character))
    bottom, top = reaches.get(character) or reaches.get(base, (0, 1))
    return bottom, top + accent * (base != "i" and _ABOVE in map(combining, marks))


@lru_cache(maxsize=1 << 16)
def reach(word: str) -> tuple[float, float]:
    """The bottom and top of its ink, in capital heights above the baseline."""
    bottoms, tops = zip(*map(_character_reach, word), strict=True)
    return min(bottoms), max(tops)
