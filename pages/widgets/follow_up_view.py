"""How a child changed between assessments, beside what age alone would bring."""

import streamlit as st

from neurodx_core.charts import caseload, fragments
from neurodx_core.charts.follow_up import alike_coloured, changes_table, course_chart
from neurodx_core.sketches.session import session_data
from neurodx_core.store import Assessment, ChildRecord, Store
from neurodx_core.store.follow_up import (
    conflict,
    courses,
    left_out,
    reliability,
    steps,
    without_age_trend,
)
from pages.widgets.opened import opened
from pages.widgets.page_view import draw_pages
from pages.widgets.plot_view import plot_view
from pages.widgets.session_view import session_view


def follow_up_view(store: Store, child: ChildRecord) -> None:
    if len(child.assessments) < 2:
        st.markdown("There is one assessment so far. Press **Add a follow-up** to see a change.")
        return
    runs = courses(child)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        course = _choose_course(runs, child.id)
        earlier, later = _choose_pair(course or list(child.assessments))
    if course and (why := conflict(earlier, later)):
        st.html(fragments.notice("The dates and the ages disagree.", why, "warning"))
    elif course:
        _changes(course, earlier, later)
    if reasons := left_out(child, course):
        remedy = "Numbers are compared only where one version of one screener gave percentiles. "
        remedy += "Use Score again to bring assessments of one task to the same screener."
        st.html(fragments.notice("Not compared.", " ".join([*reasons, remedy]), "info"))
    _side_by_side(store, earlier, later)


def _choose_course(runs: list[list[Assessment]], key: str) -> list[Assessment]:
    if len(runs) < 2:
        return runs[0] if runs else []
    used = [run[-1].result.screener for run in runs]
    titles = {n: f"{each.about.title}, version {each.version}" for n, each in enumerate(used)}
    return runs[st.selectbox("Screener", titles, 0, titles.__getitem__, f"course/{key}", width=320)]


def _choose_pair(among: list[Assessment]) -> tuple[Assessment, Assessment]:
    if len(among) == 2:
        return among[0], among[1]
    titles = [f"{n}. {caseload.title(each)}" for n, each in enumerate(among, start=1)]
    first = st.selectbox("From", range(len(among) - 1), 0, titles.__getitem__, width=320)
    after = range(first + 1, len(among))
    second = st.selectbox("To", after, len(after) - 1, titles.__getitem__, width=320)
    return among[first], among[second]


def _changes(course: list[Assessment], earlier: Assessment, later: Assessment) -> None:
    changes = steps(earlier.result, later.result)
    if not changes:
        st.markdown("These two assessments have no measure with a percentile in common.")
        return
    leading = [e.measure.name for e in later.result.headline if e.measure.name in changes]
    names = list(dict.fromkeys([*leading, *changes]))
    chart, table = st.container(key="stacks").columns(2, gap="medium")
    with chart:
        name = st.selectbox(
            "Measure",
            names,
            format_func=lambda name: changes[name].after.measure.label,
            label_visibility="collapsed",
            width=360,
        )
        st.html(fragments.text(changes[name].after.measure.meaning, "quiet"))
        plot_view(course_chart(course, name, [each.id for each in course].index(earlier.id)))
    table.html(changes_table(changes[each] for each in dict.fromkeys([*leading, name])))
    expected = "“Expected” is the later value, had the child kept the same percentile with age."
    table.html(fragments.text(expected, "quiet"))
    notes = [reliability(later.result.screener), without_age_trend(changes)]
    st.html(fragments.text(" ".join(notes).strip()))
    if (everything := st.expander("Changes in all measures", on_change="rerun")).open:
        everything.html(changes_table(changes.values()))


def _side_by_side(store: Store, *pair: Assessment) -> None:
    analyses = [opened(store, each.id, each.scorings[-1]).analysis for each in pair]
    pages = alike_coloured(*(each.pages for each in analyses))
    sessions = [each.session and session_data(each.session) for each in analyses]
    columns = st.container(key="result").columns(2, gap="medium")
    for n, (column, assessment) in enumerate(zip(columns, pair, strict=True)):
        with column:
            st.html(fragments.text(caseload.title(assessment), "lead"))
            if not (pages[n] or sessions[n]):
                st.caption("There is nothing to draw.")
            elif n and (pages[0], sessions[0]) == (pages[1], sessions[1]):
                st.caption("This is the same recording.")
            elif pages[n]:
                draw_pages(pages[n])
            elif session := analyses[n].session:
                session_view(session)
