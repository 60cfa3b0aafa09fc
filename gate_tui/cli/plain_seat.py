"""Line mode on a class's server. What the teacher does is printed as it happens."""

import select
import sys

from gate_tui.cli.output import Output
from gate_tui.cli.plain import LineMode, parameters_now
from gate_tui.errors import ScenarioError
from gate_tui.explain.progress import standing
from gate_tui.export.report import heading, step_heading
from gate_tui.i18n import tr
from gate_tui.maths.statement import Statement, say
from gate_tui.parsing import values
from gate_tui.scene import Scene
from gate_tui.session.attendance import Attendance
from gate_tui.session.save_point import OpenPage
from gate_tui.session.session import Session
from gate_tui.views.arithmetic import worked_statements


class _NewRun(Exception):
    """The teacher has replaced the run, so whatever was being asked about it is dropped."""


class SeatLineMode(LineMode):
    def __init__(self, attendance: Attendance, output: Output) -> None:
        super().__init__(attendance.session, output)
        self._attendance = attendance
        self._follower: _Follower | None = None
        self._told_verdict: Statement | None = None

    def run(self, pick: bool, practice: bool = False) -> None:
        self._say(*self._attendance.about(), say(tr("Type ! to raise your hand.")))
        while True:
            try:
                return super().run(pick)
            except _NewRun:
                pick = False

    def do_raise(self, _: str) -> None:
        self._attendance.toggle_hand()

    def do_mine(self, _: str) -> None:
        self._attendance.take_back()
        self._introduce() if self._session.is_resuming else self._report()

    def do_help(self, _: str) -> None:
        super().do_help(_)
        self._say(*self._attendance.about())

    def _introduce(self) -> None:
        """A run that has been resumed, or handed out, says so and gives its latest step too."""
        session = self._session
        _catch_up(session)
        self._say(*filter(None, [session.notice]))
        session.notice = None
        super()._introduce()
        if session.moment.number:
            self._report()

    def _ask(self, prompt: str) -> str:
        """Waits for the student and for the teacher at once. While they follow, what they type is not for their run."""
        attendance = self._attendance
        while True:
            attendance.report(OpenPage())
            self._say(*attendance.news)
            attendance.news.clear()
            asked = attendance.asking()
            shown = f"{asked.blank.prompt} " if asked else "> " if attendance.followed else prompt
            print(self._output.look.text(shown), end="", flush=True)
            if attendance.link in select.select([sys.stdin, attendance.link], [], [])[0]:
                print()
                self._listen()
            elif not (line := super()._ask("")) or not attendance.followed:
                return line
            elif values.word(line) in ("q", "quit"):
                return ""
            else:
                self._obey_while_following(line.strip())

    def _obey_while_following(self, line: str) -> None:
        if line in ("!", "raise"):
            self.do_raise("")
        elif self._attendance.asking():
            try:
                self._say(self._attendance.reply(line))
            except ScenarioError as error:
                self._say(say(error.sentence))
        else:
            self._say(say(tr("Your teacher is presenting. Type ! to raise your hand, or q to quit.")))

    def _listen(self) -> None:
        attendance, session = self._attendance, self._session
        changes, lead = attendance.listen(), attendance.lead
        if changes.is_watched:
            self._say(
                say(
                    tr("Your teacher is watching.")
                    if lead.is_watched
                    else tr("Your teacher has stopped watching.")
                )
            )
        if changes.hand_is_raised:
            self._say(say(tr("Your hand is up.") if lead.hand_is_raised else tr("Your hand is down.")))
        if attendance.followed:
            self._print_the_presented(attendance.followed, is_new_question=changes.question)
        else:
            self._follower = None
        if changes.handout:
            raise _NewRun
        if changes.presented and not attendance.followed:
            self._say(*filter(None, [session.notice]))
            if practice := session.practice:
                self._say(step_heading(practice.step), *practice.givens())

    def _print_the_presented(self, followed: Session, *, is_new_question: bool) -> None:
        if not self._follower:
            self._say(say(tr("Your teacher is presenting. Your own work is kept.")))
            self._follower = _Follower(followed, self._output)
        self._follower.print_what_is_new()
        if (verdict := self._attendance.verdict) and verdict is not self._told_verdict:
            self._say(verdict)
            self._told_verdict = verdict
        if is_new_question and (asked := self._attendance.asking()):
            self._say(say(tr("Your teacher asks the class:")), step_heading(asked.step), *asked.givens())


class _Follower(LineMode):
    """Prints the teacher's run as it goes, with no advice on what to type."""

    _printed_lesson: object = None
    _printed_step: object = None
    _printed_remark: object = None

    def print_what_is_new(self) -> None:
        _catch_up(session := self._session)
        task, scene = session.task, session.scene
        if task and task is not self._printed_lesson:
            self._printed_lesson = task
            self._say(say(task.opened.title), *task.briefing())
        point = session.save_point(None)
        if (place := (point.scenario, point.run, point.gate, point.stage)) != self._printed_step:
            self._printed_step = place
            self._say(heading(scene.scenario))
            self._print_the_step(scene)
        if (remark := task and task.remark) and remark != self._printed_remark:
            self._printed_remark = remark
            self._say(remark)

    def _print_the_step(self, scene: Scene) -> None:
        if scene.step:
            self._say(step_heading(scene.step), *worked_statements(scene))
            self._say(*[] if scene.coming else standing(scene.moment, scene.output))
        else:
            self._say(parameters_now(self._session))
        self._say_lesson_note()


def _catch_up(session: Session) -> None:
    while session.is_busy:
        session.work(1)
