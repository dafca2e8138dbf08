"""What the screens call a protocol."""

from neurodx_core.protocols import table
from pages.widgets.common import screeners

_WITHOUT_SCREENER = {"gaze": "Any other gaze", table.NAME: "Table: the columns as they are"}


def task_titles() -> dict[str, str]:
    """By name. A protocol takes the title of the screener that bears its name."""
    offered = screeners().by_name.items()
    titles = {name: each.about.title for name, each in offered if each.about.protocol == name}
    return titles | _WITHOUT_SCREENER
