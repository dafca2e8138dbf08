"""Inspecting a file of each kind, and refusing one. The dashboard reads a file as it screens."""

import gzip
import resource
from collections.abc import Callable, Iterable, Iterator
from functools import partial

import numpy as np

from benchmarks.harness.figures import COMMAND, PYTHON, Figure, Figures, Run
from benchmarks.harness.probe import Steps
from benchmarks.harness.processes import command, python
from neurodx_core import NeuroDxError
from neurodx_core.readers import load, read_any, unpack

TITLE, HEADS = "Reading and inspecting a file", ("File", "Size")

Writer = Callable[[int], Iterable[str]]
CAP_BYTES, MB = 10**9, 10**6


def _points(template: str, lost: str) -> list[str]:
    """Ten thousand rows without their times, with a blink in every thousand."""
    values = np.random.default_rng(0).uniform(100, 1000, (10_000, 4))
    return [lost if n % 1000 < 40 else template.format(*row) for n, row in enumerate(values)]


def gaze_table(rows: int) -> Iterator[str]:
    points = _points(",{:.2f},{:.2f},{:.2f},{:.2f},1,page_01.png\n", ",,,,,0,page_01.png\n")
    yield "time_ms,left_x_px,left_y_px,right_x_px,right_y_px,valid,stimulus\n"
    yield from (f"{n}{points[n % 10_000]}" for n in range(rows))


def decimal_commas(rows: int) -> Iterator[str]:
    return (line.replace(",", ";").replace(".", ",") for line in gaze_table(rows))


def eyelink(rows: int) -> Iterator[str]:
    points = _points("\t{:7.1f}\t{:7.1f}\t  900.0\t...\n", "\t   .\t   .\t    0.0\t...\n")
    yield "START\t0 \tLEFT\tSAMPLES\tEVENTS\nSAMPLES\tGAZE\tLEFT\tRATE\t1000.00\n"
    for n in range(rows):
        yield f"{n}{points[n % 10_000]}" + (f"SFIX L   {n}\n" if n % 250 == 0 else "")
    yield f"END\t{rows}\n"


def heart_rates(rows: int) -> Iterator[str]:
    stamps = np.datetime64("2024-03-01T09:30:00.000") + np.arange(rows) * np.timedelta64(1, "s")
    yield "Phone timestamp;HR [bpm]\n"
    yield from (f"{stamp};{80 + n % 20}\n" for n, stamp in enumerate(stamps))


def pen_table(rows: int) -> Iterator[str]:
    points = _points(",{:.2f},{:.2f},{:.0f}\n", ",1.00,1.00,0\n")
    yield "time_ms,x_mm,y_mm,pressure\n"
    yield from (f"{5 * n}{points[n % 10_000]}" for n in range(rows))


FILES: dict[str, tuple[Writer, int]] = {
    "Gaze table, two eyes": (gaze_table, 360_000),
    "The same, with decimal commas": (decimal_commas, 360_000),
    "EyeLink ASC, one eye": (eyelink, 360_000),
    "Polar heart rate": (heart_rates, 3600),
    "Pen table": (pen_table, 20_000),
}
TOO_MUCH: dict[str, Callable[[], bytes]] = {
    "A file of 301 MB": lambda: b"1" * (301 * MB),
    "A gzip that unpacks to 2,000 MB": lambda: gzip.compress(b"1" * (100 * MB)) * 20,
    "290 MB in too many lines": lambda: "Čas,x_deg,y_deg\n".encode() + b"1,2.5,3.5\n" * (29 * MB),
    "290 MB in one line": lambda: b"1," * (145 * MB),
    "Two samples, years apart": lambda: b"time_s,x_deg,y_deg\n0,1,1\n99999999,1,1\n",
}


def _read(path: str) -> None:
    read_any(unpack(load(path))[0])


def reading(path: str) -> Steps:
    yield "", partial(_read, path)


def refusing(path: str) -> Steps:
    def refuse() -> None:
        try:
            _read(path)
        except NeuroDxError:
            return
        raise RuntimeError("The file was not refused.")

    resource.setrlimit(resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES))
    yield "", refuse


def read(run: Run) -> Figures:
    path = run.new_folder() / "file"
    for name, (write, usual) in FILES.items():
        for rows in (usual, 10 * usual):
            with path.open("w") as stream:
                stream.writelines(write(rows))
            row = (name, f"{rows:,} rows, {path.stat().st_size / MB:.1f} MB")
            yield Figure(row, f"{PYTHON}, reading alone", python(reading, path)[""])
            yield Figure(row, COMMAND, command("inspect", path))
    for name, content in TOO_MUCH.items() if run.thorough else ():
        path.write_bytes(content())
        yield Figure(
            (name, "Refused within 1 GB"), f"{PYTHON}, reading alone", python(refusing, path)[""]
        )
    path.unlink()


PARTS = (read,)
