"""Let the user correct which page a file is, or a device's clock."""

import streamlit as st

from neurodx_core.charts import fragments
from neurodx_core.protocols import Analysis, Protocol
from neurodx_core.protocols.session import Session
from pages.widgets.intake import sitting


def correct_tasks(protocol: Protocol, analysis: Analysis) -> None:
    stated = sitting().tasks.setdefault(protocol.name, {})
    titles = {page.trace.recording.name: page.title for page in analysis.pages}
    chosen = dict(stated)
    with st.expander("Is a page recognised wrongly?", key="corrections"):
        for name in sorted(titles):
            options = ["", *protocol.tasks]
            labels = {"": "Recognise it"} | protocol.tasks
            file, choice = st.columns([3, 2], vertical_alignment="center")
            file.html(fragments.text(name) + fragments.text(f"Taken as: {titles[name]}", "quiet"))
            chosen[name] = choice.selectbox(
                "Which page is this file?",
                options,
                options.index(stated.get(name, "")),
                format_func=labels.__getitem__,
                label_visibility="collapsed",
                key=f"task/{sitting().token}/{protocol.name}/{name}",
            )
    chosen = {name: task for name, task in chosen.items() if task}
    if chosen != stated:
        sitting().tasks[protocol.name] = chosen
        st.rerun()  # The files are measured again, outside the result's fragment.


def correct_clocks(session: Session) -> None:
    """An offset for each signal that has a clock of its own, where there is another to match."""
    held = sitting()
    signals = [name for name in ("gaze", "heart") if getattr(session, name)]
    if not signals or len(session.recordings) == len(session.episodes) == 1:
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        offsets_s = {
            name: st.number_input(
                f"Add to the {name} clock (s)",
                value=0.0,
                step=0.1,
                format="%.3f",
                width=220,
                key=f"offset/{held.token}/{name}",
                persist_state="session",
            )
            for name in signals
        }
        st.caption("A positive number moves the signal to the right, a negative one to the left.")
    if any(offset_s != held.offsets_s.get(name, 0) for name, offset_s in offsets_s.items()):
        held.offsets_s = offsets_s
        st.rerun()
