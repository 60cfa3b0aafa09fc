"""Line mode's commands for building a circuit. Each names the neuron that it is about."""

from collections.abc import Callable

from gate_tui.errors import ScenarioError
from gate_tui.i18n import tr
from gate_tui.session.circuit_edits import Design
from gate_tui.session.commands import COMMANDS
from gate_tui.session.edits import EDIT
from gate_tui.session.session import Session


class LineBuilder:
    """Each method `do_WORD` takes the rest of the line."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def do_build(self, _: str) -> None:
        self._session.start_building()

    def do_add(self, name: str) -> None:
        self._edit(lambda design: design.add(name))

    def do_remove(self, argument: str) -> None:
        (name,) = _words("remove", argument, 1)
        self._edit(lambda design: design.remove(design.gate_called(name)))

    def do_rename(self, argument: str) -> None:
        old, new = _words("rename", argument, 2)
        self._edit(lambda design: design.rename(design.gate_called(old), new))

    def do_connect(self, argument: str) -> None:
        source, name = _words("connect", argument, 2)
        self._edit(lambda design: design.connect(design.signal_called(source), design.gate_called(name)))

    def do_disconnect(self, argument: str) -> None:
        source, name = _words("disconnect", argument, 2)
        self._edit(lambda design: design.disconnect(design.signal_called(source), design.gate_called(name)))

    def do_hand(self, argument: str) -> None:
        name, numbers = _words("hand", argument, 2)
        self._edit(lambda design: design.type_parameters(design.gate_called(name), numbers))

    def do_learn(self, argument: str) -> None:
        name, gate = _words("learn", argument, 2)
        self._session.check_may_train()
        self._edit(lambda design: design.learn(design.gate_called(name), gate))

    def do_give(self, argument: str) -> None:
        name, *output = _words("give", argument, 1 + (" " in argument))

        def give(design: Design) -> None:
            gate = design.gate_called(name)
            design.give(gate, design.output_called("".join(output), gate))

        self._edit(give)

    def do_want(self, argument: str) -> None:
        (text,) = _words("want", argument, 1)
        self._edit(lambda design: design.want(text))

    def _edit(self, change: Callable[[Design], object]) -> None:
        if not self._session.circuit:
            raise ScenarioError(EDIT, tr("this is not a circuit yet"), tr("Type build to make it one."))
        self._session.redesign(change)


def _words(command: str, argument: str, how_many: int) -> list[str]:
    """The last takes the rest of the line."""
    words = argument.split(maxsplit=how_many - 1)
    if len(words) < how_many:
        raise ScenarioError(
            EDIT, tr("something is missing"), tr("Write it as in {example}.", example=COMMANDS[command].typed)
        )
    return words
