"""Likely answers, for a form to preselect. No reader uses them."""

from contextlib import suppress

import numpy as np

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.cells import MAX_VALUE, SIMULATED
from neurodx_core.readers.heart import USUAL_BPM
from neurodx_core.readers.layouts import ROLES_OF, UNITS_PER_S, Role, TimeUnit
from neurodx_core.readers.own_tables import roles_by_key
from neurodx_core.readers.tables import Table, key
from neurodx_core.readers.unknown_tables import are_intervals, first_values, is_clock
from neurodx_core.recordings import FloatArray, GazeRecording, GazeUnit, Signal

_STEPS_S = {"pen": (0.0009, 0.1), "gaze": (0.0004, 0.1), "heart": (0.1, 30), "game": (0.3, 300)}
_LENGTHS_S = (0.1, 90.0)


def likely_kind(table: Table, kinds: tuple[Signal, ...]) -> Signal | None:
    """Only where the columns leave one."""
    columns = first_values(table)
    if "game" in kinds and len(columns) < len(table.header):  # Its activities have names.
        return None
    able = [k for k in kinds if k != "game" and (k == "heart") == (len(columns) < 3)]
    return able[0] if len(able) == 1 else None


def likely_columns(table: Table, kind: Signal) -> dict[Role, str]:
    """By header, then by what the values look like, then from left to right."""
    named = [roles_by_key(kind == "game").get(key(cell)) for cell in table.header]
    found = {role: named.index(role) for role in ROLES_OF[kind] if role in named}
    taken = {n for n, cell in enumerate(table.header) if named[n] or key(cell) == SIMULATED}
    free = {n: values for n, values in first_values(table).items() if n not in taken}
    for role in ROLES_OF[kind]:
        fitting = [n for n, values in free.items() if _looks_like(role, values)]
        if role not in found and fitting:
            del free[found.setdefault(role, fitting[0])]
    return {role: table.header[n] for role, n in found.items()}


def _looks_like(role: Role, values: FloatArray) -> bool:
    binary = bool(np.isin(values, (0, 1)).all())
    match role:
        case "time" | "start" | "end":
            return is_clock(values)
        case "pen_down" | "valid" | "correct":
            return binary
        case "pressure":
            return not binary and values.min() == 0
        case "bpm":
            return USUAL_BPM[0] <= float(np.median(values)) <= USUAL_BPM[1]
        case "rr":
            return are_intervals(values)
    return role in ("x", "y") and not binary


def likely_time_unit(table: Table, column: str, kind: Signal | None) -> TimeUnit | None:
    """The one that gives a usual step, or a usual length for a duration."""
    values = _times(table, column)
    if column in ("duration", "response_time"):
        (low, high), usual = _LENGTHS_S, values
    else:
        (low, high), usual = _STEPS_S[kind or "game"], np.diff(values)
    if not (usual := usual[usual > 0]).size:
        return None
    able = [unit for unit, n in UNITS_PER_S.items() if low <= np.median(usual) / n <= high]
    return able[0] if len(able) == 1 else None


def extent(table: Table, column: str) -> float | None:
    """In the column's own unit: from its first time to its last, or its usual duration."""
    if not (values := _times(table, column)).size:
        return None
    return float(np.median(values) if column in ("duration", "response_time") else np.ptp(values))


def likely_gaze_unit(gaze: GazeRecording) -> GazeUnit | None:
    if not (x := gaze.x[np.isfinite(gaze.x)]).size:
        return None
    low, high = np.quantile(x, (0.05, 0.95))
    if low >= -0.2 and high <= 1.2:
        return "screen"
    if low >= -45 and high <= 45:
        return "deg" if low < 0 else None
    return "px" if low >= -100 and 200 <= high <= 8000 else None


def _times(table: Table, column: str) -> FloatArray:
    with suppress(NeuroDxError):
        values = table.numbers(column)
        return values[np.abs(values) < MAX_VALUE]
    return np.empty(0)
