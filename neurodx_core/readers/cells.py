"""Columns that recordings of every kind have: numbers in range, words and marks."""

from collections.abc import Callable, Mapping

import numpy as np

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.numbers import MISSING
from neurodx_core.readers.tables import Table
from neurodx_core.readers.values import parse_flag
from neurodx_core.recordings import FloatArray

MAX_VALUE = 1e20
SIMULATED = "simulated"


def finite(table: Table, column: str) -> FloatArray:
    """Numbers that are safe to calculate with, and NaN for missing cells."""
    values = table.take(column)
    huge = (values > MAX_VALUE) | (values < -MAX_VALUE)
    table.refuse(column, huge, "is too large. Correct it or clear the cell")
    return values


def decoded(
    table: Table, column: str, meaning: Callable[[str], float | None], problem: str
) -> FloatArray:
    """What each cell means, with NaN for a missing one. A cell that means None has the problem."""
    cells, codes = table.categories(column)
    meanings = [np.nan if cell.lower() in MISSING else meaning(cell) for cell in cells]
    if None in meanings:
        table.refuse(column, np.array([each is None for each in meanings])[codes], problem)
    return np.array(meanings, dtype=float)[codes]


def flags(table: Table, column: str, words: Mapping[str, bool] | None = None) -> FloatArray:
    """1 for yes, 0 for no and NaN for a missing cell."""
    problem, own = "is neither yes nor no. Use 1 or 0", words or {}
    if not table.numeric(column):
        return decoded(table, column, lambda cell: own.get(cell.lower(), parse_flag(cell)), problem)
    values = table.numbers(column)
    table.refuse(column, (values != 0) & (values != 1) & ~np.isnan(values), problem)
    return values


def is_simulated(table: Table) -> bool:
    return SIMULATED in table and bool((flags(table, SIMULATED) > 0).any())


def no_samples(name: str) -> NeuroDxError:
    return NeuroDxError(f"{name} has a header and no samples. Export it again.")


def dropped(count: int) -> tuple[str, ...]:
    return (f"Rows with no time dropped: {count}.",) if count else ()
