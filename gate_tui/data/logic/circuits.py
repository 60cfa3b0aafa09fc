"""`circuit:` wires gates together. Each is a neuron that learns its own truth table, or is set by hand."""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

import numpy as np
from msgspec.structs import replace

from gate_tui import limits
from gate_tui.data.logic.definitions import Definition, HandSet, definition_of
from gate_tui.data.logic.gates import (
    checked_inputs,
    gate_inputs,
    gate_samples,
    input_signals,
    named_definitions,
    truth_table,
)
from gate_tui.data.logic.named_gates import all_rows, row_of
from gate_tui.data.samples import Samples, Wired, forbid, listed_outputs
from gate_tui.errors import count, quoted, suggestion
from gate_tui.maths.neuron import DONT_CARE, NEGATIVE, POSITIVE, Array, AtZero
from gate_tui.parsing import values
from gate_tui.parsing.node import Node, Settings, node_of
from gate_tui.parsing.setting import is_none

SIDES = {"0": NEGATIVE, "1": POSITIVE, "x": DONT_CARE}  # in a list under `wanted`
BITS = {side: bit for bit, side in SIDES.items()}


def circuit_samples(settings: Settings, at_zero: AtZero) -> Samples:
    """Returns the whole circuit's truth table, with each gate's own."""
    forbid(settings, ("target", "classes", "features", "input_values"), "circuit")
    node = settings["circuit"]
    nodes, listed = named_definitions(node, "circuit", limits.CIRCUIT_GATES), gate_inputs(settings)
    if listed and (both := [name for name in listed if name in nodes]):
        raise node.error(f"{quoted(both[0])} is both an input and a gate", "Rename one.")
    definitions = {name: definition_of(name, item, listed, list(nodes)) for name, item in nodes.items()}
    used = dict.fromkeys(wire for definition in definitions.values() for wire in definition.wires)
    inputs = listed or checked_inputs(node, [wire for wire in used if wire not in definitions])
    signals, gates = input_signals(inputs), []
    for name in _in_order(settings, definitions):
        table = _own_table(name, definitions[name], at_zero)
        carried = np.array([signals[wire] for wire in table.input_names]).reshape(-1, 2 ** len(inputs))
        signals[name] = table.sides[row_of(carried.T), 0] == POSITIVE
        gates.append(Wired(table, definitions[name], signals[name], list(definitions).index(name)))
    unused = [name for name in definitions if name not in used]
    if "wanted" in settings and not is_none(settings["wanted"]):
        wanted = {name: _column(item, inputs) for name, item in wanted_columns(settings["wanted"]).items()}
        givers = _givers(settings, list(wanted), list(definitions), unused)
        whole = truth_table(inputs, wanted, "")
        whole = replace(whole, sides=np.column_stack(list(wanted.values())), is_wanted=True)
    else:
        outputs = listed_outputs(settings) or unused
        _check_are_gates(settings, outputs, list(definitions))
        whole, givers = truth_table(inputs, {name: signals[name] for name in outputs}, ""), [*outputs]
    return replace(whole, gates=tuple(gates), output_gates=tuple(givers))


def _own_table(name: str, definition: Definition, at_zero: AtZero) -> Samples:
    wires, does = definition.wires, definition.does
    if expression := definition.learns:
        column = expression.evaluate(input_signals(wires), 2 ** len(wires))
        title = f"{name} = {expression.reading}"[: limits.NAME_LENGTH]
        return truth_table(wires, {name: column}, title, (expression.reading,))
    column = np.full(2 ** len(wires), False)
    if isinstance(does, HandSet) and wires:
        z = all_rows(len(wires)).astype(object) @ np.array(does.weights) + does.bias
        column = z >= 0 if at_zero == "positive" else z > 0
    return replace(truth_table(wires, {name: column}, name), is_descriptive=True)


def wanted_columns(node: Node) -> dict[str, Node]:
    """Returns what is wanted of each output. A lone one is called y."""
    is_named = isinstance(node.value, tuple)
    return named_definitions(node, "wanted", limits.CIRCUIT_GATES) if is_named else {"y": node}


def _column(node: Node, inputs: tuple[str, ...]) -> Array:
    if not isinstance(node.value, list):
        values.scalar(node, "a wanted output")
        return gate_samples({"gate": node, "inputs": node_of(list(inputs), node.place)}).sides[:, 0]
    if len(node.value) != (rows := 2 ** len(inputs)):
        raise node.error(
            f"wanted lists {count(len(node.value), 'bit')} for {count(rows, 'row')}",
            "Give one for each row, counting up from all inputs 0.",
        )
    return np.array(
        [SIDES[values.choice(item, "a wanted bit", list(SIDES))] for item in node.value], dtype=np.int8
    )


def _givers(settings: Settings, wanted: list[str], gates: list[str], unused: list[str]) -> list[str | None]:
    """Finds the gate that gives each wanted output. An output may have none yet."""
    node = settings.get("outputs")
    if node is None:
        if len(wanted) == len(unused) == 1 and wanted[0] not in gates:
            return [*unused]
        return [name if name in gates else None for name in wanted]
    if isinstance(node.value, tuple):
        chosen = {
            output: values.name(item, "a gate")
            for output, item in values.fields(node, "outputs", wanted).items()
        }
    elif len(listed := listed_outputs(settings) or ()) != len(wanted):
        raise node.error(
            f"outputs lists {count(len(listed), 'gate')} for {count(len(wanted), 'wanted output')}",
            f"Name each output's gate, as in {{{wanted[0]}: {gates[-1]}}}.",
        )
    else:
        chosen = dict(zip(listed if set(listed) == set(wanted) else wanted, listed, strict=True))
    _check_are_gates(settings, list(chosen.values()), gates)
    return [chosen.get(name) for name in wanted]


def _check_are_gates(settings: Settings, outputs: Sequence[str], gates: list[str]) -> None:
    for name in outputs:
        if name not in gates:
            raise settings["outputs"].error(f"{quoted(name)} is not a gate", suggestion(name, gates))


def _in_order(settings: Settings, definitions: dict[str, Definition]) -> list[str]:
    """Returns the gates as typed, except that each comes after those that feed it."""
    feeds = {
        name: [wire for wire in definition.wires if wire in definitions]
        for name, definition in definitions.items()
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


def suits_a_circuit(samples: Samples) -> bool:
    return samples.given.is_truth_table and samples.given.inputs.min() >= 0


def in_counting_order(samples: Samples) -> Array:
    """Returns a truth table's sides for every combination of its inputs. One that it leaves out is "don't care"."""
    sides = np.full((2 ** len(samples.input_names), len(samples.output_names)), DONT_CARE, dtype=np.int8)
    sides[row_of(samples.inputs)] = samples.sides
    return sides
