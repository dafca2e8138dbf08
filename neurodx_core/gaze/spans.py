"""Runs of samples, as half-open ranges of indices.

On a short recording, numpy's wrappers such as `append` and `flatnonzero` cost more than their work.
So the search for fixations uses arrays' own methods, and the helpers here.
"""

import numpy as np

from neurodx_core.recordings import BoolArray, IntArray


def true_at(mask: BoolArray) -> IntArray:
    return mask.nonzero()[0]


def runs(mask: BoolArray) -> tuple[IntArray, IntArray]:
    """Where each run of True starts and stops.

    >>> [each.tolist() for each in runs(np.array([True, False, True, True]))]
    [[0, 2], [1, 4]]
    """
    padded = np.zeros(mask.size + 2, dtype=bool)
    padded[1:-1] = mask
    edges = true_at(padded[1:] != padded[:-1])
    return edges[::2], edges[1::2]


def between(starts: IntArray, stops: IntArray, size: int) -> tuple[IntArray, IntArray]:
    """The runs before, between and after these, out of `size` samples. Some may be empty.

    >>> [each.tolist() for each in between(np.array([0, 2]), np.array([1, 4]), 5)]
    [[0, 1, 4], [0, 2, 5]]
    """
    return np.concatenate(([0], stops)), np.concatenate((starts, [size]))


def interleaved(starts: IntArray, stops: IntArray) -> IntArray:
    return np.array([starts, stops]).T.ravel()


def indices(starts: IntArray, stops: IntArray) -> IntArray:
    """Every index within the runs.

    >>> indices(np.array([0, 5]), np.array([2, 8])).tolist()
    [0, 1, 5, 6, 7]
    """
    sizes = stops - starts
    offsets: IntArray = (stops - sizes.cumsum()).repeat(sizes)
    return offsets + np.arange(offsets.size)


def thinned(size: int, most: int) -> slice:
    """Evenly spread samples, enough for a median. The odd stride avoids a device's own cycles."""
    return slice(None, None, (size // most) | 1)
