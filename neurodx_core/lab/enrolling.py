"""Decide which children of a cohort can be used, and why the others cannot."""

from collections import Counter

import numpy as np

from neurodx_core.errors import NeuroDxError
from neurodx_core.lab.measuring import Measured, measure
from neurodx_core.lab.progress import Progress
from neurodx_core.protocols import Protocol
from neurodx_core.readers import Device
from neurodx_core.readers.cohorts import CohortTable
from neurodx_core.screening.withholding import presumed_setup

_MOST_LEFT_OUT = 0.5
_ENOUGH_TO_TELL_APART = 5
_FAR_YEARS = 5.0


def enrol(
    listed: CohortTable, protocol: Protocol, device: Device, progress: Progress
) -> tuple[list[Measured], dict[str, str]]:
    """The children, measured, and by code the reason for leaving each other one out."""
    children, left_out = [], {}
    seen: dict[bytes, str] = {}
    youngest, oldest = _plausible_ages(listed)
    for n, member in enumerate(listed.members):
        progress("Measuring children", n, len(listed.members))
        try:
            child = measure(protocol, member, device)
        except NeuroDxError as error:
            left_out[member.code] = str(error)
            continue
        distinct = np.unique(child.values[np.isfinite(child.values)]).size
        # A child who is listed twice would be on both sides of a split.
        twin = seen.setdefault(child.values.tobytes(), member.code)
        if member.label is None and "label" in listed.known:
            left_out[member.code] = "The label is missing."
        elif not distinct:
            left_out[member.code] = f"No measure of {protocol.name} is given."
        elif twin != member.code and distinct >= _ENOUGH_TO_TELL_APART:
            left_out[member.code] = f"Every measure is the same as that of {twin}."
        elif member.age_years and not youngest <= member.age_years <= oldest:
            left_out[member.code] = f"The age, {member.age_years:g}, is far from all the others."
        else:
            children.append(child)
    left_out |= _of_other_setups(children, pen="pen" in protocol.signals)
    children = [each for each in children if each.member.code not in left_out]
    if len(left_out) > _MOST_LEFT_OUT * len(listed.members):
        code, reason = next(iter(left_out.items()))
        raise NeuroDxError(
            f"{len(left_out)} of the {len(listed.members)} children of {listed.name} cannot be "
            f"used. For example, {code}: {reason}"
        )
    return children, left_out


def _of_other_setups(children: list[Measured], *, pen: bool) -> dict[str, str]:
    """Norms hold for one setup, so only the commonest stays."""
    setups = {
        each.member.code: presumed_setup(each.signs.recorded_with, pen=pen) or "device not stated"
        for each in children
    }
    counts = Counter(setups.values())
    usual = max(counts, key=counts.__getitem__, default=None)
    return {
        code: f"Recorded with a {setup}, and most of the others with a {usual}."
        for code, setup in setups.items()
        if setup != usual
    }


def _plausible_ages(listed: CohortTable) -> tuple[float, float]:
    """Beyond these, an age is taken for a slip such as 95 for 9.5."""
    ages = [each.age_years for each in listed.members if each.age_years] or [0.0]
    low, high = np.quantile(ages, (0.1, 0.9))
    reach = max(high - low, _FAR_YEARS)
    return low - reach, high + reach
