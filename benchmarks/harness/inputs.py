"""Children's files, at the usual size and at ten times that."""

import csv
import io
import os
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.harness.figures import AbsentError, Run
from neurodx_core import File, PenRecording, load_screener, read_cohort
from neurodx_core.readers import load, read_any
from neurodx_core.simulate import simulate_cohort
from neurodx_core.simulate.export import pen_csv

TIMES = 10
_CLOCKS_S = {"time_ms": 0.001, "time_s": 1, "start_s": 1, "end_s": 1, "onset": 1, "onset_s": 1}
"""The simulated logs' columns of times, with their units."""


class Sitting(NamedTuple):
    age_years: float
    files: list[str]


def public_data(name: str) -> Path:
    folder = Path(os.environ.get("NEURODX_DATA", ""), "data", name).absolute()
    if not folder.is_dir():
        raise AbsentError(f"this needs `data/{name}` in the folder that `NEURODX_DATA` names.")
    return folder


def real_children() -> list[Sitting]:
    members = read_cohort(public_data("drotar2020") / "cohort.csv")
    return [Sitting(each.age_years, [str(each.files[0])]) for each in members if each.age_years]


@cache
def children(run: Run, screener: str, count: int) -> tuple[str, list[Sitting]]:
    """What to call them, and the children. Handwriting is real where the public data is at hand."""
    if screener == "handwriting":
        try:
            real = real_children()
        except AbsentError:
            return "`handwriting`, simulated for want of the public data", _simulated(
                run, screener, count
            )
        picks = np.linspace(0, len(real), count, endpoint=False).astype(int)
        return "`handwriting`, real pages", [real[each] for each in picks]
    return f"`{screener}`", _simulated(run, screener, count)


def _simulated(run: Run, screener: str, count: int) -> list[Sitting]:
    loaded, folder = load_screener(screener), run.new_folder()
    made = simulate_cohort(loaded.protocol, count, ages=loaded.about.ages_years, seed=0)
    return [Sitting(each.child.age_years, _written(folder, *each.files)) for each in made]


def tenfold(run: Run, child: Sitting) -> Sitting:
    """A pen writes the same page in ten times the time. Any other log is played ten times over."""
    files = [load(each) for each in child.files]
    pens = [each for each in map(read_any, files) if isinstance(each, PenRecording)]
    if pens:
        longer = [File(f"page{n}.csv", pen_csv(slowed(each))) for n, each in enumerate(pens)]
    else:
        longer = _repeated(files)
    return Sitting(child.age_years, _written(run.new_folder(), *longer))


def slowed(pen: PenRecording) -> PenRecording:
    at = np.linspace(0, pen.time_s.size - 1, TIMES * pen.time_s.size)
    time_s, x_mm, y_mm = (
        np.interp(at, np.arange(pen.time_s.size), channel)
        for channel in (TIMES * (pen.time_s - pen.time_s[0]), pen.x_mm, pen.y_mm)
    )
    nearest = at.round().astype(int)
    pressure = None if pen.pressure is None else pen.pressure[nearest]
    return replace(
        pen, time_s=time_s, x_mm=x_mm, y_mm=y_mm, down=pen.down[nearest], pressure=pressure
    )


def _repeated(files: list[File]) -> list[File]:
    logs = [list(csv.DictReader(io.StringIO(each.data.decode()))) for each in files]
    ends_s = (
        float(log[-1].get(name, 0)) * unit for log in logs for name, unit in _CLOCKS_S.items()
    )
    period_s, longer = int(max(ends_s)) + 2, []
    for file, log in zip(files, logs, strict=True):
        rows = [
            [
                f"{float(cell) + turn * period_s / _CLOCKS_S[name]:.10g}"
                if name in _CLOCKS_S
                else cell
                for name, cell in row.items()
            ]
            for turn in range(TIMES)
            for row in log
        ]
        longer.append(File(file.name, "\n".join(map(",".join, [list(log[0]), *rows])).encode()))
    return longer


def _written(folder: Path, *files: File) -> list[str]:
    for file in files:
        (folder / file.name).write_bytes(file.data)
    return [str(folder / file.name) for file in files]
