"""A timeline's rows for gaze and heart rate, on the session's clock."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from neurodx_core.gaze.looking import Looking
from neurodx_core.gaze.spans import runs
from neurodx_core.heart.pulse import Pulse
from neurodx_core.recordings import BoolArray, FloatArray
from neurodx_core.sketches import palette
from neurodx_core.sketches.plot import Row, Series, scale_of
from neurodx_core.sketches.series import evenly, extremes, heart_curve
from neurodx_core.sketches.session_clock import Span

MOST_SAMPLES = 6000
MOST_MARKS = 1500

_GAZE_UNITS = {"px": "pixels", "deg": "degrees", "screen": "screens", "unknown": "tracker's units"}
_MOST_LOSSES = 250


def gaze_rows(gaze: Looking, span: Span, *, down: bool) -> Iterator[Row]:
    samples, fixations = _during(gaze.time_s, span), gaze.fixations
    time_s, within = gaze.time_s[samples], _during(fixations.start_s, span)
    start_s, end_s = fixations.start_s[within], fixations.end_s[within]
    if not time_s.size and not start_s.size:
        return
    unit, kept = _GAZE_UNITS[gaze.unit], evenly(start_s.size, MOST_MARKS)
    for way, values, centres, flipped in (
        ("left and right", gaze.x[samples], fixations.x[within], False),
        ("up and down", gaze.y[samples], fixations.y[within], down),
    ):
        series = [_curve("Gaze", time_s, values, f" {unit}", 1)] if time_s.size else []
        if start_s.size and (start_s.size <= MOST_MARKS // 3 or not time_s.size):
            times = np.column_stack([start_s, end_s, end_s])[kept].ravel()
            held = np.outer(centres[kept], [1, 1, np.nan]).ravel()
            series.append(Series("Fixation", "line", times, held, palette.INK, 3, f" {unit}"))
        # The scale fits the fixations, since the edges of a blink may lie far off.
        low, high = scale_of(centres if centres.size > 1 else np.r_[centres, values], margin=0.15)
        series = [replace(each, in_legend=True) for each in series]
        yield Row(f"Gaze, {way} ({unit})", series, (high, low) if flipped else (low, high))
    yield from _lost(time_s, np.isnan(gaze.x[samples]))
    lasts_ms = 1000 * (end_s - start_s)[kept]
    dots = Series("Fixation", "disc", start_s[kept], lasts_ms, palette.MUTED, 1.8, " ms")
    yield Row("Fixation duration (ms)", [dots], scale_of(lasts_ms, from_zero=True), 75)


def _lost(time_s: FloatArray, lost: BoolArray) -> Iterator[Row]:
    """Each loss, or their share of the time where so many would merge into one."""
    firsts, stops = runs(lost)
    if firsts.size > _MOST_LOSSES:
        edges = np.linspace(0, lost.size, _MOST_LOSSES + 1).astype(int)
        percent = 100 * np.add.reduceat(lost, edges[:-1], dtype=np.intp) / np.diff(edges)
        middles_s = time_s[(edges[:-1] + edges[1:]) // 2]
        share = Series("Gaze lost", "line", middles_s, percent, palette.ORANGE, unit="%")
        yield Row("Gaze lost (%)", [share], (0, 100), 50)
    elif firsts.size:
        end_s = time_s[stops.clip(max=time_s.size - 1)]
        losses = Series("Gaze lost", "block", time_s[firsts], end_s, palette.ORANGE)
        yield Row("Gaze lost", [losses], height_px=10)


def heart_rows(pulse: Pulse, span: Span) -> Iterator[Row]:
    within = _during(pulse.recording.time_s, span)
    time_s, bpm = pulse.recording.time_s[within], pulse.recording.bpm[within]
    valid = pulse.valid[within]
    if not time_s.size:
        return
    curve_s, clean = heart_curve(pulse)
    shown = _during(curve_s, span)
    series = [_curve("Heart rate", curve_s[shown], clean[shown], " bpm", 1.5)]
    faulty = np.flatnonzero(~valid & np.isfinite(bpm))
    if (faulty := faulty[extremes(bpm[faulty], MOST_MARKS)]).size:
        name, at, read = "Faulty heart reading, left out", time_s[faulty], bpm[faulty]
        series.append(Series(name, "ring", at, read, palette.ORANGE, 3, " bpm", in_legend=True))
    scale = scale_of(bpm[valid] if valid.any() else bpm, margin=0.2)
    yield Row("Heart rate (beats a minute)", series, scale)


def _during(time_s: FloatArray, span: Span) -> slice:
    return slice(np.searchsorted(time_s, span[0]), np.searchsorted(time_s, span[1], "right"))


def _curve(name: str, time_s: FloatArray, values: FloatArray, unit: str, width: float) -> Series:
    kept = extremes(values, MOST_SAMPLES)
    return Series(name, "line", time_s[kept], values[kept], size=width, unit=unit)
