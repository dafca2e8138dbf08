"""Model lab: compare models on a cohort, and train a screener."""

from functools import partial
from pathlib import Path

import streamlit as st

from neurodx_core.learning.titles import recipe_title
from neurodx_core.reports.shipped import COHORTS, shipped_comparisons
from pages.widgets import run_status
from pages.widgets.report_view import report_view

SHIPPED, OWN, SIMULATED = "Finished comparisons", "Your cohort", "A simulated cohort"
SLOTS = {OWN: "own", SIMULATED: "simulated"}

st.html(Path(__file__).with_name("widgets") / "research.css")
running = [source for source, slot in SLOTS.items() if run_status.current(slot)]
st.session_state.setdefault("lab_source", running[0] if running else SHIPPED)
heading = st.container(horizontal=True, vertical_alignment="center")
heading.title("Model lab", anchor=False, width="content")
source = heading.segmented_control(
    "Cohort",
    (SHIPPED, OWN, SIMULATED),
    required=True,
    label_visibility="collapsed",
    key="lab_source",
    persist_state="session",
)

if source == SHIPPED:
    choice = st.container(horizontal=True)
    cohort = choice.selectbox(
        "A public study of real children", COHORTS, format_func=COHORTS.__getitem__, width=460
    )
    reports = st.cache_resource(show_spinner=False)(shipped_comparisons)(cohort)
    recipe = choice.segmented_control(
        "Recipe: how models are chosen and validated",
        reports,
        default="recommended",
        required=True,
        format_func=recipe_title,
    )
    authors = COHORTS[cohort].rpartition("(")[2].removesuffix(")")
    report_view(reports[recipe].model_copy(update={"cohort": authors}))
    st.stop()

from pages.widgets import lab_forms  # noqa: E402  (it loads scikit-learn)

slot = SLOTS[str(source)]
run = run_status.current(slot)
if run and run.cohort and (run.report or run.cohort_reused):
    heading.space("stretch")
    heading.button("Another cohort", on_click=run_status.forget, args=(slot,))
    lab_forms.again_form(slot, run, run.cohort)
else:
    lab_forms.comparison_form(slot, run, simulated=source == SIMULATED)
if run:
    run_status.run_status(run)
    if report := run.report:
        report_view(report, partial(lab_forms.training_form, slot, run))
