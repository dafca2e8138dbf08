"""From a child's game log, gaze and heart rate to the measures of a game."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from neurodx_core.errors import NeuroDxError
from neurodx_core.game.definition import Game
from neurodx_core.protocols.game import checks
from neurodx_core.protocols.game.gaze import take_gaze
from neurodx_core.protocols.game.heart import take_heart
from neurodx_core.protocols.game.measures import headline_of
from neurodx_core.protocols.game.play import Play, game_values, play_of
from neurodx_core.protocols.game.rules import Rules
from neurodx_core.protocols.game.taking import Taken
from neurodx_core.protocols.game.timeline import episodes_of, timeline_of, with_areas
from neurodx_core.protocols.given import one_of
from neurodx_core.protocols.protocol import Analysis, Protocol
from neurodx_core.protocols.session import Session
from neurodx_core.recordings import (
    GameRecording,
    GazeRecording,
    HeartRecording,
    MeasureRows,
    Signal,
)
from neurodx_core.stimuli import AreaList, Picture

_REORDERED = "the file numbers the activities in the game's other order, as its clicks show"


def game_protocol(game: Game) -> Protocol:
    """The protocol of a game, made from its definition alone."""
    rules = Rules(game)
    return Protocol(
        name=game.name,
        task=game.task,
        measures=rules.measures,
        headline=headline_of(game),
        analyse=partial(analyse, rules),
        sheet=None,
        signals=game.signals,
        game=game,
    )


def analyse(rules: Rules, given: Sequence[Any]) -> Analysis:
    """Measure whichever signals are there. Recordings go before ready-made measures."""
    game, rows = rules.game, one_of(given, MeasureRows)
    gaze, heart = one_of(given, GazeRecording), one_of(given, HeartRecording)
    _refuse_others(rules, given)
    play = play_of(rules, [each for each in given if isinstance(each, GameRecording)], rows)
    timeline = timeline_of(rules, play, recorded=bool(gaze or heart))
    taken: dict[Signal, Taken] = {}
    looking = pulse = None
    if gaze:
        looking, taken["gaze"] = take_gaze(game, timeline, gaze)
    if heart:
        pulse, taken["heart"] = take_heart(game, timeline, heart)
    if play.logs or rows:
        taken = {"game": _take_play(rules, play, taken), **taken}

    values = dict.fromkeys(rules.possible, math.nan)
    for each in taken.values():
        values |= each.values
    episodes = episodes_of(rules, play, timeline)
    if (listed := one_of(given, AreaList)) and looking:
        episodes = with_areas(episodes, listed.areas, float(looking.recording.time_s.min()))
    session = Session(
        recordings=(*play.logs, *(each.recording for each in (looking, pulse) if each)),
        episodes=episodes,
        gaze=looking,
        heart=pulse,
        screen=game.screen or (gaze.screen if gaze else None),
        picture=one_of(given, Picture),
        assumptions=tuple(said for each in taken.values() for said in each.assumptions),
    )
    found = tuple(check for each in taken.values() for check in each.checks)
    return Analysis(values, (), found, fits_sheet=False, rows=rows, session=session)


def _take_play(rules: Rules, play: Play, recorded: dict[Signal, Taken]) -> Taken:
    """An incomplete game is only left out where another signal can carry the result."""
    signals = {name: rules.signal_of[name] for name in play.ready_made}
    stated = {name: play.ready_made[name] for name in signals if signals[name] not in recorded}
    values = stated | game_values(rules, play)
    found = [checks.check_game(rules, play), checks.check_values(rules, play, values)]
    if found[0].passed and play.rounds and rules.needed:
        complete = checks.check_complete(rules, play)
        others = {name: value for name, value in stated.items() if signals[name] != "game"}
        if not complete.passed and (others or any(each.values for each in recorded.values())):
            values, complete = others, replace(complete, signal="game")
        found.append(complete)
    return Taken(values, tuple(found), (_REORDERED,) if play.reordered else ())


def _refuse_others(rules: Rules, given: Sequence[Any]) -> None:
    kinds: dict[Signal, tuple[type, ...]] = {
        "game": (GameRecording, MeasureRows),
        "gaze": (GazeRecording, AreaList, Picture),
        "heart": (HeartRecording,),
    }
    taken = tuple(kind for signal in rules.signals for kind in kinds[signal])
    wanted = f"Give its {' or '.join(rules.signals)} recording."
    for each in given:
        if not isinstance(each, taken):
            name = getattr(each, "name", "") or "One of the files"
            raise NeuroDxError(
                f"{name} is not a kind of file that {rules.game.name} takes. {wanted}"
            )
    if all(isinstance(each, AreaList | Picture) for each in given):
        raise NeuroDxError(f"There is nothing to measure for {rules.game.name}. {wanted}")
