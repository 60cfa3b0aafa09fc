"""Every command in the table reaches the app, its help and line mode."""

import pytest
from helpers import Screen, cli

from gate_tui.cli.plain import LineMode
from gate_tui.session.commands import BY_KEY, COMMANDS
from gate_tui.tui.controls import Controls


def test_no_key_has_two_commands():
    keys = [key for command in COMMANDS.values() for key in f"{command.keys} {command.unlisted_keys}".split()]
    assert len(keys) == len(BY_KEY)


def test_every_key_has_an_action_and_every_action_a_command():
    actions = {name.removeprefix("action_") for name in dir(Controls) if name.startswith("action_")}
    typed = {name.removeprefix("do_") for name in dir(LineMode) if name.startswith("do_")}
    assert actions | typed <= set(COMMANDS)
    assert all(
        command.run or word in (actions if command.keys else typed) for word, command in COMMANDS.items()
    )


@pytest.mark.parametrize("word", COMMANDS)
def test_a_command_is_in_the_help_of_each_place_that_has_it(word):
    command = COMMANDS[word]
    if command.keys and command.help:
        assert f"{' '.join(command.key_names)}  {command.help}" in Screen("or").press("?").text
    listed = f" or {word}: " in cli("or", "--plain", input="?\n").stdout
    assert listed != ("There is no command" in cli("or", "--plain", input=f"{word}\n").stdout)


def test_line_mode_names_its_own_keys():
    said = cli("or", "--plain", input="b\nf\n\n").stdout
    assert "Press Enter to take the first step" in said and "b back, r reset" in said
