"""Wording with choices in it: `<a|b>`, a number `<1-30>`, or a mask `<??-###>` of capitals and digits."""

import re
from random import Random

_INNERMOST = re.compile(r"<([^<>]*)>")
_RANGE = re.compile(r"(\d{1,9})-(\d{1,9})")
_CAPITALS = "ABDEFGHJLNPRSTUWXZ"  # none that codes avoid, such as I and O


def expand(pattern: str, rng: Random) -> str:
    """One of the texts that `pattern` stands for. Choices nest, and the outermost need no brackets."""

    def choose(match: re.Match[str]) -> str:
        inside = match[1]
        if "|" in inside:
            return rng.choice(inside.split("|"))
        if ends := _RANGE.fullmatch(inside):
            return str(rng.randint(*sorted(map(int, ends.groups())))).zfill(len(ends[1]))
        if "#" not in inside and "?" not in inside:
            return match[0]
        return "".join(
            str(int(rng.random() * 10)) if c == "#" else rng.choice(_CAPITALS) if c == "?" else c
            for c in inside
        )

    while "<" in pattern and (expanded := _INNERMOST.sub(choose, pattern)) != pattern:
        pattern = expanded
    return rng.choice(pattern.split("|"))
