"""The Build page: adding neurons to a circuit, wiring them, and saying what each does."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from gate_tui.i18n import tr
from gate_tui.maths.notation import pretty
from gate_tui.maths.numbers import in_full
from gate_tui.scene import Scene
from gate_tui.session.circuit_edits import Design, exactly
from gate_tui.session.commands import COMMANDS, Where
from gate_tui.session.session import Session
from gate_tui.text.lines import Box
from gate_tui.text.theme import Look
from gate_tui.tui.bindings import hint
from gate_tui.tui.dialogs.base import Dialog
from gate_tui.tui.dialogs.gallery import GatePicker
from gate_tui.tui.dialogs.prompts import Prompt, expression_help
from gate_tui.tui.widgets import key_piece
from gate_tui.views.sources import sources_of, sources_view


class Builder:
    """Its methods `do_WORD` are the commands of its place. Each acts on the chosen neuron."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._chosen = 0
        circuit = session.circuit
        assert circuit
        unwired = (
            name for name, each in zip(circuit.names, circuit.definitions, strict=True) if not each.is_wired
        )
        session.choose_gate(next(unwired, circuit.names[session.gate]))

    @property
    def words(self) -> list[str]:
        """The commands that it offers, which are fewer in a lesson."""
        lesson = self._session.lesson
        refused = {"want": not lesson.allows("wanted"), "learn": not lesson.trains}
        own = [
            word for word, each in COMMANDS.items() if each.where is Where.BUILDER and not refused.get(word)
        ]
        return [*own, "switch", "done"]

    @property
    def name(self) -> str:
        assert self._session.circuit
        return self._session.circuit.names[self._session.gate]

    @property
    def place(self) -> int:
        """Of the chosen line: a signal that the neuron could take, or after them its bias."""
        return min(self._chosen, len(self._sources))

    @place.setter
    def place(self, place: int) -> None:
        self._chosen = place

    def do_add(self, key: str) -> None:
        design = self._design
        name = design.add()
        self._session.rebuild(design.settings, name)
        self.place = 0
        self._session.tell(tr("Added {name}. Choose its wires with ↓ ↑ and space.", name=name))

    def do_another(self, key: str) -> None:
        design = self._design
        order = list(design.gates)
        self._session.choose_gate(order[(order.index(self.name) + 1) % len(order)])
        self.place = 0

    def do_source(self, key: str) -> None:
        self.place = (self.place + (1 if key == "down" else -1)) % (len(self._sources) + 1)

    def do_connect(self, key: str) -> None:
        if (source := self._source) is None:
            self._session.tell(tr("The bias needs no wire. Change it with → ←."))
        else:
            self.toggle_wire(source, self.name)

    def do_disconnect(self, key: str) -> None:
        if source := self._source:
            self._edit(lambda design: design.disconnect(source, self.name))

    def do_adjust(self, key: str) -> None:
        name, source, design = self.name, self._source, self._design
        wires = design.gates[name].wires
        if source and source not in wires:
            self._session.tell(
                tr("{source} is not wired to it. Press space to wire it.", source=pretty(source))
            )
            return
        place, rate = (
            wires.index(source) if source else len(wires),
            exactly(self._session.root.conventions.rate),
        )
        does = design.by_hand(name)
        moved = (*does.weights, does.offset)[place] + (-rate if key in ("left", "-") else rate)
        self._edit(lambda design: design.set_parameters(name, {place: moved}))

    def do_hand(self, key: str) -> Dialog:
        name, design = self.name, self._design
        does = design.by_hand(name)
        return Prompt(
            tr("The numbers of {name}", name=pretty(name)),
            lambda text: self._edit(lambda design: design.type_parameters(name, text)),
            " ".join(map(in_full, (*does.weights, does.offset))),
            tr(
                "One for each of these, in this order: {names}",
                names=pretty(", ".join(design.parameter_names(name))),
            ),
        )

    def do_learn(self, key: str) -> Dialog:
        self._session.check_may_train()
        name = self.name

        def learn(text: str) -> None:
            self._edit(lambda design: design.learn(name, text))

        def by_hand() -> None:
            self._edit(lambda design: design.by_hand(name))

        return GatePicker(
            name, learn, by_hand, partial(Prompt, tr("Expression"), learn, help=expression_help())
        )

    def do_give(self, key: str) -> None:
        """Goes on to the next output that no neuron gives, and after the last to none."""
        name, design = self.name, self._design
        outputs = design.outputs if design.wanted else {name: design.outputs.get(name)}
        free = [output for output, gate in outputs.items() if gate in (None, name)] or list(outputs)
        now = next((place for place, output in enumerate(free) if outputs[output] == name), -1)
        self.give(name, [*free, None][now + 1])

    def do_rename(self, key: str) -> Dialog:
        old = self.name
        return Prompt(
            tr("A new name for {name}", name=pretty(old)),
            lambda new: self._edit(lambda design: design.rename(old, new), new),
            help=tr("One word, such as either or carry."),
        )

    def do_remove(self, key: str) -> None:
        name, design = self.name, self._design
        design.remove(name)
        self._session.rebuild(design.settings, [*design.gates][-1])
        self._session.tell(tr("Deleted {name}. u undoes it.", name=pretty(name)))

    def do_want(self, key: str) -> Dialog:
        return Prompt(
            tr("Wanted"),
            lambda text: self._edit(lambda design: design.want(text)),
            help=tr("Such as XOR, or a AND NOT b. For several outputs, write sum: XOR, carry: AND. Or none."),
        )

    def toggle_wire(self, source: str, name: str) -> None:
        is_wired = source in self._design.gates[name].wires
        self._edit(lambda design: (design.disconnect if is_wired else design.connect)(source, name), name)

    def give(self, name: str, output: str | None) -> None:
        self._edit(lambda design: design.give(name, output), name)

    def dressed(self, scene: Scene) -> Scene:
        return replace(scene, wiring=scene.wiring and replace(scene.wiring, is_being_built=True))

    def view(self, scene: Scene, width: int, height: int, look: Look) -> Box:
        keys = [
            hint(word, keys=COMMANDS[word].key_label.replace(" ", ""))
            for word in ("source", "connect", "adjust")
        ]
        (first, role), *rest, (last, _) = (span for key in keys for span in key_piece(key, look)[0])
        footer = (first.lstrip(), role), *rest, (last.rstrip(), "")
        return sources_view(scene, self.place, width, height, look)._replace(footer=footer)

    @property
    def _design(self) -> Design:
        assert self._session.circuit
        return Design(self._session.circuit)

    @property
    def _sources(self) -> list[str]:
        assert self._session.circuit
        return sources_of(self._session.circuit, self._session.gate)

    @property
    def _source(self) -> str | None:
        return [*self._sources, None][self.place]

    def _edit(self, change: Callable[[Design], object], chosen: str | None = None) -> None:
        self._session.redesign(change, chosen or self.name)
