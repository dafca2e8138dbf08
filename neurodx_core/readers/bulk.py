"""A large table's columns, read a block at a time.

Rows from throughout the file settle which columns hold numbers, and their decimal mark. Arrow then
reads each regular block. Any other block is split line by line, as a small table is.
"""

from bisect import bisect_right
from contextlib import suppress
from itertools import islice

import numpy as np

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.grids import NO_MARK, Block, Words, read_grid
from neurodx_core.readers.numbers import (
    MISSING,
    NUMBER,
    CellError,
    decimal_mark,
    numbers_with,
    parse_numbers,
)
from neurodx_core.readers.rows import Cells, Splitter
from neurodx_core.readers.text import Sheet, lines_of
from neurodx_core.recordings import FloatArray, IntArray

SAMPLES, SAMPLE_BYTES = 64, 4000


class Bulk:
    def __init__(self, sheet: Sheet, start: int, splitter: Splitter) -> None:
        self._sheet, self._start, self._splitter = sheet, start, splitter
        self._sample = _sample(sheet, start, splitter)
        self._marks: dict[str, str | None] = {}
        self._unsettled: set[str] = set()
        self._settle_marks()
        self._faults: dict[str, CellError] = {}
        self._first_rows: list[int] = []
        self._first_lines: list[int] = []
        self._values: dict[str, FloatArray] = {}
        self.words: dict[str, Words] = {}
        self._last_split: tuple[int, Cells] | None = None
        self._read()

    def numbers(self, column: str, keep: bool) -> FloatArray | None:
        """Not a copy. None if it was not kept, or if only the whole column can settle its mark."""
        if column in self._unsettled:
            return None
        if column in self._faults:
            raise self._faults[column]
        if column not in self.words:
            return self._values.get(column) if keep else self._values.pop(column, None)
        cells, codes = self.words[column]
        try:
            return self._parse("\n".join(cells))[codes]
        except CellError as error:
            raise CellError(int(np.argmax(codes == error.row)), error.problem) from None

    def around(self, row: int) -> tuple[Cells, int]:
        """The block that holds a row, and the row's place in it."""
        n = bisect_right(self._first_rows, row) - 1
        if self._last_split is None or self._last_split[0] != n:  # Rows are often asked in turn.
            data = next(islice(self._sheet.blocks(self._start), n, None))
            self._last_split = n, self._splitter.split(lines_of(data), self._first_lines[n])
        return self._last_split[1], row - self._first_rows[n]

    def _settle_marks(self) -> None:
        for column, text in self._sample.items():
            cells = [cell for cell in text.split("\n") if cell.lower() not in MISSING]
            if sum(map(bool, map(NUMBER.fullmatch, cells))) <= len(cells) / 2:
                continue
            self._marks[column] = None
            text = "\n".join(cells)
            try:
                mark = decimal_mark(text, [*self._sample.values()], self._splitter.separator)
                self._marks[column] = mark if mark in text else None
            except CellError:
                self._unsettled.add(column)

    def _read(self) -> None:
        size, rows, line = self._sheet.line_ends + 1, 0, self._start
        values = {column: np.empty(size) for column in self._marks}
        codes = {c: np.empty(size, np.intp) for c in self._sample if c not in self._marks}
        cells: dict[str, dict[str, int]] = {column: {} for column in codes}
        marks = set(filter(None, self._marks.values()))
        mark = marks.pop() if len(marks) == 1 else NO_MARK
        for data in self._sheet.blocks(self._start):
            self._first_rows.append(rows)
            self._first_lines.append(line)
            lines = int(np.count_nonzero(np.frombuffer(data, np.uint8)[:-1] == ord("\n"))) + 1
            block = read_grid(data, lines, self._splitter, self._marks, mark)
            count, numbers, words = block or self._split(data, line, rows)
            for column, part in numbers.items():
                values[column][rows : rows + count] = part
            for column, (own, places) in words.items():
                codes[column][rows : rows + count] = _recode(own, places, cells[column])
            rows, line = rows + count, line + lines
        self._values = {column: each[:rows] for column, each in values.items()}
        self.words = {column: (list(cells[column]), codes[column][:rows]) for column in codes}

    def _split(self, data: bytes, line: int, row: int) -> Block:
        cells = self._splitter.split(lines_of(data), line)
        count, numbers = len(cells.lines), {}
        for column, mark in self._marks.items() if count else ():
            text = cells.columns[column]
            try:
                numbers[column] = numbers_with(text, mark) if mark else self._parse(text)
            except CellError as error:
                self._faults.setdefault(column, CellError(row + error.row, error.problem))
        words = {
            c: (cells.text(c), np.arange(count)) for c in cells.columns if c not in self._marks
        }
        return count, numbers, words

    def _parse(self, text: str) -> FloatArray:
        return parse_numbers(text, self._sample.values(), self._splitter.separator)


def _sample(sheet: Sheet, start: int, splitter: Splitter) -> dict[str, str]:
    parts = []
    for data in sheet.stretches(start, SAMPLES, SAMPLE_BYTES):
        with suppress(NeuroDxError):  # Met again in its own block, where its line is known.
            parts.append(splitter.split(lines_of(data), 0).columns)
    return {column: "\n".join(part[column] for part in parts) for column in splitter.positions}


def _recode(own: list[str], places: IntArray, known: dict[str, int]) -> IntArray:
    """A block's codes as the whole column's, which gains the block's new cells."""
    used = np.bincount(places, minlength=len(own)) > 0
    codes = [known.setdefault(c, len(known)) if u else 0 for c, u in zip(own, used, strict=True)]
    return np.array(codes, dtype=np.intp)[places]
