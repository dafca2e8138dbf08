"""Fixations, areas and the stimulus as plain data, for the scan path and the heat map."""

import math
from typing import Any

import numpy as np

from neurodx_core.gaze.areas import Visits
from neurodx_core.gaze.looking import Looking
from neurodx_core.protocols.reading.passage import Passage
from neurodx_core.protocols.session import Episode, Session
from neurodx_core.recordings import FloatArray, IntArray
from neurodx_core.sketches.series import evenly, for_json
from neurodx_core.sketches.session_clock import Span, origin_s, spans
from neurodx_core.sketches.session_reading import passage_of, regressions_s, y_is_down
from neurodx_core.sketches.session_text import counted, visits_in_words
from neurodx_core.sketches.stimulus import picture_url
from neurodx_core.stimuli import Area

MOST_FIXATIONS = 15_000
_USUAL_SCREEN = (1600.0, 900.0)
_FITTED_SIZE = 1000
_NEARLY_ALL = 0.9


def gaze_data(session: Session) -> dict[str, Any] | None:
    """Positions are in pixels, or on a scale much like them, with y down."""
    gaze, picture = session.gaze, session.picture
    if gaze is None:
        return None
    origin, fixations = origin_s(session), gaze.fixations
    screen, passage = _screen(session, gaze), passage_of(session)
    x, y = _positions(gaze, screen, down=y_is_down(session, passage))
    drawn = evenly(len(fixations), MOST_FIXATIONS)
    scenes = [_scene(session, gaze, each, drawn) for each in _episodes(session, gaze, passage)]
    regressions = np.isin(fixations.start_s[drawn], regressions_s(passage) if passage else [])
    return {
        "screen": screen,
        "picture": picture_url(picture) if picture and screen else None,
        "start": for_json(fixations.start_s[drawn] - origin, 3),
        "seconds": for_json(fixations.duration_s[drawn], 3),
        "x": for_json(x[drawn], 1),
        "y": for_json(y[drawn], 1),
        "regressions": np.flatnonzero(regressions).tolist(),
        "scenes": scenes,
        "first": next((n for n, each in enumerate(scenes) if each["areas"]), 0),
    }


def _screen(session: Session, gaze: Looking) -> tuple[float, float] | None:
    """Its width and height, if the gaze can be placed on it."""
    if gaze.unit not in ("px", "screen"):
        return None
    if known := session.screen or session.picture:
        return known.width_px, known.height_px
    return _USUAL_SCREEN if gaze.unit == "screen" else None


def _positions(
    gaze: Looking, screen: tuple[float, float] | None, *, down: bool
) -> tuple[FloatArray, FloatArray]:
    x, y = gaze.fixations.x, gaze.fixations.y
    if gaze.unit == "px" or not x.size:
        return x, y
    if screen:
        return x * screen[0], y * screen[1]
    scale = _FITTED_SIZE / (max(np.ptp(x), np.ptp(y)) or 1)
    return (x - x.mean()) * scale, (y - y.mean()) * (scale if down else -scale)


def _episodes(session: Session, gaze: Looking, passage: Passage | None) -> list[Episode]:
    """The text without the looking around, the activities, and the whole, where these differ."""
    placed = [
        each for each in session.episodes if each.areas or math.isfinite(each.end_s - each.start_s)
    ]
    counts = [gaze.fixations.count(*_span(session, each)) for each in placed]
    if len(placed) != 1 or counts[0] < len(gaze.fixations):
        placed.append(Episode("All gaze"))
    if passage and len(read := passage.fixations) < _NEARLY_ALL * min(
        [len(gaze.fixations), *counts]
    ):
        placed.insert(0, Episode("Lines read", start_s=read.start_s[0], end_s=read.end_s[-1]))
    return placed


def _span(session: Session, episode: Episode) -> Span:
    if math.isfinite(episode.end_s - episode.start_s):
        return episode.start_s, episode.end_s
    return spans(session).get("Gaze", (0, 0))


def _scene(session: Session, gaze: Looking, episode: Episode, drawn: IntArray) -> dict[str, Any]:
    origin, fixations = origin_s(session), gaze.fixations
    start, end = _span(session, episode)
    return {
        "title": episode.title,
        "summary": counted(gaze.fixations.count(start, end), "fixation"),
        "start": round(start - origin, 3),
        "end": round(end - origin, 3),
        "first": int(np.searchsorted(fixations.end_s[drawn], start, "right")),
        "stop": int(np.searchsorted(fixations.start_s[drawn], end)),
        "areas": [_area(*each, origin, end) for each in session.visits(episode)],
    }


def _area(area: Area, seen: Visits, origin: float, end_s: float) -> dict[str, Any]:
    return {
        "name": area.name,
        "box": [area.x, area.y, area.width, area.height],
        "start": round(area.start_s - origin, 3),
        "end": round((end_s if area.end_s is None else area.end_s) - origin, 3),
        "text": visits_in_words(seen),
    }
