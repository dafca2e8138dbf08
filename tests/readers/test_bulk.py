import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers import File, bulk
from neurodx_core.readers.headers import read_table

COLUMNS = {"a": (), "b": (), "note": ()}
NUMBERS = ["0", "12", "-3", "+4", "0.5", "12.25", "1e-3", " 7 ", '"8.5"', "", "NA", "nan", "−2"]
NOTES = ["", "left", " Zoé ", '"a;b"', '"two\nlines"', ' "c"', "n/a"]


def reading(content):
    table = read_table(File("t.csv", content.encode()), COLUMNS)
    try:
        numbers = np.array([table.numbers("a"), table.take("b"), table.numbers("b")])
        cells, codes = table.categories("note")
        lines = [table.line(row) for row in range(codes.size)]
    except NeuroDxError as error:
        return str(error)
    return np.nan_to_num(numbers, nan=-99).tolist(), [cells[n] for n in codes], lines


@st.composite
def tables(draw):
    separator, mark = draw(st.sampled_from([",.", ";,", ";.", "\t,", "\t.", "|."]))
    number = st.sampled_from(NUMBERS).map(lambda cell: cell.replace(".", mark))
    full = st.tuples(number, number, st.sampled_from(NOTES), st.sampled_from(["", "x"]))
    row = full | full | full.map(lambda cells: (*cells, "")) | st.lists(number, max_size=2)
    rows = [("Title",), (*COLUMNS, "other"), *draw(st.lists(row, min_size=1, max_size=12))]
    end = draw(st.sampled_from(["\n", "\r\n"]))
    return end.join(map(separator.join, rows)) + draw(st.sampled_from(["", end]))


@settings(max_examples=120)
@given(tables(), st.sampled_from([1, 30, 1000]))
def test_a_large_table_reads_as_a_small_one(in_blocks, content, block_bytes):
    with in_blocks(block_bytes):
        found = reading(content)
    assert found == reading(content)


@pytest.mark.parametrize(
    "odd",
    ["1;#DIV/0!;", "1;1.5;", "1;123.867.465.232;", "1;2;;x", '1;2;"a', "1 234,5;1.234,5;", ";;"],
)
def test_an_odd_row_that_the_sample_misses(in_blocks, monkeypatch, odd):
    content = "a;b;note\n" + "1;2,5;x\n" * 40 + odd + "\n1;2,5;x\n"
    monkeypatch.setattr(bulk, "SAMPLES", 1)
    monkeypatch.setattr(bulk, "SAMPLE_BYTES", 50)
    with in_blocks(100):
        found = reading(content)
    assert found == reading(content)


@pytest.mark.parametrize(
    "content", ["a;b;note\n1;992;\n2;1.000;\n", "a b note\n 1  2,5 x\n\n3 4 y"]
)
def test_doubtful_marks_and_runs_of_spaces(in_blocks, content):
    with in_blocks():
        found = reading(content)
    assert found == reading(content)


def test_regular_blocks_are_not_split_line_by_line(in_blocks, monkeypatch):
    monkeypatch.delattr(bulk.Bulk, "_split")
    with in_blocks(1000):
        numbers, notes, _ = reading('a;b;note;\r\n1;2,5;"x";\r\n\r\n;;;\r\n2;NA;y;\r\n')
    assert (numbers[:2], notes) == ([[1, 2], [2.5, -99]], ["x", "y"])


def test_only_a_large_table_imports_arrow_and_none_pandas():
    code = (
        "import sys; from neurodx_core.readers import File, read_any\n"
        "for rows in 10, 400_000:\n"
        "  body = b'1,2.5,,yes\\n1.1,2.5,,yes\\n' * (rows // 2)\n"
        "  read_any(File('a', b'time_s,x_deg,y_deg,valid\\n' + body))\n"
        "  print({'pandas', 'pyarrow', 'PIL', 'fitdecode'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[2])
    assert output.split() == [b"set()", b"{'pyarrow'}"]
