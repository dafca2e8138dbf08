import re
import shutil

import pytest
from playwright.sync_api import expect

from neurodx_core import load_screener, screen
from neurodx_core.screening import wording
from tests.browser.driving import choose, enter, upload, verdict
from tests.lab.tables import columns, write

LONG_MS = 180_000


@pytest.fixture
def lab(page):
    page.get_by_role("link", name="Model lab").click()
    return page


def leaderboard(page):
    return page.get_by_role("table", name="Leaderboard")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click(timeout=LONG_MS)


def test_the_lab_opens_on_finished_comparisons(lab):
    expect(leaderboard(lab)).to_contain_text("Nested choice")
    expect(lab.get_by_text("Batch alone gives an AUC of 1.00")).to_be_visible()
    lab.get_by_role("radio", name="Feature construction").click()
    expect(leaderboard(lab)).to_contain_text("FC2RBF")
    expect(lab.get_by_test_id("stMain")).not_to_contain_text(re.compile("rbf|mlp"))
    for tab, content in {
        "Threshold": "are false alarms",
        "Measures": "on its own",
        "Evolved features": "Flagged region",
        "Do they differ?": "balanced accuracy, in points",
        "Age and sex": "Girls",
        "Audit": "Data loss alone",
        "Downloads": "Leaderboard (CSV)",
    }.items():
        lab.get_by_role("tab", name=tab).click()
        expect(lab.get_by_text(content).first).to_be_visible()


def test_from_a_cohort_to_a_screener_and_a_child(lab, public_data, tmp_path):
    folder = public_data / "data/drotar2020"
    lab.get_by_role("radio", name="Your cohort").click()
    upload(lab, shutil.make_archive(tmp_path / "cohort", "zip", folder))
    expect(lab.get_by_role("combobox", name="Affected means")).to_be_visible()
    for model in ("Extra Trees", "Random forest"):  # one model trains several times as fast
        press(lab, f"Remove {model}")
        expect(lab.get_by_role("button", name=f"Remove {model}")).to_have_count(0)
    enter(lab, "Repeats", "1")
    press(lab, "Compare")
    expect(lab.get_by_label("Name of a new screener")).to_be_visible(timeout=LONG_MS)
    expect(leaderboard(lab)).to_contain_text("Logistic regression")
    expect(lab.get_by_text("Batch alone gives")).to_be_visible()

    enter(lab, "Name of a new screener", "**Our** <b>clinic</b>")
    enter(lab, "What it looks for", "dysgraphia")
    press(lab, "Train the best model")
    press(lab, "Screen a child with it")
    chosen = lab.get_by_role("combobox", name="Screener")
    expect(chosen).to_have_value("**Our** <b>clinic</b>: dysgraphia")
    child = folder / "svc/u00114s00001_hw00001.svc"
    upload(lab, child)
    enter(lab, "Age", "10.5")
    result = screen(load_screener("our-b-clinic-b"), child, age=10.5)
    expect(verdict(lab)).to_contain_text(wording.risk_sentence(result, result.risk))


def test_a_long_run_outlasts_a_reload_and_can_be_cancelled(lab, tmp_path):
    lab.get_by_role("radio", name="Your cohort").click()
    upload(lab, write(tmp_path / "t.csv", columns()))
    expect(lab.get_by_role("combobox", name="Affected means")).to_be_visible()
    enter(lab, "Repeats", "1000")
    press(lab, "Compare")
    expect(leaderboard(lab)).to_be_visible(timeout=LONG_MS)
    lab.reload()
    expect(lab.get_by_text("of 1000 repeats")).to_be_visible()
    press(lab, "Cancel")
    expect(lab.get_by_text("What had finished is shown below")).to_be_visible()
    expect(leaderboard(lab)).to_contain_text("Logistic regression")


def test_neither_a_mistake_nor_another_recipe_needs_a_second_upload(lab, tmp_path):
    lab.get_by_role("radio", name="Your cohort").click()
    table = columns(40, measures=2)
    del table["age"]
    upload(lab, write(tmp_path / "t.csv", table))
    expect(lab.get_by_role("combobox", name="Affected means")).to_be_visible()
    choose(lab, "Recipe", "Letters")
    expect(lab.get_by_text("Single letters are classified")).to_be_visible()
    press(lab, "Compare")
    expect(lab.locator(".notice.error")).to_contain_text("choose another recipe")
    for recipe, summary, button, model in (
        ("Recommended", "A few strong models", "Compare", "Nested choice"),
        ("Graphomotor", "Matched pairs", "Compare again", "Sigmoid SVM"),
    ):
        choose(lab, "Recipe", recipe)
        expect(lab.get_by_text(summary)).to_be_visible()
        enter(lab, "Folds", "2")
        enter(lab, "Repeats", "1")
        press(lab, button)
        expect(leaderboard(lab)).to_contain_text(model, timeout=LONG_MS)
        expect(lab.get_by_text("Add a column 'age'")).to_be_visible()
        lab.get_by_text("Try another recipe").click()


def test_adapt_export_import_and_delete(page, public_data, tmp_path):
    page.get_by_role("link", name="Screeners").click()
    page.get_by_role("tab", name="Adapt to your children").click()
    upload(page, shutil.make_archive(tmp_path / "local", "zip", public_data / "data/drotar2020"))
    expect(page.get_by_role("combobox", name="Affected means")).to_be_visible()
    press(page, "Adapt")
    press(page, "Read its card")
    expect(page.get_by_text("Norms from 51 local typical children")).to_be_visible()

    page.get_by_role("tab", name="Export and import").click()
    with page.expect_download() as download:
        press(page, "Export this screener")
    download.value.save_as(tmp_path / "export.zip")
    page.get_by_role("button", name="Delete it").click()
    press(page, "Delete for good")
    expect(page.get_by_role("button", name="Delete it")).to_have_count(0)
    upload(page, {"name": "other.zip", "mimeType": "application/zip", "buffer": b"PK\x03\x04 cut"})
    expect(page.locator(".notice.error")).to_contain_text("damaged")
    upload(page, tmp_path / "export.zip")
    expect(page.get_by_text("Handwriting, adapted is ready")).to_be_visible()
    choose(page, "Screener", "Handwriting, adapted")
    expect(page.get_by_role("button", name="Delete it")).to_be_visible()
