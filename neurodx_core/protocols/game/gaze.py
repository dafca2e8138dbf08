"""Gaze, measured within the game's areas."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from neurodx_core.game.definition import AREA_MEASURES, Game
from neurodx_core.game.rounds import Span
from neurodx_core.gaze.areas import visits
from neurodx_core.gaze.following import follow
from neurodx_core.gaze.looking import Looking
from neurodx_core.protocols.game.taking import (
    LEAST_COVERED,
    Taken,
    Trio,
    passed,
    scheduled_start,
    taken_from,
)
from neurodx_core.protocols.game.timeline import Timeline, check_clock, shown
from neurodx_core.protocols.gaze_checks import check_fixations, check_gaze
from neurodx_core.protocols.protocol import Check
from neurodx_core.recordings import GazeRecording
from neurodx_core.stimuli import Area, Screen
from neurodx_core.summaries import median

_LEAST_FIXATED = 0.3
"""In place of `LEAST_COVERED` for a tracker's own list, which has fixations alone."""
_LEAST_ON_SCREEN = 0.5
_BLINK_S = 0.5
_LONGEST_STILL_S = 60
_CORNER, _FEWEST_TO_PLACE = 0.55, 100


def take_gaze(game: Game, timeline: Timeline, recording: GazeRecording) -> tuple[Looking, Taken]:
    assumptions = []
    if timeline.scheduled:
        first_s = recording.time_s.min() - recording.offset_s
        end_s = None if recording.end_s is None else recording.end_s - first_s
        recording = replace(recording, time_s=recording.time_s - first_s, end_s=end_s)
        assumptions.append(scheduled_start("gaze sample", recording.offset_s))
    looking = follow(recording, game.screen)
    seen_s = np.ptp(recording.time_s) * (1 - np.nan_to_num(looking.lost))
    checks = [*check_gaze(looking), check_fixations(looking, 1)]
    with_areas = any(each.areas for each in game.activities)
    if with_areas and looking.unit == "px" and game.screen and recording.screen:
        looking = _rescaled(looking, recording.screen, game.screen)
    if with_areas:
        checks.append(_check_screen(looking, game))
    checks = [replace(each, signal="gaze") for each in checks]
    if with_areas or timeline.spans:
        last_s = np.nanmax(recording.time_s if recording.end_s is None else recording.end_s)
        checks.append(check_clock("gaze", (recording.time_s.min(), float(last_s)), timeline))
    parts = dict(_areas(game, timeline, looking)) if passed(checks) else {}
    found = looking.fixations
    whole = {
        "gaze_lost": 100 * looking.lost,
        "gaze_fixation_rate": float(len(found) / seen_s)
        if seen_s and looking.time_s.size
        else math.nan,
        "gaze_fixation_duration": 1000 * median(found.duration_s),
    }
    return looking, taken_from("gaze", AREA_MEASURES, parts, whole, checks, assumptions)


def _areas(game: Game, timeline: Timeline, looking: Looking) -> Iterator[tuple[str, list[Trio]]]:
    for activity in game.activities:
        for area in activity.areas:
            timed = [shown(area, span) for span in timeline.spans.get(activity.name, ())]
            if trios := [_looked_at(looking, each) for each in timed if each]:
                yield f"{activity.name} {area.name}", trios


def _looked_at(looking: Looking, area: Area) -> Trio:
    if area.end_s is None or not _followed(looking, (area.start_s, area.end_s)):
        return None
    found = visits(looking.fixations, area)
    # The first look may have fallen where the gaze was lost.
    waited = area.start_s, area.start_s + found.first_s
    hidden = found.first_s > _BLINK_S and not _followed(looking, waited)
    return found.count, math.nan if hidden else found.first_s, found.spent_s


def _followed(looking: Looking, span: Span) -> bool:
    lasts_s, found = span[1] - span[0], looking.fixations
    if not looking.time_s.size:
        fixated_s = np.sum(found.end_s.clip(*span) - found.start_s.clip(*span))
        return bool(fixated_s >= _LEAST_FIXATED * lasts_s)
    first, last = np.searchsorted(looking.time_s, span)
    seen = np.count_nonzero(np.isfinite(looking.x[first:last]))
    return bool(seen / looking.rate_hz >= LEAST_COVERED * lasts_s)


def _rescaled(looking: Looking, own: Screen, game: Screen) -> Looking:
    """In the pixels of the game's screen, which the game is taken to fill."""
    across, down = game.width_px / own.width_px, game.height_px / own.height_px
    if across == down == 1:
        return looking
    recording = looking.recording
    note = f"Positions scaled to the game's {game.width_px:g} by {game.height_px:g} pixels."
    return replace(
        looking.moved(across, down),
        recording=replace(recording, repairs=(*recording.repairs, note)),
        units_per_deg=own.px_per_deg * across,
    )


def _check_screen(looking: Looking, game: Game) -> Check:
    name, found, screen = "Gaze on the screen", looking.fixations, game.screen
    remedy = "Give the gaze as x_px and y_px from the top left, or state the screen."
    if looking.unit != "px":
        detail = "Nothing turns the gaze into pixels, which the game's areas are in."
        return Check(name, False, detail, remedy, about_device=True)
    if len(found) and max(np.abs(found.x).max(), np.abs(found.y).max()) <= 2:
        detail = "The gaze stays within 2 pixels of a corner, as shares of the screen would."
        return Check(name, False, detail, remedy, about_device=True)
    if found.duration_s.sum() > _LONGEST_STILL_S and np.ptp(found.x) + np.ptp(found.y) < 1:
        detail = "The gaze never leaves one point, as that of a tracker that is stuck would."
        return Check(name, False, detail, "Restart the tracker and record again.")
    width, height = (screen.width_px, screen.height_px) if screen else (math.inf, math.inf)
    corner = np.array([width, height]) * _CORNER
    areas = [area for each in game.activities for area in each.areas]
    beyond = any(
        area.x + area.width > corner[0] or area.y + area.height > corner[1] for area in areas
    )
    if (
        beyond
        and len(found) >= _FEWEST_TO_PLACE
        and (np.quantile([found.x, found.y], 0.98, axis=1) < corner).all()
    ):
        detail = "The gaze stays in the top left of the screen, as gaze on a smaller scale would."
        return Check(name, False, detail, remedy, about_device=True)
    inside = (found.x >= 0) & (found.x <= width) & (found.y >= 0) & (found.y <= height)
    share = float(inside.mean()) if len(found) else 1.0
    detail = f"{share:.0%} of the fixations are on the game's screen; at least half must be."
    return Check(name, share >= _LEAST_ON_SCREEN, detail, remedy, about_device=True)
