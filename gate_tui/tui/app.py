"""The Textual app: passes keys to the session, and draws its snapshots."""

import time

from textual import events
from textual.app import App, ComposeResult
from textual.driver import Driver
from textual.geometry import Size
from textual.reactive import var
from textual.timer import Timer

from gate_tui.session.session import Session, Snapshot
from gate_tui.text.theme import Look
from gate_tui.tui import layout
from gate_tui.tui.controls import Controls
from gate_tui.tui.display import Display
from gate_tui.tui.screen import last_resort, panels
from gate_tui.views.catalogue import guarded

_WORK_SECONDS = 0.02  # between looks at the keyboard
_PROGRESS_SECONDS = 0.2
_FRAME_SECONDS = 1 / 30
_ANALYSIS_SECONDS = 0.01


class GateApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    CSS = "Screen { overflow: hidden; }"

    snapshot: var[Snapshot | None] = var(None, always_update=True, init=False)

    def __init__(
        self, session: Session, look: Look, *, pick: bool = False, driver: type[Driver] | None = None
    ) -> None:
        super().__init__(driver_class=driver, ansi_color=True)
        self.session = session
        self.controls = Controls(session, pick)
        self._look = look
        self._screen_widget = Display(look)
        self._publishing = self._working = self._awaiting = False
        self._published_at = 0.0
        self._player: Timer | None = None
        self._player_speed: float | None = None

    def compose(self) -> ComposeResult:
        self._resize_to(self.size)
        yield self._screen_widget

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            printable = event.is_printable and event.character != " "
            self.controls.press(event.character if printable and event.character else event.key)
        elif isinstance(event, events.Paste):
            if self.controls.dialog:
                self.controls.dialog.paste(event.text)
        else:
            await super().on_event(event)
            return
        if self.controls.quitting:
            self.exit()
            return
        self.session.work(_WORK_SECONDS)
        self._keep_going()
        self._publish_soon()

    def on_resize(self, event: events.Resize) -> None:
        self._resize_to(event.size)

    def watch_snapshot(self, snapshot: Snapshot) -> None:
        self._screen_widget.show(list(panels(snapshot, self.controls, self._look, guarded)))

    def _resize_to(self, size: Size) -> None:
        self.controls.terminal = size
        self._publish()

    def _publish_soon(self) -> None:
        """After the keys that are already waiting, so that a held key draws once for many steps."""
        if not self._publishing:
            self._publishing = True
            self.call_later(self._publish)

    def _publish(self) -> None:
        if self._screen_widget.is_backed_up:
            self._publishing = True
            self.set_timer(_FRAME_SECONDS, self._publish)
            return
        self._publishing = False
        self._published_at = time.monotonic()
        try:
            snapshot = self.session.snapshot(with_proof=self.controls.page == layout.PROOF)
            if snapshot.scene.insight.is_pending and not self._awaiting:
                self._awaiting = True
                self.set_timer(_ANALYSIS_SECONDS, self._await_analysis)
            self.snapshot = snapshot
        except Exception as error:  # a fault in drawing must not cost the run or its edits
            self._screen_widget.show(last_resort(error, self.controls, self._look))
        if not (self.controls.dialog and self.controls.dialog.is_first_screen):
            self.session.report()

    def _await_analysis(self) -> None:
        if self.session.analyst.busy:
            self.set_timer(_ANALYSIS_SECONDS, self._await_analysis)
        else:
            self._awaiting = False
            self._publish_soon()

    def _keep_going(self) -> None:
        """Starts or stops what goes on without keys. Nothing ticks while the app is idle."""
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
        self.session.work(_WORK_SECONDS)
        self._keep_going()
        if not self.session.is_busy or time.monotonic() > self._published_at + _PROGRESS_SECONDS:
            self._publish_soon()

    def _play(self) -> None:
        self.session.play(max(1, round(self.session.speed * _FRAME_SECONDS)), _WORK_SECONDS)
        self._keep_going()
        self._publish_soon()
