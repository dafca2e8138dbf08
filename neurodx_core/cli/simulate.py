"""`neurodx simulate`: a cohort of children who do not exist."""

from pathlib import Path
from typing import Annotated

import typer

from neurodx_core.cli import console
from neurodx_core.cli.options import ScreenerName
from neurodx_core.screening.library import load_screener


def simulate(
    screener: ScreenerName,
    children: Annotated[int, typer.Option(metavar="N", help="How many; half are affected.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder. No file is replaced.")],
    seed: Annotated[int, typer.Option(metavar="N", help="One seed gives one cohort.")] = 0,
) -> None:
    """Write simulated children's files and their cohort.csv."""
    from neurodx_core.simulate import simulate_cohort, write_cohort

    loaded = load_screener(screener)
    about = loaded.about
    cohort = simulate_cohort(
        loaded.protocol, children, ages=about.ages_years, seed=seed, sex=about.sex
    )
    console.show([str(write_cohort(console.counted(cohort, children), out))])
