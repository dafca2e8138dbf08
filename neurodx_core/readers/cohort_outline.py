"""A first look at a cohort's table, before the user has said where its labels are."""

from contextlib import suppress
from dataclasses import dataclass, replace

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.cohort_sources import CohortSource, find_cohort_table, known_columns
from neurodx_core.readers.measure_tables import MAX_COLUMNS
from neurodx_core.readers.tables import key
from neurodx_core.readers.values import parse_label


@dataclass(frozen=True)
class Outline:
    """What a form needs to ask about a cohort's table."""

    header: tuple[str, ...]
    labels: dict[str, tuple[str, ...]]
    """The columns that could be labels, with their values."""

    @property
    def label(self) -> str | None:
        """The column of that name, if there is one."""
        return next((name for name in self.labels if key(name) == "label"), None)

    def positive(self, column: str) -> str | None:
        """The value that plainly means affected, if there is one."""
        for value in self.labels.get(column, ()):
            with suppress(NeuroDxError):
                if parse_label(value):
                    return value
        return None


def outline(source: CohortSource) -> Outline:
    table, _ = find_cohort_table(source, known_columns({}, ()))
    columns = {name: n for n, name in enumerate(table.header[:MAX_COLUMNS]) if name}
    every = replace(table, positions=columns)
    values = {
        name: {cell.casefold(): cell for cell in every.text(name) if cell} for name in columns
    }
    labels = {
        name: tuple(sorted(found.values())[:10])
        for name, found in values.items()
        if len(found) == 2 or key(name) == "label"
    }
    return Outline(tuple(columns), labels)
