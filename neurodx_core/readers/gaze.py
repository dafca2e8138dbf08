"""Gaze recordings from tables of samples or fixations."""

from dataclasses import replace

import numpy as np

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.cells import (
    dropped,
    finite,
    flags,
    is_simulated,
    no_samples,
)
from neurodx_core.readers.clocks import (
    TIMES,
    check_one_run,
    check_one_sitting,
    check_ticks,
    join_runs,
    seconds,
)
from neurodx_core.readers.gaze_formats import LOST_CODES, VALID_WORDS, Eye, GazeFormat
from neurodx_core.readers.margins import only_rows
from neurodx_core.readers.questions import Unsettled
from neurodx_core.readers.screens import screen_in_titles
from neurodx_core.readers.tables import Table, quote
from neurodx_core.recordings import BoolArray, FloatArray, GazeRecording, check_span
from neurodx_core.summaries import median_step

TRACKER_HZ = (10, 2500)


def fits(table: Table, form: GazeFormat) -> bool:
    """Whether the table has the columns that this format needs."""
    lengths = (*form.ends, *form.durations)
    return (
        bool(_eyes(table, form))
        and any(column in table for column in form.times)
        and all(column in table for column in form.signature)
        and (not lengths or any(column in table for column in lengths))
        and (not form.changing or _changes(table, form.changing))
        and not (form.lists_fixations and _samples_with_events(table, form))
    )


def read_gaze(table: Table, form: GazeFormat) -> GazeRecording:
    if form.ignored:
        table = replace(table, sheet=replace(table.sheet, ignored=form.ignored))
    table = only_rows(table)
    _check_one_person(table, form)
    time_s, notes = seconds(table, form.times, fast=True)
    x, y, samples = _points(table, form, time_s.size)
    time_s[~samples] = np.nan
    if form.ms_or_us == next(column for column in form.times if column in table):
        notes += _settle_unit(table, form.ms_or_us, time_s)
    check_one_sitting(table, time_s)
    end_s = _ends(table, form, time_s)
    if form.restarts:
        notes += join_runs(time_s, end_s)
    check_one_run(table, time_s)
    kept = ~np.isnan(time_s if end_s is None else end_s - time_s)
    if not kept.any():
        raise no_samples(table.name)
    if not kept.all():
        time_s, end_s = time_s[kept], None if end_s is None else end_s[kept]
        x = x.compress(kept, axis=1)
        y = y.compress(kept, axis=1)
    if end_s is not None and _overlap(time_s, end_s):
        raise NeuroDxError(
            f"{table.name} lists fixations that overlap. Give those of one eye, each once, and "
            "check the unit of their times."
        )
    check_ticks(table.name, time_s)
    check_span(table.name, 0 if end_s is None else end_s.max() - time_s.min())
    return GazeRecording(
        time_s,
        x,
        1 - y if form.y_up else y,
        form.unit,
        end_s,
        screen_in_titles(table.sheet.head[: table.start], form.geometry),
        name=table.name,
        format=form.name,
        simulated=is_simulated(table),
        repairs=form.notes + table.repairs + notes + dropped(int(samples.sum()) - time_s.size),
    )


def _points(table: Table, form: GazeFormat, rows: int) -> tuple[FloatArray, FloatArray, BoolArray]:
    """Each eye's x and y, with NaN where lost, and which rows are samples at all."""
    eyes = _eyes(table, form)
    x, y = np.empty((len(eyes), rows)), np.empty((len(eyes), rows))
    samples, rated = ~_events(table, form, rows), np.zeros(rows, bool)
    for n, eye in enumerate(eyes):
        x[n] = finite(table, eye.x)
        y[n] = finite(table, eye.y)
        lost = _lost(x[n], y[n], form)
        if columns := _validity_columns(table, eye, form):
            valid, stated = np.any([_valid(table, column, form) for column in columns], axis=0)
            if not (form.valid or form.blink or valid.any()):
                _check_still(table, columns[0], x[n])
            lost |= ~valid
            rated |= stated
        x[n, lost] = y[n, lost] = np.nan
    return x, y, samples & rated if form.unrated_are_events and rated.any() else samples


def _changes(table: Table, column: str) -> bool:
    if column not in table:
        return False
    steps = np.diff(table.preview.categories(column)[1])
    return bool(np.count_nonzero(steps) >= 0.75 * steps.size)


def _samples_with_events(table: Table, form: GazeFormat) -> bool:
    """Whether each row is a sample that repeats the times of its fixation, or has none."""
    if not any(column in table for column in TIMES):
        return False
    try:
        rows = only_rows(table).preview
        start_s = seconds(rows, form.times)[0]
        end_s = _ends(rows, form, start_s)
    except NeuroDxError:
        return False
    return end_s is not None and _overlap(start_s, end_s)


def _overlap(start_s: FloatArray, end_s: FloatArray) -> bool:
    apart = (start_s + end_s)[:-1] / 2 <= start_s[1:]
    return bool(apart.sum() < 0.75 * apart.size)


def _settle_unit(table: Table, column: str, time_s: FloatArray) -> tuple[str, ...]:
    """Correct times that were read as milliseconds, if only microseconds fit a tracker's rate."""
    step_s = median_step(time_s[~np.isnan(time_s)])
    for factor, unit in (1, "milliseconds"), (1000, "microseconds"):
        if TRACKER_HZ[0] <= factor / step_s <= TRACKER_HZ[1]:
            time_s /= factor
            return (f"The times are read as {unit}, the only unit that fits a tracker's rate.",)
    if units_per_s := table.stated_units_per_s(column):
        time_s *= 1e3 / units_per_s
        return ()
    raise Unsettled(
        f"{table.name} does not show whether its times are milliseconds or microseconds. State "
        "their unit, or export it again with units in its headers.",
        asks=("time_unit",),
        table=table,
        times=(column,),
    )


def _check_one_person(table: Table, form: GazeFormat) -> None:
    if form.person not in table:
        return
    if table.numeric(form.person):
        codes = table.take(form.person)
        count = np.unique(codes[~np.isnan(codes)]).size
    else:
        count = len(set(table.categories(form.person)[0]) - {""})
    if count > 1:
        raise NeuroDxError(f"{table.name} holds {count} participants. Export a file for each.")


def _eyes(table: Table, form: GazeFormat) -> list[Eye]:
    def found(*eyes: Eye | None) -> list[Eye]:
        return [eye for eye in eyes if eye and eye.x in table and eye.y in table]

    return found(*form.eyes) or found(form.both)


def _events(table: Table, form: GazeFormat, rows: int) -> BoolArray:
    events = np.zeros(rows, bool)
    for column, words in form.events.items():
        events |= column in table and _among(table, column, words)
    for column, word in form.sensor.items():
        events |= column in table and ~_among(table, column, (word,))
    return events


def _among(table: Table, column: str, words: tuple[str, ...]) -> BoolArray:
    cells, codes = table.categories(column)
    return np.array([" ".join(cell.lower().split()) in words for cell in cells], dtype=bool)[codes]


def _lost(x: FloatArray, y: FloatArray, form: GazeFormat) -> BoolArray:
    lost: BoolArray = np.isnan(x) | np.isnan(y)
    for code in (*LOST_CODES, *form.lost):
        lost |= (x == code) | (y == code)
    return lost


def _validity_columns(table: Table, eye: Eye, form: GazeFormat) -> list[str]:
    """Its own or a shared one. With neither, one point for both eyes is good where either is."""
    shared = form.both.validity if form.both else ""
    own = [column for column in (eye.validity, shared) if column in table]
    either = [each.validity for each in form.eyes if eye == form.both and each.validity in table]
    return own[:1] or either


def _valid(table: Table, column: str, form: GazeFormat) -> tuple[BoolArray, BoolArray]:
    """Which samples the tracker does not reject, and which it rates at all."""
    if form.blink:
        blinks = _among(table, column, (form.blink,))
        return ~blinks, np.ones(blinks.size, bool)
    codes = table.take(column) if form.valid else flags(table, column, VALID_WORDS)
    lowest, highest = form.valid or (1, 1)
    return ~((codes < lowest) | (codes > highest)), ~np.isnan(codes)


def _check_still(table: Table, column: str, x: FloatArray) -> None:
    if x.size and np.fmin.reduce(x) < np.fmax.reduce(x):
        raise NeuroDxError(
            f"{table.name} has 0 or no throughout {quote(table.header[table.positions[column]])} "
            "although the gaze moves, so 0 may mean valid. Use 1 for valid, or delete the column."
        )


def _ends(table: Table, form: GazeFormat, start_s: FloatArray) -> FloatArray | None:
    ends = {column: scale for column, scale in form.ends.items() if column in table}
    durations = {column: scale for column, scale in form.durations.items() if column in table}
    if not ends and not durations:
        return None
    by_end = any(ends.values()) or not durations
    end_s = seconds(table, ends)[0] if by_end else start_s + seconds(table, durations)[0]
    column = next(iter(ends if by_end else durations))
    table.refuse(column, end_s < start_s, "ends a fixation before it starts. Check it")
    return end_s
