"""Save assessments, read them back and amend them. Each call is one transaction."""

import os
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from neurodx_core.errors import NeuroDxError
from neurodx_core.locations import DATABASE_URL, user_screeners
from neurodx_core.readers import AS_STATED, Device, File
from neurodx_core.screening.description import LONGEST_TITLE
from neurodx_core.screening.filing import Filing
from neurodx_core.screening.result import Result
from neurodx_core.store import trail, writing
from neurodx_core.store.database import Collision, Database
from neurodx_core.store.loading import load_child, load_files, load_holders
from neurodx_core.store.originals import Original, as_files, fingerprint
from neurodx_core.store.postgres import Postgres
from neurodx_core.store.records import Assessment, ChildRecord, Holder, Saved
from neurodx_core.store.snapshots import with_pictures
from neurodx_core.store.tables import assessments, children, diagnoses
from neurodx_core.store.texts import checked_code, code_key, folded, one_line
from neurodx_core.teams import acting, acting_team

_UNFILED = Filing()
_GONE = "This is no longer among the saved children. Go back to the list."


class FiledElsewhere(NeuroDxError):  # noqa: N818
    def __init__(self) -> None:
        super().__init__(
            "The same files are already saved under another child's code. Check whose they are, "
            "and move that assessment if it is misfiled."
        )


class Store:
    """Real children in a database, or with no place, simulated ones in memory. They never mix."""

    def __init__(self, place: Path | Postgres | None, team: str | None = None) -> None:
        self._database = place if isinstance(place, Postgres) else Database(place)
        self.simulated = place is None
        self.team = team

    @staticmethod
    def of_user() -> "Store":
        """The user's, or their team's. Nothing is created before the first write."""
        folder = user_screeners().with_name("children")
        return _store_in(folder, os.environ.get(DATABASE_URL), acting_team())

    @property
    def database(self) -> Database | Postgres:
        """Whoever holds a team's store, only that team can use it."""
        if not self.simulated and self.team != acting_team():
            raise NeuroDxError("These children are another team's. Reload the page.")
        return self._database

    def note(
        self, connection: sa.Connection, action: trail.Action, what: str, child_id: str | None
    ) -> None:
        """Add to a team's audit trail, within the transaction that does the thing."""
        if self.team and (member := acting()):
            trail.add(connection, member, action, what, child_id)

    def record(self, action: trail.Action, what: str, child_id: str | None = None) -> None:
        """The same, in a transaction of its own."""
        if not (self.team and (member := acting())):
            return
        with self.database.reading() as connection:
            if action == "viewed" and trail.just_viewed(connection, member, what, child_id):
                return
        with self.database.writing() as connection:
            self.note(connection, action, what, child_id)

    def save(
        self,
        result: Result,
        files: Original | Iterable[Original],
        filing: Filing = _UNFILED,
        device: Device = AS_STATED,
        tasks: Mapping[str, str] | None = None,
        *,
        even_if_elsewhere: bool = False,
    ) -> Saved:
        """File a result under `result.child.code`. If the child has these files, nothing changes.

        A child who has a name keeps it. Files that another child has raise `FiledElsewhere`,
        except for rows of measures, which two children can share by chance.
        """
        self._admit(result)
        code, originals = checked_code(result.child.code), as_files(files)
        mark, scored = fingerprint(originals), writing.result_columns(result, device, tasks)
        packed = writing.file_columns(originals)

        def attempt() -> Saved:
            with self.database.writing() as connection:
                child_id = writing.enrol(connection, code, filing.name)
                holders = load_holders(connection, mark)
                for holder in holders:
                    if holder.child_id == child_id:
                        return Saved(holder.assessment_id, was_new=False)
                if holders and not even_if_elsewhere and not result.analysis.rows:
                    raise FiledElsewhere
                new = writing.add_assessment(connection, child_id, mark, filing, packed)
                writing.add_result(connection, new, result, scored)
                self.note(connection, "changed", "assessments: one saved", child_id)
            return Saved(new, was_new=True)

        try:
            return attempt()
        except Collision:  # Where writers do not queue, the second finds the first one's rows.
            return attempt()

    def add_result(
        self,
        assessment_id: str,
        result: Result,
        device: Device = AS_STATED,
        tasks: Mapping[str, str] | None = None,
    ) -> bool:
        """Keep a further result of the same files. False if it is the same as the last."""
        self._admit(result)
        scored = writing.result_columns(result, device, tasks)
        with self.database.writing() as connection:
            owner = _existing(connection, assessments, assessment_id).child_id
            if added := writing.add_result(connection, assessment_id, result, scored):
                self.note(connection, "changed", "results: one added", owner)
            return added

    def holders(self, files: Original | Iterable[Original]) -> list[Holder]:
        mark = fingerprint(as_files(files))
        with self.database.reading() as connection:
            return load_holders(connection, mark)

    def id_of(self, code: str) -> str | None:
        """The id of the saved child who has this code now."""
        with self.database.reading() as connection:
            found = connection.scalar(sa.select(children.c.id).filter_by(code_key=code_key(code)))
        return str(found) if found else None

    def find(self, code: str) -> ChildRecord | None:
        return self._viewed(children.c.code_key == code_key(code))

    def child(self, child_id: str) -> ChildRecord | None:
        return self._viewed(children.c.id == child_id)

    def assessment(self, assessment_id: str) -> Assessment:
        with self.database.reading() as connection:
            owner = _existing(connection, assessments, assessment_id).child_id
            child = load_child(connection, children.c.id == owner)
        self.record("viewed", "child", owner)
        return next(a for a in (child.assessments if child else ()) if a.id == assessment_id)

    def files(self, assessment_id: str) -> list[File]:
        with self.database.reading() as connection:
            _existing(connection, assessments, assessment_id)
            return load_files(connection, assessment_id)

    def open(self, assessment_id: str, number: int | None = None) -> Result:
        """The stored numbers, with pictures from the files. By default of the last result."""
        scorings = self.assessment(assessment_id).scorings
        chosen = next((each for each in scorings if each.number == number), scorings[-1])
        return with_pictures(chosen.result, self.files(assessment_id), chosen.settings)

    def annotate(self, assessment_id: str, filing: Filing) -> None:
        """Replace the date, the notes and the paper tests."""
        with self.database.writing() as connection:
            owner = _existing(connection, assessments, assessment_id).child_id
            own = assessments.update().where(assessments.c.id == assessment_id)
            connection.execute(own.values(writing.filing_columns(filing)))
            self.note(connection, "changed", "notes", owner)

    def rename(self, child_id: str, code: str, name: str) -> None:
        named = writing.name_columns(checked_code(code), Filing(name).name)
        with self.database.writing() as connection:
            before = _existing(connection, children, child_id)
            if (before.code, before.name) == (named["code"], named["name"]):
                return
            same = sa.select(children.c.id).where(children.c.code_key == named["code_key"])
            if connection.scalar(same) not in (None, child_id):
                raise NeuroDxError(
                    "Another child has that code. If they are one child, move the assessments."
                )
            connection.execute(children.update().where(children.c.id == child_id).values(named))
            self.note(connection, "changed", "code or name", child_id)

    def diagnose(self, child_id: str, condition: str, confirmed: bool | None) -> None:
        """Record that a full assessment confirmed a condition or ruled it out. None withdraws."""
        condition = one_line(condition)
        if not 0 < len(condition) <= LONGEST_TITLE:
            raise NeuroDxError(f"Name the condition, in at most {LONGEST_TITLE} characters.")
        with self.database.writing() as connection:
            _existing(connection, children, child_id)
            in_use = connection.scalars(sa.select(diagnoses.c.condition).distinct()).all()
            condition = next((c for c in in_use if folded(c) == folded(condition)), condition)
            row = {"child_id": child_id, "condition": condition}
            if connection.scalar(sa.select(diagnoses.c.confirmed).filter_by(**row)) == confirmed:
                return
            connection.execute(diagnoses.delete().filter_by(**row))
            if confirmed is not None:
                connection.execute(diagnoses.insert(), row | {"confirmed": confirmed})
            self.note(connection, "changed", "diagnosis", child_id)

    def move(self, assessment_id: str, code: str) -> str:
        """To the child with that code, who may be new. Returns that child's id."""
        code = checked_code(code)
        with self.database.writing() as connection:
            moved = _existing(connection, assessments, assessment_id)
            target = writing.enrol(connection, code, "")
            if target in (each.child_id for each in load_holders(connection, moved.fingerprint)):
                raise NeuroDxError("That child already has these files. Check the code.")
            own = assessments.update().where(assessments.c.id == assessment_id)
            connection.execute(own.values(child_id=target))
            self.note(connection, "changed", "assessments: one moved out", moved.child_id)
            self.note(connection, "changed", "assessments: one moved in", target)
        return target

    def _viewed(self, which: sa.ColumnElement[bool]) -> ChildRecord | None:
        with self.database.reading() as connection:
            child = load_child(connection, which)
        if child:
            self.record("viewed", "child", child.id)
        return child

    def _admit(self, result: Result) -> None:
        if result.simulated and not self.simulated:
            raise NeuroDxError("A simulated child is never saved among real ones.")
        if self.simulated and not result.simulated:
            raise NeuroDxError("A real child is never saved among simulated ones.")


@lru_cache(maxsize=64)
def _store_in(folder: Path, url: str | None, team: str | None) -> Store:
    return Store(Postgres(url, team, folder) if url else folder / "children.sqlite", team)


def _existing(connection: sa.Connection, table: sa.Table, key: str) -> sa.Row[Any]:
    row = connection.execute(table.select().where(table.c.id == key)).first()
    if row is None:
        raise NeuroDxError(_GONE)
    return row
