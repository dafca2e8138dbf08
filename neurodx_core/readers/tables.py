"""A table whose header is known. It gives its columns as text or numbers."""

import csv
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.layouts import UNITS_PER_S
from neurodx_core.readers.numbers import CellError, parse_numbers
from neurodx_core.readers.rows import Cells, Splitter
from neurodx_core.readers.text import Sheet
from neurodx_core.recordings import BoolArray, FloatArray, IntArray

if TYPE_CHECKING:
    from neurodx_core.readers.bulk import Bulk

Columns = Mapping[str, Sequence[str]]
"""Each column's name, and the other headers that it goes by."""

MAX_SMALL_BYTES = 3_000_000
"""Above this, Arrow saves more time than it takes to import."""

CONTENT = re.compile(r"""[^\s,;|"]""")
START_DATE = re.compile(r"\(\d{4}/\d\d/\d\d[ \d:.,]*\)")
"""Gazepoint writes it into the name of its time column."""


@dataclass
class Stated:
    """What the user says of a file's table, for its reader to turn to where the header is mute."""

    units_per_s: Mapping[str, float] = field(default_factory=dict)
    """By the key of a header, and under "" for any other."""
    day_first: bool | None = None
    written: tuple[str, ...] = ()
    """The file's own header, if columns were renamed."""
    used: dict[str, str] = field(default_factory=dict)
    """By header, the units of time that a reader took."""


@dataclass(frozen=True, eq=False)
class Table:
    """The lines from `start` on, split only when a column is asked for."""

    name: str
    sheet: Sheet
    start: int
    separator: str
    header: tuple[str, ...]
    positions: Mapping[str, int]
    """Where each known column stands in the header."""
    stated: Stated = field(default_factory=Stated)
    seams: tuple[int, ...] = ()
    """The bytes at which the header stood again, once those lines are left out."""
    repairs: tuple[str, ...] = ()
    """What was left out, a sentence each."""

    def __contains__(self, column: str) -> bool:
        return column in self.positions

    def title(self, column: str) -> str:
        """A column's header, as the file writes it."""
        return (self.stated.written or self.header)[self.positions[column]]

    def stated_units_per_s(self, column: str) -> float | None:
        """The user's answer, for a column of times whose header gives no unit."""
        units, title = self.stated.units_per_s, self.title(column)
        if scale := units.get(key(title)) or units.get(""):
            self.stated.used[title] = next(u for u, n in UNITS_PER_S.items() if n == scale)
        return scale

    @property
    def cut_off(self) -> bool:
        """Whether the file stops part of the way through a row of numbers."""
        lines = self.sheet.tail
        empty = self.sheet.offset(max(self.start, 1)) > len(self.sheet.data)
        if empty or not re.match(r'\s*"?[-+]?\d', lines[-1]):
            return False
        separator = None if self.separator == " " else self.separator
        before, last = (len(line.split(separator)) for line in lines)
        return last < min(before, len(self.header))

    @property
    def preview(self) -> "Table":
        """Its first rows."""
        return replace(self, sheet=Sheet("\n".join(self.sheet.head).encode(), self.sheet.ignored))

    def text(self, column: str) -> list[str]:
        """A column's cells, without the spaces around them. Empty rows are left out."""
        return self._split.text(column)

    def categories(self, column: str) -> tuple[list[str], IntArray]:
        """A column's distinct cells, and which of them each row has. Quick in a large table."""
        if self._bulk and column in self._bulk.words:
            return self._bulk.words[column]
        found: dict[str, int] = {}
        codes = [found.setdefault(cell, len(found)) for cell in self.text(column)]
        return list(found), np.array(codes, dtype=np.intp)

    def numbers(self, column: str) -> FloatArray:
        """A column's numbers, with NaN for missing cells."""
        return self._numbers(column, keep=True).copy()

    def take(self, column: str) -> FloatArray:
        """As `numbers`, in half the memory, for a column that will not be asked for again."""
        return self._numbers(column, keep=False)

    def numeric(self, column: str) -> bool:
        try:
            self._numbers(column, keep=True)
        except NeuroDxError:
            return False
        return True

    def wordy(self, column: str) -> bool:
        """Whether it may hold mostly words. Only then are a large table's cells quick to list."""
        return column in self._bulk.words if self._bulk else not self.numeric(column)

    def line(self, row: int) -> int:
        """A row's line in the file, counted from 1."""
        cells, place = self._around(row)
        return cells.lines[place]

    def error(self, column: str, row: int, problem: str) -> NeuroDxError:
        """An error that names a cell."""
        cells, place = self._around(row)
        return NeuroDxError(
            f"{self.name}, line {cells.lines[place]}, column "
            f"{self.title(column)}: {quote(cells.text(column)[place])} {problem}."
        )

    def refuse(self, column: str, faulty: BoolArray, problem: str) -> None:
        """Raise the error of the first faulty row, if there is one."""
        if faulty.any():
            raise self.error(column, int(faulty.argmax()), problem)

    def _numbers(self, column: str, keep: bool) -> FloatArray:
        try:
            if self._bulk and (values := self._bulk.numbers(column, keep)) is not None:
                return values
            if not self._bulk and self._plain is not None:
                return self._plain[:, self.positions[column]].copy()
            if not self._split.lines:
                return np.empty(0)
            columns = self._split.columns
            return parse_numbers(columns[column], columns.values(), self.separator)
        except CellError as error:
            raise self.error(column, error.row, error.problem) from None

    def _around(self, row: int) -> tuple[Cells, int]:
        return self._bulk.around(row) if self._bulk else (self._split, row)

    @cached_property
    def _bulk(self) -> "Bulk | None":
        if len(self.sheet.data) <= MAX_SMALL_BYTES:
            return None
        from neurodx_core.readers.bulk import Bulk

        return Bulk(self.sheet, self.start, self._splitter)

    @cached_property
    def _plain(self) -> FloatArray | None:
        """The fast way, for a full grid of numbers that can be read in one way only."""
        body = list(self.sheet.lines(self.start))
        if not any(map(CONTENT.search, body)):
            return None
        if self.separator != "," and "." in "".join(body):
            return None
        delimiter = None if self.separator == " " else self.separator
        for kind in (np.int64, np.float64):  # Whole numbers parse five times as fast.
            with suppress(ValueError):
                grid = np.loadtxt(body, kind, delimiter=delimiter, comments=None, ndmin=2)
                return grid.astype(float) if grid.shape[1] == len(self.header) else None
        return None

    @cached_property
    def _split(self) -> Cells:
        return self._splitter.split(self.sheet.lines(self.start), self.start)

    @property
    def _splitter(self) -> Splitter:
        above = "".join(self.sheet.head[self.start - 1 : self.start]).rstrip("\r")
        empty = len(above) - len(above.rstrip(self.separator)) if self.separator != " " else 0
        width = len(self.header)
        return Splitter(self.name, self.separator, width, self.positions, width + empty)


def split(line: str, separator: str) -> list[str]:
    """One line's cells, without empty ones at its end."""
    if separator == " ":
        line = re.sub(r" (?=[(\[])", "", " ".join(line.removeprefix("#").split()))
    reader = csv.reader([line.replace("\r", "")], delimiter=separator, skipinitialspace=True)
    cells = [cell.strip() for cell in next(reader)]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def key(header: str) -> str:
    """A header without its case, spacing and punctuation.

    >>> key(" Time (ms)") == key("time_ms")
    True
    """
    if "/" in header:
        header = START_DATE.sub("", header)
    return "".join(filter(str.isalnum, header.casefold()))


def same_header(one: Sequence[str], other: Sequence[str]) -> bool:
    return list(map(key, one)) == list(map(key, other))


def quote(cell: str) -> str:
    """A cell, short enough for a message."""
    return repr(cell if len(cell) <= 40 else cell[:40] + "…")
