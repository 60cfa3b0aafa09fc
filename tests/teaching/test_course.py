"""The course: every lesson can be solved, and only by doing it. And its ticks."""

import json
import os
import re
from fractions import Fraction
from itertools import product

import pytest
from checks import assert_panels_fill_the_screen
from helpers import Screen, bundled, cli, cli_json, key_event, scenario, trained

from gate_tui.scenario.bundled import later_lessons
from gate_tui.scenario.course import course
from gate_tui.serve.served import served_files
from gate_tui.session.files import Files
from gate_tui.text.theme import Look

# For each lesson: the keys that solve it, and those of a plausible attempt that does not. 'Text' is typed and entered.
PLAYS = {
    "tour": ("enter '0.5'", "enter '1'"),
    "tour/output": ("enter '(1,0)'", "enter '1,1'"),
    "tour/table": ("left*2", "left f right*3"),
    "tour/line": ("down right*2 down right", "down right*2 f"),
    "tour/nand": ("left*2 down left*2 down right*3", "left*2 down left*2 f"),
    "tour/majority": ("left down*2 right down left", "left down*2 right"),
    "tour/learn": ("space*5", "space*4"),
    "tour/or": ("e*4 enter '4'", "e*4 enter '3'"),
    "tour/and": ("f enter '4'", "f enter '2'"),
    "tour/parts": ("space*4 enter '2'", "space*4 enter '1'"),
    "tour/update": ("'2.5' '1' '3, 1, -0.5'", "'2.5' '1' '3, 3, 1.5' '3, 3, 1.5'"),
    "tour/epoch": (
        "'-0.25' '0' '1 2 0.25' enter '2.25' '1' 'same' enter '1.25' '1' 'same' enter '3.25' '1' '0.5 1.5 -0.25'",
        "'9' '9' '0' '1 2 0.25' enter '2.25' '1' 'same' enter '1.25' '1' 'same' enter '3.25' '1' '0.5 1.5 -0.25'",
    ),
    "tour/ties": ("s right enter", "s left enter"),
    "tour/bias": ("f s right enter f", "f space*9 f"),
    "tour/push": ("space enter '26'", "space enter '25'"),
    "tour/weights": ("f enter '3'", "f enter '2'"),
    "tour/race": ("f enter '2'", "f enter '1'"),
    "tour/theorem": ("f enter '36'", "f enter '6'"),
    "tour/impossible": ("up space", "space"),
    "tour/xor": ("right*2 up left*2", "right*2"),
    "tour/why": ("enter '3'", "f enter '1'"),
    "tour/product": ("down*2 left*2", "down*2 left f"),
    "tour/circuit": ("down*2 space down space g enter", "down*2 space down space g down enter"),
    "tour/shortcut": ("a space down space g enter n down*2 space left*3", "g down*7 enter f 2"),
    "tour/half-adder": (
        "space down space g enter o o a space down space down space left*3 o",
        "space down space g enter o a space down space g down*7 enter o",
    ),
    "tour/full-adder": (
        "space down space down space g down*5 enter o o a space down space down space down space left*3 o",
        "space down space down space g down*5 enter o o a space down space down space down space left*2 o",
    ),
    "tour/iris": ("n*17", "n*3"),
    "tour/predict": ("i '3, 1.2' enter '0.05'", "enter '1'"),
    "tour/pocket": ("f s right enter f", "f"),
    "tour/network": ("f s '2' f", "f"),
    "tour/hidden": ("f enter '2'", "f enter '3'"),
}


def play(screen, keys):
    for typed, key in re.findall(r"'([^']*)'|(\S+)", keys):
        screen.type(typed) if typed else screen.press(key)
    return screen


def words(screen):
    return " ".join(screen.text.replace("│", " ").split())


def test_the_course_has_every_lesson_once_and_each_has_a_goal():
    assert [lesson.name for lesson in course()] == list(PLAYS) and set(PLAYS) == {"tour", *later_lessons()}
    assert len(PLAYS) >= 20 and all(bundled(name).settings["lesson"].at(["goal"]).value for name in PLAYS)


def test_the_whole_course_is_played_through_and_ticked():
    screen = Screen("or", pick=True).press("enter")
    for number, (name, (keys, _)) in enumerate(PLAYS.items(), 1):
        lesson = screen.session.lesson
        assert lesson.intro in words(screen) and lesson.task in words(screen), name
        assert (
            f"Lesson {number}/{len(PLAYS)}" in screen.press("enter").text and not screen.navigation.lone_view
        )
        assert_panels_fill_the_screen(screen)
        assert f"Solved {number}/{len(PLAYS)}" in play(screen, keys).text, name
        assert lesson.solved in screen.banner and lesson.task in words(screen), name
        assert ("N next lesson" in screen.keys) == (number < len(PLAYS))
        screen.press("N")
    assert "(31 done)" in Screen("or", pick=True).text


@pytest.mark.parametrize("name", PLAYS)
def test_neither_doing_nothing_nor_a_wrong_attempt_solves_a_lesson(name, progress_file):
    screen = Screen(name)
    assert "Solved" not in screen.text + screen.press("enter").text
    assert "Solved" not in play(screen, PLAYS[name][1]).text and "N next" not in screen.keys
    assert json.loads(progress_file.read_text())["solved"] == []


@pytest.mark.parametrize("name", PLAYS)
def test_every_hint_and_the_task_can_be_read_on_every_page(name):
    screen = Screen(name).press("enter")
    lesson = screen.session.lesson
    for hint in lesson.hints:
        assert hint in screen.press("h").banner
    for _ in screen.visit_every_view():
        assert lesson.task in words(screen) and "Too " not in screen.text


@pytest.mark.slow
@pytest.mark.parametrize(("size", "look"), [((60, 20), Look(ascii=True, colours=0)), ((120, 40), Look())])
@pytest.mark.parametrize("name", PLAYS)
def test_a_lesson_is_solved_in_other_windows(name, size, look):
    screen = Screen(name, size, look)
    assert_panels_fill_the_screen(screen)
    assert "Solved" in play(screen.press("enter"), PLAYS[name][0]).text


def test_the_answers_are_what_the_engine_finds():
    def z_at(name, point):
        return Fraction(
            cli_json("predict", name, "--set", "max_epochs=0", "--at", point)["predictions"][0]["neurons"][0][
                "z"
            ]
        )

    assert z_at("tour", "1,1") == Fraction(1, 2) and z_at("tour/predict", "3,1.2") == Fraction(1, 20)
    assert z_at("tour/predict", "1.2,3") == Fraction("0.23")
    assert [point for point in ("0,0", "0,1", "1,0", "1,1") if z_at("tour/output", point) >= 0] == ["1,0"]
    assert cli_json("train", "tour/or")["updates_per_epoch"] == [2, 2, 1, 0]
    wrong = [cli_json("train", "tour/and", "--set", f"max_epochs={n}")["misclassified"] for n in range(7)]
    assert [(n, wrong[n - 1], wrong[n]) for n in range(1, 7) if wrong[n] > wrong[n - 1]] == [(4, 1, 2)]
    after = trained(table=[[3, 4, 1]], bias=-100, learning_rate=1, max_epochs=1)["neurons"][0]
    assert 3 * int(after["weights"][0]) + 4 * int(after["weights"][1]) + int(after["bias"]) == -100 + 26
    choices = [(1, 0.5), (0, 0.5), (-0.5, 0.25), (-0.5, -0.25)]
    right = [not trained(gate="NOT", weights=[w], bias=b, max_epochs=0)["misclassified"] for w, b in choices]
    assert right == [False, False, True, False]
    assert cli_json("analyze", "tour/theorem")["outputs"][0]["bound"] == 27
    assert (
        wrong[:2] == [3, 3]
        and wrong[5] == 0
        and cli_json("train", "tour/pocket", "--set", "model=pocket")["misclassified"] == 3
    )
    last_epoch = cli_json("trace", "tour/hidden")["steps"][-4:]
    hidden = [[int(step["neurons"][n]["activation"] > 0) for step in last_epoch] for n in (0, 1)]
    assert hidden == [[1, 0, 0, 0], [1, 1, 1, 0]]
    tables = [
        [[*row, bit] for row, bit in zip(product((0, 1), repeat=2), bits, strict=True)]
        for bits in product((0, 1), repeat=4)
    ]
    assert sum(trained(table=table)["outcome"] != "converged" for table in tables) == 2


@pytest.mark.parametrize("name", ["or", "and", "ties", "xor", "why", "product", "circuit", "iris", "pocket"])
def test_a_next_that_names_a_lesson_of_the_first_tour_still_opens(name):
    assert "Lesson " in Screen(scenario(gate="OR", lesson={"next": f"tour/{name}"})).press("N").text


def test_line_mode_has_the_course():
    typed = ["answer 1", "h", "answer 1/2", "N", "answer 1 0", "N", "f", "s bias=-1.5", "o tour/shortcut"]
    typed += [
        "add both",
        "learn both x1 AND x2",
        "connect both either",
        "hand either 1 1 -2 -0.5",
        "o tour/update",
    ]
    said = cli("tour", "--plain", input="\n".join([*typed, "m", "2.5", "1", "3 1 -0.5", "o", "q", ""])).stdout
    assert re.findall(r"Solved (\d+)", said) == ["1", "2", "3", "24", "11"]
    assert "1 is not it. Add the bias too." in said and "Hint 1/2" in said and "has no training" in said
    assert "with the ← and → keys" in said and "In place of the app's keys" in said
    assert "Lesson 3, done: The bias" in said and "Lesson 4: A neuron is a line" in said


# The ticks


def solve_the_first():
    return play(Screen("tour").press("enter"), PLAYS["tour"][0])


def test_the_home_screen_ticks_and_resumes(progress_file):
    solve_the_first()
    assert json.loads(progress_file.read_text()) == {"version": 1, "solved": ["tour"], "last": "tour"}
    home = Screen("or", pick=True)
    assert "✓  1 A neuron adds up" in home.text and "go on with lesson 2" in home.text
    assert "Lesson 2/" in home.press("enter").text
    assert (
        "Lesson 4/" in home.press("N N").text and "Lesson 4/" in Screen("or", pick=True).press("enter").text
    )
    assert "Lesson 4/" in cli("tour", "--plain", input="q\n").stdout
    assert cli_json("train", "tour")["updates_per_epoch"] == [1, 1, 0]


def test_the_home_screen_reaches_any_lesson():
    listing = Screen("or", (80, 60), pick=True).click("All 31 lessons")
    assert all(lesson.chapter in listing.text for lesson in course()) and "Logic gates" not in listing.text
    assert "Lesson 26/" in listing.click("A full adder").text
    assert "Lesson 24/" in Screen("or", pick=True).type("lesson 24").text


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xff\xfe",
        b'{"version": 1, "solved": ["tour',
        b"[]",
        b'{"version": 1, "solved": 3, "last": 4}',
        b"[" * 99_999,
    ],
    ids=range(6),
)
def test_a_damaged_file_costs_only_the_ticks(content, progress_file):
    progress_file.parent.mkdir()
    progress_file.write_bytes(content)
    assert "(0 done)" in Screen("or", pick=True).text and "Solved" in solve_the_first().text
    assert json.loads(progress_file.read_text())["solved"] == ["tour"]


def test_a_later_versions_file_is_left_alone(progress_file):
    progress_file.parent.mkdir()
    progress_file.write_text('{"version": 2, "ticks": {}}')
    assert "Solved" in solve_the_first().text and progress_file.read_text() == '{"version": 2, "ticks": {}}'


def test_with_nowhere_to_write_the_ticks_last_for_the_session(progress_file):
    progress_file.parent.write_text("a file is in the folder's way")
    assert "✓  1" in solve_the_first().press("o").text


def test_a_failed_write_leaves_the_old_file_whole(progress_file, monkeypatch):
    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    screen = solve_the_first()
    before = progress_file.read_text()
    monkeypatch.setattr(os, "fsync", disk_full)
    assert "Solved 2/" in play(screen.press("N enter"), PLAYS["tour/output"][0]).text
    assert [path.read_text() for path in progress_file.parent.iterdir()] == [before]


def test_two_windows_keep_each_others_ticks():
    first, second = Screen("tour").press("enter"), Screen("tour/table").press("enter")
    play(first, PLAYS["tour"][0])
    play(second, PLAYS["tour/table"][0])
    assert Files().progress.solved == {"tour", "tour/table"}


def test_a_saved_copy_of_a_lesson_earns_no_tick(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Screen("tour/table").press("enter w").type("mine")
    assert " Solved " in Screen("mine").press("enter left*2").text and not Files().progress.solved


def test_a_seat_has_the_course_and_writes_no_file(progress_file):
    files = served_files(["tour"], [])
    screen = play(Screen(files.open("tour"), files=files).press("enter"), PLAYS["tour"][0])
    assert "Lesson 2/" in screen.press("N").text and "✓  1" in screen.press("o").text
    assert "Solved 26/" in play(screen.type("lesson 26").press("enter"), PLAYS["tour/full-adder"][0]).text
    assert "nothing can be saved" in screen.press("w").banner.lower() and not progress_file.parent.exists()


def test_keys_typed_ahead_pass_the_introduction():
    screen = Screen("tour").send(
        *map(key_event, ["enter", "enter", *"0.5", "enter", "N", "enter", "enter", *"1,0", "enter"])
    )
    assert "Solved 2/" in screen.text


def test_the_first_lessons_preview_is_whole():
    assert "…" not in Screen("or", pick=True).panel("Neuron now")


def test_the_help_key_gives_no_answer_away_in_a_lesson():
    screen = Screen("tour/update").press("enter ?")
    assert "Now you are the neuron" in screen.text
    assert "Solved" in play(screen.press("x"), PLAYS["tour/update"][0]).text


def test_only_an_unfinished_circuit_is_asked_about_on_leaving():
    assert "Lesson 5/" in Screen("tour/line").press("enter right N").text
    assert "not saved" in Screen("tour/shortcut").press("enter a N").text


def test_a_small_n_after_solving_points_to_the_capital():
    assert "Shift and N" in solve_the_first().press("n").banner
