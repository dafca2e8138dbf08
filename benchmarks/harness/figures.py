"""What a subject is given and what it gives back, and the table that this makes."""

import statistics
import traceback
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

DASHBOARD, COMMAND, PYTHON = "Dashboard", "Command line", "Python"
USUAL, TENFOLD = "Usual", "Ten times"


class AbsentError(Exception):
    """Something that is no part of NeuroDx is missing, which is no failure."""


@dataclass(frozen=True)
class Run:
    """The command's options, and a folder that goes when it ends."""

    folder: Path
    handwriting_features: str | None
    pymovements: str | None
    qfc: str | None
    thorough: bool

    def new_folder(self) -> Path:
        return Path(mkdtemp(dir=self.folder))


class Cost(NamedTuple):
    seconds: float
    peak_mb: float

    def __str__(self) -> str:
        return f"{duration(self.seconds)}, {self.peak_mb:,.0f} MB"


def median(costs: Iterable[Cost]) -> Cost:
    """The median time, with the highest peak."""
    seconds, peaks_mb = zip(*costs, strict=True)
    return Cost(statistics.median(seconds), max(peaks_mb))


def duration(seconds: float) -> str:
    """
    >>> [duration(each) for each in (0.00042, 0.0141, 0.78, 34.2)]
    ['0.42 ms', '14 ms', '0.78 s', '34.2 s']
    """
    if seconds < 0.0995:
        return f"{1000 * seconds:.2g} ms"
    return f"{seconds:.{2 if seconds < 10 else 1}f} s"


class Figure(NamedTuple):
    row: tuple[str, ...]
    column: str
    value: Cost | float | str
    """A plain number is a ratio."""
    target: str | None = None
    """The one that this figure counts toward."""


Figures = Iterator[Figure]


def beside(
    row: tuple[str, ...], ours: Cost, peer: str, theirs: Cost | None, target: str | None = None
) -> Figures:
    """NeuroDx beside another program, which may be absent."""
    yield Figure(row, "NeuroDx", ours)
    yield Figure(row, peer, theirs or f"Not given: see `--{peer.lower()}`")
    if theirs:
        yield Figure(row, "Times as fast", theirs.seconds / ours.seconds, target)


@dataclass
class Table:
    """Rows and columns come in the order of their first figure."""

    title: str
    heads: Sequence[str] = ()
    figures: list[Figure] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    failed: bool = False

    @contextmanager
    def surviving(self) -> Iterator[None]:
        """Turn an error into a note under the table."""
        try:
            yield
        except AbsentError as error:
            self.notes.append(f"Not measured: {error}")
        except Exception as error:
            traceback.print_exc()
            self.failed = True
            self.notes.append(f"**Failed:** `{repr(error)[:200]}`")

    def __str__(self) -> str:
        columns = dict.fromkeys(each.column for each in self.figures)
        rows: dict[tuple[str, ...], dict[str, str]] = {}
        for row, column, value, _ in self.figures:
            rows.setdefault(row, {})[column] = f"{value:{'.1f' * isinstance(value, float)}}"
        body = [(*row, *(cells.get(each, "") for each in columns)) for row, cells in rows.items()]
        table = [markdown([(*self.heads, *columns), *body])] if body else []
        return "\n\n".join([f"## {self.title}", *table, *dict.fromkeys(self.notes)])


def markdown(rows: Sequence[Sequence[str]]) -> str:
    head, *body = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([head, "|---" * len(rows[0]) + "|", *body])
