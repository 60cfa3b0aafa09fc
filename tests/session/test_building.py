"""Circuits that are set by hand, and building them in the app and in line mode."""

import random
from itertools import product
from pathlib import Path

import pytest
from checks import assert_panels_fill_the_screen
from helpers import Screen, bundled, cli, cli_json, scenario

from gate_tui.errors import ScenarioError
from gate_tui.text.theme import Look
from gate_tui.training.circuit import UNDECIDED, Circuit

XOR_BY_HAND = """
inputs: [a, b]
circuit:
  both: {inputs: [a, b], weights: [1, 1], bias: -1.5}
  y: {inputs: [a, b, both], weights: [1, 1, -2], bias: -0.5}
"""
TWO_NEURON_XOR = "a space down space g enter n down*2 space left*6"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def outputs(screen):
    return screen.session.circuit.outputs.T.tolist()


def classes(*arguments):
    points = [word for point in ("0,0", "0,1", "1,0", "1,1") for word in ("--at", point)]
    return "".join(each["class"] for each in cli_json("predict", *arguments, *points)["predictions"])


def test_gates_set_by_hand_are_not_trained():
    Path("a.yaml").write_text(XOR_BY_HAND + "clip: 0.25\nweights: random")
    result = cli_json("train", "a.yaml")
    assert (result["outcome"], result["epochs"], result["neurons"][1]["weights"]) == (
        "untrained",
        0,
        ["1", "1", "-2"],
    )
    assert classes("a.yaml") == "0110" and "by hand" in cli("train", "a.yaml").stdout
    assert cli_json("trace", "a.yaml")["steps"] == [] and len(cli_json("analyze", "a.yaml")["outputs"]) == 2


def test_a_gate_set_by_hand_follows_the_tie_rule_and_may_have_a_threshold():
    Path("a.yaml").write_text("circuit: {h: {inputs: [a, b], weights: [1, 1], threshold: 1}, y: NOT h}")
    assert classes("a.yaml") == "1000" and classes("a.yaml", "--set", "at_zero=negative") == "1110"
    tie = Circuit.start(bundled("a.yaml", "at_zero=mistake")).finished()
    assert tie.signals["y"].tolist() == [1, UNDECIDED, UNDECIDED, 0]


@pytest.mark.parametrize("wanted", ["XOR", "a ^ b", "[0, 1, 1, x]", "{y: [0, 1, 1, 0]}", "{out: XOR}"])
def test_a_circuit_is_judged_by_the_wanted_table(wanted):
    Path("a.yaml").write_text(f"{XOR_BY_HAND}wanted: {wanted}")
    assert cli_json("train", "a.yaml")["misclassified"] == 0
    assert cli_json("train", "a.yaml", "--set", "wanted=OR")["misclassified"] == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("circuit: {y: {inputs: [a, b], weights: [1]}}", "1 weight for 2 inputs"),
        ("circuit: {y: {weights: [1]}}", "lists no inputs"),
        ("circuit: {y: {inputs: [a]}}", "neither weights nor a gate"),
        ("circuit: {y: {inputs: [a], weights: [1], gate: NOT}}", "both a gate"),
        ("circuit: {y: {inputs: [a], weights: [one]}}", "not a number"),
        ("circuit: {y: {inputs: [a, a], weights: [1, 1]}}", "twice"),
        ("circuit: {y: {inputs: [a, y], weights: [1, 1]}}", "loop"),
        ("inputs: [left]\ncircuit: {y: {inputs: [lefft], weights: [1]}}", "Did you mean 'left'"),
        (XOR_BY_HAND + "outputs: [z]", "not a gate"),
        (XOR_BY_HAND + "wanted: XOR\noutputs: {y: z}", "not a gate"),
        (XOR_BY_HAND + "wanted: XOR\noutputs: [y, both]", "2 gates for 1 wanted output"),
        (XOR_BY_HAND + "wanted: [0, 1]", "2 bits for 4 rows"),
        (XOR_BY_HAND + "wanted: a & c", "not one of the inputs"),
        ("gate: OR\nwanted: XOR", "no meaning"),
    ],
)
def test_a_bad_circuit_is_refused_with_its_cause(text, cause):
    with pytest.raises(ScenarioError, match=cause):
        scenario(text)


@pytest.mark.parametrize("model", ["perceptron", "pocket", "adaline", "hebb"])
def test_with_no_epochs_the_weights_are_used_as_given(model):
    given = [
        "--set",
        f"model={model}",
        "--set",
        "weights=[1,1]",
        "--set",
        "bias=-1.75",
        "--set",
        "max_epochs=0",
    ]
    assert classes("or", *given, "--set", "labels=[-1,1]") == "-1-1-11"
    result = cli_json("train", "or", *given)
    assert (result["epochs"], result["neurons"][0]["bias"] in ("-1.75", -1.75)) == (0, True)


@pytest.mark.parametrize(
    "name", ["xor-mlp", "adatron", "noisy", "iris-all", "iris-spoiled", "xor-circuit", "digits-pca"]
)
def test_every_command_takes_no_epochs(name):
    for command in ("train", "trace", "analyze"):
        assert cli(command, name, "--set", "max_epochs=0").exit_code == 0
    screen = Screen(bundled(name, "max_epochs=0")).press("space f p e n")
    assert screen.session.moment.number == 0 and not any(
        "Press space" in text for text in screen.visit_every_view()
    )


def test_no_epochs_from_a_later_step_freezes_the_weights_there():
    Path("a.yaml").write_text(
        "gate: OR\nchanges: [{step: 2, set: {max_epochs: 0}}, {step: 5, set: {inputs: 3}}]"
    )
    assert len(cli_json("trace", "a.yaml")["steps"]) == 2 and classes("a.yaml") == "1111"


def test_xor_is_built_by_keys_saved_and_undone():
    screen = Screen("playground")
    assert outputs(screen) == [[0, 1, 1, 1]] and "1 of 4 rows wrong" in screen.banner
    assert outputs(screen.press(TWO_NEURON_XOR)) == [[0, 1, 1, 0]] and "all 4 rows right" in screen.banner
    screen.press("n r").type("both").press("w").type("mine")
    assert classes("mine.yaml") == "0110" and "both: AND(x1, x2)" in Path("mine.yaml").read_text()
    assert "both" not in screen.press("u").text and outputs(screen.press("u*11")) == [[0, 1, 1, 1]]
    assert screen.session.circuit.names == ("n1",)


def test_xor_is_built_with_the_mouse():
    screen = Screen("playground", (120, 40)).click("a add")
    for source in (" x₁ ", " x₂ "):
        screen.drag(screen.find(source), screen.find("n2 by hand" if source == " x₂ " else "n2 unwired"))
    screen.click("g gate").click("1 when all")
    screen.drag(screen.find("AND learned"), screen.find("n1 by hand")).click("[x] n2", right=6)
    assert screen.session.circuit.definitions[-1].wires == ("x1", "x2")  # the click unwired it again
    screen.click("[ ] n2")
    for _ in range(6):
        screen.click("◄")
    assert outputs(screen) == [[0, 1, 1, 0]]
    screen.drag(screen.find("AND learned"), screen.find("  y "))
    assert outputs(screen) == [[0, 0, 0, 1]] and "n1 feeds no neuron and gives no output" in screen.banner


def test_a_loop_and_each_loose_end_are_named():
    screen = Screen("playground").press("a")
    assert "n2 has no wires yet" in screen.press("down up").banner
    assert "n2 feeds no neuron and gives no output" in screen.press("down*2 space").banner
    assert "loop: n1 → n2 → n1" in screen.press("n down*2 space").banner
    assert "No neuron gives the output y yet" in screen.press("o").banner and outputs(screen) == [
        [UNDECIDED] * 4
    ]
    assert "n2 needs at least 2 wires to learn AND" in screen.press("n g enter").banner
    screen.press("w").type("half")
    assert cli_json("train", "half.yaml")["notes"][:2] == [
        "n2 needs at least 2 wires to learn AND.",
        "No neuron gives the output y yet.",
    ]
    assert all(
        cli(*command, "half.yaml").exit_code == 0
        for command in (["trace"], ["analyze"], ["predict", "--at", "1,1"])
    )


def test_a_neuron_that_cannot_learn_its_gate_says_so():
    assert (
        "Not learned: n1. No single neuron can learn XOR"
        in Screen("playground").press("g down*7 enter").banner
    )


def test_an_edit_keeps_the_other_gates_training_and_the_wanted_table():
    screen = Screen("xor-circuit").press("f t")
    either = screen.session.circuit.moments[0]
    assert outputs(screen.press("g down enter")) == [[1, 1, 1, 1]] and "2 of 4 rows wrong" in screen.banner
    assert screen.session.circuit.moments[0] is either


def test_nudging_a_learned_weight_sets_the_neuron_by_hand_from_there():
    screen = Screen("xor-circuit").press("f t down*2 right")
    assert "now set by hand" in screen.banner
    assert [str(weight) for weight in screen.session.scene.neuron.weights] == ["3/10", "1/10"]


def test_renaming_and_deleting_reach_into_expressions():
    screen = Screen("full-adder-circuit").press("t r").type("any")
    assert "any AND" in screen.session.circuit.definitions[-1].kind and "all 8 rows right" in screen.banner
    assert "any" not in screen.press("d").session.circuit.definitions[-1].wires
    for name, cause in (("A", "is taken"), ("or", "cannot be a name"), ("a b", "cannot be a name")):
        assert cause in screen.press("r").type(name).banner
        screen.press("escape")


def test_a_neuron_becomes_a_circuit_with_its_weights_and_its_table():
    screen = Screen("half-adder").press("f b")
    assert outputs(screen)[1] == [0, 0, 0, 1] and screen.session.root.samples.sides[:, 0].tolist() == [
        -1,
        1,
        1,
        -1,
    ]
    assert not screen.press("u").session.circuit and "0s and 1s" in Screen("iris").press("b").banner
    partial = Screen(scenario(table=[[1, 1, 0], [0, 1, 1]], inputs=["left hand", "or"])).press("b")
    assert partial.session.root.samples.sides[:, 0].tolist() == [0, 1, 0, -1]


def test_the_wanted_table_can_be_changed_and_brings_its_inputs():
    screen = Screen("playground").press("e").type("sum: x1 ^ x2 ^ c, carry: MAJORITY(x1, x2, c)")
    assert (
        screen.session.root.samples.input_names == ("x1", "x2", "c")
        and "outputs sum and carry" in screen.banner
    )
    assert "000 001 010 011 100 101 110 111" in screen.text
    assert "no table is wanted" in screen.press("e").type("none").banner and "wanted" not in screen.panel(
        "circuit gives"
    )


def test_a_wanted_gate_takes_the_inputs_that_there_are_and_adds_only_what_it_lacks():
    screen = Screen("playground").press("e").type("MAJORITY")
    assert screen.session.root.samples.input_names == ("x1", "x2", "x3")
    assert "NOT cannot have 2 inputs" in Screen("playground").press("e").type("NOT").banner


@pytest.mark.parametrize("key", "12")
def test_a_fix_for_xor_is_refused_while_an_unwired_neuron_is_chosen(key):
    assert "a circuit already" in Screen("playground").press("a tab", key).banner


def test_a_gate_set_by_hand_is_never_called_right():
    said = [cli(*command, "playground", input="").stdout for command in (["--plain"], ["trace"])]
    assert all("gets 1 of 4 rows wrong" in each and "Rows wrong: 0" not in each for each in said)
    assert not any("All rows right" in text for text in (*said, *Screen("playground").visit_every_view()))


def test_an_adaline_keeps_its_boundary_as_a_circuit():
    assert outputs(Screen(bundled("and", "model=adaline")).press("f b")) == [[0, 0, 0, 1]]


def test_a_builders_key_that_a_lesson_refuses_says_so():
    lesson = {"task": "Build.", "goal": {"neurons": 3}, "train": False}
    assert "no training" in Screen(scenario(gate="XOR", lesson=lesson)).press("b g").banner
    assert "locks wanted" in Screen("tour/circuit").press("enter e").type("OR").banner


def test_line_mode_builds_a_half_adder():
    typed = [
        "build",
        "learn n2 A AND B",
        "rename n2 both",
        "connect both n1",
        "connect n1 both",
        "hand n1 1 1 -2",
    ]
    typed += [
        "hand n1 1 1 -2 -1/2",
        "add spare",
        "give spare sum",
        "remove spare",
        "give N1 sum",
        "w mine",
        "q",
        "",
    ]
    said = " ".join(cli("half-adder", "--plain", input="\n".join(typed)).stdout.split())
    assert "loop: both → n1 → both" in said and "Give A, B, both, bias" in said
    assert (
        "No neuron gives the output sum yet" in said and cli_json("train", "mine.yaml")["misclassified"] == 0
    )


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(n, marks=pytest.mark.slow) for n in range(3, 15))]
)
def test_whatever_is_built_gives_what_its_weights_say_and_reopens(seed):
    rng = random.Random(seed)
    keys = [
        "a",
        "n",
        "down",
        "down",
        "space",
        "space",
        "space",
        "left",
        "right",
        "o",
        "d",
        "u",
        "x",
        "1",
        "f",
        "R",
    ]
    keys += [f"g down*{n} enter" for n in range(9)] + [
        "tab*2 z space m q t",
        "tab*4 d d y c i 1 enter escape l t",
    ]
    name = rng.choice(["playground", "full-adder-circuit", "xor-circuit"])
    screen = Screen(name, rng.choice([(80, 24), (60, 20), (120, 40)]), Look(ascii=seed % 2 == 0))
    for _ in range(60):
        if not screen.controls.builder:
            screen.press("escape*2 t")
        assert_panels_fill_the_screen(screen.press(rng.choice(keys)))
    screen.press("escape*2 f")
    screen.session.save(Path("mine.yaml"), overwrite=True)
    circuit = Circuit.start(bundled("mine.yaml")).finished()
    assert circuit.outputs.tolist() == screen.session.circuit.outputs.tolist()
    inputs = circuit.scenario.samples.input_names
    for row, bits in enumerate(product((0, 1), repeat=len(inputs))):
        signals = dict(zip(inputs, bits, strict=True))
        for name, definition, moment in zip(circuit.names, circuit.definitions, circuit.moments, strict=True):
            given, (neuron,) = [signals[wire] for wire in definition.wires], moment.neurons
            is_known = definition.is_wired and UNDECIDED not in given
            signals[name] = int(sum(neuron.weights * given) + neuron.bias >= 0) if is_known else UNDECIDED
        assert signals == {name: values[row] for name, values in circuit.signals.items()}
