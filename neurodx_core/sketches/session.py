"""Game, gaze and heart recordings as plain data, for the dashboard's drawings."""

import math
from typing import Any

import numpy as np

from neurodx_core.protocols.session import Episode, Session, Trials
from neurodx_core.sketches import palette
from neurodx_core.sketches.plot import plot_data
from neurodx_core.sketches.series import evenly, for_json
from neurodx_core.sketches.session_gaze import gaze_data
from neurodx_core.sketches.session_text import OUTCOMES, amount, heart_in_words, outcomes
from neurodx_core.sketches.timeline import heart_alone

MOST_TRIALS = 20_000


def session_data(session: Session) -> dict[str, Any]:
    """Times are in seconds from the start of the session. What was not recorded is empty."""
    played = [each for each in session.episodes if each.scores or each.trials]
    return {
        "simulated": any(each.simulated for each in session.recordings),
        "gaze": gaze_data(session),
        "scores": _scores(played),
        "trials": [
            _trials(each.title, each.trials, MOST_TRIALS // len(played) + 1)
            for each in played
            if each.trials and each.trials.correct.size
        ],
        "outcomes": OUTCOMES,
        "heart": _heart(session),
        "ramp": palette.RAMP,
    }


def _scores(played: list[Episode]) -> list[dict[str, Any]]:
    """For each kind of score, its bars by domain."""
    labels = dict.fromkeys(label for each in played for label in each.scores)
    charts = []
    for label in labels:
        scored = [each for each in played if label in each.scores]
        sizes = [abs(each.scores[label]) for each in scored]
        top = _round_up(max([100 if "%" in label else 0, *filter(math.isfinite, sizes)]) or 1)
        domains: dict[str, list[dict[str, Any]]] = {}
        for each in scored:
            value = each.scores[label]
            share = round(value / top, 3) if 0 < value < math.inf else 0
            bar = {"title": each.title, "value": amount(value), "share": share}
            if bar not in domains.setdefault(each.domain, []):
                domains[each.domain].append(bar)
        charts.append({"title": label, "domains": list(domains.items())})
    return charts


def _round_up(value: float) -> float:
    """
    >>> _round_up(83), _round_up(100), _round_up(0.31)
    (100.0, 100.0, 0.5)
    """
    power = 10.0 ** math.floor(math.log10(value))
    return next((step * power for step in (1, 2, 5) if step * power >= value), 10 * power)


def _trials(title: str, trials: Trials, most: int) -> dict[str, Any]:
    kinds = outcomes(trials)
    counts = np.bincount(kinds, minlength=len(OUTCOMES))
    kept = evenly(kinds.size, most)
    return {
        "title": title,
        "summary": ", ".join(
            f"{count} {name.lower()}" for name, count in zip(OUTCOMES, counts, strict=True) if count
        ),
        "count": kinds.size,
        "number": (kept + 1).tolist(),
        "seconds": for_json(trials.response_s[kept], 3),
        "outcome": kinds[kept].tolist(),
    }


def _heart(session: Session) -> dict[str, Any] | None:
    if session.heart is None:
        return None
    plot = heart_alone(session, session.heart)
    return {"summary": heart_in_words(session.heart), "plot": plot_data(plot)}
