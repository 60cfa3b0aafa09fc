"""Edits to a run, and undoing and saving them. A bad edit raises ScenarioError and leaves the run as it was."""

from collections import deque
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from gate_tui.errors import ScenarioError, printable
from gate_tui.i18n import tr, tr_n
from gate_tui.parsing.node import Settings
from gate_tui.scenario.changes import changed, needs_a_restart, restarted, with_notation
from gate_tui.scenario.save import fits_in_a_file
from gate_tui.scene import Scene
from gate_tui.session.circuit_edits import Design, first_circuit
from gate_tui.session.edits import EDIT, refitted
from gate_tui.session.files import Files
from gate_tui.session.looking import Looking
from gate_tui.training.circuit import Circuit
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment, Timeline

_MOST_UNDONE = 200


class Editing(Looking):
    def __init__(self, scenario: Scenario, files: Files) -> None:
        super().__init__(scenario)
        self.files = files
        self._forget_edits()

    def _forget_edits(self) -> None:
        self.saved_as: Path | None = None
        self._saved = self.root
        self._undone: deque[tuple[Moment, Circuit | None, int]] = deque(maxlen=_MOST_UNDONE)

    @property
    def can_undo(self) -> bool:
        return bool(self._undone)

    def change(self, edits: Settings, *, as_one_with_last: bool = False) -> None:
        """Goes on from this step with new settings."""
        self._check_unlocked(edits)
        scenario, step = self.root, self.moment.number
        if self.circuit or (step and any(needs_a_restart(scenario, key) for key in edits)):
            self.restart(edits)
            self.tell(tr("That cannot change during this run, so it has restarted. u undoes."))
            return
        dropped = (
            0 if edits.keys() == {"notation"} else sum(change.step > step for change in scenario.changes)
        )
        scenario = self._changed(edits)
        self._check_can_be_saved(scenario)
        if not as_one_with_last:
            self._remember()
        self.stop()
        self._show(self.timeline.branch(scenario, step).at(step))
        if dropped:
            text = tr_n(
                "This replaces {n:,} edit that you made later in the run. u undoes it.",
                "This replaces {n:,} edits that you made later in the run. u undoes it.",
                dropped,
            )
            self.tell(text, "wrong")

    def preview(self, edits: Settings) -> Scene:
        """Returns the scene that these settings would give, and changes nothing."""
        root, step = self.root, self.moment.number
        if self.circuit:
            return Scene(Circuit.start(restarted(root, step, edits)).moments[self.gate])
        if not step or any(needs_a_restart(root, key) for key in edits):
            moment = Timeline(restarted(root, step, edits)).start
        else:
            moment = self.timeline.branch(self._changed(edits), step).at(step)
        scene = self.scene
        output = min(self.output, moment.scenario.outputs - 1)
        return Scene(moment, coming=scene.coming, stage=scene.stage, output=output)

    def _changed(self, edits: Settings) -> Scenario:
        scenario = self.root
        if rest := {key: node for key, node in edits.items() if key != "notation"}:
            scenario = changed(scenario, self.moment.number, rest)
        return with_notation(scenario, edits["notation"]) if "notation" in edits else scenario

    def edit(self, edits: Settings, *, as_one_with_last: bool = False) -> None:
        """Changes the samples, and makes the rest of the scenario fit them."""
        self.change(
            refitted(self.scenario, edits, not self.moment.number or needs_a_restart(self.root, "table")),
            as_one_with_last=as_one_with_last,
        )

    def restart(self, edits: Settings | None = None) -> None:
        """Starts again, with the settings of this step and these edits; with none given, the run's last settings."""
        self._check_unlocked(edits or {})
        root = self.root
        if not edits and not root.changes:
            self.reset()
            return
        scenario = restarted(root, self.moment.number if edits else root.changes[-1].step, edits or {})
        self._check_can_be_saved(scenario)
        self._remember()
        self._start(scenario)

    def start_building(self) -> None:
        """Makes the run a circuit, unless it is one."""
        self._check_unlocked(["circuit"])
        if self.circuit:
            return
        old = self.scenario
        self.rebuild(first_circuit(self.moment))
        if old.scaling or old.samples.products or not old.is_straight or old.traits.weighs_rows:
            self.tell(
                tr(
                    "A circuit starts from the table's own inputs, so it is not the neuron that you had. u undoes."
                )
            )

    def rebuild(self, edits: Settings, chosen: str | None = None) -> None:
        """Makes or edits a circuit. After an edit the gates that learn are trained, and the named one is chosen."""
        old = self.circuit
        is_retargeted = old and edits.get("wanted") is not self.root.settings.get("wanted")
        self._check_unlocked(["circuit", "wanted"] if is_retargeted else ["circuit"])
        scenario = restarted(self.root, self.moment.number, edits)
        self._check_can_be_saved(scenario)
        self._remember()
        self.pin = self.chosen_input = None
        self._start(scenario)
        if old:
            self.circuit = old.rebuilt(scenario)
            self.choose_gate(chosen or self.circuit.names[-1])
            if self.lesson.trains:
                self._jobs.append(self._training_gates())

    def redesign(self, change: Callable[[Design], object], chosen: str = "") -> None:
        """Edits the circuit, and says so if that stops a neuron from learning."""
        assert self.circuit
        design = Design(self.circuit)
        learners = [name for name, gate in design.gates.items() if gate.kind]
        change(design)
        self.rebuild(design.settings, chosen if chosen in design.gates else None)
        if stopped := [name for name in learners if name in design.gates and not design.gates[name].kind]:
            self.tell(tr("{name} is now set by hand, and no longer learns. u undoes it.", name=stopped[0]))

    def undo(self) -> None:
        if not self._undone:
            self.tell(tr("There is no edit to undo."))
            return
        self.stop()
        moment, self.circuit, self.gate = self._undone.pop()
        self.chosen_input = None
        self._show(moment)
        self.tell(tr("Undone."))

    def save(self, path: Path, *, overwrite: bool) -> None:
        self.files.save(self.root, path, overwrite=overwrite)
        self._saved, self.saved_as = self.root, path
        self.tell(tr("Saved {path}.", path=printable(str(path))), "right")

    def begin(self, job: Iterator[None]) -> None:
        """Starts long work in place of whatever was going on."""
        self.stop()
        self._job_name = ""
        self._jobs.append(job)

    def _check_unlocked(self, edits: Collection[str]) -> None:
        locked = self.lesson.locked | {"lesson"}
        # A table comes with its labels, which it does not change.
        if refused := [
            key
            for key in edits
            if key in locked and key != "name" and not (key == "labels" and "table" in edits)
        ]:
            raise ScenarioError(
                EDIT,
                tr("this lesson locks {key}", key=refused[0]),
                tr("Open another scenario to change it."),
            )

    def _check_can_be_saved(self, scenario: Scenario) -> None:
        if self.files.can_save and not fits_in_a_file(scenario):
            cause = tr(
                "with this edit the scenario would be over the limit on a file's size, and could not be saved"
            )
            raise ScenarioError(
                EDIT, cause, tr("Press R to restart from the edits so far, or edit the data's file.")
            )

    def _remember(self) -> None:
        self._undone.append((self.moment, self.circuit, self.gate))
