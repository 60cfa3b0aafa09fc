"""Samples from `gate:`."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np

from gate_tui.rules.neuron import Array
from gate_tui.scenario import limits, values
from gate_tui.scenario.errors import count
from gate_tui.scenario.keys import Settings
from gate_tui.scenario.samples import (
    NEGATIVE,
    POSITIVE,
    Samples,
    forbid,
    listed_inputs,
    listed_outputs,
    numbered,
)

# Each takes a table of bits, one row a sample.
GATES: dict[str, Callable[[Array], Array]] = {
    "AND": lambda bits: np.all(bits, axis=1),
    "OR": lambda bits: np.any(bits, axis=1),
    "NAND": lambda bits: ~np.all(bits, axis=1),
    "NOR": lambda bits: ~np.any(bits, axis=1),
    "XOR": lambda bits: bits.sum(axis=1) % 2 == 1,
    "XNOR": lambda bits: bits.sum(axis=1) % 2 == 0,
    "NOT": lambda bits: ~bits[:, 0],
    "IMPLIES": lambda bits: ~np.all(bits[:, :-1], axis=1) | bits[:, -1],
    "MAJORITY": lambda bits: 2 * bits.sum(axis=1) > bits.shape[1],
}
_USUAL_INPUTS = {"NOT": 1, "MAJORITY": 3}


def all_rows(inputs: int) -> Array:
    """Every combination of bits, counting up with the first input most significant."""
    return (np.arange(2**inputs)[:, None] >> np.arange(inputs)[::-1] & 1).astype(bool)


def gate_samples(settings: Settings) -> Samples:
    forbid(settings, ("target", "classes"), "gate")
    gate = values.choice(settings["gate"], "gate", tuple(GATES))
    usual = _USUAL_INPUTS.get(gate, 2)
    names = listed_inputs(settings, limits.GATE_INPUTS) or numbered("x", usual)
    if len(names) < usual or (gate == "NOT" and len(names) > 1):
        raise settings["inputs"].error(
            f"{gate} cannot have {count(len(names), 'input')}", f"List {count(usual, 'name')}, as in [a, b]."
        )
    outputs = listed_outputs(settings) or ("y",)
    if len(outputs) > 1:
        raise settings["outputs"].error("a gate has one output", "List one name.")
    bits = all_rows(len(names))
    inputs = np.where(bits, np.array(Fraction(1)), np.array(Fraction(0)))
    sides = np.where(GATES[gate](bits), POSITIVE, NEGATIVE).astype(np.int8)
    return Samples(names, outputs, inputs, sides[:, None], title=f"{gate} gate")
