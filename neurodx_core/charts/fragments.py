"""Parts of a result as HTML, which shows at once and reads aloud. All text is escaped here."""

import math
import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from neurodx_core.measures import Concern, Measure, in_order
from neurodx_core.screening import wording
from neurodx_core.screening.result import UNUSUAL_PERCENT, Driver, Reading, Result

_WORST_ODDS = 3.0
"""A driver's bar is full at this factor, or at the largest one shown."""


def text(content: str, style: str = "") -> str:
    """A paragraph in which nothing is read as markup."""
    return f'<p class="ndx {style}">{escape(content)}</p>'


def unmarked(content: str) -> str:
    """For a widget's label, which is read as Markdown.

    >>> print(unmarked("![a](b) c"))
    \\!\\[a\\]\\(b\\) c
    """
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", content)


def steps(each: Iterable[str]) -> str:
    return f'<ol class="ndx steps">{"".join(f"<li>{escape(step)}</li>" for step in each)}</ol>'


def scrolling(content: str, label: str, style: str) -> str:
    """A box around HTML that may not fit, which the keyboard can scroll too."""
    return (
        f'<div class="ndx {style}" role="group" aria-label="{label}" tabindex="0">{content}</div>'
    )


def tags(evidence: str, *, simulated: str, weak: bool) -> str:
    """What a verdict rests on. `simulated` is what to call it if it is so."""
    warnings = filter(None, [simulated, "Weak screener" * weak])
    dark = "".join(f'<span class="tag simulated">{each}</span>' for each in warnings)
    return f'<div class="tags">{dark}<span class="tag">{escape(evidence)}</span></div>'


def notice(title: str, body: str, style: str) -> str:
    """A box for a message that may quote the user's own text."""
    role = "alert" if style == "error" else "note"
    return (
        f'<div class="ndx notice {style}" role="{role}">'
        f"<strong>{escape(title)}</strong> {escape(body)}</div>"
    )


def verdict(result: Result) -> str:
    """The answer, whom it is about and what it rests on."""
    risk, child = result.risk, result.child
    style, mark = ("withheld", "–")
    if risk:
        style, mark = ("flagged", "!") if risk.flagged else ("clear", "✓")
    lead, *more = wording.explanation(result)
    first, *others = dict.fromkeys(each.name for each in result.analysis.sources)
    files = f"{first} and {len(others)} more" if others else first
    who = [child.code, f"Age {wording.years_and_months(child.age_years)}", files]
    who += result.assumptions
    weak = wording.weakness(result)
    basis = tags(
        result.screener.evidence, simulated="Simulated child" * result.simulated, weak=bool(weak)
    )
    body = "".join(text(each, "lead" if each in (lead, weak) else "") for each in (lead, *more))
    return (
        f'<section class="ndx verdict {style}" aria-label="Result"><header>'
        f'<span class="mark" aria-hidden="true">{mark}</span><h2>{wording.verdict(result)}</h2>'
        f"{basis}</header>"
        f"{body}{text(' · '.join(filter(None, who)), 'quiet')}</section>"
    )


def profile(readings: Iterable[Reading]) -> str:
    """A row a measure, with its percentile on a bar."""
    rows = list(readings)
    ranked = any(each.percentile for each in rows)
    body = "".join(_row(each, ranked=ranked, explained=False) for each in rows)
    return f'<table class="ndx profile">{_head(ranked)}<tbody>{body}</tbody></table>'


def all_measures(readings: Sequence[Reading]) -> str:
    """Measures by domain, each with its meaning."""
    ranked = any(each.percentile for each in readings)
    groups = []
    for domain in in_order(each.measure.domain for each in readings):
        rows = [each for each in readings if each.measure.domain == domain]
        if rows:
            body = "".join(_row(each, ranked=ranked, explained=True) for each in rows)
            groups.append(
                f'<tbody><tr><th class="group" colspan="4">{escape(domain)}</th></tr>{body}</tbody>'
            )
    return f'<table class="ndx profile explained">{_head(ranked)}{"".join(groups)}</table>'


def drivers(chosen: Sequence[Driver]) -> str:
    """How each measure moved the odds, as a bar to either side."""
    rows = []
    full = max([math.log(_WORST_ODDS), *(abs(math.log(each.odds_factor)) for each in chosen)])
    for driver in chosen:
        reading, factor = driver.reading, driver.odds_factor
        width = 50 * abs(math.log(factor)) / full
        side = "raises" if factor > 1 else "lowers"
        rows.append(
            f"<tr>{measure_name(reading.measure, explained=True)}"
            f'<td class="value">{escape(wording.quantity(reading))}</td>'
            f'<td class="rank">{escape(wording.rank(reading))}</td>'
            f'<td class="bar"><div class="pull"><i class="{side}" style="width:{width:.1f}%"></i>'
            f'</div></td><td class="odds {side}">{wording.odds_change(factor)}</td></tr>'
        )
    return (
        '<table class="ndx profile explained drivers"><thead><tr><th>Measure</th>'
        '<th class="value">Value</th><th class="rank">Percentile</th><th class="bar">'
        '<div class="scale"><span>← less risk</span><span>more risk →</span></div></th>'
        '<th class="odds">Effect on the odds</th></tr>'
        f"</thead><tbody>{''.join(rows)}</tbody></table>"
    )


def checks(result: Result) -> str:
    rows = [
        (
            each.name,
            "✓\N{NBSP}Passed" if each.passed else "✕\N{NBSP}Failed",
            each.detail if each.passed else f"{each.detail} {each.remedy}",
        )
        for each in result.analysis.checks
    ]
    if result.analysis.rows:
        given = sum(each.value is not None for each in result.readings.values())
        rows.append(("Measures", f"{given} of {len(result.readings)}", "They were taken as given."))
    rows.append(("Repairs", str(len(result.repairs) or "None"), " ".join(result.repairs)))
    return table(("Check", "Outcome", "What was found"), rows)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Plain text in a table whose first column names the row."""
    head = "".join(f"<th>{escape(cell)}</th>" for cell in header)
    body = "".join(
        f'<tr><th scope="row">{escape(name)}</th>'
        + "".join(f"<td>{escape(cell)}</td>" for cell in cells)
        + "</tr>"
        for name, *cells in rows
    )
    return f'<table class="ndx plain"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


def _head(ranked: bool) -> str:
    scale = (
        '<th class="bar"><div class="scale"><span>low</span><span>typical</span><span>high</span>'
        '</div></th><th class="rank">Percentile</th>'
    )
    title = "Against age peers" if ranked else "Measure"
    return f'<thead><tr><th>{title}</th><th class="value">Value</th>{scale * ranked}</tr></thead>'


def measure_name(measure: Measure[Any], *, explained: bool = False) -> str:
    """The heading of its row, with its meaning in view or a press away."""
    label, meaning = escape(measure.label), escape(measure.meaning)
    if explained:
        return f'<th scope="row">{label}<small>{meaning}</small></th>'
    told = f'<summary title="{meaning}">{label}</summary><small>{meaning}</small>'
    return f'<th scope="row" aria-label="{label}"><details>{told}</details></th>'


def _row(reading: Reading, *, ranked: bool, explained: bool) -> str:
    cells = measure_name(reading.measure, explained=explained)
    cells += f'<td class="value">{escape(wording.quantity(reading))}</td>'
    if percentile := reading.percentile:
        low, high = map(wording.ordinal, (percentile.low, percentile.high))
        arrow = ("▲ " if percentile.value > 50 else "▼ ") * reading.unusual
        cells += (
            f'<td class="bar">{_bar(reading.measure.concern, *percentile)}</td>'
            f'<td class="rank">{arrow}{escape(wording.ordinal(percentile.value))}'
            f"<small>{escape(f'{low} to {high}') * (low != high)}</small></td>"
        )
    elif ranked:
        cells += f'<td class="note" colspan="2">{escape(reading.note or "")}</td>'
    return f'<tr class="{"unusual" * reading.unusual}">{cells}</tr>'


def _bar(concern: Concern, value: float, low: float, high: float) -> str:
    ends = {"left": concern != Concern.HIGH, "right": concern != Concern.LOW}
    zones = "".join(
        f'<i class="zone" style="{side}:0;width:{UNUSUAL_PERCENT}%"></i>'
        for side, of_concern in ends.items()
        if of_concern
    )
    return f'<div class="track" aria-hidden="true">{zones}{estimate(value, low, high)}</div>'


def estimate(value: float, low: float, high: float) -> str:
    """A dot and its interval, placed in percent of a track."""
    return (
        f'<i class="interval" style="left:{low:.1f}%;width:{high - low:.1f}%"></i>'
        f'<i class="dot" style="left:{value:.1f}%"></i>'
    )
