"""Whether a device followed the pen finely enough for norms that come from a pen tablet."""

import numpy as np

from neurodx_core.pen.tracing import Trace
from neurodx_core.recordings import PenRecording

LOWEST_RATE_HZ, LARGEST_STEP_MM = 95, 0.06
"""Beyond these, real children's risks stray: see docs/screeners.md."""


def coarseness(trace: Trace) -> str | None:
    """What is coarse about it, if anything, as words to follow "The file has"."""
    if round(trace.rate_hz) < LOWEST_RATE_HZ:
        return f"{trace.rate_hz:.0f} samples a second"
    if (step_mm := _step_mm(trace.recording)) > LARGEST_STEP_MM:
        return f"positions in steps of {step_mm:.2g} mm"
    return None


def _step_mm(pen: PenRecording) -> float:
    """The least distance between two places on the page, along the finer axis."""
    gaps_mm = np.concatenate([np.diff(np.unique(axis[pen.down])) for axis in (pen.x_mm, pen.y_mm)])
    gaps_mm = gaps_mm[gaps_mm > 1e-6]  # a change of unit leaves rounding noise
    return float(gaps_mm.min()) if gaps_mm.size else 0.0
