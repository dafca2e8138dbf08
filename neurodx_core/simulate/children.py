"""Simulated children with their files, alone or as a cohort."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from neurodx_core.children import Child, Sex
from neurodx_core.errors import NeuroDxError
from neurodx_core.protocols import Protocol
from neurodx_core.readers.files import File
from neurodx_core.simulate.sittings import sitting_of

_RECORDED = {"gaze": 309 / 435, "heart": 181 / 435}
"""The shares of the children who had each signal in the study of the serious game."""
_WHOLE = 4
"""The first children of a cohort have every signal."""


@dataclass(frozen=True)
class SimulatedChild:
    """A child who does not exist, and the files of one sitting."""

    child: Child
    affected: bool
    files: tuple[File, ...]


@dataclass(frozen=True)
class Example:
    """A child who comes out the same every time."""

    title: str
    """Its first word gives the child's code, so no two of a protocol's titles may share one."""
    age_years: float
    affected: bool
    seed: int

    def simulate(self, protocol: str | Protocol, sex: Sex | None = None) -> SimulatedChild:
        """The child, with files for that protocol."""
        code = f"example-{self.title.split()[0].lower()}"
        age_years, affected = self.age_years, self.affected
        return simulate_child(
            protocol, age_years=age_years, affected=affected, seed=self.seed, code=code, sex=sex
        )


EXAMPLES: dict[str, tuple[Example, ...]] = {
    "handwriting": (
        Example("Typical writer", 10.5, affected=False, seed=111),
        Example("Struggling writer", 9.5, affected=True, seed=58),
        Example("Borderline writer", 12.5, affected=True, seed=29),
    ),
    "cursive-l": (
        Example("Typical adolescent", 16.0, affected=False, seed=2),
        Example("Slowed adolescent", 15.5, affected=True, seed=8),
    ),
    "drawings": (
        Example("Typical child", 10.0, affected=False, seed=79),
        Example("Struggling child", 8.5, affected=True, seed=96),
    ),
    "serious-game": (
        Example("Typical child", 8.0, affected=False, seed=5),
        Example("Struggling child", 7.5, affected=True, seed=2),
    ),
    "dyslexia-game": (
        Example("Typical player", 10.0, affected=False, seed=4),
        Example("Struggling player", 9.0, affected=True, seed=7),
    ),
    "attention": (
        Example("Attentive boy", 10.5, affected=False, seed=5),
        Example("Inattentive boy", 9.5, affected=True, seed=6),
    ),
    "fruit-game": (
        Example("Attentive player", 8.5, affected=False, seed=2),
        Example("Distracted player", 8.0, affected=True, seed=1),
    ),
    "reading": (
        Example("Typical reader", 9.5, affected=False, seed=7),
        Example("Struggling reader", 9.5, affected=True, seed=4),
    ),
}
"""The children behind "Try an example", by protocol name."""


def simulate_child(
    protocol: str | Protocol,
    *,
    age_years: float,
    affected: bool,
    seed: int,
    code: str,
    sex: Sex | None = None,
    with_gaps: bool = False,
) -> SimulatedChild:
    """One child. The same arguments give the same files. Sex has no effect on them.

    `with_gaps` leaves out gaze or heart rate as often as a real study loses them.
    """
    sitting, rng = sitting_of(protocol), _generator(seed)
    drawn: Sex = "F" if rng.random() < 0.5 else "M"
    child, made = Child(age_years, sex or drawn, code), sitting(age_years, affected, rng)
    files = tuple(
        File(f"{code}-{name}-simulated.csv", data)
        for name, data in made.items()
        if not with_gaps or len(made) == 1 or rng.random() < _RECORDED.get(name, 1)
    )
    return SimulatedChild(child, affected, files)


def simulate_cohort(
    protocol: str | Protocol,
    n: int,
    *,
    ages: tuple[float, float],
    seed: int,
    sex: Sex | None = None,
) -> Iterator[SimulatedChild]:
    """`n` children, every second one affected, aged from `ages[0]` up to but not `ages[1]`."""
    sitting_of(protocol)
    youngest, oldest = (Child(age).age_years for age in ages)
    if n < 1:
        raise NeuroDxError(f"A cohort cannot have {n} children. Ask for 1 or more.")
    if youngest > oldest:
        raise NeuroDxError(f"Ages cannot run from {youngest:g} to {oldest:g}. Swap them.")
    rng = _generator(seed)
    return (
        simulate_child(
            protocol,
            age_years=max(youngest, int(100 * rng.uniform(youngest, oldest)) / 100),
            affected=index % 2 == 1,
            seed=int(rng.integers(2**63)),
            code=f"sim{index + 1:03d}",
            sex=sex,
            with_gaps=index >= _WHOLE,
        )
        for index in range(n)
    )


def _generator(seed: int) -> np.random.Generator:
    if seed < 0:
        raise NeuroDxError(f"{seed} cannot be a seed. Give a whole number, 0 or more.")
    return np.random.default_rng(seed)
