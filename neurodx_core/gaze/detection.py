"""Find fixations: what lies between saccades and blinks."""

from dataclasses import dataclass

import numpy as np

from neurodx_core.gaze.looking import Fixations
from neurodx_core.gaze.movement import Scale, despike, shifts, squared_moves
from neurodx_core.gaze.spans import between, indices, interleaved, runs, true_at
from neurodx_core.recordings import BoolArray, FloatArray, IntArray

_WORKING_HZ = 200
"""Faster gaze is averaged in blocks, down to between this rate and twice it."""
_DROPOUT_S = 0.0351
"""Loss up to this long is passed over. Longer loss is taken for a blink."""
_WINDOW_S, _WIDE_WINDOW_S = 0.008, 0.1
_SHORTEST_S = 0.05
_SAME_PLACE, _SAME_AFTER_BLINK = 0.01, 0.03
"""As shares of the field."""
_LONGEST_BLINK_S = 0.3001
"""A fixation goes on through a blink up to this long, edges included."""


@dataclass(frozen=True)
class Settings:
    """What was tuned against human coders."""

    moving: float = 2.25
    """Gaze moves while it is above this multiple of its noise."""
    saccade: float = 3.5
    """A movement is a saccade if its peak is above this multiple."""
    settling_s: float = 0.006
    """From the first still sample after a saccade to the start of the fixation."""
    reopening_s: float = 0.02
    """The same after a blink."""


@dataclass(frozen=True, eq=False)
class Events:
    fixations: Fixations
    blinks: IntArray
    """The samples in and at the edges of loss."""


def detect(time_s: FloatArray, gaze: FloatArray, step_s: float, how: Settings) -> Events:
    """`gaze` has shape (2, samples), with NaN for loss. A gap in time needs a NaN sample."""
    size = max(1, int(min(1 / step_s / _WORKING_HZ + 0.05, time_s.size))) if step_s > 0 else 1
    path = _blocks(time_s, gaze, size)
    loss = true_at(np.isnan(path[0]))
    if (samples := path.shape[1]) - loss.size < 3:
        return Events(Fixations(*np.empty((4, 0))), np.empty(0, dtype=np.intp))
    tick_s = step_s * size
    window = max(1, _count(_WINDOW_S, tick_s))
    scale = Scale.of(path, window)
    path[1] *= scale.y_weight
    despike(path)
    starts, stops = _still(path, scale, window, _count(_WIDE_WINDOW_S, tick_s), how)

    after_blink = _hold(loss, *between(starts, stops, samples))[:-1]
    starts = starts + after_blink * _count(how.reopening_s, tick_s)
    long = stops - starts >= max(2, _count(_SHORTEST_S, tick_s))
    starts, stops = starts[long], stops[long]
    left, back = between(starts * size, stops * size, time_s.size)
    blinked = _hold(loss * size, left, back)
    blinks = indices(left[blinked], back[blinked])
    start_s = time_s[starts * size] + how.settling_s * (starts > 0)
    end_s = time_s[stops * size - 1] + step_s / 2
    end_s = np.minimum(end_s, np.concatenate((start_s, time_s[-1:]))[1:])
    x, y = _means(path, starts, stops)
    found = Fixations(np.minimum(start_s, end_s), end_s, x, y / scale.y_weight)
    reach = np.where(blinked[1:-1], _SAME_AFTER_BLINK, _SAME_PLACE) * scale.field
    return Events(_merged(found, np.maximum(reach, scale.noise)), blinks)


def _count(duration_s: float, step_s: float) -> int:
    return int(min(duration_s / step_s + 0.45, 1000)) if step_s > 0 else 0


def _blocks(time_s: FloatArray, gaze: FloatArray, size: int) -> FloatArray:
    """Means of `size` samples, with short losses filled in along a straight line."""
    samples = gaze.shape[1]
    starts, stops = runs(np.isnan(gaze[0]))
    short = time_s.take(stops, mode="clip") - time_s[starts] <= _DROPOUT_S
    short &= (starts > 0) & (stops < samples)
    filled = indices(starts[short], stops[short])
    ends = interleaved(starts[short] - 1, stops[short])
    path, weights = np.empty((2, samples // size)), np.full(size, 1 / size)
    for axis, means in zip(gaze, path, strict=True):
        if filled.size:
            axis[filled] = np.interp(filled, ends, axis[ends])
        np.dot(axis[: means.size * size].reshape(-1, size), weights, out=means)
        axis[filled] = np.nan
    return path


def _still(
    path: FloatArray, scale: Scale, window: int, wide: int, how: Settings
) -> tuple[IntArray, IntArray]:
    """The runs of samples between saccades and losses."""
    moves = squared_moves(path, window)
    if scale.noisy:
        moves[shifts(path, scale.noise, window, wide)] = np.inf
    starts, stops = runs(~(moves <= (how.moving * scale.noise) ** 2))
    peaks = true_at(~(moves <= (how.saccade * scale.noise) ** 2))
    real = _hold(peaks, starts, stops)
    return between(starts[real] + 1, stops[real], path.shape[1])


def _hold(samples: IntArray, starts: IntArray, stops: IntArray) -> BoolArray:
    """Whether each run holds any of these samples, which are in order."""
    return samples.searchsorted(stops) > samples.searchsorted(starts)


def _means(path: FloatArray, starts: IntArray, stops: IntArray) -> FloatArray:
    if not starts.size:
        return np.empty((2, 0))
    edges = interleaved(starts, stops)
    sums = np.add.reduceat(path, edges[edges < path.shape[1]], axis=1)[:, ::2]
    return np.asarray(sums / (stops - starts))


def _merged(found: Fixations, reach: FloatArray) -> Fixations:
    """Neighbours in one place are one fixation, which noise or a blink had split."""
    if len(found) < 2:
        return found
    same = np.hypot(found.x[1:] - found.x[:-1], found.y[1:] - found.y[:-1]) <= reach
    same &= found.start_s[1:] - found.end_s[:-1] <= _LONGEST_BLINK_S
    cuts = true_at(~same)
    firsts, lasts = between(cuts, cuts + 1, len(found) - 1)
    weights = np.maximum(found.duration_s, 1e-9)
    x, y, total = np.add.reduceat([found.x * weights, found.y * weights, weights], firsts, axis=1)
    return Fixations(found.start_s[firsts], found.end_s[lasts], x / total, y / total)
