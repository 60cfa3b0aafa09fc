"""A teacher's own tasks."""

import json

import pytest
from helpers import Screen, cli, scenario

from gate_tui.errors import ScenarioError
from gate_tui.scenario.goals import Question
from gate_tui.teaching.questions import is_right

BY_HAND = {
    "task": "Move the line.",
    "goal": "all_right",
    "train": False,
    "hints": ["Which row?", "The last."],
}


def lesson(gate="NAND", **fields):
    return Screen(scenario(gate=gate, lesson={"task": "Do it.", **fields}))


@pytest.mark.parametrize(
    "keys",
    ["space", "enter", "right", "pagedown", "f", "e", "n", "p", "v space", "g 5 enter escape", "m", "c f"],
)
def test_no_key_trains_where_a_lesson_forbids_it(keys):
    screen = Screen(scenario(gate="NAND", lesson=BY_HAND)).press(keys)
    assert screen.session.moment.number == 0 and not screen.session.playing and "Solved" not in screen.text
    assert not any(word in screen.keys for word in ("step", "finish", "play", "epoch"))


def test_a_hint_in_brackets_may_end_in_a_question_mark():
    screen = Screen(scenario("gate: NAND\nlesson:\n  task: Move it.\n  hints: [Which row must stay off?]"))
    assert "Which row must stay off?" in screen.press("h").banner


def test_line_mode_forbids_training_too_and_says_solved_once(tmp_path):
    (path := tmp_path / "a.yaml").write_text(
        "gate: NAND\nlesson: {task: Move it., goal: all_right, train: false}"
    )
    said = cli(path, "--plain", input="\nf\np\ne\nn\ng 3\nm\n").stdout
    assert "Task: Move it." in said and "Solved" not in said and "Step 1" not in said
    assert (
        cli(path, "--plain", input="s weights=[-1,-1]\ns bias=1.5\ntable\ns bias=1.25\n").stdout.count(
            "Solved"
        )
        == 1
    )


def test_weights_set_by_hand_solve_it_and_it_stays_solved():
    screen = Screen(scenario(gate="NAND", lesson=BY_HAND)).press("t left down left down")
    assert "Solved" not in screen.text and "Solved" in screen.press("right").text
    assert "Solved" in screen.press("right*9").text


def test_changing_the_table_is_no_solution():
    screen = Screen(scenario(gate="NAND", lesson=BY_HAND)).press("t T up space")
    assert screen.session.moment.misclassified == 0 and "no longer the task's" in screen.banner
    assert "Solved" not in screen.text


def test_either_fix_for_xor_gets_every_row_right():
    for fix in ("1", "2"):
        assert "Solved" in lesson("XOR", goal="all_right").press("f", fix, "f").text


def test_hints_come_one_at_a_time_and_stay_while_one_works():
    screen = Screen(scenario(gate="NAND", lesson=BY_HAND))
    assert "Which row?" not in screen.text
    assert "Which row?" in screen.press("h t left").banner and "The last." not in screen.text
    assert "The last." in screen.press("h").banner and "Which row?" in screen.press("?").text


@pytest.mark.parametrize(
    "keys", ["t", "t T", "t g", "t e", "s", "i", ":", "m", "a", "b", "b g", "b r", "z", "?"]
)
def test_the_task_stays_on_screen(keys):
    assert "Do it." in lesson(goal={"answer": 3}).press(keys).text


def test_a_task_too_long_for_the_window_can_be_read_in_the_help():
    screen = Screen(scenario(gate="OR", lesson={"task": "word " * 50 + "end."}), (40, 12))
    assert "? more" in screen.text and "end." in screen.press("? down*4").text


def test_a_circuit_must_be_small_enough_and_ones_own():
    assert "yourself" in lesson("XOR", goal={"neurons": 3}).press("f 2").banner
    gates = {"h": "OR(a, b)", "k": "NAND(a, b)", "y": "AND(h, k)"}
    for most, is_solved in ((2, False), (3, True)):
        screen = Screen(
            scenario(circuit=gates, lesson={"task": "Shrink it.", "goal": {"neurons": most}})
        ).press("f")
        assert ("Solved" in screen.text) == is_solved != ("has 3 neurons" in screen.banner)


def test_a_circuit_that_wants_another_table_is_no_solution():
    said = cli(
        "xor",
        "--plain",
        "--set",
        "lesson={task: Build., goal: {neurons: 2}}",
        input="build\nwant OR\nhand n1 1 1 -0.5\n",
    ).stdout
    assert "no longer the task's" in said and "Solved" not in said


def test_a_step_counts_once_and_only_an_update_counts_as_one():
    screen = lesson("OR", goal={"steps": 2})
    for _ in range(2):
        screen.press("m").type("0").type("1").type("0 0 -0.1").press("q r")
    assert "1 of 2 steps" in screen.banner
    assert (
        "Solved" not in lesson("NAND", goal={"updates": 1}).press("m").type("0").type("1").type("same").text
    )


def test_a_lesson_starts_in_reveal_mode_and_the_next_does_not():
    screen = lesson("OR", reveal=True, next="and")
    assert (
        screen.press("space").session.moment.number == 0
        and screen.press("N space").session.moment.number == 1
    )


def test_only_the_panels_that_are_shown_can_be_reached():
    texts = "".join(lesson(show=["table", "neuron"], lock="all").visit_every_view())
    assert "Truth table" in texts and "Neuron" in texts
    assert not any(title in texts for title in ("Boundary", "Errors", "Before the first", "Why", "Practise"))


def test_q_quits_where_there_is_no_page_to_go_back_to():
    assert (
        Screen("tour/update").press("enter q").has_quit
        and Screen("tour/impossible").press("enter q").has_quit
    )


def test_a_lessons_words_stay_text():
    screen = lesson(
        task="[b]x[/] \x1b[31m",
        goal={"answer": 1, "choices": ["[/]", "{0}"]},
        hints=["[red]{n}"],
        intro="[i]",
    )
    assert "[i]" in screen.text and "[b]x[/] ?[31m" in screen.text and "[red]{n}" in screen.press("h").text
    assert "1  [/]" in screen.press("enter").text and "2  {0}" in screen.text


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("0.5", [".5", "0,5", "1/2", "z = 0.50", "０．５", "½"], ["0.51", "-0.5", "5"]),
        ("1/3", ["0.33", "0.3333", "2/6"], ["0.3", "0.34"]),
        ("1, 0", ["1,0", "(1, 0)", "1 0", "x1=1, x2=0", "[1;0]"], ["0,1", "1, 1"]),
        ("4", ["4 epochs", "Epoch 4"], ["5 epochs"]),
        ("w1 = 2", ["2", "W₁=2"], ["w2 = 2"]),
        ("a, b", ["a,b", "A B"], ["a-b"]),
        ("yes", ["Y", "Yes.", "true"], ["no", "1"]),
        ("the bias", ["The  Bias"], ["bias", "the weight"]),
    ],
)
def test_an_answer_is_taken_as_people_type_it(answer, right, wrong):
    assert [is_right(Question(answer), each) for each in (*right, *wrong)] == [True] * len(right) + [
        False
    ] * len(wrong)


def test_what_cannot_be_an_answer_is_asked_again():
    assert "Type one number" in lesson(goal={"answer": 3}).press("enter").type("three").banner
    screen = lesson(goal={"answer": 2, "choices": ["up", "down"]}).press("enter")
    assert "from 1 to 2" in screen.type("3").banner and "Solved" in screen.press("ctrl+u").type("Down").text


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"goal": "all_right"}, "no task"),
        ({"task": "a", "goal": "allright"}, "Did you mean 'all_right'"),
        ({"task": "a", "goal": {"steps": 1, "neurons": 2}}, "of one kind"),
        ({"task": "a", "goal": {"neurons": 0}}, "from 1 to 20"),
        ({"task": "a", "goal": {"answer": 3, "choices": ["a", "b"]}}, "from 1 to 2"),
        ({"task": "a", "goal": {"answer": 3, "replies": "no"}}, "each with a text"),
        ({"task": "a", "hints": [["a"]]}, "single value"),
        ({"show": ["table"], "hide": ["z"]}, "both hide and show"),
        ({"train": "sometimes"}, "true or false"),
    ],
)
def test_a_bad_lesson_is_refused_with_its_cause(fields, cause):
    with pytest.raises(ScenarioError, match=cause):
        scenario(gate="OR", lesson=fields)


@pytest.mark.parametrize(
    ("keys", "fields", "cause"),
    [
        ({"gate": "OR", "model": "mlp"}, {"goal": {"steps": 1}}, "more than z"),
        ({"data": "iris"}, {"goal": {"neurons": 2}}, "0s and 1s"),
        ({"gate": "OR"}, {"goal": {"neurons": 2}, "lock": "all"}, "locks circuit"),
        ({"gate": "OR"}, {"goal": "inseparable", "lock": ["gate"]}, "locks table"),
        ({"gate": "OR"}, {"goal": "all_right", "lock": "all", "train": False}, "everything is locked"),
        ({"circuit": {"y": {"inputs": ["a"], "weights": [1]}}}, {"goal": "all_right"}, "no table to match"),
    ],
)
def test_a_goal_that_nobody_could_meet_is_refused(keys, fields, cause, tmp_path):
    (path := tmp_path / "a.yaml").write_text(json.dumps({**keys, "lesson": {"task": "Do it.", **fields}}))
    result = cli(path, "--plain")
    assert result.exit_code == 2 and cause in result.stderr
