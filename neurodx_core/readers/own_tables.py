"""A file's table under the header that it has, which need be no format's."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from neurodx_core.readers import areas, game, gaze_formats, heart_formats, pen_formats
from neurodx_core.readers.clocks import DATED, MINUTES, TIME_OF_DAY
from neurodx_core.readers.headers import UNITS, Finder
from neurodx_core.readers.layouts import ROLES, ROLES_OF, Role
from neurodx_core.readers.numbers import MISSING
from neurodx_core.readers.svc import NUMBER
from neurodx_core.readers.tables import CONTENT, Table, key, split
from neurodx_core.readers.text import Sheet

MAX_COLUMNS = 500
_SEPARATORS = ("\t", ";", "|", " ", ",")
_VALUES = (NUMBER, TIME_OF_DAY, MINUTES, DATED)
_WORDS = frozenset(["true", "false", "yes", "no", "up", "down", "valid", "invalid"])


def own_table(finder: Finder) -> Table | None:
    """None for a file with no known header and no rows of numbers."""
    named = [
        finder.likeliest(columns)
        for columns in (dict.fromkeys(roles_by_key(), ()), game.COLUMNS, areas.COLUMNS)
    ]
    table: Table | None = max(named, key=lambda each: len(each.positions))
    if table and len(table.positions) < 2:
        found = (_by_numbers(finder.name, finder.sheets[0], share) for share in (0.5, 0.2))
        table = next(filter(None, found), table if table.positions else None)
    return table if table and len(table.header) <= MAX_COLUMNS else None


def only(table: Table, place: int) -> Table:
    """With one known column, "it", so that no other is split or can be at fault."""
    return replace(table, positions={"it": place})


def is_headless(header: Sequence[str]) -> bool:
    return tuple(header) == _numbered(len(header))


@cache
def roles_by_key(of_game: bool = False) -> dict[str, Role]:
    """The headers of plain tables of samples, or of games' logs, and what each column is."""
    if of_game:
        return {
            key(header): role
            for column, others in game.COLUMNS.items()
            for role in ROLES_OF["game"]
            if column in (role, f"{role}_s", f"{role}_ms")
            for header in (column, *others)
        }
    gazes = [form.columns for form in gaze_formats.PLAIN if not form.lists_fixations]
    return {
        key(header): role
        for columns in (pen_formats.PLAIN.columns, heart_formats.PLAIN.columns, *gazes)
        for column, others in columns.items()
        for role in ROLES
        if re.fullmatch(rf"(left_|right_)?{role}(_\w+)?", column)
        for header in (column, *others)
    }


def _by_numbers(name: str, sheet: Sheet, share: float) -> Table | None:
    """Where rows with over this share of values begin, under the line above if it is as wide."""
    lines = [(n, line) for n, line in enumerate(sheet.head) if CONTENT.search(line)]
    for at, (start, line) in enumerate(lines[:-1]):
        if separator := _separator(share, line, lines[at + 1][1]):
            width = max(len(split(each, separator)) for _, each in lines[at : at + 20])
            above = [split(each, separator) for _, each in lines[max(at - 2, 0) : at]]
            header = _header(above) if above else ()
            headed = any(
                len(header) >= len(split(each, separator)) for _, each in lines[at : at + 2]
            )
            return Table(name, sheet, start, separator, header if headed else _numbered(width), {})
    return None


def _separator(share: float, *lines: str) -> str | None:
    for separator in _SEPARATORS:
        rows = [split(line, separator) for line in lines]
        least = max(share, 0.5 * (separator == " "))  # Prose has spaces, and numbers too.
        if all(_values(row, least) for row in rows) and len(rows[0]) > 1:
            return separator
    return "\t" if all(NUMBER.fullmatch(line.strip()) for line in lines) else None


def _values(cells: Sequence[str], share: float) -> bool:
    filled = [cell for cell in cells if cell.lower() not in MISSING | _WORDS]
    count = sum(any(p.fullmatch(cell) for p in _VALUES) for cell in filled)
    return count > share * len(filled)


def _header(above: list[list[str]]) -> tuple[str, ...]:
    """With a row of units joined to it."""
    names, last = above[0], above[-1]
    if len(names) < len(last) or names is last or not set(map(key, last)) <= UNITS | {""}:
        return tuple(last)
    units = [*last, *[""] * len(names)]
    return tuple(f"{n} ({key(u)})" if key(u) else n for n, u in zip(names, units, strict=False))


def _numbered(width: int) -> tuple[str, ...]:
    return tuple(f"column {n + 1}" for n in range(width))
