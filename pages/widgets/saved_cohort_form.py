"""Take a cohort from the saved children."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import streamlit as st

from neurodx_core import NeuroDxError
from neurodx_core.store.cohorts import (
    SavedCohort,
    recorded_conditions,
    saved_cohort,
    saved_protocols,
)
from pages.widgets.common import screeners, show_error
from pages.widgets.saving import clinic_store
from pages.widgets.task_titles import task_titles

if TYPE_CHECKING:
    from neurodx_core.lab import Cohort


def saved_cohort_form(key: str, *, need_labels: bool) -> "partial[Cohort] | None":
    try:
        cohort = _choose(key)
    except NeuroDxError as error:
        show_error("The saved children cannot be used.", error)
        return None
    return partial(_load, cohort, need_labels=need_labels) if cohort and cohort.visits else None


def _choose(key: str) -> SavedCohort | None:
    """It starts from the task and the condition of the screener that is in use."""
    store = clinic_store()
    choices = {"Task": saved_protocols(store), "Condition": recorded_conditions(store)}
    if not all(choices.values()):
        st.markdown(
            "No saved child has a recorded outcome yet. Under **Children**, open a child and "
            "press **Name and diagnosis** once a full assessment has settled it."
        )
        return None
    in_use = screeners().by_name.get(st.session_state.get("screener", ""))
    likely = (in_use.about.protocol, in_use.about.condition) if in_use else ("", "")
    titles = task_titles()
    with st.container(horizontal=True):
        protocol, condition = (
            st.selectbox(
                label,
                among,
                among.index(first) if first in among else 0,
                (lambda name: titles.get(name, name)) if label == "Task" else str,
                key=f"{key}/{label}/{first}",
            )
            for (label, among), first in zip(choices.items(), likely, strict=True)
        )
    cohort = saved_cohort(store, protocol, condition)
    st.caption(cohort.summary)
    return cohort


def _load(saved: SavedCohort, **options: Any) -> "Cohort":
    from neurodx_core.lab import load_cohort  # it loads scikit-learn, so not before it is needed

    given: dict[str, Any] = {"protocol": saved.protocol, "devices": saved.devices}
    return replace(load_cohort(saved.files(), **given | options), name="saved-children")
