"""XLSX sheets as comma-separated text, so that one table reader serves both."""

import csv
import io
import re
from collections.abc import Sequence

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.files import (
    MAX_DOCUMENT_BYTES,
    MB,
    File,
    check_size,
    open_zip,
    read_entry,
)

MAX_CELLS = 5_000_000

FILLED_CELL = re.compile(rb"""\sr=["']([A-Za-z]{1,9})(\d{1,18})["'][^<>]{0,200}(?<!/)>""")


def sheets_as_text(file: File) -> list[str]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum

    _check(file)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        sheets = (
            book.get_sheet_by_name(sheet.name, load_merged_cells=False)
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
        )
        return [_as_text(sheet.to_python(skip_empty_area=False)) for sheet in sheets]
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # A panic in Rust, as over an impossible date, is no Exception.
        raise NeuroDxError(f"{file.name} is a damaged workbook. Save it again.") from None


def _check(file: File) -> None:
    """A sheet is loaded as a full rectangle, so one far cell could exhaust the memory."""
    with open_zip(file) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise NeuroDxError(
                f"{file.name} is a document or archive, not a table. Save the data as CSV or XLSX."
            )
        entries = archive.infolist()
        check_size(f"{file.name}, unpacked,", sum(e.file_size for e in entries), MAX_DOCUMENT_BYTES)
        cells = sum(_extent(read_entry(archive, entry)) for entry in entries)
    if cells > MAX_CELLS:
        raise NeuroDxError(
            f"{file.name} spans more than the limit of {MAX_CELLS:,} cells. Delete the rows and "
            "columns outside the table, or save it as CSV."
        )


def _extent(xml: bytes) -> int:
    """The number of cells from A1 to the last filled row and column, or any past the limit."""
    if len(xml) > MB and (least := _extent(xml[-MB:])) > MAX_CELLS:  # The last rows tell most.
        return least
    columns, rows = {b"A"}, 0
    for match in FILLED_CELL.finditer(xml):
        columns.add(match[1].upper())
        rows = max(rows, int(match[2]))
    last = max(columns, key=lambda letters: (len(letters), letters))
    width = sum((letter - 64) * 26**n for n, letter in enumerate(reversed(last)))
    return max(rows * int(width), xml.count(b"</c>"))  # A cell need not say where it is.


def _as_text(rows: Sequence[Sequence[object]]) -> str:
    cells = ([f"{cell:.16g}" if isinstance(cell, float) else cell for cell in row] for row in rows)
    if rows and len(rows[0]) == 1:  # A CSV file opened with the wrong separator fills one column.
        return "".join(f"{cell}\n" for [cell] in cells)
    text = io.StringIO()
    csv.writer(text).writerows(cells)
    return text.getvalue()
