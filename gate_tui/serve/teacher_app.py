"""The teacher's view of the class."""

import asyncio
import signal
from typing import ClassVar

from textual import getters
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import Screen

from gate_tui.errors import ScenarioError, printable
from gate_tui.i18n import to_translate, tr
from gate_tui.maths.statement import listing, say
from gate_tui.serve.register import Login, Register
from gate_tui.text.lines import Box, indented, plain, shortened, titled, wrapped
from gate_tui.text.tables import Column, position_in, table_lines, tabulated, window
from gate_tui.text.theme import Look
from gate_tui.tui.dialogs.base import Action, key, shown_keys
from gate_tui.tui.dialogs.prompts import Choice, Question
from gate_tui.tui.driver import TerminalDriver
from gate_tui.tui.terminal_app import TerminalApp
from gate_tui.tui.widgets import KeyBar, Lines, Panel

_REDRAW_SECONDS = 0.25


class _Driver(TerminalDriver):
    """Leaves a hang-up to the server, which has seats to end and scores to save."""

    def hung_up(self) -> bytes:
        self._loop.call_soon_threadsafe(self._leave, signal.SIGHUP)
        self.exit_event.wait()
        return b""

    def _leave(self, number: int) -> None:
        assert isinstance(self._app, TeacherApp)
        self._app.hung_up.set() if number == signal.SIGHUP else self._app.exit()


class ClassScreen(Screen[None], inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("down", "choose(1)", to_translate("choose"), "↓ ↑"),
        key("up", "choose(-1)"),
        key("d", "disconnect", to_translate("disconnect")),
        key("s", "save", to_translate("save scores")),
        key("q", "end", to_translate("end the class")),
    ]

    app = getters.app(TerminalApp)

    def __init__(self, register: Register, board: list[str]) -> None:
        super().__init__()
        self._register, self._board = register, board
        self._chosen = 0  # a seat's number, since rows move as students come and go
        self._latest = say()
        self._table = Panel(self._draw_table)
        register.log = lambda event: self._tell(event, "quiet")

    def compose(self) -> ComposeResult:
        lines = [
            plain(f" {printable(line)}", "strong" if row < 2 else "") for row, line in enumerate(self._board)
        ]
        board = Lines(lambda *_: Box((), lines))
        board.styles.height = len(lines)
        yield board
        yield self._table
        yield Lines(self._draw_news, classes="news")
        hints = shown_keys(self.BINDINGS)
        yield KeyBar(lambda: (hints[:-1], hints[-1:]))

    def redraw(self) -> None:
        for widget in self.query(Lines):
            widget.redraw()

    def action_choose(self, by: int) -> None:
        logins, chosen = self._listed(), self._register.logins.get(self._chosen)
        if logins:
            self._chosen = logins[(logins.index(chosen) + by if chosen else 0) % len(logins)].number
            self._table.scrolled_by = 0

    def on_lines_pointed(self, event: Lines.Pointed) -> None:
        if isinstance(event.spot, Login):
            self._chosen = event.spot.number
            self.redraw()

    async def action_disconnect(self) -> None:
        chosen = self._register.logins.get(self._chosen)
        if not (chosen and chosen.disconnect):
            self._tell(tr("First choose a connected seat, with ↑ and ↓."))
            return

        def disconnect() -> None:
            if chosen.disconnect:
                chosen.disconnect("Your teacher disconnected you.")

        await self._ask(tr("Disconnect {seat}?", seat=chosen), to_translate("disconnect"), disconnect)

    def action_save(self) -> None:
        try:
            self._tell(tr("Saved {path}.", path=self._register.save()))
        except ScenarioError as error:
            self._tell(str(error), "wrong")

    async def action_end(self) -> None:
        if self._register.present:
            await self._ask(tr("End the class for everyone?"), to_translate("end the class"), self.app.exit)
        else:
            self.app.exit()

    async def _ask(self, text: str, label: str, action: Action) -> None:
        await self.app.open_dialog(
            Question(text, Choice("y", label, action), Choice("n", to_translate("no"), None))
        )

    def _tell(self, text: str, role: str = "strong") -> None:
        self._latest = say(text, role=role)

    def _listed(self) -> list[Login]:
        return sorted(
            self._register.logins.values(),
            key=lambda login: (not login.disconnect, login.name.casefold(), login.number),
        )

    def _draw_news(self, width: int, height: int, look: Look) -> Box:
        slips = [f"{tr(slip)} ({times}×)" for slip, times in self._register.commonest_slips]
        summary = (
            tr("Commonest slips: {slips}.", slips=listing(slips))
            if slips
            else tr("No slips yet. Students practise with m.")
        )
        return Box((), indented([plain(summary), *wrapped([self._latest], width - 2, look)]))

    def _draw_table(self, width: int, height: int, look: Look) -> Box:
        logins, title = self._listed(), tr("{n} connected", n=len(self._register.present))
        focus = next((row for row, login in enumerate(logins) if login.number == self._chosen), 0)
        rows = window(len(logins), height - 1, focus, self._table.scrolled_by)
        shown = logins[rows.start : rows.stop]
        scores = [
            tr("{right} of {asked}", right=x.progress.right, asked=x.progress.asked)
            if x.progress.asked
            else ""
            for x in shown
        ]
        columns = [
            Column(tr("seat"), [str(x.number) for x in shown], 4),
            Column(tr("name"), [shortened(x.name, width // 4, look) for x in shown], 10, role="strong"),
            Column(tr("scenario"), [shortened(x.progress.scenario, width // 3, look) for x in shown], 16, 2),
            Column(tr("step"), [f"{x.progress.step:,}" for x in shown], 5, 1),
            Column(tr("practice"), scores),
            Column("", ["" if x.disconnect else tr("left") for x in shown], 4, role="wrong"),
            Column(tr("from"), [x.address for x in shown], need=3, role="quiet"),
        ]
        pointed = [place for place, login in enumerate(shown) if login.number == self._chosen]
        return titled(
            title,
            table_lines(tabulated(columns, width - 1, look), pointed),
            position_in(rows, len(logins), tr("seats")),
            lambda column, row: shown[row - 1] if 0 < row <= len(shown) else None,
        )


class TeacherApp(TerminalApp):
    BINDINGS: ClassVar[list[BindingType]] = [key("ctrl+c", "quit")]

    def __init__(self, register: Register, board: list[str], look: Look) -> None:
        super().__init__(look, _Driver)
        self._class_screen = ClassScreen(register, board)
        self.hung_up = asyncio.Event()

    async def attend(self) -> None:
        """Runs until the teacher ends the class, or their terminal goes."""
        self._tasks = asyncio.create_task(self.run_async()), asyncio.create_task(self.hung_up.wait())
        await asyncio.wait(self._tasks, return_when=asyncio.FIRST_COMPLETED)

    def get_default_screen(self) -> ClassScreen:
        return self._class_screen

    def on_mount(self) -> None:
        self.set_interval(_REDRAW_SECONDS, self.after_input)

    def after_input(self) -> None:
        if not (self.hung_up.is_set() or self.is_backed_up()):
            self._class_screen.redraw()
