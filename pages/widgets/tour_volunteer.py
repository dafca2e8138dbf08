"""A volunteer's go. It is measured in the run that receives it, and is gone with the next one."""

import streamlit as st

from neurodx_core import File, NeuroDxError
from neurodx_core.charts.fragments import text
from neurodx_core.demo import fragments
from neurodx_core.demo.steps import PLAYING_HINT
from neurodx_core.demo.volunteers import GAME_S, drawn, played
from pages.widgets.common import show_error
from pages.widgets.fruit_game import fruit_game
from pages.widgets.handover import forget
from pages.widgets.pen_pad import pen_pad
from pages.widgets.tour_choice import one_of
from pages.widgets.tour_pages import replayed

_DRAW, _PLAY = "Draw loops", "Play the game"
_TASKS = {
    _DRAW: "Draw a row of loops, like a stretched spring. Then press Done.",
    _PLAY: f"Catch the fruit and leave the rest, for {GAME_S} seconds.",
}
_PAD, _GAME = "volunteer/pad", "volunteer/game"


def volunteer() -> str | None:
    row = st.container(horizontal=True, vertical_alignment="center", gap="medium")
    with row:
        task = one_of("Task", _TASKS)
    beside, stage = row.empty(), st.empty()
    with stage.container():
        file = pen_pad(_PAD, height=400) if task == _DRAW else fruit_game(_GAME, GAME_S)
    for key in (_PAD, _GAME):
        forget(key)
    if file is None:
        beside.html(text(_TASKS[task], "lead"))
    else:
        beside.button("Another go")
        with stage.container(key="tour_split"):
            try:
                _show(task, file)
            except NeuroDxError as error:
                show_error("That could not be measured.", error)
    return None if task == _DRAW else PLAYING_HINT


def _show(task: str, file: File) -> None:
    picture, measures = st.columns([3, 1], gap="medium")
    with picture:
        if task == _DRAW:
            page, facts = drawn(file)
            replayed(page)
        else:
            turns, facts = played(file)
            st.html(fragments.turns(turns))
    measures.html(fragments.facts(facts))
