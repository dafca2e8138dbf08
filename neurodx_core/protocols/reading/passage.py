"""The part of a recording in which the child read, cut into lines."""

import math
from dataclasses import dataclass

import numpy as np

from neurodx_core.gaze.looking import Fixations
from neurodx_core.gaze.spans import indices
from neurodx_core.recordings import BoolArray, FloatArray, IntArray
from neurodx_core.summaries import median

_STEEPEST, _WOBBLE = 0.75, 0.15
"""A step along a line rises or falls by less than a share of its own width, or of the text's."""
_ONWARD, _ASTRAY = 2, -3
"""What a step to the right, and one off the line, say for a stretch being reading."""
_TURN = 0.5001
"""A line ends when the gaze goes back by this share of the text's width."""


@dataclass(frozen=True, eq=False)
class Passage:
    """Fixations of reading. A line runs from a leftmost fixation to the next rightmost one."""

    fixations: Fixations
    level: BoolArray
    """Whether the step from each fixation to the next was seen, and ran along the line."""
    firsts: IntArray
    lasts: IntArray
    """Each line's first and last fixation."""

    @property
    def spans(self) -> FloatArray:
        """How far the gaze went along each line, as a share of the usual line."""
        return self._reach / median(self._reach)

    @property
    def duration_s(self) -> FloatArray:
        """Of the fixations within lines."""
        return self.fixations.duration_s[indices(self.firsts, self.lasts + 1)]

    @property
    def steps(self) -> FloatArray:
        """Within lines, to the right, as shares of the usual line."""
        at = indices(self.firsts, self.lasts)
        return np.diff(self.fixations.x)[at[self.level[at]]] / median(self._reach)

    @property
    def _reach(self) -> FloatArray:
        return self.fixations.x[self.lasts] - self.fixations.x[self.firsts]


def find_passage(fixations: Fixations) -> Passage:
    """Leave out the looking around before and after the text, and find the lines."""
    across, level = np.diff(fixations.x), _level(fixations)
    first, last = _best_stretch(np.where(level, _ONWARD * (across > 0), _ASTRAY))
    read = fixations.within(slice(first, last + 1))
    return Passage(read, level[first:last], *_lines(read.x))


def rightward(fixations: Fixations) -> float:
    """Of the distance covered in short steps along lines, the share that goes to the right."""
    across = np.diff(fixations.x)
    steps = across[_level(fixations) & (np.abs(across) < _width(fixations.x) / 3)]
    return float(steps[steps > 0].sum() / np.abs(steps).sum()) if steps.any() else 0.0


def _width(x: FloatArray) -> float:
    return (float(np.ptp(np.percentile(x, [5, 95]))) if x.size else 0) or math.nan


def _level(fixations: Fixations) -> BoolArray:
    allowed = np.maximum(_STEEPEST * np.abs(np.diff(fixations.x)), _WOBBLE * _width(fixations.x))
    return fixations.seen & (np.abs(np.diff(fixations.y)) < allowed)


def _best_stretch(scores: IntArray) -> tuple[int, int]:
    """The run of steps with the highest sum, as its first and last fixation."""
    total = np.append(0, np.cumsum(scores))
    last = int(np.argmax(total - np.minimum.accumulate(total)))
    return int(np.argmin(total[: last + 1])), last


def _lines(x: FloatArray) -> tuple[IntArray, IntArray]:
    turn, places = _TURN * _width(x), x.tolist()
    lines: list[tuple[int, int]] = []
    left, right = 0, None
    for n, place in enumerate(places):
        if right is None:
            if place < places[left]:
                left = n
            elif place > places[left] + turn:
                right = n
        elif place >= places[right]:
            right = n
        elif place < places[right] - turn:
            lines.append((left, right))
            left, right = n, None
    if right is not None:
        lines.append((left, right))
    firsts, lasts = np.array(lines, dtype=np.intp).reshape(-1, 2).T
    return firsts, lasts
