"""`neurodx device`: the saved device profiles."""

from pathlib import Path
from typing import Annotated

import typer

from neurodx_core.cli import console
from neurodx_core.cli.device_options import with_device
from neurodx_core.cli.options import Json
from neurodx_core.errors import NeuroDxError
from neurodx_core.readers import AS_STATED, Device, load
from neurodx_core.readers.profiles import delete_device, load_device, profiles, save_device
from neurodx_core.screening.device_words import statements
from neurodx_core.screening.enquiry import tied_to

Name = Annotated[str, typer.Argument(metavar="NAME", help="A device profile's name.")]

devices = typer.Typer(help="List, show, save and delete device profiles.", rich_markup_mode=None)


@devices.callback(invoke_without_command=True)
def _bare(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        list_all()


@devices.command("list")
def list_all() -> None:
    """Name each profile, and say what it states."""
    rows = [(p.name, " ".join(statements(p.device)) if p.device else p.problem) for p in profiles()]
    console.show(console.columns(rows))
    if not rows:
        console.note("There are no device profiles. To make one, see: neurodx device save --help")


@devices.command()
def show(name: Name, as_json: Json = False) -> None:
    """Say what a profile states."""
    device = load_device(name)
    if as_json:
        console.show_json(device.to_dict())
    else:
        console.show(statements(device))


@devices.command()
@with_device
def save(
    name: Name,
    file: Annotated[
        Path | None,
        typer.Argument(metavar="FILE", help="A file of the device's, to tie the answers to."),
    ] = None,
    device: Device = AS_STATED,
) -> None:
    """Save the options as a profile.

    It replaces any profile of that name.
    """
    if device == AS_STATED:
        raise NeuroDxError("There is nothing to save. Give options such as --units-per-mm.")
    device = tied_to(load(file), device) if file else device
    save_device(name, device)
    console.show(statements(device))
    console.note(f"Saved {name}. Use it with --device.")


@devices.command()
def delete(name: Name) -> None:
    """Delete a profile."""
    delete_device(name)
    console.note(f"Deleted {name}.")
