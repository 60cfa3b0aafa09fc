"""Editing, saving, and the two fixes for XOR."""

import os
import random
import re

import pytest
from helpers import Screen, bundled, cli, cli_json, scenario

from gate_tui.data.logic.named_gates import TWO_INPUT_GATES, all_rows
from gate_tui.errors import ScenarioError
from gate_tui.export.json_data import step_data
from gate_tui.session.files import Files
from gate_tui.training.circuit import Circuit
from gate_tui.training.timeline import Timeline


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def table(screen):
    samples = screen.session.scenario.samples
    return [
        (*map(float, row), *sides)
        for row, sides in zip(samples.given.inputs, samples.sides.tolist(), strict=True)
    ]


def steps(run):
    return [step_data(moment.step) for moment in Timeline(run).walk()]


def test_flipping_a_row_of_or_makes_xor_and_undo_brings_it_back():
    screen = Screen("or").press("t up space")
    assert "*XOR gate" in screen.text and "Cycle" in screen.press("t f").banner
    assert screen.press("u").text.startswith(" OR gate") and not screen.session.unsaved


def test_gallery_has_every_gate():
    assert len(set(TWO_INPUT_GATES)) == 16
    for index, outputs in enumerate(TWO_INPUT_GATES):
        screen = Screen("three-inputs").press(f"t g down*{index} enter")
        assert "".join(str(int(row[-1] > 0)) for row in table(screen)) == outputs


def test_adding_and_removing_inputs():
    screen = Screen("and").press("space*4 t +")
    assert [row[-1] for row in table(screen)] == [-1] * 7 + [1] and "w₃=0" in screen.text
    assert len(table(screen.press("- -"))) == 2 and "last input" in screen.press("-").banner
    assert len(table(Screen("hagan").press("t +"))) == 4


def test_typing_an_expression_shows_its_reading_and_a_bad_one_keeps_the_run():
    screen = Screen("or").press("t e").type("a + b c'")
    assert screen.banner == "Read as: y = a OR (b AND (NOT c))"
    assert "ends too soon" in screen.press("e").type("a +").banner and len(table(screen)) == 8


def test_points_are_added_moved_and_deleted():
    screen = Screen("or").press("t T right*2 up 0")
    assert table(screen)[-1] == (0.5, 0.25, -1)
    assert table(screen.press("space left*3 space"))[-1] == (-0.25, 0.25, -1)
    assert table(screen.press("u"))[-1] == (0.5, 0.25, -1)
    assert len(table(screen.press("n d"))) == 4 and (0, 0, -1) not in table(screen)


def test_editing_iris_keeps_its_classes():
    screen = Screen("iris").press("space*5 t 1")
    assert screen.session.scenario.samples.class_names == ("setosa", "versicolor")
    assert table(screen)[0] == (1.4, 0.2, 1) and table(screen)[1:] == table(Screen("iris"))[1:]


def test_nudging_moves_the_line_and_the_table():
    screen = Screen("and").press("t T T right*2 down right*2 down left*3 >")
    assert "0.2x₁ + 0.2x₂ - 0.29 = 0" in screen.text and "All rows right" in screen.banner


def test_probe_works_out_z_for_any_input():
    screen = Screen("or").press("f i").type("0.5, -1/4")
    assert "z = 0.1×0.5 + 0.1×(-0.25) + (-0.1) = -0.075" in screen.text and "→ y_pred = 0" in screen.text
    assert "for 2 inputs" in screen.press("i").type("1").banner


EDITS = ["space*3", "e", "left", "t down space t", "t x t", "t + t", "t - t", "t g down*4 enter t", "t T right 1 t",
         "t T n space up space t", "t T n d t", "t T T right up left t", "s 0 . 3 enter enter", "u", "1", "R",
         "s down*3 right enter enter", "s down*5 right enter enter", "s down*8 right enter enter"]  # fmt: skip


@pytest.mark.parametrize("seed", range(40))
def test_a_saved_scenario_reproduces_the_run(seed):
    rng = random.Random(seed)
    screen = Screen(
        bundled(
            rng.choice(["or", "xor", "half-adder", "hagan", "and-threshold", "iris", "li-hang"]), "epochs=4"
        )
    )
    for _ in range(10):
        screen.press(rng.choice(EDITS))
        screen.press("escape*3")
    screen.press("w").type("saved")
    assert "Saved saved.yaml" in screen.banner
    assert steps(Files().open("saved.yaml")) == steps(screen.session.root)
    live = screen.session.moment
    again = Timeline(Files().open("saved.yaml")).at(live.number)
    assert [[*n.weights, n.bias] for n in again.neurons] == [[*n.weights, n.bias] for n in live.neurons]


def test_saved_text_stays_text(tmp_path):
    run = scenario(name="a: #b [c]", gate="!a + b'", description="- 'yes'")
    Files().save(run, tmp_path / "s.yaml", overwrite=False)
    again = Files().open("s.yaml")
    assert (again.name, again.description, again.samples.readings) == (
        run.name,
        run.description,
        run.samples.readings,
    )


def test_saving_elsewhere_still_finds_the_data_file(tmp_path):
    (tmp_path / "t.txt").write_text("a | y\n0 | 1\n1 | 0\n")
    (tmp_path / "sub").mkdir()
    Screen("t.txt").press("w").type("sub/s")
    assert cli_json("train", "sub/s.yaml") == cli_json("train", "t.txt")


def test_saving_asks_before_overwriting(tmp_path):
    (tmp_path / "mine.yaml").write_text("precious")
    screen = Screen("or").press("w").type("mine")
    assert "Overwrite it?" in screen.banner
    screen.press("n")
    assert (tmp_path / "mine.yaml").read_text() == "precious"
    screen.press("enter y")
    assert "gate: OR" in (tmp_path / "mine.yaml").read_text()


def test_a_failed_save_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "mine.yaml").write_text("precious")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(ScenarioError, match="No space"):
        Files().save(bundled("or"), tmp_path / "mine.yaml", overwrite=True)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("mine.yaml", "precious")]


@pytest.mark.parametrize("keys", ["q", "ctrl+c", "o o r enter"])
def test_unsaved_edits_are_not_dropped_without_asking(keys):
    screen = Screen("and").press("t space t", keys)
    assert "not saved" in screen.banner and not screen.has_quit
    assert screen.press("n").session.unsaved
    screen.press(keys, "w enter")
    assert cli_json("train", "my-and.yaml")["outcome"] == "cycle"
    assert screen.has_quit or screen.text.startswith(" OR gate")


def test_a_second_ctrl_c_quits():
    assert Screen("and").press("t space ctrl+c ctrl+c").has_quit


def test_line_mode_edits_and_asks_too():
    output = cli("or", "--plain", input="flip 4\na\ni 1,1\nq\nn\nw mine\n1\nf\nq\ny\n").stdout
    for words in ("Not separable", "Input (1,1)", "not saved", "Saved mine.yaml", "Converged"):
        assert words in output


def test_one_key_adds_the_product_and_the_boundary_curves():
    screen = Screen("xor").press("f")
    assert "1 add products  2 circuit" in screen.keys
    assert "Converged" in screen.press("1 f").banner
    assert steps(screen.session.root) == steps(bundled("xor-product"))
    assert "0.1x₁+0.1x₂-0.3x₁x₂-0.1=0" in screen.text and "×" not in screen.panel("Boundary")


def test_one_key_makes_a_circuit_whose_signals_follow_the_inputs():
    screen = Screen("xor").press("f 2 f")
    assert "gets all 4 rows right" in screen.banner
    assert [re.search(r" y=(\d) ", screen.press(key).panel("Wiring"))[1] for key in "1212"] == [
        "1",
        "0",
        "1",
        "0",
    ]
    plane = screen.press("tab tab").panel("Hidden layer")
    assert "(0,1)" in plane and "(1,0)" in plane


def test_stepping_into_a_gate_is_that_gates_own_run():
    screen = Screen("xor-circuit").press("enter space*7")
    assert "1. z = 0×1 + 0.1×0 + (-0.1) = -0.1" in screen.text
    assert "gate not_both" in screen.press("space*10").text and "OR learned" in screen.press("l").text


def test_signals_come_from_the_weights_not_from_the_wanted_tables():
    assert Circuit.start(bundled("xor-circuit")).signals["y"].tolist() == [1, 1, 1, 1]
    assert Circuit.start(bundled("xor-circuit", "at_zero=mistake")).wrong.all()


@pytest.mark.parametrize("override", ["seed=0", "labels=[-1,1]", "at_zero=mistake", "weights=random"])
def test_full_adder_circuit_adds(override):
    signals = Circuit.start(bundled("full-adder-circuit", override)).finished().signals
    assert (2 * signals["carry"] + signals["sum"]).tolist() == all_rows(3).sum(axis=1).tolist()


@pytest.mark.parametrize("seed", range(8))
def test_any_small_inseparable_table_becomes_a_working_circuit(seed):
    rng = random.Random(seed)
    outputs = [0, 1, 1, 0, *(rng.choice([0, 1, "x"]) for _ in range(12))]
    screen = Screen(
        scenario(table=[[*row, y] for row, y in zip(all_rows(4).astype(int).tolist(), outputs, strict=True)])
    )
    given = screen.press("2 f").session.circuit.signals["y"]
    assert all(y in ("x", signal) for y, signal in zip(outputs, given, strict=True))


def test_twenty_gates_in_any_order_train_and_draw():
    gates = {f"g{n}": f"NAND({'a' if n == 0 else f'g{n - 1}'}, b)" for n in reversed(range(20))}
    screen = Screen(scenario(circuit=gates)).press("f")
    assert "Every gate has converged" in screen.banner and "g19=" in screen.panel("Wiring")


def test_circuit_commands():
    result = cli_json("train", "xor-circuit")
    assert (result["outcome"], result["misclassified"], result["rows"]) == ("converged", 0, 4)
    assert [neuron["name"] for neuron in result["neurons"]] == ["either", "not_both", "y"]
    assert [output["separable"] for output in cli_json("analyze", "xor-circuit")["outputs"]] == [True] * 3
    assert len(cli_json("trace", "xor-circuit")["steps"]) == 16 + 24 + 24
    assert "Not learned: y" in cli("train", "xor-circuit", "--set", "circuit={y: x1 ^ x2}").stdout


def test_probing_in_reveal_mode_after_the_table_shrank():
    assert "Hidden until" in Screen("and").press("f v t - t space tab").text


def test_an_edit_that_replaces_later_ones_says_so():
    screen = Screen("and").press("f t space t left t T T right")
    assert "replaces 1 edit" in screen.banner and "XNOR" in screen.press("u t space").text


@pytest.mark.parametrize("keys", ["e A + B enter", "g down enter"])
def test_an_expression_replaces_only_the_output_shown(keys):
    assert [row[2:] for row in table(Screen("half-adder").press("y t", keys))] == [
        (-1, -1),
        (1, 1),
        (1, 1),
        (-1, 1),
    ]


def test_names_that_may_be_run_together_are_spelled_out():
    assert "3 inputs: ab, bc, ac" in Screen("and").press("t e").type("ab + bc + ac").banner


def test_the_fixes_are_offered_on_a_small_screen_and_a_failed_gate_is_explained():
    assert "2 circuit" in Screen("xor", (60, 20)).press("f").keys
    assert "No line separates" in Screen(scenario(circuit={"s": "a ^ b", "c": "a & b"})).press("f").banner


def test_an_editors_refusal_starts_with_a_capital():
    assert Screen("iris-overlap").press("t T space").banner.startswith("A new point")


def test_a_gate_that_is_fed_an_undecided_signal_gives_no_answer(tmp_path):
    # After one epoch `differ` is back at zero weights, so its z is 0.
    (tmp_path / "c.yaml").write_text(
        "{inputs: [a, b], circuit: {both: a AND b, differ: a XOR b, y: both OR differ},"
        " at_zero: mistake, max_epochs: 1}"
    )
    (answer,) = cli_json("predict", tmp_path / "c.yaml", "--at", "1,0")["predictions"]
    assert [(each["name"], each["output"]) for each in answer["neurons"]] == [("both", 1), ("differ", None)]
    assert answer["class"] is None
