"""What taking gaze and heart rate within a game's activities has in common."""

from dataclasses import dataclass, field

from neurodx_core.game.definition import measure_name
from neurodx_core.protocols.protocol import Check
from neurodx_core.recordings import Signal
from neurodx_core.summaries import defined

LEAST_COVERED = 0.6
"""The share of an area's or an activity's time that needs usable data."""
_LEAST_MEASURED = 0.5

Trio = tuple[float, float, float] | None
"""The three measures of an area or of the heart in one stretch; None if it is barely covered."""


@dataclass(frozen=True)
class Taken:
    """What one signal gave. It has no values if a check failed."""

    values: dict[str, float] = field(default_factory=dict)
    checks: tuple[Check, ...] = ()
    assumptions: tuple[str, ...] = ()


def scheduled_start(sample: str, offset_s: float) -> str:
    when = f"{abs(offset_s):g} s {'before' if offset_s > 0 else 'after'}" if offset_s else "at"
    return f"the game began {when} the first {sample} and kept its fixed pace"


def taken_from(
    signal: Signal,
    kinds: tuple[str, ...],
    parts: dict[str, list[Trio]],
    values: dict[str, float],
    checks: list[Check],
    assumptions: list[str],
) -> Taken:
    """What was played more than once gives the mean of its stretches."""
    covered = {name: trios for name, each in parts.items() if (trios := [t for t in each if t])}
    if parts:
        checks.append(_check_covered(signal, len(covered), len(parts)))
    for name, trios in covered.items():
        for kind, column in zip(kinds, zip(*trios, strict=True), strict=True):
            if (known := defined(column)).size:
                values[measure_name(name, kind)] = float(known.mean())
    return Taken(values if passed(checks) else {}, tuple(checks), tuple(assumptions))


def passed(checks: list[Check]) -> bool:
    return all(each.passed for each in checks)


def _check_covered(signal: Signal, covered: int, whole: int) -> Check:
    what, parts = ("gaze", "areas") if signal == "gaze" else ("heart rate", "activities")
    return Check(
        f"Coverage of the {what}",
        covered >= _LEAST_MEASURED * whole,
        f"The {what} covers {covered} of the {whole} {parts} that it is measured in; at least "
        "half are needed.",
        f"Check the {signal} offset, or record through the whole game.",
        about_device=True,
        signal=signal,
    )
