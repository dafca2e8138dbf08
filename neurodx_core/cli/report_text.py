"""A comparison or a screener's card as lines for a terminal."""

from collections.abc import Iterator

from neurodx_core.cli.console import columns, wrap
from neurodx_core.learning.report import Report
from neurodx_core.reports import comparisons
from neurodx_core.screening.card import Card
from neurodx_core.screening.screener import Screener

_MEASURES = 10


def report_lines(report: Report) -> Iterator[str]:
    yield from wrap(comparisons.heading(report))
    yield ""
    yield from columns(comparisons.leaderboard(report))
    yield ""
    for sentence in (*comparisons.conclusions(report), *report.notes):
        yield from wrap(sentence)
    for title, shares in report.selected.items():
        most = list(shares.items())[:_MEASURES]
        chosen = (f"{report.labels.get(name, name)} {share:.0%}" for name, share in most)
        yield from wrap(f"Chosen most often ({title}): {'; '.join(chosen)}.")
    for n, formula in enumerate(report.evolved.formulas if report.evolved else (), start=1):
        yield f"Feature {n} = {formula}"
    yield ""
    yield "Audit"
    for finding in report.audit:
        yield from wrap(finding.message, "  CONFOUND  " if finding.confound else "  -         ")


def card_lines(screener: Screener) -> Iterator[str]:
    about = screener.about
    yield f"{about.title}, version {screener.version}: {screener.evidence}"
    yield f"Model: {screener.model.name}"
    yield f"Norms: {screener.norms.children} typical children, for ages {about.ages}"
    if isinstance(screener.card, Card) and not about.adaptation:
        yield from columns(comparisons.figures_table("", screener.card.validations))
    for limit in about.limits if about.local else ():
        yield from wrap(limit, "- ")
