"""Read a file of any kind, with the user's answers to what it leaves open."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers import kinds, pen
from neurodx_core.readers.adjusting import adjusted
from neurodx_core.readers.device import AS_STATED, Device
from neurodx_core.readers.files import File
from neurodx_core.readers.headers import Finder, TwoColumnsError
from neurodx_core.readers.kinds import Content, Match
from neurodx_core.readers.layouts import NO_LAYOUT, Layout
from neurodx_core.readers.own_tables import own_table
from neurodx_core.readers.pen_json import is_json, json_table
from neurodx_core.readers.questions import Unsettled
from neurodx_core.readers.restating import (
    check_named,
    layouts_for,
    merged,
    restated,
    units_per_s,
)
from neurodx_core.readers.tables import Stated, Table, quote, same_header
from neurodx_core.readers.text import read_sheets
from neurodx_core.readers.unknown_tables import may_be_samples, rival_roles
from neurodx_core.recordings import PenRecording, Recording, Signal

_PEN: tuple[Signal] = ("pen",)


def read_any(file: File, device: Device = AS_STATED, expected: Collection[Signal] = ()) -> Content:
    """What one unpacked file holds. `expected` settles a table that could be of two kinds."""
    return Reader(device).read_any(file, expected)


def read_pen(file: File, device: Device = AS_STATED) -> PenRecording:
    """The pen recording in one unpacked file."""
    return Reader(device).read_pen(file)


def table_in(file: File) -> Table | None:
    """An unpacked file's table under its own header, which is what a `Layout` names."""
    if kinds.whole_file(file):
        return None
    return json_table(file)[0] if is_json(file) else own_table(Finder(file.name, read_sheets(file)))


@dataclass
class _Answers:
    """Those that are about one file."""

    stated: Stated
    table: Table | None = None
    layouts: list[Layout] = field(default_factory=list)
    columns: tuple[str, ...] = ()
    """A note for each that was stated."""

    @property
    def layout(self) -> Layout:
        return merged(self.layouts) if self.layouts else NO_LAYOUT

    @property
    def notes(self) -> tuple[str, ...]:
        units = (f"{quote(name)} is in {unit}" for name, unit in self.stated.used.items())
        said = ", ".join((*self.columns, *units))
        return (f"As stated, {said}.",) if said else ()

    @property
    def loose(self) -> bool:
        """Whether an answer was used that names no header, and so could be about another file."""
        return any(
            (each.columns and self.columns) or (units_per_s(each) and self.stated.used)
            for each in self.layouts
            if not each.header
        )

    def choose(self, table: Table | None, shown: Collection[str], device: Device) -> None:
        self.table = table
        self.layouts = layouts_for(table.header if table else (), shown, device.layouts)
        self.stated.units_per_s = units_per_s(self.layout)


class Reader:
    """Reads the files of one sitting, so that an answer about one is not taken for another."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._answered: Table | None = None

    def read_any(self, file: File, expected: Collection[Signal] = ()) -> Content:
        return self._read(file, expected, self._any)

    def read_pen(self, file: File) -> PenRecording:
        content = self._read(file, _PEN, self._pen)
        if not isinstance(content, PenRecording):
            raise _not_pen(file.name, kinds.whole_file(file))
        return content

    def _read(
        self,
        file: File,
        expected: Collection[Signal],
        read: Callable[[Finder, Collection[Signal]], Content],
    ) -> Content:
        device, answers = self._device, _Answers(Stated(day_first=self._device.day_first))
        with _asking_about(file):
            if whole := kinds.whole_file(file):
                content = whole.read()
            elif is_json(file):
                table, read_json = json_table(file)
                answers.choose(table, ["pen"], device)
                content = read_json(replace(table, stated=answers.stated), device)
            else:
                finder = Finder(file.name, read_sheets(file), answers.stated)
                with _asking_for_columns(finder):
                    finder = self._restated(finder, answers)
                    content = read(finder, _narrowed(expected, answers.layout))
            self._check_one_use(answers)
            if answers.notes and isinstance(content, Recording):
                content = replace(content, repairs=answers.notes + content.repairs)
            return adjusted(content, device, answers.layout)

    def _any(self, finder: Finder, expected: Collection[Signal]) -> Content:
        matches = kinds.matches(finder, self._device)
        match = kinds.choose(finder, matches, expected or _implied(self._device))
        return match.read() if match else kinds.last_resort(finder, expected)

    def _pen(self, finder: Finder, expected: Collection[Signal]) -> PenRecording:
        found = kinds.matches(finder, self._device)
        match = next((each for each in found if each.sure or each.kind in expected), None)
        if match and match.kind != "pen":
            raise _not_pen(finder.name, match)
        try:
            return pen.pen_in(finder, self._device)
        except pen.NoPenError as error:
            table = own_table(finder)
            if table is None or len(table.header) < 3 or not may_be_samples(table):
                raise
            raise Unsettled(str(error), asks=("columns",), table=table, signal="pen") from None

    def _restated(self, finder: Finder, answers: _Answers) -> Finder:
        if not self._device.layouts:
            return finder
        own: list[Match] = []
        with suppress(TwoColumnsError):
            own = list(kinds.matches(finder, self._device))
        answers.choose(own_table(finder), [each.kind for each in own], self._device)
        table, layout = answers.table, answers.layout
        if table and own and own[0].plain:
            check_named(table, own[0].kind, self._device.layouts)
        if table is None or not layout.columns or (own and not own[0].plain):
            return finder
        answers.columns = tuple(
            f"{role} is {quote(name)}" if name else f"there is no {role}"
            for role, name in layout.columns.items()
        )
        return finder.under(table, restated(table, layout))

    def _check_one_use(self, answers: _Answers) -> None:
        if not answers.loose or not (table := answers.table):
            return
        first = self._answered = self._answered or table
        if not same_header(first.header, table.header):
            raise NeuroDxError(
                f"The stated columns or unit of time could be about {first.name} or {table.name}. "
                "State the kind that they are about, or save a device profile for each file."
            )


@contextmanager
def _asking_about(file: File) -> Iterator[None]:
    try:
        yield
    except Unsettled as doubt:
        doubt.file = file
        raise


@contextmanager
def _asking_for_columns(finder: Finder) -> Iterator[None]:
    try:
        yield
    except TwoColumnsError as error:
        if (table := own_table(finder)) is None or not rival_roles(table):
            raise
        raise Unsettled(str(error), asks=("columns",), table=table) from None


def _narrowed(expected: Collection[Signal], layout: Layout) -> Collection[Signal]:
    return [kind for kind in layout.kinds if kind in expected] or layout.kinds or expected


def _implied(device: Device) -> Collection[Signal]:
    stated: dict[Signal, object] = {"gaze": device.screen, "pen": device.units_per_mm}
    return [signal for signal, value in stated.items() if value]


def _not_pen(name: str, match: Match | None) -> NeuroDxError:
    what = f"{kinds.WORDS[match.kind]}, " if match else ""
    return NeuroDxError(
        f"{name} is {what}not a pen recording. Choose a screener that uses it, or give an SVC "
        "file or a table with the columns time_ms (or time_s), x_mm and y_mm."
    )
