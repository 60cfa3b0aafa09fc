"""The dead band, and the dual, averaged, multiclass and logistic rules, against hand-worked examples and peers."""

from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
import yaml
from checks import assert_lines_are_true, state
from helpers import Screen, bundled, cli, cli_json, random_keys, scenario, trained
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import log_loss
from sklearn.metrics.pairwise import pairwise_kernels

from gate_tui.analysis.insight import insight_into
from gate_tui.errors import ScenarioError
from gate_tui.explain.steps import setup, worked_step
from gate_tui.figures.boundary import boundary_figure
from gate_tui.figures.figure import NO_CLASS
from gate_tui.scene import Scene
from gate_tui.teaching.practice import Practice, Tally
from gate_tui.teaching.worksheets import worksheet_for
from gate_tui.training.timeline import Timeline

EXAMPLES = yaml.safe_load(Path(__file__).with_name("course_examples.yaml").read_text())
BOOK = {"at_zero": "mistake", "update": "sign"}


def numbers(value):
    return [numbers(each) for each in value] if isinstance(value, list) else Fraction(value)


def noisy(seed, rows=40, inputs=3):
    rng = np.random.RandomState(seed)
    table = rng.randint(-8, 9, (rows, inputs)) / 4  # exact in binary, so ties fall alike
    return table, np.where(table @ rng.randn(inputs) + rng.randn(rows) > 0, 1, -1)


def lines_of(run, step):
    return [str(line).strip() for line in worked_step(Timeline(run).at(step).step, 0)]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["name"])
def test_worked_example(example):
    result, expect = trained(**example["scenario"]), dict(example["expect"])
    steps = [moment.step for moment in Timeline(scenario(**example["scenario"])).walk()]
    is_one = len(result["neurons"]) == 1
    found = {key: result[key] for key in ("outcome", "epochs")}
    found["z"] = [step.workings[0].z if is_one else [each.z for each in step.workings] for step in steps]
    for key in result["neurons"][0].keys() & {"weights", "bias", "alphas"}:
        found[key] = numbers(
            result["neurons"][0][key] if is_one else [each[key] for each in result["neurons"]]
        )
    assert result["arithmetic"] == "exact" and {key: found[key] for key in expect} == expect


# The dead band


def test_theta_beside_a_bias_points_to_the_dead_band():
    with pytest.raises(ScenarioError, match="write it as dead_band"):
        scenario(gate="AND", bias=0, theta=0.2)


def test_a_dead_band_of_0_is_the_tie_rule_mistake():
    assert trained(gate="AND", dead_band=0) == trained(gate="AND", at_zero="mistake")


@pytest.mark.parametrize("arithmetic", ["exact", "float"])
@pytest.mark.parametrize(("z", "output"), [(-0.5, 0), (-0.25, None), (0, None), (0.25, None), (0.5, 1)])
def test_the_edges_of_the_band_are_inside_it(z, output, arithmetic):
    run = scenario(table=[[z, 1]], weights=[1], dead_band=0.25, arithmetic=arithmetic)
    timeline = Timeline(run)
    assert timeline.start.assessment.outputs(0, [0]) == [output]
    assert timeline.start.misclassified == timeline.at(1).position.updates == (output != 1)


@pytest.mark.parametrize("name", ["perceptron", "pocket", "averaged", "dual"])
@pytest.mark.parametrize("seed", range(8))
def test_a_long_run_with_a_dead_band_ends_where_stepping_does(name, seed):
    table, labels = noisy(seed, 220)
    arithmetic, order = ["exact", "float"][seed % 2], ["listed", "shuffled"][seed // 2 % 2]
    keys = {"dead_band": 0.25, "learning_rate": 0.5, "max_epochs": 2, "learn_bias": seed < 4, "bias": 0.5}
    run = scenario(
        table=np.column_stack((table, labels)).tolist(),
        model=name,
        arithmetic=arithmetic,
        order=order,
        **keys,
    )
    moments = list(Timeline(run).walk())
    assert state(Timeline(run).finish()) == state(moments[-1])
    assert_lines_are_true(moments[:30])


@pytest.mark.parametrize("band", ["0.2", "1", "7/3", "50"])
@pytest.mark.parametrize("keys", [{}, {"standardize": True}, {"learn_bias": False, "bias": -200}])
def test_the_weights_of_a_proof_clear_the_band(band, keys):
    run = scenario(gate="AND", dead_band=band, **keys)
    insight = insight_into(Timeline(run).start, 0)
    neuron = insight.fixed_bias.neuron if insight.fixed_bias else insight.findings.verdict.neuron
    assert ((run.inputs @ neuron.weights + neuron.bias) * run.samples.sides[:, 0] > Fraction(band)).all()


def test_a_fixed_bias_inside_the_band_is_proved_hopeless():
    (output,) = cli_json("analyze", "fausett", "--set", "learn_bias=false", "--set", "bias=-0.2")["outputs"]
    assert output["fixed_bias"] == {"separable": False, "proof": "exact"} and not output["bound_applies"]


def test_the_band_is_drawn_as_neither_class():
    figure = boundary_figure(Scene(Timeline(bundled("fausett")).finish()))  # z = 2x₁ + 3x₂ - 4
    assert figure.boundary(np.array([[1.8, 0], [2.05, 0], [2.2, 0]])).tolist() == [0, NO_CLASS, 1]
    assert figure.guides.label == "z=±0.2"


def test_a_step_inside_the_band_says_so():
    assert lines_of(bundled("fausett"), 1)[1:4] == [
        "1. z = 0×1 + 0×1 + 0 = 0 → undecided",
        "Dead band: |z| ≤ 0.2 is a mistake",
        "2. Wrong: y_true×z = 1×0 ≤ 0.2 → update",
    ]


def test_the_band_is_part_of_a_worksheets_code():
    assert (
        len({worksheet_for(bundled("fausett", f"dead_band={each}"), 4).fingerprint for each in (0, 0.1, 0.2)})
        == 3
    )


def test_fausetts_0_for_an_undecided_output_is_right_only_inside_the_band(tmp_path):
    practice = Practice(Timeline(bundled("fausett")).start, 0, Tally())
    for answer in ("0", "0", "1 1 1"):
        practice.answer(answer)
    practice.go_on()
    for answer in ("2", "0"):
        practice.answer(answer)
    assert (practice.tally.right, practice.tally.asked) == (4, 5)
    path, key = tmp_path / "sheet.csv", cli("worksheet", "fausett", "--answers", "--format", "csv").stdout
    path.write_text(theirs := key.replace("1,1,1,1,1,0,-1,", "1,1,1,1,1,0,0,"))
    assert theirs != key and cli_json("check", "fausett", path)["sheets"][0]["mark"] == 100


# The dual form


@pytest.mark.parametrize("seed", range(24))
def test_the_linear_dual_form_takes_the_perceptrons_steps(seed):
    keys = random_keys(seed, weights="zeros", arithmetic="exact")
    primal, dual = trained(**keys), trained(**keys, model="dual")
    for neuron in dual["neurons"]:
        del neuron["alphas"], neuron["support_vectors"]
    assert dual == primal


@pytest.mark.parametrize(
    ("keys", "theirs"),
    [
        ({"kernel": "polynomial"}, {"metric": "poly", "degree": 2, "gamma": 1, "coef0": 1}),
        ({"kernel": "polynomial", "degree": 3}, {"metric": "poly", "degree": 3, "gamma": 1, "coef0": 1}),
        ({"kernel": "rbf"}, {"metric": "rbf", "gamma": 1}),
        ({"kernel": "rbf", "gamma": 0.3}, {"metric": "rbf", "gamma": 0.3}),
    ],
)
def test_a_kernel_agrees_with_a_plain_loop(keys, theirs):
    table, labels = noisy(1)
    run = scenario(
        table=np.column_stack((table, labels)).tolist(),
        model="dual",
        learning_rate=1,
        max_epochs=5,
        **BOOK,
        **keys,
    )
    end, gram, alphas, bias = (
        Timeline(run).finish(),
        pairwise_kernels(table, **theirs),
        np.zeros(len(table)),
        0,
    )
    for row in list(range(len(table))) * end.ending.epoch:
        if labels[row] * (alphas * labels @ gram[row] + bias) <= 0:
            alphas[row], bias = alphas[row] + 1, bias + labels[row]
    assert (end.neurons[0].weights.tolist(), end.neurons[0].bias) == (alphas.tolist(), bias)
    assert run.exact == (keys["kernel"] != "rbf")
    others, _ = noisy(2)
    z = run.z_of(end.neurons, others)[0].astype(float)
    assert z == pytest.approx(pairwise_kernels(others, table, **theirs) @ (alphas * labels) + bias)


@pytest.mark.parametrize("kernel", ["polynomial", "rbf"])
def test_a_kernel_learns_xor_with_a_curved_boundary(kernel):
    run = ["xor", "--set", "model=dual", "--set", f"kernel={kernel}"]
    result = cli_json("train", *run)
    assert result["outcome"] == "converged" and "weights" not in result["neurons"][0]
    answers = cli_json("predict", *run, "--at=0,0", "--at=0,1", "--at=1,0", "--at=1,1")["predictions"]
    assert [answer["class"] for answer in answers] == list("0110")
    figure = boundary_figure(Scene(Timeline(bundled("xor", "model=dual", f"kernel={kernel}")).finish()))
    assert figure.equations == ["the curve z = 0"]
    assert "This kernel's can bend" in cli("analyze", *run).stdout


def test_a_dual_step_is_written_as_li_hang_does():
    assert lines_of(bundled("dual"), 4)[1:] == [
        "Its K with each row: (6,7,2)",
        "1. z = 1×1×6 + 0×1×7 + 0×(-1)×2 + 1 = 7 → y_pred = 1",
        "2. Wrong: y_true×z = -1×7 ≤ 0 → update",
        "3. Update this row's α:",
        "α₃ = 0 + 1 = 1",
        "b = 1 + 1×(-1) = 0",
        "New parameters: α₁=1, α₂=0, α₃=1, b=0",
    ]


def test_the_gram_page_has_li_hangs_matrix():
    rows = Screen("dual").press("f tab").panel("Gram matrix").splitlines()[2:5]
    assert [row.strip("│► ").split()[1:] for row in rows] == [
        ["2", "1", "18", "21", "6"],
        ["0", "1", "21", "25", "7"],
        ["5", "-1", "6", "7", "2"],
    ]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"generate": {"rows": 2001}}, "2,001 rows are over the dual form's limit of 2,000"),
        ({"generate": {"rows": 1000, "test_rows": 50000}}, "51,000 rows × 1,000 α values is over the limit"),
        ({"generate": {"rows": 400}, "arithmetic": "exact"}, "the Gram matrix is over the limit"),
        ({"gate": "OR", "degree": 3}, "degree has no meaning for the kernel linear"),
        (
            {"gate": "OR", "kernel": "polynomial", "gamma": 3},
            "gamma has no meaning for the kernel polynomial",
        ),
        ({"gate": "OR", "kernel": "rbf", "arithmetic": "exact"}, "the rbf kernel has no exact form"),
        ({"gate": "OR", "weights": [1, 0]}, "starts with every α at 0"),
    ],
)
def test_the_dual_form_refuses(keys, cause):
    with pytest.raises(ScenarioError, match=cause):
        scenario(model="dual", **keys)


def test_kernels_can_be_compared_with_a_setting_that_only_one_takes():
    run = ["compare", "xor-kernel", "--vary", "kernel=linear,polynomial,rbf", "--set", "degree=3"]
    assert [each["converged"] for each in cli_json(*run)["variants"]] == [0, 1, 1]


def test_a_setting_that_no_compared_kernel_takes_is_refused():
    result = cli("compare", "xor-kernel", "--vary", "kernel=linear,rbf", "--set", "degree=3")
    assert result.exit_code == 2 and "degree has no meaning" in result.stderr


def test_changes_share_one_gram_matrix():
    changes = [{"step": step, "set": {"learning_rate": step}} for step in (1, 2, 3)]
    run = scenario(generate="clouds", model="dual", changes=changes)
    assert len({id(version.seen.inputs) for version in run.versions}) == 1


# The averaged perceptron, and logistic regression


@pytest.mark.parametrize("arithmetic", ["exact", "float"])
@pytest.mark.parametrize(("seed", "rows"), [(0, 12), (1, 40), (2, 300)])
def test_averaged_agrees_with_scikit_learn(seed, rows, arithmetic):
    table, labels = noisy(seed, rows)
    keys = {"learning_rate": 0.5, "max_epochs": 7, "arithmetic": arithmetic, **BOOK}
    ours = trained(table=np.column_stack((table, labels)).tolist(), model="averaged", **keys)
    peer = SGDClassifier(
        "perceptron", penalty=None, learning_rate="constant", eta0=0.5, average=True, shuffle=False, tol=None
    )
    peer.set_params(max_iter=ours["epochs"]).fit(table, labels)
    (neuron,) = ours["neurons"]
    assert numbers([*neuron["weights"], neuron["bias"]]) == pytest.approx([*peer.coef_[0], *peer.intercept_])
    assert ours["misclassified"] == (peer.predict(table) != labels).sum()


def test_the_mean_is_exact_and_counts_every_step():
    run = scenario(gate="XOR", model="averaged", max_epochs=5)
    moments = list(Timeline(run).walk())
    assert len(moments) == 20, "the live weights cycle, but the mean goes on"
    for steps, moment in enumerate(moments, 1):
        mean = sum(each.neurons[0].weights for each in moments[:steps]) / steps
        assert moment.result[0].weights.tolist() == mean.tolist()


@pytest.mark.parametrize("negative", [0, -1])
@pytest.mark.parametrize(("seed", "rows"), [(0, 12), (1, 40), (2, 300)])
def test_logistic_agrees_with_scikit_learn(seed, rows, negative):
    table, labels = noisy(seed, rows)
    labels = np.where(labels > 0, 1, negative)
    ours = trained(table=np.column_stack((table, labels)).tolist(), model="logistic", max_epochs=9)
    peer = SGDClassifier(
        "log_loss", penalty=None, learning_rate="constant", eta0=0.1, shuffle=False, tol=None
    )
    peer.set_params(max_iter=ours["epochs"]).fit(table, labels)
    (neuron,) = ours["neurons"]
    assert [*neuron["weights"], neuron["bias"]] == pytest.approx([*peer.coef_[0], *peer.intercept_], rel=1e-9)
    assert ours["loss"] == pytest.approx(log_loss(labels, peer.predict_proba(table), normalize=False))


@pytest.mark.parametrize("rows", [2, 300])
def test_a_mean_that_overflows_ends_the_run(rows):
    run = scenario(table=[[1, 1]] * rows, weights=[1e308 / rows * 2], model="averaged", arithmetic="float")
    end = Timeline(run).finish()
    assert end.outcome == "diverged" and np.isfinite(end.result[0].weights).all()
    assert end.number == list(Timeline(run).walk())[-1].number


def test_logistic_predicts_a_chance():
    assert (
        "Chance of 1: σ(z) = 0.5" in cli("predict", "logistic", "--set", "max_epochs=0", "--at", "1,1").stdout
    )


def test_logistic_survives_a_huge_z():
    run = scenario(table=[[1, 1], [-1, 1]], weights=[5000], model="logistic", max_epochs=1)
    assert [moment.step.workings[0].error for moment in Timeline(run).walk()] == [0, 1]
    assert Timeline(run).start.assessment.loss == 5000


# The multiclass perceptron


@pytest.mark.parametrize("arithmetic", ["exact", "float"])
@pytest.mark.parametrize(("classes", "rows"), [(2, 30), (3, 30), (5, 900)])
def test_multiclass_agrees_with_a_plain_loop(classes, rows, arithmetic):
    table, _ = noisy(classes, rows)
    labels = (table @ np.random.RandomState(0).randn(3, classes)).argmax(axis=1)
    names = list("abcde"[:classes])
    typed = [[*row, names[label]] for row, label in zip(table.tolist(), labels, strict=True)]
    ours = trained(
        table=typed, classes=names, model="multiclass", learning_rate=1, max_epochs=4, arithmetic=arithmetic
    )
    inputs, weights, updates = np.column_stack((table, np.ones(rows))), np.zeros((classes, 4)), 0
    for row in list(range(rows)) * ours["epochs"]:
        if (chosen := (weights @ inputs[row]).argmax()) != labels[row]:
            weights[labels[row]] += inputs[row]
            weights[chosen] -= inputs[row]
            updates += 1
    assert [numbers([*each["weights"], each["bias"]]) for each in ours["neurons"]] == weights.tolist()
    assert sum(ours["updates_per_epoch"]) == updates
    assert ours["misclassified"] == ((inputs @ weights.T).argmax(axis=1) != labels).sum()


def test_multiclass_learns_a_class_that_no_line_parts_from_the_rest():
    assert cli_json("train", "multiclass")["outcome"] == "converged"
    assert [each["separable"] for each in cli_json("analyze", "multiclass")["outputs"]] == [True, False, True]
    assert "Choosing the largest z can separate more" in cli("analyze", "multiclass").stdout


@pytest.mark.parametrize("name", ["perceptron", "multiclass", "logistic"])
@pytest.mark.parametrize("classes", [["a", "c"], ["a", "b", "c"]])
def test_one_row_with_listed_classes_loads(name, classes):
    run = scenario(table=[[-2, 3, 1, "c"]], classes=classes, model=name, max_epochs=1)
    assert Timeline(run).finish().number == 1 and list(Screen(run).press("space").visit_every_view())


def test_multiclass_needs_one_column_of_classes():
    with pytest.raises(ScenarioError, match="one class for each row"):
        bundled("half-adder", "model=multiclass")


def test_a_multiclass_step_is_practised_by_class_name():
    practice = Practice(Timeline(scenario(**EXAMPLES[-1]["scenario"])).start, 0, Tally())
    answers = ["11 13 8", "d", "c", "B", "3 1 -3", "-1 7 -1", "2, 0, 3"]
    replies = [" ".join(map(str, practice.answer(answer))) for answer in answers]
    assert [reply.endswith(": right.") for reply in replies] == [True, False, False, True, False, True, True]
    assert "no class 'd'" in replies[1] and "the true class gains ηx" in replies[4]
    assert practice.is_step_done and (practice.tally.right, practice.tally.asked) == (2, 4)


def test_each_class_has_its_start_stated():
    lines = list(map(str, setup(scenario(**EXAMPLES[-1]["scenario"]))))
    assert lines[-2:] == ["Start of b: w₁=0, w₂=3, w₃=4", "Start of c: w₁=1, w₂=4, w₃=-2"]


def test_a_tie_rule_is_dropped_for_the_model_that_has_none():
    variants = cli_json("compare", "caltech", "--vary", "model=perceptron,multiclass")["variants"]
    assert [each["converged"] for each in variants] == [1, 1]
