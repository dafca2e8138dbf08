"""Background work on a screen. Its token is in the address, so a reload finds it again."""

from collections.abc import Callable

import streamlit as st

from neurodx_core import runs
from neurodx_core.charts import fragments
from pages.widgets.common import show_error

_POLL_S = 0.7
_LISTED = 200


def begin(slot: str, work: Callable[[runs.Run], None], run: runs.Run | None = None) -> None:
    """Start work in place of whatever the slot held."""
    forget(slot)
    st.session_state[f"run/{slot}"] = st.query_params[slot] = runs.start(work, run).token


def forget(slot: str) -> None:
    if run := current(slot):
        run.cancel()
    st.session_state.pop(f"run/{slot}", None)
    st.query_params.pop(slot, None)


def current(slot: str) -> runs.Run | None:
    run = runs.find(st.session_state.get(f"run/{slot}") or st.query_params.get(slot))
    if run:
        st.session_state[f"run/{slot}"] = st.query_params[slot] = run.token
    return run


def busy(run: runs.Run | None) -> bool:
    return run is not None and not run.finished.is_set()


def run_status(run: runs.Run) -> None:
    """Progress with a way to cancel, or else how the work ended."""
    if busy(run):
        _progress(run, run.report)
    elif run.error:
        show_error("That did not work.", run.error)
    elif run.cancelled:
        kept = "What had finished is shown below." if run.report else "Nothing was changed."
        st.html(fragments.notice("Cancelled.", kept, "info"))
    if run.cohort and run.cohort.left_out:
        _left_out(run.cohort.left_out)


def _left_out(reasons: dict[str, str]) -> None:
    count = f"{len(reasons):,} children were" if len(reasons) > 1 else "1 child was"
    with st.expander(f"{count} left out"):
        st.html(fragments.table(("Child", "Reason"), list(reasons.items())[:_LISTED]))
        if len(reasons) > _LISTED:
            st.caption(f"These are the first {_LISTED}.")


@st.fragment(run_every=_POLL_S)
def _progress(run: runs.Run, shown: object) -> None:
    if run.finished.is_set() or run.report is not shown:
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center"):
        count = f": {run.done:,} of {run.total:,}" if run.total > 1 else ""
        st.progress(
            run.done / max(run.total, 1), "Cancelling" if run.cancelled else run.doing + count
        )
        st.button("Cancel", on_click=run.cancel, disabled=run.cancelled, key=f"cancel/{run.token}")
