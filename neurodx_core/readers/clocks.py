"""A table's time column, in seconds."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime, time
from functools import lru_cache, partial

import numpy as np

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.cells import decoded, finite, no_samples
from neurodx_core.readers.dates import parse_date
from neurodx_core.readers.numbers import MISSING
from neurodx_core.readers.questions import Unsettled
from neurodx_core.readers.tables import Columns, Table, quote
from neurodx_core.recordings import FloatArray

Clocks = Mapping[str, float | None]
"""Time columns, best first, with their units in a second. None is a clock's reading, as text."""

TIMES: Clocks = {"time_s": 1.0, "time_ms": 1e3, "time_us": 1e6, "time": None}
TIME_NAMES: Columns = {
    "time_s": ("t_s", "time_sec", "time_seconds", "timestamp_s", "seconds"),
    "time_ms": ("t_ms", "time_msec", "time_milliseconds", "timestamp_ms", "milliseconds"),
    "time_us": ("t_us", "time_µs", "timestamp_us"),
    "time": ("t", "timestamp"),
}
DAY_S = 86_400
MAX_STEP_BACK_S = 1.0
PAUSE_S = 1.0
NO_ZONE = "The clock's readings name no time zone, and are taken as UTC."
UNROUND = (
    "A spreadsheet does that when it saves. Give the device's own file, or format the column to "
    "show the whole time before saving."
)

TIME_OF_DAY = re.compile(r"(\d\d?):([0-5]\d):([0-5]\d(?:[.,]\d+)?)(?: ?([AP])M)?", re.I | re.A)
DATED = re.compile(r"(\d{1,4}[-/. ](?:\d\d?|[A-Za-z]{3,9})[-/. ]\d{1,4})[T, ]+(\d\d?:.+)", re.A)
SHORTENED = re.compile(r"(?:.* )?\d\d?:\d\d(?:[.,]\d+)?(?: ?[AP]M)?", re.I)
ZONE = re.compile(r" ?(Z|UTC|[-+]\d\d:?\d\d)$")


def seconds(table: Table, clocks: Clocks) -> tuple[FloatArray, tuple[str, ...]]:
    """The first of these columns that the table has, and what was assumed to read it."""
    column = next(column for column in clocks if column in table)
    if units_per_s := clocks[column]:
        return finite(table, column) / units_per_s, ()
    texts = [] if table.numeric(column) else table.categories(column)[0]
    cells = [cell for cell in texts if cell.lower() not in MISSING]
    if not cells and not table.numbers(column).size:
        raise no_samples(table.name)
    if not any(":" in cell for cell in cells[:100]):
        if units_per_s := table.stated_units_per_s(column):
            return finite(table, column) / units_per_s, ()
        raise no_time_unit(table, column)
    if TIME_OF_DAY.fullmatch(cells[0]):
        return _past_midnight(decoded(table, column, time_of_day, "is not a time of day")), ()
    if SHORTENED.fullmatch(cells[0]):
        raise NeuroDxError(
            f"{table.name} has times such as {quote(cells[0])}, which lack the hours or the "
            f"seconds. {UNROUND}"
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


def _past_midnight(time_s: FloatArray) -> FloatArray:
    timed = ~np.isnan(time_s)
    time_s[timed] = np.unwrap(time_s[timed], period=DAY_S)
    return time_s
