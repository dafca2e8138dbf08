"""The `neurodx` command. Each module parses and prints; the work is done in the layers below."""

from collections.abc import Callable, Sequence

import typer

from neurodx_core.cli import console
from neurodx_core.cli.audit import audit
from neurodx_core.cli.device import devices
from neurodx_core.cli.device_options import hint
from neurodx_core.cli.inspect import inspect
from neurodx_core.cli.lab import adapt, compare, install, train
from neurodx_core.cli.rebuild import rebuild
from neurodx_core.cli.root import root
from neurodx_core.cli.screen import screen
from neurodx_core.cli.screeners import screeners
from neurodx_core.cli.sheet import sheet
from neurodx_core.cli.simulate import simulate
from neurodx_core.cli.store import backup, restore
from neurodx_core.errors import NeuroDxError
from neurodx_core.readers.questions import Unsettled

_COMMANDS: dict[Callable[..., None], str] = {
    screen: "Screen one child, or every child of a cohort.",
    screeners: "List the screeners, with their ages and evidence.",
    inspect: "Say what a recording holds.",
    sheet: "Write a pen task's sheet, to print.",
    simulate: "Write the files of simulated children.",
    compare: "Compare models on a labelled cohort.",
    train: "Make a screener from a labelled cohort.",
    adapt: "Give a screener the norms of your own children.",
    install: "Add a screener to those that the dashboard offers.",
    rebuild: "Fit a shipped screener again.",
    backup: "Copy all saved children to a file.",
    restore: "Replace the saved children with a backup's.",
    audit: "List a team's audit trail, on a shared server.",
}
"""Each with its line in `neurodx --help`, which cuts a longer one short."""
_FIRST_STEPS = """\b
To try it on simulated children:
  neurodx simulate handwriting --children 10 --out class
  neurodx screen handwriting --cohort class/cohort.csv"""

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.callback(invoke_without_command=True, epilog=_FIRST_STEPS)(root)
for command, summary in _COMMANDS.items():
    app.command(short_help=summary)(command)
app.add_typer(devices, name="device")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. Bad input ends in one message."""
    console.tolerate_any_encoding()
    try:
        return int(app(arguments, prog_name="neurodx", standalone_mode=False) or 0)
    except typer.TyperException as error:
        message = error.format_message().replace("Value error, ", "")
        console.note(f"Error: {message}{'' if message[-1] in '.?' else '.'} See --help.")
        return error.exit_code
    except Unsettled as doubt:
        console.note(f"Error: {doubt} {hint(doubt)}")
    except NeuroDxError as error:
        console.note(f"Error: {error}")
    except OSError as error:
        console.note(f"Error: {error.filename or 'A file'} cannot be used: {error.strerror}.")
    return 1
