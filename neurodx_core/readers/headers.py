"""Find a table by its header. A format declares its columns' names, and gets the table."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.files import File
from neurodx_core.readers.margins import without_notes
from neurodx_core.readers.numbers import MISSING, NUMBER
from neurodx_core.readers.tables import CONTENT, Columns, Stated, Table, key, quote, split
from neurodx_core.readers.text import Sheet, read_sheets

SEPARATORS = ("\t", ";", ",", "|", " ")
UNITS = frozenset(["s", "ms", "us", "mm", "cm", "px", "deg", "bpm", "years"])
LETTER = re.compile(r"[^\W\d_]")


class TwoColumnsError(NeuroDxError):
    """Two headers lay claim to one column."""


def read_table(file: File, columns: Columns) -> Table:
    """The table of children, or of one child's measures, in a text file or workbook."""
    return without_notes(find_table(file.name, read_sheets(file), columns))


def find_table(name: str, sheets: list[Sheet], columns: Columns) -> Table:
    """The table under the line that names the most known columns, or else under the first line."""
    return Finder(name, sheets).find(columns)


def knowing(table: Table, columns: Columns) -> Table:
    """The same table, with other columns known."""
    return replace(table, positions=_positions(table.header, _by_key(columns)))


class _Header(NamedTuple):
    """One way to read a line as a header."""

    line: int
    separator: str
    cells: tuple[str, ...]
    keys: frozenset[str]


class Finder:
    """A file's possible headers, split once for any number of formats to try."""

    def __init__(self, name: str, sheets: list[Sheet], stated: Stated | None = None) -> None:
        self.name, self.sheets, self.stated = name, sheets, stated or Stated()
        self._headers = [list(_headers(sheet)) for sheet in sheets]

    def under(self, table: Table, header: tuple[str, ...]) -> "Finder":
        """One that finds this table alone, under another header."""
        finder = Finder(self.name, [table.sheet], self.stated)
        keys = frozenset(map(key, header))
        finder._headers = [[_Header(table.start - 1, table.separator, header, keys)]]
        finder.stated.written = table.header
        return finder

    def find(self, columns: Columns) -> Table:
        """As `find_table`."""
        table, *others = self._ranked(columns)
        _check_one_reading(table, others, _by_key(columns))
        return table

    def likeliest(self, columns: Columns) -> Table:
        """As `find`, with no error where its columns are in doubt."""
        return self._ranked(columns)[0]

    def fitting(self, columns: Columns, fits: Callable[[Table], bool]) -> Table | None:
        """As `find`, but None for a table that does not fit, whatever its doubts."""
        return self.find(columns) if fits(self.likeliest(columns)) else None

    def above_numbers(self, columns: Columns) -> Table | None:
        """The table under the widest line that has a row of mostly numbers below it."""
        sheet, known = self.sheets[0], {key(column): column for column in columns}
        for line, separator, cells, _ in sorted(
            self._headers[0], key=lambda each: -len(each.cells)
        ):
            row = split(next(filter(CONTENT.search, sheet.head[line + 1 :]), ""), separator)
            fits = separator != " " and 1 < len(cells) >= len(row)
            if fits and _mostly_numbers(row) and not _mostly_numbers(cells):
                return Table(self.name, sheet, line + 1, separator, cells, _positions(cells, known))
        return None

    def _ranked(self, columns: Columns) -> list[Table]:
        """Each sheet's table, those with the most known columns first."""
        known = _by_key(columns)
        tables = (
            replace(_best(self.name, sheet, headers, known), stated=self.stated)
            for sheet, headers in zip(self.sheets, self._headers, strict=True)
        )
        return sorted(tables, key=lambda table: -len(table.positions))


def _by_key(columns: Columns) -> dict[str, str]:
    return {k: column for column, more in columns.items() for k in _keys(*more, column)}


@lru_cache(maxsize=4096)
def _keys(*names: str) -> tuple[str, ...]:
    return tuple(map(key, names))


def _mostly_numbers(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell.lower() not in MISSING]
    return sum(map(bool, map(NUMBER.fullmatch, filled))) > len(filled) / 2


def _check_one_reading(table: Table, others: list[Table], known: Mapping[str, str]) -> None:
    name = table.name
    rivals = 1 + sum(other.positions.keys() == table.positions.keys() for other in others)
    if table.positions and rivals > 1:
        raise NeuroDxError(
            f"{name} has {rivals} sheets with the same columns. Save each as a file of its own."
        )
    for column in table.positions:
        same = [cell for cell in table.header if known.get(key(cell)) == column]
        exact = [cell for cell in same if key(cell) == key(column)]
        if len(exact or same) > 1:
            raise TwoColumnsError(
                f"{name} has two columns for {column}: {quote(same[0])} and {quote(same[1])}. "
                "Rename or delete one."
            )


def _headers(sheet: Sheet) -> Iterator[_Header]:
    for n, line in enumerate(sheet.head):
        divided = any(line.count(separator) > 7 for separator in "\t;,")  # Its spaces part words.
        for separator in SEPARATORS if LETTER.search(line) else ():
            if (not divided) if separator == " " else (separator in line or separator == "\t"):
                cells = tuple(split(line, separator))
                yield _Header(n, separator, cells, frozenset(map(key, cells)))


def _best(name: str, sheet: Sheet, headers: list[_Header], known: Mapping[str, str]) -> Table:
    def rank(header: _Header) -> tuple[int, int, int]:
        count = len({known[cell] for cell in header.keys if cell in known})
        return count, -header.line, 0 if count else len(header.cells)

    if not headers:
        return Table(name, Sheet(b""), 0, ",", (), {})
    names = frozenset(known)
    naming = [each for each in headers if not each.keys.isdisjoint(names)]
    topmost = takewhile(lambda each: each.line == headers[0].line, headers)
    line, separator, cells, _ = max(naming or topmost, key=rank)
    table = Table(name, sheet, line + 1, separator, cells, _positions(cells, known))
    return _with_units(table, known)


def _positions(header: Sequence[str], known: Mapping[str, str]) -> dict[str, int]:
    """A column's own name goes before its other names."""
    found = {known[cell]: n for n, cell in enumerate(map(key, header)) if cell in known}
    exact = {key(column): column for column in found}
    return found | {exact[cell]: n for n, cell in enumerate(map(key, header)) if cell in exact}


def _with_units(table: Table, known: Mapping[str, str]) -> Table:
    """Join a row of units to the header above it, unless the two disagree."""
    if table.start >= len(table.sheet.head):
        return table
    units = [key(cell) for cell in split(table.sheet.head[table.start], table.separator)]
    if not set(units) <= UNITS | {""}:
        return table
    header = list(table.header)
    for n, (cell, unit) in enumerate(zip(table.header, units, strict=False)):
        if unit and key(cell) + unit in known:
            header[n] = f"{cell} ({unit})"
        elif unit and known.get(key(cell), "").partition("_")[2] in UNITS - {unit}:
            return table
    return replace(
        table, start=table.start + 1, header=tuple(header), positions=_positions(header, known)
    )
