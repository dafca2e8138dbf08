"""Each pen protocol page by page: what to say, and how much of the sheet a screen must show."""

from dataclasses import dataclass

import numpy as np

from neurodx_core.protocols import Protocol
from neurodx_core.sheets import Area, Template

_MARGIN_MM = 5.0
_SAYINGS = {"drawings": (0, 0, 0, 1, 2, 3)}
"""For a protocol of several pages, which of the sheet's sayings goes with each."""


@dataclass(frozen=True, eq=False)
class Step:
    """One page to record."""

    template: Template
    file_name: str = "page.csv"
    say: tuple[str, ...] = ()
    drawing: str = ""
    """The protocol's task, if it has one a page."""
    among: tuple[Template, ...] = ()
    """All the task's pages, so that a screen too small for a later one is refused at the first."""

    @property
    def needed_mm(self) -> Area:
        return self.template.written_mm or printed_mm(self.template)


def steps_of(protocol: Protocol) -> tuple[Step, ...]:
    """Empty for a protocol with no sheet."""
    if protocol.sheet is None:
        return ()
    say, templates = advice(protocol, "What to say"), protocol.sheet.templates
    if protocol.name not in _SAYINGS:
        return (Step(templates[0], f"{protocol.name}.csv", say),)
    words = [each.partition(": ")[2] for each in say]
    return tuple(
        Step(page, f"{protocol.name}-{task}.csv", (words[n],), task, among=templates)
        for page, task, n in zip(templates, protocol.tasks, _SAYINGS[protocol.name], strict=True)
    )


def advice(protocol: Protocol, heading: str) -> tuple[str, ...]:
    """The sheet's instructions under the heading that begins so."""
    parts = protocol.sheet.instructions if protocol.sheet else ()
    return next((steps for title, steps in parts if title.startswith(heading)), ())


def printed_mm(template: Template) -> Area:
    points = np.vstack([line.points_mm for line in template.lines])
    left, bottom = (points.min(axis=0) - _MARGIN_MM).tolist()
    right, top = (points.max(axis=0) + _MARGIN_MM).tolist()
    return left, bottom, right, top


def step_data(step: Step) -> dict[str, object]:
    """For the browser to draw."""
    template = step.template
    left, bottom, right, top = printed_mm(template)
    left = min([left, *(label.x_mm - _MARGIN_MM for label in template.labels)])
    need = step.needed_mm
    boxes = np.array([need, *map(printed_mm, step.among)])
    return {
        "title": template.title,
        "say": step.say,
        "lines": [
            {"role": each.role, "width": each.width_mm, "points": each.points_mm.round(2).tolist()}
            for each in sorted(template.lines, key=lambda line: line.role != "path")
        ],
        "labels": [(each.text, each.x_mm, each.y_mm) for each in template.labels],
        "needed": need,
        "size": (boxes[:, 2:] - boxes[:, :2]).max(axis=0).tolist(),
        "reach": [*(boxes[:, :2].min(0) + _MARGIN_MM), *(boxes[:, 2:].max(0) - _MARGIN_MM)],
        "whole": (left, min(bottom, need[1]), right, max(top + _MARGIN_MM, need[3])),
    }
