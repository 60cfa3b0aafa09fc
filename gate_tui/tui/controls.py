"""What each key does."""

from gate_tui.scenario.errors import ScenarioError
from gate_tui.session.commands import MOVES, TOGGLES, step_number
from gate_tui.session.session import Session
from gate_tui.tui.dialogs.base import Dialog, Prompt
from gate_tui.tui.dialogs.help import Help
from gate_tui.tui.dialogs.picker import Picker
from gate_tui.tui.dialogs.settings import SettingsForm

_MOVES = {key: command.run for command in MOVES for key in command.keys}
_TOGGLES = {key: command.run for command in TOGGLES for key in command.keys}
_SCROLLS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
_SPEEDS = {"+": 1, "=": 1, "-": -1}
_NAMES = {"enter": "space", "backspace": "left"}


class Controls:
    """The state of the screen that is not the run's: the page, and the open dialog."""

    def __init__(self, session: Session, pick: bool) -> None:
        self.session = session
        self.dialog: Dialog | None = Picker(session, at_start=True) if pick else None
        self.pages: tuple[str, ...] = ()
        self.page_number = 0
        self.quitting = False

    @property
    def page(self) -> str:
        return self.pages[self.page_number]

    def set_pages(self, pages: tuple[str, ...]) -> None:
        """Stays on a page that the user chose; the first page is whatever suits the size."""
        chosen = self.page if self.page_number else None
        self.pages, self.page_number = pages, pages.index(chosen) if chosen in pages else 0

    def press(self, key: str) -> None:
        self.session.notice = None
        if key == "ctrl+c":
            self.quitting = True
        elif dialog := self.dialog:
            dialog.error = ""
            try:
                self.dialog = dialog.press(key)
            except ScenarioError as error:
                dialog.error = str(error) if isinstance(dialog, Picker) else error.advice
            if isinstance(dialog, Picker) and self.dialog is None:
                self.quitting = dialog.at_start and not dialog.opened
        else:
            self._act(_NAMES.get(key, key))

    def _act(self, key: str) -> None:
        session = self.session
        if key in _MOVES:
            if key not in ("e", "n", "f"):
                session.stop()
            _MOVES[key](session)
        elif key in _TOGGLES:
            _TOGGLES[key](session)
        elif key in _SPEEDS:
            session.change_speed(_SPEEDS[key])
        elif key in _SCROLLS:
            session.scroll += _SCROLLS[key]
        elif key in ("tab", "shift+tab"):
            self.page_number = (self.page_number + (1 if key == "tab" else -1)) % len(self.pages)
            session.scroll = 0
        elif key == "p":
            session.toggle_play()
        elif key == "q":
            self.quitting = True
        elif dialog := self._dialog_for(key):
            session.stop()
            self.dialog = dialog

    def _dialog_for(self, key: str) -> Dialog | None:
        match key:
            case "g":
                return Prompt("Go to step:", lambda text: self.session.go_to(step_number(text)))
            case "s":
                return SettingsForm(self.session)
            case "o":
                return Picker(self.session)
            case "?" | "h":
                return Help()
        return None
