"""The files of a shared server, in a folder that stands for the root."""

import configparser
import os
import re
import secrets
import shlex
import shutil
import subprocess
import sys
import tomllib
from unittest.mock import patch
from urllib.parse import urlsplit

from neurodx_core.sharing.members import members
from neurodx_core.teams import MEMBERS
from tests.docs.samples import ROOT


class Deployment:
    def __init__(self, root, start):
        self.root, self.start = root, start
        self.environment = {}

    def add(self, sample):
        check = {
            "sign-in.toml": self._sign_in,
            "members.txt": self._members,
            "environment": self._environment,
            "neurodx.service": self._unit,
            "neurodx.conf": self._nginx,
        }[(path := self.root / sample.file.lstrip("/")).name]
        path.parent.mkdir(parents=True, exist_ok=True)
        text = re.sub(r"=/(?=etc|var)", f"={self.root}/", sample.text)
        path.write_text(text.replace('"..."', f'"{secrets.token_hex(32)}"'))
        check(path)

    def _sign_in(self, path):
        self.host = urlsplit(tomllib.loads(path.read_text())["auth"]["redirect_uri"]).hostname

    def _members(self, path):
        with patch.dict(os.environ, {MEMBERS: str(path)}):
            assert members()

    def _environment(self, path):
        self.environment = dict(line.split("=", 1) for line in path.read_text().splitlines())
        self.environment_file = path

    def _unit(self, path):
        (unit := configparser.ConfigParser()).read(path)
        assert unit["Service"]["EnvironmentFile"] == str(self.environment_file)
        program, *arguments = shlex.split(unit["Service"]["ExecStart"])
        self.port = arguments[arguments.index("--port") + 1]
        self.start(["neurodx_core", *arguments], self.environment, self.host)
        if analyser := shutil.which("systemd-analyze"):
            path.write_text(path.read_text().replace(program, sys.executable))
            verified = subprocess.run([analyser, "verify", path], capture_output=True, text=True)
            assert path.name not in verified.stderr

    def _nginx(self, path):
        lines = [line.partition("#")[0].strip() for line in path.read_text().splitlines()]
        assert [line for line in lines if line and line[-1] not in ";{}"] == []
        assert sum(line.endswith("{") for line in lines) == lines.count("}")
        said = dict(line[:-1].split(" ", 1) for line in lines if line.endswith(";"))
        assert said["server_name"] == self.host
        assert said["proxy_pass"] == f"http://127.0.0.1:{self.port}"
        streamlit = tomllib.loads((ROOT / ".streamlit/config.toml").read_text("utf-8"))
        largest_mb = int(said["client_max_body_size"].removesuffix("m"))
        assert largest_mb > streamlit["server"]["maxUploadSize"]
