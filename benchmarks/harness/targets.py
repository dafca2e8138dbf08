"""The targets, each judged by the worst figure that counts toward it, and the hardware."""

import os
import platform
import re
import statistics
from collections.abc import Sequence
from pathlib import Path

from benchmarks.harness.figures import Cost, Figure, duration, markdown

PEN, EVOLUTION = "Pen measures beside handwriting-features", "FC2RBF beside QFc"
START, UPLOAD, CONTROL = "Start to first screen", "Upload to result", "Any control on a result"
SCREEN = "`neurodx screen`, one child, whole process"

_LEAST_RATIO = {PEN: 10, EVOLUTION: 20}
_MOST_S = {START: 3, UPLOAD: 0.5, CONTROL: 0.2, SCREEN: 1.5}


def summary(figures: Sequence[Figure]) -> str:
    rows = [
        _row(target, [each for each in figures if each.target == target])
        for target in (*_LEAST_RATIO, *_MOST_S)
    ]
    table = markdown([("Work", "Target", "Median", "Worst", "Outcome"), *rows])
    return f"## Targets\n\n{table}\n\n{_hardware()}"


def _row(target: str, figures: list[Figure]) -> tuple[str, ...]:
    limit, sign = (_MOST_S[target], 1) if target in _MOST_S else (_LEAST_RATIO[target], -1)
    show = duration if target in _MOST_S else "{:.1f} times as fast".format
    if not figures:
        return target, show(limit), "", "", "Not measured"
    values = [
        each.value.seconds if isinstance(each.value, Cost) else float(each.value)
        for each in figures
    ]
    worst = max(values, key=lambda value: sign * value)
    outcome = "Met"
    if missed := sum(sign * value > sign * limit for value in values):
        row, column, *_ = figures[values.index(worst)]
        outcome = f"Missed in {missed} of {len(values)}. Worst: {'; '.join([*row, column])}"
    return target, show(limit), show(statistics.median(values)), show(worst), outcome


def _hardware() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory_gb = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 1e9
    cores = f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}"
    return f"Hardware: {cores} and {memory_gb:.0f} GB. Linux, Python {platform.python_version()}."
