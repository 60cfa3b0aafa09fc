"""What a model makes of any input."""

from typing import NamedTuple

import numpy as np

from gate_tui.data.samples import numbered
from gate_tui.explain.mlp import forward_line, unit_names
from gate_tui.explain.sums import tie_rule, z_clauses
from gate_tui.maths.neuron import Array, Neuron, weighted_sum
from gate_tui.maths.numbers import Number, show
from gate_tui.maths.statement import Clause, Statement, abridged, assignment, point, pretty, say
from gate_tui.rules.mlp import neurons_of
from gate_tui.rules.perceptron import predict_unlabelled
from gate_tui.training.scenario import Scenario


class Prediction(NamedTuple):
    given: Array
    inputs: Array  # as fed
    zs: list[Number]
    outputs: list[int | None]  # None is undecided
    label: str | None  # the class, in the data's own words


def predicted(scenario: Scenario, neurons: tuple[Neuron, ...], given: Array) -> Prediction:
    """`given` is in the data's own units."""
    inputs = scenario.fed(given[None])
    zs = scenario.z_of(neurons, inputs)[:, 0].tolist()
    outputs = [predict_unlabelled(z - scenario.cutoff, scenario.conventions) for z in zs]
    names, label = scenario.samples.class_names, None
    if scenario.samples.is_one_vs_rest:
        label = scenario.samples.output_names[zs.index(max(zs))]
    elif len(outputs) == 1 and outputs[0] is not None:
        label = names[outputs[0] == 1] if names else str(outputs[0])
    return Prediction(given, inputs[0], zs, outputs, label)


def probed(
    scenario: Scenario,
    neurons: tuple[Neuron, ...],
    given: Array,
    output: int | None = None,
    most_terms: int = 12,
) -> list[Statement]:
    """For one output, or for all."""
    prediction, samples = predicted(scenario, neurons, given), scenario.samples
    kind = "components" if scenario.options.components else "z-scores" if scenario.standardized else "inputs"
    fed = f"→ {kind} {point(prediction.inputs, most_terms)}" * bool(scenario.scaling or samples.products)
    # The app, which asks for one output, names the inputs in its prompt.
    has_names = output is None and samples.given.input_names != numbered("x", len(given))
    typed = _named(samples.given.input_names, given, most_terms) if has_names else point(given, most_terms)
    lines = [say(f"Input {typed}", fed, role="strong")]
    inputs = prediction.inputs
    for index, names in enumerate(unit_names(scenario)[:-1] if scenario.activations else ()):
        with np.errstate(all="ignore"):
            zs = weighted_sum(neurons[index], inputs)
            outputs = scenario.activations[index].apply(zs)
        units = list(zip(names, neurons_of(neurons[index]), zs, outputs, strict=True))[
            : max(1, most_terms - 2)
        ]
        lines += [
            forward_line(scenario, index, name, unit, inputs, z, value, most_terms)._replace(indent=0)
            for name, unit, z, value in units
        ]
        inputs = outputs
    for index, neuron in enumerate(scenario.output_neurons(neurons)):
        if output in (None, index):
            z, y_pred = prediction.zs[index], prediction.outputs[index]
            opening = f"{samples.output_names[index]}: " * (scenario.outputs > 1)
            result = (
                []
                if samples.is_one_vs_rest
                else [Clause("→ undecided" if y_pred is None else f"→ y_pred = {y_pred}")]
            )
            shown = _without_noise(scenario, neuron, z)
            lines.append(Statement((*z_clauses(scenario, shown, inputs, z, most_terms, opening), *result)))
            lines += [say(tie_rule(scenario), role="note")] * (z == scenario.cutoff and bool(result))
    if samples.class_names and prediction.label is not None:
        lines.append(
            say(f"Class: {prediction.label}" + ", whose z is largest" * samples.is_one_vs_rest, role="strong")
        )
    return lines


def _named(names: tuple[str, ...], given: Array, most: int) -> str:
    parts = [
        assignment(f"({name})" if "=" in name else pretty(name), show(value))
        for name, value in zip(names, given, strict=True)
    ]
    return abridged(parts, most, ", ")


def _without_noise(scenario: Scenario, neuron: Neuron, z: Number) -> Neuron:
    """Float updates that cancel leave a speck of a bias, which is worth showing only if it decides z."""
    is_speck = not scenario.exact and abs(float(neuron.bias)) < 1e-12 * min(
        float(scenario.conventions.rate), abs(float(z))
    )
    return Neuron(neuron.weights, 0.0) if is_speck else neuron
