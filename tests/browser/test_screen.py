from playwright.sync_api import expect

from neurodx_core import screen
from neurodx_core.screening import wording
from tests.browser.driving import enter, ink, upload, verdict

CHILD = "data/drotar2020/svc/u00114s00001_hw00001.svc"


def test_a_real_child_from_upload_to_risk(page, public_data):
    upload(page, public_data / CHILD)
    expect(page.get_by_text("Now give the child's age")).to_be_visible()
    enter(page, "Age", "10y6m")
    result = screen("handwriting", public_data / CHILD, age=10.5)
    expect(verdict(page)).to_contain_text(wording.risk_sentence(result, result.risk))
    expect(verdict(page)).to_contain_text("Further assessment advised")
    expect(verdict(page)).not_to_contain_text("Simulated")
    for reading in result.headline:
        row = page.locator(".profile:not(.explained) tr", has_text=reading.measure.label).first
        expect(row).to_contain_text(wording.quantity(reading))
        expect(row).to_contain_text(wording.ordinal(reading.percentile.value))

    (drawn,) = result.analysis.pages
    label = f"{drawn.used.size} strokes, {drawn.used.sum()} of them measured"
    expect(page.locator("[data-test-script-state=notRunning]")).to_be_attached()
    expect(page.get_by_role("img", name=label)).to_have_count(1)
    expect(page.locator(".st-key-result").get_by_role("img", name=label)).to_be_visible()
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    whole = ink(page)
    page.get_by_label("Position in the replay").fill("20")
    assert 0 < ink(page) < whole
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()

    page.get_by_role("radio", name="Referred").click()
    expect(verdict(page)).to_contain_text("Among referred children")
    enter(page, "Prevalence there (%)", "20")
    result = screen(
        "handwriting", public_data / CHILD, age=10.5, setting="referred", prevalence=0.2
    )
    expect(verdict(page)).to_contain_text(wording.risk_sentence(result, result.risk))

    for tab, content in {
        "Growth chart": "5th to 95th percentile",
        "Signals": "Gaps are pen lifts",
        "All measures": "Chance alone marks",
        "Data quality": "assumed 200 units",
    }.items():
        page.get_by_role("tab", name=tab).click()
        expect(page.get_by_text(content)).to_be_visible()


def test_an_example_is_one_click_away_and_its_file_reads_back(page, tmp_path):
    page.get_by_role("button", name="Try an example").click()
    expect(verdict(page)).to_contain_text("Simulated child")
    sentence, age = (
        verdict(page).locator(".lead").inner_text(),
        page.get_by_label("Age", exact=True),
    )
    years = age.input_value()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download this child's file").click()
    download.value.save_as(tmp_path / "renamed.csv")

    upload(page, tmp_path / "renamed.csv")
    expect(page.get_by_text("Now give the child's age")).to_be_visible()
    expect(age).to_have_value("")
    enter(page, "Age", years)
    expect(verdict(page)).to_contain_text(sentence)
    expect(verdict(page)).to_contain_text("Simulated child")


def test_the_result_outlasts_a_look_at_the_card(page):
    page.get_by_role("button", name="Try an example").click()
    sentence = verdict(page).locator(".lead").inner_text()
    page.get_by_role("link", name="Screeners").click()
    for content in ("doi:10.1038/s41598-020-78611-9", "Held-out batches (", "Perfect calibration"):
        expect(page.get_by_text(content)).to_be_visible()
    page.get_by_role("link", name="Screen a child").click()
    expect(verdict(page)).to_contain_text(sentence)
    enter(page, "Age", "6")
    expect(verdict(page)).to_contain_text("covers ages 8 to 15")
    page.get_by_role("button", name="Next child").click()
    expect(page.get_by_role("button", name="Try an example")).to_be_visible()


def test_an_age_never_carries_over_to_the_next_file(page, public_data):
    upload(page, public_data / CHILD)
    enter(page, "Age", "15")
    expect(verdict(page)).to_be_visible()
    upload(page, public_data / CHILD.replace("114", "150"))
    expect(page.locator(".notice.error")).to_contain_text("2 were given")
    page.get_by_role("button", name="Remove u00114").click()
    expect(page.get_by_text("Now give the child's age")).to_be_visible()


def test_a_bad_file_is_named_as_text(page):
    name = "![a](b) **c**.svc"
    upload(page, {"name": name, "mimeType": "text/plain", "buffer": b"5\n1 2 3 1 0 0 9\n"})
    expect(page.locator(".notice.error")).to_contain_text(name)
    expect(page.locator(".notice.error")).to_contain_text("cut off")


def test_a_file_of_another_kind_leads_to_its_screener(page, public_data):
    upload(page, public_data / "data/benfatto2016/111RP1/A1R.txt")
    page.get_by_role("button", name="Reading", exact=True).click()
    enter(page, "Age", "9.5")
    expect(verdict(page)).to_contain_text("the norms hold for one setup only")
    page.get_by_role("button", name="Adapt the screener").click()
    expect(page.get_by_role("tab", name="Adapt", selected=True)).to_be_visible()


def test_another_scale_is_asked_for(page, public_data):
    count, *rows = (public_data / CHILD).read_text().splitlines()
    doubled = [
        f"{2 * int(x)} {2 * int(y)} {rest}" for x, y, rest in (r.split(" ", 2) for r in rows)
    ]
    data = "\n".join([count, *doubled]).encode()
    upload(page, {"name": "fine.svc", "mimeType": "text/plain", "buffer": data})
    enter(page, "Age", "10.5")
    expect(verdict(page)).to_contain_text("units per millimetre")
    enter(page, "Units per millimetre", "400")
    page.get_by_role("button", name="Use these answers").click()
    result = screen("handwriting", public_data / CHILD, age=10.5)
    expect(verdict(page)).to_contain_text(wording.risk_sentence(result, result.risk))
