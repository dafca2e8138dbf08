"""Time Python and the command line. Each call is a new process, so it has a peak of its own."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

from benchmarks.harness import probe
from benchmarks.harness.figures import Cost, median

ONE_THREAD = {f"{pool}_THREADS": "1" for pool in ("OMP_NUM", "OPENBLAS_NUM", "POLARS_MAX")}
_PATIENCE_S = 900

Job = Callable[..., probe.Steps]


class Step(NamedTuple):
    name: str
    wall_s: float
    cpu_s: float
    peak_mb: float
    answer: float | None


def python(job: Job, *arguments: object) -> dict[str, Cost]:
    """The median wall time of each name's steps. Arguments go as JSON, and paths as text."""
    return _medians(steps_of(job, *arguments), lambda step: step.wall_s)


def contender(program: str, job: Job, *arguments: object) -> dict[str, Cost]:
    """The same in CPU time, on one thread of any Python."""
    steps = steps_of(job, *arguments, program=program, environment=ONE_THREAD)
    return _medians(steps, lambda step: step.cpu_s)


def command(*arguments: object) -> Cost:
    """The whole process of `neurodx ARGUMENT...`."""
    start = time.perf_counter()
    [step] = steps_of(probe.command_line, *map(str, arguments))
    return Cost(time.perf_counter() - start, step.peak_mb)


def steps_of(
    job: Job,
    *arguments: object,
    program: str = sys.executable,
    environment: dict[str, str] | None = None,
) -> list[Step]:
    with NamedTemporaryFile() as report:
        work = [report.name, f"{job.__module__}:{job.__name__}", json.dumps(arguments, default=str)]
        done = subprocess.run(
            [program, "-m", probe.__name__, *work],
            cwd=Path(__file__).parents[2],
            env=os.environ | (environment or {}),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            timeout=_PATIENCE_S,
        )
        if done.returncode:
            print(done.stderr, file=sys.stderr)
            raise RuntimeError(done.stderr.strip().rpartition("\n")[2] or done.returncode)
        return [Step(*each) for each in json.load(report)]


def _medians(steps: list[Step], seconds: Callable[[Step], float]) -> dict[str, Cost]:
    return {
        name: median(Cost(seconds(each), each.peak_mb) for each in steps if each.name == name)
        for name in dict.fromkeys(each.name for each in steps)
    }
