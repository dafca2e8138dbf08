"""Find a cohort's table, and the files that it names, on disk or among uploads."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from os import PathLike
from pathlib import Path, PurePosixPath
from unicodedata import normalize

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.cells import SIMULATED
from neurodx_core.readers.files import File, load, unpack
from neurodx_core.readers.headers import read_table
from neurodx_core.readers.tables import Table, key, quote

CohortSource = str | PathLike[str] | File | Sequence[File]
"""A table or an archive on disk, or uploaded files among which is the table."""

COLUMNS = {
    "child": (
        *("child_code", "child_id", "participant", "participant_id", "subject", "subject_id"),
        *("patient_id", "student_id", "code", "id"),
    ),
    "file": ("file_name", "file_path", "path"),
    "age": ("age_years",),
    "born": (
        *("dob", "birth", "birthday", "birth_date", "date_of_birth", "date_de_naissance"),
        "geburtsdatum",
    ),
    "recorded": (
        *("date", "recording_date", "date_of_recording", "date_recorded", "test_date"),
        *("date_of_test", "assessment_date", "date_of_assessment", "tested", "datum"),
    ),
    "visit": ("session", "sitting", "assessment", "timepoint"),
    "label": (),
    "sex": ("gender",),
    "batch": (),
    "task": (),
    SIMULATED: (),
}
PLACES = ("site", "centre", "center", "school", "clinic", "hospital", "device", "tablet")
"""Headers that stand in for a batch."""
_TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
_LARGEST_LIST_BYTES = 5_000_000


def known_columns(
    stated: Mapping[str, str], skipped: Collection[str]
) -> dict[str, tuple[str, ...]]:
    """The headers to look for. One that the user `stated` for a column replaces the usual ones."""
    taken = {*map(key, stated.values()), *skipped}
    columns = {
        column: tuple(each for each in aliases if key(each) not in taken)
        for column, aliases in COLUMNS.items()
        if column not in taken and column not in stated
    }
    return columns | dict.fromkeys(stated.values(), ())


def find_cohort_table(
    source: CohortSource, columns: dict[str, tuple[str, ...]]
) -> tuple[Table, Callable[[str], Path | File]]:
    """The table, and a way to get each file that it names."""
    on_disk = isinstance(source, str | PathLike)
    if isinstance(source, str | PathLike) and Path(source).is_dir():
        raise NeuroDxError(f"{source} is a folder. Give the cohort's table in it, or a zip of it.")
    given = [load(Path(source))] if isinstance(source, str | PathLike) else source
    files = [
        part for file in ([given] if isinstance(given, File) else given) for part in unpack(file)
    ]
    if len(files) == 1 and on_disk:
        folder = Path(str(source)).parent
        return read_table(files[0], columns), lambda name: folder / name
    table, home = _table_among(files, columns)
    by_name = defaultdict(list)
    for file in files:
        by_name[normalize("NFC", file.name).casefold().removesuffix(".gz")].append(file)

    def locate(name: str) -> File:
        path = PurePosixPath(home, normalize("NFC", name).removesuffix(".gz"))
        alike = by_name[path.name.casefold()]
        exact = [each for each in alike if PurePosixPath(each.folder) == path.parent]
        if len(found := exact or alike) != 1:
            fault = "fits several files" if found else "is not among the files given"
            raise NeuroDxError(f"{quote(name)} {fault}. Zip the table together with its files.")
        return found[0]

    return table, locate


def _table_among(files: list[File], columns: dict[str, tuple[str, ...]]) -> tuple[Table, str]:
    """The only file, or else the one that lists files. Its folder comes with it."""
    if len(files) == 1:
        return read_table(files[0], columns), ""
    likely = [each for each in files if each.name.lower().endswith(_TABLES)]
    named = [each for each in likely if each.name.lower().startswith("cohort.")]
    tables = []
    for file in named or [each for each in likely if len(each.data) < _LARGEST_LIST_BYTES]:
        try:
            table = read_table(file, columns)
        except NeuroDxError:
            if named:
                raise
        else:
            tables += [(table, file.folder)] * ("file" in table)
    if len(tables) != 1:
        raise NeuroDxError(
            f"These files hold {len(tables) or 'no'} cohort tables. Include one, such as "
            "cohort.csv, with the columns child, file, age and label."
        )
    return tables[0]
