"""The procedure of the cursive-l study: classify single letters, and let them vote."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.special import logit
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from neurodx_core.errors import NeuroDxError
from neurodx_core.learning.dataset import Dataset
from neurodx_core.learning.recipes.recipe import Fold, Split
from neurodx_core.learning.recipes.selecting import Selecting, fit_and_score
from neurodx_core.learning.selectors import ElasticNetRFE, SignificanceFilter
from neurodx_core.recordings import FloatArray

MOST_LETTERS = 19
FEATURES = 3
MOST_FEATURES = 40


class Letters(Selecting):
    name = "letters"
    models = ("logistic", "svm", "random-forest")
    folds, repeats = None, 1

    def notes(self, data: Dataset) -> list[str]:
        _, letters = _first_letters(data)
        notes = [
            f"Every child counts with the same number of letters: their first {letters.shape[1]}."
        ]
        if np.isnan(letters).any():
            notes.append("A missing value takes the median of the training letters.")
        return notes

    def run(self, data: Dataset, split: Split, models: Sequence[str], seed: int) -> Fold:
        names, letters = _first_letters(data)
        each = letters.shape[1]
        X, unseen = (letters[rows].reshape(-1, len(names)) for rows in split)
        affected = data.affected[split.train].repeat(each)
        *filters, elimination = self.selection(seed)
        steps = make_pipeline(SimpleImputer(strategy="median", keep_empty_features=True), *filters)
        X, unseen = steps.fit_transform(X, affected), steps.transform(unseen)
        best = elimination.fit(X, affected).order_[:MOST_FEATURES]
        subsets = [best[: n + 1] for n in range(best.size)]
        scores, flagged = {}, {}
        for name in models:
            by_size = [
                fit_and_score(self.model(name, data, seed), X[:, kept], affected, unseen[:, kept])
                for kept in subsets
            ]
            by_child = np.reshape(by_size, (best.size, split.test.size, each))
            scores[name] = vote(by_child[:FEATURES][-1])
            flagged[name] = np.mean(by_child > 0, axis=2)
        chosen = steps.get_feature_names_out(names)[best[:FEATURES]]
        return Fold(scores, {"Elastic-net RFE": tuple(chosen)}, flagged)

    def selection(self, seed: int) -> list[Any]:
        return [SignificanceFilter(0.05), StandardScaler(), ElasticNetRFE(FEATURES)]


def vote(scores: FloatArray) -> FloatArray:
    """The log odds of the share of each row's letters that are flagged.

    Half a vote is added to each side, which keeps it finite. The mean score moves it by less than
    half a vote, so it only breaks ties.

    >>> vote(np.array([[1.0, 1.0, -9.0], [9.0, -1.0, -1.0]])) > 0
    array([ True, False])
    """
    mean = scores.mean(axis=1)
    votes = np.sum(scores > 0, axis=1) + 0.4 * mean / (1 + np.abs(mean))
    return np.asarray(logit((votes + 0.5) / (scores.shape[1] + 1)))


def _first_letters(data: Dataset) -> tuple[tuple[str, ...], FloatArray]:
    """The measures' names, and as many letters of every child, by child, letter and measure."""
    if data.letters is None:
        raise NeuroDxError(
            "The letters recipe needs cursive-l or handwriting recordings, or a table with a row "
            "a letter. Give one of those, or choose another recipe."
        )
    counts = np.bincount(data.letters.child, minlength=len(data))
    if not counts.all():
        raise NeuroDxError(
            f"No letters were found for {np.sum(counts == 0)} of the children. "
            "Leave those children out, or choose another recipe."
        )
    places = (counts.cumsum() - counts)[:, None] + np.arange(min(counts.min(), MOST_LETTERS))
    return data.letters.names, data.letters.values[
        data.letters.child.argsort(kind="stable")[places]
    ]
