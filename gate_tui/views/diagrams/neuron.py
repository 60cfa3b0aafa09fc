"""A diagram of the neuron, with z worked out for the probe or for this step's sample."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np
from rich.cells import cell_len

from gate_tui.explain.probe import predicted, probed
from gate_tui.figures.terminal.canvas import Canvas
from gate_tui.i18n import tr, tr_as
from gate_tui.maths.neuron import NEGATIVE, Array
from gate_tui.maths.notation import assignment, subscripted
from gate_tui.maths.numbers import Number, show
from gate_tui.scene import Scene
from gate_tui.text.lines import Box, Line, Span, framed, indented, plain, titled, wrapped
from gate_tui.text.palette import SELECTED
from gate_tui.text.tables import position_in, scrolled, window
from gate_tui.text.theme import Look
from gate_tui.views.diagrams.wiring import Signal, chip
from gate_tui.views.spots import ParameterSpot

_MOST_STRETCH = 8


class Wire(NamedTuple):
    source: Signal
    weight: str
    product: str


def neuron_view(scene: Scene, width: int, height: int, look: Look) -> Box:
    scenario, neurons = scene.scenario, scene.moment.neurons
    if scene.coming and scene.probe is None:
        return titled(tr("Neuron"), indented([plain(tr("Hidden until the step is revealed."), "quiet")]))
    given, chosen = scene.lit_inputs, scene.overlay.parameter
    most_terms = 3 if height < 14 else 6
    working = wrapped(
        probed(scenario, neurons, given, scene.output, most_terms, on_screen=True), width - 1, look
    )
    prediction = predicted(scenario, neurons, given)
    inputs = scenario.seen_by_outputs(neurons, prediction.inputs[None])[0]
    room = max(4, height - len(working) - 1)
    shown = window(len(inputs), room - 3, min(chosen or 0, len(inputs) - 1), scene.scroll)
    digits = 4 if width >= 60 else 2
    wires = {index: _wire(scene, index, inputs, digits) for index in (*shown, len(inputs))}
    y_pred = prediction.outputs[scene.output]
    z = assignment("z", scenario.notation.show(prediction.zs[scene.output], digits))
    output = Signal("y_pred", "?" if y_pred is None else str(y_pred), y_pred == 1)
    if scenario.traits.picks_largest_z:  # its own z decides nothing
        is_chosen = prediction.label == scenario.samples.output_names[scene.output]
        output = Signal("y_pred", str(scenario.conventions.labels[is_chosen]), is_chosen)
    lines, rows = _diagram(wires, chosen, z, output, width, room, look)
    if scenario.hidden_names:
        title = tr("Output neuron {when}", when=scene.when)
    elif scenario.rule.has_own_result:
        title = tr("Live weights {when}", when=scene.when)
    else:
        title = tr("Neuron {when}", when=scene.when)
    box = titled(
        title,
        [*lines, (), *indented(working)],
        position_in(shown, len(inputs), tr("inputs")),
        lambda column, row: ParameterSpot(rows[row]) if row in rows else None,
    )
    return box if len(box.lines) <= height else scrolled(box._replace(at=None), height, scene.scroll)


def _wire(scene: Scene, index: int, inputs: Array, digits: int) -> Wire:
    """After the inputs comes the bias, as a weight on a constant."""
    scenario, notation = scene.scenario, scene.scenario.notation
    value: Number
    if index == len(inputs):
        name, symbol = tr("bias"), notation.bias_symbol
        value, weight = Fraction(notation.constant_input), notation.bias_or_threshold(scene.neuron)
    else:
        name = scenario.hidden_names[-1][index] if scenario.hidden_names else subscripted("x", index)
        symbol, value, weight = subscripted("w", index), inputs[index], scene.neuron.weights[index]
        if scenario.traits.weighs_rows:
            sign = "-" if scenario.samples.sides[index, scene.output] == NEGATIVE else ""
            name, symbol = subscripted("K", index), sign + subscripted("α", index)
    with np.errstate(all="ignore"):
        product = weight * value + 0
    source = Signal(name, str(show(value, digits)), bool(value))
    return Wire(
        source, assignment(symbol, notation.show(weight, digits)), str(notation.show(product, digits))
    )


def _diagram(
    wires: dict[int, Wire], chosen: int | None, z: str, output: Signal, width: int, height: int, look: Look
) -> tuple[list[Line], dict[int, int]]:
    """Each input runs through its weight into a box that adds them up. Also returns the wire on each row."""
    apart = max(1, min(4 if look.styled else 1, (height - 2) // len(wires)))
    reach = int(apart == 4 and width >= 60)  # of a chip, above and below its wire
    rows = {1 + reach + place * apart: index for place, index in enumerate(wires)}
    box_height = max(rows) + 2 + reach
    names, values, weights, products = (
        max(cell_len(look.text(text)) for text in texts)
        for texts in zip(
            *((*wire.source[:2], wire.weight, wire.product) for wire in wires.values()), strict=True
        )
    )
    values, box_width, z = values + 2 + 4 * reach, max(products + 4, 8), look.text(z)
    result = len(output.value) + 2 + 4 * reach
    least = names + values + weights + box_width + 7
    has_room_for_output = least + len(z) + result + 7 <= width  # the lines below it give z and y_pred too
    if has_room_for_output:
        least += len(z) + result + 7
    stretch = max(0, min(_MOST_STRETCH, (width - least) // 4))
    canvas = Canvas(max(width, least), box_height, look)
    left = max(0, width - least - 4 * stretch) // 2

    def block(column: int, row: int, signal: Signal, size: int) -> None:
        for offset in range(-reach, reach + 1):
            canvas.put(column, row + offset, *chip(signal, size, look, is_blank=bool(offset)))

    def length(signal: Signal, cells: int) -> Span:
        return ("═" * cells, "input") if signal.is_on else ("─" * cells, "quiet")

    box_left = left + names + values + weights + 2 * stretch + 6
    for row, line in enumerate(
        framed(titled(tr_as("the sum of a neuron", "add"), []), box_width, box_height, look)
    ):
        canvas.write(box_left, row, line)
    for row, index in rows.items():
        source, weight, product = wires[index]
        canvas.put(left + 1 + names - canvas.width_of(source.label), row, source.label, "strong")
        block(left + names + 2, row, source, values)
        rest = weights - len(look.text(weight)) + stretch + 1
        line = (
            length(source, 1 + stretch),
            (f" {weight} ", SELECTED if index == chosen else "weight"),
            length(source, rest),
            ("┤", "frame"),
            (look.text(product).rjust(box_width - 3), ""),
        )
        canvas.write(left + names + values + 2, row, line)
    if has_room_for_output:
        middle, wire = box_height // 2, "─" * stretch
        outgoing = ((f"├{wire}", "frame"), (f" {z} ", "strong"), (f"{wire}►", "frame"))
        end = canvas.write(box_left + box_width - 1, middle, outgoing)
        block(end, middle, output, result)
        canvas.put(min(end + (result - 5) // 2, canvas.width - 6), middle - 1 - reach, output.label, "quiet")
    above = (height - box_height) // 2
    return [*[()] * above, *canvas.lines()], {row + above: index for row, index in rows.items()}
