"""Joining the lines of a value. Only its source knows whether one ends at a space or inside a word."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import pairwise

_HYPHENS = "-\u00ad\u2010\u2011"
_BETWEEN_SOURCES = "\0"
# What is looked for in the source: all of both lines, or else, after a filter, the two words at the break.
_CONTEXTS = [(re.compile(r".+"), re.compile(r".+")), (re.compile(r"\w+\W*$"), re.compile(r"\W*\w+"))]
_UNSPACED = re.compile(
    r"[\u0e00-\u0eff\u1780-\u17ff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]{2}"
)  # Thai, Chinese, ...


def unwrapped(lines: list[str], sources: Iterable[str]) -> str:
    """The printed text, less the hyphens that wrapping added. `sources` are the texts it was made from."""
    if len(lines) == 1:
        return lines[0]
    letters, gaps = _letters_and_gaps(sources)
    joined, place = "", 0
    for line, following in pairwise(lines):
        found = letters and (
            _find_break(letters, line, following, place) or _find_break(letters, line, following, 0)
        )
        if found:
            place, kept = found
            joined += kept + gaps.get(place, "")
        elif line[-1] in _HYPHENS and line[-2:-1].isalnum():  # perhaps the word's own
            joined += line.removesuffix("\u00ad")
        else:
            joined += line if _UNSPACED.match(line[-1] + following[0]) else line + " "
    return joined + lines[-1]


def _find_break(letters: str, line: str, following: str, start: int) -> tuple[int, str] | None:
    """Where in `letters` the line ends, and the line as the source has it."""
    readings = [line, line[:-1]] if line[-1] in _HYPHENS else [line]
    following = following.rstrip(_HYPHENS)
    for ending, beginning in _CONTEXTS:
        found = []
        for kept in readings:
            before, after = ending.search(kept), beginning.match(following)
            if before and after and (at := letters.find(_folded(before[0] + after[0]), start)) >= 0:
                found.append((at, at + len(_folded(before[0])), kept))
        if found:
            _, end, kept = min(found, key=lambda one: one[0])
            return end, kept.removesuffix("\u00ad")
    return None


def _letters_and_gaps(sources: Iterable[str]) -> tuple[str, dict[int, str]]:
    """The sources without spaces, and by place in that text the space or newline that stood before it."""
    parts, gaps, length = [], {}, 0
    for source in sources:
        for line in source.splitlines():
            for number, word in enumerate(line.split()):
                gaps[length] = " " if number else "\n"
                parts.append(_folded(word))
                length += len(parts[-1])
        parts.append(_BETWEEN_SOURCES)
        length += 1
    return "".join(parts), gaps


def _folded(text: str) -> str:
    """Without what capitals change: case, Greek accents, the Turkish dot. Soft hyphens and joiners go too."""
    plain = unicodedata.normalize("NFKD", text).casefold().replace("ı", "i").replace("\u2010", "-")
    return "".join(one for one in plain if unicodedata.category(one) not in ("Mn", "Cf", "Zs"))
