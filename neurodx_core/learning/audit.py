"""Could something other than the children's performance explain a result?"""

from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np

from neurodx_core.learning.dataset import Dataset, TextArray
from neurodx_core.learning.performance import Estimate, performance
from neurodx_core.learning.recipes.recipe import stratified
from neurodx_core.learning.report import Entry, Finding
from neurodx_core.learning.steps import SignedLogistic
from neurodx_core.recordings import FloatArray

Subject = Literal["age", "sex", "batch", "data loss"]

_REPEATS = 3
_NOTABLE_AUC = 0.6
_NOTABLE_FALL = 0.05
_MOST_BATCHES = 50
_ADVICE = {
    "age": "The groups differ in age. Age norms allow for part of that; better match them.",
    "sex": "The groups differ in sex, and a model may have learnt that. Read the results by sex.",
    "batch": "Cases and typical children were recorded in different batches, so whatever differs "
    "between sittings can pass for the condition. Trust the figures across batches more.",
    "data loss": "One group lost more data, and a model may have learnt the loss, not the child.",
}


def baselines(data: Dataset, seed: int) -> Iterator[Finding]:
    """Models that know one thing about a child, and nothing that the child did."""
    missing = np.isnan(data.values).mean(axis=1)[:, None]
    ages = _standard(data.age_years[:, None])
    known: dict[Subject, FloatArray | None] = {
        "age": np.hstack([ages, _standard(ages**2)]) if data.has_ages else None,
        "sex": _indicators(data.sex),
        "batch": _indicators(data.batch),
        "data loss": _standard(missing if data.loss is None else np.hstack([missing, data.loss])),
    }
    for subject, X in known.items():
        if X is None:
            message = f"The cohort gives no {subject}, so that could not be checked."
            yield Finding(subject=subject, confound=False, message=message)
        elif not np.ptp(X, axis=0).any():
            message = f"The children do not differ in {subject}."
            yield Finding(subject=subject, confound=False, message=message, auc=0.5)
        else:
            yield _judged(subject, _baseline(data, X, seed))


def fall_across_batches(data: Dataset, entries: Sequence[Entry], splits: int) -> Iterator[Finding]:
    """How the leading model fares in batches that it never saw."""
    best = entries[0]
    if best.across_batches:
        within, across = best.figures.auc.value, best.across_batches.auc.value
        falls = within - across >= _NOTABLE_FALL
        verdict = "Part of its result may be the batches." if falls else "Its result holds up."
        message = (
            f"On held-out batches, {best.name} has an AUC of {across:.2f}, against {within:.2f} in "
            f"cross-validation. {verdict}"
        )
        yield Finding(subject="across batches", confound=falls, message=message, auc=across)
    elif not splits and len(set(data.batch) - {""}) > 1:
        message = (
            "Too few batches can be held out and leave both groups to fit on, so the condition "
            "cannot be told from the batch. Record both groups in more than one batch."
        )
        yield Finding(subject="across batches", confound=True, message=message)


def _baseline(data: Dataset, X: FloatArray, seed: int) -> Estimate:
    scores = np.empty((_REPEATS, len(data)))
    for repeat, row in enumerate(scores):
        for train, test in stratified(data, np.arange(len(data)), 5, seed + repeat):
            model = SignedLogistic(C=1).fit(X[train], data.affected[train])
            row[test] = model.decision_function(X[test])
    return performance(scores, data.affected).auc


def _judged(subject: Subject, found: Estimate) -> Finding:
    confound = found.value >= _NOTABLE_AUC and found.low > 0.5
    verdict = (
        f"That could explain the result. {_ADVICE[subject]}" if confound else "That is no concern."
    )
    message = f"{subject.capitalize()} alone gives an AUC of {found.value:.2f}. {verdict}"
    return Finding(subject=subject, confound=confound, message=message, auc=found.value)


def _indicators(groups: TextArray) -> FloatArray | None:
    names, counts = np.unique(groups[groups != ""], return_counts=True)
    largest = names[np.argsort(-counts, kind="stable")[:_MOST_BATCHES]]
    return (groups[:, None] == largest).astype(float) if names.size else None


def _standard(X: FloatArray) -> FloatArray:
    """Scaling uses no label, so it may see every child. A missing value becomes the mean."""
    known = np.ma.masked_invalid(X)
    return np.asarray(((known - known.mean(axis=0)) / known.std(axis=0)).filled(0.0))
