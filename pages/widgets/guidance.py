"""What to do on "Screen a child" while there are no files, or none that can be screened."""

import streamlit as st

from neurodx_core import NeuroDxError, Screener
from neurodx_core.capture.offers import setups_for
from neurodx_core.charts import fragments
from neurodx_core.locations import in_demo
from neurodx_core.reports.tables import csv_file
from neurodx_core.screening.suiting import suiting
from pages.widgets import examples, intake
from pages.widgets.common import screeners, sheet_button, show_error


def introduction(screener: Screener) -> None:
    steps, facts = st.container(key="stacks").columns([7, 4], border=True)
    with steps:
        _steps(screener)
    with facts:
        _facts(screener)


def _steps(screener: Screener) -> None:
    protocol, about = screener.protocol, screener.about
    st.subheader("What to do", anchor=False)
    steps = [
        *["Print the sheet and lay it on the pen tablet."] * bool(protocol.sheet),
        f"Record the task. {protocol.task}",
        f"Drop {intake.wanted(protocol)} into the box above.",
        "Give the age. Nothing is stored unless you save.",
    ]
    st.html(fragments.steps(steps))
    with st.container(horizontal=True, gap="xsmall"):
        examples.offer(screener)
        sheet_button(screener)
        if setups_for(screener) and not in_demo() and st.button("Record in the browser"):
            st.session_state["record/wanted"] = about.name
            st.switch_page("pages/record.py")
        if not protocol.sheet and (protocol.game or about.columns):
            blank = csv_file([about.columns or about.inputs or screener.model.inputs])
            st.download_button(
                "A blank row of measures (CSV)", blank, "measures.csv", on_click="ignore"
            )


def _facts(screener: Screener) -> None:
    about = screener.about
    st.subheader("This screener", anchor=False)
    facts = [
        f"For {about.children} aged {about.ages}. It looks for {about.condition}.",
        f"Evidence: {screener.evidence[:1].lower()}{screener.evidence[1:]}.",
        "A real child gets measures, and no percentiles or risk."
        if about.simulated_norms
        else f"Its norms hold for one setup: {about.setup}",
    ]
    st.html("".join(fragments.text(each, "fact") for each in facts))
    if st.button("Its evidence and limits"):
        st.switch_page("pages/screeners.py")


def refusal(screener: Screener, error: NeuroDxError) -> None:
    show_error("This cannot be screened.", error)
    known = screeners().by_name
    if others := suiting(intake.sitting().files, screener, known):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.markdown("These screeners take such files:", width="content")
            for name in others:
                st.button(
                    fragments.unmarked(known[name].about.title),
                    key=f"suiting/{name}",
                    on_click=st.session_state.update,
                    args=({"wanted_screener": name},),
                )
    else:
        st.caption("**Next child** clears the files. For several children at once, use **Class**.")
