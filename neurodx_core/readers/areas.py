"""Tables of areas of interest."""

import math

import numpy as np

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.cells import finite
from neurodx_core.readers.clocks import Clocks, seconds
from neurodx_core.readers.margins import check_whole, without_notes
from neurodx_core.readers.tables import Columns, Table
from neurodx_core.recordings import FloatArray
from neurodx_core.stimuli import Area, AreaList

MAX_AREAS = 5000
BOX = ("x", "y", "width", "height")
STARTS: Clocks = {"start_s": 1.0, "start_ms": 1e3, "start": None}
ENDS: Clocks = {"end_s": 1.0, "end_ms": 1e3, "end": None}
COLUMNS: Columns = {
    "name": ("area", "aoi", "roi", "label"),
    "x": ("x_px", "left"),
    "y": ("y_px", "top"),
    "width": ("width_px", "w"),
    "height": ("height_px", "h"),
    **dict.fromkeys((*STARTS, *ENDS), ()),
}


def fits(table: Table) -> bool:
    return all(column in table for column in ("name", *BOX))


def read_areas(table: Table) -> AreaList:
    table = without_notes(table, totals=False)
    check_whole(table)
    box = {column: finite(table, column) for column in BOX}
    if not 0 < (count := box["x"].size) <= MAX_AREAS:
        raise NeuroDxError(f"{table.name} has {count:,} areas. Give from 1 to {MAX_AREAS:,}.")
    names = table.text("name")
    start_s, end_s = np.nan_to_num(_times(table, STARTS, count)), _times(table, ENDS, count)
    if "" in names:
        raise table.error("name", names.index(""), "is empty. Give each area a name")
    for column, values in box.items():
        size = column in ("width", "height")
        problem = f"is not {'a size' if size else 'a position'}. Give it in pixels"
        table.refuse(column, ~(values > 0) if size else np.isnan(values), problem)
    if (box["width"] <= 1).all() and (box["height"] <= 1).all():
        raise NeuroDxError(f"{table.name} has no area larger than 1 by 1. Give them in pixels.")
    table.refuse("name", end_s <= start_s, "ends before it starts. Check its times")
    rows = np.column_stack([*box.values(), start_s, end_s]).tolist()
    return AreaList(tuple(_area(n, *row) for n, row in zip(names, rows, strict=True)), table.name)


def _area(name: str, x: float, y: float, w: float, h: float, start: float, end: float) -> Area:
    end_s = None if math.isnan(end) else end
    return Area(name=name, x=x, y=y, width=w, height=h, start_s=start, end_s=end_s)


def _times(table: Table, clocks: Clocks, count: int) -> FloatArray:
    stated = any(column in table for column in clocks)
    return seconds(table, clocks)[0] if stated else np.full(count, np.nan)
