"""WCAG 2.1 A and AA, by axe-core."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
STREAMLITS_OWN = {"label-content-name-mismatch": "button[aria-label=year]"}  # in a calendar
"""By rule, the selector of Streamlit's markup that breaks it and that no option or style mends."""

_VIOLATIONS = """async ([within, excused]) => {
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"];
    const options = { runOnly: tags, resultTypes: ["violations"], elementRef: true };
    const { violations } = await axe.run(within, options);
    return violations.flatMap(({ id, nodes }) => nodes
        .filter(({ element }) => !(id in excused && element.matches(excused[id])))
        .map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}"""
_AT_REST = """() => document.querySelector("[data-test-script-state=notRunning]")
    && !document.querySelector("[data-stale=true], [data-testid=stSkeleton]")
    && document.getAnimations().every(each => each.playState !== "running")"""


def auditor(page):
    """A function that waits for something to show, and then finds no violation."""
    if not AXE.is_file():
        pytest.skip("install axe-core with the npm command in .ci/run")
    page.evaluate(AXE.read_text("utf-8"))

    def audit(shown, within="html"):
        expect(shown.first).to_be_visible()
        page.wait_for_function(_AT_REST)
        violations = page.evaluate(_VIOLATIONS, [within, STREAMLITS_OWN])
        assert not violations, violations

    return audit
