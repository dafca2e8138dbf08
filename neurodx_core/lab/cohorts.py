"""A cohort, read and measured."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from neurodx_core.children import Sex
from neurodx_core.errors import NeuroDxError
from neurodx_core.lab import columns
from neurodx_core.lab.enrolling import enrol
from neurodx_core.lab.measuring import Measured
from neurodx_core.lab.progress import Progress, silently
from neurodx_core.lab.recognising import recognise_protocol, recognise_wide_table
from neurodx_core.lab.signals import usable_signals
from neurodx_core.lab.visits import first_visits, retested
from neurodx_core.learning.dataset import Dataset, LetterTable
from neurodx_core.learning.report import Finding
from neurodx_core.measures import Concern
from neurodx_core.norms.retests import Pairs
from neurodx_core.protocols import PROTOCOLS, Protocol, table
from neurodx_core.readers import AS_STATED, Device
from neurodx_core.readers.cohort_sources import CohortSource
from neurodx_core.readers.cohorts import CohortTable, open_cohort
from neurodx_core.readers.tables import key, quote
from neurodx_core.screening.description import Signs
from neurodx_core.screening.library import load_protocol, load_screener
from neurodx_core.simulate import SimulatedChild, simulate_cohort, write_cohort

MAX_CHILDREN = 50_000
_SIGNS = {Concern.HIGH: 1, Concern.LOW: -1, Concern.EITHER: 0}
_DATA, _LOST = "(data|samples?|signal|gaze|track(ing)?)", "(lost|loss|missing|dropouts?|invalid)"
_LOSS = re.compile(f".*{_DATA}{_LOST}.*|.*{_LOST}{_DATA}.*|{_LOST}(share|pct|percent|rate)?")


@dataclass(frozen=True, eq=False)
class Cohort:
    """Children with their measures, ready to compare, train or adapt on."""

    name: str
    protocol: Protocol
    data: Dataset
    """With every measure. Without a label column, every child counts as typical."""
    inputs: tuple[str, ...]
    """The measures that a model may use."""
    labelled: bool
    simulated: bool
    signs: Signs
    """What most of the files show of their setup."""
    left_out: dict[str, str]
    """The reason, by the child's code."""
    findings: tuple[Finding, ...]
    retested: Pairs
    """Typical children who were assessed again. `data` has each child's first visit only."""

    def of_sex(self, sex: Sex | None) -> "Cohort":
        """Its boys or its girls. With None, all its children."""
        if sex is None:
            return self
        return replace(self, data=self.data.of_children(self.data.sex == sex))


def as_cohort(given: Cohort | CohortSource, **reading: Any) -> Cohort:
    """A cohort as it is, or a table loaded."""
    return given if isinstance(given, Cohort) else load_cohort(given, **reading)


def load_cohort(
    source: CohortSource,
    *,
    protocol: str | Protocol | None = None,
    label: str = "label",
    positive: str | None = None,
    child: str | None = None,
    batch: str | None = None,
    ignore: Iterable[str] = (),
    keep: Iterable[str] = (),
    signal: str | None = None,
    device: Device = AS_STATED,
    devices: Mapping[str, Device] | None = None,
    need_labels: bool = True,
    progress: Progress = silently,
) -> Cohort:
    """Read a cohort and measure its children. One who cannot be used is left out, with the reason.

    Args:
        source: A table of files or of measures, or a zip of a table with its files.
        protocol: The task: a name, a screener or a game's JSON file. By default it is recognised.
        label: The column that says who is affected.
        positive: The label of affected children, if it is not 1, yes or the like.
        child: The column of the children's codes, if it has an unusual header.
        batch: The column of batches. By default it is `batch`, or else a site or school.
        ignore: Columns to leave out.
        keep: Columns to use although they look like identifiers or copies of the label.
        signal: "game", "gaze" or "heart", to use that signal alone and the children who have it.
        device: What the files do not state, such as a tablet's scale.
        devices: By the name of a visit, the settings to use in place of `device`.
        need_labels: False accepts a table without labels, as of typical children.
        progress: Told of each child measured.
    """
    roles = {"label": label, "child": child, "batch": batch}
    stated = {column: header for column, header in roles.items() if header}
    listed = open_cohort(
        source, stated, positive=positive, ignore=list(ignore), day_first=device.day_first
    )
    if devices:
        own = [replace(each, device=devices.get(each.visit)) for each in listed.members]
        listed = replace(listed, members=own)
    listed, seconds = first_visits(listed)
    labelled = "label" in listed.known
    if "label" in listed.unread:
        raise listed.unread["label"]
    if not labelled and (need_labels or not listed.members):
        raise NeuroDxError(
            f"{listed.name} has no label column {quote(label)}. Say which column tells affected "
            f"from typical children. It has: {columns.some(listed.header)}."
        )
    if len(listed.members) > MAX_CHILDREN:
        raise NeuroDxError(f"{listed.name} has over {MAX_CHILDREN:,} children, the limit.")
    task = _protocol(listed, protocol, device)
    children, left_out = enrol(listed, task, device, progress)
    data = _dataset(task, children)

    given = listed.measures
    faults = columns.faults(data, given.names, given.text, keep) if given else {}
    taken = [np.isfinite(column).any() for column in data.values.T]
    inputs = [
        each.name
        for each, any_value in zip(task.measures, taken, strict=True)
        if any_value and not each.unranked and each.name not in faults
    ]
    findings = list(columns.findings(faults))
    data, inputs, scarce = usable_signals(data, inputs, signal, labelled and need_labels)
    findings += scarce
    if not inputs:
        causes = " ".join(each.message for each in findings)
        raise NeuroDxError(f"{listed.name} has no measure that a model may use. {causes}")
    if data.letters:
        data = replace(data, letters=_usable(data.letters, inputs if given else None))
    if given and task.game and not protocol:
        findings.insert(0, _scored_as_a_game(task))
    findings += _remarks(listed, retests=len(seconds), left_out=len(left_out))
    if 0 < (coarse := sum(each.signs.coarse_pen for each in children)) < len(children):
        findings.append(_partly_coarse(coarse, len(children)))
    with_gaze = [each for each in children if each.signs.gaze]
    return Cohort(
        name=listed.name,
        protocol=task,
        data=data,
        inputs=tuple(inputs),
        labelled=labelled,
        simulated=any(each.simulated for each in children),
        signs=Counter(each.signs for each in with_gaze or children).most_common(1)[0][0],
        left_out=left_out,
        findings=tuple(findings),
        retested=retested(children, seconds, task, device),
    )


def simulated_cohort(
    protocol: str | Protocol,
    children: int = 80,
    *,
    ages: tuple[float, float] | None = None,
    seed: int = 0,
    progress: Progress = silently,
) -> Cohort:
    """Simulated children, half of them affected, by default of the shipped screener's ages."""
    protocol = load_protocol(protocol) if isinstance(protocol, str) else protocol
    ages = ages or load_screener(protocol.name).about.ages_years
    made = simulate_cohort(protocol, children, ages=ages, seed=seed)
    with TemporaryDirectory() as folder:
        counted = _counted(made, children, progress)
        cohort = load_cohort(write_cohort(counted, folder), protocol=protocol, progress=progress)
    return replace(cohort, name=f"Simulated {protocol.name}")


def _scored_as_a_game(task: Protocol) -> Finding:
    message = (
        f"The columns are those of {task.name}, and are scored as that game. To take them as they "
        "are, give the protocol 'table'."
    )
    return Finding(subject="column", confound=False, message=message)


def _partly_coarse(coarse: int, children: int) -> Finding:
    message = (
        f"{coarse:,} of {children:,} children have pen files with few samples a "
        "second or large steps, which moves their measures. Adapting takes only the commoner "
        "kind of file. To compare or train, keep to one kind."
    )
    return Finding(subject="children", confound=False, message=message)


def _remarks(listed: CohortTable, *, retests: int, left_out: int) -> Iterator[Finding]:
    if "sex" in listed.unread:
        message = f"Sex is taken as unknown. {listed.unread['sex']}"
        yield Finding(subject="column", confound=False, message=message)
    if retests:
        message = (
            f"{retests} children have several visits. Models and norms take the first, and the "
            "second shows how far a measure moves on a retest."
        )
        yield Finding(subject="children", confound=False, message=message)
    if left_out:
        message = f"{left_out:,} of {len(listed.members):,} children could not be used."
        yield Finding(subject="children", confound=False, message=message)


def _counted(
    made: Iterable[SimulatedChild], total: int, progress: Progress
) -> Iterator[SimulatedChild]:
    for n, child in enumerate(made):
        progress("Simulating children", n, total)
        yield child


def _protocol(listed: CohortTable, stated: str | Protocol | None, device: Device) -> Protocol:
    if isinstance(stated, Protocol):
        return stated
    if stated and stated != table.NAME:
        return load_protocol(stated)
    members = [each for each in listed.members if not each.problem] or listed.members
    if listed.measures:
        game = None if stated else recognise_wide_table(members)
        return game or table.table_protocol(listed.measures.names)
    return recognise_protocol(members, device)


def _dataset(protocol: Protocol, children: list[Measured]) -> Dataset:
    members = [each.member for each in children]
    names, values = (
        tuple(each.name for each in protocol.measures),
        np.array([c.values for c in children]),
    )
    told = [n for n, name in enumerate(names) if _LOSS.fullmatch(key(name))]
    letters = None
    counts = [len(next(iter(each.letters.values()), ())) for each in children]
    if min(counts) and max(counts) > 1:
        tables = [np.column_stack(list(each.letters.values())) for each in children]
        owner = np.repeat(np.arange(len(tables)), counts)
        letters = LetterTable(tuple(children[0].letters), np.vstack(tables), owner)
    return Dataset(
        names,
        values,
        age_years=np.array([each.age_years or np.nan for each in members]),
        affected=np.array([bool(each.label) for each in members]),
        sex=np.array([each.sex or "" for each in members]),
        batch=np.array([each.batch or "" for each in members]),
        signs={each.name: _SIGNS[each.concern] for each in protocol.measures},
        loss=np.column_stack([np.round([each.rate_hz for each in children]), values[:, told]]),
        letters=letters,
        signals={each.name: each.signal for each in protocol.measures},
        coarse_pen=np.array([each.signs.coarse_pen for each in children]),
    )


def _usable(letters: LetterTable, names: list[str] | None) -> LetterTable:
    """Of a table's columns, those that a model may use. Of recordings, those that carry over."""
    barred = {each.name for each in PROTOCOLS["cursive-l"].measures if each.unranked}
    chosen = [
        n
        for n, name in enumerate(letters.names)
        if (name in names if names else name not in barred)
    ]
    return replace(
        letters, names=tuple(letters.names[n] for n in chosen), values=letters.values[:, chosen]
    )
