"""Show a file, and ask what it leaves open. No answer counts until it is confirmed."""

import streamlit as st

from neurodx_core import NeuroDxError
from neurodx_core.charts import fragments
from neurodx_core.charts.pen_preview import pen_preview
from neurodx_core.locations import in_demo
from neurodx_core.readers.profiles import profiles
from neurodx_core.readers.questions import Unsettled
from neurodx_core.screening.device_words import QUESTIONS, page_size
from neurodx_core.screening.enquiry import Enquiry
from neurodx_core.screening.interview import Interview
from pages.widgets.common import show_error
from pages.widgets.device_questions import ask
from pages.widgets.device_settings import in_use, name_field, save_and_use, use


def device_dialogue(enquiry: Enquiry) -> None:
    held = in_use()
    key = f"ask/{hash((held.device, enquiry.file.name, enquiry.header))}/{held.revision}"
    interview = Interview(enquiry, held.device)
    with st.container(border=True, key="dialogue"):
        title = "The device's settings may be wrong." if enquiry.asks else "A few questions first."
        cause = enquiry.reason or f"{enquiry.file.name} does not say all that is needed to read it."
        st.html(fragments.notice(title, cause, "info"))
        _saved(enquiry, key)
        shown, questions = st.columns([5, 6], gap="medium")
        with questions:
            for prompt in interview.prompts():
                ask(interview, prompt, key)
            _confirm(interview, key)
        with shown:
            _preview(interview)


def _saved(enquiry: Enquiry, key: str) -> None:
    held = in_use()
    saved = {p.name: p for p in profiles(enquiry.header) if p.device and p.name != held.profile}
    if not saved:
        return
    fitting = [name for name, each in saved.items() if each.fits(enquiry.header)]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox(
            "A saved device",
            saved,
            0 if fitting else None,
            lambda name: name + " (same columns)" * (name in fitting),
            f"{key}/saved",
            placeholder="Choose one, or answer below",
            width=340,
        )
        chosen = st.button("Use this profile", disabled=name is None)
    if chosen and name and (device := saved[name].device):
        both = held.device.under(device)
        use(both, name if both == device else None)


def _preview(interview: Interview) -> None:
    header, rows = interview.enquiry.first_rows()
    if rows:
        st.html(
            fragments.text("The file begins:", "quiet")
            + fragments.scrolling(fragments.table(header, rows), "The first rows", "first-rows")
        )
    if (page := interview.page()) and (picture := pen_preview(page)):
        size = f" {page_size(page)}" if interview.settled else ""
        st.html(picture + fragments.text(f"The dot marks where the writing began.{size}", "quiet"))


def _confirm(interview: Interview, key: str) -> None:
    if isinstance(outcome := interview.outcome, Unsettled):
        st.caption(f"Still open: {', '.join(QUESTIONS[each] for each in outcome.asks)}.")
    elif isinstance(outcome, NeuroDxError):
        show_error("These answers do not fit.", outcome)
    name = "" if in_demo() else name_field(f"{key}/name", "Save as a device profile (optional)")
    if st.button("Use these answers", type="primary", disabled=not interview.settled):
        if name:
            save_and_use(name, interview.confirmed())
        else:
            use(interview.confirmed())
