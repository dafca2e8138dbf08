import json
import math
from dataclasses import replace

import numpy as np
import pytest

from neurodx_core import File, NeuroDxError, Unread, load_screener, read_cohort, screen
from neurodx_core.screening import wording
from neurodx_core.screening.cohorts import screen_cohort
from neurodx_core.screening.description import Simulation
from tests.protocols.pages import draw, rows, spiral

SCREENER = load_screener("handwriting")
PAGE = draw(rows())


def test_the_setting_moves_the_odds_and_not_the_flag():
    school, referred = (
        screen(SCREENER, PAGE, age=10, setting=s).risk for s in ("school", "referred")
    )
    odds = [risk.probability / (1 - risk.probability) for risk in (school, referred)]
    assert odds[0] / odds[1] == pytest.approx(0.07 / 0.93)
    assert school.flagged == referred.flagged
    assert school.low < school.probability < school.high
    assert screen(SCREENER, PAGE, age=10, prevalence=0.5).risk.probability == referred.probability


@pytest.mark.parametrize(
    ("page", "age", "cause", "words"),
    [
        (PAGE, 7.99, "age", "ages 8 to 15, and the child is 7.9"),
        (PAGE, 16, "age", "the child is 16"),
        (draw([spiral()]), 10, "recording", "four rows"),
        (replace(PAGE, y_mm=-PAGE.y_mm), 10, "device", "flipped"),
        (draw(rows(pitch=25)), 10, "setup", "does not fit"),
        (replace(PAGE, pressure=None), 10, "setup", "pressure"),
        (replace(PAGE, pressure=np.full(PAGE.time_s.size, 0.5)), 10, "setup", "pressure"),
    ],
)
def test_withholding_leaves_the_measures(page, age, cause, words):
    result = screen(SCREENER, page, age=age)
    assert (result.risk, result.withheld.cause) == (None, cause)
    assert words in result.withheld.reason
    assert not any(each.percentile for each in result.readings.values())
    assert result.readings["mean_speed"].value == pytest.approx(30, rel=0.02)
    confirmed = screen(SCREENER, page, age=age, same_setup=True)
    assert (confirmed.risk is not None) == (cause == "setup")


def test_a_simulated_screener_scores_simulated_children_only():
    source = Simulation(citation="", terms="", children=40, seed=0)
    simulated = replace(SCREENER, about=SCREENER.about.model_copy(update={"source": source}))
    assert screen(simulated, PAGE, age=10, same_setup=True).withheld.cause == "simulated"
    assert screen(simulated, replace(PAGE, simulated=True), age=10).risk


def test_pressure_gets_no_percentile_and_no_weight():
    result = screen(SCREENER, PAGE, age="10y")
    assert result.readings["pressure_mean"].percentile is None
    harder = screen(SCREENER, replace(PAGE, pressure=PAGE.pressure * 8), age=10, sex="f")
    assert harder.risk.probability == result.risk.probability


def test_the_dictionary_is_strict_json():
    found = json.loads(json.dumps(screen(SCREENER, PAGE, age=10).to_dict(), allow_nan=False))
    assert found["withheld"] is None
    assert {"probability", "flagged", "prevalence"} <= set(found["risk"])
    air = next(each for each in found["measures"] if each["name"] == "air_path")
    assert (air["value"], air["percentile"]) == (None, None)


def test_the_words_never_diagnose_and_own_up_to_errors():
    result = screen(SCREENER, PAGE, age=10)
    assert "not a diagnosis" in wording.risk_sentence(result, result.risk)
    missed = round(100 * (1 - SCREENER.card.across_batches.sensitivity.value))
    clear = replace(result.risk, score=-1)
    assert f"misses about {missed} in 100" in wording.caution(result, clear)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"age": math.nan}, "not an age"),
        ({"age": 10, "prevalence": 7}, "not a prevalence"),
        ({"age": 10, "setting": "home"}, "not a setting"),
    ],
)
def test_bad_arguments(arguments, words):
    with pytest.raises(NeuroDxError, match=words):
        screen(SCREENER, PAGE, **arguments)


def test_lists_serve_as_arrays():
    names = ("time_s", "x_mm", "y_mm", "down", "pressure")
    listed = replace(PAGE, **{name: getattr(PAGE, name).tolist() for name in names})
    assert screen(SCREENER, listed, age=10).to_dict() == screen(SCREENER, PAGE, age=10).to_dict()


def test_a_result_prints_briefly_and_without_the_child():
    printed = repr(screen(SCREENER, PAGE, age=10, child="c017"))
    assert len(printed) < 100
    assert "c017" not in printed


def test_a_folder_is_no_cohort(tmp_path):
    with pytest.raises(NeuroDxError, match="the cohort's table in it"):
        next(screen_cohort(SCREENER, tmp_path))


def test_an_empty_file_is_named():
    with pytest.raises(NeuroDxError, match=r"page\.svc is empty"):
        screen(SCREENER, File("page.svc", b""), age=10)


def test_one_bad_child_does_not_stop_a_cohort(tmp_path):
    table = np.column_stack([PAGE.time_s, PAGE.x_mm, PAGE.y_mm, PAGE.pressure])
    header = "time_s,x_mm,y_mm,pressure"
    np.savetxt(tmp_path / "a.csv", table, "%.4f", ",", header=header, comments="")
    (tmp_path / "all.csv").write_text("child,file,age\nx,gone.csv,9\ny,a.csv,old\nz,a.csv,9\n")
    gone, old, good = screen_cohort(SCREENER, read_cohort(tmp_path / "all.csv"))
    assert isinstance(gone, Unread)
    assert "gone.csv" in gone.to_dict()["withheld"]
    assert "old" in old.problem
    assert good.risk
