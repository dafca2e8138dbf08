"""Adapt, export, import and delete screeners."""

from functools import partial

import streamlit as st

from neurodx_core import File, NeuroDxError, Screener
from neurodx_core.charts import fragments
from neurodx_core.runs import Run
from neurodx_core.screening import library, packing
from neurodx_core.screening.description import LONGEST_TITLE
from pages.widgets import audited, run_status
from pages.widgets.cohort_form import Loader, cohort_form
from pages.widgets.common import offer_new_screener, show_error


def adapt_form(screener: Screener) -> None:
    st.markdown(
        "Norms say what is usual at each age. With another tablet, country or script, take them "
        "from **20 or more typical children of your own**. The model and the age trend stay. The "
        "new screener covers only their ages, and its results read “adapted, not validated here”."
    )
    load = cohort_form("local", to_compare=False)
    busy = run_status.busy(run_status.current("adapting"))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        suggestion = f"{screener.about.title}, adapted"[:LONGEST_TITLE]
        title = st.text_input(
            "Name of the new screener", suggestion, max_chars=LONGEST_TITLE, width=400
        )
        st.button(
            "Adapt",
            type="primary",
            disabled=busy or not load,
            on_click=run_status.begin,
            args=("adapting", load and partial(_adapt, screener, load, title)),
        )
    if run := run_status.current("adapting"):
        run_status.run_status(run)
        offer_new_screener(run.screener)


def exchange(screener: Screener) -> None:
    name = st.session_state["screener"]
    export, bring = st.container(key="stacks").columns(2, gap="large")
    with export:
        st.header("Export", anchor=False)
        st.markdown("One zip of plain data, which another NeuroDx can import.")
        if screener.model.keeps_children:
            note = "This model keeps some training children's scores, without their codes."
            st.html(fragments.notice("It holds children's data.", note, "warning"))
        with st.container(horizontal=True):
            st.download_button(
                "Export this screener",
                audited.export("screener", lambda: packing.zipped(screener)),
                f"{library.name_for(name)}.neurodx.zip",
                on_click="ignore",
            )
            if library.is_own(name):
                with st.popover("Delete it", key=f"delete/{name}"):
                    st.markdown("This cannot be undone. Export it first if you may want it again.")
                    st.button("Delete for good", type="primary", on_click=_delete, args=(name,))
    with bring:
        st.header("Import", anchor=False)
        st.file_uploader("A zip that NeuroDx exported", key="import", on_change=_import)
        outcome = st.session_state.get("imported")
        if isinstance(outcome, NeuroDxError):
            show_error("Nothing was imported.", outcome)
        else:
            offer_new_screener(outcome)


def _adapt(screener: Screener, load: Loader, title: str, run: Run) -> None:
    from neurodx_core.lab import adapt  # it loads scikit-learn, so not before it is needed

    run.cohort = load(protocol=screener.protocol, progress=run.progress)
    run.screener = library.install(adapt(screener, run.cohort, title=title))
    audited.record("changed", "screeners: one adapted")


def _import() -> None:
    upload, outcome = st.session_state["import"], None
    try:
        outcome = upload and library.install(
            library.read_export(File(upload.name, upload.getvalue()))
        )
        if outcome:
            audited.record("changed", "screeners: one imported")
    except NeuroDxError as error:
        outcome = error
    st.session_state["imported"] = outcome


def _delete(name: str) -> None:
    library.uninstall(name)
    audited.record("erased", "screener")
    del st.session_state["screener"]
