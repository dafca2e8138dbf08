"""Run NeuroDx from a checkout, setting up .venv first where that is needed.

python3 run.py [ARGUMENT...]         the neurodx command; with no argument, the dashboard
python3 run.py test [ARGUMENT...]    the tests; arguments go to pytest
python3 run.py check                 style, types and import layers
"""

from __future__ import annotations  # An old Python must get as far as the message about it.

import hashlib
import os
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
CHECKS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports", "--no-logo"])
PARALLEL = ("--numprocesses=2", "--dist=loadfile")
NO_VENV = (
    "Python could not make the virtual environment. On Debian or Ubuntu, install its venv module "
    "with 'sudo apt install python3-venv'. Then delete the .venv folder, and run this again."
)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            "NeuroDx needs Python {}.{} or newer, and this is {}.{}. Install a newer one, and run "
            "this with it.".format(*OLDEST_PYTHON, *sys.version_info[:2])
        )
    task = arguments[0] if arguments else None
    set_up(dev=task in ("test", "check"))
    if task == "check":
        failed = [subprocess.call([SCRIPTS / tool, *rest], cwd=ROOT) for tool, *rest in CHECKS]
        return int(any(failed))
    if task == "test":
        os.chdir(ROOT)
        return hand_over(["-m", "pytest", *PARALLEL, *arguments[1:]])
    return hand_over(["-P", "-m", "neurodx_core", *arguments])


def set_up(*, dev: bool) -> None:
    """Install NeuroDx into .venv, unless these very requirements are installed already."""
    listed = [(ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml")]
    fingerprint = hashlib.sha256(b"".join([os.fsencode(ROOT), *listed])).hexdigest()
    stamp = VENV / "neurodx-installed.txt"
    installed = stamp.read_text().split() if stamp.is_file() and PYTHON.exists() else []
    if fingerprint in installed and ("dev" in installed or not dev):
        return
    print("Setting up .venv. The first time takes a few minutes.", file=sys.stderr)
    if not PYTHON.exists() and not succeeds(sys.executable, "-m", "venv", VENV):
        sys.exit(NO_VENV)
    # An environment that uv made has no pip.
    if not any(SCRIPTS.glob("pip*")) and not succeeds(PYTHON, "-m", "ensurepip"):
        sys.exit(NO_VENV)
    pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable"]
    if not succeeds(PYTHON, *pip, ".[dev]" if dev else "."):
        sys.exit(
            "The packages could not be installed; the cause is above. Check the connection and "
            "run this again. If it fails again, delete the .venv folder first."
        )
    # As pip does for the other packages. Where Python may not write bytecode, each start gains.
    succeeds(PYTHON, "-m", "compileall", "-q", "neurodx_core", "pages")
    stamp.write_text(f"{fingerprint} dev" if dev else fingerprint)


def succeeds(*command: str | Path) -> bool:
    """Run a step of the set-up, keeping standard output free for results."""
    return subprocess.call(command, cwd=ROOT, stdout=sys.stderr) == 0


def hand_over(arguments: list[str]) -> int:
    """Become the environment's Python, so that stopping this process stops that one."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
