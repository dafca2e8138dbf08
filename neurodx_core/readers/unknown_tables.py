"""What to say of a file that no format fits: a question if stating its columns could mend it."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress

import numpy as np

from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.clocks import seconds
from neurodx_core.readers.heart import USUAL_BPM
from neurodx_core.readers.layouts import SAMPLED, Role
from neurodx_core.readers.margins import only_rows
from neurodx_core.readers.own_tables import is_headless, only, roles_by_key
from neurodx_core.readers.tables import Table, key
from neurodx_core.recordings import FloatArray, Signal


def lists_children(table: Table) -> bool:
    keys = list(map(key, table.header))
    return "age" in keys or any(each.startswith(("child", "label")) for each in keys)


def may_be_samples(table: Table) -> bool:
    """Whether a column could be a clock, or the intervals between beats."""
    columns = first_values(table).values()
    timed = len(columns) > 1 and any(map(is_clock, columns))
    return not lists_children(table) and (timed or any(map(are_intervals, columns)))


def possible_kinds(table: Table, expected: Collection[Signal]) -> list[Signal]:
    """Any rows with numbers could be a game's log, so that is offered only where one is wanted."""
    able = [kind for kind in SAMPLED if kind in expected or not expected]
    able = able if may_be_samples(table) else []
    log = "game" in expected and not lists_children(table) and not is_headless(table.header)
    return [*able, "game"] if log and first_values(table) else able


def first_values(table: Table) -> dict[int, FloatArray]:
    """By its place, the first values of each column of numbers or of a clock's readings."""
    rows, found = table.preview, {}
    with suppress(NeuroDxError):  # The reader names such a fault, once it knows the columns.
        rows = only_rows(table).preview
    for place in range(len(table.header)):
        with suppress(NeuroDxError):
            values = seconds(only(rows, place), {"it": 1.0})[0]
            if (values := values[~np.isnan(values)]).size > 1:
                found[place] = values
    return found


def is_clock(values: FloatArray) -> bool:
    steps = np.diff(values)
    return bool(np.mean(steps >= 0) > 0.95 and np.mean(steps > 0) > 0.2)


def are_intervals(values: FloatArray) -> bool:
    """In milliseconds."""
    likely = (values >= 60e3 / USUAL_BPM[1]) & (values <= 60e3 / USUAL_BPM[0])
    return bool(np.mean(likely) > 0.9) and not is_clock(values)


def rival_roles(table: Table) -> list[Role]:
    """The roles that columns of different names lay claim to."""
    claims = Counter(roles_by_key().get(name) for name in set(map(key, table.header)))
    return [role for role, count in claims.items() if role and count > 1]
