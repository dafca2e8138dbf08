"""From a gaze recording to the measures of reading."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from neurodx_core.measures import evaluate
from neurodx_core.protocols.gaze_checks import check_fixations, check_gaze
from neurodx_core.protocols.gaze_task import gaze_lost, watch
from neurodx_core.protocols.protocol import Analysis, Protocol
from neurodx_core.protocols.reading.checks import FEWEST_FIXATIONS, MOST_LOST, check_reading
from neurodx_core.protocols.reading.measures import MEASURES
from neurodx_core.protocols.reading.passage import find_passage


def analyse(given: Sequence[Any]) -> Analysis:
    """Measure the stretch in which the child read. Other gaze has no lines to measure."""
    looking, session = watch("Reading", given)
    passage = find_passage(looking.fixations)
    reading = check_reading(passage, looking.fixations)
    values = dict.fromkeys((each.name for each in MEASURES), math.nan)
    if reading.passed:
        values = evaluate(MEASURES, passage)
        origin_s, read = session.episodes[0].start_s, passage.fixations
        since_s, until_s = read.start_s[0] - origin_s, read.end_s[-1] - origin_s
        said = f"Reading taken to last from {since_s:.0f} to {until_s:.0f} s"
        session = replace(session, reading=True, assumptions=(said,))
    return Analysis(
        values=values | evaluate([gaze_lost], looking),
        pages=(),
        checks=(
            *check_gaze(looking, MOST_LOST),
            check_fixations(looking, FEWEST_FIXATIONS),
            reading,
        ),
        fits_sheet=False,
        session=session,
    )


PROTOCOL = Protocol(
    name="reading",
    task="Read a short text of several lines while the gaze is tracked.",
    measures=(*MEASURES, gaze_lost),
    headline=tuple(each.name for each in MEASURES),
    analyse=analyse,
    sheet=None,
    signals=("gaze",),
)
