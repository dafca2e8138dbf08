"""`neurodx audit`: who viewed, changed, exported or erased what."""

import json
from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer

from neurodx_core.cli import console
from neurodx_core.cli.options import Json
from neurodx_core.errors import NeuroDxError
from neurodx_core.teams import MEMBERS, is_shared

if TYPE_CHECKING:
    from neurodx_core.store.trail import Entry


def audit(
    since: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], metavar="DATE", help="From this day: YYYY-MM-DD."),
    ] = None,
    who: Annotated[str | None, typer.Option(metavar="ADDRESS", help="One user's only.")] = None,
    child: Annotated[
        str | None, typer.Option(metavar="CODE", help="About one child, by code or id.")
    ] = None,
    as_json: Json = False,
) -> None:
    """List a team's audit trail, as in: neurodx --team NAME audit."""
    if not is_shared():
        raise NeuroDxError(f"Only a shared server keeps an audit trail. On one, set {MEMBERS}.")
    from neurodx_core.store import Store, trail

    with Store.of_user().database.reading() as connection:
        entries = list(trail.entries(connection, since.date() if since else None, who, child))
    if as_json:
        console.show_json([each._asdict() | {"time": each.time.isoformat()} for each in entries])
    elif entries:
        console.write("".join(f"{_line(each)}\n" for each in entries))
    else:
        console.note("The trail has no such entry.")


def _line(entry: "Entry") -> str:
    code = json.dumps(entry.code, ensure_ascii=False) if entry.code else "(no longer saved)"
    child = [entry.child_id, code] if entry.child_id else []
    moment = entry.time.isoformat(" ", "seconds")
    return "  ".join([moment, entry.who, f"{entry.action} {entry.what}", *child])
