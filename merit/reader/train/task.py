"""What the training loop needs to know of a network."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from merit.reader.views import Floats

Rng = np.random.Generator


@dataclass(frozen=True)
class Task:
    model: nn.Module
    classes: list[str]
    lengths: list[int]  # of each example; a batch holds like lengths
    batch: int
    learning_rate: float
    inputs: Callable[[list[int], Rng], dict[str, Tensor]]  # of the model, for calibration and export
    loss: Callable[[list[int], Rng, str], Tensor]  # the last is the device


def stacked(arrays: Sequence[Floats]) -> Tensor:
    return torch.from_numpy(np.stack(arrays))[:, None].contiguous(memory_format=torch.channels_last)
