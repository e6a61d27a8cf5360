"""The field network learns from the words of flat invoices, without their pixels."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_letters, ascii_lowercase, digits

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from merit.reader import page_words
from merit.reader.train import augmentation
from merit.reader.train.networks import FieldNet
from merit.reader.train.task import Rng, Task
from merit.reader.views import Floats, moved
from merit.run.folder import Sample

_LABEL_LOST, _WORD_LOST = 0.14, 0.03  # chances


@dataclass(frozen=True)
class _Page:
    texts: list[str]
    labels: list[str]
    quads_px: Floats
    size_px: tuple[int, int]


def labelling(samples: Sequence[Sample]) -> Task:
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

    return Task(model, classes, [0] * len(pages), 4, 2e-3, lambda b, rng: _misread(pages[b[0]], rng)[0], loss)


def _page(sample: Sample) -> _Page:
    annotation = sample.annotation()
    words = [(word, one["label"]) for one in annotation["form"] for word in one["words"]][
        : page_words.MOST_WORDS
    ]
    width, height = annotation["page"]["size_px"]
    quads = np.array([word["quad"] for word, _ in words], np.float32)
    return _Page([word["text"] for word, _ in words], [label for _, label in words], quads, (width, height))


def _misread(page: _Page, rng: Rng) -> tuple[dict[str, Tensor], list[str]]:
    """The page as it might be read from a photo of another maker's invoice."""
    labels = sorted(set(page.labels))
    fates = dict(zip(labels, rng.random((len(labels), 3)).tolist(), strict=True))
    kept = [word for word, label in enumerate(page.labels) if fates[label][0] > _LABEL_LOST]
    kept = [word for word in kept if rng.random() > _WORD_LOST] or [0]
    texts = [_respelt(page.texts[word], page.labels[word], fates[page.labels[word]], rng) for word in kept]
    quads = moved(page.quads_px[kept], augmentation.perspective(page.size_px, rng))
    waves = np.sin(quads @ rng.normal(0, 0.004, (2, 4)) + rng.uniform(0, 7, 4))
    quads = (quads + waves @ rng.normal(0, 4, (4, 2))) * (1, np.exp(rng.normal(0, 0.2)))
    inputs = {"features": page_words.features(texts), "boxes": page_words.levelled(quads)}
    return {name: torch.from_numpy(one) for name, one in inputs.items()}, [page.labels[word] for word in kept]


def _respelt(text: str, label: str, fate: list[float], rng: Rng) -> str:
    """Keys are much the same on all invoices, while names and goods are new, so their place must tell."""
    (_, unknown, capitals), (chance, at, character) = fate, rng.random(3).tolist()
    if chance < (0.04 if label.endswith("_key") else 0.85 if unknown < 0.4 else 0.1):
        shifted = ascii_lowercase[1 + int(25 * character) :] + ascii_lowercase[: 1 + int(25 * character)]
        text = text.translate(str.maketrans(ascii_letters, shifted + shifted.upper()))
    elif chance > 0.94:
        place, characters = int(at * len(text)), ascii_letters + digits
        text = text[:place] + characters[int(character * len(characters))] + text[place + 1 :]
    return text.upper() if capitals < 0.08 else text
