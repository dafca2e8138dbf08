"""What a file holds, before any screener is chosen."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from neurodx_core.errors import NeuroDxError
from neurodx_core.gaze.following import follow
from neurodx_core.heart.cleaning import clean
from neurodx_core.heart.summary import summarise
from neurodx_core.pen.measures import stroke_count
from neurodx_core.pen.repair import usual_step_s
from neurodx_core.pen.tracing import trace
from neurodx_core.readers import AS_STATED, Content, Device, File, read_any, read_pen
from neurodx_core.readers.cells import no_samples
from neurodx_core.readers.clocks import TIME_NAMES, TIMES, seconds
from neurodx_core.readers.files import only_file
from neurodx_core.readers.gaze_formats import PLAIN_NAMES
from neurodx_core.readers.headers import knowing
from neurodx_core.readers.margins import only_rows
from neurodx_core.readers.own_tables import only
from neurodx_core.readers.pen import STAND_IN_UNITS_PER_MM
from neurodx_core.readers.questions import Question, Unsettled
from neurodx_core.readers.reading import table_in
from neurodx_core.readers.tables import Table
from neurodx_core.recordings import (
    FloatArray,
    GameRecording,
    GazeRecording,
    HeartRecording,
    Origin,
    PenRecording,
    Recording,
    Signal,
    check_span,
)
from neurodx_core.summaries import defined, median_step

_MAIN_FIGURE = {"pen": "strokes", "gaze": "fixations", "heart": "mean_bpm", "game": "activities"}


@dataclass(frozen=True)
class Inspection:
    """One recording in figures. What cannot be told is NaN."""

    recording: Recording | Origin
    """Only its origin, if the file cannot be read without the user's answers."""
    kind: Signal | None
    samples: int
    """As read. The figures below describe the repaired recording."""
    duration_s: float
    rate_hz: float
    details: dict[str, Any]
    """What is particular to the kind."""
    columns: tuple[str, ...] = ()
    """The file's header, where something is open."""
    open: tuple[Question, ...] = ()
    """What the file does not settle, and no device has."""

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `neurodx inspect --json` prints it."""
        read = self.recording
        facts = {"name": read.name, "kind": self.kind, "format": read.format or None}
        figures = {"samples": self.samples, "duration_s": self.duration_s, "rate_hz": self.rate_hz}
        known = {
            name: None if isinstance(value, float) and math.isnan(value) else value
            for name, value in (figures | self.details).items()
        }
        asks = {"open": list(self.open), "columns": list(self.columns)} if self.open else {}
        return facts | known | asks | {"simulated": read.simulated, "repairs": list(read.repairs)}


def inspect_file(file: File, device: Device = AS_STATED) -> Inspection:
    """Read and repair the one recording in a file or an archive, as far as it is settled."""
    part = only_file(file)
    try:
        found = _settled(read_any(part, device), file.name)
    except Unsettled as doubt:
        found = _unsettled(part, device, doubt)
    table = table_in(part) if found.open else None
    return replace(found, columns=table.header) if table else found


def _settled(read: Content, name: str) -> Inspection:
    match read:
        case PenRecording():
            return _pen(read)
        case GazeRecording():
            return _gaze(read)
        case HeartRecording():
            return _heart(read)
        case GameRecording():
            return _game(read)
    raise NeuroDxError(
        f"{name} is a row of measures, a list of areas or a picture, and no recording. "
        "Give it to a screener, or inspect a pen, gaze, heart or game file."
    )


def _unsettled(file: File, device: Device, doubt: Unsettled) -> Inspection:
    if doubt.signal == "pen" and set(doubt.asks) <= {"units_per_mm", "axes"}:
        return replace(_unscaled_pen(file, device), open=doubt.asks)
    if (table := doubt.table or table_in(file)) is None:
        raise doubt
    table = only_rows(table, named_rows=doubt.signal == "game")
    if not (rows := only(table, 0).categories("it")[1].size):
        raise no_samples(file.name)
    time_s, asks = _settled_times(table, doubt)
    check_span(file.name, duration_s := _span(time_s, time_s))
    rate_hz = 1 / usual_step_s(time_s) if duration_s > 0 else math.nan
    details = {_MAIN_FIGURE[doubt.signal]: None} if doubt.signal else {}
    origin = Origin(name=file.name, format=doubt.form or "", repairs=table.repairs)
    return Inspection(origin, doubt.signal, rows, duration_s, rate_hz, details, open=asks)


def _settled_times(table: Table, doubt: Unsettled) -> tuple[FloatArray, tuple[Question, ...]]:
    """No times if they are open too, and all that is open."""
    asks = doubt.asks
    if "time_unit" not in asks:
        table = knowing(table, TIME_NAMES)
        try:
            if table.positions:
                return defined(seconds(table, TIMES)[0]), asks
        except Unsettled as further:
            asks = tuple(dict.fromkeys(asks + further.asks))
    return np.empty(0), asks


def _pen(read: PenRecording) -> Inspection:
    traced = trace(read)
    pen = traced.recording
    details = {
        "strokes": round(stroke_count(traced.strokes)),
        "width_mm": float(np.ptp(pen.x_mm[pen.down])),
        "height_mm": float(np.ptp(pen.y_mm[pen.down])),
        "assumed_units_per_mm": pen.assumed_units_per_mm,
    }
    return Inspection(pen, "pen", read.time_s.size, float(pen.time_s[-1]), traced.rate_hz, details)


def _unscaled_pen(file: File, device: Device) -> Inspection:
    """What does not depend on the scale."""
    read = read_pen(file, replace(device, units_per_mm=STAND_IN_UNITS_PER_MM))
    found = _pen(replace(read, assumed_units_per_mm=STAND_IN_UNITS_PER_MM))
    sizes = dict.fromkeys(("width_mm", "height_mm", "assumed_units_per_mm"))
    return replace(found, details=found.details | sizes | {"unit": "unknown"})


def _gaze(read: GazeRecording) -> Inspection:
    looking = follow(read)
    spans = np.column_stack([looking.fixations.start_s, looking.fixations.end_s])
    details = {
        "unit": read.unit,
        "lost": looking.lost,
        "fixations": (spans - read.time_s.min()).round(6).tolist(),
    }
    duration_s = _span(read.time_s, read.time_s if read.end_s is None else read.end_s)
    found = Inspection(
        looking.recording, "gaze", read.time_s.size, duration_s, looking.rate_hz, details
    )
    if read.unit == "unknown":
        return replace(found, open=("gaze_unit",)) if read.format in PLAIN_NAMES else found
    return found if read.unit == "deg" or read.screen else replace(found, open=("screen",))


def _heart(read: HeartRecording) -> Inspection:
    pulse = clean(read)
    whole, rate_hz = summarise(pulse), 1 / median_step(pulse.recording.time_s)
    details = {name: getattr(whole, name) for name in ("mean_bpm", "sd_bpm", "rmssd_ms")}
    duration_s = _span(read.time_s, read.time_s)
    return Inspection(pulse.recording, "heart", read.time_s.size, duration_s, rate_hz, details)


def _game(read: GameRecording) -> Inspection:
    start_s = read.columns.get("start_s", np.empty(0))
    duration_s = _span(start_s, np.r_[start_s, read.columns.get("end_s", ())])
    details = {"activities": list(dict.fromkeys(filter(None, read.activity)))}
    return Inspection(read, "game", len(read.activity), duration_s, math.nan, details)


def _span(start_s: FloatArray, end_s: FloatArray) -> float:
    starts, ends = defined(start_s), defined(end_s)
    return float(ends.max() - starts.min()) if starts.size else math.nan
