"""Exports with other columns than the usual ones, and what is stated about them."""

import numpy as np
import pytest

from neurodx_core import Device, File, Layout, NeuroDxError
from neurodx_core.readers.questions import Unsettled
from neurodx_core.readers.tcx import read_tcx
from neurodx_core.screening.analysing import analyse
from neurodx_core.screening.library import load_screener
from neurodx_core.stimuli import Screen

NAN = np.nan
GAZE = {
    "table": "time_ms,x_deg,y_deg,left_valid,right_valid\n0,1,1,1,0\n20,5,5,0,0\n",
    "gazepoint": "TIME,LPOGX,LPOGY,LPOGV,HR\n0,1,1,1,0\n0.02,5,5,0,0\n",
    "pupil-core": "gaze_timestamp,confidence,norm_pos_x,norm_pos_y\n0,1,1,1\n0.02,0.1,5,5\n",
    "tobii-studio": "RecordingTimestamp,GazePointX (ADCSpx),GazePointY (ADCSpx),ValidityLeft\n"
    "0,1,1,0\n10,,,\n20,5,5,4\n",
    "tobii-studio 2": "Timestamp,DateTimeStampStartOffset,GazePointX,GazePointY,ValidityLeft\n"
    "0,,1,1,0\n20,,5,5,4\n",
    "gazepoint filtered": "TIME,FPOGX,FPOGY,FPOGV,HR\n0,1,1,1,0\n0.02,5,5,0,0\n",
    "eyelink": "** CONVERTED FROM a\n"
    "START\t0\tLEFT\nMSG\t0 two lines:\n10 5 words\n0\t1\t1\t9\n20\t.\t.\t0\n",
}
LOG = "Spiel;time;Ende [s];Punkte\nshadows;2;10;56\nmaze;12;30;7\n"


@pytest.mark.parametrize("name", GAZE)
def test_other_selections_of_columns(read, name):
    gaze = read(GAZE[name])
    assert gaze.format == name.split()[0]
    np.testing.assert_equal((gaze.time_s, gaze.x), ([0, 0.02], [[1, NAN]]))


def test_lists_of_fixations_are_not_taken_for_samples(read):
    rows = "".join(f"{n},{n},0.2,{max(n, 1)},1,1,1,1,1,1\n" for n in range(6))
    header = "TIME,FPOGS,FPOGD,FPOGID,FPOGX,FPOGY,FPOGV,BPOGX,BPOGY,BPOGV"
    assert read(f"{header}\n{rows}").format == "gazepoint-fixations"
    header = "world_timestamp,start_timestamp,duration,dispersion,norm_pos_x,norm_pos_y,on_surf"
    assert read(f"{header}\n0,0,200,1,1,1,True\n").format == "pupil-core-fixations"


@pytest.mark.parametrize(
    "data",
    [
        "start_s,end_s,x_deg,y_deg\n0,1e8,1,1\n",
        "activity,start_s,end_s,score\na,0,1e8,3\n",
        "activity,duration_s,score\na,1e8,3\n",
    ],
)
def test_an_end_years_later_is_refused(read, data):
    with pytest.raises(NeuroDxError, match="more than 48 hours"):
        read(data)


def test_limits_are_met_before_parsing(read, workbook):
    times = b"<Time>2024-03-01T09:30:00Z</Time><Time>2025-03-01T09:30:00Z</Time>"
    with pytest.raises(NeuroDxError, match="more than 48 hours"):
        read_tcx(File("a.tcx", times))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("neurodx_core.readers.workbooks.MAX_CELLS", 5)
        with pytest.raises(NeuroDxError, match="limit of 5 cells"):
            read(workbook(f"<row>{'<c><v>1</v></c>' * 6}</row>"))


def test_a_games_columns_may_be_stated(read):
    for data in LOG, "Spiel;Punkte\nshadows;56\nmaze;7\n":
        with pytest.raises(Unsettled) as doubt:
            read(data, ["game"])
        assert (doubt.value.asks, doubt.value.signal) == (("columns",), "game")
    columns = {"activity": "Spiel", "start": "time", "end": "Ende [s]", "score": "Punkte"}
    with pytest.raises(Unsettled, match="unit of 'time'"):
        read(LOG, layouts=[Layout(**columns)])
    stated = read(LOG, layouts=[Layout(**columns, time_unit="s")])
    clean = read(LOG.replace("Spiel;time;Ende [s];Punkte", "activity;start_s;end_s;score"))
    np.testing.assert_equal((stated.activity, stated.columns), (clean.activity, clean.columns))


@pytest.mark.parametrize("offset_s", [0, -0.6])
def test_a_device_applies_once_to_a_recording_in_memory(read, offset_s):
    screen = Screen(width_px=1000, height_px=800, width_mm=400, distance_mm=600)
    rows = "".join(f"{n / 50},500,{400 + n % 2}\n" for n in range(100))
    gaze = read(f"time_s,gaze_x_px,gaze_y_px\n{rows}", gaze_offset_s=offset_s)
    device = Device(screen=screen, gaze_offset_s=-0.6)
    used = analyse(load_screener("reading").protocol, gaze, device).session.gaze.recording
    assert (used.time_s[0], used.screen) == (-0.6, screen)


def test_a_resolution_in_json_may_be_text(read):
    data = '{"x": [0, 100], "y": [0, 0], "time": [0, 8], "pen_status": [1, 1], "azimuth": [0, 0]'
    pen = read(f'{{"meta_data": {{"lpi": "2540"}}, "data": {data}, "tilt": [0, 0]}}}}')
    assert (pen.x_mm[1], pen.assumed_units_per_mm) == (1, None)


def test_a_first_row_with_no_rate_is_not_empaticas_first_line(read):
    heart = read("time,bpm\n2024-03-15 09:30:00,\n2024-03-15 09:30:01,81\n")
    np.testing.assert_equal((heart.format, heart.bpm), ("table", [NAN, 81]))
