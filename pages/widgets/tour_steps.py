"""The body of each step of the tour."""

import streamlit as st

from neurodx_core.charts.fragments import text
from neurodx_core.demo import fragments, writers
from neurodx_core.demo.day import screening_day
from neurodx_core.demo.hundred import SETTINGS, basis, hundred, tested_screeners
from neurodx_core.demo.steps import GAZE_HINT
from pages.widgets.session_view import session_view
from pages.widgets.tour_choice import one_of
from pages.widgets.tour_pages import side_by_side, with_close_up

_CLASS = "A class"
_VIEWS = {
    _CLASS: "Each child wrote one page.",
    "One child’s game": "Each circle is a spot where the eyes rested during a game.",
}


def two_writers() -> None:
    age = f"age {writers.PAIR_AGE_YEARS}"
    side_by_side({f"{title}, {age}": e.analysis.pages[0] for title, e in writers.pair().items()})


@st.fragment
def sliders() -> None:
    row, usual = st.container(horizontal=True, gap="large", key="dials"), writers.Dials()
    positions = {
        name: row.select_slider(
            dial.label, dial.positions, getattr(usual, name), dial.positions.__getitem__
        )
        for name, dial in writers.DIALS.items()
    }
    result = writers.dialled(usual._replace(**positions))
    writing, answer = st.container(key="tour_split").columns([5, 3], gap="medium")
    with writing:
        with_close_up(f"Age {result.child.age_years:g}", result.analysis.pages[0])
    answer.html(fragments.outcome(result))


def hundred_children() -> None:
    screening_day()  # begun here, for the next step
    with st.container(horizontal=True, gap="medium"):
        screener = tested_screeners()[one_of("Screener", tested_screeners())]
        setting = one_of("Who is screened", SETTINGS)
    st.html(fragments.crowd(hundred(screener, SETTINGS[setting]), screener.about))
    st.html(text(basis(screener), "quiet"))


def a_day() -> str | None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        shown = one_of("What to show", _VIEWS)
        st.html(text(_VIEWS[shown], "lead"))
    with st.spinner("Screening a simulated class"):
        day = screening_day().result()
    if shown == _CLASS:
        st.html(fragments.register(day.entries, day.summary))
    elif session := day.player.analysis.session:
        looking, answer = st.container(key="tour_split").columns([5, 3], gap="medium")
        with looking:
            session_view(session)
        answer.html(fragments.outcome(day.player))
    return None if shown == _CLASS else GAZE_HINT
