"""A diagram of the neuron, with z worked out for the probe."""

from collections.abc import Iterator

from gate_tui.explain.probe import predicted, probed
from gate_tui.i18n import tr
from gate_tui.maths.notation import assignment, subscripted, symbols_for
from gate_tui.maths.numbers import show
from gate_tui.scene import Scene
from gate_tui.text.lines import Box, Line, indented, plain, text_of, titled, wrapped
from gate_tui.text.tables import position_in
from gate_tui.text.theme import Look


def neuron_view(scene: Scene, width: int, height: int, look: Look) -> Box:
    scenario, neurons, notation = scene.scenario, scene.moment.neurons, scene.scenario.notation
    if scene.coming and scene.probe is None:
        return titled(tr("Neuron"), indented([plain(tr("Hidden until the step is revealed."), "quiet")]))
    given = scenario.samples.given.inputs[scene.row or 0] if scene.probe is None else scene.probe
    working = wrapped(
        probed(scenario, neurons, given, scene.output, 3 if height < 14 else 6), width - 1, look
    )
    prediction = predicted(scenario, neurons, given)
    inputs = scenario.seen_by_outputs(neurons, prediction.inputs[None])[0]
    sources = scenario.hidden_names[-1] if scenario.hidden_names else symbols_for("x", len(inputs))

    room, chosen = max(1, height - len(working) - 2), scene.overlay.parameter
    first = 0 if chosen is None else max(0, min(chosen - room + 1, len(inputs) - room))
    shown = range(first, min(len(inputs), first + room))
    wires = {
        i: (
            assignment(sources[i], show(inputs[i], 4)),
            assignment(subscripted("w", i), show(scene.neuron.weights[i], 4)),
        )
        for i in shown
    }
    bias = assignment(notation.bias_symbol, show(notation.bias_or_threshold(scene.neuron), 4))
    wires[len(inputs)] = str(notation.constant_input), bias
    lines = [*_diagram(wires, chosen, prediction.outputs[scene.output], look), (), *indented(working)]
    footer = tr("i: probe any input")
    if part := text_of(position_in(shown, len(inputs), tr("inputs"))):
        footer = f"{part}; {footer}"
    title = (
        tr("Output neuron {when}", when=scene.when)
        if scenario.hidden_names
        else tr("Neuron {when}", when=scene.when)
    )
    return titled(title, lines, plain(footer, "quiet"))


def _diagram(
    wires: dict[int, tuple[str, str]], chosen: int | None, y_pred: int | None, look: Look
) -> Iterator[Line]:
    """Each wire, by its parameter's place, has its input and its weight."""
    sources, weights = ([look.text(text) for text in part] for part in zip(*wires.values(), strict=True))
    left, middle = max(map(len, sources)), max(map(len, weights))
    for row, (index, source, weight) in enumerate(zip(wires, sources, weights, strict=True)):
        is_hub = row == (len(wires) - 1) // 2
        joint = (
            ("┬" if is_hub else "┐") if row == 0 else "┘" if row == len(wires) - 1 else "┼" if is_hub else "┤"
        )
        yield (
            (f" {source:>{left}} ─", ""),
            (f"({weight})", "selected" if index == chosen else "note"),
            ("─" * (middle - len(weight) + 1) + joint, ""),
            *(
                (("►(Σ)─ z ─►", ""), (f" y_pred={'?' if y_pred is None else y_pred}", "strong"))
                if is_hub
                else ()
            ),
        )
