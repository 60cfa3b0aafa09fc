"""Where a run is, and what one step did."""

from msgspec import Struct

from gate_tui.maths.neuron import Array, Conventions, Neuron, NeuronStep
from gate_tui.maths.numbers import Number
from gate_tui.rules.mlp import LayerStep
from gate_tui.rules.pocket import Pocket
from gate_tui.training.scenario import Scenario

_BLOCK = 256


class Alphas(Struct, frozen=True, eq=False):
    """One neuron's α for each row, in blocks, so that changing one does not copy them all."""

    blocks: tuple[tuple[Number, ...], ...]

    @classmethod
    def zeros(cls, rows: int, zero: Number) -> "Alphas":
        return cls(tuple((zero,) * min(_BLOCK, rows - start) for start in range(0, rows, _BLOCK)))

    def __getitem__(self, row: int) -> Number:
        return self.blocks[row // _BLOCK][row % _BLOCK]

    def support(self) -> list[int]:
        """The rows whose α is not 0."""
        return [
            index * _BLOCK + place
            for index, block in enumerate(self.blocks)
            if any(block)
            for place, alpha in enumerate(block)
            if alpha
        ]

    def with_value(self, row: int, alpha: Number) -> "Alphas":
        index, place = divmod(row, _BLOCK)
        block = self.blocks[index]
        return Alphas(
            (*self.blocks[:index], (*block[:place], alpha, *block[place + 1 :]), *self.blocks[index + 1 :])
        )


class Memory(Struct, frozen=True, eq=False):
    """What a model carries from step to step, besides its weights."""

    pockets: tuple[Pocket, ...] = ()
    alphas: tuple[Alphas, ...] = ()
    sums: tuple[Neuron, ...] = ()  # of the batch so far
    in_batch: int = 0  # samples
    at_epoch_start: tuple[Neuron, ...] = ()
    largest_change: Number = 0  # of an α, in this epoch


class Position(Struct, frozen=True, eq=False):
    """All that the rest of a run depends on."""

    step: int  # steps done
    changes_made: int
    epoch: int  # that the next step belongs to
    seen: int  # samples of that epoch done
    epoch_updates: int  # an update is a step with a mistake, whatever the model
    updates: int
    neurons: tuple[Neuron, ...]  # one for each output; or a network's layers
    mistakes: tuple[int, ...]  # on each output since the last change
    last_mistakes: tuple[int, ...]  # the epoch of each output's latest
    memory: Memory

    @property
    def kept(self) -> tuple[Neuron, ...]:
        """The weights that the model would answer with."""
        return tuple(pocket.neuron for pocket in self.memory.pockets) or self.neurons


class Batch(Struct, frozen=True, eq=False):
    turn: int  # the step's place in it, from 1
    size: int
    before: tuple[Neuron, ...]  # the sums of error×x
    after: tuple[Neuron, ...]


class Step(Struct, frozen=True, eq=False):
    """One sample shown to every neuron."""

    scenario: Scenario
    conventions: Conventions  # with this epoch's rate
    number: int
    epoch: int
    turn: int  # its place in the epoch, from 1
    row: int  # from 0
    workings: tuple[NeuronStep | None, ...]  # for each output; None where the target is "don't care"
    layers: tuple[LayerStep, ...]  # of a network
    updated: bool
    ends_epoch: bool
    before: tuple[Neuron, ...]
    unclipped: tuple[Neuron, ...]
    neurons: tuple[Neuron, ...]  # after it
    batch: Batch | None
    contests: tuple[tuple[Pocket, Pocket] | None, ...]  # each pocket as it was, and the new weights' score

    @property
    def inputs(self) -> Array:
        inputs: Array = self.scenario.inputs[self.row]
        return inputs
