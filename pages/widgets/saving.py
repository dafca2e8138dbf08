"""The two stores. They load SQLAlchemy, which a first screen does not wait for."""

from typing import TYPE_CHECKING, NamedTuple

import streamlit as st

if TYPE_CHECKING:
    from neurodx_core.store import Store


def clinic_store() -> "Store":
    """Real children, the user's or their team's."""
    from neurodx_core.store import Store

    return Store.of_user()


def simulated_store() -> "Store":
    """Simulated children, in this browser session's memory."""
    from neurodx_core.store import Store

    if "simulated_store" not in st.session_state:
        st.session_state["simulated_store"] = Store(None)
    store: Store = st.session_state["simulated_store"]
    return store


def store_for(*, simulated: bool) -> "Store":
    return simulated_store() if simulated else clinic_store()


class Place(NamedTuple):
    """What the Children page shows. It is kept out of the address, and so out of the history."""

    simulated: bool = False
    child_id: str | None = None
    assessment_id: str | None = None


def place() -> Place:
    here: Place = st.session_state.get("children_place", Place())
    return here


def open_child(store: "Store", child_id: str | None, assessment_id: str | None = None) -> None:
    """Set what the Children page shows: a child, or with None the list."""
    st.session_state["children_place"] = Place(store.simulated, child_id, assessment_id)
    st.session_state["tabs_seen"] = st.session_state.get("tabs_seen", 0) + 1
