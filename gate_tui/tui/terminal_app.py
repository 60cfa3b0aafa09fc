"""What the student's app and the teacher's share: their look, their dialogs, and keys that keep their order."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from msgspec.structs import replace
from textual import events
from textual.app import App
from textual.binding import Binding
from textual.css.stylesheet import Stylesheet
from textual.dom import DOMNode
from textual.driver import Driver
from textual.filter import LineFilter
from textual.message import Message
from textual.reactive import var
from textual.screen import Screen
from textual.widget import Widget

from gate_tui.errors import printable
from gate_tui.i18n import speak
from gate_tui.text.lines import Line
from gate_tui.text.theme import Background, Look
from gate_tui.tui.styling import CSS_VARIABLES, Fitting
from gate_tui.tui.wide_keys import as_typed

LONGEST_ENTRY = 100_000


@dataclass
class BackgroundFound(Message):
    """The terminal has said what its background is."""

    background: Background


class TerminalApp(App[None], inherit_bindings=False):
    CSS_PATH = Path(__file__).with_name("style.tcss")
    ENABLE_COMMAND_PALETTE = False  # its commands write files, and a seat may not
    ALLOW_SELECT = False

    rehearsed_stylesheet: ClassVar[Stylesheet | None] = None  # parsed once, for every fork to share

    look: var[Look] = var(Look(), init=False)
    badges: var[Line] = var((), init=False)  # at the end of every screen's key bar

    def __init__(self, look: Look, driver: type[Driver] | None = None) -> None:
        self._fitting = Fitting(look)
        super().__init__(driver_class=driver, ansi_color=True)
        self.stylesheet = self.rehearsed_stylesheet or self.stylesheet
        self.set_reactive(TerminalApp.look, look)
        self.animation_level = "none"
        self.is_backed_up: Callable[[], bool] = lambda: False  # the driver can tell
        self.shown_rows: Callable[[], list[list[tuple[str, str]]]] = list  # and this too
        self.resizes = 0
        self._typed: deque[events.Event] = deque()
        self._is_waiting = False

    # The look

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return CSS_VARIABLES

    def get_line_filters(self) -> Sequence[LineFilter]:
        return (self._fitting,)

    def watch_look(self, look: Look) -> None:
        self._fitting = Fitting(look)
        for widget in self.screen.walk_children(Widget, with_self=True):
            widget.refresh()

    def change_language(self, code: str) -> None:
        speak(code)
        self.mutate_reactive(TerminalApp.look)  # which has every widget drawn again

    def on_background_found(self, found: BackgroundFound) -> None:
        self.look = replace(self.look, background=self.look.background or found.background)

    def on_resize(self, event: events.Resize) -> None:
        self.resizes += 1
        self.screen.refresh()

    # Dialogs

    async def open_dialog(self, dialog: Screen[None]) -> None:
        """Returns once it can take keys."""
        await self.push_screen(dialog)
        if dialog.focused is None and dialog.focus_chain:
            dialog.set_focus(dialog.focus_chain[0])

    async def close_dialogs(self) -> None:
        while self.screen.is_modal:
            await self.pop_screen()

    # Keys

    def before_input(self) -> None:
        """Called before each key, paste or click takes effect."""

    def after_input(self) -> None:
        """Called once it has."""

    async def arrange_screens(self) -> None:
        """Called after that, and before the next key, to open or close any screen that the input called for."""

    async def click_on(self, binding: Binding, screen: Screen[Any]) -> None:
        """Does what the binding's key would."""
        if screen is self.screen:
            self.before_input()
            await self.run_action(binding.action, screen)
            self.after_input()
            await self.arrange_screens()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            if isinstance(event, events.Paste):
                event.text = printable(event.text[:LONGEST_ENTRY].strip())
            else:
                event = as_typed(event)
            self._typed.append(event)
            await self._deliver()
        else:
            await super().on_event(event)

    async def _deliver(self) -> None:
        """Holds each key until the one before has had its effect, so that keys typed ahead land where they should.

        A priority binding has had it at once. Any other key bubbles up from the focused widget, and so does the
        message that it leads to.
        """
        while self._typed and not self._is_waiting:
            event, path = self._typed.popleft(), (self.focused or self.screen).ancestors_with_self
            self.before_input()
            await super().on_event(event)
            self.after_input()
            await self.arrange_screens()
            if event.is_forwarded:
                self._is_waiting = True
                await self._follow([*path, *path])  # behind the key, and then behind its message

    async def _follow(self, path: list[DOMNode]) -> None:
        """Passes through each node's queue in turn, and then delivers the next key."""
        for index, node in enumerate(path):
            if node.call_later(self._follow, path[index + 1 :]):
                return
        self._is_waiting = False
        await self._deliver()
