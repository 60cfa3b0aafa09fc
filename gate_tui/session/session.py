"""One user's run: what they look at, what they edit, and what they have saved."""

import time
from collections import deque
from collections.abc import Callable, Collection, Iterator
from itertools import combinations
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from gate_tui.analysis.insight import Ask, insight_into, with_weight_space
from gate_tui.errors import Place, ScenarioError, printable
from gate_tui.figures.boundary import space_of
from gate_tui.i18n import tr, tr_n
from gate_tui.maths.neuron import Array
from gate_tui.maths.statement import Stage, Statement
from gate_tui.parsing.node import Settings
from gate_tui.scenario.changes import changed, needs_a_restart, restarted, with_notation
from gate_tui.scenario.lessons import DURING, Lesson, lesson_of
from gate_tui.scenario.save import fits_in_a_file
from gate_tui.scene import Scene, Wiring
from gate_tui.session import edits as editing
from gate_tui.session.analyst import Analyst
from gate_tui.session.circuit_edits import Design, first_circuit
from gate_tui.session.files import Files
from gate_tui.session.pinning import Pin
from gate_tui.session.playback import Playback
from gate_tui.session.task import Task
from gate_tui.teaching.hand_work import check_suits_hand_work
from gate_tui.teaching.practice import Practice, Tally
from gate_tui.training.circuit import Circuit
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment, Timeline

_MOST_AXES = 12
_MOST_UNDONE = 200


class Snapshot(Struct, frozen=True):
    scene: Scene
    notice: Statement | None  # the answer to the last action, if it needs one
    playing: float | None  # steps a second
    revealing: bool
    is_busy: bool
    unsaved: bool
    lesson: Lesson
    lesson_note: str | None
    task: Task | None


class Session(Playback):
    def __init__(self, scenario: Scenario, files: Files) -> None:
        super().__init__(scenario)
        self.files = files
        self.analyst = Analyst()
        self.tally = Tally()  # of all practice
        self.watcher: Callable[[Session], None] | None = None
        self.heard_at = time.monotonic()  # when the user last typed
        self.closed_intro = False  # the latest key did
        self.load(scenario)

    def load(self, scenario: Scenario) -> None:
        self.pin = None
        self.practice: Practice | None = None
        self.revealing &= not self.lesson.reveals  # it ends with the lesson that began it
        self._start(scenario)
        self.revealing |= self.lesson.reveals and self.lesson.trains
        self.task = Task(scenario, self.files) if self.lesson.task else None
        self.output, self._axes = 0, (0, 1)
        self.probe: Array | None = None
        self.circuit_row = 0
        self.chosen_input: int | None = None  # of a circuit; None while the cursor is on a gate
        self.saved_as: Path | None = None
        self._saved = scenario
        self._undone: deque[tuple[Moment, Circuit | None, int]] = deque(maxlen=_MOST_UNDONE)

    @property
    def unsaved(self) -> bool:
        """Attempts at a goal are not worth asking about, except for a circuit that may still be needed."""
        if (task := self.task) and task.lesson.goal and (not self.circuit or (task.place and task.is_solved)):
            return False
        return self.files.can_save and self.root is not self._saved

    @property
    def can_undo(self) -> bool:
        return bool(self._undone)

    def hear_key(self) -> None:
        """Notes that the user has typed, which clears the answer to their last action, and any introduction."""
        self.notice, self.heard_at = None, time.monotonic()
        self.closed_intro = bool(self.task and self.task.is_introducing)
        if self.task:
            self.task.is_introducing = False

    def report(self) -> None:
        """Lets a teacher's server see how far it has got."""
        if self.watcher:
            self.watcher(self)

    # Looking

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

    def snapshot(self, *, with_proof: bool = False, ask: Ask | None = None) -> Snapshot:
        """Starts whatever analysis it lacks; take another when the analyst is done."""
        scene, ask = self.scene, ask or self.analyst.ask
        with_proof &= bool(self.scenario.input_names)  # a circuit's gate may have no wires yet
        insight = insight_into(self.moment, scene.output, ask, with_proof=with_proof)
        if with_proof:
            insight = with_weight_space(insight, self.moment, scene.output, scene.axes, ask)
        if self.task and not insight.is_pending:  # the analyst keeps only the latest question
            self.check_task(ask)
            insight = replace(insight, is_pending=self.task.is_pending)
        return Snapshot(
            scene=replace(scene, insight=insight),
            notice=self.notice,
            playing=self.speed if self.playing else None,
            revealing=self.revealing,
            is_busy=self.is_busy,
            unsaved=self.unsaved,
            lesson=self.lesson,
            lesson_note=self.lesson_note,
            task=self.task,
        )

    def toggle_pin(self) -> None:
        if self.circuit:
            self.tell(tr("Only single neurons and networks can be compared."))
        elif self.pin:
            self.pin = None
            self.tell(tr("Unpinned."))
        else:
            self.pin = Pin(self.moment)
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

    # Lessons and practice

    @property
    def lesson_note(self) -> str | None:
        """The note for this step, or else for the outcome."""
        notes = lesson_of(self.scenario).notes
        if self.circuit:
            is_untouched = not any(moment.number for moment in self.circuit.moments)
            return notes.get(0) if is_untouched else notes.get(self.circuit.outcome or "")
        if self._stage < Stage.DONE or self.practice:
            return None
        return notes.get(self.moment.number) or notes.get(self.moment.outcome or DURING)

    def check_task(self, ask: Ask) -> None:
        if self.task and not self.task.is_solved and not self.is_busy:
            self.task.check(self.moment, self.circuit, ask)

    def answer_question(self, typed: str) -> None:
        if not (self.task and self.task.question):
            raise ScenarioError(
                Place("answer"), tr("no question is waiting"), tr("Only some lessons ask one.")
            )
        if reply := self.task.answer(typed):
            self.tell(reply, "wrong")

    def check_may_train(self) -> None:
        if not self.lesson.trains and self.lesson.next and self.task and self.task.is_solved:
            raise ScenarioError(
                Place("lesson"), tr("this lesson is solved"), tr("For the next, press Shift and N.")
            )
        super().check_may_train()

    def next_hint(self) -> None:
        if self.task and self.task.lesson.hints:
            self.task.hints_shown += 1
        else:
            self.tell(tr("There are no hints here."))

    def check_may_practise(self) -> None:
        if not self.lesson.allows_practice:
            raise ScenarioError(
                Place("practice"), tr("this lesson has no practice"), tr("Open another scenario for it.")
            )
        check_suits_hand_work(self.scenario)

    def start_practice(self, *, coaches: bool = True) -> Practice:
        self.check_may_practise()
        self.stop()
        self.practice = Practice(self.moment, self.scene.output, self.tally, coaches=coaches)
        if self.practice.moment is not self.moment:  # it has passed over rows that have no target
            self._show(self.practice.moment)
        return self.practice

    def answer(self, text: str) -> list[Statement]:
        assert self.practice
        reply = self.practice.answer(text)
        self._show(self.practice.moment)
        if self.task and self.practice.is_step_done:
            self.task.count(self.practice)
        self.report()
        return reply

    def practise_on(self) -> bool:
        """Sets the next step to work out. Returns False if there is none."""
        assert self.practice
        has_more = not self.practice.is_last_step and self.practice.go_on()
        self._show(self.practice.moment)
        return has_more

    def end_practice(self) -> list[Statement]:
        """Returns the score."""
        practice, self.practice = self.practice, None
        return practice.summary() if practice else []

    # Editing. A bad edit raises ScenarioError and leaves the run as it was.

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
            editing.refitted(
                self.scenario, edits, not self.moment.number or needs_a_restart(self.root, "table")
            ),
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
                editing.EDIT,
                tr("this lesson locks {key}", key=refused[0]),
                tr("Open another scenario to change it."),
            )

    def _check_can_be_saved(self, scenario: Scenario) -> None:
        if self.files.can_save and not fits_in_a_file(scenario):
            cause = tr(
                "with this edit the scenario would be over the limit on a file's size, and could not be saved"
            )
            raise ScenarioError(
                editing.EDIT, cause, tr("Press R to restart from the edits so far, or edit the data's file.")
            )

    def _remember(self) -> None:
        self._undone.append((self.moment, self.circuit, self.gate))
