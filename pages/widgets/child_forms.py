"""Edit or erase a saved child."""

import streamlit as st

from neurodx_core.charts import fragments
from neurodx_core.screening.filing import LONGEST_NAME
from neurodx_core.store import ChildRecord, Store
from neurodx_core.store.cohorts import recorded_conditions
from neurodx_core.store.erasing import erase_child
from neurodx_core.store.texts import LONGEST_CODE, code_key
from pages.widgets.amending import amending, announce
from pages.widgets.opened import forget_opened
from pages.widgets.saving import open_child

_OUTCOMES = {"Not known": None, "Confirmed": True, "Ruled out": False}


@st.dialog("Name and diagnosis", width="medium")
def edit(store: Store, child: ChildRecord) -> None:
    with st.container(horizontal=True):
        code = st.text_input("Code", child.code, LONGEST_CODE, autocomplete="off")
        name = st.text_input("Name", child.name, LONGEST_NAME, autocomplete="off")
    st.caption(
        "Record only what a full assessment found, never the screening result. Children with an "
        "outcome can serve as a cohort for your own norms and screeners."
    )
    screened = [each.result.screener.about.condition for each in child.assessments]
    outcomes = {}
    for condition in {code_key(c): c for c in [*screened, *child.diagnoses]}.values():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html(fragments.text(condition[:1].upper() + condition[1:]))
            outcomes[condition] = _outcome(
                child.diagnoses.get(condition), f"{child.id}/{condition}"
            )
    with st.container(horizontal=True, vertical_alignment="center"):
        other = st.selectbox(
            "Another condition",
            [each for each in recorded_conditions(store) if each not in outcomes],
            None,
            placeholder="Another condition",
            accept_new_options=True,
            label_visibility="collapsed",
        )
        outcome = _outcome(None, child.id)
        if other:
            outcomes[other] = outcome
    if st.button("Save changes", type="primary"):
        with amending("This was not saved."):
            store.rename(child.id, code, name)
            for condition, confirmed in outcomes.items():
                store.diagnose(child.id, condition, confirmed)


@st.dialog("Erase this child")
def erase(store: Store, child: ChildRecord) -> None:
    body = (
        f"The name, the diagnoses and all assessments ({len(child.assessments)}) of {child.code} "
        "go, with their files and notes. Your backups, exports and reports still hold them."
    )
    st.html(fragments.notice("This cannot be undone.", body, "warning"))
    typed = st.text_input("Type the child's code to confirm", autocomplete="off")
    if st.button("Erase for good", type="primary"):
        if code_key(typed) != code_key(child.code):
            st.markdown("That is not this child's code. Nothing was erased.")
            return
        with amending("The erasure is not complete."), st.spinner("Erasing"):
            forget_opened()
            erase_child(store, child.id)
            open_child(store, None)
            announce("The child is erased.")


def _outcome(confirmed: bool | None, key: str) -> bool | None:
    chosen = st.segmented_control(
        "Outcome",
        _OUTCOMES,
        default=next(title for title, value in _OUTCOMES.items() if value is confirmed),
        required=True,
        label_visibility="collapsed",
        key=f"outcome/{key}",
    )
    return _OUTCOMES[chosen]
