"""One seat's screen, as its student sees it. All that the seat sent is drawn as text."""

from functools import lru_cache
from typing import ClassVar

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

_ACROSS, _DOWN = 20, 8


class SeatPicture(Widget):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Strip] = []
        self.left = self.top = 0

    def render_line(self, y: int) -> Strip:
        row = self.rows[self.top + y] if self.top + y < len(self.rows) else Strip.blank(0)
        return row.crop_extend(self.left, self.left + self.size.width, Style())

    @property
    def hidden(self) -> tuple[int, int]:
        """How many columns and rows do not fit. The last row is the student's keys, which lie under the teacher's."""
        width = max((row.cell_length for row in self.rows), default=0)
        return max(0, width - self.size.width), max(0, len(self.rows) - 1 - self.size.height)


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
        self._shown: object = None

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
        if (rows := self._rows()) != self._shown:
            self._shown, code = rows, self.member.record.return_code
            self._picture.rows = [
                # This screen may be on the projector.
                Strip(
                    Segment(printable(text).replace(code, "*" * len(code)), _style(sgr)) for text, sgr in row
                )
                for row in rows
            ]
            self.action_pan(0, 0)

    def _rows(self) -> list[list[tuple[str, str]]]:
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
