"""Worksheets and their marking."""

import csv
import io
import json
import shutil
import subprocess
from pathlib import Path

import pytest
from helpers import bundled, cli

from gate_tui.teaching.variants import format_1_variant
from gate_tui.training.timeline import Timeline

AWKWARD = r"=Zoë \input{x} $&_%#^~ *[a](b)|<i> 李"
# As handed out in format 1, and filled in.
STORED = """\
Worksheet: AND gate
Student,'=cmd
Steps,3
Variant,personal
Code,p4e7cc50b
Format,1

step,epoch,x1,x2,y_true,z,y_pred,w1,w2,b
1,1,0,1,0,0.1,1,0,-0.1,0
2,1,1,1,1,-0.1,0,0.1,0,0.1
3,1,0,0,0,0.1,1,0.1,0,0
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def key(*args):
    return cli("worksheet", *args, "--answers", "--format", "csv").stdout


def checked(text, *args, name="or"):
    Path("sheet.csv").write_text(text, encoding="utf-8")
    return cli("check", name, "sheet.csv", *args)


def table(text):
    return text[text.index("step,epoch") :]


def test_a_stored_sheet_is_still_marked_against_its_variant():
    assert checked(STORED, name="and").exit_code == 0


@pytest.mark.parametrize(
    "name", ["or", "and", "xor", "and-bipolar", "rate-matters", "three-inputs", "adaline"]
)
@pytest.mark.parametrize("student", [(), ("--student", AWKWARD)])
def test_a_key_is_all_right_and_a_blank_sheet_is_not(name, student):
    assert checked(key(name, *student), name=name).exit_code == 0
    result = checked(cli("worksheet", name, *student, "--format", "csv").stdout, name=name)
    assert result.exit_code == 1 and "\n0 of " in result.stdout and "unanswered" in result.stdout


def test_variants_of_format_1_differ_but_are_of_a_similar_length():
    variants = [format_1_variant(bundled("and"), f"student {n}", "", 8) for n in range(30)]
    assert len({(*v.start[0].weights, v.start[0].bias, v.config.order) for v in variants}) == 30
    assert all(
        18 <= Timeline(v).finish().number <= 30 and Timeline(v).at(4).position.updates for v in variants
    )


def test_a_variant_follows_the_name_and_the_secret():
    mine = table(key("or", "--student", "Ada B"))
    assert mine == table(key("or", "--student", " ada  b"))
    secret = key("or", "--student", "Ada B", "--secret", "s")
    assert table(secret) != mine
    assert checked(secret, "--secret", "s").exit_code == 0
    assert "another problem" in checked(secret).stderr


def test_one_slip_costs_one_cell_and_the_rest_follows_through():
    sheet = "step,z,y_pred,w1,w2,b\n1,0,1,0,0,0.1\n2,0.1,1,0,0,0.1\n"
    result = json.loads(checked(sheet, "--format", "json").stdout)["sheets"][0]
    assert (result["right"], result["follow_through"], result["wrong"]) == (5, 4, 1)
    assert result["first_wrong"] == {
        "step": 1, "column": "b", "written": "0.1", "expected": "-0.1", "slips": ["error sign reversed"]
    }  # fmt: skip


def test_a_sheet_right_under_another_convention_says_which():
    result = checked(table(key("or", "--set", "at_zero=negative")))
    assert result.exit_code == 1 and "another convention: at_zero: negative." in result.stdout


def test_a_sheet_saved_with_semicolons_and_decimal_commas_is_the_same():
    rows = [[cell.replace(".", ",") for cell in row] for row in csv.reader(io.StringIO(key("or")))]
    saved = io.StringIO()
    csv.writer(saved, delimiter=";").writerows(rows)
    assert checked("\ufeff" + saved.getvalue()).exit_code == 0


def test_a_folder_marks_itself_past_an_unreadable_sheet():
    Path("names.txt").write_text(f"Ada\n../up\ncon\n{AWKWARD}\n", encoding="utf-8")
    command = ("worksheet", "or", "--roster", "names.txt", "--out", "class", "--format", "csv")
    assert cli(*command).exit_code == 0
    assert len(list(Path("class/sheets").iterdir())) == len(list(Path("class/keys").iterdir())) == 4
    assert cli("check", "or", "class/keys").exit_code == 0

    Path("class/keys/broken.csv").write_bytes(b"\xff\x00\x81")
    result = cli("check", "or", "class/keys", "--format", "csv")
    rows = {row[0]: row for row in csv.reader(io.StringIO(result.stdout.lstrip("\ufeff")))}
    assert result.exit_code == 1 and rows[f"'{AWKWARD}"][2] == "40" and "unreadable" in rows[""][-1]

    Path("class/sheets/Ada.csv").write_text("her work")
    assert cli(*command).exit_code == 2 and Path("class/sheets/Ada.csv").read_text() == "her work"


def test_names_stay_text_and_negative_numbers_stay_numbers():
    assert f"'{AWKWARD}" in key("or", "--student", AWKWARD) and ",-0.1" in key("or")
    markdown = cli("worksheet", "or", "--student", AWKWARD, "--format", "markdown").stdout
    assert "[a](b)" not in markdown and "<i>" not in markdown.replace("\\<", "")


@pytest.mark.skipif(not shutil.which("xelatex"), reason="needs pdflatex, xelatex and ctex")
@pytest.mark.parametrize(
    "command",
    [
        ("worksheet", "or", "--student", AWKWARD),
        ("worksheet", "or", "--student", AWKWARD.replace("李", "")),
        ("trace", "half-adder"),
        ("trace", "adatron", "--set", "epochs=1"),
    ],
)
def test_latex_compiles(command):
    text = cli(*command, "--format", "latex").stdout
    Path("page.tex").write_text(text, encoding="utf-8")
    run = subprocess.run(
        ["pdflatex" if text.isascii() else "xelatex", "-interaction=nonstopmode", "page.tex"],
        capture_output=True,
    )
    assert run.returncode == 0, run.stdout


def counts(sheet, *args, name="or"):
    result = json.loads(checked(sheet, *args, "--format", "json", name=name).stdout)["sheets"][0]
    return result["right"], result["follow_through"], result["wrong"], result["unanswered"]


@pytest.mark.parametrize("places", [2, 3, 4])
def test_adaline_worked_to_any_allowed_precision_is_right(places):
    lines, w = ["step,z,y_pred,w1,w2,b"], [0, 0, 0]
    for step, x in enumerate([(0, 0, 1), (0, 1, 1), (1, 0, 1), (1, 1, 1)] * 2, 1):
        z = round(sum(a * b for a, b in zip(w, x, strict=True)), places)
        w = [round(a + 0.1 * (max(x[:2]) - z) * b, places) for a, b in zip(w, x, strict=True)]
        lines.append(",".join(map(str, [step, z, int(z >= 0.5), *w])))
    assert counts("\n".join(lines), "--set", "model=adaline") == (40, 0, 0, 0)


def test_rounding_that_tips_a_tie_is_no_slip_and_is_explained():
    sheet = "step,z,y_pred,w1,w2,b\n1,-0.01,0,0.66,0.66,-0.34\n"
    thirds = [f"--set={key}" for key in ("lr=1/3", "weights=[1/3,1/3]", "bias=-2/3", "order=[4,1,2,3]")]
    assert counts(sheet, *thirds) == (1, 4, 0, 0)
    assert "your rounding" in checked(sheet, *thirds).stdout


def test_a_ditto_is_an_answer_and_a_dash_is_not():
    assert counts("step,z,y_pred,w1,w2,b\n1,0,1,same,-,-0.1\n") == (4, 0, 0, 1)


def test_copying_the_targets_earns_no_follow_through_for_skipped_updates():
    sheet = "step,z,y_pred,w1,w2,b\n1,0,0,0,0,0\n2,0,0,0,0,0\n"
    assert counts(sheet, name="and") == (6, 2, 2, 0)  # the second wrong cell is step 2's b


def test_no_file_in_a_class_folder_is_passed_over():
    Path("in/pat").mkdir(parents=True)
    Path("in/pat/a.csv").write_text(key("or"))
    Path("in/b.numbers").write_bytes(b"PK\x03\x04")
    sheets = json.loads(cli("check", "or", "in", "--format", "json").stdout)["sheets"]
    assert ["error" in sheet for sheet in sheets] == [True, False]


@pytest.mark.parametrize("text", ["Apellido;Nombre\nA;B\n", "User,Email\nab,a@example.org\n"])
def test_a_roster_table_without_a_name_heading_is_refused(text):
    Path("names.csv").write_text(text)
    assert "no heading" in cli("worksheet", "or", "--roster", "names.csv", "--out", "out").stderr


def test_a_roster_refuses_two_names_that_would_share_a_variant():
    Path("names.txt").write_text("Ada\nＡｄａ\n", encoding="utf-8")
    assert "repeated" in cli("worksheet", "or", "--roster", "names.txt", "--out", "out").stderr
