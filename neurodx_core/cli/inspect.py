"""`neurodx inspect`: what a file holds."""

from pathlib import Path
from typing import Annotated, Any

import typer

from neurodx_core.cli import console
from neurodx_core.cli.device_options import OPTIONS, with_device
from neurodx_core.cli.options import Json
from neurodx_core.readers import AS_STATED, Device, load
from neurodx_core.screening.inspection import inspect_file

_ROWS = {
    "samples": ("Samples", "{samples:,}"),
    "duration_s": ("Duration", "{duration_s:.1f} s"),
    "rate_hz": ("Rate", "{rate_hz:.4g} Hz"),
    "strokes": ("Strokes", "{strokes:,}"),
    "width_mm": ("Writing", "{width_mm:.1f} mm wide, {height_mm:.1f} mm tall"),
    "assumed_units_per_mm": (
        "Scale",
        "{assumed_units_per_mm:g} units a millimetre, assumed (see --units-per-mm)",
    ),
    "unit": ("Unit", "{unit}"),
    "fixations": ("Fixations", "{fixations:,}"),
    "lost": ("Gaze lost", "{lost:.1%}"),
    "mean_bpm": ("Mean", "{mean_bpm:.1f} beats a minute"),
    "sd_bpm": ("SD", "{sd_bpm:.1f} beats a minute"),
    "rmssd_ms": ("RMSSD", "{rmssd_ms:.1f} ms"),
    "activities": ("Activities", "{activities:,}"),
}


@with_device
def inspect(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="One recording.")],
    as_json: Json = False,
    device: Device = AS_STATED,
) -> None:
    """Say what a file holds, what had to be mended and what is still open."""
    facts = inspect_file(load(file), device).to_dict()
    if as_json:
        console.show_json(facts)
    else:
        console.show(console.columns(_rows(facts)))


def _rows(facts: dict[str, Any]) -> list[tuple[str, str]]:
    rows = [
        ("File", facts["name"] + " (SIMULATED)" * facts["simulated"]),
        ("Kind", f"{facts['kind'] or 'not settled'} ({facts['format'] or 'table'})"),
    ]
    shown = facts | {
        name: len(facts[name])
        for name in ("fixations", "activities")
        if facts.get(name) is not None
    }
    if (facts["rate_hz"] or 0) > 10:
        shown["rate_hz"] = round(facts["rate_hz"])
    rows += [
        (title, form.format(**shown))
        for name, (title, form) in _ROWS.items()
        if facts.get(name) is not None
    ]
    if "open" in facts:
        rows += [("Columns", ", ".join(facts["columns"]))] * bool(facts["columns"])
        rows += [("Open", f"{each}: use {OPTIONS[each]}") for each in facts["open"]]
    return [*rows, ("Repairs", " ".join(facts["repairs"]) or "none")]
