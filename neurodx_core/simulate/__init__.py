"""Simulated children for demonstrations and tests. Every file they make is marked as simulated."""

from neurodx_core.simulate.children import (
    EXAMPLES,
    Example,
    SimulatedChild,
    simulate_child,
    simulate_cohort,
)
from neurodx_core.simulate.folders import write_cohort

__all__ = [
    "EXAMPLES",
    "Example",
    "SimulatedChild",
    "simulate_child",
    "simulate_cohort",
    "write_cohort",
]
