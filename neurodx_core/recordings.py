"""One device's samples. Times are in seconds, on the device's own clock."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from neurodx_core.errors import NeuroDxError
from neurodx_core.stimuli import Screen

FloatArray = NDArray[np.float64]
IntArray = NDArray[np.intp]
BoolArray = NDArray[np.bool_]

Signal = Literal["pen", "game", "gaze", "heart"]
GazeUnit = Literal["deg", "px", "screen", "unknown"]
Setup = Literal["pen on paper", "coarse pen on paper", "pen on glass", "finger", "mouse"]

MAX_SESSION_S = 48 * 3600
MAX_PEN_DURATION_S = 2 * 3600
MAX_PEN_SPAN_MM = 1e6


def check_span(name: str, span_s: float) -> None:
    if span_s > MAX_SESSION_S:
        raise NeuroDxError(
            f"{name} spans more than {MAX_SESSION_S // 3600} hours, the limit. Check the unit of "
            "its time stamps."
        )


def _as_arrays(recording: object, *fields: str) -> list[FloatArray]:
    """Turn lists and pandas columns into arrays in place, and give those that are present."""
    present = [name for name in fields if getattr(recording, name) is not None]
    for name in present:
        values = np.asarray(getattr(recording, name), dtype=None if name == "down" else float)
        object.__setattr__(recording, name, values)
    return [getattr(recording, name) for name in present]


@dataclass(frozen=True, eq=False)
class PenRecording:
    """Pen samples as recorded, with x to the right and y up. Time stamps may need repair."""

    time_s: FloatArray
    x_mm: FloatArray
    y_mm: FloatArray
    down: BoolArray
    """Whether the pen touched the page."""
    pressure: FloatArray | None = None
    """In the device's own units, which do not compare between tablets."""
    name: str = ""
    """The file's name, without its folder."""
    format: str = "arrays"
    simulated: bool = False
    assumed_units_per_mm: float | None = None
    """Set when neither the file nor the user stated the scale."""
    repairs: tuple[str, ...] = ()
    """What was mended so far, a sentence each."""
    task: str | None = None
    """Which page of a protocol this is, if the user said so. Otherwise it is recognised."""
    recorded_with: Setup | None = None
    """If the file states it."""

    def __post_init__(self) -> None:
        channels = _as_arrays(self, "time_s", "x_mm", "y_mm", "down", "pressure")
        subject = self.name or "The recording"
        if any(channel.shape != (self.time_s.size,) for channel in channels):
            raise NeuroDxError(f"{subject} has channels of unequal length. Give a value a sample.")
        if self.down.dtype != bool:
            raise NeuroDxError(f"{subject} needs True or False in 'down' for each sample.")
        if not all(np.isfinite(channel).all() for channel in channels):
            raise NeuroDxError(f"{subject} has missing or infinite values. Remove those samples.")
        if self.time_s.size < 2 or self.time_s.min() == self.time_s.max():
            raise NeuroDxError(f"{subject} has no two samples apart in time. Export it again.")
        if self.time_s.max() > self.time_s.min() + MAX_PEN_DURATION_S:
            raise NeuroDxError(
                f"{subject} spans more than {MAX_PEN_DURATION_S // 3600} hours, the limit for a "
                "pen recording. Check the unit of its time stamps."
            )
        if any(axis.max() > axis.min() + MAX_PEN_SPAN_MM for axis in (self.x_mm, self.y_mm)):
            raise NeuroDxError(
                f"{subject} spans more than a kilometre. Check the unit of its coordinates."
            )


@dataclass(frozen=True, eq=False, kw_only=True)
class Origin:
    """Where a gaze, heart or game recording came from."""

    name: str = ""
    """The file's name, without its folder."""
    format: str = "arrays"
    simulated: bool = False
    repairs: tuple[str, ...] = ()
    """What was mended so far, a sentence each."""
    offset_s: float = 0
    """What the user added to its clock. The times include it."""

    def _check(self, time_s: FloatArray, *channels: FloatArray) -> None:
        subject = self.name or "The recording"
        if time_s.ndim != 1 or any(each.shape[-1:] != time_s.shape for each in channels):
            raise NeuroDxError(f"{subject} has channels of unequal length. Give a value a sample.")
        if not time_s.size or not np.isfinite(time_s).all():
            raise NeuroDxError(f"{subject} has no samples, or some with no time. Export it again.")
        check_span(subject, float(time_s.max()) - float(time_s.min()))


@dataclass(frozen=True, eq=False)
class GazeRecording(Origin):
    """Gaze samples in the order recorded, or a tracker's own list of fixations.

    It keeps the file's unit, which a screen's geometry alone could turn into degrees.
    """

    time_s: FloatArray
    x: FloatArray
    """Shape (eyes, samples), with one row or two: left, then right. NaN where gaze was lost."""
    y: FloatArray
    unit: GazeUnit
    """Degrees have y up. Pixels and shares of the screen (0 to 1) count from its top left."""
    end_s: FloatArray | None = None
    """Set for a list of fixations, each of which starts at `time_s`."""
    screen: Screen | None = None
    """If the file or the user stated it."""

    def __post_init__(self) -> None:
        self._check(*_as_arrays(self, "time_s", "x", "y", "end_s"))
        if self.x.shape != self.y.shape or self.x.shape[:-1] not in ((1,), (2,)):
            raise NeuroDxError(
                "Give gaze as x and y of shape (eyes, samples), for one or two eyes."
            )


@dataclass(frozen=True, eq=False)
class HeartRecording(Origin):
    """Readings of the heart rate, or single beats, with their artefacts still in."""

    time_s: FloatArray
    """For a beat, the end of its interval."""
    bpm: FloatArray
    """NaN where the device gave no reading."""
    beats: bool = False
    """Whether each value is one beat, whose RR interval is 60,000 / bpm ms."""
    clocked: bool = True
    """False if the file has no times, so that they were summed from the intervals, from 0."""

    def __post_init__(self) -> None:
        self._check(*_as_arrays(self, "time_s", "bpm"))


@dataclass(frozen=True, eq=False)
class GameRecording(Origin):
    """A game's log: a row a trial, or a row an activity."""

    activity: tuple[str, ...]
    """Each row's, as the file names it. Empty where it names none."""
    columns: dict[str, FloatArray] = field(default_factory=dict)
    """The numbers that the log gives, such as `start_s`, `correct` or `score`. NaN if blank."""
    trials: bool = False
    recorded_with: Setup | None = None
    """If the file states it."""

    def __post_init__(self) -> None:
        self._check(np.zeros(len(self.activity)), *self.columns.values())


Recording = PenRecording | GazeRecording | HeartRecording | GameRecording


@dataclass(frozen=True, eq=False)
class MeasureRows:
    """One child's ready-made measures, in place of a recording: one row, or a row a letter."""

    names: tuple[str, ...]
    values: FloatArray
    name: str = ""
    """The file's name."""
    simulated: bool = False
