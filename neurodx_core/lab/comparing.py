"""Compare models on a cohort, with a first leaderboard early and a better one as repeats finish."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from neurodx_core.lab.cohorts import Cohort, as_cohort
from neurodx_core.lab.plans import Plan, check_groups
from neurodx_core.lab.progress import Progress, silently
from neurodx_core.lab.validating import validate
from neurodx_core.learning import audit, leaderboard, overview
from neurodx_core.learning.dataset import Dataset
from neurodx_core.learning.report import Evolved, Report
from neurodx_core.learning.validation import Done, Trial, across_batches, repeated
from neurodx_core.learning.workers import one_thread
from neurodx_core.protocols import PROTOCOLS
from neurodx_core.readers.cohort_sources import CohortSource

_FEWEST_SCORED = 3
_REPORTING_SHARE = 0.1
"""Of the time, at most this much goes on reports along the way."""


def compare(
    cohort: Cohort | CohortSource, plan: Plan | None = None, *, progress: Progress = silently
) -> Report:
    """Validate each model on the cohort, and audit the result."""
    cohort = as_cohort(cohort, progress=progress)
    return deque(comparisons(cohort, plan or Plan(), progress, interim=False), maxlen=1)[0]


def comparisons(
    cohort: Cohort, plan: Plan, progress: Progress = silently, *, interim: bool = True
) -> Iterator[Report]:
    """Reports on what has run so far. The last is the whole; stop iterating to cancel."""
    progress("Auditing the cohort", 0, 1)
    comparison = _Comparison(cohort, plan)
    evolved, due = None, 0.0
    steps = validate(comparison.recipe, comparison.data, comparison.trials, plan, progress)
    for step, done in enumerate(steps):
        last = len(done) == len(comparison.trials)
        if "fc2rbf" in plan.chosen_models() and not evolved and (last or step):
            progress("Evolving formulas to show", len(done), len(comparison.trials))
            with one_thread():
                evolved = overview.evolved(comparison.data, comparison.labels, plan.seed)
        if last or (interim and time.monotonic() > due and comparison.has_scored(done)):
            start = time.monotonic()
            report = comparison.report(done, evolved)
            due = start + (time.monotonic() - start) / _REPORTING_SHARE
            yield report


class _Comparison:
    """What stays the same while a comparison runs."""

    def __init__(self, cohort: Cohort, plan: Plan) -> None:
        self.cohort, self.seed = cohort, plan.seed
        self.recipe = plan.chosen_recipe()
        self.data: Dataset = cohort.data.with_measures(cohort.inputs)
        label = {each.name: each.label for each in cohort.protocol.measures}
        self.labels = [label[name] for name in self.data.names]
        self.folds = plan.folds or self.recipe.folds
        self.repeats = plan.repeats or self.recipe.repeats
        check_groups(self.data, self.folds)
        self.notes = self.recipe.notes(self.data)
        if not self.data.has_ages:
            self.notes.append("The cohort gives no ages, so z-scores make no allowance for age.")

        within = repeated(self.recipe, self.data, self.folds, self.repeats, plan.seed)
        self.across = across_batches(self.data, plan.seed)
        self.per_repeat = len(within) // self.repeats
        self.trials: list[Trial] = [
            *within[: self.per_repeat],
            *self.across,
            *within[self.per_repeat :],
        ]
        with one_thread():
            self.baselines = list(audit.baselines(self.data, plan.seed))
            self.boxes = overview.boxes(self.data)
            self.size_curve = overview.size_curve(self.data, plan.seed)

    def has_scored(self, done: Sequence[Done]) -> bool:
        tested = np.concatenate([trial.split.test for trial, _ in done])
        return bool(np.bincount(self.data.affected[tested], minlength=2).min() >= _FEWEST_SCORED)

    def report(self, done: Sequence[Done], evolved: Evolved | None) -> Report:
        """A repeat counts once it is whole, except for the first."""
        data = self.data
        within = [each for each in done if each[0].held_out is None]
        across = [each for each in done if each[0].held_out is not None]
        repeats = len(within) // self.per_repeat
        within = within[: max(repeats, 1) * self.per_repeat]
        entries = leaderboard.entries(
            data, within, across if len(across) == len(self.across) else []
        )
        selected = leaderboard.selected(within)
        named = {*chain(*selected.values()), *(box.name for box in self.boxes)}
        measures = (*PROTOCOLS["cursive-l"].measures, *self.cohort.protocol.measures)
        return Report(
            cohort=self.cohort.name,
            simulated=self.cohort.simulated,
            children=len(data),
            affected=data.affected.sum(),
            measures=len(
                data.letters.names if data.letters and within[0][1].letters_flagged else data.names
            ),
            recipe=self.recipe.name,
            folds=self.folds,
            repeats=repeats,
            repeats_asked=self.repeats,
            seed=self.seed,
            notes=self.notes,
            entries=entries,
            differences=leaderboard.differences(data, within, [each.name for each in entries]),
            audit=(
                *self.baselines,
                *audit.fall_across_batches(data, entries, len(self.across)),
                *self.cohort.findings,
            ),
            selected=selected,
            sizes=leaderboard.letter_sizes(data, within) or [self.size_curve],
            boxes=self.boxes,
            evolved=evolved,
            labels={each.name: each.title for each in measures if each.name in named},
        )
