"""A comparison's results. They are summaries, so they can be saved and shared."""

from typing import Literal

from neurodx_core.learning.performance import Performance, Reliability
from neurodx_core.stored import Stored

CHOICE = "nested choice"
"""The entry that picks among the other models within each training set."""
CHOSEN_MODEL = "Model"
"""Begins the titles in `Report.selected` under which that entry's picks are counted."""


class Operating(Stored):
    """Sensitivity and specificity at each threshold on the score, averaged over repeats.

    Thresholds rise, from one that flags everyone to one that flags no one, and include 0.
    """

    thresholds: tuple[float, ...]
    sensitivity: tuple[float, ...]
    specificity: tuple[float, ...]


class LetterFigures(Stored):
    """Single letters, where a child's result is their majority vote."""

    accuracy: float
    recall: float
    precision: float | None


class Entry(Stored):
    """One row of the leaderboard."""

    name: str
    figures: Performance
    auc_sd: float | None
    """From repeat to repeat."""
    operating: Operating
    reliability: tuple[Reliability, ...]
    by_age: dict[str, Performance]
    by_sex: dict[str, Performance]
    across_batches: Performance | None = None
    letters: LetterFigures | None = None


class Difference(Stored):
    """`first` less `second` in balanced accuracy, by a t-test corrected for overlapping folds."""

    first: str
    second: str
    mean: float
    low: float
    high: float
    p: float


class SizeCurve(Stored):
    """Balanced accuracy over children against the number of measures."""

    name: str
    sizes: tuple[int, ...]
    balanced_accuracy: tuple[float, ...]
    letter_accuracy: tuple[float, ...] | None = None


class Box(Stored):
    """One measure by group: the 5th, 25th, 50th, 75th and 95th percentiles."""

    name: str
    auc: float
    typical: tuple[float, float, float, float, float]
    affected: tuple[float, float, float, float, float]


class Evolved(Stored):
    """One run of feature construction on the whole cohort, as an illustration only."""

    formulas: tuple[str, ...]
    """In the names of the measures, which enter as z-scores."""
    best_error: tuple[float, ...]
    """Mean squared training error, by generation."""
    xs: tuple[float, ...]
    ys: tuple[float, ...]
    scores: tuple[tuple[float, ...], ...]
    """On the plane of the two features, a row for each of `ys`. The boundary is at 0."""
    children: tuple[tuple[float, float, bool], ...] = ()
    """Each child's two features and label. Left out of anything that is saved."""


class Finding(Stored):
    """One result of the audit."""

    subject: Literal["age", "sex", "batch", "data loss", "column", "children", "across batches"]
    confound: bool
    """Whether it could explain the models' results."""
    message: str
    auc: float | None = None
    """Of a baseline that knows only this subject."""


class Report(Stored):
    """Everything that is known about a comparison so far."""

    cohort: str
    simulated: bool
    children: int
    affected: int
    measures: int
    recipe: str
    folds: int | None
    """None when one child is left out at a time."""
    repeats: int
    """Those finished. It is below `repeats_asked` while a run goes on, or if it was cancelled."""
    repeats_asked: int
    seed: int
    notes: tuple[str, ...]
    entries: tuple[Entry, ...]
    """The highest AUC first."""
    differences: tuple[Difference, ...]
    """Every pair, in the order of `entries`."""
    audit: tuple[Finding, ...]
    selected: dict[str, dict[str, float]]
    """By way of selecting, the share of folds in which each measure was chosen."""
    sizes: tuple[SizeCurve, ...]
    boxes: tuple[Box, ...]
    """The measures that part the groups best, best first."""
    evolved: Evolved | None = None
    labels: dict[str, str]
    """For the measures that are named above: a label to show, with its unit."""

    def shareable(self) -> "Report":
        """Without the one part that shows single children."""
        evolved = self.evolved and self.evolved.model_copy(update={"children": ()})
        return self.model_copy(update={"evolved": evolved})
