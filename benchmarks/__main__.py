"""Time NeuroDx's features, and print Markdown tables. Needs Linux."""

import argparse
import os
import sys
import time
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import targets
from benchmarks.harness.figures import Run, Table
from benchmarks.subjects import NAMES


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help=f"all unless given: {', '.join(NAMES)}")
    add("--handwriting-features", metavar="PYTHON", type=_program, help="one that can import it")
    add("--pymovements", metavar="PYTHON", type=_program, help="one that can import it")
    add("--qfc", metavar="PROGRAM", type=_program, help="a build of QFc")
    add("--thorough", action="store_true", help="add the slow rows")
    options = vars(parser.parse_args())
    names = options.pop("names") or NAMES
    if unknown := [name for name in names if name not in NAMES]:
        parser.error(f"{unknown[0]} is no subject. Choose from: {', '.join(NAMES)}")

    with TemporaryDirectory() as folder:
        # The user's own data folder and database must stay out of reach.
        for name in [each for each in os.environ if each.startswith("NEURODX_")]:
            if name != "NEURODX_DATA":
                del os.environ[name]
        os.environ["NEURODX_HOME"] = str(Path(folder, "home"))
        run = Run(Path(folder), **options)
        tables = [measure(name, run) for name in names]
    print(targets.summary([figure for table in tables for figure in table.figures]))
    print(*(f"\n{table}" for table in tables), sep="\n")
    return int(any(table.failed for table in tables))


def measure(name: str, run: Run) -> Table:
    table, start = Table(name), time.perf_counter()
    with table.surviving():
        subject = import_module(f"benchmarks.subjects.{name}")
        table.title, table.heads = subject.TITLE, subject.HEADS
        for part in subject.PARTS:
            with table.surviving():
                for figure in part(run):
                    table.figures.append(figure)
                    print(*figure.row, figure.column, figure.value, sep="; ", file=sys.stderr)
    print(f"{name}: {time.perf_counter() - start:.0f} s", file=sys.stderr)
    return table


def _program(path: str) -> str:
    """Links are kept, since a virtual environment's Python is one."""
    if not (Path(path).is_file() and os.access(path, os.X_OK)):
        raise argparse.ArgumentTypeError(f"{path} is not a program")
    return str(Path(path).absolute())


if __name__ == "__main__":
    raise SystemExit(main())
