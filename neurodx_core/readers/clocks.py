"""A table's time column, in seconds."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime, time
from functools import lru_cache, partial

import numpy as np

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.cells import decoded, finite, no_samples
from neurodx_core.readers.dates import parse_date
from neurodx_core.readers.margins import several_recordings
from neurodx_core.readers.numbers import MISSING
from neurodx_core.readers.questions import Unsettled
from neurodx_core.readers.tables import Columns, Table, key, quote
from neurodx_core.recordings import FloatArray
from neurodx_core.summaries import defined, median_step

Clocks = Mapping[str, float | None]
"""Time columns, best first, with their units in a second. None is a clock's reading, as text."""

_FORMS = tuple(f"{h}mm:ss{f}" for h in ("", "h:", "hh:") for f in ("", ".f", ".fff", ".ms", ".000"))
TIMES: Clocks = {"time_s": 1.0, "time_ms": 1e3, "time_us": 1e6, "time": None}
TIME_NAMES: Columns = {
    "time_s": ("t_s", "time_sec", "time_seconds", "timestamp_s", "seconds"),
    "time_ms": ("t_ms", "time_msec", "time_milliseconds", "timestamp_ms", "milliseconds"),
    "time_us": ("t_us", "time_µs", "timestamp_us"),
    "time": ("t", "timestamp", *(f"time {form}" for form in _FORMS)),
}
HOUR_S, DAY_S = 3600, 86_400
MAX_STEP_BACK_S = 1.0
PAUSE_S = 1.0
MAX_SEAM_S = 30.0
"""The longest pause in a recording that was exported in parts."""
NO_ZONE = "The clock's readings name no time zone, and are taken as UTC."
AS_MINUTES = "The times are read as minutes and seconds."
UNROUND = (
    "A spreadsheet does that when it saves. Give the device's own file, or format the column to "
    "show the whole time before saving."
)

TIME_OF_DAY = re.compile(r"(\d\d?):([0-5]\d):([0-5]\d(?:[.,]\d+)?)(?: ?([AP])M)?", re.I | re.A)
MINUTES = re.compile(r"(\d{1,4}):([0-5]\d(?:[.,](\d+))?)", re.A)
DATED = re.compile(r"(\d{1,4}[-/. ](?:\d\d?|[A-Za-z]{3,9})[-/. ]\d{1,4})[T, ]+(\d\d?:.+)", re.A)
SHORTENED = re.compile(r"(?:.* )?\d\d?:\d\d(?:[.,]\d+)?(?: ?[AP]M)?", re.I)
ZONE = re.compile(r" ?(Z|UTC|[-+]\d\d:?\d\d)$")


def seconds(
    table: Table, clocks: Clocks, *, fast: bool = False, lengths: bool = False
) -> tuple[FloatArray, tuple[str, ...]]:
    """The first of these columns that the table has, and what was assumed to read it.

    A `fast` signal, as a pen's or the gaze, cannot be timed in tenths of a second. `lengths` are
    durations, which do not count on from one another.
    """
    column = next(column for column in clocks if column in table)
    if cells := readings(table, column):
        if MINUTES.fullmatch(cells[0]):
            _check_minutes(table, column, cells, bool(clocks[column]), fast)
            time_s = decoded(table, column, _elapsed_s, "is not a time like the others")
            if np.nanmax(time_s) < HOUR_S and not lengths:
                time_s = _counting_on(time_s, HOUR_S, within_s=60)
            return time_s, (AS_MINUTES,)
        if TIME_OF_DAY.fullmatch(cells[0]):
            time_s = decoded(table, column, time_of_day, "is not a time of day")
            return time_s if lengths else _counting_on(time_s, DAY_S, within_s=DAY_S / 2), ()
        return _dated(table, column, cells)
    if units_per_s := clocks[column] or table.stated_units_per_s(column):
        return finite(table, column) / units_per_s, ()
    if table.numeric(column) and not table.numbers(column).size:
        raise no_samples(table.name)
    raise no_time_unit(table, column)


def readings(table: Table, column: str) -> list[str]:
    """The distinct cells of a column that holds a clock's readings. Empty for any other."""
    if not table.wordy(column):
        return []
    cells = [cell for cell in table.categories(column)[0] if cell.lower() not in MISSING]
    first = cells[:100]
    return cells if sum(":" in cell for cell in first) > len(first) / 2 else []


def _check_minutes(table: Table, column: str, cells: list[str], unit: bool, fast: bool) -> None:
    """02:03 could be hours and minutes, unless another cell, the header or the user says not."""
    found = list(filter(None, map(MINUTES.fullmatch, cells)))
    decimals = max(len(each[3] or "") for each in found)
    if fast and decimals < 2:
        raise NeuroDxError(
            f"{table.name} has times such as {quote(cells[0])}, which are too coarse for a pen or "
            f"the gaze. {UNROUND}"
        )
    with_hours_s = [each for each in map(time_of_day, cells) if each is not None]
    if with_hours_s and not HOUR_S <= min(with_hours_s) < 2 * HOUR_S:  # As 09:30, then 09:30:01.
        raise NeuroDxError(
            f"{table.name} has times with three parts, and others such as {quote(cells[0])} that "
            "lack the hours or the seconds. Write them all as 09:30:00."
        )
    if decimals or len(found) < len(cells) or any(int(each[1]) > 24 for each in found):
        return
    title = table.title(column)
    if not (unit or "mmss" in key(title) or table.stated_units_per_s(column) == 1):
        raise Unsettled(
            f"{table.name} has times such as {quote(cells[0])}, which may be minutes and seconds "
            f"or hours and minutes. For the first, rename {quote(title)} to {column}_s, or state "
            "its unit as s. For the second, give the times with their seconds.",
            asks=("time_unit",),
            table=table,
            times=(column,),
        )


def _elapsed_s(text: str) -> float | None:
    """A stopwatch shows the hours once there are any."""
    if match := MINUTES.fullmatch(text):
        return int(match[1]) * 60 + float(match[2].replace(",", "."))
    return time_of_day(text)


def _dated(table: Table, column: str, cells: list[str]) -> tuple[FloatArray, tuple[str, ...]]:
    if SHORTENED.fullmatch(cells[0]):
        raise NeuroDxError(
            f"{table.name} has times such as {quote(cells[0])}, which lack the seconds. {UNROUND}"
        )
    day_first = table.stated.day_first
    problem = "is not a date and time in one clear order. Write it as 2024-03-01 09:30:00"
    try:
        time_s = decoded(table, column, partial(epoch_s, day_first=day_first), problem)
    except NeuroDxError as error:
        if all(epoch_s(cell, day_first=True) is not None for cell in cells):
            raise Unsettled(str(error), asks=("day_first",), table=table) from None
        raise
    return time_s, () if ZONE.search(cells[0]) else (NO_ZONE,)


def no_time_unit(table: Table, column: str, *others: str) -> Unsettled:
    title = quote(table.title(column))
    return Unsettled(
        f"{table.name} does not give the unit of its time column {title}. Rename {title} to "
        f"{column}_ms or {column}_s, or state its unit.",
        asks=("time_unit",),
        table=table,
        times=(column, *others),
    )


def time_of_day(text: str) -> float | None:
    """Seconds since midnight.

    >>> time_of_day("01:02:03,5"), time_of_day("12:00:01 AM"), time_of_day("02:03")
    (3723.5, 1.0, None)
    """
    if not (match := TIME_OF_DAY.fullmatch(text)):
        return None
    hours = int(match[1]) % 12 + 12 * (match[4] in "Pp") if match[4] else int(match[1])
    return hours * 3600 + int(match[2]) * 60 + float(match[3].replace(",", "."))


def epoch_s(text: str, day_first: bool | None = None) -> float | None:
    """Seconds since 1970. None for other text, and where the day and month could change places.

    >>> epoch_s("1970-01-02T01:00:00.5+01:00"), epoch_s("13/01/1970 0:00:00")
    (86400.5, 1036800.0)
    >>> epoch_s("2 Jan 1970 0:00:00"), epoch_s("02/01/1970 0:00:00")
    (86400.0, None)
    """
    if not (match := DATED.fullmatch(text)):
        return None
    zone = ZONE.search(match[2])
    day, clock = _date(match[1], day_first), time_of_day(ZONE.sub("", match[2]))
    if day is None or clock is None:
        return None
    try:
        tzinfo = datetime.strptime(zone[1], "%z").tzinfo if zone and zone[1] != "UTC" else UTC
        return datetime.combine(day, time(), tzinfo).timestamp() + clock
    except (ValueError, OverflowError):
        return None


def check_one_run(table: Table, time_s: FloatArray, slack_s: float = MAX_STEP_BACK_S) -> None:
    """Refuse recordings that follow one another, each on its own clock."""
    if (back := time_s[1:] < np.fmax.accumulate(time_s)[:-1] - slack_s).any():
        raise NeuroDxError(
            f"{table.name} has a clock that jumps back at line "
            f"{table.line(int(back.argmax()) + 1)}, so it seems to hold several recordings. Give "
            "each a file of its own, with its rows in order of time."
        )


def check_one_sitting(table: Table, time_s: FloatArray | None) -> None:
    """Exports that were pasted together are one recording only if one clock runs through them."""
    if not table.seams:
        return
    if time_s is None:
        raise several_recordings(table, "and has no times to show that it runs on")
    time_s = defined(time_s)
    steps_s = np.diff(time_s)
    if ((steps_s < 0) | (steps_s > np.fmax(MAX_SEAM_S, 3 * median_step(time_s)))).any():
        raise several_recordings(table, "and its clock starts again or jumps")


def check_ticks(name: str, time_s: FloatArray, longest_tick_s: float = 0.2) -> None:
    """Refuse stamps so coarse that the samples between two of them cannot be timed."""
    steps_s = np.abs(np.diff(time_s))
    shared = np.count_nonzero(steps_s == 0) > max(steps_s.size / 2, 5)
    if shared and steps_s.min(where=steps_s > 0, initial=np.inf) > longest_tick_s:
        raise NeuroDxError(
            f"{name} has rounded time stamps: most rows repeat the one before. {UNROUND}"
        )


def join_runs(time_s: FloatArray, end_s: FloatArray | None) -> tuple[str, ...]:
    """Where the clock starts again, move the later times to follow the earlier, after a pause."""
    timed = np.flatnonzero(~np.isnan(time_s))
    last_s = (time_s if end_s is None else np.fmax(time_s, end_s))[timed[:-1]]
    restarts = np.diff(time_s[timed]) < -MAX_STEP_BACK_S
    if not restarts.any():
        return ()
    shift_s = np.cumsum(np.where(restarts, last_s + PAUSE_S - time_s[timed[1:]], 0))
    for times in (time_s,) if end_s is None else (time_s, end_s):
        times[timed[1:]] += shift_s
    return (f"Parts on clocks of their own, joined {PAUSE_S:g} s apart: {restarts.sum() + 1}.",)


@lru_cache(16)
def _date(text: str, day_first: bool | None) -> date | None:
    try:
        return parse_date(text, day_first)
    except NeuroDxError:
        return None


def _counting_on(time_s: FloatArray, period_s: float, within_s: float) -> FloatArray:
    """Past each turn of a clock that shows no days, or no hours."""
    timed = ~np.isnan(time_s)
    steps_s = np.diff(time_s[timed], prepend=time_s[timed][:1])
    turns = np.round(steps_s / period_s)
    turns[np.abs(steps_s - turns * period_s) > within_s] = 0
    time_s[timed] -= np.cumsum(turns) * period_s
    return time_s
