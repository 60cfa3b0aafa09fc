"""The teacher's app: the class's screen, which lies over the run that the teacher presents."""

import asyncio
import signal
from collections.abc import Iterator
from functools import partial

from gate_tui.i18n import tr, tr_n
from gate_tui.serve.keeping import Keeper
from gate_tui.serve.leading import Leader
from gate_tui.serve.teacher.class_screen import ClassScreen
from gate_tui.serve.teacher.presenting import PresenterControls, PresenterScreen
from gate_tui.serve.teacher.watching import WatchScreen
from gate_tui.session.files import Files
from gate_tui.session.session import Session
from gate_tui.text.lines import Span
from gate_tui.text.palette import SELECTED
from gate_tui.text.theme import Look
from gate_tui.tui.app import GateApp
from gate_tui.tui.bindings import hint
from gate_tui.tui.driver import TerminalDriver
from gate_tui.tui.widgets import Lines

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


class TeacherApp(GateApp):
    def __init__(self, leader: Leader, keeper: Keeper, files: Files, board: list[str], look: Look) -> None:
        self._leader, self.keeper, self._files = leader, keeper, files.with_own_progress()
        super().__init__(Session(files.open(files.offered()[0]), self._files), look, driver=_Driver)
        self._class_screen = ClassScreen(leader, board)
        self._is_to_ask = False  # as soon as the run is shown
        self.hung_up = asyncio.Event()

    async def attend(self) -> None:
        """Runs until the teacher ends the class, or their terminal goes."""
        self._tasks = asyncio.create_task(self.run_async()), asyncio.create_task(self.hung_up.wait())
        await asyncio.wait(self._tasks, return_when=asyncio.FIRST_COMPLETED)

    def first_run_screen(self, session: Session) -> PresenterScreen:
        self.presenter = PresenterControls(session, self._leader, self.exit)
        return PresenterScreen(self.presenter)

    async def open_first_screens(self) -> None:
        self.install_screen(self._class_screen, "class")  # so that it lasts while the run is shown
        await self.push_screen(self._class_screen)
        self.set_interval(_REDRAW_SECONDS, self._redraw)

    async def action_interrupt(self) -> None:
        self.exit()

    def tell_the_class(self) -> None:
        self.presenter.present()

    def before_input(self) -> None:
        super().before_input()
        self._class_screen.hide_the_code()

    def after_input(self) -> None:
        super().after_input()
        self._redraw()

    async def present(self, *, asking: bool = False) -> None:
        """Shows the teacher's run. Where there is a choice of scenarios, a new presentation begins with that."""
        if self.presenter.is_presenting or len(self._leader.register.offers) == 1:
            self._show_the_run(asking, self.session.kept_as)
        else:
            title = tr("Present, and ask about") if asking else tr("Present")
            await self.open_dialog(
                self._class_screen.scenario_menu(title, partial(self._show_the_run, asking))
            )

    def send_to(self, key: str) -> None:
        files = self._files.with_own_progress()
        self.presenter.is_presenting = False
        self._leader.hand_out(Session(files.open_kept(key), files).save_point(None), is_copy=False)

    async def arrange_screens(self) -> None:
        if self.screen.is_modal or self.presenter.is_shown == (self.screen is self.run_screen):
            return
        await (self.pop_screen() if self.presenter.is_shown else self.push_screen(self._class_screen))
        self._redraw()
        if self._is_to_ask:
            self._is_to_ask = False
            await self.click_on(hint("ask"), self.run_screen)

    def _show_the_run(self, asking: bool, key: str) -> None:
        if key != self.session.kept_as:
            self.session.load(self._files.open_kept(key))
        self.presenter.is_presenting = self.presenter.is_shown = True
        self._is_to_ask = asking

    def _redraw(self) -> None:
        if self.hung_up.is_set() or self.is_backed_up():
            return
        self.badges = tuple(self._badges())
        if isinstance(self.screen, WatchScreen):
            self.screen.redraw()
        for screen in self.screen_stack:
            if screen.is_current and screen is not self.run_screen:
                for widget in screen.query(Lines):
                    widget.redraw()

    def _badges(self) -> Iterator[Span]:
        hands = sum(member.hand_raised_at is not None for member in self._leader.register.present)
        if hands and self._class_screen not in self.screen_stack:
            yield f" {tr_n('{n} hand', '{n} hands', hands)} ", "chip on weight"
        if isinstance(self.screen, WatchScreen):
            yield f" {tr('Watching {name}', name=self.screen.member.name)} ", SELECTED
        elif self.presenter.is_presenting:
            yield f" {tr('Presenting')} ", SELECTED
