"""Class: from a roster and its recordings to every child's result."""

import streamlit as st

from neurodx_core import Device
from neurodx_core.charts import fragments
from neurodx_core.classroom.listing import Entry
from neurodx_core.classroom.matching import Standing
from neurodx_core.classroom.summary import counted
from neurodx_core.simulate import EXAMPLES
from pages.widgets import class_intake, intake
from pages.widgets.class_child import class_child
from pages.widgets.class_gaps import gaps
from pages.widgets.class_results import class_results
from pages.widgets.class_state import held_class, load_example, new_class
from pages.widgets.common import choose_screener

held = held_class()
if held.opened:
    class_child(held, *held.opened)
    st.stop()

with st.container(horizontal=True, vertical_alignment="center", key="heading"):
    st.title("Class", anchor=False, width="content")
    screener = choose_screener()
    if held.example_of not in (None, screener):
        if screener.about.protocol in EXAMPLES:
            load_example(screener)
        else:
            new_class()
        held = held_class()
    st.space("stretch")
    device = Device()
    if screener.protocol.signals and not held.example_of:
        device = intake.device_details(screener.protocol.signals)
    st.button("New class", on_click=new_class, disabled=not (held.roster_file or held.files))

if held.example_of:
    class_intake.example_files(held)
elif held.screening and held.roster_file and held.files:
    with st.expander("Roster and recordings"):
        class_intake.upload_boxes(held)
else:
    class_intake.upload_boxes(held)

if held.roster_file is None:
    class_intake.introduction(screener)
    st.stop()

matching = class_intake.matched(held, held.roster_file)
if matching is None:
    st.stop()

if not held.files:
    title = f"The roster lists {counted(len(matching.seats))}."
    st.html(fragments.notice(title, "Now add their recordings.", "info"))
elif screening := held.screening_with(screener, device):
    class_results(held, matching, screening)
else:
    ready = len(matching.ready)
    if any(each in held.files for each in held.earlier_files):
        remedy = "If this roster is another class's, press “Remove the recordings” first."
        st.html(fragments.notice("The earlier roster's recordings are here.", remedy, "warning"))
    with st.container(horizontal=True, vertical_alignment="center"):
        title = f"{ready:,} of {counted(len(matching.seats))} can be screened."
        more = "No recording has been read yet." if ready else "The reasons are below."
        st.html(fragments.notice(title, more, "info"))
        label = f"Screen {counted(ready)}"
        st.button(
            label, type="primary", disabled=not ready, on_click=held.start, args=(screener, device)
        )
    left_out = [each for each in matching.seats if each.standing != Standing.READY]
    gaps(held, matching, [Entry(each, each.standing, each.reason) for each in left_out])
