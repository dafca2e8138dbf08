"""A chart as plain data: rows of series over one horizontal axis.

The dashboard draws these itself. Plotly takes a second to load in a browser, and half of one to
draw a timeline, which is too slow for a tab of a result.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, Literal

import numpy as np

from neurodx_core.recordings import FloatArray
from neurodx_core.sketches import palette
from neurodx_core.sketches.series import for_json

Range = tuple[float, float]
Shape = Literal["line", "dashes", "area", "block", "disc", "cross", "triangle", "ring", "diamond"]

_FIGURES = 5


@dataclass(frozen=True, eq=False)
class Series:
    name: str
    shape: Shape
    x: FloatArray
    y: FloatArray
    """NaN breaks a line, and puts a marker in its row's lane. For a block, where it ends."""
    colour: str = palette.BLUE
    size: float = 1.2
    """A line's width or a marker's radius, in pixels."""
    unit: str = ""
    base: FloatArray | None = None
    """The lower edge of an area."""
    labels: Sequence[str] = ()
    """Written at each point."""
    notes: Sequence[str] = ()
    """What pointing at each point tells, in place of its value."""
    in_legend: bool = False
    labels_below: bool = False


@dataclass(frozen=True)
class Row:
    title: str
    series: Sequence[Series]
    scale: Range | None = None
    """The values at its bottom and its top. A row of blocks has none."""
    height_px: int = 90
    lane: str = ""
    """The name of a strip along its top, for markers with no value."""


@dataclass(frozen=True)
class Plot:
    title: str
    """For those who cannot see it."""
    rows: Sequence[Row]
    span: Range
    axis: Literal["time", "age"] = "time"
    bands: Sequence[Range] = ()
    """Stretches shaded behind every row."""
    simulated: bool = False

    def named(self, name: str) -> list[Series]:
        return [each for row in self.rows for each in row.series if each.name == name]


def scale_of(*values: FloatArray, from_zero: bool = False, margin: float = 0.08) -> Range:
    """A row's scale that holds these values.

    >>> scale_of(np.array([2, np.nan, 12]), margin=0.1), scale_of(np.array([]), from_zero=True)
    ((1.0, 13.0), (0.0, 0.08))
    """
    known = np.concatenate([*values, [0.0] * from_zero])
    known = known[np.isfinite(known)]
    low, high = (float(known.min()), float(known.max())) if known.size else (0.0, 0.0)
    room = margin * (high - low or abs(high) or 1)
    return (0.0 if from_zero and not low else low - room), high + room


def plot_data(plot: Plot) -> dict[str, Any]:
    rows = [vars(row) | {"series": [_data(each, row) for each in row.series]} for row in plot.rows]
    return vars(plot) | {"rows": rows}


def _data(series: Series, row: Row) -> dict[str, Any]:
    decimals = 3
    if row.scale:
        decimals = _FIGURES - math.ceil(math.log10(abs(row.scale[1] - row.scale[0])))
    return {each.name: getattr(series, each.name) for each in fields(series)} | {
        "x": for_json(series.x, 3),
        "y": for_json(series.y, decimals),
        "base": None if series.base is None else for_json(series.base, decimals),
    }
