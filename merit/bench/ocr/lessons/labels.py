"""The field network learns from the words of flat invoices, without their pixels."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_letters, digits

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from merit.bench.ocr import augmenting, page_words
from merit.bench.ocr.lessons.lesson import Lesson, Rng
from merit.bench.ocr.networks import FieldNet
from merit.bench.ocr.views import Floats, moved
from merit.run.folder import Sample


@dataclass(frozen=True)
class _Page:
    texts: list[str]
    labels: list[str]
    quads_px: Floats
    size_px: tuple[int, int]


def labelling(samples: Sequence[Sample]) -> Lesson:
    pages = [page for page in map(_page, samples) if page.texts]
    classes = sorted({label for page in pages for label in page.labels})
    numbers = {label: number for number, label in enumerate(classes)}
    model = FieldNet(len(classes))

    def loss(batch: list[int], rng: Rng, device: str) -> Tensor:
        shown = [_misread(pages[number], rng) for number in batch]
        with torch.autocast(torch.device(device).type, enabled=False):  # bf16 is slower on such small layers
            scores = torch.cat([model(*(one.to(device) for one in inputs.values())) for inputs, _ in shown])
        wanted = torch.tensor([numbers[label] for _, labels in shown for label in labels], device=device)
        return functional.cross_entropy(scores, wanted)

    return Lesson(
        model, classes, [0] * len(pages), 4, 2e-3, lambda b, rng: _misread(pages[b[0]], rng)[0], loss
    )


def _page(sample: Sample) -> _Page:
    annotation = sample.annotation()
    words = [(word, one["label"]) for one in annotation["form"] for word in one["words"]][
        : page_words.MOST_WORDS
    ]
    width, height = annotation["page"]["size_px"]
    quads = np.array([word["quad"] for word, _ in words], np.float32)
    return _Page([word["text"] for word, _ in words], [label for _, label in words], quads, (width, height))


def _misread(page: _Page, rng: Rng) -> tuple[dict[str, Tensor], list[str]]:
    """The page as the other two networks might read a photo of it: bent, with words lost and misspelt."""
    dropped = [label for label in sorted(set(page.labels)) if rng.random() < 0.06]
    kept = np.flatnonzero((rng.random(len(page.texts)) > 0.02) & ~np.isin(page.labels, dropped)).tolist() or [
        0
    ]
    texts = [page.texts[word] for word in kept]
    for word in np.flatnonzero(rng.random(len(texts)) < 0.05):
        at, signs = rng.integers(len(texts[word])), ascii_letters + digits
        texts[word] = texts[word][:at] + signs[rng.integers(len(signs))] + texts[word][at + 1 :]
    quads = moved(page.quads_px[kept], augmenting.perspective(page.size_px, rng))
    waves = np.sin(quads @ rng.normal(0, 0.004, (2, 4)) + rng.uniform(0, 7, 4))
    quads = (quads + waves @ rng.normal(0, 3, (4, 2))) * (1, np.exp(rng.normal(0.03, 0.1)))
    features = page_words.features(texts)
    features[rng.random(len(texts)) < 0.08, 3:] = 0  # other invoices have other words
    features[rng.random(len(texts)) < 0.15, 0] = 0
    inputs = {"features": torch.from_numpy(features), "boxes": torch.from_numpy(page_words.levelled(quads))}
    return inputs, [page.labels[word] for word in kept]
