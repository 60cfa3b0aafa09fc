"""The whole screen as lines, panel by panel."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from textual.geometry import Region

from gate_tui.i18n import tr
from gate_tui.session.commands import hints
from gate_tui.session.session import Snapshot
from gate_tui.text.lines import Line, framed, indented, paragraph, plain
from gate_tui.text.theme import Look
from gate_tui.tui import bars, layout
from gate_tui.tui.controls import Controls
from gate_tui.views.catalogue import View, fault_text, shown_views


def panels(
    snapshot: Snapshot, controls: Controls, look: Look, guard: Callable[[View], View] = lambda view: view
) -> Iterator[tuple[Region, Sequence[Line]]]:
    """`guard` wraps each view, so that the app can outlive a fault in one."""
    size, dialog, page, scene = controls.size, controls.dialog, controls.page, snapshot.scene
    width = size.width
    if width < layout.SMALLEST.width or size.height < layout.SMALLEST.height:
        yield controls.terminal.region, bars.too_small(snapshot, width, look)
        return
    boxes = dialog.boxes(scene, size, look) if dialog else None
    if boxes is None:
        views = shown_views(scene.scenario)
        areas = layout.arranged(page, size, scene.scenario)
        boxes = {
            area: guard(views[view])(scene, area.width - 2, area.height - 2, look)
            for view, area in areas.items()
        }
    for area, box in boxes.items():
        yield area, framed(box, *area.size, look)
    areas = layout.bars(size, controls.terminal)
    rows = areas["banner"].height
    if dialog and dialog.is_first_screen:
        yield (
            areas["status"],
            indented([plain(tr("gate-tui: watch a neuron learn. New here? Press enter."), "title")]),
        )
    else:
        yield areas["status"], [bars.status(snapshot, width, look)]
    if dialog:
        banner, offered, always = dialog.banner(width, rows, look), dialog.hints[:-1], dialog.hints[-1:]
    else:
        banner = bars.banner_lines(bars.banner(snapshot, page, width), width, rows, look)
        offered, always = bars.main_hints(snapshot, page, controls.next_page), hints("help", "quit")
    yield areas["banner"], banner
    yield areas["keys"], [bars.key_line(offered, always, width, look)]


def last_resort(error: Exception, controls: Controls, look: Look) -> Iterator[tuple[Region, Sequence[Line]]]:
    """Takes over when the screen cannot be drawn. A prompt still shows, so that edits can be saved."""
    (width, height), dialog = controls.terminal, controls.dialog
    lines = paragraph(
        tr("{fault} Press tab, r or u to move on, w to save, or q to quit.", fault=fault_text(error)),
        width,
        look,
    )
    lines += paragraph(str(controls.session.notice or ""), width, look)
    with suppress(Exception):
        lines += dialog.banner(width, layout.BANNER_ROWS, look) if dialog else []
    yield Region(0, 0, width, height), lines
