"""Run a line of shell from the docs. development.md lists those that are only checked."""

import argparse
import http.client
import io
import os
import re
import runpy
import shlex
import subprocess
import sys
import tomllib
from contextlib import redirect_stdout
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import patch

import pytest
import typer

from neurodx_core import screen
from neurodx_core.cli import app, main
from neurodx_core.screening.library import find_screener
from neurodx_core.sharing.members import administrator
from neurodx_core.store import Store
from neurodx_core.teams import acting_as
from tests.browser.driving import free_port, running
from tests.docs.givens import PLACEHOLDERS
from tests.docs.samples import ROOT
from tests.sharing import clinic

_NEED_ROOT = {"adduser", "apt", "chmod", "install", "set", "sudo", "systemctl"}
_SMALL = {"--model": "logistic", "--folds": "2", "--repeats": "1", "--jobs": "1"}
_PLACEHOLDER = re.compile(r"([A-Z]+(?:\.pdf)?)(\.\.\.)?")
_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
_NEURODX = typer.main.get_command(app)


class Shell:
    """Its commands run in the current folder."""

    def __init__(self, folder):
        self.folder = folder
        self.edited = False
        """Whether the folder holds a changed copy of the package, to run in place of ours."""
        self.server_environment = {}
        self.printed = ""

    def run(self, sample):
        self._sample = sample
        words = shlex.split(sample.text, comments=True)
        while words and re.match(r"\w+=", words[0]):
            del words[0]
        if words and Path(words[0]).name in _NEED_ROOT:
            subprocess.run(["bash", "-n", "-c", sample.text], check=True)
        elif words:
            self._program(*words)

    def _program(self, program, *arguments):
        programs = {
            "bash": _bash,
            "neurodx": self._neurodx,
            "pip": _pip,
            "python": self._python,
            "python3": self._python,
            "streamlit": self._streamlit,
            "uv": self._uv,
        }
        assert Path(program).name in programs, f"No test knows how to run {program}."
        programs[Path(program).name](*arguments)

    def _neurodx(self, *words):
        if self._sample.inline and _only_named(words):
            return
        arguments = self._filled(words)
        command = next((each for each in arguments if each in _NEURODX.commands), None)
        if command in ("compare", "train"):
            arguments += [f"{name}={n}" for name, n in _SMALL.items() if name not in arguments]
        if command is None and not {"--version", "--help"} & set(arguments):
            self.start(["neurodx_core", *arguments])
        elif command == "rebuild":
            what = _NEURODX.commands[command].make_context(command, arguments[1:]).params["what"]
            assert what == "comparisons" or find_screener(what)
        elif self.edited:
            self._process("-m", "neurodx_core", *arguments)
        elif arguments[0] == "--team":
            shared = self.server_environment or clinic.set_up(self.folder, {"a@b.org": "north"})
            with patch.dict(os.environ, shared):
                with acting_as(administrator(arguments[1])):
                    _save_a_child()
                self._main(arguments)
        else:
            if command == "backup":
                _save_a_child()
            self._main(arguments)

    def _main(self, arguments):
        with redirect_stdout(io.StringIO()) as out:
            assert main(arguments) == 0, f"{shlex.join(arguments)} fails."
        self.printed += out.getvalue()

    def _filled(self, words):
        """A synopsis as a command, with all that is optional in it."""
        filled = []
        for before, word in zip(("", *words), words, strict=False):
            word = word.strip("[]")
            if found := _PLACEHOLDER.fullmatch(word):
                name = found[1]
                word = PLACEHOLDERS.get(f"{before.strip('[]')} {name}") or PLACEHOLDERS[name]
            filled.append(word.format(line=self._sample.line))
        return filled

    def _python(self, *words):
        match [each for each in words if not re.fullmatch(r"\[[A-Z]+\.\.\.\]", each)]:
            case ["run.py", *arguments]:
                self._run_py(arguments)
            case ["-P", *arguments]:
                self._python(*arguments)
            case ["-m", "neurodx_core", *arguments]:
                self._neurodx(*arguments)
            case ["-m", "pytest", *arguments]:
                _collect(*arguments)
            case ["-m", "venv", _]:
                assert find_spec("venv")
            case ["-m", module, *arguments] if module.partition(".")[0] == "benchmarks":
                _parse_benchmark(module, arguments)
            case [script, *arguments] if script.startswith("benchmarks/"):
                _parse_benchmark(script.removesuffix(".py").replace("/", "."), arguments)
            case arguments:
                self._process(*arguments)

    def _run_py(self, arguments):
        """The script itself, with this environment for the .venv that it would set up."""
        if arguments == ["check"]:
            assert "python3 run.py check" in (ROOT / ".ci/run").read_text()
            return
        script, handed = runpy.run_path(str(ROOT / "run.py"))["main"], []
        with patch.dict(script.__globals__, set_up=lambda dev: None, hand_over=handed.extend):
            script(arguments)
        os.chdir(self.folder)
        self._python(*handed)

    def _uv(self, verb, program, *arguments):
        assert verb == "run"
        assert program in _PROJECT["scripts"]
        self._program(program, *arguments)

    def _streamlit(self, verb, script=None):
        assert verb == "run"
        if script or not self._sample.inline:
            self.start(["streamlit", verb, script])

    def _process(self, *arguments):
        environment = os.environ | {"PYTHONPATH": str(self.folder if self.edited else ROOT)}
        done = subprocess.run(
            [sys.executable, *arguments], env=environment, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stderr
        self.printed += done.stdout

    def start(self, command, environment=(), host="127.0.0.1"):
        """Start a dashboard on a free port, ask after its health and stop it."""
        if "--port" in command:
            at = command.index("--port")
            command = command[:at] + command[at + 2 :]
        if (key := (tuple(command), tuple(environment))) in _HEALTHY:
            return
        port = free_port()
        option = "--server.port" if command[0] == "streamlit" else "--port"
        command = [sys.executable, "-m", *command, f"{option}={port}"]
        with running(command, port, self.folder / "log", environment):
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
            connection.request("GET", "/_stcore/health", headers={"Host": host})
            answer = connection.getresponse().read()
            connection.close()
        assert answer == b"ok"
        _HEALTHY.add(key)


_HEALTHY = set()


def _only_named(words):
    """Whether these are a command and options of its own, as a sentence names them."""
    command, words = _NEURODX, list(words)
    while words and words[0] in getattr(command, "commands", ()):
        command = command.commands[words.pop(0)]
    if not any(each.required for each in command.params):
        return False
    return set(words) <= {name for each in command.params for name in each.opts if name[0] == "-"}


def _save_a_child():
    Store.of_user().save(screen("handwriting", "page.svc", age=9.5, child="K17"), "page.svc")


def _bash(script):
    subprocess.run(["bash", "-n", ROOT / script], check=True)


def _pip(verb, *arguments):
    assert verb == "install"
    if arguments[0] == "-r":
        assert (ROOT / arguments[1]).is_file()
    else:
        [wanted] = arguments
        extras = re.fullmatch(r"\.(?:\[(.+)\])?", wanted)[1]
        assert set(extras.split(",") if extras else ()) <= set(_PROJECT["optional-dependencies"])


@cache
def _collect(*arguments):
    command = [sys.executable, "-m", "pytest", *arguments, "--collect-only", "tests/test_runs.py"]
    subprocess.run(command, cwd=ROOT, check=True)


class _ParsedError(Exception):
    """Ends a benchmark before its work."""


def _parse_benchmark(module, words):
    def parse(parser, *_):
        options, unknown = parser.parse_known_args(arguments)
        assert unknown == []
        raise _ParsedError(options)

    peer = re.compile("PATH|PROGRAM|PYTHON")
    arguments = [sys.executable if peer.search(each) else each.strip("[]") for each in words]
    spec = find_spec(module)
    assert spec, f"There is no {module}."
    spec = find_spec(f"{module}.__main__") if spec.submodule_search_locations else spec
    if "parse_args(" not in Path(spec.origin).read_text("utf-8"):
        assert arguments == []
        runpy.run_path(spec.origin)
        return
    with (
        patch.object(argparse.ArgumentParser, "parse_args", parse),
        pytest.raises(_ParsedError) as parsed,
    ):
        runpy.run_path(spec.origin, run_name="__main__")
    for subject in set(getattr(parsed.value.args[0], "names", ())) - {"NAME", "NAME..."}:
        assert find_spec(f"benchmarks.subjects.{subject}"), f"There is no benchmark {subject}."
