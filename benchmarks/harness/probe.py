"""The inside of a timed process. It imports next to nothing, so that any Python can run it.

    python -m benchmarks.harness.probe REPORT MODULE:JOB ARGUMENTS

A job is a generator of steps: a name, and a function to time. What it does between them is not
timed. Each step's name, wall seconds, CPU seconds, peak memory and answer go to REPORT as JSON.
"""

import json
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from pkgutil import resolve_name

Steps = Iterator[tuple[str, Callable[[], object]]]


def read(pid: int | str, name: str) -> str:
    """One of a process's files. It is empty if the process or thread has just ended."""
    with suppress(OSError):
        return Path("/proc", str(pid), name).read_text(errors="replace")
    return ""


def family(pid: int | str = "self") -> list[str]:
    """A process and its descendants."""
    threads = []
    with suppress(OSError):
        threads = [each.name for each in Path("/proc", str(pid), "task").iterdir()]
    children = [child for each in threads for child in read(pid, f"task/{each}/children").split()]
    return [str(pid), *(each for child in children for each in family(child))]


def peak_mb(pid: int | str = "self") -> float:
    """The sum of the family's peaks. `getrusage` would start each from that of its parent."""
    statuses = "".join(read(each, "status") for each in family(pid))
    return sum(map(int, re.findall(r"VmHWM:\s*(\d+)", statuses))) * 1024 / 1e6


@contextmanager
def watching(pid: int | str = "self") -> Iterator[list[float]]:
    """Collects peaks, also on the way, since workers may be gone by the end."""
    peaks_mb: list[float] = []
    over = threading.Event()

    def watch() -> None:
        while not over.wait(0.5):
            peaks_mb.append(peak_mb(pid))

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield peaks_mb
    finally:
        over.set()
        peaks_mb.append(peak_mb(pid))


def command_line(*arguments: str) -> Steps:
    """What the `neurodx` script does."""
    from neurodx_core.cli import main

    yield "", lambda: main(arguments) and sys.exit("neurodx failed")


if __name__ == "__main__":
    report, job, arguments = sys.argv[1:]
    steps = []
    for name, step in resolve_name(job)(*json.loads(arguments)):
        with watching() as peaks:
            wall_s, cpu_s = time.perf_counter(), time.process_time()
            answer = step()
            wall_s, cpu_s = time.perf_counter() - wall_s, time.process_time() - cpu_s
        steps.append((name, wall_s, cpu_s, max(peaks), answer if type(answer) is float else None))
    Path(report).write_text(json.dumps(steps))
