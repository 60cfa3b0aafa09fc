from fractions import Fraction
from itertools import product
from pathlib import Path

import numpy as np
import pytest
import yaml
from checks import state
from helpers import bundled, random_keys, scenario, trained
from sklearn.datasets import load_iris
from sklearn.linear_model import Perceptron

from gate_tui.export.json_data import step_data, training_data
from gate_tui.training.order import epoch_rows
from gate_tui.training.timeline import Timeline

EXAMPLES = yaml.safe_load(Path(__file__).with_name("worked_examples.yaml").read_text())


def assert_matches(result, expect):
    neuron = result["neurons"][0]
    assert result["arithmetic"] == "exact"
    assert (result["outcome"], result["updates_per_epoch"]) == (
        expect["outcome"],
        expect["updates_per_epoch"],
    )
    assert result["epochs"] == len(expect["updates_per_epoch"])
    assert neuron["weights"] == [str(weight) for weight in expect["weights"]]
    key = "bias" if "bias" in expect else "threshold"
    assert neuron[key] == str(expect[key])


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["name"])
def test_worked_example(example):
    assert_matches(trained(**example["scenario"]), example["expect"])


BUNDLED_EXAMPLES = ["or", "and", "xor", "and-bipolar", "li-hang", "hagan", "and-threshold", "and-tie-mistake",
                    "nand-constant-input", "and-restart", "raschka", "iris-raw"]  # fmt: skip


@pytest.mark.parametrize(("index", "name"), list(enumerate(BUNDLED_EXAMPLES)))
def test_bundled_scenario_gives_its_worked_example(name, index):
    assert_matches(training_data(Timeline(bundled(name)).finish()), EXAMPLES[index]["expect"])


def test_or_is_not_done_after_two_epochs():
    moment = Timeline(bundled("or")).at(8)
    assert moment.neurons[0].bias == 0
    assert moment.wrong.tolist() == [[True, False, False, False]]
    assert moment.ending is None


def test_floats_take_another_path_on_and():
    result = trained(gate="AND", arithmetic="float")
    assert (result["epochs"], result["neurons"][0]["bias"]) == (4, -0.20000000000000004)


@pytest.mark.parametrize("seed", range(12))
def test_agrees_with_scikit_learn(seed):
    rng = np.random.RandomState(seed)
    inputs = rng.randint(-8, 9, (40, 3)) / 4  # exact in binary, so ties fall alike
    targets = np.where(inputs @ [1, -2, 0.5] + rng.normal(0, seed % 3, 40) > 0, 1, -1)
    for arithmetic in ("exact", "float"):
        ours = trained(
            table=np.column_stack((inputs, targets)).tolist(),
            at_zero="mistake",
            update="sign",
            learning_rate=0.5,
            max_epochs=7,
            arithmetic=arithmetic,
        )
        peer = Perceptron(shuffle=False, tol=None, eta0=0.5, max_iter=ours["epochs"]).fit(inputs, targets)
        assert [float(weight) for weight in ours["neurons"][0]["weights"]] == peer.coef_[0].tolist()
        assert float(ours["neurons"][0]["bias"]) == peer.intercept_[0]


def test_iris_is_scikit_learns_and_z_scores_use_the_population_deviation():
    data = load_iris().data[50:]
    keys = {"data": "iris", "classes": ["versicolor", "virginica"]}
    assert scenario(**keys).inputs.astype(float).tolist() == data.tolist()
    assert np.allclose(
        scenario(**keys, standardize=True).inputs, (data - data.mean(0)) / data.std(0), atol=1e-12
    )


def test_a_constant_column_standardizes_to_zero():
    assert scenario(table=[[0.1, 1, 0], [0.1, 3, 1]], standardize=True).inputs.tolist() == [[0, -1], [0, 1]]


@pytest.mark.parametrize("seed", range(60))
def test_stepping_seeking_and_bulk_runs_agree(seed):
    run = scenario(**random_keys(seed))
    stepped = [state(moment) for moment in Timeline(run).walk()]
    assert state(Timeline(run).finish()) == stepped[-1]
    sought = Timeline(run)
    for step in np.random.RandomState(seed).permutation(len(stepped))[:12]:
        assert state(sought.at(int(step) + 1)) == stepped[step]


@pytest.mark.parametrize("inputs", [2, 9, 40, 300])
def test_the_evaluator_agrees_with_the_rule_at_float_near_ties(inputs):
    rng = np.random.RandomState(inputs)
    table = np.column_stack((rng.randint(-3, 4, (150, inputs)) / 10, rng.randint(0, 2, 150)))
    run = scenario(
        table=table.tolist(), weights=(rng.randint(-1, 2, inputs) / 10).tolist(), arithmetic="float"
    )
    neuron = run.start[0]
    z = [run.rule.learn_one(neuron, row, 1, run.conventions).z for row in run.inputs]
    assert Timeline(run).start.assessment.signs[0].tolist() == np.sign(z).tolist()


def test_unrecorded_training_on_a_wide_table_agrees_with_stepping():
    rng = np.random.RandomState(0)
    cells = rng.randint(-1, 2, (250, 70)) * (rng.rand(250, 70) < 0.1) / 10  # sparse, so with many ties
    table = np.column_stack((cells, rng.randint(0, 2, 250))).tolist()
    run = scenario(table=table, arithmetic="float", max_epochs=3)
    assert state(Timeline(run).finish()) == state(list(Timeline(run).walk())[-1])


def test_rewinding_a_long_run_is_exact_and_its_memory_is_capped():
    run = scenario(gate="XOR", order="shuffled", max_epochs=5000)
    timeline = Timeline(run)
    assert timeline.finish().number == 20_000
    assert len(timeline.checkpoints) <= 4096
    assert state(timeline.at(777)) == state(Timeline(run).at(777))


def test_seeds_are_pinned():
    assert [str(w) for w in scenario(gate="OR", weights="random").start[0].weights] == ["1/20", "11/50"]
    assert [str(w) for w in scenario(gate="OR", weights="xavier", seed=1).start[0].weights] == [
        "-23/100",
        "31/50",
    ]
    shuffled = scenario(gate="MAJORITY", order="shuffled")
    assert [epoch_rows(shuffled, epoch).tolist() for epoch in (1, 2)] == [
        [0, 5, 6, 1, 3, 2, 4, 7],
        [2, 6, 4, 1, 7, 3, 0, 5],
    ]


def test_sign_and_error_rules_differ_by_two_with_bipolar_labels():
    error, sign = (trained(gate="AND", labels=[-1, 1], update=update) for update in ("error", "sign"))
    assert error["neurons"][0]["weights"] == ["0.4", "0.2"]
    assert sign["neurons"][0]["weights"] == ["0.2", "0.1"]


def test_a_learned_threshold_moves_opposite_to_a_bias():
    assert trained(gate="AND", threshold=0)["neurons"] == [
        {"name": "y", "weights": ["0.2", "0.1"], "threshold": "0.3"}
    ]


def test_a_mistake_is_an_update_even_if_no_weight_moves():
    result = trained(table=[[0, 0]], learn_bias=False)
    assert (result["outcome"], result["updates_per_epoch"]) == ("cycle", [1])


def test_a_skipped_wrong_row_is_not_convergence():
    result = trained(gate="OR", order=[2, 3, 4])
    assert (result["outcome"], result["misclassified"]) == ("cycle", 1)


@pytest.mark.parametrize("keys", [{"order": "shuffled"}, {"arithmetic": "float"}])
def test_a_cycle_is_claimed_only_where_it_is_proved(keys):
    assert trained(gate="XOR", max_epochs=30, **keys)["outcome"] == "max_epochs"


def test_convergence_in_the_last_epoch_counts():
    assert [trained(gate="OR", max_epochs=n)["outcome"] for n in (3, 4)] == ["max_epochs", "converged"]


def test_overflow_diverges_and_keeps_the_last_finite_weights():
    result = trained(table=[["1e300", 0], ["-1e300", 1]], learning_rate="1e5", arithmetic="float")
    assert (result["outcome"], result["neurons"][0]["weights"]) == ("diverged", [-1e5 * 1e300])


def test_every_two_input_gate_but_two_converges():
    rows = list(product((0, 1), repeat=2))
    tables = [[[*row, y] for row, y in zip(rows, ys, strict=True)] for ys in product((0, 1), repeat=4)]
    assert sorted(trained(table=table)["outcome"] for table in tables) == ["converged"] * 14 + ["cycle"] * 2


def test_each_output_has_its_own_outcome():
    result = trained(table=[[0, 0, 0, 0], [0, 1, 1, 0], [1, 0, 1, 0], [1, 1, 0, 1]], outputs=["sum", "carry"])
    assert result["outcome"] == "cycle"
    assert [neuron["outcome"] for neuron in result["neurons"]] == ["cycle", "converged"]
    assert result["neurons"][1]["weights"] == ["0.2", "0.1"]


def test_a_change_takes_effect_after_its_step():
    timeline = Timeline(scenario(gate="OR", changes=[{"step": 1, "set": {"learning_rate": 1}}]))
    assert [step_data(timeline.at(n).step)["neurons"][0]["bias"] for n in (1, 2)] == ["-0.1", "0.9"]


def test_a_change_resets_cycle_detection():
    result = trained(gate="XOR", changes=[{"step": 14, "set": {"gate": "OR"}}])
    assert (result["outcome"], result["misclassified"]) == ("converged", 0)


def test_a_new_input_starts_at_zero_and_the_others_carry_on():
    timeline = Timeline(scenario(gate="OR", changes=[{"step": 8, "set": {"inputs": ["x1", "new", "x2"]}}]))
    assert timeline.at(8).neurons[0].weights.tolist() == [Fraction(1, 10), 0, Fraction(1, 10)]


def test_auto_arithmetic_is_exact_up_to_its_limit():
    assert scenario(gate="AND", inputs=12).exact
    assert not scenario("table: |\n" + "  1 2 3 4 5 6 7 8 9 10 1\n" * 5001).exact
