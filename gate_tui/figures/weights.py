"""The weights, the bias and ‖w‖ by step, in a small plot each."""

from functools import lru_cache

import numpy as np

from gate_tui.figures.figure import Curve, PanelFigure
from gate_tui.i18n import tr
from gate_tui.maths.neuron import Neuron, as_floats
from gate_tui.maths.notation import subscripted
from gate_tui.maths.numbers import show, show_root, squared_length
from gate_tui.scene import Scene


def weight_figure(scene: Scene, most_curves: int, most_points: int) -> PanelFigure:
    moment, notation, weights = scene.moment, scene.scenario.notation, scene.learned.weights
    has_length = not scene.scenario.traits.weighs_rows  # that of the α values would mean nothing
    shown = min(len(weights), most_curves - 1 - has_length)
    shape = len(moment.neurons), moment.neurons[0].weights.shape
    past = [
        each
        for each in moment.timeline.checkpoints
        if each.step < moment.number and (len(each.neurons), each.neurons[0].weights.shape) == shape
    ]
    past = [*past[:: len(past) // (2 * most_points) + 1], moment.position]
    neurons = (scene.scenario.learned(position.neurons, scene.output) for position in past)
    table = np.array([_traced(neuron, shown, notation.uses_threshold) for neuron in neurons])
    # A weight keeps its value until the step that changes it.
    steps = np.unique(np.linspace(0, moment.number, most_points).round())
    table = table[np.searchsorted([position.step for position in past], steps, side="right") - 1]
    latest = [
        *(
            (subscripted(notation.weight_symbol, index), show(weights[index]), "weight")
            for index in range(shown)
        ),
        (notation.bias_symbol, show(notation.bias_or_threshold(scene.neuron)), "weight"),
    ]
    if has_length:
        latest.append(("‖w‖", show_root(squared_length(weights)), "note"))
    title = tr("Output weights by step") if scene.scenario.hidden_names else tr("Weights by step")
    title = tr("α values by step") if scene.scenario.traits.weighs_rows else title
    if shown < len(weights):
        title = tr("{title}, the first {shown} of {all:,}", title=title, shown=shown, all=len(weights))
    columns = zip(table.T, latest, strict=False)
    return PanelFigure(
        title, [Curve(steps, ys, "", role, [name], value.related) for ys, (name, value, role) in columns]
    )


@lru_cache(maxsize=4096)
def _traced(neuron: Neuron, shown: int, as_threshold: bool) -> list[float]:
    """Returns the first weights, the bias and ‖w‖, capped where floats would overflow."""
    weights, bias = np.split(as_floats(np.append(neuron.weights, neuron.bias)).clip(-1e305, 1e305), [-1])
    return [*weights[:shown], -bias[0] if as_threshold else bias[0], np.hypot.reduce(weights, initial=0)]
