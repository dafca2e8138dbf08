"""Game logs: a table of activities, or a log of trials such as a BIDS events file."""

import re
from itertools import compress
from unicodedata import normalize

import numpy as np

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.cells import decoded, finite, flags, is_simulated
from neurodx_core.readers.clocks import (
    AS_MINUTES,
    HOUR_S,
    UNROUND,
    check_one_sitting,
    readings,
    seconds,
)
from neurodx_core.readers.margins import only_rows, several_recordings
from neurodx_core.readers.numbers import MISSING
from neurodx_core.readers.questions import Unsettled
from neurodx_core.readers.setups import RECORDED_WITH, stated_setup
from neurodx_core.readers.tables import Columns, Table, quote
from neurodx_core.readers.values import parse_flag
from neurodx_core.recordings import FloatArray, GameRecording, check_span
from neurodx_core.summaries import defined

_NAMES = ("activity", "trial_type", "task", "question", "game", "condition", "level", "block")
"""What may name a row's activity, the likeliest first."""
_TALLIES = ("score", "clicks", "hits", "misses")
_TIMES = {
    "start": ("start_time",),
    "onset": ("onset_time", "stimulus_onset", "trial_onset", "trial_start"),
    "end": ("end_time", "stop", "stop_time"),
    "duration": ("time_taken", "completion_time"),
    "response_time": ("rt", "reaction_time", "latency", "mean_rt", "mean_response_time"),
}
_MOMENTS = ("start", "onset", "end")
_UNITS = {"_s": ("_s", "_sec", "_seconds"), "_ms": ("_ms", "_msec", "_milliseconds"), "": ("",)}
_ROUNDED = re.compile(r"\d[.,]\d{1,5}E\+(?:09|1\d)", re.I)
_PERCENT = re.compile(r"(\d{1,3}(?:[.,]\d+)?)\s?%")
_OUTCOMES = {"correct": True, "right": True, "incorrect": False, "wrong": False, "error": False}

COLUMNS: Columns = {
    **dict.fromkeys(_NAMES, ()),
    "activity": ("activity_name", "exercise", "minigame"),
    "score": ("points", "activity_score"),
    "clicks": ("taps", "n_clicks"),
    "hits": ("n_hits", "n_correct"),
    "misses": ("n_misses", "errors", "n_errors", "mistakes"),
    "correct": ("is_correct", "corr", "success"),
    "accuracy": ("acc",),
    "accuracy_percent": ("accuracy_pct", "percent_correct"),
    "target": ("is_target",),
    "correct_response": (),
    "run": ("run_id", "run_number"),
    **{
        name + unit: tuple(word + ending for word in (name, *words) for ending in endings)[1:]
        for name, words in _TIMES.items()
        for unit, endings in _UNITS.items()
    },
    "child": ("child_id", "participant", "participant_id", "subject", "subject_id"),
    "simulated": (),
    RECORDED_WITH: (),
}


def is_game(table: Table) -> bool:
    """Whether the headers are those of a game's log."""
    outcome = any(column in table for column in ("correct", "accuracy", "accuracy_percent"))
    response = any(f"response_time{unit}" in table for unit in _UNITS)
    if not any(column in table for column in _NAMES):
        return outcome and response
    return outcome or response or any(column in table for column in _TALLIES)


def read_game(table: Table) -> GameRecording:
    """The log in a table that was found with `COLUMNS`."""
    table = only_rows(table, named_rows=True)
    activity, repairs = _activities(table), list(table.repairs)
    columns = _timing(table, repairs)
    if (response_s := _seconds(table, "response_time", repairs)) is not None:
        if zeros := int(np.sum(response_s == 0)):
            repairs.append(f"Response times of 0, taken as no response: {zeros}.")
        columns["response_s"] = np.where(response_s == 0, np.nan, response_s)
    if "score" in table:
        columns["score"] = finite(table, "score")
    trials = _holds_trials(table, activity)
    if table.seams:
        _check_one_sitting(table, activity, columns.get("start_s"), trials)
    columns |= _outcomes(table) if trials else _tallies(table)
    kept = np.atleast_1d(np.isfinite(list(columns.values())).any(axis=0))
    if trials and "run" in table:
        columns["run"] = np.unique(table.text("run"), return_inverse=True)[1].astype(float)
    if not kept.any():
        raise NeuroDxError(f"{table.name} has no number in any row. Export it again.")
    if not kept.all():
        repairs.append(f"Rows without a number left out: {np.sum(~kept)}.")
    return GameRecording(
        tuple(compress(activity, kept)),
        {name: values[kept] for name, values in columns.items()},
        trials,
        stated_setup(table),
        name=table.name,
        format="BIDS events" if _is_bids(table) else "trials" if trials else "activities",
        simulated=is_simulated(table),
        repairs=tuple(dict.fromkeys(repairs)),
    )


def _activities(table: Table) -> tuple[str, ...]:
    if not is_game(table):
        raise NeuroDxError(
            f"{table.name} is not a game's log. Give the columns activity and score, or activity, "
            "onset_s, correct and response_time_ms."
        )
    if "child" in table and (children := len(set(table.text("child")) - {""})) > 1:
        raise NeuroDxError(f"{table.name} holds {children} children. Give a file for each child.")
    named = next((column for column in _NAMES if column in table), None)
    cells = table.text(named or next(iter(table.positions)))
    if not cells:
        raise NeuroDxError(f"{table.name} has a header and no rows. Export it again.")
    return tuple(
        normalize("NFKC", cell) if named and cell.lower() not in MISSING else "" for cell in cells
    )


def _check_one_sitting(
    table: Table, activity: tuple[str, ...], start_s: FloatArray | None, trials: bool
) -> None:
    if not trials and len(set(activity)) < len(activity):
        raise several_recordings(table, "and has an activity twice")
    if trials or start_s is not None:
        check_one_sitting(table, start_s)


def _is_bids(table: Table) -> bool:
    named = "onset" in table and ("duration" in table or "trial_type" in table)
    return named and not table.stated.written


def _holds_trials(table: Table, activity: tuple[str, ...]) -> bool:
    """Two of three signs settle it: repeated activities, yes or no outcomes, and no totals."""
    outcome = _outcome_column(table)
    if not outcome and not any(f"response_time{unit}" in table for unit in _UNITS):
        return False
    repeated = len(set(activity)) < len(activity)
    binary = not outcome or not (_flags_or_odd(table, outcome) < 0).any()
    untotalled = not any(column in table for column in (*_TALLIES, "accuracy_percent"))
    return repeated + binary + untotalled >= 2


def _outcome_column(table: Table) -> str | None:
    return next((column for column in ("correct", "accuracy") if column in table), None)


def _timing(table: Table, notes: list[str]) -> dict[str, FloatArray]:
    start_s, end_s, duration_s = (
        _seconds(table, name, notes) for name in ("start", "end", "duration")
    )
    if start_s is None:
        start_s = _seconds(table, "onset", notes)
    if start_s is not None and end_s is not None:
        column = next(f"end{unit}" for unit in _UNITS if f"end{unit}" in table)
        table.refuse(column, end_s < start_s, "is before the start. Correct it")
        duration_s = end_s - start_s
    elif end_s is not None and duration_s is not None:
        start_s = end_s - duration_s
    elif start_s is not None and duration_s is not None:
        end_s = start_s + duration_s
    moments_s = defined(np.r_[() if start_s is None else start_s, () if end_s is None else end_s])
    check_span(table.name, np.ptp(moments_s) if moments_s.size else 0)
    check_span(table.name, 0 if duration_s is None else defined(duration_s).max(initial=0))
    times = {"start_s": start_s, "end_s": end_s, "duration_s": duration_s}
    return {name: values for name, values in times.items() if values is not None}


def _seconds(table: Table, name: str, notes: list[str]) -> FloatArray | None:
    unit = next((unit for unit in _UNITS if name + unit in table), None)
    if unit is None:
        return None
    units_per_s: float | None = 1000 if unit == "_ms" else 1
    if _is_reading(table, name, unit):
        column, moments = name + unit, name in _MOMENTS
        read_s, assumed = seconds(
            table, {column: units_per_s if unit else None}, lengths=not moments
        )
        if moments and AS_MINUTES in assumed:
            back = read_s < np.fmax.accumulate(read_s) - HOUR_S / 2
            table.refuse(column, back, "may be in the next hour. Give the times with their hours")
        notes += assumed
        return read_s
    if _lacks_unit(table, name):
        units_per_s = table.stated_units_per_s(name)
    if units_per_s is None:
        raise Unsettled(
            f"{table.name} does not give the unit of {quote(table.title(name))}. Rename it to "
            f"{name}_ms or {name}_s, or state its unit.",
            asks=("time_unit",),
            table=table,
            times=tuple(each for each in _TIMES if _lacks_unit(table, each)),
        )
    values = finite(table, name + unit)
    if name in _MOMENTS:
        rounded = np.array([bool(_ROUNDED.fullmatch(cell)) for cell in table.text(name + unit)])
        table.refuse(name + unit, rounded, f"is rounded. {UNROUND.removesuffix('.')}")
    else:
        table.refuse(name + unit, values < 0, "is negative. Correct it or clear the cell")
    return values / units_per_s


def _is_reading(table: Table, name: str, unit: str = "") -> bool:
    """Such as 09:30:00 or 01:30.5."""
    return name != "response_time" and bool(readings(table, name + unit))


def _lacks_unit(table: Table, name: str) -> bool:
    """BIDS gives every time in seconds."""
    bare = [unit for unit in _UNITS if name + unit in table] == [""]
    return bare and name != "onset" and not _is_bids(table) and not _is_reading(table, name)


def _outcomes(table: Table) -> dict[str, FloatArray]:
    columns = {}
    if outcome := _outcome_column(table):
        columns["correct"] = flags(table, outcome, _OUTCOMES)
    if "target" in table:
        target = _flags_or_odd(table, "target")
    elif "correct_response" in table:
        target = _flags_or_odd(table, "correct_response")
    else:
        return columns
    # Either column may name the stimulus or the key instead, which marks no target.
    return columns if (target < 0).any() else columns | {"target": target}


def _tallies(table: Table) -> dict[str, FloatArray]:
    counts = {name: name for name in ("clicks", "hits", "misses") if name in table}
    if "correct" in table:
        counts.setdefault("hits", "correct")
    columns = {}
    for name, column in counts.items():
        values = _flags_or_odd(table, column)
        columns[name] = values = finite(table, column) if (values < 0).any() else values
        odd = (values < 0) | (values % 1 > 0)
        table.refuse(column, odd, "is not a count. Correct it or clear the cell")
    for column, whole in (("accuracy", 1), ("accuracy_percent", 100)):
        if column in table:
            share = _share(table, column, whole)
            remedy = "Give 0 to 1 under accuracy, or 0 to 100 under accuracy_percent"
            table.refuse(column, (share < 0) | (share > 1), f"is out of range. {remedy}")
            columns["accuracy"] = share
    return columns


def _share(table: Table, column: str, whole: float) -> FloatArray:
    def percent(cell: str) -> float | None:
        return float(match[1].replace(",", ".")) if (match := _PERCENT.fullmatch(cell)) else None

    if any("%" in cell for cell in table.text(column)):
        return decoded(table, column, percent, "is not a percentage like the others") / 100
    return finite(table, column) / (100 if "%" in table.title(column) else whole)


def _flags_or_odd(table: Table, column: str) -> FloatArray:
    """1 for yes, 0 for no, NaN for a missing cell and -1 for any other."""
    cells = table.text(column)
    meanings = {cell: _flag(cell) for cell in set(cells)}
    return np.array([meanings[cell] for cell in cells])


def _flag(cell: str) -> float:
    if cell.lower() in MISSING:
        return np.nan
    flag = _OUTCOMES.get(cell.lower(), parse_flag(cell))
    return -1.0 if flag is None else float(flag)
