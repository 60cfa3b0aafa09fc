"""The rows that a neuron learns from."""

from collections.abc import Sequence
from functools import cached_property
from typing import TypeAlias

import numpy as np
from msgspec import Struct

from gate_tui.rules.neuron import Array
from gate_tui.scenario import limits, values
from gate_tui.scenario.keys import Settings

POSITIVE, NEGATIVE, DONT_CARE = 1, -1, 0


Product: TypeAlias = tuple[int, ...]  # the columns that are multiplied


class Samples(Struct, frozen=True, eq=False, dict=True):
    input_names: tuple[str, ...]
    output_names: tuple[str, ...]
    inputs: Array  # rows × inputs, as Fractions
    sides: Array  # rows × outputs: POSITIVE, NEGATIVE or DONT_CARE
    class_names: tuple[str, str] | None = None  # negative, positive
    bipolar: bool = False  # the targets were written with -1
    title: str = ""
    readings: tuple[str, ...] = ()  # each output's expression, with all its brackets
    products: tuple[Product, ...] = ()  # the last inputs, if they are derived from the others
    underived: "Samples | None" = None
    gates: tuple["Wired", ...] = ()  # of a circuit, each after those that feed it

    @property
    def given(self) -> "Samples":
        """Without derived inputs."""
        return self.underived or self

    @cached_property
    def ratios(self) -> list[tuple[tuple[int, int], ...]]:
        """Each row as whole numbers, which hash and compare far faster than Fractions."""
        return [tuple(cell.as_integer_ratio() for cell in row) for row in self.inputs.tolist()]

    @cached_property
    def denominators(self) -> set[int]:
        return {bottom for row in self.ratios for _, bottom in row}

    @cached_property
    def is_truth_table(self) -> bool:
        cells = {cell for row in self.ratios for cell in row}
        return cells <= {(0, 1), (1, 1)} or cells <= {(-1, 1), (1, 1)}

    @cached_property
    def contradiction(self) -> tuple[int, int, int] | None:
        """Two rows with the same inputs and opposite targets, and the output they differ on."""
        alike: dict[tuple[tuple[int, int], ...], list[int]] = {}
        for row, inputs in enumerate(self.ratios):
            alike.setdefault(inputs, []).append(row)
        for rows in alike.values():
            if len(rows) > 1:
                sides = self.sides[rows]
                for output in np.flatnonzero(np.ptp(sides, axis=0) == 2):
                    first, second = sorted((sides[:, output].argmin(), sides[:, output].argmax()))
                    return rows[first], rows[second], int(output)
        return None


class Wired(Struct, frozen=True, eq=False):
    """A gate in a circuit."""

    table: Samples  # its own: the inputs are its wires
    should_give: Array  # for each row of the whole circuit


def numbered(prefix: str, how_many: int) -> tuple[str, ...]:
    return tuple(f"{prefix}{number}" for number in range(1, how_many + 1))


def listed_inputs(settings: Settings, most: int = limits.INPUTS) -> tuple[str, ...] | None:
    """The names under `inputs`, where a bare number means that many."""
    node = settings.get("inputs")
    if node is None:
        return None
    if isinstance(node.value, str) and values.is_number(node.value):
        return numbered("x", values.whole(node, "inputs", 1, most))
    return values.names(node, "inputs", most)


def listed_outputs(settings: Settings) -> tuple[str, ...] | None:
    node = settings.get("outputs")
    if node is None:
        return None
    if isinstance(node.value, str) and values.is_number(node.value):
        how_many = values.whole(node, "outputs", 1, limits.OUTPUTS)
        return numbered("y", how_many) if how_many > 1 else ("y",)
    return values.names(node, "outputs", limits.OUTPUTS)


def forbid(settings: Settings, keys: Sequence[str], source: str) -> None:
    for key in keys:
        if key in settings:
            raise settings[key].error(f"{key} has no meaning with {source}", "Remove it.")
