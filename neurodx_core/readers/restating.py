"""Which of the user's answers are about a table, and its header as they restate it."""

import re
from collections.abc import Collection, Sequence
from functools import reduce

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.layouts import NO_LAYOUT, SAMPLED, UNITS_PER_S, Layout, Role
from neurodx_core.readers.own_tables import is_headless, roles_by_key
from neurodx_core.readers.tables import Table, key, quote, same_header

_UNIT = re.compile(r"[\W_]([a-zµμ]+)\W*$", re.I)
_TIME_UNITS = {"s": "s", "sec": "s", "ms": "ms", "msec": "ms", "us": "us", "μs": "us"}
_PLACE_UNITS = {unit: unit for unit in ("mm", "cm", "px", "deg")}
_UNITS = {"time": _TIME_UNITS, "rr": _TIME_UNITS, "x": _PLACE_UNITS, "y": _PLACE_UNITS}
_GAME_UNITS = {word: unit for word, unit in _TIME_UNITS.items() if unit != "us"}
_UNITS |= dict.fromkeys(("start", "end", "duration", "response_time"), _GAME_UNITS)


def layouts_for(
    header: Sequence[str], kinds: Collection[str], layouts: Sequence[Layout]
) -> list[Layout]:
    """Those about this header, then those about any. `kinds` are what the file shows it may be."""

    def about(layout: Layout) -> bool:
        if kinds and layout.kinds and set(kinds).isdisjoint(layout.kinds):
            return False
        if layout.header:
            return same_header(layout.header, header)
        return all(_places(header, name) for name in layout.columns.values() if name)

    return sorted(filter(about, layouts), key=lambda layout: not layout.header)


def check_named(table: Table, kind: str, layouts: Sequence[Layout]) -> None:
    """A column that is stated for this kind of table, and misspelt, must not pass unnoticed."""
    for layout in layouts:
        if not layout.header and kind in layout.kinds and len(layout.kinds) < len(SAMPLED):
            for name in filter(None, layout.columns.values()):
                if not name.isdigit() and not _places(table.header, name):
                    raise NeuroDxError(
                        f"{table.name} has no column {quote(name)}. Check its spelling, or state "
                        "the kind of table that it is in."
                    )


def merged(layouts: Sequence[Layout]) -> Layout:
    return reduce(Layout.under, layouts, NO_LAYOUT)


def units_per_s(layout: Layout) -> dict[str, float]:
    """By the key of a header, and under "" for any other."""
    units = {key(name): unit for name, unit in layout.time_units} | {"": layout.time_unit}
    return {name: UNITS_PER_S[unit] for name, unit in units.items() if unit}


def restated(table: Table, layout: Layout) -> tuple[str, ...]:
    """The header with each stated column under its role's name, and that role's rivals blank."""
    roles = [roles_by_key("game" in layout.kinds).get(key(cell)) for cell in table.header]
    header = ["" if r in layout.columns else c for c, r in zip(table.header, roles, strict=True)]
    taken: dict[int, Role] = {}
    for role, name in layout.columns.items():
        if not name:
            continue
        places = _places(table.header, name)
        if len(places) != 1:
            raise NeuroDxError(
                f"{table.name} has {len(places)} columns named {quote(name)}. Rename them, or "
                f"state another for {role}."
            )
        place, cell = places[0], table.header[places[0]]
        if (other := roles[place] or taken.setdefault(place, role)) != role:
            whose = "its header says" if roles[place] else "is also stated as"
            raise NeuroDxError(
                f"In {table.name}, {quote(cell)} is stated as {role}, and {whose} {other}. State "
                f"another column for {role}."
            )
        header[place] = cell if roles[place] else role + _own_unit(role, cell)
    return tuple(header)


def _places(header: Sequence[str], name: str) -> list[int]:
    wanted = key(f"column {name}" if name.isdigit() and is_headless(header) else name)
    exact = [n for n, cell in enumerate(header) if cell == name]
    return exact or [n for n, cell in enumerate(header) if wanted and key(cell) == wanted]


def _own_unit(role: Role, cell: str) -> str:
    """
    >>> _own_unit("time", "Zeit [ms]"), _own_unit("x", "Breite"), _own_unit("bpm", "Puls_s")
    ('_ms', '', '')
    """
    match = _UNIT.search(cell)
    unit = _UNITS.get(role, {}).get(match[1].casefold()) if match else None
    return f"_{unit}" if unit else ""
