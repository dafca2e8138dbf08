"""A class's roster and recordings, and what the roster leaves open."""

from datetime import date

import streamlit as st

from neurodx_core import File, NeuroDxError, Screener
from neurodx_core.charts import fragments
from neurodx_core.classroom.matching import Matching
from neurodx_core.readers.questions import Unsettled
from neurodx_core.readers.rosters import Roster
from neurodx_core.reports.tables import csv_file
from neurodx_core.simulate import EXAMPLES
from pages.widgets.class_state import HeldClass, load_example
from pages.widgets.common import show_error

_EARLIEST = date(1950, 1, 1)
_ORDERS = {True: "Day first", False: "Month first"}


def introduction(screener: Screener) -> None:
    with st.container(border=True):
        st.html(fragments.text("Screen a whole class at once", "lead"))
        st.markdown(
            "1. List the children: a code or a name, an age or a date of birth, and consent.\n"
            "2. Put each child's code or name in the name of their file or folder.\n"
            "3. Drop both above. You see who is ready first, and nothing is stored unless you save."
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            if screener.about.protocol in EXAMPLES:
                st.button(
                    "Try a simulated class", type="primary", on_click=load_example, args=(screener,)
                )
            blank = csv_file([["code", "name", "date of birth", "sex", "consent"]])
            st.download_button("A blank roster (CSV)", blank, "roster.csv", on_click="ignore")


def example_files(held: HeldClass) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("These children are simulated, and stay apart from real ones.", width="content")
        labels = ("Their roster (CSV)", "Their recordings (zip)")
        for label, file in zip(labels, (held.roster_file, *held.files), strict=True):
            if file:
                st.download_button(label, file.data, file.name, on_click="ignore")


def upload_boxes(held: HeldClass) -> None:
    """A box hands its files over and empties, since it would lose them on another screen."""
    left, right = st.columns(2, gap="medium")
    with left:
        box = f"roster/{held.token}/{held.boxes['roster']}"
        st.file_uploader("Roster (CSV or XLSX)", key=box, on_change=_take_roster, args=(held, box))
        if held.roster_file:
            _holding(held.roster_file.name, "Remove the roster", held, "roster_file", None)
    with right:
        box = f"recordings/{held.token}/{held.boxes['recordings']}"
        st.file_uploader(
            "Recordings (a zip, or loose files)",
            accept_multiple_files=True,
            key=box,
            on_change=_take_files,
            args=(held, box),
        )
        if files := held.files:
            more = f" and {len(files) - 1:,} more" * (len(files) > 1)
            _holding(files[0].name + more, "Remove the recordings", held, "files", ())


def _holding(names: str, label: str, *emptied: object) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(fragments.text(f"✓ {names}", "lead"))
        st.button(label, type="tertiary", on_click=setattr, args=emptied)


def _take_roster(held: HeldClass, box: str) -> None:
    if given := st.session_state[box]:
        held.take_roster(File(given.name, given.getvalue()))
        held.boxes["roster"] += 1


def _take_files(held: HeldClass, box: str) -> None:
    """They join the earlier ones, and replace those of the same name."""
    if given := [File(each.name, each.getvalue()) for each in st.session_state[box]]:
        names = {each.name for each in given}
        held.files = (*(each for each in held.files if each.name not in names), *given)
        held.boxes["recordings"] += 1


def matched(held: HeldClass, file: File) -> Matching | None:
    """None while a question is open, or if the files cannot be read."""
    key = f"class/{held.token}/{hash(file)}"  # No answer carries over to another roster.
    try:
        with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
            roster = _roster(held, file, key)
            consent = roster is not None and (roster.states_consent or _consent(key))
        if roster and consent:
            return held.matching(roster, all_consent=consent)
    except NeuroDxError as error:
        show_error("This cannot be read.", error)
    return None


def _roster(held: HeldClass, file: File, key: str) -> Roster | None:
    day_first = None
    try:
        roster = held.roster(file, None, None)
    except Unsettled as doubt:
        day_first = st.segmented_control(
            "Dates in the roster",
            _ORDERS,
            format_func=_ORDERS.__getitem__,
            key=f"{key}/day_first",
            persist_state="session",
        )
        if day_first is None:
            st.html(fragments.notice("Day or month?", str(doubt), "info"))
            return None
        roster = held.roster(file, None, day_first)
    if not roster.undated:
        return roster
    label = "Recorded on" + " (optional)" * (not roster.needs_date)
    day = st.date_input(
        label, None, _EARLIEST, "today", key=f"{key}/date", width=170, persist_state="session"
    )
    if roster.needs_date and day is None:
        st.button("Today", on_click=st.session_state.update, args=({f"{key}/date": date.today()},))
        st.html(fragments.notice("When was it recorded?", "The ages depend on it.", "info"))
        return None
    return held.roster(file, day, day_first)


def _consent(key: str) -> bool:
    label = "Every child on this roster has consent"
    confirmed = st.checkbox(label, key=f"{key}/consent", persist_state="session")
    if not confirmed:
        remedy = "Confirm it for all, or add a column 'consent'."
        st.html(fragments.notice("The roster states no consent.", remedy, "info"))
    return confirmed
