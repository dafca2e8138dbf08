"""The options of `neurodx` itself: the dashboard's, and the team that a command is for."""

from typing import Annotated

import typer

from neurodx_core.cli import console
from neurodx_core.errors import NeuroDxError
from neurodx_core.sharing.members import administrator
from neurodx_core.teams import acting_as

_HOST = "127.0.0.1"


def root(
    context: typer.Context,
    port: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=65535,
            metavar="N",
            help="The dashboard's port. By default, the first free one from 8501.",
        ),
    ] = None,
    host: Annotated[
        str,
        typer.Option(metavar="H", help="Its address. Any but loopback needs sign-in to be set up."),
    ] = _HOST,
    demo: Annotated[
        bool,
        typer.Option("--demo", help="Open on the tour, with no stored children; store nothing."),
    ] = False,
    team: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="On a shared server, the team that a command is for."),
    ] = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Screen children from their recordings. With no command, start the dashboard."""
    if version:
        console.show([f"NeuroDx {_version()}"])
        raise typer.Exit
    if not context.invoked_subcommand:
        if team is not None:
            raise NeuroDxError("--team goes with a command. The dashboard serves every team.")
        from neurodx_core.cli.dashboard import serve

        serve(host, port, demo=demo)
    elif demo or port or host != _HOST:
        option = "--demo" if demo else "--port" if port else "--host"
        raise NeuroDxError(f"{option} is the dashboard's, and goes with no command. Leave one out.")
    elif team is not None:
        context.with_resource(acting_as(administrator(team)))


def _version() -> str:
    from importlib import metadata

    try:
        return metadata.version("neurodx")
    except metadata.PackageNotFoundError:
        return "(a checkout that is not installed)"
