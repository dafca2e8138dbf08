"""The heart rate in a TCX activity. Nothing else is kept, and so no position."""

import re

import numpy as np

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.clocks import NO_ZONE, ZONE, epoch_s
from neurodx_core.readers.files import MB, File, check_size
from neurodx_core.readers.heart import recording
from neurodx_core.recordings import HeartRecording, check_span

MAX_TCX_BYTES = 50 * MB
MAX_DEPTH = 50
TIME = re.compile(rb"<Time>([ -;]*T[ -;Z]*)</Time>")


class _Track:
    """What the parser calls. It builds no tree, so a large file costs little memory."""

    def __init__(self) -> None:
        self.times: list[str] = []
        self.rates: list[str] = []
        self._path: list[str] = []

    def start(self, tag: str, attributes: object) -> None:
        self._path.append(tag.rpartition("}")[2])
        if len(self._path) > MAX_DEPTH:
            raise ValueError(tag)
        if self._path[-1] == "Trackpoint":
            self.times.append("")
            self.rates.append("")

    def end(self, tag: str) -> None:
        self._path.pop()

    def data(self, text: str) -> None:
        if self._path[-2:] == ["Trackpoint", "Time"]:
            self.times[-1] += text.strip()
        elif self._path[-3:] == ["Trackpoint", "HeartRateBpm", "Value"]:
            self.rates[-1] += text.strip()

    def close(self) -> None:
        self._path.clear()


def is_tcx(file: File) -> bool:
    return b"<TrainingCenterDatabase" in file.data[:2000]


def _check_ends(file: File) -> None:
    """Parsing takes seconds, so too long a recording is told from its first and last times."""
    stamps = TIME.findall(file.data[:100_000])[:1] + TIME.findall(file.data[-100_000:])[-1:]
    times_s = [time_s for stamp in stamps if (time_s := epoch_s(stamp.decode()))]
    check_span(file.name, np.ptp(times_s or [0]))


def read_tcx(file: File) -> HeartRecording:
    from defusedxml.ElementTree import DefusedXMLParser, ParseError

    check_size(file.name, len(file.data), MAX_TCX_BYTES)
    _check_ends(file)
    track = _Track()
    try:
        parser = DefusedXMLParser(target=track, forbid_dtd=True)
        parser.feed(file.data.lstrip())
        parser.close()
        time_s = np.array([epoch_s(text) for text in track.times], dtype=float)
        bpm = np.array([rate or "nan" for rate in track.rates], dtype=float)
    except (ParseError, ValueError, LookupError):
        raise NeuroDxError(
            f"{file.name} is a TCX file that is cut off or damaged, or declares a document type. "
            "Export it again."
        ) from None
    notes = () if all(ZONE.search(text) for text in track.times if text) else (NO_ZONE,)
    return recording(file.name, "tcx", time_s, bpm, notes=notes)
