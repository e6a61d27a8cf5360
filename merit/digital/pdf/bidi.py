"""The text of words: a PDF draws from left to right, and people read in logical order."""

import re
import unicodedata
from collections import Counter
from functools import cache
from itertools import groupby

from merit.digital.pdf.glyphs import Cluster
from merit.digital.pdf.words import InkWord

_LIGATURES = re.compile("[\ufb00-\ufdff\ufe70-\ufefc]")
_ARABIC = re.compile("[\u0600-\u06ff]")
_KASHIDA = "\u0640"  # the stroke that stretches justified Arabic
_ALLAH = unicodedata.normalize("NFKC", "\ufdf2")
_ALIKE = str.maketrans("\u2010\u2011", "--", _KASHIDA)


def _strength(text: str) -> str:
    """R for right-to-left letters, L for other letters, N for digits, or nothing."""
    for character in text:
        kind = unicodedata.bidirectional(character)
        if kind in ("R", "AL", "L", "EN", "AN"):
            return {"AL": "R", "EN": "N", "AN": "N"}.get(kind, kind)
    return ""


def right_to_left(text: str) -> bool:
    """Whether the first letter belongs to a script written that way."""
    return not text.isascii() and next((s for s in map(_strength, text) if s in ("R", "L")), "L") == "R"


def letters(text: str) -> str:
    """`text` without what drawing may change: spaces, case, joiners, composition."""
    if text.isascii():
        return "".join(text.split()).lower()
    plain = unicodedata.normalize("NFKD", text.replace("ı", "i").replace("İ", "i").casefold())
    unseen = ("Cf", "Zs", "Cc", "Zl", "Zp")
    kept = (c for c in plain if unicodedata.category(c) not in unseen and not "\ufe00" <= c <= "\ufe0f")
    return "".join(kept).translate(_ALIKE)


def is_whole(drawn: str, value: str) -> bool:
    """Whether the drawn text is the value, once or several times (as in a header), and nothing else."""
    drawn, value = letters(drawn), letters(value)
    if drawn == value:
        return True
    found, wanted = Counter(drawn), Counter(value)
    times = min((found[c] // n for c, n in wanted.items()), default=0)
    found.subtract({c: n * times for c, n in wanted.items()})
    return times > 0 and all(n == 0 or c == "-" for c, n in found.items())  # hyphenation adds hyphens


def spell(line: list[InkWord], source: str) -> list[InkWord]:
    """Give each word its text, and return the words in logical order. `source` may be empty."""
    for word in line:
        word.text = "".join([cluster.text for cluster in word.clusters])
    if source.isascii() and all(word.text.isascii() for word in line):
        return line
    tokens = source.replace("\xad", "").split()
    for word in line:
        word.text = _as_typed(_logical(word), tokens)
    if not any(_strength(character) == "R" for word in line for character in word.text):
        return line
    typed = list(map(letters, tokens))  # capitals may come from the formatting
    rightward, leftward = _reorder(line, "L"), _reorder(line, "R")
    guesses = [leftward, rightward] if right_to_left(source or leftward[0].text) else [rightward, leftward]
    for guess in guesses:
        if " ".join(letters(word.text) for word in guess) in " ".join(typed):
            return guess
    return _in_typed_order(guesses[0], typed)


def _logical(word: InkWord) -> str:
    texts = [_LIGATURES.sub(lambda m: unicodedata.normalize("NFKC", m[0]), c.text) for c in word.clusters]
    for at, cluster in enumerate(word.clusters[1:], 1):
        if _stays_apart(cluster.text) and _ARABIC.match(texts[at - 1]) and texts[at - 1][0].isalpha():
            texts[at] += "\u200c"
    kinds = [_strength(text) for text in texts]
    if "R" not in kinds:
        return "".join(texts)
    if any(map(_ARABIC.match, texts)):
        texts = [
            text * (not _is_kashida(cluster)) for text, cluster in zip(texts, word.clusters, strict=True)
        ]
        kinds = [_strength(text) for text in texts]
    # Digits and Latin letters run left to right inside the word, with the punctuation between them.
    forward = [k in ("L", "N") for k in kinds]
    for i in range(1, len(kinds) - 1):
        forward[i] = forward[i] or (not kinds[i] and forward[i - 1] and kinds[i + 1] in ("L", "N"))
    runs = [
        (ahead, [t for _, t in run])
        for ahead, run in groupby(zip(forward, texts, strict=True), lambda p: p[0])
    ]
    text = "".join("".join(run if ahead else reversed(run)) for ahead, run in reversed(runs))
    return text.replace(_ALLAH[0] + _ALLAH, _ALLAH)  # many fonts draw this ligature without its first letter


@cache
def _stays_apart(glyph: str) -> bool:
    """Whether it is a last form of a letter that could join the next: in a word, a non-joiner follows."""
    name = unicodedata.name(glyph, "") if len(glyph) == 1 else ""
    stem, found = re.subn("(FINAL|ISOLATED) FORM$", "MEDIAL FORM", name)
    try:
        return bool(found and "LETTER" in stem and unicodedata.lookup(stem))
    except KeyError:
        return False


def _is_kashida(cluster: Cluster) -> bool:
    """The strokes that justification adds stand for no character, so a PDF may call them anything."""
    size = cluster.span.face.size_px
    on_line = (
        cluster.baseline - 0.18 * size < cluster.top
        and cluster.baseline - 0.08 * size < cluster.bottom < cluster.baseline + 0.1 * size
    )
    joins = cluster.left < cluster.start + 0.02 * size and cluster.right > cluster.end - 0.02 * size
    return on_line and joins and not "\u0590" < cluster.text < "\ufffd"


def _as_typed(text: str, tokens: list[str]) -> str:
    """The typed word with the same letters, which has the joiners and the order of marks that a PDF loses."""
    if text in tokens:
        return text
    drawn = letters(text)
    alike = [t for t in tokens if sorted(letters(t)) == sorted(drawn) and _capitals(t) == _capitals(text)]
    return max(alike, key=lambda t: sum(a == b for a, b in zip(letters(t), drawn, strict=True)), default=text)


def _capitals(text: str) -> int:
    return sum(map(str.isupper, text))


def _reorder(line: list[InkWord], base: str) -> list[InkWord]:
    """Undo the bidirectional algorithm, word by word, for a paragraph of direction `base`."""
    words = line if base == "L" else line[::-1]
    kinds = [next((s for s in map(_strength, word.text) if s in ("R", "L")), "") for word in words]
    result: list[InkWord] = []
    at = 0
    while at < len(words):
        end = at + 1
        if kinds[at] not in (base, ""):
            stop = next((i for i in range(at, len(words)) if kinds[i] == base), len(words))
            end = max(i for i in range(at, stop) if kinds[i]) + 1
        result += reversed(words[at:end])
        at = end
    return result


def _in_typed_order(words: list[InkWord], typed: list[str]) -> list[InkWord]:
    """Numbers beside a change of direction are ambiguous on the page: let the typed text decide."""
    drawn = [letters(word.text) for word in words]
    for start in range(len(typed) - len(words) + 1):
        window = typed[start : start + len(words)]
        if Counter(window) == Counter(drawn):
            waiting = {key: [word for word in words if letters(word.text) == key] for key in drawn}
            return [waiting[key].pop(0) for key in window]
    return words
