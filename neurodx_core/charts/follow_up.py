"""A child's assessments over time. All text is escaped here."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from neurodx_core.charts.fragments import measure_name
from neurodx_core.protocols import Page
from neurodx_core.screening import wording
from neurodx_core.screening.result import Reading
from neurodx_core.sketches.growth import growth_chart
from neurodx_core.sketches.page import page_data
from neurodx_core.sketches.plot import Plot
from neurodx_core.store import Assessment
from neurodx_core.store.follow_up import Step, steps


def course_chart(course: Sequence[Assessment], name: str, start: int = 0) -> Plot:
    """One measure on the age bands, for assessments of which some have a percentile for it.

    What age alone would bring runs on from the assessment at `start`.
    """
    before, results = (
        [each.result for each in part if _ranked(each, name)]
        for part in (course[:start], course[start:])
    )
    expected = [steps(results[0], each, [name])[name].expected for each in results]
    return growth_chart([*before, *results], name, expected)


def changes_table(changes: Iterable[Step]) -> str:
    titles = ("Measure", "Earlier", "Later", "Expected", "Against expected")
    head = "".join(f"<th>{title}</th>" for title in titles)
    body = "".join(map(_row, changes))
    return f'<table class="ndx changes"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


def alike_coloured(*sittings: Sequence[Page]) -> list[list[dict[str, Any]]]:
    """Each sitting's pages to draw, where a colour means the same speed or pressure in all."""
    drawn = [[page_data(page) for page in pages] for pages in sittings]
    signals = [signal for pages in drawn for page in pages for signal in page["signals"]]
    tops = {each["name"]: each["top"] for each in sorted(signals, key=lambda each: each["top"])}
    for signal in signals:
        share, signal["top"] = signal["top"] / tops[signal["name"]], tops[signal["name"]]
        signal["levels"] = [round(level * share) for level in signal["levels"]]
    return drawn


def _row(step: Step) -> str:
    measure = step.after.measure
    values = "".join(
        f"<td>{escape(wording.quantity(each))}"
        f"<small>{escape(wording.rank(each))} percentile</small></td>"
        for each in (step.before, step.after)
    )
    expected = wording.quantity(Reading(measure, step.expected, None))
    direction = {"higher": "Higher", "lower": "Lower", "same": "The same"}[step.side]
    if step.reliable and step.better is not None:
        direction += ": better" if step.better else ": worse"
    standing = {True: "reliable", False: "within test-retest variation", None: ""}
    style = {True: "lowers", False: "raises", None: ""}[step.better if step.reliable else None]
    return (
        f"<tr>{measure_name(measure)}"
        f"{values}<td>{escape(expected)}</td>"
        f'<td class="{style}">{direction}<small>{standing[step.reliable]}</small></td></tr>'
    )


def _ranked(assessment: Assessment, name: str) -> bool:
    reading = assessment.result.readings.get(name)
    return bool(reading and reading.percentile)
