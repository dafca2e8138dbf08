from playwright.sync_api import expect

from neurodx_core.simulate import EXAMPLES
from tests.browser.driving import choose, enter, upload, verdict

JACK = "formats/pen/bdalab/jack_18-07-2014_M_0006_Doe_12-10-2020.svc"


def test_six_drawings_in_any_order_and_a_correction(page):
    files = EXAMPLES["drawings"][0].simulate("drawings").files[::-1]
    choose(page, "Screener", "Drawings")
    expect(page.get_by_text("Drop the pen-tablet files (in any order)")).to_be_visible()
    named = [
        {"name": f"p{n}.csv", "mimeType": "text/csv", "buffer": each.data}
        for n, each in enumerate(files)
    ]
    upload(page, *named)
    enter(page, "Age", "9")
    expect(verdict(page)).to_contain_text("This risk is simulated")
    page.get_by_role("button", name="Labyrinth").click()
    expect(page.get_by_role("img", name="Labyrinth")).to_be_visible()
    expect(page.get_by_role("checkbox", name="Corner")).to_be_checked()

    page.get_by_text("Is a page recognised wrongly?").click()
    expect(page.get_by_text("Taken as: Loops")).to_be_visible()
    choose(page, "Which page is this file?", "Oval")
    expect(verdict(page)).to_contain_text("withheld")
    choose(page, "Which page is this file?", "Recognise it")
    expect(verdict(page)).to_contain_text("This risk is simulated")


def test_cursive_l_leads_with_speed_and_shows_each_letter(page):
    choose(page, "Screener", "Cursive l")
    expect(page.get_by_text("For children aged 15 to 17")).to_be_visible()
    page.get_by_role("button", name="Try an example").click()
    expect(verdict(page).locator(".lead")).to_contain_text("percentile of 20 typical peers")
    expect(verdict(page)).to_contain_text("from published group means, not validated")
    page.get_by_role("tab", name="Letters").click()
    expect(page.locator(".letters").first.get_by_text("Measured")).to_have_count(19)
    page.get_by_role("link", name="Screeners").click()
    expect(page.get_by_text("30.8 (SD 4.5)")).to_be_visible()


def test_loops_and_a_scribble_get_a_picture_and_no_risk(page, public_data):
    upload(page, public_data / JACK)
    enter(page, "Age", "16")
    for screener, legend in {"Cursive l": "Not part of a chain", "Drawings": "Scribble"}.items():
        choose(page, "Screener", screener)
        expect(page.get_by_role("checkbox", name=legend)).to_be_checked()
        expect(verdict(page)).to_contain_text("scribble")
        expect(verdict(page)).to_contain_text("withheld")
