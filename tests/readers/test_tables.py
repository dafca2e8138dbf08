import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers import File, text
from neurodx_core.readers.headers import read_table

COLUMNS = {"time_s": ("seconds",), "x_mm": (), "note": ()}


def read(content):
    return read_table(
        File("t.csv", content.encode() if isinstance(content, str) else content), COLUMNS
    )


@pytest.mark.parametrize(
    "content",
    [
        "time_s,x_mm\n0.005,12.5\n1,-2\n",
        "time_s;x_mm\n0,005;12,5\n1;-2\n",
        "time_s\tx_mm\r\n0,005\t12,5\r\n1\t−2".encode("utf-16"),
        "time_s|x_mm\r0.005|12.5\r1|-2\r",
        "# time (s)   x (mm)\n  0.005   12,5 \n1 -2\n",
        'time_s,x_mm\n"0,005","12,5"\n1,-2\n',
        "sep=;\nExport, in seconds\n\n X (MM) ;other;Seconds;\n;;\n12,5;a;5E-3;\n \n-2;b;1;\n\n",
        "time,x\n[s],[mm]\n0.005,12.5\n1,-2\n",
        "time_s,x_mm\ns,mm\n0.005,12.5\n1,-2\n",
        "time_s,x_mm,seconds\n0.005,12.5,7\n1,-2,8\n",
        'time_s,x_mm,note\n0.005,12.5,"a,\nb"\n1,-2\n',
    ],
)
def test_spellings_of_one_table(content):
    table = read(content)
    assert table.numbers("time_s").tolist() == [0.005, 1]
    assert table.numbers("x_mm").tolist() == [12.5, -2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    assert read("note;x_mm\nZoé Müller;1\n".encode(encoding)).text("note") == ["Zoé Müller"]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("0;1.234,5\n1;2.000", [1234.5, 2000]),
        ("0;1,234.5\n1;2,000", [1234.5, 2000]),
        ("0;1 234,5\n1;1\xa0000", [1234.5, 1000]),
        ("0;1,234\n1;2,345", [1.234, 2.345]),
        ("0.5;1.234\n1;2", [1.234, 2]),
        ("1000;1.234\n1008;2.345", [1.234, 2.345]),
        ("0;NA\n1;", [np.nan, np.nan]),
    ],
)
def test_numbers_that_the_table_settles(rows, expected):
    np.testing.assert_array_equal(read(f"time_s;x_mm\n{rows}").numbers("x_mm"), expected)


@pytest.mark.parametrize(
    ("first", "cell"),
    [
        ("0;12,5", "123.867.465.232"),
        ("0;12.5", "123.867.465.232"),
        ("0;", "123.867.465.232"),
        ("0;992", "1.000"),
        ("0;992", "1,000"),
        ("0,5;", "1.234"),
        ("0;", "1.234"),
        ("0;12,5", "1.5"),
        ("0;1", "1_000"),
        ("0;1", "#DIV/0!"),
    ],
)
def test_doubtful_cells_are_named(first, cell):
    with pytest.raises(NeuroDxError, match=f"t.csv, line 5, column X_mm: '{cell}'"):
        read(f"Title\ntime_s;X_mm\n{first}\n\n1;{cell}\n").numbers("x_mm")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("time_s,x_mm\n0,005,12,5\n", "line 2, has 4 values for 2 columns"),
        ("time_s x_mm note\n1 2 3\n1 2\n", "line 3, has 2 values"),
        ('x_mm,note\n1,"a\n2,b\n', "quotation mark or line break in line 2"),
        ("x_mm,X (mm)\n1,2\n", "two columns"),
        ("time_s,x_mm\ns,cm\n1,2\n", "'cm'"),
        ("x" * 100_001, "characters"),
    ],
    ids=range(6),
)
def test_broken_tables(content, cause):
    with pytest.raises(NeuroDxError, match=cause):
        read(content).numbers("x_mm")


def test_a_line_break_in_a_cell_parts_its_words():
    assert read('x_mm,note\r\n1,"Anna\r\nLee"\r\n2,"a\nb"').text("note") == ["Anna Lee", "a b"]


def test_line_limit(monkeypatch):
    monkeypatch.setattr(text, "MAX_LINES", 3)
    with pytest.raises(NeuroDxError, match="limit of 3 lines"):
        read("x_mm\n1\n2\n3\n")


def test_workbooks(workbook):
    sheet = [["Title"], [], ["x_mm", "note"], [1.234, "007"], [2, 12], [None, "a, b"]]
    table = read(workbook([["Read me"]], sheet))
    assert table.text("note") == ["007", "12", "a, b"]
    np.testing.assert_array_equal(table.numbers("x_mm"), [1.234, 2, np.nan])
    assert table.line(0) == 4


def test_a_far_cell_in_a_large_workbook(workbook):
    filler = '<row><c r="A2"><v>1</v></c></row>' * 80_000
    with pytest.raises(NeuroDxError, match="limit of 5,000,000 cells"):
        read(workbook(f'{filler}<row><c r="Z999999"><v>1</v></c></row>'))


def test_unusable_workbooks(workbook, zipped):
    for data, cause in [
        (workbook([["x_mm"], [1]], [["x_mm"], [2]]), "2 sheets"),
        (workbook([]), "empty"),
        (workbook('<row><c r="XFD1048576"><v>1</v></c></row>'), "limit of 5,000,000 cells"),
        (workbook("<row><c></row"), "damaged"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "not a table"),
    ]:
        with pytest.raises(NeuroDxError, match=cause):
            read(data)


@given(st.lists(st.floats(-1e9, 1e9), min_size=1), st.sampled_from(";\t| "), st.sampled_from(".,"))
def test_numbers_survive_any_separator_and_mark(values, separator, mark):
    rows = "".join(f"0.5{separator}{value!r}\n" for value in values).replace(".", mark)
    assert read(f"time_s{separator}x_mm\n{rows}").numbers("x_mm").tolist() == values


@given(st.data())
def test_damaged_sheets_end_in_a_table_or_our_error(workbook, damaged, data):
    xml = b'<row r="1"><c r="A1" t="str"><v>x_mm</v></c></row><row><c r="A2"><v>1</v></c></row>'
    try:
        table = read(workbook(data.draw(damaged(xml)).decode("latin-1")))
        assert all(len(table.numbers(c)) == len(table.text(c)) for c in table.positions)
    except NeuroDxError:
        return
