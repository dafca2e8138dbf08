"""Compare, train and adapt, on simulated tables of 50 measures."""

from dataclasses import replace
from functools import partial

from benchmarks.harness.browser import dashboard
from benchmarks.harness.figures import COMMAND, DASHBOARD, PYTHON, Figure, Figures, Run
from benchmarks.harness.probe import Steps
from benchmarks.harness.processes import command, python
from neurodx_core import lab
from tests.lab.tables import columns, write

TITLE, HEADS = "The lab", ("Work", "Children")

COMPARE, TRAIN, ADAPT = "Compare `logistic`, one repeat", "Train it", "Adapt that screener"


def in_python(table: str, thorough: bool) -> Steps:
    def compare(plan: lab.Plan) -> None:
        lab.compare(lab.load_cohort(table), replace(plan, repeats=1))

    trained, logistic = [], lab.Plan(models=["logistic"])
    yield COMPARE, partial(compare, logistic)
    yield TRAIN, lambda: trained.append(lab.train(lab.load_cohort(table), logistic))
    yield ADAPT, lambda: lab.adapt(trained[0], lab.load_cohort(table))
    for recipe in ("recommended", "graphomotor", "construction")[: None if thorough else 1]:
        yield f"Compare all of `{recipe}`, one repeat", partial(compare, lab.Plan(recipe))


def measured(count: int, run: Run) -> Figures:
    folder, size = run.new_folder(), f"{count:,}"
    table = write(folder / "table.csv", columns(count, 0.3, 50))
    for work, cost in python(in_python, table, run.thorough).items():
        yield Figure((work, size), PYTHON, cost)
    for work, arguments in {
        COMPARE: ("compare", table, "--model=logistic", "--repeats=1"),
        TRAIN: ("train", table, "--model=logistic", "--out", folder / "trained"),
        ADAPT: ("adapt", folder / "trained", table, "--out", folder / "adapted"),
    }.items():
        yield Figure((work, size), COMMAND, command(*arguments))
    with dashboard(run) as board:
        page, card = board.page, board.button("Read its card")
        board.open("Model lab")
        board.timed(page.get_by_role("radio", name="Your cohort").click)
        labels, train = (
            page.get_by_role("combobox", name="Affected means"),
            board.button("Train the best model"),
        )
        board.upload(table, until=labels)
        board.enter("Repeats", 1)
        for _ in lab.Plan().chosen_models()[1:]:
            board.timed(partial(page.get_by_role("combobox", name="Models").press, "Backspace"))
        page.keyboard.press("Escape")
        yield Figure((COMPARE, size), DASHBOARD, board.timed(board.button("Compare").click, train))
        yield Figure((TRAIN, size), DASHBOARD, board.timed(train.click, card))
        board.timed(card.click)
        board.timed(page.get_by_role("tab", name="Adapt").click)
        board.upload(table, until=labels)
        yield Figure((ADAPT, size), DASHBOARD, board.timed(board.button("Adapt").click, card))


PARTS = [partial(measured, count) for count in (100, 1000)]
