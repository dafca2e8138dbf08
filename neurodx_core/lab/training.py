"""From a labelled cohort to a screener, with the choice of its model inside the validation."""

import math
from collections import deque
from functools import partial
from itertools import combinations

import numpy as np

from neurodx_core.errors import NeuroDxError
from neurodx_core.lab.cohorts import Cohort, as_cohort
from neurodx_core.lab.describing import describe, norms_of, only_sex, with_warnings
from neurodx_core.lab.plans import FEWEST_IN_A_GROUP, Plan, check_groups
from neurodx_core.lab.progress import Progress, silently
from neurodx_core.lab.validating import validate
from neurodx_core.learning import subgroups
from neurodx_core.learning.calibration import Calibration, fit_calibration
from neurodx_core.learning.dataset import MOST_MISSING, Dataset
from neurodx_core.learning.export import kept_columns, portable
from neurodx_core.learning.performance import performance, reliability
from neurodx_core.learning.portable import Linear
from neurodx_core.learning.recipes.direct import AsScreener
from neurodx_core.learning.report import CHOICE
from neurodx_core.learning.validation import (
    Done,
    across_batches,
    by_round,
    choose,
    repeated,
)
from neurodx_core.learning.workers import one_thread
from neurodx_core.norms.reference import share_outside
from neurodx_core.readers.cohort_sources import CohortSource
from neurodx_core.recordings import BoolArray, FloatArray
from neurodx_core.screening.card import Card
from neurodx_core.screening.description import Description
from neurodx_core.screening.model import Combined, Model, joined
from neurodx_core.screening.screener import Screener

FEWEST_TYPICAL = 20
FOLDS, REPEATS = 10, 3
_OLDEST_YEARS = 25


def train(
    cohort: Cohort | CohortSource,
    plan: Plan | None = None,
    *,
    title: str = "My screener",
    condition: str = "the condition",
    progress: Progress = silently,
) -> Screener:
    """Fit norms and the best of the plan's models, and validate all of that on unseen children."""
    plan = plan or Plan()
    cohort = trainable(as_cohort(cohort, progress=progress), plan)
    return fit_screener(describe(cohort, title, condition), cohort, plan, progress)


def trainable(cohort: Cohort, plan: Plan) -> Cohort:
    """The children whom a screener is fitted on. Raises NeuroDxError if they cannot make one."""
    cohort = cohort.of_sex(only_sex(cohort.data))
    check_groups(cohort.data, plan.folds or FOLDS, FEWEST_TYPICAL)
    if not cohort.data.has_ages:
        raise NeuroDxError(
            f"A screener compares with age peers. Add a column 'age' to {cohort.name}."
        )
    if (usual := np.median(cohort.data.age_years)) > _OLDEST_YEARS:
        raise NeuroDxError(
            f"The usual age in {cohort.name} is {usual:.0f}. A screener is for children, with ages "
            "in years; write months as '114 months'."
        )
    return cohort


def fit_screener(
    about: Description, cohort: Cohort, plan: Plan, progress: Progress = silently
) -> Screener:
    """The screener that `about` describes."""
    recipe, models = AsScreener(plan.chosen_recipe()), plan.chosen_models()
    data = cohort.data.with_measures(about.inputs or cohort.inputs)
    folds, repeats = plan.folds or FOLDS, plan.repeats or REPEATS
    batches = across_batches(data, plan.seed)
    trials = [*repeated(recipe, data, folds, repeats, plan.seed), *batches]
    [done] = deque(validate(recipe, data, trials, plan, progress), maxlen=1)

    entry, count = CHOICE if len(models) > 1 else models[0], folds * repeats
    within, across, cautious = _unseen(done[:count], done[count:], entry, len(data))
    parts = data.by_signal()
    sets = _signal_sets(
        {signal: _unseen(done[:count], done[count:], signal, len(data))[2] for signal in parts},
        data.affected,
    )
    card = Card(
        candidates=models,
        folds=folds,
        repeats=repeats,
        cross_validated=performance(within, data.affected),
        by_age=subgroups.by_age(data, within),
        by_sex=subgroups.by_sex(data, within),
        across_batches=None if across is None else performance(across, data.affected),
        by_batch={
            str(each.held_out): performance(cautious[[each.round]], data.affected)
            for each in batches
        },
        by_signals={name: performance(scores, data.affected) for name, scores in sets.items()},
        reliability=reliability(cautious, data.affected),
        outside_norms=share_outside(
            cohort.inputs,
            cohort.data.with_measures(cohort.inputs).values[~data.affected],
            data.age_years[~data.affected],
        ),
    )
    progress("Fitting the screener", 0, 1)
    fit = partial(_final_model, recipe, models=models, seed=plan.seed)
    model: Model | Combined
    with one_thread():
        if parts:
            fitted = {
                signal: fit(part.of_children(part.recorded), unseen=sets[signal][:, part.recorded])
                for signal, part in parts.items()
            }
            together = {n: _calibration(sets[n], data.affected) for n in sets if n not in parts}
            model = Combined(parts=fitted, together=together)
        else:
            model = fit(data, unseen=cautious)
    about = about.model_copy(update={"usually_missing": _usually_missing(data, model)})
    if about.local:
        about = with_warnings(about, data, card, model)
    return Screener(about, norms_of(cohort, local=about.local), model, card)


def _unseen(
    crossed: list[Done], held_out: list[Done], name: str, children: int
) -> tuple[FloatArray, FloatArray | None, FloatArray]:
    """Scores from cross-validation, from held-out batches if any, and the more cautious ones."""
    within = by_round(crossed, name, children)
    if not held_out:
        return within, None, within
    across = by_round(held_out, name, children)
    # Models fitted on fewer children score on another scale than the one to be calibrated.
    return within, across, across * np.nanstd(within) / max(np.nanstd(across), 1e-12)


def _signal_sets(scores: dict[str, FloatArray], affected: BoolArray) -> dict[str, FloatArray]:
    """The summed scores of each set of signals that enough children of both groups have."""
    sets = {}
    for size in range(len(scores), 0, -1):
        for signals in combinations(scores, size):
            total = np.sum([scores[signal] for signal in signals], axis=0)
            fewest = np.bincount(affected[np.isfinite(total).any(axis=0)], minlength=2).min()
            if fewest >= (FEWEST_IN_A_GROUP if size > 1 else 2):
                sets[joined(signals)] = total
            elif size == 1:
                raise NeuroDxError(
                    f"Too few batches have {signals[0]} to validate it. Leave that signal out."
                )
    return sets


def _usually_missing(data: Dataset, model: Model | Combined) -> float:
    shares = []
    for part in [model] if isinstance(model, Model) else model.parts.values():
        own = data.with_measures(part.inputs)
        missing = np.isnan(own.values).mean(axis=1)
        shares.append(np.quantile(missing if part is model else missing[own.recorded], 0.95))
    return min(math.ceil(100 * max(shares)) / 100, MOST_MISSING)


def _final_model(
    recipe: AsScreener, data: Dataset, models: tuple[str, ...], seed: int, unseen: FloatArray
) -> Model:
    """What each fold did, done on every child, and calibrated on the scores of unseen children."""
    everyone = np.arange(len(data))
    choice = choose(recipe, data, everyone, models, seed)
    steps, fitted = recipe.fit(data, everyone, [choice.best], seed)
    form = portable(fitted[choice.best], steps.transform(data.X))
    kept, centre, scale = kept_columns(list(steps[1:]) if len(steps) > 1 else [], len(data.names))
    if isinstance(form, Linear) and form.squares is None and any(form.weights):
        used = np.flatnonzero(form.weights)
        form = Linear(intercept=form.intercept, weights=[form.weights[n] for n in used])
        kept, centre, scale = kept[used], centre[used], scale[used]
    return Model(
        name=choice.best,
        inputs=[data.names[n] for n in kept],
        scaling=np.column_stack([centre, scale]).tolist() if centre.any() else None,
        form=form,
        line=choice.lines[choice.best],
        calibration=_calibration(unseen, data.affected),
    )


def _calibration(unseen: FloatArray, affected: BoolArray) -> Calibration:
    scored = np.isfinite(unseen)
    truth = np.broadcast_to(affected, unseen.shape)[scored]
    return fit_calibration(unseen[scored], truth, int(scored.any(axis=0).sum()))
