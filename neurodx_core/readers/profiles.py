"""Devices saved under a name, in the user's data folder."""

import json
import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from neurodx_core.errors import NeuroDxError
from neurodx_core.locations import in_demo, user_screeners
from neurodx_core.readers.device import Device
from neurodx_core.readers.tables import quote, same_header

FORMAT = 1
LONGEST_NAME = 40
MAX_BYTES = 1_000_000
_NAME = re.compile(rf"\w[\w .,()+'-]{{0,{LONGEST_NAME - 1}}}")
_PREFIX = "device-"
"""Windows reserves some bare names, such as con."""


class Profile(NamedTuple):
    name: str
    device: Device | None
    problem: str = ""
    """Why there is no device."""

    def named(self, name: str) -> bool:
        return _tidy(name).lower() == self.name.lower()

    def fits(self, header: Sequence[str]) -> bool:
        """Whether it has answers about a table with this header."""
        layouts = self.device.layouts if self.device and header else ()
        return any(same_header(each.header, header) for each in layouts)


def save_device(name: str, device: Device) -> None:
    """Replaces a profile of that name, whatever its letter case."""
    path = _path(name)
    draft = path.with_name(f".{secrets.token_hex(4)}.part")
    content = {"format": FORMAT, "name": _tidy(name), "device": device.to_dict()}
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(json.dumps(content, indent=2), "utf-8")
        draft.replace(path)
    except OSError as error:
        raise NeuroDxError(
            f"The device profile cannot be saved in {path.parent}: {error.strerror}."
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def load_device(name: str) -> Device:
    """The device profile of this name."""
    profile = _read(_existing(name))
    if profile.device is None:
        raise NeuroDxError(profile.problem)
    return profile.device


def delete_device(name: str) -> None:
    try:
        _existing(name).unlink()
    except OSError as error:
        raise NeuroDxError(f"{quote(name)} cannot be deleted: {error.strerror}.") from None


def profiles(header: Sequence[str] = ()) -> list[Profile]:
    """All of them by name, with those that fit this header first."""
    if in_demo():
        return []
    found = map(_read, sorted(_folder().glob(f"{_PREFIX}*.json")))
    return sorted(found, key=lambda profile: not profile.fits(header))


def _folder() -> Path:
    return user_screeners().with_name("devices")


def _tidy(name: str) -> str:
    return " ".join(normalize("NFC", name).split())


def _path(name: str) -> Path:
    if not _NAME.fullmatch(_tidy(name)):
        raise NeuroDxError(
            f"{quote(name)} cannot name a device profile. Use up to {LONGEST_NAME} letters, "
            "digits, spaces and hyphens."
        )
    return _folder() / f"{_PREFIX}{_tidy(name).lower()}.json"


def _existing(name: str) -> Path:
    if not (path := _path(name)).exists():
        names = ", ".join(each.name for each in profiles())
        remedy = f"Choose one of: {names}" if names else "Save one first"
        raise NeuroDxError(f"There is no device profile {quote(name)}. {remedy}.")
    return path


def _read(path: Path) -> Profile:
    name = path.stem.removeprefix(_PREFIX)
    fault = "is damaged. Delete it, and save it again"
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError, NeuroDxError):
        with path.open("rb") as stream:
            content = json.loads(stream.read(MAX_BYTES))
        if content["format"] == FORMAT:
            own = content["name"] if _path(content["name"]) == path else name
            return Profile(own, Device.from_dict(content["device"]))
        if content["format"] > FORMAT:
            fault = "was saved by a newer NeuroDx. Update NeuroDx, or save it again"
    return Profile(name, None, f"The device profile {quote(name)} {fault}.")
