"""From a browser's pointer events to a pen file."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from neurodx_core.capture.clocks import retimed
from neurodx_core.capture.messages import Message, Milliseconds, parse
from neurodx_core.capture.rests import device_step_s, with_rests
from neurodx_core.errors import NeuroDxError
from neurodx_core.pen.resolution import LOWEST_RATE_HZ
from neurodx_core.readers import File
from neurodx_core.readers.setups import COARSE, RECORDED_WITH
from neurodx_core.recordings import FloatArray, PenRecording, Setup

MOST_EVENTS = 300_000
_FEWEST_ON_THE_PAGE = 10
_NOTHING = "Next to nothing was written. Try again."
_COARSEST_MM = 0.027
"""Finer than a file needs, since a browser is also silent between steps: see docs/recording.md."""
_ROUNDING_MM = 0.003

_Millimetres = Annotated[float, Field(ge=-3000, le=3000)]
_Pressure = Annotated[float, Field(ge=0, le=1)]
_Event = tuple[Milliseconds, _Millimetres, _Millimetres, _Pressure, Literal[-1, 0, 1]]
"""Time, x, y (up), pressure, and whether the pen touches. -1 marks where the pad was closed."""
_LIFT_MS = 500


class _Page(Message):
    events: list[_Event] = Field(min_length=2, max_length=MOST_EVENTS)


def pen_file(sent: object, name: str, setup: Setup | None = None, drawing: str = "") -> File:
    """A plain table that states its setup, and which drawing it is if it is one."""
    page = parse(_Page, sent)
    stated, pen = page.setup(setup), _recording(page)
    if stated == "pen on paper" and _is_coarse(pen):
        stated = COARSE
    source, time_s = with_rests(pen)
    if source.size > MOST_EVENTS:
        raise NeuroDxError("The pen lay on the page for too long. Try again.")
    columns = {
        "time_s": ("%.5f", time_s),
        "x_mm": ("%.3f", pen.x_mm[source]),
        "y_mm": ("%.3f", pen.y_mm[source]),
        **({} if pen.pressure is None else {"pressure": ("%.4f", pen.pressure[source])}),
        "pen_down": ("%d", pen.down[source]),
        "held": ("%d", np.diff(source, prepend=-1) == 0),
    }
    words = {RECORDED_WITH: stated, **({"drawing": drawing} if drawing else {})}
    row = ",".join([*(form for form, _ in columns.values()), *words.values()]) + "\n"
    numbers = np.column_stack([values for _, values in columns.values()])
    body = row * len(numbers) % tuple(numbers.ravel().tolist())
    return File(name, f"{','.join([*columns, *words])}\n{body}".encode())


def _is_coarse(pen: PenRecording) -> bool:
    """On a grid, one move differs from the next by nothing or by a whole step, at any speed."""
    changes_mm = np.hypot(np.diff(pen.x_mm, 2), np.diff(pen.y_mm, 2))
    changes_mm = changes_mm[pen.down[1:-1] & (changes_mm > _ROUNDING_MM)]
    grid_mm = np.quantile(changes_mm, 0.02) if changes_mm.size else 0
    return bool(grid_mm > _COARSEST_MM or device_step_s(pen) > 1 / LOWEST_RATE_HZ)


def _without_breaks(events: FloatArray) -> FloatArray:
    """A lift during which the pad was closed is not the child's, so it becomes a usual one."""
    touching = np.flatnonzero(events[:, 4] > 0)
    lifts = np.flatnonzero(np.diff(touching) > 1)
    left, landed, closings = touching[lifts], touching[lifts + 1], np.cumsum(events[:, 4] < 0)
    lift_ms, broken = events[landed, 0] - events[left, 0], closings[landed] > closings[left]
    usual_ms = _LIFT_MS if broken.all() else np.median(lift_ms[~broken])
    kept = np.ones(len(events), dtype=bool)
    for first, last, own_ms in zip(left[broken], landed[broken], lift_ms[broken], strict=True):
        events[last:, 0] += usual_ms - own_ms
        events[first + 1, 0], kept[first + 2 : last] = events[first, 0] + 1, False
    return events[kept]


def _recording(page: _Page) -> PenRecording:
    """From the first touch to the last lift, with time stamps that increase."""
    events = _without_breaks(np.array(page.events))
    touching = np.flatnonzero(events[:, 4] > 0)
    if np.sum(np.diff(touching) == 1) < _FEWEST_ON_THE_PAGE:
        raise NeuroDxError(_NOTHING)
    time_ms, x_mm, y_mm, pressure, down = events[touching[0] : touching[-1] + 2].T
    graded = pressure if page.pointer == "pen" else None
    pen = retimed(PenRecording(time_ms / 1000, x_mm, y_mm, down > 0, graded))
    if np.sum(pen.down[1:] & pen.down[:-1]) < _FEWEST_ON_THE_PAGE:
        raise NeuroDxError(_NOTHING)
    return pen
