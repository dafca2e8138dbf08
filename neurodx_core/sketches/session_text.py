"""The words and figures that the pictures of a session share."""

import math

import numpy as np

from neurodx_core.gaze.areas import Visits
from neurodx_core.heart.pulse import Pulse
from neurodx_core.heart.summary import summarise
from neurodx_core.protocols.session import Trials
from neurodx_core.recordings import IntArray
from neurodx_core.screening.wording import number

OUTCOMES = ("Correct", "Wrong", "Omitted", "Not marked")


def outcomes(trials: Trials) -> IntArray:
    """Each trial's place in `OUTCOMES`. Rightly holding back a response is correct."""
    answered = np.isfinite(trials.response_s)
    omitted = ~answered & answered.any()
    return np.select([trials.correct == 1, omitted, trials.correct == 0], [0, 2, 1], 3)


def amount(value: float) -> str:
    return number(value) if math.isfinite(value) else "–"


def heart_in_words(pulse: Pulse) -> str:
    heart = summarise(pulse)
    if math.isnan(heart.mean_bpm):
        return "No usable heart rate"
    return (
        f"Mean {heart.mean_bpm:.0f} beats a minute, standard deviation {amount(heart.sd_bpm)}, "
        f"range {amount(heart.range_bpm)}"
    )


def visits_in_words(seen: Visits) -> str:
    if not seen.count:
        return "Never looked at"
    return (
        f"{counted(seen.count, 'fixation')}\nFirst after {seen.first_s:.2f} s\n"
        f"{seen.spent_s:.2f} s spent"
    )


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
