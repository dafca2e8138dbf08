"""A child's documents, and the sheet to print."""

import re
from datetime import date
from functools import partial

from benchmarks.harness.browser import dashboard
from benchmarks.harness.figures import (
    COMMAND,
    DASHBOARD,
    PYTHON,
    TENFOLD,
    USUAL,
    Figure,
    Figures,
    Run,
)
from benchmarks.harness.inputs import Sitting, children, tenfold
from benchmarks.harness.probe import Steps
from benchmarks.harness.processes import command, python
from neurodx_core import load_screener, screen
from neurodx_core.reports.documents import CLINICIAN, FHIR, PARENTS, WORKBOOK
from neurodx_core.screening.filing import Filing
from neurodx_core.simulate import EXAMPLES

TITLE, HEADS = "Reports and the sheet", ("Screener", "Document", "Size")

OPTIONS = {CLINICIAN: "--pdf", PARENTS: "--parents-pdf", WORKBOOK: "--out", FHIR: "--fhir"}
SHEET = "Sheet to print"


def in_python(name: str, child: Sitting) -> Steps:
    """Each is made once, with the imports that it needs: Typst remembers what it has laid out."""
    age, files = child
    result = screen(name, files, age=age, sex="M", child="c1")
    for document in OPTIONS:
        yield document.title, partial(document.make, result, Filing(recorded=date.today()))


def sheet_in_python(name: str) -> Steps:
    from neurodx_core.reports.sheets import sheet_pdf

    if sheet := load_screener(name).protocol.sheet:
        yield SHEET, partial(sheet_pdf, sheet)


def measured(name: str, run: Run) -> Figures:
    if name != "handwriting" and not run.thorough:
        return
    title, (first, *_) = children(run, name, 4)
    sizes, folder = {USUAL: first, TENFOLD: tenfold(run, first)}, run.new_folder()
    for size, child in sizes.items():
        costs = python(in_python, name, child)
        screening = ("screen", name, *child.files, "--age", child.age_years, "--sex=M")
        for document, option in OPTIONS.items():
            row = (title, document.title, size)
            yield Figure(row, PYTHON, costs[document.title])
            yield Figure(row, COMMAND, command(*screening, option, folder / f"c1{document.ending}"))
    sheet = python(sheet_in_python, name).get(SHEET)
    if sheet:
        yield Figure((title, SHEET, ""), PYTHON, sheet)
        yield Figure((title, SHEET, ""), COMMAND, command("sheet", name, folder / "sheet.pdf"))
    with dashboard(run) as board:
        board.choose(name)
        if sheet:
            button = board.page.get_by_role("button", name=re.compile(SHEET))
            yield Figure((title, SHEET, ""), DASHBOARD, board.download(button))
        for size, child in sizes.items():
            board.screen(child)
            board.button("Reports").click()
            for document in OPTIONS:
                cost = board.download(board.button(document.title))
                yield Figure((title, document.title, size), DASHBOARD, cost)
            board.page.keyboard.press("Escape")


PARTS = [partial(measured, name) for name in EXAMPLES]
