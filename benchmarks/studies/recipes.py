"""Whether the graphomotor and letters recipes score as plain scikit-learn loops do, and how soon.

    OMP_NUM_THREADS=1 python -m benchmarks.studies.recipes [OPTION...]

The cohorts are simulated, at the papers' sizes. Both sides get the same splits and settings. Each
runs in a process of its own, which gives it its own peak memory. Times are CPU seconds, without
the start-up (imports and the loading of compiled code). Needs Linux.
"""

import argparse
import time
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from typing import NamedTuple

import numpy as np
from scipy.stats import bartlett, mannwhitneyu
from sklearn.base import clone
from sklearn.ensemble import AdaBoostClassifier, ExtraTreesClassifier, RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_selection import RFE, SelectFromModel
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC

from benchmarks.harness.probe import peak_mb
from neurodx_core.learning.dataset import Dataset, LetterTable
from neurodx_core.learning.models import score_of
from neurodx_core.learning.pairing import pair
from neurodx_core.learning.recipes.graphomotor import Graphomotor
from neurodx_core.learning.recipes.letters import Letters, vote
from neurodx_core.learning.recipes.recipe import Fold, Recipe, Split
from neurodx_core.recordings import FloatArray

Run = Callable[[Dataset, Split, int], Fold]
Done = list[tuple[Split, Fold]]


class Slice(NamedTuple):
    recipe: Recipe
    cohort: Callable[[], Dataset]
    plain: Run
    figures: Callable[[Dataset, Done], dict[str, float]]
    splits: int
    """Of each repeat."""


class Result(NamedTuple):
    seconds: float
    peak_mb: float
    repeats: list[dict[str, float]]


def main() -> None:
    parser = argparse.ArgumentParser(description="Time two recipes beside plain loops.")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--children", type=int, default=6, help="left out in turn, for letters")
    parser.add_argument("--only", choices=["graphomotor", "letters"])
    options = parser.parse_args()
    if options.repeats < 2 or not 1 <= options.children <= 40:
        parser.error("--repeats must be 2 or more, and --children from 1 to 40")
    for part in (
        Slice(Graphomotor(), drawing_cohort, plain_graphomotor, aucs, 5),
        Slice(Letters(), letter_cohort, plain_letters, letter_accuracies, options.children),
    ):
        if options.only in (None, part.recipe.name):
            compare(part, options.repeats)


def compare(part: Slice, repeats: int) -> None:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        ours, plain = pool.map(measure, [part] * 2, [False, True], [repeats] * 2)

    def show(title: str, cell: Callable[[Result], str]) -> None:
        print(f"{title:50}{cell(ours):>16}{cell(plain):>16}")

    def spread(name: str, result: Result) -> str:
        figures = [repeat[name] for repeat in result.repeats]
        return f"{np.mean(figures):.3f} ({np.std(figures, ddof=1):.3f})"

    title = f"{part.recipe.name}, simulated, {repeats} x {part.splits} splits: mean (SD)"
    print(f"{title:50}{'NeuroDx':>16}{'plain loop':>16}")
    for name in ours.repeats[0]:
        show(name, partial(spread, name))
    show("CPU seconds", lambda result: f"{result.seconds:.1f}")
    show("peak MB", lambda result: f"{result.peak_mb:.0f}")
    print(f"1/{plain.seconds / ours.seconds:.1f} of the plain loop's time\n", flush=True)


def measure(part: Slice, plain: bool, repeats: int) -> Result:
    data, recipe = part.cohort(), part.recipe

    def ours(data: Dataset, split: Split, seed: int) -> Fold:
        return recipe.run(data, split, recipe.models, seed)

    if plain:
        warnings.simplefilter("ignore", ConvergenceWarning)
    else:
        ours(data, recipe.splits(data, recipe.folds, 0)[0], 0)
    run = part.plain if plain else ours
    start, rounds = time.process_time(), []
    for seed in range(repeats):
        splits = recipe.splits(data, recipe.folds, seed)[: part.splits]
        rounds.append([(split, run(data, split, seed)) for split in splits])
    seconds = time.process_time() - start
    return Result(seconds, peak_mb(), [part.figures(data, done) for done in rounds])


def aucs(data: Dataset, done: Done) -> dict[str, float]:
    truth = np.concatenate([data.affected[split.test] for split, _ in done])
    return {
        f"AUC, {name}": roc_auc_score(truth, np.concatenate([f.scores[name] for _, f in done]))
        for name in done[0][1].scores
    }


def letter_accuracies(data: Dataset, done: Done) -> dict[str, float]:
    figures = {}
    for name in done[0][1].scores:
        right = [1 - abs(f.letters_flagged[name] - data.affected[split.test]) for split, f in done]
        figures[f"letter accuracy, {name}, 3 measures"] = np.mean([r[:3][-1] for r in right])
        figures[f"letter accuracy, {name}, all sizes"] = np.mean([r.mean() for r in right])
    return figures


def drawing_cohort() -> Dataset:
    """305 children, 43 affected. Of 345 measures in families of three, 15 show it."""
    rng = np.random.default_rng(0)
    affected, age_years = np.arange(305) < 43, rng.uniform(7, 11, 305)
    families = rng.normal(size=(305, 115)).repeat(3, axis=1)
    values = families + rng.normal(size=(305, 345)) * rng.uniform(0.2, 1, 345)
    values += np.outer(age_years, rng.normal(0, 0.3, 345))
    values[affected, :15] += 1
    sex = rng.choice(["female", "male"], 305)
    return Dataset(_names(345), values, age_years, affected, sex, np.full(305, ""))


def letter_cohort() -> Dataset:
    """40 children, every other one affected, with 19 letters. Of 177 measures, 40 show it."""
    rng = np.random.default_rng(0)
    affected, child = np.arange(40) % 2 == 0, np.arange(40).repeat(19)
    pace = (rng.normal(size=40) - 1.8 * affected)[child] + rng.normal(0, 0.7, child.size)
    values = rng.normal(size=(child.size, 177)) + rng.normal(0, 0.2, (40, 177))[child]
    values[:, :40] += np.outer(pace, rng.uniform(0.3, 1, 40))
    letters, unknown = LetterTable(_names(177), values, child), np.full(40, "")
    means = values.reshape(40, 19, 177).mean(axis=1)
    return Dataset(
        _names(177), means, np.full(40, 16.0), affected, unknown, unknown, letters=letters
    )


def plain_graphomotor(data: Dataset, split: Split, seed: int) -> Fold:
    """It selects once for each selector, not once for each model."""
    pairs, reference = pair(data, split.train)
    train = np.sort(pairs, axis=None)

    def moving_z(child: int) -> FloatArray:
        near = reference[np.abs(data.age_years[reference] - data.age_years[child]) <= 0.5]
        peers = data.values[near]
        return np.asarray((data.values[child] - peers.mean(axis=0)) / peers.std(axis=0, ddof=1))

    X, unseen = (np.array([moving_z(child) for child in rows]) for rows in (train, split.test))
    y, correlation = data.affected[train], np.abs(np.corrcoef(X.T))
    kept: list[int] = []
    for column in range(X.shape[1]):
        if not np.any(correlation[column, kept] > 0.85):
            kept.append(column)
    scaler = StandardScaler().fit(X[:, kept])
    X, unseen = scaler.transform(X[:, kept]), scaler.transform(unseen[:, kept])
    models = {
        "random-forest": RandomForestClassifier(500, random_state=seed),
        "mlp": MLPClassifier((12,), random_state=seed),
        "extra-trees": ExtraTreesClassifier(500, random_state=seed),
        "svm-linear": SVC(kernel="linear"),
        "svm-polynomial": SVC(kernel="poly"),
        "svm-sigmoid": SVC(kernel="sigmoid"),
        "svm": SVC(),
        "naive-bayes": GaussianNB(),
        "adaboost": AdaBoostClassifier(random_state=seed),
    }
    scores = {}
    for suffix, ranker in (
        ("", LinearSVC(C=0.1, random_state=seed)),
        (", tree-selected", ExtraTreesClassifier(100, random_state=seed)),
    ):
        best = SelectFromModel(ranker, threshold=-np.inf, max_features=10).fit(X, y).get_support()
        for name, model in models.items():
            scores[name + suffix] = score_of(clone(model).fit(X[:, best], y), unseen[:, best])
    return Fold(scores)


def plain_letters(data: Dataset, split: Split, seed: int) -> Fold:
    """It eliminates once a split, not once for each size."""
    assert data.letters is not None
    X, unseen = (data.letters.values[np.isin(data.letters.child, rows)] for rows in split)
    y = data.affected[split.train].repeat(19)
    alike = np.flatnonzero(bartlett(X[y], X[~y]).pvalue >= 0.05)
    kept = alike[mannwhitneyu(X[y][:, alike], X[~y][:, alike]).pvalue < 0.05 / alike.size]
    scaler = StandardScaler().fit(X[:, kept])
    X, unseen = scaler.transform(X[:, kept]), scaler.transform(unseen[:, kept])
    ranker = LogisticRegression(l1_ratio=0.5, solver="saga", random_state=seed)
    ranking = RFE(ranker, n_features_to_select=1).fit(X, y).ranking_
    subsets = [ranking <= size for size in range(1, min(kept.size, 40) + 1)]
    scores, flagged = {}, {}
    for name, model in (
        ("logistic", LogisticRegression()),
        ("svm", SVC()),
        ("random-forest", RandomForestClassifier(random_state=seed)),
    ):
        by_size = np.array([[score_of(model.fit(X[:, s], y), unseen[:, s])] for s in subsets])
        scores[name], flagged[name] = vote(by_size[:3][-1]), np.mean(by_size > 0, axis=2)
    return Fold(scores, letters_flagged=flagged)


def _names(count: int) -> tuple[str, ...]:
    return tuple(f"simulated_{n}" for n in range(count))


if __name__ == "__main__":
    main()
