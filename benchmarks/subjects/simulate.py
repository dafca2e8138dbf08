"""Writing a simulated cohort, and the dashboard's example child."""

from functools import partial

from benchmarks.harness.browser import dashboard
from benchmarks.harness.figures import COMMAND, DASHBOARD, PYTHON, Figure, Figures, Run
from benchmarks.harness.probe import Steps
from benchmarks.harness.processes import command, python
from neurodx_core.simulate import simulate_cohort, write_cohort

TITLE, HEADS = "Simulating", ("`handwriting`",)


def in_python(count: int, folder: str) -> Steps:
    cohort = simulate_cohort("handwriting", count, ages=(8, 16), seed=0)
    yield "", partial(write_cohort, cohort, folder)


def cohorts(run: Run) -> Figures:
    for count in (10, 100):
        row = (f"{count} children",)
        yield Figure(row, PYTHON, python(in_python, count, run.new_folder())[""])
        options = ("--children", count, "--out", run.new_folder())
        yield Figure(row, COMMAND, command("simulate", "handwriting", *options))


def example(run: Run) -> Figures:
    with dashboard(run) as board:
        cost = board.timed(board.button("Try an example").click)
        yield Figure(("An example, to its result",), DASHBOARD, cost)


PARTS = (cohorts, example)
