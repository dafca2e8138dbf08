"""The tour as HTML. All text is escaped here."""

import math
from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape

from neurodx_core.charts import fragments, palette
from neurodx_core.classroom.listing import CLEAR, FLAGGED, Entry
from neurodx_core.classroom.summary import Summary
from neurodx_core.demo import plain
from neurodx_core.demo.hundred import Hundred
from neurodx_core.demo.steps import STEPS
from neurodx_core.demo.volunteers import Fact, Turn
from neurodx_core.screening import wording
from neurodx_core.screening.description import Description
from neurodx_core.screening.result import Result

_MARKS = {FLAGGED: ("flagged", "!"), CLEAR: ("clear", "✓")}
_BODY = '<circle cx="15" cy="9" r="6.5"/><path d="M4 39V28a11 11 0 0 1 22 0V39Z"/>'
_STAR = '<path d="M15 21 19.7 35.5 7.4 26.5H22.6L10.3 35.5Z" fill="#fff"/>'
_FLAG = f'<path d="M28 32V1L41 8 30 14V32Z" fill="{palette.INK}"/>'


def heading(step: int) -> str:
    dots = "".join(f'<i class="{"done" * (n <= step)}"></i>' for n in range(len(STEPS)))
    return (
        f'<header class="ndx step"><h1>{escape(STEPS[step].title)}</h1>'
        f'<span class="dots" role="img" aria-label="Step {step + 1} of {len(STEPS)}">{dots}</span>'
        "</header>"
    )


def hint(words: str) -> str:
    return f'<p class="ndx hint"><b>Presenter</b> {escape(words)}</p>'


def outcome(result: Result) -> str:
    """The verdict, the chance behind it, and a few comparisons with other children."""
    style, mark = "withheld", "–"
    body = fragments.text(str(result.withheld))
    if risk := result.risk:
        style, mark = _MARKS[FLAGGED if risk.flagged else CLEAR]
        share, rest = plain.chance(result, risk)
        body = f'<p class="ndx"><strong>{escape(share)}</strong> {escape(rest)}</p>'
    about = result.screener.about
    made_up = "Simulated child" + " and figures" * (about.source.kind == "simulated")
    tag = f'<span class="tag simulated">{made_up}</span> ' * result.simulated
    peers = f"{'simulated ' * about.simulated_norms}{about.children} of this age"
    return (
        f'<section class="ndx verdict {style}" aria-label="Result"><header>'
        f'<span class="mark" aria-hidden="true">{mark}</span><h2>{wording.verdict(result)}</h2>'
        f'</header>{body}<p class="ndx quiet">{tag}Not a diagnosis.</p></section>'
        f'<div class="ndx compared">{fragments.text(f"Beside other {peers}", "quiet")}'
        f"{''.join(map(_comparison, plain.comparisons(result)))}</div>"
    )


def facts(listed: Iterable[Fact]) -> str:
    items = "".join(f"<li><b>{escape(e.value)}</b> {escape(e.label)}</li>" for e in listed)
    return f'<ul class="ndx facts" aria-label="Measures">{items}</ul>'


def turns(played: Sequence[Turn]) -> str:
    """A bar a turn, as long as the tap took. They appear in the order played."""
    longest_s = max([1, *(each.response_s for each in played if each.response_s > 0)])
    rows = ""
    for each in played:
        tapped = not math.isnan(each.response_s)
        width = 80 * each.response_s / longest_s if tapped else 0
        what = f"{each.response_s:.2f} s" if tapped else "left alone" if each.right else "got away"
        rows += (
            f'<li class="{"right" if each.right else "slip"}" style="--at:{each.start_s:.1f}s">'
            f"<span>{'✓' if each.right else '✕'} {escape(each.item)}</span>"
            f'<p><i style="width:{width:.0f}%"></i>{what}</p></li>'
        )
    title = fragments.text("Turn by turn: how long each tap took", "lead")
    return f'{title}<ol class="ndx turns" aria-label="Turns">{rows}</ol>'


def crowd(counts: Hundred, about: Description) -> str:
    """A star marks a child who has the condition, and a flag one whom the screener picks out."""
    groups = (
        ("found", _child(palette.ORANGE, _STAR + _FLAG), "Have it, and are flagged"),
        ("missed", _child(palette.SERIES[3], _STAR), "Have it, but are not flagged"),
        ("falsely flagged", _child(palette.BLUE, _FLAG), "Do not have it, but are flagged"),
        ("rightly cleared", _child("#a9b8c7", ""), "Do not have it, and are not flagged"),
    )
    figures = legend = ""
    for count, (name, figure, meaning) in zip(counts, groups, strict=True):
        figures += figure * count
        rare = "" if count else ". Rare, but it happens"
        legend += f"<li>{figure}<p><b>{count} {name}</b> <small>{meaning}{rare}</small></p></li>"
    lead = (
        f"Of 100 {about.children}, say {counts.affected} have {plain.condition(about.condition)}. "
        f"Screening flags {counts.flagged}."
    )
    return (
        '<section class="ndx hundred" aria-label="100 children">'
        f'<div class="crowd" aria-hidden="true">{figures}</div>'
        f"<div>{fragments.text(lead, 'lead')}<ul>{legend}</ul></div></section>"
    )


def register(entries: Sequence[Entry], summary: Summary) -> str:
    """The class's answer in brief, and a tile a child."""
    tiles = ""
    for entry in entries:
        style, mark = _MARKS.get(entry.status, ("", "–"))
        tiles += (
            f'<li class="{style}"><span class="mark" aria-hidden="true">{mark}</span>'
            f"<p><b>{escape(entry.seat.pupil.label)}</b> {escape(entry.status)}</p></li>"
        )
    tag = '<span class="tag simulated">Simulated class</span>' * summary.simulated
    return (
        '<section class="ndx verdict flagged" aria-label="Summary"><header>'
        f"<h2>{escape(summary.headline)}</h2>{tag}</header>{fragments.text(summary.sentences[0])}"
        f'</section><ul class="ndx register" aria-label="The class">{tiles}</ul>'
    )


def _comparison(each: plain.Comparison) -> str:
    dot = fragments.estimate(each.percentile, each.percentile, each.percentile)
    return (
        f'<div class="{"unusual" * each.unusual}"><span>{escape(each.topic)}</span> '
        f'<b>{escape(each.words)}</b><div class="track" aria-hidden="true">{dot}</div></div>'
    )


def _child(colour: str, marks: str) -> str:
    picture = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 41 41">'
        f'<g fill="{colour}">{_BODY}</g>{marks}</svg>'
    )
    return f'<img alt="" src="data:image/svg+xml;base64,{b64encode(picture.encode()).decode()}">'
