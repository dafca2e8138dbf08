"""The pen's speed and pressure over time."""

import numpy as np

from neurodx_core.protocols import Page
from neurodx_core.sketches.plot import Plot, Row, Series, scale_of
from neurodx_core.sketches.series import evenly

MOST_POINTS = 8000


def pen_signals(page: Page) -> Plot:
    """In the measured strokes. A line breaks where the pen lifts."""
    strokes = page.trace.strokes
    samples = np.flatnonzero(page.used[strokes.owner])
    samples = samples[evenly(samples.size, MOST_POINTS)]
    lifts = np.flatnonzero(np.diff(strokes.owner[samples])) + 1
    time_s = np.insert(strokes.time_s[samples], lifts, strokes.time_s[samples[lifts]])
    channels = [("Speed", "mm/s", strokes.speed_mm_s)]
    if np.isfinite(strokes.pressure).all():
        channels.append(("Pressure", "device units", strokes.pressure))
    rows = []
    for name, unit, values in channels:
        shown = np.insert(values[samples], lifts, np.nan)
        curve = Series(name, "line", time_s, shown, unit=f" {unit}")
        scale = scale_of(shown, from_zero=True)
        rows.append(Row(f"{name} ({unit})", [curve], scale, 300 // len(channels)))
    return Plot(
        f"{page.title}: {' and '.join(row.title for row in rows)} over time",
        rows,
        scale_of(time_s, margin=0.005),
        simulated=page.trace.recording.simulated,
    )
