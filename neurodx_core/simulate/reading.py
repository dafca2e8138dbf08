"""A child reading twelve lines, as raw gaze at 50 Hz."""

from dataclasses import dataclass

import numpy as np

from neurodx_core.recordings import FloatArray
from neurodx_core.simulate.logs import samples_csv

RATE_HZ = 50
LINES, LINE_DEG, PITCH_DEG = 12, 16.0, 1.1
_SEVERITY_MEAN, _SEVERITY_SD = 3.4, 1.1
"""How far affected children lie from typical ones, whose SD is 1."""
_NOISE_DEG = 0.04
_BLINKS_PER_S, _BLINK_S = 0.08, 0.12
_LONGEST_S = 2.5


@dataclass(frozen=True)
class Reader:
    """One child's habits."""

    fixation_s: float
    """The median."""
    unevenness: float
    """The SD of the logarithm of the fixations' durations."""
    step: float
    """The median forward step, as a share of a line."""
    regressions: float
    """The chance that a step goes back."""


def draw_reader(age_years: float, affected: bool, rng: np.random.Generator) -> Reader:
    """Younger children read a little more slowly. The groups overlap."""
    severity = rng.normal(_SEVERITY_MEAN, _SEVERITY_SD) if affected else rng.normal()
    severity += 0.3 * float(np.clip(9.75 - age_years, -4, 4))
    own = rng.normal(size=4)
    return Reader(
        fixation_s=0.21 * np.exp(0.085 * severity + 0.07 * own[0]),
        unevenness=0.52 * np.exp(0.075 * severity + 0.1 * own[1]),
        step=0.205 * np.exp(-0.14 * severity + 0.08 * own[2]),
        regressions=min(0.13 * np.exp(0.13 * severity + 0.35 * own[3]), 0.35),
    )


def plan_fixations(
    reader: Reader, rng: np.random.Generator, lines: int = LINES
) -> tuple[FloatArray, FloatArray, FloatArray]:
    """Each fixation's duration in seconds, and its x and y in degrees from the text's centre."""
    places = [(at, line) for line in range(lines) for at in _stops(reader, rng)]
    along, line = np.array(places).T
    duration_s = reader.fixation_s * rng.lognormal(0, reader.unevenness, along.size)
    y_deg = PITCH_DEG * ((lines - 1) / 2 - line) + rng.normal(0, 0.1, along.size)
    return duration_s.clip(0.07, _LONGEST_S), LINE_DEG * (along - 0.5), y_deg


def sitting(age_years: float, affected: bool, rng: np.random.Generator) -> dict[str, bytes]:
    """The one file of a sitting, by its stem."""
    duration_s, x_deg, y_deg = plan_fixations(draw_reader(age_years, affected, rng), rng)
    saccade_s = 0.021 + 0.0022 * np.abs(np.diff(x_deg, prepend=x_deg[0]))
    knots_s = np.cumsum(np.column_stack([saccade_s, duration_s]))
    time_s = np.arange(0, knots_s[-1], 1 / RATE_HZ)
    gaze = np.array([np.interp(time_s, knots_s, axis.repeat(2)) for axis in (x_deg, y_deg)])
    gaze += rng.normal(0, _NOISE_DEG, gaze.shape)
    for blink_s in rng.uniform(0, time_s[-1], rng.poisson(_BLINKS_PER_S * time_s[-1])):
        since_s = np.abs(time_s - blink_s)
        gaze[1, since_s < _BLINK_S / 2 + 1 / RATE_HZ] -= 3
        gaze[:, since_s < _BLINK_S / 2] = np.nan
    columns = {"time_ms": 1000 * time_s, "x_deg": gaze[0], "y_deg": gaze[1]}
    return {"gaze": samples_csv(columns, (0, 3, 3))}


def _stops(reader: Reader, rng: np.random.Generator) -> list[float]:
    """Along one line, from 0 to 1."""
    stops = [rng.uniform(0, 0.06)]
    while stops[-1] < 1 - reader.step / 2:
        size = reader.step * rng.lognormal(0, 0.4)
        back = rng.random() < reader.regressions and stops[-1] > 0.1
        stops.append(max(stops[-1] - 0.55 * size, 0) if back else min(stops[-1] + size, 1))
    return stops
