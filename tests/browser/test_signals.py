from playwright.sync_api import expect

from neurodx_core import load_screener, screen
from neurodx_core.screening import wording
from neurodx_core.simulate import EXAMPLES
from tests.browser.driving import choose, enter, upload, verdict


def uploads(*files):
    return [{"name": each.name, "mimeType": "text/csv", "buffer": each.data} for each in files]


def test_game_gaze_and_heart_files_give_one_risk(page):
    screener, example = load_screener("serious-game"), EXAMPLES["serious-game"][1]
    files = example.simulate(screener.protocol).files
    expected = screen(screener, files, age=example.age_years)
    choose(page, "Screener", "Serious game")
    expect(page.get_by_text("Drop any of the game, gaze and heart files")).to_be_visible()
    upload(page, *uploads(*files[::-1]))
    enter(page, "Age", f"{example.age_years}")
    expect(verdict(page)).to_contain_text(wording.risk_sentence(expected, expected.risk))
    expect(verdict(page)).to_contain_text("The risk rests on the game, gaze and heart rate.")
    lead = expected.headline[0]
    row = page.get_by_role("row", name=lead.measure.label).first
    expect(row).to_contain_text(wording.ordinal(lead.percentile.value))
    expect(page.locator("canvas[role=img]")).to_be_visible()

    page.get_by_role("tab", name="Timeline").click()
    expect(page.get_by_role("img", name="Timeline: Score, Gaze")).to_be_visible()
    enter(page, "Add to the gaze clock (s)", "5000")
    expect(verdict(page)).to_contain_text("withheld")
    enter(page, "Add to the gaze clock (s)", "0")
    expect(verdict(page)).to_contain_text(wording.risk_sentence(expected, expected.risk))


def test_attention_is_for_boys_and_says_that_it_is_weak(page, public_data):
    choose(page, "Screener", "Attention")
    expect(page.get_by_text("For boys aged")).to_be_visible()
    upload(page, *sorted(public_data.glob("data/ds002424/events/sub-01_*")))
    enter(page, "Age", "10.77")
    expect(verdict(page)).to_contain_text("Give the child's sex")
    page.get_by_role("radio", name="Girl").click()
    expect(verdict(page)).to_contain_text("validated for girls")
    page.get_by_role("radio", name="Boy").click()
    page.get_by_text("Same task and setup").click()
    expect(verdict(page)).to_contain_text("boys with this result have")
    expect(verdict(page)).to_contain_text("This screener is weak")
