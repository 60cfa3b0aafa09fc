"""The app's side of each command, and which page and dialog are open."""

from functools import partial

from rich.cells import cell_len
from textual.geometry import Size

from gate_tui.errors import ScenarioError
from gate_tui.i18n import tr
from gate_tui.session.commands import BY_KEY, Command, step_number
from gate_tui.session.session import Session
from gate_tui.tui import layout
from gate_tui.tui.dialogs.base import Dialog, Prompt
from gate_tui.tui.dialogs.editor import Editor, probe_prompt
from gate_tui.tui.dialogs.help import Help
from gate_tui.tui.dialogs.picker import Picker
from gate_tui.tui.dialogs.practice import PracticeDialog
from gate_tui.tui.dialogs.saving import Leaving, save_prompt, unless_unsaved
from gate_tui.tui.dialogs.settings import SettingsForm
from gate_tui.views.catalogue import CIRCUIT_VIEWS

_SCROLLS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
_RAGGED_EDGE = 6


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
        """The size that is left once a lesson's notes have their rows."""
        longest = max(map(cell_len, self.session.lesson.notes.values()), default=0)
        rows = -(-longest // max(1, self.terminal.width - _RAGGED_EDGE)) - 1
        return self.terminal.with_height(
            self.terminal.height - max(0, min(rows, self.terminal.height - layout.SMALLEST.height))
        )

    @property
    def pages(self) -> tuple[str, ...]:
        pages = layout.pages(
            self.size, self.session.scenario, self.session.circuit is not None, self.session.pin is not None
        )
        lesson = self.session.lesson
        shown = [page for page in pages if page not in lesson.hidden] or list(pages[:1])
        return tuple(sorted(shown, key=lambda page: page != lesson.view))

    @property
    def page(self) -> str:
        origin, is_circuit = self._chosen_for
        is_current = origin is self.session.root.origin and is_circuit == bool(self.session.circuit)
        return self._chosen if is_current and self._chosen and self._chosen in self.pages else self.pages[0]

    @property
    def next_page(self) -> str:
        return self._page_after(1)

    def press(self, key: str) -> None:
        self.session.hear_key()
        if key == "ctrl+c":
            self.dialog = (
                self._quit() if self.dialog and self.dialog is self._asking_to_quit else self.action_quit(key)
            )
        elif dialog := self.dialog:
            dialog.error = ""
            try:
                self.dialog = dialog.press(key)
            except ScenarioError as error:
                dialog.error = str(error) if isinstance(dialog, Picker) else error.sentence
        elif not (self.page in CIRCUIT_VIEWS and self._act_on_circuit(key)) and key in BY_KEY:
            try:
                self._obey(BY_KEY[key], key)
            except ScenarioError as error:
                self.session.tell(str(error) if BY_KEY[key].word == "lesson" else error.sentence, "wrong")

    def _obey(self, command: Command, key: str) -> None:
        if command.stops:
            self.session.stop()
        if command.run:
            command.run(self.session)
        if (action := getattr(self, f"action_{command.word}", None)) and (dialog := action(key)):
            self.session.stop()
            self.dialog = dialog

    # Each action takes the key that was pressed, and may return a dialog to open.

    def action_go(self, key: str) -> Dialog:
        return Prompt(tr("Go to step:"), lambda text: self.session.go_to(step_number(text)))

    def action_play(self, key: str) -> None:
        self.session.toggle_play()

    def action_speed(self, key: str) -> None:
        self.session.change_speed(-1 if key == "-" else 1)

    def action_pin(self, key: str) -> None:
        if self.session.pin:
            self._turn_to(layout.COMPARE)

    def action_home(self, key: str) -> None:
        self._turn_to(self.pages[0])

    action_products = action_wire = action_home

    def action_page(self, key: str) -> None:
        self._turn_to(self._page_after(1 if key == "tab" else -1))

    def action_scroll(self, key: str) -> None:
        self.session.scroll += _SCROLLS[key]

    def action_edit(self, key: str) -> Dialog | None:
        if not self.session.circuit:
            return Editor(self.session)
        if self.session.files.can_save:
            self.session.tell(tr("A circuit is edited in its file: press w to save one."))
        else:
            self.session.tell(tr("A circuit is edited in its file."))
        return None

    def action_proof(self, key: str) -> None:
        others = [page for page in self.pages if page != layout.PROOF] or self.pages
        self._turn_to(others[0] if self.page == layout.PROOF else layout.PROOF)

    def action_probe(self, key: str) -> Dialog:
        self._turn_to("neuron")
        return probe_prompt(self.session)

    def action_practice(self, key: str) -> Dialog:
        return PracticeDialog(self.session)

    def action_lesson(self, key: str) -> Dialog | None:
        session = self.session
        if not session.lesson.next:
            return None
        return unless_unsaved(
            session, Leaving.GO_ON, partial(session.load, session.files.open_next(session.root))
        )

    def action_save(self, key: str) -> Dialog:
        return save_prompt(self.session)

    def action_set(self, key: str) -> Dialog:
        return SettingsForm(self.session)

    def action_open(self, key: str) -> Dialog:
        return Picker(self.session)

    def action_help(self, key: str) -> Dialog:
        return Help()

    def action_quit(self, key: str) -> Dialog | None:
        self.session.stop()
        self._asking_to_quit = unless_unsaved(self.session, Leaving.QUIT, self._quit)
        return self._asking_to_quit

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
            session.tell(tr("This is the gate's own training. Press l to see the circuit again."))
        else:
            return False
        return True

    def _page_after(self, turns: int) -> str:
        return self.pages[(self.pages.index(self.page) + turns) % len(self.pages)]

    def _turn_to(self, page: str) -> None:
        if page != self.page:
            self.session.scroll = 0
        self._chosen = None if page == self.pages[0] else page
        self._chosen_for = self.session.root.origin, bool(self.session.circuit)

    def _quit(self) -> Dialog | None:
        self.quitting = True
        return None
