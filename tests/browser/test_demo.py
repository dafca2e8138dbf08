import math
import re

import pytest
from playwright.sync_api import expect

from neurodx_core.demo import hundred, plain
from neurodx_core.demo.writers import Dials, dialled, handwriting
from neurodx_core.game.fruit import FRUIT
from tests.browser.driving import play_game, running_dashboard, verdict
from tests.browser.pens import PLAYER, press
from tests.demo.filled import contents, fill

JARGON = re.compile(r"AUC|percentile|prevalence|interval|sensitivity|specificity|validated", re.I)
JUDGEMENT = re.compile(r"risk|flag|percentile| than |in 100|assessment|\bmm\b", re.I)


@pytest.fixture(scope="module")
def dashboard(tmp_path_factory):
    """`neurodx --demo`, beside a data folder that it must leave alone."""
    home, log = fill(tmp_path_factory.mktemp("filled")), tmp_path_factory.mktemp("demo") / "log.txt"
    before = contents(home)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NEURODX_HOME", str(home))
        with running_dashboard(log, "--demo") as url:
            patch.undo()
            yield url
    assert "Traceback" not in log.read_text()
    assert contents(home) == before


def settled(page):
    """The step is whole, in plain words and in view. Returns its text."""
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    main = page.get_by_test_id("stMain")
    expect(main).to_contain_text("Presenter")
    page.wait_for_function(
        "main => main.scrollHeight <= main.clientHeight && main.scrollWidth <= main.clientWidth",
        arg=main.element_handle(),
    )
    assert not JARGON.search(main.inner_text())
    return main.inner_text()


def draw_loops(page, count):
    pad = page.get_by_label("Drawing pad")
    pad.hover(position={"x": 100, "y": 260})
    box = pad.bounding_box()
    page.mouse.down()
    for n in range(12 * count + 1):
        turn = n * math.pi / 6
        x, y = 100 + 16 * turn + 50 * math.sin(turn), 200 + 60 * math.cos(turn)
        page.mouse.move(box["x"] + x, box["y"] + y)
    page.mouse.up()


def test_the_whole_tour(page):
    page.set_viewport_size({"width": 1024, "height": 768})
    expect(page.locator(".clock")).to_have_text([re.compile(r"^[1-9]\d* s$")] * 2)
    assert len(set(page.locator(".clock").all_text_contents())) == 1
    expect(page.get_by_text("Simulated", exact=True)).to_have_count(2)
    settled(page)

    press(page, "Next")
    expect(verdict(page)).to_contain_text("Not flagged")
    before = page.locator(".clock").first.inner_text()
    page.get_by_role("slider", name="Speed").press("Home")
    slow = dialled(Dials(speed=0.4))
    expect(verdict(page)).to_contain_text("Further assessment advised")
    expect(verdict(page)).to_contain_text(plain.chance(slow, slow.risk)[0])
    expect(page.locator(".clock").first).not_to_have_text(before)
    assert "Slower than nearly all" in settled(page)

    page.get_by_test_id("stSliderThumbValue").first.click(force=True)
    expect(page.get_by_role("slider", name="Age")).not_to_be_focused()
    page.keyboard.press("PageDown")
    expect(page.get_by_label("Drawing pad")).to_be_visible()
    page.reload()
    expect(page.get_by_label("Drawing pad")).to_be_visible()
    settled(page)
    kept = page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    draw_loops(page, 3)
    press(page, "Done")
    expect(page.get_by_label("Measures")).to_contain_text("3 loops")
    expect(page.get_by_role("img", name="Your drawing")).to_be_visible()
    assert not JUDGEMENT.search(settled(page) + page.locator("figure").inner_text())
    assert page.evaluate("JSON.stringify([localStorage, sessionStorage])") == kept

    press(page, "Next")
    expect(page.locator(".crowd img")).to_have_count(100)
    press(page, "Back")
    expect(page.get_by_role("button", name="Done")).to_be_disabled()
    expect(page.get_by_label("Measures")).to_have_count(0)
    page.get_by_role("radio", name="Play the game").click()
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()

    press(page, "Next")
    for label, setting in hundred.SETTINGS.items():
        page.get_by_role("radio", name=label).click()
        counts = hundred.hundred(handwriting(), setting)
        expect(page.get_by_text(f"{counts.falsely_flagged} falsely flagged")).to_be_visible()
        assert f"{counts.missed} missed" in settled(page)

    press(page, "Next")
    expect(page.get_by_label("The class").get_by_role("listitem")).to_have_count(24)
    assert "Simulated class" in settled(page)
    page.get_by_role("radio", name="One child").click()
    expect(verdict(page)).to_contain_text("Simulated child and figures")
    expect(page.get_by_role("img", name="Scan path")).to_be_visible()
    settled(page)
    press(page, "Start over")
    expect(page.get_by_role("img", name="Step 1 of 5")).to_be_visible()


def test_a_volunteers_game_ends_in_measures_and_leaves_nothing(page):
    page.clock.install()
    for step in (2, 3):
        press(page, "Next")
        expect(page.get_by_role("img", name=f"Step {step} of 5")).to_be_visible()
    page.get_by_role("radio", name="Play the game").click()
    field = page.locator(".field")
    field.evaluate(PLAYER, [list(FRUIT), None])
    kept = page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    play_game(page, "over")
    expect(page.get_by_label("Measures")).to_contain_text(re.compile(r"(\d+) of \1 fruit caught"))
    expect(page.get_by_label("Measures")).to_contain_text("0.40 seconds for a usual catch")
    assert not JUDGEMENT.search(page.get_by_test_id("stMain").inner_text())
    assert page.evaluate("JSON.stringify([localStorage, sessionStorage])") == kept
    press(page, "Another go")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    expect(page.get_by_label("Measures")).to_have_count(0)


def test_nothing_stored_is_offered_and_nothing_can_be_saved(page, dashboard):
    page.get_by_role("link", name="Screen a child").click()
    expect(page.get_by_role("link", name="Children")).to_have_count(0)
    press(page, "Try an example")
    expect(page.get_by_role("button", name="Reports")).to_be_visible()
    expect(page.get_by_role("button", name="Save")).to_have_count(0)
    page.get_by_role("combobox", name="Screener").first.click()
    expect(page.get_by_role("option", name="Reading")).to_be_visible()
    expect(page.get_by_role("option", name="Our own")).to_have_count(0)

    page.keyboard.press("Escape")
    page.get_by_role("link", name="Model lab").click()
    page.get_by_role("radio", name="Your cohort").click()
    expect(page.get_by_role("button", name="Compare")).to_be_visible()
    expect(page.get_by_role("radio", name="Saved children")).to_have_count(0)

    page.goto(f"{dashboard}/children")
    expect(page.get_by_text("Two children, one task")).to_be_visible()
    expect(page.get_by_text("K-17")).to_have_count(0)
