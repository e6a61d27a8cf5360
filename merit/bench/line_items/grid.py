"""A token grid: embeddings of words are painted into their boxes, and a convolutional net labels them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
import torch
from torch import Tensor, nn

from merit.dataset.windows import SCALE
from merit.model import Box
from merit.reader.word_hashes import hashes

ROWS, COLUMNS = 128, 64
_BUCKETS = 1 << 14
_WIDTH = 48
_DILATIONS = ((1, 1), (2, 2), (1, 4), (4, 1))  # down, across
_WORD_DROPOUT = 0.1


@dataclass(frozen=True)
class Grid:
    cells: Tensor  # rows x COLUMNS: the word in each cell, from 1; 0 is paper
    centres: Tensor  # for each word, its middle cell, counted along the rows
    features: Tensor  # of all words, one after another
    offsets: Tensor  # where each word's start


def paint(words: Sequence[str], boxes: Sequence[Box]) -> Grid:
    """Boxes are 0-1000. A row that repeats the one above is dropped, which about halves a page."""
    cells = np.zeros((ROWS, COLUMNS), np.int32)
    middles = []
    for number, (left, top, right, bottom) in enumerate(boxes, 1):
        rows, row = _span(top, bottom, ROWS)
        columns, column = _span(left, right, COLUMNS)
        cells[rows, columns] = number
        middles.append((row, column))
    kept = np.r_[True, (cells[1:] != cells[:-1]).any(axis=1)]
    new_rows = kept.cumsum() - 1
    features = [hashes(word) for word in words]
    return Grid(
        torch.from_numpy(cells[kept]),
        torch.tensor([int(new_rows[row]) * COLUMNS + column for row, column in middles]),
        torch.tensor([feature % _BUCKETS for own in features for feature in own], dtype=torch.int32),
        torch.tensor([0, *accumulate(map(len, features[:-1]))], dtype=torch.int32),
    )


def _span(start: int, end: int, count: int) -> tuple[slice, int]:
    """The cells that a side of a box mostly covers, and the middle one, which is always among them."""
    middle = min(count - 1, (start + end) * count // (2 * SCALE))
    first, last = round(start * count / SCALE), round(end * count / SCALE)
    return slice(min(first, middle), max(last, middle + 1)), middle


class _Block(nn.Module):
    def __init__(self, dilation: tuple[int, int]) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(_WIDTH)
        self.near = nn.Conv2d(_WIDTH, _WIDTH, 3, padding=dilation, dilation=dilation)
        self.ask = nn.Linear(_WIDTH, _WIDTH // 3)
        self.above = nn.Linear(_WIDTH // 3, _WIDTH)
        self.along = nn.Linear(_WIDTH, _WIDTH)
        self.out = nn.Linear(_WIDTH, _WIDTH)

    def forward(self, grid: Tensor) -> Tensor:
        """Rows x columns x channels."""
        seen = self.norm(grid)
        near = self.near(seen[None].permute(0, 3, 1, 2))[0].permute(1, 2, 0)
        # A running maximum carries a heading down its column, however long the table is.
        above = self.above(self.ask(near.relu()).cummax(0).values)
        along = self.along(seen.mean(1, keepdim=True))
        return grid + self.out((near + above + along).relu())


class GridNet(nn.Module):
    def __init__(self, labels: int) -> None:
        super().__init__()
        self.embedding = nn.EmbeddingBag(_BUCKETS, _WIDTH, mode="sum")
        nn.init.normal_(self.embedding.weight, std=0.02)  # so a feature that training never saw says little
        self.blocks = nn.Sequential(*map(_Block, _DILATIONS))
        self.head = nn.Sequential(
            nn.LayerNorm(2 * _WIDTH), nn.Linear(2 * _WIDTH, 128), nn.ReLU(), nn.Linear(128, labels)
        )

    def forward(self, grid: Grid) -> Tensor:
        """Scores for each word."""
        device = self.embedding.weight.device
        words = self.embedding(grid.features.to(device), grid.offsets.to(device))
        if self.training:  # new layouts bring new words
            words = words * (torch.rand(len(words), 1, device=device) >= _WORD_DROPOUT)
        words = nn.functional.layer_norm(words, [_WIDTH], eps=1e-2)
        painted = nn.functional.embedding(grid.cells.to(device), nn.functional.pad(words, (0, 0, 1, 0)))
        around = self.blocks(painted).flatten(0, 1)[grid.centres.to(device)]
        return self.head(torch.cat([words, around], dim=1)).float()
