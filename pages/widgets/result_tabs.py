"""The details under a result. Only the open tab is computed."""

from typing import TypeVar

import streamlit as st

from neurodx_core import Result
from neurodx_core.charts import fragments, letters
from neurodx_core.charts.session_table import activities_table
from neurodx_core.reports.tables import results_csv
from neurodx_core.screening import wording
from neurodx_core.sketches.growth import growth_chart
from neurodx_core.sketches.pen_signals import pen_signals
from pages.widgets import audited
from pages.widgets.common import lazy_tabs
from pages.widgets.corrections import correct_clocks
from pages.widgets.plot_view import plot_view
from pages.widgets.session_view import timeline_view

_DRIVERS = 8

Key = TypeVar("Key")


@st.fragment
def result_tabs(result: Result, *, correctable: bool = True) -> None:
    session = result.analysis.session
    offered = {
        "Why this result": (_why, result.risk),
        "Growth chart": (_growth, result.ranked),
        "Letters": (_letters, any(page.segments for page in result.analysis.pages)),
        "Signals": (_signals, result.analysis.pages),
        "Timeline": (
            _correctable_timeline if correctable else _timeline,
            session and session.timed,
        ),
        "Activities": (_activities, session and (len(session.episodes) > 1 or session.has_areas)),
        "All measures": (_measures, True),
        "Data quality": (_quality, True),
    }
    views = {title: view for title, (view, possible) in offered.items() if possible}
    first = None if result.ranked or "Letters" in views else "Data quality"
    if result.withheld and result.withheld.cause == "clock" and "Timeline" in views:
        first = "Timeline"
    lazy_tabs(views, result, first)


def _why(result: Result) -> None:
    drivers = result.risk.drivers if result.risk else ()
    basis = "The risk rests on this one measure,"
    if len(drivers) > 1:
        basis = f"The risk weighs {len(drivers)} measures together. These moved it most,"
    st.caption(
        f"{basis} beside a child of the same age with an average value. "
        "This shows what was noticed, not what causes it."
    )
    st.html(fragments.drivers(drivers[:_DRIVERS]))


def _growth(result: Result) -> None:
    ranked = {name: each for name, each in result.readings.items() if each.percentile}
    leading = [each.measure.name for each in result.headline if each.percentile]
    with st.container(horizontal=True, vertical_alignment="center"):
        name = st.selectbox(
            "Measure",
            dict.fromkeys([*leading, *ranked]),
            format_func=lambda name: ranked[name].measure.label,
            label_visibility="collapsed",
            width=360,
        )
        st.html(fragments.text(ranked[name].measure.meaning))
    plot_view(growth_chart([result], name))
    st.caption("Nine in ten typical children lie in the band from the 5th to 95th percentile.")


def _letters(result: Result) -> None:
    for page in result.analysis.pages:
        if page.segments:
            st.subheader(page.title, anchor=False)
            st.html(letters.gallery(page))


def _signals(result: Result) -> None:
    pages = result.analysis.pages
    chosen = _choose({n: page.title for n, page in enumerate(pages)}, "signals") or 0
    plot_view(pen_signals(pages[chosen]))
    st.caption("Only the measured strokes are drawn. Gaps are pen lifts.")


def _timeline(result: Result) -> None:
    if session := result.analysis.session:
        timeline_view(session)


def _correctable_timeline(result: Result) -> None:
    if session := result.analysis.session:
        correct_clocks(session)
        timeline_view(session)


def _activities(result: Result) -> None:
    if session := result.analysis.session:
        st.html(activities_table(session))


def _measures(result: Result) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        task = _choose(result.screener.protocol.tasks, "measures")
        st.download_button(
            "Download the result (CSV)",
            audited.export("result table", lambda: results_csv(result.screener, [result]), result),
            "neurodx-result.csv",
            on_click="ignore",
        )
    if result.ranked:
        st.caption(wording.chance_extremes(result))
    readings = [each for each in result.readings.values() if each.measure.task in (task, None)]
    st.html(fragments.all_measures(readings))


def _choose(titles: dict[Key, str], purpose: str) -> Key | None:
    """One of several pages, with no control unless there is a choice."""
    first = next(iter(titles), None)
    if len(titles) < 2:
        return first
    return st.segmented_control(
        "Page",
        titles,
        default=first,
        required=True,
        format_func=titles.__getitem__,
        label_visibility="collapsed",
        key=f"{purpose}/{titles}",
    )


def _quality(result: Result) -> None:
    st.html(fragments.checks(result))
