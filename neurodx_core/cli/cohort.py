"""`neurodx screen --cohort`: every child of a table, a result at a time."""

from pathlib import Path
from typing import TypedDict

from neurodx_core.cli import console
from neurodx_core.cli.cohort_text import CohortTally, cohort_lines
from neurodx_core.cli.device_options import hint
from neurodx_core.cli.reports import save_cohort
from neurodx_core.errors import NeuroDxError
from neurodx_core.readers import Device
from neurodx_core.readers.cohorts import read_cohort
from neurodx_core.reports.tables import json_chunks
from neurodx_core.screening.cohorts import screen_cohort
from neurodx_core.screening.description import Setting
from neurodx_core.screening.enquiry import cohort_doubt
from neurodx_core.screening.scoring import prevalence_in
from neurodx_core.screening.screener import Screener


class Terms(TypedDict):
    """The options that one child and a cohort have in common."""

    setting: Setting
    prevalence: float | None
    same_setup: bool
    device: Device


def screen_table(
    screener: Screener,
    table: Path,
    terms: Terms,
    *,
    as_json: bool,
    out: Path | None,
    inputs: list[Path],
) -> None:
    """`out` may not replace the table, its recordings or any of `inputs`."""
    if as_json and out:
        raise NeuroDxError("Give --json or --out, not both. --out writes JSON to a .json file.")
    prevalence = prevalence_in(screener, terms["setting"], terms["prevalence"])
    device, tally = terms["device"], CohortTally()
    members = read_cohort(table, day_first=device.day_first)
    results = tally.count(console.counted(screen_cohort(screener, members, **terms), len(members)))
    if out:
        recordings = [file for each in members for file in each.files if isinstance(file, Path)]
        save_cohort(out, screener, results, [table, *recordings, *inputs])
    elif as_json:
        for chunk in json_chunks(results):
            console.write(chunk)
    else:
        width = max(len(console.plain(member.code)) for member in members)
        console.show(cohort_lines(screener, results, prevalence=prevalence, code_width=width))

    doubt = cohort_doubt(members, device, screener.protocol.signals) if tally.unread else None
    if tally.unread == len(members):
        problem = f"{doubt} {hint(doubt)}" if doubt else tally.first_problem
        raise NeuroDxError(f"No child of {table} could be read. {problem}")
    if doubt:
        console.note(f"{doubt} {hint(doubt)}")
    for line in tally.summary():
        console.note(line)
