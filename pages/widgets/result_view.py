"""The result screen, which every protocol shares."""

from collections.abc import Callable
from typing import get_args

import streamlit as st

from neurodx_core import Result, Screener
from neurodx_core.charts import fragments
from neurodx_core.children import Child
from neurodx_core.locations import in_demo
from neurodx_core.protocols import Analysis
from neurodx_core.screening import wording
from neurodx_core.screening.description import Setting
from neurodx_core.screening.scoring import prevalence_in, score
from neurodx_core.screening.withholding import withhold
from pages.widgets.common import adapt_button
from pages.widgets.corrections import correct_tasks
from pages.widgets.page_view import page_view
from pages.widgets.result_tabs import result_tabs
from pages.widgets.session_view import session_view


@st.fragment
def result_view(
    screener: Screener,
    analysis: Analysis,
    child: Child,
    actions: Callable[[Result], None] | None = None,
) -> None:
    """Score the child with the chosen setting, and show everything about the result."""
    withheld = withhold(screener, analysis, child, same_setup=False)
    answer = controls = st.container(key="answer")
    if actions or not withheld or withheld.cause in ("setup", "device"):
        answer, controls = answer.columns([5, 1], vertical_alignment="center")
    with controls:
        same_setup = False
        if withheld and withheld.cause == "setup":
            same_setup = st.checkbox(
                "Same task and setup",
                help="Confirms that such recordings use the screener's own task and setup.",
                key=f"same_setup/{screener.about.name}/{withheld.reason}",
                persist_state="session",
            )
        setting: Setting = "school"
        prevalence = None
        if same_setup or not withheld:
            setting, prevalence = choose_setting(screener)
        result = score(
            screener, analysis, child, setting=setting, prevalence=prevalence, same_setup=same_setup
        )
        answer.html(fragments.verdict(result))
        cause = result.withheld.cause if result.withheld else None
        if cause == "device":
            st.markdown("Answer the questions above, or open **Device settings**.")
        if actions and cause in ("setup", "simulated") and not result.ranked and not in_demo():
            adapt_button("Adapt the screener", screener, wide=True)
        if actions:
            actions(result)
    result_details(result)


def result_details(result: Result, *, correctable: bool = True) -> None:
    """All that lies under the verdict. Only the files on "Screen a child" are `correctable`."""
    screener, analysis = result.screener, result.analysis
    peers = st.container(key="result")
    if analysis.pages:
        drawing, peers = peers.columns([6, 5], gap="medium")
        with drawing:
            page_view(analysis.pages)
            if correctable and screener.protocol.tasks:
                correct_tasks(screener.protocol, analysis)
    elif analysis.session:
        drawing, peers = peers.columns([6, 5], gap="medium")
        with drawing:
            session_view(analysis.session)
    with peers:
        _headline(result)
    result_tabs(result, correctable=correctable)


def choose_setting(screener: Screener) -> tuple[Setting, float]:
    setting: Setting = st.segmented_control(
        "Setting",
        get_args(Setting),
        default="school",
        required=True,
        format_func=str.capitalize,
        label_visibility="collapsed",
        width="stretch",
        key="setting",
        persist_state="session",
    )
    percent = st.number_input(
        "Prevalence there (%)",
        min_value=0.1,
        max_value=99.0,
        value=round(100 * prevalence_in(screener, setting, None), 6),
        step=1.0,
        format="%g",
        help="How many in 100 have the condition before any screening: few in a school, many "
        "among referred children. It changes the risk, and never the flag.",
        key=f"prevalence/{screener.about.name}/{setting}",
        persist_state="session",
    )
    return setting, percent / 100


def _headline(result: Result) -> None:
    if not result.headline:
        st.html(fragments.notice("Nothing could be measured.", "Data quality says why.", "info"))
        return
    st.html(fragments.profile(result.headline))
    key = f"{wording.peers(result)} {wording.PERCENTILE_KEY} " * result.ranked
    st.html(fragments.text(f"{key}Press a measure's name for its meaning.", "quiet"))
