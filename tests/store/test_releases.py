"""What a release saved, every later one opens. The files in releases/ hold simulated children, and
are never made again: a new format adds a file.

NNNN.sqlite.gz is a backup at that revision. folder-N.zip is a data folder with screeners and a
device profile in that format, some input, and in gave.json the results that the input then had.
"""

import gzip
import json
import sqlite3
import zipfile
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from neurodx_core import (
    Device,
    NeuroDxError,
    load_device,
    load_screener,
    read_cohort,
    screen_cohort,
)
from neurodx_core.charts import caseload, fragments
from neurodx_core.reports.documents import DOCUMENTS
from neurodx_core.store import backups, kept, snapshots, trail
from neurodx_core.store.erasing import erase_child
from neurodx_core.store.exporting import export_child
from neurodx_core.store.follow_up import courses, steps
from neurodx_core.store.rescoring import score_again
from tests.store.databases import on_sqlite

FOLDER = Path(__file__).with_name("releases")
RELEASES = sorted(FOLDER.glob("*.sqlite.gz"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def written(request, store, tmp_path):
    """The results as that release wrote them, once its file is restored into `store`."""
    (file := tmp_path / "old.sqlite").write_bytes(gzip.decompress(request.param.read_bytes()))
    backups.restore(store, file)
    with closing(sqlite3.connect(file)) as old:
        rows = old.execute("SELECT assessment_id, number, snapshot FROM results").fetchall()
    kept.reopen.cache_clear()
    yield {(key, number): json.loads(zlib.decompress(data)) for key, number, data in rows}
    kept.reopen.cache_clear()


def opened_as_written(store, written):
    results = [store.open(*key) for key in written]
    for result, then in zip(results, written.values(), strict=True):
        readings = {n: (r.value, r.percentile, r.note) for n, r in result.readings.items()}
        assert json.loads(json.dumps(readings)) == then["readings"]
        assert then["stated"].items() <= result.to_dict().items()
        assert (result.risk is None) == (then["risk"] is None)
        for field in ("probability", "low", "high", "score", "prevalence") if result.risk else ():
            assert getattr(result.risk, field) == then["risk"][field]
    child = store.find("pen")
    assert (child.name, child.diagnoses) == ("Simulated Ünë", {"dysgraphia": True})
    assert child.assessments[0].filing.paper_tests == (("Copying", "27"),)
    assert export_child(store, child.id)
    return results


def test_an_earlier_releases_children_open_whole(store, written):
    for result in opened_as_written(store, written):
        assert result.screener.whole
        assert result.analysis.pages or result.analysis.session or result.analysis.rows
        assert fragments.verdict(result)
    [(first, last)] = courses(store.find("gaze"))
    assert steps(first.result, last.result)
    assert all(each.make(store.open(last.id), last.filing) for each in DOCUMENTS)


@on_sqlite
@pytest.mark.parametrize(
    ("owner", "name", "error"),
    [(snapshots, "analyse", ValueError), (Device, "from_dict", NeuroDxError)],
)
def test_the_numbers_outlast_the_readers(store, written, monkeypatch, owner, name, error):
    def refuse(*_):
        raise error("unknown")

    monkeypatch.setattr(owner, name, refuse)
    assert not any(each.analysis.pages for each in opened_as_written(store, written))


def test_the_numbers_outlast_the_screeners_format(store, written, monkeypatch):
    monkeypatch.setattr(kept, "Norms", int)
    shown = "".join(map(caseload.bare_result, opened_as_written(store, written)))
    chance = next(each["risk"]["probability"] for each in written.values() if each["risk"])
    assert f"The risk was {chance:.0%} (95% interval" in shown
    assert "covers ages 8 to 15" in shown
    child = store.find("gaze")
    assert (courses(child), caseload.title(child.assessments[0])[-7:]) == ([], "Reading")
    store.simulated = True
    assert score_again(store, child.assessments[0].id, load_screener("reading"), setting="referred")
    erase_child(store, child.id)
    assert store.find("gaze") is None


def test_an_earlier_releases_audit_trail_is_kept(store):
    backups.restore(store, gzip.decompress((FOLDER / "0002.sqlite.gz").read_bytes()))
    with store.database.reading() as connection:
        entries = list(trail.entries(connection, who="therapist@example.org"))
    assert {each.action for each in entries} == {"viewed", "changed", "exported", "erased"}
    assert (entries[0].what, entries[0].code) == ("assessments: one saved", "pen")


@pytest.fixture(params=sorted(FOLDER.glob("folder-*.zip")), ids=lambda path: path.name)
def data_folder(request, tmp_path, monkeypatch):
    with zipfile.ZipFile(request.param) as archive:
        archive.extractall(tmp_path)
    monkeypatch.setenv("NEURODX_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    "name", ["trained", "handwriting-adapted", "adapted.zip", "trees", "evolved"]
)
def test_an_earlier_releases_screener_gives_the_same_results(data_folder, name):
    gave, screener = json.loads(Path("gave.json").read_text())[name], load_screener(name)
    assert screener.version == gave["version"]
    results = screen_cohort(screener, read_cohort(gave["table"]), same_setup=True)
    for result, then in zip(results, gave["results"], strict=True):
        risk = result.risk
        assert [risk.probability, risk.low, risk.high, risk.flagged] == pytest.approx(then["risk"])
        percentiles = {each: result.readings[each].percentile.value for each in then["percentiles"]}
        assert percentiles == pytest.approx(then["percentiles"])
        assert fragments.verdict(result)


def test_an_earlier_releases_device_profile_opens_whole(data_folder):
    [file] = data_folder.glob("devices/*.json")
    assert load_device("room 2 (tablet)").to_dict() == json.loads(file.read_text())["device"]
