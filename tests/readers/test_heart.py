import struct
from contextlib import suppress

import numpy as np
import pytest
from fitdecode.utils import compute_crc
from hypothesis import given, settings
from hypothesis import strategies as st

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.clocks import NO_ZONE

START_S = 1_709_285_400
"""09:30 UTC on 1 March 2024."""
FIT_START = START_S - 631_065_600


def fit(*messages):
    """Each message is its number, then a (field, base type, packing, values) for each field."""
    body = b""
    for number, *fields in messages:
        values = [struct.pack(f"<{packing}", *each) for _, _, packing, *each in fields]
        body += struct.pack("<BBBHB", 0x40, 0, 0, number, len(fields))
        body += b"".join(bytes([f[0], len(v), f[1]]) for f, v in zip(fields, values, strict=True))
        body += b"\0" + b"".join(values)
    return sealed(body)


def sealed(body):
    data = struct.pack("<BBHI4s", 12, 0x20, 2100, len(body), b".FIT") + body
    return data + struct.pack("<H", compute_crc(data))


def record(second, bpm):
    return 20, (253, 0x86, "I", FIT_START + second), (0, 0x85, "i", 12345), (3, 2, "B", bpm)


def tcx(*rates):
    points = "".join(
        f"<Trackpoint><Time>2024-03-01T10:30:0{n}.000+01:00</Time>"
        + (f"<HeartRateBpm><Value>{bpm}</Value></HeartRateBpm>" if bpm else "")
        + "</Trackpoint>"
        for n, bpm in enumerate(rates)
    )
    lap = f"<AverageHeartRateBpm><Value>1</Value></AverageHeartRateBpm><Track>{points}</Track>"
    return f'<?xml version="1.0"?><TrainingCenterDatabase xmlns="a">{lap}</TrainingCenterDatabase>'


HRM = "[Params]\nDate=20240301\nStartTime=09:30:00.0\nInterval={}\n\n[Note]\n\n[HRData]\n{}"
STAMP = "2024-03-01T09:30:0"
RATES = [
    ("table", 0, "time_s,bpm\n0,88\n1,0\n2,91\n"),
    ("table", 0, "Time (ms);Heart rate;RR (ms)\n0;88;680\n1000;;680\n2000;91;660\n"),
    ("table", 86_399, "time,hr\n23:59:59,88\n00:00:00,NA\n00:00:01,91\n"),
    ("table", START_S, f"timestamp,bpm\n{STAMP}0Z,88\n{STAMP}1Z,\n{STAMP}2Z,91\n"),
    ("polar-hr", START_S, f"Phone timestamp;HR [bpm]\n{STAMP}0;88\n{STAMP}1;0\n{STAMP}2;91\n"),
    (
        "polar-flow",
        START_S,
        "Name,Sport,Date,Start time\nA,OTHER,01-03-2024,09:30:00\n"
        "Sample rate,Time,HR (bpm),Speed,\n"
        "1,00:00:00,88,,\n,00:00:01,,,\n,00:00:02,91,,\n",
    ),
    ("polar-hrm", START_S, HRM.format(1, "88\t0\n0\t0\n91\t0\n")),
    ("empatica-hr", START_S, f"{START_S}.000000\n1.000000\n88.00\n0.00\n91.00\n"),
    ("tcx", START_S, tcx(88, None, 91)),
    ("fit", START_S, fit(record(0, 88), record(1, 255), record(2, 91))),
]
BEATS = [
    ("table", None, "rr_ms\n600\n750\n1000\n"),
    ("table", None, "RR (s)\n0,6\n0,75\n1\n"),
    ("table", 0, "time_ms,rr_ms,bpm\n600,600,1\n1350,750,1\n2350,1000,1\n"),
    ("table", 0, "time_ms,ibi\n0,600\n600,750\n1350,1000\n"),
    ("rr-text", None, "600\r\n750\r\n1000\r\n\r\n"),
    ("rr-text", None, "# Seated\n0.600\n0.750\n1.000"),
    ("polar-hrm", START_S, HRM.format(238, "600\n750\n1000\n")),
    (
        "polar-rr",
        START_S,
        f"Phone timestamp;RR-interval [ms]\n{STAMP}0.6;600\n{STAMP}1.35;750\n{STAMP}2.35;1000\n",
    ),
    (
        "polar-ppi",
        START_S,
        "Phone timestamp;PP-interval [ms];blocker;contact;contact;hr [bpm]\n"
        f"{STAMP}0.0;600;0;1;1;0\n{STAMP}0.6;750;0;1;1;0\n{STAMP}1.35;1000;0;1;1;0\n",
    ),
    ("empatica-ibi", START_S, f"{START_S}.000000, IBI\n0.6,0.6\n1.35,0.75\n2.35,1.0\n"),
    ("fit", None, fit((78, (0, 0x84, "4H", 600, 750, 1000, 0xFFFF)))),
]


@pytest.mark.parametrize(("form", "start_s", "data"), RATES, ids=[each[0] for each in RATES])
def test_every_format_gives_the_same_rates(read, form, start_s, data):
    heart = read(data)
    assert (heart.format, heart.beats, heart.clocked) == (form, False, True)
    np.testing.assert_array_equal(
        [heart.time_s - start_s, heart.bpm], [[0, 1, 2], [88, np.nan, 91]]
    )


@pytest.mark.parametrize(("form", "start_s", "data"), BEATS, ids=[each[0] for each in BEATS])
def test_every_format_gives_the_same_beats(read, form, start_s, data):
    heart = read(data)
    assert (heart.format, heart.beats, heart.clocked) == (form, True, start_s is not None)
    found = [heart.time_s - (start_s or 0), heart.bpm]
    np.testing.assert_allclose(found, [[0.6, 1.35, 2.35], [100, 80, 60]], atol=1e-6)


def test_beats_that_the_device_distrusts_have_no_reading(read):
    heart = read(BEATS[8][2].replace("750;0", "750;1"))
    np.testing.assert_array_equal(heart.bpm, [100, np.nan, 60])


def test_a_strap_that_stores_its_beats(read):
    date, half = (253, 0x86, "I", FIT_START), (0, 0x84, "H", 16384)
    ticks = (5000 + 512) % 4096 | (5000 + 3584) % 4096 << 12
    heart = read(
        fit(
            record(0, 255),
            (132, date, half, (9, 0x86, "I", 5000), (6, 2, "B", 88)),
            (132, (6, 2, "2B", 90, 91), (10, 0x0D, "3B", *ticks.to_bytes(3, "little"))),
        )
    )
    assert ((heart.time_s - START_S).tolist(), heart.bpm.tolist()) == ([0.5, 1, 4], [88, 90, 91])


def test_what_was_assumed_is_reported(read):
    assert read(RATES[3][2]).repairs == read("rr_ms\n600\n").repairs == ()
    assert read(RATES[4][2]).repairs == (NO_ZONE,)
    assert "No column of times" in read("when,rr_ms\n1,600\n").repairs[0]
    assert "read as seconds" in read("0.6\n0.7\n0.8\n").repairs[0]


def test_the_offset_and_the_mark(read):
    heart = read("time_s,bpm,simulated\n0,88,1\n", heart_offset_s=2.5, gaze_offset_s=1)
    assert (heart.time_s.tolist(), heart.simulated) == ([2.5], True)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("timestamp,bpm\n", "no samples"),
        ("bpm\n88\n90\n", "no times"),
        ("time,bpm\n0,88\n1,90\n", "unit of its time"),
        ("time,bpm\n01/03/2024 09:30:00,88\n", "line 2.*one clear order"),
        ("time_s,bpm\n0,0\n1,0\n", "no heart rate"),
        ("rr_ms\n0.6\n0.7\n", "near 0.65.*unit of their header"),
        ("88\n90\n91\n", "near 90.*time_s and bpm"),
        ("reaction\n600\n750\n1000\n", "no header"),
        (f"{START_S}.0\n4.0\n0.25\n", "other than the heart's"),
        (f"{START_S}.0, {START_S}.0, {START_S}.0\n32, 32, 32\n", "other than the heart's"),
        ("1.70929E+09, IBI\n0.6,0.6\n", "no exact time"),
        (HRM.format(204, "88\n"), "no heart rate"),
        (tcx(None, None), "no heart rate"),
        (tcx(88, 90)[:-9], "cut off"),
        (tcx(88).replace("?><", '?><!DOCTYPE a [<!ENTITY b "88">]><'), "document type"),
        (fit(record(0, 255)), "no heart rate"),
        (fit(record(0, 88))[:-4], "cut off"),
        (fit(record(0, 88))[:-3] + b"\x59\0\0", "damaged"),
    ],
    ids=range(18),
)
def test_refusals_name_the_file_and_the_cause(read, data, cause):
    with pytest.raises(NeuroDxError, match=rf"f\.csv.*{cause}"):
        read(data)


@settings(max_examples=250)
@given(st.sampled_from([each[-1] for each in RATES + BEATS]), st.data())
def test_damaged_files_end_in_a_result_or_our_error(read, damaged, whole, data):
    if isinstance(whole, bytes):  # With a checksum that lets the damage through.
        content = sealed(data.draw(damaged(whole[12:-2])))
    else:
        content = data.draw(damaged(whole.encode()))
    with suppress(NeuroDxError):
        assert read(content).name == "f.csv"


def test_too_long_a_fit_file_is_refused_before_its_end(read):
    first = fit(record(0, 88))[12:-2]
    rows = b"".join(struct.pack("<BIiB", 0, FIT_START + 60 * n, 0, 88) for n in range(1, 10_001))
    with pytest.raises(NeuroDxError, match="more than 48 hours"):
        read(sealed(first + rows)[:-4])
