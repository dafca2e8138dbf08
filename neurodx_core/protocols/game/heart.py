"""Heart rate, measured within the game's activities."""

from dataclasses import replace

from neurodx_core.game.definition import HEART_MEASURES, Game
from neurodx_core.heart.cleaning import clean
from neurodx_core.heart.pulse import Pulse
from neurodx_core.heart.summary import HeartSummary, summarise
from neurodx_core.protocols.game.taking import (
    LEAST_COVERED,
    Taken,
    Trio,
    passed,
    scheduled_start,
    taken_from,
)
from neurodx_core.protocols.game.timeline import Timeline, check_clock
from neurodx_core.protocols.heart_checks import check_heart
from neurodx_core.recordings import HeartRecording


def take_heart(game: Game, timeline: Timeline, recording: HeartRecording) -> tuple[Pulse, Taken]:
    assumptions = []
    if not recording.clocked and timeline.spans:
        began_s = 0 if timeline.scheduled else timeline.extent[0]
        recording = replace(recording, time_s=recording.time_s + began_s)
        pace = ", which kept its fixed pace" if timeline.scheduled else ""
        assumptions.append(f"the heart beats, which have no clock, began with the game{pace}")
    elif timeline.scheduled:
        first_s = recording.time_s.min() - recording.offset_s
        recording = replace(recording, time_s=recording.time_s - first_s)
        assumptions.append(scheduled_start("heart reading", recording.offset_s))
    pulse = clean(recording)
    time_s = pulse.recording.time_s
    checks = [*check_heart(pulse), check_clock("heart", (time_s[0], time_s[-1]), timeline)]
    parts = {
        activity.name: [_beating(summarise(pulse, *span)) for span in spans]
        for activity in (game.activities if passed(checks) else ())
        if activity.heart and (spans := timeline.spans.get(activity.name))
    }
    summary = summarise(pulse, *timeline.extent) if timeline.spans else HeartSummary()
    rates = summary.mean_bpm, summary.sd_bpm, summary.range_bpm, summary.rmssd_ms
    whole = dict(zip((*HEART_MEASURES, "heart_rmssd"), rates, strict=True))
    return pulse, taken_from("heart", HEART_MEASURES, parts, whole, checks, assumptions)


def _beating(summary: HeartSummary) -> Trio:
    enough = summary.covered >= LEAST_COVERED
    return (summary.mean_bpm, summary.sd_bpm, summary.range_bpm) if enough else None
