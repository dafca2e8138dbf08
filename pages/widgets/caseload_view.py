"""The list of saved children, with its search."""

import streamlit as st

from neurodx_core.charts.caseload import case_row
from neurodx_core.store import Store
from neurodx_core.store.caseload import PAGE, caseload
from neurodx_core.store.examples import add_examples
from pages.widgets.saving import clinic_store, open_child, simulated_store


def caseload_view(store: Store) -> None:
    key = f"caseload/{store.simulated}"
    search, page = st.session_state.get(key, ""), st.session_state.get(f"{key}/page", 0)
    cases, total = caseload(store, search, page)
    if page and not cases:
        _turn(key, page := 0)
        cases, total = caseload(store, search)
    if not total and not search:
        _empty()
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text_input(
            "Search",
            placeholder="Search by code or name",
            label_visibility="collapsed",
            autocomplete="off",
            max_chars=200,
            live=True,
            width=320,
            key=key,
            persist_state="session",
            on_change=_turn,
            args=(key, 0),
        )
        first = page * PAGE
        shown = f"{first + 1:,} to {first + len(cases):,} of " * (total > PAGE)
        st.caption(f"{shown}{total:,} {'child' if total == 1 else 'children'}")
        if total > PAGE:
            st.button("Previous", disabled=not page, on_click=_turn, args=(key, page - 1))
            st.button("Next", disabled=first + PAGE >= total, on_click=_turn, args=(key, page + 1))
    if store.simulated:
        st.caption(
            "These children do not exist. They are gone when this tab is closed or reloaded."
        )
    if not cases:
        st.markdown("No code or name matches. Try fewer letters.")
    with st.container(key="cases", gap=None):
        for case in cases:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.html(case_row(case))
                st.button("Open", key=f"open/{case.id}", on_click=open_child, args=(store, case.id))


def show_simulated() -> None:
    store = simulated_store()
    if not (st.session_state.get("examples_added") and caseload(store).total):
        add_examples(store)
        st.session_state["examples_added"] = True
    open_child(store, None)


def show_real() -> None:
    open_child(clinic_store(), None)


def _turn(key: str, page: int) -> None:
    st.session_state[f"{key}/page"] = page


def _empty() -> None:
    with st.container(border=True):
        st.markdown(
            "**No child is saved yet.**\n"
            "1. Screen a child or a class.\n"
            "2. Press **Save** beside the result, and give the child a code.\n"
            "3. Save later assessments under the same code, to follow the child over time."
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Try a simulated caseload", type="primary", on_click=show_simulated)
            if st.button("Screen a child"):
                st.switch_page("pages/screen.py")
            st.caption("Simulated children stay apart from real ones.")
