"""Changing the rate, the conventions or the weights."""

from functools import partial

from gate_tui.errors import ScenarioError
from gate_tui.i18n import tr
from gate_tui.maths.statement import say
from gate_tui.scenario.changes import needs_a_restart, restarted
from gate_tui.session.edits import EDIT
from gate_tui.session.form import FORM, FORMS, Field, edits_of, fields_of
from gate_tui.session.session import Session
from gate_tui.text.lines import Box, Line, plain, width_of
from gate_tui.text.tables import position_in, window
from gate_tui.text.theme import Look
from gate_tui.tui.bars import banner_lines
from gate_tui.tui.dialogs.base import Dialog, Entry, Question

_LABEL_WIDTH = 18
_OF_ONE_GATE = ("weights", "bias", "threshold", FORM, "standardize", "model", "validation", "pca")


class SettingsForm(Dialog):
    hints = (("↑ ↓", "choose"), ("← →", "or type to change"), ("enter", "apply"), ("q", "cancel"))

    def __init__(self, session: Session) -> None:
        self._session = session
        locked = session.lesson.locked
        self._fields = [
            field
            for field in fields_of(session.moment)
            if not (session.circuit and field.key in _OF_ONE_GATE)
            and ("bias" if field.key == FORM else field.key) not in locked
        ]
        self._typed = {field.key: field.value for field in fields_of(session.moment)}
        if not self._fields:
            raise ScenarioError(
                EDIT, tr("this lesson locks the settings"), tr("Open another scenario to change them.")
            )
        self._retyped: set[str] = set()
        self._select(0)

    def press(self, key: str) -> Dialog | None:
        field = self._fields[self._index]
        if key in ("escape", "q"):
            return None
        if key == "enter":
            return self._submit()
        if key in ("up", "down", "tab", "shift+tab"):
            self._select(self._index + (1 if key in ("down", "tab") else -1))
        elif not field.options:
            self._entry.press(key)
            self._retyped |= {field.key} if len(key) == 1 else set()
            self._typed[field.key] = self._entry.text
        elif key in ("left", "right", "space"):
            index = field.options.index(self._typed[field.key]) + (-1 if key == "left" else 1)
            self._typed[field.key] = field.options[index % len(field.options)]
        return self

    def paste(self, text: str) -> None:
        field = self._fields[self._index]
        if not field.options:
            self._entry.insert(text.strip())
            self._typed[field.key] = self._entry.text

    def box(self, width: int, height: int, look: Look) -> Box:
        shown = window(len(self._fields), height, self._index)
        lines = []
        for index in shown:
            field, chosen = self._fields[index], index == self._index
            mark = "*" if self._typed[field.key] != field.value else ""
            label = (
                (" ► " if chosen else "   ", "key"),
                (f"{self._label(field) + mark:<{_LABEL_WIDTH - 3}}", ""),
            )
            lines.append((*label, *self._value(field, chosen, width - _LABEL_WIDTH, look)))
        title = plain(tr("Settings at step {n:,}", n=self._session.moment.number), "title")
        return Box(title, lines, position_in(shown, len(self._fields), tr("settings")))

    def banner(self, width: int, rows: int, look: Look) -> list[Line]:
        if self.error:
            return super().banner(width, rows, look)
        return banner_lines([say(self._fields[self._index].help)], width, rows, look)

    def _label(self, field: Field) -> str:
        chosen = (key for key, text in FORMS.items() if text == self._typed.get(FORM))
        return next(chosen) if field.key in FORMS else field.key

    def _value(self, field: Field, chosen: bool, width: int, look: Look) -> Line:
        value = self._typed[field.key]
        if not field.options:
            return ((" ", ""), *(self._entry.line(width - 1, look) if chosen else plain(value, "strong")))
        current = (f"({value})", "selected" if chosen else "strong")
        line = tuple(
            span
            for o in field.options
            for span in (current if o == value else (f" {o} ", "quiet"), (" ", ""))
        )
        return line if width_of(line) <= width else (current,)

    def _select(self, index: int) -> None:
        self._index = index % len(self._fields)
        self._entry = Entry(self._typed[self._fields[self._index].key])

    def _submit(self) -> Dialog | None:
        moment = self._session.moment
        edits = edits_of(moment, self._typed, self._retyped, restarting=False)
        if not edits:
            return None
        if edits.keys() == {"notation"} and not self._session.circuit:
            return self._apply(restarting=False)
        if not moment.number and not self._session.circuit:
            return self._apply(restarting=True)
        restarted(
            self._session.root, moment.number, edits_of(moment, self._typed, self._retyped, restarting=True)
        )
        go_on, restart = partial(self._apply, restarting=False), partial(self._apply, restarting=True)
        if self._session.circuit:
            return Question(
                tr("Every gate of the circuit starts again. Restart?"), {("enter", "restart"): restart}, self
            )
        if fixed := sorted(
            (key for key in edits if needs_a_restart(self._session.root, key)), key=lambda key: key != "model"
        ):
            return Question(
                tr("{key} is fixed for a run. Restart?", key=fixed[0]), {("enter", "restart"): restart}, self
            )
        answers = {("enter", "go on"): go_on, ("r", "restart"): restart}
        return Question(
            tr("Go on from step {n:,} with these settings, or restart with them?", n=moment.number),
            answers,
            self,
        )

    def _apply(self, restarting: bool) -> Dialog | None:
        edits = edits_of(self._session.moment, self._typed, self._retyped, restarting)
        (self._session.restart if restarting else self._session.change)(edits)
        return None
