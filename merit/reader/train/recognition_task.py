"""The recogniser learns from strips of a few words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from merit.reader.lines import MARGIN, STRIP_PX, Line, Track
from merit.reader.recognition import FRAME_PX
from merit.reader.train.corpus import Sheet
from merit.reader.train.networks import Recogniser
from merit.reader.train.targets import Truth
from merit.reader.train.task import Rng, Task, stacked
from merit.reader.views import Floats

_PIECE_CHARACTERS = 16
_RAREST = 2e-6  # of all characters; a piece with a rarer one is left out


@dataclass(frozen=True, slots=True)
class _Piece:
    sheet: Sheet
    words: list[int]
    text: str
    room: tuple[float, float]  # before and after it, up to its line's other words


def _pieces(sheet: Sheet) -> Iterator[_Piece]:
    truth = sheet.truth
    for line in truth.lines:
        start, length = 0, 0
        for end, word in enumerate(line, 1):
            length += len(truth.texts[word]) + 1
            if end == len(line) or length + len(truth.texts[line[end]]) > _PIECE_CHARACTERS:
                text = " ".join(truth.texts[word] for word in line[start:end])
                yield _Piece(
                    sheet, line[start:end], text, (_room(truth, line, start), _room(truth, line, end))
                )
                start, length = end, 0


def _room(truth: Truth, line: list[int], cut: int) -> float:
    return max(0.05, 0.8 * truth.gap(line[cut - 1], line[cut])) if 0 < cut < len(line) else 2 * MARGIN


def recognition(sheets: Sequence[Sheet]) -> Task:
    pieces = [piece for sheet in sheets for piece in _pieces(sheet)]
    counts = Counter("".join(piece.text for piece in pieces))
    classes = [
        "",
        *sorted(character for character, count in counts.items() if count >= _RAREST * counts.total()),
    ]
    numbers = {character: number for number, character in enumerate(classes)}
    pieces = [piece for piece in pieces if numbers.keys() >= set(piece.text)]
    model = Recogniser(len(classes)).to(memory_format=torch.channels_last)  # type: ignore[call-overload]

    def strips(batch: list[int], rng: Rng) -> Tensor:
        stretch = np.exp(rng.normal(0, 0.1))  # of the whole batch, so that little of it is padding
        cut = [_strip(pieces[number], stretch, rng) for number in batch]
        width = -(-max(strip.shape[1] for strip in cut) // (2 * FRAME_PX)) * 2 * FRAME_PX
        padded = np.zeros((len(cut), STRIP_PX, width), np.float32)
        for row, strip in zip(padded, cut, strict=True):
            row[:, : strip.shape[1]] = strip
        return stacked(list(padded))

    def loss(batch: list[int], rng: Rng, device: str) -> Tensor:
        scores = model(strips(batch, rng).to(device)).float().log_softmax(2).transpose(0, 1)
        texts = [pieces[number].text for number in batch]
        wanted = torch.tensor([numbers[character] for text in texts for character in text], device=device)
        lengths = (len(scores),) * len(texts), tuple(map(len, texts))
        total = functional.ctc_loss(scores, wanted, *lengths, reduction="sum", zero_infinity=True)  # type: ignore[arg-type]
        return total / (10 * len(texts))

    lengths = [_length(piece) for piece in pieces]
    return Task(model, classes, lengths, 32, 2e-3, lambda *a: {"strips": strips(*a)}, loss)


def _length(piece: _Piece) -> int:
    truth, first, last = piece.sheet.truth, piece.words[0], piece.words[-1]
    return int(4 * np.hypot(*truth.ends_px[last, 1] - truth.ends_px[first, 0]) / truth.heights_px[first])


def _strip(piece: _Piece, stretch: float, rng: Rng) -> Floats:
    """Cut as inexactly as the detector finds lines."""
    true = piece.sheet.truth.line(piece.words)
    before, after = np.minimum(piece.room, MARGIN + rng.uniform(-0.35, 0.35, 2))
    error = 0.06 if rng.random() < 0.65 else 0.12  # in capital heights
    zoom = np.float32(np.exp(rng.normal(0, error)))
    track = Track.along(Line(true.points_px, true.heights_px * zoom), (before, after), float(stretch * zoom))
    rises = rng.normal(0, error, 2 + len(track.ups_px) // 64)
    rise = np.interp(np.linspace(0, len(rises) - 1, len(track.ups_px)), range(len(rises)), rises)
    rise = rise.astype(np.float32)[:, None]
    slant = track.ups_px[:, ::-1] * (np.array([-1, 1], np.float32) * np.float32(rng.normal(0, 1.3 * error)))
    return Track(track.points_px + rise * track.ups_px, track.ups_px + slant).strip(piece.sheet.grey)
