"""A lesson's task, as one student works on it: its hints, and whether its goal is met."""

from typing import NamedTuple

import numpy as np

from gate_tui.analysis.findings import verdict_on
from gate_tui.analysis.insight import Ask
from gate_tui.analysis.separability import Separable
from gate_tui.data.logic.circuits import in_counting_order, suits_a_circuit
from gate_tui.errors import printable
from gate_tui.i18n import tr, tr_n
from gate_tui.maths.statement import Clause, Kind, Statement, say
from gate_tui.scenario.course import CourseLesson, course, place_in_course
from gate_tui.scenario.goals import HandWork, Inseparable, Question, RowsRight, SmallCircuit
from gate_tui.scenario.lessons import Lesson, lesson_of
from gate_tui.session.files import Files
from gate_tui.session.save_point import TaskState
from gate_tui.teaching import questions
from gate_tui.teaching.practice import Practice
from gate_tui.training.circuit import Circuit
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment


class Verdict(NamedTuple):
    is_met: bool = False
    objection: str = ""  # why what looks like a solution does not count
    standing: str = ""  # how far off the goal is
    is_pending: bool = False  # it waits for the analysis


class Task:
    """Once solved, it stays so."""

    def __init__(self, opened: Scenario, files: Files) -> None:
        self.opened = opened
        self.is_solved = self._is_borrowed = False
        self.is_introducing = bool(self.lesson.intro)
        self.hints_shown = 0
        self._files, self._worked = files, set[int]()
        self._verdict = Verdict()
        self._tick = files.kept_as(opened)
        if self._tick:
            files.progress.note(self._tick)

    @property
    def lesson(self) -> Lesson:
        return lesson_of(self.opened)

    @property
    def place(self) -> CourseLesson | None:
        return place_in_course(self.opened)

    @property
    def state(self) -> TaskState:
        return TaskState(
            self.is_solved,
            self._is_borrowed,
            not self.is_introducing,
            self.hints_shown,
            frozenset(self._worked),
        )

    @state.setter
    def state(self, state: TaskState) -> None:
        self.is_solved, self._is_borrowed, self._worked = (
            state.is_solved,
            state.is_borrowed,
            set(state.worked),
        )
        self.is_introducing = bool(self.lesson.intro) and not state.is_introduced
        self.hints_shown = state.hints_shown if self.lesson.hints else 0

    @property
    def is_pending(self) -> bool:
        return self._verdict.is_pending

    @property
    def question(self) -> Question | None:
        """The one that is waiting for an answer."""
        return goal if isinstance(goal := self.lesson.goal, Question) and not self.is_solved else None

    @property
    def hint(self) -> Statement | None:
        """The latest that was asked for."""
        return self._hint((self.hints_shown - 1) % len(self.lesson.hints)) if self.hints_shown else None

    @property
    def remark(self) -> Statement | None:
        """What the lesson says once it is solved, and until then why a near miss does not count."""
        text = self.lesson.solved if self.is_solved else self._verdict.objection
        return say(text, role="right" if self.is_solved else "wrong") if text else None

    @property
    def standing(self) -> Statement | None:
        text = self._verdict.standing
        return say(text, role="note") if text and not self.is_solved else None

    def briefing(self) -> list[Statement]:
        """Returns the introduction, the task, and the hints that have been asked for."""
        lesson = self.lesson
        choices = lesson.goal.choices if isinstance(lesson.goal, Question) else ()
        return [
            *([say(lesson.intro)] if lesson.intro else []),
            say(tr("{label}: {text}", label=self.label(), text=lesson.task), role="strong"),
            *(say(f"{number}  {choice}", indent=2) for number, choice in enumerate(choices, 1)),
            *map(self._hint, range(min(self.hints_shown, len(lesson.hints)))),
        ]

    def label(self, *, is_solved: bool = False) -> str:
        if not self.place:
            return tr("Solved") if is_solved else tr("Task")
        numbers = {"n": self.place.number, "all": len(course())}
        return tr("Solved {n}/{all}", **numbers) if is_solved else tr("Lesson {n}/{all}", **numbers)

    def check(self, moment: Moment, circuit: Circuit | None, ask: Ask) -> None:
        if not self.is_solved:
            self._verdict = self._judged(moment, circuit, ask)
            self._is_borrowed &= self._verdict.is_met or self._verdict.is_pending
            if self._verdict.is_met and self._is_borrowed:
                self._verdict = Verdict(
                    objection=tr(
                        "This is your teacher's solution. To earn the tick, spoil it and then solve it yourself."
                    )
                )
            elif self._verdict.is_met:
                self._solve()

    def answer(self, typed: str) -> str | None:
        """Returns the reply to a wrong answer. Raises ScenarioError for one that is not of the right form."""
        question = self.question
        assert question
        if questions.is_right(question, typed):
            self._solve()
            return None
        reply = questions.reply_to(question, typed) or tr("Try again.")
        return tr("{answer} is not it. {reply}", answer=printable(typed)[:40], reply=reply)

    def count(self, practice: Practice) -> None:
        """Counts the step that practice has just finished, if it is of the kind that the goal asks for."""
        goal, working = self.lesson.goal, practice.step.workings[practice.output]
        if (
            isinstance(goal, HandWork)
            and practice.is_own_work
            and working
            and (working.error or not goal.only_updates)
        ):
            self._worked.add(practice.step.number)

    def _hint(self, index: int) -> Statement:
        label = tr("Hint {n}/{all}:", n=index + 1, all=len(self.lesson.hints))
        return Statement((Clause(label, "key"), Clause(self.lesson.hints[index], "note")), kind=Kind.FLOWING)

    def _solve(self) -> None:
        self.is_solved = True
        if self._tick:
            self._files.progress.note(self._tick, is_solved=True)

    def _judged(self, moment: Moment, circuit: Circuit | None, ask: Ask) -> Verdict:
        match self.lesson.goal:
            case RowsRight(most_wrong):
                return self._on_the_rows(moment, circuit, most_wrong)
            case SmallCircuit(most) if circuit:
                verdict, size = self._on_the_rows(moment, circuit, 0), len(circuit.moments)
                if not verdict.is_met or size <= most:
                    return verdict
                return Verdict(
                    objection=tr(
                        "It works, but it has {n} neurons, and the task allows {most}.", n=size, most=most
                    )
                )
            case Inseparable() if not circuit:
                return _on_separability(moment.scenario, ask)
            case HandWork(steps, only_updates):
                done = len(self._worked)
                return Verdict(done >= steps, standing=_hand_work_so_far(done, steps, only_updates))
        return Verdict()

    def _on_the_rows(self, moment: Moment, circuit: Circuit | None, most_wrong: int) -> Verdict:
        """The rows must be those that the lesson came with."""
        wrong = int(circuit.wrong.sum()) if circuit else moment.reported.misclassified
        if wrong > most_wrong:
            return Verdict()
        now = circuit.scenario if circuit else moment.scenario
        if any(_has_the_same_rows(now, version) for version in self.opened.versions):
            return Verdict(is_met=True)
        return Verdict(
            objection=tr("That does not count, since the table is no longer the task's. u undoes an edit.")
        )


def _on_separability(scenario: Scenario, ask: Ask) -> Verdict:
    for output in range(scenario.outputs):
        found = ask(verdict_on, scenario.samples.given, output)
        if found is None:
            return Verdict(is_pending=True)
        if not isinstance(found, Separable):
            return Verdict(is_met=bool(found.rows))
    return Verdict(standing=tr("A line can still separate this table."))


def _has_the_same_rows(now: Scenario, then: Scenario) -> bool:
    ours, theirs = now.samples.given, then.samples.given
    if now.gates:
        return suits_a_circuit(theirs) and np.array_equal(ours.sides, in_counting_order(theirs))
    return ours is theirs or (
        np.array_equal(ours.sides, theirs.sides) and np.array_equal(ours.inputs, theirs.inputs)
    )


def _hand_work_so_far(done: int, wanted: int, only_updates: bool) -> str:
    if only_updates:
        return tr_n(
            "You have worked out {done} of {n} update. Each needs all three answers right.",
            "You have worked out {done} of {n} updates. Each needs all three answers right.",
            wanted,
            done=done,
        )
    return tr_n(
        "You have worked out {done} of {n} step. Each needs all three answers right.",
        "You have worked out {done} of {n} steps. Each needs all three answers right.",
        wanted,
        done=done,
    )
