"""The details of a comparison. Only the open tab is computed."""

import json

import plotly.graph_objects as go
import streamlit as st

from neurodx_core.charts import card, lab_figures, lab_fragments
from neurodx_core.learning.report import CHOICE, CHOSEN_MODEL, Entry, Report
from neurodx_core.learning.titles import model_title
from neurodx_core.reports import comparisons
from neurodx_core.screening.card import titled_groups
from pages.widgets import audited
from pages.widgets.common import lazy_tabs, show_chart

_CURVES, _BOXES = 4, 4


@st.fragment
def report_tabs(report: Report) -> None:
    views = {"Curves": _curves, "Threshold": _threshold, "Measures": _measures}
    if report.evolved:
        views["Evolved features"] = _evolved
    if len(report.entries) > 1:
        views["Do they differ?"] = _differences
    views |= {"Age and sex": _groups, "Audit": _audit, "Downloads": _downloads}
    lazy_tabs(views, report)


def _entry(report: Report) -> Entry:
    """It starts from the row to quote."""
    entries = {each.name: each for each in report.entries}
    names = sorted(entries, key=model_title)
    name = st.selectbox(
        "Model",
        names,
        names.index(CHOICE if CHOICE in entries else report.entries[0].name),
        model_title,
        key=_key(report, "model"),
        persist_state="page",
        width=300,
    )
    return entries[name]


def _key(report: Report, control: str) -> str:
    """The same for every report of one run, so that a choice outlasts a refresh."""
    return f"{control}/{report.cohort}/{sorted(each.name for each in report.entries)}"


def _prevalence() -> float:
    percent = st.number_input(
        "Prevalence (%)",
        0.1,
        99.0,
        7.0,
        1.0,
        "%g",
        key="lab_prevalence",
        help="The share of children who are affected, where you would screen.",
        persist_state="page",
        width=160,
    )
    return percent / 100


def _curves(report: Report) -> None:
    entries = {each.name: each for each in report.entries}
    with st.container(horizontal=True):
        names = st.multiselect(
            "Models to draw",
            sorted(entries, key=model_title),
            list(entries)[:_CURVES],
            model_title,
            key=_key(report, "curves"),
        )
        prevalence = _prevalence()
    chosen = [entries[name] for name in names]
    charts = (
        ("ROC curve", "Nearer the top left is better.", lab_figures.roc(chosen)),
        (
            "Precision and recall",
            f"Where {100 * prevalence:g}% of children are affected.",
            lab_figures.precision_recall(chosen, prevalence),
        ),
        (
            "Calibration",
            "Where half are affected. The diagonal is ideal.",
            lab_figures.calibration(chosen),
        ),
    )
    for column, (title, note, chart) in zip(
        st.container(key="stacks").columns(3), charts, strict=True
    ):
        with column:
            _title(title, note)
            _chart(report, chart)
    if report.recipe != "recommended":
        st.caption("This recipe leaves scores uncalibrated. Training a screener calibrates them.")


def _threshold(report: Report) -> None:
    controls, chart = st.container(key="stacks").columns([2, 1], gap="large")
    with controls:
        with st.container(horizontal=True):
            entry, prevalence = _entry(report), _prevalence()
        thresholds = entry.operating.thresholds
        threshold = st.select_slider(
            "Flag a child whose score is above", thresholds, 0, lambda score: f"{score:zg}"
        )
        step = thresholds.index(threshold)
        st.html(lab_fragments.confusion(entry, step, prevalence))
        st.caption(
            "Further left finds more children and raises more false alarms. The leaderboard uses "
            "0. A threshold picked on these scores does worse in new children."
        )
    with chart:
        _chart(report, lab_figures.operating_point(entry, step))


def _measures(report: Report) -> None:
    _title("The measures that part the groups best", "Before any allowance for age.")
    boxes = {each.name: each for each in report.boxes}
    names = st.multiselect(
        "Measures to draw",
        boxes,
        list(boxes)[:_BOXES],
        report.labels.__getitem__,
        max_selections=_BOXES,
        label_visibility="collapsed",
    )
    for column, name in zip(st.container(key="boxes").columns(_BOXES), names, strict=False):
        with column:
            st.html(lab_fragments.box_title(boxes[name], report.labels[name]))
            _chart(report, lab_figures.box(boxes[name]), key=f"box/{name}")
    st.caption("Boxes span the middle half of a group, and whiskers the 5th to 95th percentile.")

    _title("How many measures are needed", "They are picked anew in each training set.")
    kinds = (False, True) if report.sizes[0].letter_accuracy else (False,)
    for column, of_letters in zip(st.columns(len(kinds)), kinds, strict=True):
        with column:
            _chart(report, lab_figures.sizes(report.sizes, of_letters=of_letters))
    for way, shares in report.selected.items():
        if not way.startswith(CHOSEN_MODEL):
            _title(f"The measures that {way} picked", "One that is picked in most folds is stable.")
            _chart(report, lab_figures.selection(shares, report.labels), key=f"selected/{way}")


def _evolved(report: Report) -> None:
    if evolved := report.evolved:
        _title(
            "The two formulas",
            "From one run on every child, to look at: each fold evolves its own. "
            "Measures enter as standardised age z-scores.",
        )
        st.html(lab_fragments.formulas(evolved.formulas))
        left, right = st.container(key="stacks").columns(2)
        with left:
            _title("How the search went", "Lower is better.")
            _chart(report, lab_figures.fitness(evolved))
        with right:
            _title("Who is flagged", "Children whose two features fall in the shaded region.")
            _chart(report, lab_figures.plane(evolved))


def _differences(report: Report) -> None:
    st.html(lab_fragments.differences(report, _entry(report).name))
    st.caption(
        "A t-test over the folds, corrected for their overlapping training sets, with 95% "
        "intervals. It does not allow for the number of comparisons."
    )
    for way, shares in report.selected.items():
        if way.startswith(CHOSEN_MODEL):
            signal = way.removeprefix(CHOSEN_MODEL)
            _title(f"What the nested choice picked{signal}", "Within each training set.")
            titles = {name: model_title(name) for name in shares}
            _chart(report, lab_figures.selection(shares, titles), key=f"selected/{way}")


def _groups(report: Report) -> None:
    entry = _entry(report)
    if groups := titled_groups(entry.by_age, entry.by_sex):
        st.html(card.performances("Group", groups))
    else:
        st.markdown("The cohort gives no age or sex, or too few children of each.")


def _audit(report: Report) -> None:
    _title(
        "Could something else explain the result?",
        "A model that knows only a child's age, sex, batch or lost data should do no better than "
        "guessing, an AUC of 0.5. If it does, that is a confound.",
    )
    st.html(lab_fragments.audit(report))


def _downloads(report: Report) -> None:
    stem = f"neurodx-{report.recipe}" + "-simulated" * report.simulated
    files = {
        "Leaderboard (CSV)": (lambda: comparisons.leaderboard_csv(report), "csv"),
        "Everything (JSON)": (lambda: json.dumps(comparisons.report_dict(report)).encode(), "json"),
    }
    with st.container(horizontal=True):
        for label, (make, kind) in files.items():
            export = audited.export("comparison", make)
            st.download_button(label, export, f"{stem}.{kind}", on_click="ignore")
    st.caption("Both hold summaries only. To save a chart, point at it and press the camera.")


def _chart(report: Report, figure: go.Figure, key: str | None = None) -> None:
    show_chart(figure, key, simulated=report.simulated)


def _title(title: str, note: str) -> None:
    st.html(lab_fragments.title(title, note))
