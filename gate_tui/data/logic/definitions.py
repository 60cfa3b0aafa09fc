"""One gate of a circuit, as it is written: what it should learn, or else its weights."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from gate_tui import limits
from gate_tui.data.logic.expressions import Expression, named_gate, parse_expression
from gate_tui.data.logic.named_gates import GATES, gate_named, takes, usual_inputs
from gate_tui.errors import count, quoted, suggestion
from gate_tui.maths.notation import numbered
from gate_tui.parsing import values
from gate_tui.parsing.node import Node

_KEYS = ("inputs", "weights", "bias", "threshold", "gate")
_EXAMPLE = "Write it as {inputs: [a, b], weights: [1, 1], bias: -1.5}."


class HandSet(NamedTuple):
    weights: tuple[Fraction, ...]  # one for each wire
    offset: Fraction  # the bias or the threshold
    key: str = "bias"  # which of those it is

    @property
    def bias(self) -> Fraction:
        return self.offset if self.key == "bias" else -self.offset


class Definition(NamedTuple):
    wires: tuple[str, ...]
    does: HandSet | Expression | str  # a text is a named gate, of all its wires

    @property
    def kind(self) -> str:
        """The gate that it learns, such as OR, or else its expression. It is empty for weights set by hand."""
        if isinstance(self.does, HandSet):
            return ""
        return self.does if isinstance(self.does, str) else self.does.reading

    @property
    def is_wired(self) -> bool:
        """Whether it has the wires that it needs. Until then it gives no output."""
        return takes(self.does, len(self.wires)) if isinstance(self.does, str) else bool(self.wires)

    @property
    def learns(self) -> Expression | None:
        if isinstance(self.does, HandSet) or not self.is_wired:
            return None
        return named_gate(self.does, self.wires) if isinstance(self.does, str) else self.does


def definition_of(name: str, node: Node, inputs: Sequence[str] | None, gates: Sequence[str]) -> Definition:
    """`inputs` are the circuit's, if they were listed."""
    known = inputs and (*inputs, *gates)
    if isinstance(node.value, tuple):
        return _from_fields(name, node, known)
    if gate := gate_named(node):
        wires = tuple(inputs or numbered("x", usual_inputs(gate)))
        if not takes(gate, len(wires)):
            raise node.error(f"{gate} does not say which wires it takes", f"List them, as in {gate}(a).")
        return Definition(wires, gate)
    expression = parse_expression(node, known)
    wires = expression.names
    if not 0 < len(wires) <= limits.GATE_INPUTS:
        raise node.error(f"{quoted(name)} has no wires, or too many", f"The limit is {limits.GATE_INPUTS}.")
    gate = expression.operations[-1].word
    return Definition(wires, gate if expression == named_gate(gate, wires) else expression)


def _from_fields(name: str, node: Node, known: Sequence[str] | None) -> Definition:
    fields = values.fields(node, f"the gate {quoted(name)}", _KEYS)
    if "inputs" not in fields:
        raise node.error(f"{quoted(name)} lists no inputs", _EXAMPLE)
    listed = fields["inputs"]
    wires = () if listed.value == [] else values.names(listed, f"the inputs of {name}", limits.GATE_INPUTS)
    for wire in wires:
        if known and wire not in known:
            raise listed.error(f"{quoted(wire)} is neither an input nor a gate", suggestion(wire, known))
    if "gate" in fields:
        if len(fields) > 2:
            raise node.error(f"{quoted(name)} has both a gate to learn and its own numbers", "Keep one.")
        return Definition(
            wires, gate_named(fields["gate"]) or values.choice(fields["gate"], "gate", list(GATES))
        )
    if "weights" not in fields:
        raise node.error(f"{quoted(name)} has neither weights nor a gate to learn", _EXAMPLE)
    if "bias" in fields and "threshold" in fields:
        raise fields["threshold"].error(
            "there is both a bias and a threshold", "Keep one: a threshold θ acts as the bias -θ."
        )
    weights = tuple(values.number(item, "a weight") for item in values.items(fields["weights"], "weights"))
    if len(weights) != len(wires):
        raise fields["weights"].error(
            f"{quoted(name)} has {count(len(weights), 'weight')} for {count(len(wires), 'input')}",
            "Give one for each input. The bias has its own key.",
        )
    key = "threshold" if "threshold" in fields else "bias"
    return Definition(
        wires, HandSet(weights, values.number(fields[key], key) if key in fields else Fraction(0), key)
    )
