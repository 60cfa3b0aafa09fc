"""What is guessed about a data file is right, or is said."""

import re

import pytest
from helpers import cli, cli_json, scenario

from gate_tui.scenario.changes import restarted
from gate_tui.scenario.overrides import assignments
from gate_tui.session.edits import flipped
from gate_tui.session.files import Files


@pytest.fixture
def opened(tmp_path):
    def open_rows(rows, *overrides):
        (tmp_path / "data.csv").write_text(rows.replace(" / ", "\n") + "\n")
        return Files().open(str(tmp_path / "data.csv"), assignments(overrides))

    return open_rows


BODY = "1,2,0 / 2,3,0 / 5,5,1 / 6,7,1"
COUNTED = "1,1,0 / 2,2,0 / 3,5,1 / 4,6,1 / 5,7,1"


@pytest.mark.parametrize(
    ("rows", "inputs", "label", "note"),
    [
        ("x,y,out / 0,0,0 / 0,1,0 / 1,0,0 / 1,1,1", "x y", "out", ""),
        ("X,Y,Z / 0,0,0 / 0,1,0 / 1,0,0 / 1,1,1", "X Y", "Z", ""),
        ("x,y,colour / 1,2,red / 2,3,red / 5,2,blue / 6,3,blue", "x y", "colour", ""),
        ("class,x,y / a,0,0 / a,0,1 / b,1,0 / b,1,1", "x y", "class", "The label is class"),
        ("x,y,w / 0,0,1.5 / 0,1,2.5 / 1,0,0.5 / 1,1,3.5", "x w", "y", "The label is y"),
        ("h,w,pass,aside / 1,2,0, / 2,3,0,late / 5,5,1, / 6,7,1,late", "h w", "pass", "aside (text)"),
        ("h,w,pass,Notes / 1,2,0,ok / 2,3,0,late / 5,5,1,ok / 6,7,1,late", "h w", "pass", "Notes (text)"),
        ("h,w,kind / 1,2,a / 2,3, / 5,5,b / 6,7,", "h w", "kind", "The label is kind"),
        (f"Student,hours,pass / {COUNTED}", "hours", "pass", "Student (row numbers)"),
        (
            "class,n,h / a,1,2.5 / b,2,1 / a,3,7 / b,4,4 / a,5,9 / From the notes",
            "h",
            "class",
            "n (row numbers)",
        ),
        ("kind,h,ok / a,1,0 / b,2,0 / a,7,1 / b,4,1", "h", "ok", "another, such as kind"),
        (f"x,y,pass / {COUNTED}", "x y", "pass", ""),
        ("hours,pass / 1,0 / 2,0 / 3,1 / 4,1 / 5,1", "hours", "pass", ""),
        (f"Survey,, / Teacher:,Ms Smith,2024 / ,, / h,w,pass / {BODY}", "h w", "pass", ""),
        (f"Teacher,Ms Smith,Maths /  / h,w,pass / {BODY}", "h w", "pass", ""),
        (f"h,w,pass / cm,kg,flag / {BODY}", "h w", "pass", "The header is line 1; line 2 is skipped."),
        ("date,t,rain / 1/2,10,yes / 2/2,20,no", "t", "rain", "date (dates)"),
        ("on,t,rain / 01/02/2024,10,yes / 02/02/2024,20,no", "t", "rain", "on (dates)"),
        ("Datum;t;rain / 01.02.2024;10,5;ja / 02.02.2024;20;nein", "t", "rain", "Datum (dates)"),
        ("share,t,rain / 1/2,10,yes / 3/4,20,no", "share t", "rain", "share is read as fractions"),
        ("a;b;pass / 0.5;1.200;no / 2;950;yes", "a b", "pass", ""),
    ],
)
def test_the_columns_chosen(rows, inputs, label, note, opened):
    samples = opened(rows).samples
    assert (samples.input_names, samples.output_names) == (tuple(inputs.split()), (label,))
    assert note in " ".join(samples.notes) and bool(note) == bool(samples.notes)


def test_a_counting_column_is_used_if_named(opened):
    assert opened(f"week,hours,pass / {COUNTED}", "inputs=[week,hours]").input_names == ("week", "hours")


@pytest.mark.parametrize("copies", [1, 20_000])
@pytest.mark.parametrize(
    ("labels", "classes", "kept"),
    [
        ("+ - + -", ("-", "+"), 4),
        ("none mild severe none", ("none", "mild", "severe"), 4),
        ("yes no None no", ("no", "yes"), 3),
        ("cat dog - dog", ("cat", "dog"), 3),
        ("0 1 - none", None, 2),
    ],
)
def test_none_and_a_dash_are_labels_only_where_they_can_be(labels, classes, kept, copies, opened):
    body = "".join(f" / {n}.5,{label}" for n, label in enumerate(labels.split()))
    run = opened("a,class" + body * copies)
    assert (run.samples.class_names, run.rows) == (classes, kept * copies)


def test_plus_and_minus_are_classes_in_a_table_too(opened):
    assert scenario(table=[[1, "+"], [2, "-"]]).samples.sides.tolist() == [[1], [-1]]
    run = opened("a,class / 1,- / 2,- / 5,+")
    assert restarted(run, 0, flipped(run, 0, 0)).samples.sides.tolist() == [[1], [-1], [1]]


def test_a_column_that_starts_empty_is_reported_or_read_as_numbers(opened):
    rows = "h,extra,pass" + "".join(f" / {n % 7},{n if n >= 400 else ''},{n % 2}" for n in range(800))
    assert "extra (empty in the first 299 rows)" in opened(rows).samples.notes[0]
    assert opened(rows, "inputs=[h,extra]").inputs[:, 1].tolist() == list(range(400, 800))


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("h;pay;pass / 1;1.200;no / 2;950;no / 5;12.500;yes", "line 2: the point in '1.200' may mark"),
        (f"h,w,pass / {BODY} / Mean,4.25,0.5", "line 6: the row 'Mean' looks like a summary"),
        ("name,w,pass / Al,1,0 / Bo,2,1 / Total,3,1", "line 4: the row 'Total' looks like a summary"),
    ],
)
def test_a_refusal_names_the_cause(rows, words, opened):
    with pytest.raises(ValueError, match=re.escape(words)):
        opened(rows)


def test_predict_takes_a_text_columns_words(opened, tmp_path):
    opened("size,sex,home,kind / 1,male,New York,a / 2,female,Rome,b / 4,male,Oslo,a")
    command = ("predict", tmp_path / "data.csv", "--set", "inputs=[size,sex,home]", "--at")
    for at in ("40,Male,New York", "40,0,1,0,0"):
        assert cli_json(*command, at)["predictions"][0]["at"] == ["40", "0", "1", "0", "0"]
    assert "no row has 'Rom' for home. Did you mean 'Rome'?" in cli(*command, "40,male,Rom").stderr
    assert "3 inputs: size, sex, home. Write it as in 1,male,New York." in cli(*command, "40").stderr
