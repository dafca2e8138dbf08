"""The options that state a `Device`, which every command that reads recordings takes."""

from dataclasses import replace
from functools import reduce
from typing import Annotated, Any

import typer

from neurodx_core.cli.option_groups import option_group
from neurodx_core.errors import NeuroDxError
from neurodx_core.readers import AS_STATED, Device, Layout
from neurodx_core.readers.layouts import NO_LAYOUT, ROLES, ROLES_OF, Direction
from neurodx_core.readers.profiles import load_device
from neurodx_core.readers.questions import Question, Unsettled
from neurodx_core.recordings import GazeUnit, Signal
from neurodx_core.stimuli import Screen

_COLUMNS = "--column ROLE=HEADER for each of its columns ({})"
OPTIONS: dict[Question, str] = {
    "kind": "--kind pen|gaze|heart|game",
    "columns": _COLUMNS.format(", ".join(ROLES)),
    "time_unit": "--time-unit s|ms|us",
    "units_per_mm": "--units-per-mm N",
    "axes": "any of --swap-xy, --x-left and --y-down that apply",
    "gaze_unit": "--gaze-unit deg|px|screen",
    "screen": "--screen WxH,WIDTH,DISTANCE",
    "day_first": "--day-first or --month-first",
}


def hint(doubt: Unsettled) -> str:
    """The options that would settle it."""
    options = dict(OPTIONS)
    if doubt.signal:
        options["columns"] = _COLUMNS.format(", ".join(ROLES_OF[doubt.signal]))
    if doubt.table and len(doubt.times) > 1:
        options["time_unit"] = " ".join(
            f"--time-unit {doubt.table.title(column)}=s|ms|us" for column in doubt.times
        )
    return f"Use {', and '.join(options[each] for each in doubt.asks)}."


def parse_screen(text: str) -> Screen:
    """
    >>> parse_screen("1024x768,380,670").distance_mm
    670.0
    """
    try:
        numbers = map(float, text.lower().replace("x", ",").split(","))
        return Screen(**dict(zip(Screen.model_fields, numbers, strict=True)))
    except ValueError:
        raise NeuroDxError(
            f"'{text}' is not a screen. Give one such as 1920x1080,530,650."
        ) from None


def _switch(name: str, meaning: str) -> Any:
    return typer.Option(f"--{name}/--no-{name}", help=meaning)


def _device(
    profile: Annotated[
        list[str] | None,
        typer.Option("--device", metavar="NAME", help="A saved profile. Options override it."),
    ] = None,
    kind: Annotated[
        Signal | None, typer.Option(help="What a table holds, if its header does not show it.")
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="ROLE=HEADER", help=f"Such as time=Zeit. Roles: {', '.join(ROLES)}."),
    ] = None,
    time_unit: Annotated[
        list[str] | None,
        typer.Option(metavar="[HEADER=]UNIT", help="s, ms or us, for times with no unit."),
    ] = None,
    units_per_mm: Annotated[
        float | None,
        typer.Option(metavar="N", help="The tablet's scale, for files that do not state it."),
    ] = None,
    swap_xy: Annotated[bool | None, _switch("swap-xy", "The pen's x and y are swapped.")] = None,
    x_left: Annotated[bool | None, _switch("x-left", "Once swapped, x grows leftwards.")] = None,
    y_down: Annotated[bool | None, _switch("y-down", "Once swapped, y grows downwards.")] = None,
    gaze_unit: Annotated[
        GazeUnit | None, typer.Option(help="For gaze with no unit; screen is shares from 0 to 1.")
    ] = None,
    gaze_y: Annotated[Direction | None, typer.Option(help="Which way the gaze's y grows.")] = None,
    display: Annotated[
        Screen | None,
        typer.Option(
            "--screen",
            metavar="WxH,WIDTH,DISTANCE",
            parser=parse_screen,
            help="For gaze: the screen in pixels, then its width and distance in mm.",
        ),
    ] = None,
    gaze_offset: Annotated[
        float | None, typer.Option(metavar="S", help="Seconds to add to the eye tracker's clock.")
    ] = None,
    heart_offset: Annotated[
        float | None, typer.Option(metavar="S", help="Seconds to add to the heart monitor's clock.")
    ] = None,
    day_first: Annotated[
        bool | None,
        typer.Option("--day-first/--month-first", help="How to read a date such as 03/02/2016."),
    ] = None,
) -> Device:
    given: dict[str, Any] = {
        "units_per_mm": units_per_mm,
        "swap_xy": swap_xy,
        "x_left": x_left,
        "y_down": y_down,
        "screen": display,
        "gaze_offset_s": gaze_offset,
        "heart_offset_s": heart_offset,
        "day_first": day_first,
    }
    saved = reduce(Device.under, map(load_device, profile or ()), AS_STATED)
    device = replace(saved, **{name: each for name, each in given.items() if each is not None})
    answers = _columns(column or []) | _time_units(time_unit or [])
    layout = Layout(kind=kind, gaze_unit=gaze_unit, gaze_y=gaze_y, **answers)
    return device if layout == NO_LAYOUT else device.stating(layout)


def _columns(texts: list[str]) -> dict[str, Any]:
    columns: dict[str, Any] = {}
    for text in texts:
        role, equals, header = text.partition("=")
        if not equals or (role := role.strip().lower().replace("-", "_")) not in ROLES:
            raise NeuroDxError(
                f"'{text}' names no role. Give --column such as time=Zeit, with one of: "
                f"{', '.join(ROLES)}."
            )
        columns[role] = header.strip()
    return columns


def _time_units(texts: list[str]) -> dict[str, Any]:
    units = {header: unit.lower() for header, _, unit in (text.rpartition("=") for text in texts)}
    return {"time_unit": units.pop("", None), "time_units": tuple(units.items())}


with_device = option_group("device", _device)
