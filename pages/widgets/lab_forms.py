"""Set up a comparison, and make a screener of its best model."""

from dataclasses import replace
from functools import partial

import streamlit as st

from neurodx_core import NeuroDxError, install, lab
from neurodx_core.charts import fragments
from neurodx_core.lab.comparing import comparisons
from neurodx_core.lab.plans import MAX_REPEATS
from neurodx_core.lab.training import trainable
from neurodx_core.learning.models import MODELS
from neurodx_core.learning.recipes.catalogue import RECIPES
from neurodx_core.learning.titles import RECIPE_TITLES, model_title, recipe_title
from neurodx_core.locations import in_demo
from neurodx_core.runs import Run
from neurodx_core.screening.description import LONGEST_TITLE
from neurodx_core.simulate import EXAMPLES
from pages.widgets import audited, run_status
from pages.widgets.cohort_form import Loader, cohort_form
from pages.widgets.common import offer_new_screener
from pages.widgets.task_titles import task_titles


def comparison_form(slot: str, run: Run | None, *, simulated: bool) -> None:
    """It stays until there is a leaderboard, so that a mistake costs no second upload."""
    with st.container(border=True, key="comparison"):
        st.header("1. Children", anchor=False)
        load = _simulation() if simulated else cohort_form("cohort", to_compare=True)
        st.header("2. Models", anchor=False)
        plan = _plan()
        st.button(
            "Compare",
            type="primary",
            disabled=not (load and plan.models) or run_status.busy(run),
            on_click=_begin,
            args=(slot, load, plan),
        )


def again_form(slot: str, run: Run, cohort: lab.Cohort) -> None:
    """The children are not measured again."""
    with st.expander(
        "Try another recipe on these children",
        expanded=bool(run.error),
        key=f"again/{run.token}/{bool(run.error)}",
    ):
        plan = _plan()
        st.button(
            "Compare again",
            type="primary",
            disabled=not plan.models,
            on_click=_begin,
            args=(slot, cohort, plan),
        )


def training_form(slot: str, compared: Run) -> None:
    """The choice among the compared models is made again inside the screener's own validation."""
    if in_demo() or not (compared.cohort and compared.plan) or run_status.busy(compared):
        return
    plan = replace(compared.plan, folds=None, repeats=None)
    try:
        trainable(compared.cohort, plan)
    except NeuroDxError as error:
        st.html(fragments.notice("No screener can be trained on this cohort.", str(error), "info"))
        return
    training = run_status.current(f"{slot}-training")
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            title = st.text_input("Name of a new screener", "My screener", max_chars=LONGEST_TITLE)
            condition = st.text_input(
                "What it looks for", placeholder="Such as dysgraphia", max_chars=LONGEST_TITLE
            )
            work = partial(_train, compared.cohort, plan, title, condition or "the condition")
            st.button(
                "Train the best model",
                type="primary",
                disabled=run_status.busy(training) or not title.strip(),
                on_click=run_status.begin,
                args=(f"{slot}-training", work),
            )
        if training:
            run_status.run_status(training)
            offer_new_screener(training.screener)
        else:
            st.caption(
                "A screener gives a new child percentiles and a risk. Training picks among these "
                "models afresh and validates that choice, so its figures may differ a little."
            )


def _simulation() -> Loader:
    st.markdown("NeuroDx makes these children up, so that you can try the lab without data.")
    with st.container(horizontal=True):
        protocol = st.selectbox("Task", EXAMPLES, format_func=task_titles().__getitem__, width=300)
        children = st.number_input("Children, half of them affected", 40, 400, 80, 20, width=240)
    return partial(lab.simulated_cohort, protocol, children)


def _plan() -> lab.Plan:
    with st.container(horizontal=True, key="plan"):
        name = st.selectbox("Recipe", RECIPES, format_func=recipe_title, width=220, key="recipe")
        recipe = RECIPES[name]
        models = st.multiselect(
            "Models",
            MODELS,
            recipe.models,
            model_title,
            placeholder="Choose at least one",
            key=f"models/{name}",
        )
        folds = st.number_input(
            "Folds",
            2,
            20,
            recipe.folds,
            placeholder="One a child",
            help="The children are split into this many parts. Each part is scored by models "
            "that were fitted on the others.",
            width=130 if recipe.folds else 180,
            key=f"folds/{name}",
        )
        repeats = st.number_input(
            "Repeats",
            1,
            MAX_REPEATS,
            recipe.repeats,
            help="How often the children are split anew. More gives steadier figures, and takes "
            "longer. You can cancel, and keep what has finished.",
            width=130,
            key=f"repeats/{name}",
        )
        seed = st.number_input(
            "Seed", 0, value=0, help="The same seed gives the same result.", width=110, key="seed"
        )
    st.caption(RECIPE_TITLES[name].summary)
    return lab.Plan(name, models, folds, repeats, seed)


def _begin(slot: str, children: Loader | lab.Cohort, plan: lab.Plan) -> None:
    run = Run(plan=plan)
    if isinstance(children, lab.Cohort):
        run.cohort, run.cohort_reused = children, True
    run_status.forget(f"{slot}-training")
    run_status.begin(slot, partial(_compare, children, plan), run)


def _compare(children: Loader | lab.Cohort, plan: lab.Plan, run: Run) -> None:
    run.cohort = children if isinstance(children, lab.Cohort) else children(progress=run.progress)
    for report in comparisons(run.cohort, plan, run.progress):
        run.report = report


def _train(cohort: lab.Cohort, plan: lab.Plan, title: str, condition: str, run: Run) -> None:
    run.screener = install(
        lab.train(cohort, plan, title=title, condition=condition, progress=run.progress)
    )
    audited.record("changed", "screeners: one trained")
