"""Draws neurons as boxes with their weights. A wire that is on is lit, and doubled."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from rich.cells import cell_len

from gate_tui.figures.terminal.canvas import Canvas
from gate_tui.text.lines import Box, Line, Span, framed, grounded, padded, plain, shortened, width_of
from gate_tui.text.palette import HIGHLIGHT, SELECTED
from gate_tui.text.theme import Look
from gate_tui.views.diagrams.routing import Layout, Part, Spacing, laid_out

# By the ways out of a cell
OFF_WIRES, ON_WIRES = " │││─┘┐┤─└┌├─┴┬┼", " ║║║═╝╗╣═╚╔╠═╩╦╬"
_LONGEST_NAME, _LEAST_NUMBER, _WIDEST_MARGIN = 12, 7, 12
_STATE_WIDTH = 11  # in a title, for the pointer and for how far training has got


class Signal(NamedTuple):
    label: str
    value: str
    is_on: bool


class Unit(NamedTuple):
    """One neuron."""

    name: str  # of the signal that it gives
    title: Line
    wires: tuple[str, ...]
    weights: Sequence[str]
    bias: str  # with its symbol, as is `z`
    z: str


class Output(NamedTuple):
    source: str | None  # the signal that it shows, if it is wired to one
    signal: Signal


class Diagram(NamedTuple):
    inputs: Sequence[str]
    units: Sequence[Unit]
    outputs: Sequence[Output]
    signals: Mapping[str, Signal]
    chosen: str | None = None


class Scale(NamedTuple):
    spacing: Spacing
    is_narrow: bool = False  # the bias goes below the weights, and z is left out


# Largest first
_SCALES = (
    Scale(Spacing(3, 4, 4)),
    Scale(Spacing(2, 2, 3)),
    Scale(Spacing(1, 2, 3)),
    Scale(Spacing(1, 1, 2)),
    Scale(Spacing(1, 0, 2)),
    Scale(Spacing(1, 1, 2), is_narrow=True),
    Scale(Spacing(1, 0, 1), is_narrow=True),
)


class Drawing(NamedTuple):
    canvas: Canvas
    areas: dict[str, tuple[range, range]]  # the columns and rows of each input and unit
    output_areas: list[tuple[range, range]]


def drawn(diagram: Diagram, width: int, height: int, look: Look) -> Drawing:
    """Draws it as large as fits. If nothing fits, the canvas is larger than the room."""
    fits = [(size, laid_out(tuple(_parts(diagram, size, look)), size.spacing)) for size in _SCALES]
    narrow_enough = [(size, layout) for size, layout in fits if layout.width <= width]
    size, layout = next(
        (fit for fit in narrow_enough if fit[1].height <= height),
        min(narrow_enough, key=lambda fit: fit[1].height, default=fits[-1]),
    )
    spare = max(0, width - 2 - layout.width) // (2 * layout.channels)
    parts = tuple(_parts(diagram, size, look))
    layout = laid_out(parts, size.spacing._replace(margin=min(_WIDEST_MARGIN, 1 + spare)))
    canvas = Canvas(layout.width, layout.height, look)
    _draw_wires(canvas, layout, diagram)
    units, areas = {unit.name: unit for unit in diagram.units}, {}
    output_areas: list[tuple[range, range]] = []
    for part in parts:
        left, top = layout.corners[part]
        area = range(left, left + part.width), range(top, top + part.height)
        if part.gives is None:
            lines = _terminal(diagram.outputs[len(output_areas)].signal, part, False, look)
            output_areas.append(area)
        else:
            areas[part.gives] = area
            signal, is_chosen = diagram.signals[part.gives], part.gives == diagram.chosen
            if part.is_box:
                lines = _box(units[part.gives], signal, part, size, is_chosen, look)
            else:
                lines = _terminal(signal, part, is_chosen, look)
        for row, line in enumerate(lines, top):
            canvas.write(left, row, line)
    return Drawing(canvas, areas, output_areas)


def chip(signal: Signal, size: int, look: Look, *, is_blank: bool = False) -> Span:
    text = "" if is_blank else signal.value
    if look.colours < 256 and not signal.is_on:
        return f"[{text:^{size - 2}}]", "strong"
    return (
        f"{text:^{size}}" if look.styled else f"[{text:^{size - 2}}]",
        "chip on positive" if signal.is_on else HIGHLIGHT,
    )


def _parts(diagram: Diagram, size: Scale, look: Look) -> Iterator[Part]:
    reach = int(size.spacing.ports > 1)  # of a chip, above and below its wire
    for name in diagram.inputs:
        yield Part(name, (), _terminal_width(diagram.signals[name], reach, look), 1 + 2 * reach, reach)
    for unit in diagram.units:
        weights, sums = _widths(unit, look)
        inside = max(weights, sums) + 2 if size.is_narrow else weights + sums + 4
        rows = len(unit.wires) + 1 if size.is_narrow else max(1, len(unit.wires) - 1) * size.spacing.ports + 1
        title = width_of(unit.title[:1]) + _STATE_WIDTH * (len(unit.title) > 1)
        caption = (
            0 if size.is_narrow else max(title, cell_len(_caption(diagram.signals[unit.name], look))) + 2
        )
        yield Part(
            unit.name, unit.wires, max(inside, caption) + 2, rows + 2 + 2 * reach, 1 + reach, is_box=True
        )
    for index, (source, signal) in enumerate(diagram.outputs):
        width = _terminal_width(signal, reach, look)
        yield Part(None, (source,) if source else (), width, 1 + 2 * reach, reach, name=str(index))


def _widths(unit: Unit, look: Look) -> tuple[int, int]:
    """Small numbers are given room to grow, so that the boxes stay still during training."""
    weights = max([_LEAST_NUMBER, *(len(look.text(text)) for text in unit.weights)])
    return weights, max(_LEAST_NUMBER - 1, *(len(look.text(text)) for text in (unit.bias, unit.z)))


def _caption(signal: Signal, look: Look) -> str:
    return f"{shortened(signal.label, _LONGEST_NAME, look)}={signal.value}".removeprefix("=")


def _terminal_width(signal: Signal, reach: int, look: Look) -> int:
    return cell_len(shortened(signal.label, _LONGEST_NAME, look)) + len(signal.value) + 4 + 4 * reach


def _terminal(signal: Signal, part: Part, is_chosen: bool, look: Look) -> list[Line]:
    """Draws an input as its name and then its chip, and an output the other way round."""
    label = shortened(signal.label, _LONGEST_NAME, look)
    size, lines = part.width - cell_len(label) - 2, list[Line]()
    for row in range(part.height):
        is_middle = row == part.first_port
        name = (label, SELECTED if is_chosen else "strong") if is_middle else (" " * cell_len(label), "")
        block = chip(signal, size, look, is_blank=not is_middle)
        pointer = ("►" if is_chosen and is_middle else " ", "key")
        lines.append((block, (" ", ""), name) if part.gives is None else (pointer, name, (" ", ""), block))
    return lines


def _box(unit: Unit, signal: Signal, part: Part, size: Scale, is_chosen: bool, look: Look) -> list[Line]:
    inside, (column, _) = part.width - 2, _widths(unit, look)
    ports = [part.first_port + index * size.spacing.ports for index in range(len(unit.wires))]
    rows: list[Line] = [() for _ in range(part.height)]
    for row, weight in zip(ports, unit.weights, strict=True):
        rows[row] = plain(f" {look.text(weight):<{column}}", "weight")
    if size.is_narrow:
        rows[-2] = plain(f" {unit.bias}", "weight")
    else:
        for row, span in zip(
            (part.first_port, part.first_port + size.spacing.ports),
            ((unit.bias, "weight"), (unit.z, "strong")),
            strict=True,
        ):
            rows[row] = (*padded(rows[row], column + 3, look), span)
    ground = "positive tint" if signal.is_on and look.can_tint else ""
    title = (("►", "key"), *unit.title) if is_chosen else unit.title
    title = title if width_of(title) <= inside - 2 else title[: 1 + is_chosen]
    caption = _caption(signal, look)
    caption = caption if cell_len(caption) <= inside - 2 else signal.label or signal.value
    body = [grounded(padded(line, inside, look), ground) for line in rows[1:-1]]
    lines = framed(
        Box(title, body, plain(caption, "positive" if signal.is_on else "quiet")),
        part.width,
        part.height,
        look,
    )
    edge = "key" if is_chosen else "input" if signal.is_on else "frame"
    for row, line in enumerate(lines):
        left, right = ("┤" if row in ports else line[0][0]), ("├" if row == part.first_port else line[-1][0])
        lines[row] = ((left, edge), *line[1:-1], (right, edge))
    return lines


def _draw_wires(canvas: Canvas, layout: Layout, diagram: Diagram) -> None:
    is_on = np.array([*(diagram.signals[name].is_on for name in layout.signals), False])[layout.owners]
    for cells, glyphs, role in (
        (is_on, ON_WIRES, "input"),
        (~is_on & (layout.owners >= 0), OFF_WIRES, "quiet"),
    ):
        canvas.fill(cells, np.array(list(canvas.look.text(glyphs)))[layout.ways], role)


class Window(NamedTuple):
    """The part of a drawing that is in view."""

    lines: list[Line]
    left: int  # the drawing's column at the panel's left edge; below 0 if it is centred
    top: int
    more: str  # arrows towards what is out of view


def windowed(drawing: Drawing, chosen: str | None, width: int, height: int, scroll: int) -> Window:
    """Centres a drawing that fits. Of a larger one, it shows the chosen part, moved by the scrolling."""
    canvas, (columns, rows) = drawing.canvas, drawing.areas.get(chosen or "", (range(1), range(1)))
    is_tall = canvas.height > height
    left = _start(columns, canvas.width, width, 0 if is_tall else 4 * scroll)
    top = _start(rows, canvas.height, height, scroll)
    shown = canvas.lines(slice(max(0, left), left + width), slice(max(0, top), top + height))
    beyond = (left > 0, top > 0, top + height < canvas.height, left + width < canvas.width)
    more = " ".join(arrow for arrow, is_more in zip("←↑↓→", beyond, strict=True) if is_more)
    return Window([*[()] * -top, *(((" " * -left, ""), *line) for line in shown)], left, top, more)


def _start(focus: range, total: int, room: int, scroll: int) -> int:
    if total <= room:
        return -((room - total) // 2)
    centred = max(0, min((focus.start + focus.stop - room) // 2, focus.start, total - room))
    return max(0, min(centred + scroll, total - room))
