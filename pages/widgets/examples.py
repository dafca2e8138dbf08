"""Simulated children, for trying a screener with no file."""

import streamlit as st

from neurodx_core import Screener
from neurodx_core.simulate import EXAMPLES, Example
from neurodx_core.simulate.export import as_one_file
from pages.widgets.intake import next_child, sitting


def offer(screener: Screener) -> None:
    if screener.about.protocol not in EXAMPLES:
        return
    first = EXAMPLES[screener.about.protocol][0]
    st.button("Try an example", type="primary", on_click=_load, args=(first, screener))


def switch(screener: Screener) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown("Simulated examples", width="content")
        for example in EXAMPLES[screener.about.protocol]:
            st.button(
                example.title,
                type="primary" if example is sitting().example else "secondary",
                on_click=_load,
                args=(example, screener),
            )
        file = as_one_file(sitting().files)
        st.space("stretch")
        st.download_button(
            "Download this child's file" + "s" * (len(sitting().files) > 1),
            file.data,
            file.name,
            on_click="ignore",
        )


def follow(screener: Screener) -> None:
    """An example of another screener gives way to this one's."""
    examples = EXAMPLES.get(screener.about.protocol, ())
    if not sitting().example or any(each is sitting().example for each in examples):
        return
    if examples:
        _load(examples[0], screener)
    else:
        next_child()


def _load(example: Example, screener: Screener) -> None:
    simulated = example.simulate(screener.protocol, screener.about.sex)
    next_child()
    sitting().files, sitting().example = simulated.files, example
    child = simulated.child
    st.session_state.update(age=f"{child.age_years:g}", code=child.code, by_dates=False)
    st.session_state["sex"] = screener.about.sex
