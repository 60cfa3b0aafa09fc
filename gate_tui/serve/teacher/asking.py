"""A question to the class, and its answers as a live histogram."""

from collections.abc import Callable
from typing import ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import BindingType

from gate_tui.i18n import to_translate, tr
from gate_tui.serve.leading import Leader
from gate_tui.teaching.poll import Bar, Poll
from gate_tui.text.lines import Box, Line, indented, padded, paragraph, plain, shortened, titled, wrapped
from gate_tui.text.theme import TICK, Look
from gate_tui.tui.dialogs.base import Dialog, key
from gate_tui.tui.widgets import Panel

_BLOCK = "█"


class PollScreen(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter,space", "close(True)", to_translate("show the step")),
        key("h", "hide", to_translate("hide answers")),
        key("escape,q", "close(False)", to_translate("withdraw"), "esc"),
    ]

    is_hidden: ClassVar[bool] = (
        False  # for a screen that the class can see, so it holds for later questions too
    )

    def __init__(self, leader: Leader, poll: Poll, show_the_step: Callable[[], None]) -> None:
        super().__init__()
        self._leader, self._poll, self._show_the_step = leader, poll, show_the_step

    def compose(self) -> ComposeResult:
        yield Panel(self._draw)
        yield self.key_bar()

    def on_mount(self) -> None:
        self._leader.ask(self._poll)

    def action_hide(self) -> None:
        PollScreen.is_hidden = not PollScreen.is_hidden

    async def action_close(self, shows: bool) -> None:
        self._leader.close_the_question()
        if shows:
            self._show_the_step()
        await self.action_cancel()

    def _draw(self, width: int, height: int, look: Look) -> Box:
        practice, histogram = self._poll.practice, self._poll.histogram
        answered = sum(times for _, times in histogram)
        so_far = tr(
            "{n} of {all} have answered.",
            n=answered,
            all=len(
                self._poll.replies.keys() | {each.record.number for each in self._leader.register.present}
            ),
        )
        lines = [*wrapped(practice.givens(on_screen=True), width - 2, look), (), plain(so_far, "strong"), ()]
        if self.is_hidden:
            lines.append(plain(tr("The answers are hidden. Press h to show them."), "note"))
        else:
            lines += histogram_lines(histogram, width - 2, height - len(lines), look)
        title = tr("Question on step {n:,}: {prompt} ?", n=practice.step.number, prompt=practice.blank.prompt)
        return titled(title, indented(lines))


def histogram_lines(histogram: list[tuple[Bar, int]], width: int, height: int, look: Look) -> list[Line]:
    """The rarest answers share the last line if there are too many, but the right one always has its own."""
    for room in range(min(len(histogram), max(2, height)), 0, -1):
        lines = _bars(_at_most(room, histogram), width, look)
        if sum(map(len, lines)) <= height or room <= 2:
            gap: list[Line] = [()] if sum(map(len, lines)) + len(lines) <= height + 1 else []
            return [line for bar in lines for line in (*bar, *gap)]
    return []


def _at_most(room: int, histogram: list[tuple[Bar, int]]) -> list[tuple[Bar, int]]:
    if len(histogram) <= room:
        return histogram
    kept = sorted(histogram, key=lambda each: not each[0].is_right)[: room - 1]
    rest = sum(times for bar, times in histogram if (bar, times) not in kept)
    return [*(each for each in histogram if each in kept), (Bar(tr("others"), False, ()), rest)]


def _bars(histogram: list[tuple[Bar, int]], width: int, look: Look) -> list[list[Line]]:
    """Returns the lines of each. The names of its slips may need several."""
    labels = [shortened(bar.answer, width // 3, look) for bar, _ in histogram]
    label_width, most = max(map(cell_len, labels)), max(times for _, times in histogram)
    longest = max(1, (width - label_width) // 3)
    indent, bars = label_width + longest + 6, []
    for label, (bar, times) in zip(labels, histogram, strict=True):
        role = "right" if bar.is_right else "wrong" if bar.slips else "quiet"
        why = f"{TICK} {tr('right')}" if bar.is_right else " / ".join(tr(slip.name) for slip in bar.slips)
        first, *rest = paragraph(why, max(10, width - indent), look, role) or [()]
        label = f"{' ' * (label_width - cell_len(label))}{label} "
        blocks = _BLOCK * max(1, round(longest * times / most))
        start = padded(((label, "strong"), (blocks, role), (f" {times}", "strong")), indent, look)
        bars.append([(*start, *first), *(((" " * indent, ""), *line) for line in rest)])
    return bars
