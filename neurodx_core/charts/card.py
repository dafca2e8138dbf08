"""A screener's card as tables."""

from collections.abc import Iterable, Mapping
from html import escape

from neurodx_core.charts import fragments
from neurodx_core.learning.performance import Performance
from neurodx_core.learning.titles import model_title
from neurodx_core.measures import in_order
from neurodx_core.reports.comparisons import figures_table, interval
from neurodx_core.screening.card import Card
from neurodx_core.screening.model import Model
from neurodx_core.screening.screener import Screener
from neurodx_core.screening.wording import is_weak


def summary(screener: Screener) -> str:
    """Whom the screener is for, and whose data it rests on."""
    about = screener.about
    rows = [
        ("Looks for", _capital(about.condition)),
        ("Evidence", screener.evidence),
        ("Task", screener.protocol.task),
        ("Ages", _ages(screener)),
        ("Setup", _capital(about.setup)),
        ("Children", _children(screener)),
        ("Data", about.source.citation),
        ("Terms", about.source.terms),
        (
            "Prevalence",
            f"{100 * about.prevalence.school:.3g}% in a school and "
            f"{100 * about.prevalence.referred:.3g}% among referred children, unless you change it",
        ),
        ("Model", _model(screener)),
        ("Version", screener.version),
    ]
    return fragments.table((), rows)


def overview(screeners: Iterable[Screener]) -> str:
    """A row a screener, with the figures that its results quote."""
    body = ""
    for each in screeners:
        flaw = ". Gives no risk" if each.about.doubt else ". Weak" * is_weak(each)
        facts = (_capital(each.about.condition), _ages(each), each.evidence + flaw)
        cells = "".join(f'<td class="words">{escape(fact)}</td>' for fact in facts)
        body += _row(each.about.title, cells + figure_cells(_real_figures(each)))
    header = ("Screener", "Looks for", "Ages", "Evidence", "AUC", "Balanced accuracy")
    return _table(header, body, "overview")


def limits(screener: Screener) -> str:
    items = "".join(f"<li>{escape(each)}</li>" for each in screener.about.limits)
    return f'<ul class="ndx limits">{items}</ul>'


def inputs(screener: Screener) -> str:
    """The measures that the risk rests on, by domain."""
    used = [each for each in screener.protocol.measures if each.name in screener.model.inputs]
    if not any(each.meaning for each in used):
        return fragments.text(", ".join(each.label for each in used))
    rows = [
        (each.label, domain, each.meaning)
        for domain in in_order(each.domain for each in used)
        for each in used
        if each.domain == domain
    ]
    return fragments.table(("Measure", "Kind", "Meaning"), rows)


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def _ages(screener: Screener) -> str:
    about = screener.about
    return about.ages + f", {about.children} only" * bool(about.sex)


def _real_figures(screener: Screener) -> tuple[str, str]:
    """Figures from simulated children, or from before an adaptation, do not compare."""
    about, card = screener.about, screener.card
    if not isinstance(card, Card) or about.source.kind != "real" or about.adaptation:
        return "–", "–"
    figures = card.quoted()
    return interval(figures.auc, ".2f"), interval(figures.balanced_accuracy, ".0%")


def _model(screener: Screener) -> str:
    model, card = screener.model, screener.card
    parts = (
        {"": model} if isinstance(model, Model) else {f"{s} ": m for s, m in model.parts.items()}
    )
    fitted = "; ".join(
        f"{model_title(part.name)} on {len(part.inputs)} {signal}measure"
        + "s" * (len(part.inputs) > 1)
        for signal, part in parts.items()
    )
    if not isinstance(card, Card) or len(card.candidates) == 1:
        return fitted
    return f"{fitted}. The validation chose among: {', '.join(map(model_title, card.candidates))}"


def _children(screener: Screener) -> str:
    source, typical, affected = screener.about.source, screener.norms.children, 0
    if adapted := screener.about.adaptation:
        kind = "simulated" if adapted.simulated else "local"
        return f"Norms from {typical} {kind} typical children. The model is that of {adapted.of}."
    if isinstance(screener.card, Card):
        affected = screener.card.cross_validated.affected
    elif source.kind == "published":
        return f"{source.affected.children} patients and {typical} typical peers"
    kind = " simulated" * (source.kind == "simulated")
    return (
        f"{typical + affected:,}{kind}: {affected:,} with {screener.about.condition}, and "
        f"{typical:,} typical children who make the norms"
    )


def published_groups(screener: Screener) -> str:
    """A paper's means and SDs, if the screener rests on them."""
    source = screener.about.source
    if source.kind != "published":
        return ""
    rows = [
        (
            f"{each.label} ({each.unit})",
            *(
                "{:.1f} (SD {:.1f})".format(*group.measures[each.name]).replace("-", "−")
                for group in (source.typical, source.affected)
            ),
            "Percentile and risk" if each.name in screener.model.inputs else "Percentile",
        )
        for each in screener.protocol.measures
        if each.name in source.typical.measures.keys() & source.affected.measures.keys()
    ]
    return fragments.table(("Measure", "Typical peers", "Patients", "Used for"), rows)


def performances(heading: str, groups: Mapping[str, Performance]) -> str:
    """A row a group, with 95% intervals."""
    header, *rows = figures_table(heading, groups)
    body = "".join(_row(name, figure_cells(cells)) for name, *cells in rows)
    return _table(header, body, "groups")


def subgroups(card: Card) -> dict[str, Performance]:
    """Without a band of ages or a sex that holds every child, and so says nothing new."""
    by_age, by_sex = (
        {name: each for name, each in groups.items() if each != card.cross_validated}
        for groups in (card.by_age, card.by_sex)
    )
    return card.model_copy(update={"by_age": by_age, "by_sex": by_sex}).groups


def figure_cells(cells: Iterable[str]) -> str:
    """What stands in brackets steps back.

    >>> figure_cells(["80% (70–90%)", "61%"])
    '<td>80% <small>(70–90%)</small></td><td>61%</td>'
    """
    return "".join(
        f"<td>{figure}{f' <small>{rest}</small>' * bool(rest)}</td>"
        for figure, _, rest in (escape(cell).partition(" ") for cell in cells)
    )


def scrolling(table: str) -> str:
    """On a narrow screen it scrolls sideways, by the keyboard too."""
    return f'<div class="ndx wide" tabindex="0" role="group" aria-label="Figures">{table}</div>'


def _row(name: str, cells: str) -> str:
    return f'<tr><th scope="row">{escape(name)}</th>{cells}</tr>'


def _table(header: Iterable[str], body: str, style: str) -> str:
    head = "".join(f"<th>{escape(cell)}</th>" for cell in header)
    return scrolling(
        f'<table class="ndx plain figures {style}">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    )
