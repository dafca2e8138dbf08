"""Drawings in plain JavaScript, which show at once and whose controls need no server."""

import json
from collections.abc import Callable
from pathlib import Path

import streamlit as st


def drawing(name: str, *scripts: str) -> Callable[[object], None]:
    """The component in the files of this name, after the shared code and any further scripts.

    In its HTML, `<!-- replay -->` stands for the controls of a replay.
    """
    component = st.components.v2.component(
        name,
        html=_joined(".html", name).replace("<!-- replay -->", _joined(".html", "replay")),
        css=_joined(".css", "drawing", name),
        js=_joined(".js", "drawing", *scripts, name),
    )

    def show(data: object) -> None:
        # As bytes, since Streamlit would load pandas to see whether anything else is a data frame.
        component(data=json.dumps(data, separators=(",", ":")).encode())

    return show


def _joined(suffix: str, *names: str) -> str:
    return "\n".join(Path(__file__).with_name(each + suffix).read_text("utf-8") for each in names)
