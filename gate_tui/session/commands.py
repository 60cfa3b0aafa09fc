"""The commands that the app's keys and line mode's words share."""

from collections.abc import Callable
from typing import NamedTuple

from gate_tui import limits
from gate_tui.errors import Place
from gate_tui.parsing import values
from gate_tui.parsing.node import Node
from gate_tui.session import fixes
from gate_tui.session.session import Session


class Command(NamedTuple):
    keys: tuple[str, ...]
    word: str
    help: str
    run: Callable[[Session], None]


MOVES = (
    Command(("space", "right"), "step", "train on one sample", Session.step),
    Command(("left",), "back", "go back one step", Session.back),
    Command(("e",), "epoch", "to the end of the epoch", Session.epoch_forward),
    Command(("E",), "previous", "back an epoch", Session.epoch_back),
    Command(("n",), "next", "to the next mistake", Session.next_mistake),
    Command(("f",), "finish", "finish the run", Session.finish),
    Command(("r",), "reset", "reset to step 0", Session.reset),
    Command(("R",), "restart", "restart, keeping changes", Session.restart),
)
TOGGLES = (
    Command(("v",), "reveal", "reveal a step in parts", Session.toggle_reveal),
    Command(("x",), "axes", "plot other inputs", Session.next_axes),
    Command(("y",), "output", "next output or gate", Session.next_output),
    Command(("c",), "pin", "pin this run, to compare", Session.toggle_pin),
    Command(("u",), "undo", "undo the last edit", Session.undo),
    Command(("1",), "products", "fix it with derived inputs", fixes.add_products),
    Command(("2",), "wire", "fix it with a circuit", fixes.make_circuit),
)


def step_number(text: str) -> int:
    return values.whole(Node(text.replace(",", ""), Place("go to")), "the step", 0, limits.LAST_STEP)
