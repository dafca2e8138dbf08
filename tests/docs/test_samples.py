import re
import shutil

import pytest

from neurodx_core import NeuroDxError
from tests.docs.following import follow
from tests.docs.givens import write_files
from tests.docs.samples import PAGES, ROOT, samples_in

ARCHITECTURE = ROOT / "docs/architecture.md"


@pytest.fixture(scope="module")
def given_files(tmp_path_factory):
    write_files(folder := tmp_path_factory.mktemp("given"))
    return folder


@pytest.fixture
def folder(given_files, tmp_path, monkeypatch):
    shutil.copytree(given_files, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NEURODX_HOME", str(tmp_path / "home"))
    return tmp_path


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if page != ARCHITECTURE and any(samples_in(page.read_text("utf-8")))],
    ids=lambda page: page.name,
)
def test_every_sample_works(page, folder):
    follow(page.name, page.read_text("utf-8"), folder)  # which asserts, for each


def test_a_measure_a_format_and_a_protocol_are_added_as_the_page_says(folder):
    printed = follow(ARCHITECTURE.name, ARCHITECTURE.read_text("utf-8"), folder)
    measure, _, protocol = printed.partition("slate.csv")
    assert re.search(r"^Top speed +[\d.]+ mm/s$", measure, re.M)
    assert "`top_speed`" in (folder / "docs/measures.md").read_text("utf-8")
    assert re.search(r"pen \(slate\).*Strokes +1\n.*6\.0 mm wide, 8\.0 mm tall", protocol, re.S)
    assert re.search(r"^Top speed +[\d.]+ mm/s +\S+ \(\S+ to \S+\)", protocol, re.M)
    assert "children with this result have dysgraphia" in " ".join(protocol.split())
    assert (folder / "free.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    "markdown",
    [
        "```yaml\na: 1\n```",
        "```\nneurodx --version\n```",
        "    curl example.org",
        "Run `neurodx inspect --jason`.",
        "| A |\n|---|\n| `neurodx inspect FILE [--jason]` |",
        "Run `neurodx sheet SCREENER`.",
        "```sh\nneurodx inspect\n```",
        "Run `python3 run.py rebuild writing`.",
        "Run `python -m benchmarks.absent`.",
        'Run `pip install ".[absent]"`.',
        "```python\nscreen('handwriting', 'page.svc', age=9)\n```",
        "```csv\ntime_ms,x_mm,why_mm\n0,1,2\n7,1,2\n```",
        "```csv\nchild,file,age\n007,a.svc,nine\n```",
        "```ini /etc/other.conf\n[a]\n```",
    ],
)
def test_a_wrong_or_unknown_sample_fails(markdown, folder):
    with pytest.raises((AssertionError, KeyError, NameError, NeuroDxError)):
        follow("new.md", markdown, folder)
