"""A gaze recording once it is cleaned and its fixations are found."""

from dataclasses import dataclass, replace

from neurodx_core.recordings import BoolArray, FloatArray, GazeRecording, GazeUnit

_LONGEST_STEP_S = 0.1501


@dataclass(frozen=True, eq=False)
class Fixations:
    """In time order, and never overlapping."""

    start_s: FloatArray
    end_s: FloatArray
    x: FloatArray
    y: FloatArray

    def __len__(self) -> int:
        return self.start_s.size

    def within(self, span: slice) -> "Fixations":
        return Fixations(self.start_s[span], self.end_s[span], self.x[span], self.y[span])

    def count(self, start_s: float, end_s: float) -> int:
        """Those that overlap this time."""
        return int(((self.end_s > start_s) & (self.start_s < end_s)).sum())

    @property
    def duration_s(self) -> FloatArray:
        return self.end_s - self.start_s

    @property
    def seen(self) -> BoolArray:
        """For each step to the next, whether it was too quick to hide a fixation that was lost."""
        return self.start_s[1:] - self.end_s[:-1] <= _LONGEST_STEP_S


@dataclass(frozen=True, eq=False)
class Looking:
    """Where the child looked, on the recording's clock."""

    recording: GazeRecording
    """As read, with every repair listed."""
    unit: GazeUnit
    """Of the positions here: pixels whenever a screen is known, and else the recording's."""
    units_per_deg: float | None
    """None if nothing states it."""
    time_s: FloatArray
    """Of the cleaned samples. Empty for a tracker's own list of fixations."""
    x: FloatArray
    """Both eyes as one. NaN in blinks and other loss."""
    y: FloatArray
    fixations: Fixations
    rate_hz: float
    """NaN for a list of fixations, as is `lost`."""
    lost: float
    """The share of the time without usable gaze."""

    def moved(self, across: float, down: float, left: float = 0, top: float = 0) -> "Looking":
        """With every position scaled, and then shifted."""
        x, y = (left + across * self.fixations.x, top + down * self.fixations.y)
        fixations = replace(self.fixations, x=x, y=y)
        return replace(self, x=left + across * self.x, y=top + down * self.y, fixations=fixations)
