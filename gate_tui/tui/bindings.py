"""Textual's bindings, made from the table of commands."""

from functools import cache

from textual.binding import Binding

from gate_tui.session.commands import COMMANDS, Command, Where


def bindings() -> list[Binding]:
    """Of a key's bindings, Textual takes the first that applies. With priority, it takes them in the order typed."""
    in_turn = sorted(COMMANDS.values(), key=lambda command: command.where is Where.ANYWHERE)
    return [
        Binding(key, _action(command, key), priority=True) for command in in_turn for key in command.every_key
    ]


@cache
def hint(word: str, label: str = "", keys: str = "") -> Binding:
    """Returns a command as the key bar shows it. A click on it does what its first key does."""
    command = COMMANDS[word]
    key = command.every_key[0]
    return Binding(key, _action(command, key), label or command.hint, key_display=keys or command.key_label)


def _action(command: Command, key: str) -> str:
    return f"command({command.word!r}, {key!r})"
