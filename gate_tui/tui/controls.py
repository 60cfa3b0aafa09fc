"""What each key does."""

import time
from functools import partial

from rich.cells import cell_len
from textual.geometry import Size

from gate_tui.errors import ScenarioError
from gate_tui.scenario.lessons import lesson_of
from gate_tui.session.commands import MOVES, TOGGLES, step_number
from gate_tui.session.session import Session
from gate_tui.tui import layout
from gate_tui.tui.dialogs.base import Dialog, Prompt
from gate_tui.tui.dialogs.editor import Editor, probe_prompt
from gate_tui.tui.dialogs.help import Help
from gate_tui.tui.dialogs.picker import Picker
from gate_tui.tui.dialogs.practice import PracticeDialog
from gate_tui.tui.dialogs.saving import save_prompt, unless_unsaved
from gate_tui.tui.dialogs.settings import SettingsForm
from gate_tui.views.catalogue import CIRCUIT_VIEWS

_MOVES = {key: command.run for command in MOVES for key in command.keys}
_TOGGLES = {key: command.run for command in TOGGLES for key in command.keys}
_SCROLLS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
_SPEEDS = {"+": 1, "=": 1, "-": -1}
_RAGGED_EDGE = 6
_NAMES = {"enter": "space", "backspace": "left"}


class Controls:
    """The state of the screen that is not the run's: its size, the page, and the open dialog."""

    def __init__(self, session: Session, pick: bool) -> None:
        self.session = session
        self.terminal = Size(80, 24)
        self.dialog: Dialog | None = Picker(session, cancelled=self._quit) if pick else None
        self.quitting = False
        self._chosen: str | None = None  # None for the first page, which is whatever suits the size
        self._chosen_for = session.root.origin, False
        self._asking_to_quit: Dialog | None = None

    @property
    def size(self) -> Size:
        """What is left once a lesson's notes have their rows."""
        longest = max(map(cell_len, lesson_of(self.session.root).notes.values()), default=0)
        rows = -(-longest // max(1, self.terminal.width - _RAGGED_EDGE)) - 1
        return self.terminal.with_height(
            self.terminal.height - max(0, min(rows, self.terminal.height - layout.SMALLEST.height))
        )

    @property
    def pages(self) -> tuple[str, ...]:
        pages = layout.pages(
            self.size, self.session.scenario, self.session.circuit is not None, self.session.pin is not None
        )
        lesson = lesson_of(self.session.root)
        shown = [page for page in pages if page not in lesson.hidden] or list(pages[:1])
        return tuple(sorted(shown, key=lambda page: page != lesson.view))

    @property
    def page(self) -> str:
        is_current = self._chosen_for[0] is self.session.root.origin and self._chosen_for[1] == bool(
            self.session.circuit
        )
        return self._chosen if is_current and self._chosen and self._chosen in self.pages else self.pages[0]

    @property
    def next_page(self) -> str:
        return self._page_after(1)

    def press(self, key: str) -> None:
        self.session.notice, self.session.heard_at = None, time.monotonic()
        if key == "ctrl+c":
            self.dialog = (
                self._quit() if self.dialog and self.dialog is self._asking_to_quit else self._ask_to_quit()
            )
        elif dialog := self.dialog:
            dialog.error = ""
            try:
                self.dialog = dialog.press(key)
            except ScenarioError as error:
                dialog.error = str(error) if isinstance(dialog, Picker) else error.sentence
        elif not (self.page in CIRCUIT_VIEWS and self._act_on_circuit(key)):
            try:
                self._act(_NAMES.get(key, key))
            except ScenarioError as error:
                self.session.tell(str(error) if key == "N" else error.sentence, "wrong")

    def _act(self, key: str) -> None:
        session = self.session
        if key in _MOVES:
            if key not in ("e", "n", "f"):
                session.stop()
            _MOVES[key](session)
        elif key in _TOGGLES:
            self._turn_to(self.pages[0] if key in "12" else self.page)
            _TOGGLES[key](session)
            if key == "c" and session.pin:
                self._turn_to(layout.COMPARE)
        elif key in _SPEEDS:
            session.change_speed(_SPEEDS[key])
        elif key in _SCROLLS:
            session.scroll += _SCROLLS[key]
        elif key in ("tab", "shift+tab"):
            self._turn_to(self._page_after(1 if key == "tab" else -1))
        elif key == "a":
            others = [page for page in self.pages if page != layout.PROOF] or self.pages
            self._turn_to(others[0] if self.page == layout.PROOF else layout.PROOF)
        elif key == "p":
            session.toggle_play()
        elif dialog := self._dialog_for(key):
            session.stop()
            self.dialog = dialog

    def _act_on_circuit(self, key: str) -> bool:
        session = self.session
        if key in ("up", "down"):
            session.move_circuit_cursor(_SCROLLS[key])
        elif key in tuple("123456789"):
            session.toggle_input(int(key) - 1)
        elif key == "enter" and session.chosen_input is not None:
            session.toggle_input(session.chosen_input)
        elif key == "enter":
            self._turn_to(layout.OVERVIEW if layout.OVERVIEW in self.pages else "step")
            session.tell("This is the gate's own training. Press l to see the circuit again.")
        else:
            return False
        return True

    def _dialog_for(self, key: str) -> Dialog | None:
        session = self.session
        match key:
            case "g":
                return Prompt("Go to step:", lambda text: session.go_to(step_number(text)))
            case "s":
                return SettingsForm(session)
            case "o":
                return Picker(session)
            case "t" if session.circuit:
                session.tell(
                    f"A circuit is edited in its file{': press w to save one' * session.files.can_save}."
                )
            case "t":
                return Editor(session)
            case "l":
                self._turn_to(self.pages[0])
            case "i":
                self._turn_to("neuron")
                return probe_prompt(session)
            case "m":
                return PracticeDialog(session)
            case "N" if lesson_of(session.root).next:
                return unless_unsaved(
                    session, "go on", partial(session.load, session.files.open_next(session.root))
                )
            case "w":
                return save_prompt(session)
            case "?" | "h":
                return Help()
            case "q":
                return self._ask_to_quit()
        return None

    def _page_after(self, turns: int) -> str:
        return self.pages[(self.pages.index(self.page) + turns) % len(self.pages)]

    def _turn_to(self, page: str) -> None:
        if page != self.page:
            self.session.scroll = 0
        self._chosen = None if page == self.pages[0] else page
        self._chosen_for = self.session.root.origin, bool(self.session.circuit)

    def _ask_to_quit(self) -> Dialog | None:
        self.session.stop()
        self._asking_to_quit = unless_unsaved(self.session, "quit", self._quit)
        return self._asking_to_quit

    def _quit(self) -> Dialog | None:
        self.quitting = True
        return None
