"""What a recipe provides to the validation engine."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from sklearn.model_selection import StratifiedKFold

from neurodx_core.learning.dataset import Dataset
from neurodx_core.learning.models import MODELS
from neurodx_core.recordings import FloatArray, IntArray


class Split(NamedTuple):
    """Children to fit on and children to score, as rows of a dataset. None is in both."""

    train: IntArray
    test: IntArray


@dataclass(frozen=True, eq=False)
class Fold:
    """What one split gave. Arrays have a value for each child of `split.test`."""

    scores: dict[str, FloatArray]
    """By entry of the leaderboard. Above 0 is a flag."""
    selected: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The measures that each way of selecting chose, by its title."""
    letters_flagged: dict[str, FloatArray] = field(default_factory=dict)
    """By entry, the share of the child's letters flagged: row n is with n + 1 measures."""
    by_signal: dict[str, FloatArray] = field(default_factory=dict)
    """The score of each signal's chosen model, NaN for a child who lacks the signal."""


class Recipe(ABC):
    """A named way to select, fit and validate. It holds no state, and its seed decides a result."""

    name: str
    models: tuple[str, ...]
    """The default ones. Any of `MODELS` may be asked for."""
    folds: int | None
    """None leaves out one child at a time."""
    repeats: int
    nested: bool = False
    """Whether a comparison also validates the choice among the models."""
    per_signal: bool = False
    """Whether a cohort of several signals gets a model for each."""

    def notes(self, data: Dataset) -> list[str]:
        """How the recipe has to depart from its paper for this cohort, a sentence each.

        Raises:
            NeuroDxError: If it cannot run on the cohort.
        """
        return []

    def splits(self, data: Dataset, folds: int | None, seed: int) -> list[Split]:
        """One repeat, which scores each child at most once."""
        return stratified(data, np.arange(len(data)), folds, seed)

    @abstractmethod
    def run(self, data: Dataset, split: Split, models: Sequence[str], seed: int) -> Fold:
        """Fit everything on `split.train` alone, and score `split.test`.

        The split need not come from `splits`: whole batches are held out too.
        """

    def model(self, name: str, data: Dataset, seed: int) -> Any:
        """An unfitted model, with the recipe's settings."""
        return MODELS[name](seed)

    def calibrated(self, name: str) -> bool:
        """Whether the model's scores are log odds already, for groups of equal size."""
        return False

    def selection(self, seed: int) -> list[Any]:
        """The steps of a screener between the age z-scores and the model.

        Each is an unfitted scikit-learn selector (with `get_support`) or a `StandardScaler`.
        """
        return []


def stratified(data: Dataset, rows: IntArray, folds: int | None, seed: int) -> list[Split]:
    """Folds of these children with like shares of cases, or one child at a time."""
    if folds is None:
        return [Split(np.delete(rows, n), rows[[n]]) for n in range(rows.size)]
    splitter = StratifiedKFold(folds, shuffle=True, random_state=seed)
    return [Split(rows[a], rows[b]) for a, b in splitter.split(rows, data.affected[rows])]
