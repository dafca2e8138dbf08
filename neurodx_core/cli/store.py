"""`neurodx backup` and `neurodx restore`: the saved children as one file."""

from pathlib import Path
from typing import Annotated

import typer

from neurodx_core.cli import console


def backup(
    file: Annotated[Path, typer.Argument(metavar="BACKUP", help="The new file to write.")],
) -> None:
    """Copy all saved children to a file, even while the dashboard runs."""
    from neurodx_core.store import Store, backups

    backups.backup(Store.of_user(), file)
    console.note(f"Wrote {file}. It is not encrypted, so keep it somewhere safe.")


def restore(
    file: Annotated[Path, typer.Argument(metavar="BACKUP", help="A backup that NeuroDx made.")],
) -> None:
    """Replace the saved children with a backup's, and set the present ones aside."""
    from neurodx_core.store import Store, backups
    from neurodx_core.store.caseload import count_children

    store = Store.of_user()
    aside = backups.restore(store, file)
    console.note(f"Restored. Children now saved: {count_children(store):,}.")
    if aside:
        console.note(f"What was there before is in {aside}. Restore that file to undo this.")
