"""`circuit:` wires named gates together. Each gate is a neuron that learns its own truth table."""

from graphlib import CycleError, TopologicalSorter

from gate_tui import limits
from gate_tui.data.logic.expressions import Expression, named_gate, parse_expression
from gate_tui.data.logic.gates import (
    checked_inputs,
    gate_inputs,
    gate_named,
    input_signals,
    named_definitions,
    truth_table,
)
from gate_tui.data.logic.named_gates import takes, usual_inputs
from gate_tui.data.samples import Samples, Wired, forbid, listed_outputs
from gate_tui.errors import quoted, suggestion
from gate_tui.maths.notation import numbered
from gate_tui.parsing.node import Settings


def circuit_samples(settings: Settings) -> Samples:
    """Returns the whole circuit's truth table, with each gate's own."""
    forbid(settings, ("target", "classes", "features", "input_values"), "circuit")
    node = settings["circuit"]
    definitions = named_definitions(node, "circuit", limits.CIRCUIT_GATES)
    listed = gate_inputs(settings)
    if listed and (both := [name for name in listed if name in definitions]):
        raise node.error(f"{quoted(both[0])} is both an input and a gate", "Rename one.")
    expressions: dict[str, Expression] = {}
    for name, item in definitions.items():
        if gate := gate_named(item):
            wires = listed or numbered("x", usual_inputs(gate))
            if not takes(gate, len(wires)):
                raise item.error(f"{gate} does not say which wires it takes", f"List them, as in {gate}(a).")
            expressions[name] = named_gate(gate, wires)
        else:
            expressions[name] = parse_expression(item, listed and (*listed, *definitions))
        if not 0 < len(expressions[name].names) <= limits.GATE_INPUTS:
            raise item.error(
                f"{quoted(name)} has no wires, or too many", f"The limit is {limits.GATE_INPUTS}."
            )
    used = dict.fromkeys(wire for expression in expressions.values() for wire in expression.names)
    inputs = listed or checked_inputs(node, [wire for wire in used if wire not in definitions])
    signals = input_signals(inputs)
    gates = []
    for name in _in_order(settings, expressions):
        expression, wires = expressions[name], expressions[name].names
        signals[name] = expression.evaluate(signals, 2 ** len(inputs))
        own = {name: expression.evaluate(input_signals(wires), 2 ** len(wires))}
        table = truth_table(
            wires, own, f"{name} = {expression.reading}"[: limits.NAME_LENGTH], (expression.reading,)
        )
        gates.append(Wired(table, expression.kind, signals[name]))
    outputs = listed_outputs(settings) or [name for name in definitions if name not in used]
    for name in outputs:
        if name not in definitions:
            raise settings["outputs"].error(f"{quoted(name)} is not a gate", suggestion(name, definitions))
    whole = truth_table(inputs, {name: signals[name] for name in outputs}, "")
    return Samples(whole.input_names, whole.output_names, whole.inputs, whole.sides, gates=tuple(gates))


def _in_order(settings: Settings, expressions: dict[str, Expression]) -> list[str]:
    """Returns the gates as typed, except that each comes after those that feed it."""
    feeds = {
        name: [wire for wire in expression.names if wire in expressions]
        for name, expression in expressions.items()
    }
    try:
        TopologicalSorter(feeds).prepare()
    except CycleError as error:
        raise settings["circuit"].error(
            f"the wiring has a loop ({' → '.join(error.args[1])})", "A gate may not depend on its own output."
        ) from None
    order: list[str] = []
    while len(order) < len(feeds):
        order.append(next(name for name in feeds if name not in order and set(feeds[name]) <= set(order)))
    return order
