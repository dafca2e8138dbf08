"""A chart of a result."""

from neurodx_core.sketches.plot import Plot, plot_data
from pages.widgets.drawing import drawing

_draw = drawing("plot_view", "pointing", "plot_paint")


def plot_view(plot: Plot) -> None:
    _draw(plot_data(plot))
