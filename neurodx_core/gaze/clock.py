"""Mend a gaze recording's clock."""

from dataclasses import dataclass, field

import numpy as np

from neurodx_core.gaze.spans import indices, thinned, true_at
from neurodx_core.recordings import FloatArray, IntArray
from neurodx_core.stamps import BACKWARD, DUPLICATES, SPREAD, spread_repeats, steadied

_GAP_S, _GAP_STEPS = 0.0505, 2.75
"""Samples further apart than both have lost gaze between them."""


@dataclass(frozen=True, eq=False)
class Clock:
    time_s: FloatArray
    """Strictly increasing, from the recording's own origin."""
    step_s: float
    """The usual time between samples. NaN for a single one."""
    gaps: IntArray
    """The samples that follow a gap."""
    kept: IntArray | None = None
    """The recording's samples in their new order, unless nothing changed."""
    repairs: dict[str, int] = field(default_factory=dict)


def mend(time_s: FloatArray, x: FloatArray, y: FloatArray) -> Clock:
    """The positions, of shape (eyes, samples), tell a doubled row from a coarse clock."""
    if (time_s[1:] > time_s[:-1]).all():
        return Clock(time_s, *_pace(time_s))
    stamps_s = time_s
    time_s, kept, repairs = steadied(stamps_s, usual_step_s)
    origin_s = stamps_s[kept[0]]
    if backward := int(np.sum(time_s[1:] < time_s[:-1])):
        order = np.argsort(time_s, kind="stable")
        kept, time_s = kept[order], time_s[order]
    doubled = _doubled(time_s, kept, x, y)
    kept, time_s = np.delete(kept, doubled), np.delete(time_s, doubled)
    repeats = spread_repeats(time_s, usual_step_s)
    repairs |= {BACKWARD: backward, DUPLICATES: doubled.size, SPREAD: repeats}
    time_s = time_s + origin_s
    fresh = np.append(True, time_s[1:] > time_s[:-1])
    return Clock(time_s[fresh], *_pace(time_s[fresh]), kept[fresh], repairs)


def usual_step_s(time_s: FloatArray) -> float:
    """The mean time between samples, gaps aside.

    >>> round(1 / usual_step_s(np.array([0, 33, 67, 100, 900]) / 1000))
    30
    """
    some = thinned(time_s.size, 512)
    steps = time_s[1:][some] - time_s[:-1][some]
    steps = np.sort(steps[steps > 0])
    if not steps.size:
        return np.nan
    # Some trackers send their samples in bursts, so the usual step is among the longer ones.
    usual = steps[: steps.searchsorted(_GAP_STEPS * steps[(steps.size - 1) * 9 // 10], "right")]
    return float(usual.sum()) / usual.size


def _pace(time_s: FloatArray) -> tuple[float, IntArray]:
    step_s = usual_step_s(time_s)
    longest_s = max(_GAP_S, _GAP_STEPS * step_s)
    stride = max(1, int(longest_s / step_s / 2)) if step_s > 1e-6 else 1
    marks_s = np.concatenate((time_s[:-1:stride], time_s[-1:]))
    slow = stride * true_at(marks_s[1:] - marks_s[:-1] > longest_s)
    if not slow.size:
        return step_s, slow
    suspects = indices(slow, np.minimum(slow + stride, time_s.size - 1))
    return step_s, suspects[time_s[suspects + 1] - time_s[suspects] > longest_s] + 1


def _doubled(time_s: FloatArray, kept: IntArray, x: FloatArray, y: FloatArray) -> IntArray:
    at = np.flatnonzero(time_s[1:] == time_s[:-1]) + 1
    for channel in (*x, *y):
        this, last = channel[kept[at]], channel[kept[at - 1]]
        at = at[(this == last) | (np.isnan(this) & np.isnan(last))]
    return at
