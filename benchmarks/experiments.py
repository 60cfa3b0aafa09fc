"""Many seeds, the other rules, and tiny tables, each against what one would otherwise write.

uv run --group benchmarks python benchmarks/experiments.py [SEED]
"""

import json
import sys
import tempfile
import time
import timeit

import numpy as np
from datasets import points, written
from processes import compile_as_installed, cost
from terminal import GATE_TUI
from training import THEIR_CONVENTIONS, usual

from gate_tui import Perceptron
from gate_tui.scenario.build import reseeded
from gate_tui.scenario.overrides import assignments
from gate_tui.session.files import Files
from gate_tui.training.comparison import summary_of
from gate_tui.training.timeline import Timeline

SEED = int(sys.argv[1]) if sys.argv[1:] else 0
RUNS, ROWS, TEST_ROWS = 1000, 100, 1000
# scikit-learn cannot take a random wrong row, so it shuffles, and stops once an epoch's loss no longer falls.
RANDOM_TARGETS = f"""
import numpy as np
from sklearn.linear_model import Perceptron
rng, scores = np.random.default_rng({SEED}), []
while len(scores) < {RUNS}:
    (a, b), points = rng.uniform(-1, 1, (2, 2)), rng.uniform(-1, 1, ({ROWS + TEST_ROWS}, 2))
    labels = (points - a) @ [a[1] - b[1], b[0] - a[0]] > 0
    if 0 < labels[:{ROWS}].sum() < {ROWS}:
        model = Perceptron().fit(points[:{ROWS}], labels[:{ROWS}])
        scores.append(model.score(points[{ROWS}:], labels[{ROWS}:]))
print(np.mean(scores))
"""
CLOUDS = f"""
import numpy as np
from sklearn.linear_model import Perceptron
rng, scores = np.random.default_rng({SEED}), []
for seed in range({RUNS}):
    points, normal = rng.normal(size=({ROWS}, 2)), rng.normal(size=2)
    labels = points @ normal > 0
    points += np.outer(2 * labels - 1, 0.25 * normal / np.linalg.norm(normal))
    scores.append(Perceptron(random_state=seed).fit(points, labels).score(points, labels))
print(np.mean(scores))
"""
ADALINE = """
import sys
import numpy as np
from sklearn.linear_model import SGDRegressor
table = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1)
model = SGDRegressor(penalty=None, learning_rate="constant", eta0=0.001, shuffle=False, max_iter=10, tol=None)
print(model.fit(table[:, :-1], table[:, -1]).coef_.tolist())
"""


def ours(command, name, *keys, more=()):
    return cost([*GATE_TUI, command, name, *(f"--set={key}" for key in keys), *more, "--format=json"])


def timed(work):
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def row(work, seconds, other, theirs):
    unit, scale = ("ms", 1000) if seconds < 0.1 else ("s", 1)
    print(f"| {work} | {seconds * scale:.2f} {unit} | {other} | {theirs / seconds:.1f}× |", flush=True)


def many_seeds():
    uniform = f"generate={{shape: uniform, rows: {ROWS}, test_rows: {TEST_ROWS}}}"
    for work, name, keys, script in (
        ("random targets", "caltech", [uniform], RANDOM_TARGETS),
        ("shuffled clouds", "clouds", [f"generate={{rows: {ROWS}}}", "order=shuffled"], CLOUDS),
    ):
        seconds = ours("compare", name, *keys, f"seed={SEED}", more=[f"--runs={RUNS}"]).seconds
        theirs = cost([sys.executable, "-c", script]).seconds
        row(f"`compare`, {RUNS:,} runs on {ROWS} points, {work}", seconds, "a scikit-learn script", theirs)


def many_networks():
    keys = ["hidden=[2]", f"seed={SEED}"]
    together = ours("compare", "xor-mlp", *keys, more=["--runs=100"])
    runs = reseeded(Files().open("xor-mlp", assignments(keys)), range(SEED, SEED + 100))
    alone, seconds = timed(lambda: [summary_of(Timeline(run).finish()) for run in runs])
    (variant,) = json.loads(together.printed)["variants"]
    assert [(run["epochs"], run["updates"]) for run in variant["runs"]] == [
        (each.epochs, each.updates) for each in alone
    ]
    row("`compare xor-mlp`, 100 seeds with `hidden: [2]`", together.seconds, "one run at a time", seconds)


def adaline(folder):
    path = written(folder, *points(20_000, 10, 0.1, SEED))
    train = ours("train", path, "model=adaline", "learning_rate=0.001", "max_epochs=10", "tolerance=0")
    script = cost([sys.executable, "-c", ADALINE, path])
    result = json.loads(train.printed)
    if result["epochs"] == 10:  # it stops sooner if an epoch moves nothing at all
        np.testing.assert_allclose(result["neurons"][0]["weights"], json.loads(script.printed), atol=1e-9)
    row(
        f"`train` Adaline, 20,000×10 for {result['epochs']} epochs",
        train.seconds,
        "an `SGDRegressor` script",
        script.seconds,
    )


def pocket(folder):
    path, keys = written(folder, *points(100_000, 10, 0.1, SEED)), ["model=pocket", "max_epochs=1"]
    train, timeline = ours("train", path, *keys), Timeline(Files().open(path, assignments(keys)))
    steps = timeline.run(timeline.start.position, each_update=True)
    end, seconds = timed(lambda: next(position for position in steps if timeline.ends_at(position)))
    assert (
        json.loads(train.printed)["neurons"][0]["weights"] == timeline.at(end.step).result[0].weights.tolist()
    )
    row("`train` pocket, 100,000×10 noisy, one epoch", train.seconds, "scoring every update in full", seconds)


def tiny_tables():
    for rows, inputs in ((4, 2), (20, 2), (100, 2), (200, 5)):
        table, labels = points(rows, inputs, 0.1, SEED)
        model = Perceptron(**THEIR_CONVENTIONS)
        fit, loop = (
            min(timeit.repeat(lambda work=work: work(table, labels), number=1, repeat=30))  # noqa: B023
            for work in (model.fit, usual)
        )
        row(f"`Perceptron.fit`, {rows}×{inputs} noisy", fit, "the usual tutorial loop", loop)


def main():
    compile_as_installed()
    print("| work | time | against | their time over ours |\n|---|---|---|---|")
    many_seeds()
    many_networks()
    with tempfile.TemporaryDirectory() as folder:
        adaline(folder)
        pocket(folder)
    tiny_tables()


if __name__ == "__main__":
    main()
