"""What to run on a cohort, and where."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from joblib import parallel_config

from neurodx_core.errors import NeuroDxError
from neurodx_core.learning.dataset import Dataset
from neurodx_core.learning.models import model_named
from neurodx_core.learning.recipes.catalogue import recipe_named
from neurodx_core.learning.recipes.recipe import Recipe

FEWEST_IN_A_GROUP = 10
MAX_REPEATS = 1000
_CONNECT_S = 5


@dataclass(frozen=True)
class Plan:
    """Anything left out takes the recipe's default."""

    recipe: str = "recommended"
    models: Sequence[str] = ()
    folds: int | None = None
    repeats: int | None = None
    seed: int = 0
    jobs: int = -1
    """Processes to fit with; -1 is one for each core. It never changes a result."""
    scheduler: str | None = None
    """The address of a Dask scheduler. The measures and labels are sent to its workers."""

    def __post_init__(self) -> None:
        if isinstance(self.models, str):
            object.__setattr__(self, "models", (self.models,))
        self.chosen_models()
        if self.folds is not None and self.folds < 2:
            raise NeuroDxError(f"{self.folds} folds cannot validate anything. Give 2 or more.")
        if self.repeats is not None and not 1 <= self.repeats <= MAX_REPEATS:
            raise NeuroDxError(f"Give from 1 to {MAX_REPEATS:,} repeats, not {self.repeats}.")
        if self.seed < 0:
            raise NeuroDxError(f"{self.seed} cannot be a seed. Give a whole number, 0 or more.")
        if self.jobs < 1 and self.jobs != -1:
            raise NeuroDxError(f"Give 1 or more jobs, or -1 for every core, not {self.jobs}.")

    def chosen_recipe(self) -> Recipe:
        return recipe_named(self.recipe)

    def chosen_models(self) -> tuple[str, ...]:
        default = self.chosen_recipe().models
        return tuple(dict.fromkeys(map(model_named, self.models))) or default

    @contextmanager
    def workers(self) -> Iterator[None]:
        """Send joblib's work to the scheduler, if there is one."""
        if self.scheduler is None:
            yield
            return
        try:
            from distributed import Client
        except ImportError:
            raise NeuroDxError(
                'A scheduler needs Dask. Install it with: pip install ".[dask]"'
            ) from None
        try:
            client = Client(self.scheduler, timeout=_CONNECT_S)  # type: ignore[no-untyped-call]
        except (OSError, ValueError):
            raise NeuroDxError(
                f"No Dask scheduler answers at {self.scheduler}. Check that it is running."
            ) from None
        with client, parallel_config(backend="dask"):
            yield


def check_groups(data: Dataset, folds: int | None, fewest_typical: int = FEWEST_IN_A_GROUP) -> None:
    typical, affected = np.bincount(data.affected, minlength=2).tolist()
    if not typical or not affected:
        raise NeuroDxError(
            f"All {len(data)} children are {'typical' if typical else 'affected'}: there is one "
            "class only. Check the label column and which label is the positive one."
        )
    if typical < fewest_typical or affected < FEWEST_IN_A_GROUP:
        raise NeuroDxError(
            f"There are too few children: {typical} typical and {affected} affected. At least "
            f"{fewest_typical} typical and {FEWEST_IN_A_GROUP} affected are needed."
        )
    if folds and folds > min(typical, affected):
        raise NeuroDxError(
            f"The smaller group has {min(typical, affected)} children, too few for {folds} folds. "
            "Give fewer folds."
        )
