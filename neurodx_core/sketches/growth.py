"""A child's measure among typical children of every age."""

from collections.abc import Sequence

import numpy as np

from neurodx_core.screening import wording
from neurodx_core.screening.result import Result
from neurodx_core.sketches import palette
from neurodx_core.sketches.plot import Plot, Row, Series, scale_of

_AGES = 33
_BANDS = ((5, 95, palette.BAND), (25, 75, palette.INNER_BAND))
_MARGIN_YEARS = 1.0


def growth_chart(results: Sequence[Result], name: str, expected: Sequence[float] = ()) -> Plot:
    """One result among all ages, or a course whose last values are `expected` from age alone.

    Each result has a percentile for the measure, from the same screener.
    """
    last = results[-1]
    measure, span = last.readings[name].measure, last.screener.about.ages_years
    ages = np.array([each.child.age_years for each in results])
    unit = wording.after_number(measure.unit)
    course = []
    if expected:
        span = max(ages.min() - _MARGIN_YEARS, span[0]), min(ages.max() + _MARGIN_YEARS, span[1])
        course = [
            Series(
                "Expected from age alone",
                "dashes",
                ages[-len(expected) :],
                np.array(expected),
                palette.MUTED,
                2,
                unit,
                in_legend=True,
            )
        ]
    series = [*_norm(last, name, span, unit), *course, *_child(results, name, expected)]
    values = [each.y for each in series] + [each.base for each in series if each.base is not None]
    return Plot(
        f"{measure.label} by age, with the child among typical children",
        [Row(measure.title, series, scale_of(*values), 300)],
        span,
        "age",
        simulated=last.simulated,
    )


def _norm(result: Result, name: str, span: tuple[float, float], unit: str) -> list[Series]:
    norm, ages = result.screener.norms.measures[name], np.linspace(*span, _AGES)
    at = {n: np.array([norm.value_at(n, age) for age in ages]) for n in (5, 25, 50, 75, 95)}
    series = []
    for low, high, colour in _BANDS:
        title = f"{low}th to {high}th percentile"
        series.append(Series(title, "area", ages, at[high], colour, base=at[low], in_legend=True))
        series += [
            Series(f"{n}th percentile", "line", ages, at[n], colour, 1, unit) for n in (low, high)
        ]
    return [*series, Series("Median", "line", ages, at[50], size=2, unit=unit, in_legend=True)]


def _child(results: Sequence[Result], name: str, expected: Sequence[float]) -> list[Series]:
    """A label lies on the side away from what was expected, which it would hide."""
    who = "Simulated child" if results[-1].simulated else "This child"
    ages = np.array([each.child.age_years for each in results])
    readings = [each.readings[name] for each in results]
    values = np.array([each.value for each in readings], float)
    below = values < np.r_[values[: values.size - len(expected)], expected]
    series = [Series("", "line", ages, values, palette.INK, 2)]
    for n, reading in enumerate(readings):
        told = f"{wording.quantity(reading)}, {wording.rank(reading)} percentile"
        series.append(
            Series(
                who,
                "diamond",
                ages[n : n + 1],
                values[n : n + 1],
                palette.ORANGE if reading.unusual else palette.INK,
                7,
                labels=[told if len(readings) == 1 else wording.rank(reading)],
                notes=[f"{told}\nAt {wording.years_and_months(ages[n])}"],
                in_legend=n == len(readings) - 1,
                labels_below=bool(below[n]),
            )
        )
    return series
