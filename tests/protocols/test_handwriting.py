import itertools
import math
from dataclasses import replace
from statistics import geometric_mean
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from neurodx_core import NeuroDxError
from neurodx_core.protocols import PROTOCOLS
from neurodx_core.protocols.handwriting.measures import long_pauses
from neurodx_core.protocols.letterforms import cursive
from tests.protocols.pages import draw, rows, spiral

PROTOCOL = PROTOCOLS["handwriting"]


def analyse(paths, **style):
    return PROTOCOL.analyse([draw(paths, **style)])


def faults(analysis):
    return " ".join(check.detail for check in analysis.checks if not check.passed)


def test_identical_letters_have_their_drawn_size_and_no_unevenness():
    analysis = analyse(rows())
    values = analysis.values
    assert (faults(analysis), analysis.fits_sheet) == ("", True)
    expected = {"letter_height": 8, "letter_spacing": 14, "letter_speed": 30, "letter_pause": 0.5}
    assert {name: values[name] for name in expected} == pytest.approx(expected, rel=0.02)
    assert values["e_size"] == pytest.approx(45, abs=3)
    assert values["entry_speed"] == pytest.approx(100, abs=3)
    for name, value in values.items():
        if name.startswith("first_") or name.endswith(("_variation", "_deviation", "_lifts")):
            assert name == "pressure_variation" or value == pytest.approx(0, abs=0.02), name


def test_hurrying_and_a_slow_first_letter():
    speeds = np.repeat([20.0, 40, 20, 40], 6)
    values = analyse(rows(), speed=speeds).values
    found = [values[name] for name in ("usual_speed", "fast_speed", "speed_gain", "size_gain")]
    assert found == pytest.approx([20, 40, 2, 1], rel=0.03)
    speeds[::6] /= 2
    values = analyse(rows(), speed=speeds).values
    assert values["first_letter_time"] == pytest.approx(100)
    assert values["first_letter_speed"] == pytest.approx(-50, abs=1)


def test_le_is_set_against_l():
    paths = rows()
    paths[12:] = [path[0] + (path - path[0]) * 0.8 for path in paths[12:]]
    values = analyse(paths, speed=np.repeat([20.0, 30], 12)).values
    assert values["joined_letter_speed"] == pytest.approx(50, abs=2)
    assert values["joined_height"] == pytest.approx(0.8, rel=0.01)
    assert values["row_height_variation"] == pytest.approx(50 * math.log(1.25), rel=0.02)


def test_scatter_is_the_distance_between_letters_laid_on_one_another():
    assert analyse(rows()).values["letter_scatter"] == pytest.approx(0, abs=0.01)
    angle, radii_mm = np.linspace(0, 2 * np.pi, 400), itertools.cycle([3, 4])
    paths = [path[0] + next(radii_mm) * np.c_[np.sin(angle), 1 - np.cos(angle)] for path in rows()]
    assert analyse(paths).values["letter_scatter"] == pytest.approx(0.5 * 1.2**0.5, rel=0.03)


def test_pauses_are_set_against_each_other_and_the_writing():
    paths, page = rows(), draw(rows())
    values = analyse(paths).values
    hops_mm = [math.dist(paths[n][-1], paths[n + 1][0]) for n in range(23) if n % 6 < 5]
    assert values["hop_speed"] == pytest.approx(geometric_mean(hops_mm) / 0.5, rel=0.03)
    assert [values["pause_gain"], values["long_pauses"]] == pytest.approx([1, 1], rel=0.02)
    assert values["pause_ratio"] == pytest.approx(0.5 / values["letter_time"], rel=0.06)

    landings = np.diff(page.time_s, prepend=-1) > 0.1
    in_usual_row = (np.cumsum(landings) - 1) // 6 % 2 == 0
    slower = replace(page, time_s=page.time_s + np.cumsum(landings & in_usual_row))
    values = PROTOCOL.analyse([slower]).values
    assert values["pause_gain"] == pytest.approx(3, rel=0.03)
    assert values["long_pauses"] == pytest.approx(1.5, rel=0.03)


def test_uneven_height_and_a_wandering_baseline():
    paths = rows()
    for n in range(0, 24, 2):
        paths[n] = paths[n][0] + (paths[n] - paths[n][0]) * [1, math.exp(0.2)]
    assert analyse(paths).values["height_variation"] == pytest.approx(10 * 1.2**0.5, rel=0.03)
    offsets = [0.5, -1, 0.5, 0.5, -1, 0.5] * 4
    paths = [path + np.array([0, up]) for path, up in zip(rows(), offsets, strict=True)]
    assert analyse(paths).values["baseline_deviation"] == pytest.approx(2 / 3 * 1.5**0.5, rel=0.02)


def test_a_sloping_row_is_no_wandering():
    sloped = [path @ np.array([[1, 0.05], [0, 1]]) for path in rows()]
    assert analyse(sloped).values["baseline_deviation"] == pytest.approx(0, abs=0.01)


def test_an_ellipse_has_its_area_and_roundness():
    angle = np.linspace(0, 2 * np.pi, 400)
    values = analyse(rows(shape=lambda *_: np.c_[2 * np.sin(angle), -4 * np.cos(angle)])).values
    assert values["loop_area"] == pytest.approx(8 * np.pi, rel=0.04)
    assert values["roundness"] == pytest.approx(58, abs=3)
    assert values["clockwise_turning"] == pytest.approx(0, abs=0.1)
    assert values["slant"] == pytest.approx(0, abs=1)


@pytest.mark.parametrize("degrees", [-10, 0, 20])
def test_slant_is_the_lean_of_the_downstroke(degrees):
    top = (8 * math.tan(math.radians(degrees)), 8)
    paths = rows(shape=lambda *_: np.array([(-4, 0), top, (0, 0), (3, 0)]))
    assert analyse(paths).values["slant"] == pytest.approx(degrees, abs=1.5)


def test_further_rows_and_letters_are_drawn_and_otherwise_ignored():
    plain, more = analyse(rows()), analyse(rows(("l", "l", "le", "le", "lele", "ll"), letters=9))
    assert more.values["letter_time"] == pytest.approx(plain.values["letter_time"])
    assert more.values["writing_time"] == pytest.approx(plain.values["writing_time"])
    assert (more.pages[0].used.sum(), more.pages[0].used.size) == (24, 54)


def test_a_broken_letter_is_one_letter_and_a_stray_mark_none():
    paths = rows()
    paths[14:15] = [paths[14][:97], paths[14][96:]]
    analysis = analyse([[(120, 30), (121, 30)], *paths])
    assert faults(analysis) == ""
    assert analysis.values["letter_lifts"] == pytest.approx(1 / 24)
    assert analysis.pages[0].used.tolist() == [False] + [True] * 25


@pytest.mark.parametrize(
    ("at", "extra"),
    [(1, rows()[0]), (24, rows()[7]), (0, [(-12, 0), (-11, 9)]), (3, [(40, 5), (40.2, 5)])],
    ids=["gone over at once", "gone over later", "a tick", "a dot"],
)
def test_other_marks_in_a_row_change_no_letter(at, extra):
    paths = rows()
    paths.insert(at, extra)
    plain, marked = analyse(rows()), analyse(paths)
    assert "corrections left out: 1" in marked.checks[2].detail
    for name in ("letter_time", "first_letter_time", "shape_variation", "letter_spacing"):
        assert marked.values[name] == pytest.approx(plain.values[name], abs=0.05)


def test_a_letter_cut_off_by_the_end_of_the_file_is_left_out():
    *paths, last = rows()
    assert "23 letters measured" in analyse([*paths, last[:110]]).checks[2].detail


def test_one_odd_first_letter_decides_nothing():
    speeds = np.r_[8.0, np.full(23, 30)]
    assert analyse(rows(), speed=speeds).values["first_letter_time"] == pytest.approx(0)


@pytest.mark.parametrize(
    ("paths", "cause"),
    [
        ([spiral()], "this page has none"),
        (rows(shape=lambda _, height: np.array([(1, height), (0, 0)])), "straight strokes"),
        (rows(shape=lambda _, height: np.array([(0, 0), (1, height), (0.1, 0)])), "straight"),
        (rows(("l", "l", "le")), "this page has 3"),
        (rows(("l", "", "le", "le", "le")), "unevenly spaced"),
        (rows(letters=3), "Row 1 has 3 letters"),
        (rows(("l",) * 4), "no e"),
        (rows(("le",) * 4), "more loops than l"),
        (rows(("l", "l", "lele", "lele"), step=30), "more loops than le"),
        ([path[:, ::-1] for path in rows()], "sideways"),
        ([path * [-1, 1] for path in rows()], "mirrored"),
        ([path * [1, -1] for path in rows()], "flipped"),
        ([-path for path in rows()], "upside down"),
        (rows() + rows(), "written over"),
        (rows(shape=lambda *letter: cursive(*letter) * [1, -1]), "shape of a cursive l"),
        ([path / 10 for path in rows()], "0.8 mm tall"),
    ],
)
def test_another_task_fails_a_check(paths, cause):
    assert cause in faults(analyse(paths, speed=8))


def test_a_poor_signal_fails_a_check():
    assert "30 samples a second" in faults(analyse(rows(), rate_hz=30))
    page = draw(rows())
    kept = page.time_s % 0.7 > 0.07
    down = np.r_[False, page.down[kept][1:]]
    channels = {name: getattr(page, name)[kept] for name in ("time_s", "x_mm", "y_mm", "pressure")}
    for states in (down, page.down[kept]):
        assert "lost the pen" in faults(PROTOCOL.analyse([replace(page, down=states, **channels)]))
    assert "too little" in faults(PROTOCOL.analyse([replace(page, time_s=page.time_s / 10)]))


def test_an_assumed_scale_must_fit_the_sheet():
    page = draw(rows(pitch=12, height=5))
    assert (faults(PROTOCOL.analyse([page])), PROTOCOL.analyse([page]).fits_sheet) == ("", False)
    assumed = PROTOCOL.analyse([replace(page, assumed_units_per_mm=200)])
    assert "rows are 12.0 mm apart" in faults(assumed)


def test_two_files_are_refused():
    with pytest.raises(NeuroDxError, match="one page in one file"):
        PROTOCOL.analyse([draw(rows())] * 2)


point = st.tuples(st.integers(-3, 3), st.integers(-4, 4))


@given(st.lists(st.lists(point, min_size=2, max_size=4, unique=True), min_size=1, max_size=5))
def test_any_marks_in_rows_give_every_measure_and_no_infinity(shapes):
    paths = [
        np.array(shapes[n % len(shapes)]) + np.array([14 * (n % 6), -19 * (n // 6)])
        for n in range(24)
    ]
    values = analyse(paths).values
    assert set(values) == {each.name for each in PROTOCOL.measures}
    assert not np.isinf(list(values.values())).any()


@pytest.mark.filterwarnings("error")
def test_pauses_that_were_all_lost_give_no_measure():
    lost = SimpleNamespace(firsts=np.arange(4), strokes=SimpleNamespace(lift_s=np.full(4, np.nan)))
    assert np.isnan(long_pauses(lost))
