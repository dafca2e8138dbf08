"""Recipes that work on each child's age z-scores, as every screener does."""

import warnings
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from neurodx_core.learning.calibration import balanced_weights
from neurodx_core.learning.dataset import Dataset
from neurodx_core.learning.models import score_of
from neurodx_core.learning.recipes.recipe import Fold, Recipe, Split
from neurodx_core.learning.steps import AgeZScores, SignedLogistic
from neurodx_core.recordings import BoolArray, FloatArray, IntArray

INNER_FOLDS = 5
_INVERSE_PENALTIES = (0.01, 0.03, 0.1, 0.3)
_CHILDREN_A_MEASURE = 2
"""With fewer, the weakest penalty is not tried: its weights play like measures off against one
another, and so magnify small differences between devices."""


class Direct(Recipe):
    """Age z-scores, then the recipe's selection, then each model."""

    per_signal = True

    def notes(self, data: Dataset) -> list[str]:
        counts = [f"{name} {part.recorded.sum()}" for name, part in data.by_signal().items()]
        note = (
            f"Each signal has its own model, fitted on the children who have it "
            f"({', '.join(counts)}). A child's score is the sum over the signals present."
        )
        return [note] * bool(counts)

    def fit(
        self, data: Dataset, rows: IntArray, models: Sequence[str], seed: int
    ) -> tuple[Pipeline, dict[str, Any]]:
        """The steps that the models share, and the models, fitted on these children."""
        steps = make_pipeline(AgeZScores(), *self.selection(seed))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # the papers cap their iterations
            X = steps.fit_transform(data.X[rows], data.affected[rows])
            fitted = {
                name: self.model(name, data, seed).fit(X, data.affected[rows]) for name in models
            }
        return steps, fitted

    def run(self, data: Dataset, split: Split, models: Sequence[str], seed: int) -> Fold:
        steps, fitted = self.fit(data, split.train, models, seed)
        X = steps.transform(data.X[split.test])
        return Fold({name: score_of(model, X) for name, model in fitted.items()})


class Recommended(Direct):
    name = "recommended"
    models = ("logistic", "extra-trees", "random-forest")
    folds, repeats, nested = 10, 5, True

    def model(self, name: str, data: Dataset, seed: int) -> Any:
        if name == "logistic":
            crowded = len(data) < _CHILDREN_A_MEASURE * len(data.names)
            return GridSearchCV(
                SignedLogistic(signs=[data.signs.get(each, 0) for each in data.names]),
                {"C": _INVERSE_PENALTIES[:-1] if crowded else _INVERSE_PENALTIES},
                scoring=_balanced_log_likelihood,
                cv=_InnerFolds(),
                error_score="raise",
            )
        model = super().model(name, data, seed)
        if "class_weight" in model.get_params():
            model.set_params(class_weight="balanced")
        return model

    def calibrated(self, name: str) -> bool:
        return name == "logistic"


class Construction(Direct):
    name = "construction"
    models = ("fc2rbf", "rbf", "mlp-bfgs", "mlp-pca")
    folds, repeats = 10, 30

    def selection(self, seed: int) -> list[Any]:
        return [StandardScaler()]


class AsScreener(Direct):
    """Another recipe's selection and models, in the form that a screener takes."""

    nested = True

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe

    def model(self, name: str, data: Dataset, seed: int) -> Any:
        return self.recipe.model(name, data, seed)

    def selection(self, seed: int) -> list[Any]:
        return self.recipe.selection(seed)

    def calibrated(self, name: str) -> bool:
        return self.recipe.calibrated(name)


def inner_folds(affected: BoolArray) -> int:
    """As many as the smaller group allows."""
    return int(min(INNER_FOLDS, *np.bincount(affected, minlength=2)))


class _InnerFolds:
    def get_n_splits(self, X: FloatArray, y: BoolArray, groups: None = None) -> int:
        return inner_folds(y)

    def split(self, X: FloatArray, y: BoolArray, groups: None = None) -> Iterator[Any]:
        yield from StratifiedKFold(inner_folds(y), shuffle=True, random_state=0).split(X, y)


def _balanced_log_likelihood(estimator: Any, X: FloatArray, affected: BoolArray) -> float:
    margin = estimator.decision_function(X) * np.where(affected, 1, -1)
    return -float(np.mean(balanced_weights(affected) * np.logaddexp(0, -margin)))
