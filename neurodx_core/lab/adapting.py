"""Re-anchor a screener on local typical children."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from neurodx_core.errors import NeuroDxError
from neurodx_core.lab.cohorts import Cohort, as_cohort
from neurodx_core.lab.describing import age_range, checked_words, norms_of, own_setup
from neurodx_core.readers.cohort_sources import CohortSource
from neurodx_core.screening.description import LONGEST_TITLE, Adaptation
from neurodx_core.screening.library import load_screener, name_for
from neurodx_core.screening.screener import Screener
from neurodx_core.screening.weighing import parts_of

FEWEST_CHILDREN = 20
_MOST_WITHOUT_NORM = 0.2


def adapt(
    screener: str | Path | Screener, cohort: Cohort | CohortSource, *, title: str | None = None
) -> Screener:
    """The same model and age trends, with the level and spread of the cohort's typical children.

    It covers the ages that those children span, within the screener's own.
    """
    base = load_screener(screener)
    cohort = as_cohort(cohort, protocol=base.protocol, need_labels=False)
    about, data = base.about, cohort.data
    if cohort.protocol.name != about.protocol:
        raise NeuroDxError(
            f"{cohort.name} is a cohort of {cohort.protocol.name}, and the screener is one of "
            f"{about.protocol}."
        )
    youngest, beyond = about.ages_years
    usable = ~data.affected & (data.age_years >= youngest) & (data.age_years < beyond)
    if about.sex:
        usable &= data.sex == about.sex
    coarse = False
    if data.coarse_pen is not None:  # Norms hold for one kind of pen file.
        coarse = bool(data.coarse_pen[usable].sum() > usable.sum() / 2)
        usable &= data.coarse_pen == coarse
    if usable.sum() < FEWEST_CHILDREN:
        raise NeuroDxError(
            f"{cohort.name} has {usable.sum()} usable typical {about.children} aged {about.ages}, "
            f"and at least {FEWEST_CHILDREN} are needed."
        )
    needed = tuple(dict.fromkeys([*cohort.inputs, *base.model.inputs]))
    typical = replace(cohort, data=replace(data, affected=~usable), inputs=needed)
    norms = norms_of(typical, local=True, like=base.norms)
    parts = parts_of(base)
    lacking = [[name for name in part.inputs if not norms.curve(name)] for part in parts]
    if all(
        len(own) > _MOST_WITHOUT_NORM * len(part.inputs)
        for own, part in zip(lacking, parts, strict=True)
    ):
        labels = {each.name: each.label for each in base.protocol.measures}
        raise NeuroDxError(
            f"{cohort.name} gives no norm for {sum(map(len, lacking))} of the model's measures, "
            f"such as “{labels[lacking[0][0]]}”. Each needs ten children or more."
        )
    title = checked_words(title or f"{about.title[: LONGEST_TITLE - 9]}, adapted", "title")
    changes = {
        "name": name_for(title),
        "title": title,
        "ages_years": tuple(np.clip(age_range(data.age_years[usable]), youngest, beyond).tolist()),
        "setup": own_setup(cohort),
        "signs": cohort.signs.model_copy(update={"coarse_pen": coarse}),
        "local": True,
        "adaptation": Adaptation(
            of=about.adaptation.of if about.adaptation else about.title,
            children=usable.sum(),
            simulated=cohort.simulated,
        ),
    }
    return replace(base, about=about.model_copy(update=changes), norms=norms)
