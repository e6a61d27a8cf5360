"""A LayoutLM-family encoder with a head that tags words."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
import transformers
from torch import Tensor, nn

from merit.dataset.examples import Example
from merit.dataset.windows import SCALE, token_cost, windows
from merit.errors import MeritError
from merit.images import read_image

FAMILY = ("layoutlm", "layoutlmv2", "layoutxlm", "layoutlmv3", "lilt")
MAX_TOKENS = 512
_V2_IMAGE_PX = 224
_LENGTH_STEP = 16  # the CPU compiles its kernels for each new shape


@dataclass(frozen=True)
class Row:
    """One window, as tokens. A word is tagged at its first token; one that makes no token is not tagged."""

    ids: Tensor
    boxes: Tensor
    firsts: list[int]  # tokens
    words: list[int]  # the words that they start, counted through the page
    tags: list[str]
    image: Path


class Checkpoint:
    """A Hub name or a folder. Its weights are loaded anew for each training."""

    def __init__(self, name: str, layers: int | None, dropout: float) -> None:
        self.name = name
        with self._loading():
            self.config = config = transformers.AutoConfig.from_pretrained(name)
            if config.model_type not in FAMILY:
                raise MeritError(f"{name}: is a {config.model_type} model, not one of {', '.join(FAMILY)}")
            tokenizer = transformers.AutoTokenizer.from_pretrained(name, add_prefix_space=True)
        if layers and layers > config.num_hidden_layers:
            raise MeritError(f"{name}: has only {config.num_hidden_layers} layers")
        config.num_hidden_layers = layers or config.num_hidden_layers
        config.hidden_dropout_prob = config.attention_probs_dropout_prob = dropout
        self._cost, self._specials = token_cost(name)
        self._tokenizer = tokenizer.backend_tokenizer  # the outer ones each want their boxes differently
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._last_box = getattr(tokenizer, "sep_token_box", [SCALE * (config.model_type == "layoutlm")] * 4)

    def encoder(self) -> Any:
        with self._loading():
            return transformers.AutoModel.from_pretrained(self.name, config=self.config, dtype=torch.float32)

    def rows(self, example: Example, size: int, line_boxes: bool) -> list[Row]:
        rows = []
        for window in windows(example, size - self._specials, self._cost):
            encoded = self._tokenizer.encode(window.tokens, is_pretokenized=True)
            owners, of_words = encoded.word_ids, window.line_bboxes if line_boxes else window.bboxes
            boxes = [[0] * 4 if word is None else of_words[word] for word in owners]
            if owners and owners[-1] is None:
                boxes[-1] = self._last_box
            firsts: dict[int, int] = {}
            for token, word in enumerate(owners):
                if word is not None:
                    firsts.setdefault(word, token)
            if firsts:
                row = Row(
                    torch.tensor(encoded.ids),
                    torch.tensor(boxes, dtype=torch.int16),
                    list(firsts.values()),
                    [window.first_word + word for word in firsts],
                    [window.tags[word] for word in firsts],
                    example.sample.image_path,
                )
                rows.append(row)
        return rows

    @contextmanager
    def _loading(self) -> Iterator[None]:
        # It would list every weight of the layers that are left out on purpose.
        verbosity = transformers.logging.get_verbosity()
        transformers.logging.set_verbosity_error()
        try:
            yield
        except (OSError, ValueError, ImportError) as error:
            raise MeritError(f"{self.name}: cannot be loaded: {' '.join(str(error).split())[:400]}") from None
        finally:
            transformers.logging.set_verbosity(verbosity)


class Head(nn.Module):
    """A linear layer whose row for a tag is the sum of a row for each part of its name, and one of its own.

    So `B-music_year_9_answer` learns from every grade, every year 9 and all music, not only from itself.
    """

    shares: Tensor

    def __init__(self, width: int, counts: Counter[str]) -> None:
        super().__init__()
        self.tags = sorted(counts)
        parts = [{f"={tag}", *re.split(r"[-._]", tag)} for tag in self.tags]
        names = sorted(set().union(*parts))
        self.register_buffer("shares", torch.tensor([[float(n in own) for n in names] for own in parts]))
        self.weight = nn.Parameter(0.005 * torch.randn(len(names), width))
        # Starting from the tags' frequencies spares the first steps.
        self.bias = nn.Parameter(torch.tensor([counts[tag] / counts.total() for tag in self.tags]).log())

    def forward(self, states: Tensor) -> Tensor:
        return (states @ self.weight.T @ self.shares.T).float() + self.bias


class Tagger(nn.Module):
    def __init__(self, checkpoint: Checkpoint, counts: Counter[str]) -> None:
        super().__init__()
        self.config, self.encoder = checkpoint.config, checkpoint.encoder()
        self.head = Head(self.config.hidden_size, counts)
        self._numbers = {tag: number for number, tag in enumerate(self.head.tags)}

    def forward(self, rows: Sequence[Row]) -> Tensor:
        """Scores for the words of all rows, one after another."""
        inputs = {name: value.to(self.head.bias.device) for name, value in self._inputs(rows).items()}
        states = self.encoder(**inputs)[0]  # patches of the image come after the text
        return self.head(torch.cat([state[row.firsts] for state, row in zip(states, rows, strict=True)]))

    def loss(self, rows: Sequence[Row]) -> Tensor:
        scores = self(rows)
        wanted = [self._numbers[tag] for row in rows for tag in row.tags]
        return nn.functional.cross_entropy(scores, torch.tensor(wanted, device=scores.device))

    def tag(self, rows: Sequence[Row], words: int) -> list[str]:
        """The tags of a page, from its windows."""
        tags = ["O"] * words
        for row in rows:
            for word, best in zip(row.words, self([row]).argmax(1).tolist(), strict=True):
                tags[word] = self.head.tags[best]
        return tags

    def _inputs(self, rows: Sequence[Row]) -> dict[str, Tensor]:
        config = self.config
        inputs = {
            "input_ids": _padded([row.ids for row in rows], config.pad_token_id or 0),
            "bbox": _padded([row.boxes for row in rows]),
            "attention_mask": _padded([torch.ones_like(row.ids) for row in rows]),
        }
        if config.model_type in ("layoutlmv2", "layoutxlm"):  # BGR, 0-255
            inputs["image"] = torch.stack([_image(row.image, _V2_IMAGE_PX) for row in rows]).flip(1).float()
        elif config.model_type == "layoutlmv3" and config.visual_embed:  # RGB, -1 to 1
            images = torch.stack([_image(row.image, config.input_size) for row in rows])
            inputs["pixel_values"] = images / 127.5 - 1
        return inputs


def _padded(rows: list[Tensor], value: int = 0) -> Tensor:
    longest = max(map(len, rows))
    padded = torch.full((len(rows), longest + -longest % _LENGTH_STEP, *rows[0].shape[1:]), value)
    for place, row in zip(padded, rows, strict=True):
        place[: len(row)] = row
    return padded


@lru_cache(maxsize=4096)
def _image(path: Path, size_px: int) -> Tensor:
    small = cv2.resize(read_image(path), (size_px, size_px), interpolation=cv2.INTER_AREA)
    return torch.from_numpy(np.ascontiguousarray(small.transpose(2, 0, 1)))
