"""Screeners: what each one rests on and how well it does; adapt, export and import."""

from pathlib import Path

import streamlit as st

from neurodx_core.locations import in_demo
from pages.widgets.card_view import all_cards, card_view
from pages.widgets.common import choose_screener, lazy_tabs, screeners, sheet_button, show_error
from pages.widgets.screener_actions import adapt_form, exchange

st.html(Path(__file__).with_name("widgets") / "research.css")
with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Screeners", anchor=False, width="content")
    screener = choose_screener()
    st.space("stretch")
    sheet_button(screener)
    if not in_demo() and st.button("Train your own"):
        st.session_state["lab_source"] = "Your cohort"
        st.switch_page("pages/lab.py")

for error in screeners().faults:
    show_error("One of your screeners is not offered.", error)

views = {"Card": card_view, "All screeners": all_cards}
if not in_demo():
    views |= {"Adapt to your children": adapt_form, "Export and import": exchange}
adapting = "adapting" in st.query_params and not in_demo()
lazy_tabs(views, screener, "Adapt to your children" if adapting else None)
