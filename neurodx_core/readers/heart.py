"""Heart recordings from tables of rates or of intervals between beats."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.cells import (
    dropped,
    finite,
    flags,
    is_simulated,
)
from neurodx_core.readers.clocks import (
    NO_ZONE,
    check_one_run,
    check_one_sitting,
    check_ticks,
    epoch_s,
    seconds,
)
from neurodx_core.readers.heart_formats import HeartFormat
from neurodx_core.readers.margins import only_rows
from neurodx_core.readers.questions import Unsettled
from neurodx_core.readers.tables import CONTENT, Table, key, split
from neurodx_core.recordings import FloatArray, HeartRecording

USUAL_BPM = (24, 240)
"""Any heart's median lies within these, in which no other unit's values fall."""
MAX_LATENESS_S = 30.0
"""Phones stamp beats in batches, which may overlap."""
NO_TIMES = "No column of times was recognised, so the beats are taken to follow one another."
MIN_INTERVAL_S = 1e-9


def fits(table: Table, form: HeartFormat) -> bool:
    """Whether the table has the columns that this format needs."""
    return any(column in table for column in (form.bpm, *form.intervals)) and all(
        column in table for column in form.signature
    )


def read_heart(table: Table, form: HeartFormat) -> HeartRecording:
    table = only_rows(table)
    timed = any(column in table for column in form.times)
    time_s, notes = seconds(table, form.times) if timed else (None, ())
    check_one_sitting(table, time_s)
    if time_s is not None:
        check_one_run(table, time_s, MAX_LATENESS_S)
        check_ticks(table.name, time_s, MAX_LATENESS_S)
        if form.summary and (start_s := _start_s(table, form.summary)) is not None:
            time_s, notes = time_s + start_s, (NO_ZONE,)
    rr_s, assumed = _intervals(table, form)
    if rr_s is not None and (form.bpm not in table or _every_beat(time_s, rr_s)):
        bpm, beats, notes = 60 / rr_s, True, notes + assumed
        notes += (NO_TIMES,) if time_s is None and len(table.header) > 1 else ()
        time_s = np.nancumsum(rr_s) if time_s is None else _ends(time_s, rr_s)
    elif time_s is None:
        raise _no_times(table)
    else:
        bpm, beats = finite(table, form.bpm), False
    if form.rejected in table:
        bpm[flags(table, form.rejected) > 0] = np.nan
    heart = recording(table.name, form.name, time_s, bpm, beats=beats, notes=table.repairs + notes)
    return replace(heart, clocked=timed, simulated=is_simulated(table))


def recording(
    name: str,
    form: str,
    time_s: FloatArray,
    bpm: FloatArray,
    *,
    beats: bool = False,
    notes: tuple[str, ...] = (),
) -> HeartRecording:
    """A recording without its untimed rows. Devices write 0 where they have no reading."""
    kept = ~np.isnan(time_s)
    bpm = np.where((bpm > 0) & np.isfinite(bpm), bpm, np.nan)[kept]
    if np.isnan(bpm).all():
        raise NeuroDxError(
            f"{name} holds no heart rate. Check that the sensor was worn, and export it again."
        )
    repairs = notes + dropped(int(np.sum(~kept)))
    return HeartRecording(time_s[kept], bpm, beats, name=name, format=form, repairs=repairs)


def _no_times(table: Table) -> NeuroDxError:
    message = (
        f"{table.name} has heart rates but no times. Add a column time_s, or export the intervals "
        "between beats as rr_ms."
    )
    if len(table.header) == len(table.positions):
        return NeuroDxError(message)
    return Unsettled(message, asks=("columns",), table=table)


def _start_s(table: Table, columns: tuple[str, ...]) -> float | None:
    lines = filter(CONTENT.search, table.sheet.head[: table.start])
    rows = [split(line, table.separator) for line in lines]
    for header, row in pairwise(rows):
        cells = dict(zip(map(key, header), row, strict=False))
        if all(key(column) in cells for column in columns):
            text = " ".join(cells[key(column)] for column in columns)
            return epoch_s(re.sub(r"^(\d\d)-(\d\d)-(\d{4})", r"\3-\2-\1", text))
    return None


def _intervals(table: Table, form: HeartFormat) -> tuple[FloatArray | None, tuple[str, ...]]:
    """In seconds, with a note if the values alone had to settle their unit."""
    column = next((column for column in form.intervals if column in table), None)
    if column is None:
        return None, ()
    values = finite(table, column)
    values[values < MIN_INTERVAL_S] = np.nan
    if np.isnan(values).all():
        return None if form.bpm in table else values, ()
    usual, stated = float(np.nanmedian(values)), form.intervals[column]
    for scale, unit in (1e3, "milliseconds"), (1.0, "seconds"):
        if stated in (scale, None) and USUAL_BPM[0] <= 60 * scale / usual <= USUAL_BPM[1]:
            note = f"The intervals are read as {unit}, the only unit that fits a heart."
            return values / scale, () if stated else (note,)
    raise NeuroDxError(
        f"{table.name} has values near {usual:.4g}, which are not intervals between beats in "
        f"{'the unit of their header' if stated else 'milliseconds or seconds'}. Head the column "
        "rr_ms or rr_s as fits, or give heart rates as time_s and bpm."
    )


def _every_beat(time_s: FloatArray | None, rr_s: FloatArray) -> bool:
    """Whether there is a row a beat, as against a row a second with the latest interval."""
    return time_s is None or _misfit(time_s, rr_s[1:]) < 0.005 or _misfit(time_s, rr_s[:-1]) < 0.005


def _ends(time_s: FloatArray, rr_s: FloatArray) -> FloatArray:
    """Some devices stamp an interval's start, which shows in the steps of their clock."""
    starts = _misfit(time_s, rr_s[:-1]) < min(0.0015, _misfit(time_s, rr_s[1:]) - 0.001)
    return time_s + np.nan_to_num(rr_s) if starts else time_s


def _misfit(time_s: FloatArray, steps_s: FloatArray) -> float:
    errors = np.abs(np.diff(time_s) - steps_s)
    return np.inf if np.isnan(errors).all() else float(np.nanmedian(errors))
