"""A question to the class, and its answers as a live histogram."""

from collections.abc import Callable
from typing import ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import BindingType

from gate_tui.i18n import to_translate, tr
from gate_tui.serve.leading import Leader
from gate_tui.teaching.poll import Bar, Poll
from gate_tui.text.lines import Box, Line, indented, padded, plain, shortened, titled, wrapped
from gate_tui.text.theme import TICK, Look
from gate_tui.tui.dialogs.base import Dialog, key
from gate_tui.tui.widgets import Panel

_BLOCK = "█"


class PollScreen(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter,space", "close(True)", to_translate("show the step")),
        key("h", "hide", to_translate("hide or show the answers")),
        key("escape,q", "close(False)", to_translate("close"), "esc"),
    ]

    def __init__(self, leader: Leader, poll: Poll, show_the_step: Callable[[], None]) -> None:
        super().__init__()
        self._leader, self._poll, self._show_the_step = leader, poll, show_the_step
        self._is_hidden = False  # for a screen that the class can see

    def compose(self) -> ComposeResult:
        yield Panel(self._draw)
        yield self.key_bar()

    def on_mount(self) -> None:
        self._leader.ask(self._poll)

    def action_hide(self) -> None:
        self._is_hidden = not self._is_hidden

    async def action_close(self, shows: bool) -> None:
        self._leader.close_the_question()
        if shows:
            self._show_the_step()
        await self.action_cancel()

    def _draw(self, width: int, height: int, look: Look) -> Box:
        practice, histogram = self._poll.practice, self._poll.histogram
        answered = sum(times for _, times in histogram)
        so_far = tr(
            "{n} of {all} have answered.", n=answered, all=max(answered, len(self._leader.register.present))
        )
        lines = [*wrapped(practice.givens(on_screen=True), width - 2, look), (), plain(so_far, "strong"), ()]
        if not self._is_hidden:
            lines += histogram_lines(histogram, width - 2, height - len(lines), look)
        title = tr("Question on step {n:,}: {prompt} ?", n=practice.step.number, prompt=practice.blank.prompt)
        return titled(title, indented(lines))


def histogram_lines(histogram: list[tuple[Bar, int]], width: int, height: int, look: Look) -> list[Line]:
    """The rarest answers share the last line if there are too many, but the right one always has its own."""
    room = max(2, height)
    if len(histogram) > room:
        kept = sorted(histogram, key=lambda each: not each[0].is_right)[: room - 1]
        rest = sum(times for bar, times in histogram if (bar, times) not in kept)
        histogram = [*(each for each in histogram if each in kept), (Bar(tr("others"), False, ()), rest)]
    labels = [shortened(bar.answer, width // 3, look) for bar, _ in histogram]
    label_width, most = (
        max(map(cell_len, labels), default=0),
        max((times for _, times in histogram), default=1),
    )
    longest = max(1, (width - label_width) * 2 // 5)
    lines: list[Line] = []
    for label, (bar, times) in zip(labels, histogram, strict=True):
        role = "right" if bar.is_right else "wrong" if bar.slips else "quiet"
        why = f"{TICK} {tr('right')}" if bar.is_right else " / ".join(tr(slip.name) for slip in bar.slips)
        blocks = ((_BLOCK * max(1, round(longest * times / most)), role), (f" {times}", "strong"))
        lines.append(
            (
                (" " * (label_width - cell_len(label)) + label + " ", "strong"),
                *padded(blocks, longest + 5, look),
                (why, role),
            )
        )
        lines += [()] if 2 * len(histogram) <= height else []
    return lines
