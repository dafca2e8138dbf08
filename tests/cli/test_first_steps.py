import shlex

import pytest

from neurodx_core.cli import console
from neurodx_core.locations import MODELS, user_screeners


@pytest.mark.parametrize("group", [[], ["device"]])
def test_help_cuts_no_summary_short(neurodx, group):
    assert "..." not in neurodx(*group, "--help").out.partition("Commands:")[2]


def test_the_commands_in_the_help_run(neurodx):
    lines = neurodx("--help").out.partition("To try it")[2].splitlines()[1:]
    *_, last = (neurodx(*shlex.split(line)[1:]) for line in lines)
    assert "sim010" in last.prose


def test_a_forgotten_screener_is_asked_for(neurodx, pages):
    assert "Name the screener" in neurodx("screen", "typical.csv", "--age", 9).refusal


def test_screeners_are_listed_although_one_is_damaged(neurodx, tmp_path, monkeypatch):
    monkeypatch.setenv("NEURODX_HOME", str(tmp_path))
    (damaged := user_screeners() / "damaged").mkdir(parents=True)
    (damaged / "screener.json").write_text("{")
    listed = neurodx("screeners")
    names = {line.split()[0] for line in listed.out.splitlines()[1:]}
    assert names == {each.parent.name for each in MODELS.glob("*/screener.json")}
    assert "drawings dysgraphia 7 to 11 Trained on simulated children only" in listed.prose
    assert "damaged cannot be opened" in listed.err


def test_the_meter_counts_only_several_steps(monkeypatch):
    lines = []
    monkeypatch.setattr(console, "_overwrite", lines.append)
    meter = console.Meter()
    meter("Fitting", 0, 1)
    meter("Validating", 0, 5)
    assert [each.strip() for each in lines] == ["Fitting", "Validating: 0 of 5"]
