"""The heart rate in a FIT activity. Nothing else is kept, and so no position."""

import io
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.files import MB, File, check_size
from neurodx_core.readers.heart import recording
from neurodx_core.recordings import HeartRecording, check_span

MAX_FIT_BYTES = 10 * MB
FIT_EPOCH_S = 631_065_600
FIRST_DATE = 0x10000000
"""Smaller time stamps count from when the device was switched on."""
TICKS_PER_S = 1024
KEPT = {
    "record": ("timestamp", "heart_rate"),
    "hr": (
        "timestamp",
        "fractional_timestamp",
        "event_timestamp",
        "event_timestamp_12",
        "filtered_bpm",
    ),
    "hrv": ("time",),
}

Message = dict[str, list[Any]]
"""Each field's values as stored, with None for an invalid one."""


def is_fit(file: File) -> bool:
    return file.data[8:12] == b".FIT" and file.data[0] < 32


def read_fit(file: File) -> HeartRecording:
    """The watch's own readings, or else a strap's stored ones, or else bare intervals."""
    check_size(file.name, len(file.data), MAX_FIT_BYTES)
    try:
        messages = _messages(file)
        rows = np.array(_readings(messages["record"]) or list(_stored(messages["hr"])), float)
        rr_ms = np.array([ms for each in messages["hrv"] for ms in each["time"] if ms], float)
    except NeuroDxError:
        raise
    except Exception:  # A damaged definition makes the decoder fail in many ways.
        raise NeuroDxError(
            f"{file.name} is a FIT file that is cut off or damaged. Copy it from the device again."
        ) from None
    if rr_ms.size and not rows.size:
        heart = recording(file.name, "fit", rr_ms.cumsum() / 1e3, 60_000 / rr_ms, beats=True)
        return replace(heart, clocked=False)
    time_s, bpm = rows.reshape(-1, 2).T
    return recording(file.name, "fit", time_s + FIT_EPOCH_S * (time_s >= FIRST_DATE), bpm)


def _messages(file: File) -> dict[str, list[Message]]:
    """Decoding is slow, so it stops as soon as the readings span too long a time."""
    from fitdecode import CrcCheck, ErrorHandling, FitDataMessage, FitReader

    messages: dict[str, list[Message]] = {name: [] for name in KEPT}
    checks = {"check_crc": CrcCheck.RAISE, "error_handling": ErrorHandling.IGNORE}
    for frame in FitReader(io.BytesIO(file.data), processor=None, **checks):
        if isinstance(frame, FitDataMessage) and frame.name in KEPT:
            messages[frame.name].append({name: _values(frame, name) for name in KEPT[frame.name]})
            if frame.name == "record" and len(records := messages["record"]) % 10_000 == 0:
                stamps = [s for s, _ in _readings([records[0], records[-1]]) if s is not None]
                check_span(file.name, np.ptp(stamps or [0]))
    return messages


def _values(frame: Any, name: str) -> list[Any]:
    value = frame.get_value(name, fallback=None, raw_value=True)
    return list(value) if isinstance(value, tuple) else [value]


def _readings(records: list[Message]) -> list[tuple[float, float]]:
    rows = [(each["timestamp"][0], each["heart_rate"][0]) for each in records]
    return rows if any(bpm for _, bpm in rows) else []


def _stored(messages: list[Message]) -> Iterator[tuple[float, float]]:
    """A strap stamps its beats in ticks. A message with a date ties them to the watch's clock."""
    origin_s, tick = None, 0
    for each in messages:
        if any(byte is not None for byte in each["event_timestamp_12"]):
            ticks = _unpacked(each["event_timestamp_12"], tick)
        else:
            ticks = [value for value in each["event_timestamp"] if value is not None]
        if ticks and (date := each["timestamp"][0]) is not None:
            fraction_s = (each["fractional_timestamp"][0] or 0) / 32768
            origin_s = date + fraction_s - ticks[0] / TICKS_PER_S
        for at, bpm in zip(ticks, each["filtered_bpm"], strict=False):
            if origin_s is not None and bpm is not None:
                tick = at
                yield origin_s + tick / TICKS_PER_S, bpm


def _unpacked(packed: list[int | None], tick: int) -> list[int]:
    """Ticks from their lowest 12 bits each, counting on from the last one known."""
    bits = int.from_bytes(bytes(255 if byte is None else byte for byte in packed), "little")
    return [tick := tick + ((bits >> 12 * n) - tick) % 4096 for n in range(len(packed) * 2 // 3)]
