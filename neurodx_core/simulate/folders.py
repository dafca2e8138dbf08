"""A simulated cohort, written to a folder."""

import csv
import io
from collections.abc import Iterable, Iterator
from pathlib import Path

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.files import File
from neurodx_core.simulate.children import SimulatedChild

COHORT_TABLE = "cohort.csv"


def write_cohort(children: Iterable[SimulatedChild], folder: Path | str) -> Path:
    """Write the children's files and their table, and return the table's path.

    Nothing is overwritten. After a failure, the files written so far are removed.
    """
    table = Path(folder, COHORT_TABLE)
    written: list[Path] = []
    try:
        if table.exists():
            raise FileExistsError(None, None, str(table))
        table.parent.mkdir(parents=True, exist_ok=True)
        for file in _cohort_files(children):
            path = table.parent / file.name
            with path.open("xb") as stream:
                written.append(path)
                stream.write(file.data)
    except BaseException as error:
        for path in written:
            path.unlink()
        if isinstance(error, FileExistsError):
            raise NeuroDxError(
                f"{error.filename} already exists. Choose a new or empty folder."
            ) from error
        if isinstance(error, OSError):
            raise NeuroDxError(
                f"Cannot write to {folder}: {error.strerror}. Choose another folder."
            ) from error
        raise
    return table


def _cohort_files(children: Iterable[SimulatedChild]) -> Iterator[File]:
    """Each child's files, and last of all the table."""
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    table.writerow(["child", "file", "age", "sex", "label"])
    for each in children:
        child = each.child
        for file in each.files:
            table.writerow([child.code, file.name, child.age_years, child.sex, int(each.affected)])
            yield file
    yield File(COHORT_TABLE, text.getvalue().encode())
