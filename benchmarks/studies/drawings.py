"""How often the drawings protocol reads simulated children rightly.

python -m benchmarks.studies.drawings [--children N] [--seed N]
"""

import argparse
from dataclasses import replace

import numpy as np

from neurodx_core.protocols.drawings.analysis import analyse
from neurodx_core.recordings import PenRecording
from neurodx_core.simulate.drawings import TASKS, loop_sides
from neurodx_core.simulate.motor import Motor, draw_motor


def draw_set(age_years: float, motor: Motor, seed: int, rate_hz: float) -> list[PenRecording]:
    """Each page has its own generator, so that `loop_sides` can be replayed."""
    return [
        replace(task(age_years, motor, np.random.default_rng([seed, page]), rate_hz), name=name)
        for page, (name, task) in enumerate(TASKS.items())
    ]


def report_counts(children: int, seed: int) -> None:
    rng = np.random.default_rng(seed)
    print(f"{children} children a rate, aged 7 to 16, every second one affected")
    for rate_hz in (60, 133, 200):
        recognised = exact = passed = 0
        for child in range(children):
            age_years, motor = rng.uniform(7, 16), draw_motor(child % 2 == 1, rng)
            own = int(rng.integers(2**63))
            analysis = analyse(draw_set(age_years, motor, own, rate_hz))
            sides = np.concatenate(loop_sides(age_years, motor, np.random.default_rng([own, 5])))
            counts = [analysis.values[f"loops_{side}_count"] for side in ("up", "down")]
            recognised += sum(page.task == page.trace.recording.name for page in analysis.pages)
            exact += counts == [np.sum(sides > 0), np.sum(sides < 0)]
            passed += all(check.passed for check in analysis.checks)
        print(
            f"{rate_hz:3} Hz: {recognised} of {len(TASKS) * children} drawings recognised, "
            f"{exact} loop counts exact, {passed} sets pass every check",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--children", type=int, default=200, help="at each rate")
    parser.add_argument("--seed", type=int, default=2021)
    report_counts(**vars(parser.parse_args()))


if __name__ == "__main__":
    main()
