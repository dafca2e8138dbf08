"""Upload a cohort, and say which column holds its labels."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import streamlit as st

from neurodx_core import Device, File, NeuroDxError
from neurodx_core.charts import fragments, lab_terms
from neurodx_core.locations import in_demo
from neurodx_core.readers.cohort_outline import Outline, outline
from neurodx_core.screening.enquiry import about_doubt, source_doubt
from pages.widgets.common import show_error
from pages.widgets.device_dialogue import device_dialogue
from pages.widgets.device_fields import day_first_field
from pages.widgets.intake import device_details
from pages.widgets.task_titles import task_titles

if TYPE_CHECKING:
    from neurodx_core.lab import Cohort

Loader = Callable[..., "Cohort"]
_UPLOAD, _SAVED = "Upload", "Saved children"
_BY_HEADER = "Found by its header"
_NO_LABELS = "None: all are typical"
_LAYOUTS = {
    "A table of measures": "CSV or Excel, a row a child: the columns child, age and label, then a "
    "column for each measure.",
    "A zip of recordings": "The files, and a table with a row a file: the columns child, file, age "
    "and label.",
}
_LABELS = {
    "In both": "The label is 1 for affected and 0 for typical, and the age is in years. Add sex "
    "and batch (such as the school), and the audit checks them too."
}
_ALL_TYPICAL = {"In both": "The age is in years. Leave out the label if every child is typical."}


def cohort_form(key: str, *, to_compare: bool) -> Loader | None:
    """`load_cohort` with the user's answers filled in, once there are files.

    A cohort that is not `to_compare` only gives norms, so it needs no labels.
    """
    source = not in_demo() and st.segmented_control(
        "Children",
        (_UPLOAD, _SAVED),
        default=_UPLOAD,
        required=True,
        label_visibility="collapsed",
        key=f"{key}/source",
    )
    if source == _SAVED:
        from pages.widgets.saved_cohort_form import saved_cohort_form  # it loads SQLAlchemy

        return saved_cohort_form(key, need_labels=to_compare)
    uploads = st.file_uploader(
        "A table of measures, or a zip of recordings with its table",
        accept_multiple_files=True,
        max_upload_size=300,
        key=key,
    )
    if not uploads:
        st.session_state.pop(f"{key}/outline", None)
        st.session_state.pop(f"{key}/doubts", None)
        st.html(lab_terms.explained(_LAYOUTS | (_LABELS if to_compare else _ALL_TYPICAL)))
        return None
    files, token = (
        [File(each.name, each.getvalue()) for each in uploads],
        [each.file_id for each in uploads],
    )
    try:
        if st.session_state.get(f"{key}/outline", [None])[0] != token:
            st.session_state[f"{key}/outline"] = (token, outline(files))
            st.session_state[f"{key}/doubts"] = {}
    except NeuroDxError as error:
        show_error("This cohort cannot be read.", error)
        return None
    answers = _columns(st.session_state[f"{key}/outline"][1], to_compare)
    if answers is None:
        return None
    device = _settled(files, answers["device"], tuple(answers["ignore"]), key, token[0])
    if device is None:
        return None
    return partial(_load, files, need_labels=to_compare, **answers | {"device": device})


def _settled(
    files: list[File], device: Device, ignore: tuple[str, ...], key: str, token: str
) -> Device | None:
    """None while the dates are open. A file that stays unsettled only leaves its child out."""
    doubts = st.session_state[f"{key}/doubts"]
    if (device, ignore) not in doubts:
        doubts[device, ignore] = source_doubt(files, device, ignore=ignore)
    if (doubt := doubts[device, ignore]) is None:
        return device
    if enquiry := about_doubt(doubt, ()):
        device_dialogue(enquiry)
        return device
    st.html(fragments.notice("Check the dates.", str(doubt), "info"))
    if (day_first := day_first_field(f"{key}/{token}")) is None:
        return None
    return _settled(files, replace(device, day_first=day_first), ignore, key, token)


def _columns(table: Outline, to_compare: bool) -> dict[str, Any] | None:
    choices = [*table.labels] if to_compare else [*table.labels, _NO_LABELS]
    if not choices:
        cause = (
            "No column has two values. Add one named label, with 1 for affected and 0 for typical."
        )
        show_error("This cohort has no labels.", NeuroDxError(cause))
        return None
    with st.container(horizontal=True, vertical_alignment="bottom"):
        default = table.label or (None if to_compare else _NO_LABELS)
        label = st.selectbox(
            "Label column",
            choices,
            choices.index(default) if default else None,
            placeholder="Who is affected?",
        )
        values, likely = table.labels.get(label or "", ()), table.positive(label or "")
        positive = None
        if values:
            positive = st.selectbox(
                "Affected means", values, values.index(likely) if likely else None
            )
        others = [each for each in table.header if each != label]
        ignore = st.multiselect("Columns to ignore", others, placeholder="None")
        with st.popover("More settings"):
            child = st.selectbox("Column of children's codes", others, None, placeholder=_BY_HEADER)
            answers = {"child": child} | (_study(others) if to_compare else {})
        device = device_details()
    if label == _NO_LABELS:
        return answers | {"ignore": [*ignore, *filter(None, [table.label])], "device": device}
    if label is None or positive is None:
        st.caption("Say which column holds the labels, and which value means affected.")
        return None
    return answers | {"label": label, "positive": positive, "ignore": ignore, "device": device}


def _study(columns: list[str]) -> dict[str, Any]:
    titles = task_titles()
    return {
        "batch": st.selectbox("Column of batches or sites", columns, None, placeholder=_BY_HEADER),
        "keep": st.multiselect(
            "Columns to keep, though the audit would leave them out", columns, placeholder="None"
        ),
        "protocol": st.selectbox(
            "Protocol: the task that the children did",
            titles,
            None,
            titles.__getitem__,
            placeholder="Recognised from the data",
        ),
        "signal": st.selectbox(
            "One signal alone", ("game", "gaze", "heart"), None, str.capitalize, placeholder="All"
        ),
    }


def _load(files: list[File], **options: Any) -> "Cohort":
    from neurodx_core.lab import load_cohort  # it loads scikit-learn, so not before it is needed

    return load_cohort(files, **options)
