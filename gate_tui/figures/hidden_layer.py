"""The rows as a later neuron sees them, in a network or a circuit. There its boundary is straight."""

from typing import Any

import numpy as np

from gate_tui.explain.steps import input_names
from gate_tui.figures.figure import PlaneFigure
from gate_tui.figures.palette import classes_of, two_swatches
from gate_tui.figures.slices import Slice, Space, line_equations
from gate_tui.i18n import tr
from gate_tui.maths.neuron import Neuron
from gate_tui.maths.notation import point
from gate_tui.scene import Scene
from gate_tui.training.circuit import UNDECIDED
from gate_tui.training.scenario import Scenario

_MOST_LABELLED_ROWS, _MOST_LABELLED_SIGNALS = 8, 64
_MOST_PLOTTED_ROWS = 2000


def network_figure(scene: Scene) -> PlaneFigure:
    scenario, neuron, stride = scene.scenario, scene.neuron, scene.scenario.rows // _MOST_PLOTTED_ROWS + 1
    seen = np.nan_to_num(scenario.seen_by_outputs(scene.moment.neurons, scenario.inputs[::stride]))
    names, note = (
        scenario.hidden_names[-1],
        tr("Labels show the network's inputs.") if scenario.rows <= _MOST_LABELLED_ROWS else "",
    )
    if len(names) > 2:
        # Two sums that keep z exactly: z = for - against + b.
        seen = np.nan_to_num(seen @ np.column_stack((neuron.weights.clip(0), -neuron.weights.clip(None, 0))))
        neuron, names = Neuron(np.array([1.0, -1.0]), neuron.bias), [tr("for"), tr("against")]
        note = tr("Each axis adds up the hidden neurons that vote for a 1, or against it.")
    labelled = range(scenario.rows if scenario.rows <= _MOST_LABELLED_ROWS else 0)
    return _figure(
        scenario,
        Slice(Space(seen, names), (0, 1), None),
        neuron,
        title=[tr("Hidden layer {when}", when=scene.when)],
        classes=classes_of(scenario.samples.sides[::stride, scene.output]),
        wrong=scene.revealed(scene.moment.wrong[scene.output])[::stride],
        bracketed=[row // stride for row in scene.bracketed if not row % stride],
        bracket_label=tr(scene.overlay.rows_label),
        labels={
            row: tr("from {point}", point=point(scenario.samples.given.inputs[row], 3)) for row in labelled
        },
        note=note,
    )


def circuit_figure(scene: Scene) -> PlaneFigure:
    """Shows the chosen gate if other gates feed it, and otherwise the last that they do."""
    assert scene.wiring
    view, circuit = scene.wiring, scene.wiring.circuit
    wires = [moment.scenario.samples.input_names for moment in circuit.moments]
    later = [gate for gate, names in enumerate(wires) if set(names) & set(circuit.names)]
    gate = view.gate if view.gate in later or not later else later[-1]
    moment, name, given = circuit.moments[gate], circuit.names[gate], circuit.scenario.samples.inputs
    seen = np.column_stack([circuit.signals[wire] for wire in wires[gate]])
    decided, bits = (seen != UNDECIDED).all(axis=1), seen.clip(0)
    space = Space(
        bits.astype(object), input_names(moment.scenario), bits > 0, is_grid=True, extent=((0, 1), (0, 1))
    )
    cut = Slice(space, scene.axes if gate == view.gate else (0, 1), view.row)
    cut.rows = cut.rows[decided[cut.rows]]
    should_give = circuit.scenario.samples.gates[gate].should_give
    labelled = np.flatnonzero(decided)[:_MOST_LABELLED_SIGNALS].tolist()
    return _figure(
        moment.scenario,
        cut,
        moment.neurons[0],
        title=[
            tr("Hidden layer, as {gate} sees it", gate=name) if later else tr("What {gate} sees", gate=name)
        ],
        classes=should_give.astype(int),
        wrong=circuit.signals[name] != should_give,
        bracketed=[view.row],
        bracket_label=tr("chosen"),
        note=tr("Labels show the circuit's inputs.") if later else "",
        labels={
            row: "".join(map(str, given[row]))
            if given.shape[1] > 2
            else tr("from {point}", point=point(given[row]))
            for row in labelled
        },
    )


def _figure(scenario: Scenario, cut: Slice, neuron: Neuron, **marks: Any) -> PlaneFigure:
    line = cut.straight(neuron)
    # The wires go by their names, since x₁ would be taken for the first input of the whole.
    equations = line_equations(
        scenario, neuron, line, [f" {cut.space.names[column]}" for column in cut.columns]
    )
    return cut.figure(scenario, line, equations, swatches=two_swatches(scenario), **marks)
