"""Pen recordings from SVC files and tables."""

import re
from dataclasses import replace

import numpy as np

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.cells import is_simulated, no_samples
from neurodx_core.readers.clocks import check_one_sitting, check_ticks, seconds
from neurodx_core.readers.device import Device
from neurodx_core.readers.headers import Finder
from neurodx_core.readers.margins import only_rows
from neurodx_core.readers.pen_formats import PLAIN, SVC, TABLES, PenFormat, Point
from neurodx_core.readers.pen_samples import Samples, samples_in
from neurodx_core.readers.pen_units import Scale, has_a_pens_rate, wacom_scale, wacom_seconds
from neurodx_core.readers.questions import Question, Unsettled
from neurodx_core.readers.setups import stated_setup
from neurodx_core.readers.svc import find_svc
from neurodx_core.readers.tables import Table, key, quote
from neurodx_core.recordings import FloatArray, PenRecording

COLUMNS = PLAIN.columns
PEN_ONLY = ("x_mm", "x_cm", "pressure", "pen_down", "stroke")
STAND_IN_UNITS_PER_MM = 1000.0
"""Enough to read a file whose scale is not known, for what does not depend on it."""

SPACED_ROW = re.compile(r"[-\d.]+ +[-\d.]+\s+[-\d.]+\s+\d+\s*")
REMEDY = "Give an SVC file, or a table with the columns time_ms (or time_s), x_mm and y_mm."


class NoPenError(NeuroDxError):
    """A file with no header that names a time, x and y."""


def fits(table: Table) -> bool:
    """Whether the table has a time, x and y."""
    return PLAIN.fits(table)


def is_pen(finder: Finder, table: Table) -> bool:
    """Whether the table, found by `COLUMNS`, can be nothing but a pen's."""
    plainly = fits(table) and any(column in table for column in PEN_ONLY)
    return plainly or is_export(finder, table)


def is_export(finder: Finder, table: Table) -> bool:
    """Whether it is a known program's table."""
    return _export(finder, table) is not None


def pen_in(finder: Finder, device: Device) -> PenRecording:
    if export := _export(finder, finder.likeliest(COLUMNS)):
        return read_samples(*export, device)
    table = finder.find(COLUMNS)
    if len(table.positions) < 3 and (svc := find_svc(finder.name, finder.sheets[0])):
        return read_samples(svc[0], SVC, device, count=svc[1])
    if not fits(table):
        raise _not_pen(table)
    return read_samples(table, PLAIN, device)


def read_samples(
    table: Table,
    form: PenFormat,
    device: Device,
    count: int | None = None,
    resolution: float | None = None,
) -> PenRecording:
    """A table that fits the format. Its file may promise a count, and state units per mm."""
    table = only_rows(table)
    point = form.point(table) or form.points[0]
    time_s, notes = _times(table, form, scaled=bool(point.units_per_mm or device.units_per_mm))
    notes += _check_count(table.name, count, time_s.size)
    if not time_s.size:
        raise no_samples(table.name)
    samples = samples_in(table, form, point, time_s)
    in_unit = _in_stated_unit(table, form, samples)
    samples = in_unit or samples
    if in_unit:
        check_one_sitting(table, samples.time_s)
    if in_unit or not np.ptp(samples.time_s):
        check_ticks(table.name, samples.time_s)
    scale = _scale(samples, form, point, device, resolution)
    if resolution and device.units_per_mm not in (None, resolution):
        notes += (f"The stated scale replaces the file's own, {resolution:g} units/mm.",)
    units_per_mm, assumed = scale or Scale(STAND_IN_UNITS_PER_MM)
    x_mm, y_mm = _upright(samples.xy, form, device) / units_per_mm
    recording = PenRecording(
        time_s=samples.time_s,
        x_mm=x_mm,
        y_mm=y_mm,
        down=samples.down,
        pressure=samples.pressure,
        name=table.name,
        format=form.name,
        simulated=is_simulated(table),
        assumed_units_per_mm=units_per_mm if assumed else None,
        repairs=table.repairs + notes + samples.notes,
        task=(table.categories(form.task)[0][0] or None) if form.task in table else None,
        recorded_with=stated_setup(table),
    )
    # Asked last, since no answer would mend a file that has another fault.
    if in_unit is None:
        raise _no_time_unit(table, form, scaled=scale is not None)
    if scale is None:
        message = f"{table.name} does not give the unit of x and y. {form.scale_remedy}"
        raise Unsettled(message, asks=_about_position(form), table=table, signal="pen")
    return recording


def _export(finder: Finder, plain: Table) -> tuple[Table, PenFormat] | None:
    """The table of a known program, unless a row of units has changed the plain header."""
    for form in TABLES:
        table = finder.fitting(form.columns, form.fits)
        if table and table.header == plain.header:
            table = replace(table, sheet=replace(table.sheet, ignored=form.ignored))
            if table.separator == "\t" and any(map(SPACED_ROW.fullmatch, _untabbed(table))):
                table = replace(table, separator=" ")  # MarkWrite takes spaces below its header.
            return table, form
    return None


def _untabbed(table: Table) -> list[str]:
    return [line for line in table.sheet.head if line.strip().count("\t") < 3]


def _times(table: Table, form: PenFormat, scaled: bool) -> tuple[FloatArray, tuple[str, ...]]:
    column = form.clock(table) or ""
    bare = form.times[column] is None and table.numeric(column)
    if bare and not table.stated_units_per_s(column):
        raise _no_time_unit(table, form, scaled)
    time_s, notes = seconds(table, form.times, fast=True)
    return wacom_seconds(time_s) if form.wacom else time_s, notes


def _in_stated_unit(table: Table, form: PenFormat, samples: Samples) -> Samples | None:
    """None if the format's own unit of time gives no pen's rate, and no other is stated."""
    if has_a_pens_rate(samples.time_s, form):
        return samples
    column = form.clock(table) or ""
    own, stated = form.times[column], table.stated_units_per_s(column)
    return samples._replace(time_s=samples.time_s * own / stated) if own and stated else None


def _check_count(name: str, count: int | None, rows: int) -> tuple[str, ...]:
    if count is None or count == rows:
        return ()
    if count > rows:
        raise NeuroDxError(
            f"{name} is cut off: it promises {count:,} samples and holds {rows:,}. "
            "Copy or export it again."
        )
    return (f"Samples beyond the file's own count, kept: {rows - count}.",)


def _scale(
    samples: Samples, form: PenFormat, point: Point, device: Device, resolution: float | None
) -> Scale | None:
    if stated := point.units_per_mm or device.units_per_mm:
        return Scale(stated)
    return wacom_scale(samples.xy, resolution) if form.wacom else None


def _upright(xy: FloatArray, form: PenFormat, device: Device) -> FloatArray:
    """The format's own direction comes first, so a device's settings turn the page as it shows."""
    x, y = xy[0], -xy[1] if form.y_down else xy[1]
    if form.calibrated:
        return np.array([x, y])
    if device.swap_xy:
        x, y = y, x
    return np.array([-x if device.x_left else x, -y if device.y_down else y])


def _about_position(form: PenFormat) -> tuple[Question, ...]:
    return ("units_per_mm", "axes") if form.y_down is None else ("units_per_mm",)


def _no_time_unit(table: Table, form: PenFormat, scaled: bool) -> Unsettled:
    column = form.clock(table) or ""
    also = "" if scaled else " Rename x and y to x_mm and y_mm, or state the units per mm."
    return Unsettled(
        f"{table.name} does not give the unit of its time column. Rename "
        f"{quote(table.title(column))} to time_ms or time_s, or state its unit.{also}",
        asks=("time_unit", *(() if scaled else _about_position(form))),
        table=table,
        signal="pen",
        times=(column,),
        form=form.name,
    )


def _not_pen(table: Table) -> NeuroDxError:
    if any(key(cell).startswith(("child", "label")) for cell in table.header):
        return NeuroDxError(
            f"{table.name} looks like a cohort table, not a pen recording. {REMEDY}"
        )
    if len(table.positions) < 2:
        message = f"{table.name} has no header that names a pen's columns. {REMEDY}"
    else:
        found = ", ".join(map(quote, table.header[:12]))
        message = f"{table.name} lacks a column for time, x or y: it has {found}. {REMEDY}"
    return NoPenError(message)
