from types import SimpleNamespace

import pytest
import streamlit as st

from pages.widgets import intake


@pytest.fixture
def state(monkeypatch):
    monkeypatch.setattr(st, "session_state", state := {"age": "9"})
    return state


def uploaded(name):
    return SimpleNamespace(name=name, file_id=f"id of {name}", getvalue=name.encode)


def test_files_whose_callback_was_cut_short_are_taken_once(state):
    state["upload0"] = [uploaded("a.svc")]
    intake.catch_up()
    held = intake.sitting()
    assert ([each.name for each in held.files], state["age"]) == (["a.svc"], "9")
    intake.catch_up()
    assert intake.sitting() is held

    state["upload0"] = [uploaded("b.svc")]
    intake.catch_up()
    assert ([each.name for each in intake.sitting().files], state["age"]) == (["b.svc"], "")


def test_files_outlast_a_visit_to_another_screen(state):
    state["upload0"] = [uploaded("a.svc")]
    intake.catch_up()
    del state["upload0"]
    intake.catch_up()
    assert [each.name for each in intake.sitting().files] == ["a.svc"]
