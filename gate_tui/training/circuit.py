"""A circuit in training: each gate's own run, and the signals that their weights give."""

from fractions import Fraction
from functools import cached_property

import numpy as np
from msgspec import Struct

from gate_tui.data.logic.gates import input_signals
from gate_tui.data.logic.named_gates import row_of
from gate_tui.maths.neuron import Array
from gate_tui.training.epochs import Outcome
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment, Timeline

UNDECIDED = -1  # a signal from a gate on its line, where that counts as neither class


class Circuit(Struct, frozen=True, eq=False, dict=True):
    scenario: Scenario
    moments: tuple[Moment, ...]  # one for each gate

    @classmethod
    def start(cls, scenario: Scenario) -> "Circuit":
        return cls(scenario, tuple(Timeline(gate).start for gate in scenario.gates))

    def finished(self) -> "Circuit":
        return Circuit(self.scenario, tuple(moment.timeline.finish() for moment in self.moments))

    def with_gate(self, gate: int, moment: Moment) -> "Circuit":
        if moment is self.moments[gate]:
            return self
        return Circuit(self.scenario, (*self.moments[:gate], moment, *self.moments[gate + 1 :]))

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(gate.samples.output_names[0] for gate in self.scenario.gates)

    @cached_property
    def signals(self) -> dict[str, Array]:
        """What every wire carries for each row of the circuit's table: 0, 1 or UNDECIDED."""
        signals = {
            name: bits.astype(int) for name, bits in input_signals(self.scenario.samples.input_names).items()
        }
        for name, moment in zip(self.names, self.moments, strict=True):
            wires = np.array([signals[wire] for wire in moment.scenario.samples.input_names])
            own_rows = row_of(wires.T.clip(0))
            outputs = moment.assessment.outputs(0, np.arange(moment.scenario.rows))
            given = np.array([UNDECIDED if output is None else output == 1 for output in outputs])[own_rows]
            signals[name] = np.where((wires == UNDECIDED).any(axis=0), UNDECIDED, given)
        return signals

    def carried(self, gate: int, row: int) -> Array | None:
        """Returns what a gate's wires carry for a row, or None if one is undecided."""
        values = [int(self.signals[wire][row]) for wire in self.moments[gate].scenario.samples.input_names]
        return None if UNDECIDED in values else np.array(list(map(Fraction, values)))

    def gate_inputs(self, bits: Array) -> list[tuple[Moment, Array]]:
        """Returns each gate, with what its wires carry for these inputs. One with an undecided wire is left out."""
        return [
            (moment, given)
            for gate, moment in enumerate(self.moments)
            if (given := self.carried(gate, row_of(bits))) is not None
        ]

    @cached_property
    def wrong(self) -> Array:
        """Whether the circuit gets each row of its table wrong."""
        samples = self.scenario.samples
        given = np.column_stack([self.signals[name] for name in samples.output_names])
        wrong: Array = np.any(given != (samples.sides > 0), axis=1)
        return wrong

    @property
    def failed_gates(self) -> list[int]:
        """Those that have ended without converging."""
        return [
            gate for gate, each in enumerate(self.moments) if each.outcome not in (None, Outcome.CONVERGED)
        ]

    @property
    def outcome(self) -> Outcome | None:
        """Converged if every gate is; otherwise the first other outcome. None while any gate has yet to end."""
        if not all(moment.ending for moment in self.moments):
            return None
        return next((self.moments[gate].outcome for gate in self.failed_gates), Outcome.CONVERGED)
