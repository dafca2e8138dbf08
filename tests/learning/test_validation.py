from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import t
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import recall_score, roc_auc_score
from sklearn.utils.estimator_checks import parametrize_with_checks

from neurodx_core.learning.calibration import fit_calibration, flag_rates, risk_at
from neurodx_core.learning.dataset import Dataset
from neurodx_core.learning.leaderboard import differences
from neurodx_core.learning.performance import performance
from neurodx_core.learning.recipes.direct import Recommended
from neurodx_core.learning.recipes.recipe import Fold
from neurodx_core.learning.steps import AgeZScores, SignedLogistic
from neurodx_core.learning.validation import across_batches, by_round, repeated, run_trials


def cohort(n=80, measures=5, effect=1.0, seed=0):
    rng = np.random.default_rng(seed)
    affected = np.arange(n) % 2 == 1
    values = rng.normal(size=(n, measures)) + effect * affected[:, None]
    batch = np.array([f"{'CD'[i % 2]}{i // 2 % 2}" for i in range(n)])
    names = tuple(map(str, range(measures)))
    return Dataset(names, values, rng.uniform(8, 16, n), affected, np.full(n, ""), batch)


def validate(data, trials=None, models=("logistic",), entry="logistic"):
    trials = trials or repeated(Recommended(), data, folds=4, repeats=1, seed=0)
    chunks = run_trials(Recommended(), data, trials, models, nested=True)
    return by_round([each for chunk in chunks for each in chunk], entry, len(data))


@parametrize_with_checks([AgeZScores(), SignedLogistic(C=10)])
def test_steps_are_scikit_learn_estimators(estimator, check):
    check(estimator)


def test_without_signs_it_is_ridge_logistic_regression():
    data = cohort(n=81)
    ours = SignedLogistic(C=0.3).fit(data.values, data.affected)
    theirs = LogisticRegression(C=0.3, class_weight="balanced", tol=1e-10)
    assert ours.coef_ == pytest.approx(theirs.fit(data.values, data.affected).coef_, abs=1e-4)


def test_a_weight_keeps_its_sign():
    data = cohort(measures=2)
    wrong, right = SignedLogistic(signs=[-1, 1]).fit(data.values, data.affected).coef_[0]
    assert wrong == 0 < right


def test_z_scores_come_from_typical_children_only():
    data = cohort(effect=2)
    z = AgeZScores().fit(data.X, data.affected).transform(data.X)
    assert z[~data.affected].mean() == pytest.approx(0, abs=0.05)
    assert z[data.affected].mean() == pytest.approx(2, abs=0.3)


def test_signal_is_found_and_noise_is_not():
    real, noise = cohort(), cohort(n=120, measures=60, effect=0)
    assert performance(validate(real), real.affected).auc.value > 0.85
    assert performance(validate(noise), noise.affected).auc.value == pytest.approx(0.5, abs=0.15)


def test_a_childs_own_label_never_reaches_its_score():
    data = cohort()
    trials = repeated(Recommended(), data, folds=4, repeats=1, seed=0)[:1]
    flipped = data.affected.copy()
    flipped[trials[0].split.test] ^= True
    one, other = (
        validate(each, trials, ("logistic", "svm"), "nested choice")
        for each in (data, replace(data, affected=flipped))
    )
    assert np.isfinite(one).sum() == 20
    np.testing.assert_array_equal(one, other)


def test_batches_are_held_out_whole():
    data = cohort()
    trials = across_batches(data, 0)
    assert [each.held_out for each in trials] == ["C0 + D0", "C0 + D1", "C1 + D0", "C1 + D1"]
    assert not any(set(data.batch[t.split.train]) & set(data.batch[t.split.test]) for t in trials)
    assert across_batches(replace(data, batch=np.full(80, "")), 0) == []


def test_the_difference_between_models_is_corrected_for_overlap():
    data = cohort()
    trials = repeated(Recommended(), data, folds=4, repeats=5, seed=0)
    scores = {"a": data.values.mean(axis=1) - 0.5, "b": data.values[:, 0] - 0.5}
    done = [(each, Fold({k: v[each.split.test] for k, v in scores.items()})) for each in trials]
    right = {name: (score > 0) == data.affected for name, score in scores.items()}
    gaps = np.array(
        [right["a"][e.split.test].mean() - right["b"][e.split.test].mean() for e in trials]
    )
    statistic = gaps.mean() / np.sqrt((1 / 20 + 20 / 60) * gaps.var(ddof=1))
    (found,) = differences(data, done, ["a", "b"])
    assert (found.mean, found.p) == pytest.approx((gaps.mean(), 2 * t.sf(abs(statistic), 19)))


def test_the_interval_of_the_auc_holds_the_truth():
    rng, affected = np.random.default_rng(0), np.arange(60) % 2 == 1
    found = [performance(rng.normal(1.5 * affected)[None], affected).auc for _ in range(300)]
    assert np.mean([each.low < 0.8556 < each.high for each in found]) == pytest.approx(
        0.95, abs=0.03
    )


def test_figures_agree_with_scikit_learn():
    data = cohort()
    score = data.values[:, 0].round()
    found = performance(score[None], data.affected)
    assert found.auc.value == pytest.approx(roc_auc_score(data.affected, score))
    assert found.sensitivity.value == pytest.approx(recall_score(data.affected, score > 0))
    assert found.specificity.value == pytest.approx(recall_score(~data.affected, score <= 0))
    again = performance(np.tile(score, (20, 1)), data.affected)
    assert again.auc.low == pytest.approx(found.auc.low)


def test_calibration_undoes_overconfidence_whatever_the_share_of_cases():
    rng = np.random.default_rng(0)
    affected = rng.random(20_000) < 0.2
    evidence = rng.normal(np.where(affected, 1, -1), 2**0.5)
    line = fit_calibration(3 * evidence + 1.5, affected, affected.size)
    assert (line.intercept, line.slope) == pytest.approx((-0.5, 1 / 3), abs=0.03)


def test_repeated_scores_do_not_narrow_the_interval():
    data = cohort()
    once = fit_calibration(data.values[:, 0], data.affected, 80)
    thrice = fit_calibration(np.tile(data.values[:, 0], 3), np.tile(data.affected, 3), 80)
    assert thrice.evidence(1) == pytest.approx(once.evidence(1))
    assert once.evidence(1e9) == once.evidence(data.values[:, 0].max())


def test_known_risks():
    assert expit(np.log(4)) == pytest.approx(0.8)
    assert risk_at(np.log(4), 0.05) == pytest.approx(0.174, abs=0.0005)
    assert flag_rates(0.751, 0.717, 0.05) == pytest.approx((0.306, 0.123), abs=0.0005)


def test_one_child_in_each_of_two_folds_is_no_clear_difference():
    data = cohort(40)
    done = []
    for trial in repeated(Recommended(), data, 2, 1, seed=0):
        right = np.where(data.affected[trial.split.test], 1.0, -1.0)
        done.append((trial, Fold({"a": right, "b": np.r_[-right[0], right[1:]]})))
    [found] = differences(data, done, ["a", "b"])
    assert found.mean == pytest.approx(0.05)
    assert found.p > 0.3
    assert -1 <= found.low < 0 < found.high <= 1
