"""What the samples take for granted: files, placeholders and Python names. All is simulated."""

import csv
import io
import zipfile

import numpy as np

from neurodx_core import Screen, load_screener, screen
from neurodx_core.readers import read_any, read_pen
from neurodx_core.simulate import EXAMPLES, simulate_cohort, write_cohort
from neurodx_core.stimuli import Area

PLACEHOLDERS = {
    "ADDRESS": "nurse@example.org",
    "ARGUMENT": "--version",
    "BACKUP": "backup.sqlite",
    "CODE": "K17",
    "DATE": "2026-03-31",
    "DIR": "out-{line}",
    "FILE": "page.svc",
    "H": "127.0.0.1",
    "N": "2",
    "NAME": "tablet",
    "OPTION": "--units-per-mm=200",
    "OUT.pdf": "out.pdf",
    "SCREENER": "handwriting",
    "TABLE": "readers/cohort.csv",
    "YEARS": "9.5",
    # After one of these words. Readers are the quickest cohort to measure.
    "--team NAME": "north",
    "adapt SCREENER": "reading",
    "rebuild NAME": "attention",
    "--cohort TABLE": "writers/cohort.csv",
}


def write_files(folder):
    write_cohort(simulate_cohort("reading", 44, ages=(9, 11), seed=0), folder / "readers")
    write_cohort(simulate_cohort("handwriting", 2, ages=(9, 11), seed=0), folder / "writers")
    (folder / "page.svc").write_text(_svc(read_pen(_example("handwriting")[0])))
    game, gaze, heart = _example("serious-game")
    with zipfile.ZipFile(folder / "visit.zip", "w") as archive:
        for each in (gaze, heart):
            archive.writestr(each.name, each.data)
    (folder / "game.csv").write_bytes(game.data)
    # As devices write them that leave their units, or all their columns, unnamed.
    looks, beats = read_any(gaze), read_any(heart)
    samples = zip(1000 * looks.time_s, looks.x[0], looks.y[0], strict=True)
    (folder / "gaze.csv").write_text(_csv([("time", "gaze_x", "gaze_y"), *samples]))
    (folder / "pulse.csv").write_text(_csv(zip(beats.time_s, beats.bpm, strict=True)))


def names_for(page):
    if page == "evolution.md":
        X = np.random.default_rng(0).normal(size=(30, 3))
        return {"X": X, "y": X[:, 0] > X[:, 1], "names": ["speed", "jerk", "stops"]}
    if page == "gaze.md":
        return {
            "recording": read_any(_example("serious-game")[1]),
            "screen": Screen(width_px=1920, height_px=1080, width_mm=530, distance_mm=650),
            "areas": [Area(name="face", x=420, y=180, width=300, height=360)],
        }
    if page == "reports.md":
        return {"result": screen("handwriting", _example("handwriting"), age=9.5)}
    return {}


def _example(screener):
    protocol = load_screener(screener).protocol
    return list(EXAMPLES[screener][0].simulate(protocol).files)


def _svc(pen):
    angle = np.zeros(pen.time_s.size)
    columns = (200 * pen.x_mm, 200 * pen.y_mm, 1000 * pen.time_s, pen.down, angle, angle)
    rows = np.rint([*columns, pen.pressure]).astype(int).T
    return f"{len(rows)}\n" + _csv(rows, delimiter=" ")


def _csv(rows, **dialect):
    csv.writer(text := io.StringIO(), lineterminator="\n", **dialect).writerows(rows)
    return text.getvalue()
