"""The cursive-l sheet: a large and a small box, and a second small box to go on in."""

from dataclasses import dataclass

import numpy as np

from neurodx_core.protocols.letterforms import cursive
from neurodx_core.sheets import Label, Line, Sheet, Template

BOX_WIDTH_MM = 160.0
BOX_LEFT_MM = 100.0
LETTERS_ASKED = 25
"""In the small box. It leaves room for some letters that are not valid."""

_MARGIN_MM, _SPARE_MM = 20.0, 5.0
_MODEL_HEIGHT = 0.8
"""Share of the box's height."""


@dataclass(frozen=True)
class Box:
    """One of the two rectangles to write in."""

    task: str
    title: str
    height_mm: float
    bottoms_mm: tuple[float, ...]
    """Where it is printed. Any further copy is for going on when the first is full."""

    def outline(self, left_mm: float, bottom_mm: float) -> Line:
        corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])
        return Line(corners * (BOX_WIDTH_MM, self.height_mm) + (left_mm, bottom_mm))


SMALL = Box("small", "Small box", 9.0, (82.0, 56.0))
LARGE = Box("large", "Large box", 40.0, (116.0,))
BOXES = (SMALL, LARGE)


def _model(box: Box, letters: int) -> Line:
    height_mm = _MODEL_HEIGHT * box.height_mm
    corner_mm = (_MARGIN_MM, box.bottoms_mm[0] + (box.height_mm - height_mm) / 2)
    return Line(cursive("l" * letters, height_mm) + corner_mm, "model", width_mm=0.4)


def _caption(text: str, box: Box, copy: int = 0) -> Label:
    return Label(text, BOX_LEFT_MM, box.bottoms_mm[copy] + box.height_mm + 2.5)


_TEMPLATE = Template(
    "Write a chain of l",
    lines=(
        *(box.outline(BOX_LEFT_MM, y_mm) for box in BOXES for y_mm in box.bottoms_mm),
        _model(LARGE, 3),
        _model(SMALL, 8),
    ),
    labels=(
        _caption("1  Large joined letters, from one end of the box to the other", LARGE),
        _caption("2  Small joined letters, from one end of the box to the other", SMALL),
        _caption("Go on here if you are asked to", SMALL, copy=1),
    ),
    written_mm=(
        BOX_LEFT_MM - _SPARE_MM,
        min(SMALL.bottoms_mm) - _SPARE_MM,
        BOX_LEFT_MM + BOX_WIDTH_MM + _SPARE_MM,
        LARGE.bottoms_mm[0] + LARGE.height_mm + _SPARE_MM,
    ),
)

_INSTRUCTIONS = (
    (
        "Who it is for",
        ("Adolescents aged 15 to 17 who can write a looped cursive l. It takes about a minute.",),
    ),
    (
        "Before you begin",
        (
            "Print on A4, one-sided, at 100% (“actual size”), never “fit to page”.",
            "Measure the printed ruler. If it is not 100 mm long, print again.",
            "Write the child’s code and the date with an ordinary pen. Leave the name off.",
            "Tape the sheet to the tablet, square to its edges, with every box on the active area.",
            "Use the tablet’s inking pen, and start the recording.",
        ),
    ),
    (
        "What to say",
        (
            "“Here is a chain of the letter l. Write one like it in the large box, from one end "
            "to the other, nearly as tall as the box. Keep your pen on the paper.”",
            "“Now do the same in the small box, the way you usually write.”",
            f"If the small box holds fewer than {LETTERS_ASKED} letters: “Go on in the box below.”",
        ),
    ),
    (
        "While the child writes",
        (
            "Say nothing about speed, and do not show the movement: speed is what is measured.",
            "Let a poor letter, a pause or a lift of the pen stand, with no crossing out.",
            "If the letters have no loops or are not joined, explain again and start a new sheet "
            "and recording.",
        ),
    ),
    (
        "Afterwards",
        ("Stop the recording, and save it under the child’s code, as one file or one file a box.",),
    ),
)

SHEET = Sheet("Cursive l", (_TEMPLATE,), _INSTRUCTIONS)
