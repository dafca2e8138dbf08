"""What each step of the tour says."""

from typing import NamedTuple


class Step(NamedTuple):
    title: str
    idea: str
    hint: str
    """For the presenter."""


STEPS = (
    Step(
        "Two children, one task",
        "Paper shows what a child wrote. A pen tablet also sees how: every pause and every hurry.",
        "Ask which child is working harder, and how anyone could tell from the paper alone.",
    ),
    Step(
        "What changes the result?",
        "Move a slider. The page is written again, and compared with children of the same age.",
        "Change the age first: being younger is no sign of trouble. Then slow down and add pauses.",
    ),
    Step(
        "Your turn",
        "Who would like to try? This is no test: nobody is judged, and nothing is kept.",
        "Invite an adult first. Ask for a slow go and then a quick one, and compare the two.",
    ),
    Step(
        "Screening 100 children",
        "A flag means “take a closer look”. It is never a diagnosis, and often a false alarm.",
        "Count the flags, then the stars among them. Then try children referred over a worry.",
    ),
    Step(
        "A screening day",
        "A few minutes with each child give a short list of who needs a closer look.",
        "Point out that a child without consent is left out. End by asking who would follow up.",
    ),
)
PLAYING_HINT = "Invite an adult first. Ask the room which is harder: being quick, or holding back."
GAZE_HINT = "Press Replay to follow the eyes. This game and its figures are a simulation only."


def step_numbered(number: str | None) -> int:
    """The index of the step that an address names, or else of the first.

    >>> [step_numbered(each) for each in ("3", "9", "x", None)]
    [2, 0, 0, 0]
    """
    return next((n for n in range(len(STEPS)) if number == str(n + 1)), 0)
