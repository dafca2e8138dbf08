"""Heart files with no header of columns: Polar HRM, Empatica E4 and RR text."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.cells import finite
from neurodx_core.readers.clocks import NO_ZONE, epoch_s
from neurodx_core.readers.heart import read_heart, recording
from neurodx_core.readers.heart_formats import PLAIN, HeartFormat
from neurodx_core.readers.tables import CONTENT, Table, quote
from neurodx_core.readers.text import Sheet
from neurodx_core.recordings import HeartRecording

HRM_BEATS, HRM_LAPS_ONLY = 238, 204
"""Codes in the place of the seconds between readings."""

NUMBER = r"\d{1,12}(?:[.,]\d+)?(?:[eE][-+]?\d\d?)?"
ALONE = re.compile(rf'\s*"?({NUMBER})"?(?:,+|;+)?\s*')
EPOCH = r"[1-3]\d{9}(?:[.,]\d+)?"
STAMP = re.compile(rf'\s*"?(?P<start>{EPOCH}|\d{{4}}-\d\d-\d\d[ T][\d:.]+)"?')
E4_SERIES = re.compile(rf"{STAMP.pattern}(?:, ?(?P=start))*[\s,;]*")
E4_BEATS = re.compile(
    r'\s*"?(?P<start>\d[^;\t|"]{0,40})"?(?P<separator>[,;\t|])[\s"]*IBI[\s",;|]*', re.I
)
RR_TITLE = re.compile(r"\s*#|.*\b(R-?R|IBI|HRV)\b", re.I)


def find_list(name: str, sheet: Sheet) -> Callable[[], HeartRecording] | None:
    """How to read this sheet, if it is Polar's or Empatica's."""
    lines = _filled(sheet)[:5]
    timed_rows = sum(bool(STAMP.match(line)) for _, line in lines) > 1
    for n, line in lines:
        if line.strip().lower() == "[params]":
            return partial(_hrm, name, sheet)
        if match := E4_BEATS.fullmatch(line):
            table = _table(name, sheet, n + 1, match["separator"], "time_s", "rr_s")
            return partial(_e4_beats, table, match["start"])
        if not timed_rows and (match := E4_SERIES.fullmatch(line)):
            rates = _table(name, sheet, n + 1, "\t", "bpm")
            return partial(_e4_rates, rates, match["start"], line.count(match["start"]))
    return None


def find_rr_text(name: str, sheet: Sheet) -> Callable[[], HeartRecording] | None:
    """How to read this sheet, if it has a number a line and no other subject in its title."""
    values = [(n, line) for n, line in _filled(sheet) if not RR_TITLE.match(line)]
    if len(values) < 3 or not all(ALONE.fullmatch(line) for _, line in values[:10]):
        return None
    if _count_up([line for _, line in values]):
        return None
    start, first = values[0]
    separator = first.rstrip()[-1] if first.rstrip().endswith((",", ";")) else "\t"
    table = _table(name, replace(sheet, ignored=b"#"), start, separator, "rr")
    return partial(read_heart, table, replace(PLAIN, name="rr-text"))


def _count_up(lines: list[str]) -> bool:
    """Whether what looks like a decimal comma parts a time from a value, as in 0,88 and 1,90."""
    pairs = [re.fullmatch(r"\s*(\d{1,15}),\d+\s*", line) for line in lines]
    times = [int(pair[1]) for pair in pairs if pair]
    return len(times) >= 10 and all(a < b for a, b in pairwise(times))


def _filled(sheet: Sheet) -> list[tuple[int, str]]:
    return [(n, line) for n, line in enumerate(sheet.head) if CONTENT.search(line)]


def _table(name: str, sheet: Sheet, start: int, separator: str, *header: str) -> Table:
    return Table(name, sheet, start, separator, header, {c: n for n, c in enumerate(header)})


def _e4_start_s(name: str, text: str) -> float:
    whole = re.fullmatch(rf"{EPOCH}|[1-3][.,]\d{{9,}}[eE]\+09", text)
    if (start_s := float(text.replace(",", ".")) if whole else epoch_s(text)) is None:
        raise NeuroDxError(
            f"{name} begins with {quote(text)}, which is no exact time. Give the file as the "
            "device exported it."
        )
    return start_s


def _e4_beats(table: Table, start: str) -> HeartRecording:
    heart = read_heart(table, replace(PLAIN, name="empatica-ibi"))
    return replace(heart, time_s=heart.time_s + _e4_start_s(table.name, start))


def _e4_rates(table: Table, start: str, axes: int) -> HeartRecording:
    """Every channel's file gives its start, then its rate. Only the heart rate's is 1 Hz."""
    values = finite(table, "bpm") if axes == 1 else np.empty(0)
    if values[:1].tolist() != [1]:
        raise NeuroDxError(
            f"{table.name} looks like an Empatica E4 file other than the heart's. Give HR.csv or "
            "IBI.csv."
        )
    time_s = _e4_start_s(table.name, start) + np.arange(values.size - 1, dtype=float)
    return recording(table.name, "empatica-hr", time_s, values[1:])


def _hrm(name: str, sheet: Sheet) -> HeartRecording:
    text = "\n".join(sheet.head)
    interval = re.search(r"^Interval=(\d{1,4})\s*$", text, re.M | re.I | re.A)
    section = re.search(rb"^\[HRData\].*\n", sheet.data, re.M | re.I)
    if not interval or not section or int(interval[1]) in (0, HRM_LAPS_ONLY):
        raise NeuroDxError(f"{name} is a Polar HRM file with no heart rate. Export it again.")
    above = b"\n" * sheet.data.count(b"\n", 0, section.end())  # So that lines keep their numbers.
    body = sheet.data[section.end() :].partition(b"\n[")[0]
    others = ["other"] * (len(body.lstrip().partition(b"\n")[0].split()) - 1)
    table = Table(name, Sheet(above + body), 0, " ", ("HRData", *others), {"value": 0})
    if int(interval[1]) == HRM_BEATS:
        heart = read_heart(table, HeartFormat(name="polar-hrm", times={}, intervals={"value": 1e3}))
    else:
        bpm = finite(table, "value")
        heart = recording(
            name, "polar-hrm", np.arange(bpm.size, dtype=float) * int(interval[1]), bpm
        )
    if (start_s := _hrm_start_s(text)) is None:
        return heart
    repairs = (*heart.repairs, NO_ZONE)
    return replace(heart, time_s=heart.time_s + start_s, clocked=True, repairs=repairs)


def _hrm_start_s(text: str) -> float | None:
    date = re.search(r"^Date=(\d{4})(\d\d)(\d\d)", text, re.M | re.I)
    clock = re.search(r"^StartTime=(\S+)", text, re.M | re.I)
    return epoch_s(f"{'-'.join(date.groups())} {clock[1]}") if date and clock else None
