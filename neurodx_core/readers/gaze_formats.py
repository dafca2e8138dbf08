"""How a format of gaze is declared, and the plain tables that are no tracker's own."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import permutations, product
from typing import NamedTuple

from neurodx_core.readers.cells import SIMULATED
from neurodx_core.readers.clocks import TIME_NAMES, TIMES, Clocks
from neurodx_core.readers.tables import Columns, key
from neurodx_core.recordings import GazeUnit

PLAIN_NAMES = ("table", "fixations")
LOST_CODES = (-32768, 32767, -9999, 9999, 1e8)
"""In any format, on either axis."""
BARE_POINTS = frozenset(["x", "xpx", "xpix", "xpixels"])
VALID_WORDS = {"valid": True, "invalid": False}


class Eye(NamedTuple):
    x: str
    y: str
    validity: str = ""


@dataclass(frozen=True, kw_only=True)
class GazeFormat:
    name: str
    unit: GazeUnit
    times: Clocks
    """When a sample was taken, or a fixation began."""
    eyes: tuple[Eye, ...] = ()
    """Left, then right. A file may have either."""
    both: Eye | None = None
    """One point for both eyes, read where the file has neither's own."""
    ends: Clocks = field(default_factory=dict)
    durations: Clocks = field(default_factory=dict)
    """A format with ends or durations lists fixations."""
    signature: tuple[str, ...] = ()
    """Other columns, without which a table is not of this format."""
    valid: tuple[float, float] | None = None
    """The lowest and highest validity of a good sample. None for a column of yes and no."""
    lost: tuple[float, ...] = ()
    """The vendor's own codes for a lost sample, on either axis."""
    blink: str = ""
    """Set where the validity is a category, of which this one is lost."""
    events: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """In these columns, these words mark a row that is no sample."""
    sensor: Mapping[str, str] = field(default_factory=dict)
    """In these columns, any other word does."""
    ignored: bytes = b""
    """How a line that is no sample, and has other columns, begins."""
    unrated_are_events: bool = False
    """Whether a row with no validity is no sample."""
    ms_or_us: str = ""
    """A time column whose unit is a setting that the export does not record."""
    y_up: bool = False
    """Whether y counts from the bottom, in shares of the height."""
    changing: str = ""
    """A column that repeats from row to row in a file of samples with the same header."""
    geometry: tuple[str, ...] = ()
    """The labels, above the header, of the screen's pixels, its size and its distance in mm."""
    restarts: bool = False
    """Whether the clock may start again for each trial of one sitting."""
    person: str = ""
    """A column that names whose row it is."""
    aliases: Columns = field(default_factory=dict)
    notes: tuple[str, ...] = ()

    @property
    def lists_fixations(self) -> bool:
        return bool(self.ends or self.durations)

    def bare(self, header: tuple[str, ...]) -> bool:
        """Whether the header says no more than x and y, as a pen's or a game's may."""
        shared = not BARE_POINTS.isdisjoint(map(key, header))
        return shared and self.unit != "deg" and self.name in PLAIN_NAMES

    @property
    def columns(self) -> Columns:
        points = (*self.eyes, self.both or ())
        names = (
            *self.times,
            *self.ends,
            *self.durations,
            *self.signature,
            *self.events,
            *self.sensor,
            self.changing,
            self.person,
            *(name for point in points for name in point),
            SIMULATED,
        )
        return {name: self.aliases.get(name, ()) for name in names if name}


def _spellings(*parts: tuple[str, ...]) -> tuple[str, ...]:
    """Headers with a word from each part, in any order."""
    return tuple("".join(words) for order in permutations(parts) for words in product(*order))


def _span(*words: str) -> tuple[Clocks, Columns]:
    units = {"s": 1.0, "ms": 1e3, "us": 1e6, "": None}
    names = {unit: f"{words[0]}_{unit}".strip("_") for unit in units}
    others = {
        names[unit]: [f"{lead}{word}{unit}" for word in words for lead in ("", "fix", "fixation")]
        for unit in units
    }
    return {names[unit]: scale for unit, scale in units.items()}, others


def _plain(unit: GazeUnit, *spelt: str) -> tuple[GazeFormat, GazeFormat]:
    """Any list of fixations, and any table of samples, whose headers give this unit."""
    x, y = (f"{axis}_{spelt[0]}".strip("_") for axis in "xy")
    good = ("valid", "validity")
    aliases = {**TIME_NAMES, "valid": ("validity", "is_valid", "gaze_valid")}
    for axis in x, y:
        leads = ("gaze", "gaze_point", "eye", "fix", "fixation")
        aliases[axis] = [f"{lead}{axis[0]}{u}" for lead in ("", *leads) for u in spelt]
        for side in "left", "right":
            words = _spellings((axis[0],), (side, side[0], f"{side}eye"), spelt)
            aliases[f"{side}_{axis}"] = [
                *words,
                *(f"gaze{word}" for word in words),
                *(f"{side}gaze{axis[0]}{u}" for u in spelt),
            ]
            aliases[f"{side}_valid"] = _spellings(good, (side, side[0]))
    both = Eye(x, y, "valid")
    eyes = tuple(Eye(f"{s}_{x}", f"{s}_{y}", f"{s}_valid") for s in ("left", "right"))
    starts, start_names = _span("start", "onset", "start_time")
    ends, end_names = _span("end", "offset", "end_time", "stop")
    durations, duration_names = _span("duration", "dur")
    return (
        GazeFormat(
            name="fixations",
            unit=unit,
            times={**starts, **TIMES},
            ends=ends,
            durations=durations,
            both=both,
            aliases={**aliases, **start_names, **end_names, **duration_names},
        ),
        GazeFormat(name="table", unit=unit, times=TIMES, eyes=eyes, both=both, aliases=aliases),
    )


PLAIN = (
    *_plain("deg", "deg", "degrees", "dva"),
    *_plain("px", "px", "pix", "pixels"),
    *_plain("unknown", ""),
)
