"""Run a plan's trials where the plan says, and tell the user how far they are."""

from collections.abc import Iterator, Sequence

from neurodx_core.lab.plans import Plan
from neurodx_core.lab.progress import Progress
from neurodx_core.learning.dataset import Dataset
from neurodx_core.learning.recipes.recipe import Recipe
from neurodx_core.learning.validation import Done, Trial, run_trials

_STARTING = "Starting the models, which compile on their first use"


def validate(
    recipe: Recipe, data: Dataset, trials: Sequence[Trial], plan: Plan, progress: Progress
) -> Iterator[list[Done]]:
    """All that has finished, again and again. Stop iterating to cancel."""
    done: list[Done] = []
    progress(_STARTING, 0, 1)
    with plan.workers():
        for chunk in run_trials(
            recipe, data, trials, plan.chosen_models(), nested=recipe.nested, jobs=plan.jobs
        ):
            done = [*done, *chunk]
            progress("Validating folds", len(done), len(trials))
            yield done
