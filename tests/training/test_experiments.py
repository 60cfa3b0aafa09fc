"""Random targets, the order `random_mistake`, test rows, and many runs in step."""

import itertools
import random
from collections import Counter

import numpy as np
import pytest
from checks import state
from helpers import Screen, bundled, cli, cli_json, random_keys, scenario, trained

from gate_tui.errors import ScenarioError
from gate_tui.export.json_data import variant_data
from gate_tui.figures.histograms import effort_histogram, fresh_error_histogram
from gate_tui.scenario.build import reseeded
from gate_tui.training.comparison import Summary, Variant, summary_of
from gate_tui.training.many_runs import ManyRuns, runs_at_once
from gate_tui.training.timeline import Timeline


def uniform(rows, test_rows=1000):
    return f"generate={{shape: uniform, rows: {rows}, test_rows: {test_rows}}}"


@pytest.mark.parametrize(
    ("rows", "updates", "error"), [(10, (8, 12), (0.1, 0.118)), (100, (90, 135), (0.012, 0.0145))]
)
def test_caltechs_first_homework(rows, updates, error):
    (variant,) = cli_json("compare", "caltech", "--runs", 1000, "--set", uniform(rows))["variants"]
    assert variant["converged"] == 1000 and variant["settings"] == {}
    assert updates[0] < variant["updates"]["mean"] < updates[1]
    assert error[0] < 1 - variant["test_accuracy"]["mean"] < error[1]


def test_only_a_run_that_is_sure_to_converge_gets_more_epochs():
    assert bundled("caltech").config.max_epochs == 100_000
    others = (
        "model=adaline order=listed",
        "learn_bias=false",
        "generate={shape:\tuniform,noise:\t0.1}",
        "generate=clouds",
    )
    assert {bundled("caltech", *each.split(" ")).config.max_epochs for each in others} == {100}
    assert bundled("caltech", "max_epochs=7").config.max_epochs == 7


@pytest.mark.parametrize("name", ["perceptron", "pocket", "averaged", "dual"])
@pytest.mark.parametrize("seed", range(10))
def test_every_step_takes_a_wrong_row_until_none_is_left(name, seed):
    run = scenario(**random_keys(seed, order="random_mistake", model=name, weights="zeros"))
    timeline = Timeline(run)
    moments = [timeline.start, *timeline.walk()]
    for before, after in itertools.pairwise(moments):
        assert before.wrong[:, after.step.row].any() and after.step.updated
    end = moments[-1]
    assert end.outcome == ("max_epochs" if end.wrong.any() else "converged")
    assert end.number == 6 * run.rows or not end.wrong.any()
    assert state(Timeline(run).finish()) == state(end)
    assert state(Timeline(run).at(end.number // 2)) == state(moments[end.number // 2])


def test_each_wrong_row_is_as_likely_as_another():
    run = scenario(gate="AND", order="random_mistake")  # its first three rows start wrong
    counts = Counter(Timeline(each).at(1).step.row for each in reseeded(run, range(900)))
    assert sorted(counts) == [0, 1, 2] and min(counts.values()) > 260


def test_weights_that_are_right_already_have_converged():
    keys = {"gate": "AND", "order": "random_mistake", "weights": [1, 1], "bias": -1.5}
    result = trained(**keys)
    assert (result["outcome"], result["epochs"]) == ("converged", 0)
    assert "Converged after 0 updates" in Screen(scenario(**keys)).text


def test_a_later_change_is_reached_although_no_row_is_wrong():
    changes = [{"step": 3, "set": {"gate": "OR"}}]
    end = Timeline(
        scenario(gate="AND", order="random_mistake", weights=[1, 1], bias=-1.5, changes=changes)
    ).finish()
    assert end.outcome == "converged" and end.number > 3 and end.position.updates == end.number - 3


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"gate": "OR", "order": "random_mistake", "model": "adaline"}, "rows that it gets right too"),
        ({"gate": "OR", "order": "random_mistake", "batch": 2}, "after every update"),
        ({"generate": {"shape": "uniform", "margin": 0.1}}, "uniform has no margin"),
        ({"generate": {"shape": "uniform", "inputs": 3}}, "uniform has two inputs"),
        ({"generate": {"test_rows": 10**7}}, "past the limit"),
    ],
)
def test_refusals(keys, cause):
    with pytest.raises(ScenarioError, match=cause):
        scenario(**keys)


def test_uniform_points_fill_the_square_and_may_be_of_one_class():
    runs = list(reseeded(bundled("caltech"), range(200)))
    points = np.vstack([run.inputs for run in runs]).astype(float)
    assert abs(points).max() <= 1 and points.std() == pytest.approx(3**-0.5, abs=0.02)
    lone = next(run for run in runs if len(set(run.samples.sides[:, 0])) == 1)
    assert cli_json("analyze", "caltech", "--set", f"seed={lone.config.seed}")["outputs"][0]["separable"]


@pytest.mark.parametrize("shape", ["clouds", "noisy", "xor", "circles", "moons", "uniform"])
def test_test_rows_are_fresh_points_of_the_same_shape(shape):
    plain, tested = (
        scenario(generate={"shape": shape, "rows": 300, "test_rows": n}, seed=5) for n in (0, 300)
    )
    assert np.array_equal(plain.inputs, tested.inputs) and np.array_equal(
        plain.samples.sides, tested.samples.sides
    )
    fresh = tested.testing()
    gaps = np.square(fresh.inputs.astype(float)[:, None] - plain.inputs.astype(float)).sum(axis=-1)
    assert (gaps.min(axis=1) == 0).mean() < 0.1
    assert (plain.samples.sides[gaps.argmin(axis=1)] == fresh.samples.sides).mean() > (
        0.7 if shape == "noisy" else 0.95
    )


@pytest.mark.parametrize(
    "keys",
    [
        {},
        {"model": "pocket"},
        {"model": "averaged"},
        {"model": "multiclass"},
        {"model": "mlp"},
        {"model": "dual", "kernel": "polynomial"},
        {"features": ["x1^2", "x2^2"]},
        {"features": ["x1^2"], "standardize": True, "validation": 0.2},
    ],
)
def test_test_rows_are_scored_by_the_runs_result(keys):
    run = scenario(generate={"shape": "circles", "rows": 30, "test_rows": 50}, max_epochs=4, **keys)
    end, fresh = Timeline(run).finish().reported, run.testing().samples
    z = run.z_of(end.neurons, run.fed(fresh.given.inputs))
    says_yes = z[1] > z[0] if len(z) == 2 else z[0] >= 0
    assert (
        end.test_wrong
        == (says_yes != (fresh.sides[:, -1] > 0)).sum()
        == trained(
            **{"generate": {"shape": "circles", "rows": 30, "test_rows": 50}, "max_epochs": 4, **keys}
        )["test"]["misclassified"]
    )


def comparable(summary):
    return summary._replace(errors=summary.errors.tolist())


def experiment(seed):
    """A mix of everything that can go in step."""
    rng = random.Random(seed)
    keys = random_keys(seed, weights=rng.choice(["zeros", "random"]), max_epochs=rng.choice([1, 5, 25]))
    keys["model"] = model = rng.choice(["perceptron"] * 4 + ["adaline", "logistic", "hebb", "mlp", "mlp"])
    if rng.random() < 0.5:
        shape = rng.choice(["uniform", "clouds", "noisy", "xor"])
        inputs = rng.choice([2, 11]) if shape in ("clouds", "noisy") else 2
        del keys["table"], keys["outputs"]
        keys["generate"] = {"shape": shape, "rows": rng.choice([5, 90]), "inputs": inputs, "test_rows": 20}
        keys |= {"order": "listed", "features": rng.choice([[], [], ["x1*x2"]])}
    elif rng.random() < 0.3:
        keys["table"] = [[*row[: -len(keys["outputs"])], rng.choice("abc")] for row in keys["table"]]
        keys |= {"outputs": 1, "classes": list("abc")}
    elif rng.random() < 0.5:
        keys["table"][0][-1] = "x"
    if keys["order"] == "restart" or rng.random() < 0.5:
        keys["order"] = rng.choice(["shuffled", "random_mistake" if model == "perceptron" else "listed"])
    if model == "perceptron":
        keys["dead_band"] = rng.choice(["none", "none", "1/4"]) if keys["at_zero"] != "negative" else "none"
        keys["learning_rate"] = rng.choice([keys["learning_rate"], "0.1234567890123456789"])
    else:
        keys |= {"update": "error", "arithmetic": "float", "tolerance": rng.choice([0.001, 0.1])}
        keys["learning_rate"] = rng.choice([0.01, 0.3])
        if model == "hebb":
            del keys["tolerance"]
    if model == "mlp":
        keys.pop("threshold", None)
        keys |= {"hidden": rng.choice([[], [2], [9, 3]]), "weights": "xavier"}
        keys |= {"activation": rng.choice(["sigmoid", "tanh", "relu"])} if keys["hidden"] else {}
    return keys | ({"decay": rng.choice([0, 0.5])} if keys["arithmetic"] == "float" else {})


@pytest.mark.parametrize("seed", range(90))
def test_runs_in_step_end_as_they_do_alone(seed):
    keys, seeds = experiment(seed), range(20 if seed % 9 == 0 else 5)
    runs = list(reseeded(scenario(**keys), seeds))
    assert runs_at_once(runs[0], len(runs)) == len(runs)
    many = ManyRuns(runs)
    list(many.finishing())
    for each, summary in zip(seeds, many.summaries, strict=True):
        alone = summary_of(Timeline(scenario(**keys | {"seed": each})).finish())
        assert comparable(summary) == comparable(alone) if summary else alone.outcome == "diverged"


@pytest.mark.parametrize(
    "keys", [{"model": "mlp", "hidden": [9, 3]}, {"model": "logistic"}, {"arithmetic": "float"}]
)
def test_weights_in_step_agree_bit_for_bit(keys):
    run = scenario(
        generate={"shape": "noisy", "rows": 20, "inputs": 11}, order="shuffled", max_epochs=9, **keys
    )
    runs = list(reseeded(run, range(6)))
    many = ManyRuns(runs)
    assert next(many.finishing()) == 0
    for place, each in enumerate(runs):
        for ours, alone in zip(many._stack.neurons_of(place), Timeline(each).at(20).neurons, strict=True):
            assert np.array_equal(ours.weights, alone.weights) and np.array_equal(ours.bias, alone.bias)


@pytest.mark.parametrize(
    "options",
    [
        ["iris", "--set", "validation=0.3"],
        ["noisy", "--set", "learning_rate=50", "--set", "model=adaline"],  # which diverges
        ["averaged", "--set", "max_epochs=2"],
        ["caltech"],
    ],
)
def test_each_seed_of_compare_is_the_run_that_train_gives(options):
    (variant,) = cli_json("compare", *options, "--runs", 5, "--set", "seed=7")["variants"]
    for seed, run in enumerate(variant["runs"], 7):
        alone = cli_json("train", *options, "--set", f"seed={seed}")
        assert (run["seed"], run["outcome"], run["updates"], run["accuracy"]) == (
            seed,
            alone["outcome"],
            sum(alone["updates_per_epoch"]),
            1 - alone["misclassified"] / alone["rows"],
        )


def test_compare_needs_something_to_compare():
    result = cli("compare", "or")
    assert result.exit_code == 2 and "--runs" in result.stderr


def summaries(updates, accuracies=itertools.repeat(None)):  # noqa: B008
    return [
        Summary(0, "converged", 1, n, 1, None, share, True, None)
        for n, share in zip(updates, accuracies, strict=False)
    ]


def test_a_histogram_puts_a_long_tail_in_its_last_range():
    figure = effort_histogram(summaries([*range(40), 5000]))
    assert dict(zip(figure.ranges, figure.counts, strict=True)) == {
        **{f"{low}-{low + 4}": 5 for low in range(0, 40, 5)},
        "40 or more": 1,
    }
    assert figure.summary == "mean 141.0, median 20, most 5,000"
    assert effort_histogram(summaries([3, 3]))[2:4] == (["3"], [2])


def test_an_error_on_the_edge_of_a_range_is_counted_in_the_higher():
    figure = fresh_error_histogram(summaries(range(5), [1 - wrong / 10 for wrong in range(5)]))
    assert (figure.ranges[1], figure.counts) == ("0.1 to <0.2", [1] * 5)


def test_compare_draws_histograms_whose_counts_add_up():
    lines = cli("compare", "caltech", "--runs", 50, "--ascii").stdout.splitlines()
    assert sum(int(line.strip("| ").split()[-1]) for line in lines if line.startswith("|")) == 2 * 50


def test_a_group_in_step_is_sized_by_the_length_of_its_epochs():
    assert runs_at_once(scenario(gate="AND", order=[1, 2, 3, 4] * 2500), 10_000) < 200


def test_test_rows_that_only_some_seeds_reach_are_left_out():
    runs = [*summaries([1], [0.5]), *summaries([1])]
    assert "test_accuracy" not in variant_data(Variant({}, runs))


def test_a_clip_that_a_change_brings_in_is_applied_when_right_rows_are_skipped():
    keys = {
        "table": [[0.3 if row == 5 else 1, 1] for row in range(8)],
        "weights": [5],
        "bias": -1,
        "max_epochs": 2,
    }
    run = scenario(**keys, changes=[{"step": 4, "set": {"clip": 1}}])
    assert (
        Timeline(run).finish().updates_per_epoch == list(Timeline(run).walk())[-1].updates_per_epoch == [1, 1]
    )
