"""What a browser's limits do to real children's pages.

    python -m benchmarks.studies.recording

NEURODX_DATA names the folder that holds data/drotar2020.
"""

import numpy as np

from benchmarks.harness.inputs import real_children
from neurodx_core import File, Result, load_screener, screen
from neurodx_core.capture.pen import pen_file
from neurodx_core.capture.quality import setup_of
from neurodx_core.readers import load, read_any
from neurodx_core.readers.setups import COARSE
from tests.capture.browsers import pointer_events

BROWSERS: dict[str, dict[str, float]] = {
    "Silent at rest": {},
    "1 ms time stamps": {"tick_ms": 1},
    "16.7 ms time stamps": {"tick_ms": 50 / 3},
    "100 samples a second": {"rate_hz": 100},
    "60 samples a second": {"rate_hz": 60},
    "Steps of 0.025 mm": {"pixel_mm": 0.025},
    "Steps of 0.04 mm": {"pixel_mm": 0.04},
    "Whole pixels of 0.12 mm": {"pixel_mm": 0.12},
}


def _figures(result: Result) -> list[float]:
    assert result.risk, result.withheld
    values = [result.analysis.values[name] for name in ("path_length", "mean_speed", "stop_count")]
    return [*values, result.risk.probability, result.risk.flagged]


def _as_if_fine(file: File) -> File:
    """To see the risk that is withheld."""
    return File(file.name, file.data.replace(COARSE.encode(), b"pen on paper"))


def main() -> None:
    screener = load_screener("handwriting")
    pens = [(read_any(load(files[0])), age) for age, files in real_children()]
    true = np.array([_figures(screen(screener, pen, age=age, prevalence=0.5)) for pen, age in pens])
    print(f"{len(pens)} children, {true[:, 2].sum():.0f} stops")
    for name, limits in BROWSERS.items():
        files = [
            (pen_file(pointer_events(p, **limits), "a.csv", "pen on paper"), a) for p, a in pens
        ]
        coarse = sum(setup_of(file) == COARSE for file, _ in files)
        files = [(_as_if_fine(file), age) for file, age in files]
        found = np.array([_figures(screen(screener, f, age=a, prevalence=0.5)) for f, a in files])
        length, speed = np.abs(found[:, :2] / true[:, :2] - 1).max(axis=0)
        risk, flags = np.abs(found - true)[:, 3:].T
        print(
            f"{name}: length {length:.1%}, speed {speed:.1%}, stops {found[:, 2].sum():.0f}, "
            f"risk {risk.max():.3f}, flags changed {flags.sum():.0f}, withheld {coarse}"
        )


if __name__ == "__main__":
    main()
