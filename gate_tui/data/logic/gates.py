"""Samples from `gate:`."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

import numpy as np

from gate_tui import limits
from gate_tui.data.logic.expressions import Expression, check_run_together, named_gate, parse_expression
from gate_tui.data.logic.named_gates import GATES, all_rows, gate_named, takes, usual_inputs
from gate_tui.data.samples import InputForms, Samples, forbid, listed_inputs, listed_outputs
from gate_tui.errors import count, quoted, suggestion
from gate_tui.i18n import tr
from gate_tui.maths.neuron import NEGATIVE, POSITIVE, Array
from gate_tui.maths.notation import numbered
from gate_tui.parsing import values
from gate_tui.parsing.node import Node, Settings

_BITS = (Fraction(0), Fraction(1))


def gate_samples(settings: Settings) -> Samples:
    forbid(settings, ("target", "classes"), "gate")
    node = settings["gate"]
    if isinstance(node.value, tuple):
        forbid(settings, ("outputs",), "a gate that names its outputs")
        definitions = named_definitions(node, "gate", limits.OUTPUTS)
    else:
        outputs = listed_outputs(settings) or ("y",)
        if len(outputs) > 1:
            raise settings["outputs"].error(
                "this gate has one output", "For more, write gate: {sum: XOR, carry: AND}."
            )
        definitions = {outputs[0]: node}
    listed = gate_inputs(settings)
    gates = {output: gate_named(item) for output, item in definitions.items()}
    parsed = {
        output: parse_expression(item, listed) for output, item in definitions.items() if not gates[output]
    }
    names = listed or _unlisted_inputs(node, list(parsed.values()), [gate for gate in gates.values() if gate])
    for gate in filter(None, gates.values()):
        if not takes(gate, len(names)):
            raise settings.get("inputs", node).error(
                f"{gate} cannot have {count(len(names), 'input')}",
                f"Give it {count(usual_inputs(gate), 'input')}.",
            )
    expressions = {
        output: named_gate(gate, names) if gate else parsed[output] for output, gate in gates.items()
    }
    signals = input_signals(names)
    columns = {
        output: expression.evaluate(signals, 2 ** len(names)) for output, expression in expressions.items()
    }
    readings = tuple(expression.reading for expression in expressions.values())
    title = (
        ""
        if len(gates) > 1
        else readings[0][: limits.NAME_LENGTH]
        if parsed
        else f"{next(iter(gates.values()))} gate"
    )
    return truth_table(names, columns, title, readings if parsed else (), _input_values(settings))


def gate_inputs(settings: Settings) -> tuple[str, ...] | None:
    """Returns the listed names, and refuses a pair of values in their place."""
    names = listed_inputs(settings, limits.GATE_INPUTS)
    if names and len(names) == 2 and all(map(values.is_number, names)):
        raise settings["inputs"].error(
            "inputs takes names, and these are numbers",
            f"To give a gate these values for false and true, write 'input_values: [{', '.join(names)}]'.",
        )
    return names


def _input_values(settings: Settings) -> tuple[Fraction, ...]:
    if (node := settings.get("input_values")) is None:
        return _BITS
    given = tuple(values.number(item, "an input value") for item in values.items(node, "input_values"))
    if len(given) != 2 or given[0] == given[1]:
        raise node.error(
            "input_values takes two different numbers", "Write false and then true, as in [-1, 1]."
        )
    return given


def named_definitions(node: Node, what: str, most: int) -> dict[str, Node]:
    if not isinstance(node.value, tuple) or not node.value:
        raise node.error(f"{what} needs names, each with an expression", "Write one 'name: a AND b' a line.")
    if len(node.value) > most:
        raise node.error(f"{what} is over the limit of {most} names", "Use fewer.")
    names = values.names(Node([key for key, _ in node.value], node.place), what, most)
    if (
        sum(len(item.value) for _, item in node.value if isinstance(item.value, str))
        > limits.EXPRESSION_LENGTH
    ):
        raise node.error(
            f"the expressions are over the limit of {limits.EXPRESSION_LENGTH:,} characters", "Use a table."
        )
    return {name: item for name, (_, item) in zip(names, node.value, strict=True)}


def input_signals(names: Sequence[str]) -> dict[str, Array]:
    return dict(zip(names, all_rows(len(names)).T, strict=True))


def truth_table(
    names: tuple[str, ...],
    columns: Mapping[str, Array],
    title: str,
    readings: tuple[str, ...] = (),
    input_values: tuple[Fraction, ...] = _BITS,
) -> Samples:
    sides = np.where(np.column_stack(list(columns.values())), POSITIVE, NEGATIVE).astype(np.int8)
    forms = _every_combination(len(names), input_values)
    return Samples(names, tuple(columns), forms.inputs, sides, title=title, readings=readings, shared=forms)


@lru_cache(maxsize=32)
def _every_combination(inputs: int, input_values: tuple[Fraction, ...]) -> InputForms:
    """Makes a gate's rows. They are shared, so a run that changes its gate many times holds them once."""
    table: Array = np.array(input_values)[all_rows(inputs).astype(int)]
    table.flags.writeable = False
    return InputForms(table)


def checked_inputs(node: Node, names: Sequence[str]) -> tuple[str, ...]:
    """Returns the inputs that expressions mention, when none are listed."""
    check_run_together(names, node)
    if len(names) > limits.GATE_INPUTS:
        raise node.error(
            f"{len(names)} inputs are over the limit of {limits.GATE_INPUTS}", "Use fewer names."
        )
    if not names:
        raise node.error("this has no inputs", "List them, as in 'inputs: [a, b]'.")
    by_case: dict[str, str] = {}
    for name in names:
        if (first := by_case.setdefault(name.lower(), name)) != name:
            raise node.error(
                f"{quoted(first)} and {quoted(name)} may be one input or two",
                "Spell them alike, or list the names under `inputs`.",
            )
    return tuple(names)


def _unlisted_inputs(node: Node, expressions: list[Expression], gates: list[str]) -> tuple[str, ...]:
    names = list(dict.fromkeys(name for expression in expressions for name in expression.names))
    if gates and not names:
        return numbered("x", max(map(usual_inputs, gates)))
    for expression in expressions:
        word = expression.operations[0].word
        alone = len(expression.operations) == 1 and sum(word in other.names for other in expressions) == 1
        if alone and not re.fullmatch(r"\w\d*", word):
            raise node.error(tr("there is no gate called {name}", name=quoted(word)), suggestion(word, GATES))
    return checked_inputs(node, names)
