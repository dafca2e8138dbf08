"""A comparison in words, rows and plain data, the same in every interface."""

from collections.abc import Mapping
from typing import Any

from neurodx_core.learning.performance import Estimate, Performance
from neurodx_core.learning.report import CHOICE, Report
from neurodx_core.reports.tables import csv_file

_FIGURES = {
    "auc": "AUC",
    "balanced_accuracy": "Balanced accuracy",
    "sensitivity": "Sensitivity",
    "specificity": "Specificity",
}
SIGNIFICANT = 0.05


def heading(report: Report) -> str:
    """What was run on whom."""
    split = f"{report.folds} folds" if report.folds else "one child left out at a time"
    repeats = f" × {report.repeats}" * (report.repeats_asked > 1)
    if report.repeats < report.repeats_asked:
        repeats = f"; provisional, with {report.repeats} of {report.repeats_asked} repeats done"
    return (
        f"{report.cohort}: {report.children:,}{' SIMULATED' * report.simulated} children "
        f"({report.affected:,} affected) and {report.measures:,} measures. "
        f"Recipe “{report.recipe}”, {split}{repeats}."
    )


def figures_table(title: str, groups: Mapping[str, Performance]) -> list[tuple[str, ...]]:
    """A header, then a row a group with 95% intervals."""
    rows = [
        (name, f"{each.children:,} ({each.affected:,})", *_figures(each))
        for name, each in groups.items()
    ]
    return [(title, "Children (affected)", *_FIGURES.values()), *rows]


def leaderboard(report: Report) -> list[tuple[str, ...]]:
    """A header, then a row a model."""
    first = report.entries[0]
    header = ["Model", *_FIGURES.values()]
    header += ["AUC across batches"] * bool(first.across_batches)
    header += ["Letter accuracy", "Letter recall", "Letter precision"] * bool(first.letters)
    rows = [tuple(header)]
    for each in report.entries:
        cells = [each.name, *_figures(each.figures)]
        if each.across_batches:
            cells.append(interval(each.across_batches.auc, ".2f"))
        if letters := each.letters:
            shares = (letters.accuracy, letters.recall, letters.precision)
            cells += ["none" if share is None else f"{share:.0%}" for share in shares]
        rows.append(tuple(cells))
    return rows


def conclusions(report: Report) -> list[str]:
    """How far the leader can be believed."""
    leader, *others = [each for each in report.entries if each.name != CHOICE]
    auc, found = leader.figures.auc, []
    if auc.low <= 0.5:
        found.append("No model is clearly better than guessing.")
    elif others:
        rivals = [
            each
            for each in report.differences
            if each.first == leader.name and each.second != CHOICE
        ]
        beaten = sum(each.p < SIGNIFICANT and each.mean > 0 for each in rivals)
        found.append(
            f"“{leader.name}” has the highest AUC. Its balanced accuracy is "
            + (f"clearly above that of {beaten}" if beaten else "not clearly above that of any")
            + " of the other models."
        )
    if any(each.name == CHOICE for each in report.entries):
        found.append(f"Quote the row “{CHOICE}”: it includes the cost of picking a winner.")
    elif others:
        found.append("The top row flatters its model, since it was picked on these same scores.")
    return found


def report_dict(report: Report) -> dict[str, Any]:
    """What `neurodx compare --json` prints."""
    whole = report.shareable().model_dump()
    models = []
    for entry in whole.pop("entries"):
        figures = entry.pop("figures")
        models.append(
            {"name": entry.pop("name")}
            | {name: figures[name]["value"] for name in _FIGURES}
            | {
                f"{name}_interval": [figures[name]["low"], figures[name]["high"]]
                for name in _FIGURES
            }
            | entry
        )
    return {"models": models, "audit": whole.pop("audit"), **whole}


def leaderboard_csv(report: Report) -> bytes:
    parts = ("value", "low", "high")
    header = [name + f"_{part}" * (part != "value") for name in _FIGURES for part in parts]
    rows = [
        [
            each.name,
            *(getattr(getattr(each.figures, name), part) for name in _FIGURES for part in parts),
            each.across_batches.auc.value if each.across_batches else None,
            report.repeats,
            report.simulated,
        ]
        for each in report.entries
    ]
    return csv_file([["model", *header, "auc_across_batches", "repeats", "simulated"], *rows])


def interval(estimate: Estimate, style: str) -> str:
    """
    >>> interval(Estimate(value=0.8, low=0.7, high=0.9), ".0%")
    '80% (70–90%)'
    """
    low = f"{estimate.low:{style}}".removesuffix("%")
    return f"{estimate.value:{style}} ({low}–{estimate.high:{style}})"


def _figures(figures: Performance) -> list[str]:
    return [
        interval(getattr(figures, name), ".2f" if name == "auc" else ".0%") for name in _FIGURES
    ]
