"""Save and Reports, beside a result. The store is not touched until Save is pressed."""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from importlib import import_module
from typing import TYPE_CHECKING, Final

import streamlit as st

from neurodx_core import Device, NeuroDxError, Result
from neurodx_core.charts import fragments
from neurodx_core.locations import in_demo
from neurodx_core.screening.filing import LONGEST_NAME, Filing
from pages.widgets.amending import amending
from pages.widgets.common import show_error
from pages.widgets.filing_form import date_field, notes_fields
from pages.widgets.intake import sitting
from pages.widgets.report_buttons import report_buttons
from pages.widgets.saving import open_child, store_for

if TYPE_CHECKING:
    from neurodx_core.store import Assessment, Store
    from neurodx_core.store.records import Holder


def prepare_saving() -> None:
    """For a moment when the user is busy: loading the store would slow the first Save."""
    import_module("neurodx_core.store.doubts")


@st.fragment
def result_actions(result: Result, device: Device) -> None:
    given, pupil = Filing(recorded=_stated_date()), sitting().pupil
    if pupil and pupil.code == result.child.code:
        given = Filing(pupil.name[:LONGEST_NAME], given.recorded or pupil.recorded)
        result = replace(result, child=replace(result.child, sex=result.child.sex or pupil.sex))
    saved = _saved(result)
    unchanged = saved is not None and not saved.result.differs_from(result)
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        label = "Saved" if unchanged else "Save"
        style: Final = "secondary" if unchanged else "primary"
        if not in_demo() and st.button(label, type=style, width="stretch"):
            _dialog(result, given, *sitting().settings(result.screener, device))
        report_buttons(result, saved.filing if saved else given)


def _saved(result: Result) -> "Assessment | None":
    """What these files were saved as, while the code on the screen is still that child's."""
    if sitting().saved_as:
        with suppress(NeuroDxError):
            saved = store_for(simulated=result.simulated).assessment(sitting().saved_as)
            return saved if saved.result.child.code == result.child.code else None
    return None


def _stated_date() -> date | None:
    return st.session_state.get("recorded") if st.session_state.get("by_dates") else None


@st.dialog("Save this assessment", width="medium")
def _dialog(result: Result, given: Filing, device: Device, tasks: dict[str, str]) -> None:
    store = store_for(simulated=result.simulated)
    try:
        _form(store, result, given, device, tasks)
    except NeuroDxError as error:
        show_error("Nothing was saved.", error)


def _form(
    store: "Store", result: Result, given: Filing, device: Device, tasks: dict[str, str]
) -> None:
    from neurodx_core.store.doubts import doubts
    from neurodx_core.store.texts import LONGEST_CODE

    held = sitting()
    key = f"save/{held.token}/{result.child.code}"
    if store.simulated:
        st.caption(
            "A simulated child joins the simulated caseload, which lasts as long as this tab."
        )
    with st.container(horizontal=True):
        code = st.text_input(
            "Code",
            result.child.code or "",
            LONGEST_CODE,
            key=f"{key}/code",
            placeholder="Needed, such as 3B-07",
            autocomplete="off",
        )
        name = st.text_input(
            "Name",
            given.name,
            LONGEST_NAME,
            f"{key}/name",
            placeholder="Optional",
            autocomplete="off",
        )
        recorded = date_field(given.recorded or date.today(), key)
    known, holders = store.find(code), store.holders(held.files)
    if own := next((each for each in holders if known and each.child_id == known.id), None):
        _already_saved(store, own, result, device, tasks)
        return
    notes, tests = notes_fields(Filing(), key)

    warnings = [f"The same files are already saved under {each.code}." for each in holders]
    if known:
        who, count = " ".join([known.code, known.name]).strip(), len(known.assessments)
        st.html(
            fragments.notice(f"{who} is already saved.", f"Assessments so far: {count}.", "info")
        )
        warnings += doubts(known, result.child, recorded or date.today(), name)
    if warnings:
        st.html(fragments.notice("Is this the right child?", " ".join(warnings), "warning"))
    # Each label is a button of its own, so a click cannot overtake the warning that it answers.
    label = "Save anyway" if warnings else "Add to this child" if known else "Save as a new child"
    if st.button(label, type="primary"):
        with amending("Nothing was saved."):
            coded = replace(result, child=replace(result.child, code=code))
            filing = Filing(name, recorded, notes, tests)
            saved = store.save(
                coded, held.files, filing, device, tasks, even_if_elsewhere=bool(holders)
            )
            _remember(store, saved.id)


def _already_saved(
    store: "Store", own: "Holder", result: Result, device: Device, tasks: dict[str, str]
) -> None:
    differs = store.assessment(own.assessment_id).result.differs_from(result)
    more = (
        "The saved result differs from this one. " * differs + "Open the child to edit the notes."
    )
    st.html(fragments.notice(f"These files are saved under {own.code}.", more, "info"))
    row = st.container(horizontal=True)
    if row.button("Open this child", type="primary"):
        open_child(store, own.child_id, own.assessment_id)
        st.switch_page("pages/children.py")
    if differs and row.button("Keep this result too"):
        with amending("Nothing was saved."):
            store.add_result(own.assessment_id, result, device, tasks)
            _remember(store, own.assessment_id)


def _remember(store: "Store", assessment_id: str) -> None:
    saved = store.assessment(assessment_id)
    sitting().saved_as = saved.id
    st.session_state["code"] = saved.result.child.code
    open_child(store, saved.child_id, saved.id)
