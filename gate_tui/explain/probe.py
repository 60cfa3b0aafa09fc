"""What a model makes of any input."""

from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from gate_tui.i18n import tr
from gate_tui.maths.neuron import Array, Neuron, Neurons, chosen_class, output_of
from gate_tui.maths.notation import MOST_TERMS, assignment, numbered, point, pretty
from gate_tui.maths.numbers import Number, show
from gate_tui.maths.statement import Clause, Kind, Quantity, Statement, abridged, say
from gate_tui.maths.sums import largest_z_line, z_clauses
from gate_tui.training.scenario import Scenario


class Prediction(NamedTuple):
    given: Array
    inputs: Array  # as fed
    zs: list[Number]
    outputs: list[int | None]  # None is undecided
    label: str | None  # the class, in the data's own words


def predicted(scenario: Scenario, neurons: Neurons, given: Array) -> Prediction:
    """`given` is in the data's own units."""
    inputs = scenario.fed(given[None])
    zs = scenario.z_of(neurons, inputs)[:, 0].tolist()
    outputs = [output_of(z, scenario.conventions) for z in zs]
    names, label = scenario.samples.class_names, None
    if scenario.samples.is_one_vs_rest:
        label = scenario.samples.output_names[chosen_class(zs)]
    elif len(outputs) == 1 and outputs[0] is not None:
        label = names[outputs[0] == 1] if names else str(outputs[0])
    return Prediction(given, inputs[0], zs, outputs, label)


def probed(
    scenario: Scenario,
    neurons: Neurons,
    given: Array,
    output: int | None = None,
    most_terms: int = MOST_TERMS,
    *,
    on_screen: bool = False,
) -> list[Statement]:
    """Works out z for one output, or for all."""
    prediction, samples = predicted(scenario, neurons, given), scenario.samples
    notation = replace(scenario.notation, most_terms=most_terms, on_screen=on_screen)
    # The app, which asks for one output, names the inputs in its prompt.
    has_names = output is None and samples.given.input_names != numbered("x", len(given))
    typed = _named(samples.given.input_names, given, most_terms) if has_names else point(given, most_terms)
    lines = [
        say(
            tr("Input {point}", point=notation.marked(typed, Quantity.INPUT)),
            _as_fed(scenario, point(prediction.inputs, most_terms)),
            role="strong",
        )
    ]
    with np.errstate(all="ignore"):
        lines += scenario.rule.explain_hidden(neurons, prediction.inputs, notation)
    inputs = scenario.seen_by_outputs(neurons, prediction.inputs[None])[0]
    if kernel := scenario.rule.kernel_formula():
        lines.append(
            say(
                tr("{formula}, for each row x':", formula=kernel),
                point(inputs, most_terms),
                kind=Kind.FORMULA,
            )
        )
    for index, neuron in enumerate(scenario.rule.output_neurons(neurons)):
        if output not in (None, index):
            continue
        z, y_pred = prediction.zs[index], prediction.outputs[index]
        opening = f"{samples.output_names[index]}: " if scenario.outputs > 1 else ""
        clauses = z_clauses(_without_noise(scenario, neuron, z), inputs, z, notation, opening)
        if not samples.is_one_vs_rest:
            clauses.append(Clause(tr("→ undecided") if y_pred is None else f"→ y_pred = {y_pred}"))
        lines.append(Statement(tuple(clauses), kind=Kind.FORMULA))
        if (chance := scenario.rule.chances(np.array(z))) is not None:
            lines.append(say(tr("Chance of 1: σ(z) {chance}", chance=show(float(chance), 4).related)))
        if scenario.conventions.is_tie(z) and not samples.is_one_vs_rest:
            lines.append(say(notation.tie_rule(), role="note"))
    if scenario.traits.picks_largest_z and output is not None:
        lines.append(largest_z_line(prediction.zs, notation, "strong"))
    elif samples.is_one_vs_rest:
        lines.append(say(tr("Class: {name}, whose z is largest", name=prediction.label), role="strong"))
    elif samples.class_names and prediction.label is not None:
        lines.append(say(tr("Class: {name}", name=prediction.label), role="strong"))
    return lines


def _as_fed(scenario: Scenario, inputs: str) -> str:
    if scenario.config.pca:
        return tr("→ components {point}", point=inputs)
    if scenario.config.standardize:
        return tr("→ z-scores {point}", point=inputs)
    return tr("→ inputs {point}", point=inputs) if scenario.samples.products else ""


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
