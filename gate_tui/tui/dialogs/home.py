"""The home screen: the course, then the scenarios by topic, with a preview of the chosen one."""

from functools import lru_cache, partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Static

from gate_tui.errors import ScenarioError, printable
from gate_tui.i18n import to_translate, tr
from gate_tui.maths.notation import pretty
from gate_tui.session.files import Files
from gate_tui.session.session import Session
from gate_tui.text.lines import Box, plain
from gate_tui.text.theme import Look
from gate_tui.training.scenario import Scenario
from gate_tui.tui.dialogs.base import Action, Dialog, key
from gate_tui.tui.dialogs.chooser import Chooser, Item
from gate_tui.tui.dialogs.saving import Leaving, unless_unsaved
from gate_tui.tui.widgets import Panel
from gate_tui.views.preview import preview

_TITLE_WIDTH = 24


class Home(Chooser):
    def __init__(self, session: Session, quit: Action, *, is_first: bool = False) -> None:
        """The first screen has no run to go back to."""
        self._session, self._is_first = session, is_first
        self._offered = {name: session.files.about(name) for name in session.files.offered()}
        items = [
            Item(
                tr(about.topic),
                name,
                (
                    (f"{pretty(about.title):<{_TITLE_WIDTH - 1}} " if about.title else "", ""),
                    (printable(name), "quiet" if about.title else ""),
                ),
                partial(self._open, name),
                about.description,
            )
            for name, about in self._offered.items()
        ]
        if not is_first:
            items.append(Item(tr("Leave"), "back", plain(tr("Back to the run")), lambda: None))
        items.append(Item(tr("Leave"), "quit", plain(tr("Quit")), quit))
        placeholder = (
            tr("Type to search, or type a file's path") if session.files.can_save else tr("Type to search")
        )
        super().__init__(tr("Choose a scenario"), items, placeholder)
        self._preview = Panel(self._draw_preview)

    @property
    def hints(self) -> list[Binding]:
        choose, _, back = super().hints
        leave = key("ctrl+c", "app.interrupt", to_translate("quit"))
        return [
            choose,
            key("enter", "choose", to_translate("open")),
            *([] if self._is_first else [back]),
            leave,
        ]

    def compose(self) -> ComposeResult:
        yield self.heading(tr("gate-tui: watch a neuron learn. New here? Press enter."))
        with Horizontal(classes="beside"):
            yield self.listing()
            yield self._preview
        yield Static(classes="note")
        yield self.key_bar()

    def matches(self, typed: str) -> list[Item]:
        """What is typed may be a path, which comes first if it looks like one."""
        found = super().matches(typed)
        if not typed or typed in self._offered or not self._session.files.can_save:
            return found
        path = Item(
            "",
            "",
            plain(tr("Open the file {path}", path=printable(typed)), "note"),
            partial(self._open, typed),
        )
        return [path, *found] if set(typed) & set("./\\") else found or [path]

    def on_option_list_option_highlighted(self) -> None:
        about = self._offered.get(self.chosen.name) if self.chosen else None
        self.note(about.description if about else "")
        self._preview.redraw()

    def complain(self, error: ScenarioError) -> None:
        self.note(printable(str(error)), "wrong")

    async def action_cancel(self) -> None:
        if self.entry.value:
            self.entry.value = ""
        elif not self._is_first:
            await super().action_cancel()

    def _open(self, name: str) -> Dialog | None:
        session = self._session
        return unless_unsaved(session, Leaving.OPEN, partial(session.load, session.files.open(name)))

    def _draw_preview(self, width: int, height: int, look: Look) -> Box:
        name = self.chosen.name if self.chosen else ""
        if name not in self._offered or not self._offered[name].is_small:
            return Box(plain(tr("Preview"), "title"), [])
        return preview(_opened(self._session.files, name), width, height, look)


@lru_cache(maxsize=4)
def _opened(files: Files, name: str) -> Scenario:
    return files.open(name)
