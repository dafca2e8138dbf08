"""The tour's simulated writers, screened as any child is."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from neurodx_core.screening.library import load_screener
from neurodx_core.screening.result import Result
from neurodx_core.screening.scoring import screen
from neurodx_core.screening.screener import Screener
from neurodx_core.simulate import simulate_child
from neurodx_core.simulate.handwriting import write_page
from neurodx_core.simulate.motor import Motor

PAIR_AGE_YEARS = 9
_PAIR = {"Writes with ease": (False, 111), "Finds writing hard": (True, 58)}
_SEED = 12


class Dial(NamedTuple):
    label: str
    positions: dict[float, str]


class Dials(NamedTuple):
    """Apart from the age, each is a multiple of what is usual at that age."""

    age_years: float = 10
    speed: float = 1
    tremor: float = 1
    pauses: float = 1


DIALS = {
    "age_years": Dial("Age", {age: f"{age} years" for age in range(8, 16)}),
    "speed": Dial(
        "Speed",
        {
            0.4: "Very slow",
            0.55: "Slow",
            0.75: "A bit slow",
            1: "Usual",
            1.3: "Fast",
            1.6: "Racing",
        },
    ),
    "tremor": Dial("Shakiness", {1: "Usual", 1.5: "Slight", 2.5: "Mild", 5: "Clear", 10: "Strong"}),
    "pauses": Dial("Pauses", {0.5: "Few", 1: "Usual", 1.5: "More", 3: "Many", 5: "Constant"}),
}


@cache
def handwriting() -> Screener:
    return load_screener("handwriting")


@cache
def pair() -> dict[str, Result]:
    """Two children of one age, by title."""
    results = {}
    for title, (affected, seed) in _PAIR.items():
        made = simulate_child(
            "handwriting", age_years=PAIR_AGE_YEARS, affected=affected, seed=seed, code="example"
        )
        results[title] = screen(handwriting(), made.files, age=PAIR_AGE_YEARS)
    return results


@lru_cache(maxsize=16)
def dialled(dials: Dials) -> Result:
    """Always the same child, so that only the dials change the result."""
    motor = Motor(speed=dials.speed, tremor=dials.tremor, pauses=dials.pauses)
    page = write_page(dials.age_years, motor, _InStep(_SEED))
    return screen(handwriting(), page, age=dials.age_years)


class _InStep(np.random.Generator):
    """Starts a new stream at each count of stops or lifts.

    In one stream, an extra stop would use up numbers and so change every later letter.
    """

    def __init__(self, seed: int) -> None:
        super().__init__(np.random.PCG64(seed))
        self._seeds = np.random.SeedSequence(seed)

    def poisson(self, lam: Any = 1.0, size: Any = None) -> Any:
        onward, own = self._seeds.spawn(2)
        self.bit_generator.state = np.random.PCG64(onward).state
        return np.random.default_rng(own).poisson(lam, size)
