"""Whose file is whose. A file that could be two children's goes to neither."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import PureWindowsPath

from neurodx_core.classroom.naming import Register, stem
from neurodx_core.classroom.uploads import Upload
from neurodx_core.readers.rosters import Pupil, Roster
from neurodx_core.readers.tables import quote

_OTHER_FOLDER = (
    " One has that name, but not that folder. Give the folders in a zip, or take them out of the "
    "roster."
)


class Standing(StrEnum):
    READY = "Ready"
    NO_CONSENT = "No consent"
    NO_FILE = "No recording"
    FAULTY_ROW = "Check the roster"


@dataclass(frozen=True)
class Seat:
    """A child and their files."""

    pupil: Pupil
    uploads: tuple[Upload, ...]
    standing: Standing
    reason: str = ""
    """Why the child is not ready."""


@dataclass(frozen=True)
class Stray:
    """A file that is nobody's."""

    upload: Upload
    reason: str


@dataclass(frozen=True, eq=False)
class Matching:
    seats: tuple[Seat, ...]
    """In the roster's order."""
    strays: tuple[Stray, ...]

    @property
    def ready(self) -> list[Seat]:
        return [each for each in self.seats if each.standing == Standing.READY]


def match(
    roster: Roster,
    uploads: Sequence[Upload],
    *,
    all_consent: bool = False,
    assigned: Mapping[Upload, str] | None = None,
) -> Matching:
    """By `assigned` codes, else by the roster's column of files, else by the names of the files.

    `all_consent` is the user's word for a roster that states no consent. No file is opened.
    """
    uploads = [each for each in uploads if each.path.name != roster.name]
    listed, faults = _listed(roster.pupils, uploads)
    named = Register(roster.pupils).named_in([each.path for each in uploads])
    by_code = {each.code: each for each in roster.pupils}
    owned: defaultdict[Pupil, list[Upload]] = defaultdict(list)
    strays = []
    for upload, by_name in zip(uploads, named, strict=True):
        chosen = by_code.get((assigned or {}).get(upload, ""))
        claims = {chosen} if chosen else listed.get(upload)
        fitting = sorted(claims or by_name, key=lambda pupil: pupil.line)
        if len(fitting) == 1 and (claims or not fitting[0].files or fitting[0].consent is False):
            owned[fitting[0]].append(upload)
        else:
            strays.append(Stray(upload, _why_stray(fitting)))
    mended = {by_code.get(code) for code in (assigned or {}).values()}
    seats = tuple(
        _seat(each, tuple(owned[each]), all_consent, None if each in mended else faults.get(each))
        for each in roster.pupils
    )
    return Matching(seats, tuple(strays))


def _listed(
    pupils: Sequence[Pupil], uploads: Sequence[Upload]
) -> tuple[dict[Upload, set[Pupil]], dict[Pupil, str]]:
    """Whom the roster gives each file to, and why a child lacks a file that it names."""
    places: defaultdict[tuple[str, ...], defaultdict[object, list[Upload]]]
    places = defaultdict(lambda: defaultdict(list))
    for upload in uploads if any(each.files for each in pupils) else ():
        for spelling, place in _spellings(upload):
            places[spelling][place].append(upload)
    claims: defaultdict[Upload, set[Pupil]] = defaultdict(set)
    named, faults = [], {}
    for pupil in pupils:
        for cell in pupil.files:
            parts = _folded(PureWindowsPath(cell).parts)
            found = places.get(parts) or (PureWindowsPath(cell).anchor and places.get(parts[-1:]))
            if found and len(found) == 1:
                for upload in next(iter(found.values())):
                    claims[upload].add(pupil)
                    named.append((pupil, cell, upload))
            else:
                fault = "fits several files" if found else "is not among the files"
                elsewhere = not found and parts[-1:] in places
                faults[pupil] = f"{quote(cell)} {fault}." + _OTHER_FOLDER * elsewhere
    for pupil, cell, upload in named:
        if len(claims[upload]) > 1:
            faults[pupil] = f"The roster gives {quote(cell)} to another child too."
    return claims, faults


def _spellings(upload: Upload) -> Iterator[tuple[tuple[str, ...], object]]:
    """The ways to name a file or a folder above it, each with the thing that it then names."""
    parts = _folded(upload.path.parts)
    for end in range(1, len(parts) + 1):
        place = upload if end == len(parts) else parts[:end]
        name = parts[end - 1]
        for start in range(end):
            for last in {name, name.removesuffix(".gz"), stem(name)} if place is upload else {name}:
                yield (*parts[start : end - 1], last), place


def _folded(parts: Sequence[str]) -> tuple[str, ...]:
    return tuple(unicodedata.normalize("NFC", each).casefold() for each in parts)


def _why_stray(fitting: Sequence[Pupil]) -> str:
    if len(fitting) > 1:
        return f"It fits more than one child: {', '.join(each.label for each in fitting[:4])}."
    if fitting:
        return f"The roster names other files for {fitting[0].label}."
    return "No child's code or name is in its name."


def _seat(pupil: Pupil, uploads: tuple[Upload, ...], all_consent: bool, fault: str | None) -> Seat:
    if not (all_consent if pupil.consent is None else pupil.consent):
        said = f"The roster says {quote(pupil.consent_cell)}. Only a yes counts."
        unsaid = "Consent is not confirmed." if pupil.consent is None else "Consent is left blank."
        return Seat(pupil, (), Standing.NO_CONSENT, said if pupil.consent_cell else unsaid)
    if pupil.problem:
        return Seat(pupil, uploads, Standing.FAULTY_ROW, f"Line {pupil.line}: {pupil.problem}")
    if fault or not uploads:
        return Seat(pupil, uploads, Standing.NO_FILE, fault or "No file has this code or name.")
    return Seat(pupil, uploads, Standing.READY)
