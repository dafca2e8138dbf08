"""Parts of a comparison as HTML. All text is escaped here."""

import re
from collections.abc import Iterable
from html import escape

from neurodx_core.charts import fragments
from neurodx_core.charts.card import figure_cells, scrolling
from neurodx_core.learning.report import Box, Entry, Finding, Report
from neurodx_core.learning.titles import model_title
from neurodx_core.reports import comparisons

_LOWEST_AUC = 0.3
_SIGNS = str.maketrans({"*": "×", "-": "−"})


def title(words: str, note: str) -> str:
    """Over a chart or a table."""
    return f'<div class="ndx titled"><h2>{escape(words)}</h2>{fragments.text(note, "quiet")}</div>'


def cautions(report: Report) -> str:
    """What to know before reading any figure."""
    notices = ""
    if report.simulated:
        note = "These figures show that the code works, and say nothing about real children."
        notices += fragments.notice("Simulated children.", note, "info")
    if not report.repeats:
        scored = report.entries[0].figures.children
        note = f"Only {scored:,} of the {report.children:,} children have been scored."
        notices += fragments.notice("A first look, not to be quoted.", note, "info")
    return notices


def leaderboard(report: Report) -> str:
    """The table, with each AUC and its interval drawn beside the model."""
    (model, *header), *rows = comparisons.leaderboard(report)
    scale = '<div class="scale"><span class="chance">guessing</span><span>perfect</span></div>'
    head = f'<th>{model}</th><th class="bar">{scale}</th>' + "".join(
        f"<th>{h}</th>" for h in header
    )
    body = ""
    for entry, (name, *cells) in zip(report.entries, rows, strict=True):
        auc = entry.figures.auc
        value, low, high = (
            100 * max(x - _LOWEST_AUC, 0) / (1 - _LOWEST_AUC)
            for x in (auc.value, auc.low, auc.high)
        )
        body += (
            f'<tr><th scope="row">{escape(model_title(name))}</th><td class="bar">'
            '<div class="track auc" aria-hidden="true">'
            f"{fragments.estimate(value, low, high)}</div></td>{figure_cells(cells)}</tr>"
        )
    return scrolling(
        '<table class="ndx plain figures leaderboard" aria-label="Leaderboard">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    )


def conclusions(report: Report) -> str:
    """How far the leader can be believed, then the notes and the columns that were left out."""
    words = " ".join(comparisons.conclusions(report)) if report.repeats else ""
    for name in (each.name for each in report.entries):
        words = words.replace(f"“{name}”", f"“{model_title(name)}”")
    columns = [each.message for each in report.audit if each.subject == "column"]
    notes = (fragments.text(each, "quiet") for each in (*report.notes, *columns))
    return f'<div class="ndx conclusions">{fragments.text(words)}{"".join(notes)}</div>'


def confounds(report: Report) -> str:
    """What the audit found that could explain the result, if anything."""
    found = [_message(each, report) for each in report.audit if each.confound]
    if len(found) < 2:
        return "".join(fragments.notice("Possible confound.", each, "warning") for each in found)
    items = "".join(f"<li>{escape(each)}</li>" for each in found)
    return (
        '<div class="ndx notice warning" role="note">'
        f"<strong>Possible confounds.</strong><ul>{items}</ul></div>"
    )


def audit(report: Report) -> str:
    rows = "".join(
        f'<tr class="{"confound" * each.confound}"><th scope="row">{each.subject.capitalize()}</th>'
        f'<td class="outcome">{_outcome(each)}</td><td>{escape(_message(each, report))}</td></tr>'
        for each in report.audit
    )
    return (
        '<table class="ndx plain audit"><thead><tr><th>Check</th><th>Outcome</th>'
        f"<th>What was found</th></tr></thead><tbody>{rows}</tbody></table>"
    )


def box_title(box: Box, label: str) -> str:
    return fragments.text(label, "lead") + fragments.text(f"AUC {box.auc:.2f} on its own", "quiet")


def differences(report: Report, name: str) -> str:
    """One model against each of the others."""
    rows = []
    for each in report.differences:
        if name in (each.first, each.second):
            sign, other = (1, each.second) if each.first == name else (-1, each.first)
            low, high = sorted((100 * sign * each.low, 100 * sign * each.high))
            verdict = "No clear difference"
            if each.p < comparisons.SIGNIFICANT:
                verdict = f"{model_title(name if sign * each.mean > 0 else other)} is better"
            gap = f"{100 * sign * each.mean:+z.1f} ({low:+z.1f} to {high:+z.1f})".replace("-", "−")
            p = f"{each.p:.3f}" if each.p >= 0.001 else "under 0.001"
            rows.append((model_title(other), gap, p, verdict))
    return fragments.table(
        ("Against", "Lead in balanced accuracy, in points", "p-value", "Verdict"), rows
    )


def confusion(entry: Entry, step: int, prevalence: float) -> str:
    """Of 100 children at this prevalence, with the threshold at this step of the entry's curve."""
    sensitivity, specificity = entry.operating.sensitivity[step], entry.operating.specificity[step]
    cases, typical = 100 * prevalence, 100 * (1 - prevalence)
    found, false = cases * sensitivity, typical * (1 - specificity)
    rows = [
        (
            "Affected",
            f"{found:.1f} found",
            f"{cases - found:.1f} missed",
            f"{sensitivity:.0%} (sensitivity)",
        ),
        (
            "Typical",
            f"{false:.1f} false alarms",
            f"{typical - false:.1f} cleared",
            f"{specificity:.0%} (specificity)",
        ),
    ]
    true = f" {found / (found + false):.0%} of the flags are true." if found + false else ""
    lead = fragments.text(
        f"Of 100 children, {found + false:.1f} are flagged and {false:.1f} are false alarms.{true}",
        "lead",
    )
    return lead + fragments.table(
        ("Per 100 children", "Flagged", "Not flagged", "Rightly classed"), rows
    )


def formulas(texts: Iterable[str]) -> str:
    return "".join(
        f'<p class="ndx formula"><b>Feature {n}</b> = <code>{_typeset(text)}</code></p>'
        for n, text in enumerate(texts, start=1)
    )


def _typeset(formula: str) -> str:
    """
    >>> _typeset("-2 * [Speed <up-down>]")
    '−2 × <var>Speed &lt;up-down&gt;</var>'
    """
    parts = re.split(r"\[(.*?)\](?=[ )]|$)", formula)
    return "".join(
        f"<var>{escape(part)}</var>" if n % 2 else escape(part.translate(_SIGNS))
        for n, part in enumerate(parts)
    )


def _message(finding: Finding, report: Report) -> str:
    """The audit calls the leading model by its name, as the command line does."""
    name = report.entries[0].name
    return finding.message.replace(f", {name} has ", f", {model_title(name)} has ")


def _outcome(finding: Finding) -> str:
    if finding.confound:
        return "! Confound"
    if finding.auc is not None:
        return "✓ Passed"
    return "Note" if finding.subject in ("column", "children") else "– Not checked"
