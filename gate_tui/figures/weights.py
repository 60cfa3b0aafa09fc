"""The weights, the bias and ‖w‖ by step, in a small plot each."""

from fractions import Fraction
from functools import lru_cache

import numpy as np

from gate_tui.figures.terminal.axes import Axis, axis_around
from gate_tui.figures.terminal.charts import chart, room_for, series_of
from gate_tui.maths.neuron import Neuron, as_floats
from gate_tui.maths.notation import subscripted
from gate_tui.maths.numbers import show, show_root, squared_length
from gate_tui.scene import Scene
from gate_tui.text.lines import Box, Line, padded, plain
from gate_tui.text.theme import Look

_LEAST_ROWS, _LEAST_WIDTH = 6, 26


def weight_curves(scene: Scene, width: int, height: int, look: Look) -> Box:
    moment, scenario, inputs = scene.moment, scene.scenario, len(scene.neuron.weights)
    room = max(2, width // _LEAST_WIDTH) * max(2, height // _LEAST_ROWS)
    shown = min(inputs, room - 2)
    across = max(2, -(-(shown + 2) // max(2, height // _LEAST_ROWS)))
    down = -(-(shown + 2) // across)
    past = [
        position
        for position in moment.timeline.checkpoints
        if position.step < moment.number
        and (len(position.neurons), position.neurons[0].weights.shape)
        == (len(moment.neurons), moment.neurons[0].weights.shape)
    ]
    past = [*past[:: len(past) // (2 * width) + 1], moment.position]
    table = np.array(
        [
            _traced(
                scenario.rule.output_neurons(position.neurons)[scene.output],
                shown,
                scenario.notation.uses_threshold,
            )
            for position in past
        ]
    )
    steps = Axis(Fraction(0), Fraction(room_for(moment.number, 10, (1, 2, 3, 5, 7))), whole=True)
    # A weight keeps its value until the step that changes it.
    sampled = np.unique(np.linspace(0, moment.number, width).round())
    table = table[np.searchsorted([position.step for position in past], sampled, side="right") - 1]
    xs = sampled / float(steps.high)
    values = [
        *((subscripted("w", index), show(scene.neuron.weights[index]), "positive") for index in range(shown)),
        (scenario.notation.bias_symbol, show(scenario.notation.bias_or_threshold(scene.neuron)), "negative"),
        ("‖w‖", show_root(squared_length(scene.neuron.weights)), "arrow"),
    ]
    plot_width, rows = width // across, height // down
    lines: list[Line] = [()] * (rows * down)
    for index, (symbol, value, role) in enumerate(values):
        trace = table[:, index]
        low, high = min(0.0, trace.min()), max(0.0, trace.max())
        heights = axis_around(low, high, rows - 2, rows - 3)
        series = series_of(
            xs, (trace - float(heights.low)) / max(float(heights.span), 5e-324), "■", role, plot_width
        )
        plot, ticks = chart((series,), steps, heights, plot_width - 2, rows - 2, look)
        heading = ((f"{symbol} {value.relation} {value.text}", role),)
        for row, line in enumerate([heading, *plot, ticks, *[()] * rows][:rows]):
            lines[index // across * rows + row] += padded(((" ", ""), *line), plot_width, look)
    more = f", the first {shown} of {inputs:,}" if shown < inputs else ""
    return Box(
        plain(f"{'Output weights' if scenario.hidden_names else 'Weights'} by step{more}", "title"), lines
    )


@lru_cache(maxsize=4096)
def _traced(neuron: Neuron, shown: int, as_threshold: bool) -> list[float]:
    """The first weights, the bias and ‖w‖, capped where floats would overflow."""
    weights, bias = np.split(as_floats(np.append(neuron.weights, neuron.bias)).clip(-1e305, 1e305), [-1])
    return [*weights[:shown], -bias[0] if as_threshold else bias[0], np.hypot.reduce(weights, initial=0)]
