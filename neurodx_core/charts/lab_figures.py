"""Plotly figures of a comparison."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from neurodx_core.charts import palette
from neurodx_core.charts.plotting import GUIDE, SHARES, Trace, axis, figure, literal
from neurodx_core.learning.report import Box, Entry, Evolved, SizeCurve
from neurodx_core.learning.titles import model_title

_DASHES = ("solid", "dash", "dot", "dashdot")
_SYMBOLS = ("circle", "square", "diamond", "triangle-up")
_MOST_SELECTED = 15
_TIGHT = {"l": 10, "r": 20, "t": 10, "b": 10}
_ROC_AXES = ("Typical children flagged", "Affected children flagged")
_PLOT_PX, _LEGEND_ROW_PX = 330, 23


def roc(entries: Sequence[Entry]) -> go.Figure:
    return _square([_diagonal(), *(_roc(n, each) for n, each in enumerate(entries))], *_ROC_AXES)


def operating_point(entry: Entry, step: int) -> go.Figure:
    """The ROC curve, with the place of one of its thresholds."""
    curve = _roc(0, entry)
    point = {
        "x": [curve["x"][step]],
        "y": [curve["y"][step]],
        "name": "This threshold",
        "mode": "markers",
        "marker": {"size": 14, "symbol": "diamond", "color": palette.ORANGE},
        "cliponaxis": False,
        "hovertemplate": curve["hovertemplate"],
    }
    return _square([_diagonal(), curve, point], *_ROC_AXES)


def precision_recall(entries: Sequence[Entry], prevalence: float) -> go.Figure:
    """Precision depends on the prevalence, so it is given for the chosen one."""
    traces = []
    for n, each in enumerate(entries):
        recall = np.array(each.operating.sensitivity)
        true, false = (
            prevalence * recall,
            (1 - prevalence) * (1 - np.array(each.operating.specificity)),
        )
        any_flag = true + false > 0
        traces.append(
            _line(n, each.name, recall[any_flag], true[any_flag] / (true + false)[any_flag])
        )
    chance = _diagonal() | {"y": [prevalence, prevalence]}
    return _square([chance, *traces], "Affected children flagged", "Flags that are true")


def calibration(entries: Sequence[Entry]) -> go.Figure:
    traces = [
        _line(
            n,
            each.name,
            [part.predicted for part in each.reliability],
            [part.observed.value for part in each.reliability],
        )
        | {"mode": "lines+markers"}
        for n, each in enumerate(entries)
    ]
    return _square([_diagonal(), *traces], "Predicted risk", "Share affected")


def sizes(curves: Sequence[SizeCurve], *, of_letters: bool) -> go.Figure:
    """Accuracy against the number of measures."""
    traces = [
        _line(
            n, each.name, each.sizes, each.letter_accuracy if of_letters else each.balanced_accuracy
        )
        | {"mode": "lines+markers", "hovertemplate": "%{x} measures: %{y:.1%}"}
        for n, each in enumerate(curves)
    ]
    title = "Accuracy over letters" if of_letters else "Balanced accuracy"
    return figure(
        traces,
        xaxis=axis("Number of measures", rangemode="tozero"),
        yaxis=axis(title, tickformat=".0%", autorangeoptions={"include": [0.48, 1.02]}),
        showlegend=True,
        height=340,
    )


def selection(shares: Mapping[str, float], labels: Mapping[str, str]) -> go.Figure:
    """How often each measure was chosen."""
    names = list(shares)[:_MOST_SELECTED]
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": [shares[name] for name in names],
        "marker": {"color": palette.BLUE},
        "texttemplate": "%{x:.0%}",
        "textposition": "outside",
        "cliponaxis": False,
        "hoverinfo": "skip",
    }
    ticks = {
        "tickvals": list(range(len(names))),
        "ticktext": [literal(labels.get(n, n)) for n in names],
    }
    return figure(
        [bars],
        xaxis=axis("Share of folds", tickformat=".0%", range=[0, 1.06]),
        yaxis=axis("", autorange="reversed", showgrid=False, ticklabelstandoff=6, **ticks),
        height=90 + 26 * len(names),
        margin=_TIGHT,
    )


def box(measure: Box) -> go.Figure:
    """The box spans the middle half of a group, and the whiskers the 5th to 95th percentile."""
    keys = ("lowerfence", "q1", "median", "q3", "upperfence")
    groups = {
        "Typical": (measure.typical, palette.BLUE),
        "Affected": (measure.affected, palette.ORANGE),
    }
    traces = [
        {"type": "box", "x": [name], "name": name, "marker": {"color": colour}}
        | {key: [value] for key, value in zip(keys, values, strict=True)}
        for name, (values, colour) in groups.items()
    ]
    return figure(
        traces, xaxis=axis(""), yaxis=axis(""), showlegend=False, height=220, margin=_TIGHT
    )


def fitness(evolved: Evolved) -> go.Figure:
    line = _line(0, "Best", range(1, len(evolved.best_error) + 1), evolved.best_error)
    return figure(
        [line | {"hovertemplate": "Generation %{x}: %{y:.4f}<extra></extra>"}],
        xaxis=axis("Generation"),
        yaxis=axis("Training error of the best formulas", rangemode="tozero"),
    )


def plane(evolved: Evolved) -> go.Figure:
    """The two constructed features, with the region that the network flags."""
    traces: list[Trace] = [
        {
            "type": "contour",
            "x": evolved.xs,
            "y": evolved.ys,
            "z": evolved.scores,
            # Plotly shades where a constraint fails.
            "contours": {"type": "constraint", "operation": "<", "value": 0},
            "fillcolor": "rgba(240, 138, 36, 0.2)",
            "line": {"color": palette.ORANGE, "width": 1.5},
            "name": "Flagged region",
            "hoverinfo": "skip",
        }
    ]
    kinds = (
        ("Typical", False, palette.BLUE, "circle"),
        ("Affected", True, palette.ORANGE, "diamond"),
    )
    for name, kind, colour, symbol in kinds if evolved.children else ():
        xs, ys = zip(*((x, y) for x, y, label in evolved.children if label == kind), strict=True)
        marker = {"color": colour, "symbol": symbol, "size": 7, "opacity": 0.8}
        traces.append({"x": xs, "y": ys, "name": name, "mode": "markers", "marker": marker})
    return figure(
        traces,
        xaxis=axis("Feature 1, standardised", range=[evolved.xs[0], evolved.xs[-1]]),
        yaxis=axis("Feature 2, standardised", range=[evolved.ys[0], evolved.ys[-1]]),
        showlegend=True,
    )


def _line(n: int, name: str, x: Any, y: Any) -> Trace:
    """Series differ in dash and symbol as well as in colour."""
    return {
        "x": list(x),
        "y": list(y),
        "name": model_title(name),
        "mode": "lines",
        "line": {
            "color": palette.SERIES[n % len(palette.SERIES)],
            "dash": _DASHES[n % len(_DASHES)],
        },
        "marker": {"symbol": _SYMBOLS[n % len(_SYMBOLS)], "size": 7},
        "hovertemplate": "%{x:.0%}, %{y:.0%}",
    }


def _roc(n: int, entry: Entry) -> Trace:
    rates = entry.operating
    return _line(n, entry.name, 1 - np.array(rates.specificity), rates.sensitivity)


def _diagonal() -> Trace:
    return {
        "x": [0, 1],
        "y": [0, 1],
        "mode": "lines",
        "line": GUIDE,
        "showlegend": False,
        "hoverinfo": "skip",
    }


def _square(traces: list[Trace], across: str, up: str) -> go.Figure:
    """The legend is a list below, so that the plot keeps its size however many are drawn."""
    legend_px = _LEGEND_ROW_PX * sum("name" in each for each in traces) + 10
    return figure(
        traces,
        xaxis=axis(across, **SHARES, automargin=False, title_standoff=8),
        yaxis=axis(up, **SHARES),
        showlegend=True,
        legend={"x": 0, "y": -56 / (_PLOT_PX - 70), "yanchor": "top", "maxheight": 2 * legend_px},
        margin=_TIGHT | {"b": 60 + legend_px},
        height=_PLOT_PX + legend_px,
    )
