"""Saved children. Every assessment holds a whole result, and a file that is cut to 10 kB."""

import os
from functools import partial
from pathlib import Path

from benchmarks.harness.browser import dashboard
from benchmarks.harness.figures import COMMAND, DASHBOARD, PYTHON, Figure, Figures, Run
from benchmarks.harness.inputs import Sitting
from benchmarks.harness.probe import Steps
from benchmarks.harness.processes import command, python
from neurodx_core.screening.filing import Filing
from neurodx_core.store import Store, backups
from neurodx_core.store.caseload import caseload
from neurodx_core.store.erasing import erase_child
from tests.store.sittings import light, page, sitting

TITLE, HEADS = "Saved children", ("Action", "Assessments")

SAVE, LIST, SEARCH, OPEN = "Save", "List the children", "Search", "Open a child"


def in_python(first: int, count: int, backup: str) -> Steps:
    """Fills the store up to `count`, with two assessments a child. The last has its whole file."""
    store, data = Store.of_user(), page().data
    for n in range(first, count):
        code = f"c{n // 2:04d}"
        result, files = sitting(code) if n == count - 1 else light(code, b"%d" % n + data[:10_000])
        save = partial(store.save, result, files, Filing(f"Name {n // 2}"), even_if_elsewhere=True)
        if n < count - 20:
            save()
        else:
            yield SAVE, save
    for _ in range(3):
        yield LIST, partial(caseload, store)
        yield SEARCH, partial(caseload, store, "name 42")
        yield OPEN, partial(store.child, caseload(store).cases[0].id)
    [oldest] = caseload(store, f"c{first // 2:04d}").cases
    yield "Erase a child", partial(erase_child, store, oldest.id)
    yield "Back up", partial(backups.backup, store, Path(backup))
    yield "Restore", partial(backups.restore, store, Path(backup))


def measured(run: Run) -> Figures:
    usual = 1000 if run.thorough else 400
    for first, count in ((0, usual), (usual, 10 * usual)):
        folder, size = run.new_folder(), f"{count:,}"
        for action, cost in python(in_python, first, count, folder / "python").items():
            yield Figure((action, size), PYTHON, cost)
        yield Figure(("Back up", size), COMMAND, command("backup", folder / "command"))
        yield Figure(("Restore", size), COMMAND, command("restore", folder / "command"))
        with dashboard(run, home=Path(os.environ["NEURODX_HOME"])) as board:
            yield Figure((LIST, size), DASHBOARD, board.open("Children"))
            yield Figure((SEARCH, size), DASHBOARD, board.enter("Search", f"c{count // 2 - 1:04d}"))
            yield Figure((OPEN, size), DASHBOARD, board.timed(board.button("Open").click))
            board.open("Screen a child")
            (file := folder / "page.csv").write_bytes(page(seed=count).data)
            board.screen(Sitting(10.5, [str(file)]))
            board.enter("Child's code", f"new{count}")
            board.timed(board.button("Save").click)
            cost = board.timed(board.button("Save as a new child").click, board.button("Saved"))
            yield Figure((SAVE, size), DASHBOARD, cost)


PARTS = (measured,)
