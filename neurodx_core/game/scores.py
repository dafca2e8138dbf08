"""What is measured in a round of a game. A definition picks from these by name."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from neurodx_core.game.rounds import Round, TrialLog
from neurodx_core.measures import Concern
from neurodx_core.recordings import BoolArray, FloatArray

ANTICIPATION_S = 0.15
"""A response before this cannot be a reaction to the stimulus."""
FEWEST_RESPONSES = 5
"""For a spread of response times."""


@dataclass(frozen=True)
class Score:
    label: str
    unit: str
    concern: Concern
    meaning: str
    definition: str = ""
    formula: Callable[[Round], float] | None = None
    """Where it gives NaN, or there is none, the log's own figure stands."""
    adds_up: bool = False
    """Whether several activities give their sum, in place of their mean."""
    possible: tuple[float, float] = (0, math.inf)


def score_of(name: str, rounds: Sequence[Round]) -> float:
    """The mean over rounds, weighted by their trials, so that playing again adds nothing."""
    formula, total, weights = SCORES[name].formula, 0.0, 0
    for each in rounds:
        value = formula(each) if formula else math.nan
        if math.isnan(value):
            value = each.totals.get(name, math.nan)
        if not math.isnan(value):
            total, weights = total + value * each.weight, weights + each.weight
    return total / weights if weights else math.nan


def _of_attempts(count: str) -> Callable[[Round], float]:
    def share(played: Round) -> float:
        totals = played.totals
        attempts = totals.get("hits", math.nan) + totals.get("misses", math.nan)
        if not played.trials:
            attempts = totals.get("clicks", attempts)
        return 100 * totals.get(count, math.nan) / attempts if attempts else math.nan

    return share


def _of_trials(formula: Callable[[TrialLog], float]) -> Callable[[Round], float]:
    def timed(played: Round) -> float:
        trials = played.trials
        return float(formula(trials)) if trials and trials.timed_responses else math.nan

    return timed


def _percent(found: BoolArray, among: BoolArray) -> float:
    return 100 * float(found[among].mean()) if among.any() else math.nan


def _omissions(trials: TrialLog) -> float:
    known = np.isfinite(trials.correct)
    if not known.any():
        return _percent(~trials.answered, trials.target != 0)
    return _percent(~trials.answered & (trials.correct == 0), known)


def _commissions(trials: TrialLog) -> float:
    return _percent(trials.answered & (trials.correct == 0), np.isfinite(trials.correct))


def _anticipations(trials: TrialLog) -> float:
    return _percent(trials.response_s < ANTICIPATION_S, trials.answered)


def _sensitivity(played: Round) -> float:
    if not (trials := played.trials):
        return math.nan
    known = np.isfinite(trials.correct)
    targets, others = known & (trials.target == 1), known & (trials.target != 1)
    if not (targets.any() and others.any()):
        return math.nan
    wrong = (trials.correct == 0) & (trials.answered | (not trials.timed_responses))
    hit, false_alarm = (
        NormalDist().inv_cdf((found[among].sum() + 0.5) / (among.sum() + 1))
        for found, among in ((trials.correct == 1, targets), (wrong, others))
    )
    return hit - false_alarm


def _right_ms(trials: TrialLog) -> FloatArray:
    right = (trials.response_s >= ANTICIPATION_S) & (trials.correct != 0)
    return np.asarray(1000 * trials.response_s[right])


def _response_time(trials: TrialLog) -> float:
    times_ms = _right_ms(trials)
    return float(np.median(times_ms)) if times_ms.size else math.nan


def _spread(formula: Callable[[FloatArray], float]) -> Callable[[Round], float]:
    def enough(trials: TrialLog) -> float:
        times_ms = _right_ms(trials)
        return formula(times_ms) if times_ms.size >= FEWEST_RESPONSES else math.nan

    return _of_trials(enough)


def _slow_tail(times_ms: FloatArray) -> float:
    middle, slow = np.percentile(times_ms, [50, 90])
    return float(slow - middle)


_PERCENT = (0, 100)
_RIGHT = "right responses that took 150 ms or more"

SCORES = {
    "score": Score(
        "Score",
        "",
        Concern.LOW,
        "The points that the game gave.",
        "For trials without points, the number that were right.",
        adds_up=True,
        possible=(-math.inf, math.inf),
    ),
    "clicks": Score("Clicks", "", Concern.EITHER, "How often the child responded.", adds_up=True),
    "hits": Score("Hits", "", Concern.LOW, "How many answers were right.", adds_up=True),
    "misses": Score("Misses", "", Concern.HIGH, "How many answers were wrong.", adds_up=True),
    "accuracy": Score(
        "Accuracy",
        "%",
        Concern.LOW,
        "The share of attempts that were right.",
        "Right trials over trials; or hits over clicks; or hits over hits and misses.",
        _of_attempts("hits"),
        possible=_PERCENT,
    ),
    "miss_rate": Score(
        "Miss rate",
        "%",
        Concern.HIGH,
        "The share of attempts that were wrong.",
        "As accuracy, with misses in place of hits.",
        _of_attempts("misses"),
        possible=_PERCENT,
    ),
    "duration": Score("Time taken", "s", Concern.HIGH, "How long the play lasted.", adds_up=True),
    "omissions": Score(
        "Omissions",
        "%",
        Concern.HIGH,
        "How often a response was due and none came.",
        "Wrong trials without a response, over all trials.",
        _of_trials(_omissions),
        possible=_PERCENT,
    ),
    "commissions": Score(
        "Wrong responses",
        "%",
        Concern.HIGH,
        "How often the child responded wrongly, or when no response was due.",
        "Wrong trials with a response, over all trials.",
        _of_trials(_commissions),
        possible=_PERCENT,
    ),
    "anticipations": Score(
        "Hasty responses",
        "%",
        Concern.HIGH,
        "How often a response came too soon to be a reaction.",
        "Responses within 150 ms, over all responses.",
        _of_trials(_anticipations),
        possible=_PERCENT,
    ),
    "sensitivity": Score(
        "Target detection",
        "",
        Concern.LOW,
        "How well the child told targets from the rest, whatever the readiness to respond.",
        "d-prime: z(hit rate) - z(false alarm rate), each rate as (count + 0.5) / (trials + 1).",
        _sensitivity,
        possible=(-10, 10),
    ),
    "response_time": Score(
        "Response time",
        "ms",
        Concern.HIGH,
        "How long a right response usually took.",
        f"The median of {_RIGHT}.",
        _of_trials(_response_time),
        possible=(50, 600_000),
    ),
    "response_variability": Score(
        "Response time variability",
        "ms",
        Concern.HIGH,
        "How much the response time changed from trial to trial.",
        f"The SD of {_RIGHT}.",
        _spread(lambda times_ms: times_ms.std(ddof=1)),
    ),
    "relative_variability": Score(
        "Relative variability",
        "%",
        Concern.HIGH,
        "How unsteady the response time was, whatever the child's pace.",
        f"The SD over the mean of {_RIGHT}.",
        _spread(lambda times_ms: 100 * times_ms.std(ddof=1) / times_ms.mean()),
    ),
    "slow_tail": Score(
        "Lag of the slowest responses",
        "ms",
        Concern.HIGH,
        "How far the slowest responses lagged behind the usual one.",
        f"The 90th percentile less the median of {_RIGHT}.",
        _spread(_slow_tail),
    ),
}
