"""Catch, before any training, the columns of a table that are no measures."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from neurodx_core.errors import NeuroDxError
from neurodx_core.learning.dataset import Dataset
from neurodx_core.learning.performance import auc
from neurodx_core.learning.report import Finding
from neurodx_core.readers.cohort_sources import PLACES
from neurodx_core.readers.tables import key, quote
from neurodx_core.recordings import BoolArray, FloatArray

_IDENTIFIER = re.compile(
    r"((child|subject|participant|patient|pupil|student|user|record|row|case)"
    r"(id|no|nr|num|number|code)?|id|index|idx|no|nr|number|unnamed)\d*"
)
_FEW_VALUES = 5
_COPY_AUC, _PERFECT_AUC = 0.97, 0.999
_REMEDY = " If it is a true measure, name it as a column to keep."
_TEXT, _CONSTANT = "holds text", "is empty or never varies"


def faults(
    data: Dataset, given: Iterable[str], text: Iterable[str], keep: Iterable[str]
) -> dict[str, str]:
    """By name, why a table's measures or its columns of text must not be trained on."""
    kept, known = {key(name): name for name in keep}, set(map(key, given))
    if unknown := kept.keys() - known:
        raise NeuroDxError(f"There is no column of numbers {quote(kept[min(unknown)])} to keep.")
    found = dict.fromkeys(text, _TEXT)
    for name, values in zip(data.names, data.values.T, strict=True):
        if key(name) in known - kept.keys() and (fault := _fault(name, values, data.affected)):
            found[name] = fault
    return found


def findings(found: dict[str, str]) -> Iterator[Finding]:
    for fault in dict.fromkeys(found.values()):
        names = some(name for name in found if found[name] == fault)
        remedy = "" if fault in (_TEXT, _CONSTANT) else _REMEDY
        message = f"A column that {fault} is left out: {names}.{remedy}"
        yield Finding(subject="column", confound=False, message=message)


def some(names: Iterable[str], most: int = 12) -> str:
    """The first and last few, since a label tends to stand at one end."""
    every = [quote(name) for name in names]
    return ", ".join(every if len(every) <= most else [*every[: most - 3], "…", *every[-3:]])


def _fault(name: str, values: FloatArray, affected: BoolArray) -> str | None:
    present = np.isfinite(values)
    known, distinct = values[present], np.unique(values[present])
    if _parts(present.astype(np.float64), affected) >= _COPY_AUC:
        return "is filled in for one group only"
    if distinct.size < 2:
        return _CONSTANT
    if np.all(distinct % 1 == 0):
        if key(name) in PLACES:
            return "says where the child was tested"
        steps = np.diff(known)
        in_order = max(np.mean(steps > 0), np.mean(steps < 0)) > 0.95
        counts = distinct.size == known.size and (in_order or np.ptp(known) < 1.2 * known.size)
        if counts or _IDENTIFIER.fullmatch(key(name)) or re.search(r"([\W_]id|ID)\d*$", name):
            return "looks like a numbering of the children"
    if _parts(values, affected) >= (_COPY_AUC if distinct.size <= _FEW_VALUES else _PERFECT_AUC):
        return "copies the label, or parts the groups perfectly,"
    return None


def _parts(values: FloatArray, affected: BoolArray) -> float:
    return abs(auc(values, affected) - 0.5) + 0.5
