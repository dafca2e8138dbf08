"""Each table, as people and spreadsheets save it again, reads as the clean one does."""

import gzip

import numpy as np
import pytest

from neurodx_core import Device, File, Layout, NeuroDxError, read_cohort
from neurodx_core.readers import read_any, unpack
from neurodx_core.readers.values import parse_label

TABLES = {
    "pen": [["time_ms", "x_mm", "y_mm", "pressure"], [0, 1.25, 9.5, 80], [8, 1.5, 9.25, 0]],
    "gaze": [["time_s", "x_deg", "y_deg", "valid"], [0, -1.25, 2.5, 1], [0.02, 1.5, 2.75, 1]],
    "heart": [["time_s", "bpm"], [0, 88.5], [1.5, 90]],
    "game": [["activity", "start_s", "end_s", "score"], ["é", 0, 9.5, 3], ["b", 10, 12.25, 4]],
    "stated": [["Zeit", "Größe", "Höhe"], [0, 1.25, 9.5], [8, 1.5, 9.25]],
    "cohort": [["child", "age", "label", "speed"], ["Zoé", 9.5, 1, 2.25], ["Al", 8, 0, 3.5]],
}
ANSWERS = {"time": "Zeit", "x": "Größe", "y": "Höhe", "time_unit": "ms"}
DEVICE = Device(1, layouts=(Layout(header=TABLES["stated"][0], kind="pen", **ANSWERS),))


def text(rows, separator=",", mark=".", end="\n"):
    return "".join(separator.join(str(c).replace(".", mark) for c in row) + end for row in rows)


FORMS = {
    "tabs": lambda rows: text(rows, "\t").encode(),
    "decimal commas": lambda rows: text(rows, ";", ",", "\r\n").encode(),
    "UTF-16": lambda rows: text(rows, "\t", ",", "\r\n").encode("utf-16"),
    "BOM": lambda rows: text(rows).encode("utf-8-sig"),
    "Windows-1252": lambda rows: text([["Données de l'école"], *rows], ";").encode("cp1252"),
    "title rows": lambda rows: text([["Export", "Room 2"], [], *rows]).encode(),
    "empty rows": lambda rows: text([rows[0], [""] * 2, rows[1], [], rows[2], [""] * 2]).encode(),
    "notes beside": lambda rows: text(
        [[*rows[0], ""], [*rows[1], "tired"], [*rows[2], ""]]
    ).encode(),
    "letter case": lambda rows: text([[c.upper() for c in rows[0]], *rows[1:]]).encode(),
    "gzip": lambda rows: gzip.compress(text(rows).encode()),
}


def reading(kind, data):
    file = File("f", data)
    if kind == "cohort":
        members = read_cohort(file)
        return [(m.code, m.age_years, m.label, m.files[0].values.tolist()) for m in members]
    read = read_any(unpack(file)[0], DEVICE)
    return type(read), {name: each for name, each in vars(read).items() if name != "name"}


@pytest.mark.parametrize("form", [*FORMS, "XLSX", "XLSX in one column", "zip"])
@pytest.mark.parametrize("kind", TABLES)
def test_a_resaved_table_reads_as_the_clean_one(kind, form, workbook, zipped):
    forms = FORMS | {"XLSX": workbook, "zip": lambda rows: zipped({"a/t.csv": text(rows)})}
    forms["XLSX in one column"] = lambda rows: workbook([[text([row], end="")] for row in rows])
    found, clean = (
        reading(kind, d) for d in (forms[form](TABLES[kind]), text(TABLES[kind]).encode())
    )
    if kind == "stated":  # Its note quotes the header, in whatever case.
        del found[1]["repairs"], clean[1]["repairs"]
    np.testing.assert_equal(found, clean)


@pytest.mark.parametrize("header", ["x_mm,y_mm", "x_deg,y_deg", "bpm,steps"])
@pytest.mark.parametrize("first_ms", [1709285400000, 1709284999990])
def test_stamps_that_a_spreadsheet_rounded_are_refused(read, header, first_ms):
    rows = "".join(f"{first_ms + 8 * n:.5E},{80 + n},1\n" for n in range(20))
    with pytest.raises(NeuroDxError, match="rounded time stamps"):
        read(f"time_ms,{header}\n{rows}")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("activity,start_ms,score\na,1.70929E+12,3\n", "is rounded"),
        ("time,x_mm,y_mm\n39:02.3,1,1\n39:02.4,1,2\n", "too coarse"),
        ("time,x_deg,y_deg\n39:02.3,1,1\n39:02.4,1,2\n", "too coarse"),
        ("time,bpm\n25/04/2022 11:39,80\n", "lack the seconds"),
        ("time_s,bpm,\n0,80,\n1,,81\n", "3 values for 2 columns"),
    ],
)
def test_other_harm_by_a_spreadsheet_is_named(read, data, message):
    with pytest.raises(NeuroDxError, match=message):
        read(data)


@pytest.mark.parametrize("day", ["4/25/22", "25-Apr-22", "25.04.22"])
def test_a_clock_may_have_a_spreadsheets_date(read, day):
    assert read(f"time,bpm\n{day} 11:39:02,80\n").time_s == [1650886742]


def test_empty_columns_and_percent_signs(read):
    assert read("800;;\n750;;\n600;;\n").bpm.tolist() == [75, 80, 100]
    assert read("activity;accuracy\na;85%\nb;12,5 %\n").columns["accuracy"].tolist() == [
        0.85,
        0.125,
    ]


@pytest.mark.parametrize("label", ["not dysgraphic", "Non-dyslexic", "typically developing"])
def test_a_label_of_two_words(label):
    assert parse_label(label) is False


def test_a_cohort_zipped_on_macos_finds_names_with_accents(zipped):
    packed = zipped({"cohort.csv": "child,file,age\na,Zoé.svc,9\n", "Zoe##.svc": "0"})
    [member] = read_cohort(File("a.zip", packed.replace(b"Zoe##", "Zoe\u0301".encode())))
    assert [file.name for file in member.files] == ["Zoé.svc"]
