"""What a file holds, told from its content."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from itertools import islice
from typing import Literal, NamedTuple

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers import areas, game, gaze, gaze_formats, heart, heart_formats, pen
from neurodx_core.readers.cells import SIMULATED
from neurodx_core.readers.device import Device
from neurodx_core.readers.eyelink import is_asc, read_asc
from neurodx_core.readers.files import File
from neurodx_core.readers.fit import is_fit, read_fit
from neurodx_core.readers.gaze_formats import PLAIN_NAMES, GazeFormat
from neurodx_core.readers.headers import Finder
from neurodx_core.readers.heart_lists import find_list, find_rr_text
from neurodx_core.readers.measure_tables import measure_row
from neurodx_core.readers.own_tables import own_table
from neurodx_core.readers.pictures import is_picture, read_picture
from neurodx_core.readers.questions import Unsettled
from neurodx_core.readers.svc import find_svc
from neurodx_core.readers.tables import Table, quote
from neurodx_core.readers.tcx import is_tcx, read_tcx
from neurodx_core.readers.trackers import TRACKERS
from neurodx_core.readers.unknown_tables import possible_kinds
from neurodx_core.recordings import MeasureRows, Recording, Signal
from neurodx_core.stimuli import AreaList, Picture

Content = Recording | AreaList | Picture | MeasureRows
Kind = Signal | Literal["areas", "picture"]

WORDS: dict[Kind, str] = {
    "gaze": "gaze data",
    "heart": "heart data",
    "game": "a game's log",
    "areas": "a table of areas",
    "picture": "a picture",
}
WHOLE_FILES: tuple[tuple[Kind, Callable[[File], bool], Callable[[File], Content]], ...] = (
    ("picture", is_picture, read_picture),
    ("heart", is_fit, read_fit),
    ("heart", is_tcx, read_tcx),
)
SIDE_FILES = {
    "filterresponse": "Pupil Core's list of blinks. Give gaze_positions.csv or fixations.csv",
    "pupiltimestamp": "Pupil Core's list of pupils. Give gaze_positions.csv or fixations.csv",
    "markerstartstop": "Polar Sensor Logger's list of markers. Give its HR, RR or PPI file",
    "sensortimestampns": "a raw signal from Polar Sensor Logger. Give its HR, RR or PPI file",
}
"""What devices export beside a recording, by a header that it alone has."""


class Match(NamedTuple):
    kind: Kind
    reader: Callable[[], Content]
    sure: bool = True
    """False for a table of time, x and y that may be pen or gaze."""
    plain: bool = False
    """Whether it is a table in no vendor's format."""

    def read(self) -> Content:
        try:
            return self.reader()
        except Unsettled as doubt:
            if self.kind != "areas" and self.kind != "picture":
                doubt.signal = self.kind
            doubt.form = doubt.form or ("table" if self.plain else None)
            raise


def whole_file(file: File) -> Match | None:
    """A file that is no text of ours to split."""
    found = (Match(kind, partial(read, file)) for kind, is_one, read in WHOLE_FILES if is_one(file))
    return next(found, None)


def matches(finder: Finder, device: Device) -> Iterator[Match]:
    """The likeliest first. Each is looked for only when the one before it will not do."""
    name, sheet, as_pen = finder.name, finder.sheets[0], partial(pen.pen_in, finder, device)
    points = finder.likeliest(pen.COLUMNS)
    if is_asc(sheet):
        yield Match("gaze", partial(read_asc, name, sheet))
    elif len(points.positions) < 3 and find_svc(name, sheet):
        yield Match("pen", as_pen)
    elif read_list := find_list(name, sheet):
        yield Match("heart", read_list)
    elif pen.is_pen(finder, points):
        yield Match("pen", as_pen, plain=not pen.is_export(finder, points))
    elif table := finder.fitting(areas.COLUMNS, areas.fits):
        yield Match("areas", partial(areas.read_areas, table))
    else:
        yield from _in_table(finder, as_pen if pen.fits(points) else None)


def _in_table(finder: Finder, as_pen: Callable[[], Content] | None) -> Iterator[Match]:
    table, form = next(_gaze_tables(finder), (None, None))
    as_gaze = partial(gaze.read_gaze, table, form) if table and form else None
    bare = table and form and form.bare(table.header) and "valid" not in table
    plain = form is not None and form.name in PLAIN_NAMES and not form.lists_fixations
    if as_gaze and not bare:
        yield Match("gaze", as_gaze, plain=plain)
    yield from islice(_heart_tables(finder), 1)
    if log := finder.fitting(game.COLUMNS, game.is_game):
        yield Match("game", partial(game.read_game, log), plain=True)
    if as_gaze and form and bare:
        yield Match("gaze", as_gaze, sure=form.lists_fixations, plain=plain)
    if as_pen and (bare or not as_gaze):
        yield Match("pen", as_pen, sure=not as_gaze, plain=True)
    if as_beats := find_rr_text(finder.name, finder.sheets[0]):
        yield Match("heart", as_beats)


def _gaze_tables(finder: Finder) -> Iterator[tuple[Table, GazeFormat]]:
    for form in (*TRACKERS, *gaze_formats.PLAIN):
        if table := finder.fitting(form.columns, partial(gaze.fits, form=form)):
            yield table, form


def _heart_tables(finder: Finder) -> Iterator[Match]:
    for form in heart_formats.FORMATS:
        if table := finder.fitting(form.columns, partial(heart.fits, form=form)):
            read = partial(heart.read_heart, table, form)
            yield Match("heart", read, plain=form is heart_formats.PLAIN)


def choose(finder: Finder, found: Iterator[Match], expected: Collection[Signal]) -> Match | None:
    others = []
    for match in found:
        if match.sure and (not expected or match.kind in (*expected, "areas")):
            return match
        others.append(match)
    wanted = [match for match in others if match.kind in expected]
    if len(wanted) == 1:
        return wanted[0]
    if others and not any(match.sure for match in others):
        raise Unsettled(
            f"{finder.name} has a time, x and y, which could be a pen's or the gaze. State which, "
            "or head them gaze_x_px and gaze_y_px, x_deg and y_deg, or for a pen x_mm and y_mm.",
            asks=("kind",),
            table=finder.likeliest(pen.COLUMNS),
            form="table",
        )
    return next((match for match in others if match.sure), None)


def last_resort(finder: Finder, expected: Collection[Signal]) -> MeasureRows:
    """For a file that no format fits."""
    if header := next(iter(finder.find(dict.fromkeys(SIDE_FILES, ())).positions), None):
        raise NeuroDxError(f"{finder.name} is no recording, but {SIDE_FILES[header]}.")
    own = own_table(finder)
    if own and (able := possible_kinds(own, expected)):
        raise Unsettled(
            f"{finder.name} has no header that names the columns of a pen, gaze, heart or game "
            f"recording: it has {', '.join(map(quote, own.header[:12]))}. State which is which. "
            "If each row is a child, screen it as a cohort, with neurodx screen --cohort.",
            asks=("columns",) if len(able) == 1 else ("kind", "columns"),
            table=own,
            signal=able[0] if len(able) == 1 else None,
        )
    if (table := finder.above_numbers({SIMULATED: ()})) and (row := measure_row(table)):
        return row
    first = next(filter(None, map(str.strip, finder.sheets[0].head)), "")
    raise NeuroDxError(
        f"{finder.name} has no header of a pen, gaze, heart or game recording: it begins "
        f"{quote(first)}. Give the device's own export, or a table with time_ms and then x_mm and "
        "y_mm (pen), x_deg and y_deg (gaze) or bpm (heart)."
    )
