"""From a gaze recording to where the child looked."""

import math
from dataclasses import replace

import numpy as np

from neurodx_core.gaze.clock import mend
from neurodx_core.gaze.detection import Settings, detect
from neurodx_core.gaze.eyes import LOSS_CODE, one_gaze
from neurodx_core.gaze.looking import Fixations, Looking
from neurodx_core.gaze.spans import true_at
from neurodx_core.recordings import FloatArray, GazeRecording
from neurodx_core.stimuli import Screen

DEFAULTS = Settings()


def follow(
    recording: GazeRecording, screen: Screen | None = None, settings: Settings = DEFAULTS
) -> Looking:
    """Clean the gaze and find its fixations. A screen that the recording states comes first."""
    if recording.end_s is None:
        looking = _from_samples(recording, settings)
    else:
        looking = _from_list(recording, recording.end_s)
    screen = recording.screen or screen
    return _on_screen(looking, screen) if screen and recording.unit != "unknown" else looking


def _from_samples(recording: GazeRecording, settings: Settings) -> Looking:
    clock = mend(np.asarray(recording.time_s, dtype=float), recording.x, recording.y)
    kept = slice(None) if clock.kept is None else clock.kept
    gaze, coded = one_gaze(recording.x[:, kept], recording.y[:, kept], clock.step_s)
    time_s = clock.time_s
    if clock.gaps.size:
        gaze = np.insert(gaze, clock.gaps, np.nan, axis=1)
        time_s = np.insert(time_s, clock.gaps, time_s[clock.gaps - 1] + clock.step_s)
    events = detect(time_s, gaze, clock.step_s, settings)
    gaze[0, events.blinks] = gaze[1, events.blinks] = np.nan
    repairs = clock.repairs | {"Positions that stand for lost gaze, left out": coded}
    return Looking(
        recording=_reported(recording, repairs),
        unit=recording.unit,
        units_per_deg=1.0 if recording.unit == "deg" else None,
        time_s=time_s,
        x=gaze[0],
        y=gaze[1],
        fixations=events.fixations,
        rate_hz=1 / clock.step_s,
        lost=_lost_share(time_s, gaze[0]),
    )


def _lost_share(time_s: FloatArray, x: FloatArray) -> float:
    """Each sample lasts until the next."""
    if time_s.size == 1:
        return float(np.isnan(x[0]))
    lost = true_at(np.isnan(x[:-1]))
    return min(1.0, float((time_s[lost + 1] - time_s[lost]).sum() / (time_s[-1] - time_s[0])))


def _from_list(recording: GazeRecording, end_s: FloatArray) -> Looking:
    eyes = np.array([recording.x, recording.y], dtype=float)
    seen = (np.isfinite(eyes) & (eyes != LOSS_CODE)).all(axis=0)
    x, y = np.where(seen, eyes, 0).sum(axis=1) / seen.sum(axis=0).clip(min=1)
    usable = seen.any(axis=0) & np.isfinite(end_s) & (end_s > recording.time_s)
    listed_s = recording.time_s[usable]
    start_s, firsts = np.unique(listed_s, return_index=True)
    kept = np.flatnonzero(usable)[firsts]
    until_s = np.minimum(end_s[kept], np.append(start_s[1:], np.inf)[: kept.size])
    repairs = {
        "Fixations with no place or no duration, left out": int(np.sum(~usable)),
        "Fixations put in order": int(np.sum(np.diff(listed_s) < 0)),
        "Fixations that start with another, left out": listed_s.size - kept.size,
        "Fixations cut short where the next one starts": int(np.sum(until_s < end_s[kept] - 1e-5)),
    }
    return Looking(
        recording=_reported(recording, repairs),
        unit=recording.unit,
        units_per_deg=1.0 if recording.unit == "deg" else None,
        time_s=np.empty(0),
        x=np.empty(0),
        y=np.empty(0),
        fixations=Fixations(start_s, until_s, x[kept], y[kept]),
        rate_hz=math.nan,
        lost=math.nan,
    )


def _reported(recording: GazeRecording, counts: dict[str, int]) -> GazeRecording:
    said = (f"{what}: {n}." for what, n in counts.items() if n)
    new = tuple(each for each in said if each not in recording.repairs)
    return replace(recording, repairs=recording.repairs + new) if new else recording


def _on_screen(looking: Looking, screen: Screen) -> Looking:
    left, across, top, down = {
        "deg": (screen.width_px / 2, screen.px_per_deg, screen.height_px / 2, -screen.px_per_deg),
        "screen": (0, screen.width_px, 0, screen.height_px),
        "px": (0, 1, 0, 1),
    }[looking.unit]
    return replace(
        looking.moved(across, down, left, top), unit="px", units_per_deg=screen.px_per_deg
    )
