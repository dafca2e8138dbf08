"""A class's roster: who the children are, how old, and whether they may be screened."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from typing import TypeVar

from neurodx_core.children import Child, Sex, age_on, with_months
from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.cohort_columns import unreadable
from neurodx_core.readers.cohort_sources import COLUMNS
from neurodx_core.readers.dates import date_parser
from neurodx_core.readers.files import File
from neurodx_core.readers.headers import read_table
from neurodx_core.readers.questions import Unsettled
from neurodx_core.readers.tables import Table, key, quote
from neurodx_core.readers.values import parse_age, parse_flag, parse_sex, plain_word

T = TypeVar("T")
Row = dict[str, str]

MOST_ROWS = 10_000

_COLUMNS = {
    "code": (
        *("child_code", "child_id", "pupil_id", "pupil_code", "student_code", "student_number"),
        *(each for each in COLUMNS["child"] if each != "code"),
    ),
    "child": ("pupil", "student", "élève", "schüler", "alumno"),
    "name": ("full_name", "child_name", "child's name", "pupil_name", "student_name", "nom"),
    "first_name": ("given_name", "forename", "first", "prénom", "prenom", "vorname", "nombre"),
    "last_name": ("family_name", "surname", "last", "nom de famille", "nachname", "apellidos"),
    "age": (*COLUMNS["age"], "âge", "alter", "edad"),
    "born": (*COLUMNS["born"], "fecha de nacimiento"),
    "recorded": COLUMNS["recorded"],
    "sex": (*COLUMNS["sex"], "sexe", "geschlecht", "sexo"),
    "file": (*COLUMNS["file"], "files", "recording", "fichier", "datei"),
}
_CONSENT = ("consent", "permission", "autorisation", "einwilligung", "einverst", "autorizaci")
"""A header with one of these in it is about consent."""
_REFUSED = ("no", "not", "non", "sans", "keine", "sin", "without", "refus", "declin", "withdr")
_OPTING_OUT = re.compile(r"opt(ed|ing|s)?out|^(withdrawn|withdrew|refused|declined)(yn|yesno)?$")
_GRANTED = re.compile(
    r"consent(ed|ement|imiento)?|permission|autorisation|einwilligung|einverst\w+|autorizaci\w+"
    r"|parent\w*|guardian|carer|eltern|der|des|de|s|has|to|for|of|screen(ing)?|neurodx|informed"
    r"|written|form|status|given|granted|signed|received|obtained|yes|no|y|n|oui|non|ja|nein"
)
"""The words of a header that plainly means consent to this screening."""
_TICKS = ("✓", "✔", "☑", "given", "granted", "signed", "received", "obtained")


@dataclass(frozen=True)
class Pupil:
    """One child of a roster."""

    code: str
    """The name stands in where there is none."""
    name: str
    line: int
    age_years: float | None = None
    sex: Sex | None = None
    recorded: date | None = None
    consent: bool | None = None
    """None if the roster has no such column."""
    consent_cell: str = ""
    files: tuple[str, ...] = ()
    """Those that the roster names."""
    problem: str | None = None
    born: date | None = None
    """Set if the age was worked out from it."""

    @property
    def child(self) -> Child:
        if self.problem or self.age_years is None:
            raise NeuroDxError(self.problem or "The age is missing. Fill it in.")
        return Child(self.age_years, self.sex, self.code)

    @property
    def label(self) -> str:
        return self.code if self.name in ("", self.code) else f"{self.code} ({self.name})"


@dataclass(frozen=True, eq=False)
class Roster:
    name: str
    pupils: tuple[Pupil, ...]
    states_consent: bool
    undated: bool
    """Whether it leaves any child's day of recording open."""
    needs_date: bool
    """Whether an age cannot be known without that day."""


def read_roster(
    file: File, *, recorded: date | None = None, day_first: bool | None = None
) -> Roster:
    """`recorded` is for the children with no date of their own. A fault in a row stays with it.

    Raises:
        Unsettled: If day and month cannot be told apart, and `day_first` does not say.
    """
    table = _table(file)
    cells = {column: table.text(column) for column in table.positions}
    if unreadable(cells.get("sex", []), parse_sex):
        del cells["sex"]
    rows = [dict(zip(cells, row, strict=True)) for row in zip(*cells.values(), strict=True)]
    if len(rows) > MOST_ROWS:
        raise NeuroDxError(f"{file.name} has over {MOST_ROWS:,} rows. Split it into classes.")
    read_date = date_parser([*cells.get("born", []), *cells.get("recorded", [])], day_first)
    groups: defaultdict[str, list[tuple[int, Row]]] = defaultdict(list)
    for n, row in enumerate(rows):
        if _lists_a_child(row):
            identity = (row.get("code") or _name(row)).casefold() or f"\n{n}"
            groups[identity].append((table.line(n), row))
    if not groups:
        raise NeuroDxError(f"{file.name} lists no children. Add a row for each.")
    pupils = tuple(_pupil(own, read_date, recorded) for own in groups.values())
    undated = [own for own in groups.values() if not any(row.get("recorded") for _, row in own)]
    needs_date = any(row.get("born") and not row.get("age") for own in undated for _, row in own)
    return Roster(file.name, pupils, "consent" in table, bool(undated), needs_date)


def _table(file: File) -> Table:
    table = read_table(file, _COLUMNS | {"consent": ()})
    positions = dict(table.positions)
    if "child" in positions:  # It may hold codes or names, so it fills the gap.
        positions.setdefault("name" if "code" in positions else "code", positions.pop("child"))
    if positions.keys().isdisjoint(("code", "name", "first_name", "last_name")):
        raise NeuroDxError(
            f"{file.name} has no column 'code' or 'name'. A roster has one or both, then 'age' or "
            "'date of birth', and 'consent'."
        )
    if positions.keys().isdisjoint(("age", "born")):
        raise NeuroDxError(f"{file.name} has no column 'age' or 'date of birth'. Add one.")
    return replace(table, positions=positions | _consent_column(table))


def _consent_column(table: Table) -> dict[str, int]:
    """Never overlooked for its header, since the whole class could then be confirmed at once."""
    about = [n for n, each in enumerate(table.header) if any(w in key(each) for w in _CONSENT)]
    refusing = [n for n in about if _is_refusal(table.header[n])]
    refusing += [n for n, each in enumerate(table.header) if _OPTING_OUT.search(key(each))]
    if refusing:
        raise NeuroDxError(
            f"In {table.name}, a yes under {quote(table.header[refusing[0]])} seems to mean no "
            "consent. Replace it with a column 'consent', with yes for each child who has it."
        )
    if "consent" in table:
        return {}
    if len(about) > 1:
        raise NeuroDxError(
            f"{table.name} has {len(about)} columns about consent. Name the one that counts "
            "'consent'."
        )
    if not about:
        return {}
    header = table.header[about[0]]
    if not all(map(_GRANTED.fullmatch, re.findall(r"[^\W\d_]+", plain_word(header)))):
        raise NeuroDxError(
            f"In {table.name}, {quote(header)} may not mean consent to this screening. If it does, "
            "name it 'consent'. If not, add a column 'consent'."
        )
    return {"consent": about[0]}


def _is_refusal(header: str) -> bool:
    """
    >>> [_is_refusal(each) for each in ("No consent", "Consent withdrawn", "Consent (yes/no)")]
    [True, True, False]
    """
    words = plain_word(header).partition("(")[0].replace("_", " ").split()
    return any(word == w or (len(w) > 4 and word.startswith(w)) for word in words for w in _REFUSED)


def _lists_a_child(row: Row) -> bool:
    """A rule or a total does not."""
    total = key(row.get("code") or _name(row)) == "total"
    return any(map(key, row.values())) and not total


def _name(row: Row) -> str:
    """Beside a first name, a column 'name' is the family's, unless it holds both."""
    first, name, last = (row.get(column, "") for column in ("first_name", "name", "last_name"))
    whole = name.split()
    before, after = ([w for w in part.split() if w not in whole] for part in (first, last))
    return " ".join([*before, *whole, *after])


def _pupil(
    own: Sequence[tuple[int, Row]], read_date: Callable[[str], date], recorded: date | None
) -> Pupil:
    """A child may have a row for each file. Later rows may leave the rest blank."""
    line, rows, problems = own[0][0], [row for _, row in own], []

    def agreed(column: str, parse: Callable[[str], T | None]) -> T | None:
        try:
            values = {parse(row[column]) for row in rows if row.get(column)} - {None}
        except Unsettled:
            raise
        except NeuroDxError as error:
            problems.append(str(error))
            return None
        if len(values) > 1:
            problems.append(f"This child's rows differ under '{column}'. Make them agree.")
        return values.pop() if len(values) == 1 else None

    names = list(dict.fromkeys(filter(None, map(_name, rows))))
    name, code = next(iter(names), ""), rows[0].get("code", "")
    files = tuple(
        part.strip() for row in rows for part in row.get("file", "").split(";") if part.strip()
    )
    if not code and not name:
        problems.append("The row has no code and no name. Give one.")
    if len(rows) > 1 and (len(names) > 1 or not code or not all(row.get("file") for row in rows)):
        lines = " and ".join(str(n) for n, _ in own[:4])
        problems.append(
            f"Lines {lines} have the same {'code' if code else 'name'}. Give each child a code of "
            "their own."
        )
    day, age = agreed("recorded", read_date) or recorded, agreed("age", parse_age)
    born = agreed("born", read_date) if age is None else None
    if age is not None and day and rows[0].get("born"):
        with suppress(NeuroDxError):
            age = with_months(age, read_date(rows[0]["born"]), day)
    if born:
        try:
            age = Child(age_on(born, day)).age_years if day else None
        except NeuroDxError as error:
            problems.append(str(error))
        if day is None:
            problems.append("The date of recording is missing. Give it.")
    sex = agreed("sex", parse_sex)
    if age is None and not problems:
        problems.append("The age is missing. Fill it in.")
    said = [row["consent"] for row in rows if row.get("consent")]
    refusal = next((cell for cell in said if not _consents(cell)), "")
    consent = bool(said) and not refusal if "consent" in rows[0] else None
    code, problem = code or name or f"line {line}", " ".join(problems) or None
    return Pupil(code, name, line, age, sex, day, consent, refusal, files, problem, born)


def _consents(cell: str) -> bool:
    """An x is no consent, since it may be a tick or a cross."""
    return bool(parse_flag(cell)) or plain_word(cell).rstrip("\ufe0f") in _TICKS
