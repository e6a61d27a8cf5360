"""The reader's three networks."""

from collections.abc import Sequence
from copy import deepcopy

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.fusion import fuse_conv_bn_eval

from merit.reader.detection import MAPS
from merit.reader.fields import RELATIONS
from merit.reader.lines import STRIP_PX
from merit.reader.page_words import BUCKETS

Pair = tuple[int, int]
_NEARNESS = 24  # what the field network makes of where two tokens stand
_SETTLED_WEIGHT = 0.15  # the root mean square at which training's steps and its decay leave weights


class _ReLU(nn.Module):
    """On a processor, the gradient of torch's own takes twenty times as long in bf16 as the leaky one's."""

    def forward(self, input: Tensor) -> Tensor:
        return functional.leaky_relu_(input, 0) if self.training else input.relu()


class _Layer(nn.Sequential):
    def __init__(
        self, inputs: int, outputs: int, stride: int | Pair = 1, size: Pair = (3, 3), dilation: Pair = (1, 1)
    ) -> None:
        rows, columns = (
            step * ((side - 1) // 2) * (side % 2) for side, step in zip(size, dilation, strict=True)
        )
        convolution = nn.Conv2d(inputs, outputs, size, stride, (rows, columns), dilation, bias=False)
        super().__init__(convolution, nn.BatchNorm2d(outputs), _ReLU())


def fold(model: nn.Module) -> None:
    """Make each batch normalisation part of the convolution before it, as in a model's files."""
    for layer in [one for one in model.modules() if isinstance(one, _Layer)]:
        if isinstance(layer[0], nn.Conv2d) and isinstance(layer[1], nn.BatchNorm2d):
            layer[0], layer[1] = fuse_conv_bn_eval(deepcopy(layer[0]).eval(), layer[1].eval()), nn.Identity()


@torch.no_grad()
def unfold(model: nn.Module, examples: Sequence[dict[str, Tensor]]) -> None:
    """Undo `fold`, so that the model can be trained as fast as a new one. It computes what it did."""
    layers = {one[0]: one for one in model.modules() if isinstance(one, _Layer)}
    moments: dict[nn.Module, list[Tensor]] = {convolution: [] for convolution in layers}

    def note(convolution: nn.Module, _: object, output: Tensor) -> None:
        moments[convolution].append(torch.stack([output, output.square()]).mean((1, 3, 4)))

    hooks = [convolution.register_forward_hook(note) for convolution in layers]
    for example in examples:
        model.eval()(**example)
    for hook, (convolution, layer) in zip(hooks, layers.items(), strict=True):
        hook.remove()
        assert isinstance(convolution, nn.Conv2d) and convolution.bias is not None
        mean, square = torch.stack(moments[convolution]).mean(0)
        scale = _SETTLED_WEIGHT / convolution.weight.square().mean((1, 2, 3)).sqrt().clamp(min=1e-6)
        norm, variance = nn.BatchNorm2d(len(mean)), (square - mean.square()).clamp(min=0) * scale.square()
        norm.running_mean, norm.running_var = (mean - convolution.bias) * scale, variance
        norm.weight.copy_((variance + norm.eps).sqrt() / scale)
        norm.bias.copy_(mean)
        convolution.weight.mul_(scale[:, None, None, None])
        convolution.bias, layer[1] = None, norm


class _Residual(nn.Sequential):
    def forward(self, input: Tensor) -> Tensor:
        return input + super().forward(input)


class Detector(nn.Module):
    """For every 2 x 2 pixels, each of `detection.MAPS`."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_Layer(1, 16, 2, (5, 5)), _Layer(16, 48, 2), _Residual(_Layer(48, 48)))
        self.middle = nn.Sequential(_Layer(48, 64, 2), _Residual(_Layer(64, 64)), _Residual(_Layer(64, 64)))
        self.coarse = nn.Sequential(
            _Layer(64, 96, 2),
            _Residual(_Layer(96, 96)),
            _Residual(_Layer(96, 96, dilation=(2, 2))),
            _Layer(96, 64, 1, (1, 1)),
        )
        self.join = _Layer(64, 48)
        self.last = _Layer(48, 32)
        self.head = nn.Conv2d(32, 4 * len(MAPS), 1)

    def forward(self, image: Tensor) -> Tensor:
        fine = self.fine(image)
        middle = self.middle(fine)
        middle = self.join(middle + functional.interpolate(self.coarse(middle), scale_factor=2.0))
        maps = self.head(self.last(fine + functional.interpolate(middle, scale_factor=2.0)))
        return functional.pixel_shuffle(maps, 2)


class Recogniser(nn.Module):
    """For every four columns of a strip, the logits of each class. It is trained with CTC."""

    def __init__(self, classes: int, width: int = 256) -> None:
        super().__init__()
        self.shapes = nn.Sequential(
            _Layer(1, 32, 2, (5, 5)),
            _Layer(32, 64, 2),
            _Residual(_Layer(64, 64)),
            _Layer(64, 128, (2, 1)),
            _Residual(_Layer(128, 128)),
            _Residual(_Layer(128, 128)),
            _Layer(128, width, 1, (STRIP_PX // 8, 1)),
            *(_Residual(_Layer(width, width, 1, (1, 3), (1, step))) for step in (1, 2, 3)),
        )
        self.context = nn.LSTM(width, width // 2, bidirectional=True)
        self.head = nn.Linear(width, classes)

    def forward(self, strips: Tensor) -> Tensor:
        frames = self.shapes(strips).permute(3, 0, 2, 1).flatten(2).contiguous()
        return self.head(0.25 * frames + self.context(frames)[0]).transpose(0, 1)


class _Attention(nn.Module):
    """Each token asks for others by what they say, and by where they stand from it."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads, self.each = heads, width // heads
        self.ask = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width + heads * _NEARNESS))
        self.out = nn.Linear(width, width)
        self.think = _Residual(
            nn.LayerNorm(width), nn.Linear(width, 2 * width), _ReLU(), nn.Linear(2 * width, width)
        )

    def forward(self, tokens: Tensor, nearness: Sequence[Tensor], counts: Sequence[int]) -> Tensor:
        heard, width = [], self.heads * self.each
        for asked, near, count in zip(_by_page(self.ask(tokens), nearness), nearness, counts, strict=True):
            said, places = asked.split([3 * width, self.heads * _NEARNESS], 1)
            queries, keys, values = said.reshape(-1, 3, self.heads, self.each).permute(1, 2, 0, 3).unbind()
            by_place = (places.reshape(-1, self.heads, _NEARNESS) @ near).transpose(0, 1)
            scores = queries * self.each**-0.5 @ keys.transpose(1, 2) + by_place
            if self.training:
                scores[..., count:] = -1e4
            heard.append((scores.softmax(2) @ values).transpose(0, 1).flatten(1))
        return self.think(tokens + self.out(torch.cat(heard)))


class FieldNet(nn.Module):
    """The logits of each role for each token, and of each of `fields.RELATIONS` for each pair."""

    def __init__(self, roles: int, width: int = 128, layers: int = 5, heads: int = 4) -> None:
        super().__init__()
        self.embedding = nn.Embedding(BUCKETS, width // 2, padding_idx=0)
        nn.init.normal_(self.embedding.weight[1:], std=0.02)
        self.spelling = nn.Sequential(nn.LayerNorm(width // 2, eps=1e-2), nn.Linear(width // 2, width))
        self.place = nn.Sequential(nn.Linear(8, width), _ReLU(), nn.Linear(width, width))
        self.nearness = nn.Parameter(torch.eye(_NEARNESS, 17) + 0.2 * torch.randn(_NEARNESS, 17))
        self.rectified = _ReLU()
        self.layers = nn.ModuleList(_Attention(width, heads) for _ in range(layers))
        self.norm = nn.LayerNorm(width)
        self.pair = nn.Linear(width, RELATIONS * 3 * _NEARNESS)
        self.head = nn.Linear(width, roles)

    def forward(self, features: Tensor, sames: Tensor, boxes: Tensor) -> tuple[Tensor, Tensor]:
        """Boxes are in usual capital heights, from the top left of all the text."""
        return self.of_pages([[features, sames, boxes]])[0]

    def of_pages(self, pages: Sequence[Sequence[Tensor]]) -> list[tuple[Tensor, Tensor]]:
        """What needs no pairs is done for all pages at once."""
        counts = [len(page[0]) for page in pages]
        features, sames, boxes = zip(
            *(map(_padded, page) if self.training else page for page in pages), strict=True
        )
        tokens = self.spelling(self.embedding(torch.cat(features)).sum(1)).float()
        tokens = tokens + self.place(torch.cat(list(map(_places, boxes))))
        relations = map(_relations, boxes, sames)
        nearness = [
            self.rectified(self.nearness @ one.flatten(1))
            .reshape(_NEARNESS, -1, one.shape[2])
            .transpose(0, 1)
            .contiguous()
            for one in relations
        ]
        for layer in self.layers:
            tokens = layer(tokens, nearness, counts)
        tokens, answers = self.norm(tokens), []
        for scores, asked, near in zip(
            _by_page(self.head(tokens), nearness),
            _by_page(self.pair(tokens), nearness),
            nearness,
            strict=True,
        ):
            firsts, seconds, places = asked.reshape(-1, 3, RELATIONS, _NEARNESS).unbind(1)
            pairs = firsts.transpose(0, 1) * 0.3 @ seconds.permute(1, 2, 0) + (places @ near).transpose(0, 1)
            answers.append((scores, pairs - 3))  # most pairs have nothing to do with each other
        if self.training:
            return [(one[:n], pairs[:, :n, :n]) for (one, pairs), n in zip(answers, counts, strict=True)]
        return answers


def _padded(tokens: Tensor) -> Tensor:
    """A processor's kernels are compiled for each size, so training keeps to a few."""
    return torch.cat([tokens, tokens.new_zeros(-len(tokens) % 16, *tokens.shape[1:])])


def _by_page(tokens: Tensor, nearness: Sequence[Tensor]) -> Sequence[Tensor]:
    return [tokens] if len(nearness) == 1 else tokens.split([len(near) for near in nearness])


def _places(boxes: Tensor) -> Tensor:
    extent, sizes = boxes[:, 2:].amax(0) + 1, (boxes[:, 2:] - boxes[:, :2]).clamp(min=0.1)
    from_top = (1 + boxes[:, 1:2]).log() - 3
    shares = [4 * corner / extent - 2 for corner in (boxes[:, :2], boxes[:, 2:])]
    return torch.cat([*shares, sizes.log(), 3 * sizes[:, 1:].log().clamp(-0.5, 0.5), from_top], 1)


def _relations(boxes: Tensor, sames: Tensor) -> Tensor:
    """For each token and each other: is that in its row or column, on which side, how near, and alike?"""
    left, top, right, bottom = boxes.unbind(1)
    down, across = ((ends[None] - ends[:, None]) / 2 for ends in (top + bottom, left + right))
    gap = torch.maximum(left[None] - right[:, None], left[:, None] - right[None]).clamp(min=0)
    row, column = _bell(down.square() * 1.3), _bell(gap / 3)
    loose_row = _bell(down / (1 + gap / 25))  # on a bent page, far ends of a row are not level
    beside, stacked = 1 / (1 + gap / 3), _bell(down / 4)
    sideways, upright = across.sign(), down.sign() * (1 - row)
    kinds = (
        row,
        loose_row,
        column,
        row * beside,
        column * stacked,
        sideways * loose_row,
        upright * column,
        sideways * row * beside,
        upright * column * stacked,
        upright * _bell(down / 3),
        _bell(left[None] - left[:, None]),
        _bell(right[None] - right[:, None]),
        (sames[None] == sames[:, None]).to(boxes.dtype),
        1 - (1 + gap + 2 * down.abs()).log() / 3,
        down.clamp(-20, 20) / 20,
        across.clamp(-40, 40) / 40,
        torch.ones_like(row),
    )
    return torch.stack(kinds)


def _bell(values: Tensor) -> Tensor:
    return (1 + values.square()).reciprocal()
