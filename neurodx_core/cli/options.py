"""Arguments and options that several commands share."""

from typing import Annotated

import typer

ScreenerName = Annotated[
    str,
    typer.Argument(
        metavar="SCREENER", help="A name that 'neurodx screeners' lists, a folder or a zip."
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Jobs = Annotated[int, typer.Option(metavar="N", help="Processes to fit with; -1 is one a core.")]
