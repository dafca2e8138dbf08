import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from benchmarks import __main__ as command
from benchmarks.harness import targets
from benchmarks.harness.figures import AbsentError, Cost, Figure
from benchmarks.subjects import NAMES, demo


def test_the_command_prints_a_subject_under_the_targets(public_data):
    done = subprocess.run(
        [sys.executable, "-m", "benchmarks", "fixations"],
        cwd=Path(__file__).parents[1],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith("## Targets")
    assert done.stdout.count("| Not measured |") == 6
    assert done.stdout.count(" MB | Not given: see `--pymovements` |") == 3


@pytest.mark.parametrize("name", NAMES)
def test_every_subject_loads(name):
    assert all(map(callable, import_module(f"benchmarks.subjects.{name}").PARTS))


def test_a_failure_loses_no_other_figure(monkeypatch):
    def giving(row, error=None):
        yield Figure((row,), "Python", Cost(0.25, 80))
        if error:
            raise error

    parts = [
        lambda run: giving("before", RuntimeError("broken")),
        lambda run: giving("beside", AbsentError("no data.")),
        lambda run: giving("after"),
    ]
    monkeypatch.setattr(demo, "PARTS", parts)
    table = command.measure("demo", None)
    assert table.failed
    assert str(table).count("| 0.25 s, 80 MB |") == 3
    assert table.notes == ["**Failed:** `RuntimeError('broken')`", "Not measured: no data."]


def test_a_target_is_judged_by_its_worst_figure():
    figures = [
        Figure(("quick",), "Page", Cost(0.1, 0), targets.CONTROL),
        Figure(("slow",), "Page", Cost(0.3, 0), targets.CONTROL),
        Figure(("child",), "Page", Cost(0.4, 0), targets.UPLOAD),
        Figure(("pages",), "Ratio", 12.0, targets.PEN),
        Figure(("split",), "Ratio", 19.0, targets.EVOLUTION),
    ]
    rows = [line.strip("| ").split(" | ") for line in targets.summary(figures).splitlines()]
    outcomes = {row[0]: row[-1] for row in rows}
    assert outcomes[targets.CONTROL] == "Missed in 1 of 2. Worst: slow; Page"
    assert outcomes[targets.UPLOAD] == outcomes[targets.PEN] == "Met"
    assert outcomes[targets.EVOLUTION].startswith("Missed")
