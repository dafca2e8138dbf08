"""Screen a child: from files and an age to the result."""

from functools import partial

import streamlit as st

from neurodx_core import Device, NeuroDxError
from neurodx_core.charts import fragments
from neurodx_core.readers.questions import Unsettled
from neurodx_core.screening.enquiry import about_checks, about_doubt
from pages.widgets import examples, guidance, intake
from pages.widgets.common import choose_screener
from pages.widgets.device_dialogue import device_dialogue
from pages.widgets.page_view import page_view
from pages.widgets.result_view import result_view
from pages.widgets.save_form import prepare_saving, result_actions
from pages.widgets.session_view import session_view

intake.catch_up()
with st.container(horizontal=True, vertical_alignment="center", key="heading"):
    st.title("Screen a child", anchor=False, width="content")
    screener = choose_screener()
    examples.follow(screener)
    sitting = intake.sitting()
    st.space("stretch")
    device = intake.device_details(signals) if (signals := screener.protocol.signals) else Device()
    st.button("Next child", on_click=intake.next_child, disabled=not sitting.files)

files, details = st.container(key="intake").columns([5, 6], gap="medium")
with files:
    intake.upload_box(screener)
with details:
    child = intake.child_details(ask_sex=screener.about.sex is not None)

if not sitting.files:
    guidance.introduction(screener)
    if child:
        prepare_saving()
    st.stop()

if sitting.example:
    examples.switch(screener)

try:
    analysis = sitting.analysis(screener, device)
except NeuroDxError as error:
    if isinstance(error, Unsettled) and (enquiry := about_doubt(error, signals)):
        device_dialogue(enquiry)
    else:
        guidance.refusal(screener, error)
    st.stop()

with st.empty():  # Always there, so that the result stays in place when the questions go.
    if not sitting.example and (enquiry := about_checks(analysis, sitting.files, signals)):
        device_dialogue(enquiry)

if child:
    result_view(screener, analysis, child, partial(result_actions, device=device))
else:
    st.html(fragments.notice("The file was read.", "Now give the child's age.", "info"))
    if analysis.pages:
        page_view(analysis.pages)
    elif analysis.session:
        session_view(analysis.session)
    prepare_saving()
