"""A child's logs and wide rows, pooled and scored."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from neurodx_core.errors import NeuroDxError
from neurodx_core.game.rounds import Round, rounds_of
from neurodx_core.game.runs import distinct_runs
from neurodx_core.game.scores import SCORES, score_of
from neurodx_core.protocols.game.rules import Rules
from neurodx_core.recordings import GameRecording, MeasureRows
from neurodx_core.summaries import median


@dataclass(frozen=True, eq=False)
class Play:
    logs: tuple[GameRecording, ...]
    """A run each, and each once."""
    by_log: tuple[list[Round], ...]
    rounds: dict[str, list[Round]]
    """By activity, with those that the game does not know."""
    scores: dict[str, dict[str, float]]
    """The defined scores of each activity that counts as played."""
    ready_made: dict[str, float]
    """The measures of pools, gaze and heart that a wide row gave."""
    reordered: bool
    """Whether the activities came in one of the game's other orders."""


def play_of(rules: Rules, logs: Sequence[GameRecording], rows: MeasureRows | None) -> Play:
    """A wide row stands in only for the activities that no log has."""
    distinct = distinct_runs(logs)
    by_log = tuple(rounds_of(log, rules.name_of) for log in distinct)
    rounds: dict[str, list[Round]] = {}
    for each in (played for log in by_log for played in log):
        rounds.setdefault(each.activity, []).append(each)
    totals = _wide(rules, rows) if rows else {}
    ready_made = totals.pop(None, {})
    for name, stated in totals.items():
        rounds.setdefault(str(name), [Round(str(name), stated)])
    if moved := _other_order(rules, rounds):
        by_log = tuple(_renamed(each, moved) for each in by_log)
        unknown = {name: each for name, each in rounds.items() if name not in moved}
        places = {to: name for name, to in moved.items() if name in rounds}
        rounds = {
            name: _renamed(rounds[places[name]], moved) for name in moved if name in places
        } | unknown
    scores = {
        name: defined
        for name, needed in rules.needed.items()
        if _enough(rounds.get(name, []), rules.activities[name].fewest_trials)
        and (defined := scores_of(needed, rounds[name]))
    }
    return Play(distinct, by_log, rounds, scores, ready_made, bool(moved))


def scores_of(names: Sequence[str], rounds: Sequence[Round]) -> dict[str, float]:
    """Those that are defined."""
    return {name: value for name in names if not math.isnan(value := score_of(name, rounds))}


def game_values(rules: Rules, play: Play) -> dict[str, float]:
    """The defined measures of activities and pools. A pool needs all its activities played."""
    values = {
        name: value
        for activity, scores in play.scores.items()
        for score, value in scores.items()
        if (name := rules.score_names.get((activity, score)))
    }
    for pool in rules.pools:
        members = [play.scores[name] for name in pool.activities if name in play.scores]
        for score in pool.scores if len(members) == len(pool.activities) else ():
            parts = [each[score] for each in members if score in each]
            adds_up = SCORES[score].adds_up
            if parts and (len(parts) == len(members) or not adds_up):
                values[rules.score_names[pool.name, score]] = sum(parts) / (adds_up or len(parts))
    return values


def _other_order(rules: Rules, rounds: dict[str, list[Round]]) -> dict[str, str]:
    """What each name stands for, if another order explains the spare clicks better."""
    if not rules.game.other_orders:
        return {}
    spare = [name for name in rules.activities if any(map(_spare_clicks, rounds.get(name, ())))]
    orders = (dict(zip(rules.activities, each, strict=True)) for each in rules.game.other_orders)
    return min(
        ({}, *orders),
        key=lambda moved: sum(not rules.activities[moved.get(n, n)].many_clicks for n in spare),
    )


def _spare_clicks(played: Round) -> bool:
    clicks, hits, misses = (played.totals.get(n, math.nan) for n in ("clicks", "hits", "misses"))
    return clicks > hits + misses


def _renamed(rounds: list[Round], moved: dict[str, str]) -> list[Round]:
    return [
        Round(moved.get(each.activity, each.activity), each.totals, each.trials, each.spans)
        for each in rounds
    ]


def _enough(rounds: list[Round], fewest_trials: int) -> bool:
    trials = [len(each.trials) for each in rounds if each.trials]
    return sum(trials) >= fewest_trials if trials else bool(rounds)


def _wide(rules: Rules, rows: MeasureRows) -> dict[str | None, dict[str, float]]:
    """Several rows give their median."""
    row = rows.values[0] if len(rows.values) == 1 else [median(each) for each in rows.values.T]
    cells = np.asarray(row, dtype=float).tolist()
    totals: dict[str | None, dict[str, float]] = {}
    for n, (activity, name) in rules.places(rows.names):
        if math.isfinite(cells[n]):
            stated = totals.setdefault(activity, {})
            if stated.setdefault(name, cells[n]) != cells[n]:
                raise NeuroDxError(
                    f"The column {rows.names[n]} disagrees with another that holds the same "
                    "measure. Delete one of them."
                )
    return totals
