"""Where the dashboard and the shipped screeners are, in a checkout or an installed wheel."""

import os
import re
from pathlib import Path

from platformdirs import user_data_path

from neurodx_core.errors import NeuroDxError
from neurodx_core.teams import acting_team

_PACKAGE = Path(__file__).resolve().parent
# An editable install also holds a copy, which goes stale, so the checkout comes first.
ROOT = (
    _PACKAGE.parent if (_PACKAGE.parent / "models" / "handwriting").is_dir() else _PACKAGE / "app"
)
MODELS = ROOT / "models"
APP = ROOT / "app.py"
COMPARISONS = MODELS / "comparisons"
DATABASE_URL = "NEURODX_DATABASE_URL"
DEMO = "NEURODX_DEMO"
"""The environment variable that `neurodx --demo` sets to 1. Worker processes inherit it."""


def in_demo() -> bool:
    """Whether the user's data folder is out of reach."""
    return os.environ.get(DEMO) == "1"


def user_screeners() -> Path:
    """In the user's data folder, or on a shared server, in their team's.

    Every path into that folder comes from here, so a demonstration is refused them all, and so is
    code that works for no team on a shared server.
    """
    _refuse_in_demo()
    team = acting_team()
    return (team_folder(team) if team else _home()) / "screeners"


def team_folder(team: str) -> Path:
    return _home() / "teams" / team


def of_another_team(path: Path) -> bool:
    """For a name that may have come from an upload."""
    if in_demo() or (team := acting_team()) is None:
        return False
    own, target = team_folder(team).resolve(), Path(os.path.realpath(path))
    return target.is_relative_to(own.parent) and not target.is_relative_to(own)


def is_reserved(name: str) -> bool:
    """Whether Windows allows no file or folder of this name.

    >>> is_reserved("NUL.txt"), is_reserved("null.txt")
    (True, False)
    """
    return bool(re.match(r"(con|prn|aux|nul|(com|lpt)\d) *(\.|$)", name, re.IGNORECASE))


def _home() -> Path:
    return Path(os.environ.get("NEURODX_HOME") or user_data_path("NeuroDx", False))


def _refuse_in_demo() -> None:
    if in_demo():
        raise NeuroDxError(
            "A demonstration stores nothing, and opens nothing that is stored. "
            "Start NeuroDx without --demo."
        )
