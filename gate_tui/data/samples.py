"""The rows that a neuron learns from."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from gate_tui import limits
from gate_tui.data.logic.definitions import Definition
from gate_tui.errors import ScenarioError, SettingError
from gate_tui.maths.neuron import Array, Neuron, as_floats, as_whole_numbers
from gate_tui.maths.notation import numbered
from gate_tui.parsing import values
from gate_tui.parsing.node import Settings

Product: TypeAlias = tuple[int, ...]  # the columns that are multiplied


class Taken(NamedTuple):
    """The columns that were taken from a file or a pasted table, by their headings."""

    inputs: tuple[str, ...]
    targets: tuple[str, ...]
    positives: tuple[str, ...]  # each target's positive label; none if every class has a neuron


class Samples(Struct, frozen=True, eq=False, dict=True):
    input_names: tuple[str, ...]
    output_names: tuple[str, ...]
    inputs: Array  # rows × inputs: Fractions, or floats if there are very many
    sides: Array  # rows × outputs: POSITIVE, NEGATIVE or DONT_CARE
    class_names: tuple[str, ...] | None = None  # the negative one, then the positive; or one for each output
    bipolar: bool = False  # the targets were written with -1
    title: str = ""
    readings: tuple[str, ...] = ()  # each output's expression, with all its brackets
    products: tuple[Product, ...] = ()  # the last inputs, if they are derived from the others
    soft_targets: Array | None = None  # a network's targets, where they lie between the labels
    notes: tuple[str, ...] = ()  # on how a file was read
    # If a file's text columns became 0/1 inputs: each column in use, with its words if it has any.
    columns: tuple[tuple[str, tuple[str, ...]], ...] = ()
    taken: Taken | None = None
    shared: "InputForms | None" = None  # with other samples that have the very same inputs
    underived: "Samples | None" = None
    gates: tuple["Wired", ...] = ()  # of a circuit, each after those that feed it
    output_gates: tuple[str | None, ...] = ()  # of a circuit: the gate that gives each output, if one does
    is_descriptive: bool = False  # a hand-set gate's table has no targets, and only says what it gives
    is_wanted: bool = False  # a circuit's table was given, and is not just what its gates should make
    is_two_neurons: bool = False  # its two classes have one each
    test_rows: int = 0
    draw_test_rows: "Callable[[], Samples] | None" = None
    target_line: Neuron | None = None  # that labelled them, before any noise
    has_noise: bool = False

    @property
    def is_one_vs_rest(self) -> bool:
        """Whether each class has a neuron, so that the largest z decides."""
        return self.is_two_neurons or (self.class_names is not None and len(self.class_names) > 2)

    @property
    def has_a_target(self) -> bool:
        """Whether a circuit has anything to be compared with: a wanted table, or what its gates should learn."""
        return self.is_wanted or any(gate.definition.kind for gate in self.gates)

    @property
    def given(self) -> "Samples":
        """The samples without derived inputs."""
        return self.underived or self

    @cached_property
    def forms(self) -> "InputForms":
        return self.shared if self.shared and self.shared.inputs is self.inputs else InputForms(self.inputs)

    @property
    def is_truth_table(self) -> bool:
        return self.forms.is_truth_table

    @cached_property
    def contradiction(self) -> tuple[int, int] | None:
        """Two rows with the same inputs and opposite targets."""
        for rows in self._alike_rows():
            sides = self.sides[rows]
            for output in np.flatnonzero(np.ptp(sides, axis=0) == 2):
                first, second = sorted((sides[:, output].argmin(), sides[:, output].argmax()))
                return rows[first], rows[second]
        return None

    def _alike_rows(self) -> list[list[int]]:
        alike: dict[object, list[int]] = {}
        if self.inputs.dtype == object:
            for row, inputs in enumerate(self.forms.ratios):
                alike.setdefault(inputs, []).append(row)
        else:
            # Rows can be alike only if a checksum is, which spares comparing nearly all.
            with np.errstate(all="ignore"):
                sums = np.einsum("ij,j->i", self.inputs, np.sqrt(np.arange(2, self.inputs.shape[1] + 2)))
            _, where, sizes = np.unique(sums, return_inverse=True, return_counts=True)
            for row in np.flatnonzero(sizes[where] > 1).tolist():
                alike.setdefault((self.inputs[row] + 0.0).tobytes(), []).append(row)
        return [rows for rows in alike.values() if len(rows) > 1]


class InputForms:
    """What is worked out from a table's inputs alone."""

    def __init__(self, inputs: Array, known_whole: tuple[Array, int] | None = None) -> None:
        """A source that has the `whole` form already can give it, which spares reading every Fraction."""
        self.inputs, self.known_whole = inputs, known_whole

    @cached_property
    def floats(self) -> Array:
        if (
            self.known_whole and max(self.largest_whole, self.known_whole[1]) < 2**53
        ):  # so they are floats as they are
            return np.asarray(self.known_whole[0] / self.known_whole[1], dtype=float)
        return as_floats(self.inputs)

    @cached_property
    def whole(self) -> tuple[Array, int]:
        """Exact inputs times a common denominator, and that denominator."""
        if self.known_whole:
            return self.known_whole
        whole, scale = as_whole_numbers(self.inputs)
        return whole.astype(np.int64) if max(scale, np.abs(whole).max()) < 2**62 else whole, scale

    @cached_property
    def largest_whole(self) -> int:
        return int(np.abs(self.whole[0]).max())

    @cached_property
    def ratios(self) -> list[tuple[tuple[int, int], ...]]:
        """Each row as whole numbers, which hash and compare far faster than Fractions."""
        return [tuple(cell.as_integer_ratio() for cell in row) for row in self.inputs.tolist()]

    @cached_property
    def denominators(self) -> set[int]:
        if self.known_whole:
            return {self.known_whole[1]}
        return {bottom for row in self.ratios for _, bottom in row}

    @cached_property
    def is_truth_table(self) -> bool:
        if self.inputs.dtype != object:
            return False
        cells = {cell for row in self.ratios for cell in row}
        return cells <= {(0, 1), (1, 1)} or cells <= {(-1, 1), (1, 1)}


class Wired(Struct, frozen=True, eq=False):
    """A gate in a circuit."""

    table: Samples  # its own: the inputs are its wires
    definition: Definition
    should_give: Array  # for each row of the whole circuit
    place: int  # among the gates as they were written


def with_a_neuron_a_class(samples: Samples, labels: tuple[int, int]) -> Samples:
    """Gives each of two classes a neuron of its own, as more than two already have."""
    if samples.is_one_vs_rest:
        return samples
    if len(samples.output_names) > 1 or not samples.sides.all():
        cause = "this model needs one class for each row, with no other outputs and no don't-cares"
        raise SettingError("model", cause, "Use one column of labels, or the perceptron.")
    names, draw = samples.class_names or tuple(map(str, labels)), samples.draw_test_rows
    return replace(
        samples,
        output_names=names,
        class_names=names,
        sides=samples.sides * np.array([-1, 1], dtype=np.int8),
        readings=(),
        underived=samples.underived and with_a_neuron_a_class(samples.underived, labels),
        is_two_neurons=True,
        draw_test_rows=draw and (lambda: with_a_neuron_a_class(draw(), labels)),
    )


def words_with_inputs(words: Sequence[str]) -> Sequence[str]:
    """Each of a text column's words gets a 0/1 input; one is enough for two."""
    return words[len(words) == 2 :]


def listed_inputs(settings: Settings, most: int = limits.INPUTS) -> tuple[str, ...] | None:
    """Returns the names under `inputs`, where a bare number means that many."""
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


def check_neurons_fit(rows: int, neurons: int, error: Callable[[str, str], ScenarioError]) -> None:
    """Scoring a run holds a z for every row and every neuron of a layer."""
    if rows * neurons > limits.ROW_NEURONS:
        cause = f"{rows:,} rows × {neurons:,} neurons in a layer is over the limit of {limits.ROW_NEURONS:,}"
        raise error(cause, "Use fewer rows, `classes` or `hidden` neurons.")
