"""What the pictures of gaze take from reading: its direction and its regressions."""

import numpy as np

from neurodx_core.gaze.spans import indices
from neurodx_core.protocols.reading.passage import Passage, find_passage
from neurodx_core.protocols.session import Session
from neurodx_core.recordings import FloatArray

_MOST_FIXATIONS = 15_000


def passage_of(session: Session) -> Passage | None:
    """The lines that were read, if the task was reading."""
    gaze = session.gaze
    if not session.reading or gaze is None or not 1 < len(gaze.fixations) <= _MOST_FIXATIONS:
        return None
    passage = find_passage(gaze.fixations)
    return passage if passage.firsts.size else None


def regressions_s(passage: Passage) -> FloatArray:
    """The start of each fixation that a step back along a line led to."""
    steps = indices(passage.firsts, passage.lasts)
    back = steps[passage.level[steps] & (np.diff(passage.fixations.x)[steps] < 0)]
    return passage.fixations.start_s[back + 1]


def y_is_down(session: Session, passage: Passage | None) -> bool:
    """Where no unit says so, reading is taken to run down the page."""
    if session.gaze and session.gaze.unit != "unknown":
        return session.gaze.unit != "deg"
    if passage is None:
        return True
    y = passage.fixations.y
    return bool(np.median(y[y.size // 2 :]) >= np.median(y[: y.size // 2]))
