"""What one step did, as data. Explanations, tables and exports are all written from these records."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeAlias

from msgspec import Struct

from gate_tui.maths.neuron import Array, Neuron, Neurons


class Sample(Struct, frozen=True, eq=False, gc=False):
    row: int  # from 0
    inputs: Array
    sides: list[int]  # for each output
    soft_targets: Array | None = None  # where they lie between the labels


class Guess(Struct, frozen=True, eq=False, gc=False):
    """What a neuron made of a sample, before learning from it."""

    inputs: Array
    z: Any
    y_true: int
    y_pred: int

    @property
    def mistake(self) -> bool:
        return self.y_pred != self.y_true


class Working(Guess, frozen=True, eq=False, gc=False):
    """Everything one would write down for one neuron and one sample."""

    before: Neuron
    error: Any  # what the inputs are multiplied by, besides the rate
    after: Neuron


class Move(Protocol):
    """How a rule would move one neuron, or one layer. A Working is one."""

    @property
    def inputs(self) -> Array: ...
    @property
    def error(self) -> Any: ...
    @property
    def after(self) -> Neuron: ...


# Each output's working, and each neuron's move. Both are None where the target is "don't care".
Learned: TypeAlias = tuple[Sequence[Working | None], Sequence[Move | None]]


# One neuron's updates over a stretch of steps: the place of each in the stretch, from 0, and the neuron after it.
Trail: TypeAlias = Sequence[tuple[int, Neuron]]


class Scored(Struct, frozen=True, eq=False):
    neuron: Neuron
    wrong: int  # rows


class Batch(Struct, frozen=True, eq=False):
    turn: int  # the step's place in it, from 1
    size: int
    before: Neurons  # the sums of error×x
    after: Neurons


class Record(Struct, frozen=True, eq=False, kw_only=True):
    """One sample shown to every neuron."""

    sample: Sample
    workings: Sequence[Working | None]  # for each output; None where the target is "don't care"
    moves: Sequence[Any]  # the rule's Move for each neuron or layer
    batch: Batch | None
    before: Neurons
    unclipped: Neurons
    neurons: Neurons  # after the step
    memory: Any  # the rule's own, after the step
