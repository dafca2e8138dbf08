from dataclasses import replace
from datetime import date

import pytest

from neurodx_core import Device, File, lab
from neurodx_core.charts import caseload as html
from neurodx_core.charts.follow_up import alike_coloured, changes_table, course_chart
from neurodx_core.norms.change import Taken, change
from neurodx_core.norms.retests import Retest
from neurodx_core.screening.filing import Filing, PaperTest
from neurodx_core.store import Store
from neurodx_core.store.caseload import caseload
from neurodx_core.store.cohorts import recorded_conditions, saved_cohort, saved_protocols
from neurodx_core.store.examples import add_examples
from neurodx_core.store.follow_up import conflict, courses, left_out, reliability, steps
from neurodx_core.store.rescoring import score_again
from tests.store.sittings import handwriting, light, sitting


@pytest.fixture(scope="module")
def examples():
    add_examples(store := Store(None))
    return store


def test_the_simulated_caseload_has_a_child_who_improves_and_one_who_does_not(examples):
    flags = {
        code: [each.result.risk.flagged for each in examples.find(code).assessments]
        for code in ("sim-improving", "sim-unchanged", "sim-typical")
    }
    assert list(flags.values()) == [[True, True, False], [True, True], [False, False]]


def test_age_alone_keeps_the_percentile_and_nothing_is_reliable_without_retests(examples):
    [course] = courses(examples.find("sim-improving"))
    first, last = course[0].result, course[-1].result
    changes, name = steps(first, last), first.headline[0].measure.name
    step, norm = changes[name], last.screener.norms.measures[name]
    rank = norm.percentile(step.expected, last.child.age_years).value
    assert rank == pytest.approx(step.before.percentile.value, abs=1)
    assert (step.side, step.better) == ("lower", True)
    assert {each.reliable for each in changes.values()} == {None}
    assert "reliable" not in changes_table(changes.values())
    assert "no test-retest data" in reliability(last.screener)
    plot = course_chart(course, name)
    (by_age,), child = plot.named("Expected from age alone"), plot.named("Simulated child")
    assert [each.y[0] for each in child] == [each.result.readings[name].value for each in course]
    assert [by_age.y[0], by_age.y[-1]] == pytest.approx([step.before.value, step.expected])
    (later,) = course_chart(course, name, start=1).named("Expected from age alone")
    step = steps(course[1].result, last)[name]
    assert list(later.x) == [each.result.child.age_years for each in course[1:]]
    assert list(later.y) == pytest.approx([step.before.value, step.expected])


def test_pages_side_by_side_share_their_colours(examples):
    pages = [examples.open(a.id).analysis.pages for a in examples.find("sim-improving").assessments]
    speeds = [drawn[0]["signals"][0] for drawn in alike_coloured(pages[0], pages[-1])]
    assert speeds[0]["top"] == speeds[1]["top"]
    assert max(speeds[0]["levels"]) < max(speeds[1]["levels"])


def test_other_screeners_and_withheld_results_are_not_compared(store):
    base = handwriting()
    other = replace(base, norms=base.norms.model_copy(update={"children_by_age": {10: 20}}))
    ids = [store.save(*sitting("a", age=age)).id for age in (6.5, 10.5, 11.5)]
    assert [[each.id for each in run] for run in courses(store.find("a"))] == [ids[1:]]
    assert steps(store.open(ids[0]), store.open(ids[1])) == {}
    score_again(store, ids[2], other)
    assert courses(store.find("a")) == []
    assert steps(store.open(ids[1]), store.open(ids[2])) == {}
    assert ["withheld" in each for each in left_out(store.find("a"), [])] == [True, False, False]


def test_saved_children_give_local_norms_and_then_reliable_change(store):
    def enrol(code, outcome, *visits):
        ids = [store.save(*sitting(code, *visit)).id for visit in visits]
        store.diagnose(store.find(code).id, "dysgraphia", outcome)
        return ids

    for n in range(21):
        age = 9 + n / 10
        enrol(f'"typical", {n}', False, *[(n, age), (n, age + 0.1)][: 1 + (n < 16)])
    ids = enrol("affected", True, (58, 9.5, None, True), (30, 10.5))
    enrol("unknown", None, (31, 10))
    upright, [file] = sitting("other tablet", 32, 10)
    swapped = File(file.name, file.data.replace(b"x_mm,y_mm", b"y_mm,x_mm"))
    store.save(upright, swapped, device=Device(swap_xy=True))
    store.diagnose(store.find("other tablet").id, "dysgraphia", False)
    store.diagnose(store.find("unknown").id, "ADHD", False)
    assert saved_protocols(store) == ["handwriting"]
    assert recorded_conditions(store) == ["ADHD", "dysgraphia"]

    saved = saved_cohort(store, "handwriting", "dysgraphia")
    assert saved.without_outcome == 1
    cohort = lab.load_cohort(saved.files(), protocol=saved.protocol, devices=saved.devices)
    assert (cohort.data.affected.tolist(), cohort.left_out) == ([False] * 21 + [True, False], {})
    own = [upright.analysis.values[name] for name in cohort.data.names]
    assert cohort.data.values[-1] == pytest.approx(own, nan_ok=True)
    assert len(cohort.retested.values) == 16
    local = lab.adapt(handwriting(), cohort)
    for each in ids:
        score_again(store, each, local, same_setup=True)
    [(first, last)] = courses(store.find("affected"))
    changes = steps(first.result, last.result)
    assert {True, False} <= {each.reliable for each in changes.values()}
    assert "better<small>reliable" in changes_table(changes.values())
    assert "16 typical children" in reliability(last.result.screener)


@pytest.mark.parametrize(
    ("age", "day", "said"),
    [
        (11.5, date(2025, 3, 1), None),
        (11.5, None, None),
        (11.5, date(2023, 3, 1), "would be about 9 y 6 m on 2023-03-01, not 11 y 6 m"),
        (10.6, date(2024, 2, 25), "is older on 2024-02-25 than on 2024-03-01"),
    ],
)
def test_no_change_is_shown_where_dates_and_ages_disagree(store, age, day, said):
    for n, (years, recorded) in enumerate([(10.5, date(2024, 3, 1)), (age, day)]):
        result, files = light("a", bytes([n]))
        aged = replace(result, child=replace(result.child, age_years=years))
        store.save(aged, files, Filing(recorded=recorded))
    found = conflict(*courses(store.find("a"))[0])
    assert said in found if said else found is None


def test_to_gain_less_than_practice_brings_is_no_reliable_gain():
    norms, name = handwriting().norms, handwriting().protocol.headline[0]
    retest = Retest(children=20, mean=1, sd=0.2, apart_years=0.1)
    norms, curve = norms.model_copy(update={"retests": {name: retest}}), norms.measures[name]
    before, *later = (Taken(curve.value_of(z, 10), 10) for z in (0, -0.5, 0.1, 1, 2))
    reliable = [change(norms, name, before, each).reliable for each in later]
    assert reliable == [True, False, False, True]


def test_the_users_text_is_never_markup(store):
    tag = "<img src=x>"
    saved = store.save(*light(tag), Filing(tag, None, tag, (PaperTest(tag, tag),)))
    store.diagnose(store.find(tag).id, tag, True)
    shown = html.case_row(caseload(store).cases[0]) + html.child_heading(store.find(tag))
    shown += html.filed(store.assessment(saved.id))
    assert (shown.count("<img"), shown.count("&lt;img")) == (0, 9)
