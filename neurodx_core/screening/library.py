"""Screeners on disk: those that are shipped, the user's own, and any folder."""

import re
import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp

from neurodx_core.errors import NeuroDxError
from neurodx_core.locations import MODELS, in_demo, is_reserved, of_another_team, user_screeners
from neurodx_core.protocols import PROTOCOLS, Protocol
from neurodx_core.protocols.game.analysis import game_protocol
from neurodx_core.readers import File, load, unpack
from neurodx_core.screening import packing
from neurodx_core.screening.description import Description
from neurodx_core.screening.screener import Screener, protocol_of

_LONGEST_NAME = 40


def screener_folders() -> dict[str, Path]:
    """By name: the shipped screeners, those of pen tasks first, and then the user's own."""
    shipped, own = _folders_in(MODELS), [] if in_demo() else _folders_in(user_screeners())
    place = {name: n for n, name in enumerate(PROTOCOLS)}
    shipped.sort(key=lambda folder: place.get(folder.name, len(place)))
    folders = {each.name: each for each in shipped}
    return folders | {each.name: each for each in own if each.name not in folders}


def find_screener(name_or_folder: str | Path) -> Path:
    """The folder or exported zip of that name. A shipped screener's name always means that one."""
    folders, path = screener_folders(), Path(name_or_folder)
    named = folders.get(name_or_folder.lower()) if isinstance(name_or_folder, str) else None
    if named and named.parent == MODELS:
        return named
    if not of_another_team(path) and ((path / packing.DESCRIPTION).is_file() or path.is_file()):
        return path
    if named:
        return named
    raise NeuroDxError(
        f"There is no screener '{name_or_folder}'. "
        f"Give a screener's folder, or one of: {', '.join(folders)}."
    )


def load_screener(name_or_folder: str | Path | Screener) -> Screener:
    """Open a screener by its name or its folder. One that is open already is returned as it is."""
    if isinstance(name_or_folder, Screener):
        return name_or_folder
    path = find_screener(name_or_folder)
    if path.is_file():
        return read_export(load(path))
    return packing.unpack_screener(_files(path), path.name)


def load_protocol(name_or_path: str) -> Protocol:
    """By its name, from a screener that uses it, or from a game's definition in a JSON file."""
    if name_or_path.lower() in PROTOCOLS:
        return PROTOCOLS[name_or_path.lower()]
    if name_or_path.lower().endswith(".json"):
        return game_protocol(packing.unpack_game(load(name_or_path)))
    try:
        place = find_screener(name_or_path)
    except NeuroDxError:
        known = dict.fromkeys([*PROTOCOLS, *screener_folders()])
        raise NeuroDxError(
            f"'{name_or_path}' is not a protocol. Give a game's JSON file, or choose from: "
            f"{', '.join(known)}."
        ) from None
    return protocol_of(load_description(place)) if place.is_dir() else load_screener(place).protocol


def load_description(folder: Path) -> Description:
    """What a folder's screener.json declares, even before the rest is fitted."""
    return packing.unpack_description(_files(folder), folder.name)


def read_export(file: File) -> Screener:
    """An exported screener. It may come from anywhere, so its norms do not count as local."""
    files = {each.name: each.data for each in unpack(file)}
    if packing.DESCRIPTION not in files or len(files) == 1:
        raise NeuroDxError(f"{file.name} is no NeuroDx screener. Give a zip that NeuroDx exported.")
    screener = packing.unpack_screener(files, file.name)
    return replace(screener, about=screener.about.model_copy(update={"local": False}))


def check_free(folder: Path) -> None:
    """Refuse, before any long work, a place that `save_screener` would refuse."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise NeuroDxError(f"{folder} already exists. Choose a new or empty folder.")


def save_screener(screener: Screener, folder: str | Path) -> None:
    """Write a screener into a new or empty folder, whole or not at all."""
    folder, draft = Path(folder).resolve(), None
    try:
        check_free(folder)
        folder.parent.mkdir(parents=True, exist_ok=True)
        draft = Path(mkdtemp(prefix=".", dir=folder.parent))
        write_files(screener, draft)
        with suppress(FileNotFoundError):
            folder.rmdir()
        draft.rename(folder)
    except OSError as error:
        raise NeuroDxError(f"{folder} cannot be written: {error.strerror}.") from None
    finally:
        if draft:
            shutil.rmtree(draft, ignore_errors=True)


def write_files(screener: Screener, folder: Path) -> None:
    for name, data in packing.pack(screener).items():
        (folder / name).write_bytes(data)


def install(screener: Screener) -> str:
    """Add a screener to the user's own, which every interface then offers. Returns its name."""
    stem, taken = name_for(screener.about.title), screener_folders()
    names = (stem if n == 1 else f"{stem}-{n}" for n in range(1, len(taken) + 2))
    name = next(each for each in names if each not in taken)
    title = screener.about.title + f" ({name.rpartition('-')[2]})" * (name != stem)
    about = screener.about.model_copy(update={"name": name, "title": title})
    save_screener(replace(screener, about=about), user_screeners() / name)
    return name


def uninstall(name: str) -> None:
    """Delete one of the user's own screeners."""
    if not is_own(name):
        raise NeuroDxError(f"'{name}' is not one of your own screeners.")
    shutil.rmtree(user_screeners() / name)


def is_own(name: str) -> bool:
    return not in_demo() and screener_folders().get(name) == user_screeners() / name


def name_for(title: str) -> str:
    """A name that is safe as a folder and on a command line.

    >>> name_for("../Our clinic: 2nd try"), name_for("???")
    ('our-clinic-2nd-try', 'screener')
    """
    name = "-".join(re.findall(r"[^\W_]+", title.lower()))[:_LONGEST_NAME].strip("-")
    return name if name and not is_reserved(name) else "screener"


def _folders_in(root: Path) -> list[Path]:
    return sorted(path.parent for path in root.glob(f"[!.]*/{packing.DESCRIPTION}"))


def _files(folder: Path) -> dict[str, bytes]:
    return {name: load(folder / name).data for name in packing.FILES if (folder / name).is_file()}
