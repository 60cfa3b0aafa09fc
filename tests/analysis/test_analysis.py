from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from datasets import points
from helpers import Screen, bundled, cli, cli_json, random_keys, scenario, trained
from msgspec.structs import replace
from scipy.optimize import minimize

from gate_tui.analysis import separability
from gate_tui.analysis.findings import findings_of
from gate_tui.analysis.insight import insight_into
from gate_tui.analysis.remedies import separating_products
from gate_tui.analysis.separability import Clash, Rows, Separable, decide
from gate_tui.data.features import with_products
from gate_tui.data.logic.named_gates import all_rows
from gate_tui.data.samples import Samples
from gate_tui.explain.advice import advice
from gate_tui.maths.notation import numbered
from gate_tui.training.timeline import Timeline


def is_proved(verdict, inputs, sides):
    """Checks a certificate with nothing but Fractions."""
    rows = [[Fraction(cell) for cell in (*row, 1)] for row in inputs.tolist()]
    if isinstance(verdict, Separable):
        weights = [*verdict.neuron.weights, verdict.neuron.bias]
        zs = [sum(w * x for w, x in zip(weights, row, strict=True)) for row in rows]
        return verdict.exact and all(z * int(side) > 0 for z, side in zip(zs, sides, strict=True) if side)
    terms = [
        [times * int(sides[row]) * x for x in rows[row]]
        for row, times in zip(verdict.rows, verdict.multipliers, strict=True)
    ]
    return (
        verdict.exact
        and min(verdict.multipliers) > 0
        and all(sides[list(verdict.rows)])
        and not any(map(sum, zip(*terms, strict=True)))
    )


@pytest.mark.parametrize(
    ("inputs", "separable"), [(2, 14), (3, 104), pytest.param(4, 1882, marks=pytest.mark.slow)]
)
def test_counts_of_separable_functions(inputs, separable):
    rows, found = Rows(all_rows(inputs).astype(int)), 0
    for sides in map(np.array, product((-1, 1), repeat=2**inputs)):
        verdict = decide(rows, sides)
        assert is_proved(verdict, rows.inputs, sides)
        if isinstance(verdict, Separable):
            found += 1
            assert all(weight.denominator == 1 and abs(weight) <= 6 for weight in verdict.neuron.weights)
    assert found == separable


@pytest.mark.parametrize("seed", range(40))
def test_random_tables_get_a_true_certificate_and_obey_the_bound(seed):
    keys = random_keys(
        seed, weights="zeros", learn_bias=True, order="listed", arithmetic="exact", max_epochs=300
    )
    run = scenario(**{key: value for key, value in keys.items() if key not in ("bias", "threshold")})
    findings = findings_of(run, 0)
    assert is_proved(findings.verdict, run.inputs, run.samples.sides[:, 0])
    if findings.margin:
        assert Timeline(run).finish().position.mistakes[0] <= findings.margin.bound


@pytest.mark.parametrize(
    ("table", "separable"),
    [
        ([[0, 0], ["0.1", 0], ["0.1000000000000000000001", 1], [1, 1]], True),
        ([[0, 0], ["0.1", 1], ["0.1000000000000000000001", 0], [1, 1]], False),
        ([[0, 0], ["1e300", 1], ["1e-300", 1]], True),
        ([[1, 0], [1, 1]], False),
        ([[1, 1], [2, 1]], True),
    ],
)
def test_gaps_too_fine_for_floats(table, separable):
    run = scenario(table=table)
    verdict = findings_of(run, 0).verdict
    assert isinstance(verdict, Separable) == separable and is_proved(
        verdict, run.inputs, run.samples.sides[:, 0]
    )


def test_an_unchecked_verdict_is_called_numerical(monkeypatch):
    monkeypatch.setattr(separability, "_MOST_CHECKED_CELLS", 1)
    for gate in ("AND", "XOR"):
        assert cli_json("analyze", "or", "--set", f"gate={gate}")["outputs"][0]["proof"] == "numerical"
        assert "not a proof" in cli("analyze", "or", "--set", f"gate={gate}").stdout


def test_and_has_bound_51():
    (output,) = cli_json("analyze", "and")["outputs"]
    assert (output["weights"], output["bias"], output["bound"], output["mistakes"]) == (
        ["2", "2"],
        "-3",
        51,
        11,
    )
    assert (output["margin"], output["radius"]) == pytest.approx((17**-0.5, 3**0.5))


@pytest.mark.parametrize("inputs", [3, 30])
def test_margin_agrees_with_a_general_optimizer(inputs):
    rng = np.random.RandomState(inputs)
    cells = rng.randint(-50, 50, (60, inputs)) / 10
    sides = np.where(cells @ rng.randn(inputs) > 1, 1, -1)
    points = np.column_stack((cells, np.ones(60))) * sides[:, None]
    peer = minimize(
        lambda u: u @ u, np.ones(inputs + 1), constraints={"type": "ineq", "fun": lambda u: points @ u - 1}
    )
    margin = findings_of(scenario(table=np.column_stack((cells, sides)).tolist()), 0).margin
    assert float(margin.margin_squared) == pytest.approx(1 / peer.fun, rel=1e-4)


@pytest.mark.parametrize(
    ("overrides", "reason"),
    [(["weights=[1,1]"], "did not start from zero"), (["learn_bias=no"], "bias is fixed"),
     (["changes=[{step: 2, set: {lr: 1}}]"], "changed on the way")],
)  # fmt: skip
def test_the_bound_is_not_claimed_outside_its_assumptions(overrides, reason):
    text = cli("analyze", "and", "--set", *overrides).stdout
    assert reason in text and "of at most" not in text


def test_the_clash_follows_the_tie_rule_and_is_marked_on_the_plot():
    screen = Screen(bundled("xor", "at_zero=negative", "threshold=0")).press("a")
    assert "added: w₁ + w₂ - 2θ > 0" in screen.text and "added: w₁ + w₂ - 2θ ≤ 0" in screen.text
    assert screen.panel("Boundary").count("►") == 4


def test_a_three_input_clash_is_plotted_in_its_own_slice():
    assert Screen("full-adder").press("a").panel("Slice").count("►") == 4


@pytest.mark.parametrize("seed", range(15))
def test_suggested_products_make_any_table_separable(seed):
    rng = np.random.RandomState(seed)
    inputs = 2 + seed % 4
    bits = all_rows(inputs).astype(int) * (2 if seed % 3 == 0 else 1) - (seed % 3 == 0)
    samples = scenario(table=np.column_stack((bits, rng.randint(0, 2, len(bits)))).tolist()).samples
    derived = with_products(samples, separating_products(samples, 0))
    assert isinstance(decide(Rows(derived.inputs), samples.sides[:, 0]), Separable)


def test_a_ring_needs_squares_and_a_contradiction_has_no_fix():
    ring = scenario(table=[[0, 0, 1], [1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0]]).samples
    assert separating_products(ring, 0) == ((0, 0), (1, 1))
    assert separating_products(replace(ring, inputs=ring.inputs * 0), 0) == ()


WIDE = [[1000, "0.1", 0], [2000, "0.2", 0], [1500, "0.8", 1], [3000, "0.9", 1], [2800, "0.3", 0]]


@pytest.mark.parametrize(
    ("keys", "sentence"),
    [
        ({"gate": "XOR"}, "No line separates the rows."),
        ({"gate": "AND", "learn_bias": False}, "No weights work without a bias. With learn_bias it takes 6 epochs."),
        ({"gate": "NAND", "learn_bias": False}, "No weights work without a bias. With learn_bias it takes 6 epochs."),
        ({"gate": "OR", "threshold": -1, "learn_bias": False}, "No weights work with this fixed threshold."),
        ({"gate": "OR", "order": [2, 3]}, "The order leaves rows out. With all of them it takes 4 epochs."),
        ({"gate": "AND", "threshold": 0.5, "learn_bias": False, "lr": 0.5},
         "The rate is too coarse for the fixed threshold. At 0.1 it takes 4 epochs."),
        ({"table": WIDE}, "The inputs' ranges differ about 2500-fold. With standardize it takes"),
        ({"table": [[0, 0], [10, 0], ["10.001", 1]]}, "It is separable, but the margin is small"),
        ({"gate": "AND", "max_epochs": 2}, "It is separable, so it only needs more epochs."),
        ({"gate": "NOR", "learn_bias": False, "max_epochs": 1}, "The rows are separable; this run's settings"),
        ({"gate": "AND", "threshold": 0.5, "learn_bias": False, "lr": 100, "order": "shuffled"},
         "The rate is too coarse"),
        ({"gate": "AND", "threshold": 0.5, "learn_bias": False, "lr": 0.001}, "The rate is small beside"),
        ({"gate": "OR", "order": [1, 2], "arithmetic": "float"}, "The order leaves rows out."),
        ({"gate": "AND", "clip": 0.1}, "Clipping holds the weights back. Unclipped it takes 6 epochs."),
    ],
)  # fmt: skip
def test_diagnosis(keys, sentence):
    moment = Timeline(scenario(**keys)).finish()
    assert str(advice(moment, insight_into(moment, 0).diagnosis)[0]).startswith(sentence)


def test_rate_matters_only_when_something_is_not_zero():
    runs = [cli_json("train", "rate-matters", "--set", f"lr={rate}") for rate in ("0.05", "0.1", "0.5")]
    assert [(run["outcome"], run["epochs"]) for run in runs] == [
        ("converged", 6),
        ("converged", 4),
        ("cycle", 2),
    ]
    assert {trained(gate="AND", lr=rate)["epochs"] for rate in ("0.001", "0.1", "7")} == {6}


def test_an_update_can_raise_the_errors():
    assert [Timeline(bundled("or")).at(step).misclassified for step in (0, 1)] == [1, 3]


def test_standardized_data_is_judged_in_its_own_units():
    run = scenario(table=[["0.1", "0.3", 0], ["0.2", "0.6", 1], ["0.3", "0.9", 0]], standardize=True)
    verdict = findings_of(run, 0).verdict
    assert isinstance(verdict, Clash) and is_proved(verdict, run.samples.inputs, run.samples.sides[:, 0])


def test_the_search_for_products_stays_exact_on_floats():
    cells, labels = points(100_000, 10, 0.1, seed=1)
    sides = (2 * labels[::401, None] - 1).astype(np.int8)
    samples = Samples(numbered("x", 10), ("y",), cells[::401], sides, ("0", "1"), False)
    assert separating_products(samples, 0) == ()
