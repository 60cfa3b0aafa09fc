"""Line mode on a class's server. What the teacher does is printed as it happens."""

import select
import sys

from gate_tui.cli.output import Output
from gate_tui.cli.plain import LineMode
from gate_tui.errors import ScenarioError
from gate_tui.export.report import step_heading
from gate_tui.i18n import tr
from gate_tui.maths.statement import say
from gate_tui.session.attendance import Attendance
from gate_tui.session.class_messages import Lead
from gate_tui.session.save_point import OpenPage
from gate_tui.session.session import Session

_WORK_SECONDS = 0.1


class _HandedOut(Exception):
    """The teacher has replaced the run, so whatever was being asked about it is dropped."""


class SeatLineMode(LineMode):
    def __init__(self, attendance: Attendance, output: Output) -> None:
        super().__init__(attendance.session, output)
        self._attendance, self._first = attendance, attendance.session.opened

    def run(self, pick: bool, practice: bool = False) -> None:
        self._say(*self._attendance.about(), say(tr("Type ! to raise your hand.")))
        while True:
            self._catch_up(self._session)
            try:
                return super().run(pick)
            except _HandedOut:
                pick = False

    def do_raise(self, _: str) -> None:
        self._attendance.toggle_hand()

    def do_help(self, _: str) -> None:
        super().do_help(_)
        self._say(*self._attendance.about())

    def _introduce(self) -> None:
        super()._introduce()
        if self._session.moment.number:  # it has been resumed, or is a copy of the teacher's
            self._session.notice = None
            self._report()

    def _ask(self, prompt: str) -> str:
        """Waits for the student and for the teacher at once. While they follow, what they type is not for their run."""
        attendance, session = self._attendance, self._session
        while True:
            attendance.has_scenario |= session.opened is not self._first or session.moment.number > 0
            attendance.report(OpenPage())
            self._say(*attendance.news)
            attendance.news.clear()
            asked = attendance.asking()
            print(self._output.look.text(f"{asked.blank.prompt} " if asked else prompt), end="", flush=True)
            if attendance.link in select.select([sys.stdin, attendance.link], [], [])[0]:
                print()
                self._listen()
            elif not (line := super()._ask("")) or not attendance.followed:
                return line
            elif line.strip().lower() in ("q", "quit"):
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
        attendance, before = self._attendance, self._attendance.lead
        attendance.listen()
        lead = attendance.lead
        if lead.is_watched != before.is_watched:
            self._say(
                say(
                    tr("Your teacher is watching.")
                    if lead.is_watched
                    else tr("Your teacher has stopped watching.")
                )
            )
        if lead.hand_is_raised != before.hand_is_raised:
            self._say(say(tr("Your hand is up.") if lead.hand_is_raised else tr("Your hand is down.")))
        if attendance.followed:
            self._print_the_presented(attendance.followed, before, lead)
        elif before.presented and self._session.notice:
            self._say(self._session.notice)
        if lead.handout != before.handout:
            raise _HandedOut

    def _print_the_presented(self, followed: Session, before: Lead, lead: Lead) -> None:
        self._catch_up(followed)
        if not before.presented:
            self._say(say(tr("Your teacher is presenting. Your own work is kept.")))
        old, new = (
            each and (each.scenario, each.run, each.gate, each.stage)
            for each in (before.presented, lead.presented)
        )
        if old != new:
            LineMode(followed, self._output).describe()
        if lead.question != before.question and (verdict := self._attendance.verdict):
            self._say(verdict)
        if lead.question != before.question and (asked := self._attendance.asking()):
            self._say(say(tr("Your teacher asks the class:")), step_heading(asked.step), *asked.givens())

    def _catch_up(self, session: Session) -> None:
        while session.is_busy:
            session.work(_WORK_SECONDS)
