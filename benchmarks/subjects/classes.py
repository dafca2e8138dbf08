"""Many children at once: as a cohort's table, and as a class on its page."""

import re
import zipfile
from functools import partial
from pathlib import Path

from benchmarks.harness.browser import dashboard
from benchmarks.harness.figures import COMMAND, DASHBOARD, PYTHON, Figure, Figures, Run
from benchmarks.harness.inputs import Sitting, children
from benchmarks.harness.probe import Steps
from benchmarks.harness.processes import command, python
from neurodx_core import Unread, load_screener, read_cohort, screen_cohort
from neurodx_core.reports.tables import csv_file

TITLE, HEADS = "A class or cohort", ("Screener", "Children")


def in_python(name: str, table: str) -> Steps:
    def screen_all() -> None:
        for each in screen_cohort(screener, read_cohort(table)):
            if isinstance(each, Unread):
                raise RuntimeError(each.problem)

    screener = load_screener(name)
    yield "", screen_all


def write(folder: Path, sittings: list[Sitting]) -> tuple[Path, Path, Path]:
    """A cohort's table, a roster and a zip, all of the same children."""
    table, roster, archive = (folder / name for name in ("cohort.csv", "roster.csv", "class.zip"))
    coded = {f"c{n:03d}": each for n, each in enumerate(sittings)}
    rows = [(code, file, age) for code, (age, files) in coded.items() for file in files]
    table.write_bytes(csv_file([("child", "file", "age"), *rows]))
    pupils = [(code, each.age_years, "yes") for code, each in coded.items()]
    roster.write_bytes(csv_file([("code", "age", "consent"), *pupils]))
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        for n, (code, file, _) in enumerate(rows):
            packed.write(file, f"{code}_page{n}{Path(file).suffix}")
    return table, roster, archive


def measured(name: str, count: int, run: Run) -> Figures:
    if name == "drawings" and count > 30 and not run.thorough:
        return
    title, sittings = children(run, name, count)
    row, (table, roster, archive) = (title, str(count)), write(run.new_folder(), sittings)
    yield Figure(row, PYTHON, python(in_python, name, table)[""])
    out = table.with_name("results.csv")
    yield Figure(row, COMMAND, command("screen", name, "--cohort", table, "--out", out))
    with dashboard(run) as board:
        board.open("Class")
        board.choose(name)
        board.upload(roster)
        start = board.page.get_by_role("button", name=re.compile(rf"Screen {count}\b"))
        board.upload(archive, until=start, box=1)
        yield Figure(
            row,
            DASHBOARD,
            board.timed(start.click, board.page.get_by_role("region", name="Summary")),
        )


PARTS = [partial(measured, name, n) for name in ("handwriting", "drawings") for n in (30, 300)]
