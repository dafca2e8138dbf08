"""FC2RBF at the paper's settings, beside the paper's program, QFc."""

import os
import re
import resource
import statistics
from functools import partial
from subprocess import PIPE, STDOUT, Popen

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

from benchmarks.harness import targets
from benchmarks.harness.figures import Cost, Figure, Figures, Run, beside
from benchmarks.harness.probe import Steps, watching
from benchmarks.harness.processes import ONE_THREAD, steps_of

TITLE, HEADS = "Feature construction", ("On scikit-learn's breast-cancer set",)

QFC_SETTINGS = {
    "features": 2,
    "featureCreateModel": "rbf",
    "featureEvaluateModel": "rbf",
    "rbf_weights": 10,
    "ge_chromosomes": 500,
    "ge_maxGenerations": 200,
    "ge_selectionRate": 0.1,
    "ge_mutationRate": 0.05,
    "ge_localSearchMethod": "none",
    "threads": 1,
}
Rows = tuple[np.ndarray, np.ndarray]


def split(seed: int) -> tuple[Rows, Rows]:
    """Training and test rows, as z-scores against the training rows."""
    X, y = load_breast_cancer(return_X_y=True)
    train, test = train_test_split(np.arange(len(y)), train_size=400, stratify=y, random_state=seed)
    scores = (X - X[train].mean(axis=0)) / X[train].std(axis=0)
    return (scores[train], y[train]), (scores[test], y[test])


def ours(splits: int) -> Steps:
    from neurodx_core.learning.evolution import FC2RBF

    def error(seed: int, train: Rows, test: Rows) -> float:
        return float(1 - FC2RBF(random_state=seed).fit(*train).score(*test))

    (X, y), test = split(0)
    FC2RBF(chromosomes=10, generations=2, random_state=0).fit(X, y)  # loads the compiled code
    for seed in range(splits):
        yield "", partial(error, seed, *split(seed))
    larger = np.random.default_rng(0).normal(np.tile(X, (10, 1)), 0.1), np.tile(y, 10)
    yield "", partial(error, 0, larger, test)


def theirs(run: Run, program: str, seed: int) -> tuple[Cost, float]:
    """The whole process's CPU time, and its test error."""
    folder = run.new_folder()
    files = {"trainFile": folder / "train", "testFile": folder / "test"}
    for path, (X, y) in zip(files.values(), split(seed), strict=True):
        np.savetxt(path, np.column_stack([X, y]), header=f"{X.shape[1]}\n{len(y)}", comments="")
    options = {**QFC_SETTINGS, **files, "randomSeed": seed + 1}
    command = [program, *(f"--{name}={value}" for name, value in options.items())]
    before_s = _children_s()
    with (
        Popen(command, cwd=folder, env=os.environ | ONE_THREAD, stdout=PIPE, stderr=STDOUT) as qfc,
        watching(qfc.pid) as peaks_mb,
    ):
        output = qfc.communicate()[0].decode()
    if not (error := re.search(r"AVERAGES\(TRAIN,TEST,CLASS\):.*\s(\S+)%", output)):
        raise RuntimeError(f"QFc printed no test error: {output[-500:]}")
    return Cost(_children_s() - before_s, max(peaks_mb)), float(error[1]) / 100


def _children_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def compared(run: Run) -> Figures:
    seeds = range(10 if run.thorough else 1)
    *steps, larger = steps_of(ours, len(seeds), environment=ONE_THREAD)
    peer = [theirs(run, run.qfc, seed) for seed in seeds] if run.qfc else []
    row = (f"400 rows, mean of {len(seeds)} splits" if run.thorough else "400 rows, one split",)
    cost = _mean([Cost(each.cpu_s, each.peak_mb) for each in steps])
    peer_cost = _mean([each for each, _ in peer]) if peer else None
    yield from beside(row, cost, "QFc", peer_cost, targets.EVOLUTION)
    yield Figure(("Ten times the rows",), "NeuroDx", Cost(larger.cpu_s, larger.peak_mb))
    errors = {
        "NeuroDx": [each.answer or 0 for each in steps],
        "QFc": [error for _, error in peer],
        "Logistic regression": [
            1 - LogisticRegression().fit(*train).score(*test) for train, test in map(split, seeds)
        ],
    }
    for column, shares in errors.items():
        if shares:
            yield Figure(("Error on the other 169 rows",), column, f"{statistics.mean(shares):.2%}")


def _mean(costs: list[Cost]) -> Cost:
    return Cost(*map(statistics.mean, zip(*costs, strict=True)))


PARTS = (compared,)
