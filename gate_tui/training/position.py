"""Where a run is, and the step that led there."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from gate_tui.maths.neuron import Array, Conventions, Neurons
from gate_tui.maths.notation import Notation
from gate_tui.maths.records import Batch, Record
from gate_tui.training.scenario import Scenario


class Position(Struct, frozen=True, eq=False, kw_only=True):
    """All that the rest of a run depends on."""

    step: int = 0  # steps done
    changes_made: int = 0
    epoch: int = 1  # that the next step belongs to
    seen: int = 0  # samples of that epoch done
    epoch_updates: int = 0  # an update is a step with a mistake, whatever the rule
    updates: int = 0
    mistakes: tuple[int, ...]  # on each output since the last change
    last_mistakes: tuple[int, ...]  # the epoch of each output's latest
    neurons: Neurons
    at_epoch_start: Neurons
    memory: Any  # the rule's own
    batch: Batch | None = None  # that is not yet full

    def after_mistakes(self, mistakes: Sequence[int], steps: int) -> "Position":
        """Counts that many mistakes on each output, made in that many steps."""
        return replace(
            self,
            epoch_updates=self.epoch_updates + steps,
            updates=self.updates + steps,
            mistakes=tuple([old + new for old, new in zip(self.mistakes, mistakes, strict=True)]),
            last_mistakes=tuple(
                [self.epoch if new else old for old, new in zip(self.last_mistakes, mistakes, strict=True)]
            ),
        )


class Step(Record, frozen=True, eq=False, kw_only=True):
    """A Record, with its place in the run."""

    scenario: Scenario
    conventions: Conventions  # with this epoch's rate
    number: int
    epoch: int
    turn: int  # its place in the epoch, from 1
    updated: bool  # some output was wrong
    ends_epoch: bool

    @property
    def row(self) -> int:
        return self.sample.row

    @property
    def inputs(self) -> Array:
        return self.sample.inputs

    @property
    def notation(self) -> Notation:
        return replace(self.scenario.notation, conventions=self.conventions)
