"""One child, through each screener."""

from functools import partial

import numpy as np

from benchmarks.harness import targets
from benchmarks.harness.browser import dashboard
from benchmarks.harness.figures import (
    COMMAND,
    PYTHON,
    TENFOLD,
    USUAL,
    Figure,
    Figures,
    Run,
    median,
)
from benchmarks.harness.inputs import Sitting, children, tenfold
from benchmarks.harness.probe import Steps
from benchmarks.harness.processes import command, python
from neurodx_core import PenRecording, load_screener, screen
from neurodx_core.simulate import EXAMPLES

TITLE, HEADS = "Screening one child", ("Screener", "Size")


def in_python(name: str, sizes: dict[str, list[Sitting]]) -> Steps:
    screener = load_screener(name)
    for size, sittings in sizes.items():
        for age, files in sittings:
            yield size, partial(screen, screener, files, age=age, sex="M")


def measured(name: str, run: Run) -> Figures:
    title, (first, *usual) = children(run, name, 4)
    sizes = {USUAL: usual, TENFOLD: [tenfold(run, first)]}
    for size, cost in python(in_python, name, sizes).items():
        yield Figure((title, size), PYTHON, cost)
    for size, sittings in sizes.items():
        cost = median(
            command("screen", name, *files, "--age", age, "--sex=M") for age, files in sittings
        )
        yield Figure((title, size), COMMAND, cost, targets.SCREEN if size == USUAL else None)
    with dashboard(run) as board:
        board.choose(name)
        yield Figure((title, USUAL), "Start to first screen", board.start, targets.START)
        yield Figure((title, USUAL), "First upload after it", board.screen(first), targets.UPLOAD)
        for size, sittings in sizes.items():
            cost = median(map(board.screen, sittings))
            yield Figure(
                (title, size), "Later uploads", cost, targets.UPLOAD if size == USUAL else None
            )


def scribbling() -> Steps:
    """One stroke all over the page, so that every drawing is tried in every view."""
    time_s = np.arange(30 * 60 * 200) / 200
    x_mm = 80 * np.sin(0.31 * time_s) + 9 * np.cos(9 * time_s)
    y_mm = 45 * np.sin(0.47 * time_s) + 9 * np.sin(9 * time_s)
    scribble = PenRecording(time_s, x_mm, y_mm, time_s >= 0)
    yield "", partial(screen, load_screener("drawings"), scribble, age=9)


def worst_case(run: Run) -> Figures:
    if run.thorough:
        yield Figure(("`drawings`", "A 30-minute scribble"), PYTHON, python(scribbling)[""])


PARTS = [*(partial(measured, name) for name in EXAMPLES), worst_case]
