"""Ten users of five teams screen and save children at once, while an eleventh compares models.

Each user has a Chromium context and simulated children of their own. Every result is checked
against the Python API's, and every team's list and audit trail against what its users saved.
"""

import asyncio
import os
import re
import time
from dataclasses import replace
from typing import Any, NamedTuple
from unittest.mock import patch

from playwright.async_api import Browser, Page, async_playwright, expect

from benchmarks.harness.browser import PATIENCE_MS, browser_options, server_pid
from benchmarks.harness.figures import Cost, Figure, Figures, Run, median
from benchmarks.harness.probe import peak_mb
from neurodx_core import File
from neurodx_core.store import Store, trail
from neurodx_core.teams import Member, acting_as
from tests.browser.signing_in import shared_dashboard
from tests.store.sittings import everything, sitting

TITLE, HEADS = "A shared server", ("Upload to result",)

USERS = [Member(f"clinician-{n}@example.org", f"team-{n % 5}") for n in range(10)]
RESEARCHER = Member("researcher@example.org", "research")
AGE_YEARS = 10.5


class Case(NamedTuple):
    code: str
    file: File
    measures: object


def case(user: int, turn: int) -> Case:
    result, [file] = sitting(f"u{user}-c{turn}", 100 * user + turn, AGE_YEARS)
    code = result.child.code
    return Case(code, replace(file, name=f"{code}.csv"), result.to_dict()["measures"])


async def press(page: Page, name: str) -> None:
    await page.get_by_role("button", name=name, exact=True).first.click()


async def signed_in(browser: Browser, url: str, member: Member) -> Page:
    page = await browser.new_page(viewport={"width": 1366, "height": 900}, reduced_motion="reduce")
    page.set_default_timeout(2 * PATIENCE_MS)
    await page.route("https://**", lambda route: route.abort())
    await page.goto(url)
    await press(page, "Sign in")
    await press(page, member.who)
    await page.get_by_role("button", name="Try an example").wait_for()
    await page.unroute("https://**")
    return page


async def screen(page: Page, child: Case) -> Cost:
    """From the upload to the result. The child is then saved."""
    for label, text in {"Age": str(AGE_YEARS), "Child's code": child.code}.items():
        await page.get_by_label(label, exact=True).fill(text)
        await page.get_by_label(label, exact=True).press("Enter")
    start = time.perf_counter()
    await page.locator("input[type=file]").set_input_files(
        {"name": child.file.name, "mimeType": "text/csv", "buffer": child.file.data}
    )
    await page.get_by_role("region", name="Result").first.wait_for()
    seconds = time.perf_counter() - start
    await press(page, "Save")
    await press(page, "Save as a new child")
    await page.get_by_role("button", name="Saved", exact=True).wait_for()
    await press(page, "Next child")
    await page.get_by_role("button", name="Try an example").wait_for()
    return Cost(seconds, peak_mb(server_pid()))


async def start_comparison(page: Page) -> None:
    await page.get_by_role("link", name="Model lab").click()
    await page.get_by_role("radio", name="A simulated cohort").click()
    repeats = page.get_by_label("Repeats", exact=True)
    await repeats.fill("1000")
    await repeats.press("Enter")
    await press(page, "Compare")
    await page.get_by_role("table", name="Leaderboard").wait_for()


async def listed(page: Page) -> set[str]:
    await page.get_by_role("link", name="Children").click()
    await press(page, "Back to the list")
    await expect(page.locator(".ndx.case")).to_have_count(4)
    return set(re.findall(r"u\d+-c\d", await page.get_by_test_id("stMain").inner_text()))


async def use(url: str, options: dict[str, Any], cases: list[list[Case]]) -> dict[str, list[Cost]]:
    expect.set_options(timeout=2 * PATIENCE_MS)
    async with async_playwright() as driver:
        browser = await driver.chromium.launch(**options)
        pages = [await signed_in(browser, url, each) for each in USERS]
        users = list(zip(pages, cases, strict=True))
        alone = [await screen(page, own[0]) for page, own in users]
        await start_comparison(lab := await signed_in(browser, url, RESEARCHER))
        together = await asyncio.gather(*(screen(page, own[1]) for page, own in users))
        if not await lab.get_by_role("button", name="Cancel").count():
            raise RuntimeError("The comparison ended before the users did.")
        await press(lab, "Cancel")
        for member, page in zip(USERS, pages, strict=True):
            assert await listed(page) == of_team(member, cases).keys()
        for page in (*pages, lab):
            assert not await page.get_by_test_id("stException").count()
    return {"One user at a time": alone, "Ten at once, during a comparison": together}


def of_team(member: Member, cases: list[list[Case]]) -> dict[str, tuple[Member, Case]]:
    users = zip(USERS, cases, strict=True)
    return {c.code: (user, c) for user, own in users if user.team == member.team for c in own}


def check_saved(member: Member, cases: list[list[Case]]) -> None:
    with acting_as(member):
        held, expected = everything(store := Store.of_user()), of_team(member, cases)
        with store.database.reading() as connection:
            savers = {e.code: e.who for e in trail.entries(connection) if e.action == "changed"}
    assert savers == {code: user.who for code, (user, _) in expected.items()}
    assert held.keys() == expected.keys()
    for code, (_, child) in expected.items():
        [(_, _, [file], [(*_, result)])] = held[code][2]
        assert (file.data, result["measures"]) == (child.file.data, child.measures)


def measured(run: Run) -> Figures:
    options, folder = browser_options(), run.new_folder()
    cases = [[case(user, turn) for turn in range(2)] for user in range(len(USERS))]
    with shared_dashboard(folder, dict([*USERS, RESEARCHER])) as (url, environment):
        timings = asyncio.run(use(url, options, cases))
    with patch.dict(os.environ, environment):
        for member in USERS[:5]:
            check_saved(member, cases)
    log = (folder / "log.txt").read_text()
    assert not re.search("Traceback|Uncaught|Error", log), log
    for load, costs in timings.items():
        yield Figure((load,), "Median", median(costs))
        yield Figure((load,), "Worst", max(costs))


PARTS = (measured,)
