"""The one table of commands. The app's keys, its key bar and help, and line mode's words all come from it."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from gate_tui import limits
from gate_tui.errors import Place
from gate_tui.i18n import to_translate, tr
from gate_tui.parsing import values
from gate_tui.parsing.node import Node
from gate_tui.session import fixes
from gate_tui.session.session import Session
from gate_tui.teaching.practice import SHOW_ME

_KEY_NAMES = {"right": "→", "left": "←", "up": "↑", "down": "↓", "escape": "esc"}
_KEY_NAMES |= {"space": to_translate("space"), "enter": to_translate("enter")}


class Where(Enum):
    """Where a command's keys work. In a place of their own, they come before those that work anywhere."""

    ANYWHERE = auto()
    INTRODUCTION = auto()
    LESSON = auto()
    CLASS = auto()
    BUILDER = auto()
    CIRCUIT = auto()
    PRACTICE = auto()
    EDITOR = auto()
    TABLE_TOOL = auto()
    POINT_TOOL = auto()
    WEIGHT_TOOL = auto()


class Command(NamedTuple):
    """It does its `run`, and then the method `do_WORD` of the app or of line mode, if there is one."""

    word: str
    keys: str  # in the app, with spaces between
    help: str
    hint: str = ""  # its label in the key bar
    run: Callable[[Session], None] | None = None
    unlisted_keys: str = ""
    typed: str = ""  # in line mode, where that is not just its first key
    typed_help: str = ""  # in line mode, where it does something a little different
    stops: bool = False  # it ends play, and any long move, first
    where: Where = Where.ANYWHERE

    @property
    def every_key(self) -> list[str]:
        return f"{self.keys} {self.unlisted_keys}".split()

    @property
    def key_label(self) -> str:
        return " ".join(_KEY_NAMES.get(key, key) for key in self.keys.split())


def _only(where: Where, *commands: Command) -> tuple[Command, ...]:
    return tuple(command._replace(where=where) for command in commands)


# By topic, as the help and the command list show them
TOPICS = {
    to_translate("Step through the run"): (
        Command(
            "step",
            "space",
            to_translate("train on one sample"),
            to_translate("step"),
            Session.step,
            "right enter pagedown",
            "Enter",
            stops=True,
        ),
        Command(
            "back",
            "left",
            to_translate("go back one step"),
            to_translate("back"),
            Session.back,
            "backspace pageup",
            "b",
            stops=True,
        ),
        Command(
            "epoch",
            "e",
            to_translate("to the end of the epoch"),
            to_translate("epoch"),
            Session.epoch_forward,
        ),
        Command("previous", "E", to_translate("back an epoch"), run=Session.epoch_back, stops=True),
        Command(
            "next", "n", to_translate("to the next mistake"), to_translate("mistake"), Session.next_mistake
        ),
        Command("finish", "f", to_translate("finish the run"), to_translate("finish"), Session.finish),
        Command(
            "go", "g", to_translate("go to a step"), typed="g N", typed_help=to_translate("go to step N")
        ),
        Command(
            "play",
            "p",
            to_translate("play or pause"),
            to_translate("play"),
            typed_help=to_translate("print every step to the end"),
        ),
        Command("faster", "+", to_translate("play faster"), to_translate("faster"), unlisted_keys="="),
        Command("slower", "-", to_translate("play slower"), to_translate("slower")),
        Command(
            "reset", "r", to_translate("reset to step 0"), to_translate("reset"), Session.reset, stops=True
        ),
        Command("restart", "R", to_translate("restart, keeping changes"), run=Session.restart, stops=True),
    ),
    to_translate("Look closer"): (
        Command("page", "tab", to_translate("next page"), to_translate("page"), unlisted_keys="shift+tab"),
        Command("zoom", "z", to_translate("zoom in on each panel"), to_translate("zoom")),
        Command("scroll", "down up", to_translate("scroll a long panel"), to_translate("scroll")),
        Command("leave", "escape", to_translate("go back up one level"), to_translate("back")),
        Command("home", "l", to_translate("back to the first page"), to_translate("circuit")),
        Command(
            "probe",
            "i",
            to_translate("probe any input"),
            to_translate("probe"),
            typed="i 1,0",
            typed_help=to_translate("work out z for any input"),
        ),
        Command("axes", "x", to_translate("plot other inputs"), to_translate("axes"), Session.next_axes),
        Command(
            "output", "y", to_translate("next output or gate"), to_translate("output"), Session.next_output
        ),
        Command("proof", "a", to_translate("analysis, with proof"), to_translate("proof")),
        Command("picture", "d", to_translate("next picture of why it works"), to_translate("next picture")),
        Command(
            "pin", "c", to_translate("pin this run, to compare"), to_translate("unpin"), Session.toggle_pin
        ),
    ),
    to_translate("Learn and teach"): (
        Command(
            "reveal",
            "v",
            to_translate("reveal a step in parts"),
            to_translate("reveal"),
            Session.toggle_reveal,
        ),
        Command(
            "practice",
            "m",
            to_translate("practise the arithmetic"),
            to_translate("practise"),
            typed_help=to_translate("work out each step yourself"),
        ),
        Command("lesson", "N", to_translate("the next lesson"), to_translate("next lesson")),
    ),
    to_translate("Change it"): (
        Command("edit", "t", to_translate("edit table, points, weights"), to_translate("edit")),
        Command(
            "set",
            "s",
            to_translate("settings"),
            to_translate("settings"),
            typed="s KEY=VALUE",
            typed_help=to_translate("change a setting and go on; alone, list them"),
        ),
        Command(
            "products",
            "1",
            to_translate("fix it with derived inputs"),
            to_translate("add products"),
            fixes.add_products,
        ),
        Command(
            "wire", "2", to_translate("fix it with a circuit"), to_translate("circuit"), fixes.make_circuit
        ),
        Command(
            "build",
            "b",
            to_translate("build a circuit by hand"),
            to_translate("build"),
            typed="build",
            typed_help=to_translate("start a circuit from this neuron, or list its neurons"),
        ),
        Command("undo", "u", to_translate("undo the last edit"), to_translate("undo"), Session.undo),
        Command(
            "save",
            "w",
            to_translate("save"),
            to_translate("save"),
            typed="w NAME",
            typed_help=to_translate("save the scenario"),
        ),
    ),
    to_translate("The app"): (
        Command(
            "open",
            "o",
            to_translate("open a scenario"),
            to_translate("scenarios"),
            typed="o NAME",
            typed_help=to_translate("open a scenario; alone, list them"),
        ),
        Command("commands", ":", to_translate("search every command"), to_translate("commands")),
        Command("theme", "", to_translate("swap light and dark colours")),
        Command(
            "help",
            "?",
            to_translate("how to read the screen"),
            to_translate("help"),
            unlisted_keys="h",
            typed_help=to_translate("this list"),
        ),
        Command(
            "quit",
            "q",
            to_translate("quit (Ctrl+C too)"),
            to_translate("quit"),
            typed_help=to_translate("leave"),
        ),
    ),
    to_translate("Before a lesson"): _only(
        Where.INTRODUCTION,
        Command(
            "begin",
            "enter",
            to_translate("close the introduction"),
            to_translate("begin"),
            unlisted_keys="space escape",
        ),
    ),
    to_translate("In a lesson"): _only(
        Where.LESSON,
        Command(
            "answer",
            "enter",
            to_translate("answer the question"),
            to_translate("answer"),
            typed="answer TEXT",
        ),
        Command("hint", "h", to_translate("the next hint"), to_translate("hint"), Session.next_hint),
    ),
    to_translate("In class"): _only(
        Where.CLASS,
        Command("raise", "!", to_translate("raise or lower your hand"), to_translate("hand")),
        Command("mine", "U", to_translate("back to work that was set aside"), to_translate("your own work")),
        Command("ask", "A", to_translate("ask the class for the next step"), to_translate("ask")),
        Command("seats", "C", to_translate("look at the class"), to_translate("class")),
    ),
    to_translate("Building a circuit"): _only(
        Where.BUILDER,
        Command("add", "a", to_translate("add a neuron"), to_translate("add"), typed="add NAME"),
        Command(
            "another", "n", to_translate("choose the next neuron"), to_translate("neuron"), unlisted_keys="y"
        ),
        Command("source", "down up", to_translate("choose a wire, or the bias"), to_translate("choose")),
        Command(
            "connect",
            "space",
            to_translate("wire or unwire it"),
            to_translate("wire"),
            typed="connect FROM TO",
            typed_help=to_translate("wire an input or a neuron to a neuron"),
        ),
        Command(
            "disconnect",
            "x",
            to_translate("remove the wire"),
            to_translate("unwire"),
            typed="disconnect FROM TO",
        ),
        Command(
            "adjust",
            "right left",
            to_translate("nudge its weight"),
            to_translate("weight"),
            unlisted_keys="+ -",
        ),
        Command(
            "hand",
            "enter",
            to_translate("type the weights"),
            to_translate("type"),
            unlisted_keys="=",
            typed="hand NAME 1 1 -1.5",
            typed_help=to_translate("set a neuron's weights, and then its bias"),
        ),
        Command(
            "learn",
            "g",
            to_translate("pick a gate for it to learn"),
            to_translate("gate"),
            typed="learn NAME AND",
            typed_help=to_translate("have a neuron learn a gate, or an expression"),
        ),
        Command(
            "give",
            "o",
            to_translate("make it an output"),
            to_translate("output"),
            typed="give NAME OUTPUT",
            typed_help=to_translate("make a neuron give that output, or none"),
        ),
        Command(
            "rename", "r", to_translate("rename the neuron"), to_translate("rename"), typed="rename OLD NEW"
        ),
        Command(
            "remove",
            "d",
            to_translate("delete the neuron"),
            to_translate("delete"),
            unlisted_keys="delete",
            typed="remove NAME",
        ),
        Command("want", "e", to_translate("type the wanted table"), to_translate("wanted"), typed="want XOR"),
    ),
    to_translate("In a circuit"): _only(
        Where.CIRCUIT,
        Command(
            "switch",
            "1 2",
            to_translate("flip that input"),
            to_translate("flip"),
            unlisted_keys="3 4 5 6 7 8 9",
        ),
        Command("choose", "down up", to_translate("choose an input or a gate"), to_translate("choose")),
        Command("gate", "enter", to_translate("open the chosen gate"), to_translate("open gate")),
    ),
    to_translate("In practice"): _only(
        Where.PRACTICE,
        Command(
            "check",
            "enter",
            to_translate("check the answer, or go on"),
            to_translate("check"),
            unlisted_keys="space",
        ),
        Command("tell", SHOW_ME, to_translate("be shown the answer"), to_translate("show me")),
        Command("stop", "q", to_translate("stop practising"), to_translate("stop")),
    ),
    to_translate("In the editor"): (
        *_only(
            Where.EDITOR,
            Command("tool", "T", to_translate("next tool"), to_translate("tool")),
            Command("expression", "e", to_translate("type a gate's expression"), to_translate("expression")),
            Command("gallery", "g", to_translate("choose one of the 16 gates"), to_translate("pick a gate")),
            Command(
                "done", "t", to_translate("leave the editor"), to_translate("leave"), unlisted_keys="q enter"
            ),
        ),
        *_only(
            Where.TABLE_TOOL,
            Command("row", "down up", to_translate("choose a row"), to_translate("row")),
            Command(
                "flip",
                "space",
                to_translate("flip the row's output"),
                to_translate("flip output"),
                typed="flip N",
                typed_help=to_translate("flip the output of row N, or a circuit's input N"),
            ),
            Command(
                "target",
                "x",
                to_translate("let either output do"),
                to_translate("either output"),
                unlisted_keys="0 1",
            ),
            Command(
                "inputs",
                "+ -",
                to_translate("add or remove an input"),
                to_translate("add, drop an input"),
                unlisted_keys="=",
            ),
        ),
        *_only(
            Where.POINT_TOOL,
            Command("cursor", "right left down up", to_translate("move the cursor"), to_translate("move")),
            Command("visit", "n", to_translate("go to the next point"), to_translate("next point")),
            Command("place", "1 0", to_translate("add a point of that class"), to_translate("add a point")),
            Command("carry", "space", to_translate("pick up or drop a point"), to_translate("pick up, drop")),
            Command(
                "delete",
                "d",
                to_translate("delete the point"),
                to_translate("delete"),
                unlisted_keys="delete backspace",
            ),
        ),
        *_only(
            Where.WEIGHT_TOOL,
            Command("parameter", "down up", to_translate("choose a weight"), to_translate("choose")),
            Command(
                "nudge",
                "right left",
                to_translate("nudge it by η"),
                to_translate("nudge"),
                unlisted_keys="+ = -",
            ),
            Command(
                "tweak",
                "> <",
                to_translate("nudge it by a tenth of η"),
                to_translate("finer"),
                unlisted_keys=". comma",
            ),
        ),
    ),
}
COMMANDS = {command.word: command for commands in TOPICS.values() for command in commands}


def step_number(text: str) -> int:
    return values.whole(Node(text.replace(",", ""), Place("go to")), tr("the step"), 0, limits.LAST_STEP)
