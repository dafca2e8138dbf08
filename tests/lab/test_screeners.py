"""Training, adapting and keeping a screener."""

from dataclasses import replace

import numpy as np
import pytest

from neurodx_core import (
    File,
    NeuroDxError,
    install,
    load_screener,
    read_cohort,
    screen,
    screen_cohort,
)
from neurodx_core.lab import Plan, adapt, load_cohort, simulated_cohort, train
from neurodx_core.learning.models import MODELS, score_of
from neurodx_core.learning.recipes.catalogue import RECIPES
from neurodx_core.learning.recipes.direct import AsScreener
from neurodx_core.readers import read_recordings
from neurodx_core.screening import library, packing
from neurodx_core.simulate import simulate_child
from tests.lab.tables import columns, write

QUICK = Plan(models=["logistic"], folds=2, repeats=1, jobs=1)
CASES = [("recommended", each) for each in MODELS if each != "fc2rbf"]
CASES += [("construction", "fc2rbf"), ("graphomotor", "mlp"), ("letters", "svm")]


@pytest.fixture(scope="module")
def cohort(tmp_path_factory):
    return load_cohort(
        write(tmp_path_factory.mktemp("lab") / "t.csv", columns(measures=12, effect=0.8))
    )


@pytest.fixture(scope="module")
def trained(cohort):
    return train(cohort, QUICK, title="Our clinic", condition="dyslexia")


def recordings(protocol, age, simulated=False):
    files = simulate_child(protocol, age_years=age, affected=False, seed=7, code="a").files
    return [replace(each, simulated=simulated) for each in read_recordings(files)]


@pytest.mark.parametrize(("recipe", "model"), CASES)
def test_a_saved_screener_scores_as_the_fitted_model_does(cohort, recipe, model):
    made = train(cohort, replace(QUICK, recipe=recipe, models=[model]))
    screener, data = packing.unpack_screener(packing.pack(made), "copy"), cohort.data
    steps, fitted = AsScreener(RECIPES[recipe]).fit(data, np.arange(len(data)), [model], 0)
    intercept, slope = screener.model.line
    expected = intercept + slope * score_of(fitted[model], steps.transform(data.X))
    found = [
        screener.model.explain(dict(zip(data.names, row, strict=True)), screener.norms, age)[0]
        for row, age in zip(data.values, data.age_years, strict=True)
    ]
    assert found == pytest.approx(expected, abs=1e-4)


def test_a_table_screener_screens_new_children(trained, tmp_path):
    members = read_cohort(write(tmp_path / "new.csv", columns(measures=12, effect=0.8, seed=5)))
    results = list(screen_cohort(trained, members))
    assert np.mean([r.risk.flagged == m.label for r, m in zip(results, members, strict=True)]) > 0.8
    row = File(
        "one.csv", f"{';'.join(f'M{n}' for n in range(12))}\n{';'.join(['2,5'] * 12)}".encode()
    )
    result = screen(trained, row, age=9)
    assert result.risk.flagged
    assert result.readings["m3"].percentile.value > 95
    assert "missing" in screen(trained, File("one.csv", b"m0,m1\n1,2\n"), age=9).withheld.reason
    coded = File("one.csv", row.data.replace(b"\n2,5", b"\n-999"))
    assert "m0 is -999" in screen(trained, coded, age=9).withheld.reason
    with pytest.raises(NeuroDxError, match="none of this screener's columns"):
        screen(trained, File("pen.csv", b"time_s,x_mm,y_mm\n0,1,2\n"), age=9)


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (columns(effect=0, seed=3), "no better than guessing"),
        (
            columns() | {"batch": np.where(np.arange(60) < 4, 2, np.arange(60) % 2)},
            "batches go with",
        ),
    ],
)
def test_a_screener_that_cannot_be_believed_gives_percentiles_only(tmp_path, table, words):
    screener = train(load_cohort(path := write(tmp_path / "t.csv", table)), QUICK)
    result = next(screen_cohort(screener, read_cohort(path)))
    assert (result.risk, result.ranked) == (None, True)
    assert words in result.withheld.reason


def test_the_card_includes_the_choice_among_models(cohort):
    screener = train(cohort, replace(QUICK, models=["logistic", "naive-bayes"]))
    assert screener.card.candidates == ("logistic", "naive-bayes")
    assert screener.model.name in screener.card.candidates


def test_training_needs_ages_and_enough_typical_children(tmp_path):
    table = columns()
    with pytest.raises(NeuroDxError, match="At least 20 typical"):
        train(load_cohort(write(tmp_path / "t.csv", columns(n=30))), QUICK)
    del table["age"]
    with pytest.raises(NeuroDxError, match="column 'age'"):
        train(load_cohort(write(tmp_path / "t.csv", table)), QUICK)


def test_a_screener_trained_on_simulated_children_scores_no_real_one():
    screener = train(simulated_cohort("handwriting", 60), QUICK)
    assert screen(screener, recordings("handwriting", 11, simulated=True), age=11).risk
    assert screen(screener, recordings("handwriting", 11), age=11).withheld.cause == "simulated"


def test_adapting_moves_the_level_and_keeps_the_slope(trained, tmp_path):
    local = columns(n=80, measures=12, effect=0.8, seed=2)
    local |= {f"m{n}": (local[f"m{n}"] + 2).round(4) for n in range(12)}
    local["age"] = np.linspace(9, 10.9, 80).round(2)
    path = write(tmp_path / "local.csv", local)
    adapted = adapt(trained, load_cohort(path, protocol=trained.protocol))

    def flags(screener):
        return np.array([each.risk.flagged for each in screen_cohort(screener, read_cohort(path))])

    assert flags(trained).all()
    assert np.mean(flags(adapted) == local["label"]) > 0.8
    assert (adapted.about.ages, adapted.norms.children) == ("9 to 10", 40)
    assert adapted.norms.curve("m0").mean_slope == trained.norms.curve("m0").mean_slope
    assert adapted.evidence == "Adapted, not validated here"
    few = load_cohort(write(path, columns(n=38, measures=12)), protocol=trained.protocol)
    with pytest.raises(NeuroDxError, match="19 usable typical children"):
        adapt(trained, few)


def test_local_norms_bring_a_simulated_screener_percentiles_and_no_risk():
    cohort = simulated_cohort("drawings", 40)
    adapted = adapt("drawings", replace(cohort, simulated=False))
    result = screen(adapted, recordings("drawings", 9), age=9)
    assert (result.risk, result.withheld.cause) == (None, "simulated")
    assert result.readings["loops_pressure_mean"].percentile
    assert not screen(adapt("drawings", cohort), recordings("drawings", 9), age=9).ranked


def test_install_export_import_and_delete(trained, tmp_path, monkeypatch):
    monkeypatch.setenv("NEURODX_HOME", str(tmp_path))
    assert [install(trained), install(trained)] == ["our-clinic", "our-clinic-2"]
    assert load_screener("our-clinic").version == trained.version
    shadow = replace(trained, about=trained.about.model_copy(update={"title": "../Handwriting"}))
    assert install(shadow) == "handwriting-2"

    imported = library.read_export(File("x.zip", packing.zipped(trained)))
    row = File("one.csv", f"{','.join(trained.about.columns)}\n{','.join('1' * 12)}".encode())
    assert screen(imported, row, age=9).withheld.cause == "setup"
    assert screen(imported, row, age=9, same_setup=True).setup_confirmed

    library.uninstall("our-clinic-2")
    assert list(library.screener_folders())[8:] == ["handwriting-2", "our-clinic"]
    with pytest.raises(NeuroDxError, match="not one of your own"):
        library.uninstall("handwriting")
    with pytest.raises(NeuroDxError, match="already exists"):
        library.save_screener(trained, tmp_path)


def test_a_foreign_or_damaged_export_is_refused(trained):
    whole = packing.zipped(trained)
    for data, words in [(b"\x80\x04pickle", "no NeuroDx screener"), (whole[:-40], "damaged")]:
        with pytest.raises(NeuroDxError, match=words):
            library.read_export(File("x.zip", data))
    files = packing.pack(trained)
    files["norms.json"] = packing.pack(load_screener("handwriting"))["norms.json"]
    with pytest.raises(NeuroDxError, match="checksum"):
        packing.unpack_screener(files, "mixed")


def test_one_case_of_unknown_sex_does_not_open_a_screener_of_boys_to_girls(tmp_path):
    table = columns(100)
    table["sex"] = np.where(table["label"], "M", table["sex"])
    table["sex"][1] = ""
    cohort = load_cohort(write(tmp_path / "t.csv", table))
    assert train(cohort, Plan(models=["logistic"], folds=2, repeats=1, jobs=1)).about.sex == "M"
