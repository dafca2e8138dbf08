"""`neurodx screen`: one child, or a cohort."""

from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from neurodx_core.children import age_on
from neurodx_core.cli import console
from neurodx_core.cli.child_text import child_lines
from neurodx_core.cli.cohort import Terms, screen_table
from neurodx_core.cli.device_options import with_device
from neurodx_core.cli.options import Json, ScreenerName
from neurodx_core.cli.reports import save_reports
from neurodx_core.errors import NeuroDxError
from neurodx_core.readers import AS_STATED, Device
from neurodx_core.readers.dates import date_parser
from neurodx_core.reports.documents import CLINICIAN, FHIR, PARENTS
from neurodx_core.reports.tables import result_json
from neurodx_core.screening import scoring
from neurodx_core.screening.description import Setting
from neurodx_core.screening.filing import Filing
from neurodx_core.screening.library import find_screener, load_screener


@with_device
def screen(
    screener: ScreenerName,
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="FILE", help="One child's recordings.")
    ] = None,
    age: Annotated[
        str | None, typer.Option(metavar="YEARS", help="The age, as 9.5 or 9y6m.")
    ] = None,
    born: Annotated[
        str | None,
        typer.Option(metavar="DATE", help="The date of birth: with --recorded, in place of --age."),
    ] = None,
    recorded: Annotated[
        str | None,
        typer.Option(metavar="DATE", help="The day of the recording, such as 2026-03-31."),
    ] = None,
    sex: Annotated[str | None, typer.Option(metavar="S", help="F or M.")] = None,
    child: Annotated[str | None, typer.Option(metavar="CODE", help="The child's code.")] = None,
    cohort: Annotated[
        Path | None,
        typer.Option(metavar="TABLE", help="Many children, in the columns child, file and age."),
    ] = None,
    setting: Annotated[
        Setting, typer.Option(help="Where you screen, which gives the prevalence.")
    ] = "school",
    prevalence: Annotated[
        float | None,
        typer.Option(metavar="SHARE", help="The share affected where you work, such as 0.07."),
    ] = None,
    same_setup: Annotated[
        bool,
        typer.Option(
            "--same-setup", help="Confirm that the task and device were the screener's own."
        ),
    ] = False,
    device: Device = AS_STATED,
    task: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE=TASK", help="Say which page a file is, if it is mistaken."),
    ] = None,
    every_measure: Annotated[bool, typer.Option("--all", help="Show every measure.")] = False,
    as_json: Json = False,
    out: Annotated[
        Path | None, typer.Option(metavar="F", help="Save the results as .csv, .xlsx or .json.")
    ] = None,
    name: Annotated[str, typer.Option(metavar="TEXT", help="The child's name, for reports.")] = "",
    pdf: Annotated[Path | None, typer.Option(metavar="F", help="Save a clinician's PDF.")] = None,
    parents_pdf: Annotated[
        Path | None, typer.Option(metavar="F", help="Save a PDF for parents.")
    ] = None,
    fhir: Annotated[Path | None, typer.Option(metavar="F", help="Save a FHIR R4 bundle.")] = None,
) -> None:
    """Screen one child, or every child of a cohort.

    \b
    neurodx screen handwriting page.svc --age 9y6m --pdf report.pdf
    neurodx screen handwriting --cohort cohort.csv --out results.csv
    """
    files = files or []
    if cohort is None and not files:
        raise NeuroDxError(
            "There is nothing to screen. Name the screener, and then give a child's files or "
            "--cohort, as in: neurodx screen handwriting page.svc --age 9"
        )
    loaded, place = load_screener(screener), find_screener(screener)
    screener_files = [place, *place.glob("*")]
    terms: Terms = {
        "setting": setting,
        "prevalence": prevalence,
        "same_setup": same_setup,
        "device": device,
    }
    if cohort is not None:
        if any((files, age, born, recorded, sex, child, task, every_measure)):
            raise NeuroDxError(
                "FILE, --age, --born, --recorded, --sex, --child, --task and --all are for one "
                "child. Leave them out, or leave out --cohort."
            )
        if any((name, pdf, parents_pdf, fhir)):
            raise NeuroDxError(
                "--name, --pdf, --parents-pdf and --fhir are for one child. For every child's "
                "reports, use Class in the dashboard."
            )
        screen_table(loaded, cohort, terms, as_json=as_json, out=out, inputs=screener_files)
        return

    years = _age(age, born, recorded, device.day_first)
    tasks = dict(map(_stated_task, task or []))
    result = scoring.screen(loaded, files, age=years, sex=sex, child=child, tasks=tasks, **terms)
    filing = Filing(name, _recorded(born, recorded, device.day_first))
    wanted = {CLINICIAN: pdf, PARENTS: parents_pdf, FHIR: fhir}
    save_reports(result, filing, wanted, out, [*files, *screener_files])
    if as_json:
        console.write(result_json(result))
    else:
        console.show(child_lines(result, every_measure=every_measure))


def _age(
    age: str | None, born: str | None, recorded: str | None, day_first: bool | None
) -> float | str:
    if age is not None and born is None:
        return age
    if age is None and born is not None and recorded is not None:
        read = date_parser([born, recorded], day_first)
        return age_on(read(born), read(recorded))
    raise NeuroDxError("Give the child's age either with --age, or with --born and --recorded.")


def _recorded(born: str | None, recorded: str | None, day_first: bool | None) -> date | None:
    return date_parser([born or "", recorded], day_first)(recorded) if recorded else None


def _stated_task(text: str) -> tuple[str, str]:
    file, _, task = text.rpartition("=")
    if not file:
        raise NeuroDxError(f"'{text}' names no file. Give --task such as page3.svc=loops.")
    return Path(file).name, task
