"""The form for the rate, the weights and the conventions, beside the plot that they give."""

from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.message import Message

from gate_tui.errors import ScenarioError
from gate_tui.i18n import to_translate, tr
from gate_tui.maths.statement import joined
from gate_tui.parsing.node import Settings
from gate_tui.scenario.changes import needs_a_restart, restarted
from gate_tui.scenario.settings import SETTINGS
from gate_tui.session.edits import EDIT
from gate_tui.session.form import FORM, FORMS, Field, choice_label, edits_of, fields_of, offered_fields
from gate_tui.session.session import Session
from gate_tui.text.lines import Box, plain
from gate_tui.text.palette import SELECTED
from gate_tui.text.theme import Look
from gate_tui.tui.dialogs.base import Dialog, key
from gate_tui.tui.dialogs.prompts import Choice, Question
from gate_tui.tui.task_bar import task_box, task_height
from gate_tui.tui.widgets import Entry, Lines, Panel, Words
from gate_tui.views.catalogue import view_named

_MOST_LIVE_CELLS = 20_000  # a larger table takes too long to prepare on every key


class Options(Lines, can_focus=True):
    """One of a few values, which the arrows or a click change."""

    BINDINGS: ClassVar[list[BindingType]] = [("right,space", "turn(1)"), ("left", "turn(-1)")]

    class Changed(Message):
        pass

    def __init__(self, field: Field) -> None:
        super().__init__(self._draw_value)
        self._field, self.value = field, field.value

    def action_turn(self, by: int) -> None:
        options = self._field.options
        self.value = options[(options.index(self.value) + by) % len(options)]
        self.redraw()
        self.post_message(self.Changed())

    def watch_has_focus(self, has_focus: bool) -> None:
        self.redraw()

    def on_click(self) -> None:
        self.action_turn(1)

    def _draw_value(self, width: int, height: int, look: Look) -> Box:
        text = choice_label(self._field.key, self.value)
        return Box((), [((text, SELECTED), (" ◄►", "key")) if self.has_focus else plain(text, "weight")])


class SettingsForm(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("down,tab", "app.focus_next", to_translate("choose"), "↓ ↑"),
        key("up,shift+tab", "app.focus_previous"),
        key("enter", "apply", to_translate("apply")),
        key("q,escape", "cancel", to_translate("cancel")),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._scene, self._fields = session, session.scene, offered_fields(session)
        if not self._fields:
            raise ScenarioError(
                EDIT, tr("this lesson locks the settings"), tr("Open another scenario to change them.")
            )
        self._inputs = {
            field.key: Options(field) if field.options else Entry(field.value, passes="q")
            for field in self._fields
        }
        self._labels = {field.key: Lines(partial(self._draw_label, field)) for field in self._fields}
        self._plot = Panel(lambda *room: view_named("boundary", self._scene.scenario)(self._scene, *room))
        self._previewed: dict[str, str] = self._typed

    @property
    def _typed(self) -> dict[str, str]:
        unchanged = {field.key: field.value for field in fields_of(self._session.moment)}
        return unchanged | {name: widget.value for name, widget in self._inputs.items()}

    @property
    def hints(self) -> list[Binding]:
        choose, *rest = super().hints
        change = [key("right", "turn(1)", to_translate("change"), "→ ←")]
        return [choose, *(change if any(field.options for field in self._fields) else []), *rest]

    def action_turn(self, by: int) -> None:
        if isinstance(self.focused, Options):
            self.focused.action_turn(by)

    def compose(self) -> ComposeResult:
        yield self.heading(tr("Settings at step {n:,}", n=self._session.moment.number))
        if task := self._session.task:
            bar = Lines(partial(task_box, task))
            bar.styles.height = task_height(task, self.app.size.width, self.app.look)
            yield bar
        with Horizontal(classes="beside"):
            with VerticalScroll(classes="frame fields", can_focus=False):
                for name, widget in self._inputs.items():
                    yield self._labels[name]
                    yield widget
            yield self._plot
        yield Words(classes="note")
        yield self.key_bar()

    def on_descendant_focus(self) -> None:
        for field in self._fields:
            self._labels[field.key].redraw()
            if self._inputs[field.key] is self.focused:
                in_file = "" if field.key == FORM else tr("In a file: {key}.", key=field.key)
                self.note(joined([field.help, in_file]))

    def on_input_changed(self) -> None:
        """Shows the plot that the form would give. A value that is only half typed leaves it as it was."""
        typed, session = self._typed, self._session
        if typed == self._previewed:
            return
        self._previewed = typed
        self.on_descendant_focus()
        if session.scenario.inputs.size <= _MOST_LIVE_CELLS:
            with suppress(ScenarioError):
                edits = self._edits(restarting=not session.moment.number)
                self._scene = session.preview(edits) if edits else session.scene
                self._plot.redraw()

    on_options_changed = on_input_changed

    def on_lines_pointed(self, event: Lines.Pointed) -> None:
        for name, label in self._labels.items():
            if label is event.source:
                self.set_focus(self._inputs[name])

    async def action_apply(self) -> None:
        await self.attempt(self._submit)

    def _draw_label(self, field: Field, width: int, height: int, look: Look) -> Box:
        widget, form = self._inputs[field.key], self._inputs.get(FORM)
        label = tr(SETTINGS[form.value].label) if form and field.key in FORMS else field.label
        is_chosen, mark = widget is self.focused, "*" if widget.value != field.value else ""
        return Box((), [(("►" if is_chosen else " ", "key"), (label + mark, "strong" if is_chosen else ""))])

    def _edits(self, *, restarting: bool) -> Settings:
        retyped = {
            name for name, widget in self._inputs.items() if isinstance(widget, Entry) and widget.was_typed_in
        }
        return edits_of(self._session.moment, self._typed, retyped, restarting)

    def _submit(self) -> Dialog | None:
        session, number, edits = self._session, self._session.moment.number, self._edits(restarting=False)
        go_on = Choice("enter", to_translate("go on"), partial(session.change, edits))
        restart = Choice(
            "enter", to_translate("restart"), partial(session.restart, self._edits(restarting=True))
        )
        if not edits:
            return None
        if edits.keys() == {"notation"} and not session.circuit:
            session.change(edits)
            return None
        if not number and not session.circuit:
            session.restart(self._edits(restarting=True))
            return None
        restarted(
            session.root, number, self._edits(restarting=True)
        )  # a bad value is refused before any question
        fixed = sorted(
            (name for name in edits if needs_a_restart(session.root, name)), key=lambda name: name != "model"
        )
        if session.lesson.goal and not session.circuit:  # a task has said what to press, and u undoes it
            session.restart(self._edits(restarting=True)) if fixed else session.change(edits)
            return None
        if session.circuit:
            return Question(tr("Every gate of the circuit starts again. Restart?"), restart)
        if fixed:
            return Question(
                tr("{key} is fixed for a run. Restart?", key=tr(SETTINGS[fixed[0]].label or fixed[0])),
                restart,
            )
        return Question(
            tr("Go on from step {n:,} with these settings, or restart with them?", n=number),
            go_on,
            restart._replace(key="r"),
        )
