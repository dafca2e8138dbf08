"""The figures of a screener's card."""

import streamlit as st

from neurodx_core import Screener
from neurodx_core.charts import card as tables
from neurodx_core.charts import figures, fragments, lab_terms
from neurodx_core.screening.card import Card, ImpliedCard
from neurodx_core.screening.model import Model
from neurodx_core.screening.wording import flags_expected
from pages.widgets.common import screeners, show_chart


def card_view(screener: Screener) -> None:
    facts, limits = st.container(key="stacks").columns([3, 2], gap="large")
    facts.html(tables.summary(screener))
    with limits.container(border=True):
        st.header("Limits", anchor=False)
        st.html(tables.limits(screener))
    if isinstance(screener.card, ImpliedCard):
        _implied(screener, screener.card)
    else:
        _validated(screener, screener.card)
        with st.expander("The measures behind the risk"):
            st.html(tables.inputs(screener))


def all_cards(_: Screener) -> None:
    st.html(tables.overview(screeners().by_name.values()))
    st.caption(
        "Figures are given only where they were measured on real children, with 95% intervals. "
        "Where a study has batches, they are those of held-out batches, which results quote. "
        "Choose a screener above to read its card."
    )


def _flags(screener: Screener) -> None:
    sentences = (flags_expected(screener, each) for each in ("school", "referred"))
    st.html(fragments.text(" ".join(sentences)))


def _implied(screener: Screener, card: ImpliedCard) -> None:
    st.header("What the published figures imply", anchor=False)
    st.html(tables.published_groups(screener))
    st.markdown(
        f"If they hold, the AUC is {card.auc:.2f}, and sensitivity and specificity are both "
        f"{card.accuracy:.0%}. This is arithmetic on two normal distributions, not a validation."
    )
    _flags(screener)
    st.html(lab_terms.explained(lab_terms.FIGURES))


def _validated(screener: Screener, card: Card) -> None:
    simulated = screener.about.source.kind == "simulated"
    where = " (simulated children)" * simulated
    where += " (the original, not validated here)" * bool(screener.about.adaptation)
    st.header(f"How well it does{where}", anchor=False)
    st.caption("Every figure comes from children whom the model had not seen.")
    st.html(tables.performances("Validation", card.validations))
    _flags(screener)
    batches = lab_terms.BATCHES if card.across_batches else {}
    st.html(lab_terms.explained(lab_terms.FIGURES | lab_terms.VALIDATION | batches))

    if groups := tables.subgroups(card):
        st.header(f"By group{where}", anchor=False)
        st.html(tables.performances("Group", groups))

    st.header(f"Calibration{where}", anchor=False)
    chart, words = st.columns([3, 2], gap="large", vertical_alignment="center")
    with chart:
        show_chart(figures.calibration(card.reliability), simulated=simulated)
    model = screener.model
    correction = "Each set of signals is corrected by a line of its own"
    if isinstance(model, Model):
        correction = (
            f"The fitted line has a slope of {model.calibration.slope:.2f} (ideal: 1) and an "
            f"intercept of {model.calibration.intercept:z.2f} (ideal: 0). Results are corrected by "
            "that line"
        ).replace("-", "−")
    words.markdown(
        "A calibrated risk means what it says: of 100 children given 30%, about 30 are affected. "
        "The chart shows children whom the model had not seen, as if half of all were affected.\n\n"
        f"{correction}, then shifted to the prevalence of your setting.\n\n"
        "**Percentiles.** With each typical child left out of the norms in turn, "
        f"{card.outside_norms:.1%} of their measures fell outside the 5th to 95th percentile "
        "(ideal: 10%)."
    )
