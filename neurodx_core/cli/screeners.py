"""`neurodx screeners`: what SCREENER can be."""

from neurodx_core.cli import console
from neurodx_core.errors import NeuroDxError
from neurodx_core.screening.library import load_screener, screener_folders


def screeners() -> None:
    """List the shipped screeners and your own, with their ages and evidence."""
    rows = [("Name", "Looks for", "Ages", "Evidence")]
    for name, folder in screener_folders().items():
        try:
            each = load_screener(folder)
        except NeuroDxError as error:
            console.note(f"{name} cannot be opened: {error}")
        else:
            rows.append((name, each.about.condition, each.about.ages, each.evidence))
    console.show(console.columns(rows))
