"""Demo: a five-step tour for teachers and parents."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from neurodx_core.charts.fragments import text
from neurodx_core.demo import fragments
from neurodx_core.demo.steps import STEPS, step_numbered
from pages.widgets import tour_steps
from pages.widgets.tour_volunteer import volunteer

BODIES: tuple[Callable[[], str | None], ...] = (
    tour_steps.two_writers,
    tour_steps.sliders,
    volunteer,
    tour_steps.hundred_children,
    tour_steps.a_day,
)
"""Each may return a hint for the presenter in place of its step's."""


def go_to(step: int) -> None:
    """The step is in the address, so a reload keeps the place."""
    st.query_params["step"] = str(step % len(STEPS) + 1)


step = step_numbered(st.query_params.get("step"))
st.html(Path(__file__).with_name("widgets") / "tour.css")

with st.container(horizontal=True, vertical_alignment="center", key="tour"):
    st.html(fragments.heading(step))
    st.button("Back", on_click=go_to, args=(step - 1,), disabled=step == 0, shortcut="PageUp")
    onward = "Next" if step + 1 < len(STEPS) else "Start over"
    st.button(
        onward,
        on_click=go_to,
        args=(step + 1,),
        type="primary",
        key="tour_next",
        shortcut="PageDown",
    )
st.html(text(STEPS[step].idea, "idea"))
with st.container(key=f"tour_step_{step + 1}"):
    hint = BODIES[step]() or STEPS[step].hint
st.html(fragments.hint(hint))
