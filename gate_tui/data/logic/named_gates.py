"""The named gates, as functions of a table of bits with one row a sample."""

from collections.abc import Callable
from typing import Any

import numpy as np

from gate_tui.maths.neuron import Array
from gate_tui.parsing import values
from gate_tui.parsing.node import Node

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

# Every gate of two inputs: its outputs for (0,0) (0,1) (1,0) (1,1), and a `gate:` that gives them.
TWO_INPUT_GATES = {
    "0001": "AND",
    "0111": "OR",
    "1110": "NAND",
    "1000": "NOR",
    "0110": "XOR",
    "1001": "XNOR",
    "1101": "IMPLIES",
    "1011": "x1 OR NOT x2",
    "0010": "x1 AND NOT x2",
    "0100": "NOT x1 AND x2",
    "0011": "x1",
    "0101": "x2",
    "1100": "NOT x1",
    "1010": "NOT x2",
    "0000": "false",
    "1111": "true",
}


def gate_named(node: Node) -> str | None:
    name = values.word(values.scalar(node, "a gate")).upper().removesuffix("_GATE")
    return name if name in GATES else None


def usual_inputs(gate: str) -> int:
    return {"NOT": 1, "MAJORITY": 3}.get(gate, 2)


def takes(gate: str, inputs: int) -> bool:
    return inputs == 1 if gate == "NOT" else inputs >= usual_inputs(gate)


def all_rows(inputs: int) -> Array:
    """Returns every combination of bits, counting up with the first input most significant."""
    return (np.arange(2**inputs)[:, None] >> np.arange(inputs)[::-1] & 1).astype(bool)


def row_of(bits: Array) -> Any:
    """Returns the place in `all_rows` of one row of bits, or of each of several."""
    return bits.astype(int) @ (1 << np.arange(bits.shape[-1])[::-1])
