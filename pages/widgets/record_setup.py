"""Choose the task and the setup, and say what a child recorded that way will get."""

import streamlit as st

from neurodx_core import NeuroDxError, Screener
from neurodx_core.capture.desks import Desk
from neurodx_core.capture.offers import better_screener, setups_for, why_no_norms
from neurodx_core.capture.quality import setup_of
from neurodx_core.charts import fragments
from neurodx_core.readers.setups import COARSE, WHY_COARSE
from neurodx_core.recordings import Setup
from pages.widgets.common import adapt_button, screeners, show_error
from pages.widgets.saving import clinic_store

SETUP_HELP: dict[Setup, str] = {
    "pen on paper": "An inking pen on the printed sheet, laid on a pen tablet.",
    "pen on glass": "A stylus on this screen.",
    "finger": "A finger on this touch screen.",
    "mouse": "A mouse or a touchpad.",
}


def choose_task(desk: Desk) -> Screener:
    """It starts from the screener in use, and is fixed once a page is recorded."""
    known = {name: each for name, each in screeners().by_name.items() if setups_for(each)}
    wanted = st.session_state.pop("record/wanted", None)
    likely = (
        None if desk.files else wanted,
        desk.screener,
        st.session_state.get("screener"),
        *known,
    )
    desk.screener = st.session_state["record/screener"] = next(n for n in likely if n in known)
    st.selectbox(
        "Task",
        known,
        format_func=lambda name: known[name].about.title,
        label_visibility="collapsed",
        width=250,
        key="record/screener",
        on_change=lambda: choose(desk, screener=st.session_state["record/screener"]),
        disabled=bool(desk.files),
    )
    return known[desk.screener]


def choose_setup(desk: Desk, screener: Screener) -> Setup | None:
    setups = setups_for(screener)
    setup = st.session_state["record/setup"] = desk.setup if desk.setup in setups else None
    if setup:
        st.segmented_control(
            "Recorded with",
            setups,
            required=True,
            format_func=str.capitalize,
            label_visibility="collapsed",
            key="record/setup",
            on_change=lambda: choose(desk, setup=st.session_state["record/setup"]),
            disabled=bool(desk.files),
        )
    return setup


def ask_setup(desk: Desk, screener: Screener) -> None:
    st.html(fragments.text(screener.protocol.task))
    st.subheader("What will the child use?", anchor=False)
    setups = setups_for(screener)
    for column, setup in zip(st.columns(len(setups)), setups, strict=True):
        with column.container(border=True, height="stretch"):
            st.button(
                setup.capitalize(),
                type="primary",
                width="stretch",
                on_click=choose,
                args=(desk, None, setup),
            )
            st.markdown(SETUP_HELP[setup])
            lacking = why_no_norms(screener, setup)
            st.caption(
                "Gives measures. Percentiles need typical children of your own."
                if lacking
                else "✓ Gives measures and percentiles."
            )


def choose(desk: Desk, screener: str | None = None, setup: Setup | None = None) -> None:
    desk.screener, desk.setup = screener or desk.screener, setup or desk.setup


def norms_note(desk: Desk, screener: Screener, setup: Setup) -> None:
    """Nothing if the screener has norms for this setup."""
    setup = COARSE if COARSE in map(setup_of, desk.files) else setup
    if not (reason := why_no_norms(screener, setup)):
        return
    known = screeners().by_name
    with st.container(border=True):
        st.html(fragments.text("Measures only, for now", "lead"))
        if setup == COARSE:
            st.html(fragments.text(WHY_COARSE))
        if name := better_screener(known, screener, setup):
            st.html(fragments.text(f"{reason} {known[name].about.title} has norms for a {setup}."))
            st.button("Use that screener", on_click=choose, args=(desk, name))
            return
        try:
            _collection(desk, screener, setup, reason)
        except NeuroDxError as error:
            show_error("The saved children cannot be used.", error)


def _collection(desk: Desk, screener: Screener, setup: Setup, reason: str) -> None:
    from neurodx_core.capture import local_norms  # it loads SQLAlchemy

    about, needed = screener.about, local_norms.NEEDED
    typical = local_norms.typical_children(clinic_store(), screener, setup)
    count = local_norms.count_of(typical)
    st.progress(
        min(count / needed, 1), f"{count} of {needed} typical children saved with a {setup}"
    )
    how = (
        f"{reason} For percentiles, save {needed} {about.children} aged {about.ages}, and under "
        f"Children record that {about.condition} was ruled out."
    )
    st.html(fragments.text(how, "quiet"))
    if typical and count >= needed:
        if st.button("Adapt to these children", type="primary"):
            with st.spinner("Fitting the norms"):
                choose(desk, local_norms.install_adapted(screener, typical, setup))
            st.rerun()
    else:
        adapt_button("Adapt from files", screener)
