"""Pocket, Adaline, Adatron, one-vs-rest, networks and the training options."""

import csv
from fractions import Fraction

import numpy as np
import pytest
from helpers import Screen, bundled, cli, cli_json, scenario, trained
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA
from sklearn.linear_model import Perceptron
from sklearn.svm import LinearSVC

from gate_tui.errors import ScenarioError
from gate_tui.explain.steps import worked_step
from gate_tui.export.json_data import step_data, training_data
from gate_tui.maths.neuron import Neuron
from gate_tui.rules.registry import RULES
from gate_tui.training.assessment import Assessment
from gate_tui.training.timeline import Timeline

PETALS = {"data": "iris", "inputs": ["petal_length", "petal_width"], "classes": ["versicolor", "virginica"]}


def parameters(result):
    return [[float(value) for value in (*neuron["weights"], neuron["bias"])] for neuron in result["neurons"]]


def test_pocket_keeps_the_first_of_the_best_weights_seen():
    timeline = Timeline(bundled("iris-overlap"))
    moments = [timeline.start, *timeline.walk()]
    best = min(moments, key=lambda moment: moment.misclassified)
    result = training_data(moments[-1])
    assert result["misclassified"] == best.misclassified == 3 < moments[-1].misclassified
    assert result["neurons"][0]["weights"] == best.neurons[0].weights.tolist()
    assert step_data(moments[-1].step)["neurons"][0]["weights"] == moments[-1].neurons[0].weights.tolist()


def test_pocket_keeps_the_start_unless_beaten():
    assert trained(gate="XOR", model="pocket", weights=[1, 1], bias="-0.5")["neurons"][0]["weights"] == [
        "1",
        "1",
    ]


def test_pocket_ignores_the_spoiling_rows():
    assert cli_json("train", "iris-spoiled")["misclassified"] == 3
    assert cli_json("train", "iris-spoiled", "--set", "model=perceptron")["misclassified"] > 3


def test_adaline_hand_example_without_float_noise():
    assert parameters(cli_json("train", "adaline", "--set", "epochs=1")) == [
        pytest.approx([0.26213, 0.27873, 0.24387])
    ]
    assert "New parameters: w₁=0.26213, w₂=0.27873, b=0.24387" in cli("trace", "adaline").stdout
    assert (
        cli_json("train", "adaline", "--set", "epochs=1", "--set", "arithmetic=exact")["neurons"][0]["bias"]
        == "0.24387"
    )


def test_adaline_with_0_1_labels_divides_at_a_half():
    run = scenario(table=[[0, 0], [1, 1]], model="adaline", weights=["0.3"], bias="0.3")
    assert Timeline(run).start.misclassified == 0 and "0.3x₁ + 0.3 = 0.5" in Screen(run).text


def test_full_batch_adaline_converges_to_least_squares():
    run = scenario(**PETALS, model="adaline", batch="full", standardize=True, lr=0.005, max_epochs=1000)
    result = training_data(Timeline(run).finish())
    best = np.linalg.lstsq(np.column_stack((run.inputs, np.ones(100))), run.targets[:, 0], rcond=None)[0]
    assert result["outcome"] == "converged" and parameters(result)[0] == pytest.approx(best, abs=1e-3)


def test_tiny_steps_are_not_taken_for_convergence():
    assert trained(gate="AND", model="adaline", lr="1e-9")["outcome"] == "max_epochs"


def test_too_large_a_rate_is_named():
    assert trained(**PETALS, model="adaline", lr=1)["outcome"] == "diverged"
    assert "The loss has grown" in cli("train", "adaline", "--set", "lr=1").stdout


def test_exact_fractions_that_outgrow_their_limit_end_the_run():
    assert trained(**PETALS, model="adaline", lr="1/997", arithmetic="exact")["outcome"] == "diverged"


def test_adatron_finds_the_widest_margin_of_and():
    result = cli_json("train", "adatron")
    assert result["outcome"] == "converged" and parameters(result) == [pytest.approx([2, 2, -3], abs=0.01)]
    assert result["neurons"][0]["support_vectors"] == [2, 3, 4]
    assert "1/‖(w,b)‖ ≈ 0.2426" in " ".join(
        Screen("adatron").press("f tab").panel("Support vectors").replace("│", "").split()
    )


@pytest.mark.parametrize("cap", [0.1, 1])
def test_adatron_agrees_with_linear_svc(cap):
    run = scenario(
        **PETALS, model="adatron", standardize=True, C=cap, lr=0.1, max_epochs=2000, tolerance="1e-5"
    )
    result = training_data(Timeline(run).finish())
    peer = LinearSVC(loss="hinge", C=cap, tol=1e-8, max_iter=10**6).fit(run.inputs, run.targets[:, 0])
    assert parameters(result)[0] == pytest.approx([*peer.coef_[0], *peer.intercept_], abs=2e-3)
    assert max(result["neurons"][0]["alphas"]) == cap


def test_three_classes():
    result = cli_json("predict", "three-classes", "--at", "1.5,1.5", "--at", "5.5,5.5", "--at", "10.5,1.5")
    assert [prediction["class"] for prediction in result["predictions"]] == ["0", "1", "2"]


def test_one_vs_rest_goes_by_the_largest_z_and_a_tie_to_the_first():
    table = [[1, "a"], [2, "b"], [3, "c"]]
    assert Timeline(scenario(table=table)).start.assessment.classes.tolist() == [0, 0, 0]
    negative = scenario(table=table, weights=[[-1], [0], [1]], bias=["-8.4", -10, "-12.5"])
    assert Timeline(negative).start.misclassified == 0


def test_one_vs_rest_agrees_with_scikit_learn():
    iris = load_iris()
    table = np.column_stack((iris.data * 10, iris.target)).round().astype(int)
    ours = trained(table=table.tolist(), at_zero="mistake", update="sign", lr=1, max_epochs=5)
    peer = Perceptron(shuffle=False, tol=None, max_iter=5).fit(table[:, :4], table[:, 4])
    assert parameters(ours) == np.column_stack((peer.coef_, peer.intercept_)).tolist()
    assert ours["misclassified"] == (peer.predict(table[:, :4]) != table[:, 4]).sum()


def test_mazurs_first_step():
    result = trained(
        model="mlp",
        hidden=[2],
        outputs=["o1", "o2"],
        table=[[0.05, 0.1, 0.01, 0.99]],
        lr=0.5,
        learn_bias=False,
        max_epochs=1,
        layers=[
            {"weights": [[0.15, 0.2], [0.25, 0.3]], "bias": [0.35, 0.35]},
            {"weights": [[0.4, 0.45], [0.5, 0.55]], "bias": [0.6, 0.6]},
        ],
    )
    expected = [
        [0.149780716, 0.19956143, 0.35],
        [0.24975114, 0.29950229, 0.35],
        [0.35891648, 0.408666186, 0.6],
        [0.51130127, 0.561370121, 0.6],
    ]
    assert np.array(parameters(result)) == pytest.approx(np.array(expected), abs=1e-8)


@pytest.mark.parametrize("activation", ["sigmoid", "tanh", "relu"])
@pytest.mark.parametrize("labels", [[0, 1], [-1, 1]])
def test_backpropagation_follows_the_numerical_gradient(activation, labels):
    table = [[0.3, -0.8, 1, 0], [1.1, 0.4, 0, "x"]]
    run = scenario(
        model="mlp",
        hidden=[3, 2],
        activation=activation,
        labels=labels,
        table=table,
        outputs=2,
        bias=0.3,
        batch="full",
        lr=1,
    )
    timeline = Timeline(run)

    def loss(layer, index, change):
        both = np.column_stack((run.start[layer].weights, run.start[layer].bias))
        both[index] += change
        return Assessment(
            timeline.evaluators[0],
            (*run.start[:layer], Neuron(both[:, :-1], both[:, -1]), *run.start[layer + 1 :]),
        ).loss

    for layer, (before, after) in enumerate(zip(run.start, timeline.at(2).neurons, strict=True)):
        moved = np.column_stack((after.weights - before.weights, after.bias - before.bias))
        for index in np.ndindex(moved.shape):
            assert moved[index] == pytest.approx(
                (loss(layer, index, -1e-6) - loss(layer, index, 1e-6)) / 2e-6, abs=1e-7
            )


def test_xor_mlp_learns_on_nearly_every_seed():
    (variant,) = cli_json("compare", "xor-mlp", "--vary", "model=mlp", "--runs", 20)["variants"]
    assert variant["runs"][0]["outcome"] == "converged" and variant["converged"] >= 18


def test_the_stuck_run_is_stuck_and_its_comment_is_true():
    assert cli_json("train", "xor-mlp-stuck")["misclassified"] > 0
    assert cli_json("train", "xor-mlp-stuck", "--set", "seed=0")["outcome"] == "converged"


def test_the_hidden_layer_view_shows_xor_separable():
    screen = Screen("xor-mlp")
    assert (
        screen.press("tab tab").panel("Hidden layer").count("×")
        > screen.press("f").panel("Hidden layer").count("×")
        == 0
    )


def test_decay_goes_by_epochs_done():
    steps = cli_json("trace", "or", "--set", "decay=1", "--set", "arithmetic=exact")["steps"]
    assert [steps[index]["neurons"][0]["bias"] for index in (0, 3, 4)] == ["-0.1", "0", "-0.05"]
    assert trained(gate="XOR", decay=1)["arithmetic"] == "float"
    assert trained(gate="XOR", decay=1, arithmetic="exact")["outcome"] == "max_epochs"


def test_a_batch_moves_once_by_its_sum():
    steps = cli_json("trace", "and", "--set", "batch=3")["steps"]
    assert [step["neurons"][0]["bias"] for step in steps[:4]] == ["0", "0", "-0.3", "-0.2"]
    assert "Batch 2/3: Σ = [0,0,-1] + (-1)×[0,1,1]" in Screen(bundled("and", "batch=3")).press("space*2").text


def test_clipping_bounds_the_weights_and_can_cause_a_cycle():
    moments = list(Timeline(scenario(gate="AND", clip="0.15")).walk())
    assert max(
        abs(value) for m in moments for value in (*m.neurons[0].weights, m.neurons[0].bias)
    ) == Fraction("0.15")
    assert trained(gate="AND", clip="0.1")["outcome"] == "cycle"


def test_scaling_and_components_are_fitted_on_the_training_rows_only():
    run = scenario(data="iris", validation=0.2, standardize=True, pca=2)
    training = run.samples.inputs.astype(float)
    assert (run.rows, run.held_out.sides.argmax(axis=1).tolist()) == (120, [0] * 10 + [1] * 10 + [2] * 10)
    peer = PCA(2).fit((training - training.mean(0)) / training.std(0))
    expected = peer.transform((run.held_out.inputs.astype(float) - training.mean(0)) / training.std(0))
    assert run.validating.inputs == pytest.approx(expected)


def test_early_stopping_reports_the_best_epoch():
    result = trained(**PETALS, order="shuffled", validation={"share": 0.3, "patience": 4})
    curve = result["validation"]["per_epoch"]
    best = curve.index(min(curve)) + 1
    assert (result["outcome"], result["epochs"], result["validation"]["misclassified"]) == (
        "early_stop",
        best + 4,
        min(curve),
    )
    assert (
        result["neurons"] == trained(**PETALS, order="shuffled", validation=0.3, max_epochs=best)["neurons"]
    )


def test_perceptron_loss_is_zero_for_a_mistake_on_the_line():
    timeline = Timeline(bundled("or"))
    assert [(timeline.at(n).misclassified, timeline.at(n).assessment.loss) for n in (0, 1)] == [
        (1, 0),
        (3, pytest.approx(0.3)),
    ]
    assert "costs nothing" in " ".join(Screen("or").zoom("loss").text.replace("│", "").split())


@pytest.mark.parametrize(
    "keys",
    [{"C": 1}, {"hidden": [2]}, {"tolerance": 1}, {"model": "adaline", "update": "sign"},
     {"model": "adatron", "batch": 2},
     {"model": "adatron", "clip": 1}, {"model": "adatron", "weights": "random"}, {"model": "mlp", "threshold": 1},
     {"model": "mlp", "arithmetic": "exact"}, {"model": "mlp", "order": "restart"},
     {"batch": 2, "order": "restart"},
     {"model": "mlp", "hidden": [], "activation": "relu"}, {"model": "mlp", "weights": [1, 1]}, {"pca": 3},
     {"validation": 0.01}, {"validation": 0.5, "order": [1]}, {"decay": -1}, {"model": "mlp", "hidden": [256] * 3}],
    ids=str,
)  # fmt: skip
def test_a_senseless_combination_is_an_error(keys):
    with pytest.raises(ScenarioError):
        scenario(gate="OR", **keys)


def test_switching_the_model_in_the_settings():
    screen = Screen("and-bipolar").press("space*3")
    for model in (*list(RULES)[1:], "perceptron"):
        screen.choose_setting("Learning rule")
        assert screen.press("right enter enter space").session.scenario.rule.name == model


def test_a_pinned_run_keeps_step_and_finishes_on_its_own():
    screen = Screen("rate-matters").press("s").type("0.05").press("c s").type("0.1").press("space*6")
    assert "Pinned: learning_rate 0.05" in screen.text and screen.session.pin.moment.number == 6
    assert screen.session.pin.moment.neurons[0].weights.tolist() == [Fraction(1, 20)] * 2
    assert (
        "pinned (converged, epoch 6)" in screen.press("f").text
        and "this run (converged, epoch 4)" in screen.text
    )


def test_a_pinned_run_is_titled_with_its_own_rules_defaults():
    screen = Screen(bundled("and-bipolar", "model=hebb")).press("c")
    screen.choose_setting("Give up after").type("5")
    assert screen.session.pin.moment.scenario.config.max_epochs == 1
    assert "Pinned: max_epochs 1 " in screen.text and "This run: max_epochs 5 " in screen.text


def test_an_early_stop_says_which_epoch_each_held_out_figure_is_of():
    settings = ("--set", "validation=0.3", "--set", "model=perceptron", "--set", "lr=0.1")
    text = cli("train", "noisy", *settings).stdout
    assert "Held out: 1 of 36 wrong at epoch 7, and 7 at epoch 17." in text
    assert "With the weights of epoch 7:" in text and "Held-out rows wrong: 1 of 36" in text


def test_training_and_held_out_losses_are_plotted_per_row():
    screen = Screen(bundled("noisy", "validation=0.3")).press("f")
    scores = screen.session.moment.scores
    title = screen.panel("Loss").splitlines()[0]
    assert f"≈{scores.loss / 84:.2g}," in title and f"≈{scores.held_out_loss / 36:.2g} " in title


def test_several_pockets_are_said_to_be_separate():
    text = cli("train", "iris-all", "--set", "model=pocket").stdout
    assert "Each neuron keeps its own pocket; together they get 8 rows wrong." in text


def test_the_adatron_claims_a_margin_only_for_what_it_separates():
    text = cli("train", "xor", "--set", "model=adatron").stdout
    assert "no margin" in text and "margin 1/" not in text
    assert "setosa: " in Screen(bundled("iris-all", "model=adatron")).press("space").banner


def test_a_symmetric_start_is_named_as_the_cause():
    text = cli("train", "xor-mlp", "--set", "weights=zeros").stdout
    assert "began alike" in text and "seed" not in text


def test_a_networks_panels_mark_what_is_left_out_and_number_each_part_once():
    screen = Screen("xor-mlp").press("space tab")
    assert "4. Update o:" in screen.text and "5. Update h₁:" in screen.text
    assert "…" in screen.press("space tab tab").panel("History").splitlines()[1]
    screen.resize(140, 40)
    assert "w₄" in screen.panel("History") and "…" not in screen.panel("History")


def test_several_classes_name_the_neuron_meant():
    assert "Neurons 1 and 2 were wrong; press y to see" in Screen("three-classes").press("space").text
    assert "z(1)" in Screen("three-classes").press("f y").zoom("table").panel("Samples")


def test_a_new_tie_rule_scores_the_pocket_again():
    # From zero weights every z is 0, so OR has 1 row wrong if a tie fires, and 3 if it does not.
    run = scenario(gate="OR", model="pocket", changes=[{"step": 1, "set": {"at_zero": "negative"}}])
    assert str(worked_step(Timeline(run).at(2).step, 0)[-1]) == "Pocket: 1 row wrong < 3 → keep these"


def test_a_batch_goes_on_across_a_change_of_rate():
    # Only the first row is wrong, so the sum is [0,0,-1], and it is applied at the new rate.
    run = scenario(gate="OR", batch="full", changes=[{"step": 2, "set": {"learning_rate": 1}}])
    assert Timeline(run).at(4).neurons[0].bias == -1


def test_a_networks_csv_trace_has_each_hidden_z():
    first = cli_json("trace", "xor-mlp", "--set", "max_epochs=1")["steps"][3]["neurons"][0]
    table = cli("trace", "xor-mlp", "--set", "max_epochs=1", "--format", "csv").stdout.splitlines()
    row = next(row for row in csv.DictReader(table) if (row["step"], row["neuron"]) == ("4", "h1"))
    assert float(row["z"]) == first["z"] != 0 and row["y_pred"] == ""
