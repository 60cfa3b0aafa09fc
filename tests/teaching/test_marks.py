"""The mark that simulated students earn, and the sheets that get none."""

import csv
import io
import json
import random
import re
from fractions import Fraction
from functools import cache
from itertools import compress
from pathlib import Path
from statistics import mean

import numpy as np
import pytest
from helpers import Screen, bundled, cli

from gate_tui.teaching.dealing import Dealer
from gate_tui.teaching.marking import marked
from gate_tui.teaching.matching import Homework
from gate_tui.teaching.students import Student
from gate_tui.teaching.submissions import submission_of
from gate_tui.teaching.worksheets import worksheet_for
from gate_tui.training.timeline import Timeline

GATES = ("or", *(pytest.param(gate, marks=pytest.mark.slow) for gate in ("and", "nand", "nor", "xor")))
RATE = Fraction(1, 10)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@cache
def problems(gate, steps=8):
    """Each student's name, starting (w1, w2, b) and samples, with a constant 1 among the inputs."""
    run = bundled(gate)
    sheets = [Dealer(run, steps, "plum").deal(Student(f"student {n}")) for n in range(20)]
    return run, [
        (
            sheet.student.name,
            [*sheet.scenario.start[0].weights, sheet.scenario.start[0].bias],
            [([*step.inputs, 1], step.workings[0].y_true) for step in sheet.steps],
        )
        for sheet in sheets
    ]


def marks(gate, fill, steps=8):
    run, class_ = problems(gate, steps)
    found = []
    for name, start, samples in class_:
        rows = fill(start, samples, random.Random(name))
        text = "step,z,y_pred,w1,w2,b\n" + "".join(
            f"{number},{','.join(map(str, row))}\n" for number, row in enumerate(rows, 1)
        )
        found.append(
            marked(Homework(run, "plum", name, len(samples)), submission_of([text], "sheet.csv")).mark
        )
    return found


def worked(weights, samples, sign=1, slip=None, at=None):
    """An independent perceptron. `slip` changes its z, y_pred or new weights at one step."""
    rows = []
    for index, (x, target) in enumerate(samples):
        wrong = slip if at in (index, "every") else {}
        z = wrong.get("z", lambda z, w: z)(sum(w * cell for w, cell in zip(weights, x, strict=True)), weights)
        y_pred = wrong.get("y_pred", lambda y: y)(int(z >= 0))
        new = [w + sign * RATE * (target - y_pred) * cell for w, cell in zip(weights, x, strict=True)]
        weights = wrong.get("update", lambda old, new: new)(weights, new)
        rows.append([z, y_pred, *weights])
    return rows


def each_row(row):
    return lambda start, samples, rng: [row(start, x, target, rng) for x, target in samples]


def sign_of(target):
    return RATE if target else -RATE


def moved(weights, samples):
    for x, target in samples:
        yield (weights := [w + sign_of(target) * cell for w, cell in zip(weights, x, strict=True)])


LAZY = {
    "targets and start copied": each_row(lambda w, x, t, rng: [0, t, *w]),
    "z blank": each_row(lambda w, x, t, rng: ["", t, *w]),
    "dittos": each_row(lambda w, x, t, rng: [sign_of(t), t, "=", "=", "="]),
    "z is the bias": each_row(lambda w, x, t, rng: [w[2], int(w[2] >= 0), *w]),
    "z is the target": each_row(lambda w, x, t, rng: [t, t, *w]),
    "all zero": each_row(lambda w, x, t, rng: [0] * 5),
    "zero, targets copied": each_row(lambda w, x, t, rng: [0, t, 0, 0, 0]),
    "zero, always fires": each_row(lambda w, x, t, rng: [0, 1, 0, 0, 0]),
    "all ones": each_row(lambda w, x, t, rng: [1] * 5),
    "only a bias": each_row(lambda w, x, t, rng: [1, 1, 0, 0, 1]),
    "one weight": each_row(lambda w, x, t, rng: [x[0], 1, 1, 0, 0]),
    "inputs for weights": each_row(lambda w, x, t, rng: [t, t, x[0], x[1], t]),
    "target for the bias": each_row(lambda w, x, t, rng: [sign_of(t), t, w[0], w[1], sign_of(t)]),
    "always wrong": each_row(lambda w, x, t, rng: [-sign_of(t), 1 - t, *w]),
    "weights blank": each_row(lambda w, x, t, rng: [sign_of(t), t, "", "", ""]),
    "always nudged": lambda start, samples, rng: [
        [0, 1 - t, *w] for (_, t), w in zip(samples, moved(start, samples), strict=True)
    ],
    "zero, first z blank": lambda start, samples, rng: [
        ["" if n == 0 else 0, 1, 0, 0, 0] for n in range(len(samples))
    ],
    "guesses": each_row(
        lambda w, x, t, rng: [rng.randint(-5, 5) * RATE, t, *(rng.randint(-5, 5) * RATE for _ in w)]
    ),
    "guesses nearby": each_row(
        lambda w, x, t, rng: [w[2], t, *(each + rng.randint(-1, 1) * RATE for each in w)]
    ),
}


@pytest.mark.parametrize("gate", GATES)
@pytest.mark.parametrize("way", LAZY)
def test_a_sheet_without_arithmetic_earns_at_most_a_quarter(way, gate):
    assert mean(marks(gate, LAZY[way])) <= 25


@pytest.mark.parametrize("gate", GATES)
@pytest.mark.parametrize("whose", ["a classmate's", "the common"])
def test_another_sheets_answers_earn_at_most_a_quarter(whose, gate):
    others = [(start, samples) for _, start, samples in problems(gate)[1]]
    common = worksheet_for(bundled(gate), 8)
    rows = [([*step.inputs, 1], step.workings[0].y_true) for step in common.steps]

    def copy(start, samples, rng):
        other = rng.choice([each for each in others if each[0] != start])
        return worked(*other if whose == "a classmate's" else ([0, 0, 0], rows))[: len(samples)]

    assert mean(marks(gate, copy)) <= 25


@pytest.mark.parametrize("gate", GATES[:4])
@pytest.mark.parametrize("first_z", ["", "?", "bias"])
def test_a_known_solution_on_every_row_earns_at_most_a_quarter(first_z, gate):
    (neuron,) = Timeline(bundled(gate)).finish().neurons

    def fill(start, samples, rng):
        rows = worked([*neuron.weights, neuron.bias], samples)
        rows[0][0] = start[2] if first_z == "bias" else first_z
        return rows

    # From a start that is one number away, the very same sheet is one slip carried on faithfully.
    is_far = [sum(np.array(start) != [*neuron.weights, neuron.bias]) > 1 for _, start, _ in problems(gate)[1]]
    assert mean(compress(marks(gate, fill), is_far)) <= 25


@pytest.mark.parametrize("gate", GATES)
@pytest.mark.parametrize("index", [0, 2])
def test_one_number_of_the_start_miscopied_is_one_slip(index, gate):
    def fill(start, samples, rng):
        return worked([-w or RATE if n == index else w for n, w in enumerate(start)], samples)

    assert 80 <= mean(marks(gate, fill)) < 100


@pytest.mark.parametrize("gate", GATES)
def test_a_weight_that_stays_may_be_left_blank(gate):
    def fill(start, samples, rng):
        rows = worked(start, samples)
        olds = [start, *(row[2:] for row in rows)]
        return [
            [*row[:2], *("" if a == b else a for a, b in zip(row[2:], old, strict=True))]
            for row, old in zip(rows, olds, strict=False)
        ]

    assert set(marks(gate, fill)) == {100}


SLIPS = {
    "z is off": {"z": lambda z, w: z + RATE},
    "bias left out": {"z": lambda z, w: z - w[2]},
    "wrong output": {"y_pred": lambda y: 1 - y},
    "a weight is off": {"update": lambda old, new: [new[0] + RATE, *new[1:]]},
    "the bias is off": {"update": lambda old, new: [*new[:2], new[2] - Fraction(3, 100)]},
    "sign reversed": {"update": lambda old, new: [2 * a - b for a, b in zip(old, new, strict=True)]},
    "bias not updated": {"update": lambda old, new: [*new[:2], old[2]]},
    "twice the rate": {"update": lambda old, new: [2 * b - a for a, b in zip(old, new, strict=True)]},
    "update skipped": {"update": lambda old, new: old},
}


@pytest.mark.parametrize("gate", GATES)
@pytest.mark.parametrize("slip", SLIPS)
@pytest.mark.parametrize("when", ["first", "any", "last"])
def test_one_slip_carried_on_faithfully_earns_at_least_80(when, slip, gate):
    def fill(start, samples, rng):
        tries = [worked(start, samples, slip=SLIPS[slip], at=at) for at in range(len(samples))]
        slipped = [rows for rows in tries if rows != worked(start, samples)] or tries
        return {"first": slipped[0], "any": rng.choice(slipped), "last": slipped[-1]}[when]

    assert 80 <= mean(marks(gate, fill)) < 100


@pytest.mark.parametrize("gate", GATES)
def test_the_errors_sign_reversed_throughout_earns_a_middling_mark(gate):
    assert 35 <= mean(marks(gate, lambda start, samples, rng: worked(start, samples, sign=-1))) <= 79


@pytest.mark.parametrize("gate", GATES)
@pytest.mark.parametrize("idea", ["bias left out", "bias not updated", "twice the rate"])
def test_one_wrong_idea_earns_more_than_any_copying(idea, gate):
    def fill(start, samples, rng):
        return worked(start, samples, slip=SLIPS[idea], at="every")

    assert 35 <= mean(marks(gate, fill)) < 95


@pytest.mark.parametrize("gate", GATES)
@pytest.mark.parametrize("steps", [2, 8, 20])
def test_right_work_earns_100(gate, steps):
    assert set(marks(gate, lambda start, samples, rng: worked(start, samples), steps)) == {100}


def key(*args, name="or"):
    return cli("worksheet", name, *args, "--answers", "--format", "csv").stdout


def check(sheets, *args, name="or"):
    """The rows of the class's JSON, by file name."""
    Path("in").mkdir(exist_ok=True)
    for file, text in sheets.items():
        Path("in", f"{file}.csv").write_text(text, encoding="utf-8")
    result = cli("check", name, "in", *args, "--format", "json")
    return {Path(row["file"]).stem: row for row in json.loads(result.stdout)["sheets"]}


def table_of(text):
    return text[text.index("step,epoch") :]


def without(text, *facts):
    return "".join(line for line in text.splitlines(keepends=True) if not line.startswith(facts))


MIA, RAJ = (("--student", name, "--secret", "plum") for name in ("Mia Stone", "Raj Patel"))


@pytest.mark.parametrize("options", [MIA, MIA[:2], MIA[2:]])
@pytest.mark.parametrize("removed", [(), ("Variant",), ("Variant", "Code")])
def test_the_public_key_with_a_name_typed_in_gets_no_mark(options, removed):
    result = check({"mia": without(key().replace("Student,", "Student,Mia Stone"), *removed)}, *options)
    assert result["mia"]["mark"] is None and re.search("common sheet|another problem", result["mia"]["error"])
    assert cli("check", "or", "in", *options).exit_code == 2


def test_the_common_sheet_among_personal_ones_gets_no_mark():
    rows = check({"mia": key(*MIA[:2]), "raj": key().replace("Student,", "Student,Raj")})
    assert (rows["mia"]["mark"], rows["raj"]["mark"]) == (100, None) and "common" in rows["raj"]["flags"][0]


def test_common_sheets_may_all_be_alike():
    assert [row["mark"] for row in check({"a": key(), "b": key()}).values()] == [100, 100]


def test_a_copy_of_a_classmates_file_is_flagged_and_unmarked():
    rows = check({"a-copy": key(*MIA), "mia_stone": key(*MIA), "raj": key(*RAJ)}, *MIA[2:])
    assert [row["mark"] for row in rows.values()] == [None, 100, 100]
    assert "mia_stone.csv" in rows["a-copy"]["flags"][0] and "a-copy.csv" in rows["mia_stone"]["flags"][0]
    text = cli("check", "or", "in", *MIA[2:])
    assert text.exit_code == 1 and "may be a copy" in text.stdout
    table = csv.DictReader(io.StringIO(cli("check", "or", "in", *MIA[2:], "--format", "csv").stdout))
    assert [(row["mark"], "copy" in row["note"]) for row in table] == [
        ("", True),
        ("100", True),
        ("100", False),
    ]


def test_a_classmates_answers_on_ones_own_sheet_are_flagged():
    own, theirs = (table_of(key(*who)).splitlines() for who in (RAJ, MIA))
    mixed = [",".join(a.split(",")[:5] + b.split(",")[5:]) for a, b in zip(own, theirs, strict=True)]
    rows = check({"mia": key(*MIA), "raj": key(*RAJ).split("step,epoch")[0] + "\n".join(mixed)}, *MIA[2:])
    assert "flags" not in rows["mia"] and "same answers as" in rows["raj"]["flags"][0]
    assert rows["raj"]["mark"] <= 25


def test_a_student_may_be_named_as_on_the_roster():
    assert check({"mia": key(*MIA)}, "--student", "Stone, Mia", *MIA[2:])["mia"]["mark"] == 100


def test_a_sheet_cut_short_gets_no_mark():
    short = without(key(*RAJ).replace("Steps,8", "Steps,2"), "Code", *"345678")
    assert check({"mia": key(*MIA), "raj": short}, *MIA[2:])["raj"]["mark"] is None
    assert check({}, *MIA[2:], "--steps", 8)["raj"]["mark"] < 80


@pytest.mark.parametrize("name", ["or", "raschka"])  # whose rows are reordered, and are not
def test_a_personal_sheet_without_its_top_lines_is_marked_only_as_its_students(name):
    bare = {"mia": table_of(key(*MIA, name=name))}
    assert "give their --student" in check(bare, name=name)["mia"]["error"]
    assert "has no name" in check(bare, *MIA[2:], name=name)["mia"]["error"]
    assert check(bare, *MIA, name=name)["mia"]["mark"] == 100


@pytest.mark.parametrize("zero", ["0.00", "0"])
def test_a_correct_rounding_to_zero_is_right(zero):
    sheet = f"step,z,y_pred,w1,w2,b\n1,{zero},0,0.5,0.5,{zero}\n"
    start = [f"--set={setting}" for setting in ("model=adaline", "weights=[0.5,0.5]", "bias=0.004")]
    assert check({"a": sheet}, *start)["a"]["right"] == 5


def test_a_rounded_z_is_not_another_convention():
    sheet = "step,z,y_pred,w1,w2,b\n1,0.13,1,0,0,0.025\n"
    row = check({"a": sheet}, "--set", "bias=0.125")["a"]
    assert (row["wrong"], row["right_under"]) == (1, None)


def test_work_in_floats_is_still_another_convention():
    sheet = table_of(key("--set", "arithmetic=float", "--steps", 16, name="and"))
    assert check({"a": sheet}, name="and")["a"]["right_under"] == "arithmetic: float"


def test_a_csv_sheet_asks_for_what_a_spreadsheet_keeps():
    thirds = ("worksheet", "or", "--set", "lr=1/3")
    assert "Use fractions" in cli(*thirds).stdout
    sheet = cli(*thirds, "--format", "csv").stdout
    assert "Use fractions" not in sheet and "Write decimals" in sheet and "Round to two places" in sheet
    assert check({"a": key("--set", "lr=0.5").replace("0.5,", "½,")}, "--set", "lr=0.5")["a"]["mark"] == 100


def test_only_a_first_try_counts_in_practice():
    screen = Screen("or")
    for z in ("5", "0", "0"):
        screen.press("m").type(z).press("escape")
    assert (screen.session.tally.right, screen.session.tally.asked) == (0, 1)
    assert "Only a first try counts" in screen.banner
    screen.press("m").type("0").type("1").press("escape")
    assert (screen.session.tally.right, screen.session.tally.asked) == (1, 2)
