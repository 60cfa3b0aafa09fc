"""Expressions, don't-cares, derived inputs and exported truth tables."""

import pytest
from helpers import cli, cli_json, scenario, trained

from gate_tui.errors import ScenarioError
from gate_tui.session.files import Files


def column(run, output=0):
    return "".join("x10"[side] for side in run.samples.sides[:, output])


@pytest.mark.parametrize(
    "text",
    ["not a or b and c", "NOT a OR b AND c", "!a | b & c", "~a || b && c", "¬a ∨ b ∧ c", "a' + b*c", "a’ + b·c",
     "a' + b c", "a -> b(c)", "OR(NOT(a), AND(b, c))", "a nand (b nand c)", "(a ^ 1) + (b c ⊕ false)"],
)  # fmt: skip
def test_spellings(text):
    assert column(scenario(gate=text)) == "11110001"


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("a + b ^ c & !d", "a OR (b XOR (c AND (NOT d)))"),
        ("a & b & c", "a AND b AND c"),
        ("a nor b nor c", "(a NOR b) NOR c"),
        ("a -> b -> c", "a IMPLIES (b IMPLIES c)"),
        ("(a+b)'", "NOT (a OR b)"),
        ("AB + order", "AB OR order"),
    ],
)
def test_reading_shows_every_bracket(text, reading):
    assert scenario(gate=text).samples.readings == (reading,)
    assert reading in cli("train", "or", "--set", f"gate={text}").stdout


def test_inputs_come_as_listed_or_as_first_met():
    assert scenario(gate="b & !a").samples.input_names == ("b", "a")
    assert column(scenario(gate="b & !a", inputs=["a", "b"])) == "0100"
    assert column(scenario(gate="AB' + A'B", inputs=["A", "B"])) == "0110"


def test_deep_brackets_need_no_recursion():
    assert column(scenario(gate="!(" * 5000 + "a" + ")" * 5000)) == "01"


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"gate": "XORR"}, "Did you mean 'XOR'?"),
        ({"gate": "half adder"}, "no operator"),
        ({"gate": "a +"}, "ends too soon"),
        ({"gate": "a $ b"}, "from '$ b'"),
        ({"gate": "__import__('os')"}, "cannot be read"),
        ({"gate": "AB + A'B'"}, "may be one input, or A AND B"),
        ({"gate": "a + A"}, "one input or two"),
        ({"gate": "a + dor", "inputs": ["a", "door"]}, "Did you mean 'door'?"),
        ({"gate": "+".join(f"v{n}" for n in range(13))}, "limit of 12"),
        ({"gate": {f"o{n}": "a" for n in range(257)}}, "limit of 256"),
        ({"gate": "XOR", "features": ["x1+x2"]}, "not a product"),
        ({"gate": "XOR", "features": ["x1*x2", "x2·x1"]}, "twice"),
        ({"circuit": {"p": "a & q", "q": "p | b"}}, "loop"),
        ({"circuit": {f"g{n}": "a & b" for n in range(21)}}, "limit of 20"),
        ({"circuit": {"p": "a & b"}, "weights": [1, 1]}, "cannot be a list"),
    ],
)
def test_refusals(keys, words):
    with pytest.raises(ScenarioError) as caught:
        scenario(**keys)
    assert words in str(caught.value)


def test_twelve_inputs_and_256_outputs():
    names = "abcdefghijkl"
    run = scenario(gate={f"o{n}": f"{names[n % 12]} & {names[n // 22]}" for n in range(256)})
    assert run.samples.sides.shape == (4096, 256) and run.exact


@pytest.mark.parametrize("name", ["half-adder", "full-adder"])
def test_an_adders_carry_is_learnable_and_its_sum_is_not(name):
    assert [(n["name"], n["outcome"]) for n in cli_json("train", name)["neurons"]] == [
        ("sum", "cycle"),
        ("carry", "converged"),
    ]


def test_a_dont_care_output_leaves_the_row_out():
    rows = [[0, 0, 0], [0, 1, 1], [1, 0, 1]]
    assert trained(table=[*rows, [1, 1, "x"]])["neurons"] == trained(table=rows)["neurons"]


def test_a_dont_care_input_stands_for_both():
    assert trained("table:\n- 0 0 0\n- 0 1 1\n- 1 - 1") == trained(gate="OR")


def test_features_are_products_and_powers():
    run = scenario(table=[[2, 3, 1]], inputs=["a", "b"], features=["a*b", "b²", "x1**3"])
    assert (run.inputs.tolist(), run.samples.input_names[2:]) == ([[2, 3, 6, 9, 8]], ("a·b", "b²", "a^3"))


EXPORTS = {
    "logisim.txt": "# Truth table\n\na b | s c\n~~~~~~~~~\n0 0 | 0 0\n0 1 | 1 0 # note\n1 0 | 1 0\n1 1 | 0 1\n",
    "translated.txt": "Wahrheitstabelle | Hinweis: x\nvon heute\n"
    "a b | s c\n===\nF F | F F\nF T | T F\nT F | T F\nT T | F T\n",
    "bus.txt": "\ufeffA[1..0] | S[1..0]\r\n00 | 00\r\n01 | 2\r\n2 | 10\r\n11 | 1\r\n",
    "logisim.csv": '"A[1..0]",,"|","s","c"\n0,0,"|",0,0\n0,1,"|",1,0\n1,0,"|",1,0\n1,1,"|",0,1\n',
    "digital.csv": "a,b,,s,c\n0,0,,0,0\n0,1,,1,0\n1,0,,1,0\n1,1,,0,1\n",
    "excel.csv": "Half adder;;;;\na;b;;s;c\n0;0;;0;0\n0;1;;1;0\n1;0;;1;0\n1;1;;0;1\n;;;;\n",
    "condensed.csv": "a,b,,s,c\n1,1,,0,1\n0,1,,1,0\n1,0,,1,0\n1,X,,0,0\n",
}


@pytest.mark.parametrize("name", EXPORTS)
def test_exported_half_adder(name, tmp_path):
    (tmp_path / name).write_bytes(EXPORTS[name].encode())
    run = Files().open(str(tmp_path / name))
    assert (column(run, 0), column(run, 1)) == ("0110", "0001")
    assert run.inputs.tolist() == [[0, 0], [0, 1], [1, 0], [1, 1]]


def test_logisim_dont_cares(tmp_path):
    (tmp_path / "t.txt").write_text("e B[1..0] | y\n0 -- | 0\n1 0x | 1\n1 10 | -\n")
    run = Files().open(str(tmp_path / "t.txt"))
    assert (run.samples.input_names, column(run)) == (("e", "B[1]", "B[0]"), "000011x")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a b | y\n0 0 | 0\n0 | 1\n", "line 3: this row does not match"),
        ("a b | y\n0 0 | 0\n0 2 | 1\n", "line 3: '2' is not a value of 1 bit"),
        ("a b | y\n0 x | 0\n0 1 | 1\n", "disagree on the inputs 01"),
        ("a[20..0] | y\n0 | 0\n", "the limit is 12"),
    ],
)
def test_bad_export(text, words, tmp_path):
    (tmp_path / "t.txt").write_text(text)
    assert words in cli("train", tmp_path / "t.txt").stderr
