"""What screening one child gives."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from neurodx_core.children import Child
from neurodx_core.measures import Concern, Measure
from neurodx_core.norms import Percentile
from neurodx_core.protocols import Analysis
from neurodx_core.protocols.session import Session
from neurodx_core.recordings import Signal
from neurodx_core.screening.description import Setting
from neurodx_core.screening.screener import Screener
from neurodx_core.screening.withholding import Withheld

UNUSUAL_PERCENT = 5
"""A percentile this close to an end of concern is marked."""


@dataclass(frozen=True)
class Reading:
    """One measure of one child."""

    measure: Measure[Any]
    value: float | None
    percentile: Percentile | None
    note: str | None = None
    """Why the value or the percentile is missing."""

    @property
    def unusual(self) -> bool:
        if self.percentile is None:
            return False
        concern, value = self.measure.concern, self.percentile.value
        low = value < UNUSUAL_PERCENT and concern != Concern.HIGH
        return low or (value > 100 - UNUSUAL_PERCENT and concern != Concern.LOW)


@dataclass(frozen=True)
class Driver:
    """A measure's part in the risk."""

    reading: Reading
    odds_factor: float
    """What it multiplies the odds by, beside a child of average value."""


@dataclass(frozen=True)
class Risk:
    """The chance that a child with this result is affected, and its 95% interval."""

    probability: float
    low: float
    high: float
    score: float
    """The model's own, before calibration. It does not depend on the prevalence."""
    prevalence: float
    setting: Setting
    drivers: tuple[Driver, ...]
    """The strongest first."""
    capped: bool = False
    """Whether the score lay beyond all that validation saw, so that the risk is a bound."""
    signals: tuple[Signal, ...] = ()
    """Those that it rests on, if the screener has a model for each."""

    @property
    def flagged(self) -> bool:
        """Whether further assessment is advised."""
        return self.score > 0


@dataclass(frozen=True, eq=False)
class Result:
    """Either `risk` or `withheld` is None."""

    child: Child
    screener: Screener
    analysis: Analysis
    readings: dict[str, Reading]
    risk: Risk | None
    withheld: Withheld | None
    setup_confirmed: bool = False
    """Whether the numbers rest on the user's word that the setup was the screener's own."""

    def __repr__(self) -> str:
        """Short, and with nothing of the child, since it may reach a log."""
        return f"<Result of {self.screener.about.name}: see risk, withheld and readings>"

    @property
    def simulated(self) -> bool:
        return any(each.simulated for each in self.analysis.sources)

    @property
    def ranked(self) -> bool:
        """Whether there are percentiles, which can be so without a risk."""
        return any(each.percentile for each in self.readings.values())

    @property
    def repairs(self) -> list[str]:
        """A sentence each, which names the page if there are several."""
        if session := self.analysis.session:
            return [f"{each.name}: {text}" for each in session.recordings for text in each.repairs]
        pages = self.analysis.pages
        return [
            f"{page.title}: {each}" if len(pages) > 1 else each
            for page in pages
            for each in page.trace.recording.repairs
        ]

    @property
    def assumptions(self) -> list[str]:
        """What was taken for granted, since the files do not state it."""
        if session := self.analysis.session:
            return list(session.assumptions)
        scales = {page.trace.recording.assumed_units_per_mm for page in self.analysis.pages}
        return [f"{scale:g} units/mm assumed" for scale in sorted(filter(None, scales - {1}))]

    @property
    def headline(self) -> list[Reading]:
        """The measures to lead with. Failing those, their twins on another page, or any."""
        protocol = self.screener.protocol
        taken = {name: each for name, each in self.readings.items() if each.value is not None}
        for prefix in ("", *(f"{task}_" for task in protocol.tasks)):
            if names := [prefix + name for name in protocol.headline if prefix + name in taken]:
                return [taken[name] for name in names]
        return list(taken.values())[: len(protocol.headline)]

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `neurodx screen --json` prints it."""
        return {
            "child": self.child.code,
            "age_years": self.child.age_years,
            "sex": self.child.sex,
            "simulated": self.simulated,
            "screener": self.screener.about.name,
            "screener_version": self.screener.version,
            "evidence": self.screener.evidence,
            "withheld": self.withheld and str(self.withheld),
            "setup_confirmed": self.setup_confirmed,
            "risk": self.risk and _risk_dict(self.risk),
            "measures": [_reading_dict(each) for each in self.readings.values()],
            "checks": [
                {"name": each.name, "passed": each.passed, "detail": each.detail}
                for each in self.analysis.checks
            ],
            "pages": [
                {"file": page.trace.recording.name, "task": page.task}
                for page in self.analysis.pages
            ],
            "areas": list(_area_dicts(self.analysis.session)),
            "repairs": self.repairs,
            "assumptions": self.assumptions,
        }


def _risk_dict(risk: Risk) -> dict[str, Any]:
    return {
        "probability": risk.probability,
        "interval": [risk.low, risk.high],
        "capped": risk.capped,
        "flagged": risk.flagged,
        "prevalence": risk.prevalence,
        "setting": risk.setting,
        "signals": list(risk.signals),
        "drivers": [
            {"name": each.reading.measure.name, "odds_factor": each.odds_factor}
            for each in risk.drivers
        ],
    }


def _area_dicts(session: Session | None) -> Iterator[dict[str, Any]]:
    for episode in session.episodes if session else ():
        for area, seen in session.visits(episode) if session else ():
            yield {
                "activity": episode.title,
                "name": area.name,
                "fixations": seen.count,
                "first_fixation_s": seen.first_s if seen.count else None,
                "time_spent_s": seen.spent_s,
            }


def _reading_dict(reading: Reading) -> dict[str, Any]:
    percentile = reading.percentile
    return {
        "name": reading.measure.name,
        "label": reading.measure.label,
        "value": reading.value,
        "unit": reading.measure.unit,
        "percentile": percentile and percentile.value,
        "interval": percentile and [percentile.low, percentile.high],
        "note": reading.note,
    }
