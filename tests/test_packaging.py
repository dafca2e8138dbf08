"""The wheel, unpacked as pip would and run from another folder, and the set-up script."""

import http.client
import json
import os
import runpy
import socket
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

from neurodx_core import load_screener
from neurodx_core.simulate import EXAMPLES

CHECKOUT = Path(__file__).resolve().parents[1]
NEURODX = [sys.executable, "-m", "neurodx_core"]
SCREENERS = sorted(path.parent.name for path in CHECKOUT.glob("models/*/screener.json"))
IN_ONE_PROCESS = """
import json, sys
from neurodx_core.cli import main
from neurodx_core.locations import ROOT
print(ROOT)
sys.exit(max(map(main, json.loads(sys.argv[1]))))
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={folder}"]
    subprocess.run(build, cwd=CHECKOUT, check=True)
    [wheel] = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


@pytest.fixture
def elsewhere(installed, tmp_path):
    """Options for a process that runs the wheel's code in an empty folder."""
    environment = {"PYTHONPATH": str(installed), "PYTHONUNBUFFERED": "1"}
    environment["STREAMLIT_SERVER_HEADLESS"] = "true"
    return {"cwd": tmp_path, "env": os.environ | environment, "text": True}


def test_the_wheel_holds_the_dashboard_and_the_screeners(installed):
    app = installed / "neurodx_core/app"
    wanted = [CHECKOUT / "app.py", *CHECKOUT.glob("models/*/*")]
    wanted += [path for path in CHECKOUT.glob("pages/**/*.*") if path.suffix != ".pyc"]
    assert [path for path in wanted if not (app / path.relative_to(CHECKOUT)).is_file()] == []
    assert [path.name for path in (app / ".streamlit").iterdir()] == ["config.toml"]
    assert sorted(path.name.partition("-")[0] for path in installed.iterdir()) == [
        "neurodx",
        "neurodx_core",
    ]


def test_the_wheel_runs_every_screener_from_any_folder(installed, elsewhere, tmp_path):
    commands, sheets = [["--version"]], ("handwriting", "drawings", "cursive-l")
    for name in SCREENERS:
        screener = load_screener(name)
        made = EXAMPLES[name][0].simulate(screener.protocol, screener.about.sex)
        for file in made.files:
            (tmp_path / f"{name}-{file.name}").write_bytes(file.data)
        files = [f"{name}-{file.name}" for file in made.files]
        child = [f"--age={made.child.age_years}", f"--sex={made.child.sex}"]
        saved = [f"--out={name}.json", f"--pdf={name}.pdf", f"--fhir={name}.fhir"]
        commands.append(["screen", name, *files, *child, *saved])
    commands.append([*commands[-1], "--parents-pdf=parents.pdf"])
    commands += [["sheet", name, f"sheet-{name}.pdf"] for name in sheets]
    commands.append(["simulate", "handwriting", "--children=1", "--out=class"])

    script = [sys.executable, "-c", IN_ONE_PROCESS, json.dumps(commands)]
    root, version, *_ = subprocess.check_output(script, **elsewhere).splitlines()
    assert Path(root) == installed / "neurodx_core/app"
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
    assert version == f"NeuroDx {project['version']}"
    for name in SCREENERS:
        assert 0 < json.loads((tmp_path / f"{name}.json").read_bytes())["risk"]["probability"] < 1
        assert json.loads((tmp_path / f"{name}.fhir").read_bytes())["resourceType"] == "Bundle"
    pdfs = [path.read_bytes()[:4] for path in tmp_path.glob("*.pdf")]
    assert pdfs == [b"%PDF"] * (len(SCREENERS) + len(sheets) + 1)


def test_the_wheel_serves_the_dashboard(elsewhere):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [*NEURODX, f"--port={port}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, **elsewhere) as server:
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        try:
            assert any(f"http://127.0.0.1:{port}" in line for line in server.stdout)
            connection.request("GET", "/_stcore/health")
            assert connection.getresponse().read() == b"ok"
        finally:
            connection.close()
            server.kill()


@pytest.fixture
def script(tmp_path):
    """run.py, in a checkout of its own."""
    for name in ("run.py", "requirements.txt", "pyproject.toml"):
        (tmp_path / name).write_bytes((CHECKOUT / name).read_bytes())
    return runpy.run_path(str(tmp_path / "run.py"))


def test_set_up_installs_only_what_is_missing(script, tmp_path, monkeypatch):
    def steps(*, dev):
        ran = []

        def call(command, **_):
            ran.append(command[-1] if command[2] == "pip" else command[2])
            script["SCRIPTS"].mkdir(parents=True, exist_ok=True)
            script["PYTHON"].touch()
            (script["SCRIPTS"] / "pip").touch()
            return 0

        monkeypatch.setattr(subprocess, "call", call)
        script["set_up"](dev=dev)
        return ran

    assert steps(dev=False) == ["venv", ".", "compileall"]
    assert steps(dev=False) == []
    assert steps(dev=True) == [".[dev]", "compileall"]
    assert steps(dev=True) == steps(dev=False) == []
    (tmp_path / "requirements.txt").write_text("numpy\n")
    assert steps(dev=False) == [".", "compileall"]


def test_set_up_explains_an_old_python(script, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 9, 2))
        with pytest.raises(SystemExit, match=r"needs Python 3\.11 or newer, and this is 3\.9\."):
            script["main"]([])


def test_set_up_explains_a_missing_venv_module(script, monkeypatch):
    monkeypatch.setattr(subprocess, "call", lambda *_, **__: 1)
    with pytest.raises(SystemExit, match="apt install python3-venv"):
        script["main"]([])
