"""One seat's screen, as its student sees it. All that the seat sent is drawn as text."""

from functools import lru_cache
from typing import ClassVar, TypeAlias

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.strip import Strip
from textual.widget import Widget

from gate_tui.errors import printable
from gate_tui.i18n import to_translate, tr
from gate_tui.serve.leading import Leader
from gate_tui.serve.register import Member
from gate_tui.tui.dialogs.base import Dialog, key

Rows: TypeAlias = list[list[tuple[str, str]]]
_ACROSS, _DOWN = 20, 8
_LONGEST_ROW = 800  # characters


class SeatPicture(Widget):
    def __init__(self) -> None:
        super().__init__()
        self.rows: Rows = []
        self.secret = ""  # which is never drawn, since this screen may be on the projector
        self.left = self.top = 0

    def render_line(self, y: int) -> Strip:
        return self._strip(self.top + y).crop_extend(self.left, self.left + self.size.width, Style())

    @property
    def hidden(self) -> tuple[int, int]:
        """How many columns and rows do not fit. The last row is the student's keys, which lie under the teacher's."""
        width = max(self._strip(self.top + y).cell_length for y in range(self.size.height + 1))
        return max(0, width - self.size.width), max(0, len(self.rows) - 1 - self.size.height)

    def _strip(self, row: int) -> Strip:
        segments, room = [], _LONGEST_ROW
        for text, sgr in self.rows[row] if row < len(self.rows) else ():
            shown = printable(text[:room]).replace(self.secret, "*" * len(self.secret))
            segments.append(Segment(shown, _style(sgr)))
            room -= len(text[:room])
        return Strip(segments)


class WatchScreen(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("right", f"pan({_ACROSS}, 0)", to_translate("see the rest"), "→ ← ↓ ↑"),
        key("left", f"pan(-{_ACROSS}, 0)"),
        key("down", f"pan(0, {_DOWN})"),
        key("up", f"pan(0, -{_DOWN})"),
        key("h", "lower", to_translate("lower hand")),
        key("escape,q,w,enter", "cancel", to_translate("stop watching"), "esc"),
    ]

    def __init__(self, leader: Leader, member: Member) -> None:
        super().__init__()
        self._leader, self.member, self._picture = leader, member, SeatPicture()

    @property
    def hints(self) -> list[Binding]:
        pan, lower, stop = super().hints
        return [
            *([pan] if any(self._picture.hidden) else []),
            *([lower] if self.member.hand_raised_at else []),
            stop,
        ]

    def compose(self) -> ComposeResult:
        yield self._picture
        yield self.key_bar()

    def on_mount(self) -> None:
        self._leader.watch(self.member)

    def on_unmount(self) -> None:
        self._leader.watch(None)

    def action_pan(self, across: int, down: int) -> None:
        picture, (columns, rows) = self._picture, self._picture.hidden
        picture.left, picture.top = (
            max(0, min(picture.left + across, columns)),
            max(0, min(picture.top + down, rows)),
        )
        picture.refresh()

    def action_lower(self) -> None:
        self._leader.set_hand(self.member, False)

    def redraw(self) -> None:
        if (rows := self._rows()) != self._picture.rows:
            self._picture.rows, self._picture.secret = rows, self.member.record.return_code
            self.action_pan(0, 0)

    def _rows(self) -> Rows:
        connection = self.member.connection
        if not connection:
            return [[(f" {tr('{name} is no longer connected.', name=self.member.name)}", "")]]
        if connection.typescript:
            lines = connection.typescript.decode(errors="replace").splitlines()
            return [[(line, "")] for line in lines[-max(1, self._picture.size.height) :]]
        if picture := self._leader.picture:
            return picture.rows
        return [[(f" {tr('Waiting for the screen of {name}.', name=self.member.name)}", "")]]


@lru_cache(maxsize=256)
def _style(sgr: str) -> Style:
    """Keeps only the colours, bold and reverse."""
    style = next((span.style for span in Text.from_ansi(f"\x1b[{sgr}m ").spans), None)
    if not isinstance(style, Style):
        return Style()
    return Style(color=style.color, bgcolor=style.bgcolor, bold=style.bold, reverse=style.reverse)
