"""A screened class: its summary, its list and what to do with them."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import streamlit as st

from neurodx_core.charts import classroom, fragments
from neurodx_core.classroom.asking import class_enquiry
from neurodx_core.classroom.listing import Entry, Screening, by_concern
from neurodx_core.classroom.matching import Matching, Stray
from neurodx_core.classroom.outcomes import Terms
from neurodx_core.classroom.summary import counted, counting, summarise
from neurodx_core.locations import in_demo
from neurodx_core.reports.documents import XLSX
from pages.widgets import audited
from pages.widgets.class_gaps import gaps
from pages.widgets.class_state import HeldClass
from pages.widgets.device_dialogue import device_dialogue
from pages.widgets.result_view import choose_setting
from pages.widgets.saving import store_for

_REDRAW_S = 0.3
_ROW_PX = 35
_ROWS_SHOWN = 32


def class_results(held: HeldClass, matching: Matching, screening: Screening) -> None:
    waiting, ready = len(screening.waiting(matching)), len(matching.ready)
    with _progress("Screening") as progress:
        for done, _ in enumerate(screening.run(matching), start=ready - waiting + 1):
            progress(done, ready)

    with st.empty():  # Always there, so that what follows stays in place when the questions go.
        if enquiry := class_enquiry(screening, matching):
            device_dialogue(enquiry)

    answer, controls = st.container(key="answer").columns([5, 1], vertical_alignment="center")
    doubts, terms = screening.setup_doubts(matching), Terms(screening.screener, screening.device)
    with controls:
        if doubts:
            key = f"class/{held.token}/{hash(held.roster_file)}/setup/{terms.screener.about.name}"
            same = st.checkbox("Same task and setup", key=key, persist_state="session")
            terms = replace(terms, same_setup=same)
        setting, prevalence = choose_setting(terms.screener)
    terms = replace(terms, setting=setting, stated_prevalence=prevalence)
    entries = screening.entries(matching, terms)
    summary = summarise(entries, terms, len(matching.strays))
    answer.html(classroom.summary(summary))
    if doubts and not terms.same_setup:
        title = f"Confirm the setup for {counted(len(doubts))}."
        answer.html(fragments.notice(title, str(doubts[0]), "info"))

    if any(each.outcome for each in entries):
        _actions(held, entries, matching.strays, terms, "simulated-" * summary.simulated)
    listed = st.container(key="result")
    if picture := classroom.distribution(terms.screener, counting(entries)):
        listed, spread = listed.columns([6, 5], gap="medium")
        spread.html(picture)
        spread.caption(
            "A bar counts children, and a typical class spreads evenly over the percentiles. "
            "Hatched children are in the outer 5%."
        )
    with listed:
        _list(held, by_concern(entries), terms)
    gaps(held, matching, [each for each in entries if not (each.outcome and each.outcome.risk)])


def _list(held: HeldClass, entries: Sequence[Entry], terms: Terms) -> None:
    def clicked() -> None:
        held.opened = (entries[st.session_state["class_open"].row].seat, terms)

    columns = st.column_config
    st.dataframe(
        classroom.rows(entries),
        height=_ROW_PX * (min(len(entries), _ROWS_SHOWN) + 1) + 3,
        placeholder="",
        alt="The class. Click a heading to sort by it.",
        column_config={
            "Open": columns.ButtonColumn("", width=70, on_click=clicked, key="class_open"),
            "Age": columns.NumberColumn(format="%.1f", width=50),
            "Risk": columns.ProgressColumn(format="%.1f%%", min_value=0, max_value=100, width=120),
        },
    )


def _actions(
    held: HeldClass, entries: Sequence[Entry], strays: Sequence[Stray], terms: Terms, prefix: str
) -> None:
    seats = {each.seat.pupil.code: each.seat for each in entries if each.can_open}
    name, source = f"{prefix}class", (terms, *(each.seat for each in entries))

    def chosen() -> None:
        held.opened = (seats[st.session_state["class_choice"]], terms)
        st.session_state["class_choice"] = None

    row, below = st.container(horizontal=True, gap="xsmall"), st.container()
    row.selectbox(
        "Open a child",
        seats,
        None,
        lambda code: seats[code].pupil.label,
        "class_choice",
        on_change=chosen,
        placeholder="Open a child",
        label_visibility="collapsed",
        width=240,
    )
    row.space("stretch")
    workbook = audited.export("class workbook", partial(_workbook, entries, strays, terms))
    row.download_button("Workbook (XLSX)", workbook, f"{name}.xlsx", XLSX, on_click="ignore")
    slot, saving = row.empty(), not in_demo() and row.button("Save all", type="primary")
    if held.packed and held.packed[0] != source:
        held.packed = None
    with below:
        if not held.packed and slot.button("Make all reports"):
            from neurodx_core.classroom.exports import class_reports

            with _progress("Making reports") as progress:
                held.packed = (source, class_reports(entries, strays, terms, progress))
        if held.packed:
            packed = held.packed[1]
            label, file = "Download all reports (zip)", f"{name}-reports.zip"
            slot.download_button(
                label,
                audited.export("class reports", lambda: packed.data),
                file,
                "application/zip",
                on_click="ignore",
            )
            _problems(packed.problems)
        same = st.session_state.pop("class_same_children", False)
        if saving or same:
            _save_all(held, entries, terms, same_children=same)


def _workbook(entries: Sequence[Entry], strays: Sequence[Stray], terms: Terms) -> bytes:
    from neurodx_core.classroom.exports import class_workbook

    return class_workbook(entries, strays, terms)


def _save_all(
    held: HeldClass, entries: Sequence[Entry], terms: Terms, *, same_children: bool
) -> None:
    from neurodx_core.classroom.saving import save_class

    with _progress("Saving") as progress:
        tally = save_class(entries, terms, store_for, progress, same_children=same_children)
    held.saved |= tally.ids
    where = "Find them under Children."
    if any(each.outcome and each.outcome.simulated for each in entries):
        where = "Simulated children are under Children, in the simulated caseload."
    st.html(fragments.notice(str(tally), where, "warning" if tally.problems else "info"))
    _problems(tally.problems)
    if tally.unconfirmed:
        label = f"The codes are right: add to {counted(tally.unconfirmed)} already saved"
        st.button(label, on_click=st.session_state.update, args=({"class_same_children": True},))


def _problems(problems: Sequence[tuple[str, str]]) -> None:
    if problems:
        st.html(classroom.reasons(("Child", "Problem"), problems))


@contextmanager
def _progress(doing: str) -> Iterator[Callable[[int, int], None]]:
    bar, drawn = st.empty(), 0.0

    def draw(done: int, total: int) -> None:
        nonlocal drawn
        if time.monotonic() - drawn > _REDRAW_S:
            bar.progress(done / total, f"{doing}: {done:,} of {total:,}")
            drawn = time.monotonic()

    yield draw
    bar.empty()
