"""What every dialog shares: its keys, its note, and what happens when it is answered."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from textual import getters
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen

from gate_tui.errors import ScenarioError
from gate_tui.text.lines import Box, grounded, plain, spread
from gate_tui.tui.overlays import keep_overlays_whole
from gate_tui.tui.terminal_app import TerminalApp
from gate_tui.tui.widgets import KeyBar, Lines, Words

# It may return a further dialog, or raise ScenarioError.
Action: TypeAlias = Callable[[], "Dialog | None"]


def key(keys: str, action: str, label: str = "", shown_as: str | None = None) -> Binding:
    """Returns a binding that takes effect before the next key does. With a label, the key bar shows it."""
    return Binding(keys, action, label, key_display=shown_as or keys.split(",")[0], priority=True)


def shown_keys(bindings: Sequence[BindingType]) -> list[Binding]:
    return [each for each in bindings if isinstance(each, Binding) and each.description]


class Dialog(ModalScreen[None], inherit_bindings=False):
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (78, "wide")]  # noqa: RUF012

    app = getters.app(TerminalApp)
    makes_way = False  # it closes before a further dialog opens, which otherwise comes back to it

    def __init__(self) -> None:
        super().__init__()
        keep_overlays_whole(self)

    @property
    def hints(self) -> list[Binding]:
        """Its keys for the key bar. The last is always shown."""
        return shown_keys(self.BINDINGS)

    def key_bar(self) -> KeyBar:
        return KeyBar(lambda: (self.hints[:-1], self.hints[-1:]))

    def heading(self, text: str, corner: str = "") -> Lines:
        """Returns a bar for the top of a dialog that fills the screen."""
        title, end = plain(f" {text}", "title"), plain(f" {corner} " if corner else "")
        return Lines(
            lambda width, _, look: Box((), [grounded(spread(title, end, width, look), "bar")]),
            classes="heading",
        )

    def note(self, text: str, role: str = "") -> None:
        self.query_one(".note", Words).say(text, role)

    def complain(self, error: ScenarioError) -> None:
        self.note(error.sentence, "wrong")

    async def attempt(self, action: Action) -> None:
        """Closes every dialog once the action is done. If it is refused, this one stays and says why."""
        try:
            following = action()
        except ScenarioError as error:
            self.complain(error)
            return
        if following is None or self.makes_way:
            await self.app.close_dialogs()
        if following:
            await self.app.open_dialog(following)

    async def action_cancel(self) -> None:
        await self.app.pop_screen()
