"""Recording a page in the browser, from the press of Done to its review."""

from benchmarks.harness.browser import dashboard
from benchmarks.harness.figures import DASHBOARD, TENFOLD, USUAL, Figure, Figures, Run
from benchmarks.harness.inputs import children, slowed
from neurodx_core import PenRecording
from neurodx_core.readers import load, read_any
from tests.browser.pens import match_card, replay, start

TITLE, HEADS = "Recording in the browser", ("From Done to the review", "Size")

PX_PER_MM = 3.97


def measured(run: Run) -> Figures:
    title, (child, *_) = children(run, "handwriting", 4)
    pen = read_any(load(child.files[0]))
    assert isinstance(pen, PenRecording)
    with dashboard(run) as board:
        board.open("Record")
        board.button("Pen on glass").click()
        match_card(board.page, PX_PER_MM)
        again = board.button("Try again")
        for size, page in {USUAL: pen, TENFOLD: slowed(pen)}.items():
            start(board.page)
            replay(board.page, page, PX_PER_MM)
            yield Figure((title, size), DASHBOARD, board.timed(board.button("Done").click, again))
            again.click()


PARTS = (measured,)
