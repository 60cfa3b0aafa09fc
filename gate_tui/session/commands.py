"""The one table of commands. The app's keys, its key bar and help, and line mode's words all come from it."""

from collections.abc import Callable
from typing import NamedTuple

from gate_tui import limits
from gate_tui.errors import Place
from gate_tui.i18n import to_translate, tr
from gate_tui.parsing import values
from gate_tui.parsing.node import Node
from gate_tui.session import fixes
from gate_tui.session.session import Session

_KEY_NAMES = {"right": "→", "left": "←", "up": "↑", "down": "↓"}


class Command(NamedTuple):
    """It does its `run`, and then the app's method `action_WORD` or line mode's `do_WORD`, whichever it has."""

    word: str
    keys: str  # in the app, with spaces between
    help: str
    run: Callable[[Session], None] | None = None
    hint: str = ""  # its label in the key bar
    unlisted_keys: str = ""
    typed: str = ""  # in line mode, where that is not just its first key
    typed_help: str = ""  # in line mode, where it does something a little different
    stops: bool = False  # it ends play, and any long move, first

    @property
    def key_names(self) -> list[str]:
        return [_KEY_NAMES.get(key, key) for key in self.keys.split()]


_TABLE = (
    Command(
        "step",
        "space right",
        to_translate("train on one sample"),
        Session.step,
        to_translate("step"),
        "enter",
        "Enter",
        stops=True,
    ),
    Command(
        "back",
        "left",
        to_translate("go back one step"),
        Session.back,
        to_translate("back"),
        "backspace",
        "b",
        stops=True,
    ),
    Command(
        "epoch", "e", to_translate("to the end of the epoch"), Session.epoch_forward, to_translate("epoch")
    ),
    Command("previous", "E", to_translate("back an epoch"), Session.epoch_back, stops=True),
    Command("next", "n", to_translate("to the next mistake"), Session.next_mistake, to_translate("mistake")),
    Command("finish", "f", to_translate("finish the run"), Session.finish, to_translate("finish")),
    Command("reset", "r", to_translate("reset to step 0"), Session.reset, to_translate("reset"), stops=True),
    Command("restart", "R", to_translate("restart, keeping changes"), Session.restart, stops=True),
    Command("go", "g", to_translate("go to a step"), typed="g N", typed_help=to_translate("go to step N")),
    Command(
        "play",
        "p",
        to_translate("play or pause"),
        hint=to_translate("play"),
        typed_help=to_translate("print every step to the end"),
    ),
    Command("speed", "+ -", to_translate("play faster, slower"), unlisted_keys="="),
    Command(
        "reveal", "v", to_translate("reveal a step in parts"), Session.toggle_reveal, to_translate("reveal")
    ),
    Command("axes", "x", to_translate("plot other inputs"), Session.next_axes),
    Command("output", "y", to_translate("next output or gate"), Session.next_output, to_translate("output")),
    Command("pin", "c", to_translate("pin this run, to compare"), Session.toggle_pin),
    Command("undo", "u", to_translate("undo the last edit"), Session.undo),
    Command(
        "products",
        "1",
        to_translate("fix it with derived inputs"),
        fixes.add_products,
        to_translate("add products"),
    ),
    Command("wire", "2", to_translate("fix it with a circuit"), fixes.make_circuit, to_translate("circuit")),
    Command("page", "tab", to_translate("next view"), hint=to_translate("view"), unlisted_keys="shift+tab"),
    Command("scroll", "up down", to_translate("scroll a long view"), unlisted_keys="pageup pagedown"),
    Command("edit", "t", to_translate("edit table, points, weights"), hint=to_translate("edit")),
    Command("flip", "", to_translate("flip the output of row N, or a circuit's input N"), typed="flip N"),
    Command("proof", "a", to_translate("analysis, with proof"), hint=to_translate("proof")),
    Command(
        "probe",
        "i",
        to_translate("probe any input"),
        typed="i 1,0",
        typed_help=to_translate("work out z for any input"),
    ),
    Command(
        "practice",
        "m",
        to_translate("practise the arithmetic"),
        hint=to_translate("practise"),
        typed_help=to_translate("work out each step yourself"),
    ),
    Command("lesson", "N", to_translate("the next lesson"), hint=to_translate("next lesson")),
    Command("save", "w", to_translate("save"), typed="w NAME", typed_help=to_translate("save the scenario")),
    Command(
        "set",
        "s",
        to_translate("settings"),
        hint=to_translate("settings"),
        typed="s KEY=VALUE",
        typed_help=to_translate("change a setting and go on; alone, list them"),
    ),
    Command(
        "open",
        "o",
        to_translate("open a scenario"),
        hint=to_translate("open"),
        typed="o NAME",
        typed_help=to_translate("open a scenario; alone, list them"),
    ),
    # The key bar shows these two whenever they apply, so the app's help leaves them out.
    Command("home", "l", "", hint=to_translate("circuit")),
    Command(
        "help", "?", "", hint=to_translate("help"), unlisted_keys="h", typed_help=to_translate("this list")
    ),
    Command(
        "quit",
        "q",
        to_translate("quit (Ctrl+C too)"),
        hint=to_translate("quit"),
        typed_help=to_translate("leave"),
    ),
)
COMMANDS = {command.word: command for command in _TABLE}
BY_KEY = {key: command for command in _TABLE for key in f"{command.keys} {command.unlisted_keys}".split()}


def hints(*words: str) -> list[tuple[str, str]]:
    """Returns each command's key, and its label for the key bar."""
    return [(COMMANDS[word].key_names[0], tr(COMMANDS[word].hint)) for word in words]


def step_number(text: str) -> int:
    return values.whole(Node(text.replace(",", ""), Place("go to")), "the step", 0, limits.LAST_STEP)
