"""A heart recording once its artefacts are marked."""

from dataclasses import dataclass
from functools import cached_property

from neurodx_core.heart import clock
from neurodx_core.recordings import BoolArray, FloatArray, HeartRecording


@dataclass(frozen=True, eq=False)
class Pulse:
    recording: HeartRecording
    """In time order, with every repair listed."""
    valid: BoolArray
    """False for an artefact or a missing reading."""

    @cached_property
    def extents(self) -> tuple[FloatArray, FloatArray]:
        """Kept, since a game asks for a summary of each of its activities."""
        return clock.extents(self.recording)
