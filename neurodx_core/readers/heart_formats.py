"""Each heart monitor's columns and units."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from neurodx_core.readers.cells import SIMULATED
from neurodx_core.readers.clocks import TIME_NAMES, TIMES, Clocks
from neurodx_core.readers.tables import Columns


@dataclass(frozen=True, kw_only=True)
class HeartFormat:
    name: str
    times: Clocks
    bpm: str = ""
    intervals: Mapping[str, float | None] = field(default_factory=dict)
    """Columns of intervals between beats, with their units in a second, if stated."""
    rejected: str = ""
    """A column that says yes where the device distrusts its reading."""
    signature: tuple[str, ...] = ()
    """Columns without which a table is not of this format."""
    summary: tuple[str, ...] = ()
    """The columns of a row above the table that give the day and the time of its start."""
    aliases: Columns = field(default_factory=dict)

    @property
    def columns(self) -> Columns:
        names = (*self.times, self.bpm, *self.intervals, self.rejected, *self.signature, SIMULATED)
        return {name: self.aliases.get(name, ()) for name in names if name}


def _intervals(*units: str) -> list[str]:
    words = ("rr", "rri", "rr_interval", "ibi", "nn", "ppi", "pp_interval")
    return [word + unit for word in words for unit in units]


PLAIN = HeartFormat(
    name="table",
    times=TIMES,
    bpm="bpm",
    intervals={"rr_ms": 1e3, "rr_s": 1.0, "rr": None},
    aliases={
        **TIME_NAMES,
        "time": (*TIME_NAMES["time"], "datetime", "time_utc"),
        "bpm": ("hr", "hr_bpm", "heart_rate", "heart_rate_bpm", "pulse", "pulse_bpm"),
        "rr_ms": _intervals("ms", "msec"),
        "rr_s": _intervals("s", "sec"),
        "rr": _intervals(""),
    },
)
FORMATS = (
    HeartFormat(
        name="polar-ppi",
        times={"Phone timestamp": None},
        intervals={"PP-interval [ms]": 1e3},
        rejected="blocker",
        aliases={"Phone timestamp": ("Phone Data RX timestamp",)},
        signature=("Phone timestamp",),
    ),
    HeartFormat(
        name="polar-rr",
        times={"Phone timestamp": None},
        intervals={"RR-interval [ms]": 1e3},
        signature=("Phone timestamp",),
    ),
    HeartFormat(
        name="polar-hr",
        times={"Phone timestamp": None},
        bpm="HR [bpm]",
        signature=("Phone timestamp",),
    ),
    HeartFormat(
        name="polar-flow",
        times={"Time": None},
        bpm="HR (bpm)",
        signature=("Sample rate", "Time"),
        summary=("Date", "Start time"),
    ),
    PLAIN,
)
