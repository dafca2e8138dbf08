"""Simulated recordings as files that the readers take back."""

import io
import zipfile
from collections.abc import Sequence

from neurodx_core.readers.files import File
from neurodx_core.recordings import PenRecording
from neurodx_core.simulate.logs import samples_csv


def pen_csv(recording: PenRecording) -> bytes:
    """A simulated recording as a plain table."""
    down = recording.down.astype(float)
    columns = {
        "time_s": recording.time_s,
        "x_mm": recording.x_mm,
        "y_mm": recording.y_mm,
        "pressure": down if recording.pressure is None else recording.pressure,
        "pen_down": down,
    }
    return samples_csv(columns, (3, 3, 3, 0, 0))


def as_one_file(files: Sequence[File]) -> File:
    """A child's only file, or a zip of several."""
    if len(files) == 1:
        return files[0]
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for file in files:
            archive.writestr(zipfile.ZipInfo(file.name), file.data)
    return File("simulated-child.zip", stream.getvalue())
