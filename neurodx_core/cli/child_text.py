"""One child's result as lines for a terminal."""

from collections.abc import Iterator

from neurodx_core.cli.console import columns, plain, wrap
from neurodx_core.screening import wording
from neurodx_core.screening.result import Reading, Result, Risk

OPTION_HINTS = {
    "setup": "To confirm the setup, add --same-setup.",
    "device": "For the scale or the axes, use --units-per-mm, --x-left, --y-down or --swap-xy.",
    "clock": "To correct a clock, use --gaze-offset or --heart-offset.",
}
"""The options that mend a cause of withholding."""

_DRIVERS = 3


def child_lines(result: Result, *, every_measure: bool) -> Iterator[str]:
    """The verdict, then what it rests on."""
    yield wording.verdict(result) + (" (SIMULATED child)" if result.simulated else "")
    for sentence in wording.explanation(result):
        yield from wrap(sentence)
    if result.withheld:
        yield from wrap(OPTION_HINTS.get(result.withheld.cause, ""))
    child, screener = result.child, result.screener
    who = filter(None, (child.code, wording.years_and_months(child.age_years), child.sex))
    yield ""
    yield f"Child     {', '.join(who)}"
    yield f"Screener  {screener.about.title} ({screener.evidence})"
    if screener.protocol.tasks:
        for page in result.analysis.pages:
            yield plain(f"Page      {page.title}: {page.trace.recording.name}")
    yield ""
    yield from _measures(result, every_measure)
    if result.risk:
        yield from _drivers(result.risk)
    if result.analysis.checks:
        yield ""
        yield "Data quality"
    for check in result.analysis.checks:
        yield from wrap(check.detail, "  ok      " if check.passed else "  FAILED  ")
    for assumption in result.assumptions if result.analysis.session else ():
        yield from wrap(assumption, "  assumed ")
    for repair in result.repairs:
        yield from wrap(repair, "  mended  ")


def _measures(result: Result, every_measure: bool) -> Iterator[str]:
    readings = list(result.readings.values()) if every_measure else result.headline
    heading = ("Measure", "Value", "Percentile (95% interval)" if result.ranked else "")
    rows = [(each.measure.label, wording.quantity(each), _rank(each)) for each in readings]
    yield from columns([heading, *rows])
    if result.ranked:
        hint = "" if every_measure else " --all lists them."
        yield from wrap(wording.chance_extremes(result) + hint)


def _rank(reading: Reading) -> str:
    if reading.percentile is None:
        return ""
    value, low, high = map(wording.ordinal, reading.percentile)
    return f"{value:>5} ({low} to {high})" + ("  unusual" if reading.unusual else "")


def _drivers(risk: Risk) -> Iterator[str]:
    weighty = [each for each in risk.drivers[:_DRIVERS] if round(each.odds_factor, 1) != 1]
    yield from ("", "What weighed most") if weighty else ()
    for driver in weighty:
        factor = driver.odds_factor
        effect = (
            f"{'raises' if factor > 1 else 'lowers'} the odds {max(factor, 1 / factor):.1f}-fold"
        )
        yield f"  {driver.reading.measure.label} {effect}"
