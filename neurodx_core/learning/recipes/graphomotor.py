"""The procedure of the graphomotor study (Sensors 2021, 21, 7026)."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.feature_selection import SelectFromModel
from sklearn.model_selection import KFold
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from neurodx_core.learning.dataset import Dataset
from neurodx_core.learning.models import MODELS
from neurodx_core.learning.moving_z import MovingZScores
from neurodx_core.learning.pairing import Pairing, pair
from neurodx_core.learning.recipes.recipe import Fold, Split
from neurodx_core.learning.recipes.selecting import Selecting, fit_and_score
from neurodx_core.learning.selectors import CorrelationFilter
from neurodx_core.learning.steps import AgeZScores
from neurodx_core.learning.titles import TREE_SELECTED
from neurodx_core.recordings import FloatArray, IntArray

FEATURES = 10
FEWEST_REFERENCE = 50
"""About ten children in each one-year window of a primary school."""

SETTINGS: dict[str, dict[str, Any]] = {
    "random-forest": {"n_estimators": 500},
    "extra-trees": {"n_estimators": 500},
    "mlp": {"hidden_layer_sizes": (12,)},
}


class Graphomotor(Selecting):
    """The reference children are in `split.train`, where they give the z-scores and no more."""

    name = "graphomotor"
    models = (
        "random-forest",
        "mlp",
        "extra-trees",
        "svm-linear",
        "svm-polynomial",
        "svm-sigmoid",
        "svm",
        "naive-bayes",
        "adaboost",
    )
    folds, repeats = 5, 100

    def notes(self, data: Dataset) -> list[str]:
        notes = _pairing_notes(data)
        if len(data.names) <= FEATURES:
            notes.append(
                f"There are no more than {FEATURES} measures, so both selections keep all that "
                "pass the correlation filter."
            )
        if np.isnan(data.values).any():
            notes.append("A missing value counts as typical: its z-score is 0.")
        return notes

    def splits(self, data: Dataset, folds: int | None, seed: int) -> list[Split]:
        """The two children of a pair leave training together."""
        everyone = np.arange(len(data))
        pairing = _pairing(data, everyone)
        if pairing is None:
            return super().splits(data, folds, seed)
        pairs = pairing.pairs
        if folds is None:
            return [Split(np.delete(everyone, both), both[[n]]) for both in pairs for n in (0, 1)]
        held_out = KFold(folds, shuffle=True, random_state=seed).split(pairs)
        tests = (np.sort(pairs[rows], axis=None) for _, rows in held_out)
        return [Split(np.delete(everyone, test), test) for test in tests]

    def run(self, data: Dataset, split: Split, models: Sequence[str], seed: int) -> Fold:
        train, z_scores = _norms(data, split.train)
        X, unseen = (z_scores.transform(data.X[rows]) for rows in (train, split.test))
        affected = data.affected[train]
        uncorrelated, scaler, by_svm = self.selection(seed)
        for step in (uncorrelated, scaler):
            X, unseen = step.fit_transform(X), step.transform(unseen)
        names = uncorrelated.get_feature_names_out(data.names)
        scores, selected = {}, {}
        for title, suffix, selector in (
            ("Linear SVM", "", by_svm),
            ("Extra Trees", TREE_SELECTED, _best_by(MODELS["extra-trees"](seed))),
        ):
            kept = selector.fit(X, affected).get_support()
            selected[title] = tuple(names[kept])
            for name in models:
                model = self.model(name, data, seed)
                scores[name + suffix] = fit_and_score(model, X[:, kept], affected, unseen[:, kept])
        return Fold(scores, selected)

    def model(self, name: str, data: Dataset, seed: int) -> Any:
        return super().model(name, data, seed).set_params(**SETTINGS.get(name, {}))

    def selection(self, seed: int) -> list[Any]:
        # The primal solver draws no random numbers.
        return [CorrelationFilter(0.85), StandardScaler(), _best_by(LinearSVC(C=0.1, dual=False))]


def _best_by(estimator: Any) -> SelectFromModel:
    return SelectFromModel(estimator, threshold=-np.inf, max_features=_features_to_keep)


def _features_to_keep(X: FloatArray) -> int:
    return min(FEATURES, int(X.shape[1]))


def _spare(data: Dataset, rows: IntArray) -> int:
    """How many typical children pairing would leave."""
    return max(rows.size - 2 * int(data.affected[rows].sum()), 0)


def _pairing(data: Dataset, rows: IntArray) -> Pairing | None:
    return pair(data, rows) if data.has_ages and _spare(data, rows) >= FEWEST_REFERENCE else None


def _norms(data: Dataset, rows: IntArray) -> tuple[IntArray, Any]:
    """Which of these children the models train on, and the fitted z-scores."""
    pairing = _pairing(data, rows)
    if pairing is None:
        return rows, AgeZScores().fit(data.X[rows], data.affected[rows])
    return np.sort(pairing.pairs, axis=None), MovingZScores().fit(data.X[pairing.reference])


def _pairing_notes(data: Dataset) -> list[str]:
    everyone = np.arange(len(data))
    if not data.has_ages:
        return [
            "Without ages the children cannot be paired, so every child is used, with z-scores "
            "against each training fold's typical children."
        ]
    pairing = _pairing(data, everyone)
    if pairing is None:
        return [
            f"Pairing would leave {_spare(data, everyone)} reference children, and the moving "
            f"z-score needs {FEWEST_REFERENCE}. So every child is used, with smooth age norms "
            "fitted on each training fold's typical children."
        ]
    notes = [
        f"The models train and test on {len(pairing.pairs)} matched pairs. The other "
        f"{pairing.reference.size} typical children only give the z-scores."
    ]
    case, partner = data.sex[pairing.pairs.T]
    if unmatched := np.sum((case != partner) | (case == "")):
        notes.append(f"{unmatched} of the pairs could be matched by age only, and not by sex.")
    return notes
