"""The general pen measures on real pages, beside BDALab's handwriting-features.

The peer's Python imports this module, so NeuroDx is imported on use.
"""

import sys
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from benchmarks.harness import targets
from benchmarks.harness.figures import Figures, Run, beside
from benchmarks.harness.probe import Steps
from benchmarks.harness.processes import contender

TITLE, HEADS = "Pen measures", ("Pages", "NeuroDx's measures")

UNITS_PER_MM, RATE_HZ = 200, 133
EVERY_PAGE, LONG_PAGE = "All of `drotar2020`", "The median one, written ten times"
MEAN, USUAL = {"statistics": ["mean"]}, {"statistics": ["mean", "median"]}
LIKE: list[tuple[list[str], str, dict[str, Any]]] = [
    (["duration"], "writing_duration_overall", {}),
    (["writing_time"], "writing_duration", {}),
    (["path_length"], "writing_length", {}),
    (["mean_speed"], "velocity", MEAN),
    (["mean_acceleration"], "acceleration", MEAN),
    (["mean_jerk"], "jerk", MEAN),
    (["stroke_duration_mean", "stroke_duration_median"], "stroke_duration", USUAL),
    (["lift_duration_mean", "lift_duration_median"], "stroke_duration", {"in_air": True, **USUAL}),
    (["lift_count"], "number_of_interruptions", {}),
    (["air_time_ratio"], "ratio_of_writing_durations", {}),
    (["air_path"], "stroke_length", {"in_air": True, "statistics": ["median"]}),
    (["stop_count", "stop_duration"], "writing_stops", {}),
    (["speed_peak_count"], "number_of_changes_in_velocity_profile", {"fs": RATE_HZ}),
    (["pressure_mean", "pressure_variation"], "pressure", {"statistics": ["mean", "std"]}),
]
"""NeuroDx's measures, and the peer's method and arguments for them."""


def ours(paths: list[str], like_only: bool) -> Steps:
    from neurodx_core.pen import irregularity, measures
    from neurodx_core.pen.tracing import trace
    from neurodx_core.recordings import PenRecording

    like = {name for names, _, _ in LIKE for name in names}
    general = measures.MEASURES + irregularity.MEASURES
    chosen = [each for each in general if each.name in like or not like_only]

    def measure(page: np.ndarray) -> object:
        x_mm, y_mm, time_s, pen, _, _, pressure = page.T
        strokes = trace(PenRecording(time_s, x_mm, y_mm, pen > 0, pressure)).strokes
        return [each(strokes) for each in chosen]

    return _steps(measure, paths)


def theirs(paths: list[str]) -> Steps:
    from handwriting_features.features import HandwritingFeatures  # type: ignore[import-not-found]

    warnings.simplefilter("ignore")
    labels = ["x", "y", "time", "pen_status", "azimuth", "tilt", "pressure"]

    def measure(page: np.ndarray) -> object:
        # Without soft validation it raises on some real pages; with it, it skips that measure.
        features = HandwritingFeatures.from_numpy_array(
            page, labels, logging_settings={"soft_validation": True}
        )
        return [getattr(features, method)(**arguments) for _, method, arguments in LIKE]

    return _steps(measure, paths)


def _steps(measure: Callable[[np.ndarray], object], paths: list[str]) -> Steps:
    pages = [np.loadtxt(path, skiprows=1) for path in paths]
    for page in pages:
        page[:, :2] /= UNITS_PER_MM
        page[:, 2] = (page[:, 2] - page[0, 2]) / 1000
    usual = sorted(pages, key=len)[len(pages) // 2]
    measure(usual)  # lazy imports
    yield EVERY_PAGE, lambda: all(map(measure, pages))
    long = np.tile(usual, (10, 1))
    long[:, 2] += np.arange(10).repeat(len(usual)) * (usual[-1, 2] + 1)
    yield LONG_PAGE, partial(measure, long)


def compared(run: Run) -> Figures:
    from benchmarks.harness.inputs import real_children

    paths, program = [each.files[0] for each in real_children()], run.handwriting_features
    peer = contender(program, theirs, paths) if program else {}
    for measures, like_only in {"The 18 that both take": True, "All general ones": False}.items():
        for pages, cost in contender(sys.executable, ours, paths, like_only).items():
            target = targets.PEN if like_only and pages == EVERY_PAGE else None
            yield from beside(
                (pages, measures), cost, "handwriting-features", peer.get(pages), target
            )


PARTS = (compared,)
