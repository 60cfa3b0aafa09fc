"""The teacher's view of the class."""

import asyncio
import signal

from textual import events
from textual.app import App, ComposeResult
from textual.geometry import Region

from gate_tui.errors import ScenarioError, printable
from gate_tui.i18n import tr
from gate_tui.maths.statement import listing, say
from gate_tui.serve.register import Login, Register
from gate_tui.text.lines import Box, Line, framed, plain, shortened
from gate_tui.text.tables import Column, position_in, tabulated, window
from gate_tui.text.theme import Look
from gate_tui.tui.bars import banner_lines, key_line
from gate_tui.tui.display import Display
from gate_tui.tui.driver import TerminalDriver

_REDRAW_SECONDS = 0.25
_HINTS = (("↑ ↓", "choose"), ("d", "disconnect"), ("s", "save scores"))
_FOOT_ROWS = 3


class _Driver(TerminalDriver):
    """Leaves a hang-up to the server, which has seats to end and scores to save."""

    def hung_up(self) -> bytes:
        self._loop.call_soon_threadsafe(self._leave, signal.SIGHUP)
        self.exit_event.wait()
        return b""

    def _leave(self, number: int) -> None:
        assert isinstance(self._app, TeacherApp)
        self._app.hung_up.set() if number == signal.SIGHUP else self._app.exit()


class TeacherApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    CSS = "Screen { overflow: hidden; }"

    def __init__(self, register: Register, board: list[str], look: Look) -> None:
        super().__init__(driver_class=_Driver, ansi_color=True)
        self.register, self._board, self._look = register, board, look
        self._sheet = Display(look)
        self._chosen = 0  # a seat's number, since rows move as students come and go
        self._message = self._event = ""
        self._asked: str | None = None  # the key that awaits a y
        self.hung_up = asyncio.Event()
        register.log = self._note

    async def attend(self) -> None:
        """Runs until the teacher ends the class, or their terminal goes."""
        self._tasks = (
            asyncio.create_task(self.run_async(mouse=False)),
            asyncio.create_task(self.hung_up.wait()),
        )
        await asyncio.wait(self._tasks, return_when=asyncio.FIRST_COMPLETED)

    def compose(self) -> ComposeResult:
        yield self._sheet

    def on_mount(self) -> None:
        self.set_interval(_REDRAW_SECONDS, self._draw)
        self._draw()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            self._press(event.key)
            self._draw()
        else:
            await super().on_event(event)

    def _note(self, event: str) -> None:
        self._event, self._message = event, self._message if self._asked else ""

    def _press(self, key: str) -> None:
        asked, self._asked, self._message = self._asked, None, ""
        logins, chosen = self._listed(), self.register.logins.get(self._chosen)
        if key == "ctrl+c" or (asked, key) == ("q", "y") or (key == "q" and not self.register.present):
            self.exit()
        elif key == "q":
            self._asked, self._message = key, "End the class for everyone? y or n"
        elif (asked, key) == ("d", "y") and chosen and chosen.disconnect:
            chosen.disconnect("Your teacher disconnected you.")
        elif key == "d" and chosen and chosen.disconnect:
            self._asked, self._message = key, f"Disconnect {chosen}? y or n"
        elif key == "d":
            self._message = "First choose a connected seat, with ↑ and ↓."
        elif key in ("up", "down") and logins:
            index = logins.index(chosen) + (1 if key == "down" else -1) if chosen else 0
            self._chosen = logins[index % len(logins)].number
        elif key == "s":
            try:
                self._message = f"Saved {self.register.save()}."
            except ScenarioError as error:
                self._message = str(error)

    def _listed(self) -> list[Login]:
        return sorted(
            self.register.logins.values(),
            key=lambda login: (not login.disconnect, login.name.casefold(), login.number),
        )

    def _draw(self) -> None:
        if self.hung_up.is_set() or self._sheet.is_backed_up:
            return
        (width, height), look = self.size, self._look
        board = [
            plain(f" {printable(line)}", "strong" if row < 2 else "") for row, line in enumerate(self._board)
        ]
        rows = max(3, height - len(board) - _FOOT_ROWS)
        slips = [f"{slip} ({times}×)" for slip, times in self.register.commonest_slips]
        foot = [
            say(f"Commonest slips: {listing(slips)}." if slips else "No slips yet. Students practise with m.")
        ]
        latest = say(self._message, role="strong") if self._message else say(self._event, role="quiet")
        lines = [
            *board,
            *framed(self._table(width - 2, rows - 2), width, rows, look),
            *banner_lines(foot, width, 1, look),
            *banner_lines([latest], width, 1, look),
            key_line(_HINTS, [("q", "end the class")], width, look),
        ]
        self._sheet.show([(Region(0, 0, width, height), lines)])

    def _table(self, width: int, height: int) -> Box:
        logins, look = self._listed(), self._look
        title = plain(f"{len(self.register.present)} connected", "title")
        focus = next((row for row, login in enumerate(logins) if login.number == self._chosen), 0)
        rows = window(len(logins), height - 1, focus)
        shown = logins[rows.start : rows.stop]
        scores = [f"{x.progress.right} of {x.progress.asked}" if x.progress.asked else "" for x in shown]
        columns = [
            Column(
                "seat", [f"► {x.number}" if x.number == self._chosen else str(x.number) for x in shown], 5
            ),
            Column("name", [shortened(x.name, width // 4, look) for x in shown], 10),
            Column("scenario", [shortened(x.progress.scenario, width // 3, look) for x in shown], 16, 2),
            Column("step", [f"{x.progress.step:,}" for x in shown], 5, 1),
            Column("practice", scores),
            Column("", ["" if x.disconnect else "left" for x in shown], 4),
            Column("from", [x.address for x in shown], need=3),
        ]
        heading, texts, _ = tabulated(columns, width, look) or ("Widen the window.", [], [])
        lines: list[Line] = [plain(heading, "quiet")]
        for login, text in zip(shown, texts, strict=False):
            lines.append(
                plain(
                    text, "selected" if login.number == self._chosen else "" if login.disconnect else "quiet"
                )
            )
        return Box(title, lines, position_in(rows, len(logins), tr("seats")))
