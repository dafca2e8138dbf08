"""From a recorded page to the handwriting measures."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from neurodx_core.errors import NeuroDxError
from neurodx_core.measures import evaluate
from neurodx_core.pen import irregularity
from neurodx_core.pen import measures as general
from neurodx_core.pen.orientation import levelled
from neurodx_core.pen.tracing import Trace, trace
from neurodx_core.protocols.handwriting import checks, measures, traits
from neurodx_core.protocols.handwriting.grouping import Row, find_letter_rows
from neurodx_core.protocols.handwriting.letters import Letters
from neurodx_core.protocols.handwriting.sheet import LETTERS_PER_ROW, ROW_NAMES, SHEET
from neurodx_core.protocols.handwriting.single_letters import single_ls
from neurodx_core.protocols.protocol import Analysis, Check, Page, Protocol
from neurodx_core.protocols.signal_checks import check_signal
from neurodx_core.recordings import PenRecording
from neurodx_core.sheets import Label, Line

_PER_LETTER = (*traits.MEASURES, *measures.MEASURES)
_TOTALS = {
    *("duration", "writing_time", "path_length", "stroke_count", "lift_count", "snvpd"),
    *("stop_count", "stop_duration", "slow_duration", "slow_length", "speed_peak_count"),
    *("renyi_x", "renyi_y", "renyi_xy"),
}
_GENERAL = tuple(
    replace(each, unranked="It grows with the number of letters.") if each.name in _TOTALS else each
    for each in (*general.MEASURES, *irregularity.MEASURES)
)
_MARGIN_MM, _LABEL_MM = 3.0, 9.0


def analyse(recordings: Sequence[PenRecording]) -> Analysis:
    """Measure the first four rows. Any other page gets only the general measures."""
    if len(recordings) != 1:
        raise NeuroDxError(
            f"The handwriting task is one page in one file, and {len(recordings)} were given. "
            "Give one child's page at a time."
        )
    traced = trace(recordings[0])
    layout = [checks.check_clock(traced.strokes), checks.check_direction(traced.strokes)]
    if not all(each.passed for each in layout):
        return _other_page(traced, layout)
    strokes = levelled(traced.strokes)
    written = find_letter_rows(strokes)[: len(ROW_NAMES)]
    rows = [row.first(LETTERS_PER_ROW) for row in written]
    layout.append(checks.check_rows(rows))
    if not layout[-1].passed:
        return _other_page(traced, layout)

    letters = Letters.of(strokes, rows)
    pitch_mm = (rows[0].level_mm - rows[-1].level_mm) / (len(rows) - 1)
    return Analysis(
        values=evaluate(_PER_LETTER, letters) | evaluate(_GENERAL, letters.strokes),
        pages=(_ruled_page(replace(traced, strokes=strokes), rows),),
        checks=(
            *layout,
            checks.check_written_once(strokes, written),
            checks.check_letters(letters),
            checks.check_scale(letters, pitch_mm, traced.recording.assumed_units_per_mm),
            *check_signal(traced, letters.strokes),
        ),
        fits_sheet=checks.fits_sheet(pitch_mm),
    )


def _other_page(traced: Trace, layout: list[Check]) -> Analysis:
    undefined = {each.name: math.nan for each in _PER_LETTER}
    return Analysis(
        values=undefined | evaluate(_GENERAL, traced.strokes),
        pages=(Page("Handwriting", traced, np.ones(len(traced.strokes), dtype=bool)),),
        checks=(*layout, *check_signal(traced, traced.strokes)),
        fits_sheet=False,
    )


def _ruled_page(traced: Trace, rows: list[Row]) -> Page:
    strokes = traced.strokes
    used = np.zeros(len(strokes), dtype=bool)
    used[[stroke for row in rows for letter in row.letters for stroke in letter]] = True
    levels_mm = [row.level_mm for row in rows]
    left = float(strokes.low_mm[0, used].min()) - _MARGIN_MM
    right = float(strokes.high_mm[0, used].max()) + _MARGIN_MM
    return Page(
        "Handwriting",
        replace(
            traced, strokes=strokes.without_lifts(np.array([row.letters[0][0] for row in rows]))
        ),
        used,
        lines=tuple(Line(np.array([(left, y_mm), (right, y_mm)])) for y_mm in levels_mm),
        labels=tuple(
            Label(name, left - _LABEL_MM, y_mm)
            for name, y_mm in zip(ROW_NAMES, levels_mm, strict=True)
        ),
    )


PROTOCOL = Protocol(
    name="handwriting",
    task="Four rows of six cursive letters: l, l as fast as possible, le, and le as fast as "
    "possible.",
    measures=(*_PER_LETTER, *_GENERAL),
    headline=(
        *("letter_time", "letter_speed_peaks", "letter_pause", "letter_height", "loop_area"),
        *("letter_spacing", "baseline_deviation", "letter_scatter", "time_variation"),
        "first_letter_time",
    ),
    analyse=analyse,
    sheet=SHEET,
    letters=single_ls,
)
