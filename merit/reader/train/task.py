"""What the training loop needs to know of a network."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from merit import seeds
from merit.reader.views import Floats

Rng = np.random.Generator


@dataclass(frozen=True)
class Task:
    model: nn.Module
    classes: list[Any]
    learning_rate: float
    inputs: Callable[[int], dict[str, Tensor]]  # of the model at a step, for calibration and export
    loss: Callable[[int, str], Tensor]  # at a step, on a device
    files: dict[str, bytes] = field(default_factory=dict)  # what else belongs in the model's folder


def rng_for(*key: object) -> Rng:
    return np.random.default_rng(seeds.derive(*key))


def stacked(arrays: Sequence[Floats] | Floats) -> Tensor:
    return torch.from_numpy(np.asarray(arrays))[:, None].contiguous(memory_format=torch.channels_last)
