"""SVC, the text format of Wacom handwriting studies: a count, then seven numbers a sample."""

import re

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.headers import SEPARATORS
from neurodx_core.readers.tables import CONTENT, Table, split
from neurodx_core.readers.text import Sheet

HEADER = ("x", "y", "time", "pen_down", "azimuth", "altitude", "pressure")

COUNT = re.compile(r'\s*"?(\d{1,12})(?:\.0+)?"?[\s,;|]*')
NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)*(?:[eE][-+]?\d+)?")
_WORD = re.compile(r"[A-Za-z]{2}")


def find_svc(name: str, sheet: Sheet) -> tuple[Table, int | None] | None:
    """The samples and the count promised for them, or None if these lines are not SVC."""
    named = name.lower().endswith(".svc")
    count = None
    for n, line in enumerate(sheet.head):
        if separator := _separator(line):
            if count is None and not named:
                return None
            positions = {column: i for i, column in enumerate(HEADER)}
            return Table(name, sheet, n, separator, HEADER, positions), count
        if match := COUNT.fullmatch(line):
            count = int(match[1])
        elif CONTENT.search(line) and count is not None and sheet.offset(n + 1) <= len(sheet.data):
            if named:
                raise NeuroDxError(
                    f"{name}, line {n + 1}, is not an SVC sample. It needs seven numbers: x, y, "
                    "time, pen state, azimuth, altitude and pressure."
                )
            return None
    if named and count is not None:
        cause = "is cut off before its first sample" if count else "is empty: it has 0 samples"
        raise NeuroDxError(f"{name} {cause}. Export or record it again.")
    return None


def _separator(line: str) -> str | None:
    for separator in () if _WORD.search(line) else (" ", *SEPARATORS):
        cells = split(line, separator)
        if len(cells) == len(HEADER) and all(map(NUMBER.fullmatch, cells)):
            return separator
    return None
