"""The one validation engine: split the children, fit on one side and score the other."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from joblib import delayed, effective_n_jobs

from neurodx_core.learning.calibration import balanced_weights, fit_calibration
from neurodx_core.learning.dataset import Dataset
from neurodx_core.learning.recipes.direct import inner_folds
from neurodx_core.learning.recipes.recipe import Fold, Recipe, Split, stratified
from neurodx_core.learning.report import CHOICE, CHOSEN_MODEL
from neurodx_core.learning.workers import in_parallel, one_thread
from neurodx_core.recordings import FloatArray, IntArray

MOST_BATCH_SPLITS = 16
_FEWEST_TO_FIT = 5
_LEAST_TESTED = 0.75
_CHUNK_S = 1.5


@dataclass(frozen=True, eq=False)
class Trial:
    """One split to run. Its seed depends on its place alone, not on where it runs."""

    split: Split
    seed: int
    round: int
    """A round scores each child at most once."""
    held_out: str | None = None
    """The batches that it tests on. None in cross-validation."""


Done = tuple[Trial, Fold]


@dataclass(frozen=True)
class Choice:
    """What inner folds say about the models."""

    best: str
    lines: dict[str, tuple[float, float]]
    """The intercept and slope that turn each model's score into log odds."""


def repeated(
    recipe: Recipe, data: Dataset, folds: int | None, repeats: int, seed: int
) -> list[Trial]:
    """Cross-validation, with a round for each repeat."""
    return [
        Trial(split, _seed(seed, repeat, n + 1), repeat)
        for repeat in range(repeats)
        for n, split in enumerate(recipe.splits(data, folds, _seed(seed, repeat, 0)))
    ]


def across_batches(data: Dataset, seed: int) -> list[Trial]:
    """Each batch of affected children held out with each batch of typical ones, a round each.

    A batch that holds both is held out alone. With many batches, each is held out with one partner
    only. A split that leaves too few of a group to fit on is dropped, and if the rest test too
    little of either group there are none.
    """
    affected, typical = (set(data.batch[data.affected == group]) - {""} for group in (True, False))
    ours, theirs = sorted(typical - affected), sorted(affected - typical)
    pairs = list(product(ours, theirs))
    if len(pairs) > MOST_BATCH_SPLITS:
        longer = range(max(len(ours), len(theirs)))
        pairs = [(ours[n % len(ours)], theirs[n % len(theirs)]) for n in longer]
    trials: list[Trial] = []
    for batches in [*pairs, *((each,) for each in sorted(affected & typical))]:
        out, n = np.isin(data.batch, batches), len(trials)
        if np.bincount(data.affected[~out], minlength=2).min() >= _FEWEST_TO_FIT:
            split = Split(np.flatnonzero(~out), np.flatnonzero(out))
            trials.append(Trial(split, _seed(seed, n), n, " + ".join(batches)))
    tested = np.zeros(len(data), dtype=bool)
    for trial in trials:
        tested[trial.split.test] = True
    shares = (tested[data.affected == kind].mean() for kind in (True, False))
    return trials if min(shares) >= _LEAST_TESTED else []


def run_trials(
    recipe: Recipe,
    data: Dataset,
    trials: Sequence[Trial],
    models: Sequence[str],
    *,
    nested: bool,
    jobs: int = 1,
) -> Iterator[list[Done]]:
    """Run the trials in order, a second or two of work at a time. Stop iterating to cancel."""
    workers = effective_n_jobs(jobs)
    size, at = workers, 0
    while at < len(trials):
        chunk, start = trials[at : at + size], time.perf_counter()
        calls = (delayed(_run)(recipe, data, trial, models, nested) for trial in chunk)
        folds = in_parallel(jobs)(calls)
        at += size
        pace = _CHUNK_S / max(time.perf_counter() - start, 1e-3)
        size = workers * max(1, int(size * min(pace, 4) / workers))
        yield list(zip(chunk, folds, strict=True))


def choose(
    recipe: Recipe, data: Dataset, rows: IntArray, models: Sequence[str], seed: int
) -> Choice:
    """The model with the lowest log loss in inner folds of these children, once calibrated."""
    lines = dict.fromkeys(models, (0.0, 1.0))
    if len(models) == 1 and recipe.calibrated(models[0]):
        return Choice(models[0], lines)
    splits = stratified(data, rows, inner_folds(data.affected[rows]), seed)
    folds = [recipe.run(data, split, models, seed) for split in splits]
    truth = data.affected[np.concatenate([split.test for split in splits])]
    losses = {}
    for name in models:
        score = np.concatenate([fold.scores[name] for fold in folds])
        if not recipe.calibrated(name):
            line = fit_calibration(score, truth, truth.size)
            # A model that ranks backwards in inner folds has found noise, which is no evidence.
            lines[name] = (line.intercept, line.slope) if line.slope > 0 else (0.0, 1e-3)
        evidence = lines[name][0] + lines[name][1] * score
        losses[name] = balanced_weights(truth) @ np.logaddexp(
            0, np.where(truth, -evidence, evidence)
        )
    return Choice(min(losses, key=losses.__getitem__), lines)


def by_round(done: Sequence[Done], name: str, children: int) -> FloatArray:
    """An entry's or a signal's scores, a row a round, with NaN for a child who was not scored."""
    scores = np.full((max(trial.round for trial, _ in done) + 1, children), np.nan)
    for trial, fold in done:
        scores[trial.round, trial.split.test] = (fold.by_signal | fold.scores)[name]
    return scores


def _run(recipe: Recipe, data: Dataset, trial: Trial, models: Sequence[str], nested: bool) -> Fold:
    if recipe.per_signal and data.by_signal():
        return _run_each_signal(recipe, data, trial, models, nested)
    with one_thread():
        fold = recipe.run(data, trial.split, models, trial.seed)
        if not nested:
            return fold
        choice = choose(recipe, data, trial.split.train, models, trial.seed)
    scores = {name: a + b * fold.scores[name] for name, (a, b) in choice.lines.items()}
    if len(models) == 1:
        return replace(fold, scores=scores)
    return replace(
        fold, scores=scores | {CHOICE: scores[choice.best]}, selected={CHOSEN_MODEL: (choice.best,)}
    )


def _run_each_signal(
    recipe: Recipe, data: Dataset, trial: Trial, models: Sequence[str], nested: bool
) -> Fold:
    """Calibrated scores add up, so a signal that a child lacks is no evidence either way."""
    train, test = trial.split
    entries = [*models, CHOICE] if len(models) > 1 else list(models)
    totals = {name: np.zeros(test.size) for name in (entries if nested else models)}
    by_signal: dict[str, FloatArray] = {}
    selected: dict[str, tuple[str, ...]] = {}
    for signal, part in data.by_signal().items():
        has = part.recorded
        split = Split(train[has[train]], test[has[test]])
        by_signal[signal] = np.full(test.size, np.nan)
        fewest = np.bincount(data.affected[split.train], minlength=2).min()
        if split.test.size and fewest >= _FEWEST_TO_FIT:
            fold = _run(recipe, part, replace(trial, split=split), models, nested=True)
            by_signal[signal][has[test]] = fold.scores[entries[-1]]
            for name, total in totals.items():
                total[has[test]] += fold.scores[name]
            selected |= {f"{title} for {signal}": each for title, each in fold.selected.items()}
    return Fold(totals, selected if nested else {}, by_signal=by_signal)


def _seed(*place: int) -> int:
    return int(np.random.SeedSequence([len(place), *place]).generate_state(1)[0] >> 1)
