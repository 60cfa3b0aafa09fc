"""The one widget: the whole screen, as panels of lines."""

from collections.abc import Iterable, Sequence

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from gate_tui.text.lines import Line, padded
from gate_tui.text.theme import INKS, Look
from gate_tui.tui.patch import patch


class Display(Widget):
    """Textual paints it through the Line API at the start and after a resize.

    In between, only the cells that changed are sent: Textual would resend each changed row from the
    widget's left edge, which is several times the bytes.
    """

    ALLOW_SELECT = False
    DEFAULT_CSS = "Display { width: 100%; height: 100%; }"

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self._panels: dict[Region, Sequence[Line]] = {}
        self._painted: Region | None = None
        self._styles_by_role = {role: _style(role, look) for role in INKS}

    @property
    def is_backed_up(self) -> bool:
        """Only the POSIX driver can tell."""
        return getattr(self.app._driver, "is_backed_up", False)

    def show(self, panels: Iterable[tuple[Region, Sequence[Line]]]) -> None:
        """The panels must tile the screen."""
        old = self._panels
        self._panels = {area: [*lines, *[()] * area.height][: area.height] for area, lines in panels}
        if self._painted != Region.from_union(list(self._panels)):
            self._painted = None
            self.refresh()
            return
        changes = [
            (area.x, area.y + row, area.width, before, line)
            for area, lines in self._panels.items()
            for row, line in enumerate(lines)
            if (before := old[area][row] if area in old else None) != line
        ]
        if (text := patch(changes, self._look)) and (driver := self.app._driver):
            driver.write(text)
            driver.flush()

    def render_lines(self, crop: Region) -> list[Strip]:
        # Not through Textual's cache of lines, which knows nothing of the cells sent since.
        if crop == self.size.region:
            self._painted = crop
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        areas = sorted(area for area in self._panels if area.y <= y < area.bottom)
        spans = [
            span for area in areas for span in padded(self._panels[area][y - area.y], area.width, self._look)
        ]
        strip = Strip(Segment(text, self._styles_by_role[role]) for text, role in spans)
        return strip.adjust_cell_length(self.size.width, self._styles_by_role[""]).simplify()


def _style(role: str, look: Look) -> Style:
    ink, colour = INKS[role], look.colour(role)
    return Style(
        color=None if colour is None else Color.from_ansi(colour),
        bold=ink.bold or None,
        reverse=ink.reverse or None,
    )
