"""Recognition, alignment, marks and checks."""

import io
import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader

from neurodx_core import NeuroDxError
from neurodx_core.pen.ink import as_points, as_rows, spaced
from neurodx_core.protocols.drawings import geometry, recognition
from neurodx_core.readers import load, read_pen, read_recordings
from neurodx_core.reports.sheets import sheet_pdf
from neurodx_core.simulate import EXAMPLES
from tests.protocols.drawings.figures import (
    BENDS,
    LINES,
    OVAL,
    PERFECT,
    PROTOCOL,
    faults,
    record,
    shapes,
)
from tests.protocols.pages import draw, rows, spiral

TASKS = list(PROTOCOL.tasks)


def analyse(move=lambda path: path, **changed):
    """The perfect set, but for the pages that are given."""
    return PROTOCOL.analyse(
        [record([move(path) for path in paths], speed=60) for paths in (PERFECT | changed).values()]
    )


def kinds(page):
    return Counter(mark.kind for mark in page.marks)


def test_the_order_in_which_templates_are_tried_changes_no_measure(monkeypatch):
    files = EXAMPLES["drawings"][1].simulate("drawings").files
    pages = [read_pen(each) for each in files]
    likeliest_first, unlikeness = PROTOCOL.analyse(pages).values, recognition._unlikeness
    monkeypatch.setattr(recognition, "_unlikeness", lambda *pair: -unlikeness(*pair))
    np.testing.assert_equal(PROTOCOL.analyse(pages).values, likeliest_first)


def test_pages_come_in_the_sheets_order_whatever_their_names():
    names = [f"{task}.csv" for task in TASKS]
    given = [
        record(PERFECT[task], name=name) for task, name in zip(TASKS[::-1], names, strict=True)
    ]
    analysis = PROTOCOL.analyse(given)
    assert (faults(analysis), analysis.fits_sheet) == ({}, True)
    assert [page.task for page in analysis.pages] == TASKS
    assert list(analysis.values) == [each.name for each in PROTOCOL.measures]
    assert [kinds(page) for page in analysis.pages] == [
        *({}, {"Corner": 8}, {}, {}, {"Corner": 7}),
        {"Loop up": 6, "Loop down": 6},
    ]


@pytest.mark.parametrize("turn_deg", [-9, 6])
def test_the_template_is_moved_to_where_the_sheet_lay(turn_deg):
    def move(points):
        return points * np.exp(1j * np.radians(turn_deg)) - 400 + 90j

    for page, template in zip(analyse(move).pages, PROTOCOL.sheet.templates, strict=True):
        for found, printed in zip(page.lines, template.lines, strict=True):
            expected = as_rows(move(as_points(printed.points_mm.T)))
            assert found.points_mm == pytest.approx(expected, abs=0.5), page.task


def test_neither_the_clock_nor_the_place_matters():
    rng = np.random.default_rng(0)
    here = [record([p + rng.normal(0, 0.5) * 1j for p in paths]) for paths in PERFECT.values()]
    here = [
        replace(r, x_mm=r.x_mm + np.sin(3 * r.time_s) / 3, y_mm=r.y_mm + np.cos(4 * r.time_s) / 3)
        for r in here
    ]
    there = [replace(r, time_s=r.time_s + 4096, x_mm=r.x_mm - 777, y_mm=r.y_mm + 31) for r in here]
    expected = pytest.approx(PROTOCOL.analyse(here).values, rel=1e-3, abs=1e-3, nan_ok=True)
    assert PROTOCOL.analyse(there).values == expected


def test_leaving_the_path_is_marked_by_the_width_of_the_path():
    bump = 2j * np.exp(-(np.linspace(-8, 8, LINES[0].size) ** 2))
    (mark,) = PROTOCOL.analyse([record([line + bump for line in LINES], shift=50j)]).pages[0].marks
    assert (mark.kind, mark.warning) == ("Left the path", True)
    assert mark.points_mm[:, 1].min() == pytest.approx(LINES[2][0].imag + 51.5, abs=0.05)


def test_stray_marks_change_nothing_but_the_time():
    dot, doodle = np.array([0, 0.2]) + geometry.CENTRE_MM, np.array([10, 25 + 5j, 12 + 9j])
    clean = analyse().values
    analysis = analyse(**{task: [*paths, dot, doodle] for task, paths in PERFECT.items()})
    assert faults(analysis) == {}
    assert all(page.used.tolist()[-3:] == [True, False, False] for page in analysis.pages)
    for name in (*PROTOCOL.headline[:-1], "shapes1_stroke_count", "loops_total_count"):
        assert analysis.values[name] == pytest.approx(clean[name], abs=0.02), name
    between = PROTOCOL.analyse([record([LINES[0], dot, *LINES[1:]])]).values
    assert between["circuit1_duration"] == pytest.approx(17 + 1.5, abs=0.02)


@pytest.mark.parametrize(
    ("task", "name", "paths"),
    [
        *(("circuit1", f"line{n + 1}", LINES[:n] + LINES[n + 1 :]) for n in range(3)),
        *(
            (task, shape.name, shapes(models, **{shape.name: []}))
            for task, models in (("shapes1", geometry.SHAPES_1), ("shapes2", geometry.SHAPES_2))
            for shape in models
        ),
    ],
)
def test_one_part_left_out_is_said_and_only_its_measures_are_missing(task, name, paths):
    analysis = PROTOCOL.analyse([record(paths, turn_deg=2)])
    assert set(faults(analysis)) == {"Six drawings"}
    assert any(check.passed and "was left out" in check.detail for check in analysis.checks)
    durations = {
        k: v for k, v in analysis.values.items() if k.startswith(task) and k.endswith("_duration")
    }
    assert [key for key, value in durations.items() if math.isnan(value)] == [
        f"{task}_{name}_duration"
    ]


@pytest.mark.parametrize(
    "changed",
    [
        {"shapes1": shapes(geometry.SHAPES_1, vertical=[], sloping=[])},
        {"circuit1": LINES[:1]},
        {"circuit2": [BENDS[:6]]},
        {"circuit3": [OVAL[:190]]},
        {"loops": PERFECT["loops"][:1]},
    ],
    ids=lambda changed: next(iter(changed)),
)
def test_a_drawing_half_done_fails(changed):
    assert {"Finished", "Recognised"} & set(faults(analyse(**changed)))


def test_a_drawing_twice_and_one_missing():
    analysis = analyse(circuit1=[OVAL + 1j * np.sin(OVAL.real)])
    assert faults(analysis) == {"Six drawings": "Missing: Lines. Oval was given 2 times."}
    assert len(analysis.pages) == 6
    assert analysis.values["circuit3_path_error"] < 0.01
    assert math.isnan(analysis.values["circuit1_duration"])


@pytest.mark.parametrize(
    ("move", "words"),
    [
        (np.conj, "Labyrinth comes out flipped top to bottom"),
        (lambda path: -np.conj(path), "Labyrinth comes out mirrored"),
        (np.negative, "Labyrinth comes out upside down"),
        (lambda path: 1j * path, "Oval comes out sideways"),
        (lambda path: path / 2, "Labyrinth comes out 0.5 times"),
        (lambda path: 0.85 * path, "Oval comes out 0.85 times"),
        (lambda path: 0.97 * path, "3% too small"),
        (lambda path: 1.07 * path, "% too large"),
        (lambda path: 5.08 * path.conj(), "Lines comes out 5.1 times"),
    ],
)
def test_wrong_axes_or_scale_are_put_down_to_the_device(move, words):
    analysis = analyse(move)
    assert any(words in c.detail and c.about_device and not c.passed for c in analysis.checks)
    assert [page.task for page in analysis.pages] == TASKS


def test_a_child_may_reverse_a_slope_shrink_the_shapes_and_loop_one_way():
    small = {shape.name: [each / 2 for each in shape.strokes] for shape in geometry.SHAPES_2}
    analysis = analyse(
        shapes1=shapes(geometry.SHAPES_1, sloping=[[-12 + 12j, 12 - 12j]]),
        shapes2=shapes(geometry.SHAPES_2, **small),
        loops=[at + geometry.joined([geometry.loop(1)] * 6) for at in geometry.SERIES_STARTS],
    )
    assert faults(analysis) == {}
    assert (analysis.values["loops_up_count"], analysis.values["loops_down_count"]) == (12, 0)


def test_poor_signal_names_its_page():
    analysis = PROTOCOL.analyse([record(LINES), record([OVAL], rate_hz=30)])
    assert faults(analysis)["Sampling rate"].startswith("Oval: ")
    assert len({check.name for check in analysis.checks}) == len(analysis.checks)


def test_the_users_word_holds_for_a_drawing_too_poor_to_recognise():
    path = spaced(BENDS)
    poor = record([path + 11 * np.exp(1j * np.arange(path.size) / 9)])
    assert PROTOCOL.analyse([poor]).pages[0].task is None
    analysis = PROTOCOL.analyse([replace(poor, task="circuit2")])
    assert set(faults(analysis)) == {"Six drawings"}
    assert analysis.values["circuit2_long_error"] > 20


@pytest.mark.parametrize("task", TASKS)
def test_another_drawing_does_not_pass_for_the_stated_one(task):
    for other in set(TASKS) - {task}:
        analysis = PROTOCOL.analyse([replace(record(PERFECT[other], speed=60), task=task)])
        assert analysis.pages[0].task == task
        assert "Recognised" in faults(analysis), other


@pytest.mark.parametrize(
    "paths", [[spiral()], [2 * spiral()], rows()], ids=["spiral", "large", "rows"]
)
def test_other_tasks_are_not_recognised(paths):
    analysis = PROTOCOL.analyse([draw(paths)])
    assert "Recognised" in faults(analysis)
    assert (analysis.pages[0].task, analysis.fits_sheet) == (None, False)


def test_real_loops_and_a_scribble(public_data):
    (file,) = public_data.glob("formats/pen/bdalab/jack_*.svc")
    analysis = PROTOCOL.analyse(read_recordings([load(file)]))
    assert kinds(analysis.pages[0]) == {"Loop up": 4, "Scribble or stray mark": 1}
    assert [mark.warning for mark in analysis.pages[0].marks] == [True] + [False] * 4
    assert "scribble" in faults(analysis)["Finished"]


@pytest.mark.parametrize(
    ("recordings", "message"),
    [
        ([], "0 were given"),
        ([record(LINES)] * 13, "13 were given"),
        ([replace(record(LINES), task="spiral")], "Choose from: circuit1"),
    ],
)
def test_bad_requests_are_refused(recordings, message):
    with pytest.raises(NeuroDxError, match=message):
        PROTOCOL.analyse(recordings)


def test_the_sheet_is_six_pages_that_fit_a_medium_tablet_and_one_for_the_examiner():
    assert len(PdfReader(io.BytesIO(sheet_pdf(PROTOCOL.sheet))).pages) == 7
    for template in PROTOCOL.sheet.templates:
        size_mm = np.ptp(np.vstack([line.points_mm for line in template.lines]), axis=0)
        assert np.all(size_mm <= (210, 130))


POINTS = st.builds(complex, st.integers(0, 250), st.integers(0, 200))


@given(
    base=st.sampled_from([[], *PERFECT.values()]),
    marks=st.lists(st.lists(POINTS, min_size=2, max_size=6), min_size=1, max_size=5),
    size=st.sampled_from([0, 0.01, 0.2, 1]),
    task=st.sampled_from([None, *TASKS]),
)
def test_any_marks_end_in_an_analysis_or_a_message(base, marks, size, task):
    paths = [*base, *(size * np.array(mark) + np.linspace(0, 0.01, len(mark)) for mark in marks)]
    try:
        analysis = PROTOCOL.analyse([replace(record(paths, speed=150), task=task)])
    except NeuroDxError:
        return
    assert len(analysis.values) == len(PROTOCOL.measures)
    assert not np.isinf(list(analysis.values.values())).any()
    assert all(np.isfinite(each.points_mm).all() for each in analysis.pages[0].lines)


def run_together(paths, first):
    return [*paths[:first], np.concatenate(paths[first : first + 2]), *paths[first + 2 :]]


@pytest.mark.parametrize(
    ("task", "first", "parts", "titles"),
    [
        ("circuit1", 0, ("line1", "line2"), "wide line and the middle line"),
        ("circuit1", 1, ("line2", "line3"), "middle line and the thin line"),
        ("shapes1", 0, ("vertical", "horizontal"), "vertical line and the horizontal line"),
        ("shapes1", 2, ("sloping", "circle"), "sloping line and the circle"),
        ("shapes2", 0, ("triangle", "plus"), "triangle and the plus"),
    ],
)
def test_parts_run_together_are_not_measured_as_one(task, first, parts, titles):
    analysis = analyse(**{task: run_together(PERFECT[task], first)})
    assert faults(analysis)["Finished"].endswith(f"the pen was not lifted between the {titles}.")
    assert "left out" not in faults(analysis)["Finished"]
    assert all(math.isnan(analysis.values[f"{task}_{part}_duration"]) for part in parts)
    assert analysis.values[f"{task}_duration"] > 0
    assert kinds(analysis.pages[TASKS.index(task)])["Run together"]


def test_all_three_lines_in_one_stroke():
    analysis = analyse(circuit1=[np.r_[LINES[0], LINES[1][::-1], LINES[2]]])
    assert "not lifted" in faults(analysis)["Finished"]
    assert math.isnan(analysis.values["circuit1_lift_gap"])


def test_one_line_given_up_is_unfinished():
    analysis = analyse(circuit1=[*LINES[:2], LINES[2][:450]])
    assert faults(analysis) == {"Finished": "Lines: only 29% of the thin line was followed."}


def test_a_shape_that_was_scribbled_over_is_not_measured():
    scribble = 12 * np.exp(2.5j * np.arange(30))
    analysis = analyse(shapes1=[*PERFECT["shapes1"], geometry.BOXES_MM[3] + scribble])
    assert "scribble" in faults(analysis)["Finished"]
    assert math.isnan(analysis.values["shapes1_circle_length"])


def test_a_plus_with_one_line_has_no_balance():
    analysis = analyse(shapes2=shapes(geometry.SHAPES_2, plus=[[1 + 15j, -15j]]))
    assert math.isnan(analysis.values["shapes2_plus_segment_ratio"])
