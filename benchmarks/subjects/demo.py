"""The tour for schools. Each slider goes to a place that has not been computed before."""

from benchmarks.harness.browser import dashboard
from benchmarks.harness.figures import DASHBOARD, Figure, Figures, Run, median
from neurodx_core.demo.writers import DIALS

TITLE, HEADS = "The tour", ("Action",)


def measured(run: Run) -> Figures:
    with dashboard(run, "--demo") as board:
        page, costs = board.page, []
        yield Figure(("Start to first screen",), DASHBOARD, board.start)
        yield Figure(("The next step",), DASHBOARD, board.timed(board.button("Next").click))
        for dial in DIALS.values():
            slider = page.get_by_test_id("stSlider").filter(has_text=dial.label)
            for share in (0.75, 1):
                thumb = slider.get_by_test_id("stSliderThumbValue").bounding_box()
                track = slider.bounding_box()
                if not (track and thumb):
                    raise RuntimeError(f"The slider {dial.label} is not on the screen.")
                y = thumb["y"] + thumb["height"] + 6
                page.mouse.move(thumb["x"] + thumb["width"] / 2, y)
                page.mouse.down()
                page.mouse.move(track["x"] + share * track["width"], y)
                costs.append(board.timed(page.mouse.up))
        yield Figure(("A slider, median",), DASHBOARD, median(costs))
        yield Figure(("A slider, worst",), DASHBOARD, max(costs))


PARTS = (measured,)
