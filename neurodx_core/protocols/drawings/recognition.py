"""Which drawing a page holds, and whether it comes out turned, mirrored or at another size."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from neurodx_core.pen.ink import STEP_MM, Ink, box_size
from neurodx_core.pen.placement import Placement
from neurodx_core.protocols.drawings.catalogue import DRAWINGS, Drawing
from neurodx_core.protocols.drawings.drawn import STRAY, Fit, beyond

_RECOGNISED, _AS_STATED = 1.0, 1.5
"""The largest misfit that is accepted, and the largest if the user named the drawing."""
_BEYOND_DOUBT = 0.55
"""On another drawing's template, a simulated page or part of one has a misfit of 0.9 or more."""
_TRACED_SIZES, _COPIED_SIZES = (0.9, 1.1), (0.7, 1.4)
_TRACED_HANDICAP, _COPIED_HANDICAP = 0.25, 0.55
"""Added to the misfit of a turned or rescaled page. A child may well reverse or shrink a copy."""
_VIEWS = {
    None: Placement(),
    "flipped top to bottom": Placement(mirrored=True),
    "mirrored": Placement(-1, mirrored=True),
    "upside down": Placement(-1),
    "sideways": Placement(1j),
    "sideways, the other way": Placement(-1j),
    "sideways and mirrored": Placement(1j, mirrored=True),
    "sideways and flipped": Placement(-1j, mirrored=True),
}


@dataclass(frozen=True, eq=False)
class Match:
    """Ink taken as one drawing."""

    drawing: Drawing
    fit: Fit
    view: str | None = None
    """How the page comes out, unless it is upright."""
    size: float = 1.0
    """As a multiple of the sheet's. Other than 1 only where the scale is wrong."""

    @property
    def doubt(self) -> float:
        handicap = _TRACED_HANDICAP if self.drawing.traced else _COPIED_HANDICAP
        faults = (self.view is not None) + (self.size != 1)
        return self.fit.misfit + (handicap + 0.05 * faults if faults else 0)


def recognise(ink: Ink, stated: Drawing | None) -> Match | None:
    """The drawing that the ink is, if any.

    The user's word holds for a poorer fit, unless the ink is plainly another drawing.
    """
    match = _best_match(ink, [stated] if stated else list(DRAWINGS.values()))
    if np.all(match.fit.part == STRAY) or match.doubt > (_AS_STATED if stated else _RECOGNISED):
        return None
    if match.doubt > _BEYOND_DOUBT and stated:
        rival = min(each.fit(ink).misfit for each in DRAWINGS.values())
        if match.doubt - rival > _BEYOND_DOUBT >= rival:
            return None
    return match


def _best_match(ink: Ink, drawings: Sequence[Drawing]) -> Match:
    """The likeliest of these drawings. The first that fits beyond doubt ends the search.

    Other views and sizes are tried only if none does.
    """
    upright = {}
    for each in sorted(drawings, key=partial(_unlikeness, ink)):
        upright[each] = Match(each, each.fit(ink))
        if upright[each].doubt <= _BEYOND_DOUBT:
            return upright[each]
    distorted = (match for each in drawings for match in _distorted(ink, each))
    return min([*map(upright.__getitem__, drawings), *distorted], key=lambda each: each.doubt)


def _unlikeness(ink: Ink, drawing: Drawing) -> float:
    """A quick guess from length and height, which only sets the order of trying."""
    length = ink.length_mm / (drawing.ideal.size * STEP_MM)
    height = box_size(ink.points)[1] / box_size(drawing.ideal)[1]
    return beyond(length, 1, 1) + 2 * beyond(height, 1, 1)


def _distorted(ink: Ink, drawing: Drawing) -> Iterator[Match]:
    found = float(ink.points.std() / drawing.ideal.std())
    plausible = _TRACED_SIZES if drawing.traced else _COPIED_SIZES
    for size in (1.0, found) if found > 1e-3 and beyond(found, *plausible) else (1.0,):
        resized = ink.shrunk(size)
        for name, view in _VIEWS.items():
            if name is not None or size != 1:
                fit = drawing.fit(replace(resized, points=view.to_sheet(resized.points)))
                yield Match(drawing, replace(fit, placement=view.then(fit.placement)), name, size)
