"""Scenario files as people write them."""

import random
import resource
import subprocess
from fractions import Fraction

import pytest
from helpers import bundled, scenario, trained
from terminal import GATE_TUI

from gate_tui import limits
from gate_tui.errors import ScenarioError
from gate_tui.scenario.bundled import bundled as library

CLEAN = "gate: OR\nlearning_rate: 0.5\nbias: -0.25\nmax_epochs: 9\n"
OR_ROWS = [(0, 0, 0), (0, 1, 1), (1, 0, 1), (1, 1, 1)]


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbf" + CLEAN.encode(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        b"\xfe\xff" + CLEAN.encode("utf-16-be"),
        CLEAN.upper(),
        CLEAN.title(),
        CLEAN.lower(),
        CLEAN.replace("_", "-"),
        CLEAN.replace("_", " "),
        CLEAN.replace("learning_rate", "learningRate"),
        CLEAN.replace("learning_rate", "lr").replace("max_epochs", "epochs"),
        CLEAN.replace("learning_rate", "eta"),
        CLEAN.replace("-", "−"),
        CLEAN.replace("-", "–"),
        CLEAN.replace("0.5", "1/2").replace("-0.25", "-.25").replace("9", "09"),
        CLEAN.replace("0.5", "5E-1"),
        CLEAN.replace("0.5", "０．５"),
        CLEAN.replace("OR", "“OR”"),
        CLEAN.replace(": ", ":\u00a0"),
        f"---\n{CLEAN}---\n",
    ],
)
def test_untidy_file_gives_the_clean_result(content):
    assert trained(content) == trained(CLEAN)


@pytest.mark.parametrize(
    "row",
    ["- {} {} {}", "- {},{} -> {}", '"{}{}": {}', "- {}{}: {}", "- ({}, {}) → {}", "- [[{}, {}], {}]", "- {} {} | {}",
     "- {}, {}, {}", "- [{}, {} -> {}]", "[{}, {}]: {}", "- {}{} {}", "- [{} {} {}]", "- {};{};{}",
     "- [{}.0, {}, {}.0]", "- {{inputs: [{}, {}], output: {}}}"],
)  # fmt: skip
def test_row_spellings(row):
    assert trained("table:\n" + "".join(f"  {row.format(*cells)}\n" for cells in OR_ROWS)) == trained(
        gate="OR"
    )


@pytest.mark.parametrize(
    "words", [("false", "true"), ("FALSE", "True"), ("F", "T"), ("no", "yes"), ("off", "on")]
)
def test_truth_words(words):
    assert trained(table=[[words[cell] for cell in row] for row in OR_ROWS]) == trained(gate="OR")


def test_pasted_table_with_a_header():
    run = scenario("table: |\n  | 门 | café | out |\n  |---|---|---|\n  | 0 | 1 | 1 |\n  | 1 | 1 | 0 |\n")
    assert (run.samples.input_names, run.samples.output_names) == (("门", "café"), ("out",))
    assert run.samples.sides.tolist() == [[1], [-1]]


def test_scalars_are_read_from_their_text():
    run = scenario("table: [[010, 1e-3, 0.1, 1]]\nname: no")
    assert run.inputs.tolist() == [[10, Fraction(1, 1000), Fraction(1, 10)]]
    assert run.name == "no"


def test_named_classes_take_the_first_as_negative():
    samples = scenario(table=[[1, "cat"], [2, "dog"]]).samples
    assert (samples.class_names, samples.sides.tolist()) == (("cat", "dog"), [[-1], [1]])


@pytest.mark.parametrize(
    ("gate", "inputs", "column"),
    [
        ("NOT", 1, "10"),
        ("IMPLIES", 2, "1101"),
        ("XNOR", 2, "1001"),
        ("MAJORITY", 3, "00010111"),
        ("XOR", 3, "01101001"),
    ],
)
def test_gates(gate, inputs, column):
    assert (
        "".join(str(int(side > 0)) for side in scenario(gate=gate, inputs=inputs).samples.sides.flat)
        == column
    )


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("gate: OR\nlearing_rate: 1", 2, "Did you mean 'learning_rate'?"),
        ("gate: OR\nat_zero: postive", 2, "Did you mean 'positive'?"),
        ("gate: !a + b", 1, "in quotes"),
        ("name: x\ngate: !(a|b) & c", 2, "in quotes"),
        ("gate: OR\nname: Lesson 1: OR", 2, "in quotes"),
        ("gate: OR\nlr: 1\nLearning-Rate: 2", 3, "repeated (first on line 2)"),
        ('table:\n  "00": 0\n  "01": 1\n  "01": 0', 4, "repeated"),
        ("table:\n- [0, 0]\n- [0, 1, 1]\n- [1, 1, 1]", 2, "2 cells, but the others have 3"),
        ("table: |\n  0 0 0\n  0 1 1\n  1 1", 4, "2 cells"),
        ("table:\n- [0, 0]\n- [1, 2]\n- [2, 1]\n- [3, 1]", 3, "'2' is a third label"),
        ("table:\n- [0, 0]\n- [1, 1]\n- [2, -1]", 4, "'-1' is a third label"),
        ("table:\n- [0, 0]\n- [1, l]", 3, "unclear which class"),
        ("table:\n- [0, 0]\n- [O, 1]", 3, "not a number"),
        ("table:\n- 0,5; 1,5; 1", 2, "decimal commas"),
        ("table:\n- 10 -> 1\n- 11 -> 0", 2, "one number or several bits"),
        ("table:\n- 0,,1", 2, "empty cell"),
        ("table:\n  0 0 0\n  0 1 1", 2, "joins these lines"),
        ("table:\n  -[0,0,0]\n  -[0,1,1]", 2, "a dash and a space"),
        ("table:\n- 0 0 0\n  0 1 1", 2, "joins these lines"),
        ("table: >\n  0 0 0\n  0 1 1\n", 1, "joins these lines"),
        ("table: 0 0 0; 0 1 1", 1, "several rows"),
        ("table:\n- 0,5, 1,5, 1", 2, "decimal commas"),
        ("gate: OR\nshuffle: true", 2, "order: shuffled"),
        ("```yaml\ngate: OR\n```", 1, "Remove the lines of ```"),
        ("table:\n\t- [0, 1]", 2, "not tabs"),
        ("table:\n- [0, 1\n- [1, 1]", 2, "Close the bracket"),
        ("gate:OR\nlr: 1", 1, "a space"),
        ("gate: OR\nweights: [1, 2, 3]", 2, "3 numbers for 2 inputs"),
        ("gate: OR\nlr: 0,1", 2, "comma in a number is ambiguous"),
        ("gate: OR\nlr: 0", 2, "above 0"),
        ("gate: OR\nlr: 1/0", 2, "divides by zero"),
        ("gate: OR\nlr: 10²", 2, "not a number"),
        ("gate: OR\nlr:", 2, "has no value"),
        ("gate: OR\nbias: .nan", 2, "not a finite number"),
        ("gate: OR\nbias: -inf", 2, "not a finite number"),
        ("gate: OR\nbias: 1\nthreshold: 1", 3, "both a bias and a threshold"),
        ("gate: OR\ntable: [[1, 1]]", 2, "both gate and table"),
        ("gate: OR\norder: [1, 5]", 2, "from 1 to 4"),
        ("gate: OR\nlabels: [1, 2]", 2, "[0, 1] or [-1, 1]"),
        ("gate: OR\nversion: 2", 2, "Upgrade"),
        ("gate: OR\nclasses: [a, b]", 2, "no meaning"),
        ("gate: OR\nstandardize: yes\narithmetic: exact", 3, "square roots"),
        ("gate: OR\nchanges: [{step: 3, set: {arithmetic: float}}]", 2, "fixed for a run"),
        ("gate: OR\n---\ngate: AND", 3, "second document"),
        ("data: iris\nclasses: [setosa, versicolour]", 2, "Did you mean 'versicolor'?"),
        ("gate: OR\nname: café".encode("cp1252"), 2, "UTF-8"),
        ("# nothing", None, "nothing here"),
        ("name: x", None, "no samples"),
    ],
)
def test_error_names_line_and_cause(text, line, words):
    with pytest.raises(ScenarioError) as caught:
        scenario(text)
    assert (caught.value.place.source, caught.value.place.line) == ("test.yaml", line)
    assert words in str(caught.value)


def test_contradicting_rows_are_allowed_and_pointed_out():
    result = trained(table=[[0, 0], [1, 1], ["2/2", 0]])
    assert result["notes"] == ["Rows 2 and 3 contradict each other: same inputs, different targets."]


def test_an_override_drops_what_it_makes_false():
    run = bundled("or", "gate=XOR")
    assert (run.name, run.description) == ("XOR gate", "")
    assert bundled("hagan", "threshold=1").notation.uses_threshold
    assert bundled("iris", "gate=AND").rows == 4


@pytest.mark.parametrize("name", library())
def test_bundled_scenario_is_commented_and_described(name):
    assert library()[name].read_text(encoding="utf-8").startswith("# ")
    assert bundled(name).description


ALIAS_BOMB = "a0: &a0 [1,1,1,1,1,1,1,1,1,1]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]\n" for n in range(1, 10)
)
PAST_A_LIMIT = {
    "size": "#" * (limits.FILE_BYTES + 1),
    "nesting": "table: " + "[" * 100_000,
    "nested aliases": "a0: &a0 [1]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 5000)),
    "aliases": ALIAS_BOMB,
    "long aliases": f"name: &a {'1 ' * 100_000}\ntable: [{'*a, ' * 10_000}]",
    "values": "table:\n" + "- [0, 1, 1]\n" * 100_000,
    "cells": "table: |\n" + "  0 1 1\n" * 200_000,
    "inputs": f"table: [[{'1, ' * 1001}1]]",
    "gate inputs": "gate: AND\ninputs: 40",
    "digits": f"gate: OR\nlr: 0.{'1' * 1_000_000}",
    "exponent": "gate: OR\nlr: 1e999999999",
    "small exponent": "gate: OR\nbias: 1e-999999999",
    "magnitude": f"gate: OR\nbias: {'9' * 50}e300",
    "epochs": "gate: OR\nmax_epochs: 1e12",
    "denominators": "arithmetic: exact\ntable:\n" + "".join(f"- [1/{n}, 1]\n" for n in range(1, 5000)),
}


@pytest.mark.parametrize("kind", PAST_A_LIMIT)
def test_past_a_limit_is_refused_in_little_memory_and_time(kind, tmp_path):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

    (tmp_path / "big.yaml").write_text(PAST_A_LIMIT[kind])
    result = subprocess.run(
        [*GATE_TUI, "train", tmp_path / "big.yaml"], capture_output=True, text=True, preexec_fn=cap
    )
    assert result.returncode == 2
    assert "limit" in result.stderr
    assert len(result.stderr) < 500


@pytest.mark.parametrize("seed", range(8))
def test_a_damaged_file_loads_or_gets_a_clean_error(seed):
    rng = random.Random(seed)
    originals = [path.read_bytes() for path in library().values()]
    junk = [*"[]{}:,-#&*!|>'\"\n\t 0.e/x", "\x1b[2J", "é", "1e400", "null", "- ", "\n  ", "{}", "[]", "''"]
    outcomes = set()
    for _ in range(300):
        content = bytearray(rng.choice(originals))
        content = bytearray(b"".join(line.partition(b" #")[0] + b"\n" for line in content.splitlines()[1:]))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(content))
            content[at : at + rng.choice([0, 1, 1, 8])] = rng.choice([*junk, ""]).encode()
        try:
            outcomes.add(scenario(bytes(content)).rows > 0)
        except ScenarioError as error:
            assert str(error).isprintable() and str(error).startswith("test.yaml")
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


@pytest.mark.parametrize(
    "text",
    [
        "table: |\n  1. 0 0 0\n  2. 0 1 1\n  3. 1 0 1\n  4. 1 1 1",
        "table: [[x1, x2, t], [0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 1]]\noutputs: [y]",
        "table: [[0, 0, N], [0, 1, Y], [1, 0, Y], [1, 1, Y]]",
        "gate: OR\nweights: [0 0]",
    ],
)
def test_more_ways_to_write_or(text):
    assert trained(text) == trained(gate="OR")


def test_positive_and_negative_keep_their_meaning_in_any_order():
    assert scenario(table=[[1, "positive"], [0, "negative"]]).samples.sides.tolist() == [[1], [-1]]


@pytest.mark.parametrize(
    ("name", "override"),
    [
        ("iris-raw", "order=shuffled"),
        ("iris", "inputs=[1, 2]"),
        ("and-bipolar", "labels=[0, 1]"),
        ("and-threshold", "learn_bias=true"),
    ],
)
def test_a_name_does_not_outlive_what_it_describes(name, override):
    assert bundled(name, override).name != bundled(name).name == bundled(name, "lr=2").name
