"""Fixations against human coders, and the reading screener after adapting to another setup.

    python -m benchmarks.studies.gaze [--draws N]

NEURODX_DATA names the folder that holds data/lund2013 and data/etdd70.
"""

import argparse
import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy.io import loadmat

from benchmarks.harness.inputs import public_data
from neurodx_core import lab
from neurodx_core.gaze.detection import Settings
from neurodx_core.gaze.following import DEFAULTS, follow
from neurodx_core.recordings import BoolArray, FloatArray, GazeRecording
from neurodx_core.screening.library import load_screener
from neurodx_core.screening.weighing import weighing
from neurodx_core.stimuli import Screen

CODERS = ("MN", "RA")
SCREEN = Screen(width_px=1024, height_px=768, width_mm=380, distance_mm=670)
GRID = [
    Settings(*each)
    for each in itertools.product(
        (1.75, 2.25, 2.75), (3, 3.5, 4, 5), (0.002, 0.006, 0.01), (0.02, 0.04, 0.06)
    )
]


@dataclass(frozen=True, eq=False)
class Coded:
    """A recording in degrees, and for each coder which samples are in a fixation."""

    recording: GazeRecording
    fixation: BoolArray

    def at(self, rate_hz: float) -> "Coded":
        """With only the first sample at or after each tick of a slower clock."""
        whole = self.recording
        kept = np.searchsorted(whole.time_s, np.arange(0, whole.time_s[-1], 1 / rate_hz))
        slow = replace(whole, time_s=whole.time_s[kept], x=whole.x[:, kept], y=whole.y[:, kept])
        return Coded(slow, self.fixation[:, kept])


def read_lund(folder: Path) -> list[Coded]:
    coded = []
    for path in sorted(folder.glob(f"*_{CODERS[0]}.mat")):
        files = [path.with_stem(path.stem[:-2] + coder) for coder in CODERS]
        tables = [loadmat(each, simplify_cells=True)["ETdata"]["pos"] for each in files]
        rows = min(map(len, tables))
        time_us, _, _, x, y, _ = tables[0][:rows].T
        lost = np.where((x == 0) & (y == 0), np.nan, 0)
        recording = GazeRecording(
            (time_us - time_us[0]) / 1e6,
            np.array([x + lost - SCREEN.width_px / 2]) / SCREEN.px_per_deg,
            np.array([SCREEN.height_px / 2 - y + lost]) / SCREEN.px_per_deg,
            "deg",
        )
        coded.append(Coded(recording, np.array([each[:rows, 5] == 1 for each in tables])))
    return coded


def tallies(coded: Sequence[Coded], settings: Settings = DEFAULTS) -> FloatArray:
    """Samples by recording, by coder, and by whether neither, the coder, NeuroDx or both say so."""
    counts = []
    for each in coded:
        found, time_s = follow(each.recording, None, settings).fixations, each.recording.time_s
        ours = np.searchsorted(found.start_s, time_s, "right") > found.end_s.searchsorted(time_s)
        counts.append([np.bincount(2 * ours + theirs, minlength=4) for theirs in each.fixation])
    return np.array(counts, dtype=float)


def kappa(counts: FloatArray) -> FloatArray:
    """Cohen's, from four counts on the last axis."""
    neither, second, first, both = np.moveaxis(counts / counts.sum(-1, keepdims=True), -1, 0)
    chance = (first + both) * (second + both) + (second + neither) * (first + neither)
    return np.asarray((neither + both - chance) / (1 - chance))


def left_out(sets: Sequence[Sequence[Coded]]) -> FloatArray:
    """Each recording's tallies, at the settings that are best on the others over all the sets."""
    counts = np.array([[tallies(each, settings) for each in sets] for settings in GRID])
    best = kappa(counts.sum(2, keepdims=True) - counts).mean(axis=(1, 3)).argmax(axis=0)
    return np.stack([counts[choice, :, n] for n, choice in enumerate(best)], axis=1)


def adapted(cohort: lab.Cohort, draws: int, seed: int = 0) -> FloatArray:
    """For each draw of 20 typical readers, the sensitivity and specificity on all the others."""
    rng, data, rates = np.random.default_rng(seed), cohort.data, []
    shipped = load_screener("reading")
    for _ in range(draws):
        drawn = np.zeros(len(data), dtype=bool)
        drawn[rng.choice(np.flatnonzero(~data.affected), 20, replace=False)] = True
        local = lab.adapt(shipped, replace(cohort, data=data.of_children(drawn)))
        others, flags = data.of_children(~drawn), []
        for row, age_years in zip(others.values.tolist(), others.age_years, strict=True):
            values = dict(zip(data.names, row, strict=True))
            weighed = weighing(local, values)
            flags.append(weighed and weighed.explain(values, local.norms, age_years)[0] > 0)
        right = np.array(flags) == others.affected
        rates.append((right[others.affected].mean(), right[~others.affected].mean()))
    return np.array(rates)


def _line(title: str, counts: FloatArray) -> None:
    pooled, mean = kappa(counts.sum(axis=0)), kappa(counts).mean(axis=0)
    print(f"{title:<36}" + "".join(f"{figure:>10.3f}" for figure in (*pooled, *mean)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--draws", type=int, default=500)
    draws, coded = parser.parse_args().draws, read_lund(public_data("lund2013"))
    sets = {"As recorded": coded} | {f"{hz} Hz": [one.at(hz) for one in coded] for hz in (60, 30)}
    print(
        "Kappa".ljust(36) + "".join(f"{a} {b}".rjust(10) for a in ("all", "mean") for b in CODERS)
    )
    for title, each in sets.items():
        _line(title, tallies(each))
    for title, counts in zip(sets, left_out([coded, sets["60 Hz"]]), strict=False):
        _line(f"{title}, one left out", counts)
    between = [[np.bincount(2 * one.fixation[0] + one.fixation[1], minlength=4)] for one in coded]
    _line("Coder against coder", np.repeat(np.array(between, dtype=float), 2, axis=1))

    rates = adapted(
        lab.load_cohort(public_data("etdd70") / "cohort.csv", protocol="reading"), draws
    )
    balanced = rates.mean(axis=1)
    print(
        f"\nAdapted to etdd70, {draws} draws: balanced accuracy {balanced.mean():.1%} "
        f"(SD {balanced.std():.1%}), sensitivity {rates[:, 0].mean():.1%}, "
        f"specificity {rates[:, 1].mean():.1%}"
    )


if __name__ == "__main__":
    main()
