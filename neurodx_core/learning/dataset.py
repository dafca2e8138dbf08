"""A labelled cohort as arrays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from neurodx_core.recordings import BoolArray, FloatArray, IntArray, Signal

TextArray = NDArray[np.str_]

STAND_IN_AGE_YEARS = 10.0
MOST_MISSING = 0.5
"""A child who lacks more of a signal's measures counts as lacking the signal."""


@dataclass(frozen=True, eq=False)
class LetterTable:
    """A row a letter. Each child's letters are together, in the order written."""

    names: tuple[str, ...]
    values: FloatArray
    child: IntArray
    """The child's row in the dataset."""


@dataclass(frozen=True, eq=False)
class Dataset:
    """A row a child, so that a split of the rows is a split by child."""

    names: tuple[str, ...]
    values: FloatArray
    """A column for each of `names`, NaN where missing."""
    age_years: FloatArray
    """All NaN if the cohort gives no ages."""
    affected: BoolArray
    sex: TextArray
    """Empty where unknown, as is the batch."""
    batch: TextArray
    signs: dict[str, int] = field(default_factory=dict)
    """1 for a measure whose high end is of concern, and -1 for the low end."""
    loss: FloatArray | None = None
    """Columns that tell how much of each child's recording was lost."""
    letters: LetterTable | None = None
    signals: Mapping[str, Signal | None] = field(default_factory=dict)
    """What each measure is taken from."""
    coarse_pen: BoolArray | None = None
    """Whose pen files have few samples a second, or large steps."""

    def __len__(self) -> int:
        return self.affected.size

    @property
    def has_ages(self) -> bool:
        return bool(np.isfinite(self.age_years).all())

    @property
    def X(self) -> FloatArray:  # noqa: N802
        """What `AgeZScores` takes: the measures, then the age. One age for all fits no trend."""
        return np.column_stack([self.values, np.nan_to_num(self.age_years, nan=STAND_IN_AGE_YEARS)])

    def with_measures(self, names: Sequence[str]) -> "Dataset":
        position = {name: n for n, name in enumerate(self.names)}
        columns = [position[name] for name in names]
        return replace(self, names=tuple(names), values=self.values[:, columns])

    def of_children(self, chosen: BoolArray) -> "Dataset":
        letters = self.letters
        if letters:
            own = chosen[letters.child]
            owner = (np.cumsum(chosen) - 1)[letters.child[own]]
            letters = LetterTable(letters.names, letters.values[own], owner)
        fields = ("values", "age_years", "affected", "sex", "batch", "loss", "coarse_pen")
        changes = {name: a[chosen] for name in fields if (a := getattr(self, name)) is not None}
        return replace(self, **changes, letters=letters)

    def by_signal(self) -> dict[Signal, "Dataset"]:
        """Each signal's measures. Empty unless all measures have a signal, and those differ."""
        signals = [self.signals.get(name) for name in self.names]
        if None in signals or len(set(signals)) < 2:
            return {}
        return {
            signal: self.with_measures([n for n in self.names if self.signals[n] == signal])
            for signal in sorted(filter(None, set(signals)))
        }

    @property
    def recorded(self) -> BoolArray:
        """Which children have enough of these measures."""
        return np.asarray(np.isnan(self.values).mean(axis=1) <= MOST_MISSING)
