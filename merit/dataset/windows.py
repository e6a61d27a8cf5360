"""Words, boxes and BIO tags, as the LayoutLM family takes them."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from merit.dataset.examples import Example
from merit.dataset.roles import FUNSD_LABELS
from merit.errors import MeritError
from merit.geometry import around
from merit.model import OTHER, Box, Word

SCALE = 1000
# In heights of the line's tallest word.
_WIDEST_SPACE = 1.2
_SAME_LINE = 0.75

Cost = Callable[[str], int]


@dataclass(frozen=True)
class Window:
    first_word: int  # counted through the page
    tokens: list[str]  # words
    bboxes: list[Box]  # 0-1000
    line_bboxes: list[Box]
    tags: list[str]


def tag_names(labels: Sequence[str]) -> list[str]:
    return ["O", *(_tag(part, label) for label in labels if label != OTHER for part in "BI")]


def windows(example: Example, size: int | None = None, cost: Cost = lambda word: 1) -> list[Window]:
    """Every word exactly once, in windows that cost at most `size`. They end between entities if they can."""
    words, size_px = example.words, example.size_px
    tokens = [word["text"] for word in words]
    boxes = [_scaled(word["box"], size_px) for word in words]
    line_boxes: list[Box] = []
    for line in text_lines(words):
        line_boxes += [_scaled(around([word["box"] for word in line]), size_px)] * len(line)
    tags = [
        _tag("I" if number else "B", entity["label"])
        for entity in example.form
        for number in range(len(entity["words"]))
    ]
    starts = list(_starts(example, size, cost)) if size else [0]
    return [
        Window(a, tokens[a:b], boxes[a:b], line_boxes[a:b], [_opening(tags[a]), *tags[a + 1 : b]])
        for a, b in zip(starts, [*starts[1:], len(words)], strict=True)
        if a < b
    ]


def token_cost(name: str) -> tuple[Cost, int]:
    """How many tokens a Hugging Face tokenizer makes of a word, and how many special ones it adds."""
    try:
        from transformers import AutoTokenizer
    except ImportError:
        raise MeritError("counting tokens needs transformers: pip install transformers") from None
    try:
        tokenizer = AutoTokenizer.from_pretrained(name)
        # The tokenizers of LayoutLMv2 and v3 want boxes; the one inside them does not.
        inner = tokenizer.backend_tokenizer
    except (OSError, ValueError, AttributeError) as error:
        raise MeritError(f"{name}: cannot load this tokenizer: {error}") from None
    inner.no_truncation()
    inner.no_padding()

    @lru_cache(maxsize=1 << 16)
    def cost(word: str) -> int:
        return max(len(inner.encode(form, add_special_tokens=False)) for form in (word, " " + word))

    return cost, tokenizer.num_special_tokens_to_add()


def text_lines(words: list[Word]) -> list[list[Word]]:
    """Lines as an OCR engine finds them, by geometry alone: an entity's box would give its bounds away."""
    lines: list[list[Word]] = []
    tallest = 0.0
    for word in words:
        height = math.dist(word["quad"][0], word["quad"][3])
        if lines and _follows(lines[-1][-1], word, max(tallest, height)):
            lines[-1].append(word)
            tallest = max(tallest, height)
        else:
            lines.append([word])
            tallest = height
    return lines


def _follows(before: Word, word: Word, height_px: float) -> bool:
    (a, b, _, d), (e, f, g, _) = before["quad"], word["quad"]
    x, y = b[0] - a[0] + f[0] - e[0], b[1] - a[1] + f[1] - e[1]
    length = math.hypot(x, y) or 1
    step_x, step_y = (e[0] + g[0] - b[0] - d[0]) / 2, (e[1] + g[1] - b[1] - d[1]) / 2  # between the centres
    gap = abs(step_x * x + step_y * y) / length - length / 2
    drop = abs(step_y * x - step_x * y) / length
    return gap < _WIDEST_SPACE * height_px and drop < _SAME_LINE * height_px


def _tag(part: str, label: str) -> str:
    return "O" if label == OTHER else f"{part}-{label.upper() if label in FUNSD_LABELS else label}"


def _opening(tag: str) -> str:
    return tag if tag == "O" else "B" + tag[1:]


def _scaled(box: Box, size_px: list[int]) -> Box:
    (left, top, right, bottom), (width, height) = box, size_px
    scaled = (
        SCALE * left // width,
        SCALE * top // height,
        -(-SCALE * right // width),
        -(-SCALE * bottom // height),
    )
    return [0 if number < 0 else SCALE if number > SCALE else number for number in scaled]


def _starts(example: Example, size: int, cost: Cost) -> Iterator[int]:
    yield 0
    position = used = 0
    for entity in example.form:
        costs = [cost(word["text"]) for word in entity["words"]]
        for piece in [costs] if sum(costs) <= size else [[one] for one in costs]:
            if sum(piece) > size:
                raise MeritError(f"{example.sample.annotation_path}: a word alone is longer than the window")
            if used + sum(piece) > size:
                yield position
                used = 0
            position, used = position + len(piece), used + sum(piece)
