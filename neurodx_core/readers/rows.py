"""Lines split into cells, one at a time. It copes with any table, and names what is wrong."""

import csv
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.numbers import NUMBER


@dataclass(frozen=True)
class Cells:
    columns: dict[str, str]
    """Each known column as one string, which takes a tenth of the memory of its cells."""
    lines: Sequence[int]
    """Each row's line in the file, counted from 1."""

    def text(self, column: str) -> list[str]:
        return self.columns[column].split("\n") if self.lines else []


@dataclass(frozen=True)
class Splitter:
    name: str
    separator: str
    width: int
    positions: Mapping[str, int]
    padded: int = 0
    """The header's width with its empty last cells, under which people write notes."""

    def split(self, lines: Iterable[str], start: int) -> Cells:
        """The known columns of these lines, which follow `start` others in the file."""
        parts: dict[str, list[str]] = {column: [] for column in self.positions}
        numbers = array("q")
        rows = self._rows(lines, start)
        while chunk := list(islice(rows, 1000)):
            numbers.extend([line for line, _ in chunk])
            for column, n in self.positions.items():
                parts[column].append("\n".join([cells[n].strip() for _, cells in chunk]))
        return Cells({column: "\n".join(parts.pop(column)) for column in self.positions}, numbers)

    def _rows(self, lines: Iterable[str], start: int) -> Iterator[tuple[int, list[str]]]:
        if self.separator == " ":
            lines = (" ".join(line.split()) for line in lines)
        ended = (line + "\n" for line in lines)
        reader = csv.reader(ended, delimiter=self.separator, skipinitialspace=True, strict=True)
        line = start
        try:
            for cells in reader:
                first, line = line + 1, start + reader.line_num
                if line > first:  # A line break in a quoted cell still parts its words.
                    cells = [" ".join(cell.split()) for cell in cells]
                if not "".join(cells).strip():
                    continue
                if len(cells) != self.width and not self._has_notes(cells):
                    self._check_width(first, cells)
                    cells += [""] * (self.width - len(cells))
                yield first, cells
        except csv.Error:
            raise NeuroDxError(
                f"{self.name} has a stray quotation mark or line break in line {line + 1}. "
                "Correct it, or export the file again."
            ) from None

    def _has_notes(self, cells: list[str]) -> bool:
        """A number right after the last column may instead belong to a row that has slipped."""
        return self.width < len(cells) == self.padded and not NUMBER.fullmatch(cells[self.width])

    def _check_width(self, line: int, cells: list[str]) -> None:
        width = self.width
        if "".join(cells[width:]).strip() or (self.separator == " " and len(cells) < width):
            raise NeuroDxError(
                f"{self.name}, line {line}, has {len(cells)} values for {width} columns. Check "
                "the line for a missing value, or a decimal comma that splits a number in two."
            )
