"""A word as hashes of its spelling and shape, so that a model needs no vocabulary."""

import re
import zlib
from functools import lru_cache


@lru_cache(maxsize=1 << 16)
def hashes(word: str) -> tuple[int, ...]:
    """All digits are alike."""
    spelling = re.sub(r"\d", "0", word.casefold())
    shape = "".join("0" if c.isdigit() else "A" if c.isupper() else "a" if c.isalpha() else c for c in word)
    outline = re.sub(r"(.)\1+", r"\1", shape)
    marked = f"<{spelling}>"
    names = [f"word {spelling}", f"shape {shape}", f"outline {outline}"]
    names += [marked[start : start + 3] for start in range(len(spelling))]
    return tuple(zlib.crc32(name.encode()) for name in names)
