"""WCAG 2.1 A and AA by axe-core, on every screen and tab, and the main work by keyboard alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import auditor
from tests.browser.driving import choose, ink, verdict

_RINGED = """() => {
    let at = document.activeElement;
    while (at.shadowRoot?.activeElement) at = at.shadowRoot.activeElement;
    for (let n = 0; at && n < 4; n++, at = at.parentElement) {
        const { outlineStyle, outlineWidth } = getComputedStyle(at);
        if (outlineStyle === "solid" && parseFloat(outlineWidth) >= 2) return true;
    }
    return false;
}"""
PANEL = "[role=tabpanel]"


@pytest.fixture
def audit(page):
    return auditor(page)


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def audit_tabs(page, audit, *titles):
    for title in titles or page.get_by_role("tab").all_inner_texts()[1:]:
        press(page, title, "tab")
        audit(page.get_by_role("tabpanel", name=title).get_by_test_id("stElementContainer"), PANEL)


def test_axe_finds_a_fault_within_a_drawing(page, audit):
    press(page, "Try an example")
    page.get_by_label("Replay speed").evaluate("select => select.ariaLabel = null")
    with pytest.raises(AssertionError, match="select-name"):
        audit(verdict(page), ".st-key-result")


def test_a_result_and_its_tabs(page, audit):
    audit(page.get_by_role("button", name="Its evidence"))
    press(page, "Try an example")
    press(page, "Struggling writer")
    audit(page.get_by_text("Further assessment advised"))
    audit_tabs(page, audit)
    for screener, shown, tabs in [
        ("Cursive", "Small box", ["Letters"]),
        ("Serious game", "Scan path", ["Timeline", "Activities"]),
    ]:
        choose(page, "Screener", screener)
        audit(page.get_by_role("button", name=shown), ".st-key-result")
        audit_tabs(page, audit, *tabs)
    press(page, "Save")
    audit(page.get_by_role("button", name="Save as a new child"), "[role=dialog]")
    press(page, "Choose date")
    audit(page.get_by_role("grid"), "[role=dialog]")


def test_the_other_screens(page, audit):
    for link, button, shown in [
        ("Record", "Mouse", "What to say"),
        ("Class", "Try a simulated class", "Unmatched files"),
        ("Children", "Try a simulated caseload", "sim-improving"),
    ]:
        press(page, link, "link")
        audit(page.get_by_role("button", name=button))
        press(page, button)
        audit(page.get_by_text(shown))
    press(page, "Open")
    press(page, "Follow-up", "tab")
    audit(page.get_by_role("img", name="by age"))
    for link in ("Model lab", "Screeners"):
        press(page, link, "link")
        expect(page.get_by_role("heading", name=link)).to_be_visible()
        audit(page.get_by_role("tab"))
    press(page, "Demo", "link")
    audit(page.get_by_role("button", name=re.compile("Pause|Replay")))


def tab_to(page, wanted):
    """Every stop on the way shows that it has the focus."""
    expect(wanted).to_be_visible()
    for _ in range(50):
        page.keyboard.press("Tab")
        assert page.evaluate(_RINGED), page.evaluate("document.activeElement.outerHTML")[:300]
        if wanted.evaluate("each => each.matches(':focus')"):
            return
    pytest.fail(f"Tab does not reach {wanted}")


def test_a_result_by_keyboard_alone(page):
    keys = page.keyboard
    tab_to(page, page.get_by_role("button", name="Try an example"))
    keys.press("Enter")
    tab_to(page, replay := page.get_by_label("Position in the replay"))
    whole = ink(page)
    keys.press("PageDown")
    assert 0 < ink(page) < whole
    expect(replay).to_have_attribute("aria-valuetext", re.compile(r"\d+ of \d+ seconds"))

    tab_to(page, page.locator("summary", has_text="Letter height"))
    keys.press("Enter")
    expect(page.locator("details[open] small")).to_be_visible()

    tab_to(page, page.get_by_role("tab", name="Why this result"))
    keys.press("ArrowRight")
    tab_to(page, page.get_by_role("img", name="by age"))
    keys.press("ArrowRight")
    expect(page.locator(".tip")).to_contain_text(re.compile("Simulated child.*percentile"))

    page.get_by_role("tab", name="Growth chart").press("ArrowRight")
    tab_to(page, signals := page.get_by_role("img", name="over time"))
    drawn = signals.evaluate("canvas => canvas.toDataURL()")
    tab_to(page, page.get_by_role("button", name="Zoom in"))
    keys.press("Enter")
    assert signals.evaluate("canvas => canvas.toDataURL()") != drawn
    tab_to(page, page.get_by_role("button", name="Save as a picture"))
    with page.expect_download() as download:
        keys.press("Enter")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
