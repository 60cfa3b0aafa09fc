"""A diagram of the neuron, with z worked out for the probe."""

from gate_tui.explain.mlp import unit_names
from gate_tui.explain.probe import predicted, probed
from gate_tui.maths.numbers import show
from gate_tui.maths.statement import assignment, bias_symbol, subscripted
from gate_tui.scene import Scene
from gate_tui.text.lines import Box, Line, plain, wrapped
from gate_tui.text.theme import Look


def neuron_view(scene: Scene, width: int, height: int, look: Look) -> Box:
    scenario, neuron = scene.scenario, scene.neuron
    if scene.coming and scene.probe is None:
        return Box(plain("Neuron", "title"), [plain(" Hidden until the step is revealed.", "quiet")])
    given = scenario.samples.given.inputs[scene.row or 0] if scene.probe is None else scene.probe
    neurons = scene.moment.neurons
    working = wrapped(
        probed(scenario, neurons, given, scene.output, 3 if height < 14 else 6), width - 1, look
    )
    prediction = predicted(scenario, neurons, given)
    inputs, y_pred = (
        scenario.seen_by_outputs(neurons, prediction.inputs[None])[0],
        prediction.outputs[scene.output],
    )
    sources = (
        unit_names(scenario)[-2]
        if scenario.has_hidden_layer
        else [subscripted("x", index) for index in range(len(inputs))]
    )
    room = max(1, height - len(working) - 2)
    chosen = scene.overlay.parameter
    first = 0 if chosen is None else max(0, min(chosen - room + 1, len(inputs) - room))
    shown = range(first, min(len(inputs), first + room))
    wires = [
        (
            index,
            assignment(sources[index], show(inputs[index], 4)),
            assignment(subscripted("w", index), show(neuron.weights[index], 4)),
        )
        for index in shown
    ]
    bias = assignment(bias_symbol(scenario), show(scenario.bias_or_threshold(neuron), 4))
    wires.append((len(inputs), "-1" if scenario.uses_threshold else "1", bias))
    wires = [(index, look.text(source), look.text(weight)) for index, source, weight in wires]
    left, middle = max(len(wire[1]) for wire in wires), max(len(wire[2]) for wire in wires)
    lines: list[Line] = []
    for row, (index, source, weight) in enumerate(wires):
        is_hub = row == (len(wires) - 1) // 2
        joint = (
            ("┬" if is_hub else "┐") if row == 0 else "┘" if row == len(wires) - 1 else "┼" if is_hub else "┤"
        )
        line: Line = (
            (f" {source:>{left}} ─", ""),
            (f"({weight})", "selected" if index == chosen else "note"),
            ("─" * (middle - len(weight) + 1) + joint, ""),
        )
        output = (("►(Σ)─ z ─►", ""), (f" y_pred={'?' if y_pred is None else y_pred}", "strong"))
        lines.append((*line, *output) if is_hub else line)
    more = f"inputs {shown.start + 1}-{shown.stop} of {len(inputs):,}; " if len(shown) < len(inputs) else ""
    lines += [(), *(((" ", ""), *line) for line in working)]
    return Box(
        plain(f"{'Output neuron' if scenario.has_hidden_layer else 'Neuron'} {scene.when}", "title"),
        lines,
        plain(f"{more}i: probe any input", "quiet"),
    )
