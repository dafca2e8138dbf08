from dataclasses import replace

import numpy as np
import pytest

from benchmarks.studies.gaze import kappa, read_lund, tallies
from neurodx_core.gaze.following import follow
from neurodx_core.protocols import PROTOCOLS
from tests.gaze.scans import read


@pytest.fixture(scope="module")
def coded(public_data):
    return read_lund(public_data / "data/lund2013")


def test_kappa_of_a_textbook_table():
    assert kappa(np.array([15.0, 10, 5, 20])) == pytest.approx(0.4)


def test_fixations_agree_with_both_human_coders(coded):
    assert len(coded) == 10
    assert kappa(tallies(coded).sum(axis=0)).min() >= 0.78


def test_the_same_settings_hold_at_60_hz(coded):
    first, second = kappa(tallies([each.at(60) for each in coded]).sum(axis=0))
    assert first >= 0.78
    assert second >= 0.73


def test_loss_left_at_the_screens_corner_is_still_loss(coded):
    def at_corner(gaze):
        return replace(gaze, x=np.nan_to_num(gaze.x, nan=-15.8), y=np.nan_to_num(gaze.y, nan=11.9))

    cornered = [replace(each, recording=at_corner(each.recording)) for each in coded]
    assert kappa(tallies(cornered).sum(axis=0)).min() >= 0.78


def test_looking_at_pictures_is_not_reading(coded):
    for each in coded:
        assert not all(one.passed for one in PROTOCOLS["reading"].analyse([each.recording]).checks)
    x, y = (np.hstack([getattr(each.recording, axis) for each in coded]) for axis in "xy")
    time_s = np.concatenate([each.recording.time_s + 10 * n for n, each in enumerate(coded)])
    checks = PROTOCOLS["reading"].analyse([replace(each.recording, time_s=time_s, x=x, y=y)]).checks
    assert [each.name for each in checks if not each.passed] == ["Reading"]


def test_raw_reading_gives_about_the_authors_fixations(public_data):
    folder, ratios = public_data / "data/etdd70", []
    for raw in sorted(folder.glob("raw/*")):
        theirs = folder / "fixations" / raw.name.replace("raw", "fixations")
        ours, listed = (len(follow(read(each)).fixations) for each in (raw, theirs))
        ratios.append(ours / listed)
    assert np.median(ratios) == pytest.approx(1, abs=0.05)
    assert ratios == pytest.approx([1] * 12, abs=0.25)
