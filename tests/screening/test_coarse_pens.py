"""Uploaded pen files with few samples a second, or with positions in large steps."""

from dataclasses import replace

import numpy as np
import pytest

from neurodx_core import load_screener, screen
from neurodx_core.lab import adapt, load_cohort
from neurodx_core.readers import read_recordings
from neurodx_core.screening import packing
from neurodx_core.simulate import simulate_child, simulate_cohort


def pages_of(protocol, age):
    files = simulate_child(protocol, age_years=age, affected=False, seed=3, code="a").files
    return read_recordings(files)


def page():
    return pages_of("handwriting", 10)[0]


def halved(pen):
    channels = ("time_s", "x_mm", "y_mm", "down", "pressure")
    return replace(pen, **{name: getattr(pen, name)[::2] for name in channels})


def in_steps(pen, step_mm):
    x_mm, y_mm = (np.round(axis / step_mm) * step_mm for axis in (pen.x_mm, pen.y_mm))
    return replace(pen, x_mm=x_mm, y_mm=y_mm)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (halved, "samples a second"),
        (lambda pen: replace(halved(pen), recorded_with="pen on paper"), "samples a second"),
        (lambda pen: in_steps(pen, 0.1), "steps of 0.1 mm"),
    ],
)
def test_the_shipped_norms_do_not_hold_whatever_is_confirmed(change, words):
    result = screen("handwriting", change(page()), age=10, same_setup=True)
    assert (result.risk, result.readings["letter_time"].percentile) == (None, None)
    assert words in result.withheld.reason
    assert result.readings["letter_time"].value > 0


def test_small_steps_are_no_fault():
    assert screen("handwriting", in_steps(page(), 0.05), age=10).risk


def test_published_norms_name_no_device():
    pages = [halved(each) for each in pages_of("cursive-l", 16)]
    assert screen("cursive-l", pages, age=16).risk


def test_norms_from_such_a_device_hold_for_it(tmp_path):
    rows = ["child,file,age"]
    for n, each in enumerate(simulate_cohort("handwriting", 50, ages=(9, 12), seed=1)):
        if n % 2 == 0:
            [pen] = read_recordings(each.files)
            pen = halved(pen) if n < 44 else pen
            table = np.c_[pen.time_s, pen.x_mm, pen.y_mm, pen.pressure]
            head = "time_s,x_mm,y_mm,pressure"
            np.savetxt(tmp_path / f"{n}.csv", table, "%.4f", ",", header=head, comments="")
            rows.append(f"c{n},{n}.csv,{each.child.age_years}")
    (tmp_path / "cohort.csv").write_text("\n".join(rows))
    cohort = load_cohort(tmp_path / "cohort.csv", protocol="handwriting", need_labels=False)
    assert any("22 of 25 children have pen files" in each.message for each in cohort.findings)
    adapted = adapt(load_screener("handwriting"), tmp_path / "cohort.csv")
    assert adapted.about.adaptation.children == 22
    assert screen(adapted, halved(page()), age=10).risk
    assert "more finely" in screen(adapted, page(), age=10).withheld.reason
    copy = packing.unpack_screener(packing.pack(adapted), "copy")
    assert screen(copy, halved(page()), age=10, same_setup=True).risk

    unknown = adapted.about.signs.model_copy(update={"coarse_pen": False})
    older = replace(adapted, about=adapted.about.model_copy(update={"signs": unknown}))
    assert screen(older, halved(page()), age=10).withheld.cause == "setup"
    assert screen(older, halved(page()), age=10, same_setup=True).risk
