"""Which columns are inputs and which are outputs, in data files, pasted tables and rosters."""

import re
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
from helpers import Screen, bundled, cli, cli_json, scenario, trained

from gate_tui.data.tables import cells
from gate_tui.scenario.changes import restarted
from gate_tui.session.edits import flipped, with_gallery_gate
from gate_tui.teaching.rosters import roster_of

ADDER = "0,0,0,0 / 0,1,0,1 / 1,0,0,1 / 1,1,1,0"
NUMBERED_XOR = "1,0,0,0 / 2,1,1,0 / 3,0,1,1 / 4,1,0,1"
ONE_HOT = "0.5,1.5,1,0,0 / 0.7,1.2,1,0,0 / 3.5,0.2,0,1,0 / 2.5,0.1,0,1,0 / 1.2,4,0,0,1"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(rows, name="data.csv"):
    Path(name).write_text(rows.replace(" / ", "\n") + "\n", encoding="utf-8")
    return name


def opened(rows, *overrides):
    return bundled(saved(rows), *overrides)


def pasted(rows, form="{}", separator=",", more=""):
    lines = (form.format(row.replace(",", separator)) for row in rows.split(" / "))
    return scenario("table: |\n" + "".join(f"  {line}\n" for line in lines) + more)


def names(run):
    return " ".join(run.samples.input_names), " ".join(run.samples.output_names)


TABLES = [
    (f"p,q,both,either / {ADDER}", "p q", "both either"),
    (f"A,B,C,S / {ADDER}", "A B", "C S"),
    (f"p,q,both,y / {ADDER}", "p q both", "y"),
    (f"p,q,both,Label / {ADDER}", "p q both", "Label"),
    (f"x1,x2,x3,t / {ADDER}", "x1 x2 x3", "t"),
    ("p,q,one,t / 0,0,1,0 / 0,1,1,1 / 1,0,1,1 / 1,1,1,0", "p q one", "t"),
    ("p,q,c,s / 1,1,1,-1 / -1,1,-1,1 / 1,-1,-1,1 / -1,-1,-1,-1", "p q", "c s"),
    *[(f"{heading},p,q,t / {NUMBERED_XOR}", "p q", "t") for heading in ("Sl. No.", "#", "序号", "trial", "")],
    ("m,p,q,t / 0,0,0,0 / 1,0,1,1 / 2,1,0,1 / 3,1,1,0", "p q", "t"),
    (f"x,p,q,t / {NUMBERED_XOR}", "x p q", "t"),
    ("example,h,w,t / 1,2.5,3,0 / 2,1,7,0 / 3,4,4,1", "h w", "t"),
    ("p,q,t / 0,0,1 / 0,1,0 / 1,0,1 / 1,1,0", "p q", "t"),
    ("m,p,q,t / 0,0,0,0 / 1,0,1,1 / 3,1,1,0 / 2,1,0,1", "p q", "t"),
    ("p,q,t,Row / 0,0,0,1 / 0,1,1,2 / 1,0,1,3 / 1,1,0,4", "p q", "t"),
    ("one,p,q,c,s / 1,0,0,0,0 / 1,0,1,0,1 / 1,1,0,0,1 / 1,1,1,1,0", "one p q", "c s"),
    ("a,a (column 3),a,y / 1,5,2,0 / 7,3,4,1", "a a (column 3) a (column 3) (column 3)", "y"),
    ("name,p,q,t / P,0,0,0 / Q,0,1,1 / R,1,0,1", "p q", "t"),
]


@pytest.mark.parametrize(("rows", "inputs", "outputs"), TABLES)
def test_a_file_and_a_pasted_table_are_read_alike(rows, inputs, outputs):
    run = opened(rows)
    assert names(run) == (inputs, outputs)
    for table in (pasted(rows), pasted(rows, "| {} |", " | ")):
        assert names(table) == names(run) and table.inputs.tolist() == run.inputs.tolist()
        assert table.samples.sides.tolist() == run.samples.sides.tolist()


def test_xor_is_not_proved_separable():
    adder = cli_json("analyze", saved(f"A,B,Carry,Sum / {ADDER}"))
    assert [output["separable"] for output in adder["outputs"]] == [True, False]
    assert (adder["inputs"], adder["targets"]) == (["A", "B"], ["Carry", "Sum"])
    for rows in (f"n,a,b,out / {NUMBERED_XOR}", NUMBERED_XOR):
        assert cli_json("analyze", saved(rows))["outputs"][0]["separable"] is False


@pytest.mark.parametrize(
    "rows",
    [
        "A,B,C,S / 0e0,0,0,0 / 0,１,0.0,1 / 1,0,FALSE,1 / 1,+1,1,0",
        "A,B,C,S,checked / " + ADDER.replace(" /", ",ok /") + ",ok",
        "A,B,C,S,Notes / 0,0,0,0,nil / 0,1,0,1,one / 1,0,0,1,one / 1,1,1,0,two",
        "who,A,B,C,S / P,0,0,0,0 / Q,0,1,0,1 / R,1,0,0,1 / S,1,1,1,0",
        f"A,B,C,S / in,in,out,out / {ADDER}",
        f"A,B,C,S / -,-,-,- / {ADDER} / From the notes",
    ],
)
def test_an_untidy_half_adder_still_has_two_outputs(rows):
    assert names(opened(rows)) == ("A B", "C S")


@pytest.mark.parametrize(("inputs", "rows"), [(4, 10), (10, 1024)])
def test_a_long_or_unfinished_truth_table_has_its_outputs_too(inputs, rows):
    table = [(*bits, sum(bits) % 2, int(sum(bits) > 1)) for bits in product((0, 1), repeat=inputs)][:rows]
    text = " / ".join(",".join(map(str, row)) for row in [[*"abcdefghij"[:inputs], "odd", "many"], *table])
    assert names(opened(text))[1] == "odd many"


@pytest.mark.parametrize(
    ("rows", "key"),
    [
        (ADDER, "target=[3, 4]"),
        (f"a,b,ab,xor / {ADDER}", "target=[ab, xor]"),
        (ONE_HOT, "target=[3, 4, 5]"),
        (f"rain,wind,cold,stay / {ADDER} / 0,1,0,1", "target=[cold, stay]"),
        (f"A,B,C,S / {ADDER} / 1,1,,0", "target=[C, S]"),
        ("p,q,xor,n / 0,0,0,1 / 0,1,1,2 / 1,0,1,3 / 1,1,0,4", "`inputs` and `target`"),
        ("h,w,y1,y2 / 1.5,2,0,0 / 2,7,1,1 / 3,1,0,1 / 9,4,1,1", "target=[y1, y2]"),
        ("week,w,pass / 1,2.5,0 / 2,3,0 / 3,7,1 / 4,6,1", "`inputs`"),
        ("label,class,h / a,p,1.5 / b,p,2.5 / a,q,3.5 / b,q,0.5", "target=label"),
        ("flag,h,y / 0,1,1.5 / 1,2,2.5 / 0,4,3.5 / 1,3,0.5", "target="),
        ("h,t / 1,cat / 2,dog / 5,cat. / 7,dog", "`classes`"),
        ("h,w,t / 1,2,0 / 2,1,1 / 5,1,0 / 7,3,unsure", "`classes`"),
    ],
)
def test_two_plausible_readings_are_refused_with_the_key_that_settles_it(rows, key):
    with pytest.raises(ValueError, match=re.escape(key)):
        opened(rows)


@pytest.mark.parametrize(
    ("rows", "keys", "inputs", "outputs"),
    [
        (ADDER, ["target=[3, 4]"], "x1 x2", "x3 x4"),
        (ADDER, ["target=4"], "x1 x2 x3", "y"),
        (f"A,B,C,S / {ADDER}", ["target=[S, C]"], "A B", "S C"),
        (f"A,B,C,S / {ADDER}", ["target=C"], "A B", "C"),
        (f"A,B,C,S / {ADDER}", ["target=S"], "A B C", "S"),
        (f"A,B,C,S / {ADDER}", ["target=A"], "B C S", "A"),
        (f"A,B,C,S / {ADDER}", ["inputs=[A, B, C]"], "A B C", "S"),
        (f"id,p,q,t / {NUMBERED_XOR}", ["inputs=[id, p]"], "id p", "t"),
        (ONE_HOT, ["target=[3, 4, 5]"], "x1 x2", "x3 x4 x5"),
        (ONE_HOT, ["target=5"], "x1 x2", "y"),
        (
            "red,big,ripe / red,small,raw / green,big,raw / green,small,raw / red,big,ripe",
            ["inputs=[1]"],
            "x1=green",
            "y",
        ),
    ],
)
def test_what_a_file_states_is_never_overruled(rows, keys, inputs, outputs):
    run = opened(rows, *keys)
    assert names(run) == (inputs, outputs) and run.rows == len(re.findall(r"(?:^|/ )(?:\d|red|green)", rows))


@pytest.mark.parametrize(
    ("rows", "keys", "inputs", "outputs"),
    [
        (ADDER, "", "x1 x2 x3", "y"),
        (NUMBERED_XOR, "", "x1 x2 x3", "y"),
        (f"A,B,C,S / {ADDER}", "outputs: 1", "A B C", "y"),
        (f"A,B,C,S / {ADDER}", "outputs: [S]", "A B C", "S"),
        (f"A,B,C,S / {ADDER}", "inputs: [A, B, C]", "A B C", "S"),
        (f"A,B,C,S / {ADDER}", "inputs: [A, B]", "A B", "C S"),
        (f"id,p,q,t / {NUMBERED_XOR}", "inputs: 3", "x1 x2 x3", "t"),
        ("hours,w,t / 1,2,0 / 2,3,0 / 3,7,1 / 4,6,1 / 5,5,1", "", "hours w", "t"),
    ],
)
def test_a_table_is_taken_as_typed_or_as_stated(rows, keys, inputs, outputs):
    assert names(pasted(rows, separator=" ", more=keys)) == (inputs, outputs)


@pytest.mark.parametrize(
    ("inputs", "rows"), [("[b, a]", [[5, 3], [4, 7]]), ("[a]", [[3], [7]]), ("[p, q]", [[3, 5], [7, 4]])]
)
def test_a_tables_inputs_choose_by_heading_or_else_rename(inputs, rows):
    run = pasted("a b y / 3 5 0 / 7 4 1", more=f"inputs: {inputs}")
    assert (run.inputs.tolist(), run.samples.output_names) == (rows, ("y",))


@pytest.mark.parametrize("text", ["table:\n- []\n- [0, 1, 1]", "table: |\n  | | | |\n  |0|0|0|\n  |1|1|1|"])
def test_an_empty_first_row_is_refused(text):
    with pytest.raises(ValueError, match="this row"):
        scenario(text)


def test_a_first_row_of_0_and_1_is_no_header():
    assert opened("0,1,B / 2.5,5.5,A / 3.5,1.5,A / 4.5,2.5,C / 1.5,2.5,C").rows == 5


@pytest.mark.parametrize(
    ("last", "words"), [("Mean;5;3;1", "line 402: the row 'Mean'"), ("p;1.200;3;1", "line 402: the point")]
)
def test_the_end_of_a_long_file_is_checked_too(last, words):
    with pytest.raises(ValueError, match=words):
        opened("name;a;b;y / " + "".join(f"p{n};{n % 7};{n % 5};{n % 2} / " for n in range(400)) + last)


def test_one_hot_targets_are_classes():
    assert opened(ONE_HOT, "target=[3, 4, 5]").samples.is_one_vs_rest


@pytest.mark.parametrize(("yes", "no"), [("'1'", "'-1'"), ("是", "否"), ("Oui", "Non"), ("WAHR", "FALSCH")])
def test_a_yes_is_positive_wherever_it_comes(yes, no):
    rows = f"a,b,t / 3,4,{yes} / 1,1,{no} / 4,3,{yes}"
    assert opened(rows).samples.sides.tolist() == pasted(rows).samples.sides.tolist() == [[1], [-1], [1]]


def test_listed_classes_keep_their_order_in_any_language():
    assert scenario(table=[[1, "是"], [2, "否"]], classes=["是", "否"]).samples.sides.tolist() == [[-1], [1]]


@pytest.mark.parametrize("label", ["???", "'?'", "—", "<NA>", "#NAME?"])
def test_a_label_that_says_nothing_is_missing(label):
    run = opened(f"a,b,t / 1,2,1 / -1,0,-1 / 2,2,1 / 0,3,{label}")
    assert (run.rows, run.outputs) == (3, 1)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("data.txt", "1 1:0.25 3:2 / -1 2:1 3:-0.5", "libsvm"),
        ("data.arff", "% toy / @RELATION t / @ATTRIBUTE a REAL / @DATA / 1,p", "ARFF"),
        ("data.test", "0 1 1 / 1 0 0", ".csv, .tsv"),
    ],
)
def test_another_format_is_named(name, text, words):
    assert words in cli("train", saved(text, name)).stderr


def test_chinese_text_is_offered_its_encoding():
    Path("data.csv").write_bytes("长,类\n1,是\n2,否\n".encode("gbk"))
    assert "gbk" in cli("train", "data.csv").stderr
    assert bundled("data.csv", "encoding=gbk").input_names == ("长",)


@pytest.mark.parametrize(
    "command",
    [
        "train",
        "train --format json",
        "analyze",
        "analyze --format json",
        *(f"trace --format {form}" for form in ("text", "json", "markdown", "latex", "csv")),
        "compare --vary lr=1,2",
        "compare --vary lr=1,2 --format json",
        "predict --at 1,1",
        "predict --at 1,1 --format json",
        "worksheet",
        "check key.csv",
        "check key.csv --format csv",
        "app --plain",
    ],
)
def test_every_command_says_what_it_took(command):
    saved("size,mass,kind / 1,2,cat / 5,7,dog")
    saved(cli("worksheet", "data.csv", "--answers", "--format", "csv").stdout, "key.csv")
    word, *options = command.split()
    result = cli(word, "data.csv", *options, input="q\n")
    assert "Took size and mass as inputs, kind as the output, and dog as the positive class." in result.output


@pytest.mark.parametrize("size", [(80, 24), (60, 20), (120, 40)])
def test_the_app_says_what_it_took(size):
    text = Screen(opened(f"A,B,Carry,Sum / {ADDER}"), size).panel("Before the first step")
    assert "Took A and B as inputs, Carry and Sum as outputs, and 1 as" in " ".join(
        text.replace("│", "").split()
    )


@pytest.mark.parametrize(
    ("rows", "keys", "is_exact"),
    [
        (16_000, [], True),
        (20_000, [], False),
        (20_000, ["arithmetic=exact"], True),
        (20_000, ["classes=[0,1]"], True),
    ],
)
def test_fractions_are_made_only_for_a_run_that_can_be_exact(rows, keys, is_exact, monkeypatch):
    one_by_one, read = [], cells._one_by_one
    monkeypatch.setattr(cells, "_one_by_one", lambda *given: one_by_one.append(1) or read(*given))
    run = opened("a,b,c,y / " + " / ".join(f"0.{n % 7},{n % 5},{n % 11},{n % 3}" for n in range(rows)), *keys)
    assert run.exact == bool(one_by_one) == is_exact


def test_a_legend_tells_classes_apart():
    run = opened("a,b,kind / 1,2,Cloud-low / 5,1,Cloud-middle / 3,7,Cloud-high")
    assert "○ low  ● mid  ▲ hig" in Screen(run).panel("Boundary")
    run = opened("a,b,kind / 1,2,Long-category-low / 5,1,Long-category-middle / 3,7,Long-category-high")
    assert re.search(r"low.*\n.* middle.*\n.* high", Screen(run).panel("Samples"))


def test_a_rough_ratio_is_not_a_fraction():
    name = saved("a,b,t / 0.0113,0.3323,0 / 0,0,1 / 0.0057,0.1,0 / 0.001,0.01,1 / 0.002,0.011,0")
    assert "about 29-fold" in cli("train", name).stdout


@pytest.mark.parametrize(
    "text",
    [
        "Ada Byron / Tom Hill",
        "Class list: /  / Ada Byron / Tom Hill",
        "Byron, Ada / Hill, Tom",
        "Class 7B /  / Ada Byron <a@example.org> / Tom Hill <t@example.org>",
        'Student,ID /     Points Possible, / "Byron, Ada",1 / "Hill, Tom",2',
        "Name / Byron, Ada / Hill, Tom",
        "Name;Vorname / Byron;Ada / Name;Vorname / Hill;Tom",
        "Last,First / Byron,Ada / Hill,Tom",
        "计算机1班名单 / Ada Byron / Tom Hill",
        'Student,ID / "Byron, Ada",1 / "Hill, Tom",2 / "Student, Test",3',
        "Year 9 / First name,Last name,Email / Ada,Byron,a@example.org / Tom,Hill,t@example.org",
        "Year 9, spring /  / Surname;Given name / Byron;Ada / Hill;Tom",
        "sep=; / Student;Name / 17;Ada Byron / 18;Tom Hill",
        'Student\tID / "Byron, Ada"\t1 / "Hill, Tom"\t2',
        "Full name,Last name,First name / Ada Byron,Byron,Ada / Tom Hill,Hill,Tom",
    ],
)
def test_a_roster_gives_the_same_students_however_it_is_laid_out(text):
    assert names_in(text.replace(" / ", "\n")) == ["Ada Byron", "Tom Hill"]


def names_in(text):
    return [student.name for student in roster_of([text], "roster").students]


def test_a_surname_is_not_taken_for_a_title():
    text = "Class register, autumn\nMia Register\nRoster, Tom\n"
    assert names_in(text) == ["Mia Register", "Tom Roster"]


def test_a_chinese_name_keeps_its_order():
    assert names_in("First name,Last name\n伟,张\n") == ["张伟"]


@pytest.mark.parametrize(
    "text",
    ["Name,Group / Ada,1 / Total,1", "Name / Ada / Total: 1", "Ada / Tom / 2 students", "Ada / Tom / 共2人"],
)
def test_a_rosters_total_is_no_student(text):
    with pytest.raises(ValueError, match=r"line 3: .* summary"):
        roster_of([text.replace(" / ", "\n")], "roster")


def test_input_values_are_a_gates_false_and_true():
    run = scenario(gate="a AND NOT b", input_values=[-1, "1/2"])
    assert run.inputs.tolist() == [list(row) for row in product((-1, Fraction(1, 2)), repeat=2)]
    assert run.samples.sides.ravel().tolist() == [-1, -1, 1, -1]
    assert restarted(run, 0, flipped(run, 0, 0)).inputs.tolist() == run.inputs.tolist()
    assert trained(gate="AND", input_values=[-1, 1]) == trained(
        table=[[-1, -1, 0], [-1, 1, 0], [1, -1, 0], [1, 1, 1]]
    )


@pytest.mark.parametrize("source", [{"gate": "AND"}, {"circuit": {"y": "AND"}}])
def test_values_given_as_names_point_to_input_values(source):
    with pytest.raises(ValueError, match=re.escape("'input_values: [-1, 1]'")):
        scenario(**source, inputs=[-1, 1])


@pytest.mark.parametrize("inputs", [["true", "false"], ["1", "b"], ["a+b", "not"], ["0", "1", "2"]])
def test_a_name_is_never_parsed(inputs):
    assert scenario(gate="AND", inputs=inputs).samples.sides.ravel().tolist() == [-1] * (
        2 ** len(inputs) - 1
    ) + [1]
    with pytest.raises(ValueError, match="is a name here"):
        scenario(gate=f"{inputs[0]} AND {inputs[1]}", inputs=inputs)
    both = scenario(gate={"p": "OR", "q": "OR"}, inputs=inputs)
    changed = restarted(both, 0, with_gallery_gate(both, "x1 AND NOT x2", 0))
    assert changed.samples.sides[:, 0].tolist() == [1 if a and not b else -1 for a, b, *_ in both.inputs]
