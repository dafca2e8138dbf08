"""Strokes: the pen-down parts of a recording, resampled and filtered."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from neurodx_core.recordings import BoolArray, FloatArray, IntArray


def ranks(sizes: IntArray) -> IntArray:
    """Each item's place in its group, for groups of these sizes laid end to end.

    >>> ranks(np.array([2, 3])).tolist()
    [0, 1, 0, 1, 2]
    """
    return np.arange(sizes.sum()) - np.repeat(np.cumsum(sizes) - sizes, sizes)


def magnitude(vectors: FloatArray) -> FloatArray:
    """The lengths of vectors of shape (axis, sample). Several times faster than `np.hypot`."""
    return np.asarray(np.sqrt(np.einsum("ij,ij->j", vectors, vectors)))


class Boxed(ABC):
    """Pieces of writing, each in an upright box."""

    @cached_property
    @abstractmethod
    def low_mm(self) -> FloatArray: ...

    @cached_property
    @abstractmethod
    def high_mm(self) -> FloatArray: ...

    @property
    def width_mm(self) -> FloatArray:
        return np.asarray(self.high_mm[0] - self.low_mm[0])

    @property
    def height_mm(self) -> FloatArray:
        return np.asarray(self.high_mm[1] - self.low_mm[1])


@dataclass(frozen=True, eq=False)
class Strokes(Boxed):
    """Strokes laid end to end, so that a measure handles all of them in one array operation.

    Arrays hold a value a sample unless they say otherwise. Vectors have the shape (2, sample).
    """

    sizes: IntArray
    """Samples in each stroke."""
    lift_s: FloatArray
    """Time in the air before each stroke. NaN for the first, and after lost samples."""
    air_mm: FloatArray
    """Path in the air before each stroke. NaN unless the tablet followed all of it."""
    resumed: BoolArray
    """For each stroke, whether it only continues the previous one after lost samples."""
    time_s: FloatArray
    xy_mm: FloatArray
    velocity_xy: FloatArray
    acceleration_xy: FloatArray
    jerk_xy: FloatArray
    pressure: FloatArray
    """NaN if the device has none."""
    xy_5hz_mm: FloatArray
    speed_5hz_mm_s: FloatArray
    speed_10hz_mm_s: FloatArray

    def __len__(self) -> int:
        return self.sizes.size

    @cached_property
    def starts(self) -> IntArray:
        """Each stroke's first sample."""
        return np.cumsum(self.sizes) - self.sizes

    @cached_property
    def lasts(self) -> IntArray:
        """Each stroke's last sample."""
        return np.cumsum(self.sizes) - 1

    @cached_property
    def owner(self) -> IntArray:
        """The stroke that each sample belongs to."""
        return np.repeat(np.arange(len(self)), self.sizes)

    @cached_property
    def weight_s(self) -> FloatArray:
        """The time that each sample stands for, by the trapezoid rule."""
        weight = (self.duration_s / np.maximum(self.sizes - 1, 1))[self.owner]
        weight[self.starts] /= 2
        weight[self.lasts] /= 2
        return weight

    @cached_property
    def speed_mm_s(self) -> FloatArray:
        return magnitude(self.velocity_xy)

    @cached_property
    def acceleration_mm_s2(self) -> FloatArray:
        return magnitude(self.acceleration_xy)

    @cached_property
    def jerk_mm_s3(self) -> FloatArray:
        return magnitude(self.jerk_xy)

    @cached_property
    def travelled_mm(self) -> FloatArray:
        """The path written so far, over all strokes."""
        steps = magnitude(np.diff(self.xy_mm, prepend=self.xy_mm[:, :1]))
        steps[self.starts] = 0
        return np.cumsum(steps)

    @cached_property
    def duration_s(self) -> FloatArray:
        """Of each stroke."""
        return self.time_s[self.lasts] - self.time_s[self.starts]

    @cached_property
    def length_mm(self) -> FloatArray:
        """Of each stroke."""
        return self.travelled_mm[self.lasts] - self.travelled_mm[self.starts]

    @cached_property
    def low_mm(self) -> FloatArray:
        """The bottom left corner of each stroke's box, shape (2, stroke)."""
        return np.minimum.reduceat(self.xy_mm, self.starts, axis=1)

    @cached_property
    def high_mm(self) -> FloatArray:
        """The top right corner of each stroke's box, shape (2, stroke)."""
        return np.maximum.reduceat(self.xy_mm, self.starts, axis=1)

    @property
    def centre_mm(self) -> FloatArray:
        """The middle of each stroke's box, shape (2, stroke)."""
        return (self.low_mm + self.high_mm) / 2

    def span(self, stroke: int | np.intp) -> slice:
        """The samples of one stroke."""
        return slice(self.starts[stroke], self.lasts[stroke] + 1)

    def total(self, values: FloatArray | BoolArray) -> FloatArray:
        """Sum over each stroke's samples."""
        return np.add.reduceat(values, self.starts, axis=-1, dtype=float)

    def integrate(self, values: FloatArray | BoolArray) -> FloatArray:
        """Integral over each stroke's time."""
        return self.total(values * self.weight_s)

    def average(self, values: FloatArray | BoolArray) -> float:
        """Mean over all the time on the page."""
        return float(np.sum(values * self.weight_s) / self.weight_s.sum())

    def take(self, chosen: IntArray) -> "Strokes":
        """Some of the strokes. A lift is kept only where the stroke before it is kept too."""
        sizes = self.sizes[chosen]
        samples = np.repeat(self.starts[chosen], sizes) + ranks(sizes)
        follows = np.diff(chosen, prepend=-2) == 1
        return Strokes(
            sizes,
            np.where(follows, self.lift_s[chosen], np.nan),
            np.where(follows, self.air_mm[chosen], np.nan),
            follows & self.resumed[chosen],
            *(getattr(self, name).take(samples, axis=-1) for name in _PER_SAMPLE),
        )

    def without_lifts(self, before: IntArray | BoolArray) -> "Strokes":
        """Forget the lifts before these strokes, such as the wait for an instruction."""
        lift_s, air_mm = self.lift_s.copy(), self.air_mm.copy()
        lift_s[before] = air_mm[before] = np.nan
        return replace(self, lift_s=lift_s, air_mm=air_mm)


_PER_SAMPLE = tuple(Strokes.__dataclass_fields__)[4:]
