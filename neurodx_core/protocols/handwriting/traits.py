"""Traits of a single letter. Each gives its average, and two contrasts within the page.

Fluent writers start a row as they go on, and write le as they write l. Others form the first
letter with care and then change, or change when a second letter is joined on.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from statistics import median

import numpy as np

from neurodx_core.measures import Concern, Domain, Measure, declared_in, measure
from neurodx_core.protocols.handwriting.letters import OUTLINE_POINTS, Letters
from neurodx_core.recordings import FloatArray

SPEED, FLUENCY, SIZE, EITHER = Domain.SPEED, Domain.FLUENCY, Domain.SIZE, Concern.EITHER

_END = OUTLINE_POINTS // 8
"""Points in the eighth of a letter at either end."""
_EDGE = 2
"""Points at either end whose speed depends on how the tablet reports landing and lifting."""
_AS_PERCENT = ("s", "mm", "mm/s")
"""Changes in these units are given as a share, because they grow with the value."""


def _above_foot(letters: Letters, points: slice) -> FloatArray:
    y_mm = letters.outline_mm[1]
    return np.asarray(100 * (y_mm[:, points].mean(axis=1) - y_mm.min(axis=1)) / letters.height_mm)


def _climb_deg(letters: Letters, first: int, last: int) -> FloatArray:
    across_mm, up_mm = letters.outline_mm[..., last] - letters.outline_mm[..., first]
    return np.asarray(np.degrees(np.arctan2(up_mm, abs(across_mm))))


@measure("Time per letter", unit="s", domain=SPEED, concern=Concern.HIGH)
def letter_time(letters: Letters) -> FloatArray:
    """How long the pen is on the page for one l or le."""
    return letters.duration_s


@measure("Letter speed", unit="mm/s", domain=SPEED, concern=EITHER)
def letter_speed(letters: Letters) -> FloatArray:
    """How fast the pen moves through a letter."""
    return letters.length_mm / letters.duration_s


@measure("Starting speed", unit="%", domain=SPEED, concern=EITHER)
def entry_speed(letters: Letters) -> FloatArray:
    """How fast a letter begins, beside its mean speed.

    Over an eighth of its time, just after the pen lands.
    """
    return np.asarray(100 * letters.speed_profile[:, _EDGE : _EDGE + _END].mean(axis=1))


@measure("Finishing speed", unit="%", domain=SPEED, concern=EITHER)
def exit_speed(letters: Letters) -> FloatArray:
    """How fast a letter ends, beside its mean speed.

    Over an eighth of its time, just before the pen lifts.
    """
    return np.asarray(100 * letters.speed_profile[:, -_EDGE - _END : -_EDGE].mean(axis=1))


@measure("Swing in speed", unit="%", domain=FLUENCY, concern=EITHER)
def speed_swing(letters: Letters) -> FloatArray:
    """How much the speed rises and falls within a letter.

    Its SD as a share of its mean.
    """
    return np.asarray(100 * letters.speed_profile[:, _EDGE:-_EDGE].std(axis=1))


@measure("Ink per letter", unit="mm", domain=SIZE, concern=EITHER)
def letter_length(letters: Letters) -> FloatArray:
    """How long the line of one letter is."""
    return letters.length_mm


@measure("Loop size", unit="mm²", domain=SIZE, concern=EITHER)
def loop_area(letters: Letters) -> FloatArray:
    """How much room the pen goes around in a letter.

    Area swept anticlockwise about the letter's centre.
    """
    return letters.area_mm2


@measure("Openness of loops", unit="%", domain=SIZE, concern=EITHER)
def loop_openness(letters: Letters) -> FloatArray:
    """How open the loops are, whatever their size.

    Loop size as a share of the circle that the same length of ink would make.
    """
    return np.asarray(400 * np.pi * letters.area_mm2 / letters.length_mm**2)


@measure("Bending the wrong way", unit="°", domain=SIZE, concern=EITHER)
def clockwise_turning(letters: Letters) -> FloatArray:
    """How much the line bends clockwise, against the turn of a cursive loop.

    The sine of each turn between chords of a sixteenth of the ink. A sharp reversal adds nothing.
    """
    reach = OUTLINE_POINTS // 16
    outline_mm = letters.outline_mm
    across, up = (
        (outline_mm[..., reach:] - outline_mm[..., :-reach]) * 16 / letters.length_mm[:, None]
    )
    turns = across[:, :-reach] * up[:, reach:] - up[:, :-reach] * across[:, reach:]
    return np.asarray(np.degrees(np.maximum(-turns, 0).sum(axis=1) / reach))


@measure("Height of the start", unit="%", domain=SIZE, concern=EITHER)
def entry_height(letters: Letters) -> FloatArray:
    """How far up a letter its first eighth lies."""
    return _above_foot(letters, slice(_END))


@measure("Height of the tail", unit="%", domain=SIZE, concern=EITHER)
def exit_height(letters: Letters) -> FloatArray:
    """How far up a letter its last eighth lies."""
    return _above_foot(letters, slice(-_END, None))


@measure("Slope of the start", unit="°", domain=SIZE, concern=EITHER)
def entry_slope(letters: Letters) -> FloatArray:
    """How steeply a letter's first eighth climbs."""
    return _climb_deg(letters, 0, _END)


@measure("Slope of the tail", unit="°", domain=SIZE, concern=EITHER)
def exit_slope(letters: Letters) -> FloatArray:
    """How steeply a letter's last eighth climbs."""
    return _climb_deg(letters, -1 - _END, -1)


def _first_against_rest(letters: Letters, values: FloatArray) -> float:
    """Medians, over a row's other letters and then over the rows, so that no one letter decides."""
    rows = np.split(values, np.flatnonzero(np.diff(letters.row)) + 1)
    return float(median(first - median(others) for first, *others in map(np.ndarray.tolist, rows)))


def _le_against_l(letters: Letters, values: FloatArray) -> float:
    return float(values[letters.joined].mean() - values[~letters.joined].mean())


@dataclass(frozen=True)
class _Contrast:
    """Some of a page's letters against others."""

    name: str
    label: str
    domain: Domain
    meaning: str
    definition: str
    difference: Callable[[Letters, FloatArray], float]
    keeps_concern: bool
    """Whether more of a worrying trait is also the worrying end of the difference."""

    def of(self, trait: Measure[Letters]) -> Measure[Letters]:
        relative = trait.unit in _AS_PERCENT

        def formula(letters: Letters) -> float:
            values = np.asarray(trait.formula(letters))
            if relative:
                return float(100 * np.expm1(self.difference(letters, np.log(values))))
            return self.difference(letters, values)

        noun = trait.label.lower().removesuffix(" per letter")
        points = "In percentage points." * (trait.unit == "%")
        return replace(
            trait,
            name=f"{self.name}_{trait.name}",
            label=f"{self.label}: {noun}",
            unit="%" if relative else trait.unit.replace("%", "points"),
            domain=self.domain,
            concern=trait.concern if self.keeps_concern else EITHER,
            meaning=self.meaning.format(noun),
            definition=" ".join(filter(None, (trait.meaning, self.definition, points))),
            formula=formula,
        )


_CONTRASTS = (
    _Contrast(
        "first",
        "First letter",
        Domain.SETTLING,
        "How a row's first letter differs from its others in {}. Above 0, it has more.",
        "The median over the four rows.",
        _first_against_rest,
        keeps_concern=True,
    ),
    _Contrast(
        "joined",
        "From l to le",
        Domain.JOINING,
        "How le differs from l in {}. Above 0, le has more.",
        "",
        _le_against_l,
        keeps_concern=False,
    ),
)
_TRAITS = declared_in(globals())
MEASURES = (*_TRAITS, *(contrast.of(trait) for contrast in _CONTRASTS for trait in _TRAITS))
