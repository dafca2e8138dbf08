"""How a measure is declared. Charts, tooltips and the reference page all read the declaration."""

import inspect
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Generic, Self, TypeVar

import numpy as np

from neurodx_core.recordings import FloatArray, Signal

Subject = TypeVar("Subject")
Formula = Callable[[Subject], FloatArray | float]


class Domain(StrEnum):
    """What a measure is about, in a therapist's words."""

    SPEED = "Speed"
    FLUENCY = "Fluency"
    PAUSES = "Pauses"
    SIZE = "Size and shape"
    SPACING = "Spacing"
    REGULARITY = "Regularity"
    SETTLING = "Settling in"
    JOINING = "From l to le"
    ACCURACY = "Accuracy"
    PRESSURE = "Pressure"
    FIXATIONS = "Fixations"
    STEPS = "Steps along the line"
    LOOKING = "Looking"
    HEART = "Heart rate"
    OTHER = "Measures"


class Concern(StrEnum):
    """Which end of a measure's range deserves a closer look."""

    LOW = "low"
    HIGH = "high"
    EITHER = "either"


@dataclass(frozen=True)
class Measure(Generic[Subject]):
    """A named number that is computed from a `Subject`, such as a page's strokes."""

    name: str
    label: str
    unit: str
    domain: str
    """A `Domain`, or one that a game declares."""
    concern: Concern
    meaning: str
    """One plain sentence."""
    definition: str
    """The formula in words, where the meaning does not settle it."""
    formula: Formula[Subject]
    unranked: str | None = None
    """Why shipped norms give this measure no percentile."""
    task: str | None = None
    """The page that it is taken on, in a protocol of several."""
    signal: Signal | None = None
    """What it is taken from, in a protocol of several. Each signal gets a model of its own."""
    optional: bool = False
    """Whether a sound recording may lack it, as it does the time to a look that never came."""

    @property
    def title(self) -> str:
        """Its label with its unit, as for an axis."""
        if not self.unit:
            return self.label
        return (
            f"{self.label}, in {self.unit}" if "(" in self.unit else f"{self.label} ({self.unit})"
        )

    def on(self, task: str, title: str) -> Self:
        """This measure as taken on one page, named and labelled after that page."""
        return replace(self, name=f"{task}_{self.name}", label=f"{title}: {self.label}", task=task)

    def __call__(self, subject: Subject) -> float:
        """The value, or NaN where it is undefined. Values per stroke are averaged."""
        with np.errstate(all="ignore"):
            values = np.asarray(self.formula(subject), dtype=float)
        defined = values[np.isfinite(values)]
        return float(defined.mean()) if defined.size else math.nan


def measure(
    label: str, *, unit: str, domain: Domain, concern: Concern, unranked: str | None = None
) -> Callable[[Formula[Subject]], Measure[Subject]]:
    """Declare a measure. Its docstring gives the meaning, then in a new paragraph the rest."""

    def declare(formula: Formula[Subject]) -> Measure[Subject]:
        parts = inspect.cleandoc(formula.__doc__ or "").partition("\n\n")
        meaning, _, definition = (" ".join(part.split()) for part in parts)
        return Measure(
            formula.__name__, label, unit, domain, concern, meaning, definition, formula, unranked
        )

    return declare


def declared_in(namespace: dict[str, Any]) -> tuple[Measure[Any], ...]:
    """The measures of a module, in the order written."""
    return tuple(value for value in namespace.values() if isinstance(value, Measure))


def in_order(domains: Iterable[str]) -> list[str]:
    """Each once: a game's own as they come, and then those of `Domain` in its order."""
    usual = {each.value: n for n, each in enumerate(Domain)}
    return sorted(dict.fromkeys(domains), key=lambda each: usual.get(each, -1))


def evaluate(measures: Iterable[Measure[Subject]], subject: Subject) -> dict[str, float]:
    """Each measure's value by name."""
    return {each.name: each(subject) for each in measures}
