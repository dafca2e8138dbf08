"""Which screeners take the files that the chosen one refused."""

from collections.abc import Iterable, Mapping

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers import File, read_any
from neurodx_core.readers.files import each_file
from neurodx_core.recordings import GazeRecording, HeartRecording, PenRecording, Signal
from neurodx_core.screening.screener import Screener

_SIGNALS: dict[type, Signal] = {PenRecording: "pen", GazeRecording: "gaze", HeartRecording: "heart"}
"""No game: a log suits the screener of its own game alone."""


def suiting(files: Iterable[File], chosen: Screener, known: Mapping[str, Screener]) -> list[str]:
    """Their names. None if the kind of recording was not what stood in the way."""
    try:
        kinds = {type(read_any(part)) for file in files for part in each_file(file)}
    except NeuroDxError:
        return []
    signals = {_SIGNALS[each] for each in kinds & _SIGNALS.keys()}
    if signals <= set(chosen.protocol.signals):
        return []
    return [name for name, each in known.items() if signals <= set(each.protocol.signals)]
