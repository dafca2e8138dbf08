"""Samples of data, through the reader that takes them."""

import json

from neurodx_core import Device, File, read_cohort
from neurodx_core.game.definition import Game
from neurodx_core.learning.formulas import ARITHMETIC, FUNCTIONS
from neurodx_core.protocols.game.analysis import game_protocol
from neurodx_core.readers import read_any
from neurodx_core.readers.questions import Unsettled
from neurodx_core.recordings import MeasureRows


def read(sample, folder):
    """A block of text may hold several files, with an empty line between them."""
    if sample.language == "json" and "activities" in json.loads(sample.text):
        assert game_protocol(Game.model_validate_json(sample.text)).measures
    elif sample.text.startswith("child,"):
        (table := folder / "sample.csv").write_text(sample.text, "utf-8")
        members = read_cohort(table)
        assert [each.problem for each in members if each.problem] == []
    else:
        for text in sample.text.split("\n\n") if sample.language == "text" else [sample.text]:
            content = _content(File(f"sample.{sample.language}", text.encode() + b"\n"))
            # Any header above numbers passes for ready-made measures, but they come in one row.
            assert not isinstance(content, MeasureRows) or len(text.splitlines()) == 2


def check_grammar(text):
    """That of the evolved formulas names the operators that the code has."""
    assert f"<{' '.join(ARITHMETIC)}>" in text
    assert f"<{' '.join(FUNCTIONS)}>" in text


def _content(file):
    try:
        return read_any(file)
    except Unsettled as doubt:
        if doubt.asks != ("units_per_mm",):  # which several pen formats do not state
            raise
        return read_any(file, Device(units_per_mm=40))
