"""Which text a layout gets."""

from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from random import Random

from merit import resources
from merit.content.prose.invented import invent
from merit.content.prose.markdown import SUFFIXES, Text, read_prose
from merit.content.prose.options import Prose
from merit.errors import MeritError
from merit.layouts.offer import Block
from merit.layouts.prose import plain_text


def text_source(prose: Prose) -> Callable[[int, Random], Text]:
    """Gives a layout's text, from its number. Files are taken in turn."""
    if prose.texts is None:
        return lambda _, rng: invent(prose.manner, rng.randint(*prose.words), rng)
    place = resources.locate(prose.texts)
    found = (path for path in place.rglob("*") if path.suffix.lower() in SUFFIXES and path.is_file())
    visible = (path for path in found if not any(part[0] == "." for part in path.relative_to(place).parts))
    files = [place] if place.is_file() else sorted(path for path in visible if path.stat().st_size)
    if not files:
        raise MeritError(f"{place}: holds no file that ends in {', '.join(SUFFIXES)}")
    read: Callable[[Path], Text] = lru_cache(8)(read_prose)
    return lambda number, rng: _excerpt(read(files[number % len(files)]), rng.randint(*prose.words), rng)


def _words(block: Block) -> int:
    cells = (cell for row in block.get("cells", [[block]]) for cell in row)
    return sum(len(plain_text(cell.get("runs", [])).split()) for cell in cells)


def _excerpt(text: Text, words: int, rng: Random) -> Text:
    """Whole blocks, from a heading if one leaves enough text after it."""
    before = [0, *accumulate(map(_words, text.blocks))]
    starts = [at for at in range(len(text.blocks)) if before[-1] - before[at] >= words] or [0]
    start = rng.choice([at for at in starts if not at or "heading" in text.blocks[at]][1:] or starts)
    end = next(
        (at for at in range(start, len(before)) if before[at] - before[start] >= words), len(text.blocks)
    )
    while end < len(text.blocks) and "caption" in text.blocks[end].keys() | text.blocks[end - 1].keys():
        end += 1
    return Text(text.title, text.blocks[start:end])
