"""Where gaze moves. Every limit on distance comes from the gaze itself, so any unit will do."""

import math
from dataclasses import dataclass

import numpy as np

from neurodx_core.gaze.spans import thinned, true_at
from neurodx_core.recordings import FloatArray, IntArray

_LEAST_NOISE = 0.001
"""As a share of the field. It keeps a limit above zero for gaze that is coarse or smoothed."""
_LEAST_Y_WEIGHT = 0.4
_NOISY = 0.015
"""As a share of the field. Above it, small saccades hide between neighbouring samples."""
_SHIFT = 2.4
"""In multiples of the noise of a mean. White noise passes it about once in 200 samples."""
_OFF_GRID = 1 + 1e-4
"""Quantised gaze would otherwise fall exactly on a limit, where rounding decides."""


@dataclass(frozen=True)
class Scale:
    """The distances that describe a path."""

    field: float
    """The diagonal of the range that the gaze covers, less 5% on each side."""
    noise: float
    """The move that 60% of those from one window to the next stay under."""
    y_weight: float
    """Trackers are often noisier up and down, and moves that way then count for less."""

    @classmethod
    def of(cls, path: FloatArray, window: int) -> "Scale":
        """`path` has shape (2, samples), and some that are not lost."""
        seen = true_at(~np.isnan(path[0]))
        at = seen[thinned(seen.size, 1024)]
        places = path.take(at, axis=1)
        places.sort()
        margin = at.size // 20
        field = math.hypot(*(places[:, -1 - margin] - places[:, margin]).tolist())
        near = path.take(at + np.arange(-window, window)[:, None], axis=1, mode="clip")
        moves = np.abs((near[:, window:] - near[:, :window]).sum(axis=1)) / window
        across, down = moves.compress(~np.isnan(moves[0]), axis=1)
        least = max(_LEAST_NOISE * field, 1e-9 * max(map(abs, places[:, 0].tolist())), 1e-100)
        y_weight = max(_usual(across), least) / max(_usual(down), least)
        y_weight = min(max(y_weight, _LEAST_Y_WEIGHT), 1)
        noise = max(_usual(np.hypot(across, y_weight * down)), least)
        return cls(field * _OFF_GRID, noise * _OFF_GRID, y_weight)

    @property
    def noisy(self) -> bool:
        return self.noise > _NOISY * self.field


def _usual(moves: FloatArray) -> float:
    if not moves.size:
        return 0.0
    ranked, place = moves.copy(), moves.size * 6 // 10
    ranked.partition(place)
    return float(ranked[place])


def despike(path: FloatArray) -> None:
    """Replace each sample with the median of three. Loss, and samples beside it, stay."""
    lost = true_at(np.isnan(path[0]))
    for axis in path:
        low, high = np.minimum(axis[:-2], axis[2:]), np.maximum(axis[:-2], axis[2:])
        np.fmin(np.fmax(axis[1:-1], low, out=low), high, out=axis[1:-1])
        axis[lost] = np.nan


def squared_moves(path: FloatArray, window: int) -> FloatArray:
    """Between each sample and the next, from the mean of `window` samples to that of the next.

    It is NaN at loss. Where a window does not fit, the two samples stand for themselves.
    """
    moves = np.full(path.shape[1] - 1, np.nan)
    if path.shape[1] >= 2 * window:
        across, down = (_contrast(axis, window) for axis in path)
        np.add(across, down, out=moves[window - 1 : moves.size - window + 1])
    if window > 1:
        at = true_at(np.isnan(moves))
        moves[at] = np.square(path.take(at + 1, axis=1) - path.take(at, axis=1)).sum(axis=0)
    return moves


def shifts(path: FloatArray, noise: float, narrow: int, wide: int) -> IntArray:
    """The moves at which the mean place of noisy gaze changes most, within a wide window."""
    moves = np.zeros(path.shape[1] - 1 + 2 * wide)
    if wide <= narrow or path.shape[1] < 2 * wide:
        return np.empty(0, dtype=np.intp)
    moves[2 * wide - 1 : 1 - 2 * wide] = np.nan_to_num(sum(_contrast(axis, wide) for axis in path))
    at = true_at(moves > (_SHIFT * noise) ** 2 * narrow / wide)
    for offset in range(1, wide + 1):
        at = at[moves[at] > moves[at - offset] * _OFF_GRID]
        at = at[moves[at] * _OFF_GRID >= moves[at + offset]]
    return at - wide


def _contrast(axis: FloatArray, window: int) -> FloatArray:
    change = axis[window:] - axis[:-window]
    if window > 1:
        total = change[: 1 - window] + change[window - 1 :]
        for offset in range(1, window - 1):
            total += change[offset : offset + 1 - window]
        change = np.multiply(total, 1 / window, out=total)
    return np.multiply(change, change, out=change)
