"""The files and the child's details, which last until the next child."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from datetime import date
from typing import TYPE_CHECKING
from uuid import UUID, uuid4

import streamlit as st

from neurodx_core import Device, File, NeuroDxError, Screener
from neurodx_core.charts import fragments
from neurodx_core.children import Child, Sex, age_on
from neurodx_core.protocols import Analysis, Protocol
from neurodx_core.readers.values import parse_age
from neurodx_core.screening.analysing import analyse
from neurodx_core.simulate import Example
from neurodx_core.teams import is_shared
from pages.widgets.common import show_error
from pages.widgets.device_settings import device_details as device_details

if TYPE_CHECKING:
    from neurodx_core.readers.rosters import Pupil

_EARLIEST = date(1950, 1, 1)
_SEXES: dict[Sex, str] = {"M": "Boy", "F": "Girl"}
_BLANK = {"age": "", "code": "", "born": None, "sex": None}


@dataclass
class Sitting:
    """What the screen holds. It lives in this browser session's memory, and nowhere else."""

    files: tuple[File, ...] = ()
    example: Example | None = None
    uploader: int = 0
    """A new number empties the upload box."""
    uploads: tuple[str, ...] = ()
    """The ids that the files have in that box."""
    token: UUID = field(default_factory=uuid4)
    """For the keys of widgets that must not outlast these files."""
    tasks: dict[str, dict[str, str]] = field(default_factory=dict)
    """By protocol, the user's corrections of which page a file is."""
    offsets_s: dict[str, float] = field(default_factory=dict)
    """By signal, the user's corrections of its clock."""
    analysed: dict[Hashable, Analysis] = field(default_factory=dict)
    saved_as: str = ""
    """The id of the assessment, once the user has saved these files."""
    pupil: "Pupil | None" = None
    """Whose these files are, if they came from a class."""

    def settings(self, screener: Screener, device: Device) -> tuple[Device, dict[str, str]]:
        """How the files are read: the device with its clocks, and the corrected pages."""
        device = Device() if self.example else device
        device = replace(
            device,
            gaze_offset_s=device.gaze_offset_s + self.offsets_s.get("gaze", 0),
            heart_offset_s=device.heart_offset_s + self.offsets_s.get("heart", 0),
        )
        return device, self.tasks.get(screener.about.protocol, {})

    def analysis(self, screener: Screener, device: Device) -> Analysis:
        device, tasks = self.settings(screener, device)
        key = (screener.protocol, device, *tasks.items())
        if key not in self.analysed:
            self.analysed = {key: analyse(screener.protocol, self.files, device, tasks)}
        return self.analysed[key]


def sitting() -> Sitting:
    current: Sitting = st.session_state.setdefault("sitting", Sitting())
    return current


def next_child() -> None:
    st.session_state.update(_BLANK, sitting=Sitting(uploader=sitting().uploader + 1))


def wanted(protocol: Protocol) -> str:
    """The files to give, in a few words."""
    if "pen" in protocol.signals:
        return "the pen-tablet files (in any order)" if protocol.tasks else "the pen-tablet file"
    if protocol.signals == ("gaze",):
        return "the gaze file (and the picture and its areas, if you have them)"
    if protocol.signals == ("game",):
        return "the game's logs (or one row of scores)"
    if protocol.signals:
        *most, last = protocol.signals
        return f"any of the {', '.join(most)} and {last} files (or one row of measures)"
    return "a table with the child's row of measures"


def upload_box(screener: Screener) -> None:
    key = f"upload{sitting().uploader}"
    label = wanted(screener.protocol)
    st.file_uploader(
        label[0].upper() + label[1:],
        accept_multiple_files=True,
        key=key,
        on_change=_take_upload,
        args=(key,),
        help="An export or a table, also gzipped or in a zip. "
        + ("It goes to this server only." if is_shared() else "Nothing leaves this computer."),
    )
    held = sitting()
    if held.files and not held.example and not st.session_state[key]:  # after another screen
        names = ", ".join(each.name for each in held.files)
        st.html(fragments.text(f"✓ In use: {names}", "quiet"))


def _take_upload(key: str) -> None:
    """When a file goes, so do the details: an age never carries over to another child."""
    before = sitting()
    given = st.session_state[key]
    files = tuple(File(each.name, each.getvalue()) for each in given)
    if not set(before.files) <= set(files):
        st.session_state.update(_BLANK)
    uploads = tuple(each.file_id for each in given)
    st.session_state["sitting"] = Sitting(files, uploader=before.uploader, uploads=uploads)


def catch_up() -> None:
    """A quick second action can end a run within the box's callback, which is not called again."""
    key = f"upload{sitting().uploader}"
    uploads = tuple(each.file_id for each in st.session_state.get(key) or ())
    if uploads and uploads != sitting().uploads:
        _take_upload(key)


def child_details(*, ask_sex: bool) -> Child | None:
    """The child, or None while the age is missing or wrong."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if by_dates := st.session_state.get("by_dates", False):
            born = st.date_input(
                "Born", None, _EARLIEST, "today", key="born", persist_state="session"
            )
            recorded = st.date_input(
                "Recorded", "today", _EARLIEST, "today", key="recorded", persist_state="session"
            )
        else:
            age = st.text_input(
                "Age",
                key="age",
                placeholder="9.5 or 9y6m",
                help="9.10 is a little over nine. For 9 years and 10 months, write 9y10m or 9;10.",
                autocomplete="off",
                persist_state="session",
            )
        sex = None
        if ask_sex:
            sex = st.segmented_control(
                "Sex", _SEXES, format_func=_SEXES.__getitem__, key="sex", persist_state="session"
            )
        code = st.text_input(
            "Child's code",
            key="code",
            placeholder="Optional",
            max_chars=60,
            autocomplete="off",
            persist_state="session",
        )
        st.toggle(
            "Use dates",
            key="by_dates",
            persist_state="session",
            help="Work out the age from the dates of birth and recording.",
        )
    try:
        if by_dates:
            return Child(age_on(born, recorded), sex, code or None) if born and recorded else None
        return Child(parse_age(age), sex, code or None) if age.strip() else None
    except NeuroDxError as error:
        show_error("Check the age.", error)
        return None
