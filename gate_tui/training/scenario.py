"""A validated scenario: all that is needed to reproduce a run."""

from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from gate_tui.data.features import extended
from gate_tui.data.origin import Origin
from gate_tui.data.samples import POSITIVE, Samples, numbered
from gate_tui.data.scaling import Scaling, as_floats
from gate_tui.maths.neuron import Array, Conventions, Neuron, weighted_sum
from gate_tui.maths.numbers import Number
from gate_tui.rules import adaline
from gate_tui.rules.mlp import Activation, last_inputs, neurons_of
from gate_tui.scenario.lessons import Lesson
from gate_tui.scenario.settings import Settings
from gate_tui.training.config import Options

NamedOrder: TypeAlias = Literal["listed", "shuffled", "restart"]
Notation: TypeAlias = Literal["terms", "vector"]


class Scenario(Struct, frozen=True, eq=False, kw_only=True, dict=True):
    settings: Settings  # as written, for editing and saving
    origin: Origin
    name: str
    description: str
    samples: Samples  # those that it trains on
    inputs: Array  # what the neurons are fed: rows × inputs, in the run's arithmetic
    exact: bool
    scaling: Scaling | None
    conventions: Conventions
    options: Options
    start: tuple[Neuron, ...]  # one for each output; or a network's layers
    activations: tuple[Activation, ...]  # of a network's layers
    uses_threshold: bool
    order: NamedOrder | tuple[int, ...]  # rows count from 0
    max_epochs: int
    seed: int
    notation: Notation
    lesson: Lesson
    held_out: Samples | None = None
    changes: tuple["Change", ...] = ()
    gates: tuple["Scenario", ...] = ()  # of a circuit; they are trained in its place

    @property
    def model(self) -> str:
        return self.options.model

    @property
    def arithmetic(self) -> str:
        return "exact" if self.exact else "float"

    @property
    def standardized(self) -> bool:
        return self.scaling is not None and self.scaling.unit is not None

    @property
    def rows(self) -> int:
        return len(self.inputs)

    @property
    def outputs(self) -> int:
        return len(self.samples.output_names)

    @property
    def input_names(self) -> tuple[str, ...]:
        """Of what the neurons are fed."""
        return (
            numbered("pc", self.options.components) if self.options.components else self.samples.input_names
        )

    @property
    def has_hidden_layer(self) -> bool:
        return len(self.activations) > 1

    @property
    def epoch_length(self) -> int:
        return len(self.order) if isinstance(self.order, tuple) else self.rows

    @property
    def bias_key(self) -> str:
        return "threshold" if self.uses_threshold else "bias"

    @cached_property
    def cutoff(self) -> Number:
        """The z of the boundary."""
        return adaline.cutoff(self.conventions) if self.model == "adaline" else 0

    @cached_property
    def targets(self) -> Array:
        """Rows × outputs, as floats, with NaN for "don't care"."""
        if self.samples.soft_targets is not None:
            return self.samples.soft_targets
        targets: Array = np.array([np.nan, *self.conventions.labels[::-1]])[self.samples.sides]
        return targets

    @cached_property
    def validating(self) -> "Scenario | None":
        """The same, on the rows that were held out."""
        if self.held_out is None:
            return None
        return replace(
            self, samples=self.held_out, inputs=self.fed(self.held_out.given.inputs), held_out=None
        )

    def conventions_in(self, epoch: int) -> Conventions:
        """With the rate decayed by the epochs that are done."""
        if not self.options.decay:
            return self.conventions
        return replace(self.conventions, rate=self.conventions.rate / (1 + self.options.decay * (epoch - 1)))

    def fed(self, given: Array) -> Array:
        """Rows in the data's own units, as the neurons get them."""
        inputs = extended(given, self.samples.products)
        return self.scaling.apply(inputs) if self.scaling else inputs if self.exact else as_floats(inputs)

    def output_neurons(self, neurons: tuple[Neuron, ...]) -> tuple[Neuron, ...]:
        return neurons_of(neurons[-1]) if self.activations else neurons

    def seen_by_outputs(self, neurons: tuple[Neuron, ...], inputs: Array) -> Array:
        """Rows of fed inputs, after any hidden layers."""
        with np.errstate(all="ignore"):
            return last_inputs(neurons, self.activations, inputs) if self.has_hidden_layer else inputs

    def z_of(self, neurons: tuple[Neuron, ...], inputs: Array) -> Array:
        """Outputs × rows, for rows of fed inputs."""
        seen = self.seen_by_outputs(neurons, inputs)
        with np.errstate(all="ignore"):
            return np.array([weighted_sum(neuron, seen) for neuron in self.output_neurons(neurons)])

    def bias_or_threshold(self, neuron: Neuron) -> Number:
        bias: Number = 0 - neuron.bias if self.uses_threshold else neuron.bias
        return bias

    def target(self, row: int, output: int) -> Number:
        """A row's label; or for a network, its target between the labels if it has one."""
        if self.samples.soft_targets is not None:
            return float(self.samples.soft_targets[row, output])
        return self.label(self.samples.sides[row, output])

    def label(self, side: int) -> int:
        return self.conventions.labels[1 if side == POSITIVE else 0]


class Change(Struct, frozen=True, eq=False):
    """An edit made once `step` steps were done."""

    step: int
    edits: Settings
    scenario: Scenario  # in force from then on
    cells: int = 0  # of samples that it adds to the run, as the limit counts them
