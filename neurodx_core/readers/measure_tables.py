"""Tables whose columns are ready-made measures."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.cells import SIMULATED as SIMULATED
from neurodx_core.readers.cells import is_simulated
from neurodx_core.readers.files import File
from neurodx_core.readers.headers import read_table
from neurodx_core.readers.tables import Table, key, quote
from neurodx_core.readers.values import parse_flag
from neurodx_core.recordings import FloatArray, MeasureRows

MAX_COLUMNS = 5000


@dataclass(frozen=True, eq=False)
class MeasureColumns:
    """The columns of a table that hold numbers, or yes and no."""

    names: tuple[str, ...]
    values: FloatArray
    text: tuple[str, ...]
    """The other columns, which are left out."""


def measure_columns(table: Table, skipped: Collection[str] = ()) -> MeasureColumns:
    """Every column that the table does not know by name, unless it is among the `skipped` keys."""
    if len(table.header) > MAX_COLUMNS:
        raise NeuroDxError(f"{table.name} has over {MAX_COLUMNS:,} columns, the limit.")
    positions: dict[str, int] = {}
    for n, name in enumerate(table.header):
        if name and n not in table.positions.values() and key(name) not in skipped:
            if name in positions:
                raise NeuroDxError(f"{table.name} has two columns {quote(name)}. Rename one.")
            positions[name] = n
    others = replace(table, positions=positions)
    columns = {name: _numbers(others, name) for name in positions}
    numeric = {name: values for name, values in columns.items() if values is not None}
    values = np.column_stack(list(numeric.values())) if numeric else np.empty((0, 0))
    text = tuple(name for name in columns if name not in numeric)
    return MeasureColumns(tuple(numeric), np.where(np.isinf(values), np.nan, values), text)


def read_measures(file: File, names: Collection[str]) -> MeasureRows:
    """One child's row, in which a column is found whatever its letter case and spacing."""
    table = read_table(file, dict.fromkeys((*names, SIMULATED), ()))
    found = [name for name in names if name in table]
    if not found:
        raise NeuroDxError(
            f"{file.name} has none of this screener's columns, such as {quote(next(iter(names)))}. "
            "Give a table with those headers and one child's row."
        )
    if (rows := len(table.text(found[0]))) != 1:
        raise NeuroDxError(
            f"{file.name} has {rows} rows of measures. Give one row, or screen it as a cohort, "
            "with neurodx screen --cohort."
        )
    columns = [_numbers(table, name) for name in found]
    values = [
        table.numbers(n) if each is None else each for n, each in zip(found, columns, strict=True)
    ]
    marked = SIMULATED in table and bool(parse_flag(table.text(SIMULATED)[0]))
    return MeasureRows(tuple(found), np.column_stack(values), file.name, marked)


def measure_row(table: Table) -> MeasureRows | None:
    """Every number in a table of one row. None for a table that is mostly text."""
    found = measure_columns(table)
    if not found.values.size or len(found.names) <= len(found.text):
        return None
    if (rows := len(found.values)) != 1:
        raise NeuroDxError(
            f"{table.name} has {rows:,} rows of numbers, and no header of a pen, gaze, heart or "
            "game recording. If each row is a child, screen it as a cohort, with "
            "neurodx screen --cohort."
        )
    return MeasureRows(found.names, found.values, table.name, is_simulated(table))


def _numbers(table: Table, column: str) -> FloatArray | None:
    """None for a column of text. A bad cell among numbers is an error, never a missing value."""
    try:
        return table.numbers(column)
    except NeuroDxError:
        cells = table.text(column)
        filled = [cell for cell in cells if cell]
        if all(parse_flag(cell) is not None for cell in set(filled)):
            return np.array([parse_flag(cell) if cell else np.nan for cell in cells], dtype=float)
        numeric = sum(set(cell) <= set("0123456789.,+-−eE ") for cell in filled)
        if numeric > len(filled) / 2 and not all(cell.count("-") > 1 for cell in filled[:5]):
            raise
        return None
