from dataclasses import replace

import numpy as np
import pytest

from neurodx_core import screen
from neurodx_core.charts import fragments
from neurodx_core.charts.plotting import figure, marked_simulated
from neurodx_core.sketches.growth import growth_chart
from neurodx_core.sketches.page import page_data
from neurodx_core.sketches.pen_signals import pen_signals
from tests.protocols.pages import draw, rows

MARKUP = '<img src="x">'
RESULT = screen("handwriting", draw(rows(), pause=9, name=MARKUP), age=10, child=MARKUP)


def test_users_text_stays_text():
    html = fragments.verdict(RESULT)
    assert "<img" not in html
    assert html.count("&lt;img") == 2


def test_the_page_keeps_its_size_and_a_replay_skips_long_waits():
    (page,) = RESULT.analysis.pages
    data = page_data(page)
    assert np.ptp(data["y"]) == pytest.approx(3 * 19 + 8, abs=0.1)
    assert sum(data["sizes"]) == len(data["t"]) == len(data["signals"][0]["levels"])
    assert np.diff(data["t"]).max() == pytest.approx(1.5, abs=0.02)
    assert sum(data["lifted"]) == 20


def test_without_pressure_only_speed_is_offered():
    (page,) = screen("handwriting", replace(draw(rows()), pressure=None), age=10).analysis.pages
    assert [each["name"] for each in page_data(page)["signals"]] == ["Speed"]
    assert [row.title for row in pen_signals(page).rows] == ["Speed (mm/s)"]


@pytest.mark.parametrize("name", ["letter_height", "letter_lifts", "first_exit_slope"])
def test_a_growth_chart_has_ordered_bands_and_the_child(name):
    plot = growth_chart([RESULT], name)
    (outer,), (inner,) = (plot.named(f"{n}th to {100 - n}th percentile") for n in (5, 25))
    curves = [outer.base, inner.base, plot.named("Median")[0].y, inner.y, outer.y]
    assert (np.diff(curves, axis=0) >= 0).all()
    (child,), (low, high) = plot.named("This child"), plot.rows[0].scale
    assert [*child.x, *child.y] == [10, RESULT.readings[name].value]
    assert low < child.y[0] < high


def test_the_mark_of_simulated_children_has_room_within_a_figure():
    layout = marked_simulated(figure([], margin={"t": 0})).layout
    assert [each.text for each in layout.annotations] == ["SIMULATED"]
    assert layout.margin.t > layout.font.size
