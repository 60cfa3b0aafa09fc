"""The rows and weights of many runs, stacked along a leading axis so that one NumPy call serves them all."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from gate_tui.maths.neuron import Array, Neuron, Neurons, weighted_sum
from gate_tui.maths.verdicts import are_wrong, labels_of, signs_of
from gate_tui.training.scenario import Scenario
from gate_tui.training.whole_numbers import WholeNumbers


class Stack:
    """Its inputs are runs × rows × inputs, and its sides outputs × runs × rows. Exact runs are in whole numbers."""

    def __init__(self, scenarios: Sequence[Scenario]) -> None:
        self.first, self.conventions = scenarios[0], scenarios[0].conventions
        self.sides: Array = np.array([each.samples.sides for each in scenarios]).transpose(2, 0, 1).copy()
        self._whole: WholeNumbers | None = None
        starts = [each.start for each in scenarios]
        if self.first.exact:
            self._whole = self._in_whole_numbers(scenarios)
            starts = [tuple(map(self._whole.neuron, start)) for start in starts]
        else:
            self.inputs: Array = np.array([each.inputs for each in scenarios])
        self.neurons = tuple(
            Neuron(
                weights := np.array([n.weights for n in same]),
                np.array([n.bias for n in same], weights.dtype),
            )
            for same in zip(*starts, strict=True)
        )
        self.begin_epoch(1)

    def _in_whole_numbers(self, scenarios: Sequence[Scenario]) -> WholeNumbers:
        tables = [each.seen.whole for each in scenarios]
        scale = math.lcm(*{own for _, own in tables})
        whole = WholeNumbers(scale, (neuron for each in scenarios for neuron in each.start), self.conventions)
        scaled = [table if own == scale else table.astype(object) * (scale // own) for table, own in tables]
        # With each input's column in one piece, NumPy adds up z several times faster.
        self.inputs = whole.inputs(np.array(scaled)).swapaxes(1, 2).copy().swapaxes(1, 2)
        self._largest, self.conventions = int(np.abs(self.inputs).max()), whole.conventions
        return whole

    def begin_epoch(self, epoch: int) -> None:
        """Decays the rate, or gives whole numbers a type that they cannot outgrow in this epoch."""
        if not self._whole:
            self.conventions = self.first.conventions_in(epoch)
            return
        types = {self._whole.dtype_for(each, self._largest, self.first.epoch_length) for each in self.neurons}
        dtype = object if object in types else np.int64
        self.inputs = self.inputs.astype(dtype, copy=False)
        self.neurons = tuple(Neuron(n.weights.astype(dtype), n.bias.astype(dtype)) for n in self.neurons)

    def learn(self, inputs: Array, sides: Array) -> Array:
        """Trains each run on one sample. Returns z as outputs × runs."""
        z, self.neurons = self.first.rule.learn_in_step(self.neurons, inputs, sides, self.conventions)
        return z

    def are_wrong(self, z: Array, sides: Array) -> Array:
        return are_wrong(signs_of(z, self.conventions), sides, self.conventions)

    def keep(self, kept: Array) -> None:
        self.inputs, self.sides = self.inputs[kept], self.sides[:, kept]
        self.neurons = tuple(Neuron(each.weights[kept], each.bias[kept]) for each in self.neurons)

    def neurons_of(self, run: int) -> Neurons:
        """Returns one run's, as it would have them alone."""
        neurons = (Neuron(each.weights[run], each.bias[run]) for each in self.neurons)
        return tuple(map(self._whole.exact, neurons) if self._whole else neurons)

    def parameters(self) -> Array:
        """Returns all of each run's weights and biases, in a row."""
        parts = (part for each in self.neurons for part in (each.weights, each.bias))
        return np.concatenate([part.reshape(len(part), -1) for part in parts], axis=1)

    def have_overflowed(self, z: Array) -> Array:
        """Goes by each run's weights, and by its latest z as outputs × runs × steps."""
        if self._whole:
            return np.zeros(len(self.inputs), dtype=bool)
        return np.asarray(~(np.isfinite(z).all(axis=(0, 2)) & np.isfinite(self.parameters()).all(axis=1)))


class StackFit:
    """The Fit of every run in a stack, on these rows of each."""

    def __init__(self, stack: Stack, inputs: Array, sides: Array) -> None:
        self._scenario, self.neurons, self.sides = stack.first, stack.neurons, sides
        outputs = stack.neurons
        if stack.first.traits.is_network:
            layers = tuple(Neuron(layer.weights, layer.bias[:, None]) for layer in stack.neurons)
            inputs = stack.first.rule.seen_by_outputs(layers, inputs)
            outputs = tuple(map(Neuron, outputs[-1].weights.swapaxes(0, 1), outputs[-1].bias.T))
        self.z = np.array(
            [weighted_sum(Neuron(n.weights[:, None], n.bias[:, None]), inputs) for n in outputs]
        )
        self.wrong = stack.are_wrong(self.z, sides)

    @cached_property
    def wrong_on_any_output(self) -> Array:
        return np.asarray(self.wrong.any(axis=0))

    @cached_property
    def misclassified(self) -> Any:
        if self._scenario.samples.is_one_vs_rest:
            return (self.z.argmax(axis=0) != self.sides.argmax(axis=0)).sum(axis=-1)
        return self.wrong_on_any_output.sum(axis=-1)

    @property
    def targets(self) -> Array:
        return labels_of(self.sides, self._scenario.conventions)

    @property
    def loss(self) -> Any:
        return self._scenario.rule.loss(self, self._scenario.conventions)
