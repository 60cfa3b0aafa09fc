"""What a neuron makes of any input."""

import numpy as np

from gate_tui.explain.perceptron import tie_rule, z_clauses
from gate_tui.explain.statements import Clause, Statement, point, say
from gate_tui.rules.neuron import Array, Neuron, weighted_sum
from gate_tui.rules.perceptron import predict_unlabelled
from gate_tui.scenario.model import Scenario


def probed(scenario: Scenario, neuron: Neuron, given: Array, most_terms: int = 12) -> list[Statement]:
    """`given` is in the data's own units."""
    with np.errstate(all="ignore"):
        inputs = scenario.fed(given[None])[0]
        z = weighted_sum(neuron, inputs)
    y_pred = predict_unlabelled(z, scenario.conventions)
    fed = f"→ {'z-scores' if scenario.standardized else 'inputs'} {point(inputs, most_terms)}"
    is_prepared = scenario.standardized or bool(scenario.samples.products)
    output = Clause("→ undecided" if y_pred is None else f"→ y_pred = {y_pred}")
    lines = [
        say(f"Probe: {point(given, most_terms)}", fed * is_prepared, role="strong"),
        Statement((*z_clauses(scenario, neuron, inputs, z, most_terms), output)),
    ]
    return [*lines, say(tie_rule(scenario), role="note")] if z == 0 else lines
