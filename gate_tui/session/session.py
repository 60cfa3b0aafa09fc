"""One user's run, with its lesson and practice. It gives snapshots to draw, and save points to go on from."""

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gate_tui.analysis.insight import Ask, insight_into, with_weight_space
from gate_tui.errors import Place, ScenarioError
from gate_tui.i18n import tr
from gate_tui.maths.numbers import in_full
from gate_tui.maths.statement import Stage, Statement
from gate_tui.scenario.lessons import DURING, Lesson, lesson_of
from gate_tui.scene import Scene
from gate_tui.session.analyst import Analyst
from gate_tui.session.editing import Editing
from gate_tui.session.files import Files
from gate_tui.session.pinning import Pin
from gate_tui.session.save_point import OpenPage, Run, SavePoint, TaskState, edited, edits_in
from gate_tui.session.task import Task
from gate_tui.session.typed_points import point_of
from gate_tui.teaching.hand_work import check_suits_hand_work
from gate_tui.teaching.poll import posed
from gate_tui.teaching.practice import Practice, Tally
from gate_tui.training.circuit import Circuit
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Timeline


class Snapshot(Struct, frozen=True):
    scene: Scene
    notice: Statement | None  # the answer to the last action, if it needs one
    playing: float | None  # steps a second
    revealing: bool
    is_busy: bool
    is_resuming: bool
    unsaved: bool
    lesson: Lesson
    lesson_note: str | None
    task: Task | None


class _Resuming(NamedTuple):
    point: SavePoint
    job: Iterator[None]


class Session(Editing):
    def __init__(self, scenario: Scenario, files: Files) -> None:
        super().__init__(scenario, files)
        self.analyst = Analyst()
        self.tally = Tally()  # of all practice
        self.heard_at = time.monotonic()  # when the user last typed
        self.closed_intro = False  # the latest key did
        self._resuming: _Resuming | None = None
        self._page_to_open: OpenPage | None = None
        self.load(scenario)

    def load(self, scenario: Scenario) -> None:
        self.revealing &= not self.lesson.reveals  # it ends with the lesson that began it
        self._start(scenario)
        self._look_afresh()
        self._forget_edits()
        self.revealing |= self.lesson.reveals and self.lesson.trains
        self.opened, self.kept_as = scenario, self.files.kept_as(scenario) or scenario.origin.name
        self.task = Task(scenario, self.files) if self.lesson.task else None
        self.wrong_in_a_row = 0  # answers, in practice or to the lesson's question

    @property
    def unsaved(self) -> bool:
        """Attempts at a goal are not worth asking about, except for a circuit that may still be needed."""
        if (task := self.task) and task.lesson.goal and (not self.circuit or (task.place and task.is_solved)):
            return False
        return self.files.can_save and self.root is not self._saved

    def hear_key(self) -> None:
        """Notes that the user has typed, which clears the answer to their last action, and any introduction."""
        self.notice, self.heard_at = None, time.monotonic()
        self.closed_intro = bool(self.task and self.task.is_introducing)
        if self.task:
            self.task.is_introducing = False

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
            is_resuming=self.is_resuming,
            unsaved=self.unsaved,
            lesson=self.lesson,
            lesson_note=self.lesson_note,
            task=self.task,
        )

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
        reply = self.task.answer(typed)
        self.wrong_in_a_row = self.wrong_in_a_row + 1 if reply else 0
        if reply:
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
        if self.practice.was_right is not None:
            self.wrong_in_a_row = 0 if self.practice.was_right else self.wrong_in_a_row + 1
        self._show(self.practice.moment)
        if self.task and self.practice.is_step_done:
            self.task.count(self.practice)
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

    def pose(self, stage: Stage) -> Practice:
        """Asks for one part of the next step, with the parts before it given."""
        self.practice = posed(self.moment, self.scene.output, stage)
        self._show(self.practice.moment)
        return self.practice

    # Save points

    def save_point(self, page: OpenPage | None) -> SavePoint:
        if self._resuming and self.is_resuming:
            return self._resuming.point
        moments, task, pin = self.circuit.moments if self.circuit else [self.moment], self.task, self.pin
        return SavePoint(
            scenario=self.kept_as,
            run=Run(edits_in(self.root, self.opened), tuple(moment.number for moment in moments)),
            pinned=Run(edits_in(pin.moment.timeline.scenario, self.opened), (pin.moment.number,))
            if pin
            else None,
            gate=self.gate,
            stage=self._stage,
            revealing=self.revealing,
            output=self.output,
            axes=self._axes,
            probe="" if self.probe is None else " ".join(map(in_full, self.probe.tolist())),
            circuit_row=self.circuit_row,
            task=task.state if task else TaskState(),
            page=page,
        )

    def resume(self, point: SavePoint) -> None:
        """Goes to a save point, as a long move. Raises ScenarioError if its scenario or edits no longer open."""
        is_open = point.page is not None and point.scenario == self.kept_as
        opened = self.opened if is_open else self.files.open_kept(point.scenario)
        is_same_run = opened is self.opened and point.run.edits == edits_in(self.root, opened)
        root = self.root if is_same_run else edited(opened, point.run.edits)
        pinned = self._timeline_to_pin(opened, point.pinned) if point.pinned else None
        if opened is not self.opened:
            self.load(opened)
        if root is not self.root:
            self._start(root)
            self._forget_edits()
        if self.task:
            self.task.state = point.task
        self.practice = None
        self._resuming = _Resuming(point, self._going_back_to(point, pinned))
        self.begin(self._resuming.job)

    @property
    def is_resuming(self) -> bool:
        return self._resuming is not None and self._resuming.job in self._jobs

    def take_page(self) -> OpenPage | None:
        """Returns the page of a save point that has just been reached, once."""
        page, self._page_to_open = self._page_to_open, None
        return page

    def _timeline_to_pin(self, opened: Scenario, run: Run) -> Timeline:
        if (
            self.pin
            and opened is self.opened
            and edits_in(self.pin.moment.timeline.scenario, opened) == run.edits
        ):
            return self.pin.moment.timeline
        return Timeline(edited(opened, run.edits))

    def _going_back_to(self, point: SavePoint, pinned: Timeline | None) -> Iterator[None]:
        """Shows nothing on the way, so that a follower sees only the steps that the teacher does."""
        moments = list(self.circuit.moments) if self.circuit else [self.moment]
        for gate, step in enumerate(point.run.steps[: len(moments)]):
            if moments[gate].number != step:
                moments[gate] = yield from moments[gate].timeline.reaching(step)
        pin = (yield from pinned.reaching(point.pinned.steps[0])) if pinned and point.pinned else None
        self.gate = min(point.gate, len(moments) - 1)
        self.circuit = self.circuit and Circuit(self.root, tuple(moments))
        self._show(moments[self.gate])
        self.pin = Pin(pin, self.moment.number) if pin else None
        self._stage, self.revealing = point.stage, point.revealing
        self.output, self._axes, self.circuit_row = point.output, point.axes, point.circuit_row
        self.probe = None
        with suppress(ScenarioError):
            self.probe = point_of(point.probe, self.scenario) if point.probe else None
        self._page_to_open = point.page
