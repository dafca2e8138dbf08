"""Pen recordings in JSON: a list for each channel, or an object for each sample."""

import csv
import io
import json
import math
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic_core import from_json

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.device import Device
from neurodx_core.readers.files import MB, File, check_size
from neurodx_core.readers.headers import find_table
from neurodx_core.readers.pen import read_samples
from neurodx_core.readers.pen_formats import DOCUMENTS, PenFormat
from neurodx_core.readers.questions import Unsettled
from neurodx_core.readers.tables import Table, key
from neurodx_core.readers.text import Sheet
from neurodx_core.recordings import PenRecording

MAX_JSON_BYTES = 50 * MB
MAX_VALUES = 3_000_000
MAX_COUNTS = {b",": (MAX_VALUES, "values"), b":": (1_500_000, "keys"), b"[{": (300_000, "objects")}
"""By the marks that count them, so that a file is refused before it is parsed."""
MAX_NESTING = 200
"""The parser's own limit."""
MAX_CELL_LENGTH = 40
MM_PER_INCH = 25.4

OPENING = re.compile(r'\s*(\{\s*["}]|\[\s*[{\[\]])')
WRAPPERS = ("data", "events", "samples", "points")
KNOWN = frozenset(
    key(name)
    for form in DOCUMENTS
    for column, others in form.columns.items()
    for name in (column, *others)
)

Channels = Mapping[str, list[Any]]


def is_json(file: File) -> bool:
    return bool(OPENING.match(_text(file.data[:400])))


def json_table(file: File) -> tuple[Table, Callable[[Table, Device], PenRecording]]:
    """The samples, and how to read them."""
    document = _parse(file)
    table, form = _table(file.name, _channels(file.name, _unwrapped(document)))
    about = document.get("meta_data") if isinstance(document, dict) else None
    return table, partial(_read, form, about if isinstance(about, dict) else {})


def _read(form: PenFormat, about: dict[str, object], table: Table, device: Device) -> PenRecording:
    count = _positive(about.get("samples_count"))
    try:
        resolution = _resolution(table.name, about)
    except Unsettled:
        if not (resolution := device.units_per_mm):
            raise
    return read_samples(table, form, device, None if count is None else int(count), resolution)


def _text(data: bytes) -> str:
    """Only keys and numbers are read, so a name in another encoding does no harm."""
    return data.decode(json.detect_encoding(data), errors="replace")


def _parse(file: File) -> Any:
    check_size(file.name, len(file.data), MAX_JSON_BYTES)
    for marks, (limit, what) in MAX_COUNTS.items():
        if sum(map(file.data.count, marks)) > limit:
            raise NeuroDxError(
                f"{file.name} holds more than the limit of {limit:,} {what} for JSON. Export one "
                "page to a file, or save it as a table."
            )
    try:
        return from_json(_text(file.data))
    except ValueError as error:
        cause = f"is not valid JSON ({error})"
        if "EOF" in cause:
            cause = "is cut off: its JSON does not end"
        elif "recursion" in cause:
            cause = f"nests its JSON more than the limit of {MAX_NESTING} deep"
        raise NeuroDxError(f"{file.name} {cause}. Copy or export it again.") from None


def _unwrapped(document: Any) -> Any:
    if not isinstance(document, dict):
        return document
    inner = (document.get(name) for name in WRAPPERS)
    return next((each for each in inner if isinstance(each, dict | list)), document)


def _channels(name: str, samples: Any) -> Channels:
    if isinstance(samples, dict):
        lists = (channel for channel, each in samples.items() if isinstance(each, list))
        return {channel: samples[channel] for channel in _known(lists)}
    if not isinstance(samples, list) or not all(isinstance(each, dict) for each in samples):
        return {}
    channels = _known(dict.fromkeys(channel for each in samples for channel in each))
    if len(channels) * len(samples) > MAX_VALUES:
        raise NeuroDxError(f"{name} has samples that lack most of their values. Export it again.")
    return {channel: [each.get(channel) for each in samples] for channel in channels}


def _known(names: Iterable[str]) -> list[str]:
    """The known channels, each under the first spelling of its name."""
    found: dict[str, str] = {}
    for name in names:
        if len(name) <= MAX_CELL_LENGTH and name.isprintable() and key(name) in KNOWN:
            found.setdefault(key(name), name)
    return list(found.values())


def _table(name: str, channels: Channels) -> tuple[Table, PenFormat]:
    """The channels as a table whose lines are the samples."""
    header = Sheet(_as_text([channels]))
    for form in DOCUMENTS:
        if form.fits(table := find_table(name, [header], form.columns)):
            _check_lengths(name, channels)
            rows = zip(*(map(_cell, each) for each in channels.values()), strict=True)
            return replace(table, sheet=Sheet(_as_text(rows)), start=0), form
    raise NeuroDxError(
        f"{name} is a JSON document with no pen samples in it. They need a time, x and y: as a "
        "list each, or in an object for each sample."
    )


def _check_lengths(name: str, channels: Channels) -> None:
    lengths = {channel: len(values) for channel, values in channels.items()}
    if len(set(lengths.values())) > 1:
        listed = ", ".join(f"{channel} has {n:,}" for channel, n in lengths.items())
        raise NeuroDxError(f"{name} has lists of unequal length: {listed}. Export it again.")


def _cell(value: object) -> object:
    if isinstance(value, str):
        return " ".join(value[:MAX_CELL_LENGTH].split())
    return "[…]" if isinstance(value, dict | list) else value


def _as_text(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def _positive(value: object) -> float | None:
    if isinstance(value, str) and re.fullmatch(r"\d{1,12}(\.\d+)?", value):
        value = float(value)
    return float(value) if isinstance(value, int | float) and 1 <= value < 1e12 else None


def _resolution(name: str, about: Mapping[str, object]) -> float | None:
    """The tablet's units per mm, which BDALab gives as lines per inch, per mm or both."""
    per_inch, per_mm = _positive(about.get("lpi")), _positive(about.get("lpmm"))
    if per_inch and per_mm and not math.isclose(per_inch / MM_PER_INCH, per_mm, rel_tol=0.02):
        raise Unsettled(
            f"{name} gives two resolutions that disagree: {per_inch:g} lines per inch and "
            f"{per_mm:g} per mm. State the tablet's units per mm.",
            asks=("units_per_mm",),
            signal="pen",
        )
    return per_inch / MM_PER_INCH if per_inch else per_mm
