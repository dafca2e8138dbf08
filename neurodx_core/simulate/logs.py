"""Simulated logs as plain tables. Every row carries the mark, so excerpts keep it."""

import csv
import io
import math
from collections.abc import Iterable, Sequence

import numpy as np

from neurodx_core.recordings import FloatArray


def samples_csv(columns: dict[str, FloatArray], decimals: Sequence[int] = ()) -> bytes:
    """Many rows of numbers, blank where one is missing. Without `decimals` they are whole."""
    rows = np.column_stack(list(columns.values()))
    line = "".join(f"%.{n}f," for n in decimals or [0] * len(columns)) + "1\n"
    body = line * len(rows) % tuple(rows.ravel().tolist())
    return f"{','.join(columns)},simulated\n{body.replace('nan', '')}".encode()


def rows_csv(header: Sequence[str], rows: Iterable[Sequence[str | float]]) -> bytes:
    """A few rows of text and numbers, blank where a number is missing."""
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    table.writerow([*header, "simulated"])
    table.writerows([*map(_cell, row), 1] for row in rows)
    return text.getvalue().encode()


def _cell(value: str | float) -> str:
    if isinstance(value, str):
        return value
    return "" if math.isnan(value) else f"{round(value, 3):.10g}"
