"""A result in plain words, the same in every interface."""

import math
from collections.abc import Sequence

from neurodx_core.learning.calibration import flag_rates
from neurodx_core.measures import Concern
from neurodx_core.screening.card import Card
from neurodx_core.screening.description import Setting
from neurodx_core.screening.result import UNUSUAL_PERCENT, Reading, Result, Risk
from neurodx_core.screening.screener import Screener

NOT_A_DIAGNOSIS = "This is a screening result, not a diagnosis."
PERCENTILE_KEY = (
    "The line is the 95% interval, the blue band the middle half, and an arrow marks the outer "
    f"{UNUSUAL_PERCENT}%."
)
_FAIR_ACCURACY, _FAIR_AUC = 0.75, 0.8
_SIGNALS = {"game": "the game", "heart": "heart rate"}
_PLACES = {"school": "In a school", "referred": "Among referred children"}
_QUALIFIERS = {
    "real": "",
    "simulated": "This risk is simulated. ",
    "published": "The risk is from published group means, not validated. ",
}
_SUBJECTS = {
    "real": "The screener",
    "simulated": "In the simulation, the screener",
    "published": "If those figures hold, the screener",
}


def verdict(result: Result) -> str:
    if result.risk is None:
        return "Risk withheld" if result.ranked else "Risk and percentiles withheld"
    return "Further assessment advised" if result.risk.flagged else "Not flagged by this screening"


def explanation(result: Result) -> list[str]:
    """What follows the verdict, the most important first."""
    risk, withheld = result.risk, result.withheld
    if risk is None:
        return [withheld.reason, withheld.remedy] if withheld else []
    sentences = [risk_sentence(result, risk), caution(result, risk)]
    raised = [each.reading.measure.label for each in risk.drivers if each.odds_factor > 1][:3]
    if risk.flagged and len(raised) > 1:
        sentences[1] = f"What weighed most: “{'”, “'.join(raised)}”. {sentences[1]}"
    sentences += filter(None, [basis(result, risk)])
    if result.screener.about.adaptation:
        sentences.append(
            "The screener is adapted, not validated here: these error rates are the original's."
        )
    sentences += filter(None, [result.screener.about.caveat])
    if result.setup_confirmed:
        sentences.append("This rests on your confirmation that the setup was the screener's own.")
    if weak := weakness(result):
        sentences.insert(1, weak)
    lead = risk.drivers[0].reading if risk.drivers else None
    if result.screener.about.source.kind == "published" and lead and lead.percentile:
        value, low, high = map(ordinal, lead.percentile)
        sentences.insert(
            0,
            f"{lead.measure.label} is {quantity(lead)}, at the {value} percentile of "
            f"{result.screener.norms.children} typical peers (95% interval {low} to {high}).",
        )
    return sentences


def risk_sentence(result: Result, risk: Risk) -> str:
    about, share = result.screener.about, in_100(risk.probability)
    if risk.capped:
        share = share.replace("about", "at least about" if risk.flagged else "at most about")
    return (
        f"{_QUALIFIERS[about.source.kind]}{_PLACES[risk.setting]}, {share} "
        f"{about.children} with this result have {about.condition} (95% interval "
        f"{interval(risk.low, risk.high)}), against {100 * risk.prevalence:.3g} in 100 before "
        f"screening. {NOT_A_DIAGNOSIS}"
    )


def caution(result: Result, risk: Risk) -> str:
    """How often a result like this one is wrong."""
    about, (missed, false) = result.screener.about, result.screener.card.error_rates(risk.signals)
    subject = _SUBJECTS[about.source.kind]
    if not risk.flagged:
        return (
            f"{subject} misses {in_100(missed)} {about.children} with {about.condition}. "
            "If you are concerned, assess further whatever this result says."
        )
    return (
        f"{subject} also flags {in_100(false)} {about.children} who do not have {about.condition}, "
        "so only a full assessment can settle it."
    )


def is_weak(screener: Screener, signals: Sequence[str] = ()) -> bool:
    """Whether validation found that it tells the groups apart poorly."""
    if not isinstance(screener.card, Card):
        return False
    figures = screener.card.quoted(signals)
    return figures.balanced_accuracy.value < _FAIR_ACCURACY or figures.auc.value < _FAIR_AUC


def weakness(result: Result) -> str | None:
    """A warning to stand beside the risk of a weak screener."""
    if result.risk is None or not is_weak(result.screener, result.risk.signals):
        return None
    about, wrong = (
        result.screener.about,
        sum(result.screener.card.error_rates(result.risk.signals)) / 2,
    )
    subject = "With these signals the screener" if result.risk.signals else "This screener"
    return (
        f"{subject} is weak. Among as many {about.children} with {about.condition} as without, it "
        f"is wrong for {in_100(wrong)}, where a coin is wrong for 50. "
        "Decide nothing on it alone."
    )


def basis(result: Result, risk: Risk) -> str | None:
    """Which signals a combined risk rests on, and why one was left out."""
    faults = [each for each in result.analysis.checks if not each.passed]
    sentences = [f"The {each.signal} recording is left out. {each.detail}" for each in faults]
    if risk.signals:
        *most, last = (_SIGNALS.get(each, each) for each in risk.signals)
        listed = f"{', '.join(most)} and {last}" if most else f"{last} alone"
        sentences.insert(0, f"The risk rests on {listed}.")
    return " ".join(sentences) or None


def flags_expected(screener: Screener, setting: Setting) -> str:
    """What screening every child in a setting would bring."""
    missed, false = screener.card.error_rates()
    prevalence = getattr(screener.about.prevalence, setting)
    flagged, true = flag_rates(1 - missed, 1 - false, prevalence)
    return (
        f"{_PLACES[setting]}, where {100 * prevalence:.3g}% have {screener.about.condition}, "
        f"{in_100(flagged)} children are flagged, and {percent(true)} of the flags are true."
    )


def peers(result: Result) -> str:
    """Whom the percentiles compare the child with."""
    norms, source = result.screener.norms, result.screener.about.source
    about = result.screener.about
    if source.kind == "published" and not about.adaptation:
        return (
            f"Against the published figures of {norms.children} typical peers, aged "
            f"{source.typical.age_years:g} on average, with no adjustment for age."
        )
    kind = (
        "simulated typical"
        if about.simulated_norms
        else "local typical"
        if about.local
        else "typical"
    )
    if not norms.has_age_trend:
        return f"Against {norms.children:,} {kind} {about.children}, aged {about.ages}."
    return (
        f"Against {norms.children:,} {kind} {about.children}, adjusted for age; "
        f"{norms.children_near(result.child.age_years):,} were within a year of this age."
    )


def chance_extremes(result: Result) -> str:
    """How many measures are marked, beside how many chance alone would mark."""
    ranked = [each for each in result.readings.values() if each.percentile]
    ends = sum(2 if each.measure.concern == Concern.EITHER else 1 for each in ranked)
    return (
        f"{sum(each.unusual for each in ranked)} of {len(ranked)} percentiles are marked as "
        f"unusual. Chance alone marks about {ends * UNUSUAL_PERCENT / 100:.0f} in a typical child."
    )


def in_100(share: float) -> str:
    """
    >>> in_100(0.304), in_100(0.002), in_100(0.999)
    ('about 30 in 100', 'fewer than 1 in 100', 'more than 99 in 100')
    """
    count = round(100 * share)
    if 0 < count < 100:
        return f"about {count} in 100"
    return "more than 99 in 100" if count else "fewer than 1 in 100"


def percent(share: float) -> str:
    """Never 0% or 100%, which would claim certainty."""
    count = round(100 * share)
    return {0: "under 1%", 100: "over 99%"}.get(count, f"{count}%")


def interval(low: float, high: float) -> str:
    """Of two shares, with a decimal where whole percents would not part them.

    >>> interval(0.22, 0.77), interval(0.008, 0.013), interval(0.001, 0.004)
    ('22% to 77%', '0.8% to 1.3%', 'under 1%')
    """
    if percent(low) != percent(high):
        return f"{percent(low)} to {percent(high)}"
    return f"{low:.1%} to {high:.1%}" if 0 < round(100 * low) < 100 else percent(low)


def odds_change(factor: float) -> str:
    """
    >>> [odds_change(each) for each in (1.37, 0.746, 3.21, 0.1, 1.001)]
    ['37% higher', '25% lower', '3.2 times as high', '90% lower', 'no change']
    """
    if factor >= 2:
        return f"{number(float(f'{factor:.2g}'))} times as high"
    if round(100 * factor) == 100:
        return "no change"
    return f"{factor - 1:.0%} higher" if factor > 1 else f"{percent(1 - factor)} lower"


def ordinal(percentile: float) -> str:
    """
    >>> [ordinal(p) for p in (0.2, 1.2, 12, 22.4, 99.7)]
    ['<1st', '1st', '12th', '22nd', '>99th']
    """
    if not 1 <= percentile <= 99:
        return "<1st" if percentile < 1 else ">99th"
    n = round(percentile)
    return f"{n}{'th' if n // 10 == 1 else {1: 'st', 2: 'nd', 3: 'rd'}.get(n % 10, 'th')}"


def number(value: float) -> str:
    """Three significant figures, with no exponent.

    >>> [number(v) for v in (0.8149, 24.0, 12345.6, 0)]
    ['0.815', '24', '12,346', '0']
    """
    decimals = min(max(2 - math.floor(math.log10(abs(value))), 0), 4) if value else 0
    text = f"{value:z,.{decimals}f}".replace("-", "−")
    return text.rstrip("0").rstrip(".") if decimals else text


def quantity(reading: Reading) -> str:
    """A value with its unit."""
    if reading.value is None:
        return "not measured"
    return number(reading.value) + after_number(reading.measure.unit)


def after_number(unit: str) -> str:
    """
    >>> after_number("mm"), after_number("%"), after_number("")
    (' mm', '%', '')
    """
    return unit if unit[:1] in "%°×" else f" {unit}"


def rank(reading: Reading) -> str:
    """Its percentile, such as 12th, or nothing."""
    return ordinal(reading.percentile.value) if reading.percentile else ""


def years_and_months(age_years: float) -> str:
    """
    >>> years_and_months(9.5), years_and_months(10)
    ('9 y 6 m', '10 y')
    """
    years, months = divmod(math.floor(age_years * 12 + 0.05), 12)
    return f"{years} y {months} m" if months else f"{years} y"
