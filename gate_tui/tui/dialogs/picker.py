"""Choosing a scenario to open."""

from collections.abc import Callable
from functools import partial

from gate_tui.errors import printable
from gate_tui.i18n import tr
from gate_tui.maths.statement import say
from gate_tui.session.session import Session
from gate_tui.text.lines import Box, Line, padded, plain, text_of
from gate_tui.text.tables import position_in, window
from gate_tui.text.theme import Look
from gate_tui.tui.bars import banner_lines
from gate_tui.tui.dialogs.base import Dialog, Entry
from gate_tui.tui.dialogs.saving import Leaving, unless_unsaved

_NAME_WIDTH = 23


class Picker(Dialog):
    def __init__(self, session: Session, *, cancelled: Callable[[], Dialog | None] | None = None) -> None:
        self._session = session
        self._offered = session.files.offered()
        self._entry = Entry()
        self._index = 0
        self._cancelled = cancelled
        self.is_first_screen = cancelled is not None
        self.hints = (("↑ ↓", "choose"), ("enter", "open"), ("q", "quit" if cancelled else "cancel"))

    def press(self, key: str) -> Dialog | None:
        matches = self._matches()
        if key == "escape" or (key == "q" and not self._entry.text):
            return self._cancelled() if self._cancelled else None
        if key == "enter":
            scenario = self._session.files.open(matches[self._index] if matches else self._entry.text.strip())
            return unless_unsaved(self._session, Leaving.OPEN, partial(self._session.load, scenario))
        if key in ("up", "down", "tab"):
            self._index = (self._index + (-1 if key == "up" else 1)) % max(1, len(matches))
        elif key != "space" or self._entry.text:
            self._entry.press(key)
            self._index = 0
        return self

    def paste(self, text: str) -> None:
        self._entry.insert(text.strip())
        self._index = 0

    def box(self, width: int, height: int, look: Look) -> Box:
        matches = self._matches()
        shown = window(len(matches), height - 2, self._index)
        lines: list[Line] = [
            (
                (" Type a name or a path: " if self._session.files.can_save else " Type a name: ", ""),
                *self._entry.line(width - 24, look),
            ),
            (),
        ]
        for index in shown:
            chosen = index == self._index
            name = text_of(padded(plain(printable(matches[index])), _NAME_WIDTH, look))
            line = (
                (" ► " if chosen else "   ", "key"),
                (name, "strong"),
                (self._about(matches[index])[0], ""),
            )
            lines.append(plain(text_of(padded(line, width, look)), "selected") if chosen else line)
        if not matches:
            lines.append(
                plain(
                    "   Enter opens the file at that path."
                    if self._session.files.can_save
                    else "   No such scenario.",
                    "quiet",
                )
            )
        return Box(
            plain(tr("Open a scenario"), "title"), lines, position_in(shown, len(matches), tr("scenarios"))
        )

    def banner(self, width: int, rows: int, look: Look) -> list[Line]:
        matches = self._matches()
        if self.error or not matches:
            return super().banner(width, rows, look)
        return banner_lines([say(self._about(matches[self._index])[1])], width, rows, look)

    def _about(self, name: str) -> tuple[str, str]:
        return self._session.files.about(name)

    def _matches(self) -> list[str]:
        typed = self._entry.text.strip().lower()
        found = [name for name in self._offered if typed in name.lower()]
        return sorted(found, key=lambda name: (name.lower() != typed, not name.lower().startswith(typed)))
