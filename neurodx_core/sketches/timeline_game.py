"""A timeline's rows for the activities and their trials or scores, on the session's clock."""

from collections.abc import Iterator

import numpy as np

from neurodx_core.protocols.session import Episode, Trials
from neurodx_core.sketches import palette
from neurodx_core.sketches.plot import Row, Series, Shape, scale_of
from neurodx_core.sketches.series import evenly
from neurodx_core.sketches.session_clock import Span
from neurodx_core.sketches.session_text import OUTCOMES, amount, outcomes

MOST_TRIALS = 1500

_MARKERS: tuple[tuple[Shape, str], ...] = (
    ("disc", palette.BLUE),
    ("cross", palette.ORANGE),
    ("triangle", palette.ORANGE),
    ("ring", palette.MUTED),
)


def game_rows(episodes: list[Episode], span: Span) -> Iterator[Row]:
    if not episodes:
        return
    wide = np.median([each.end_s - each.start_s for each in episodes]) > (span[1] - span[0]) / 6
    yield activities_row(episodes, 28 if wide else 130)
    if logs := [each.trials for each in episodes if each.trials]:
        yield _trials(logs)
    elif labels := [next(iter(each.scores)) for each in episodes if each.scores]:
        yield _scores(episodes, max(dict.fromkeys(labels), key=labels.count))


def activities_row(episodes: list[Episode], height_px: int) -> Row:
    start_s, end_s = np.array([(each.start_s, each.end_s) for each in episodes], float).T
    titles, notes = [each.title for each in episodes], [_about(each) for each in episodes]
    blocks = Series("", "block", start_s, end_s, palette.INNER_BAND, labels=titles, notes=notes)
    return Row("", [blocks], height_px=height_px)


def _about(episode: Episode) -> str:
    lines = [episode.title, episode.domain]
    lines += [f"{label}: {amount(value)}" for label, value in episode.scores.items()]
    return "\n".join(filter(None, lines))


def _scores(episodes: list[Episode], label: str) -> Row:
    scored = [each for each in episodes if label in each.scores]
    time_s = np.array([(each.start_s + each.end_s) / 2 for each in scored])
    scores = np.array([each.scores[label] for each in scored], float)
    dots = Series("", "disc", time_s, scores, size=4, notes=[_about(each) for each in scored])
    return Row(label, [dots], scale_of(scores, from_zero=True))


def _trials(logs: list[Trials]) -> Row:
    start_s = np.concatenate([each.start_s for each in logs])
    response_s = np.concatenate([each.response_s for each in logs])
    kinds = np.concatenate([outcomes(each) for each in logs])
    series = []
    for kind, (name, (shape, colour)) in enumerate(zip(OUTCOMES, _MARKERS, strict=True)):
        chosen = np.flatnonzero((kinds == kind) & np.isfinite(start_s))
        if (chosen := chosen[evenly(chosen.size, MOST_TRIALS)]).size:
            at, after = start_s[chosen], response_s[chosen]
            series.append(Series(name, shape, at, after, colour, 3, " s", in_legend=True))
    lane = "none" * bool(np.isnan(response_s).any())
    return Row("Response time (s)", series, scale_of(response_s, from_zero=True), lane=lane)
