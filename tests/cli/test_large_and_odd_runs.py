"""Input at the limits, faults in drawing, and statements about unusual runs."""

import csv
import io
import resource
import signal
import subprocess
import sys

import numpy as np
import pytest
from helpers import Screen, bundled, cli, cli_json, random_keys, scenario
from scipy.optimize import linprog
from terminal import GATE_TUI, Terminal

from gate_tui.analysis.findings import findings_of
from gate_tui.analysis.fixed_bias import with_fixed_bias
from gate_tui.analysis.insight import insight_into
from gate_tui.analysis.separability import Separable
from gate_tui.explain.progress import standing
from gate_tui.explain.steps import worked_step
from gate_tui.training.assessment import Assessment
from gate_tui.training.evaluate import Evaluator
from gate_tui.training.timeline import Timeline


def changes(edit):
    return "changes:\n" + "".join(f"- {{step: {n + 1}, set: {{{edit(n)}}}}}\n" for n in range(1000))


LARGE = {
    "changes of gate": ("gate: AND\ninputs: 12\n" + changes(lambda n: f"gate: {('OR', 'XOR')[n % 2]}"), 0),
    "changes of points": (
        "generate: clouds\n" + changes(lambda n: f"generate: {{rows: 400000, seed: {n}}}"),
        2,
    ),
    "hidden": ("generate: {rows: 500000}\nmodel: mlp\nhidden: [256]", 2),
    "classes": ("data: classes.csv", 2),
    "pca": ("generate: {rows: 20000, inputs: 1000}\npca: 2\nstandardize: true", 0),
}


@pytest.mark.parametrize("kind", LARGE)
@pytest.mark.slow
def test_large_input_runs_in_a_gigabyte_or_is_refused(kind, tmp_path):
    text, status = LARGE[kind]
    if "classes" in text:
        (tmp_path / "classes.csv").write_text(
            "a,label\n" + "".join(f"{n % 9},c{n % 256}\n" for n in range(400_000))
        )
    (tmp_path / "big.yaml").write_text(f"max_epochs: 1\n{text}")
    result = subprocess.run(
        [*GATE_TUI, "train", tmp_path / "big.yaml"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30)),
    )
    assert result.returncode == status and ("over the limit" in result.stderr) == bool(status), result.stderr


@pytest.mark.parametrize("noise", [0, 0.02, 0.1, 0.5])
@pytest.mark.slow
def test_wide_data_gets_the_verdict_of_an_independent_solver(noise):
    run = scenario(generate={"rows": 520, "inputs": 210, "noise": noise, "margin": 0.01})
    points = np.column_stack((run.inputs, np.ones(run.rows))) * run.samples.sides
    peer = linprog(np.zeros(211), -points, -np.ones(run.rows), bounds=(None, None))
    verdict = findings_of(run, 0).verdict
    assert isinstance(verdict, Separable) == peer.success == (noise < 0.5)
    assert verdict.exact if peer.success else verdict.rows


@pytest.mark.slow
def test_a_long_analysis_shows_progress_and_can_be_interrupted(tmp_path):
    (tmp_path / "wide.yaml").write_text("generate: {rows: 6000, inputs: 1000}")
    with Terminal([*GATE_TUI, "analyze", str(tmp_path / "wide.yaml")]) as terminal:
        terminal.wait_for("search for a proof")
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.wait_for_exit() == 130 and "Interrupted at" in terminal.text


@pytest.mark.slow
def test_progress_claims_no_limit_that_a_change_outlasts():
    later = "changes=[{step: 90000000, set: {lr: 1}}]"
    with Terminal([*GATE_TUI, "train", "xor", "--set", later]) as terminal:
        assert "at most" not in terminal.wait_for(r"epoch [\d,]{4,}.*rows wrong")


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("full-adder", "pca=2"),
        ("three-classes", "model=adaline arithmetic=exact learning_rate=1"),
        ("three-inputs", "model=adatron arithmetic=exact learning_rate=1e300 max_epochs=40"),
    ],
)
def test_every_view_of_an_unusual_run_draws(name, settings):
    screen = Screen(bundled(name, *settings.split())).press("f")
    for _ in screen.navigation.stops:
        assert "step" in screen.press("tab").text.splitlines()[0]


@pytest.mark.parametrize(
    "fault",
    [
        "import gate_tui.views.catalogue as v; v.VIEWS['proof'] = None",
        "import gate_tui.analysis.insight as i; i.findings_of = None",
    ],
    ids=["view", "analysis"],
)
@pytest.mark.slow
def test_a_fault_in_drawing_costs_neither_the_run_nor_its_edits(fault, tmp_path):
    with Terminal(
        [sys.executable, "-c", f"{fault}; import gate_tui.__main__", "or"], cwd=tmp_path
    ) as terminal:
        terminal.wait_for("step 0")
        terminal.send("  t ")
        terminal.wait_for(r"\*")
        terminal.send("ta")
        terminal.wait_for("A fault in gate-tui")
        terminal.send("w")
        terminal.wait_for("Save as")
        terminal.send("\r")
        terminal.wait_for("Saved")
        terminal.send("a")
        terminal.wait_for("Step 2: ")
    assert bundled(str(tmp_path / "my-or.yaml")).changes[0].step == 2


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("order", ["shuffled", "listed"])
def test_the_loss_is_said_to_fall_only_if_it_does(order, seed):
    moment = Timeline(
        bundled("adaline", f"order={order}", f"seed={seed}", f"max_epochs={10 + 8 * seed}")
    ).finish()
    losses = moment.timeline.epoch_log.history(moment.position.epoch)["loss"]
    recent = losses[(len(losses) - 1) * 9 // 10 :].tolist()
    text = " ".join(map(str, standing(moment)))
    if "still falling" in text:
        assert recent == sorted(recent, reverse=True)
    elif moment.ending.outcome == "max_epochs":
        assert recent != sorted(recent, reverse=True) or "all but stopped" in text


def test_a_batchs_sum_and_its_update_are_the_same_vector():
    keys = {"gate": "AND", "batch": "full", "threshold": 0, "notation": "vector"}
    text = "\n".join(map(str, worked_step(Timeline(scenario(**keys)).at(4).step, 0)))
    assert "Σ = [-1,-1,3]" in text and "w = [0,0,0] + 0.1×[-1,-1,3] = [-0.1,-0.1,0.3]" in text


def test_a_networks_trace_has_its_targets_as_given():
    mazur = ["--set=table=[[0.05, 0.1, 0.01, 0.99]]", "--set=outputs=[a, b]", "--set=max_epochs=1"]
    rows = csv.DictReader(io.StringIO(cli("trace", "xor-mlp", *mazur, "--format", "csv").stdout))
    assert [row["y_true"] for row in rows if row["y_true"]] == ["0.01", "0.99"]
    assert [n["target"] for n in cli_json("trace", "xor-mlp", *mazur)["steps"][0]["neurons"][-2:]] == [
        0.01,
        0.99,
    ]


@pytest.mark.parametrize(
    ("settings", "headline"),
    [
        ("gate=AND", "Not learnable with b fixed at 0: no weights get every row right."),
        ("gate=NOR", "Separable with b fixed at 0: some weights get every row right."),
        ("gate=NOR at_zero=negative", "Not learnable with b fixed at 0: no weights get every row right."),
        ("gate=AND threshold=0.2", "Separable with θ fixed at 0.2: some weights get every row right."),
    ],
)
def test_a_fixed_bias_has_its_own_headline(settings, headline):
    text = cli("analyze", "or", *(f"--set={each}" for each in ("learn_bias=false", *settings.split()))).stdout
    assert text.splitlines()[1] == headline and "one neuron can get every row right" not in text


def test_without_a_bias_the_bound_is_through_the_origin():
    table = "--set=table=[[3, 4, 1], [-3, 4, 0]]"
    (output,) = cli_json("analyze", "or", table, "--set=learn_bias=false")["outputs"]
    assert (output["margin"], output["radius"], output["bound"], output["bound_applies"]) == (3, 5, 2, True)
    assert output["mistakes"] <= 2 and output["fixed_bias"]["separable"]


@pytest.mark.parametrize("seed", range(60))
def test_a_verdict_on_a_fixed_bias_holds(seed):
    keys = random_keys(
        seed, learn_bias=False, arithmetic="exact", order="listed", weights="zeros", max_epochs=60
    )
    keys |= {key: "0" for key in ("bias", "threshold") if key in keys and seed % 2}
    run = scenario(**keys)
    fixed, end = with_fixed_bias(run, 0, run.start[0].bias), Timeline(run).finish()
    assert fixed.exact
    if fixed.is_possible:
        assert not Assessment(Evaluator(run), (fixed.neuron,) * run.outputs).wrong[0].any()
        assert fixed.margin is None or end.position.mistakes[0] <= fixed.margin.bound
    else:
        assert end.wrong[0].any()


def test_stepping_through_a_cycle_asks_for_its_diagnosis_once():
    timeline, asked = Timeline(bundled("xor")), set()
    end = timeline.finish().number
    for step in range(end, end + 8):
        insight_into(timeline.at(step), 0, lambda *question: asked.add(question), with_proof=False)
    assert len(asked) == 1
