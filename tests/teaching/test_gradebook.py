"""From a roster to a gradebook: dealing problems, sheets as people save them, marks and feedback."""

import csv
import io
import json
import os
import shutil
import subprocess
from itertools import pairwise
from pathlib import Path

import openpyxl
import pytest
from helpers import bundled, cli

from gate_tui.export.documents import Facts, Name, Table, as_csv
from gate_tui.teaching.dealing import Dealer
from gate_tui.teaching.students import Student
from gate_tui.teaching.variants import format_1_variant
from gate_tui.teaching.worksheets import worksheet_for
from gate_tui.text.theme import Look

RELEASED = Path(__file__).parents[1] / "released" / "sheets"
SECRET = ("--secret", "plum")
MOODLE = """First name,Last name,ID number,Institution,Email address
Mia,Stone,00123,X,mia@example.org
Zoë,Müller,1002,X,zoe@example.org
伟,张,1003,X,12345@example.org
伟,张,1004,X,wei@example.org
"""
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (77),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10,(read only)
"Stone, Mia",501,00123,mstone,101 A,9,90
"Stone, Mia",502,00124,mstone2,101 B,7,70
"""
# As issued in format 2, under the secret plum, and filled in.
STORED = """\
Student,Zoë Müller
ID,'1002
Steps,3
Variant,personal
Code,p31fc946a&name=Zo%C3%AB+M%C3%BCller&id=1002&steps=3&draw=6&signed=652355ecaa3454b3
Format,2

step,epoch,x1,x2,y_true,z,y_pred,w1,w2,b
1,1,0,0,0,-0.3,0,-0.3,-0.2,-0.3
2,1,1,1,1,-0.8,0,-0.2,-0.1,-0.2
3,1,0,1,1,-0.3,0,-0.2,0,-0.1
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def issued(roster=MOODLE, form="csv", name="or", out="class"):
    Path("roster.csv").write_text(roster, encoding="utf-8")
    result = cli("worksheet", name, "--roster", "roster.csv", "--out", out, "--format", form, *SECRET)
    assert result.exit_code == 0, result.stderr
    return sorted(Path(out, "keys").iterdir())


def table(*args):
    result = cli("check", "or", *args, "--format", "csv", *SECRET)
    return list(csv.reader(io.StringIO(result.stdout.lstrip("\ufeff"))))


def sheets(*args, name="or"):
    return json.loads(cli("check", name, *args, "--format", "json", *SECRET).stdout)["sheets"]


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


@pytest.mark.parametrize(("name", "steps"), [("or", 8), ("and", 3), ("xor", 12), ("iris", 8), ("adaline", 8)])
def test_everyone_has_another_problem_and_the_same_work(name, steps):
    dealer = Dealer(bundled(name), steps, "plum")
    dealt = [dealer.deal(Student("张伟", str(number))) for number in range(60)]
    assert len({sheet.fingerprint for sheet in dealt}) == 60 and not list(dealer.warnings())
    starts = ([*sheet.scenario.start[0].weights, sheet.scenario.start[0].bias] for sheet in dealt)
    learned = ([start, *(row[2:] for row in sheet.key)] for start, sheet in zip(starts, dealt, strict=True))
    (updates,) = {sum(a != b for a, b in pairwise(rows)) for rows in learned}
    assert updates > 0 and {len(sheet.steps) for sheet in dealt} == {steps}


def test_too_few_problems_are_all_used_and_shared_evenly_and_it_says_so():
    dealer = Dealer(bundled("dual"), 8, "plum")
    dealt = [dealer.deal(Student(f"pupil {number}")).fingerprint for number in range(30)]
    assert len(set(dealt[:10])) == 10 and {dealt.count(each) for each in dealt} == {3}
    Path("names.txt").write_text("".join(f"pupil {number}\n" for number in range(11)))
    assert "11 students share 10" in cli("worksheet", "dual", "--roster", "names.txt", "--out", "out").stderr


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_a_student_added_at_the_end_changes_no_other_sheet(form):
    before = {path: path.read_bytes() for path in issued(form=form)}
    after = issued(MOODLE + "伟,张,1005,X,\n", form)
    assert len(after) == 5 and all(path.read_bytes() == content for path, content in before.items())


def test_a_sheet_of_format_2_is_still_marked():
    Path("sheet.csv").write_text(STORED, encoding="utf-8")
    assert [(each["id"], each["mark"]) for each in sheets("sheet.csv")] == [("1002", 100)]


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_ids_and_addresses_reach_the_marks_with_no_roster(form):
    issued(form=form)
    assert [(*row[:3], row[-2]) for row in table("class/keys")] == [
        ("student", "id", "email", "mark"),
        ("Mia Stone", "00123", "mia@example.org", "100"),
        ("Zoë Müller", "1002", "zoe@example.org", "100"),
        ("张伟", "1003", "12345@example.org", "100"),
        ("张伟", "1004", "wei@example.org", "100"),
    ]


def test_the_gradebook_has_a_row_a_student_whatever_was_handed_in():
    mia, zoe, wei, other_wei = issued()
    shutil.copy(mia, "class/keys/again.csv")
    zoe.write_bytes(b"\xff\x00")
    other_wei.unlink()
    Path("class/keys/stranger.csv").write_text(
        cli("worksheet", "or", "--student", "Raj", "--answers", "--format", "csv", *SECRET).stdout
    )
    rows = table("class/keys", "--roster", "roster.csv")
    assert [row[:4] for row in rows] == [
        ["student", "ID number", "Email address", "mark"],
        ["Mia Stone", "00123", "mia@example.org", "100"],
        ["Zoë Müller", "1002", "zoe@example.org", ""],
        ["张伟", "1003", "12345@example.org", "100"],
        ["张伟", "1004", "wei@example.org", ""],
    ]
    assert "unreadable" in rows[2][4] and rows[4][4] == "Nothing was handed in."
    text = cli("check", "or", "class/keys", "--roster", "roster.csv", *SECRET).stdout
    assert "handed in by 张伟 (1004)." in text and "stranger.csv: This is not on the roster" in text
    lone = cli("check", "or", wei, "--roster", "roster.csv", "--format", "json", *SECRET)
    assert lone.exit_code == 1 and [each["id"] for each in json.loads(lone.stdout)["missing"]] == [
        "00123",
        "1002",
        "1004",
    ]


def test_canvas_gets_its_own_columns_in_its_own_order():
    issued(CANVAS)
    assert table("class/keys", "--roster", "roster.csv") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "mark", "note"],
        ["Mia Stone", "501", "00123", "mstone", "101 A", "100", ""],
        ["Mia Stone", "502", "00124", "mstone2", "101 B", "100", ""],
    ]


def test_an_id_is_never_a_formula():
    issued("学号,姓名\n=1+1,王芳\n2027001,欧阳明\n")
    assert [row[:2] for row in table("class/keys", "--roster", "roster.csv")] == [
        ["student", "学号"],
        ["王芳", "'=1+1"],
        ["欧阳明", "2027001"],
    ]


@pytest.mark.parametrize(
    ("roster", "cause"),
    [
        ("Name,ID\nAda,1\nBo,1\n", "repeated from line 2"),
        ("Name,ID\nAda,2.02701E+11\n", "rounded the ID"),
        ("Name,ID\nAda,1\n,2\n", "has no name"),
        ("学号,姓名,学号,姓名\n1,王伟,2,张三\n", "side by side"),
    ],
)
def test_a_roster_whose_ids_would_mislead_is_refused(roster, cause):
    Path("roster.csv").write_text(roster)
    assert cause in cli("worksheet", "or", "--roster", "roster.csv", "--out", "out").stderr


@pytest.mark.parametrize("encodings", [("utf-8", "cp1252", "gbk", "cp1252"), ("gbk",) * 4])
def test_a_folder_in_mixed_encodings_is_marked_in_one_run(encodings):
    paths = issued()
    clean = table("class/keys")
    for path, encoding in zip(paths, encodings, strict=True):
        path.write_bytes(path.read_text(encoding="utf-8-sig").encode(encoding, "replace"))
    assert table("class/keys") == clean


def test_an_answer_in_another_encoding_is_not_marked_wrong():
    key = cli("worksheet", "or", "--set", "lr=0.5", "--answers", "--format", "csv").stdout
    Path("sheet.csv").write_bytes(key.replace(",0.5,", ",½,").encode("cp1252"))
    check = ("check", "or", "sheet.csv", "--set", "lr=0.5")
    assert "--encoding cp1252" in cli(*check).stderr and cli(*check, "--encoding", "cp1252").exit_code == 0


def test_a_sheet_of_format_1_whose_name_is_spoilt_is_found_by_its_code():
    text = (RELEASED / "and-personal.csv").read_text(encoding="utf-8")
    Path("old.csv").write_bytes(text.replace("Student A", "Ｓtudent A").encode("gbk"))
    Path("roster.txt").write_text("Zoë Müller\nＳtudent A\n", encoding="utf-8")
    check = ("check", "and", "old.csv", "--secret", "spring", "--format", "csv")
    assert "no name that can be read" in cli(*check).stderr
    assert "Ｓtudent A,100," in cli(*check, "--roster", "roster.txt").stdout


def test_a_bare_table_of_either_format_is_marked_as_its_students():
    old = (RELEASED / "and-personal.csv").read_text(encoding="utf-8")
    who = ("--student", "Student A", "--secret", "spring")
    for text in (old, cli("worksheet", "and", *who, "--answers", "--format", "csv").stdout):
        Path("bare.csv").write_text(text[text.index("step,epoch") :])
        assert cli("check", "and", "bare.csv", *who).exit_code == 0


@pytest.mark.parametrize(
    ("old", "new"), [("id=00123", "id=1002"), ("draw=", "draw=1"), ("steps=8", "steps=2")]
)
def test_an_altered_code_gets_no_mark(old, new):
    edit(mia := issued()[0], old, new)
    (sheet,) = sheets(mia)
    assert sheet["mark"] is None and "not signed" in sheet["error"]


@pytest.mark.parametrize(
    ("old", "new", "mark"),
    [
        ("Mia Stone", "Raj Patel", None),
        ("Mia Stone", "张伟", None),
        ("'00123", "1002", None),
        ("Mia Stone", "mia (7B)", 100),
        ("'00123", "123", 100),
    ],
)
def test_a_classmates_sheet_under_ones_own_name_gets_no_mark(old, new, mark):
    edit(mia := issued()[0], old, new)
    assert sheets(mia, "--roster", "roster.csv")[0]["mark"] == mark


def test_feedback_has_every_wrong_cell_and_the_right_working():
    Path("in").mkdir()
    Path("in/ada.csv").write_text("step,z,y_pred,w1,w2,b\n1,0,1,0,0,0.1\n2,0.1,1,0,0,0.1\n3,7,1,0,,0.1\n")
    Path("in/bo.csv").write_text(cli("worksheet", "or", "--steps", 3, "--answers", "--format", "csv").stdout)
    for _ in range(2):
        assert "feedback on 2 sheets" in cli("check", "or", "in", "--feedback", "in").stdout
    text = Path("in/ada-feedback.txt").read_text(encoding="utf-8")
    for words in (
        "b: you wrote '0.1'. It should be -0.1.",
        "error sign reversed",
        "z: you wrote '7'. It should be 0. From your own earlier numbers it would be 0.1.",
        "w₂ is unanswered. It should be 0.1.",
        "z = 0×1 + 0.1×0 + 0 = 0",
    ):
        assert words in text
    assert "Step 2" not in text and "All 15 cells are right" in Path("in/bo-feedback.txt").read_text(
        encoding="utf-8"
    )


def filled_in(path, spelling):
    """Types the key's answers into a student's workbook."""
    key = openpyxl.load_workbook(path.parents[1] / "keys" / f"{path.stem}-key.xlsx").active
    book = openpyxl.load_workbook(path)
    blanks = [
        cell
        for row in book.active.iter_rows()
        for cell in row
        if cell.value is None and cell.border.top.style
    ]
    assert len(blanks) == 40 and {cell.number_format for cell in blanks} == {"@"}
    for cell in blanks:
        cell.value = spelling(key[cell.coordinate].value)
    book.create_sheet("Rough work", 0)["A1"] = "notes"
    book.save(path)


def test_a_workbook_takes_fractions_commas_and_numbers():
    issued(form="xlsx")
    spellings = [
        str,
        lambda text: text.replace(".", ","),
        lambda text: f"{round(float(text) * 10)}/10",
        float,
    ]
    for path, spelling in zip(sorted(Path("class/sheets").iterdir()), spellings, strict=True):
        filled_in(path, spelling)
    assert [each["mark"] for each in sheets("class")] == [100] * 4


def test_a_name_in_a_workbook_is_text_and_a_workbook_is_never_replaced():
    command = ("worksheet", "or", "--student", "=1+1", "--format", "xlsx")
    assert cli(*command, "--out", "one.xlsx").exit_code == 0
    assert cli(*command).stdout_bytes == Path("one.xlsx").read_bytes()
    cell = openpyxl.load_workbook("one.xlsx").active["B2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert "someone's work" in cli(*command, "--answers", "--out", "one.xlsx").stderr


def test_a_roster_may_be_a_workbook():
    expected = [path.name for path in issued()]
    book = openpyxl.Workbook()
    for row in [["Class 7B"], [], *csv.reader(io.StringIO(MOODLE))]:
        book.active.append([int(cell) if cell[:1] == "1" and cell.isdigit() else cell for cell in row])
    book.save("roster.xlsx")
    cli("worksheet", "or", "--roster", "roster.xlsx", "--out", "again", "--format", "csv", *SECRET)
    assert all(
        Path("again/keys", name).read_bytes() == Path("class/keys", name).read_bytes() for name in expected
    )


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("locale", ["en_US", "de_DE", "zh_CN"])
def test_a_workbook_survives_libreoffice(locale, tmp_path):
    issued(form="xlsx")
    paths = sorted(Path("class/sheets").iterdir())
    for path in paths:
        filled_in(path, lambda text: f"{round(float(text) * 10)}/10" if "." in text else text)
    command = ["soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    subprocess.run(
        [*command, "--convert-to", "xlsx", "--outdir", "saved", *paths],
        env=os.environ | {"LANG": f"{locale}.UTF-8", "LC_ALL": "", "LC_CTYPE": "C.UTF-8"},
        check=True,
        capture_output=True,
    )
    assert [(each["id"], each["mark"]) for each in sheets("saved")] == [
        (each, 100) for each in ("00123", "1002", "1003", "1004")
    ]


def marks_of(*args):
    return [row[-2] for row in table(*args)[1:]]


def handed_in(files):
    for name, content in files.items():
        Path("in", name).parent.mkdir(parents=True, exist_ok=True)
        Path("in", name).write_bytes(content)
    return table("in", "--roster", "roster.csv")[1:]


def half_of(path):
    return b"".join(path.read_bytes().splitlines(keepends=True)[:-4])


@pytest.mark.parametrize(
    ("own", "copy"),
    [
        ("张伟_9_assignsubmission_file/张伟-1004.csv", "Mia Stone_7_assignsubmission_file/张伟-1004.csv"),
        ("张伟-1004.csv", "张伟-1003.csv"),
        ("zhangwei_1004_556_hw.csv", "stonemia_00123_555_张伟-1004.csv"),
        ("_late/week3/done.csv", "Mia Stone.csv"),
    ],
)
def test_a_copy_never_beats_its_owners_sheet(own, copy):
    wei = issued()[3]
    rows = handed_in({own: wei.read_bytes(), copy: half_of(wei)})
    assert [row[-2] for row in rows] == ["", "", "", "100"]


def test_a_file_that_holds_anothers_sheet_gives_neither_a_mark():
    mia = issued()[0]
    rows = handed_in({"Zoë-Müller-1002.csv": mia.read_bytes()})
    assert [(row[-2], "may be a copy" in row[-1]) for row in rows[:2]] == [("", True)] * 2


def test_an_untouched_sheet_gives_way_and_two_that_differ_are_left_to_the_teacher():
    mia, zoe, *_ = issued()
    blank = Path("class/sheets/Mia-Stone-00123.csv")
    files = {
        blank.name: blank.read_bytes(),
        "done.csv": mia.read_bytes(),
        "a.csv": half_of(zoe),
        "b.csv": zoe.read_bytes(),
    }
    first, second, *_ = handed_in(files)
    assert (first[-2], second[-2]) == ("100", "") and "Remove one" in second[-1]


@pytest.mark.parametrize(
    ("then", "now", "marks"),
    [
        (
            "ID,Name,Email / 1,Mia Stone,m@x / 2,Bob Ash,b@x",
            "ID,Name,Email / 1,Bob Ash,b@x / 2,Mia Stone,m@x",
            ["", "100"],
        ),
        ("ID,Name / 1,Mia Stone / 2,Bob Stone", "ID,Name / 1,Bob Stone / 2,Mia Stone", ["", ""]),
        ("ID,Name / 1,Mia Stone", "Student,ID,SIS User ID / Mia Stone,77,1", ["100"]),
        ("ID,Name / 1,Mia Stone", "ID,Name / 1,Mia Stone-Ash", ["100"]),
        ("ID,Name,Email / 1,Mia Stone,m@x", "ID,Name,Email / ,Mia Stone,m@x / 2,Bob,", ["100", ""]),
        ("Name,Email / Mia Stone,m1@x", "Name,Email / Mia Stone,m2@x", [""]),
        ("Name / Mia Stone", "Name / Stone Mia", [""]),
    ],
)
def test_a_roster_that_has_changed_gives_no_mark_to_the_wrong_student(then, now, marks):
    mia = next(path for path in issued(then.replace(" / ", "\n")) if "Mia" in path.name)
    Path("roster.csv").write_text(now.replace(" / ", "\n"))
    assert marks_of(mia.rename("sheet.csv"), "--roster", "roster.csv") == marks


def test_a_sheet_that_has_lost_its_code_is_marked_as_its_own_draw_or_not_at_all():
    paths = issued("Name,ID\n" + "".join(f"张伟,{1000 + n}\n" for n in range(10)), name="dual")
    for path in paths:
        path.write_bytes(
            b"".join(line for line in path.read_bytes().splitlines(True) if not line.startswith(b"Code"))
        )
    assert {each["mark"] for each in sheets("class/keys", name="dual")} == {100, None}
    with_roster = sheets("class/keys", "--roster", "roster.csv", name="dual")
    assert [(each["id"], each["mark"]) for each in with_roster] == [(str(1000 + n), 100) for n in range(10)]


@pytest.mark.parametrize(("name", "encoding"), [("伟 陆", "utf-8"), ("伟 陆", "gbk"), ("陆伟", "gbk")])
def test_format_1_is_found_however_its_roster_gave_a_chinese_name(name, encoding):
    sheet = worksheet_for(format_1_variant(bundled("or"), name, "plum", 8), 8)
    facts = Facts(
        [("Student", Name(name)), ("Variant", "personal"), ("Code", sheet.fingerprint), ("Format", 1)]
    )
    rows = [[*sheet.given(step), *key] for step, key in zip(sheet.steps, sheet.key, strict=True)]
    lines = as_csv([facts, Table([*sheet.given_columns, *sheet.asked_columns], rows)], Look())
    Path("old.csv").write_bytes("\n".join(lines).encode(encoding))
    Path("roster.csv").write_text("First name,Last name\nZoë,Müller\n伟,陆\n", encoding="utf-8")
    assert marks_of("old.csv", "--roster", "roster.csv") == ["", "100"]


def test_everyone_who_is_missing_is_named_and_marks_come_before_feedback():
    paths = issued("".join(f"Pupil {letter}\n" for letter in "ABCDEFGH"))
    check = ("check", "or", paths[0], "--roster", "roster.csv", "--feedback", "out", *SECRET)
    assert ", ".join(f"Pupil {letter}" for letter in "BCDEFGH") in cli(*check).stdout
    Path("out/Pupil-A-feedback.txt").write_text("my own remarks")
    again = cli(*check, "--format", "csv")
    assert "Pupil A,100" in again.stdout and "someone's work" in again.stderr


def test_a_chinese_full_stop_is_a_point_and_a_lost_sign_is_no_wrong_answer():
    for name, b in (("a", "-0。1"), ("b", "?0.1")):
        Path(f"{name}.csv").write_text(f"step,z,y_pred,w1,w2,b\n1,0,1,0,0,{b}\n", encoding="utf-8")
    assert (
        cli("check", "or", "a.csv").exit_code == 0 and "lost its sign" in cli("check", "or", "b.csv").stderr
    )


def test_a_workbook_with_two_classes_is_refused_and_an_ids_zeros_are_kept():
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    for title in ("7A", "7B"):
        sheet = book.create_sheet(title)
        sheet.append(["Name", "ID"])
        sheet.append(["Mia", 123])
        sheet["B2"].number_format = "00000"
        book.save("roster.xlsx")
        result = cli("worksheet", "or", "--roster", "roster.xlsx", "--out", "out")
    assert Path("out/sheets/Mia-00123.txt").exists() and "several tabs" in result.stderr


def test_one_students_sheet_is_the_rosters():
    (key,) = issued("Stone, Mia\n")
    alone = cli("worksheet", "or", "--student", "Stone, Mia", "--answers", "--format", "csv", *SECRET)
    assert alone.stdout == key.read_text()
