"""Every command in the table reaches the app, its lists and line mode."""

import re
from collections import Counter

import pytest
from helpers import Screen, cli

from gate_tui.cli.plain import LineMode
from gate_tui.cli.plain_building import LineBuilder
from gate_tui.serve.teacher.presenting import PresenterControls
from gate_tui.session.commands import COMMANDS, Where
from gate_tui.tui.builder import Builder
from gate_tui.tui.controls import Controls
from gate_tui.tui.editor import Editor
from gate_tui.tui.run_screen import RunScreen
from gate_tui.tui.seat_screens import SeatControls
from gate_tui.tui.tools import PointTool, TableTool, WeightTool


def methods(*owners):
    return {name.removeprefix("do_") for owner in owners for name in dir(owner) if name.startswith("do_")}


def test_no_key_has_two_commands_in_one_place():
    keys = Counter((command.where, key) for command in COMMANDS.values() for key in command.every_key)
    assert max(keys.values()) == 1


def test_every_command_has_a_method_and_every_method_a_command():
    owners = Controls, RunScreen, Editor, TableTool, PointTool, WeightTool, Builder
    assert len(methods(*owners)) == sum(len(methods(each)) for each in owners)
    in_the_app = methods(*owners, SeatControls, PresenterControls)
    assert in_the_app | methods(LineMode, LineBuilder) <= set(COMMANDS)
    assert all(command.run or word in in_the_app for word, command in COMMANDS.items())


def test_every_command_is_offered_somewhere_and_the_help_lists_what_is():
    offered = set()
    for name, keys in [
        ("xor", "t space t"),
        ("tour", ""),
        ("or", "t T"),
        ("playground", ""),
        ("iris-all", "t T T"),
        ("or", "t"),
        ("xor-circuit", ""),
        ("or", "m"),
    ]:
        screen = Screen(name, (120, 70)).press(keys)
        words = {word for word in COMMANDS if screen.controls.is_offered(word)}
        text = screen.press(":").type("help").text if keys != "m" else screen.press(":").text
        assert keys == "m" or all(COMMANDS[word].help in text for word in words if COMMANDS[word].keys)
        offered |= words
    in_class = methods(SeatControls, PresenterControls) - methods(Controls)
    assert in_class == {word for word, command in COMMANDS.items() if command.where is Where.CLASS}
    assert offered | {"begin"} == set(COMMANDS) - in_class  # only the key bar has begin


@pytest.mark.parametrize("word", [word for word, each in COMMANDS.items() if each.where is Where.ANYWHERE])
def test_line_mode_lists_just_the_commands_that_it_has(word):
    listed = bool(re.search(rf"(?m)(^| or ){word}: ", cli("or", "--plain", input="?\n").stdout))
    assert listed != ("There is no command" in cli("or", "--plain", input=f"{word}\n").stdout)


def test_line_mode_names_its_own_keys():
    said = cli("or", "--plain", input="b\nf\n\n").stdout
    assert "Press Enter to take the first step" in said and "b back, r reset" in said
