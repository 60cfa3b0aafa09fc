"""A network, lit by the probe or by this step's sample. A small one has its weights in boxes."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from gate_tui.i18n import tr
from gate_tui.maths.neuron import Array, as_floats
from gate_tui.maths.notation import point, symbols_for
from gate_tui.scene import Scene
from gate_tui.text.lines import Box, Line, Span, aligned, first_that_fits, plain, titled
from gate_tui.text.palette import HIGHLIGHT
from gate_tui.text.tables import window
from gate_tui.text.theme import Look
from gate_tui.views.diagrams.routing import DOWN, LEFT, RIGHT, UP
from gate_tui.views.diagrams.wiring import OFF_WIRES, Diagram, Output, Signal, Unit, drawn, windowed

_LIT_ABOVE = 0.5
_MOST_BOXED_WEIGHTS = 40
_LEAST_GAP, _WIDEST_GAP = 5, 24

Layer = list[Signal]


def network_view(scene: Scene, width: int, height: int, look: Look) -> Box:
    layers = _layers(scene)
    title = first_that_fits(
        [
            tr("Network {when}, fed {inputs}", when=scene.when, inputs=point(scene.lit_inputs, 2)),
            tr("Network {when}", when=scene.when),
        ],
        width - 2,
        look,
    )
    if sum(layer.weights.size for layer in scene.moment.neurons) <= _MOST_BOXED_WEIGHTS:
        drawing = drawn(_diagram(scene, layers), width, height, look)
        if not (shown := windowed(drawing, None, width, height, 0)).more:
            return titled(title, shown.lines, plain(tr("rounded; lit where above 0.5"), "quiet"))
    return _in_columns(title, layers, width, height, scene.scroll, look)


def _layers(scene: Scene) -> list[Layer]:
    """Returns the inputs, and what each layer gives for them. Reveal mode hides all but the inputs."""
    scenario, neurons = scene.scenario, scene.moment.neurons
    inputs = scenario.fed(scene.lit_inputs[None])
    hidden = [scenario.seen_by_outputs(neurons[:end], inputs)[0] for end in range(2, len(neurons) + 1)]
    with np.errstate(all="ignore"):
        outputs = scenario.rule.activation_of(scenario.z_of(neurons, inputs)[:, 0], scenario.conventions)
    names = [*scenario.hidden_names, ["o"] if scenario.outputs == 1 else symbols_for("o", scenario.outputs)]
    is_hidden = scene.coming is not None and scene.probe is None

    def layer(labels: Sequence[str], values: Array, form: Callable[[float], str]) -> Layer:
        pairs = zip(labels, as_floats(values).tolist(), strict=True)
        return [Signal(label, form(value), value > _LIT_ABOVE) for label, value in pairs]

    first = layer(
        symbols_for("x", inputs.shape[1]),
        inputs[0],
        _short if not scenario.samples.is_truth_table else "{:.3g}".format,
    )
    if is_hidden:
        return [first, *([Signal(name, "?", False) for name in each] for each in names)]
    return [
        first,
        *(layer(each, values, _short) for each, values in zip(names, [*hidden, outputs], strict=True)),
    ]


def _short(value: float) -> str:
    return f"{value:.2f}" if abs(value) < 9.99 else f"{value:.1f}" if abs(value) < 999 else f"{value:.0e}"


def _diagram(scene: Scene, layers: list[Layer]) -> Diagram:
    units = [
        Unit(
            signal.label,
            plain(signal.label, "title"),
            tuple(each.label for each in before),
            [f"×{_short(weight)}".ljust(6) for weight in weights],
            f"b={_short(bias):<5}",
            "",
        )
        for (before, signals), neuron in zip(pairwise(layers), scene.moment.neurons, strict=True)
        for signal, weights, bias in zip(signals, neuron.weights.tolist(), neuron.bias.tolist(), strict=True)
    ]
    signals = {signal.label: signal._replace(label="") for layer in layers[1:] for signal in layer}
    return Diagram(
        [signal.label for signal in layers[0]],
        units,
        [Output(signal.label, signal._replace(label="")) for signal in layers[-1]],
        signals | {signal.label: signal for signal in layers[0]},
    )


def _in_columns(title: str, layers: list[Layer], width: int, height: int, scroll: int, look: Look) -> Box:
    """Gives each layer a column, joined to the next by a bracket. Layers that do not fit go on below."""
    most = max(height, *map(len, layers[1:]))
    if len(layers[0]) > most:
        layers = [[*layers[0][: most - 2], Signal("…", "", False), layers[0][-1]], *layers[1:]]
    cell = max(len(look.text(signal.label)) + len(signal.value) + 3 for layer in layers for signal in layer)
    across = min(len(layers), max(2, (width + _LEAST_GAP) // (cell + _LEAST_GAP)))
    gap = max(_LEAST_GAP, min(_WIDEST_GAP, (width - 2 - across * cell) // (across - 1)))
    bands = [layers[start : start + across] for start in range(0, len(layers) - 1, across - 1)]
    apart = 2 if len(bands) == 1 and 2 * max(map(len, layers)) <= height + 1 else 1
    rows = [(band, row) for band in bands for row in range(_height(band, apart) + 1)][:-1]
    shown = window(len(rows), height, 0, scroll)
    margin = plain(" " * ((width - across * cell - (across - 1) * gap) // 2))
    lines = [margin + _row(*rows[index], apart, cell, gap, look) for index in shown]
    if len(bands) == 1 and len(lines) < height:
        names = [tr("inputs"), *[tr("hidden")] * (len(layers) - 2), tr("output")]
        lines.insert(0, margin + plain((" " * gap).join(aligned(name, cell, "^") for name in names), "quiet"))
    note = tr("rounded; lit where above 0.5") if len(shown) == len(rows) else tr("↑ ↓ for the rest")
    return titled(title, [*[()] * ((height - len(lines)) // 2), *lines], plain(note, "quiet"))


def _height(layers: list[Layer], apart: int) -> int:
    return (max(map(len, layers)) - 1) * apart + 1


def _row(band: list[Layer], row: int, apart: int, cell: int, gap: int, look: Look) -> Line:
    height, line = _height(band, apart), list[Span]()
    middle = (height - 1) // 2
    for index, layer in enumerate(band):
        top = middle - (_height([layer], apart) - 1) // 2
        rows = range(top, top + _height([layer], apart), apart)
        if index:
            line.append((_bracket(rows, row, middle, is_left=True), "quiet"))
        if row in rows:
            label, value, is_on = layer[rows.index(row)]
            text = f" {look.text(label)} {value:>{cell - len(look.text(label)) - 3}} "
            line.append((text, "chip on positive" if is_on else HIGHLIGHT))
        else:
            line.append((" " * cell, ""))
        if index < len(band) - 1:
            link = "─" * (gap - 5) + "►" if row == middle else " " * (gap - 4)
            line.append((_bracket(rows, row, middle, is_left=False) + link, "quiet"))
    return tuple(line)


def _bracket(rows: range, row: int, middle: int, *, is_left: bool) -> str:
    """Returns two cells of the bracket that gathers a layer's wires, or fans them out."""
    if not rows[0] <= row <= rows[-1]:
        return "  "
    inward, outward = (RIGHT, LEFT) if is_left else (LEFT, RIGHT)
    ways = UP * (row > rows[0]) + DOWN * (row < rows[-1]) + inward * (row in rows) + outward * (row == middle)
    joint, stub = OFF_WIRES[ways], "─" if row in rows else " "
    return joint + stub if is_left else stub + joint
