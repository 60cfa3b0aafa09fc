"""The student's app on a class's server. It follows the teacher's lead, and reports where the student is."""

import asyncio
import time
from collections.abc import Iterator

from textual.driver import Driver
from textual.timer import Timer

from gate_tui.i18n import tr
from gate_tui.session.attendance import Attendance
from gate_tui.session.class_messages import Picture
from gate_tui.session.session import Session
from gate_tui.text.lines import Span, text_of, wrapped
from gate_tui.text.palette import SELECTED
from gate_tui.text.theme import Look
from gate_tui.tui.app import GateApp
from gate_tui.tui.dialogs.home import Home
from gate_tui.tui.seat_screens import FollowerControls, FollowerScreen, SeatControls, SeatScreen

_PICTURE_SECONDS = 0.2
_NEWS_FRAME = 4  # cells of border and padding
# News stays until a key or the presentation moves on. The teacher's own words cannot be typed away at once.
_NEWS_SECONDS, _READING_SECONDS = 120, 5


class SeatApp(GateApp):
    def __init__(self, attendance: Attendance, look: Look, driver: type[Driver] | None = None) -> None:
        self._attendance = attendance
        super().__init__(attendance.session, look, driver=driver)
        self._own_screen = self.run_screen
        self._picture_timer: Timer | None = None
        self._picture: Picture | None = None  # that was last sent
        self._news_until: float | None = None
        self._has_new_run = False  # a handout has come, so the dialogs on the old one are to close

    def first_run_screen(self, session: Session) -> SeatScreen:
        return SeatScreen(SeatControls(session, self.exit, self._attendance))

    async def open_first_screens(self) -> None:
        if self._attendance.is_choosing:
            home = Home(self.session, self.exit, is_first=True, corner=lambda: self._attendance.code_line)
            await self.open_dialog(home)
        await self._obey()

    def tell_the_class(self) -> None:
        self._attendance.report(self._own_screen.controls.navigation.open_page)

    def before_input(self) -> None:
        super().before_input()
        self._clear_news()

    def _clear_news(self) -> None:
        if self._news_until and time.monotonic() >= self._news_until:
            self._news_until = None
            self.clear_notifications()

    def _hear(self) -> None:
        """Takes its turn among the keys. Whatever else arrives until then is heard with it."""
        asyncio.get_running_loop().remove_reader(self._attendance.link)
        self.call_later(self._obey)

    async def _obey(self) -> None:
        attendance = self._attendance
        try:
            changes = attendance.listen()
        except EOFError:
            self.exit()
            return
        if attendance.followed is not (None if self.run_screen is self._own_screen else self.session):
            await self._change_screens(attendance.followed)
        self._has_new_run |= changes.handout
        if self._has_new_run and not attendance.followed:
            self._has_new_run = False
            await self.close_dialogs()
        if changes.presented or changes.question:
            self._clear_news()
        self._show_news(_READING_SECONDS if changes.announcement else 0)
        if changes.is_watched:
            self._send_pictures(attendance.lead.is_watched)
        self.badges = tuple(self._badges())
        self.after_input()
        asyncio.get_running_loop().add_reader(attendance.link, self._hear)

    async def _change_screens(self, followed: Session | None) -> None:
        """The teacher's run lies over whatever the student had open, which is then found as it was."""
        while self.run_screen is not self._own_screen and self.run_screen in self.screen_stack:
            await self.pop_screen()
        self.run_screen = self._own_screen
        if followed:
            self.run_screen = FollowerScreen(FollowerControls(followed, self.exit, self._attendance))
        self.controls.navigation.terminal, self.controls.navigation.look = self.size, self.look
        if followed:
            with self.batch_update():
                await self.push_screen(self.run_screen)
                self._work_on()
                await self._publish()

    def _show_news(self, least_seconds: float) -> None:
        if news := self._attendance.news:
            self.clear_notifications()
            lines = wrapped(news, self.size.width - _NEWS_FRAME, self.look)
            self.notify("\n".join(map(text_of, lines)), timeout=_NEWS_SECONDS, markup=False)
            self._news_until = time.monotonic() + least_seconds
            news.clear()

    def _badges(self) -> Iterator[Span]:
        lead = self._attendance.lead
        if lead.hand_is_raised:
            yield f" {tr('Hand up')} ", "chip on weight"
        if self._attendance.followed:
            yield f" {tr('Following')} ", SELECTED
        if lead.is_watched:
            yield f" {tr('Teacher is watching')} ", "chip on wrong"

    def _send_pictures(self, is_watched: bool) -> None:
        if self._picture_timer:
            self._picture_timer.stop()
        self._picture = None
        self._picture_timer = self.set_interval(_PICTURE_SECONDS, self._send_picture) if is_watched else None

    def _send_picture(self) -> None:
        if (picture := Picture(self.shown_rows())) != self._picture:
            self._picture = picture
            self._attendance.link.send(picture)
