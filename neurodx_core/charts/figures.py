"""The calibration of a screener, as a Plotly figure."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from neurodx_core.charts import palette
from neurodx_core.charts.plotting import GUIDE, SHARES, axis, figure
from neurodx_core.learning.performance import Reliability


def calibration(bins: Sequence[Reliability]) -> go.Figure:
    """Predicted risk against what was observed."""
    observed = np.array(
        [[each.observed.value, each.observed.low, each.observed.high] for each in bins]
    )
    value, low, high = observed.T
    traces: list[dict[str, Any]] = [
        {
            "x": [0, 1],
            "y": [0, 1],
            "name": "Perfect calibration",
            "mode": "lines",
            "line": GUIDE,
        },
        {
            "x": [each.predicted for each in bins],
            "y": value,
            "name": "A fifth of the children, with 95% interval",
            "mode": "lines+markers",
            "marker": {"size": 9, "color": palette.BLUE},
            "error_y": {"array": high - value, "arrayminus": value - low, "thickness": 1},
            "hovertemplate": "Predicted %{x}, observed %{y}<extra></extra>",
        },
    ]
    return figure(
        traces, xaxis=axis("Predicted risk", **SHARES), yaxis=axis("Share affected", **SHARES)
    )
