"""Time the dashboard in Chromium, on the browser's own clock.

Playwright is imported on use, since the timed processes import the subjects too.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks.harness.figures import AbsentError, Cost, Run
from benchmarks.harness.inputs import Sitting
from benchmarks.harness.probe import family, peak_mb, read, watching
from neurodx_core import load_screener

if TYPE_CHECKING:
    from playwright.sync_api import Locator, Page

PATIENCE_MS, LONG_WORK_MS = 45_000, 240_000


@dataclass
class Dashboard:
    page: "Page"
    pid: str
    """The server's."""
    start: Cost = field(init=False)
    """From starting the server to its first screen."""

    def timed(
        self, act: Callable[[], object], until: "Locator | None" = None, *, server: bool = True
    ) -> Cost:
        """From a click, key or upload to the last paint that it causes, with the server's peak.

        Give `until` for work that takes more than one run of the page.
        """
        self.settle()
        self.page.evaluate("Object.assign(stopwatch, { acted: 0, heard: 0 })")
        with watching(self.pid) as peaks_mb:
            act()
            if until:
                until.first.wait_for(timeout=LONG_WORK_MS)
            self.settle(server=server)
        if self.page.get_by_test_id("stException").count():
            raise RuntimeError("The page shows an exception.")
        took_ms = self.page.evaluate("stopwatch.acted && stopwatch.painted - stopwatch.acted")
        if not took_ms:
            raise RuntimeError("The browser saw no action.")
        return Cost(took_ms / 1000, max(peaks_mb))

    def settle(self, *, server: bool = False) -> None:
        self.page.wait_for_function("server => stopwatch.settled(server)", arg=server, polling=40)

    def button(self, name: str) -> "Locator":
        return self.page.get_by_role("button", name=name, exact=True).first

    def open(self, screen: str) -> Cost:
        return self.timed(self.page.get_by_role("link", name=screen, exact=True).first.click)

    def enter(self, label: str, text: object) -> Cost:
        box = self.page.get_by_label(label, exact=True)
        self.settle()
        box.fill(str(text))
        return self.timed(lambda: box.press("Enter"))

    def upload(self, *files: Path | str, until: "Locator | None" = None, box: int = 0) -> Cost:
        chooser = self.page.locator("input[type=file]").nth(box)
        return self.timed(lambda: chooser.set_input_files(files), until)

    def download(self, button: "Locator") -> Cost:
        self.settle()
        with self.page.expect_download() as download:
            start = time.perf_counter()
            button.dispatch_event("click")
        download.value.path()
        return Cost(time.perf_counter() - start, peak_mb(self.pid))

    def choose(self, screener: str) -> None:
        from tests.browser.driving import choose

        if screener != "handwriting":  # which a new tab starts with
            title = load_screener(screener).about.title
            self.timed(lambda: choose(self.page, "Screener", title))

    def screen(self, child: Sitting) -> Cost:
        """From the upload to the result, with the details already given."""
        if self.button("Next child").is_enabled():
            self.timed(self.button("Next child").click)
        self.enter("Age", child.age_years)
        if (boy := self.page.get_by_role("radio", name="Boy")).count():
            self.timed(boy.click)
        return self.upload(*child.files, until=self.page.get_by_role("region", name="Result"))


@contextmanager
def dashboard(run: Run, *options: str, home: Path | None = None) -> Iterator[Dashboard]:
    """A new server, with a new data folder unless one is given, open on its first screen."""
    from tests.browser.driving import chromium, running_dashboard

    browser_options()
    folder = run.new_folder()
    environment = {"NEURODX_HOME": str(home or folder / "home")}
    with chromium() as browser:
        # With motion, the tour would start a replay, and its first screen would never settle.
        page = browser.new_page(viewport={"width": 1366, "height": 900}, reduced_motion="reduce")
        page.set_default_timeout(PATIENCE_MS)
        page.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
        start_s = time.time()
        with running_dashboard(folder / "log.txt", *options, environment=environment) as url:
            page.goto(url)
            page.get_by_role("heading").first.wait_for()
            (opened := Dashboard(page, server_pid())).settle(server=True)
            shown_ms = page.evaluate("performance.timeOrigin + stopwatch.painted")
            opened.start = Cost(shown_ms / 1000 - start_s, peak_mb(opened.pid))
            yield opened


def browser_options() -> dict[str, object]:
    from tests.browser import driving

    try:
        return dict(driving.browser_options())
    except FileNotFoundError as error:
        raise AbsentError(f"the dashboard. To time it, {error}.") from error


def server_pid() -> str:
    """The dashboard among the processes that this one started."""
    return next(pid for pid in family() if "neurodx_core\0--port" in read(pid, "cmdline"))
