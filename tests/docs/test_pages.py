import pytest

from neurodx_core import load_screener
from neurodx_core.reports.reference import reference_page
from tests.docs.samples import PAGES, ROOT, anchors_in, links_in


def test_the_reference_page_is_current():
    assert (ROOT / "docs/measures.md").read_text("utf-8") == reference_page()


@pytest.mark.parametrize("page", ["README.md", "docs/screeners.md"])
def test_the_stated_accuracy_is_the_cards(page):
    text, card = (ROOT / page).read_text("utf-8"), load_screener("handwriting").card
    for figures in (card.cross_validated, card.across_batches):
        assert f"{figures.auc.value:.2f}" in text
        assert f"{figures.balanced_accuracy.value:.0%}" in text


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    def leads(link):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        return target.exists() and (not anchor or anchor in anchors_in(target.read_text("utf-8")))

    links = [each for each in links_in(page.read_text("utf-8")) if "://" not in each]
    assert [each for each in links if not leads(each)] == []


def test_the_readme_leads_to_every_page():
    linked = {ROOT / each.partition("#")[0] for each in links_in(PAGES[0].read_text("utf-8"))}
    assert set(PAGES[1:]) <= linked
