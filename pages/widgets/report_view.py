"""A comparison's results: the leaderboard, what to make of it, and the details."""

from collections.abc import Callable

import streamlit as st

from neurodx_core.charts import fragments, lab_fragments, lab_terms
from neurodx_core.learning.report import Report
from neurodx_core.learning.titles import RECIPE_TITLES
from neurodx_core.reports import comparisons
from pages.widgets.report_tabs import report_tabs


def report_view(report: Report, actions: Callable[[], None] | None = None) -> None:
    """`actions` go between the leaderboard and the details."""
    st.html(
        lab_fragments.cautions(report)
        + fragments.text(comparisons.heading(report), "lead")
        + fragments.text(RECIPE_TITLES[report.recipe].summary, "quiet")
        + lab_fragments.leaderboard(report)
        + lab_fragments.conclusions(report)
    )
    with st.expander("What the terms and the models mean", type="compact", key="glossary"):
        st.html(lab_terms.glossary(report))
    with st.container():
        if warnings := lab_fragments.confounds(report):
            st.html(warnings)
        if actions:
            actions()
    report_tabs(report)
