"""The heart rate over a span of time, from its valid values alone."""

import math
from dataclasses import dataclass

import numpy as np

from neurodx_core.heart.clock import follows
from neurodx_core.heart.pulse import Pulse
from neurodx_core.recordings import BoolArray, FloatArray

WATCH_WINDOW_S = 5.0
"""Beats are averaged over this long for the SD and the range, much as a watch does."""


@dataclass(frozen=True)
class HeartSummary:
    """NaN where a measure is undefined."""

    mean_bpm: float = math.nan
    """Over time, so that fast beats and dense readings count for no more than they last."""
    sd_bpm: float = math.nan
    range_bpm: float = math.nan
    rmssd_ms: float = math.nan
    """From pairs of valid beats that follow one another. Readings have none."""
    covered: float = 0.0
    """The share of the span that has valid data."""


def summarise(pulse: Pulse, start_s: float = -math.inf, end_s: float = math.inf) -> HeartSummary:
    """From `start_s` up to `end_s`. An open end stops where the recording does."""
    recording = pulse.recording
    starts, ends = pulse.extents
    start_s = float(starts[0]) if start_s == -math.inf else start_s
    end_s = float(ends[-1]) if end_s == math.inf else end_s
    if not start_s < end_s:
        return HeartSummary()
    inside = pulse.valid & (starts >= start_s)
    starts, whole = starts.clip(start_s, end_s), inside & (ends <= end_s)
    lasts_s = np.where(pulse.valid, ends.clip(start_s, end_s) - starts, 0)
    # A reading from before the span tells of the time before it, although it still holds.
    used = (lasts_s > 0) & (inside | recording.beats)
    if not used.any():
        return HeartSummary()
    bpm, weights = recording.bpm[used], lasts_s[used]
    mean = float(np.average(bpm, weights=weights))
    if recording.beats:
        bpm = _as_readings(starts[used], weights, bpm)
        weights = np.ones(bpm.size)
    return HeartSummary(
        mean_bpm=mean,
        sd_bpm=_sd(bpm, weights),
        range_bpm=float(np.ptp(bpm)) if bpm.size > 1 else math.nan,
        rmssd_ms=_rmssd_ms(pulse, whole) if recording.beats else math.nan,
        covered=min(float(lasts_s.sum()) / (end_s - start_s), 1.0),
    )


def _as_readings(starts_s: FloatArray, lasts_s: FloatArray, bpm: FloatArray) -> FloatArray:
    """The mean rate around each second, where beats fill at least half of that window."""
    edges_s = np.column_stack([starts_s, starts_s + lasts_s]).ravel() - starts_s[0]
    centres_s = np.arange(0.5, edges_s[-1])
    windows_s = (centres_s + np.array([[-0.5], [0.5]]) * WATCH_WINDOW_S).clip(0, edges_s[-1])

    def within(amounts: FloatArray) -> FloatArray:
        totals = np.repeat(np.r_[0, np.cumsum(amounts)], 2)[1:-1]
        before, after = np.interp(windows_s, edges_s, totals)
        return np.asarray(after - before)

    filled_s = within(lasts_s)
    enough = filled_s >= (windows_s[1] - windows_s[0]) / 2
    means: FloatArray = within(lasts_s * bpm)[enough] / filled_s[enough]
    return means.round(6)


def _sd(values: FloatArray, weights: FloatArray) -> float:
    """The sample SD, weighted."""
    if values.size < 2:
        return math.nan
    shifted = values - values[0]
    variance = np.average((shifted - np.average(shifted, weights=weights)) ** 2, weights=weights)
    return math.sqrt(variance * values.size / (values.size - 1))


def _rmssd_ms(pulse: Pulse, used: BoolArray) -> float:
    pairs = np.flatnonzero(used[:-1] & used[1:] & follows(pulse.recording))
    bpm = pulse.recording.bpm
    changes_ms = 60_000 / bpm[pairs + 1] - 60_000 / bpm[pairs]
    return math.sqrt(np.mean(changes_ms**2)) if pairs.size else math.nan
