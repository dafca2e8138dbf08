"""A result in words that need no training."""

from typing import NamedTuple

from neurodx_core.screening import wording
from neurodx_core.screening.result import UNUSUAL_PERCENT, Reading, Result, Risk

_GLOSSES = {
    "dysgraphia": "dysgraphia, a lasting difficulty with handwriting",
    "dyslexia": "dyslexia, a lasting difficulty with reading",
    "ADHD": "ADHD, a lasting difficulty with attention or impulses",
}
_ENDS = {
    "letter_time": ("Time taken", "Faster", "Slower"),
    "speed_ripple": ("Shakiness", "Steadier", "Shakier"),
    "letter_pause": ("Pauses", "Shorter", "Longer"),
    "shadows_score": ("Matching shadows", "Lower score", "Higher score"),
    "catching_score": ("Catching", "Lower score", "Higher score"),
    "faces_face_time_spent": ("Looking at faces", "Less time", "More time"),
}
"""For the measures that the tour shows: a topic, and the words for a low and for a high value."""


class Comparison(NamedTuple):
    topic: str
    words: str
    percentile: float
    unusual: bool


def comparisons(result: Result) -> list[Comparison]:
    readings = (result.readings[name] for name in _ENDS if name in result.readings)
    return [each for each in map(_compared, readings) if each]


def than(percentile: float, low: str, high: str) -> str:
    """
    >>> [than(each, "Faster", "Slower") for each in (2, 31, 52, 88)]
    ['Faster than nearly all', 'Faster than 7 in 10', 'In the middle', 'Slower than 9 in 10']
    """
    word, share = (high, percentile) if percentile > 50 else (low, 100 - percentile)
    if share >= 100 - UNUSUAL_PERCENT:
        return f"{word} than nearly all"
    tenths = round(share / 10)
    return f"{word} than {tenths} in 10" if tenths > 5 else "In the middle"


def condition(name: str) -> str:
    return _GLOSSES.get(name, name)


def chance(result: Result, risk: Risk) -> tuple[str, str]:
    """The risk in a school, and the rest of its sentence."""
    about, share = result.screener.about, wording.in_100(risk.probability)
    if risk.capped:
        share = share.replace("about", "at least about" if risk.flagged else "at most about")
    rest = f"{about.children} in a school with this result have {condition(about.condition)}."
    return share.capitalize(), rest


def _compared(reading: Reading) -> Comparison | None:
    if reading.percentile is None:
        return None
    topic, low, high = _ENDS[reading.measure.name]
    value = reading.percentile.value
    return Comparison(topic, than(value, low, high), value, reading.unusual)
