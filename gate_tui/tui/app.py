"""The student's app. It keeps the session going between keys, and publishes its snapshots."""

import time
from typing import ClassVar

from msgspec.structs import replace
from textual import events
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.timer import Timer

from gate_tui.maths.statement import say
from gate_tui.session.session import Session
from gate_tui.text.theme import Look
from gate_tui.tui.controls import Controls
from gate_tui.tui.dialogs.home import Home
from gate_tui.tui.run_screen import RunScreen
from gate_tui.tui.terminal_app import TerminalApp
from gate_tui.views.catalogue import fault_text

_WORK_SECONDS = 0.02  # between looks at the keyboard
_PROGRESS_SECONDS = 0.2
_FRAME_SECONDS = 1 / 30
_ANALYSIS_SECONDS = 0.01


class GateApp(TerminalApp):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True)]

    def __init__(
        self,
        session: Session,
        look: Look,
        *,
        pick: bool = False,
        practice: bool = False,
        driver: type[Driver] | None = None,
    ) -> None:
        super().__init__(look, driver)
        self.run_screen = self.first_run_screen(session)  # a seat has another while it follows the teacher
        self.controls.navigation.look = look
        if practice:
            self.controls.do_practice("")
            self.controls.settle()
        self._picks = pick
        self._asking_to_quit: object = None
        self._publishing = self._working = self._awaiting = False
        self._published_at = 0.0
        self._player: Timer | None = None
        self._player_speed: float | None = None

    @property
    def controls(self) -> Controls:
        return self.run_screen.controls

    @property
    def session(self) -> Session:
        return self.controls.session

    def first_run_screen(self, session: Session) -> RunScreen:
        return RunScreen(Controls(session, self.exit))

    async def open_first_screens(self) -> None:
        if self._picks:
            await self.open_dialog(Home(self.session, self.exit, is_first=True))

    def tell_the_class(self) -> None:
        """Called whenever the run may have changed."""

    async def on_mount(self) -> None:
        self.controls.navigation.terminal = self.size
        with self.batch_update():
            await self.push_screen(self.run_screen)
            self._work_on()
            await self.open_first_screens()
            await self._publish()

    def on_resize(self, event: events.Resize) -> None:
        self.controls.navigation.terminal = event.size
        self._publish_soon()

    async def action_interrupt(self) -> None:
        """Quits, after asking about unsaved edits. A second Ctrl+C does not ask again."""
        if self.screen is self._asking_to_quit:
            self.exit()
        elif question := self.controls.do_quit(""):
            await self.close_dialogs()
            self._asking_to_quit = question
            await self.open_dialog(question)

    def before_input(self) -> None:
        self.session.hear_key()

    def after_input(self) -> None:
        self._work_on()
        self._publish_soon()

    def _publish_soon(self) -> None:
        """Publishes after the keys that are already waiting, so that a held key draws once for many steps."""
        if not self._publishing:
            self._publishing = True
            self.call_later(self._publish)

    async def _publish(self) -> None:
        if self.is_backed_up():
            self.tell_the_class()
            self._publishing = True
            self.set_timer(_FRAME_SECONDS, self._publish)
            return
        self._publishing, self._published_at = False, time.monotonic()
        try:
            snapshot = self.controls.snapshot()
        except Exception as error:  # a fault in the analysis must not cost the run or its edits
            snapshot = replace(
                self.run_screen.snapshot,
                scene=self.session.scene,
                notice=self.session.notice or say(fault_text(error), role="wrong"),
            )
        self.tell_the_class()
        await self.run_screen.show(snapshot)
        if snapshot.scene.insight.is_pending and not self._awaiting:
            self._awaiting = True
            self.set_timer(_ANALYSIS_SECONDS, self._await_analysis)

    def _await_analysis(self) -> None:
        if self.session.analyst.busy:
            self.set_timer(_ANALYSIS_SECONDS, self._await_analysis)
        else:
            self._awaiting = False
            self._publish_soon()

    def _work_on(self) -> None:
        """Does a little of any long move, and starts or stops what goes on without keys. Nothing ticks while idle."""
        self.session.work(_WORK_SECONDS)
        self.controls.settle()
        self.run_screen.sync_entry()
        if self.session.is_busy and not self._working:
            self._working = True
            self.set_timer(0.001, self._work)
        speed = self.session.speed if self.session.playing else None
        if speed != self._player_speed:
            if self._player:
                self._player.stop()
            self._player = self.set_interval(max(1 / speed, _FRAME_SECONDS), self._play) if speed else None
            self._player_speed = speed

    def _work(self) -> None:
        self._working = False
        self._work_on()
        if not self.session.is_busy or time.monotonic() > self._published_at + _PROGRESS_SECONDS:
            self._publish_soon()

    def _play(self) -> None:
        self.session.play(max(1, round(self.session.speed * _FRAME_SECONDS)), _WORK_SECONDS)
        self.after_input()
