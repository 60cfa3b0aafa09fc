"""The whole screen as lines, panel by panel."""

from collections.abc import Iterator, Sequence

from textual.geometry import Region, Size

from gate_tui.render.look import Look
from gate_tui.render.text import Line, framed, plain
from gate_tui.render.views import VIEWS
from gate_tui.session.session import Snapshot
from gate_tui.tui import bars, layout
from gate_tui.tui.controls import Controls
from gate_tui.tui.dialogs.picker import Picker

_ALWAYS = (("?", "help"), ("q", "quit"))


def panels(
    snapshot: Snapshot, controls: Controls, size: Size, look: Look
) -> Iterator[tuple[Region, Sequence[Line]]]:
    width, dialog = size.width, controls.dialog
    if width < layout.SMALLEST.width or size.height < layout.SMALLEST.height:
        yield size.region, bars.too_small(snapshot, width, look)
        return
    areas = layout.bars(size)
    if isinstance(dialog, Picker) and dialog.at_start:
        yield areas["status"], [plain(" gate-tui: watch a neuron learn. New here? Press enter.", "title")]
    else:
        yield areas["status"], [bars.status(snapshot, width, look)]
    if dialog:
        yield areas["banner"], dialog.banner(width, layout.BANNER_ROWS, look)
        yield areas["keys"], [bars.key_line(dialog.hints[:-1], dialog.hints[-1:], width, look)]
    else:
        next_page = controls.pages[(controls.page_number + 1) % len(controls.pages)]
        hints = bars.main_hints(snapshot, next_page, controls.page != layout.OVERVIEW)
        yield areas["banner"], bars.banner(snapshot, width, layout.BANNER_ROWS, look)
        yield areas["keys"], [bars.key_line(hints, _ALWAYS, width, look)]
    body = layout.body(size)
    if dialog and (box := dialog.box(body.width - 2, body.height - 2, look)):
        yield body, framed(box, *body.size, look)
        return
    for view, area in layout.arranged(controls.page, size, snapshot.scene.scenario).items():
        yield (
            area,
            framed(VIEWS[view](snapshot.scene, area.width - 2, area.height - 2, look), *area.size, look),
        )
