import json
import zipfile
from datetime import date, timedelta

from playwright.sync_api import expect

from neurodx_core.screening.filing import Filing
from tests.browser.driving import enter, upload, verdict
from tests.store.sittings import page as written

CODE, NAME = "*k_1*", "Zoë <b>[x](y)</b>"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).click()
    return download.value.path()


def screen_page(page, age):
    file = written(age=age)
    upload(page, {"name": file.name, "mimeType": "text/csv", "buffer": file.data})
    expect(page.get_by_text("Now give the child's age")).to_be_visible()
    enter(page, "Age", str(age))
    expect(verdict(page)).to_contain_text("not a diagnosis")


def test_a_child_from_the_first_save_to_erasure(page, store):
    screen_page(page, 10.5)
    press(page, "Save")
    for label, text in {"Code": CODE, "Name": NAME, "Paper test": "BHK", "Score": "27"}.items():
        enter(page, label, text)
    assert store.find(CODE) is None
    press(page, "Save as a new child")
    press(page, "Saved")
    press(page, "Open this child")
    expect(page.get_by_role("heading", name=f"{CODE} {NAME}")).to_be_visible()
    expect(page.get_by_text("BHK: 27")).to_be_visible()

    press(page, "Add a follow-up")
    expect(page.get_by_label("Child's code")).to_have_value(CODE)
    screen_page(page, 11.5)
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_contain_text("Is this the right child?")
    press(page, "Save anyway")
    expect(page.get_by_role("button", name="Saved")).to_be_visible()
    page.get_by_role("link", name="Children").click()
    page.get_by_role("tab", name="Follow-up").click()
    expect(page.get_by_text("The dates and the ages disagree")).to_be_visible()
    store.annotate(store.find(CODE).assessments[0].id, Filing("", date.today() - timedelta(365)))
    page.get_by_role("tab", name="Assessments").click()
    expect(verdict(page)).to_be_visible()
    page.get_by_role("tab", name="Follow-up").click()
    expect(page.get_by_text("no change can be called reliable")).to_be_visible()
    expect(page.get_by_role("img", name="strokes")).to_have_count(2)
    with zipfile.ZipFile(downloaded(page, "Export")) as archive:
        assert len(json.loads(archive.read("child.json"))["assessments"]) == 2

    press(page, "Erase")
    enter(page, "Type the child's code to confirm", CODE)
    press(page, "Erase for good")
    expect(page.get_by_text("No child is saved yet")).to_be_visible()
    assert CODE.encode() not in store.database.path.read_bytes()


def test_the_simulated_caseload_stays_apart(page, store):
    page.get_by_role("link", name="Children").click()
    press(page, "Simulated caseload")
    enter(page, "Search", "IMPRÖV")
    expect(page.locator(".ndx.case")).to_have_count(1)
    press(page, "Open")
    expect(verdict(page)).to_contain_text("Simulated child")
    press(page, "Score again")
    enter(page, "Age on that day", "5")
    press(page, "Score and keep both")
    expect(verdict(page)).to_contain_text("withheld")
    press(page, "Show real children")
    expect(page.get_by_role("button", name="Backup")).to_be_visible()
    assert store.find("sim-improving") is None
