"""The widgets that draw our own lines, through Textual's Line API, and the one that takes typing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby
from typing import TypeAlias

from textual import events, getters
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Input, Static

from gate_tui.i18n import language, tr, tr_name
from gate_tui.text.lines import Box, Line, clickable, framed, grounded, paragraph, spread, width_of
from gate_tui.text.theme import Look
from gate_tui.tui.styling import content_of, strip_of
from gate_tui.tui.terminal_app import LONGEST_ENTRY, TerminalApp
from gate_tui.tui.wide_keys import key_character
from gate_tui.views.catalogue import fault_text

Draw: TypeAlias = Callable[[int, int, Look], Box]  # takes the width and the height


class Gesture(Enum):
    PRESS = auto()
    DRAG = auto()
    RELEASE = auto()


class Lines(Widget):
    """Shows what a function draws, and repaints only the rows that change."""

    app = getters.app(TerminalApp)

    @dataclass
    class Pointed(Message):
        """The mouse has done something to a spot, which is whatever the box says is there."""

        source: "Lines"
        gesture: Gesture
        spot: object

    def __init__(self, draw: Draw, *, id: str | None = None, classes: str = "", watches: str = "") -> None:
        """It is drawn again whenever its screen's reactive attribute of the name `watches` is set."""
        super().__init__(id=id, classes=classes)
        self._draw, self._watches = draw, watches
        self._drawn_size, self.box = Size(0, 0), Box((), ())
        self.lines: Sequence[Line] = ()
        self.fault: Exception | None = None

    def on_mount(self) -> None:
        self.watch(self.app, "look", self._restyle, init=False)
        if self._watches:
            self.watch(self.screen, self._watches, self._follow, init=False)

    def on_unmount(self) -> None:
        self.release_mouse()

    def redraw(self) -> bool:
        """Returns whether anything changed."""
        old, (width, height) = self.lines, self._drawn_size
        if not width:
            return False
        self._compose_lines()
        changed = [row for row in range(height) if old[row] != self.lines[row]]
        if changed:
            runs = (
                [row for _, row in run]
                for _, run in groupby(enumerate(changed), lambda each: each[1] - each[0])
            )
            self.refresh(*(Region(0, rows[0], width, len(rows)) for rows in runs))
        return bool(changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        if (size := self.size) != self._drawn_size:
            self._drawn_size = size
            self._compose_lines()
        look, lines = self.app.look, self.lines
        strips = [
            strip_of(lines[row] if row < size.height else (), size.width, look) for row in crop.line_range
        ]
        return strips if crop.width == size.width else [strip.crop(crop.x, crop.right) for strip in strips]

    def laid_out(self, width: int, height: int, look: Look) -> Sequence[Line]:
        return self.drawn(width, height, look).lines

    def drawn(self, width: int, height: int, look: Look) -> Box:
        try:
            self.box, self.fault = self._draw(width, height, look), None
        except Exception as error:  # a fault in drawing must not cost the run or its edits
            self.box, self.fault = Box((), paragraph(fault_text(error), width, look, "wrong")), error
        return self.box

    def spot_at(self, column: int, row: int) -> object:
        return self.box.at(column, row) if self.box.at else None

    def _compose_lines(self) -> None:
        lines = self.laid_out(*self._drawn_size, self.app.look)
        self.lines = [*lines, *[()] * (self._drawn_size.height - len(lines))]

    def _follow(self) -> None:
        self.redraw()

    def _restyle(self) -> None:
        self.redraw()
        self.refresh()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1:
            self.capture_mouse()
            self._point(Gesture.PRESS, event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button == 1:
            self._point(Gesture.DRAG, event)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self.release_mouse()
        self._point(Gesture.RELEASE, event)

    def _point(self, gesture: Gesture, event: events.MouseEvent) -> None:
        spot = self.spot_at(*event.screen_offset - self.region.offset)
        if not isinstance(spot, Binding):
            self.post_message(self.Pointed(self, gesture, spot))
        elif gesture is Gesture.PRESS:
            self.release_mouse()
            self.app.call_later(self.app.click_on, spot, self.screen)


class Panel(Lines):
    """Lines in a frame, which scroll. Its function reads `scrolled_by`."""

    TITLE = object()  # the spot on its top edge
    scrolled_by = 0

    def laid_out(self, width: int, height: int, look: Look) -> Sequence[Line]:
        return framed(self.drawn(max(1, width - 2), max(1, height - 2), look), width, height, look)

    def spot_at(self, column: int, row: int) -> object:
        return self.TITLE if row == 0 else super().spot_at(column - 1, row - 1)

    def scroll_lines(self, by: int) -> None:
        """Stops at either end."""
        step = 1 if by > 0 else -1
        for _ in range(abs(by)):
            self.scrolled_by += step
            if not self.redraw():
                self.scrolled_by -= step
                return

    def on_mouse_scroll_down(self) -> None:
        self.scroll_lines(2)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_lines(-2)


class KeyBar(Lines):
    """Shows as many of the offered keys as fit, and then those that are always shown. Each can be clicked."""

    def __init__(
        self, keys: Callable[[], tuple[Sequence[Binding], Sequence[Binding]]], watches: str = ""
    ) -> None:
        super().__init__(self._draw_keys, watches=watches)
        self._keys, self._latest = keys, (object(), Box((), ()))

    def on_mount(self) -> None:
        self.watch(self.app, "badges", self._follow, init=False)

    def _draw_keys(self, width: int, height: int, look: Look) -> Box:
        wanted = *self._keys(), self.app.badges, width, look
        if (wanted, language()) != self._latest[0]:
            self._latest = (wanted, language()), _key_box(*wanted)
        return self._latest[1]


def key_piece(binding: Binding, look: Look) -> tuple[Line, Binding]:
    key, text = look.text(tr_name(binding.key_display or binding.key)), look.text(tr(binding.description))
    return ((f" {key}", "key"), (f" {text} ", "")), binding


def _key_box(
    offered: Sequence[Binding], always: Sequence[Binding], badges: Line, width: int, look: Look
) -> Box:
    last = [key_piece(binding, look) for binding in always]
    room, pieces = width - width_of(badges) - sum(width_of(line) for line, _ in last), []
    for piece in (key_piece(binding, look) for binding in offered):
        if (room := room - width_of(piece[0])) < -1:
            break
        pieces.append(piece)
    line, at = clickable([*pieces, *last])
    line = (*line[:-1], (line[-1][0].rstrip(), ""))
    return Box((), [grounded(spread(line, badges, width, look), "bar")], at=at)


class Words(Static):
    """A paragraph in a dialog. Textual would wrap it only at spaces, and Chinese has none."""

    app = getters.app(TerminalApp)

    def __init__(self, text: str = "", role: str = "", classes: str = "") -> None:
        super().__init__(text, markup=False, classes=classes)
        self._role = role

    def say(self, text: str, role: str = "") -> None:
        self._role = role
        self.update(text)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Content:
        return Content("\n").join(content_of(line, self.app.look) for line in self._lines(self.size.width))

    def _lines(self, width: int) -> list[Line]:
        return paragraph(str(self.content), width, self.app.look, self._role)


class Entry(Input):
    """A line of typing. The keys that it `passes` reach the screen's bindings instead."""

    def __init__(
        self, value: str = "", *, passes: str = "", placeholder: str = "", id: str | None = None
    ) -> None:
        super().__init__(value, placeholder, max_length=LONGEST_ENTRY, id=id, compact=True)
        self.cursor_blink = False  # which would send bytes while idle
        self.was_typed_in, self._passes = False, passes

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return (
            super().check_consume_key(key, character) and key_character(character or "") not in self._passes
        )

    def on_key(self, event: events.Key) -> None:
        self.was_typed_in |= event.is_printable
