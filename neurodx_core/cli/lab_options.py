"""The options that say how to read a cohort, and what to run on it."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from neurodx_core.cli.option_groups import option_group
from neurodx_core.cli.options import Jobs

if TYPE_CHECKING:
    from neurodx_core.lab import Plan

Reading = dict[str, Any]
"""Keyword arguments of `load_cohort`."""


def _columns(
    label: Annotated[
        str, typer.Option(metavar="COL", help="The column that says who is affected.")
    ] = "label",
    positive: Annotated[
        str | None, typer.Option(metavar="VALUE", help="The label of affected children.")
    ] = None,
    child: Annotated[
        str | None, typer.Option(metavar="COL", help="The column of children's codes.")
    ] = None,
    ignore: Annotated[
        list[str] | None, typer.Option(metavar="COL", help="A column to leave out.")
    ] = None,
) -> Reading:
    return {"label": label, "positive": positive, "child": child, "ignore": ignore or ()}


def _study(
    protocol: Annotated[
        str | None,
        typer.Option(metavar="P", help="A name or a game's JSON file. By default, recognised."),
    ] = None,
    batch: Annotated[
        str | None, typer.Option(metavar="COL", help="The column of batches or sites.")
    ] = None,
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="COL", help="Use a column that the audit would leave out."),
    ] = None,
    signal: Annotated[
        str | None, typer.Option(metavar="S", help="Use game, gaze or heart alone.")
    ] = None,
) -> Reading:
    return {"protocol": protocol, "batch": batch, "keep": keep or (), "signal": signal}


def _plan(
    recipe: Annotated[
        str, typer.Option(metavar="R", help="recommended, graphomotor, letters or construction.")
    ] = "recommended",
    models: Annotated[
        list[str] | None, typer.Option("--model", metavar="M", help="Such as logistic or fc2rbf.")
    ] = None,
    folds: Annotated[
        int | None, typer.Option(metavar="K", help="Folds of cross-validation.")
    ] = None,
    repeats: Annotated[
        int | None, typer.Option(metavar="N", help="Repeats of cross-validation.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="One seed gives one result.")] = 0,
    jobs: Jobs = -1,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="A Dask scheduler, whose workers get the measures."),
    ] = None,
) -> "Plan":
    from neurodx_core.lab import Plan  # it loads scikit-learn

    return Plan(recipe, models or (), folds, repeats, seed, jobs, scheduler)


with_columns = option_group("columns", _columns)
with_study = option_group("study", _study)
with_plan = option_group("plan", _plan)
