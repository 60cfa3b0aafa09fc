"""The list of every gate of two inputs."""

from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from gate_tui.data.logic.named_gates import TWO_INPUT_GATES
from gate_tui.errors import ScenarioError
from gate_tui.i18n import to_translate, tr
from gate_tui.maths.notation import pretty
from gate_tui.session import edits
from gate_tui.session.session import Session
from gate_tui.tui.dialogs.base import key
from gate_tui.tui.dialogs.chooser import Chooser, Item


class Gallery(Chooser):
    DEFAULT_CLASSES = "over-the-run"
    BINDINGS: ClassVar[list[BindingType]] = [
        *Chooser.BINDINGS[:4],
        key("enter,space", "choose", to_translate("use it")),
        key("q,escape", "cancel", to_translate("cancel")),
    ]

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
