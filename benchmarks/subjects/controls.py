"""Each kind of control on a pen, a gaze and a game result.

Tabs and their controls are found by role, so a new one is timed without a change here.
"""

import re
from collections.abc import Iterator
from functools import partial

from playwright.sync_api import Locator

from benchmarks.harness import targets
from benchmarks.harness.browser import Dashboard, dashboard
from benchmarks.harness.figures import TENFOLD, Cost, Figure, Figures, Run
from benchmarks.harness.inputs import children, tenfold

TITLE, HEADS = "Controls on a result", ("Result", "Control")

Timings = Iterator[tuple[str, Cost]]


def measured(name: str, run: Run) -> Figures:
    _, (first, second, *_) = children(run, name, 4)
    turns = {"First after a start": first, "The next child": second, TENFOLD: tenfold(run, first)}
    with dashboard(run) as board:
        board.choose(name)
        for column, child in turns.items():
            board.screen(child)
            target = None if column == TENFOLD else targets.CONTROL
            for group in (
                _settings(board, child.age_years),
                _drawing(board),
                _tabs(board),
                _menus(board),
            ):
                for control, cost in group:
                    yield Figure((f"`{name}`", control), column, cost, target)


def _settings(board: Dashboard, age_years: float) -> Timings:
    page = board.page
    yield "Age", board.enter("Age", round(age_years + 0.01, 2))
    if (
        setting := page.get_by_role("radio", name=re.compile("School|Referred"), checked=False)
    ).count():
        yield "Setting", board.timed(setting.click)
        yield "Prevalence", _step(board, page.get_by_role("spinbutton", name="Prevalence"))


def _drawing(board: Dashboard) -> Timings:
    """These need no server."""
    figure = board.page.locator("figure").first
    controls = figure.get_by_role("checkbox").or_(figure.get_by_role("button", pressed=False))
    clicked = [
        each
        for each in controls.element_handles()
        if "play" not in (each.get_attribute("class") or "")
    ]
    costs = [board.timed(each.click, server=False) for each in clicked if each.is_visible()]
    yield "The drawing's slowest switch", max(costs)


def _tabs(board: Dashboard) -> Timings:
    page = board.page
    titles = page.get_by_role("tab").all_inner_texts()
    after_open = titles.index(page.get_by_role("tab", selected=True).inner_text()) + 1
    for title in titles[after_open:] + titles[:after_open]:
        yield f"Tab: {title}", board.timed(page.get_by_role("tab", name=title, exact=True).click)
        panel = page.get_by_role("tabpanel").filter(visible=True)
        if (box := panel.get_by_role("combobox").first).count():
            box.scroll_into_view_if_needed()  # Scrolling would close an open list.
            page.wait_for_timeout(300)
            box.click()
            other = page.get_by_role("listbox").get_by_role("option", selected=False).first
            yield f"{title}: choose from its list", board.timed(other.click)
        if (choice := panel.get_by_role("radio", checked=False).first).count():
            yield f"{title}: choose a button", board.timed(choice.click)
        if (number := panel.get_by_role("spinbutton").first).count():
            yield f"{title}: change a number", _step(board, number)


def _menus(board: Dashboard) -> Timings:
    for name in ("Reports", "Save"):
        yield f"Open {name}", board.timed(board.button(name).click, server=name == "Save")
        board.page.keyboard.press("Escape")
    yield "Next child", board.timed(board.button("Next child").click)


def _step(board: Dashboard, number: Locator) -> Cost:
    number.fill(f"{float(number.input_value()) + 0.1:g}")
    return board.timed(lambda: number.press("Enter"))


PARTS = [partial(measured, name) for name in ("handwriting", "reading", "serious-game")]
