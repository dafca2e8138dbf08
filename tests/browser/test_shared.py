"""One server, two teams. The tests run in order: the first visits find the server fresh."""

import json
import sys
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from neurodx_core import install, load_screener
from neurodx_core.cli import main
from neurodx_core.screening.filing import Filing
from neurodx_core.store import Store
from neurodx_core.teams import MEMBERS, Member, acting_as
from tests.browser.axe import auditor
from tests.browser.driving import enter, free_port, running, upload, verdict
from tests.browser.signing_in import shared_dashboard, sign_in
from tests.sharing.clinic import write_members
from tests.store.sittings import page as written
from tests.store.sittings import sitting

THERAPIST, NURSE, VISITOR = (f"{each}@example.org" for each in ("therapist", "nurse", "visitor"))
TEAMS = {THERAPIST: "north", NURSE: "south"}
CODE = "north-17"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shared")
    with (
        shared_dashboard(folder, TEAMS, [VISITOR]) as (url, environment),
        pytest.MonkeyPatch.context() as patch,
    ):
        screener, arguments = load_screener("handwriting"), sitting(CODE)
        for name, value in environment.items():
            patch.setenv(name, value)
        with acting_as(Member(THERAPIST, "north")):
            Store.of_user().save(*arguments, Filing("A name"))
            install(screener)
        yield url, Path(environment[MEMBERS])
    log = (folder / "log.txt").read_text()
    assert [each for each in ("Traceback", "Uncaught", CODE) if each in log] == []


@pytest.fixture(scope="module")
def visit(browser, server):
    """Opens a path in that user's own browser, which signs in on first use."""
    pages = {}

    def open_as(address, path=None):
        if address not in pages:
            pages[address] = browser.new_context(viewport={"width": 1366, "height": 900}).new_page()
            if address:
                pages[address].goto(server[0])
                sign_in(pages[address], address)
        if path is not None:
            pages[address].goto(f"{server[0]}/{path}")
        return pages[address]

    return open_as


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def shows_only(page, words):
    expect(page.get_by_text(words)).to_be_visible()
    assert (
        page.get_by_role("link", name="Children").count() == page.get_by_role("dialog").count() == 0
    )
    assert CODE not in page.content()


def test_a_signed_out_visitor_gets_nothing_from_a_deep_link(visit):
    shows_only(visit(None, "children"), "Welcome to NeuroDx")


def test_a_user_who_is_not_listed_gets_nothing(visit):
    shows_only(visit(VISITOR, "children"), f"{VISITOR} is not on this server's list")


@pytest.mark.parametrize(
    ("address", "button"), [(None, "Sign in"), (VISITOR, "Sign out"), (NURSE, "Sign out")]
)
def test_the_door_and_the_account_are_accessible(visit, address, button):
    page = visit(address, "account")
    auditor(page)(page.get_by_role("button", name=button))


def test_another_team_sees_no_child_screener_or_run(visit):
    expect(visit(NURSE, "children").get_by_text("No child is saved yet")).to_be_visible()
    own = visit(THERAPIST, "screeners?adapting=1")
    table = b"child,age,speed\na,9,1\nb,10,2\nc,11,3\n"
    upload(own, {"name": "few.csv", "mimeType": "text/csv", "buffer": table})
    press(own, "Adapt")
    expect(own.get_by_text("That did not work")).to_be_visible()
    link = own.url.rpartition("/")[2]
    assert link.startswith("screeners?adapting=")
    expect(visit(THERAPIST, link).get_by_text("That did not work")).to_be_visible()
    other = visit(NURSE, link)
    expect(other.get_by_label("Name of the new screener")).to_be_visible()
    for page, count in {other: 1, own: 2}.items():
        page.get_by_role("combobox", name="Screener").click()
        expect(page.get_by_role("option", name="Handwriting")).to_have_count(count)
    assert other.get_by_text("That did not work").count() == 0


def test_a_copied_download_link_works_for_nobody_else(visit, server, capsys):
    others = [visit(each) for each in (None, VISITOR, NURSE)]
    page = visit(THERAPIST, "children")
    press(page, "Open")
    expect(verdict(page)).to_be_visible()
    with page.expect_download() as started:
        press(page, "Export")
    with zipfile.ZipFile(started.value.path()) as archive:
        assert json.loads(archive.read("child.json"))["code"] == CODE
    link = started.value.url
    assert [each.request.get(link).status for each in (*others, page)] == [403, 403, 403, 200]
    press(page, "Reports")
    with page.expect_download():
        page.get_by_test_id("stPopoverBody").get_by_role("button").first.click()

    assert main(["--team", "north", "audit", "--json", "--child", CODE]) == 0
    trail = json.loads(capsys.readouterr().out)
    actions = ("changed", "viewed", "exported", "exported")
    assert [(each["who"], each["action"]) for each in trail] == [(THERAPIST, e) for e in actions]


def test_a_move_or_a_removal_holds_at_the_next_click(visit, server):
    page = visit(THERAPIST, "")
    upload(page, {"name": "page.csv", "mimeType": "text/csv", "buffer": written(2).data})
    expect(page.get_by_text("Now give the child's age")).to_be_visible()
    enter(page, "Age", "10.5")
    expect(verdict(page)).to_be_visible()
    write_members(server[1], TEAMS | {THERAPIST: "south"})
    page.get_by_role("radio", name="Referred").click()
    expect(page.get_by_role("button", name="Try an example")).to_be_visible()
    write_members(server[1], {NURSE: "south"})
    page.get_by_role("link", name="Children").click()
    shows_only(page, "is not on this server's list")


def test_signing_out_closes_the_door(visit):
    page = visit(NURSE, "account")
    expect(page.get_by_text(f"Signed in as {NURSE}, in the team south")).to_be_visible()
    page.route("https://**", lambda route: route.abort())
    press(page, "Sign out")
    page.wait_for_url("**/end_session*")
    shows_only(visit(NURSE, "children"), "Welcome to NeuroDx")


@pytest.mark.skipif(sys.platform != "linux", reason="needs 127.0.0.2")
def test_streamlit_run_on_another_address_only_says_what_to_set_up(browser, tmp_path, monkeypatch):
    for name in (MEMBERS, "NEURODX_SIGN_IN"):
        monkeypatch.delenv(name, raising=False)
    host, port = "127.0.0.2", free_port()
    command = [sys.executable, "-m", "streamlit", "run", "app.py"]
    command += [f"--server.address={host}", f"--server.port={port}"]
    with running(command, port, tmp_path / "log", host=host) as url, browser.new_page() as page:
        assert page.goto(f"{url}/children").status == 403
        shows_only(page, "To share it, set NEURODX_SIGN_IN")
        assert page.request.get(url, headers={"Host": "localhost"}).status == 403
