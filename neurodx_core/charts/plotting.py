"""The look that every Plotly figure shares."""

from html import escape
from typing import Any

import plotly.graph_objects as go

from neurodx_core.charts import palette

Trace = dict[str, Any]

SHARES = {"tickformat": ".0%", "range": [-0.02, 1.02]}
GUIDE = {"color": palette.MUTED, "dash": "dash", "width": 1}

_FONT_PX = 13
"""As in the charts of a result."""
_MARK_PX = 22


def literal(text: str) -> str:
    """Plotly reads a few HTML tags in any text, links among them."""
    return escape(text, quote=False)


def axis(title: str, **more: Any) -> dict[str, Any]:
    return {
        "title": {"text": literal(title), "font": {"size": _FONT_PX}, "standoff": 10},
        "tickfont": {"color": palette.MUTED},
        "gridcolor": palette.GRID,
        "zeroline": False,
        "automargin": True,
        **more,
    }


def figure(traces: list[Trace], **layout: Any) -> go.Figure:
    return go.Figure(
        traces,
        {
            "template": {},
            "height": 400,
            "margin": {"l": 10, "r": 10, "t": 36, "b": 10},
            "font": {"family": "Source Sans, sans-serif", "size": _FONT_PX, "color": palette.INK},
            "legend": {"orientation": "h", "y": 1.0, "yanchor": "bottom", "traceorder": "normal"},
            "plot_bgcolor": "white",
            **layout,
        },
    )


def marked_simulated(figure: go.Figure) -> go.Figure:
    """Within the figure, so that a saved picture carries the mark too."""
    figure.layout.margin.t = max(figure.layout.margin.t or 0, _MARK_PX)
    corner = {"xref": "paper", "yref": "paper", "x": 1, "y": 1, "yanchor": "bottom"}
    return figure.add_annotation(
        text="SIMULATED", showarrow=False, font={"color": palette.MUTED}, **corner
    )
