"""The letters that are measured, and what their measures are made from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from neurodx_core.pen.strokes import Boxed, Strokes
from neurodx_core.protocols.handwriting.grouping import Row
from neurodx_core.recordings import BoolArray, FloatArray, IntArray

OUTLINE_POINTS = 48
_FADE_S = (0.04, 0.12)


@dataclass(frozen=True, eq=False)
class Letters(Boxed):
    """Arrays hold a value a letter unless they say otherwise."""

    strokes: Strokes
    """In the order of the letters."""
    parts: IntArray
    """Strokes in each letter."""
    row: IntArray

    @classmethod
    def of(cls, strokes: Strokes, rows: list[Row]) -> "Letters":
        """The letters of these rows, without the waits between rows."""
        letters = [letter for row in rows for letter in row.letters]
        row = np.repeat(np.arange(len(rows)), [len(each.letters) for each in rows])
        parts = np.array([len(letter) for letter in letters])
        new_row = np.diff(np.repeat(row, parts), prepend=-1) > 0
        return cls(strokes.take(np.concatenate(letters)).without_lifts(new_row), parts, row)

    def __len__(self) -> int:
        return self.parts.size

    @property
    def fast(self) -> BoolArray:
        return np.asarray(self.row % 2 == 1)

    @property
    def joined(self) -> BoolArray:
        """Whether the letter is an le."""
        return self.row >= 2

    @cached_property
    def firsts(self) -> IntArray:
        """Each letter's first stroke."""
        return np.cumsum(self.parts) - self.parts

    @cached_property
    def owner(self) -> IntArray:
        """The letter that each sample belongs to."""
        return np.repeat(np.arange(len(self)), self.parts)[self.strokes.owner]

    def total(self, per_stroke: FloatArray) -> FloatArray:
        return np.add.reduceat(per_stroke, self.firsts)

    def count(self, samples: IntArray, weights: FloatArray | None = None) -> FloatArray:
        """How many of these samples each letter holds."""
        return np.bincount(self.owner[samples], weights, len(self)).astype(float)

    @cached_property
    def fade(self) -> FloatArray:
        """A weight for each sample, which rises from 0 at a stroke's ends to 1 within it.

        Tablets differ most in how they report landing and lifting.
        """
        strokes = self.strokes
        since_s = strokes.time_s - strokes.time_s[strokes.starts][strokes.owner]
        inside_s = np.minimum(since_s, strokes.duration_s[strokes.owner] - since_s)
        return np.interp(inside_s, _FADE_S, (0, 1))

    @cached_property
    def duration_s(self) -> FloatArray:
        return self.total(self.strokes.duration_s)

    @cached_property
    def length_mm(self) -> FloatArray:
        return self.total(self.strokes.length_mm)

    @cached_property
    def low_mm(self) -> FloatArray:
        """The bottom left corner of each letter's box, shape (2, letter)."""
        return np.minimum.reduceat(self.strokes.low_mm, self.firsts, axis=1)

    @cached_property
    def high_mm(self) -> FloatArray:
        """The top right corner of each letter's box, shape (2, letter)."""
        return np.maximum.reduceat(self.strokes.high_mm, self.firsts, axis=1)

    @cached_property
    def outline_mm(self) -> FloatArray:
        """Points evenly spaced along each letter's ink, about their mean: (2, letter, point)."""
        points = np.array(
            [self._evenly(self.strokes.travelled_mm, axis) for axis in self.strokes.xy_mm]
        )
        return np.asarray(points - points.mean(axis=-1, keepdims=True))

    @cached_property
    def roundness(self) -> FloatArray:
        """The ink's spread across its main axis, as a share of the spread along it."""
        along, across = np.linalg.svd(self.outline_mm.transpose(1, 0, 2), compute_uv=False).T
        return np.asarray(across / along)

    @cached_property
    def speed_profile(self) -> FloatArray:
        """Speed at points evenly spaced in each letter's time, over its mean: (letter, point)."""
        speed = self._evenly(np.cumsum(self.strokes.weight_s), self.strokes.speed_mm_s)
        return np.asarray(speed / speed.mean(axis=-1, keepdims=True))

    @cached_property
    def area_mm2(self) -> FloatArray:
        """Swept anticlockwise about each letter's centre."""
        x_mm, y_mm = self.outline_mm
        return np.asarray(np.sum(x_mm[:, :-1] * y_mm[:, 1:] - x_mm[:, 1:] * y_mm[:, :-1], 1) / 2)

    def _evenly(self, progress: FloatArray, values: FloatArray) -> FloatArray:
        first = progress[self.strokes.starts[self.firsts]]
        last = progress[self.strokes.lasts[self.firsts + self.parts - 1]]
        shares = (np.arange(OUTLINE_POINTS) + 0.5) / OUTLINE_POINTS
        return np.interp(first[:, None] + (last - first)[:, None] * shares, progress, values)

    def row_means(self, values: FloatArray) -> FloatArray:
        """For each letter, the mean over its row. Letters run along the first axis."""
        same_row = self.row[:, None] == self.row
        return np.asarray(same_row / same_row.sum(axis=1, keepdims=True) @ values)
