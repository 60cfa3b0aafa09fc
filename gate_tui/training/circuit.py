"""A circuit in training: each gate's own run, and the signals that their weights give."""

from functools import cached_property

import numpy as np
from msgspec import Struct

from gate_tui.data.logic.gates import input_signals
from gate_tui.maths.neuron import Array
from gate_tui.rules.perceptron import predict_unlabelled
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
            outputs = (predict_unlabelled(sign, moment.scenario.conventions) for sign in (0, 1, 0, -1))
            by_sign = np.array([UNDECIDED if output is None else output == 1 for output in outputs])
            wires = np.array([signals[wire] for wire in moment.scenario.samples.input_names])
            own_rows = (1 << np.arange(len(wires))[::-1]) @ wires.clip(0)
            given = by_sign[moment.assessment.signs[0]][own_rows]
            signals[name] = np.where((wires == UNDECIDED).any(axis=0), UNDECIDED, given)
        return signals

    @cached_property
    def wrong(self) -> Array:
        """For each row of the circuit's table."""
        samples = self.scenario.samples
        given = np.column_stack([self.signals[name] for name in samples.output_names])
        wrong: Array = np.any(given != (samples.sides > 0), axis=1)
        return wrong

    @property
    def outcome(self) -> Outcome | None:
        """Converged if every gate is; otherwise the first other outcome. None while any gate has yet to end."""
        outcomes = [moment.ending.outcome for moment in self.moments if moment.ending]
        if len(outcomes) < len(self.moments):
            return None
        return next((outcome for outcome in outcomes if outcome != "converged"), "converged")
