"""What the user looks at: which output and inputs, a probe, a pinned run, and the place in a circuit."""

from itertools import combinations

from gate_tui.figures.boundary import space_of
from gate_tui.i18n import tr
from gate_tui.maths.neuron import Array
from gate_tui.maths.statement import Stage
from gate_tui.scene import Scene, Wiring
from gate_tui.session.pinning import Pin
from gate_tui.session.playback import Playback
from gate_tui.teaching.practice import Practice
from gate_tui.training.scenario import Scenario

_MOST_AXES = 12


class Looking(Playback):
    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self._look_afresh()

    def _look_afresh(self) -> None:
        self.pin = None
        self.practice: Practice | None = None
        self.output, self._axes = 0, (0, 1)
        self.probe: Array | None = None
        self.circuit_row = 0
        self.chosen_input: int | None = None  # of a circuit; None while the cursor is on a gate

    @property
    def scene(self) -> Scene:
        stage = self._stage
        if self.practice and not self.practice.is_step_done:
            stage = Stage(self.practice.blank.stage - 1)
        coming = self.timeline.after(self.moment).step if stage < Stage.DONE else None
        axes = self._axes if max(self._axes) < space_of(self.scenario).inputs.shape[1] else (0, 1)
        fits = self.probe is not None and len(self.probe) == len(self.scenario.samples.given.input_names)
        wiring = None
        if self.circuit:
            inputs = len(self.root.samples.input_names)
            cursor = inputs + self.gate if self.chosen_input is None else min(self.chosen_input, inputs - 1)
            wiring = Wiring(self.circuit, self.gate, self.circuit_row % self.root.rows, cursor)
        return Scene(
            self.moment,
            coming=coming,
            stage=stage,
            output=min(self.output, self.scenario.outputs - 1),
            axes=axes,
            probe=self.probe if fits else None,
            wiring=wiring,
            pinned=self.pin.moment if self.pin else None,
            practice=self.practice,
        )

    def toggle_pin(self) -> None:
        if self.circuit:
            self.tell(tr("Only single neurons and networks can be compared."))
        elif self.pin:
            self.pin = None
            self.tell(tr("Unpinned."))
        else:
            self.pin = Pin(self.moment, self.moment.number)
            self.tell(
                tr("Pinned. Now change something, with s or t, and the two runs step side by side. c unpins.")
            )

    def next_axes(self) -> None:
        pairs = list(combinations(range(min(_MOST_AXES, space_of(self.scenario).inputs.shape[1])), 2))
        if len(pairs) < 2:
            self.tell(tr("The plot already shows every input."))
        else:
            self._axes = pairs[(pairs.index(self.scene.axes) + 1) % len(pairs)]

    def next_output(self) -> None:
        if self.circuit:
            self.stop()
            self.chosen_input = None
            self.select_gate((self.gate + 1) % len(self.circuit.moments))
        elif self.scenario.outputs == 1:
            self.tell(tr("This scenario has one output."))
        self.output = (self.scene.output + 1) % self.scenario.outputs

    def move_circuit_cursor(self, by: int) -> None:
        wiring = self.scene.wiring
        assert wiring
        self.choose_in_circuit((wiring.cursor + by) % len(wiring.circuit.signals))

    def choose_in_circuit(self, cursor: int) -> None:
        """Chooses an input, or after them a gate."""
        inputs = len(self.root.samples.input_names)
        self.chosen_input = cursor if cursor < inputs else None
        if cursor >= inputs:
            self.stop()
            self.select_gate(cursor - inputs)

    def choose_gate(self, name: str) -> None:
        assert self.circuit
        self.chosen_input = None
        self.select_gate(self.circuit.names.index(name))

    def toggle_input(self, index: int) -> None:
        inputs = len(self.root.samples.input_names)
        if index < inputs:
            self.circuit_row ^= 1 << (inputs - 1 - index)
