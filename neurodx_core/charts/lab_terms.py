"""The terms of cards and comparisons, each explained once."""

from collections.abc import Mapping
from html import escape

from neurodx_core.learning.report import Report
from neurodx_core.learning.titles import MODEL_TITLES, TREE_SELECTED

FIGURES = {
    "AUC": "The chance that an affected child scores above a typical one: 0.5 is guessing.",
    "Sensitivity": "The share of affected children who are flagged.",
    "Specificity": "The share of typical children who are not flagged.",
    "Balanced accuracy": "The mean of sensitivity and specificity.",
}
VALIDATION = {
    "Range in brackets": "The 95% interval. It allows for the number of children, and not for the "
    "luck of training.",
    "Folds × repeats": "Cross-validation splits the children into folds, and scores each fold by "
    "a model fitted on the others. Each repeat splits them anew.",
}
BATCHES = {
    "Batch": "Children who were recorded together, such as in one school or week. Holding out "
    "whole batches tests a model as a new site would.",
}
_Z_SCORE = {
    "Age z-score": "How many standard deviations a measure lies from typical children of that age."
}
_LETTERS = {
    "Letter accuracy, recall, precision": "Of single letters: the share classed rightly, the share "
    "of affected children's letters flagged, and the share of flags that are true."
}
_TREES = {"Tree-selected": "On the measures that Extra Trees picked, and not the linear SVM's."}


def glossary(report: Report) -> str:
    """The terms and the models that this leaderboard shows."""
    first, names = report.entries[0], [each.name for each in report.entries]
    terms = FIGURES | VALIDATION | BATCHES | _Z_SCORE | (_LETTERS if first.letters else {})
    terms |= dict(MODEL_TITLES[name] for name in names if name in MODEL_TITLES)
    if any(name.endswith(TREE_SELECTED) for name in names):
        terms |= _TREES
    return explained(terms)


def explained(terms: Mapping[str, str]) -> str:
    items = "".join(
        f"<div><dt>{escape(term)}</dt><dd>{escape(meaning)}</dd></div>"
        for term, meaning in terms.items()
    )
    return f'<dl class="ndx terms">{items}</dl>'
