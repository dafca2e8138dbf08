"""The handwriting sheet: four ruled rows, each with a model letter.

Nothing on it marks where a letter goes or how tall it is, because size and spacing are measured.
"""

import numpy as np

from neurodx_core.protocols.letterforms import cursive
from neurodx_core.sheets import Label, Line, Sheet, Template

ROW_PITCH_MM = 19.0
LETTERS_PER_ROW = 6
ROW_NAMES = ("l", "fast l", "le", "fast le")
ROW_LETTERS = tuple(name.removeprefix("fast ") for name in ROW_NAMES)
BASELINES_MM = tuple(138.0 - row * ROW_PITCH_MM for row in range(len(ROW_NAMES)))
WRITING_STARTS_MM = 60.0
"""Clear of the model letter."""

_MARGIN_MM = 20.0
_RULE_MM = (35.0, 277.0)
_MODEL_X_MM = 38.0
_MODEL_HEIGHT_MM = 8.0
_ROW_END_MM = 215.0
"""Room for six letters, as 95 in 100 real children space them."""


def _row(letters: str, baseline_mm: float) -> tuple[Line, Line]:
    rule = Line(np.array([(x_mm, baseline_mm) for x_mm in _RULE_MM]))
    model_mm = cursive(letters, _MODEL_HEIGHT_MM) + np.array([_MODEL_X_MM, baseline_mm])
    return rule, Line(model_mm, "model", width_mm=0.4)


_TEMPLATE = Template(
    "Write each one six times",
    lines=tuple(line for row in zip(ROW_LETTERS, BASELINES_MM, strict=True) for line in _row(*row)),
    labels=tuple(
        Label(f"{row + 1}  {'fast' if name.startswith('fast') else 'usual'}", _MARGIN_MM, y_mm)
        for row, (name, y_mm) in enumerate(zip(ROW_NAMES, BASELINES_MM, strict=True))
    ),
    written_mm=(_RULE_MM[0] - 5, BASELINES_MM[-1] - 10, _ROW_END_MM, BASELINES_MM[0] + 22),
)

_INSTRUCTIONS = (
    (
        "Who it is for",
        ("Children aged 8 to 15 who were taught joined cursive. It takes about two minutes.",),
    ),
    (
        "Before you begin",
        (
            "Print on A4, one-sided, at 100% (“actual size”), never “fit to page”.",
            "Measure the printed ruler. If it is not 100 mm long, print again.",
            "Write the child’s code and the date with an ordinary pen. Leave the name off.",
            "Tape the sheet to the tablet, square to its edges, with all four rows on the "
            "active area.",
            "Use the tablet’s inking pen, so that the child sees the writing on the paper.",
            "Start the recording, and keep it running for the whole page.",
        ),
    ),
    (
        "What to say, row by row",
        (
            "“Here is the letter l. Write it six times on this line, the way you usually "
            "write. Lift your pen after each one.”",
            "“On the next line, write six more, as fast as you can.”",
            "“Here are l and e, joined together. Write them six times, the way you "
            "usually write. Lift your pen after each pair.”",
            "“On the last line, write six more, as fast as you can.”",
        ),
    ),
    (
        "While the child writes",
        (
            "The child starts to the right of the printed letter and does not trace it.",
            "Each l stands alone and has a loop. In le, the l joins the e without a lift.",
            "Say no more about speed, and nothing about size, spacing or neatness: these are "
            "measured.",
            "Let a poor letter stand, with no crossing out. A row may have a letter more or fewer.",
            "If the child traces, prints or joins a whole row, explain again and start a new "
            "sheet and recording.",
        ),
    ),
    ("Afterwards", ("Stop the recording, and save it as one file under the child’s code.",)),
)

SHEET = Sheet("Handwriting", (_TEMPLATE,), _INSTRUCTIONS)
