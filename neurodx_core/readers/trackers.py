"""Each eye tracker's columns, units and codes for a lost sample."""

from dataclasses import replace

from neurodx_core.readers.clocks import Clocks
from neurodx_core.readers.gaze_formats import Eye, GazeFormat

SIDES = ("Left", "Right")

PRO_LAB_TIMES: Clocks = {
    "Recording timestamp [μs]": 1e6,
    "Recording timestamp [ms]": 1e3,
    "Recording timestamp": 1e3,
}
HEAD_WORN = "Positions are in a camera's or a medium's frame, so they have no place on a screen."

_PRO_LAB = GazeFormat(
    name="tobii-pro-lab",
    unit="px",
    times=PRO_LAB_TIMES,
    ms_or_us="Recording timestamp",
    eyes=tuple(Eye(f"Gaze point {s} X", f"Gaze point {s} Y", f"Validity {s}") for s in SIDES),
    both=Eye("Gaze point X [DACS px]", "Gaze point Y [DACS px]"),
    sensor={"Sensor": "eye tracker"},
    unrated_are_events=True,
    person="Participant name",
    aliases={
        "Recording timestamp [μs]": ("Recording timestamp [us]",),
        **{f"Gaze point {s} {a}": (f"Gaze point {s} {a} [DACS px]",) for s in SIDES for a in "XY"},
    },
)

_STUDIO = GazeFormat(
    name="tobii-studio",
    unit="px",
    times={"MicroSecondTimestamp": 1e6, "Timestamp": 1e3},
    eyes=tuple(Eye(f"GazePointX{s}", f"GazePointY{s}", f"Validity{s}") for s in SIDES),
    valid=(0, 1),
    unrated_are_events=True,
)
_GAZEPOINT = GazeFormat(
    name="gazepoint",
    unit="screen",
    times={"TIME": 1.0},
    both=Eye("BPOGX", "BPOGY", "BPOGV"),
    valid=(1, 1),
    restarts=True,
)
_PUPIL_CORE = GazeFormat(
    name="pupil-core",
    unit="unknown",
    times={"gaze_timestamp": 1.0},
    both=Eye("norm_pos_x", "norm_pos_y", "confidence"),
    valid=(0.6, 1),
    y_up=True,
    aliases={"norm_pos_x": ("x_norm",), "norm_pos_y": ("y_norm",), "base_data": ("on_surf",)},
    notes=(HEAD_WORN,),
)

TRACKERS = (
    _STUDIO,
    replace(_STUDIO, both=Eye("GazePointX", "GazePointY"), signature=("DateTimeStampStartOffset",)),
    GazeFormat(
        name="tobii-studio",
        unit="px",
        times={"RecordingTimestamp": 1e3},
        eyes=tuple(
            Eye(f"GazePoint{s}X (ADCSpx)", f"GazePoint{s}Y (ADCSpx)", f"Validity{s}") for s in SIDES
        ),
        both=Eye("GazePointX (ADCSpx)", "GazePointY (ADCSpx)"),
        valid=(0, 1),
        unrated_are_events=True,
        person="ParticipantName",
    ),
    GazeFormat(
        name="tobii-tx300",
        unit="screen",
        times={"Time": 1e6},
        eyes=tuple(Eye(f"{s}GazePos2dx", f"{s}GazePos2dy", f"{s}Validity") for s in "LR"),
        valid=(0, 1),
        lost=(-1,),
    ),
    _PRO_LAB,
    replace(
        _PRO_LAB,
        unit="unknown",
        eyes=(),
        both=Eye("Gaze point X", "Gaze point Y"),
        aliases={f"Gaze point {a}": (f"Gaze point {a} [MCS px]",) for a in "XY"},
        notes=(HEAD_WORN,),
    ),
    GazeFormat(
        name="gazepoint-fixations",
        unit="screen",
        times={"FPOGS": 1.0},
        durations={"FPOGD": 1.0},
        both=Eye("FPOGX", "FPOGY", "FPOGV"),
        valid=(1, 1),
        changing="FPOGID",
        restarts=True,
    ),
    _GAZEPOINT,
    replace(
        _GAZEPOINT,
        eyes=tuple(Eye(f"{s}POGX", f"{s}POGY", f"{s}POGV") for s in "LR"),
        both=Eye("FPOGX", "FPOGY", "FPOGV"),
    ),
    replace(
        _PUPIL_CORE,
        name="pupil-core-fixations",
        times={"start_timestamp": 1.0},
        durations={"duration": 1e3},
        signature=("dispersion",),
    ),
    _PUPIL_CORE,
    replace(
        _PUPIL_CORE, times={"timestamp": 1.0, "world_timestamp": 1.0}, signature=("base_data",)
    ),
    GazeFormat(
        name="smi",
        unit="px",
        times={"Time": 1e6},
        eyes=tuple(Eye(f"{s} POR X [px]", f"{s} POR Y [px]", f"{s} Event Info") for s in "LR"),
        both=Eye("B POR X [px]", "B POR Y [px]", "B Event Info"),
        blink="blink",
        lost=(0,),
        ignored=rb'"?\d++(?:[.,]\d++)?[^\w\n]{1,3}MSG\b',
        geometry=("Calibration Area", "Stimulus Dimension [mm]", "Head Distance [mm]"),
    ),
    GazeFormat(
        name="smi-begaze",
        unit="px",
        times={"RecordingTime [ms]": 1e3},
        eyes=tuple(
            Eye(f"Point of Regard {s} X [px]", f"Point of Regard {s} Y [px]", f"Category {s}")
            for s in SIDES
        ),
        both=Eye(
            "Point of Regard Binocular X [px]",
            "Point of Regard Binocular Y [px]",
            "Category Binocular",
        ),
        lost=(0,),
        blink="blink",
        events={f"Category {s}": ("separator", "user event") for s in (*SIDES, "Binocular")},
        restarts=True,
        person="Participant",
    ),
    GazeFormat(
        name="etdd70-fixations",
        unit="px",
        times={"start_ms": 1e3},
        ends={"end_ms": 1e3},
        both=Eye("fix_x", "fix_y"),
        signature=("orig_fix_x", "stimfile"),
    ),
    GazeFormat(
        name="etdd70",
        unit="px",
        times={"time": 1e6},
        eyes=(Eye("gaze_x_left", "gaze_y_left"), Eye("gaze_x_right", "gaze_y_right")),
        signature=("stimfile", "subject_id"),
        lost=(0,),
    ),
    GazeFormat(
        name="ober-2",
        unit="unknown",
        times={"T": 1e3},
        eyes=(Eye("LX", "LY"), Eye("RX", "RY")),
        signature=("LX", "RX"),
    ),
)
