"""Footers, and exports that were pasted together."""

from contextlib import nullcontext

import numpy as np
import pytest

from neurodx_core import File, Layout, NeuroDxError, read_cohort
from neurodx_core.readers.questions import Unsettled
from neurodx_core.readers.rosters import read_roster

TABLES = {
    "pen": ("time_s,x_mm,y_mm,pressure", "{},1.5,2,80"),
    "gaze": ("time_s,x_deg,y_deg", "{},1.5,2"),
    "heart": ("time_s,bpm", "{},88"),
    "game": ("activity,start_s,score", "task {0},{0},3"),
}
kinds = pytest.mark.parametrize("kind", TABLES)


def export(kind, first=0, title=""):
    header, row = TABLES[kind]
    return f"{title}{header}\r\n" + "".join(f"{row.format(first + n / 8)}\r\n" for n in range(4))


def numbers(recording):
    return {name: each for name, each in vars(recording).items() if name != "repairs"}


@kinds
@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize(
    ("footer", "lines"),
    [("Exported by the recorder", 1), ('\n,,\n-----\n"# 4 rows, none lost"\nNote: tired\n\n', 3)],
)
def test_a_footer_is_left_out_and_reported(read, in_blocks, kind, large, footer, lines):
    with in_blocks() if large else nullcontext():
        found = read(export(kind) + footer)
    np.testing.assert_equal(numbers(found), numbers(read(export(kind))))
    assert found.repairs == (f"Lines of notes or totals below the table left out: {lines}.",)


@pytest.mark.parametrize("first", ["beat,rr_ms\n1,600\n2,750", "part,rr_ms\nrest,600\nplay,750"])
def test_totals_are_no_samples(read, first):
    heart = read(f"{first}\nTotal,1350\nMean:,675\n")
    assert heart.bpm.tolist() == [100, 80]
    assert "left out: 2" in heart.repairs[0]


def test_a_total_is_no_activity_and_no_child(read):
    log = read("activity,score\na,3\nb,4\nTotal,7\n")
    assert (log.activity, len(log.repairs)) == (("a", "b"), 1)
    cohort = File("c.csv", b"child,age,speed\na,9,2\nb,8,3\nTotal,17,5\n")
    assert [each.code for each in read_cohort(cohort)] == ["a", "b"]


@pytest.mark.parametrize(
    ("table", "code"),
    [
        ("child,file,age\na,a.csv,9\nTotal,b.csv,9\n", "Total"),
        ("group,child,age,speed\npartial,a,9,2\ntotal,b,9,3\n", "b"),
    ],
)
def test_a_child_whose_row_begins_with_total_is_kept(table, code):
    assert [each.code for each in read_cohort(File("c.csv", table.encode()))] == ["a", code]


def test_an_area_may_be_called_total(read):
    found = read("name,x,y,width,height\nface,1,1,50,50\nTotal,0,0,1920,1080\nNote: drawn by us\n")
    assert [each.name for each in found.areas] == ["face", "Total"]


def test_a_games_last_rows_may_have_other_names_and_gaps(read):
    trials = "trial_type,onset_s,correct,rt_ms\n" + "".join(f"A1,{n},1,300\n" for n in range(6))
    assert read(f"{trials}nogo,7,1,\nnogo,8,1,\nThe end\n").activity[5:] == ("A1", "nogo", "nogo")


def test_a_last_row_that_may_be_data_is_no_footer(read):
    assert read("activity,score\ncolours,3\ncount,4\n").activity == ("colours", "count")
    assert read("activity,score\n1,3\nbonus round,4\n").activity == ("1", "bonus round")
    assert read('time_s,bpm,note\n0,88,\n1,90,"sat\nand rested"\n').bpm.tolist() == [88, 90]
    with pytest.raises(NeuroDxError, match="line 3, column time_s: 'one'"):
        read("time_s,bpm\n0,88\none,90\n")


@kinds
@pytest.mark.parametrize("large", [False, True])
def test_parts_on_one_clock_are_one_recording(read, in_blocks, kind, large):
    first, second = (export(kind, start, title="Room 2\n\n") for start in (0, 0.5))
    with in_blocks() if large else nullcontext():
        found = read(f"{first}\ufeff{second}")
    whole = first + export(kind, 0.5).partition("\n")[2]
    np.testing.assert_equal(numbers(found), numbers(read(whole)))
    assert found.repairs == ("Repeats of the header left out: 1.",)


@kinds
@pytest.mark.parametrize("start_s", [0, 600])
def test_two_sittings_are_not_joined(read, kind, start_s):
    with pytest.raises(NeuroDxError, match=r"repeats its header in line 6, .* several recordings"):
        read(export(kind) + export(kind, start_s))


@pytest.mark.parametrize(
    ("data", "sign"),
    [
        ("rr_ms\n600\n610\nrr_ms\n620\n", "has no times"),
        ("activity,score\na,1\nactivity,score\na,2\n", "has an activity twice"),
        (export("heart", 0, "Child A\n") + export("heart", 0.5, "Child B\n"), "a title or note"),
        ("TIME,BPOGX,BPOGY,BPOGV\n5,1,1,1\n" * 2 + "0,1,1,1\n", "starts again"),
    ],
)
def test_other_signs_of_two_sittings(read, data, sign):
    with pytest.raises(NeuroDxError, match=sign):
        read(data)


def test_a_table_of_unknown_columns_may_have_both(read):
    data = "Zeit;Puls\n0;88\n1;90\nZeit;Puls\n2;91\nEnde der Messung\n"
    with pytest.raises(Unsettled, match="State which is which"):
        read(data)
    heart = read(data, layouts=[Layout(time="Zeit", bpm="Puls", time_unit="s")])
    assert (heart.bpm.tolist(), len(heart.repairs)) == ([88, 90, 91], 3)


def test_lists_of_children_lose_no_child():
    header = "child,age,speed\n"
    file = File(
        "c.csv", f"{header}1,9,2\n2,8,3\n{header}3,9,4\nAnna Lee\nSource: school\n".encode()
    )
    assert [each.code for each in read_cohort(file)] == ["1", "2", "3", "Anna Lee"]
    assert [each.code for each in read_roster(file).pupils] == ["1", "2", "3", "Anna Lee"]
    twice, once = read_cohort(File("c.csv", f"{header}1,9,2\n2,8,3\n{header}1,9,4\n".encode()))
    assert ("two visits" in twice.problem, once.problem) == (True, None)
