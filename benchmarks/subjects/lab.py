"""Compare, train and adapt, on simulated tables of 50 measures."""

from functools import partial
from pathlib import Path

from benchmarks.harness.browser import Dashboard, dashboard
from benchmarks.harness.figures import COMMAND, DASHBOARD, PYTHON, Cost, Figure, Figures, Run
from benchmarks.harness.probe import Steps
from benchmarks.harness.processes import command, python
from neurodx_core import lab
from tests.lab.tables import columns, write

TITLE, HEADS = "The lab", ("Work", "Children")

COMPARE, TRAIN, ADAPT = (
    "Compare, one repeat of `recommended`",
    "Train `logistic`",
    "Adapt that screener",
)


def in_python(table: str, thorough: bool) -> Steps:
    def compare(recipe: str) -> None:
        lab.compare(lab.load_cohort(table), lab.Plan(recipe, repeats=1))

    trained = []
    yield COMPARE, partial(compare, "recommended")
    yield (
        TRAIN,
        lambda: trained.append(lab.train(lab.load_cohort(table), lab.Plan(models=["logistic"]))),
    )
    yield ADAPT, lambda: lab.adapt(trained[0], lab.load_cohort(table))
    for recipe in ("graphomotor", "construction") if thorough else ():
        yield COMPARE.replace("recommended", recipe), partial(compare, recipe)


def measured(count: int, run: Run) -> Figures:
    folder, size = run.new_folder(), f"{count:,}"
    table = write(folder / "table.csv", columns(count, 0.3, 50))
    for work, cost in python(in_python, table, run.thorough).items():
        yield Figure((work, size), PYTHON, cost)
    for work, arguments in {
        COMPARE: ("compare", table, "--repeats=1"),
        TRAIN: ("train", table, "--model=logistic", "--out", folder / "trained"),
        ADAPT: ("adapt", folder / "trained", table, "--out", folder / "adapted"),
    }.items():
        yield Figure((work, size), COMMAND, command(*arguments))
    with dashboard(run) as board:
        page, card = board.page, board.button("Read its card")
        board.open("Model lab")
        board.timed(page.get_by_role("radio", name="Your cohort").click)
        yield Figure((COMPARE, size), DASHBOARD, _compare(board, table, dropped=0))
        board.timed(board.button("New comparison").click)
        _compare(board, table, dropped=2)
        yield Figure(
            (TRAIN, size), DASHBOARD, board.timed(board.button("Train the best model").click, card)
        )
        board.timed(card.click)
        board.timed(page.get_by_role("tab", name="Adapt").click)
        board.upload(table, until=page.get_by_role("combobox", name="Affected means"))
        yield Figure((ADAPT, size), DASHBOARD, board.timed(board.button("Adapt").click, card))


def _compare(board: Dashboard, table: Path, dropped: int) -> Cost:
    """Without the last `dropped` of the recipe's models."""
    page = board.page
    board.upload(table, until=page.get_by_role("combobox", name="Affected means"))
    board.enter("Repeats", 1)
    for _ in range(dropped):
        board.timed(partial(page.get_by_role("combobox", name="Models").press, "Backspace"))
    page.keyboard.press("Escape")
    return board.timed(board.button("Compare").click, board.button("Train the best model"))


PARTS = [partial(measured, count) for count in (100, 1000)]
