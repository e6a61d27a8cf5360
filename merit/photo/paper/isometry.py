"""Bending a sheet to given heights without stretching it."""

from functools import cache

import numpy as np

from merit.photo.compiled import compiled
from merit.photo.mesh import Array

_STEEPEST = 0.93  # the sine of the steepest slope


def bend(heights_m: Array, size_m: tuple[float, float]) -> Array:
    """The 3D points of a grid over the sheet, given how high each should be.

    Paper that rises draws its edges in: the outline is solved for first. No flat sheet fits every set
    of heights, so whatever is still stretched then gives way in height too.
    """
    rows, columns = heights_m.shape
    step_x, step_y = size_m[0] / (columns - 1), size_m[1] / (rows - 1)
    plan = _plan(heights_m, step_x, step_y)
    points = np.dstack([plan.real, -plan.imag, heights_m])
    _relax(points, step_x, step_y, 80)
    return points


@cache
def _cosines(count: int) -> tuple[Array, Array]:
    """The eigenvectors and eigenvalues of a path's Laplacian."""
    order = np.arange(count)
    basis = np.cos(np.pi * np.outer(order + 0.5, order) / count)
    return basis / np.linalg.norm(basis, axis=0), 2 - 2 * np.cos(np.pi * order / count)


def _plan(heights: Array, step_x: float, step_y: float) -> Array:
    """Positions seen from above, as complex numbers: as rigid as possible under foreshortening."""
    slope_y, slope_x = np.gradient(heights, step_y, step_x)
    steepness = np.maximum(slope_x**2 + slope_y**2, 1e-12)
    shrink = (1 - np.sqrt(1 - np.minimum(steepness, _STEEPEST**2))) / steepness * (slope_x + 1j * slope_y)
    along_x, along_y = 1 - shrink * slope_x, 1j - shrink * slope_y
    (down, down_values), (across, across_values) = _cosines(len(heights)), _cosines(heights.shape[1])
    values = down_values[:, None] + across_values
    values[0, 0] = np.inf  # leaves the centre at 0
    turn = np.ones_like(along_x)
    for _ in range(4):
        edges_x, edges_y = turn * along_x * step_x, turn * along_y * step_y
        pull = np.diff((edges_x[:, 1:] + edges_x[:, :-1]) / -2, axis=1, prepend=0, append=0)
        pull += np.diff((edges_y[1:] + edges_y[:-1]) / -2, axis=0, prepend=0, append=0)
        real, imaginary = (
            down @ (down.T @ part @ across / values) @ across.T
            for part in (pull.real.copy(), pull.imag.copy())
        )
        plan = real + 1j * imaginary
        found_y, found_x = np.gradient(plan, step_y, step_x)
        turn = found_x * along_x.conj() + found_y * along_y.conj()
        turn /= np.abs(turn)
    return plan


@compiled
def _relax(points: Array, step_x: float, step_y: float, rounds: int) -> None:
    """Shorten stretched sides and diagonals. Short ones stay: they span a crease finer than the grid."""
    rows, columns = points.shape[:2]
    for _ in range(rounds):
        worst = 0.0
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
            rest = np.sqrt((right * step_x) ** 2 + (down * step_y) ** 2)
            for row in range(rows - down):
                for column in range(max(0, -right), columns - max(0, right)):
                    squared = 0.0
                    for axis in range(3):
                        squared += (points[row + down, column + right, axis] - points[row, column, axis]) ** 2
                    if squared > rest * rest:
                        excess = 1 - rest / np.sqrt(squared)
                        worst = max(worst, excess)
                        for axis in range(3):
                            pull = (
                                0.75
                                * excess
                                * (points[row + down, column + right, axis] - points[row, column, axis])
                            )
                            points[row, column, axis] += pull
                            points[row + down, column + right, axis] -= pull
        if worst < 1e-3:
            break
