"""The one place that decides whether percentiles and a risk may be shown."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from neurodx_core.children import Child
from neurodx_core.pen import resolution
from neurodx_core.protocols import Analysis
from neurodx_core.readers.setups import COARSE, WHY_COARSE
from neurodx_core.recordings import GameRecording, PenRecording, Setup
from neurodx_core.screening.card import Card
from neurodx_core.screening.description import Description, Signs
from neurodx_core.screening.model import joined
from neurodx_core.screening.screener import Screener
from neurodx_core.screening.weighing import lacking, parts_of, weighing

_RATES_HZ = np.array([30, 60, 120, 250, 500, 1000])
"""Eye trackers whose rates are nearest the same one of these count as alike."""
_PRESSURE_LEVELS = 10
"""A mouse or a finger reports one level of pressure, or a few."""
_ON_PAPER: Setup = "pen on paper"

Cause = Literal["recording", "device", "clock", "age", "sex", "setup", "simulated", "screener"]


@dataclass(frozen=True)
class Withheld:
    """Why there is no risk."""

    cause: Cause
    reason: str
    remedy: str
    percentiles_too: bool = True

    def __str__(self) -> str:
        return f"{self.reason} {self.remedy}"


def withhold(
    screener: Screener, analysis: Analysis, child: Child, *, same_setup: bool
) -> Withheld | None:
    """The first reason that applies, with those that only a new recording can mend first."""
    about, weighed = screener.about, weighing(screener, analysis.values)
    for check in analysis.checks:
        if not check.passed and not (weighed and analysis.only_leaves_out(check)):
            stated: Cause = "clock" if analysis.session else "device"
            return Withheld(
                stated if check.about_device else "recording", check.detail, check.remedy
            )
    if weighed is None:
        parts = [(lacking(screener, part, analysis.values), part) for part in parts_of(screener)]
        missing, part = min(parts, key=lambda each: len(each[0]) / len(each[1].inputs))
        return Withheld(
            "recording",
            f"{len(missing)} of the {len(part.inputs)} measures that the risk needs are missing"
            f"{' or have no local norm' * bool(about.adaptation)}, such as {missing[0]}.",
            "Check the table's headers and cells." if analysis.rows else "Record the task again.",
        )
    for name, (low, high) in screener.norms.possible.items() if analysis.rows else ():
        if (value := analysis.values.get(name, math.nan)) < low or value > high:
            return Withheld(
                "recording",
                f"{name} is {value:g}, far beyond anything in the screener's cohort.",
                "Check its unit, and leave a missing value blank.",
            )
    if not about.ages_years[0] <= child.age_years < about.ages_years[1]:
        return Withheld(
            "age",
            f"This screener covers ages {about.ages}, and the child is "
            f"{math.floor(child.age_years * 10) / 10:g}.",
            "Check the age. If it is right, use a test made for that age.",
        )
    if about.sex and child.sex != about.sex:
        others = "girl" if about.sex == "M" else "boy"
        return Withheld(
            "sex",
            f"This screener holds for {about.children} only, since no {others} with "
            f"{about.condition} was among the children that it learnt from.",
            f"Use a test that was validated for {others}s."
            if child.sex
            else "Give the child's sex.",
        )
    if about.simulated_norms and not analysis.simulated:
        return Withheld(
            "simulated",
            "This screener rests on simulated children, so it says nothing about a real one.",
            "For percentiles, adapt it to 20 or more of your own typical children. For a risk, "
            "train a screener on your own cohort.",
        )
    stated_setup = signs_of(analysis).recorded_with
    if stated_setup and (other := other_setup(about, stated_setup, pen=bool(analysis.pages))):
        adapt = f"{WHY_COARSE} Or adapt" if COARSE in stated_setup else "Adapt"
        return Withheld(
            "screener",
            f"This was recorded with a {stated_setup}, and the norms hold for a {other} only.",
            f"{adapt} the screener to 20 or more of your own typical children who were recorded "
            "this way. The Record page counts them.",
        )
    if not about.local and (coarse := _too_coarse_for(about, analysis)):
        return Withheld(
            "screener",
            f"The file has {coarse}, and the norms hold for a finer record of the pen only.",
            f"Export at least {resolution.LOWEST_RATE_HZ} samples a second, in steps of at most "
            f"{resolution.LARGEST_STEP_MM:g} mm. Or adapt the screener to 20 or more of your own "
            "typical children who were recorded this way.",
        )
    if not same_setup and (doubt := setup_doubt(about, analysis)):
        return Withheld(
            "setup",
            f"{doubt}, and the norms hold for one setup only: {about.setup}",
            "If the child was recorded that way, confirm that the setup was the same. If not, "
            "adapt the screener to 20 or more of your own typical children.",
        )
    if about.source.kind == "simulated" and not analysis.simulated:
        return Withheld(
            "simulated",
            "The percentiles come from your own children, but the model is simulated.",
            "For a risk, train a screener on your own cohort.",
            percentiles_too=False,
        )
    if about.doubt:
        reason = f"This screener gives no risk. {about.doubt}"
        remedy = "Use the percentiles, or train it again on a better cohort."
        return Withheld("screener", reason, remedy, percentiles_too=False)
    card = screener.card
    if weighed.signals and isinstance(card, Card) and card.quoted(weighed.signals).auc.low <= 0.5:
        reason = f"From {joined(weighed.signals)} alone, the screener did no better than guessing."
        return Withheld("screener", reason, "Add another signal.", percentiles_too=False)
    return None


def presumed_setup(stated: str | None, *, pen: bool) -> str | None:
    return stated or (_ON_PAPER if pen else None)


def other_setup(about: Description, stated: str, *, pen: bool) -> str | None:
    """The reference children's setup, if it is known not to be this. Nothing overrides that."""
    reference = presumed_setup(about.signs.recorded_with, pen=pen)
    return None if reference == stated else reference


def setup_doubt(about: Description, analysis: Analysis) -> str | None:
    """Why the setup cannot be assumed to be that of the reference children, if it cannot."""
    own, reference = (
        presumed_setup(each.recorded_with, pen=bool(analysis.pages))
        for each in (signs_of(analysis), about.signs)
    )
    if own != reference and not analysis.rows:
        if reference:
            return f"The file does not say that it was recorded with a {reference}"
        return f"The reference children's files do not say that they too used a {own}"
    if session := analysis.session:
        if session.gaze and about.local and (gaze := signs_of(analysis).gaze) != about.signs.gaze:
            return f"Unlike the reference children's, the gaze comes as {gaze}"
        if about.local or analysis.simulated:
            return None
        return "A file does not show the task, the language or the device"
    if analysis.rows:
        return None if about.local else "A table's headers do not show how the child was tested"
    found, expected = signs_of(analysis), about.signs if about.local else Signs()
    if coarse := _too_coarse_for(about, analysis):
        return f"The file has {coarse}, which the reference children's are not known to have had"
    if expected.coarse_pen and not found.coarse_pen:
        return "The file follows the pen more finely than the reference children's did"
    if not about.local and about.signs != expected:
        return "The screener was made elsewhere, with a setup that a file cannot show"
    if found.fits_sheet != expected.fits_sheet:
        unlike = "Unlike the reference children's, the" if found.fits_sheet else "The"
        return (
            f"{unlike} writing {'fits' if found.fits_sheet else 'does not fit'} the NeuroDx sheet"
        )
    if found.pen_pressure and not expected.pen_pressure:
        return "Unlike the reference children's, the file has graded pen pressure"
    if expected.pen_pressure and not found.pen_pressure:
        return "The file has no graded pen pressure, so it may not come from a pen tablet"
    return None


def signs_of(analysis: Analysis) -> Signs:
    """What an assessment's files show of its setup."""
    graded = bool(analysis.pages) and all(_graded(page.trace.recording) for page in analysis.pages)
    gaze = None
    if looking := analysis.session and analysis.session.gaze:
        gaze = "a list of fixations"
        if looking.rate_hz > 0:
            nearest = _RATES_HZ[np.abs(np.log(_RATES_HZ / looking.rate_hz)).argmin()]
            gaze = f"samples at roughly {nearest} Hz"
    return Signs(
        fits_sheet=analysis.fits_sheet,
        pen_pressure=graded,
        gaze=gaze,
        recorded_with=_recorded_with(analysis),
        coarse_pen=bool(_coarseness(analysis)),
    )


def _coarseness(analysis: Analysis) -> str | None:
    """Of a pen on paper, whether or not the file says so. Other setups have norms of their own."""
    traces = (page.trace for page in analysis.pages)
    traces = (each for each in traces if each.recording.recorded_with in (None, _ON_PAPER))
    return next(filter(None, map(resolution.coarseness, traces)), None)


def _too_coarse_for(about: Description, analysis: Analysis) -> str | None:
    """Only norms from real recordings have a device's fineness in them."""
    measured = about.source.kind == "real" or about.adaptation
    return _coarseness(analysis) if measured and not about.signs.coarse_pen else None


def _recorded_with(analysis: Analysis) -> str | None:
    files = [each for each in analysis.sources if isinstance(each, PenRecording | GameRecording)]
    if not any(each.recorded_with for each in files):
        return None
    setups = {presumed_setup(each.recorded_with, pen=bool(analysis.pages)) for each in files}
    return " and a ".join(sorted(filter(None, setups)))


def _graded(recording: PenRecording) -> bool:
    if recording.pressure is None:
        return False
    return np.unique(recording.pressure[recording.down]).size >= _PRESSURE_LEVELS
