"""Lines that stand among a table's rows and are none: a footer, or the header once more."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import islice

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.numbers import MISSING, NUMBER
from neurodx_core.readers.tables import CONTENT, Table, split
from neurodx_core.readers.text import BOM, MAX_LINE_LENGTH, Sheet

MAX_FOOTER_LINES = 30

_WORDS = re.compile(r"[^\W\d_]{2}|^[-=_*#`]{3,}$")
_TOTAL = re.compile(r"(grand )?totals?\W*", re.I)
_SUMMARY = re.compile(r"(sum|mean|average|median|sd|min(imum)?|max(imum)?|count)\W*", re.I)
_NOTE = re.compile(r"[#*]+ |[-=_*#`]{3}|.*: |(exported|generated|printed|created|end of) ", re.I)
"""How a line begins that can be no child's code or name, and no activity."""
_IDENTIFYING = ("child", "code", "name", "first_name", "last_name", "file")
"""A list's row with one of these filled in is a child, whatever word it begins with."""
_LINE_END = rb"[ \t\r,;|]*(?![^\n])"


def only_rows(table: Table, *, named_rows: bool = False) -> Table:
    """A recording's table, with what was left out among its repairs. It must be whole.

    With `named_rows`, a row may be called "count" or "sum", and be no total.
    """
    table = _without_repeats(table)
    _check_seams(table, named_rows)
    table = _without_footer(table, _Footer(table, named_rows))
    check_whole(table)
    return table


def check_whole(table: Table) -> None:
    if table.cut_off:
        raise NeuroDxError(f"{table.name} is cut off in its last line. Copy or export it again.")


def without_notes(table: Table, *, totals: bool = True) -> Table:
    """A list of children or of areas. Like its title rows, what it loses is no row's data."""
    identifying = {table.positions[column] for column in _IDENTIFYING if column in table}

    def is_footer(line: str) -> bool:
        if not (cells := _worded(line, table)):
            return False
        place, first = next(iter(cells.items()))
        if _TOTAL.fullmatch(first):
            return totals and not identifying & cells.keys() - {place}
        return place == 0 and _is_note(cells, table)

    return _without_footer(_without_repeats(table), is_footer)


class _Footer:
    """Tells whether a recording's line is a note, totals, or words in a column of numbers."""

    def __init__(self, table: Table, named_rows: bool) -> None:
        self._table, self._named_rows = table, named_rows
        lines = filter(CONTENT.search, table.sheet.head[table.start :])
        self._numeric = {
            place
            for line in islice(lines, 5)
            for place, cell in enumerate(split(line, table.separator))
            if re.search(r"\d", cell) and not _WORDS.search(cell)
        }

    def __call__(self, line: str) -> bool:
        if not (cells := _worded(line, self._table)):
            return False
        place, first = next(iter(cells.items()))
        summary = _SUMMARY.fullmatch(first) and (not self._named_rows or place in self._numeric)
        if summary or _TOTAL.fullmatch(first):
            return True
        if place not in self._numeric:
            return _is_note(cells, self._table)
        if self._named_rows:  # "Bonus" may follow "L1" and "L2", and a row of theirs may have gaps.
            return len(cells) == 1
        has_numbers = any(map(NUMBER.fullmatch, cells.values()))
        return len(cells) < len(self._table.header) or not has_numbers


def _worded(line: str, table: Table) -> dict[int, str]:
    """A line's filled cells by their place, if the first holds words."""
    cells = {n: cell for n, cell in enumerate(split(line, table.separator)) if cell}
    if not cells or line.count('"') % 2:  # An odd quotation mark ends a cell of several lines.
        return {}
    first = next(iter(cells.values()))
    return cells if first.lower() not in MISSING and _WORDS.search(first) else {}


def _is_note(cells: dict[int, str], table: Table) -> bool:
    return len(cells) == 1 < len(table.header) and any(map(_NOTE.match, cells.values()))


def _without_footer(table: Table, is_footer: Callable[[str], bool]) -> Table:
    sheet, count, end = table.sheet, 0, 0
    for start, line in _lines_above(table, len(sheet.data)):
        if not is_footer(line):
            break
        count, end = count + 1, start
    if not count:
        return table
    repairs = (*table.repairs, f"Lines of notes or totals below the table left out: {count}.")
    return replace(table, sheet=Sheet(sheet.data[:end], sheet.ignored), repairs=repairs)


def _lines_above(table: Table, end: int) -> list[tuple[int, str]]:
    """The last of the table's filled lines before this byte, upwards, and where each begins."""
    sheet = table.sheet
    found: list[tuple[int, str]] = []
    first = max(sheet.offset(table.start), end - 2 * MAX_LINE_LENGTH)
    while end > first and len(found) < MAX_FOOTER_LINES:
        start = sheet.data.rfind(b"\n", 0, end) + 1
        line = sheet.data[start:end]
        if CONTENT.search(line.decode()) and not sheet.ignores(line):
            found.append((start, line.decode()))
        end = start - 1
    return found


def _without_repeats(table: Table) -> Table:
    """Title rows and units are blanked with the header, so that lines keep their numbers."""
    sheet = table.sheet
    above = [
        line.rstrip(" \t\r,;|").encode()
        for line in filter(CONTENT.search, sheet.head[: table.start])
    ]
    if table.seams or not above or sheet.ignores(above[-1]) or NUMBER.fullmatch(above[-1].decode()):
        return table
    start = sheet.offset(table.start) - 1
    if sheet.data.find(above[-1], start) < 0:
        return table
    again = re.compile(b"\n" + _any_of(above[-1:]))
    if not (seams := tuple(match.start() + 1 for match in again.finditer(sheet.data, start))):
        return table
    ignored = b"|".join(filter(None, (sheet.ignored, _any_of(above))))
    repairs = (*table.repairs, f"Repeats of the header left out: {len(seams)}.")
    return replace(table, sheet=Sheet(sheet.data, ignored), seams=seams, repairs=repairs)


def _any_of(lines: list[bytes]) -> bytes:
    """A second file keeps its byte-order mark when a program joins it to the first."""
    return b"(?:%b)?(?:%b)%b" % (BOM, b"|".join(map(re.escape, lines)), _LINE_END)


def _check_seams(table: Table, named_rows: bool) -> None:
    is_footer = _Footer(table, named_rows)
    for seam in table.seams[:100]:
        if any(is_footer(line) for _, line in _lines_above(table, seam)[:1]):
            raise several_recordings(table, "below a title or note of its own", seam)


def several_recordings(table: Table, sign: str, seam: int | None = None) -> NeuroDxError:
    [line] = table.sheet.lines_at([seam or table.seams[0]])
    return NeuroDxError(
        f"{table.name} repeats its header in line {line}, {sign}, so it may hold several "
        "recordings. Give each a file of its own. If it is one, delete the lines between its rows."
    )
