"""From one or two eyes' raw positions to one line of sight."""

import numpy as np

from neurodx_core.gaze.spans import thinned, true_at
from neurodx_core.recordings import BoolArray, FloatArray, IntArray

LOSS_CODE = -32768
_BEYOND_ANY_UNIT = 1e12
_OFFSET_S, _OFFSET_SAMPLES = 0.1, 5


def one_gaze(x: FloatArray, y: FloatArray, step_s: float) -> tuple[FloatArray, int]:
    """New positions of shape (2, samples), NaN where lost, and how many loss codes were found."""
    eyes = [np.array([across, down], dtype=float) for across, down in zip(x, y, strict=True)]
    coded = sum(_blank_loss(eye) for eye in eyes)
    return (eyes[0] if len(eyes) == 1 else _merge(eyes[0], eyes[1], step_s)), coded


def _blank_loss(eye: FloatArray) -> int:
    codes = np.zeros(eye.shape[1], dtype=bool)
    if np.fmin.reduce(eye, None) <= LOSS_CODE or np.fmax.reduce(eye, None) > _BEYOND_ANY_UNIT:
        codes |= ((eye == LOSS_CODE) | (np.abs(eye) > _BEYOND_ANY_UNIT)).any(axis=0)
        eye[:, codes] = np.nan
    if (parked := _parked(eye)) is not None:
        codes |= parked
    lost = true_at(codes | np.isnan(eye[0]) | np.isnan(eye[1]))
    eye[0, lost] = eye[1, lost] = np.nan
    return int(np.count_nonzero(codes))


def _parked(eye: FloatArray) -> BoolArray | None:
    """Some trackers report one fixed point, off to the side, for as long as they see no eye.

    It shows in gaze that otherwise hardly ever repeats exactly.
    """
    some = thinned(eye.shape[1], 2048)
    now, then = eye[:, 1:][:, some], eye[:, :-1][:, some]
    repeats = now.compress((now[0] == then[0]) & (now[1] == then[1]), axis=1)
    if repeats.shape[1] < 2:
        return None
    point = np.median(repeats, axis=1, keepdims=True)
    rest = now[:, (now != point).any(axis=0) & ~np.isnan(now).any(axis=0)]
    elsewhere = np.count_nonzero((repeats != point).any(axis=0))
    if rest.shape[1] < max(50, now.shape[1] / 5, 50 * elsewhere):
        return None
    low, high = np.percentile(rest, [2, 98], axis=1, keepdims=True)
    if ((point >= low) & (point <= high)).any():
        return None
    return np.asarray((eye == point).all(axis=0))


def _merge(left: FloatArray, right: FloatArray, step_s: float) -> FloatArray:
    """The mean. An eye on its own is moved by half of how far apart the two were around then."""
    no_left, no_right = np.isnan(left[0]), np.isnan(right[0])
    both, alone = true_at(~(no_left | no_right)), true_at(no_left != no_right)
    for one, other in zip(left, right, strict=True):
        half = _offset(one, other, both, alone, step_s) / 2
        single = np.where(no_left[alone], other[alone] + half, one[alone] - half)
        one += other
        one /= 2
        one[alone] = single
    return left


def _offset(
    left: FloatArray, right: FloatArray, both: IntArray, alone: IntArray, step_s: float
) -> FloatArray:
    """Between the medians just before and just after, since an eye is often wrong as it is lost."""
    if not both.size or not alone.size:
        return np.zeros(alone.size)
    stride = max(1, int(_OFFSET_S / _OFFSET_SAMPLES / max(step_s, 1e-6) + 0.01))
    reach = stride * np.arange(_OFFSET_SAMPLES)
    after = np.unique(np.searchsorted(both, alone))[:, None]
    near = both.take(np.stack([after - 1 - reach, after + reach], axis=1), mode="clip")
    return np.interp(alone, near[..., 0].ravel(), np.median(left[near] - right[near], -1).ravel())
