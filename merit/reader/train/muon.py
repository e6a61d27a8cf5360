"""Muon, by Keller Jordan and others: momentum whose matrix is made orthogonal before each step.

Small networks reach a loss in about half of AdamW's steps with it. torch has one only from 2.9, and not for
convolutions.
"""

from typing import Any

import torch
from torch import Tensor

_MOMENTUM = 0.95
_POLYNOMIAL = 3.4445, -4.775, 2.0315  # draws every singular value toward 1


class Muon(torch.optim.Optimizer):
    """Steps are scaled to the size of AdamW's, so that the two can share a learning rate."""

    def __init__(self, groups: list[dict[str, Any]], precision: torch.dtype) -> None:
        super().__init__(groups, {"weight_decay": 0})
        self._precision = precision

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            for weights in (one for one in group["params"] if one.grad is not None):
                momentum = self.state[weights].setdefault("momentum", torch.zeros_like(weights))
                momentum.lerp_(weights.grad, 1 - _MOMENTUM)
                ahead = weights.grad.lerp(momentum, _MOMENTUM).to(self._precision).flatten(1)
                size = 0.2 * max(ahead.shape) ** 0.5
                weights.mul_(1 - group["lr"] * group["weight_decay"])
                weights.add_(_orthogonal(ahead).reshape(weights.shape), alpha=-group["lr"] * size)


def _orthogonal(matrix: Tensor) -> Tensor:
    """Roughly, by Newton and Schulz's iteration."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T.contiguous()).T
    (a, b, c), matrix = _POLYNOMIAL, matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        square = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(square, square, square, beta=b, alpha=c), matrix, beta=a)
    return matrix
