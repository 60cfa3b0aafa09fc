"""A circuit in training: each gate's own run, and the signals that their weights give."""

from fractions import Fraction
from functools import cached_property

import numpy as np
from msgspec import Struct

from gate_tui.data.logic.definitions import Definition
from gate_tui.data.logic.gates import input_signals
from gate_tui.data.logic.named_gates import row_of
from gate_tui.maths.neuron import DONT_CARE, Array
from gate_tui.training.epochs import Outcome
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment, Timeline

# The signal from a gate that lacks wires, or is on its line where that counts as neither class
UNDECIDED = -1


class Circuit(Struct, frozen=True, eq=False, dict=True):
    scenario: Scenario
    moments: tuple[Moment, ...]  # one for each gate

    @classmethod
    def start(cls, scenario: Scenario) -> "Circuit":
        return cls(scenario, tuple(Timeline(gate).start for gate in scenario.gates))

    def rebuilt(self, scenario: Scenario) -> "Circuit":
        """Returns an edited circuit. A gate that is unchanged keeps its training."""
        old = dict(zip(zip(self.names, self.definitions, strict=True), self.moments, strict=True))
        keys = ((gate.table.output_names[0], gate.definition) for gate in scenario.samples.gates)
        pairs = zip(keys, scenario.gates, strict=True)
        return Circuit(scenario, tuple(old.get(key) or Timeline(gate).start for key, gate in pairs))

    def finished(self) -> "Circuit":
        return Circuit(self.scenario, tuple(moment.timeline.finish() for moment in self.moments))

    def with_gate(self, gate: int, moment: Moment) -> "Circuit":
        if moment is self.moments[gate]:
            return self
        return Circuit(self.scenario, (*self.moments[:gate], moment, *self.moments[gate + 1 :]))

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(gate.samples.output_names[0] for gate in self.scenario.gates)

    @property
    def written_order(self) -> list[str]:
        """The gates' names in an order that rewiring does not change."""
        places = [gate.place for gate in self.scenario.samples.gates]
        return [name for _, name in sorted(zip(places, self.names, strict=True))]

    @property
    def definitions(self) -> list[Definition]:
        return [gate.definition for gate in self.scenario.samples.gates]

    @cached_property
    def signals(self) -> dict[str, Array]:
        """What every wire carries for each row of the circuit's table: 0, 1 or UNDECIDED."""
        signals = {
            name: bits.astype(int) for name, bits in input_signals(self.scenario.samples.input_names).items()
        }
        for name, moment, definition in zip(self.names, self.moments, self.definitions, strict=True):
            if not definition.is_wired:
                signals[name] = np.full(self.scenario.rows, UNDECIDED)
                continue
            wires = np.array([signals[wire] for wire in moment.scenario.samples.input_names])
            own_rows = row_of(wires.T.clip(0))
            outputs = moment.assessment.outputs(0, np.arange(moment.scenario.rows))
            given = np.array([UNDECIDED if output is None else output == 1 for output in outputs])[own_rows]
            signals[name] = np.where((wires == UNDECIDED).any(axis=0), UNDECIDED, given)
        return signals

    def carried(self, gate: int, row: int) -> Array | None:
        """Returns what a gate's wires carry for a row, or None if one is undecided or missing."""
        values = [int(self.signals[wire][row]) for wire in self.moments[gate].scenario.samples.input_names]
        if UNDECIDED in values or not self.definitions[gate].is_wired:
            return None
        return np.array(list(map(Fraction, values)))

    def gate_inputs(self, bits: Array) -> list[tuple[Moment, Array]]:
        """Returns each gate, with what its wires carry for these inputs. One with an undecided wire is left out."""
        return [
            (moment, given)
            for gate, moment in enumerate(self.moments)
            if (given := self.carried(gate, row_of(bits))) is not None
        ]

    @cached_property
    def outputs(self) -> Array:
        """What the circuit gives, as rows × outputs."""
        missing = np.full(self.scenario.rows, UNDECIDED)
        return np.column_stack(
            [self.signals[gate] if gate else missing for gate in self.scenario.samples.output_gates]
        )

    @property
    def misses(self) -> Array:
        """Where it does not give what its table wants, as rows × outputs."""
        sides = self.scenario.samples.sides
        missed: Array = (self.outputs != (sides > 0)) & (sides != DONT_CARE)
        return missed

    @cached_property
    def wrong(self) -> Array:
        """Whether the circuit gets each row of its table wrong."""
        wrong: Array = np.logical_or.reduce(self.misses, axis=1)
        return wrong

    @property
    def idle_gates(self) -> list[str]:
        """Those that feed no gate and give no output."""
        used = {wire for each in self.definitions for wire in each.wires} | set(
            self.scenario.samples.output_gates
        )
        return [name for name in self.names if name not in used]

    @property
    def failed_gates(self) -> list[int]:
        """Those whose training has ended without converging."""
        unfailed = (None, Outcome.CONVERGED, Outcome.UNTRAINED)
        return [gate for gate, each in enumerate(self.moments) if each.outcome not in unfailed]

    @property
    def outcome(self) -> Outcome | None:
        """Converged if every gate that learns is; otherwise the first failure. None while any has yet to end."""
        if not all(moment.ending for moment in self.moments):
            return None
        if not any(gate.trains for gate in self.scenario.gates):
            return Outcome.UNTRAINED
        return next((self.moments[gate].outcome for gate in self.failed_gates), Outcome.CONVERGED)
