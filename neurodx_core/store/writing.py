"""From records to rows."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any
from uuid import uuid4

import sqlalchemy as sa

from neurodx_core.readers import Device, File
from neurodx_core.screening.filing import Filing
from neurodx_core.screening.result import Result
from neurodx_core.store.kept import keep
from neurodx_core.store.originals import deflate
from neurodx_core.store.snapshots import freeze, freeze_settings
from neurodx_core.store.tables import assessments, children, files, results, screeners
from neurodx_core.store.texts import code_key, folded, one_line, storable


def enrol(connection: sa.Connection, code: str, name: str) -> str:
    known = connection.execute(children.select().filter_by(code_key=code_key(code))).first()
    if known is None:
        connection.execute(
            children.insert(), {"id": (new := uuid4().hex)} | name_columns(code, name)
        )
        return new
    if name and not known.name:
        connection.execute(children.update().filter_by(id=known.id), name_columns(known.code, name))
    return str(known.id)


def add_assessment(
    connection: sa.Connection,
    child_id: str,
    fingerprint: str,
    filing: Filing,
    packed: list[dict[str, Any]],
) -> str:
    """Returns its id."""
    new = uuid4().hex
    row = {"id": new, "child_id": child_id, "fingerprint": fingerprint, "saved_utc": _now()}
    connection.execute(assessments.insert(), row | filing_columns(filing))
    connection.execute(files.insert(), [each | {"assessment_id": new} for each in packed])
    return new


def add_result(
    connection: sa.Connection, assessment_id: str, result: Result, scored: dict[str, Any]
) -> bool:
    own = results.select().filter_by(assessment_id=assessment_id)
    last = connection.execute(own.order_by(results.c.number.desc()).limit(1)).mappings().first()
    if last and all(last[column] == value for column, value in scored.items()):
        return False
    if not connection.scalar(sa.select(screeners.c.digest).filter_by(digest=scored["screener"])):
        connection.execute(screeners.insert(), keep(result.screener)._asdict())
    place = {"assessment_id": assessment_id, "number": last["number"] + 1 if last else 1}
    connection.execute(results.insert(), scored | place | {"scored_utc": _now()})
    return True


def file_columns(originals: list[File]) -> list[dict[str, Any]]:
    return [
        {"position": n, "name": storable(each.name), "deflated": deflate(each.data)}
        for n, each in enumerate(originals)
    ]


def result_columns(
    result: Result, device: Device, tasks: Mapping[str, str] | None
) -> dict[str, Any]:
    return {
        "screener": keep(result.screener).digest,
        "age_years": float(result.child.age_years),
        "sex": result.child.sex,
        "flagged": bool(result.risk.flagged) if result.risk else None,
        "settings": freeze_settings(device, tasks),
        "snapshot": freeze(result),
    }


def name_columns(code: str, name: str) -> dict[str, str]:
    name = one_line(name)
    searchable = folded(f"{code} {name}")
    return {"code": code, "code_key": code_key(code), "name": name, "searchable": searchable}


def filing_columns(filing: Filing) -> dict[str, Any]:
    tests = [[storable(text) for text in each] for each in filing.paper_tests]
    return {"recorded": filing.recorded, "notes": storable(filing.notes), "paper_tests": tests}


def _now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)
