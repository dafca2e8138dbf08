from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.studies.gaze import adapted
from neurodx_core import lab, load_screener, screen
from neurodx_core.errors import NeuroDxError
from neurodx_core.protocols import PROTOCOLS
from neurodx_core.readers import File, read_any
from neurodx_core.simulate.reading import Reader, plan_fixations, sitting
from neurodx_core.stimuli import Area, AreaList, Picture
from tests.gaze.scans import listed

analyse = PROTOCOLS["reading"].analyse
LINE = [0, 20, 40, 30, 50, 70, 100]


def reading(x, y, duration_s=0.25):
    duration_s = np.broadcast_to(duration_s, len(x))
    end_s = np.cumsum(duration_s + 0.03)
    return listed(end_s - duration_s, end_s, x, y)


def text(lines=10):
    return np.tile(LINE, lines), np.repeat(8 * np.arange(lines), len(LINE))


def failed(analysis):
    return [each.name for each in analysis.checks if not each.passed]


@pytest.mark.parametrize("lines", [6, 40])
def test_known_measures_whatever_the_length(lines):
    analysis = analyse([reading(*text(lines))])
    assert failed(analysis) == []
    assert analysis.values == pytest.approx(
        {
            "line_time": 7 * 0.25 + 6 * 0.03,
            "line_fixations": 7,
            "reading_fixation": 250,
            "long_fixations": 0,
            "fixation_unevenness": 0,
            "forward_step": 20,
            "regressions": 100 / 6,
            "line_regressions": 1,
            "gaze_lost": np.nan,
        },
        nan_ok=True,
        abs=1e-9,
    )


def test_looking_around_before_and_after_is_left_out():
    x, y = text()
    around_x, around_y = [50, 60, 40, 55, 45] * 3, [-200, 300, -150, 250, -100] * 3
    durations_s = np.r_[[0.9] * 15, [0.25] * x.size, [0.9] * 15]
    both = reading(np.r_[around_x, x, around_x], np.r_[around_y, y, around_y], durations_s)
    assert analyse([both]).values == pytest.approx(analyse([reading(x, y)]).values, nan_ok=True)


@given(st.floats(1e-2, 1e2), st.floats(-1e3, 1e3), st.sampled_from([1, -1]), st.floats(0, 2e9))
def test_unit_origin_and_y_direction_change_nothing(scale, shift, flip, origin_s):
    gaze = read_any(File("a.csv", sitting(9.5, False, np.random.default_rng(0))["gaze"]))
    x, y = gaze.x * scale + shift, gaze.y * scale * flip - shift
    other = replace(gaze, time_s=gaze.time_s + origin_s, x=x, y=y, unit="unknown")
    assert analyse([other]).values == pytest.approx(analyse([gaze]).values, rel=1e-4)


@pytest.mark.parametrize("lines", [1, 2, 8])
def test_a_severely_affected_reader_gets_a_result(lines):
    reader = Reader(fixation_s=0.7, unevenness=0.9, step=0.03, regressions=0.4)
    duration_s, x, y = plan_fixations(reader, np.random.default_rng(1), lines)
    assert screen("reading", reading(x, y, duration_s), age=9.5, same_setup=True).risk.flagged


def test_other_gaze_is_not_reading_and_has_no_measures():
    x, y = text()
    wandering = np.random.default_rng(0).uniform(0, 100, (2, 300))
    for other in (reading(-x, y), reading(y, x), reading(*wandering), reading(0 * x, 0 * y)):
        analysis = analyse([other])
        assert failed(analysis) == ["Reading"]
        assert np.isnan(list(analysis.values.values())).all()
    assert failed(analyse([reading(*text(5))])) == ["Enough fixations"]


def test_areas_move_to_the_gazes_clock():
    gaze, picture = reading(*text()), Picture(b"", "image/png", 100, 80)
    late = replace(gaze, time_s=gaze.time_s + 100, end_s=gaze.end_s + 100)
    area = Area(name="word", x=0, y=0, width=9, height=9, start_s=1, end_s=2)
    session = analyse([AreaList((area,)), late, picture]).session
    (moved,) = session.episodes[0].areas
    assert (moved.start_s, moved.end_s) == pytest.approx((101.03, 102.03))
    assert session.picture is picture


@pytest.mark.parametrize(("count", "said"), [(0, "no gaze recording"), (2, "2 were given")])
def test_it_takes_one_recording(count, said):
    with pytest.raises(NeuroDxError, match=said):
        analyse([reading(*text())] * count)


def test_every_swedish_child_passes_and_the_card_reaches_its_target(public_data):
    cohort = lab.load_cohort(public_data / "data/benfatto2016/cohort.csv")
    assert (cohort.protocol.name, len(cohort.data), cohort.left_out) == ("reading", 148, {})
    shipped = load_screener("reading")
    typical = cohort.data.with_measures(shipped.model.inputs).values[~cohort.data.affected]
    for name, column in zip(shipped.model.inputs, typical.T, strict=True):
        assert shipped.norms.curve(name).z(column, 9.5).mean() == pytest.approx(0, abs=0.1)
    assert shipped.card.cross_validated.balanced_accuracy.value >= 0.95


def test_czech_children_get_a_risk_only_after_adapting(public_data):
    folder = public_data / "data/etdd70"
    assert screen("reading", next(folder.glob("fixations/*")), age=9.5).withheld.cause == "setup"
    cohort = lab.load_cohort(folder / "cohort.csv")
    assert (cohort.protocol.name, len(cohort.data), cohort.left_out) == ("reading", 70, {})
    assert adapted(cohort, draws=500).mean() >= 0.8
