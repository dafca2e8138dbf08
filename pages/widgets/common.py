"""Small things that every screen needs."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import streamlit as st

from neurodx_core import NeuroDxError, Screener, load_screener
from neurodx_core.charts import fragments
from neurodx_core.reports.sheets import sheet_pdf
from neurodx_core.screening.library import screener_folders

if TYPE_CHECKING:
    import plotly.graph_objects as go

Subject = TypeVar("Subject")


class Offered(NamedTuple):
    by_name: dict[str, Screener]
    faults: list[NeuroDxError]


def screeners() -> Offered:
    """A damaged screener is left out, and does not stop the others."""
    offered = Offered({}, [])
    for name, folder in screener_folders().items():
        try:
            offered.by_name[name] = _load(
                folder, max(each.stat().st_mtime_ns for each in folder.iterdir())
            )
        except NeuroDxError as error:
            offered.faults.append(error)
    return offered


@st.cache_resource(show_spinner=False, max_entries=64)
def _load(folder: Path, changed_ns: int) -> Screener:
    return load_screener(folder)


def choose_screener() -> Screener:
    """The choice follows the user from screen to screen."""
    known = screeners().by_name
    if wanted := st.session_state.pop("wanted_screener", None):
        st.session_state["screener"] = wanted
    name = st.selectbox(
        "Screener",
        known,
        format_func=lambda name: f"{known[name].about.title}: {known[name].about.condition}",
        label_visibility="collapsed",
        width=320,
        key="screener",
        persist_state="session",
    )
    return known[name]


def offer_new_screener(name: str | None) -> None:
    """Say that a screener was added, and lead to it."""
    if screener := screeners().by_name.get(name or ""):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html(
                fragments.notice(
                    f"{screener.about.title} is ready.", "It is among your screeners.", "info"
                )
            )
            for label, page in {
                "Screen a child with it": "screen",
                "Read its card": "screeners",
            }.items():
                if st.button(label):
                    st.session_state["wanted_screener"] = name
                    st.session_state["tabs_seen"] = st.session_state.get("tabs_seen", 0) + 1
                    st.switch_page(f"pages/{page}.py")


def adapt_button(label: str, screener: Screener, *, wide: bool = False) -> None:
    """It leads to the form that gives the screener local norms."""
    if st.button(label, width="stretch" if wide else "content"):
        st.session_state["wanted_screener"] = screener.about.name
        st.switch_page("pages/screeners.py", query_params={"adapting": "1"})


def lazy_tabs(
    views: Mapping[str, Callable[[Subject], None]], subject: Subject, first: str | None = None
) -> None:
    """Tabs of which only the open one is computed."""
    key = f"tabs/{list(views)}/{st.session_state.get('tabs_seen')}"
    for tab, view in zip(
        st.tabs(list(views), default=first, key=key, on_change="rerun"), views.values(), strict=True
    ):
        if tab.open:
            with tab:
                view(subject)


def show_error(title: str, error: NeuroDxError) -> None:
    """Not st.error, which would read a file's name as Markdown."""
    st.html(fragments.notice(title, str(error), "error"))


def show_chart(figure: "go.Figure", key: str | None = None, *, simulated: bool) -> None:
    from neurodx_core.charts.plotting import marked_simulated

    config = {
        "displaylogo": False,
        "modeBarButtons": [["zoomIn2d", "zoomOut2d", "resetScale2d", "toImage"]],
        "toImageButtonOptions": {"filename": "neurodx-chart" + "-simulated" * simulated},
    }
    shown = marked_simulated(figure) if simulated else figure
    st.plotly_chart(shown, theme=None, key=key, config=config)


def sheet_button(screener: Screener) -> None:
    if sheet := screener.protocol.sheet:
        st.download_button(
            "Sheet to print (PDF)",
            lambda: sheet_pdf(sheet),
            f"neurodx-{screener.protocol.name}-sheet.pdf",
            "application/pdf",
            on_click="ignore",
        )
