"""Keeps wide characters whole in what lies over a page: a lesson's introduction, and the teacher's news."""

from typing import Any

from textual._compositor import Compositor
from textual.screen import Screen
from textual.widgets._toast import Toast

OVERLAY = "overlay"  # the class of a widget that covers whole rows


class _Compositor(Compositor):
    """Textual cuts a row at every widget's edge, even a hidden one, and a wide character there is lost."""

    @property
    def cuts(self) -> list[list[int]]:
        is_fresh, cuts, width = self._cuts is None, super().cuts, self.size.width
        for widget, (region, clip) in self.visible_widgets.items() if is_fresh else ():
            if region.width == width and (isinstance(widget, Toast) or widget.has_class(OVERLAY)):
                for row in region.intersection(clip).line_range:
                    cuts[row] = [0, width]
        return cuts


def keep_overlays_whole(screen: Screen[Any]) -> None:
    """Call it as the screen is made."""
    screen._compositor = _Compositor()
