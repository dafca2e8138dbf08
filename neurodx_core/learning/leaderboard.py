"""From finished trials to a leaderboard's entries and what goes with them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy.special import stdtr, stdtrit

from neurodx_core.learning import subgroups
from neurodx_core.learning.calibration import balanced_weights
from neurodx_core.learning.dataset import Dataset
from neurodx_core.learning.performance import auc, performance, reliability
from neurodx_core.learning.report import Difference, Entry, LetterFigures, Operating, SizeCurve
from neurodx_core.learning.validation import Done, by_round
from neurodx_core.recordings import BoolArray, FloatArray

_THRESHOLDS = 101
_PAPERS_SIZE = 3
_ROUNDING = 1e-12


def entries(data: Dataset, within: Sequence[Done], across: Sequence[Done]) -> list[Entry]:
    """The highest AUC first."""
    found = []
    for name in within[0][1].scores:
        scores = by_round(within, name, len(data))
        aucs = [auc(row, data.affected) for row in scores]
        held_out = by_round(across, name, len(data)) if across else None
        found.append(
            Entry(
                name=name,
                figures=performance(scores, data.affected),
                auc_sd=np.std(aucs, ddof=1) if len(aucs) > 1 else None,
                operating=_operating(scores, data.affected),
                reliability=reliability(scores, data.affected),
                by_age=subgroups.by_age(data, scores),
                by_sex=subgroups.by_sex(data, scores),
                across_batches=None if held_out is None else performance(held_out, data.affected),
                letters=_letters(data, within, name),
            )
        )
    return sorted(found, key=lambda entry: -entry.figures.auc.value)


def differences(data: Dataset, done: Sequence[Done], names: Sequence[str]) -> list[Difference]:
    """Nadeau and Bengio's test, which widens the variance since training sets overlap."""
    if len(done) < 2:
        return []
    tested = np.concatenate([trial.split.test for trial, _ in done])
    sizes = np.array([trial.split.test.size for trial, _ in done])
    truth = data.affected[tested]
    folds = sum(trial.round == 0 for trial, _ in done)
    overlap = 1 / len(done) + 1 / max(folds - 1, 1)  # the second is tested over trained children
    weights, by_child, by_fold = balanced_weights(truth), {}, {}
    for name in names:
        right = (np.concatenate([fold.scores[name] for _, fold in done]) > 0) == truth
        by_child[name] = right * weights
        by_fold[name] = np.add.reduceat(by_child[name], np.cumsum(sizes) - sizes) / sizes.mean()
    found = []
    for first, second in combinations(names, 2):
        gap = by_fold[first] - by_fold[second]
        variance = gap.var(ddof=1)
        if variance < _ROUNDING:  # a few folds can agree by chance, while their children do not
            variance = np.var(by_child[first] - by_child[second]) / sizes.mean()
        mean, error = gap.mean(), max(np.sqrt(overlap * variance), _ROUNDING)
        margin = stdtrit(gap.size - 1, 0.975) * error
        low, high = max(mean - margin, -1), min(mean + margin, 1)
        p = 2 * stdtr(gap.size - 1, -abs(mean) / error)
        found.append(Difference(first=first, second=second, mean=mean, low=low, high=high, p=p))
    return found


def selected(done: Sequence[Done]) -> dict[str, dict[str, float]]:
    """The share of folds that chose each measure, the most chosen first."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for _, fold in done:
        for title, names in fold.selected.items():
            counts[title].update(names)
    return {
        title: {name: n / len(done) for name, n in count.most_common()}
        for title, count in counts.items()
    }


def letter_sizes(data: Dataset, done: Sequence[Done]) -> list[SizeCurve]:
    """A fold that had fewer measures to choose from goes on with all that it had."""
    curves = []
    for name in done[0][1].letters_flagged:
        flagged, truth = _flagged(data, done, name)
        right = np.where(truth, flagged, 1 - flagged)
        votes = (right > 0.5) + (right == 0.5) / 2
        curves.append(
            SizeCurve(
                name=name,
                sizes=range(1, len(right) + 1),
                balanced_accuracy=(votes @ balanced_weights(truth) / truth.size).tolist(),
                letter_accuracy=right.mean(axis=1).tolist(),
            )
        )
    return curves


def _flagged(data: Dataset, done: Sequence[Done], name: str) -> tuple[FloatArray, BoolArray]:
    tables = [fold.letters_flagged[name] for _, fold in done]
    sizes = np.arange(max(map(len, tables)))
    flagged = np.hstack([table[np.minimum(sizes, len(table) - 1)] for table in tables])
    return flagged, data.affected[np.concatenate([trial.split.test for trial, _ in done])]


def _letters(data: Dataset, done: Sequence[Done], name: str) -> LetterFigures | None:
    """Every child has as many letters, so shares of a child's letters add up."""
    if name not in done[0][1].letters_flagged:
        return None
    table, truth = _flagged(data, done, name)
    flagged = table[:_PAPERS_SIZE][-1]
    return LetterFigures(
        accuracy=np.where(truth, flagged, 1 - flagged).mean(),
        recall=flagged[truth].mean(),
        precision=flagged[truth].sum() / flagged.sum() if flagged.any() else None,
    )


def _operating(scores: FloatArray, affected: BoolArray) -> Operating:
    scored = np.isfinite(scores)
    cases, others = (np.sort(scores[scored & (affected == group)]) for group in (True, False))
    inner = np.quantile(scores[scored], np.linspace(0, 1, _THRESHOLDS)[1:-1]).round(3)
    ends = (min(cases[0], others[0], 0) - 1, max(cases[-1], others[-1], 0) + 1)
    thresholds = np.unique(np.r_[np.round(ends), 0, inner])
    under = [np.searchsorted(each, thresholds, "right") / each.size for each in (cases, others)]
    return Operating(
        thresholds=thresholds.tolist(),
        sensitivity=(1 - under[0]).round(4).tolist(),
        specificity=under[1].round(4).tolist(),
    )
