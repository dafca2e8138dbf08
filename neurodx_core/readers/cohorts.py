"""A cohort: a table of children, with a row per file or with their measures as columns."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from neurodx_core.children import Child, Sex
from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.cells import SIMULATED
from neurodx_core.readers.cohort_columns import check_one_row_each, unreadable
from neurodx_core.readers.cohort_dates import ages_and_visits
from neurodx_core.readers.cohort_sources import (
    PLACES,
    CohortSource,
    find_cohort_table,
    known_columns,
)
from neurodx_core.readers.device import Device
from neurodx_core.readers.files import File
from neurodx_core.readers.measure_tables import MeasureColumns, measure_columns
from neurodx_core.readers.tables import Table, key, quote
from neurodx_core.readers.values import label_parser, parse_age, parse_flag, parse_sex
from neurodx_core.recordings import MeasureRows

T = TypeVar("T")
Row = dict[str, str]

_NEEDED = (
    "A cohort table needs the columns child, file and age (or born and recorded), and may have "
    "label, sex and batch."
)
_TWICE = (
    "This child has rows above and below a repeat of the header, so they may be two visits. Tell "
    "visits apart in a column 'visit', or delete that header."
)


@dataclass(frozen=True)
class Member:
    """One child of a cohort, at one visit."""

    code: str
    age_years: float | None
    sex: Sex | None
    files: tuple[Path | File | MeasureRows, ...]
    label: bool | None
    batch: str | None
    problem: str | None
    """What is wrong with this child's rows, and the remedy."""
    tasks: dict[str, str] = field(default_factory=dict)
    """Which page a file is, by the file's name, where the table says."""
    visit: str = ""
    """What tells a child's assessments apart, if there are several."""
    device: Device | None = None
    """Set if this visit is read with settings of its own."""

    @property
    def child(self) -> Child | None:
        """None without an age."""
        return None if self.age_years is None else Child(self.age_years, self.sex, self.code)


@dataclass(frozen=True, eq=False)
class CohortTable:
    """A cohort as read. Files on disk are not opened."""

    name: str
    members: list[Member]
    header: tuple[str, ...]
    known: frozenset[str]
    """Which of the known columns it has."""
    measures: MeasureColumns | None
    """None if it lists files."""
    unread: dict[str, NeuroDxError]
    """Why the labels or the sexes were taken as unknown, if they were."""


def read_cohort(
    source: CohortSource, *, positive: str | None = None, day_first: bool | None = None
) -> list[Member]:
    """The children in the table's order, each of whom needs an age. None needs a label."""
    cohort = open_cohort(source, positive=positive, day_first=day_first)
    if "age" not in cohort.known:
        raise NeuroDxError(f"{cohort.name} has no column 'age'. {_NEEDED}")
    return cohort.members


def open_cohort(
    source: CohortSource,
    stated: Mapping[str, str] | None = None,
    *,
    positive: str | None = None,
    ignore: Sequence[str] = (),
    day_first: bool | None = None,
) -> CohortTable:
    """Read a cohort, with the headers `stated` for its label, child or batch, and less `ignore`."""
    stated, skipped = stated or {}, {key(name): name for name in ignore}
    table, locate = find_cohort_table(source, known_columns(stated, skipped))
    named = [*ignore, *(header for column, header in stated.items() if column != "label")]
    if unknown := [name for name in named if key(name) not in map(key, table.header)]:
        raise NeuroDxError(f"{table.name} has no column {quote(unknown[0])}. Check its spelling.")
    table = _by_role(table, stated, skipped)
    cells = {column: table.text(column) for column in table.positions}
    ages, visits = ages_and_visits(table, cells, day_first)
    cells = {name: each for name, each in cells.items() if name not in ("born", "recorded")}
    if ages or cells.get("file") == []:
        cells["age"] = [age if isinstance(age, str) else "" for age in ages]
    if "file" in cells and (missing := [each for each in ("child", "age") if each not in cells]):
        raise NeuroDxError(
            f"{table.name} has no column {' or '.join(map(quote, missing))}. {_NEEDED}"
        )
    measures = None if "file" in cells else measure_columns(table, skipped.keys() | {"label"})
    if measures and not measures.names and any(cells.values()):
        raise NeuroDxError(
            f"{table.name} has no column 'file' and no columns of numbers. A cohort table lists "
            "each child's files, or holds their measures."
        )

    read_label = label_parser(cells.get("label", []), positive)
    parsers: dict[str, Callable[[str], object]] = {"label": read_label, "sex": parse_sex}
    errors = {name: unreadable(cells.get(name, []), parse) for name, parse in parsers.items()}
    unread = {name: error for name, error in errors.items() if error}
    if measures and "child" not in cells:
        check_one_row_each(table, cells, skipped)
    cells |= {name: [""] * len(cells[name]) for name in unread}

    rows = [dict(zip(cells, row, strict=True)) for row in zip(*cells.values(), strict=True)]
    if not rows and cells:
        raise NeuroDxError(f"{table.name} lists no children. Add a row for each.")
    members, seams = [], table.sheet.lines_at(table.seams)
    for (code, visit), own in _sittings(table, rows, visits).items():
        theirs = [rows[n] for n in own]
        marked = any(parse_flag(row.get(SIMULATED, "")) for row in theirs)
        given = measures and MeasureRows(measures.names, measures.values[own], table.name, marked)
        member = _member(code, theirs, given or locate, read_label)
        faults = [str(ages[n]) for n in own if ages and isinstance(ages[n], NeuroDxError)]
        if len({bisect(seams, table.line(n)) for n in (own if seams else ())}) > 1:
            faults.append(_TWICE)
        members.append(replace(member, visit=visit, problem=next(iter(faults), member.problem)))
    return CohortTable(table.name, members, table.header, frozenset(cells), measures, unread)


def _sittings(table: Table, rows: list[Row], visits: list[str]) -> dict[tuple[str, str], list[int]]:
    """By a child's code and visit, which rows are theirs."""
    found = defaultdict(list)
    for n, row in enumerate(rows):
        if row.get("child") == "":
            raise NeuroDxError(
                f"{table.name}, line {table.line(n)}, names no child. Give a code in every row."
            )
        found[row.get("child") or f"line {table.line(n)}", visits[n]].append(n)
    return found


def _by_role(table: Table, stated: Mapping[str, str], skipped: Collection[str]) -> Table:
    """The table with its known columns under their usual names."""
    role = {header: column for column, header in stated.items()}
    positions = {role.get(name, name): n for name, n in table.positions.items()}
    if "file" in positions and key(table.header[positions["file"]]) == "path":
        cells = table.text("file")
        if all(re.fullmatch(r"[-+\d.,]*", cell) for cell in cells):  # a length, not a file's path
            del positions["file"]
    places = [
        n
        for n, header in enumerate(map(key, table.header))
        if header in PLACES and header not in skipped and n not in positions.values()
    ]
    return replace(table, positions={"batch": places[0]} | positions if places else positions)


def _member(
    code: str,
    rows: list[Row],
    given: MeasureRows | Callable[[str], Path | File],
    read_label: Callable[[str], bool | None],
) -> Member:
    problems = []

    def attempt(parse: Callable[[str], T], text: str) -> T | None:
        try:
            return parse(text)
        except NeuroDxError as error:
            problems.append(str(error))
            return None

    def agreed(column: str, parse: Callable[[str], T | None]) -> T | None:
        """The one value that the child's rows give. Later rows may leave it blank."""
        texts = dict.fromkeys(row[column] for row in rows if row.get(column))
        values = {attempt(parse, text) for text in texts} - {None}
        if len(values) > 1:
            visits = ", or tell visits apart in a column 'visit'" * (column == "age")
            problems.append(f"This child's rows differ in {column}. Make them agree{visits}.")
        return values.pop() if len(values) == 1 else None

    for column in ("file", "age"):
        if column in rows[0] and not any(row[column] for row in rows):
            problems.append(f"The {column} is missing. Fill it in.")
    age, sex = agreed("age", parse_age), agreed("sex", parse_sex)
    label, batch = agreed("label", read_label), agreed("batch", str)
    if isinstance(given, MeasureRows):
        return Member(code, age, sex, (given,), label, batch, " ".join(problems) or None)
    named = {row["file"].replace("\\", "/"): row for row in rows if row["file"]}
    found = [(file, row) for name, row in named.items() if (file := attempt(given, name))]
    tasks = {file.name: row["task"] for file, row in found if row.get("task")}
    return Member(
        code,
        age,
        sex,
        tuple(file for file, _ in found),
        label,
        batch,
        " ".join(problems) or None,
        tasks,
    )
