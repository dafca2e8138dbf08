"""Game, gaze and heart recordings on one clock, as a result shows them."""

import math
from dataclasses import dataclass, field

from neurodx_core.gaze.areas import Visits, visits, visits_to_each
from neurodx_core.gaze.looking import Looking
from neurodx_core.heart.pulse import Pulse
from neurodx_core.recordings import FloatArray, GameRecording, GazeRecording, HeartRecording
from neurodx_core.stimuli import Area, Picture, Screen


@dataclass(frozen=True, eq=False)
class Trials:
    """An activity's trials, in the order played."""

    start_s: FloatArray
    """NaN if the log has no times."""
    response_s: FloatArray
    """NaN for no response."""
    correct: FloatArray
    """1, 0, or NaN where unknown."""


@dataclass(frozen=True, eq=False)
class Episode:
    """One activity as it was played. A task without activities has one for the whole."""

    title: str
    domain: str = ""
    start_s: float = math.nan
    """NaN if nothing times it, as is the end."""
    end_s: float = math.nan
    scores: dict[str, float] = field(default_factory=dict)
    """By a label with its unit, such as "Accuracy (%)". The first is the main one."""
    trials: Trials | None = None
    areas: tuple[Area, ...] = ()
    """With their times on the session's clock."""


@dataclass(frozen=True, eq=False)
class Session:
    """Every time in it, those of `gaze` and `heart` too, is on one clock."""

    recordings: tuple[GameRecording | GazeRecording | HeartRecording, ...]
    """With every repair listed."""
    episodes: tuple[Episode, ...]
    gaze: Looking | None = None
    heart: Pulse | None = None
    screen: Screen | None = None
    picture: Picture | None = None
    lenient: bool = False
    """Whether a fixation just outside every area counts for the nearest, as between words."""
    reading: bool = False
    """Whether the gaze was found to read lines of text."""
    assumptions: tuple[str, ...] = ()
    """What was taken for granted, in a few words each."""

    @property
    def timed(self) -> bool:
        """Whether anything in it has a time."""
        return bool(
            self.gaze or self.heart or any(each.end_s > -math.inf for each in self.episodes)
        )

    @property
    def has_areas(self) -> bool:
        return any(each.areas for each in self.episodes)

    def visits(self, episode: Episode) -> list[tuple[Area, Visits]]:
        """Empty unless the gaze is in pixels, as the areas are, and has fixations in that time."""
        if self.gaze is None or self.gaze.unit != "px":
            return []
        found, areas = self.gaze.fixations, episode.areas
        if episode.end_s > episode.start_s and not found.count(episode.start_s, episode.end_s):
            return []
        until_s = episode.end_s if math.isfinite(episode.end_s) else math.inf
        if self.lenient:
            return list(zip(areas, visits_to_each(found, areas, until_s=until_s), strict=True))
        return [(area, visits(found, area, until_s=until_s)) for area in areas]
