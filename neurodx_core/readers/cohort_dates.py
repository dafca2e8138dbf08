"""What a table's dates say: each row's age, and which of a child's visits it belongs to."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date

from neurodx_core.children import age_on, with_months
from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.dates import date_parser
from neurodx_core.readers.questions import Unsettled
from neurodx_core.readers.tables import Table
from neurodx_core.readers.values import parse_age


def ages_and_visits(
    table: Table, cells: Mapping[str, list[str]], day_first: bool | None
) -> tuple[list[str | NeuroDxError], list[str]]:
    """Each row's age as text, or why it has none, and its visit. No ages if nothing gives them.

    A row with no visit of its own belongs to the one above.
    """
    blank = [""] * max(map(len, cells.values()), default=0)
    stated, born, recorded = (cells.get(name, blank) for name in ("age", "born", "recorded"))
    read = date_parser([*born, *recorded], day_first)
    ages = [_age(table, read, *row) for row in zip(stated, born, recorded, strict=True)]
    days = [_day(read, text) for text in recorded]
    latest: dict[str, str] = {}
    visits = []
    for child, visit in zip(cells.get("child", blank), cells.get("visit", days), strict=True):
        latest[child] = visit.casefold() or latest.get(child, "")
        visits.append(latest[child])
    given = "age" in cells or {"born", "recorded"} <= cells.keys()
    return ages if given else [], visits


def _age(
    table: Table, read: Callable[[str], date], stated: str, born: str, recorded: str
) -> str | NeuroDxError:
    if not (born and recorded):
        return stated
    if stated:
        with suppress(NeuroDxError):
            return f"{with_months(parse_age(stated), read(born), read(recorded)):.10f}y"
        return stated
    try:
        return f"{age_on(read(born), read(recorded)):.10f}y"
    except Unsettled as doubt:
        raise Unsettled(f"In {table.name}, {doubt}", asks=doubt.asks, table=table) from None
    except NeuroDxError as error:
        return error


def _day(read: Callable[[str], date], text: str) -> str:
    """One spelling for one day. A date that cannot be read still tells visits apart."""
    try:
        return read(text).isoformat()
    except NeuroDxError:
        return text
