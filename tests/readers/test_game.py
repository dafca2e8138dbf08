import contextlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.files import File, load
from neurodx_core.readers.game import COLUMNS, is_game, read_game
from neurodx_core.readers.headers import read_table

TRIALS = "activity,onset_s,correct,response_time_ms\ngo,0,yes,500\ngo,2,no,\ngo,4,Correct,0\n"


def table(text):
    return read_table(File("log.csv", text if isinstance(text, bytes) else text.encode()), COLUMNS)


def read(text):
    return read_game(table(text))


def test_a_table_of_activities():
    log = read(
        "Exercise;Points;Start (ms);Duration (s);Errors\nMaze;7,5;2000;30;2\nGrid;;40000;10;0"
    )
    assert (log.activity, log.trials, log.simulated) == (("Maze", "Grid"), False, False)
    np.testing.assert_equal(log.columns["score"], [7.5, np.nan])
    np.testing.assert_equal(log.columns["end_s"], [32, 50])
    np.testing.assert_equal(log.columns["misses"], [2, 0])


def test_a_log_of_trials():
    log = read(TRIALS)
    assert log.trials
    np.testing.assert_equal(log.columns["correct"], [1, 0, 1])
    np.testing.assert_equal(log.columns["response_s"], [0.5, np.nan, np.nan])
    assert log.repairs == ("Response times of 0, taken as no response: 1.",)


@pytest.mark.parametrize(
    ("text", "trials", "column", "values"),
    [
        ("activity,accuracy\na,0.8\nb,1", False, "accuracy", [0.8, 1]),
        ("activity,Accuracy (%)\na,80\nb,100", False, "accuracy", [0.8, 1]),
        ("activity,correct,errors\na,8,2\nb,1,0", False, "hits", [8, 1]),
        ("activity,score,accuracy\na,3,1\nb,5,1", False, "accuracy", [1, 1]),
        ("activity,score,accuracy\na,3,1\na,0,0", True, "correct", [1, 0]),
        ("correct,rt_s,target\n1,0.4,yes\n1,,no", True, "target", [1, 0]),
    ],
)
def test_trials_are_told_from_totals(text, trials, column, values):
    log = read(text)
    assert (log.trials, log.columns[column].tolist()) == (trials, values)


def test_times_may_be_a_clocks_readings():
    log = read("activity,score,start,end\na,1,1970-01-02T00:00:00Z,1970-01-02T00:01:00Z")
    assert (log.columns["start_s"][0], log.columns["duration_s"][0]) == (86_400, 60)


def test_accents_are_composed_and_rows_of_text_left_out():
    log = read("activity,score\nMe\u0301moire,3\nbreak,\n")
    assert (log.activity, log.repairs) == (("Mémoire",), ("Rows without a number left out: 1.",))


def test_a_key_is_no_target():
    assert "target" not in read("correct,rt_ms,correct_response\n1,400,f\n0,300,j").columns


def test_the_mark_of_simulation():
    assert read("activity,score,simulated\na,1,yes").simulated


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("activity,onset_s,correct,rt\na,0,1,500", "unit of 'rt'"),
        ("activity,hits\na,3\nb,-1", "line 3, column hits: '-1' is not a count"),
        ("activity,accuracy\na,85\nb,90", "accuracy_percent"),
        ("activity,score,start_s,end_s\na,1,9,3", "before the start"),
        (TRIALS.replace("no,", "maybe,"), "'maybe' is neither yes nor no"),
        (TRIALS.replace("500", "-1"), "is negative"),
        (TRIALS.replace("go,4", "go,400000"), "48 hours"),
        ("subject,activity,score\nA,a,1\nB,a,2", "holds 2 children"),
        ("activity,score\n", "no rows"),
        ("time_s,bpm\n0,80", "not a game's log"),
    ],
)
def test_faults_are_named(text, message):
    with pytest.raises(NeuroDxError, match=message):
        read(text)


@pytest.mark.parametrize("header", ["activity,time_s,bpm", "child,age,score", "Clicks1;Hits1"])
def test_other_tables_are_no_game(header):
    assert not is_game(table(header + "\n"))


def test_bids_events(public_data):
    path = public_data / "data/ds002424/events/sub-01_ses-T1_task-SLD_events.tsv"
    log = read_game(read_table(load(path), COLUMNS))
    assert (log.format, len(log.activity), log.activity[1]) == ("BIDS events", 120, "1-back")
    np.testing.assert_equal(log.columns["response_s"][:2], [np.nan, 0.818])
    np.testing.assert_equal(log.columns["target"][:3], [np.nan, 0, 1])


@given(data=st.data())
def test_damage_gives_a_log_or_a_message(damaged, data):
    with contextlib.suppress(NeuroDxError):
        log = read(data.draw(damaged(TRIALS.encode())))
        assert not any(np.isinf(each).any() for each in log.columns.values())
