"""A file's bytes as lines of text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, chain, pairwise

from charset_normalizer import from_bytes

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.files import MAX_DOCUMENT_BYTES, MAX_FILE_BYTES, ZIP, File, check_size
from neurodx_core.readers.workbooks import sheets_as_text

MAX_LINES = 8_000_000
MAX_LINE_LENGTH = 100_000
MAX_TITLE_LINES = 200
MAX_TITLE_LENGTH = 500_000
BLOCK_BYTES = 2_000_000
BOM = "\ufeff".encode()
QUOTED_REST = re.compile(rb'[^"]*+"(?:[^"\n]++|"[^"]*+")*+')

OTHER_KINDS = {
    (b"%PDF",): "a PDF document",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*", b"<svg"): "a picture",
    (b"\xd0\xcf\x11\xe0",): "an old or password-protected Office file",
    (b"Rar!", b"7z\xbc\xaf", b"\xfd7zXZ", b"BZh9"): "an archive other than zip or gzip",
    (b"\x1f\x8b",): "a packed file",
    (b'{"', b"{\n", b"{\r", b"[{"): "a JSON document",
    (b"<?xml", b"<!DOCTYPE", b"<!doctype", b"<html"): "a web page or XML document",
}


@dataclass(frozen=True, eq=False)
class Sheet:
    """Lines of text, kept as UTF-8: a string for each would take several times the memory."""

    data: bytes = field(repr=False)
    ignored: bytes = b""
    """A pattern. Rows that begin with it count as empty."""

    @cached_property
    def line_ends(self) -> int:
        return self.data.count(b"\n")

    @cached_property
    def head(self) -> list[str]:
        """The first lines, where a table may begin."""
        lines = self.data[:MAX_TITLE_LENGTH].split(b"\n", MAX_TITLE_LINES)
        if len(lines) > MAX_TITLE_LINES or len(self.data) > MAX_TITLE_LENGTH:
            lines.pop()
        return [line.decode() for line in lines]

    @property
    def tail(self) -> list[str]:
        """The last two lines, of which the second is empty if the file ends a line."""
        lines = self.data[-3 * MAX_LINE_LENGTH :].rsplit(b"\n", 2)[-2:]
        return self._blanked(b"\n".join(lines)).decode().split("\n")

    def offset(self, line: int) -> int:
        """Where a line of the head begins, counted from 0."""
        return sum(len(each.encode()) + 1 for each in self.head[:line])

    def lines_at(self, offsets: Sequence[int]) -> list[int]:
        """The lines that hold these bytes, which are in order. They count from 1."""
        between = (self.data.count(b"\n", *span) for span in pairwise((0, *offsets)))
        return list(accumulate(between, initial=1))[1:]

    def ignores(self, line: bytes) -> bool:
        return bool(self.ignored and re.match(self.ignored, line))

    def blocks(self, line: int) -> Iterator[bytes]:
        """The sheet from this line on, in runs of whole rows."""
        start = self.offset(line)
        while start < len(self.data):
            end = self._row_end(start, self._line_end(start + BLOCK_BYTES))
            yield self._blanked(self.data[start:end])
            start = end

    def stretches(self, line: int, count: int, size: int) -> Iterator[bytes]:
        """Runs of whole lines, evenly spread from this line to the end."""
        first = self.offset(line)
        for n in range(count):
            start = self._line_end(first + (len(self.data) - first) * n // count) if n else first
            yield self._blanked(self.data[start : self._line_end(start + size)])

    def lines(self, line: int) -> Iterator[str]:
        return chain.from_iterable(map(lines_of, self.blocks(line)))

    def _line_end(self, at: int) -> int:
        return self.data.find(b"\n", at) + 1 or len(self.data)

    def _row_end(self, start: int, end: int) -> int:
        """Past any line breaks inside a quoted cell."""
        if self.data.find(b'"', start, end) < 0 or self.data.count(b'"', start, end) % 2 == 0:
            return end
        rest = QUOTED_REST.match(self.data, end, end + MAX_LINE_LENGTH)
        return self._line_end(rest.end()) if rest else end

    def _blanked(self, data: bytes) -> bytes:
        if not self.ignored:
            return data
        return re.sub(rb"\n(?:%b).*" % self.ignored, b"\n", b"\n" + data)[1:] or b"\n"


def lines_of(data: bytes) -> list[str]:
    return data.decode().removesuffix("\n").split("\n")


def read_sheets(file: File) -> list[Sheet]:
    """Each sheet that has any lines. A text file is one sheet."""
    check_size(file.name, len(file.data), MAX_FILE_BYTES)
    if file.data.startswith(ZIP):
        texts = [text.encode() for text in sheets_as_text(file)]
    else:
        texts = [_as_utf8(file)]
    sheets = [_sheet(file.name, text) for text in texts if text and not text.isspace()]
    if not sheets:
        raise NeuroDxError(f"{file.name} is empty. Export it again.")
    return sheets


def _as_utf8(file: File) -> bytes:
    for signatures, kind in OTHER_KINDS.items():
        if file.data.startswith(signatures):
            raise _not_text(file, kind)
    if len(file.data) > MAX_DOCUMENT_BYTES:  # Decoding takes up to four times the file's size.
        _sheet(file.name, file.data)
    match = from_bytes(file.data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    data = file.data if match is None or match.encoding == "utf_8" else str(match).encode()
    if match is None or b"\0" in data:
        raise _not_text(file, "binary data, or text in an unknown encoding")
    return data.removeprefix(BOM).removeprefix(BOM).removesuffix(b"\x1a")


def _not_text(file: File, kind: str) -> NeuroDxError:
    return NeuroDxError(
        f"{file.name} is {kind}, not a table. Export the data as text (UTF-8) or XLSX."
    )


def _sheet(name: str, data: bytes) -> Sheet:
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    sheet = Sheet(data)
    if sheet.line_ends > MAX_LINES:
        raise NeuroDxError(f"{name} has more than the limit of {MAX_LINES:,} lines. Split it.")
    start = 0
    while len(data) - start > MAX_LINE_LENGTH:
        start = data.rfind(b"\n", start, start + MAX_LINE_LENGTH + 1) + 1
        if not start:
            raise NeuroDxError(
                f"{name} has a line of more than {MAX_LINE_LENGTH:,} characters, so it is not a "
                "table. Export it with a line for each row."
            )
    return sheet
