"""The clinician's PDF: the result on one page, and what it rests on on the next."""

from typing import Any

from neurodx_core.measures import Concern
from neurodx_core.reports.comparisons import figures_table
from neurodx_core.reports.illustration import illustration
from neurodx_core.reports.letterhead import letterhead
from neurodx_core.reports.typesetting import right_to_left, typeset
from neurodx_core.screening import wording
from neurodx_core.screening.card import Card
from neurodx_core.screening.filing import Filing
from neurodx_core.screening.result import UNUSUAL_PERCENT, Driver, Reading, Result

_DRIVERS = 5
_MOST_MEASURES = 10
_FILES = 3


def clinician_pdf(result: Result, filing: Filing) -> bytes:
    """Two pages, or more if the notes need them."""
    screener, drivers = result.screener, result.risk.drivers if result.risk else ()
    lead, *more = wording.explanation(result)
    readings = result.headline[:_MOST_MEASURES]
    data = letterhead(result, filing) | {
        "verdict": wording.verdict(result),
        "evidence": screener.evidence,
        "lead": [lead, *(each for each in more if each == wording.weakness(result))],
        "more": [each for each in more if each != wording.weakness(result)],
        "picture": illustration(result.analysis),
        "ranked": result.ranked,
        "unusual_percent": UNUSUAL_PERCENT,
        "measures": [_measure(each) for each in readings],
        "peers": _peers(result, len(readings)),
        "drivers": [_driver(each) for each in drivers[:_DRIVERS]],
        "basis": _basis(result),
        "figures": _figures(result),
        "limits": screener.about.limits,
        "checks": _checks(result),
        "files": _files(result),
        "paper_tests": filing.paper_tests,
        "notes": [(line, right_to_left(line)) for line in filing.notes.strip().splitlines()],
        "version": screener.version,
    }
    return typeset("clinician.typ", data)


def _measure(reading: Reading) -> dict[str, Any]:
    row = {
        "label": reading.measure.label,
        "value": wording.quantity(reading),
        "note": reading.note or "",
        "percentile": reading.percentile and list(map(float, reading.percentile)),
    }
    if reading.percentile is None:
        return row
    rank, low, high = map(wording.ordinal, reading.percentile)
    return row | {
        "rank": rank,
        "interval": f"{low} to {high}" * (low != high),
        "unusual": bool(reading.unusual),
        "ends": [reading.measure.concern != end for end in (Concern.HIGH, Concern.LOW)],
    }


def _peers(result: Result, shown: int) -> str:
    total = len(result.readings)
    rest = f"These are {shown} of {total} measures; the workbook has all." * (shown < total)
    if not result.ranked:
        return rest
    chance = wording.chance_extremes(result)
    return f"{wording.peers(result)} {wording.PERCENTILE_KEY} {rest} {chance}"


def _driver(driver: Driver) -> list[str]:
    reading = driver.reading
    return [
        reading.measure.label,
        reading.measure.meaning,
        wording.quantity(reading),
        wording.rank(reading),
        wording.odds_change(driver.odds_factor),
    ]


def _basis(result: Result) -> list[tuple[str, str]]:
    screener, about = result.screener, result.screener.about
    return [
        ("Basis", f"{screener.evidence}. For {about.children} aged {about.ages}."),
        ("Task", screener.protocol.task),
        ("Setup", about.setup[:1].upper() + about.setup[1:]),
        ("Data", about.source.citation),
    ]


def _figures(result: Result) -> list[tuple[str, ...]]:
    card, about = result.screener.card, result.screener.about
    if not isinstance(card, Card):
        return []
    groups = card.validations
    if result.risk and result.risk.signals:
        groups["With this child's signals (quoted here)"] = card.quoted(result.risk.signals)
    title = "Simulated validation" if about.source.kind == "simulated" else "Validation"
    return figures_table(title + " of the original" * bool(about.adaptation), groups)


def _checks(result: Result) -> list[tuple[bool, str, str]]:
    return [
        (bool(each.passed), each.name, each.detail + f" {each.remedy}" * (not each.passed))
        for each in result.analysis.checks
    ]


def _files(result: Result) -> list[tuple[str, str]]:
    names = list(dict.fromkeys(each.name for each in result.analysis.sources))
    others = f" and {len(names) - _FILES} more" * (len(names) > _FILES)
    rows = {
        "Files": ", ".join(names[:_FILES]) + others,
        "Measures": "They were taken as given, from a table." * bool(result.analysis.rows),
        "Repairs": " ".join(result.repairs) or "None.",
        "Note": "; ".join(result.assumptions),
    }
    return [(label, text) for label, text in rows.items() if text]
