"""The recogniser learns from strips of a few words."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle
from unicodedata import normalize

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from merit.errors import MeritError
from merit.reader.lines import COLUMNS_PER_HEIGHT, EVEN_PX, MARGIN, STRIP_PX, Line, Track
from merit.reader.recognition import FRAME_PX
from merit.reader.spelling import Spelling
from merit.reader.train import wear
from merit.reader.train.corpus import ROUND_STEPS, Corpus, Sheet
from merit.reader.train.networks import Recogniser
from merit.reader.train.targets import Truth
from merit.reader.train.task import Rng, Task, rng_for, stacked
from merit.reader.views import Floats, evened
from merit.reader.weights import SPELLING
from merit.run.folder import Sample

_PIECE_CHARACTERS = 8, 30
_PIECES_OF_A_SHEET = 110  # at most, in a round, as a page of prose has only one font
_BATCH_COLUMNS, _WIDEST_COLUMNS = 11_000, 1200
_RAREST = 3e-6  # of all characters; a piece with a rarer one is left out
_CAPITAL_PX = STRIP_PX / 2


@dataclass(frozen=True, slots=True)
class _Piece:
    sheet: Sheet
    words: list[int]
    text: str
    room: tuple[float, float]  # before and after it, up to its line's other words
    by_hand: bool
    stretch: float
    columns: float


def words_of(samples: Sequence[Sample]) -> Counter[str]:
    """On how many pages each is."""
    found: Counter[str] = Counter()
    for sample in samples:
        words = (word for entity in sample.annotation()["form"] for word in entity["words"])
        found.update({normalize("NFC", word["text"]) for word in words if not word.get("read")})
    return found


def characters_of(words: Counter[str]) -> Counter[str]:
    found: Counter[str] = Counter()
    for word, count in words.items():
        for character in word:
            found[character] += count
    return found


def is_foreign(characters: Counter[str], known: Collection[str]) -> bool:
    """Whether a recogniser of the `known` ones would fail on such text."""
    return sum(characters[character] for character in known) < 0.99 * characters.total()


def recognition(samples: Sequence[Sample], seed: int, wears: bool, known: Collection[str]) -> Task:
    """`known` are the characters of the weights that it starts from."""
    words = words_of(samples)
    counts = characters_of(words)
    common = {character for character, count in counts.items() if count >= _RAREST * counts.total()}
    classes = sorted({"", " ", *common, *known})
    numbers = {character: number for number, character in enumerate(classes)}
    model, corpus = Recogniser(len(classes)), Corpus(samples, seed)

    @lru_cache(maxsize=1)
    def batches_in(round_number: int) -> list[list[_Piece]]:
        rng, sheets = rng_for(seed, "pieces", round_number), corpus.sheets(round_number)
        pieces = [
            one for sheet in sheets for one in _some_pieces(sheet, rng) if numbers.keys() >= set(one.text)
        ]
        if not pieces:
            raise MeritError(f"{samples[0].folder}: too few of these images show words whose text is known")
        return _batches(pieces, rng)

    def strips(step: int) -> tuple[Tensor, list[str]]:
        batches, rng = batches_in(step // ROUND_STEPS), rng_for(seed, "strips", step)
        batch = batches[step % ROUND_STEPS % len(batches)]
        cut = [strip(piece, wears, rng) for piece in batch]
        width = -(-max(one.shape[1] for one in cut) // (4 * FRAME_PX)) * 4 * FRAME_PX
        padded = np.zeros((len(cut), STRIP_PX, width), np.float32)
        for row, one in zip(padded, cut, strict=True):
            row[:, : one.shape[1]] = one
        return stacked(padded), [piece.text for piece in batch]

    def loss(step: int, device: str) -> Tensor:
        images, texts = strips(step)
        scores = model(images.to(device)).float().log_softmax(2).transpose(0, 1)
        wanted = torch.tensor([numbers[character] for text in texts for character in text], device=device)
        lengths = (len(scores),) * len(texts), tuple(map(len, texts))
        each = functional.ctc_loss(scores, wanted, *lengths, reduction="none", zero_infinity=True)  # type: ignore[arg-type]
        # A strip that cannot be read would otherwise count for more than all the rest.
        limits = each.new_tensor(lengths[1]) / 2 + 2
        return (limits * (each / limits).log1p()).sum() / (_BATCH_COLUMNS / 16)  # about a batch's characters

    # A few documents' words would be a narrower guide than the spelling that came with the weights.
    files = {SPELLING: Spelling.learnt(words).stored()} if is_foreign(counts, known) else {}
    return Task(model, classes, 3e-3, lambda step: {"strips": strips(step)[0]}, loss, files)


def _some_pieces(sheet: Sheet, rng: Rng) -> list[_Piece]:
    pieces = [piece for piece in _pieces(sheet, rng) if piece.columns < _WIDEST_COLUMNS]
    return [pieces[number] for number in rng.permutation(len(pieces))[:_PIECES_OF_A_SHEET]]


def _pieces(sheet: Sheet, rng: Rng) -> Iterator[_Piece]:
    truth, form = sheet.truth, sheet.annotation["form"]
    words = [word for entity in form for word in entity["words"]]
    spaces = [
        "" if entity.get("attached") and not n else " "
        for entity in form
        for n in range(len(entity["words"]))
    ]
    for line in truth.lines:
        start, length, most = 0, 0, rng.integers(*_PIECE_CHARACTERS)
        for end, word in enumerate(line, 1):
            length += len(truth.texts[word]) + 1
            if end < len(line) and (not spaces[line[end]] or length + len(truth.texts[line[end]]) <= most):
                continue
            own, room = line[start:end], (_room(truth, line, start), _room(truth, line, end))
            start, length = end, 0
            if not any(words[word].get("read") for word in own):
                text = "".join(spaces[word] + truth.texts[word] for word in own).strip()
                span = (
                    np.hypot(*truth.ends_px[own[-1], 1] - truth.ends_px[own[0], 0])
                    / truth.heights_px[own].mean()
                )
                by_hand = "hand" in words[own[0]]
                # Narrow print is stretched, as when it is read, to leave frames for blanks.
                stretch = max(
                    np.exp(rng.normal(0.08, 0.2) if by_hand else rng.normal(0, 0.14)),
                    1.9 * FRAME_PX * len(text) / ((span + 1) * COLUMNS_PER_HEIGHT),
                )
                columns = (span + 2 * MARGIN) * COLUMNS_PER_HEIGHT * stretch
                yield _Piece(sheet, own, text, room, by_hand, float(stretch), columns)


def _room(truth: Truth, line: list[int], cut: int) -> float:
    return max(0.05, 0.8 * truth.gap(line[cut - 1], line[cut])) if 0 < cut < len(line) else 2 * MARGIN


def _batches(pieces: list[_Piece], rng: Rng) -> list[list[_Piece]]:
    """A round's. Each holds pieces of like length, so that little of it is padding."""
    taken, room = [], float(ROUND_STEPS * _BATCH_COLUMNS)
    for number in cycle(rng.permutation(len(pieces)).tolist()):
        taken.append(pieces[number])
        if (room := room - pieces[number].columns) < 0:
            break
    batches: list[list[_Piece]] = [[]]
    for piece in sorted(taken, key=lambda piece: piece.columns * rng.uniform(0.97, 1.03)):
        if len(batches[-1]) * piece.columns > _BATCH_COLUMNS:
            batches.append([])
        batches[-1].append(piece)
    return [batches[number] for number in rng.permutation(len(batches))]


def strip(piece: _Piece, wears: bool, rng: Rng) -> Floats:
    """Cut as inexactly as the detector finds lines, and bent a little, which makes new fonts and hands."""
    true = piece.sheet.truth.line(piece.words)
    before, after = np.minimum(piece.room, MARGIN + rng.uniform(-0.35, 0.35, 2))
    loose = piece.by_hand or rng.random() < 0.25
    error = 0.13 if loose else 0.06  # in capital heights
    zoom = np.float32(
        np.exp(rng.normal(-0.06 * loose, error))
    )  # handwriting is taller than print on its line
    track = Track.along(
        Line(true.points_px, true.heights_px * zoom), (before, after), piece.stretch * float(zoom)
    )
    rises = rng.normal(0, error, 2 + len(track.ups_px) // 64)
    rise = np.interp(np.linspace(0, len(rises) - 1, len(track.ups_px)), range(len(rises)), rises)
    rise = rise.astype(np.float32)[:, None]
    track, bend = track.varied(1, rise, rng.normal(0, 1.3 * error)), 0.0
    if wears and rng.random() < (0.8 if loose else 0.2):
        amount = np.float32(true.height_px * rng.uniform(0.01, 0.07 if loose else 0.05))
        bend = amount * wear.waves((STRIP_PX, len(rise), 2), _CAPITAL_PX * rng.uniform(0.5, 1.1), rng)  # type: ignore[assignment]
    image = track.cut(piece.sheet.grey, bend)
    if wears:
        if rng.random() < (0.25 if loose else 0.03):
            image = wear.crowded(image, _CAPITAL_PX, rng)
        if rng.random() < (0.35 if loose else 0.1):
            _rule(image, rng.triangular(0.2, 0.55, 0.85), rng)
        if rng.random() < (0.15 if loose else 0.02):
            _rule(image, -rng.uniform(0.5, 1), rng)
        image = wear.worn(image, _CAPITAL_PX, true.height_px > 11, rng)
    return evened(image, EVEN_PX)


def _rule(image: Floats, down: float, rng: Rng) -> None:
    """Writing seldom keeps to a form's lines, and may be struck by them. `down` is from its middle."""
    width, y = image.shape[1], STRIP_PX / 2 + _CAPITAL_PX * down
    left, right = (0, width) if rng.random() < 0.7 else np.sort(rng.uniform(-0.3, 1.3, 2)) * width
    wear.rule(image, np.array([left, y]), np.array([right, y + rng.normal(0, 1)]), _CAPITAL_PX, rng)
