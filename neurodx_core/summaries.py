"""Summaries that skip missing values, and are missing themselves when too few are left."""

import math

import numpy as np
from numpy.typing import ArrayLike

from neurodx_core.recordings import FloatArray


def defined(values: ArrayLike) -> FloatArray:
    """The finite values."""
    array = np.asarray(values, dtype=float)
    return np.asarray(array[np.isfinite(array)])


def median(values: ArrayLike) -> float:
    present = defined(values)
    return float(np.median(present)) if present.size else math.nan


def median_step(times: FloatArray) -> float:
    """The usual step forward.

    >>> median_step(np.array([0, 0, 2, 4, 9])), median_step(np.zeros(3))
    (2.0, nan)
    """
    steps = np.diff(times)
    return median(steps[steps > 0])


def largest(values: ArrayLike) -> float:
    present = defined(values)
    return float(present.max()) if present.size else math.nan


def spread(values: ArrayLike) -> float:
    """The sample standard deviation.

    >>> spread([1, 3, math.nan, 5]), spread([1])
    (2.0, nan)
    """
    present = defined(values)
    return float(present.std(ddof=1)) if present.size > 1 else math.nan
