"""Sheet geometry, shared by the printed page, the overlay and the measures.

Millimetres from the page's bottom left corner, y up.
"""

from dataclasses import dataclass
from typing import Literal

from neurodx_core.recordings import FloatArray

Area = tuple[float, float, float, float]
"""Left, bottom, right and top."""

A4_LANDSCAPE_MM = (297.0, 210.0)


@dataclass(frozen=True, eq=False)
class Line:
    """A printed polyline."""

    points_mm: FloatArray
    """Shape (n, 2)."""
    role: Literal["rule", "model", "path"] = "rule"
    """A thin guide to write on, a dark figure to copy, or a grey band to stay inside."""
    width_mm: float = 0.2


@dataclass(frozen=True)
class Label:
    """Printed text, placed by the left end of its baseline."""

    text: str
    x_mm: float
    y_mm: float


@dataclass(frozen=True)
class Template:
    """One page that the child writes on."""

    title: str
    lines: tuple[Line, ...]
    labels: tuple[Label, ...] = ()
    size_mm: tuple[float, float] = A4_LANDSCAPE_MM
    written_mm: Area | None = None
    """Where the child writes, if a screen need not show all that is printed."""


@dataclass(frozen=True)
class Sheet:
    """Everything that is printed for one protocol."""

    title: str
    templates: tuple[Template, ...]
    instructions: tuple[tuple[str, tuple[str, ...]], ...]
    """For the examiner: headings, each with its steps."""
