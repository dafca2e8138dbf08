"""`neurodx compare`, `train` and `adapt`. The lab is imported on use, as it loads scikit-learn."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from neurodx_core.cli import console
from neurodx_core.cli.device_options import hint, with_device
from neurodx_core.cli.lab_options import Reading, with_columns, with_plan, with_study
from neurodx_core.cli.options import Json, ScreenerName
from neurodx_core.cli.report_text import card_lines, report_lines
from neurodx_core.errors import NeuroDxError
from neurodx_core.readers import AS_STATED, Device
from neurodx_core.readers.questions import Unsettled
from neurodx_core.recordings import Signal
from neurodx_core.reports.comparisons import report_dict
from neurodx_core.screening import library
from neurodx_core.screening.description import LONGEST_TITLE
from neurodx_core.screening.enquiry import source_doubt
from neurodx_core.screening.screener import Screener

if TYPE_CHECKING:
    from neurodx_core.lab import Cohort, Plan

_LISTED = 10
_SITTINGS: tuple[tuple[Signal, ...], ...] = (("pen",), ("game", "gaze", "heart"), ("gaze",))

Table = Annotated[
    Path,
    typer.Argument(metavar="TABLE", help="A table of files or of measures, or a zip with one."),
]
Out = Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder for the screener.")]
Title = Annotated[str | None, typer.Option(metavar="TEXT", help="By default, the folder's name.")]


@with_device
@with_columns
@with_study
@with_plan
def compare(
    table: Table,
    columns: Reading,
    study: Reading,
    plan: "Plan",
    device: Device = AS_STATED,
    as_json: Json = False,
) -> None:
    """Compare models on a labelled cohort, and audit it for confounds."""
    from neurodx_core.lab.comparing import comparisons

    cohort = _load(table, device, columns | study)
    report = None
    try:
        with console.progress() as meter:
            for report in comparisons(cohort, plan, meter):
                meter.remark = (
                    f"{report.entries[0].name} leads, AUC {report.entries[0].figures.auc.value:.2f}"
                )
    except KeyboardInterrupt:
        console.note("Cancelled.")
        raise typer.Exit(130) from None
    finally:
        if report and as_json:
            console.write(json.dumps(report_dict(report), allow_nan=False) + "\n")
        elif report:
            console.show(report_lines(report))


@with_device
@with_columns
@with_study
@with_plan
def train(
    table: Table,
    out: Out,
    columns: Reading,
    study: Reading,
    plan: "Plan",
    title: Title = None,
    condition: Annotated[
        str, typer.Option(metavar="TEXT", help="Such as dysgraphia.")
    ] = "the condition",
    device: Device = AS_STATED,
    as_json: Json = False,
) -> None:
    """Train a screener with the best of the models, and validate that choice too."""
    from neurodx_core import lab

    library.check_free(out)
    cohort = _load(table, device, columns | study)
    with console.progress() as meter:
        screener = lab.train(
            cohort, plan, title=_title(title, out), condition=condition, progress=meter
        )
    _save(screener, out, as_json)


@with_device
@with_columns
def adapt(
    screener: ScreenerName,
    table: Table,
    out: Out,
    columns: Reading,
    title: Title = None,
    device: Device = AS_STATED,
    as_json: Json = False,
) -> None:
    """Give a screener the norms of 20 or more of your own typical children."""
    from neurodx_core import lab

    base = library.load_screener(screener)
    library.check_free(out)
    stated = columns["label"] != "label" or columns["positive"] is not None
    cohort = _load(table, device, columns | {"protocol": base.protocol, "need_labels": stated})
    if not cohort.labelled:
        console.note("The table has no label column, so every child counts as typical.")
    _save(lab.adapt(base, cohort, title=_title(title, out)), out, as_json)


def install(screener: ScreenerName) -> None:
    """Add a screener's folder or exported zip to your own, which the dashboard then offers."""
    console.show([library.install(library.load_screener(screener))])


def _load(table: Path, device: Device, reading: Reading) -> "Cohort":
    from neurodx_core.lab import load_cohort

    try:
        with console.progress() as meter:
            cohort = load_cohort(table, **reading, device=device, progress=meter)
    except NeuroDxError as error:
        for signals in () if isinstance(error, Unsettled) else _SITTINGS:
            if (doubt := source_doubt(table, device, signals)) and str(doubt) in str(error):
                raise NeuroDxError(f"{error} {hint(doubt)}") from None
        raise
    for finding in cohort.findings:
        console.note(finding.message)
    for code, reason in list(cohort.left_out.items())[:_LISTED]:
        console.note(f"  {code}: {reason}")
    return cohort


def _title(title: str | None, out: Path) -> str:
    return title or out.resolve().name[:LONGEST_TITLE]


def _save(screener: Screener, out: Path, as_json: bool) -> None:
    library.save_screener(screener, out)
    if as_json:
        facts = {"folder": str(out), "version": screener.version, "model": screener.model.name}
        console.write(json.dumps(facts | {"card": screener.card.model_dump()}) + "\n")
    else:
        console.show(card_lines(screener))
    console.note(f"Wrote {out}. To offer it in the dashboard: neurodx install {out}")
