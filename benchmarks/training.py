"""Ten epochs of training, against scikit-learn and the tutorials' loop. The weights are checked to agree.

uv run --group benchmarks python benchmarks/training.py [SEED]
"""

import json
import sys
import tempfile
import timeit

import numpy as np
from datasets import flipped, mnist, points, written
from processes import compile_as_installed, cost
from sklearn.linear_model import Perceptron as Theirs
from terminal import GATE_TUI

from gate_tui import Perceptron

EPOCHS = 10
THEIR_CONVENTIONS = {"learning_rate": 1, "max_epochs": EPOCHS, "at_zero": "mistake", "update": "sign"}
SCRIPT = f"""
import sys
import numpy as np
from sklearn.linear_model import Perceptron
table = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1)
model = Perceptron(shuffle=False, max_iter={EPOCHS}, tol=None).fit(table[:, :-1], table[:, -1])
print(model.coef_[0].tolist())
"""


def lean(table, labels):
    weights, bias = np.zeros(table.shape[1]), 0.0
    for _ in range(EPOCHS):
        for inputs, side in zip(table, 2.0 * labels - 1, strict=True):
            if side * (np.dot(inputs, weights) + bias) <= 0:
                weights += side * inputs
                bias += side
    return weights


def usual(table, labels):
    """The form that most tutorials print, which works out an update for every sample."""
    weights, bias = np.zeros(table.shape[1]), 0.0
    for _ in range(EPOCHS):
        for inputs, label in zip(table, labels, strict=True):
            update = label - np.where(np.dot(inputs, weights) + bias >= 0, 1, 0)
            weights += update * inputs
            bias += update
    return weights


def cases(seed):
    for noise in (0, 0.1):
        kind = "noisy" if noise else "separable"
        yield kind, np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), flipped(np.array([0, 1, 1, 1]), noise)
        yield kind, *points(100, 2, noise, seed)
        yield kind, *points(1000, 5, noise, seed)
        yield kind, *mnist(noise)
        yield kind, *points(100_000, 20, noise, seed)


def fastest(work):
    return min(timeit.repeat(work, number=1, repeat=3))


def row(folder, kind, table, labels):
    path = written(folder, table, labels)
    ours = [*GATE_TUI, "train", path, *(f"--set={key}={value}" for key, value in THEIR_CONVENTIONS.items())]
    train, script = cost(ours), cost([sys.executable, "-c", SCRIPT, path])
    model, theirs = Perceptron(**THEIR_CONVENTIONS), Theirs(shuffle=False, max_iter=EPOCHS, tol=None)
    fit = fastest(lambda: model.fit(table, labels))
    others = [fastest(lambda work=work: work(table, labels)) / fit for work in (usual, lean, theirs.fit)]
    trained = json.loads(cost([*ours, "--format=json"], rounds=1).printed)["neurons"][0]["weights"]
    for weights in (np.array(trained, float), model.weights_, lean(table, labels), theirs.coef_[0]):
        np.testing.assert_allclose(weights, json.loads(script.printed), atol=1e-6)
    return (
        f"| {len(table):,}×{table.shape[1]}, {kind} | {train.seconds:.2f} s ({script.seconds / train.seconds:.1f}×) "
        f"| {train.megabytes:.0f} of {script.megabytes:.0f} MB | {fit * 1000:,.1f} ms "
        f"| {' | '.join(f'{ratio:.2g}×' if ratio < 10 else f'{ratio:.0f}×' for ratio in others)} |"
    )


def main():
    compile_as_installed()
    print("| data | `train` | memory | `fit` | usual loop | lean loop | scikit-learn's `fit` |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for case in cases(int(sys.argv[1]) if sys.argv[1:] else 0):
            print(row(folder, *case), flush=True)


if __name__ == "__main__":
    main()
