"""Whether a gaze recording is good enough to measure, whatever the task."""

from neurodx_core.gaze.looking import Looking
from neurodx_core.protocols.protocol import Check

LOWEST_RATE_HZ, HIGHEST_RATE_HZ = 25, 2500
MOST_LOST = 0.4


def check_gaze(looking: Looking, most_lost: float = MOST_LOST) -> list[Check]:
    """The sampling rate and the loss. A tracker's own list of fixations shows neither."""
    if looking.recording.end_s is not None:
        return []
    rate_hz = round(looking.rate_hz) if looking.time_s.size > 1 else 0
    return [
        Check(
            "Gaze sampling rate",
            LOWEST_RATE_HZ <= rate_hz <= HIGHEST_RATE_HZ,
            f"The tracker recorded {rate_hz:,} samples a second; "
            f"{LOWEST_RATE_HZ} to {HIGHEST_RATE_HZ:,} are needed.",
            "Check the unit of the time stamps, or record again at another rate.",
        ),
        Check(
            "Lost gaze",
            round(looking.lost, 2) <= most_lost,
            f"The tracker lost the gaze for {looking.lost:.0%} of the time, blinks included; "
            f"up to {most_lost:.0%} is allowed.",
            "Check the light and the child's seat, calibrate the tracker and record again.",
        ),
    ]


def check_fixations(looking: Looking, fewest: int) -> Check:
    found = len(looking.fixations)
    return Check(
        "Enough fixations",
        found >= fewest,
        f"Fixations found: {found:,}. The fewest that will do is {fewest}.",
        "Check the unit of the time stamps, or record for longer.",
    )
