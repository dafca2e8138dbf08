"""Whether a pen recording is good enough to measure, whatever the task."""

from neurodx_core.pen.strokes import Strokes
from neurodx_core.pen.tracing import Trace
from neurodx_core.protocols.protocol import Check

LOWEST_RATE_HZ = 50
MOST_LOST = 0.05
"""Share of the time on the page."""
_SHORT_GAP_S = 0.12


def check_signal(trace: Trace, measured: Strokes) -> list[Check]:
    """The sampling rate, and the samples lost within the measured strokes."""
    before_s = measured.time_s[measured.starts] - measured.time_s[measured.starts - 1]
    lost_s = before_s[measured.resumed].sum()
    if trace.recording.down.all():  # without hover, lost samples look like short lifts
        lost_s += before_s[measured.lift_s < _SHORT_GAP_S].sum()
    lost = lost_s / (lost_s + measured.duration_s.sum()) if lost_s else 0.0
    return [
        Check(
            "Sampling rate",
            round(trace.rate_hz) >= LOWEST_RATE_HZ,
            f"The tablet recorded {trace.rate_hz:.0f} samples a second; "
            f"at least {LOWEST_RATE_HZ} are needed to measure writing.",
            "Check the unit of the time stamps, or record again at a higher rate.",
        ),
        Check(
            "Lost samples",
            bool(lost <= MOST_LOST),
            f"The tablet lost the pen for {lost:.0%} of the time on the page; "
            f"up to {MOST_LOST:.0%} is allowed.",
            "Check the tablet's cable and pen, close other programs and record again.",
        ),
    ]
