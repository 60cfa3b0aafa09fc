"""A seat's two run screens: the student's own, and the one that follows the teacher."""

from collections.abc import Callable

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding

from gate_tui.errors import ScenarioError
from gate_tui.i18n import to_translate, tr
from gate_tui.maths.statement import Statement, say
from gate_tui.session.attendance import Attendance
from gate_tui.session.commands import Command
from gate_tui.session.save_point import OpenPage
from gate_tui.session.session import Session, Snapshot
from gate_tui.text.lines import Box, clickable, grounded, padded, plain, spread, text_of, width_of
from gate_tui.text.theme import Look
from gate_tui.tui.bindings import hint
from gate_tui.tui.controls import Controls
from gate_tui.tui.dialogs.base import Dialog
from gate_tui.tui.pages import PRACTISE, Page
from gate_tui.tui.run_screen import RunScreen
from gate_tui.tui.widgets import Lines, key_piece

_WHILE_FOLLOWING = ("page", "zoom", "scroll", "leave", "raise", "help", "quit")
_WHILE_ASKED = ("check", "raise", "help", "quit")


class SeatControls(Controls):
    def __init__(self, session: Session, quit: Callable[[], None], attendance: Attendance) -> None:
        self.attendance = attendance
        super().__init__(session, quit)

    def about_the_class(self) -> list[Statement]:
        return self.attendance.about()

    def do_raise(self, key: str) -> None:
        self.attendance.toggle_hand()

    def do_mine(self, key: str) -> None:
        self.attendance.take_back()

    def is_offered(self, word: str) -> bool:
        return super().is_offered(word) and (word != "mine" or bool(self.attendance.set_aside))


class SeatScreen(RunScreen):
    """It has a row for the return code. Where none can be spared, the code goes in the top line if it fits."""

    controls: SeatControls

    def __init__(self, controls: SeatControls) -> None:
        super().__init__(controls)
        self._code_line = Lines(self._code_box, id="seat", watches="snapshot")
        self._began_at = controls.session.heard_at

    @property
    def bottom_rows(self) -> int:
        return super().bottom_rows + self._code_line.display

    def bottom_bars(self) -> ComposeResult:
        yield self._code_line
        yield from super().bottom_bars()

    async def show(self, snapshot: Snapshot) -> None:
        if self._code_line.display != (has_row := self.controls.navigation.has_a_spare_row):
            self._code_line.display = has_row
        await super().show(snapshot)

    def status_box(self, width: int, look: Look) -> Box:
        code = grounded(plain(f" {self.controls.attendance.code_line} "), "bar")
        if self._code_line.display or width < width_of(code):
            return super().status_box(width, look)
        box = super().status_box(width - width_of(code), look)
        text, session = text_of(box.lines[0]), self.controls.session
        names = [session.opened.title, *(tr(page.title) for page in self.controls.navigation.pages)]
        # Until the first key, it is shown whatever has to give way.
        if session.heard_at == self._began_at or all(look.text(name) in text for name in names):
            return box._replace(lines=[spread(box.lines[0], code, width, look)])
        return super().status_box(width, look)

    def hints(self) -> tuple[list[Binding], list[Binding]]:
        offered, always = super().hints()
        return offered, always if self._code_line.display else [hint("raise"), *always]

    def _code_box(self, width: int, height: int, look: Look) -> Box:
        attendance = self.controls.attendance
        code = plain(f" {attendance.code_line}", "quiet")
        label = to_translate("lower hand") if attendance.lead.hand_is_raised else to_translate("raise hand")
        hand = key_piece(hint("raise", label), look)
        why = plain(f"  {tr('(the password for coming back)')}", "quiet")
        if (room := width - width_of(code) - width_of(hand[0])) < 0:
            return Box((), [code])
        line, at = clickable(
            [((*code, *padded(why if width_of(why) < room else (), room, look)), None), hand]
        )
        return Box((), [line], at=at)


class FollowerControls(SeatControls):
    """The student may turn the pages and answer a question. Nothing else is theirs to change."""

    _teachers_page: OpenPage | None = None

    def takes_keys(self, command: Command) -> bool:
        return self.is_offered(command.word) if self.session.practice else super().takes_keys(command)

    def is_offered(self, word: str) -> bool:
        return word in (_WHILE_ASKED if self.session.practice else _WHILE_FOLLOWING) and super().is_offered(
            word
        )

    def obey(self, command: Command, key: str, *others: object) -> Dialog | None:
        if command.word in (*_WHILE_FOLLOWING, *_WHILE_ASKED):
            return super().obey(command, key, *others)
        self.session.tell(
            tr("Your teacher is presenting, so only they can move this run. Your own work is kept.")
        )
        return None

    def settle(self) -> None:
        page = self.session.take_page()
        is_new = self.navigation.follow_the_run()
        # The student's own choice of page lasts until the teacher turns theirs.
        if page and (is_new or page != self._teachers_page):
            self.navigation.open_page = self._teachers_page = page
        if self.attendance.asking():
            self._teachers_page = None
            self.navigation.open(PRACTISE)
        elif self.navigation.page.name == PRACTISE:
            self.navigation.open("")
        if is_new:
            self.editor = self.builder = None
        self.open_tools()

    def snapshot(self) -> Snapshot:
        snapshot = super().snapshot()
        scene = replace(snapshot.scene, is_followed=True)
        return replace(snapshot, scene=scene, notice=snapshot.notice or self.attendance.verdict)

    def do_page(self, key: str) -> None:
        super().do_page(key)
        if self.navigation.page.name == PRACTISE:
            super().do_page(key)

    def answer(self, text: str) -> None:
        if (practice := self.session.practice) and text.strip():
            try:
                practice.ask_again(self.attendance.reply(text.strip()))
            except ScenarioError as error:
                practice.ask_again(say(error.sentence, role="wrong"))


class FollowerScreen(SeatScreen):
    def hints(self) -> tuple[list[Binding], list[Binding]]:
        first = [hint("check", to_translate("send"))] if self.controls.session.practice else []
        offered = [hint(word) for word in ("page", "zoom", "raise") if self.controls.is_offered(word)]
        return [*first, *offered], [hint("help"), hint("quit")]

    def on_lines_pointed(self, event: Lines.Pointed) -> None:
        if self.controls.session.practice or not isinstance(event.spot, Page):
            event.prevent_default()
