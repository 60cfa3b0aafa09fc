import pytest
from helpers import Screen, cli, scenario, trained

from gate_tui import Perceptron
from gate_tui.explain.steps import worked_step
from gate_tui.training.timeline import Timeline

BIPOLAR_AND = {"gate": "AND", "input_values": [-1, 1], "labels": [-1, 1], "model": "hebb", "learning_rate": 1}


def test_bipolar_and_is_learned_in_one_epoch():
    result = trained(**BIPOLAR_AND)
    assert (result["epochs"], result["misclassified"], result["arithmetic"]) == (1, 0, "exact")
    assert result["neurons"] == [{"name": "y", "weights": ["2", "2"], "bias": "-2"}]


def test_it_goes_on_for_as_many_epochs_as_are_given():
    assert trained(**BIPOLAR_AND, max_epochs=3)["neurons"][0]["weights"] == ["6", "6"]
    rows, labels = [[-1, -1], [-1, 1], [1, -1], [1, 1]], [-1, -1, -1, 1]
    assert Perceptron(1, model="hebb").fit(rows, labels).weights_.tolist() == [2, 2]
    assert Perceptron(1, 3, model="hebb").fit(rows, labels).weights_.tolist() == [6, 6]


def test_a_right_answer_moves_the_weights_too():
    assert list(map(str, worked_step(Timeline(scenario(**BIPOLAR_AND)).at(2).step, 0))) == [
        "Sample 2: (-1,1) → -1",
        "1. z = 1×(-1) + 1×1 + (-1) = -1 → y_pred = -1",
        "2. Correct: -1 = -1",
        "3. Right or wrong, the factor is y_true = -1",
        "4. Update:",
        "   w₁ = 1 + 1×(-1)×(-1) = 2",
        "   w₂ = 1 + 1×(-1)×1 = 0",
        "   b = -1 + 1×(-1) = -2",
        "New parameters: w₁=2, w₂=0, b=-2",
    ]


@pytest.mark.parametrize(("gate", "rows"), [("AND", "All rows right."), ("XOR", "2 rows wrong.")])
def test_its_end_is_called_neither_convergence_nor_failure(gate, rows):
    banner = Screen(scenario(**BIPOLAR_AND | {"gate": gate})).press("f").banner
    assert banner.startswith(f"Finished after 1 epoch (max_epochs). {rows}")


def test_leaving_the_weights_after_a_right_answer_is_named_as_its_slip():
    keys = [f"--set={key}={value}" for key, value in BIPOLAR_AND.items()]
    said = cli("--plain", "--practice", *keys, input="0\n1\n1 1 -1\n-1\n-1\n=\nq\nq\n").stdout
    assert "Hebb's rule learns from y_true on every row" in said and "5 of 6 answers right" in said


def test_the_python_class_follows_the_default_of_whichever_model_it_has():
    model = Perceptron(model="hebb")
    assert (model.max_epochs, model.learning_rate) == (1, 0.1)
    model.model = "perceptron"
    assert model.max_epochs == 100 and model.fit([[0], [1]], [0, 1]).outcome_ == "converged"


def test_it_replaces_the_sign_rule_and_says_why_targets_of_0_fail():
    assert "A target of 0" not in cli("train", "and-bipolar", "--set", "model=hebb").stdout
    assert cli("train", "and-bipolar", "--set", "model=hebb").exit_code == 0
    assert "A target of 0 adds nothing" in cli("train", "and", "--set", "model=hebb").stdout


@pytest.mark.parametrize(
    ("models", "heading"), [("perceptron,pocket", "updates"), ("perceptron,hebb", "mistakes")]
)
def test_compare_calls_mistakes_updates_only_where_they_are(models, heading):
    assert f"epochs  {heading}" in cli("compare", "and", "--vary", f"model={models}").stdout
