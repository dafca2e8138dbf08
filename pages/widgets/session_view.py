"""The pictures of game, gaze and heart recordings."""

import streamlit as st

from neurodx_core.charts import fragments
from neurodx_core.protocols.session import Session
from neurodx_core.sketches.session import session_data
from neurodx_core.sketches.session_clock import clock_notes, parts
from neurodx_core.sketches.timeline import timeline
from pages.widgets.drawing import drawing
from pages.widgets.plot_view import plot_view

_draw = drawing("session_view", "pointing", "plot_paint", "session_gaze", "session_plots")


def session_view(session: Session) -> None:
    _draw(session_data(session))


def timeline_view(session: Session) -> None:
    spans, notes = parts(session), clock_notes(session)
    if not spans:
        st.caption("These recordings have no times, so there is no timeline.")
        return
    if apart := " ".join(note.text for note in notes if note.apart):
        st.html(fragments.notice("The clocks disagree.", apart, "warning"))
    if lags := " ".join(note.text for note in notes if not note.apart):
        st.html(fragments.text(lags))
    part = next(iter(spans))
    if len(spans) > 1:
        part = st.selectbox("Part to show", spans, label_visibility="collapsed", width=280)
    plot_view(timeline(session, spans[part]))
