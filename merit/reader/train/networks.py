"""The reader's three networks."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from merit.reader.lines import STRIP_PX
from merit.reader.page_words import BUCKETS


def _layer(
    inputs: int, outputs: int, stride: int | tuple[int, int] = 1, size: int = 3, dilation: int = 1
) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, size, stride, dilation * (size // 2), dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Residual(nn.Sequential):
    def forward(self, input: Tensor) -> Tensor:
        return input + super().forward(input)


class Detector(nn.Module):
    """For every 2 x 2 pixels: the logits of a line's core and a word's, and the log of a capital's height."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(1, 16, 2, 5), _layer(16, 32, 2), _Residual(_layer(32, 32)))
        self.middle = nn.Sequential(_layer(32, 48, 2), _Residual(_layer(48, 48)))
        self.coarse = nn.Sequential(
            _layer(48, 64, 2),
            _Residual(_layer(64, 64)),
            _Residual(_layer(64, 64, dilation=2)),
            _layer(64, 48, 1, 1),
        )
        self.join = _layer(48, 32)
        self.head = nn.Sequential(_layer(32, 32), nn.Conv2d(32, 3 * 4, 1), nn.PixelShuffle(2))

    def forward(self, image: Tensor) -> Tensor:
        fine = self.fine(image)
        middle = self.middle(fine)
        middle = self.join(middle + functional.interpolate(self.coarse(middle), scale_factor=2.0))
        return self.head(fine + functional.interpolate(middle, scale_factor=2.0))


class Recogniser(nn.Module):
    """For every four columns of a strip, the logits of each class. It is trained with CTC."""

    def __init__(self, classes: int, width: int = 192) -> None:
        super().__init__()
        self.shapes = nn.Sequential(
            _layer(1, 32, 2, 5),
            _layer(32, 64, 2),
            _Residual(_layer(64, 64)),
            _layer(64, 96, (2, 1)),
            _Residual(_layer(96, 96)),
            nn.Conv2d(96, width, (STRIP_PX // 8, 1), bias=False),
            nn.BatchNorm2d(width),
            nn.ReLU(inplace=True),
        )
        self.context = nn.Sequential(
            *(
                _Residual(
                    nn.Conv2d(width, width, (1, 3), padding=(0, step), dilation=(1, step), bias=False),
                    nn.BatchNorm2d(width),
                    nn.ReLU(inplace=True),
                )
                for step in (1, 2, 4, 1)
            )
        )
        self.head = nn.Conv2d(width, classes, 1)

    def forward(self, strips: Tensor) -> Tensor:
        return self.head(self.context(self.shapes(strips)))[:, :, 0].transpose(1, 2)


class _Attention(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads, self.each = heads, width // heads
        self.ask = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.out = nn.Linear(width, width)
        self.think = _Residual(
            nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width)
        )

    def forward(self, words: Tensor, bias: Tensor) -> Tensor:
        queries, keys, values = self.ask(words).reshape(-1, 3, self.heads, self.each).permute(1, 2, 0, 3)
        heard = (queries @ keys.transpose(1, 2) * self.each**-0.5 + bias).softmax(2) @ values
        return self.think(words + self.out(heard.transpose(0, 1).flatten(1)))


class FieldNet(nn.Module):
    """The logits of each label for each word. Words attend to each other by where they stand."""

    def __init__(self, labels: int, width: int = 96, layers: int = 4, heads: int = 6) -> None:
        super().__init__()
        self.embedding = nn.Embedding(BUCKETS, width, padding_idx=0)
        nn.init.normal_(self.embedding.weight[1:], std=0.02)
        self.norm = nn.LayerNorm(width, eps=1e-2)
        self.place = nn.Sequential(nn.Linear(6, width), nn.ReLU(), nn.Linear(width, width))
        self.relate = nn.Sequential(nn.Linear(10, 24), nn.ReLU(), nn.Linear(24, layers * heads))
        self.layers = nn.ModuleList(_Attention(width, heads) for _ in range(layers))
        self.head = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, labels))
        self.heads = heads

    def forward(self, features: Tensor, boxes: Tensor) -> Tensor:
        """Boxes are in usual word heights, from the top left of all the text."""
        extent, sizes = boxes[:, 2:].amax(0) + 1, (boxes[:, 2:] - boxes[:, :2]).clamp(min=0.1)
        places = torch.cat([4 * boxes[:, :2] / extent - 2, 4 * boxes[:, 2:] / extent - 2, sizes.log()], 1)
        words = self.norm(self.embedding(features).sum(1)) + self.place(places)
        biases = 6 * self.relate(_relations(boxes)).permute(2, 0, 1)
        for layer, bias in zip(self.layers, biases.split(self.heads), strict=True):
            words = layer(words, bias)
        return self.head(words)


def _relations(boxes: Tensor) -> Tensor:
    """For each word and each other: is that in its row or column, on which side, and how near?"""
    left, top, right, bottom = boxes.unbind(1)
    down, across = ((ends[None] - ends[:, None]) / 2 for ends in (top + bottom, left + right))
    gap = torch.maximum(left[None] - right[:, None], left[:, None] - right[None]).clamp(min=0)
    row, column = 1 / (1 + (1.4 * down) ** 4), 1 / (1 + (gap / 3) ** 2)
    beside, stacked = 1 / (1 + gap / 4), 1 / (1 + (down / 4) ** 2)
    sideways, upright = across.sign() * row, down.sign() * (1 - row) * column
    distance = (1 + gap + 2 * down.abs()).log() / 3
    kinds = (
        row,
        column,
        sideways,
        upright,
        sideways * beside,
        upright * stacked,
        row * beside,
        column * stacked,
    )
    return torch.stack([*kinds, distance, down.clamp(-8, 8) / 8], 2)
