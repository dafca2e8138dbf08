"""The description and the norms that a cohort gives a screener."""

import math

import numpy as np

from neurodx_core.children import Sex
from neurodx_core.errors import NeuroDxError
from neurodx_core.lab.cohorts import Cohort
from neurodx_core.learning import audit
from neurodx_core.learning.dataset import Dataset
from neurodx_core.learning.overview import separation
from neurodx_core.measures import Domain
from neurodx_core.norms import Norms, fit_norms
from neurodx_core.protocols import table
from neurodx_core.recordings import FloatArray
from neurodx_core.screening.card import Card
from neurodx_core.screening.description import (
    FORMAT_VERSION,
    LONGEST_TITLE,
    Description,
    Prevalences,
    RealCohort,
    Simulation,
)
from neurodx_core.screening.library import name_for
from neurodx_core.screening.model import Combined, Model
from neurodx_core.summaries import defined

_FAR_SPANS = 10
_WIDEST_RATIO = 50
"""A duration that varies less than this among children is never near 0."""
_PREVALENCE = Prevalences(school=0.07, referred=0.5)


def describe(cohort: Cohort, title: str, condition: str) -> Description:
    """For a screener that is trained on the user's own cohort."""
    data = cohort.data.with_measures(cohort.inputs)
    terms = "Those of the cohort's owner."
    source: RealCohort | Simulation = RealCohort(
        citation=f"Your cohort, {cohort.name}.", terms=terms
    )
    if cohort.simulated:
        source = Simulation(citation="Simulated children.", terms=terms, children=len(data))
    best_first = np.argsort(-separation(data.values, data.affected), kind="stable")
    return Description(
        format_version=FORMAT_VERSION,
        name=name_for(title),
        title=checked_words(title, "title"),
        protocol=cohort.protocol.name,
        columns=[data.names[n] for n in best_first] if cohort.protocol.name == table.NAME else (),
        game=cohort.protocol.game,
        sex=only_sex(data),
        condition=checked_words(condition, "condition"),
        ages_years=age_range(data.age_years[~data.affected]),
        setup=own_setup(cohort),
        signs=cohort.signs,
        local=True,
        prevalence=_PREVALENCE,
        source=source,
        limits=(
            "It was validated on one cohort only, and holds for children tested in the same way.",
            "The default prevalences are placeholders. Enter those of your own setting.",
            "It is a screening aid, and no certified medical device.",
        ),
    )


def own_setup(cohort: Cohort) -> str:
    return f"the task and the device with which {cohort.name} was recorded."


def only_sex(data: Dataset) -> Sex | None:
    """The sex of the cases, if most have it and none the other. A screener holds for it alone."""
    stated = data.sex[data.affected & (data.sex != "")]
    sexes = set(stated.tolist()) if stated.size > data.affected.sum() / 2 else set()
    return "M" if sexes == {"M"} else "F" if sexes == {"F"} else None


def with_warnings(
    about: Description, data: Dataset, card: Card, model: Model | Combined
) -> Description:
    """What the audit and the validation say against a user's screener goes with every result."""
    confounds = {each.subject: each.message for each in audit.baselines(data, 0) if each.confound}
    figures = card.quoted()
    doubt = None
    if "batch" in confounds and not card.across_batches:
        doubt = "Its cohort's batches go with the condition, and could not be held out in turn."
    elif figures.auc.low <= 0.5:
        doubt = f"In validation it did no better than guessing (AUC {figures.auc.value:.2f})."
    caveat = f"In its cohort, {' and '.join(confounds)} could explain how well it did."
    kept = ["Its model keeps some training children's scores, without their codes."]
    limits = (
        *filter(None, [doubt]),
        *confounds.values(),
        *kept * model.keeps_children,
        *about.limits,
    )
    changes = {"doubt": doubt, "caveat": caveat if confounds else None, "limits": limits}
    return about.model_copy(update=changes)


def _possible(values: FloatArray, unit: str) -> tuple[float, float]:
    """Round bounds, so far out that only a wrong unit or a code such as -999 passes them."""
    low, high = float(values.min()), float(values.max())
    if unit in ("s", "ms") and low > high / _WIDEST_RATIO:
        return float(f"{low / _FAR_SPANS:.1g}"), float(f"{high * _FAR_SPANS:.1g}")
    step, reach = 10 ** math.floor(math.log10(high - low)), _FAR_SPANS * (high - low)
    return math.floor((low - reach) / step) * step, math.ceil((high + reach) / step) * step


def norms_of(cohort: Cohort, *, local: bool, like: Norms | None = None) -> Norms:
    """From the typical children. Pressure has a norm only where the tablet is the cohort's own."""
    pressure = [each.name for each in cohort.protocol.measures if each.domain == Domain.PRESSURE]
    data = cohort.data.with_measures(list(dict.fromkeys([*cohort.inputs, *pressure * local])))
    norms = fit_norms(data.names, data.values[~data.affected], data.age_years[~data.affected], like)
    units = {each.name: each.unit for each in cohort.protocol.measures}
    possible = {
        name: _possible(values, units[name])
        for name, values in zip(data.names, map(defined, data.values.T), strict=True)
        if values.size and np.ptp(values)
    }
    norms = norms.model_copy(update={"possible": possible})
    return norms.with_retests(cohort.data.names, cohort.retested)


def age_range(age_years: FloatArray) -> tuple[float, float]:
    """The whole years that these ages span."""
    return max(math.floor(age_years.min()), 0.1), math.floor(age_years.max()) + 1


def checked_words(text: str, what: str) -> str:
    words = " ".join(text.split())
    if not 0 < len(words) <= LONGEST_TITLE:
        raise NeuroDxError(f"Give the screener a {what} of 1 to {LONGEST_TITLE} characters.")
    return words
