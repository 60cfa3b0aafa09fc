"""The main screen: a page of panels between the bars. Every widget watches its snapshot."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from msgspec.structs import replace
from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Offset
from textual.reactive import var
from textual.screen import Screen
from textual.widget import Widget

from gate_tui.i18n import tr
from gate_tui.maths.statement import Statement
from gate_tui.session.commands import COMMANDS
from gate_tui.session.session import Snapshot
from gate_tui.text.lines import Box, Line, first_that_fits, plain, width_of
from gate_tui.text.theme import Look
from gate_tui.tui.bars import key_hints, status
from gate_tui.tui.bindings import bindings
from gate_tui.tui.controls import Controls
from gate_tui.tui.dialogs.base import Dialog
from gate_tui.tui.dialogs.command_list import CommandList
from gate_tui.tui.dialogs.help import Help
from gate_tui.tui.message_box import fitted_to_a_task, message_box, words_alone
from gate_tui.tui.messages import messages
from gate_tui.tui.overlays import OVERLAY, keep_overlays_whole
from gate_tui.tui.pages import SOURCES, TOOLS, Page, style_classes
from gate_tui.tui.pointer import Pointer
from gate_tui.tui.task_bar import card_box, card_height, task_box
from gate_tui.tui.terminal_app import TerminalApp
from gate_tui.tui.widgets import Entry, Gesture, KeyBar, Lines, Panel
from gate_tui.views.catalogue import view_named
from gate_tui.views.practice import BLANK

_MESSAGE_ROWS = 2
_TYPING_PASSES = "q?:hN!UAC"


class Arrangement(NamedTuple):
    stacks: tuple[tuple[str, ...], ...]
    classes: str  # for the stylesheet
    message_rows: int
    task_rows: int = 0


class Stack(Widget):
    """A column of panels, or a row of them; or the page that holds those."""


class ViewPanel(Panel):
    """Shows one view of the run."""

    def __init__(self, view: str, run: "RunScreen") -> None:
        super().__init__(self._view, classes=view.replace(" ", "-"), watches="snapshot")
        self.view, self._run, self._controls = view, run, run.controls
        self._showing: tuple[object, ...] = ()

    def _view(self, width: int, height: int, look: Look) -> Box:
        scene, editor = self._run.snapshot.scene, self._controls.editor
        showing = scene.moment, scene.stage, scene.row, scene.wiring and scene.wiring.cursor
        if showing != self._showing:
            self._showing, self.scrolled_by = showing, 0
        owner = {TOOLS: editor, SOURCES: self._controls.builder}.get(self.view)
        view = owner.view if owner else view_named(self.view, scene.scenario)
        return view(
            replace(scene, scroll=self.scrolled_by) if self.scrolled_by else scene, width, height, look
        )


class PracticePanel(ViewPanel):
    """Keeps the screen's entry over its blank."""

    def laid_out(self, width: int, height: int, look: Look) -> Sequence[Line]:
        lines = super().laid_out(width, height, look)
        self.call_later(self._place_entry)
        return lines

    def _place_entry(self) -> None:
        entry = self.screen.query_one(Entry)
        for row, line in enumerate(self.lines):
            for index, (text, role) in enumerate(line):
                if role == BLANK:
                    entry.offset = self.region.offset + Offset(width_of(line[:index]), row)
                    entry.styles.width, entry.display = len(text), True
                    return


class RunScreen(Screen[None], inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [*bindings()]
    AUTO_FOCUS = ""

    app = getters.app(TerminalApp)
    snapshot: var[Snapshot] = var(None, always_update=True, init=False)  # type: ignore[arg-type]

    def __init__(self, controls: Controls) -> None:
        super().__init__()
        keep_overlays_whole(self)
        self.set_reactive(RunScreen.snapshot, controls.snapshot())
        self.controls, self._session, self.pointer = controls, controls.session, Pointer(controls)
        self._arrangement: Arrangement | None = None
        self._page = Stack(id="page")
        self._messages = Lines(self._message_box, id="messages", watches="snapshot")
        self._task_bar = Lines(
            lambda *room: task_box(self._session.task, *room), id="task", watches="snapshot"
        )
        self._card = Panel(
            lambda *room: card_box(self.snapshot, *room), id="card", classes=OVERLAY, watches="snapshot"
        )
        self._entry = Entry(passes=_TYPING_PASSES, placeholder="_" * 80, id="answer")

    def compose(self) -> ComposeResult:
        yield Lines(lambda width, _, look: self.status_box(width, look), id="status", watches="snapshot")
        yield self._task_bar
        yield self._page
        yield self._messages
        yield from self.bottom_bars()
        yield self._entry
        yield self._card

    def status_box(self, width: int, look: Look) -> Box:
        return status(self.snapshot, self.controls.navigation, width, look)

    @property
    def bottom_rows(self) -> int:
        return 1

    def bottom_bars(self) -> ComposeResult:
        yield KeyBar(self.hints, watches="snapshot")

    def hints(self) -> tuple[list[Binding], list[Binding]]:
        return key_hints(self.snapshot, self.controls)

    async def show(self, snapshot: Snapshot) -> None:
        """Publishes a snapshot, on the panels that suit it."""
        snapshot = replace(snapshot, scene=self.pointer.dressed(snapshot.scene))
        self._place_card(snapshot)
        if (arrangement := self._wanted()) == self._arrangement:
            self.snapshot = snapshot
            return
        self._arrangement = arrangement
        with self.app.batch_update():
            await self._page.remove_children()
            self.snapshot = snapshot
            self._page.set_classes(arrangement.classes)
            self._messages.styles.height = arrangement.message_rows
            self._task_bar.styles.height = arrangement.task_rows
            self.set_class(not arrangement.stacks, "too-small")
            await self._page.mount_all(
                Stack(*map(self._panel, stack), classes=f"stack stack-{number}")
                for number, stack in enumerate(arrangement.stacks, 1)
            )

    def sync_entry(self) -> None:
        """Gives the entry the keys while practice is waiting for an answer."""
        practice = self._session.practice
        is_asking = practice is not None and not practice.is_step_done
        if is_asking != (self.focused is self._entry):
            self._entry.value = ""
            self._entry.display &= is_asking
            self.set_focus(self._entry if is_asking else None, scroll_visible=False)
        if self.app.focused is None:
            self.app.cursor_position = Offset(0, 0)  # which the driver need not send

    def _place_card(self, snapshot: Snapshot) -> None:
        """Lays a lesson's introduction over the bottom of the page, until the first key."""
        task, (width, height) = self._session.task, self.app.size
        self._card.display = bool(task and task.is_introducing) and not self.controls.navigation.is_too_small
        if task and self._card.display:
            room = height - self.controls.navigation.task_rows - 1 - self.bottom_rows
            self._card.styles.height = rows = min(room, card_height(snapshot, width, self.app.look))
            self._card.offset = Offset(0, height - rows - self.bottom_rows)

    def _panel(self, view: str) -> ViewPanel:
        return (PracticePanel if view == "practice" else ViewPanel)(view, self)

    def _wanted(self) -> Arrangement:
        navigation, editor = self.controls.navigation, self.controls.editor
        page, lone = navigation.page, navigation.lone_view
        if navigation.is_too_small:
            return Arrangement((), "", 1)
        rows = _MESSAGE_ROWS + navigation.note_rows + navigation.has_strip_row
        if lone:
            return Arrangement(
                ((editor.tool.view if editor and lone == TOOLS else lone,),),
                "lone",
                rows,
                navigation.task_rows,
            )
        return Arrangement(
            page.stacks,
            style_classes(page, navigation.room, self._session.scenario),
            rows,
            navigation.task_rows,
        )

    def _statements(self) -> list[Statement]:
        return messages(self.snapshot, self.controls.navigation.is_on_circuit)

    def _message_box(self, width: int, height: int, look: Look) -> Box:
        if self.has_class("too-small"):
            return Box((), [plain(first_that_fits([tr("Enlarge the window"), tr("Too small")], width, look))])
        scene = self.snapshot.scene
        task, statements = self._session.task, self._statements()
        if task and not self.snapshot.notice:
            statements = fitted_to_a_task(
                statements, width, height - self.controls.navigation.has_strip_row, look
            )
        if not scene.moment.number or self.controls.navigation.is_on_circuit:
            return words_alone(statements, width, height, look)
        return message_box(statements, scene, self.controls.navigation.has_strip_row, width, height, look)

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "command" or self.controls.takes_keys(COMMANDS[str(parameters[0])])

    async def action_command(self, word: str, key: str) -> None:
        if dialog := self.obey(word, key):
            await self.app.open_dialog(dialog)

    def obey(self, word: str, key: str) -> Dialog | None:
        return self.controls.obey(COMMANDS[word], key, self)

    def do_scroll(self, key: str) -> None:
        for panel in self.query(ViewPanel):
            panel.scroll_lines(1 if key == "down" else -1)

    def do_check(self, key: str) -> None:
        text, self._entry.value = self._entry.value, ""
        self.controls.answer(text)

    def do_theme(self, key: str) -> None:
        look = self.app.look
        self.app.look = replace(look, background="dark" if look.background == "light" else "light")

    def do_commands(self, key: str) -> Dialog:
        return CommandList(self.controls, self.obey)

    def do_help(self, key: str) -> Dialog:
        statements = self._statements() if self._messages.box.footer else []
        return Help(self.snapshot.scene, statements, self.controls)

    # The mouse

    def on_lines_pointed(self, event: Lines.Pointed) -> None:
        navigation, source, spot = self.controls.navigation, event.source, event.spot
        view = source.view if isinstance(source, ViewPanel) else ""
        if event.gesture is Gesture.PRESS:
            self.app.before_input()
        if event.gesture is Gesture.PRESS and isinstance(spot, Page):
            navigation.open(spot.name)
        elif event.gesture is Gesture.PRESS and spot is Panel.TITLE and not self._session.practice:
            navigation.open(navigation.page.name, view, zoomed=not navigation.is_zoomed)
        else:
            self.pointer.point(view, event.gesture, spot)
        self.app.after_input()
