"""Saved children as HTML. All text is escaped here."""

from collections.abc import Mapping
from html import escape

from neurodx_core.charts.fragments import all_measures, checks, notice, text
from neurodx_core.screening import wording
from neurodx_core.screening.result import Result
from neurodx_core.store import Assessment, ChildRecord
from neurodx_core.store.caseload import Case

_OUTCOMES = {
    True: ("flagged", "! Further assessment advised"),
    False: ("clear", "✓ Not flagged"),
    None: ("", "– Risk withheld"),
}


def case_row(case: Case) -> str:
    cells = [("who", case.code, case.name), ("", "No assessment", ""), ("", "", "")]
    if latest := case.latest:
        count = f"{case.assessments} assessment" + "s" * (case.assessments > 1)
        age = wording.years_and_months(latest.age_years)
        cells[1:] = [
            ("", count, f"Last on {latest.day}, at {age}"),
            (*_OUTCOMES[latest.flagged], " · ".join([latest.screener, *_said(case.diagnoses)])),
        ]
    body = "".join(
        f'<div class="{style}"><bdi>{escape(main)}</bdi><small>{escape(more)}</small></div>'
        for style, main, more in cells
    )
    return f'<div class="ndx case">{body}</div>'


def child_heading(child: ChildRecord) -> str:
    name = f" <bdi>{escape(child.name)}</bdi>" * bool(child.name)
    tags = "".join(f'<span class="tag">{escape(each)}</span>' for each in _said(child.diagnoses))
    return f'<header class="ndx child"><h2>{escape(child.code)}{name}</h2>{tags}</header>'


def filed(assessment: Assessment) -> str:
    """The clinician's notes and paper tests."""
    filing = assessment.filing
    tests = " · ".join(f"{each.name}: {each.score}" for each in filing.paper_tests)
    parts = {"Notes": filing.notes, "Paper tests": tests}
    return "".join(
        f'<p class="ndx filed"><strong>{title}</strong> {escape(content)}</p>'
        for title, content in parts.items()
        if content
    ) or text("No notes or paper tests.", "quiet")


def bare_result(result: Result) -> str:
    """The saved numbers, for a result whose screener can no longer be loaded."""
    said = str(result.withheld)
    if risk := result.risk:
        bound = ("at least " if risk.flagged else "at most ") * risk.capped
        chance, interval = wording.percent(risk.probability), wording.interval(risk.low, risk.high)
        said = (
            f"The risk was {bound}{chance} (95% interval {interval}), at a prevalence of "
            f"{100 * risk.prevalence:.3g}%. {wording.NOT_A_DIAGNOSIS}"
        )
    why = (
        "This NeuroDx cannot load the screener of this result, so these are the saved numbers "
        "alone. Press Score again for pictures, reports and follow-up."
    )
    return (
        notice(f"{wording.verdict(result)}.", f"{said} {result.to_dict()['evidence']}.", "info")
        + text(why)
        + all_measures(list(result.readings.values()))
        + checks(result)
    )


def title(assessment: Assessment) -> str:
    """Plain text, to choose it by."""
    result = assessment.result
    day = f"{assessment.day}" if assessment.filing.recorded else f"Saved {assessment.day}"
    age = wording.years_and_months(result.child.age_years)
    return f"{day} · {age} · {result.screener.about.title}"


def _said(diagnoses: Mapping[str, bool]) -> list[str]:
    return [f"{name} {'confirmed' if yes else 'ruled out'}" for name, yes in diagnoses.items()]
