"""Results to standard output, and all else to standard error. Users' text stays text."""

import codecs
import io
import json
import os
import sys
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

import typer

from neurodx_core.errors import NeuroDxError

T = TypeVar("T")

_WIDTH = 80

_UNSEEN = {"Cc", "Cf", "Cs", "Zl", "Zp"}
"""Unicode's categories of control, formatting, surrogate and line-breaking characters."""
_LOOKALIKES = str.maketrans({"−": "-", "–": "-", "’": "'", "×": "x", "²": "^2", "³": "^3"})


def tolerate_any_encoding() -> None:
    """Spell in ASCII the characters that the console cannot show."""
    codecs.register_error("neurodx", _in_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="neurodx")


def _in_ascii(error: UnicodeError) -> tuple[bytes, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    text = error.object[error.start : error.end].translate(_LOOKALIKES)
    return text.encode("ascii", "backslashreplace"), error.end


def plain(text: str) -> str:
    r"""One line that a terminal cannot take for a command.

    >>> print(plain("Zoë\x1b[2J\n"))
    Zoë\x1b[2J\n
    """
    return "".join(ascii(c)[1:-1] if unicodedata.category(c) in _UNSEEN else c for c in text)


def write(text: str) -> None:
    """Print text that is safe as it stands, such as JSON."""
    try:
        print(text, end="", flush=True)
    except OSError as error:
        # Otherwise Python tries again as it exits, and reports that too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):  # the reader has had enough, as `head` does
            raise typer.Exit(1) from None
        raise NeuroDxError(f"The output could not be written in full: {error.strerror}.") from None


def show(lines: Iterable[str]) -> None:
    """Print each line as soon as it is ready."""
    for line in lines:
        write(plain(line) + "\n")


def show_json(data: object) -> None:
    write(json.dumps(data, indent=2, allow_nan=False) + "\n")


def note(line: str) -> None:
    print(plain(line), file=sys.stderr)


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Rows as lines, with their cells aligned.

    >>> columns([("Rate", "133 Hz"), ("Strokes", "24")])
    ['Rate     133 Hz', 'Strokes  24']
    """
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


@contextmanager
def status(text: str) -> Iterator[None]:
    """On a terminal, show what is going on, then wipe it."""
    _overwrite(text)
    try:
        yield
    finally:
        _overwrite(" " * len(text))


@dataclass
class Meter:
    """The lab's progress, as one line that is written over."""

    remark: str = ""
    shown: int = 0

    def __call__(self, doing: str, done: int, total: int) -> None:
        count = f": {done:,} of {total:,}" * (total > 1)
        line = plain(f"{doing}{count}  {self.remark}")[: _WIDTH - 1]
        _overwrite(line.ljust(self.shown))
        self.shown = len(line)


@contextmanager
def progress() -> Iterator[Meter]:
    """On a terminal, show progress, then wipe it."""
    meter = Meter()
    try:
        yield meter
    finally:
        _overwrite(" " * meter.shown)


def wrap(text: str, label: str = "") -> list[str]:
    """A paragraph as lines, hanging from a label."""
    indent = " " * len(label)
    return textwrap.wrap(
        plain(text), _WIDTH, initial_indent=label, subsequent_indent=indent, break_on_hyphens=False
    )


def counted(children: Iterable[T], total: int) -> Iterator[T]:
    """Pass on `total` children, and show the count while each one is being made."""
    remaining = iter(children)
    for number in range(1, total + 1):
        with status(f"Child {number:,} of {total:,}"):
            child = next(remaining)
        yield child


def _overwrite(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text}\r", end="", file=sys.stderr, flush=True)
