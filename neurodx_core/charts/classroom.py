"""A class as HTML and as rows. All text is escaped here."""

from collections.abc import Sequence
from html import escape
from typing import Any

import numpy as np

from neurodx_core.charts import fragments
from neurodx_core.classroom.listing import Entry
from neurodx_core.classroom.outcomes import Outcome
from neurodx_core.classroom.summary import Summary, counted
from neurodx_core.measures import Concern, Measure
from neurodx_core.recordings import FloatArray, IntArray
from neurodx_core.screening import wording
from neurodx_core.screening.result import UNUSUAL_PERCENT, Risk
from neurodx_core.screening.screener import Screener

_BINS = 10
_MOST_ROWS = 200


def summary(total: Summary) -> str:
    style = "flagged" if total.flagged else "clear" if total.scored else "withheld"
    tags = fragments.tags(
        total.terms.screener.evidence,
        simulated="Simulated class" * total.simulated,
        weak=bool(total.weakness),
    )
    body = "".join(
        fragments.text(each, "lead" * (n == 0 or each == total.weakness))
        for n, each in enumerate(total.sentences)
    )
    return (
        f'<section class="ndx verdict {style}" aria-label="Summary"><header>'
        f"<h2>{escape(total.headline)}</h2>{tags}</header>{body}</section>"
    )


def rows(entries: Sequence[Entry]) -> list[dict[str, Any]]:
    """For a grid that sorts, so numbers stay numbers."""
    named = any(each.seat.pupil.name not in ("", each.seat.pupil.code) for each in entries)
    mixed = len({each.outcome.simulated for each in entries if each.outcome}) > 1
    listed = []
    for entry in entries:
        pupil, outcome = entry.seat.pupil, entry.outcome
        risk = outcome and outcome.risk
        listed.append(
            {"Open": "Open" if entry.can_open else None, "Code": pupil.code}
            | ({"Name": pupil.name} if named else {})
            | {
                "Age": pupil.age_years and np.floor(pupil.age_years * 10 + 1e-6) / 10,
                "Result": entry.status
                + " (simulated)" * bool(mixed and outcome and outcome.simulated),
                "Risk": risk and min(max(100 * risk.probability, 0.1), 99.9),
                "95% interval": risk and _interval(risk),
            }
        )
    return listed


def reasons(header: Sequence[str], listed: Sequence[Sequence[str]]) -> str:
    """A table of text that may be long, and says so if it is cut."""
    more = len(listed) - _MOST_ROWS
    rest = fragments.text(f"And {more:,} more.", "quiet") * (more > 0)
    return fragments.scrolling(
        fragments.table(header, listed[:_MOST_ROWS]) + rest, ", ".join(header), "reasons"
    )


def unscored(entries: Sequence[Entry]) -> str:
    """Children with one reason share a row."""
    groups: dict[tuple[str, str], list[str]] = {}
    for each in entries:
        groups.setdefault((each.status, each.note), []).append(each.seat.pupil.label)
    listed = [(status, _few(labels), note) for (status, note), labels in sorted(groups.items())]
    return reasons(("Status", "Children", "Why"), listed)


def distribution(screener: Screener, outcomes: Sequence[Outcome]) -> str:
    """The risks, then the main measures' percentiles, each in tenths. Empty if there are none."""
    risks = [each.risk for each in outcomes if each.risk]
    body = ""
    if risks:
        every, flagged = (
            _binned(np.array([100 * each.probability for each in risks if each.flagged >= only]))
            for only in (False, True)
        )
        body = (
            f"{_head('Risk', '0%', '50%', '100%', 'Flagged')}<tbody><tr>"
            f'<th scope="row">{counted(len(risks))}<small>Hatched: flagged</small></th>'
            f'<td class="bar">{_bars(every, flagged, "tall")}</td>'
            f'<td class="rank">{flagged.sum():,}</td></tr></tbody>'
        )
    measures = screener.protocol.measures
    percentiles = np.array([each.percentiles for each in outcomes]).reshape(-1, len(measures))
    place = {each.name: n for n, each in enumerate(measures)}
    lines = "".join(
        _measure(measures[place[name]], percentiles[:, place[name]])
        for name in screener.protocol.headline
    )
    if lines:
        title = f"Outer {UNUSUAL_PERCENT}%"
        body += f"{_head('Percentiles', 'low', 'typical', 'high', title)}<tbody>{lines}</tbody>"
    return f'<table class="ndx profile spread">{body}</table>' if body else ""


def _measure(measure: Measure[Any], percentiles: FloatArray) -> str:
    known = percentiles[np.isfinite(percentiles)]
    if not known.size:
        return ""
    low = (known < UNUSUAL_PERCENT) & (measure.concern != Concern.HIGH)
    high = (known > 100 - UNUSUAL_PERCENT) & (measure.concern != Concern.LOW)
    return (
        f"<tr>{fragments.measure_name(measure)}"
        f'<td class="bar">{_bars(_binned(known), _binned(known[low | high]))}</td>'
        f'<td class="rank">{np.sum(low | high):,} of {known.size:,}</td></tr>'
    )


def _binned(percents: FloatArray) -> IntArray:
    return np.histogram(percents, _BINS, (0, 100))[0]


def _bars(counts: IntArray, marked: IntArray, style: str = "") -> str:
    step, top = 100 // _BINS, max(counts.max(), 3 * counts.mean())
    bars = "".join(
        f'<span title="{n * step} to {(n + 1) * step}: {counted(count)}" '
        f'style="height:{100 * count / top:.0f}%">'
        f'<i style="height:{100 * mark / max(count, 1):.0f}%"></i></span>'
        for n, (count, mark) in enumerate(zip(counts.tolist(), marked.tolist(), strict=True))
    )
    said = f"Children in each tenth, from low to high: {', '.join(map(str, counts))}"
    return f'<div class="bars {style}" role="img" aria-label="{said}">{bars}</div>'


def _head(title: str, low: str, middle: str, high: str, count: str) -> str:
    scale = "".join(f"<span>{each}</span>" for each in (low, middle, high))
    return (
        f'<tbody class="head"><tr><th>{title}</th><th class="bar"><div class="scale">{scale}</div>'
        f'</th><th class="rank">{count}</th></tr></tbody>'
    )


def _interval(risk: Risk) -> str:
    beyond = f", or {'more' if risk.flagged else 'less'}" * risk.capped
    return wording.interval(risk.low, risk.high) + beyond


def _few(labels: Sequence[str]) -> str:
    return ", ".join(labels[:12]) + f" and {len(labels) - 12:,} more" * (len(labels) > 12)
