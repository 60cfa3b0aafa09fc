"""Lists of gates to choose from: every one of two inputs, and those that a circuit's neuron can be given."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from gate_tui.data.logic.named_gates import TWO_INPUT_GATES
from gate_tui.errors import ScenarioError
from gate_tui.i18n import to_translate, tr
from gate_tui.maths.notation import pretty
from gate_tui.session import edits
from gate_tui.session.session import Session
from gate_tui.text.lines import aligned
from gate_tui.tui.dialogs.base import Action, key
from gate_tui.tui.dialogs.chooser import Chooser, Item

_MEANINGS = {
    "AND": to_translate("1 when all its wires are 1"),
    "OR": to_translate("1 when any is 1"),
    "NAND": to_translate("0 when all are 1"),
    "NOR": to_translate("0 when any is 1"),
    "NOT": to_translate("the opposite of its one wire"),
    "MAJORITY": to_translate("1 when more than half are 1"),
    "IMPLIES": to_translate("0 only when just the last is 0"),
    "XOR": to_translate("1 when an odd number are 1"),
    "XNOR": to_translate("1 when an even number are 1"),
}


class _GateList(Chooser):
    DEFAULT_CLASSES = "over-the-run"
    BINDINGS: ClassVar[list[BindingType]] = [
        *Chooser.BINDINGS[:4],
        key("enter,space", "choose", to_translate("use it")),
        key("q,escape", "cancel", to_translate("cancel")),
    ]


class GatePicker(_GateList):
    makes_way = True

    def __init__(self, name: str, learn: Callable[[str], None], by_hand: Action, typed: Action) -> None:
        def item(label: str, meaning: str, action: Action) -> Item:
            return Item("", label, ((aligned(label, 12), "strong"), (meaning, "")), action)

        items = [
            *(item(gate, tr(meaning), partial(learn, gate)) for gate, meaning in _MEANINGS.items()),
            item(tr("another"), tr("type an expression"), typed),
            item(tr("none"), tr("set its weights by hand"), by_hand),
        ]
        super().__init__(tr("What should {name} learn?", name=pretty(name)), items)


class Gallery(_GateList):
    def __init__(self, session: Session) -> None:
        heading = f"{'':19}(0,0) (0,1) (1,0) (1,1)"
        items = [
            Item(
                heading,
                gate,
                ((f"{pretty(gate):18}", "strong"), ("".join(f"{bit:^6}" for bit in outputs), "")),
                partial(self._use, gate),
            )
            for outputs, gate in TWO_INPUT_GATES.items()
        ]
        super().__init__(tr("Every gate of two inputs"), items)
        self._session = session

    def _use(self, gate: str) -> None:
        session = self._session
        try:
            session.edit(edits.with_gallery_gate(session.scenario, gate, session.scene.output))
        except ScenarioError as error:
            session.tell(error.sentence, "wrong")
