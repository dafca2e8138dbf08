"""The search for fixations, beside pymovements' I-VT on the same samples.

The peer's Python imports this module, so NeuroDx is imported on use.
"""

import sys
from collections.abc import Callable
from functools import partial
from itertools import repeat

import numpy as np

from benchmarks.harness.figures import Figures, Run, beside
from benchmarks.harness.probe import Steps
from benchmarks.harness.processes import contender

TITLE, HEADS = "Fixations", ("Gaze of one eye",)

CASES = {
    "10 s at 500 Hz": (10, 500, 500),
    "100 s at 500 Hz": (100, 500, 100),
    "An hour at 1000 Hz": (3600, 1000, 3),
}
"""Seconds, samples a second, and how often it is timed."""
Search = Callable[[], object]


def ours(paths: list[str]) -> Steps:
    from neurodx_core.gaze.following import follow
    from neurodx_core.recordings import GazeRecording

    def search(gaze: np.ndarray, rate_hz: int) -> Search:
        time_s = np.arange(gaze.shape[1]) / rate_hz
        return partial(follow, GazeRecording(time_s, gaze[:1], gaze[1:], "deg"))

    return _steps(search, paths)


def theirs(paths: list[str]) -> Steps:
    from pymovements.events import ivt  # type: ignore[import-not-found]
    from pymovements.transforms.numpy import pos2vel  # type: ignore[import-not-found]

    def search(gaze: np.ndarray, rate_hz: int) -> Search:
        places, time_ms = gaze.T.copy(), np.arange(gaze.shape[1]) * (1000 // rate_hz)
        return lambda: ivt(pos2vel(places, sampling_rate=rate_hz), timesteps=time_ms)

    return _steps(search, paths)


def _steps(search: Callable[[np.ndarray, int], Search], paths: list[str]) -> Steps:
    for path, (case, (_, rate_hz, times)) in zip(paths, CASES.items(), strict=True):
        yield from repeat((case, search(np.load(path), rate_hz)), times)


def compared(run: Run) -> Figures:
    """On real recordings end to end, resampled and repeated as needed. Blinks stay lost."""
    from benchmarks.harness.inputs import public_data
    from benchmarks.studies.gaze import read_lund

    real, paths = [each.recording for each in read_lund(public_data("lund2013"))], []
    for duration_s, rate_hz, _ in CASES.values():
        parts = [
            [np.interp(np.arange(0, r.time_s[-1], 1 / rate_hz), r.time_s, v[0]) for v in (r.x, r.y)]
            for r in real
        ]
        paths.append(run.new_folder() / "gaze.npy")
        np.save(paths[-1], np.hstack(parts).take(np.arange(duration_s * rate_hz), 1, mode="wrap"))
    peer = contender(run.pymovements, theirs, paths) if run.pymovements else {}
    for case, cost in contender(sys.executable, ours, paths).items():
        yield from beside((case,), cost, "pymovements", peer.get(case))


PARTS = (compared,)
