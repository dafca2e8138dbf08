"""Times that are written as a stopwatch shows them."""

import pytest

from neurodx_core import Layout, NeuroDxError
from neurodx_core.readers.clocks import AS_MINUTES
from neurodx_core.readers.questions import Unsettled


def heart(header, *times):
    return f"{header};bpm\n" + "".join(f"{each};88\n" for each in times)


@pytest.mark.parametrize(
    ("header", "times", "expected_s"),
    [
        ("time", ("00:00", "00:01,5"), [0, 1.5]),
        ("time", ("24:59", "25:00"), [1499, 1500]),
        ("time", ("59:59", "1:00:00"), [3599, 3600]),
        ("time", ("59:59.5", "00:00.5"), [3599.5, 3600.5]),
        ("time", ("0:10", "60:10"), [10, 3610]),
        ("time_s", ("0:59", "1:00"), [59, 60]),
        ("Time (mm:ss)", ("0:59", "1:00"), [59, 60]),
    ],
)
def test_minutes_and_seconds(read, header, times, expected_s):
    found = read(heart(header, *times))
    assert (found.time_s.tolist(), found.repairs) == (expected_s, (AS_MINUTES,))


@pytest.mark.parametrize("header", ["time", "time_ms", "Time [hh:mm:ss]"])
def test_hours_minutes_and_seconds(read, header):
    assert read(heart(header, "0:59:59", "01:00:00.25")).time_s.tolist() == [3599, 3600.25]


def test_two_small_numbers_may_be_hours_and_minutes(read):
    data = heart("time", "09:30", "09:31")
    for layouts in [], [Layout(time_unit="ms")]:
        with pytest.raises(Unsettled, match="or hours and minutes"):
            read(data, layouts=layouts)
    assert read(data, layouts=[Layout(time_unit="s")]).time_s.tolist() == [570, 571]


def test_every_kind_of_table_takes_them(read, in_blocks):
    rows = "00:59.992,1,1\n01:00.000,1,2\n"
    assert read(f"time,x_mm,y_mm\n{rows}").time_s.tolist() == [59.992, 60]
    with in_blocks():
        assert read(f"time_ms,x_deg,y_deg\n{rows}").time_s.tolist() == [59.992, 60]
    log = read("activity,start_s,duration,score\na,01:00,00:01:30,3\n").columns
    assert (log["start_s"], log["end_s"]) == (60, 150)


def test_a_time_of_day_without_its_seconds_is_no_stopwatch_reading(read):
    with pytest.raises(NeuroDxError, match="lack the hours or the seconds"):
        read("time,bpm\n09:30,80\n09:30:01,81\n09:30:02,82\n")


def test_durations_do_not_count_on(read):
    log = read("activity,score,duration\na,1,00:10.0\nb,1,59:50.0\n")
    assert log.columns["duration_s"].tolist() == [10, 3590]


def test_a_games_times_that_may_have_passed_the_hour_are_refused(read):
    with pytest.raises(NeuroDxError, match=r"line 3, .* may be in the next hour"):
        read("activity,score,start\na,1,58:10.0\nb,1,00:10.0\n")
